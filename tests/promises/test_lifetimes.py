"""Expiry, the audit trail, erasure and pruning."""

import json
from datetime import timedelta

import pytest

from gatewright import Workflow
from gatewright.errors import Conflict, NotFound, RequestClosed
from gatewright.routing import Start
from tests.support.bank import look_up_bill


def test_an_expired_confirmation_cannot_be_given(desk):
    turn = desk.start(bill="B-1", note="rent")
    desk.wait(hours=25)
    with pytest.raises(RequestClosed, match="expired"):
        desk.assistant.decide(turn.waiting.id, approve=True, actor="ann")
    assert "expired" in desk.assistant.messages("c")[-1].text and desk.paid == []


def test_an_expired_approval_leaves_the_inbox_and_the_user_is_told(desk):
    desk.start(bill="B-2", note="car")
    desk.send("yes")
    desk.wait(days=6)
    desk.assistant.start("d", "pay", {"bill": "B-2", "note": "boat"}, user="ann")
    later = desk.assistant.send("d", "yes", user="ann").pending
    assert desk.assistant.recover() == []
    desk.wait(days=2)
    assert desk.assistant.pending() == desk.assistant.pending(limit=1) == later
    (turn,) = desk.assistant.recover()
    assert "expired" in turn.replies[0] and desk.paid == []


def test_a_gate_sets_its_own_expiry(desk):
    flow = Workflow("pay", use_when="Paying.")
    bill = flow.read(look_up_bill, flow.ask("bill", str, "Which?"))
    flow.confirm(bill, show=repr, expires=timedelta(minutes=5))
    flow.reply("Agreed.")
    desk.deploy(flow)
    request = desk.start(bill="B-1").waiting
    assert request.expires_at - request.created_at == timedelta(minutes=5)


def test_a_late_yes_does_not_pass_to_the_next_confirmation(desk):
    # A clock that stands still, as two workers' clocks that disagree can seem to.
    desk.tick = lambda: desk.now
    desk.deploy(*desk.flows)
    both = [Start("pay", {"bill": bill, "note": "x"}) for bill in ("B-2", "B-1")]
    desk.send("pay B-2 and B-1", *both)
    desk.wait(hours=25)
    turn = desk.send("yes")
    assert turn.waiting.payload["bill"] == "B-1" and desk.paid == []


def test_history_says_what_was_shown_who_decided_and_what_ran(desk):
    shown = desk.start(bill="B-2", note="car").waiting
    turn = desk.send("yes")
    write = desk.approve(turn, reason="fine").writes[0]

    def data(kind):
        return [event.data for event in desk.assistant.history("c") if event.kind == kind]

    assert {"role": "assistant", "text": shown.text, "request": shown.id} in data("message")
    assert data("request_opened")[1]["text"] == "Pay $800.10 for B-2 (car)"
    decisions = [(one["by"], one["how"], one.get("reason")) for one in data("request_closed")]
    assert decisions == [("ann", "typed", None), ("lead", "decide", "fine")]
    started, finished = data("write_started")[0], data("write_finished")[0]
    assert (started["requests"], started["payload"]) == (
        [shown.id, turn.pending[0].id],
        write.payload,
    )
    assert finished == {"key": write.key, "status": "done", "result": write.result}


def pay_with_message_ids(desk):
    desk.assistant.start(
        "c", "pay", {"bill": "B-1", "note": "my secret"}, user="ann", message_id="1"
    )
    return desk.send("yes", message_id="2")


@pytest.mark.parametrize("how", ["erase", "prune"])
def test_removing_a_conversation_makes_no_write_repeatable(desk, how):
    pay_with_message_ids(desk)
    (confirmation,) = json.loads(json.dumps(desk.assistant.export("c")))["requests"]
    assert "my secret" in confirmation["text"]
    desk.bank.change("B-1", status="due")
    desk.wait(days=31)
    if how == "erase":
        desk.assistant.erase("c")
    else:
        assert desk.assistant.prune(timedelta(days=30)) == 1

    assert desk.assistant.history("c") == desk.assistant.conversations() == []
    with pytest.raises(Conflict, match="erased"):
        pay_with_message_ids(desk)
    with pytest.raises(NotFound):
        desk.assistant.decide(confirmation["id"], approve=True, actor="ann")
    assert len(desk.paid) == 1


def test_pruning_spares_what_is_recent_or_still_waiting(desk):
    desk.start(bill="B-2", note="car")
    desk.send("yes")
    desk.wait(days=2)
    desk.assistant.send("recent", "yes", user="ann")
    assert desk.assistant.prune(timedelta(days=1)) == 0
