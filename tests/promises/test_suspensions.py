"""A suspended workflow sends nothing, on any worker, and loses nothing."""

from unittest.mock import patch

import pytest

from gatewright import Assistant, Refusal
from gatewright.conversation.frontend import FrontEnd
from gatewright.errors import NotFound
from gatewright.routing import Cancel, SetSlot
from tests.promises.test_blocks import ALL, BACK, exchange
from tests.promises.test_outcomes import paying
from tests.support.warehouse import exchange_flow


@pytest.fixture
def other(desk):
    """A second worker, which throws the switch."""
    flows = [*desk.flows, exchange_flow()]
    with Assistant(flows, tools=desk.bank, db=desk.db, model=desk.router, clock=desk.tick) as other:
        yield other


def stopped(desk, other, bill="B-1"):
    other.suspend("pay", actor="lead", reason="The bank doubles payments.")
    desk.start(bill=bill, note="rent")
    return desk.send("yes")


def test_a_run_stops_before_its_write_keeps_its_yeses_and_goes_on(desk, other):
    turn = desk.approve(stopped(desk, other, "B-2"))
    assert "on hold" in turn.replies[0] and "on hold" in desk.send("yes").replies[-1]
    desk.wait(days=30)
    (held,) = FrontEnd(other).held_runs(status="suspended")
    assert (held.conversation, held.node) == ("c", "due.pay_bill")
    assert (desk.assistant.recover(), desk.paid) == ([], [])

    (turn,) = other.resume("pay", actor="sue")
    assert (turn.replies, desk.paid) == (["Paid 800.10 for B-2."], [("B-2", "800.10")])
    assert other.resume("pay", actor="sue") == desk.assistant.recover() == []
    marks = [e for e in other.history("c") if e.kind in ("run_suspended", "run_resumed")]
    assert [event.data.get("by") for event in marks] == ["lead", None]
    assert FrontEnd(other).statistics().suspended == {"pay": 1}


def test_suspensions_are_listed_and_kept(desk, other):
    first = other.suspend("pay", actor="lead", reason="Doubles.")
    assert desk.assistant.suspend("pay", actor="sue") == first
    assert desk.assistant.suspensions() == [first] and first.reason == "Doubles."
    other.resume("pay", actor="sue")
    second = other.suspend("pay", actor="bo")
    assert [one.resumed_by for one in other.suspensions(ended=True)] == ["sue", None]
    assert other.suspensions() == [second]
    for switch in (other.suspend, other.resume):
        with pytest.raises(NotFound, match="pay"):
            switch("Pya", actor="lead")


def test_another_workflow_is_not_stopped(desk, other):
    other.suspend("dispute", actor="lead")
    desk.start(bill="B-1", note="rent")
    assert len(desk.send("yes").writes) == 2


def test_a_first_send_is_rechecked_after_the_suspension(desk, other):
    stopped(desk, other)
    desk.bank.change("B-1", status="paid")
    assert other.resume("pay", actor="lead")[0].replies[-1] == "That is paid already."
    assert desk.paid == []


def test_a_resend_stops_too_and_is_not_rechecked(desk, other):
    keys = paying(desk, TimeoutError(), TimeoutError(), idempotent=True)
    desk.send("yes")
    other.suspend("pay", actor="lead")
    desk.assistant.recover()
    assert desk.assistant.recover() == [] and len(keys) == 2
    desk.bank.change("B-1", status="paid")
    assert desk.assistant.resume("pay", actor="lead")[0].replies == ["Paid 80.00 for B-1."]
    assert len(keys) == 3 and len(set(keys)) == 1


def test_a_follow_up_stops_if_the_switch_is_thrown_during_its_write(desk, other):
    desk.start(bill="B-1", note="rent")
    with patch.object(desk.bank, "change", lambda *_, **__: other.suspend("pay", actor="lead")):
        desk.send("yes")
    assert (len(desk.paid), desk.bank.mails) == (1, [])
    other.resume("pay", actor="lead")
    assert (len(desk.paid), desk.bank.mails) == (1, ["B-1"])


def test_a_run_that_stops_just_as_the_suspension_ends_is_not_forgotten(desk, other):
    other.suspend("pay", actor="lead")
    desk.start(bill="B-1", note="rent")

    def resume_first(commit, changes):
        assert other.resume("pay", actor="lead") == []
        commit(changes)

    with FrontEnd(desk.assistant).intercept(commit=resume_first, call=lambda f, *a: f(*a)):
        assert "on hold" in desk.send("yes").replies[0]
    assert other.recover()[0].replies == ["Paid 80.00 for B-1."]


@pytest.mark.parametrize("command", [Cancel(), SetSlot("note", "food"), None])
def test_a_stopped_run_can_be_dropped_corrected_or_erased(desk, other, command):
    stopped(desk, other)
    desk.send("change of plan", command) if command else other.erase("c")
    assert (other.resume("pay", actor="lead"), desk.paid) == ([], [])
    assert other._services.store.due(desk.now) == []


@pytest.mark.parametrize(("last", "done"), [([], ALL), ([Refusal("closed", "Closed.")], BACK)])
def test_a_block_that_has_begun_finishes_or_undoes(desk, other, last, done):
    exchange(desk, exchange_flow(idempotent=True), charge=[TimeoutError()] * 2, ship=[*last])
    other.suspend("exchange", actor="lead")
    desk.assistant.recover()
    assert desk.bank.done == done


def test_a_block_does_not_begin(desk, other):
    other.suspend("exchange", actor="lead")
    assert "on hold" in exchange(desk).replies[0] and desk.bank.calls == []
    desk.assistant.resume("exchange", actor="lead")
    assert desk.bank.done == ALL


def test_each_run_that_staff_end_gets_a_handover_with_its_card(desk, other):
    stopped(desk, other)
    desk.start(bill="B-2", note="car")
    desk.approve(desk.send("yes"))
    for held in FrontEnd(other).held_runs():
        other.end_run("c", held.run, actor="bo")
    rent, car = (request.text for request in other.pending(kind="handover"))
    assert "80.00" in rent and "800.10" in car and "Nothing was done" in car
    assert (other.resume("pay", actor="bo"), desk.paid) == ([], [])
