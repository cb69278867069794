"""Records to rows, and back."""

import json
from datetime import UTC, datetime, timedelta
from typing import Any

from pydantic_core import PydanticSerializationError, to_json, to_jsonable_python

from gatewright.language.script import fold
from gatewright.store.records import Conversation, JournalEntry, Notice
from gatewright.store.schema import SEQ_BITS
from gatewright.types import STAFF_KINDS, Event, Request

Row = tuple[Any, ...]

LAST_SEQ = (1 << SEQ_BITS) - 1
CONVERSATION = "id, owner, revision, events, state, updated_at, active, due_at"
REQUEST = "r.created_at, r.number, r.id, c.id, c.owner, r.kind, r.status, r.role, r.body"
JOURNAL = "key, conversation, workflow, node, resource, status, at"
EVENT = "position, at, kind, data"
NOTICE = "at, number, id, conversation, type, data, attempts"

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=to_jsonable_python)
_REQUEST_COLUMNS = {"id", "conversation", "user", "kind", "status", "role", "created_at"}
_REQUEST_TIMES = ("expires_at", "closed_at")


def micros(time: datetime) -> int:
    return (time - _EPOCH) // _MICROSECOND


def moment(microseconds: int) -> datetime:
    return _EPOCH + microseconds * _MICROSECOND


def dump(value: object) -> str:
    """Compact JSON. A lone surrogate, which UTF-8 cannot hold, becomes its JSON escape."""
    try:
        return to_json(value).decode()
    except PydanticSerializationError:
        return _ENCODER.encode(value).encode(errors="backslashreplace").decode()


def from_conversation(record: Conversation) -> Row:
    due_at = None if record.due_at is None else micros(record.due_at)
    state, updated_at = dump(dict(record.state)), micros(record.updated_at)
    return record.revision, record.events, state, updated_at, int(record.active), due_at


def to_conversation(row: Row) -> Conversation:
    id, user, revision, events, state, updated_at, active, due_at = row
    due = None if due_at is None else moment(due_at)
    return Conversation(
        id, user, revision, events, json.loads(state), moment(updated_at), bool(active), due
    )


def from_request(request: Request, conversation: int, owner: str) -> Row:
    body = request.model_dump(exclude=_REQUEST_COLUMNS, exclude_defaults=True)
    for name in _REQUEST_TIMES:
        if name in body:
            body[name] = micros(body[name])
    if request.user != owner:
        body["user"] = request.user
    at = micros(request.created_at)
    search = search_text(request) if request.kind in STAFF_KINDS else None
    escalated_to = next(iter(request.roles[1:]), None)
    state = request.kind, request.status, request.role, escalated_to
    return request.id, conversation, *state, at, body.get("expires_at"), dump(body), search


def search_text(request: Request) -> str:
    return searchable(" ".join([request.user, request.text, *request.translations.values()]))


def searchable(text: str) -> str:
    """The words of a text, each once, as a search compares them."""
    words = fold(text.replace("\0", " ").encode(errors="replace").decode()).split()
    return " ".join(dict.fromkeys(words))


def to_request(row: Row) -> Request:
    created_at, _, id, conversation, owner, kind, status, role, text = row
    body = {"user": owner, "created_at": moment(created_at), **json.loads(text)}
    for name in _REQUEST_TIMES:
        if name in body:
            body[name] = moment(body[name])
    return Request(id=id, conversation=conversation, kind=kind, status=status, role=role, **body)


def from_entry(entry: JournalEntry) -> Row:
    where = entry.conversation, entry.workflow, entry.node
    return entry.key, *where, entry.resource, entry.status, micros(entry.at)


def to_entry(row: Row) -> JournalEntry:
    key, conversation, workflow, node, resource, status, at = row
    return JournalEntry(key, conversation, workflow, node, resource, status, moment(at))


def from_event(event: Event, conversation: int) -> Row:
    return (conversation << SEQ_BITS) + event.seq, micros(event.at), event.kind, dump(event.data)


def to_event(row: Row, conversation: str) -> Event:
    position, at, kind, data = row
    seq = position & LAST_SEQ
    return Event(
        conversation=conversation, seq=seq, at=moment(at), kind=kind, data=json.loads(data)
    )


def from_notice(notice: Notice) -> Row:
    at, data = micros(notice.at), dump(dict(notice.data))
    due_at = micros(notice.at + notice.held_for)
    return notice.id, notice.conversation, notice.type, at, due_at, notice.attempts, data


def to_notice(row: Row) -> Notice:
    at, _, id, conversation, type, data, attempts = row
    return Notice(id, conversation, type, moment(at), json.loads(data), attempts)
