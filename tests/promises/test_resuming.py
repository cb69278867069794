"""A run goes on from where it stands, and its nodes run as if LangGraph were not there."""

from typing import TypedDict

import pytest
from langgraph.graph import START, StateGraph

from gatewright import Approved, Context, operation
from tests.support.bank import Payment, look_up_bill, pay_flow


class Crash(BaseException):
    pass


class Booking(TypedDict):
    bill: str


def paying_with(send):
    @operation(lookups=[look_up_bill], resource=None, idempotent=True)
    def pay_bill(context: Context, approved: Approved[Payment]) -> Payment:
        send(context, approved.payload)
        return approved.payload

    return pay_flow(pay_bill)


def test_after_a_crash_the_audit_trail_has_the_edges_that_were_taken(desk):
    def send(context, payment):
        if not context.resent:
            raise Crash
        context.tools.payments.append(payment)

    desk.deploy(paying_with(send))
    desk.start(bill="B-1", note="rent")
    with pytest.raises(Crash):
        desk.send("yes")
    desk.assistant.recover()

    paths = [event.data for event in desk.assistant.history("c") if event.kind == "path"]
    edges = [edge for path in paths for _, edge in path["steps"] if edge != "next"]
    assert edges == ["due", "yes", "not_needed"]
    assert desk.paid == [("B-1", "80.00")]


@pytest.mark.parametrize("timeouts", [0, 1, 2, 3])
def test_a_write_can_run_a_graph_of_its_own(desk, timeouts):
    booked, sends = [], []
    graph = StateGraph(Booking)
    graph.add_node("book", lambda state: booked.append(state["bill"]))
    booking = graph.add_edge(START, "book").compile()

    def send(context, payment):
        sends.append(context.key)
        if len(sends) <= timeouts:
            raise TimeoutError
        booking.invoke({"bill": payment.bill})

    desk.deploy(paying_with(send))
    desk.start(bill="B-1", note="rent")
    desk.send("yes")
    for _ in range(2):
        desk.assistant.recover()
    assert booked == ["B-1"]
