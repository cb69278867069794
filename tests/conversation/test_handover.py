"""A person takes over, and what the user types is for that person."""

import pytest

from gatewright.errors import Conflict, InvalidInput, RequestClosed
from gatewright.routing import Cancel, CannotHelp, Clarify, Greet, Start
from tests.server.support import bank_assistant

SUE = {"actor": "sue", "roles": ["supervisor"]}


@pytest.fixture
def desk(desk):
    desk.assistant.close()
    desk.assistant = bank_assistant(desk.db, desk.bank, model=desk.router, clock=desk.tick)
    return desk


def ask_for_a_person(desk):
    (request,) = desk.send("a person, please", Start("person", {})).pending
    return request


def talk(desk, request, text="Do you want to keep it?", **options):
    return desk.assistant.answer(request.id, text, **{"close": False, **SUE, **options})


def test_while_a_person_has_the_floor_the_assistant_neither_answers_nor_acts(desk):
    card = desk.start(bill="B-1", note="rent").waiting
    request = ask_for_a_person(desk)
    assert "Pay $80.00 for B-1" in request.text and "a person, please" in request.text
    assert talk(desk, request).replies == ["Do you want to keep it?"]
    routed = len(desk.router.situations)
    for text in ("yes", "no", "确认", "pay B-2"):
        assert desk.send(text, reply_to=card.id).replies == []
    now = desk.assistant.request(request.id)
    assert (now.status, now.taken_by, now.unanswered) == ("open", "sue", 4)
    assert (desk.paid, len(desk.router.situations)) == ([], routed)

    talk(desk, request, "I see.", actor="tom")
    now = desk.assistant.request(request.id)
    assert (now.taken_by, now.unanswered) == ("tom", 0)
    assert talk(desk, request, "", close=True).replies[-1] == card.text
    desk.send("yes")
    assert desk.paid == [("B-1", "80.00")]


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize("verdict", ["yes", "no", "确认"])
def test_the_answer_to_a_closing_question_goes_to_staff(desk, verdict, live):
    card = desk.start(bill="B-1", note="rent").waiting
    request = ask_for_a_person(desk)
    if live:
        talk(desk, request, "Hello.")
    talk(desk, request, close=True)
    (again,) = desk.send(verdict).pending
    assert verdict in again.text and desk.paid == []
    assert desk.assistant.request(card.id).status == "open"


@pytest.mark.parametrize("close", [False, True])
def test_a_no_to_a_person_withdraws_no_approval(desk, close):
    desk.start(bill="B-2", note="rent")
    waiting = desk.send("yes")
    talk(desk, ask_for_a_person(desk), "Is it damaged?", close=close)
    desk.send("no", Cancel())
    desk.approve(waiting)
    assert desk.paid == [("B-2", "800.10")]


def test_buttons_work_and_leave_the_floor_with_the_person(desk):
    card = desk.start(bill="B-1", note="rent").waiting
    talk(desk, ask_for_a_person(desk))
    changed = desk.assistant.fill("c", {"note": "gas"}, user="ann", reply_to=card.id)
    assert changed.replies[-1] == changed.waiting.text
    assert desk.send("yes").replies == [] and desk.paid == []
    desk.assistant.decide(changed.waiting.id, approve=True, actor="ann")
    assert desk.paid == [("B-1", "80.00")] and desk.send("thanks").replies == []


def test_a_reply_is_safe_to_repeat(desk):
    request = ask_for_a_person(desk)
    assert talk(desk, request, message_id="m") == talk(desk, request, message_id="m")
    assert [line.role for line in desk.assistant.messages("c")].count("staff") == 1
    with pytest.raises(Conflict, match="message id"):
        talk(desk, request, "Something else", message_id="m")
    with pytest.raises(InvalidInput):
        talk(desk, request, " ")


@pytest.mark.parametrize("typed", [False, True])
def test_the_user_can_leave(desk, typed):
    request = ask_for_a_person(desk)
    talk(desk, request)
    if typed:
        desk.send("back to the assistant!")
    else:
        desk.assistant.withdraw(request.id, user="ann")
    assert desk.send("hello", Greet()).waiting.options
    with pytest.raises(RequestClosed, match="withdrawn"):
        talk(desk, request)


@pytest.mark.parametrize(("wrote", "status"), [(False, "expired"), (True, "open")])
def test_an_idle_handover_ends_unless_the_user_is_owed_an_answer(desk, wrote, status):
    card = desk.start(bill="B-1", note="rent").waiting
    request = ask_for_a_person(desk)
    talk(desk, request)
    if wrote:
        desk.send("hm")
    desk.wait(minutes=29)
    assert desk.assistant.recover() == []
    desk.wait(minutes=2)
    (turn,) = desk.assistant.recover()
    assert turn.replies[-1] == card.text
    assert desk.assistant.request(request.id).status == status
    desk.send("yes")
    assert desk.paid == []


@pytest.mark.parametrize("command", [Greet(), Clarify(), CannotHelp()])
def test_a_user_who_waits_for_a_person_is_told_so_and_gets_no_menu(desk, command):
    request = ask_for_a_person(desk)
    turn = desk.send("anyone?", command)
    assert turn.waiting is None and len(turn.replies) == 1 and "person" in turn.replies[0]
    assert desk.assistant.request(request.id).unanswered == 1


def test_a_staff_request_comes_in_each_language(desk):
    desk.assistant.start("c", "pay", {"bill": "B-2", "note": "x"}, user="ann", language="zh")
    (approval,) = desk.send("确认").pending
    assert "支付" in approval.text and approval.translations == {"en": "Pay $800.10 for B-2 (x)"}
    assert "Pay $800.10 for B-2" in ask_for_a_person(desk).translations["en"]
