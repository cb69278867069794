"""A yes belongs to one person, one request and one payload.

These are the ways in which a plain LangGraph pause, or a similar product, has let a write through.
The races are in test_races.py, and the kills in test_crashes.py.
"""

from contextlib import closing
from dataclasses import replace
from decimal import Decimal

import pytest
from langgraph.types import Command

import gatewright
from gatewright.errors import Conflict, InvalidInput, NotAllowed, NotFound, RequestClosed
from gatewright.routing import Repeat, SetSlot, Start
from gatewright.store import open_store
from gatewright.store.records import Changes
from tests.support.bank import Payment, dispute_flow, pay_flow


def confirm(desk, turn, approve=True):
    return desk.assistant.decide(turn.waiting.id, approve=approve, actor="ann")


def test_a_new_request_during_a_pause_cannot_take_its_yes(desk):
    small = desk.start(bill="B-1", note="rent")
    desk.send("also pay B-2", Start("pay", {"bill": "B-2", "note": "car"}))
    confirm(desk, small)
    assert desk.paid == [("B-1", "80.00")]
    assert desk.assistant.pending() == []


@pytest.mark.parametrize("message_id", ["m1", None])
def test_a_yes_delivered_twice_does_not_answer_the_supervisor(desk, message_id):
    desk.start(bill="B-2", note="car")
    first = desk.send("yes", message_id=message_id)
    desk.send("yes", message_id=message_id)
    assert desk.paid == []
    assert desk.assistant.pending() == first.pending


def test_a_double_click_returns_the_stored_turn(desk):
    turn = desk.start(bill="B-1", note="rent")
    assert confirm(desk, turn) == confirm(desk, turn)
    with pytest.raises(RequestClosed, match="approved by ann"):
        confirm(desk, turn, approve=False)
    assert desk.paid == [("B-1", "80.00")]


def test_a_message_id_cannot_be_used_for_other_words(desk):
    desk.start(bill="B-1", note="rent")
    desk.send("no", message_id="m1")
    desk.start(bill="B-1", note="rent")
    with pytest.raises(Conflict, match="new id"):
        desk.send("yes", message_id="m1")
    assert desk.paid == []


def test_nothing_public_takes_a_jump_or_a_state_update(desk):
    turn = desk.start(bill="B-1", note="rent")
    for forged in (Command(goto="due.pay_bill"), Command(update={"amount": 1}, resume=True)):
        with pytest.raises(InvalidInput):
            desk.assistant.send("c", forged, user="ann")
        with pytest.raises(InvalidInput):
            desk.assistant.decide(turn.waiting.id, approve=forged, actor="ann")
    with pytest.raises(InvalidInput, match="no slot"):
        desk.start(bill="B-1", amount=1)
    public = {name for name in dir(gatewright.Assistant) if not name.startswith("_")}
    assert public.isdisjoint({"graph", "invoke", "update_state", "get_state"})
    assert desk.paid == []


def test_an_old_checkpoint_put_back_does_not_pay_again(desk):
    turn = desk.start(bill="B-1", note="rent")
    at_the_card = desk.assistant.export("c")["state"]
    confirm(desk, turn)
    desk.bank.change("B-1", status="due")
    with closing(open_store(desk.db)) as store:
        stored = store.conversation("c")
        store.commit(Changes(replace(stored, revision=stored.revision + 1, state=at_the_card)))
    assert desk.assistant.waiting("c") == turn.waiting

    confirm(desk, turn)
    with pytest.raises(Conflict, match="already been done"):
        desk.send("yes")
    assert desk.paid == [("B-1", "80.00")]


@pytest.mark.parametrize("truthy", ["no", "yes", {"abc": False}, 1, None])
def test_only_a_real_bool_decides(desk, truthy):
    turn = desk.start(bill="B-1", note="rent")
    with pytest.raises(InvalidInput, match="True or False"):
        confirm(desk, turn, approve=truthy)
    assert desk.paid == [] and desk.assistant.waiting("c") == turn.waiting


def test_a_stale_or_unknown_request_is_an_error_and_starts_nothing(desk):
    old = desk.start(bill="B-1", note="rent")
    desk.send("make it food", SetSlot("note", "food"))
    with pytest.raises(RequestClosed, match="void"):
        confirm(desk, old)
    with pytest.raises(NotFound):
        desk.assistant.decide("req_none", approve=True, actor="ann")
    assert desk.assistant.send("other", "yes", user="ann").started == []
    assert desk.paid == []


def test_changing_the_payload_back_revives_no_yes(desk):
    desk.start(bill="B-2", note="car")
    approval = desk.send("yes")
    desk.send("make it boat", SetSlot("note", "boat"))
    turn = desk.send("no, car", SetSlot("note", "car"))
    assert turn.waiting.kind == "confirmation"
    with pytest.raises(RequestClosed):
        desk.approve(approval)
    assert desk.paid == []


def test_only_the_right_people_decide(desk):
    turn = desk.start(bill="B-2", note="car")
    decide = desk.assistant.decide
    with pytest.raises(NotAllowed):
        decide(turn.waiting.id, approve=True, actor="lead", roles=["supervisor"])
    with pytest.raises(NotAllowed):
        desk.assistant.send("c", "yes", user="bo")
    (approval,) = confirm(desk, turn).pending
    for actor, roles in (("ann", ["supervisor"]), ("lead", []), ("lead", ["clerk"])):
        with pytest.raises(NotAllowed):
            decide(approval.id, approve=True, actor=actor, roles=roles)
    assert desk.paid == []


