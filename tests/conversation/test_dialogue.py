"""What every workflow gets from the conversation layer, whichever router is used."""

import pytest

from gatewright.errors import ConfigurationError, InvalidInput, NotAllowed
from gatewright.routing.contract import (
    Cancel,
    CannotHelp,
    Clarify,
    Repeat,
    SetSlot,
    Start,
)
from tests.support.bank import dispute_flow, pay_flow


def test_nothing_is_paid_until_the_yes(desk):
    turn = desk.send("pay a bill", Start("pay"))
    assert (turn.started, turn.waiting.slot) == (["pay"], "bill")
    assert desk.send("b-1").waiting.slot == "note"
    turn = desk.send("rent", SetSlot("note", "rent"))
    assert turn.replies == ["Pay $80.00 for B-1 (rent)\nReply YES to go ahead, or NO to stop."]
    assert desk.paid == []

    turn = desk.send("Yes, pay it. Thanks!")
    assert desk.paid == [("B-1", "80.00")]
    assert desk.bank.mails == ["B-1"]
    assert (turn.replies, turn.waiting) == (["Paid 80.00 for B-1."], None)
    assert len(desk.router.situations) == 2


def test_a_large_payment_waits_for_someone_else(desk):
    desk.start(bill="B-2", note="rent")
    turn = desk.send("yes")
    desk.send("yes")
    with pytest.raises(NotAllowed):
        desk.assistant.decide(turn.pending[0].id, approve=True, actor="ann", roles=["supervisor"])
    assert desk.paid == []
    desk.approve(turn)
    assert desk.paid == [("B-2", "800.10")]


def test_a_correction_shows_what_changed_and_voids_the_old_request(desk):
    first = desk.start(bill="B-1", note="rent").waiting
    turn = desk.send("call it gas", SetSlot("note", "gas"))
    assert turn.replies[0] == "Was: Pay $80.00 for B-1 (rent)\nNow: Pay $80.00 for B-1 (gas)"
    assert desk.assistant.request(first.id).status == "void"
    assert desk.bank.lookups == 1
    desk.send("yes")
    assert [payment.note for payment in desk.bank.payments] == ["gas"]


def test_a_correction_while_staff_decide_closes_their_request(desk):
    desk.start(bill="B-2", note="rent")
    desk.send("yes")
    turn = desk.send("call it gas", SetSlot("note", "gas"))
    assert (turn.waiting.kind, desk.assistant.pending()) == ("confirmation", [])


def test_a_side_question_returns_to_the_confirmation(desk):
    asked = desk.start(bill="B-1", note="rent").waiting
    assert desk.send("dispute", Start("dispute")).waiting.slot == "bill"
    desk.send("yes")
    assert desk.paid == []
    assert desk.send("never mind").waiting == asked
    desk.send("yes")
    assert desk.paid == [("B-1", "80.00")]


def test_two_requests_in_one_message_get_two_confirmations(desk):
    starts = [Start("pay", {"bill": bill, "note": "x"}) for bill in ("B-1", "B-2")]
    turn = desk.send("pay B-1 and B-2", *starts)
    assert (turn.started, turn.waiting.payload["bill"]) == (["pay", "pay"], "B-1")
    assert desk.send("yes").waiting.payload["bill"] == "B-2"
    assert desk.paid == [("B-1", "80.00")]


def test_a_further_request_is_queued_behind_the_confirmation(desk):
    asked = desk.start(bill="B-1", note="x").waiting
    turn = desk.send("yes and pay B-2", Repeat(), Start("pay", {"bill": "B-2"}))
    assert (turn.waiting, turn.started, desk.paid) == (asked, ["pay"], [])


def test_a_yes_to_another_request_counts_for_nothing(desk):
    desk.start(bill="B-1", note="x")
    assert desk.send("yes", reply_to="req_older").waiting.kind == "confirmation"
    assert desk.paid == []


def test_an_id_that_nobody_gave_is_dropped(desk):
    turn = desk.send("pay my bill", Start("pay", {"bill": "B-2"}))
    assert (turn.waiting.slot, desk.bank.lookups) == ("bill", 0)


def test_the_host_can_give_the_id_on_the_screen(desk):
    turn = desk.send("pay this", Start("pay", {"bill": "B-2"}), screen={"bill": "B-2"})
    assert turn.waiting.slot == "note"


