"""Everything that is asked of the database, in SQL that SQLite and PostgreSQL both run."""

import heapq
import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, get_args

from gatewright.errors import NotFound, StoreError
from gatewright.store import format_1, rows
from gatewright.store.backend import Backend
from gatewright.store.cards import PostedCards
from gatewright.store.conditions import Where, at_most
from gatewright.store.inbox import StaffInbox
from gatewright.store.records import (
    Changes,
    Conversation,
    JournalEntry,
    Notice,
    StoredArrival,
    StoredTurn,
)
from gatewright.store.rows import LAST_SEQ, Row, micros
from gatewright.store.saving import save
from gatewright.store.schema import SEQ_BITS
from gatewright.store.signals import Signals
from gatewright.store.sqlite import SQLite
from gatewright.store.subscriptions import Subscription
from gatewright.store.suspensions import Suspensions
from gatewright.types import Event, Request, RequestKind

_BATCH = 500
_CONVERSATIONS = f"SELECT {rows.CONVERSATION} FROM gatewright_conversations"
_JOURNAL = f"SELECT {rows.JOURNAL} FROM gatewright_journal"
# SQLite reads the tables of a CROSS JOIN in the order given.
_BY_REQUEST = (
    f"SELECT {rows.REQUEST} FROM gatewright_requests r CROSS JOIN gatewright_conversations c"
)
_BY_CONVERSATION = (
    f"SELECT {rows.REQUEST} FROM gatewright_conversations c CROSS JOIN gatewright_requests r"
)


