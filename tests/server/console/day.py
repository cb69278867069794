"""A day in the console, by keyboard: on a laptop in English, and on a phone in Chinese."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from itertools import count
from typing import Annotated

from playwright.sync_api import expect
from pydantic import BaseModel, Field

from gatewright import Approved, Context, Text, Workflow, label, operation
from gatewright.server import mint_token
from tests.server.support import SECRET
from tests.support.bank import (
    Bank,
    Bill,
    Payment,
    describe_payment,
    dispute_flow,
    look_up_bill,
    pay_flow,
)
from tests.support.browser import LAPTOP, PHONE
from tests.support.returns import Shop, return_flow

STAFF = {"actor": "maria", "roles": ["supervisor"]}
numbers = count(1000)


@dataclass
class Tools(Bank, Shop):
    pass


class Address(BaseModel):
    street: Annotated[str, Text("Street", zh="街道")]
    zip: Annotated[str, Field(pattern=r"^\d{5}$"), Text("Postal code", zh="邮编")]


@label("Pay the bill", zh="支付账单")
@operation(lookups=[look_up_bill], resource=lambda payment: payment.bill, idempotent=False)
def pay(context: Context, approved: Approved[Payment]) -> Payment:
    context.tools.payments.append(approved.payload)
    if approved.payload.note == "silence":
        raise TimeoutError
    return approved.payload


def draft(bill: Bill) -> Payment:
    return Payment(bill=bill.id, amount=bill.amount, note="-")


def agreed(payment: Payment) -> Text:
    total = describe_payment(payment)
    return Text.join([Text("Grant", zh="拨款"), "- Lamp: $499.29", "- Desk: $300.81", total])


def destination(address: Address) -> Text:
    return Text("Deliver\nTo: {to}", zh="配送\n地址：{to}")(to=f"{address.street} {address.zip}")


def flows():
    person = Workflow("person", title=Text("Talk to a person", zh="转人工"))
    person.hand_over()
    grant = Workflow("grant")
    bill = grant.step(draft, grant.read(look_up_bill, grant.ask("bill", str, "Which bill?")))
    token = grant.confirm(bill, show=agreed)
    token = grant.approve(token, role="supervisor", count=2, amend=["amount"])
    grant.write(pay, token)
    grant.reply("Granted.")
    deliver = Workflow("deliver")
    deliver.confirm(deliver.ask("address", Address, "Where to?"), show=destination)
    deliver.reply("Noted.")
    sweep = Workflow("sweep")
    bill = sweep.step(draft, sweep.read(look_up_bill, sweep.ask("bill", str, "Which bill?")))
    token = sweep.propose(bill, show=describe_payment)
    sweep.write(pay, sweep.approve(token, role="clerk", escalate=(timedelta(hours=1), "head")))
    sweep.reply("Swept.")
    return [pay_flow(write=pay), dispute_flow(), return_flow(), person, grant, deliver, sweep]


class Day:
    """One test's customer and bill, in one language and on one screen."""

    def __init__(self, site, open_tab, language):
        self.site, self.assistant, self.language = site, site.assistant, language
        self.user = self.conversation = f"user-{(number := next(numbers))}"
        self.bill, self.open_tab = f"B-{number}", open_tab
        site.tools.bills[self.bill] = Bill(id=self.bill, amount=Decimal("800.10"))

    def __call__(self, english, chinese):
        return chinese if self.language == "zh" else english

    def link(self, user, *roles):
        return f"{self.site.address}/#token={mint_token(SECRET, user, roles=roles)}"

    def open(self, url, **options):
        return self.open_tab(url, viewport=self(LAPTOP, PHONE), locale=self.language, **options)

    def customer(self):
        page = self.open(self.link(self.user))
        expect(page.locator(".composer")).to_be_visible()
        return page

    def staff(self, place="inbox"):
        page = self.open(self.link("lead", "supervisor", "signal"))
        expect(page.locator("nav")).to_be_visible()
        page.goto(f"{self.site.address}/#{place}")
        return page

    def start(self, workflow, language=None, **slots):
        self.site.clock.now += timedelta(seconds=1)
        settings = {"user": self.user, "language": language or self.language}
        return self.assistant.start(self.conversation, workflow, slots, **settings)

    def approval(self, note="rent", workflow="pay", language=None):
        slots = {"note": note} if workflow == "pay" else {}
        card = self.start(workflow, language, bill=self.bill, **slots).waiting
        return self.assistant.decide(card.id, approve=True, actor=self.user).pending[0]

    @property
    def paid(self):
        return [(p.note, str(p.amount)) for p in self.site.tools.payments if p.bill == self.bill]