def test_adding_and_dropping_items_keeps_the_other_answers(desk):
    assert len(desk.start("dispute", bill="B-1").waiting.options) == 3
    desk.send("1 and 2")
    desk.send("dim", SetSlot("why", "dim"))
    turn = desk.send("leaks", SetSlot("why", "leaks"))
    assert turn.waiting.payload == ["red lamp: dim", "blue kettle: leaks"]

    assert desk.send("the chair too", SetSlot("lines", "chair", mode="add")).waiting.slot == "why"
    desk.send("wobbles", SetSlot("why", "wobbles"))
    turn = desk.send("not the lamp", SetSlot("lines", "the lamp", mode="remove"))
    assert turn.waiting.payload == ["blue kettle: leaks", "green chair: wobbles"]


def test_choices_made_in_the_opening_message_are_matched_later(desk):
    turn = desk.start("dispute", bill="B-1", lines=["chair", "lamp"], why=["wobbles", "dim"])
    assert turn.waiting.payload == ["green chair: wobbles", "red lamp: dim"]
    desk.send("no")
    said = "dispute the kettle on B-1"
    assert desk.send(said, Start("dispute", {"bill": "B-1"}, said)).waiting.slot == "why"


def test_asking_again_ends_with_the_offer_of_a_person(desk):
    desk.start()
    for bill in ("B-7", "B-8", "B-9"):
        assert desk.send(bill).waiting.slot == "bill"
    assert "person" in desk.send("B-10").waiting.text
    assert [request.kind for request in desk.send("yes").pending] == ["handover"]


def test_staff_answer_a_handover(desk):
    desk.send("hm", CannotHelp())
    desk.send("hmm", CannotHelp())
    (handover,) = desk.send("1").pending
    desk.assistant.answer(handover.id, "Hello {ann}", actor="lead", roles=["supervisor"])
    last = desk.assistant.messages("c")[-1]
    assert (last.role, last.text, desk.assistant.pending()) == ("staff", "Hello {ann}", [])


def test_a_menu_pick_keeps_what_was_said(desk):
    assert len(desk.send("about B-1", Clarify(("dispute", "pay"))).waiting.options) == 2
    turn = desk.send("２")
    assert (turn.started, turn.waiting.slot) == (["pay"], "note")


def test_the_user_can_withdraw_while_staff_decide(desk):
    desk.start(bill="B-2", note="x")
    approval = desk.send("yes").pending[0]
    desk.send("forget it", Cancel())
    assert desk.assistant.request(approval.id).status == "withdrawn"


def test_the_language_follows_the_script_but_not_an_id(desk):
    assert desk.send("付账单", Start("pay")).replies == ["哪张账单？"]
    desk.send("B-1")
    assert "为 B-1 支付 US$80.00" in desk.send("rent", SetSlot("note", "rent")).replies[-1]
    assert desk.send("in English please", Repeat()).replies[-1].startswith("Pay $80.00")


def test_a_project_can_reword_and_add_a_language(desk):
    french = {
        "confirm.how": "Répondez OUI.",
        "words.yes": "oui",
        "Pay {amount} for {bill} ({note})": "Payer {amount}",
    }
    desk.deploy(pay_flow(), texts={"fr": french}, language="fr")
    assert desk.start(bill="B-1", note="x").replies == ["Payer 80,00\xa0$US\nRépondez OUI."]
    desk.send("Oui")
    assert desk.paid == [("B-1", "80.00")]


def test_a_rewording_with_an_unknown_placeholder_is_refused(desk):
    with pytest.raises(ConfigurationError, match="title"):
        desk.deploy(pay_flow(), texts={"en": {"failed": "Oops {name}"}})


def test_a_workflow_with_roles_is_closed_to_others(desk):
    desk.deploy(pay_flow(), dispute_flow(roles=["clerk"]))
    assert desk.send("dispute", Start("dispute")).started == []
    with pytest.raises(NotAllowed, match="clerk"):
        desk.start("dispute")
    assert desk.send("dispute", Start("dispute"), roles=["clerk"]).started == ["dispute"]


@pytest.mark.parametrize("text", ["", "  ", "x" * 10_001, None], ids=range(4))
def test_a_message_past_the_limits_is_refused(desk, text):
    with pytest.raises(InvalidInput):
        desk.send(text)
    assert desk.assistant.conversations() == []
