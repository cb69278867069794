"""What the store needs from a database: pooled reads, transactions and locks."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Literal, Protocol

from gatewright.errors import GatewrightError, StoreError
from gatewright.store.locks import Locks
from gatewright.store.rows import Row

CONNECTIONS = 8
PATIENCE = 20.0
"""Seconds to wait for a connection, or for another transaction. None spans a model or tool call."""


class Connection(Protocol):
    """Statements mark their parameters with `?`."""

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]: ...

    def run_many(self, sql: str, rows: Sequence[Row]) -> None: ...

    def close(self) -> None: ...


class Backend(ABC):
    """Lends a connection for one statement or one transaction, so that no thread owns one."""

    kind: Literal["sqlite", "postgresql"]
    begin: str
    skip_locked: str
    driver_error: type[Exception]
    locks: Locks[Any]

    def __init__(self, place: str) -> None:
        self.place = place
        self._process = os.getpid()
        self._closed = False

    @abstractmethod
    def prepare(self) -> None:
        """Check that the database is ours, and bring it to the current format."""

    @abstractmethod
    def borrow(
        self, sql: str, parameters: Sequence[object]
    ) -> AbstractContextManager[tuple[Connection, list[Row]]]:
        """A connection that has just run `sql`, which must be safe to run twice, and its rows.

        A transaction that is still open afterwards is rolled back.
        """

    @abstractmethod
    def disconnect(self) -> None: ...

    @abstractmethod
    def explain(self, error: Exception) -> GatewrightError:
        """A driver's error, in words that name the repair."""

    @abstractmethod
    def is_duplicate(self, error: Exception) -> bool: ...

    @abstractmethod
    def fence(self, connection: Connection) -> None:
        """Raise unless the calling thread keeps its locks until this transaction has ended."""

    @abstractmethod
    def scrub(self) -> None:
        """Remove what deleted rows have left in the database's files."""

    def storable(self, name: str) -> str:
        """A name from the project's code, with escapes for what a text column cannot hold."""
        return name.encode(errors="backslashreplace").decode()

    def read(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        self.check_open()
        try:
            with self.borrow(sql, parameters) as (_, rows):
                return rows
        except self.driver_error as error:
            raise self.explain(error) from error

    def write(self, sql: str, parameters: Sequence[object]) -> None:
        """Commit one statement, which must be safe to run twice."""
        with self.transaction() as connection:
            connection.run(sql, parameters)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        self.check_open()
        try:
            with self.borrow(self.begin, ()) as (connection, _):
                yield connection
                connection.run("COMMIT")
        except self.driver_error as error:
            raise self.explain(error) from error

    def check_open(self) -> None:
        if self._closed:
            raise StoreError(f"{self.place} was closed. Open it again.")
        if self._process != os.getpid():
            raise StoreError(
                f"{self.place} was opened before this process was forked. Open it in each worker."
            )

    def close(self) -> None:
        self._closed = True
        if self._process == os.getpid():
            self.disconnect()
