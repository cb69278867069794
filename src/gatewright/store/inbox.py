"""Staff's requests as the console lists them: searched, sorted and counted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from gatewright.errors import NotFound
from gatewright.store import rows
from gatewright.store.backend import Backend
from gatewright.store.conditions import Where, at_most
from gatewright.store.schema import NEVER
from gatewright.types import Request

Sort = Literal["oldest", "newest", "expiring"]

_KEYS = {"oldest": "r.created_at", "newest": "r.created_at"}
_EXPIRY = f"COALESCE(r.expires_at, {NEVER})"
_FIRST_LOOK = 500
"""How many requests a search reads in order before it turns to the index."""
_LONGEST_GRAM = 3


@dataclass(frozen=True)
class InboxQuery:
    """A filter of `None` is off. Each word of `search` must be part of the user's id or a text."""

    kinds: Sequence[str]
    roles: Sequence[str] | None
    status: str | None = "open"
    user: str | None = None
    search: str = ""
    sort: Sort = "oldest"


class StaffInbox:
    def __init__(self, backend: Backend) -> None:
        self._read, self._has_grams = backend.read, backend.kind == "postgresql"

    def page(self, query: InboxQuery, limit: int, after: str | None) -> list[Request]:
        key, descends = _KEYS.get(query.sort, _EXPIRY), query.sort == "newest"
        order = f"ORDER BY {key} DESC, r.number DESC" if descends else f"ORDER BY {key}, r.number"
        where, words = _conditions(query), rows.searchable(query.search).split()
        if after is not None:
            sql = f"SELECT {key}, r.number FROM gatewright_requests r WHERE r.id = ?"
            if not (place := self._read(sql, [after])):
                raise NotFound(f"There is no request {after!r} to go on from. Start again.")
            where.add(f"({key}, r.number) {'<' if descends else '>'} (?, ?)", *place[0])
        listed = where.sql, list(where.parameters)
        for word in words:
            where.contains("r.search", word)

        def among(source: str, *parameters: object) -> list[Request]:
            found = self._read(
                f"SELECT {rows.REQUEST} FROM (SELECT r.* FROM {source} r WHERE {where.sql}"
                f" {order} {at_most(limit)}) r CROSS JOIN gatewright_conversations c"
                f" WHERE c.number = r.conversation {order}",
                [*parameters, *where.parameters],
            )
            return [rows.to_request(row) for row in found]

        if not (self._has_grams and words and query.status == "open"):
            return among("gatewright_requests")
        # A common word fills the page at once, and the index would fetch every request with it.
        first = f"SELECT * FROM gatewright_requests r WHERE {listed[0]} {order}"
        page = among(f"({first} LIMIT {_FIRST_LOOK})", *listed[1])
        if limit / 5 <= len(page) < limit:
            page = among(f"({first} LIMIT {10 * _FIRST_LOOK})", *listed[1])
        if len(page) == limit:
            return page
        sizes = (min(len(word.encode()), _LONGEST_GRAM) for word in words)
        wanted = " || ".join(f"gatewright_grams(?, {size}, {size})" for size in sizes)
        # The offset keeps the planner from trading this index for one that is in order.
        return among(
            "(SELECT * FROM gatewright_requests WHERE status = 'open' AND search IS NOT NULL"
            f" AND gatewright_grams(search, 1, {_LONGEST_GRAM}) @> ({wanted}) OFFSET 0)",
            *words,
        )

    def count(self, query: InboxQuery, most: int) -> int:
        where = _conditions(query)
        listed = f"SELECT 1 FROM gatewright_requests r WHERE {where.sql} {at_most(most)}"
        return int(self._read(f"SELECT count(*) FROM ({listed}) r", where.parameters)[0][0])

    def held(self) -> dict[str, int]:
        """How many runs are waiting, suspended and stuck."""
        sql = "SELECT status, count(*) FROM gatewright_runs GROUP BY status"
        return dict(self._read(sql))


def _conditions(query: InboxQuery) -> Where:
    where = Where("r.search IS NOT NULL")
    if query.status == "open":
        # Spelt out, as the partial indexes spell it.
        where.add("r.status = 'open'")
    else:
        where.equal("r.status", query.status)
    where.among("r.kind", query.kinds)
    if query.roles is not None:
        marks = ", ".join("?" * len(query.roles)) or "NULL"
        where.add(f"(r.role IN ({marks}) OR r.escalated_to IN ({marks}))", *[*query.roles] * 2)
    if query.user is not None:
        owned = "SELECT number FROM gatewright_conversations WHERE owner = ?"
        where.add(f"r.conversation IN ({owned})", query.user)
    return where
