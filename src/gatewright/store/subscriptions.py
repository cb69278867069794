"""The outbox of those who asked for a topic: a queue each, so that none holds up another."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from gatewright.store import rows
from gatewright.store.backend import Backend, Connection
from gatewright.store.conditions import at_most
from gatewright.store.records import Changes, Notice, Topic
from gatewright.store.rows import micros
from gatewright.types import STAFF_KINDS

_INSERT = (
    "INSERT INTO gatewright_deliveries"
    " (subscriber, id, conversation, type, at, due_at, attempts, data)"
)
_PUBLISH = f"{_INSERT} SELECT name, ?, ?, ?, ?, ?, ?, ? FROM gatewright_subscribers WHERE topic = ?"
_IF_IT_HAS_CARDS = f"{_PUBLISH} AND EXISTS (SELECT 1 FROM gatewright_cards WHERE conversation = ?)"


class Subscription:
    """One queue. It has the methods of the store's own queue, which is the webhook's."""

    def __init__(self, backend: Backend, name: str) -> None:
        self._backend, self._name = backend, name

    def subscribe(self, topic: Topic) -> None:
        """From now on every process that commits a turn leaves this topic's notices here."""
        sql = "INSERT INTO gatewright_subscribers VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._backend.write(sql, [self._name, topic])

    def add_notices(self, notices: Sequence[Notice]) -> None:
        """One whose id is in the queue already is left out."""
        sql = f"{_INSERT} VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
        with self._backend.transaction() as connection:
            connection.run_many(sql, [(self._name, *rows.from_notice(one)) for one in notices])

    def claim_notices(self, now: datetime, lease: timedelta, limit: int) -> list[Notice]:
        due = "FROM gatewright_deliveries WHERE subscriber = ? AND due_at <= ?"
        # Most looks find nothing, and those need not queue for SQLite's one writer.
        if not self._backend.read(f"SELECT 1 {due} LIMIT 1", [self._name, micros(now)]):
            return []
        with self._backend.transaction() as connection:
            claimed = connection.run(
                f"WITH due AS MATERIALIZED (SELECT number {due}"
                f" ORDER BY due_at, number {at_most(limit)} {self._backend.skip_locked})"
                " UPDATE gatewright_deliveries SET attempts = attempts + 1, due_at = ?"
                f" WHERE number IN (SELECT number FROM due) RETURNING {rows.NOTICE}",
                [self._name, micros(now), micros(now + lease)],
            )
        return [rows.to_notice(row) for row in sorted(claimed)]

    def finish_notice(self, id: str) -> None:
        sql = "DELETE FROM gatewright_deliveries WHERE id = ? AND subscriber = ?"
        self._backend.write(sql, [id, self._name])

    def delay_notice(self, id: str, until: datetime) -> None:
        sql = "UPDATE gatewright_deliveries SET due_at = ? WHERE id = ? AND subscriber = ?"
        self._backend.write(sql, [micros(until), id, self._name])

    def drop_notices(self, before: datetime) -> int:
        with self._backend.transaction() as connection:
            sql = "DELETE FROM gatewright_deliveries WHERE subscriber = ? AND at < ? RETURNING 1"
            return len(connection.run(sql, [self._name, micros(before)]))


def save(connection: Connection, changes: Changes) -> None:
    for topic, notice in changes.published:
        values = (*rows.from_notice(notice), topic)
        if topic == "cards" and not any(one.kind in STAFF_KINDS for one in changes.requests):
            connection.run(_IF_IT_HAS_CARDS, (*values, notice.conversation))
        else:
            connection.run(_PUBLISH, values)
