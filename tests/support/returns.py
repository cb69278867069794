"""A return that waits for its parcel, over a backend that does not deduplicate."""

from dataclasses import dataclass, field
from datetime import timedelta
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel

from gatewright import (
    Confirmed,
    Context,
    Refusal,
    SlotHints,
    Text,
    TimedOut,
    Workflow,
    label,
    operation,
)

MONTH, WEEK = timedelta(days=30), timedelta(days=7)
GOOD = {"condition": "good"}
OrderId = Annotated[str, SlotHints(identifier=True)]


@label("The parcel arrives", zh="包裹送达")
class Parcel(BaseModel):
    condition: Literal["good", "damaged"]


class Return(BaseModel, frozen=True):
    order: str
    amount: Decimal


@dataclass
class Shop:
    labels: list = field(default_factory=list)
    refunds: list = field(default_factory=list)
    read_at: list = field(default_factory=list)
    on_label: object = None
    """Called inside the first write."""
    trouble: object = None
    """What the read after the wait returns or raises instead."""


def look_up_order(context: Context, order: str) -> Return:
    return Return(order=order, amount=Decimal(100))


def look_up_return(context: Context, order: str) -> Return | Refusal:
    context.tools.read_at.append(context.now)
    if isinstance(context.tools.trouble, Exception):
        raise context.tools.trouble
    return context.tools.trouble or Return(order=order, amount=Decimal(100))


def describe(draft: Return) -> str:
    return f"Return {draft.order} for {draft.amount}"


@label("Send a label", zh="寄出退货单")
@operation(lookups=[look_up_order], resource=lambda draft: draft.order, idempotent=False)
def send_label(context: Context, agreed: Confirmed[Return]) -> str:
    context.tools.labels.append(agreed.payload.order)
    if context.tools.on_label:
        context.tools.on_label()
    return agreed.payload.order


def as_received(draft: Return, parcel: Parcel) -> Return:
    return draft.model_copy(update={"amount": draft.amount / (1 + (parcel.condition != "good"))})


@operation(lookups=[look_up_return], resource=lambda draft: draft.order, idempotent=False)
def pay_refund(context: Context, agreed: Confirmed[Return]) -> Return:
    context.tools.refunds.append((agreed.payload.order, agreed.payload.amount))
    return agreed.payload


def refunded(paid: Return) -> str:
    return f"Refunded {paid.amount} for {paid.order}."


def please_post(order: str) -> Text:
    return Text("Please post {order}.", zh="请寄回 {order}。")(order=order)


def no_more_than_agreed(agreed: Return, final: Return) -> bool:
    return final.order == agreed.order and final.amount <= agreed.amount


def return_flow(*, event="parcel", timeout=MONTH, remind=(WEEK, please_post), ask_again=False):
    flow = Workflow("return", title=Text("Return", zh="退货"), examples=["return it"])
    draft = flow.read(look_up_order, flow.ask("order", OrderId, "Which order?"))
    agreed = flow.confirm(draft, show=describe)
    order = flow.write(send_label, agreed)
    arrival = flow.branch(flow.wait(event, Parcel, key=order, timeout=timeout, remind=remind))
    with arrival.case(TimedOut):
        flow.reply("The return has lapsed.")
    with arrival.case(Parcel) as parcel:
        final = flow.step(as_received, flow.read(look_up_return, order), parcel)
        if ask_again:
            token = flow.confirm(final, show=describe)
        else:
            token = flow.covered(agreed, final, by=no_more_than_agreed)
        flow.reply(refunded, flow.write(pay_refund, token))
    return flow


def arrived(parcel: Parcel) -> str:
    return f"It came, and is {parcel.condition}."


def watch_flow(*, name="watch", data=Parcel, timeout=MONTH, remind=(WEEK, "Still watching.")):
    """Waits without having written, and so owes nothing."""
    flow = Workflow(name, examples=["watch it"])
    key = flow.ask("order", OrderId, "Which order?")
    arrival = flow.branch(flow.wait("parcel", data, key=key, timeout=timeout, remind=remind))
    with arrival.case(TimedOut):
        flow.reply("It never came.")
    with arrival.case(data) as parcel:
        flow.reply(arrived, parcel)
    return flow