class Store:
    """Safe across threads and processes. A failing database raises `StoreError`."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._read = backend.read
        self.kind = backend.kind
        self.suspensions = Suspensions(backend)
        self.signals = Signals(backend)
        self.inbox = StaffInbox(backend)

    def close(self) -> None:
        self._backend.close()

    def lock(self, name: str, timeout: float) -> AbstractContextManager[None]:
        """Hold `name` against every other thread and process, or raise `Busy` after `timeout`.

        It is not reentrant. A process that dies loses its locks.
        """
        self._backend.check_open()
        return self._backend.locks.hold(name, timeout)

    def commit(self, changes: Changes) -> None:
        """Save all of one conversation's changes, or none.

        Raises `Busy` on a stale revision or a second unfinished write to one resource, and
        `StoreError` if the calling thread has lost a lock. If the connection breaks during the
        commit itself, only reading again tells whether it was saved.
        """
        save(self._backend, changes)

    def conversation(self, id: str) -> Conversation | None:
        found = self._read(f"{_CONVERSATIONS} WHERE id = ?", [id])
        return rows.to_conversation(found[0]) if found else None

    def conversations(
        self,
        *,
        user: str | None = None,
        limit: int = 50,
        before: str | None = None,
        before_at: datetime | None = None,
        search: str = "",
    ) -> list[Conversation]:
        """The most recently updated first, with each word of `search` in the user's id or its own.

        `before` is the last id of the previous page, and `before_at` the time that it had there.
        """
        where = Where()
        where.equal("owner", user)
        if before is not None:
            at, number = self._place("conversation", "updated_at", before)
            where.add(
                "(updated_at, number) < (?, ?)", micros(before_at) if before_at else at, number
            )
        for word in rows.searchable(search).split():
            where.contains("lower(owner || ' ' || id)", word)
        order = f"ORDER BY updated_at DESC, number DESC {at_most(limit)}"
        found = self._read(f"{_CONVERSATIONS} WHERE {where.sql} {order}", where.parameters)
        return [rows.to_conversation(row) for row in found]

    def active_conversations(self) -> Iterator[Conversation]:
        select = f"SELECT number, {rows.CONVERSATION} FROM gatewright_conversations"
        for row in self._stream(select, Where("active = 1"), "number"):
            yield rows.to_conversation(row[1:])

    def last_events(self, conversations: Sequence[str]) -> dict[str, int]:
        """The `seq` of the last event of each of these that exists."""
        found: dict[str, int] = {}
        for start in range(0, len(conversations), _BATCH):
            where = Where()
            where.among("id", conversations[start : start + _BATCH])
            sql = f"SELECT id, events FROM gatewright_conversations WHERE {where.sql}"
            found.update((id, seq) for id, seq in self._read(sql, where.parameters))
        return found

    def catch_up_with_format_1(self) -> None:
        format_1.catch_up(self._backend)

    def due(self, now: datetime) -> list[str]:
        """The conversations that recovery should look at, the longest overdue first."""
        sql = "SELECT id FROM gatewright_conversations WHERE due_at <= ? ORDER BY due_at"
        due = [id for (id,) in self._read(sql, [micros(now)])]
        return [*dict.fromkeys([*due, *self.suspensions.released()])]

    def request(self, id: str) -> Request | None:
        found = self._read(f"{_BY_REQUEST} WHERE c.number = r.conversation AND r.id = ?", [id])
        return rows.to_request(found[0]) if found else None

    def requests(
        self,
        *,
        kinds: Sequence[str] | None = None,
        status: str | None = "open",
        roles: Sequence[str] | None = None,
        conversation: str | None = None,
        user: str | None = None,
        limit: int | None = None,
        after: str | None = None,
        live_at: datetime | None = None,
    ) -> list[Request]:
        """The oldest first, from the one behind request `after`. A filter of `None` is off."""
        where = Where("c.number = r.conversation")
        if after is not None:
            place = self._place("request", "created_at", after)
            where.add("(r.created_at, r.number) > (?, ?)", *place)
        if live_at is not None:
            where.add("(r.expires_at IS NULL OR r.expires_at > ?)", micros(live_at))
        everybody = conversation is None and user is None
        if everybody and status == "open":
            found = self._inbox(where, kinds, roles, limit)
        else:
            where.equal("c.id", conversation)
            where.equal("c.owner", user)
            where.among("r.kind", kinds)
            if roles is not None:
                marks = ", ".join("?" * len(roles)) or "NULL"
                where.add(f"(r.role IN ({marks}) OR r.escalated_to IN ({marks}))", *roles, *roles)
            # An expression, so that the planner leaves the inbox's indexes alone.
            where.equal("r.status || ''", status)
            select = _BY_REQUEST if everybody else _BY_CONVERSATION
            sql = f"{select} WHERE {where.sql} ORDER BY 1, 2 {at_most(limit)}"
            found = self._read(sql, where.parameters)
        return [rows.to_request(row) for row in found]

    def pending(
        self, now: datetime, *, limit: int | None, after: str | None = None, **filters: Any
    ) -> list[Request]:
        """A page of open requests, without those past their time that no turn has closed yet."""
        page: list[Request] = []
        while found := self.requests(limit=limit, after=after, live_at=now, **filters):
            # A worker of the last release leaves the column empty.
            page += [one for one in found if one.expires_at is None or one.expires_at > now]
            if limit is None or len(found) < limit or len(page) >= limit:
                break
            after = found[-1].id
        return page[:limit]

    def turn(self, conversation: str, key: str) -> StoredTurn | None:
        sql = "SELECT digest, turn FROM gatewright_turns WHERE conversation = ? AND key = ?"
        found = self._read(sql, [conversation, key])
        return StoredTurn(key, found[0][0], json.loads(found[0][1])) if found else None

    def arrival(self, conversation: str, key: str) -> StoredArrival | None:
        sql = "SELECT card FROM gatewright_arrivals WHERE conversation = ? AND key = ?"
        found = self._read(sql, [conversation, key])
        return StoredArrival(found[0][0]) if found else None

    def keep_arrival(self, conversation: str, key: str, card: str | None, now: datetime) -> None:
        """The first one under a key stays."""
        with self._backend.transaction() as connection:
            sql = "INSERT INTO gatewright_arrivals VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
            connection.run(sql, [conversation, key, card, micros(now)])

    def forget_arrival(self, conversation: str, key: str) -> None:
        with self._backend.transaction() as connection:
            sql = "DELETE FROM gatewright_arrivals WHERE conversation = ? AND key = ?"
            connection.run(sql, [conversation, key])

    def drop_arrivals(self, before: datetime) -> None:
        """Forget the messages that were turned away before this time, and never sent again."""
        with self._backend.transaction() as connection:
            connection.run("DELETE FROM gatewright_arrivals WHERE at < ?", [micros(before)])

    def journal(self, conversation: str) -> list[JournalEntry]:
        """A conversation's writes, in the order that they began."""
        found = self._read(f"{_JOURNAL} WHERE conversation = ? ORDER BY number", [conversation])
        return [rows.to_entry(row) for row in found]

    def blocker(self, resource: str) -> JournalEntry | None:
        """The write to `resource` that is running, or whose outcome is unknown."""
        sql = f"{_JOURNAL} WHERE resource = ? AND status IN ('running', 'unknown')"
        found = self._read(sql, [self._backend.storable(resource)])
        return rows.to_entry(found[0]) if found else None

    def events(
        self,
        conversation: str,
        *,
        after: int = 0,
        kinds: Sequence[str] | None = None,
        limit: int | None = None,
    ) -> list[Event]:
        """A conversation's events in order, from the one behind `seq` number `after`."""
        start = f"((SELECT number FROM gatewright_conversations WHERE id = ?) << {SEQ_BITS})"
        where = Where(f"position > {start} + ?", conversation, min(max(after, 0), LAST_SEQ))
        where.add(f"position <= {start} + {LAST_SEQ}", conversation)
        where.among("kind", kinds)
        found = self._read(
            f"SELECT {rows.EVENT} FROM gatewright_events"
            f" WHERE {where.sql} ORDER BY position {at_most(limit)}",
            where.parameters,
        )
        return [rows.to_event(row, conversation) for row in found]

    def scan_events(
        self,
        *,
        kinds: Sequence[str] | None,
        since: datetime | None = None,
        until: datetime | None = None,
    ) -> Iterator[Event]:
        """Everybody's events, one conversation after another, and each of those in order."""
        where = Where()
        where.among("kind", kinds)
        if since is not None:
            where.add("at >= ?", micros(since))
        if until is not None:
            where.add("at < ?", micros(until))
        id = f"SELECT id FROM gatewright_conversations WHERE number = position >> {SEQ_BITS}"
        select = f"SELECT {rows.EVENT}, ({id}) FROM gatewright_events"
        for row in self._stream(select, where, "position"):
            yield rows.to_event(row[:-1], row[-1])

    def finished_before(self, cutoff: datetime, limit: int) -> list[str]:
        """Conversations with no run and no open request since `cutoff`, the oldest first."""
        found = self._read(
            "SELECT id FROM gatewright_conversations c WHERE updated_at < ? AND active = 0"
            " AND NOT EXISTS (SELECT 1 FROM gatewright_requests r"
            " WHERE r.conversation = c.number AND r.status || '' = 'open')"
            f" ORDER BY updated_at, number {at_most(limit)}",
            [micros(cutoff)],
        )
        return [id for (id,) in found]

    def erase(
        self, conversation: str, now: datetime, *, scrub: bool = True, keep_notices: bool = False
    ) -> None:
        """Forget a conversation, all but the keys that stop its writes from being repeated.

        Its journal stays without the resources, and its turns stay empty, marked with `now`.
        To erase many, turn `scrub` off and call `scrub()` once at the end.
        """
        with self._backend.transaction() as connection:
            self._backend.fence(connection)
            run = connection.run
            sql = "DELETE FROM gatewright_conversations WHERE id = ? RETURNING number"
            for (number,) in run(sql, [conversation]):
                span = number << SEQ_BITS, (number << SEQ_BITS) + LAST_SEQ
                run("DELETE FROM gatewright_events WHERE position BETWEEN ? AND ?", span)
                run("DELETE FROM gatewright_requests WHERE conversation = ?", [number])
            if not keep_notices:
                run("DELETE FROM gatewright_notices WHERE conversation = ?", [conversation])
                run("DELETE FROM gatewright_deliveries WHERE conversation = ?", [conversation])
            for sql in (
                "DELETE FROM gatewright_cards WHERE conversation = ?",
                "DELETE FROM gatewright_runs WHERE conversation = ?",
                "DELETE FROM gatewright_arrivals WHERE conversation = ?",
                "UPDATE gatewright_journal SET resource = NULL WHERE conversation = ?",
            ):
                run(sql, [conversation])
            run(
                "UPDATE gatewright_turns SET digest = '', turn = '{}', erased_at = ?"
                " WHERE conversation = ? AND erased_at IS NULL",
                [micros(now), conversation],
            )
        if scrub:
            self.scrub()

    def scrub(self) -> None:
        """Remove every trace of erased text from a SQLite file, by rewriting all of it.

        Commits wait meanwhile. On PostgreSQL that is left to the server's own vacuum.
        """
        self._backend.scrub()

    def claim_notices(self, now: datetime, lease: timedelta, limit: int) -> list[Notice]:
        """The oldest due notices, with this attempt counted. Nobody else gets them for `lease`."""
        with self._backend.transaction() as connection:
            claimed = connection.run(
                "WITH due AS MATERIALIZED (SELECT number FROM gatewright_notices WHERE due_at <= ?"
                f" ORDER BY at, number {at_most(limit)} {self._backend.skip_locked})"
                " UPDATE gatewright_notices SET attempts = attempts + 1, due_at = ?"
                f" WHERE number IN (SELECT number FROM due) RETURNING {rows.NOTICE}",
                [micros(now), micros(now + lease)],
            )
        return [rows.to_notice(row) for row in sorted(claimed)]

    def finish_notice(self, id: str) -> None:
        with self._backend.transaction() as connection:
            connection.run("DELETE FROM gatewright_notices WHERE id = ?", [id])

    def delay_notice(self, id: str, until: datetime) -> None:
        with self._backend.transaction() as connection:
            sql = "UPDATE gatewright_notices SET due_at = ? WHERE id = ?"
            connection.run(sql, [micros(until), id])

    def drop_notices(self, before: datetime) -> int:
        """Give up on the notices made before this time. Returns how many were the webhook's."""
        with self._backend.transaction() as connection:
            connection.run(
                "DELETE FROM gatewright_deliveries WHERE at < ?"
                " AND subscriber IN (SELECT name FROM gatewright_subscribers)",
                [micros(before)],
            )
            sql = "DELETE FROM gatewright_notices WHERE at < ? RETURNING number"
            return len(connection.run(sql, [micros(before)]))

    def subscription(self, name: str) -> Subscription:
        return Subscription(self._backend, name)

    def cards(self, channel: str) -> PostedCards:
        return PostedCards(self._backend, channel)

    def _inbox(
        self,
        where: Where,
        kinds: Sequence[str] | None,
        roles: Sequence[str] | None,
        limit: int | None,
    ) -> list[Row]:
        """The indexes keep each kind and role in order, so this merges one page of each."""
        where.add("r.status = 'open'")
        conditions = [where.sql]
        if roles is not None:
            conditions = [f"{where.sql} AND r.{column} = ?" for column in ("role", "escalated_to")]
        order = f"ORDER BY 1, 2 {at_most(limit)}"
        pages = [
            f"SELECT * FROM ({_BY_REQUEST} WHERE {condition} AND r.kind = '{kind}' {order}) AS page"
            for kind in get_args(RequestKind)
            if kinds is None or kind in kinds
            for condition in conditions
            if kind == "approval" or condition is conditions[0]
        ]
        if not pages:
            return []
        sql = f"{' UNION ALL '.join(pages)} {order}"
        if roles is None:
            return self._read(sql, where.parameters * len(pages))
        found = [self._read(sql, [*where.parameters, role] * len(pages)) for role in set(roles)]
        # An escalated request is in two roles' inboxes.
        return list(dict.fromkeys(map(tuple, heapq.merge(*found))))[:limit]

    def _place(self, noun: str, time: str, id: str) -> Row:
        """Where the previous page ended."""
        found = self._read(f"SELECT {time}, number FROM gatewright_{noun}s WHERE id = ?", [id])
        if not found:
            raise NotFound(f"There is no {noun} {id!r} to go on from. Start at the first page.")
        return found[0]

    def _stream(self, select: str, where: Where, key: str) -> Iterator[Row]:
        """Rows whose first column is `key`, in batches, so that a slow reader holds nothing."""
        sql = f"{select} WHERE {where.sql} AND {key} > ? ORDER BY {key} LIMIT {_BATCH}"
        last = 0
        while batch := self._read(sql, [*where.parameters, last]):
            yield from batch
            last = batch[-1][0]


