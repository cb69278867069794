"""Events from outside, and the list of held runs by which each finds the run that waits for it.

An event and its wait may be stored at the same moment, each blind to the other, and either
process may then die. So both rows begin `fresh`, and only a statement that finds no partner for a
row clears its mark. Of two such statements, the later sees both rows. A pair therefore keeps at
least one mark, and recovery needs to look at fresh rows alone.
"""

import heapq
import json
import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from gatewright.errors import Busy, InvalidInput
from gatewright.store.backend import Backend, Connection
from gatewright.store.conditions import Where
from gatewright.store.records import Changes
from gatewright.store.rows import Row, dump, micros, moment, searchable
from gatewright.types import HeldRun, Signal

SIGNAL_LIFE = timedelta(days=90)
"""How long an event that no run has taken is kept."""

_LIFE = SIGNAL_LIFE // timedelta(microseconds=1)
_BATCH = 1000
_SIGNAL = "number, name, key, event_id, at, data"
# An event that was taken or dropped has no key, and so matches nothing.
_PAIR = (
    "s.name = r.name AND s.key = r.key AND s.number > r.after_signal"
    f" AND s.at < r.until AND s.at > r.since - {_LIFE}"
)
# With LIMIT, PostgreSQL probes the index for each row. EXISTS would let it read the whole table.
_TAKER = f"(SELECT r.conversation FROM gatewright_runs r WHERE {_PAIR} ORDER BY r.number LIMIT 1)"
_GIVER = f"(SELECT s.number FROM gatewright_signals s WHERE {_PAIR} LIMIT 1)"
_OWNER = "(SELECT owner FROM gatewright_conversations WHERE id = r.conversation)"
_OLD = "s.key IS NOT NULL AND s.at <= ?"
_LIST_RUN = """
    INSERT INTO gatewright_runs (conversation, id, run, workflow, node, status, since,
        name, key, until, after_signal, fresh)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (conversation, id) DO NOTHING
"""
_TAKE = """
    UPDATE gatewright_signals SET key = NULL, data = NULL, fresh = 0
    WHERE number = ? AND key IS NOT NULL RETURNING number
"""


