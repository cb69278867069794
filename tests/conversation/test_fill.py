"""A form sets and corrects slots with no router, and a request says how to draw it."""

import asyncio
from dataclasses import dataclass
from datetime import date
from enum import Enum
from typing import Annotated

import pytest
from pydantic import BaseModel, Field

from gatewright import AsyncAssistant, Confirmed, Context, Option, Text, Workflow, operation
from gatewright.errors import Conflict, InvalidInput, NotAllowed, RequestClosed
from gatewright.testing import Dialogue


class Speed(Enum):
    POST = "p"
    COURIER = "c"


class Address(BaseModel):
    street: Annotated[str, Text("Street", zh="街道")]
    zip: str = Field(title="Postcode", pattern=r"^\d{5}$")
    floor: int | None = None


@dataclass
class Parcel:
    counts: list[str]
    address: Address
    speed: Speed
    day: date | None


def stock(context: Context) -> list[str]:
    return ["mug", "lamp", "desk"]


def line(item: str, count: int) -> str:
    return f"{count} {item}"


def parcel(counts: list[str], address: Address, speed: Speed, day: date | None) -> Parcel:
    return Parcel(counts, address, speed, day)


@pytest.fixture
def shipped():
    return []


@pytest.fixture
def user(desk, shipped):
    @operation(lookups=[stock], resource=None, idempotent=False)
    def ship(context: Context, yes: Confirmed[Parcel]) -> None:
        shipped.append(yes.payload)

    def count(flow, item):
        return flow.step(line, item, flow.ask("count", Annotated[int, Field(le=9)], "How many?"))

    flow = Workflow("ship")
    items = flow.choose_many("items", flow.read(stock), "What?", option=lambda i: Option(i, i))
    counts = flow.for_each(items, count, key=str)
    address = flow.ask("address", Address, Text("Where to?", zh="寄到哪里？"))
    speed, day = flow.ask("speed", Speed, "How?"), flow.optional("day", date)
    flow.write(ship, flow.confirm(flow.step(parcel, counts, address, speed, day), show=repr))
    flow.reply("Sent.")
    desk.deploy(flow)
    return Dialogue(desk.assistant).starts("ship")


HOME = {"street": "1 Elm St", "zip": "80219"}
ALL = {"items": ["mug", "lamp"], "count": [1, 2], "address": HOME, "speed": "p"}


def values(user):
    return {field.name: field.value for field in user.turn.waiting.fields}


def test_each_question_says_how_to_draw_it(user):
    [items] = user.turn.waiting.fields
    assert (items.name, items.label, items.type, items.many) == ("items", "What?", "choice", True)
    assert [option.key for option in items.options] == ["mug", "lamp", "desk"]

    [count] = user.fills(items=["lamp"]).turn.waiting.fields
    assert (count.type, count.many, count.value) == ("integer", False, None)

    [address] = user.fills(**{count.name: "3"}).turn.waiting.fields
    assert [(part.name, part.label, part.type, part.required) for part in address.fields] == [
        ("street", "Street", "text", True),
        ("zip", "Postcode", "text", True),
        ("floor", "Floor", "integer", False),
    ]
    [speed] = user.fills(address=HOME).turn.waiting.fields
    assert [(one.key, one.label) for one in speed.options] == [("p", "Post"), ("c", "Courier")]
    assert user.assistant.waiting(user.conversation) == user.turn.waiting
    assert user.assistant.request(user.turn.waiting.id) == user.turn.waiting


def test_a_card_lists_its_answers_and_each_can_be_corrected(user, shipped):
    card = user.fills(**ALL).turn.waiting
    assert [(field.label, field.value) for field in card.fields] == [
        ("What?", ["mug", "lamp"]),
        ("How many? (1)", 1),
        ("How many? (2)", 2),
        ("Where to?", HOME | {"floor": None}),
        ("How?", "p"),
        ("Day", None),
    ]
    assert user.fills(**values(user)).turn.waiting == card

    user.fills(**{card.fields[1].name: 7}, day="2027-03-01", speed="c")
    assert shipped == []
    with pytest.raises(RequestClosed):
        user.assistant.decide(card.id, approve=True, actor=user.user)
    assert user.assistant.request(card.id).fields == []

    user.fills(day=None).confirms()
    assert shipped == [Parcel(["7 mug", "2 lamp"], Address(**HOME), Speed.COURIER, None)]
    assert [(one.workflow, one.outcome) for one in user.turn.ended] == [("ship", "finished")]


@pytest.mark.parametrize(
    ("bad", "field", "reason"),
    [
        ({"address": HOME | {"zip": "8"}}, "address.zip", "Postcode"),
        ({"items": ["mug", "piano"]}, "items", "piano"),
        ({"items": []}, "items", "needed"),
        ({"count": [1, 20]}, "count", "9"),
        ({"speed": "yes"}, "speed", "one option"),
        ({"speed": None}, "speed", "needed"),
        ({"day": "soonish"}, "day", "date"),
    ],
)
def test_a_bad_value_gets_its_reason_and_loses_nothing(user, shipped, bad, field, reason):
    card = user.fills(**ALL).turn.waiting
    for _ in range(5):
        [refused] = user.fills(**bad).sees(reason).turn.refusals
        assert (refused.code, refused.field) == ("invalid_value", field)
        assert user.turn.waiting == card
    assert shipped == []


def test_good_values_beside_a_bad_one_are_kept(user):
    user.fills(**ALL | {"speed": "rocket"}).is_asked("speed").fills(speed="Courier")
    assert values(user)["address"]["zip"] == "80219"


def test_a_call_is_checked_and_can_be_repeated(user):
    assistant, id, asked = user.assistant, user.conversation, user.turn.waiting
    with pytest.raises(InvalidInput, match="no slot 'confirm'"):
        user.fills(items=["mug"], confirm=True)
    with pytest.raises(InvalidInput, match="no field of this run"):
        user.fills(**{"count[sofa#1]": 1})
    with pytest.raises(NotAllowed):
        assistant.fill(id, ALL, user="mallory")
    with pytest.raises(Conflict, match="Nothing is under way"):
        assistant.fill("other", ALL, user=user.user)

    call = {"user": user.user, "reply_to": asked.id, "message_id": "m1", "language": "zh"}
    first = asyncio.run(AsyncAssistant(assistant).fill(id, ALL, **call))
    assert first.waiting.fields[3].fields[0].label == "街道"
    assistant.fill(id, {"speed": "c"}, user=user.user)
    assert assistant.fill(id, ALL, **call) == first
    with pytest.raises(RequestClosed):
        assistant.fill(id, ALL, user=user.user, reply_to=asked.id)
    assert [line for line in assistant.messages(id) if line.role == "user"] == []
