"""Chat with the assistant, on sample systems that last as long as the chat does."""

import os
import signal
import subprocess
import sys
import tempfile
from email.message import EmailMessage
from pathlib import Path

from staff_desk.sample.company import create_company
from staff_desk.sample.mail_sink import MailSink
from staff_desk.sample.stock_server import StockServer

EVERY_ROLE = ["--role", "analyst", "--role", "staff", "--role", "buyer"]


def announce(message: EmailMessage) -> None:
    print(f"[mail sink] Kept, not delivered: a message to {message['To']}", file=sys.stderr)


def main(arguments: list[str]) -> int:
    """`arguments` are those of `gatewright chat`."""
    roles = [] if any(each.startswith("--role") for each in arguments) else EVERY_ROLE
    project = ["--project", str(Path(__file__).parents[1])]
    # Ctrl-C belongs to the chat. Unlike SIG_IGN, a handler is not inherited by it.
    signal.signal(signal.SIGINT, lambda *_: None)
    with tempfile.TemporaryDirectory() as name, MailSink(announce) as mail, StockServer() as stock:
        environment = os.environ | {
            "COMPANY_DB": str(create_company(Path(name) / "company.db")),
            "SMTP_HOST": "127.0.0.1",
            "SMTP_PORT": str(mail.port),
            "STOCK_URL": stock.url,
            "GATEWRIGHT_DB": str(Path(name) / "state.db"),
        }
        command = [sys.executable, "-m", "gatewright", "chat", *project, *roles, *arguments]
        return subprocess.call(command, env=environment)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