def test_a_resume_repeats_no_lookup_and_no_message(desk):
    desk.start(note="rent")
    for bill in ("B-8", "B-9", "B-1"):
        turn = desk.send(bill)
    assert turn.waiting.kind == "confirmation" and desk.bank.lookups == 3
    said = [line.text for line in desk.assistant.messages("c")]
    assert (said.count("There is no B-8."), said.count("There is no B-9.")) == (1, 1)


def test_an_amount_waits_overnight_with_its_type_and_value(desk):
    desk.bank.change("B-2", amount=Decimal("500.10"))
    desk.start(bill="B-2", note="car")
    turn = desk.send("yes")
    desk.wait(hours=14)
    desk.deploy(pay_flow())
    desk.approve(turn)
    (payment,) = desk.bank.payments
    assert type(payment) is Payment and repr(payment.amount) == "Decimal('500.10')"


def test_declining_takes_the_no_edge_alone(desk):
    turn = confirm(desk, desk.start(bill="B-1", note="rent"), approve=False)
    assert turn.replies == ["OK, I won't do that."]
    assert (desk.paid, desk.bank.mails) == ([], [])


def test_a_rejection_holds_for_good_and_names_who_made_it(desk):
    desk.start(bill="B-2", note="car")
    turn = desk.send("yes")
    assert "The reason given: too dear" in desk.approve(turn, False, reason="too dear").replies
    with pytest.raises(RequestClosed, match="rejected by lead"):
        desk.approve(turn)
    desk.send("yes")
    desk.assistant.recover()
    request = desk.assistant.request(turn.pending[0].id)
    assert (request.status, request.closed_by, desk.paid) == ("rejected", "lead", [])


def test_what_was_shown_is_paid_whatever_the_router_would_now_say(desk):
    desk.start(bill="B-1", note="rent")
    desk.send("sure thing mate", Repeat(), SetSlot("amount", 800))
    desk.send("yes", SetSlot("bill", "B-2"))
    assert desk.paid == [("B-1", "80.00")]


def raises(payment):
    raise KeyError("amount")


@pytest.mark.parametrize("rule", [raises, lambda payment: None, lambda payment: 0])
def test_a_rule_that_fails_or_gives_no_bool_asks_the_supervisor(desk, rule):
    desk.deploy(pay_flow(when=rule))
    desk.start(bill="B-1", note="rent")
    assert [request.kind for request in desk.send("yes").pending] == ["approval"]
    assert desk.paid == []


@pytest.mark.parametrize("amount", [Decimal("NaN"), None])
def test_an_amount_that_is_no_number_is_never_under_the_limit(desk, amount):
    desk.start(bill="B-1", note="rent")
    desk.bank.change("B-1", amount=amount)
    assert "something went wrong" in desk.send("yes").replies[0]
    assert desk.paid == []


def test_a_supervisor_in_a_new_process_is_asked_once(desk):
    desk.start(bill="B-2", note="car")
    turn = desk.send("yes")
    desk.deploy(pay_flow())
    done = desk.approve(turn)
    assert (done.waiting, done.pending, desk.paid) == (None, [], [("B-2", "800.10")])


def test_one_message_fills_one_slot(desk):
    desk.deploy(dispute_flow())
    desk.start("dispute", bill="B-1")
    assert desk.send("2").waiting.slot == "why"


def test_a_bill_paid_elsewhere_during_the_pause_is_not_paid_again(desk):
    desk.start(bill="B-1", note="rent")
    desk.bank.change("B-1", status="paid")
    assert desk.send("yes").replies[-1] == "That is paid already."
    assert desk.paid == []


def test_an_amount_that_changes_during_the_pause_voids_both_yeses(desk):
    desk.start(bill="B-2", note="car")
    turn = desk.send("yes")
    desk.bank.change("B-2", amount=Decimal("900"))
    turn = desk.approve(turn)
    assert "$900.00" in turn.waiting.text and desk.paid == []
    desk.approve(confirm(desk, turn))
    assert desk.paid == [("B-2", "900")]


def test_staff_are_not_asked_to_approve_what_has_changed_already(desk):
    desk.start(bill="B-2", note="car")
    desk.bank.change("B-2", amount=Decimal("900"))
    turn = desk.send("yes")
    assert turn.pending == [] and "$900.00" in turn.waiting.text


def test_a_row_version_or_a_trailing_zero_voids_nothing(desk):
    desk.start(bill="B-1", note="rent")
    desk.bank.change("B-1", version=7, amount=Decimal("80.0"))
    desk.send("yes")
    assert [payment.version for payment in desk.bank.payments] == [7]


def test_a_payload_that_keeps_changing_goes_to_a_person(desk):
    desk.start(bill="B-1", note="rent")
    for amount in (81, 82):
        desk.bank.change("B-1", amount=Decimal(amount))
        turn = desk.send("yes")
    assert ([request.kind for request in turn.pending], desk.paid) == (["handover"], [])


def test_a_long_conversation_keeps_a_small_state(desk):
    sizes = []
    for _ in range(2):
        for _ in range(20):
            desk.start(bill="B-1", note="rent")
            desk.send("no")
        sizes.append(len(str(desk.assistant.export("c")["state"])))
    assert sizes[0] == sizes[1]


def test_paused_runs_are_listed_and_paged(desk):
    for number in range(5):
        turn = desk.assistant.start(f"c{number}", "pay", {"bill": "B-2", "note": "x"}, user="ann")
        confirm(desk, turn)
    first = desk.assistant.pending(limit=3)
    rest = desk.assistant.pending(limit=3, after=first[-1].id)
    assert [request.conversation for request in first + rest] == ["c0", "c1", "c2", "c3", "c4"]
