"""One booking that uses it all: a long form, two approvers, a block, a wait and a covered write."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from enum import Enum
from typing import Annotated
from zoneinfo import ZoneInfo

import pytest
from pydantic import BaseModel, Field, create_model

from gatewright import (
    Approved,
    AskAgain,
    Assistant,
    Context,
    NotAgreed,
    Option,
    Refusal,
    Text,
    TimedOut,
    Workflow,
    label,
    operation,
)
from gatewright.conversation import scheduler
from gatewright.conversation.frontend import FrontEnd
from gatewright.errors import Conflict, DefinitionError, InvalidInput, NotFound
from gatewright.language.text import Wording
from gatewright.routing.lint import lint_workflows
from gatewright.testing import Clock, Dialogue

ANN, BOB = {"name": "Ann", "born": "1990-01-02"}, {"name": "Bob", "born": "1985-05-06"}
ONE_WAY = {"to": "Paris", "day": "2027-03-09", "flight": "GW1", "round_trip": False}
ALONE = {**ONE_WAY, "travellers": [ANN], "bags": [0]}
TOGETHER = {**ONE_WAY, "travellers": [ANN, BOB], "bags": [0, 1]}


class City(Enum):
    PARIS = "Paris"
    NEW_YORK = "New York"


@label("Traveller", zh="旅客")
class Traveller(BaseModel):
    name: str
    born: date


class Booking(BaseModel):
    days: list[date]
    names: list[str]
    total: int
    hold: Annotated[str, NotAgreed] = ""


@dataclass
class Airline:
    done: list[str] = field(default_factory=list)
    declines: bool = False
    is_down: bool = False
    quotes: int = 0


def booking_flow(payload=Booking, passes_hold=False):
    def search(context: Context, day: date) -> list[str]:
        return [] if day.weekday() == 6 else ["GW1", "GW2"]

    def quote(context: Context, flight: str) -> int:
        if context.tools.is_down:
            raise ConnectionError
        context.tools.quotes += 1
        return 299 + context.tools.quotes

    def draft(day: date, back: date | None, who: list, bags: list, fare: int) -> payload:
        days = [day, back] if back else [day]
        total = fare * len(days) * len(who) + 40 * sum(bags)
        return payload(days=days, names=[one.name for one in who], total=total)

    def release(context: Context, *values) -> None:
        context.tools.done.append("release")

    @operation(lookups=[search], resource=None, idempotent=False, undo=release)
    def hold(context: Context, agreed: Approved[payload]) -> str:
        context.tools.done.append("hold")
        return "H-1"

    @operation(lookups=[search], resource=None, idempotent=False)
    def charge(context: Context, agreed: Approved[payload]) -> str | Refusal:
        if context.tools.declines:
            return Refusal("declined", "The card was declined.")
        context.tools.done.append(f"charge {agreed.payload.total}")
        return "P-1"

    def check_hold(context: Context, booking: payload, hold: str) -> payload:
        if context.tools.is_down:
            raise ConnectionError
        return booking.model_copy(update={"hold": hold})

    @operation(lookups=[check_hold], resource=None, idempotent=False)
    def ticket(context: Context, agreed: Approved[payload], *hold) -> None:
        context.tools.done.append(f"ticket {agreed.payload.hold}")

    def bags_of(flow, traveller):
        count = Annotated[int, Field(ge=0, le=3)]
        return flow.ask("bags", count, lambda one: f"How many bags for {one.name}?", traveller)

    flow = Workflow("book", use_when="Booking a flight.", examples=["book a flight", "订机票"])
    flow.ask("to", City, "To where?")
    day = flow.ask("day", date, "Which day do you leave?")
    none = Refusal("none", "No flights that day.", AskAgain("day"))
    flights = flow.read(search, day)
    flight = flow.choose("flight", flights, "Which?", option=lambda f: Option(f, f), none=none)
    round_trip = flow.branch(flow.ask("round_trip", bool, "Is it a round trip?"))
    with round_trip.case(True):
        back = flow.ask("back", date, "Which day do you return?")
    with round_trip.case(False):
        pass
    back = round_trip.merge(back, None)
    who = flow.ask("travellers", list[Traveller], "Who is travelling?")
    bags, fare = flow.for_each(who, bags_of), flow.read(quote, flight, keep=True)
    confirmed = flow.confirm(
        flow.step(draft, day, back, who, bags, fare),
        show=lambda b: f"Fly {', '.join(b.names)} for {b.total}",
    )
    agreed = flow.approve(
        confirmed, role="agent", when=lambda b: b.total > 1000, count=2, amend=["total"]
    )
    with flow.all_or_none():
        held = flow.write(hold, agreed)
        payment = flow.write(charge, agreed)
    remind = timedelta(hours=1), "Please pay."
    paid = flow.branch(
        flow.wait("paid", bool, key=payment, timeout=timedelta(hours=2), remind=remind)
    )
    with paid.case(TimedOut):
        flow.follow_up(release, held)
        flow.reply("The seats are released.")
    with paid.case(False):
        flow.hand_over()
    with paid.case(True):
        final = flow.read(check_hold, flow.payload(agreed), held)
        covered = flow.covered(agreed, final, by=lambda a, b: a.total == b.total)
        flow.write(ticket, covered, *[held] * passes_hold)
        flow.reply("Booked.")
    return flow


@pytest.fixture
def airline():
    return Airline()


@pytest.fixture
def clock():
    return Clock(datetime(2027, 3, 1, 12, tzinfo=UTC))


@pytest.fixture
def deploy(db, airline, clock):
    with ExitStack() as stack:
        settings = {"db": db, "tools": airline, "clock": clock, "timezone": "Asia/Tokyo"}
        yield lambda *args: stack.enter_context(
            Assistant([booking_flow(*args)], model="embedded", **settings)
        )


@pytest.fixture
def ann(deploy):
    return Dialogue(deploy(), "ann")


def test_a_round_trip_for_two_is_typed_amended_paid_and_ticketed(ann, airline, deploy):
    ann.says("book a flight").sees("2. New York").says("paris")
    ann.says("march 7").sees("No flights that day.")
    for text in ("march 9", "1", "yes", "march 12", "two", "Ann", "2 jan 1990", "Bob", "1985/5/6"):
        ann.says(text)
    ann.says("no").says("1").sees("Fly Ann, Bob for 1240").says("yes").is_approved(by="kim")
    ann.is_amended({"total": 1100}, by="lee").confirms()
    assert airline.done == []
    ann.is_approved(by="kim")
    restarted = deploy()
    restarted.suspend("book", actor="bo")
    restarted.signal("paid", "P-1", True, event_id="1")
    assert airline.done == ["hold", "charge 1100"]
    assert [turn.replies for turn in restarted.resume("book", actor="bo")] == [["Booked."]]
    assert airline.done == ["hold", "charge 1100", "ticket H-1"]


def test_a_declined_card_releases_the_seats(ann, airline):
    airline.declines = True
    ann.starts("book", **ALONE).confirms().sees("declined")
    assert airline.done == ["hold", "release"]


def test_an_unpaid_booking_is_reminded_and_then_released(ann, airline, clock):
    ann.starts("book", **ALONE).confirms().sees("Mar 1, 2027, 11:00")
    for reply in ("Please pay.", "The seats are released."):
        clock.advance(hours=1)
        assert [turn.replies for turn in ann.assistant.recover()] == [[reply]]
    assert airline.done == ["hold", "charge 300", "release"]


def test_a_time_is_shown_with_its_local_day():
    late = datetime(2027, 3, 1, 23, 30, tzinfo=UTC)
    tokyo = Wording("zh", timezone=ZoneInfo("Asia/Tokyo"))
    assert tokyo.render(Text("{at}")(at=late)) == "2027年3月2日 08:30"


@pytest.mark.parametrize("typed", ["no", "none", "None, thanks", "没有", "不用了"])
def test_no_bags_is_zero(ann, typed):
    ann.starts("book", **ONE_WAY, travellers=[ANN]).says(typed).sees("Fly Ann for 300")


def test_one_traveller_is_corrected_and_the_other_stays(ann):
    ann.starts("book", **TOGETHER).says("change").sees("7. Traveller 2: Bob, 1985-05-06")
    ann.says("7").sees("Traveller 2").says("Rob").says("1985-05-06")
    ann.sees("bags for Rob").says("1").sees("Fly Ann, Rob for 640")


def test_naming_a_slot_in_a_loop_asks_about_each_item(ann):
    ann.starts("book", **TOGETHER).says("change").says("the bags").sees("bags for Ann")
    ann.says("2").sees("bags for Bob").says("1").sees("Fly Ann, Bob for 720")


def test_a_start_with_nobody_to_ask_needs_no_return_day_for_one_way(ann):
    def start(**slots):
        return ann.assistant.start("job", "book", ALONE | slots, user="ann", require_slots=True)

    with pytest.raises(InvalidInput, match=r"needs these slots too: back\.$"):
        start(round_trip=True)
    with pytest.raises(InvalidInput, match=r"needs these slots too: round_trip, back\.$"):
        start(round_trip=None)
    assert start().waiting.text.startswith("Fly Ann for 300")


def test_records_and_counts_need_no_description():
    assert lint_workflows([booking_flow().build()]) == []


def test_the_fault_says_how_a_covered_write_gets_an_earlier_result():
    with pytest.raises(DefinitionError, match="marked NotAgreed"):
        booking_flow(passes_hold=True).build()


@pytest.mark.parametrize(
    ("kind", "outcome"), [(str, "ends"), (Annotated[str, NotAgreed], "carries_on")]
)
def test_the_preview_of_a_deploy_knows_if_a_parked_yes_still_counts(
    ann, airline, deploy, kind, outcome
):
    ann.starts("book", **ALONE).confirms()
    wider = deploy(create_model("Booking", __base__=Booking, meal=(kind, "")))
    assert [run.outcome for run in FrontEnd(wider).preview_deploy()] == [outcome]
    wider.signal("paid", "P-1", True, event_id="1")
    assert ("ticket H-1" in airline.done) == (outcome == "carries_on")


def test_staff_see_which_booking_is_stuck_after_its_payment(ann, airline, clock):
    ann.starts("book", **ALONE).confirms()
    airline.is_down = True
    ann.receives("paid", True)
    for _ in range(4):
        clock.advance(minutes=6)
        ann.assistant.recover()
    (retry,) = ann.assistant.pending()
    assert "Fly Ann for 300" in retry.text
    ann.is_rejected("Refund it.").sees("the rest of “Book” was not approved", "Hold and Charge")


@pytest.mark.parametrize("comes_back", [True, False])
def test_a_long_form_outlasts_a_short_outage_and_no_more(ann, airline, clock, comes_back):
    ann.says("book a flight")
    for text in ("paris", "march 9", "1", "no", "one", "Ann", "2 jan 1990"):
        ann.says(text)
    airline.is_down = True
    ann.says("1").sees("try again shortly")
    airline.is_down = not comes_back
    turns = []
    for _ in range(5):
        clock.advance(minutes=5)
        turns += ann.assistant.recover()
    if comes_back:
        assert "Fly Ann for 340" in turns[-1].waiting.text
    else:
        assert [one.outcome for one in turns[-1].ended] == ["failed"] and turns[-1].replies
    assert (ann.assistant.pending(), airline.done) == ([], [])


def test_a_field_is_named_with_chinese_punctuation(ann):
    ann.starts("book", **ONE_WAY).says("两个人").sees("旅客 1，Name？")


def test_a_conversation_parks_only_so_many_runs(ann, monkeypatch):
    monkeypatch.setattr(scheduler, "MAX_PARKED", 2)
    ann.starts("book", **ALONE).confirms().starts("book", **ALONE).confirms()
    assert ann.starts("book", **ALONE).sees("under way").turn.started == []
    assert ann.receives("paid", True).starts("book", **ALONE).turn.started == ["book"]


def run_of(dialogue):
    events = dialogue.assistant.history(dialogue.conversation)
    return dialogue.conversation, next(e.data["run"] for e in events if e.kind == "run_started")


def test_staff_end_a_parked_run_and_get_what_it_owes(ann, airline, clock):
    assistant, run = ann.assistant, run_of(ann.starts("book", **ALONE).confirms())
    turn = assistant.end_run(*run, actor="bo", reason="Cancelled by phone.")
    (handover,) = turn.pending
    assert handover.payload["awaited"] == {"name": "paid", "key": "P-1"}
    assert assistant.end_run(*run, actor="bo") == turn
    with pytest.raises(Conflict, match="Someone else"):
        assistant.end_run(*run, actor="sue")
    (ended,) = (e.data for e in assistant.history(ann.conversation) if e.kind == "run_ended")
    assert (ended["by"], ended["reason"]) == ("bo", "Cancelled by phone.")

    assert assistant.signal("paid", "P-1", True, event_id="1") == []
    clock.advance(days=1)
    assert (assistant.recover(), FrontEnd(assistant).held_runs()) == ([], [])
    assert airline.done == ["hold", "charge 300"]
    assistant.answer(handover.id, "Refunded.", actor="bo", roles=["supervisor"])
    assistant.erase(ann.conversation)


def test_a_run_that_its_user_has_to_answer_is_not_ended_by_staff(ann):
    conversation, run = run_of(ann.starts("book", **ALONE))
    with pytest.raises(Conflict, match="not held up"):
        ann.assistant.end_run(conversation, run, actor="bo")
    for missing in ((conversation, "nope"), ("nope", run)):
        with pytest.raises(NotFound):
            ann.assistant.end_run(*missing, actor="bo")
    assert ann.confirms().turn.writes


@pytest.mark.parametrize(
    ("typed", "told"), [("where are we?", "staff"), ("进度怎么样了", "工作人员")]
)
def test_a_user_who_asks_after_an_approval_hears_where_it_stands(ann, typed, told):
    ann.starts("book", **TOGETHER | {"round_trip": True, "back": "2027-03-12"}).confirms()
    ann.says(typed).sees(told)
