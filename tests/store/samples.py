"""Records with defaults, so that a test names only what it is about."""

from datetime import UTC, datetime, timedelta

from gatewright.store.records import Changes, Conversation, JournalEntry, Notice
from gatewright.types import Event, Request

NOW = datetime(2026, 3, 1, 12, 0, 0, 123456, tzinfo=UTC)


def at(seconds):
    return NOW + timedelta(seconds=seconds)


def conversation(id="c1", revision=1, **fields):
    defaults = {"user": "ann", "events": 0, "state": {}, "updated_at": NOW}
    return Conversation(id=id, revision=revision, **defaults | fields)


def request(id, conversation="c1", **fields):
    defaults = {"user": "ann", "kind": "approval", "text": "Pay?", "created_at": NOW}
    return Request(id=id, conversation=conversation, **defaults | fields)


def entry(key, status="running", conversation="c1", resource="order:1"):
    return JournalEntry(key, conversation, "refund", "pay", resource, status, NOW)


def event(seq, kind="message", conversation="c1", time=NOW, **data):
    return Event(conversation=conversation, seq=seq, at=time, kind=kind, data=data)


def notice(id, conversation="c1", time=NOW):
    return Notice(id, conversation, "request.opened", time, {"request": "r1"})


def save(store, id="c1", revision=1, **changes):
    store.commit(Changes(conversation(id, revision), **changes))