class Signals:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._read = backend.read

    def latest(self) -> int:
        """The number of the last event. No row is ever deleted, so none is used again."""
        number: int | None = self._read("SELECT max(number) FROM gatewright_signals")[0][0]
        return number or 0

    def add(self, name: str, key: str, event_id: str, data: object, now: datetime) -> None:
        """Store an event, unless one with this name and id has been stored before."""
        self._backend.write(
            "INSERT INTO gatewright_signals (name, key, event_id, at, data, fresh)"
            " VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT (name, event_id) DO NOTHING",
            [name, key, event_id, micros(now), dump(data)],
        )

    def takers(self, name: str, event_id: str, limit: int) -> list[str]:
        """The conversations that could take this event, the longest waiting first."""
        found = self._read(
            "SELECT r.conversation FROM gatewright_signals s CROSS JOIN gatewright_runs r"
            f" WHERE s.name = ? AND s.event_id = ? AND {_PAIR} ORDER BY r.number LIMIT {limit:d}",
            [name, event_id],
        )
        return [conversation for (conversation,) in found]

    def matching(
        self, name: str, key: str, *, after: int, since: datetime, until: datetime, limit: int
    ) -> list[Signal]:
        """The events that could end a wait, in the order that they were stored."""
        found = self._read(
            f"SELECT {_SIGNAL} FROM gatewright_signals WHERE name = ? AND key = ?"
            f" AND number > ? AND at < ? AND at > ? ORDER BY number LIMIT {limit:d}",
            [name, key, after, micros(until), micros(since) - _LIFE],
        )
        return [_to_signal(row) for row in found]

    def undelivered(self, now: datetime) -> list[str]:
        """The conversations with a run whose event is here. Drops the events that are too old."""
        old = micros(now) - _LIFE
        # Each is the first entry of an index, so an idle call costs the same at any size.
        ((fresh_signal, fresh_run, oldest),) = self._read(
            "SELECT (SELECT min(number) FROM gatewright_signals WHERE fresh = 1),"
            " (SELECT min(number) FROM gatewright_runs WHERE fresh = 1),"
            " (SELECT min(at) FROM gatewright_signals WHERE key IS NOT NULL)"
        )
        found: list[Row] = []
        if fresh_signal is not None:
            self._update("signals", "fresh = 0", f"s.fresh = 1 AND {_TAKER} IS NULL")
            found += self._read(f"SELECT {_TAKER} FROM gatewright_signals s WHERE s.fresh = 1")
        if fresh_run is not None:
            self._update("runs", "fresh = 0", f"r.fresh = 1 AND {_GIVER} IS NULL")
            found += self._read(
                "SELECT r.conversation FROM gatewright_runs r"
                f" WHERE r.fresh = 1 AND {_GIVER} IS NOT NULL ORDER BY r.number"
            )
        if oldest is not None and oldest <= old:
            self._update("signals", "key = NULL, data = NULL", f"{_OLD} AND {_TAKER} IS NULL", old)
        return [id for (id,) in dict.fromkeys(found) if id is not None]

    def unmatched(
        self, now: datetime, *, name: str | None, limit: int, after: int | None
    ) -> list[Signal]:
        """The events that no run has taken, the oldest first, from behind number `after`."""
        where, parameters = "key IS NOT NULL AND at > ?", list[object]([micros(now) - _LIFE])
        if name is not None:
            where += " AND name || '' = ?"
            parameters.append(name)
        if after is not None:
            where += " AND (at, number) > ((SELECT at FROM gatewright_signals WHERE number = ?), ?)"
            parameters += [after, after]
        sql = f"SELECT {_SIGNAL} FROM gatewright_signals WHERE {where} ORDER BY at, number"
        return [_to_signal(row) for row in self._read(f"{sql} LIMIT {limit:d}", parameters)]

    def held_runs(
        self,
        statuses: Sequence[str],
        *,
        workflow: str | None,
        limit: int,
        after: str | None,
        search: str = "",
    ) -> list[HeldRun]:
        """The longest held first. The index keeps each status in order, so this merges them."""
        where = Where("r.status = ?")
        # A worker of format 1 erases a conversation without knowing of this table.
        where.add(f"{_OWNER} IS NOT NULL")
        where.equal("r.workflow", workflow)
        for word in searchable(search).split():
            where.contains(f"lower(COALESCE(r.key, '') || ' ' || {_OWNER})", word)
        if after is not None:
            if (place := re.fullmatch(r"(-?[0-9]{1,18})_([0-9]{1,18})", after)) is None:
                raise InvalidInput(f"{after!r} is not a run's cursor. Start at the first page.")
            where.add("(r.since, r.number) > (?, ?)", *map(int, place.groups()))
        sql = (
            f"SELECT r.since, r.number, r.conversation, {_OWNER},"
            " r.run, r.workflow, r.node, r.status, r.name, r.key, r.until FROM gatewright_runs r"
            f" WHERE {where.sql} ORDER BY r.since, r.number LIMIT {limit:d}"
        )
        pages = [self._read(sql, [status, *where.parameters]) for status in statuses]
        return [_to_held_run(row) for row in list(heapq.merge(*pages))[:limit]]

    def _update(self, table: str, change: str, where: str, *parameters: object) -> None:
        """In short transactions, passing over the rows that a turn is saving."""
        sql = (
            f"WITH found AS MATERIALIZED (SELECT number FROM gatewright_{table} {table[0]}"
            f" WHERE {where} LIMIT {_BATCH} {self._backend.skip_locked})"
            f" UPDATE gatewright_{table} SET {change}"
            " WHERE number IN (SELECT number FROM found) RETURNING number"
        )
        changed = _BATCH
        while changed == _BATCH:
            with self._backend.transaction() as connection:
                changed = len(connection.run(sql, parameters))


def save(connection: Connection, changes: Changes) -> None:
    """The part of a commit that takes events and keeps the list of held runs."""
    conversation = changes.conversation.id
    for number in sorted(changes.taken):
        if not connection.run(_TAKE, [number]):
            raise Busy("Another run took the same event first. Repeat the call.")
    if changes.released:
        sql = "DELETE FROM gatewright_runs WHERE conversation = ? AND id = ?"
        connection.run_many(sql, [(conversation, id) for id in changes.released])
    if changes.held:
        rows = [
            (
                *(conversation, one.id, one.run, one.workflow, one.node, one.status),
                *(micros(one.since), one.name, one.key, one.until and micros(one.until)),
                *(one.after_signal, int(one.key is not None)),
            )
            for one in changes.held
        ]
        connection.run_many(_LIST_RUN, rows)


def _to_signal(row: Row) -> Signal:
    number, name, key, event_id, at, data = row
    return Signal(
        number=number, name=name, key=key, event_id=event_id, at=moment(at), data=json.loads(data)
    )


def _to_held_run(row: Row) -> HeldRun:
    since, number, conversation, user, run, workflow, node, status, name, key, until = row
    return HeldRun(
        cursor=f"{since}_{number}",
        conversation=conversation,
        user=user,
        run=run,
        workflow=workflow,
        node=node,
        status=status,
        since=moment(since),
        event=name,
        key=key,
        until=None if until is None else moment(until),
    )
