"""Writes that the last release left in doubt, in ways that its stored fixture does not show."""

import sqlite3
from contextlib import closing

import pytest

from tests.promises.pauses import FOLDER, paying
from tests.support.desk import Desk


@pytest.fixture
def restore(db):
    """Opens the fixture, after changing the conversation whose write is running."""
    desks = []

    def open_with(change):
        is_postgresql = db.startswith("postgresql")
        script = FOLDER / f"format-1.{'postgresql' if is_postgresql else 'sqlite'}.sql"
        table = f"{'public.' * is_postgresql}gatewright_conversations"
        sql = f"{script.read_text('utf-8')}\nUPDATE {table} SET {change} WHERE id = 'running';"
        if is_postgresql:
            import psycopg

            with psycopg.connect(db) as connection:
                connection.execute(sql)
        else:
            with closing(sqlite3.connect(db)) as connection:
                connection.executescript(sql)
        desks.append(desk := Desk(db, "running"))
        desk.deploy(paying(idempotent=True, times_out=False))
        desk.wait(hours=1)
        return desk

    yield open_with
    desks[0].assistant.close()


@pytest.mark.parametrize(
    ("change", "hours"),
    [
        pytest.param("""state = replace(state, '"sent":2', '"sent":1')""", 0, id="sent once"),
        pytest.param("active = 1", 24, id="key too old"),
        pytest.param("""state = '{"version":1}', active = 0, due_at = NULL""", 0, id="run lost"),
    ],
)
def test_what_its_record_cannot_prove_safe_goes_to_staff(restore, change, hours):
    desk = restore(change)
    desk.wait(hours=hours)
    desk.assistant.recover()
    (request,) = desk.assistant.pending(conversation="running")
    assert (request.kind, request.payload["amount"], desk.paid) == ("unknown_outcome", "80.00", [])
    assert desk.assistant.recover() == []

    desk.assistant.resolve(request.id, happened=False, actor="lead", roles=["supervisor"])
    desk.start(bill="B-1", note="running")
    desk.send("yes")
    assert desk.paid == [("B-1", "80.00")]
