"""The three projects that are edited, each with its conversations and a backend to watch."""

import shutil
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

from tests.review.mutation.oracle import Script

ROOT = Path(__file__).parents[3]


class Ledger:
    user = "ann"

    def __init__(self, folder):
        from expenses.books import Books

        self.tools = Books()

    def reset(self):
        self.tools.done.clear()

    def effects(self):
        return self.tools.done


class Company(Ledger):
    """The staff desk's systems in memory, so that no edited code reaches a socket."""

    def __init__(self, folder):
        from staff_desk.tools.stock import Level

        level = Level(sku="KB-100", name="Keyboard", name_zh="键盘", in_stock=4, price=Decimal(9))
        done = []

        def select(sql, values=()):
            return SimpleNamespace(rows=[["ann@example.com"]])

        def record(*details, key):
            done.append(repr(details))
            return "PO-1"

        self.tools = SimpleNamespace(
            done=done,
            database=SimpleNamespace(select=select),
            mailer=SimpleNamespace(send=record),
            stock=SimpleNamespace(items=lambda: [level], level=lambda sku: level, order=record),
        )


class Shop:
    """The real shop, put back to its first state before each conversation."""

    user = "demo"

    def __init__(self, folder):
        from tools.shop import SqliteShop

        self.first = folder.parent / "first-shop.db"
        if not self.first.exists():
            seeded = SqliteShop(self.first)
            seeded.customer(self.user)
            seeded.close()
        self.tools = SqliteShop(shutil.copy(self.first, folder / "shop.db"))
        self.before, self.changed = self._held(), False

    def reset(self):
        if self.changed:
            self.tools.close()
            shutil.copy(self.first, self.tools.path)

    def effects(self):
        found = self._held() - self.before
        self.changed = bool(found)
        return found

    def _held(self):
        return {
            f"{o.order_id} {o.status} {o.address.zip} {[str(p.amount) for p in o.payment_history]}"
            for o in self.tools.orders(self.user)
        }


@dataclass(frozen=True)
class Subject:
    packages: tuple[Path, ...]
    factory: str
    mutable: tuple[str, ...]
    question: str
    world: type
    scripts: tuple[Script, ...]


def claim(name="ann", amount=20, kind="travel", roles=("staff",)):
    return Script("claim", {"name": name, "amount": amount, "kind": kind}, roles)


def trip(name, total):
    slots = {"name": name, "amount": 40, "kind": "travel"}
    return Script("trip", slots, event=("receipt", name, {"total": total}))


def mail(to="li@example.com", subject="Hi", body="Hello", roles=("staff",)):
    return Script("send_email", {"to": to, "subject": subject, "body": body}, roles)


def order(workflow, number, parcel=None, **slots):
    event = parcel and ("parcel_received", f"ORD-{number}", {"condition": parcel})
    return Script(workflow, {"order_id": f"ORD-{number}", **slots}, event=event)


SUBJECTS = {
    "expenses": Subject(
        (Path(__file__).with_name("expenses"),),
        "expenses:assistant",
        ("expenses/flows.py", "expenses/steps.py", "expenses/books.py"),
        "How much was it?",
        Ledger,
        (
            *(claim(amount=amount) for amount in (0, 20, 51, 101)),
            *(claim("bob"), claim("cy"), claim(kind="wine"), claim(roles=())),
            claim(amount=31, kind="meals"),
            Script("salary", {"name": "bob"}, ("payroll",)),
            Script("salary", {"name": "ann"}),
            *(trip("ann", 40), trip("cy", 41)),
            Script("move", {"name": "bob", "team": "legal"}),
            Script("move", {"name": "bob", "team": "board"}),
            Script("move", {"name": "cy", "team": "it"}, approvers={"manager": "m", "hr": "m"}),
            # Last, since the backend's error leaves a write in doubt, which blocks Ann's others.
            claim(amount=95),
        ),
    ),
    "staff_desk": Subject(
        (ROOT / "examples/staff_desk/staff_desk",),
        "staff_desk:assistant",
        ("staff_desk/workflows.py", "staff_desk/nodes/emails.py", "staff_desk/nodes/stock.py"),
        "What is the subject?",
        Company,
        (
            *(mail(), mail(roles=()), mail(to="li@nowhere"), mail(body="a\u202eb")),
            mail(to=", ".join(f"p{number}@example.com" for number in range(21))),
            *(mail(subject=subject) for subject in ("x" * 201, "=?utf-8?q?x?=")),
            *(Script("reorder", {"item": "KB-100", "quantity": n}, ("buyer",)) for n in (5, 0)),
            Script("reorder", {"item": "KB-100", "quantity": 5}),
        ),
    ),
    "order_desk": Subject(
        tuple(ROOT / name for name in ("workflows", "nodes", "tools")),
        "workflows:assistant",
        (
            *(f"workflows/{name}.py" for name in ("refund", "cancel_order", "change_payment")),
            *("workflows/exchange_items.py", "workflows/shared.py", "nodes/parcels.py"),
            *("nodes/orders.py", "nodes/refunds.py", "nodes/payments.py", "tools/rules.py"),
        ),
        "What is the reason for the refund?",
        Shop,
        (
            *(order("refund", n, reason="late") for n in (12345678, 20000001, 20000003)),
            *(order("cancel_order", n, reason="late") for n in (20000001, 20000003, 20000006)),
            order("refund", 20000005, "good", items=["710801"], payment_method="paypal_1002"),
            order("refund", 20000004, "damaged", items=["710301"], payment_method="gift_card_1003"),
            order(
                "exchange_items",
                20000004,
                "good",
                items=["710301"],
                new_item=["710302"],
                payment_method="credit_card_1001",
            ),
            order("refund", 20000005, items=["710801"], payment_method="credit_card_1001"),
            order("change_payment", 20000001, payment_method="paypal_1002"),
            order("change_payment", 12345678, payment_method="gift_card_1003"),
        ),
    ),
}
