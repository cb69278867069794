"""A small assistant over a backend that does not deduplicate, so that it can hide no fault."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel

from gatewright import (
    Approved,
    AskAgain,
    Context,
    Money,
    NotAgreed,
    Option,
    Refusal,
    SlotHints,
    Text,
    Value,
    Workflow,
    label,
    operation,
)


class Bill(BaseModel, frozen=True):
    id: str
    amount: Decimal
    status: str = "due"
    lines: tuple[str, ...] = ("red lamp", "blue kettle", "green chair")
    version: int = 0


class Payment(BaseModel, frozen=True):
    bill: str
    amount: Decimal
    note: str
    version: Annotated[int, NotAgreed] = 0


@label("Due", zh="待付")
class Due(BaseModel):
    bill: Bill


@label("Paid", zh="已付")
class Paid(BaseModel):
    bill: Bill


@dataclass
class Bank:
    bills: dict = field(
        default_factory=lambda: {
            "B-1": Bill(id="B-1", amount=Decimal("80.00")),
            "B-2": Bill(id="B-2", amount=Decimal("800.10")),
        }
    )
    payments: list = field(default_factory=list)
    mails: list = field(default_factory=list)
    lookups: int = 0

    def change(self, bill, **fields):
        self.bills[bill] = self.bills[bill].model_copy(update=fields)


def find_bill_id(text):
    return next((word.upper() for word in text.split() if word.upper().startswith("B-")), None)


BillId = Annotated[str, SlotHints(find=find_bill_id, identifier=True)]


@label("Look up the bill", zh="查询账单")
def look_up_bill(context: Context, bill_id: str) -> Bill | Refusal:
    context.tools.lookups += 1
    missing = Refusal("no_bill", f"There is no {bill_id}.", next=AskAgain("bill"))
    return context.tools.bills.get(bill_id, missing)


def bill_state(bill: Bill) -> Due | Paid:
    return Due(bill=bill) if bill.status == "due" else Paid(bill=bill)


def draft_payment(due: Due, note: str) -> Payment:
    return Payment(bill=due.bill.id, amount=due.bill.amount, note=note, version=due.bill.version)


def describe_payment(payment: Payment) -> Text:
    text = Text("Pay {amount} for {bill} ({note})", zh="为 {bill} 支付 {amount}（{note}）")
    return text(amount=Money(payment.amount, "USD"), bill=payment.bill, note=payment.note)


@label("Over 500", zh="超过 500")
def over_500(payment: Payment) -> bool:
    return payment.amount > 500


@label("Pay the bill", zh="支付账单")
@operation(lookups=[look_up_bill], resource=lambda payment: payment.bill, idempotent=False)
def pay_bill(context: Context, approved: Approved[Payment]) -> Payment | Refusal:
    context.tools.payments.append(approved.payload)
    context.tools.change(approved.payload.bill, status="paid")
    return approved.payload


def mail_receipt(context: Context, payment: Payment) -> None:
    context.tools.mails.append(payment.bill)


def receipt(payment: Payment) -> str:
    return f"Paid {payment.amount} for {payment.bill}."


def pay_flow(write=pay_bill, when=over_500, roles=("supervisor",), confirm="confirm", **options):
    flow = Workflow("pay", use_when="Paying a bill.", examples=["pay my bill", "付账单"], **options)
    bill = flow.read(look_up_bill, flow.ask("bill", BillId, Text("Which bill?", zh="哪张账单？")))
    state = flow.branch(flow.step(bill_state, bill))
    with state.case(Paid):
        flow.reply("That is paid already.")
    with state.case(Due) as due:
        draft = flow.step(draft_payment, due, flow.ask("note", str, "What note?"))
        token = flow.confirm(draft, show=describe_payment, verbs=["pay"], name=confirm)
        for role in roles:
            token = flow.approve(token, role=role, when=when)
        paid = flow.write(write, token)
        flow.follow_up(mail_receipt, paid)
        flow.reply(receipt, paid)
    return flow


def lines_of(bill: Bill) -> list[str]:
    return list(bill.lines)


def line_option(line: str) -> Option:
    return Option(line.split()[-1], line)


def pair(line: str, reason: str) -> str:
    return f"{line}: {reason}"


def reason_for(flow: Workflow, line: Value[str]) -> Value[str]:
    return flow.step(pair, line, flow.ask("why", str, "Why?"))


def list_disputes(disputes: list[str]) -> str:
    return "; ".join(disputes)


def dispute_flow(**options):
    flow = Workflow(
        "dispute", use_when="Disputing lines.", examples=["dispute a line", "有异议"], **options
    )
    bill = flow.read(look_up_bill, flow.ask("bill", BillId, "Which bill?"))
    lines = flow.choose_many("lines", flow.step(lines_of, bill), "Which?", option=line_option)
    disputes = flow.for_each(lines, reason_for)
    flow.confirm(disputes, show=list_disputes)
    flow.reply(list_disputes, disputes)
    return flow
