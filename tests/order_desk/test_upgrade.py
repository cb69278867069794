"""A shop and its conversations, as stored by the release in which a return ended at the request."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from gatewright.testing import Clock
from tests.order_desk.demo import CARD, MONITOR, PAYPAL, SHIRT_AND_MUG, ledger
from tools.shop import SqliteShop

STORED = Path(__file__).with_name("stored")


@pytest.fixture
def clock():
    return Clock(datetime(2026, 3, 1, 13, tzinfo=UTC))


@pytest.fixture
def shop(tmp_path):
    for name in ("shop", "state"):
        with closing(sqlite3.connect(tmp_path / f"{name}.db")) as db:
            db.executescript((STORED / f"{name}.sql").read_text("utf-8"))
    with closing(SqliteShop(tmp_path / "shop.db")) as shop:
        yield shop


def test_the_shop_file_opens_as_it_is(tmp_path):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript((STORED / "shop.sql").read_text("utf-8"))
        before, (count,) = list(db.iterdump()), db.execute("SELECT count(*) FROM orders").fetchone()
        with closing(SqliteShop(path)) as shop:
            assert len(shop.export()["orders"]) == count
            assert shop.order("demo", MONITOR).paid == 649
        assert list(db.iterdump()) == before


@pytest.mark.parametrize(
    "conversation, order, asked, moved",
    [
        ("return-card", SHIRT_AND_MUG, ["confirmation"], ("refund", 25, CARD)),
        ("exchange-card", SHIRT_AND_MUG, ["confirmation"], ("payment", 3, CARD)),
        ("return-approval", MONITOR, ["confirmation", "approval"], ("refund", 649, PAYPAL)),
        ("exchange-approval", "ORD-30000001", ["confirmation", "approval"], ("refund", 672, CARD)),
    ],
)
def test_a_paused_run_asks_again_and_then_finishes(
    assistant, shop, conversation, order, asked, moved
):
    def agree():
        for_staff = (one for one in assistant.pending() if one.conversation == conversation)
        request = assistant.waiting(conversation) or next(for_staff)
        who = {"actor": "lead", "roles": [request.role]} if request.role else {"actor": "demo"}
        assistant.decide(request.id, approve=True, **who)
        return request.kind

    agree()
    for kind in asked:
        assert shop.order("demo", order).status == "delivered"
        assert agree() == kind
    assert ledger(shop, order) == []
    assistant.signal("parcel_received", order, {"condition": "good"}, event_id="1")
    assert ledger(shop, order) == [moved]


def test_a_request_that_got_no_answer_is_sent_again_and_changes_nothing(assistant, shop):
    before = shop.order("demo", "ORD-30000002")
    (turn,) = [turn for turn in assistant.recover() if turn.conversation == "return-unanswered"]
    assert "is requested" in turn.replies[0]
    assert (shop.order("demo", "ORD-30000002"), turn.pending) == (before, [])