def default_db(folder: Path) -> str:
    return os.environ.get("GATEWRIGHT_DB") or str(folder / "gatewright.db")


def open_store(db: str | Path) -> Store:
    """Open a SQLite file or a `postgresql://` URL, and create or migrate its tables."""
    backend = _backend_for(str(db).strip())
    try:
        backend.prepare()
    except BaseException:
        backend.close()
        raise
    return Store(backend)


def _backend_for(db: str) -> Backend:
    if url := re.match(r"postgres(?:ql)?://", db, re.IGNORECASE):
        try:
            from gatewright.store.postgres import PostgreSQL
        except ImportError as error:
            raise StoreError(
                "PostgreSQL needs the postgres extra. "
                "Run `pip install 'psycopg[binary]' psycopg-pool`."
            ) from error
        return PostgreSQL(f"postgresql://{db[url.end() :]}")
    if db in ("", ":memory:"):
        raise StoreError(
            "The store needs a file, because a paused run must outlive its process. "
            "Give a path such as state.db, or one in a temporary folder."
        )
    # Not quoted in the message, since it may hold a password.
    if re.match(r"[\w+:]{2,}:/|(.* )?(host|dbname|password)=", db):
        raise StoreError(
            "The database is neither a path nor a PostgreSQL URL. "
            "Give one like state.db or postgresql://USER:PASSWORD@HOST/DATABASE."
        )
    return SQLite(Path(db))
