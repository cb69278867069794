"""A booking that is paid for later: what its customer, its approvers and its staff are told."""

from contextlib import ExitStack
from datetime import UTC, date, datetime, timedelta
from enum import Enum
from typing import Annotated

import pytest
from pydantic import BaseModel, create_model

from gatewright import Approved, Assistant, Context, NotAgreed, Refusal, Workflow, operation
from gatewright.errors import Conflict, NotAllowed
from gatewright.testing import Clock, Dialogue


class Traveller(BaseModel):
    born: date


class Cabin(Enum):
    ECONOMY = "economy"
    BUSINESS = "business"


class Trip(BaseModel):
    day: date


def trip_flow(payload=Trip, count=1):
    def price(context: Context, day: date, who: list[Traveller]) -> payload:
        if context.tools.get("down"):
            raise ConnectionError
        return payload(day=day)

    @operation(lookups=[price], resource=None, idempotent=False)
    def hold(context: Context, agreed: Approved[payload]) -> str:
        context.tools["held"] = True
        return "H-1"

    @operation(lookups=[price], resource=None, idempotent=False)
    def issue(context: Context, agreed: Approved[payload]) -> Refusal | None:
        if context.tools.get("full"):
            return Refusal("full", "The flight is full.")
        context.tools["issued"] = True
        return None

    flow = Workflow("trip", examples=["book a trip"])
    day = flow.ask("day", date, "Which day do you leave?")
    flow.ask("cabin", Cabin, "Which cabin?")
    who = flow.ask("who", list[Traveller], "Who is travelling?")
    confirmed = flow.confirm(flow.read(price, day, who), show=lambda trip: f"Fly on {trip.day}")
    agreed = flow.approve(confirmed, role="manager", count=count)
    flow.wait("paid", bool, key=flow.write(hold, agreed), timeout=timedelta(minutes=30))
    flow.write(issue, flow.covered(agreed, flow.read(price, day, who), by=lambda a, b: a == b))
    flow.reply("Booked.")
    return flow


@pytest.fixture
def airline():
    return {}


@pytest.fixture
def clock():
    return Clock(datetime(2027, 3, 1, 12, tzinfo=UTC))


@pytest.fixture
def deploy(db, airline, clock):
    with ExitStack() as stack:
        settings = {"db": db, "tools": airline, "clock": clock, "timezone": "UTC"}
        yield lambda *args, texts=None, **options: stack.enter_context(
            Assistant([trip_flow(*args, **options)], model="embedded", texts=texts, **settings)
        )


def begun(assistant, **slots):
    return Dialogue(assistant, "ann").starts("trip", day="2027-03-09", **slots)


def confirmed(assistant):
    return begun(assistant, cabin="economy", who=[{"born": "1990-01-02"}]).confirms()


@pytest.mark.parametrize("typed", ["may 6", "5月6号"])
def test_half_a_date_of_birth_does_not_move_the_departure(deploy, typed):
    dialogue = begun(deploy(), cabin="economy").says("1").says(typed).sees("1990")
    assert dialogue.says("1985-05-06").turn.waiting.payload == {"day": "2027-03-09"}


def test_a_count_is_not_offered_decimals(deploy):
    begun(deploy(), cabin="economy").says("a few").sees("a whole number")


def test_a_translated_option_can_be_typed(deploy):
    dialogue = begun(deploy(texts={"zh": {"Economy": "经济舱"}}))
    dialogue.says("经济舱").is_asked("who")


def test_a_short_wait_names_its_time(deploy):
    confirmed(deploy()).is_approved().sees("12:30")


def test_each_approval_in_a_dialogue_is_another_person(deploy, airline):
    confirmed(deploy(count=3)).is_approved().is_approved().sees("2 of the 3").is_approved()
    assert airline == {"held": True}


def test_another_spelling_is_not_another_person(deploy, airline):
    dialogue = confirmed(deploy(count=2)).is_approved(by="maria")
    with pytest.raises(Conflict):
        dialogue.is_approved(by="Maria ")
    with pytest.raises(NotAllowed):
        dialogue.is_approved(by="ANN")
    assert airline == {}


def test_retries_do_not_repeat_an_offer_and_success_drops_it(deploy, airline, clock):
    assistant = deploy()
    dialogue = confirmed(assistant).is_approved()
    airline["down"] = True
    dialogue.receives("paid", True).says("never mind").sees("to a person")
    clock.advance(minutes=1)
    assert [turn.replies for turn in assistant.recover()] == [[]]
    assert "to a person" in assistant.waiting(dialogue.conversation).text
    airline["down"] = False
    clock.advance(minutes=5)
    (turn,) = assistant.recover()
    assert (turn.replies, turn.waiting) == (["Booked."], None)


def test_staff_read_why_a_paid_booking_stopped(deploy, airline):
    airline["full"] = True
    (handover,) = confirmed(deploy()).is_approved().receives("paid", True).turn.pending
    assert "The flight is full." in handover.text


def test_staff_read_that_a_deploy_voided_the_yes(deploy, airline):
    confirmed(deploy()).is_approved()
    wider = create_model("Trip", day=date, insured=(bool, False))
    (turn,) = deploy(wider).signal("paid", "H-1", True, event_id="1")
    assert "code has changed" in turn.pending[0].text
    assert "issued" not in airline


def test_a_new_field_that_is_not_agreed_keeps_the_yes(deploy, airline):
    confirmed(deploy()).is_approved()
    wider = create_model("Trip", day=date, version=(Annotated[int, NotAgreed], 0))
    (turn,) = deploy(wider).signal("paid", "H-1", True, event_id="1")
    assert turn.replies == ["Booked."]
    assert airline["issued"]
