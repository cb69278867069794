"""Run a SELECT that anyone may have written. SQLite judges it; nothing here parses SQL."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Why = Literal["not_a_select", "table", "function", "too_many_rows", "too_slow", "invalid"]
Cell = str | int | float | None

# The clock is read between SQLite's instructions, so no single one may take long. That rules out
# long values, and functions such as printf that can loop without making one.
_LIMITS = {
    sqlite3.SQLITE_LIMIT_LENGTH: 10_000,
    sqlite3.SQLITE_LIMIT_LIKE_PATTERN_LENGTH: 200,
    sqlite3.SQLITE_LIMIT_COLUMN: 50,
    sqlite3.SQLITE_LIMIT_ATTACHED: 0,
}
_FUNCTIONS = frozenset(
    """avg count group_concat max min sum total abs ceil floor round coalesce ifnull iif nullif
    concat glob instr length like lower ltrim replace rtrim substr substring trim typeof upper
    current_date current_time current_timestamp date datetime julianday strftime time unixepoch
    cume_dist dense_rank first_value lag last_value lead ntile percent_rank rank row_number
    """.split()  # noqa: SIM905
)


class QueryRefused(Exception):
    def __init__(self, why: Why, detail: object = "") -> None:
        super().__init__(why, detail)
        self.why, self.detail = why, str(detail)


@dataclass(frozen=True)
class Rows:
    sql: str
    columns: list[str]
    rows: list[list[Cell]]


@dataclass(frozen=True)
class Database:
    path: Path
    tables: frozenset[str]
    max_rows: int = 50
    seconds: float = 2

    def select(self, sql: str, values: Sequence[object] = ()) -> Rows:
        """All of its rows, or QueryRefused: part of a result would pass for the whole."""
        address = f"{self.path.resolve().as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as db:
            guard = _Guard(db, self.tables, self.seconds)
            try:
                guard.check_plan(db.execute(f"EXPLAIN {sql}", values).fetchall())
                cursor = db.execute(sql, values)
                rows = cursor.fetchmany(self.max_rows + 1)
            except sqlite3.Error as error:
                raise guard.refusal or QueryRefused("invalid", error) from error
            if len(rows) > self.max_rows:
                raise QueryRefused("too_many_rows", self.max_rows)
            cells = [[c.hex() if isinstance(c, bytes) else c for c in row] for row in rows]
            return Rows(sql, [column[0] for column in cursor.description], cells)


class _Guard:
    """Watches one connection, and keeps the reason why it stopped a statement."""

    def __init__(self, db: sqlite3.Connection, tables: frozenset[str], seconds: float) -> None:
        self.refusal: QueryRefused | None = None
        self._tables, self._seconds, self._selects = tables, seconds, False
        self._owners = dict(db.execute("SELECT rootpage, tbl_name FROM sqlite_master"))
        self._deadline = time.monotonic() + seconds
        for limit, value in _LIMITS.items():
            db.setlimit(limit, value)
        db.set_authorizer(self._authorize)
        db.set_progress_handler(self._is_late, 100)

    def check_plan(self, plan: list[tuple[object, ...]]) -> None:
        """The authorizer hears nothing of VACUUM, or of a table that is only joined with USING."""
        if not self._selects:
            raise QueryRefused("not_a_select")
        for _, instruction, _, page, *_ in plan:
            if instruction in ("OpenRead", "ReopenIdx", "VOpen"):
                table = self._owners.get(page, "sqlite_master")
                if instruction == "VOpen" or table not in self._tables:
                    raise QueryRefused("table")

    def _authorize(self, action: int, table: str | None, name: str | None, *_: str | None) -> int:
        match action:
            case sqlite3.SQLITE_SELECT | sqlite3.SQLITE_RECURSIVE:
                self._selects = True
            case sqlite3.SQLITE_READ:
                # With no column named, a table looks like a WITH clause. The plan tells them apart.
                if name and table not in self._tables:
                    self.refusal = self.refusal or QueryRefused("table")
            case sqlite3.SQLITE_FUNCTION:
                if name not in _FUNCTIONS:
                    self.refusal = self.refusal or QueryRefused("function", name)
            case _:
                self.refusal = QueryRefused("not_a_select")
        return sqlite3.SQLITE_DENY if self.refusal else sqlite3.SQLITE_OK

    def _is_late(self) -> bool:
        if time.monotonic() > self._deadline:
            self.refusal = QueryRefused("too_slow", self._seconds)
        return self.refusal is not None
