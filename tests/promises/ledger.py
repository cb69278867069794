"""The bank in a file, so that many processes share it and it outlives each of them."""

import os
from pathlib import Path

from gatewright import Assistant
from gatewright.routing import CannotHelp, Routing
from tests.support.bank import Bank, Payment, pay_flow


class Lines:
    """An append-only list. It keeps whatever it is given, a repeat too."""

    def __init__(self, path):
        self.path = path
        path.touch()

    def append(self, line):
        text = line if isinstance(line, str) else line.model_dump_json()
        descriptor = os.open(self.path, os.O_WRONLY | os.O_APPEND)
        os.write(descriptor, f"{text}\n".encode())
        os.close(descriptor)

    def read(self):
        return self.path.read_text().splitlines()


class FileBank:
    """Unless it `remembers`, a paid bill still looks due, so no lookup can prevent a repeat."""

    def __init__(self, folder, remembers=False):
        Path(folder).mkdir(parents=True, exist_ok=True)
        self.payments, self.mails = Lines(Path(folder, "payments")), Lines(Path(folder, "mails"))
        self.remembers, self.lookups = remembers, 0

    @property
    def paid(self):
        return [Payment.model_validate_json(line) for line in self.payments.read()]

    @property
    def bills(self):
        bank = Bank()
        for payment in self.paid if self.remembers else ():
            bank.change(payment.bill, status="paid")
        return bank.bills

    def change(self, bill, **fields):
        """The payments are the only record."""


class Shrugs:
    def route(self, situation):
        return Routing([CannotHelp()])


def bank_assistant(db, folder, remembers=False, **settings):
    tools = FileBank(folder, remembers)
    return Assistant([pay_flow()], tools=tools, db=db, model=Shrugs(), **settings)
