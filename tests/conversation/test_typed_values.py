from datetime import date
from decimal import Decimal
from typing import Annotated

import pytest
from pydantic import PositiveInt

from gatewright import SlotHints, Workflow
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
        (PositiveInt, "-5", "Sorry, I couldn't use"),
        (date, "1 March 2027", "datetime.date(2027, 3, 1)"),
        (date, "01/02/2027", "Please give one date"),
    ],
)
def test_a_value_is_read_as_typed_or_asked_again_with_the_cause(desk, kind, text, reply):
    assert answer(desk, kind, text).startswith(reply)


@pytest.mark.parametrize(("text", "reply"), [("Yes, pay B-1", "'Yes, pay B-1'"), ("cancel", "OK")])
def test_a_verbatim_slot_needs_no_router(desk, text, reply):
    kind = Annotated[str, SlotHints(verbatim=True)]
    assert answer(desk, kind, text, routed=False).startswith(reply)
    assert desk.router.situations == []
