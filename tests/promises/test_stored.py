"""What a release stored resumes today."""

import sqlite3
from contextlib import closing

import pytest

from gatewright.conversation.frontend import FrontEnd
from tests.promises.pauses import FOLDER, paying
from tests.support.desk import Desk

STAFF = {"actor": "lead", "roles": ["supervisor"]}


@pytest.fixture(params=sorted({path.name.partition(".")[0] for path in FOLDER.glob("*.sql")}))
def restored(request, db):
    if db.startswith("postgresql"):
        import psycopg

        with psycopg.connect(db) as connection:
            connection.execute((FOLDER / f"{request.param}.postgresql.sql").read_text("utf-8"))
    else:
        with closing(sqlite3.connect(db)) as connection:
            connection.executescript((FOLDER / f"{request.param}.sqlite.sql").read_text("utf-8"))
    desk = Desk(db)
    desk.wait(hours=1)
    yield desk
    desk.assistant.close()


def test_runs_paused_for_the_user_resume(restored):
    def send(conversation, text):
        restored.conversation = conversation
        return restored.send(text)

    assert send("question", "42").waiting.payload["note"] == "42"
    assert send("loop", "5678").waiting.payload == ["red lamp: 1234", "green chair: 5678"]
    assert send("menu", "2").waiting.slot == "note"
    assert send("confirmation", "确认").writes[0].payload["note"] == "房租"
    assert restored.paid == [("B-1", "80.00")]


def test_runs_paused_for_staff_resume(restored):
    assistant = restored.assistant
    approval, handover, unknown = assistant.pending()
    assert assistant.send("approval", "yes", user="ann", message_id="m1").pending == [approval]
    assistant.decide(approval.id, approve=True, **STAFF)
    assert restored.paid == [("B-2", "800.10")]
    assert assistant.answer(handover.id, "Hello", **STAFF).replies == ["Hello"]
    assert "was done" in assistant.resolve(unknown.id, happened=True, **STAFF).replies[0]


def test_an_unanswered_write_is_sent_again_with_its_stored_key(restored):
    (started,) = [e for e in restored.assistant.history("running") if e.kind == "write_started"]
    restored.deploy(paying(idempotent=True, times_out=False))
    (turn,) = restored.assistant.recover()
    assert (turn.writes[0].key, restored.paid) == (started.data["key"], [("B-1", "80.00")])


def test_stored_requests_expire_in_the_query(restored):
    store = restored.assistant._services.store
    stored = store.requests()
    for days in (0, 2, 8):
        restored.wait(days=days)
        live = [one for one in stored if not one.expires_at or one.expires_at > restored.now]
        assert store.requests(live_at=restored.now) == live
    assert 0 < len(live) < len(stored)


def test_stored_writes_in_doubt_are_listed_as_stuck_until_they_are_settled(restored):
    front = FrontEnd(restored.assistant)
    unknown = restored.assistant.pending(kind="unknown_outcome")[0]
    stuck = {run.conversation for run in front.held_runs(status="stuck")}
    assert stuck == {"running", unknown.conversation}
    restored.assistant.resolve(unknown.id, happened=True, **STAFF)
    restored.deploy(paying(idempotent=True, times_out=False))
    restored.assistant.recover()
    assert FrontEnd(restored.assistant).held_runs() == []
