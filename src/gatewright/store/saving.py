"""The statements of one commit."""

from dataclasses import replace

from gatewright.errors import Busy, Conflict
from gatewright.store import rows, signals, subscriptions
from gatewright.store.backend import Backend, Connection
from gatewright.store.records import Changes, Conversation, JournalEntry

_NEW_CONVERSATION = """
    INSERT INTO gatewright_conversations
        (revision, events, state, updated_at, active, due_at, id, owner)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING RETURNING number, owner
"""
_CONVERSATION = """
    UPDATE gatewright_conversations
    SET revision = ?, events = ?, state = ?, updated_at = ?, active = ?, due_at = ?
    WHERE id = ? AND revision = ? RETURNING number, owner
"""
_REQUEST = """
    INSERT INTO gatewright_requests
        (id, conversation, kind, status, role, escalated_to, created_at, expires_at, body, search)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
    SET kind = excluded.kind, status = excluded.status, role = excluded.role,
        escalated_to = excluded.escalated_to, search = excluded.search,
        created_at = excluded.created_at, expires_at = excluded.expires_at, body = excluded.body
"""
_ENTRY = f"""
    INSERT INTO gatewright_journal ({rows.JOURNAL})
    VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE
    SET workflow = excluded.workflow, node = excluded.node, resource = excluded.resource,
        status = excluded.status, at = excluded.at
    WHERE gatewright_journal.status <> 'done' RETURNING key
"""
_EVENT = "INSERT INTO gatewright_events (position, at, kind, data) VALUES "
_EVENTS_AT_ONCE = 50
_TURN = """
    INSERT INTO gatewright_turns (conversation, key, digest, turn) VALUES (?, ?, ?, ?)
    ON CONFLICT (conversation, key) DO UPDATE SET digest = excluded.digest, turn = excluded.turn
"""
_NOTICE = """
    INSERT INTO gatewright_notices (id, conversation, type, at, due_at, attempts, data)
    VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING
"""


def save(backend: Backend, changes: Changes) -> None:
    id = changes.conversation.id
    with backend.transaction() as connection:
        backend.fence(connection)
        number, owner = _save_conversation(connection, changes.conversation)
        signals.save(connection, changes)
        subscriptions.save(connection, changes)
        for entry in changes.journal:
            _save_entry(backend, connection, entry)
        _save_events(connection, [rows.from_event(each, number) for each in changes.events])
        for sql, batch in (
            (_REQUEST, [rows.from_request(each, number, owner) for each in changes.requests]),
            (_TURN, [(id, t.key, t.digest, rows.dump(dict(t.turn))) for t in changes.turns]),
            (_NOTICE, [rows.from_notice(each) for each in changes.notices]),
        ):
            if batch:
                connection.run_many(sql, batch)


def _save_conversation(connection: Connection, record: Conversation) -> rows.Row:
    values = (*rows.from_conversation(record), record.id)
    if record.revision == 1:
        saved = connection.run(_NEW_CONVERSATION, (*values, record.user))
    else:
        saved = connection.run(_CONVERSATION, (*values, record.revision - 1))
    if not saved:
        raise Busy(f"Another turn changed conversation {record.id!r} first. Repeat the call.")
    return saved[0]


def _save_events(connection: Connection, events: list[rows.Row]) -> None:
    """Every turn has several. One statement costs psycopg less than a pipeline of them."""
    for start in range(0, len(events), _EVENTS_AT_ONCE):
        batch = events[start : start + _EVENTS_AT_ONCE]
        values = ", ".join(["(?, ?, ?, ?)"] * len(batch))
        connection.run(_EVENT + values, [value for row in batch for value in row])


def _save_entry(backend: Backend, connection: Connection, entry: JournalEntry) -> None:
    entry = replace(entry, resource=entry.resource and backend.storable(entry.resource))
    try:
        saved = connection.run(_ENTRY, rows.from_entry(entry))
    except backend.driver_error as error:
        if not backend.is_duplicate(error):
            raise
        raise Busy(
            f"Another write to {entry.resource!r} has not ended. Repeat the call when it has."
        ) from error
    if not saved:
        raise Conflict(
            f"The write {entry.key} has already been done, so it is not sent again. Its "
            "conversation was put back to an earlier state: decline or withdraw the request."
        )
