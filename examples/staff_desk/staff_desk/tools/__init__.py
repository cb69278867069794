"""The company's systems. Nothing in this package knows about Gatewright."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from staff_desk.tools.database import Database
from staff_desk.tools.mail import Mailer
from staff_desk.tools.stock import StockApi

TABLES = {
    "employees": "id, login, name, email, team, manager_id",
    "customers": "id, name, region",
    "invoices": "id, customer_id, issued_on, amount, paid",
}
"""All that a query may read, with the columns that a model is told of."""


@dataclass(frozen=True)
class Systems:
    database: Database
    mailer: Mailer
    stock: StockApi

    @classmethod
    def from_environment(cls) -> Self:
        """Nothing is opened yet, so `gatewright check` and `graph` need none of them."""
        setting = os.environ.get
        return cls(
            Database(Path(setting("COMPANY_DB", "company.db")), frozenset(TABLES)),
            Mailer(setting("SMTP_HOST", "127.0.0.1"), int(setting("SMTP_PORT", "8025"))),
            StockApi(setting("STOCK_URL", "http://127.0.0.1:8026")),
        )
