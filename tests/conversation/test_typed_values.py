from datetime import UTC, date, datetime, time
from decimal import Decimal
from enum import Enum
from typing import Annotated, Literal

import pytest
from pydantic import PositiveInt

from gatewright import Assistant, SlotHints, Workflow
from gatewright.routing import SetSlot


def answer(desk, kind, text, *, routed=True):
    flow = Workflow("echo", use_when="Echoing.")
    flow.reply(lambda value: repr(value), flow.ask("value", kind, "What?"))
    desk.deploy(flow)
    desk.start("echo")
    return desk.send(text, *[SetSlot("value", text)] * routed).replies[0]


@pytest.mark.parametrize(
    ("kind", "text", "reply"),
    [
        (Decimal, "$1,200.50", "Decimal('1200.50')"),
        (Decimal, "12,50", "Please give one number"),
        (PositiveInt, "５ days", "5"),
        (PositiveInt, "-5", "It must be over 0."),
        (date, "1 March 2027", "datetime.date(2027, 3, 1)"),
        (date, "01/02/2027", "Please give one date"),
        (date, "86400", "Please give one date"),
        (time, "at 4", "Please give one time"),
        (float, "nan", "Please give one number"),
        (bool, "yes and no", "Please answer yes or no"),
        (Literal["slow", "fast"], "not fast", "Please name the one option"),
        (list[str], "red, blue and green", "['red', 'blue', 'green']"),
        (list[str], "anything but red", "Please list"),
    ],
)
def test_a_value_is_read_as_typed_or_asked_again_with_the_cause(desk, kind, text, reply):
    assert answer(desk, kind, text).startswith(reply)


@pytest.mark.parametrize(("text", "reply"), [("Yes, pay B-1", "'Yes, pay B-1'"), ("cancel", "OK")])
def test_a_verbatim_slot_needs_no_router(desk, text, reply):
    kind = Annotated[str, SlotHints(verbatim=True)]
    assert answer(desk, kind, text, routed=False).startswith(reply)
    assert desk.router.situations == []


class Priority(Enum):
    LOW = 2
    HIGH = 1


@pytest.mark.parametrize(
    ("kind", "text", "reply"),
    [
        (Literal["A+", "A-"], "a-", "'A-'"),
        (Literal["A+", "A-"], "2", "'A-'"),
        (Literal[0, 1, 2, 3], "2", "2"),
        (Literal[0, 1, 2, 3], "zero, please", "0"),
        (Literal["coach", "first"], "first", "'first'"),
        (Priority, "1", "<Priority.LOW: 2>"),
        (bool, "no, it isn't", "False"),
        (time, "下午三点半", "datetime.time(15, 30)"),
        (list[int], "1, 2 and three", "[1, 2, 3]"),
    ],
)
def test_a_plain_answer_needs_no_router(desk, kind, text, reply):
    assert answer(desk, kind, text, routed=False) == reply
    assert desk.router.situations == []


def test_options_that_are_numbers_have_no_positions(desk):
    assert answer(desk, Literal[5, 6, 7], "2").startswith("Please name the one option")


def test_tomorrow_is_counted_in_the_conversations_zone(tmp_path):
    flow = Workflow("echo", use_when="Echoing.")
    flow.reply(lambda day: str(day), flow.ask("day", date, "Which day?"))
    evening = datetime(2027, 3, 1, 20, tzinfo=UTC)
    with Assistant([flow], db=tmp_path / "a.db", model="embedded", clock=lambda: evening) as desk:
        for zone, day in (("America/Denver", "2027-03-02"), ("Asia/Shanghai", "2027-03-03")):
            desk.start(day, "echo", user="ann", timezone=zone)
            assert desk.send(day, "tomorrow", user="ann").replies == [day]
