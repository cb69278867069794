"""Read by mypy alone. An ignore that is not needed fails, so each marks a line it must reject."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Annotated, assert_type

from gatewright import Approved, Confirmed, Context, Option, Refusal, TimedOut, Value, Workflow


class Order: ...


class Shipped: ...


class Refund: ...


def look_up(context: Context[None], order_id: str) -> Order | Shipped | Refusal: ...
async def look_up_all(context: Context[None]) -> list[Order] | Refusal: ...
def draft(order: Order) -> Refund: ...
def show(refund: Refund) -> str: ...
def option(order: Order) -> Option: ...
async def pay(context: Context[None], approved: Approved[Refund]) -> int | Refusal: ...
def note(context: Context[None], confirmed: Confirmed[Refund]) -> int: ...
def post(context: Context[None], confirmed: Confirmed[Refund], paid: int) -> str: ...
async def mail(context: Context[None], paid: int) -> bytes | Refusal: ...
def draft_each(flow: Workflow, order: Value[Order]) -> Value[Refund]: ...


OrderId = Annotated[str, "an id"]
flow = Workflow("refund")
order_id = flow.ask("order_id", OrderId, "Which?")
found = flow.read(look_up, order_id)
assert_type(found, Value[Order | Shipped])
orders = flow.choose_many("orders", flow.read(look_up_all), "Which?", option=option)
assert_type(flow.for_each(orders, draft_each), Value[list[Refund]])

with flow.branch(found).case(Order) as order:
    refund = flow.step(draft, order)
    confirmed = flow.confirm(refund, show=show)
    approved = flow.approve(confirmed, role="supervisor")
    assert_type(flow.write(pay, approved), Value[int])
    assert_type(flow.write(note, confirmed), Value[int])
    flow.write(note, flow.approve(approved, role="finance"))
    with flow.all_or_none():
        paid = flow.write(pay, approved)
        assert_type(flow.write(post, approved, paid), Value[str])
    assert_type(flow.follow_up(mail, paid), Value[bytes])

flow.step(draft, order_id)  # type: ignore
flow.step(draft, found)  # type: ignore
flow.approve(refund, role="supervisor")  # type: ignore
flow.write(pay, confirmed)  # type: ignore
flow.write(note, refund)  # type: ignore
flow.confirm(order, show=show)  # type: ignore
flow.reply(show, order)  # type: ignore

arrival = flow.wait("shipped", Shipped, key=order_id, timeout=timedelta(days=30))
assert_type(arrival, Value[Shipped | TimedOut])
flow.wait("shipped", Shipped, key=order, timeout=timedelta(days=30))  # type: ignore
flow.wait("shipped", Shipped, key=order_id)  # type: ignore
flow.step(draft, flow.wait("placed", Order, key=order_id, timeout=timedelta(1)))  # type: ignore
flow.write(post, approved, order_id)  # type: ignore
flow.write(post, approved)  # type: ignore


def no_more(agreed: Refund, final: Refund) -> bool: ...
def is_large(refund: Refund) -> bool: ...


assert_type(flow.covered(approved, refund, by=no_more), Value[Approved[Refund]])
assert_type(flow.covered(confirmed, refund, by=no_more), Value[Confirmed[Refund]])
flow.write(pay, flow.covered(confirmed, refund, by=no_more))  # type: ignore
flow.covered(approved, order, by=no_more)  # type: ignore
flow.covered(refund, refund, by=no_more)  # type: ignore

assert_type(flow.payload(approved), Value[Refund])
flow.approve(confirmed, role="lead", amend=["amount"], amend_if=no_more)
flow.approve(confirmed, role="lead", amend=["amount"], amend_if=is_large)  # type: ignore
flow.approve(confirmed, role="lead", escalate="manager")  # type: ignore

proposed = flow.propose(refund, show=show)
flow.write(pay, flow.approve(proposed, role="lead", count=2))
flow.write(note, proposed)  # type: ignore
flow.approve(proposed, role="lead", when=is_large)  # type: ignore


def which_reason(order: Order) -> str: ...
def which_order(orders: Sequence[Order], refund: Refund) -> str: ...
def total(
    a: int, b: int, c: int, d: int, e: int, f: int, g: int, h: int, i: int, j: str
) -> int: ...


count = flow.ask("count", int, which_reason, order)
flow.ask("count", int, which_reason, refund)  # type: ignore
assert_type(flow.choose("one", orders, which_order, refund, option=option), Value[Order])
flow.choose("one", orders, which_order, order, option=option)  # type: ignore
assert_type(flow.branch(found).merge(refund, None), Value[Refund | None])
flow.confirm(flow.branch(found).merge(refund, None), show=show)  # type: ignore
assert_type(flow.read(look_up, order_id, keep=True), Value[Order | Shipped])
n = count
assert_type(flow.step(total, n, n, n, n, n, n, n, n, n, order_id), Value[int])
flow.step(total, n, n, n, n, n, n, n, n, n, n)  # type: ignore
