"""Events over HTTP: who may send one, what the sender learns, and what staff can list."""

import pytest

from tests.server.support import Caller, ok, on_sqlite, refusal
from tests.support.returns import GOOD, watch_flow

pytestmark = on_sqlite
EVENT = {"name": "parcel", "key": "A", "data": GOOD, "event_id": "e1"}


@pytest.fixture
def client(serve):
    client = serve(pay=watch_flow())
    for order in "AB":
        client.assistant.start(order, "watch", {"order": order}, user="ann")
    return client


@pytest.mark.parametrize("roles", [(), ("supervisor",), ("signal:other",)])
def test_sending_needs_a_role_of_its_own(client, lead, roles):
    assert refusal(Caller(client, "ann", *roles).post("signals", **EVENT)) == (403, "not_allowed")
    assert lead.items("signals/unmatched") == []
    assert len(lead.items("runs/held")) == 2


@pytest.mark.parametrize("role", ["signal", "signal:parcel"])
def test_the_sender_learns_only_whether_a_run_moved(client, ann, role):
    depot = Caller(client, "depot", role)
    assert refusal(depot.post("signals", **EVENT | {"data": {}}))[1] == "invalid_input"
    assert ok(depot.post("signals", **EVENT)) == {"moved": True}
    assert ok(depot.post("signals", **EVENT)) == {"moved": False}
    assert ann.items("conversations/A/messages")[-1]["text"] == "It came, and is good."
    for path in ("conversations/A/messages", "signals/unmatched", "runs/held"):
        assert refusal(depot.get(path)) == (403, "not_allowed")


def test_staff_page_through_held_runs_and_unmatched_events(client, lead):
    for id in ("e1", "e2"):
        client.assistant.signal("parcel", "nobody", GOOD, event_id=id)
    for path, field, expected in (
        ("runs/held", "key", ["A", "B"]),
        ("signals/unmatched", "event_id", ["e1", "e2"]),
    ):
        first = ok(lead.get(path, limit=1))
        second = ok(lead.get(path, limit=1, after=first["next"]))
        assert [item[field] for item in first["items"] + second["items"]] == expected
        assert second["next"] is None
        assert refusal(lead.get(path, after="x"))[1] == "invalid_input"
    assert lead.items("runs/held", status="stuck") == []
    for search, keys in (("Ｂ AN", ["B"]), ("ann", ["A", "B"]), ("%", [])):
        assert [run["key"] for run in lead.items("runs/held", search=search)] == keys
    assert ok(lead.get("stats"))["waits"] == {"watch: parcel: started": 2}
