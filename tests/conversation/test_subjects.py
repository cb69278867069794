"""Which thing a run is about, and what else the words that named it say."""

from typing import Annotated

import pytest

from gatewright import AskAgain, Context, Option, Refusal, SlotHints, Workflow
from gatewright.routing import CannotHelp, SetSlot, Start
from tests.support.bank import Bill, BillId, line_option, lines_of


def find_place(text):
    return text.partition(" to ")[2] or None


Place = Annotated[str, SlotHints(find=find_place, amend=lambda old, new: f"{old}, {new}")]


def bills(context: Context) -> list[Bill]:
    return list(context.tools.bills.values())


def has_a_town(place: str) -> str | Refusal:
    return place if "," in place else Refusal("no_town", "Which town?", next=AskAgain("place"))


def send_flow():
    flow = Workflow("send", use_when="Sending an item.")
    bill = flow.choose(
        "bill",
        flow.read(bills),
        "Which bill?",
        option=lambda bill: Option(bill.id, " and ".join(bill.lines)),
        key=BillId,
    )
    line = flow.choose("line", flow.step(lines_of, bill), "Which line?", option=line_option)
    place = flow.step(has_a_town, flow.ask("place", Place, "Where to?"))
    flow.reply(lambda line, place: f"Sent {line} to {place}.", line, place)
    return flow


@pytest.fixture
def desk(desk):
    desk.bank.change("B-2", lines=("black desk", "black rug", "wall clock"))
    desk.deploy(*desk.flows, send_flow())
    return desk


def test_an_answer_to_be_amended_is_asked_by_its_refusal_alone(desk):
    turn = desk.start("send", bill="B-1", line="lamp", place="Elm St")
    assert turn.replies == [turn.waiting.text] == ["Which town?"]
    assert desk.send("Bath", SetSlot("place", "Bath")).replies == ["Sent red lamp to Elm St, Bath."]


def test_words_that_pick_the_subject_settle_a_later_choice(desk):
    desk.start("send")
    assert desk.send("the kettle", SetSlot("bill", "kettle")).waiting.slot == "place"


def test_words_of_another_slot_pick_nothing(desk):
    said = "send it to Wall Street"
    assert desk.send(said, Start("send", said=said)).waiting.slot == "bill"


def test_words_that_fit_several_options_narrow_the_list(desk):
    turn = desk.send("the black one", Start("send", said="the black one"))
    assert [option.key for option in turn.waiting.options] == ["desk", "rug"]


def test_a_clause_without_a_subject_takes_the_one_beside_it(desk):
    starts = Start("send", said="also send it"), Start("dispute", said="the kettle is dented")
    assert desk.send("the kettle is dented, also send it", *starts).waiting.slot == "line"


@pytest.mark.parametrize("both", ["1 and 2", "both"])
def test_picking_two_subjects_makes_two_runs(desk, both):
    desk.start("send")
    assert desk.send(both).started == ["send"]
    turn = desk.send("never mind")
    assert [option.key for option in turn.waiting.options] == ["desk", "rug", "clock"]


def test_a_yes_said_too_early_is_no_answer(desk):
    desk.start(bill="B-1")
    assert desk.send("yes, pay it").waiting.slot == "note"


def test_wanting_answers_a_question_but_never_a_confirmation(desk):
    for _ in range(2):
        desk.send("啊这", CannotHelp())
    assert desk.send("需要").pending[0].kind == "handover"
    desk.start(bill="B-1", note="rent")
    desk.send("需要", CannotHelp())
    assert desk.paid == []


def test_a_router_may_pick_an_option_that_it_was_told_of(desk):
    desk.send("the kettle", Start("send", said="the kettle"))
    turn = desk.send("I meant the other", SetSlot("bill", "B-2"))
    assert [option.key for option in turn.waiting.options] == ["desk", "rug", "clock"]


def test_asking_again_in_other_words_settles_the_waiting_choice(desk):
    desk.start("send")
    assert desk.send("send the rug", Start("send", said="send the rug")).waiting.slot == "place"


@pytest.mark.parametrize(
    ("said", "slot"), [("dispute everything", "why"), ("not everything", "lines")]
)
def test_the_opening_message_can_choose_every_item(desk, said, slot):
    assert desk.send(f"B-1: {said}", Start("dispute", {"bill": "B-1"}, said)).waiting.slot == slot
