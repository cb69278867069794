from pathlib import Path

from gatewright import events
from gatewright.routing import SetSlot

DOCS = Path(__file__).parents[2] / "docs" / "events.md"


def test_stored_events_read_back_typed_and_give_the_same_json(desk):
    desk.start(bill="B-2", note="car")
    desk.send("yes")
    desk.send("make it boat", SetSlot("note", "boat"))
    desk.approve(desk.send("yes"))
    history = desk.assistant.history("c")
    assert len({event.kind for event in history}) >= 10
    assert [events.data_of(event).to_json() for event in history] == [e.data for e in history]


def test_every_kind_of_event_is_documented_with_its_fields():
    rows = {row.split("`")[1]: row for row in DOCS.read_text("utf-8").splitlines() if "| `" in row}
    for kind, data in events.KINDS.items():
        assert [name for name in data.__match_args__ if f"`{name}`" not in rows[kind]] == []
