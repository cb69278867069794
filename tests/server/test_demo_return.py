"""A return through the real demo server, which is killed while the parcel is in the post."""

import json
from contextlib import closing

import httpx
import pytest

from tests.order_desk.demo import MONITOR, PAYPAL, ledger
from tests.server.support import PATIENCE, Demo, gatewright, ok
from tools.shop import SqliteShop

SAID = ["I want to return the monitor", "paypal", "yes"]


def call(link, path, body=None):
    address, _, token = link.partition("/#token=")
    method, headers = "POST" if body else "GET", {"Authorization": f"Bearer {token}"}
    url = f"{address}/api/v1/{path}"
    return ok(httpx.request(method, url, json=body, headers=headers, timeout=PATIENCE))


@pytest.mark.slow
def test_a_return_outlives_the_server_and_pays_once(tmp_path):
    demo, good = Demo(tmp_path), {"condition": "good"}
    with demo:
        for text in SAID:
            turn = call(demo.customer, "conversations/c1/messages", {"text": text})
        (approval,) = turn["pending"]
        call(demo.supervisor, f"requests/{approval['id']}/decide", {"approve": True})
    assert demo.process.returncode == -9

    with demo, closing(SqliteShop(tmp_path / "shop.db")) as shop:
        assert (shop.order("demo", MONITOR).status, ledger(shop, MONITOR)) == (
            "return requested",
            [],
        )
        form = json.dumps(call(demo.supervisor, "signals/forms"))
        assert all(word in form for word in ("Condition", "Good", "Damaged"))
        parcel = {"name": "parcel_received", "key": MONITOR, "data": good, "event_id": "scan-1"}
        assert call(demo.supervisor, "signals", parcel) == {"moved": True}
        assert call(demo.supervisor, "signals", parcel) == {"moved": False}
        again = gatewright(
            tmp_path, "signal", "parcel_received", MONITOR, json.dumps(good), "--demo"
        )
        assert again.returncode == 0, again.stderr

        assert ledger(shop, MONITOR) == [("refund", 649, PAYPAL)]
        events = [one["data"] for one in call(demo.supervisor, "conversations/c1/history")["items"]]

    assert [event["text"] for event in events if event.get("role") == "user"] == SAID
    decisions = [(e["kind"], e["by"]) for e in events if e.get("status") == "approved"]
    assert decisions == [("confirmation", "demo"), ("approval", "lead")]
