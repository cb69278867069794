"""A real SMTP server that keeps what it is sent and passes nothing on."""

import asyncio
import threading
from collections.abc import Callable
from email import message_from_bytes, policy
from email.message import EmailMessage
from typing import Self

from aiosmtpd.smtp import SMTP, Envelope, Session


class MailSink:
    """`received` holds each message with the recipients of its envelope."""

    def __init__(self, announce: Callable[[EmailMessage], None] = lambda _: None) -> None:
        self.received: list[tuple[list[str], EmailMessage]] = []
        self._announce = announce

    def __enter__(self) -> Self:
        # aiosmtpd's own Controller cannot listen on a port that the system picks.
        self._loop = loop = asyncio.new_event_loop()
        listening = loop.create_server(lambda: SMTP(self, hostname="sink"), "127.0.0.1", 0)
        self._server = loop.run_until_complete(listening)
        self.port: int = self._server.sockets[0].getsockname()[1]
        self._thread = threading.Thread(target=loop.run_forever, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.run_coroutine_threadsafe(self._hang_up(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        message = message_from_bytes(envelope.original_content or b"", policy=policy.default)
        self.received.append((envelope.rcpt_tos, message))
        self._announce(message)
        return "250 Kept"

    async def _hang_up(self) -> None:
        self._server.close()
        sessions = asyncio.all_tasks() - {asyncio.current_task()}
        for session in sessions:
            session.cancel()
        await asyncio.gather(*sessions, return_exceptions=True)
