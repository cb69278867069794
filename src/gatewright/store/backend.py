"""What the store needs from a database: pooled reads, transactions and locks."""

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal, Protocol

from gatewright.errors import Busy, GatewrightError, StoreError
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
        self._idle: list[Connection] = []
        self._slots = threading.Semaphore(CONNECTIONS)
        self._mutex = threading.Lock()
        self._process = os.getpid()
        self._closed = False

    @abstractmethod
    def prepare(self) -> None:
        """Check that the database is ours, and bring it to the current format."""

    @abstractmethod
    def connect(self) -> Connection: ...

    @abstractmethod
    def explain(self, error: Exception) -> GatewrightError:
        """A driver's error, in words that name the repair."""

    @abstractmethod
    def is_duplicate(self, error: Exception) -> bool: ...

    @abstractmethod
    def is_disconnect(self, error: Exception) -> bool: ...

    @abstractmethod
    def fence(self, connection: Connection) -> None:
        """Raise unless the calling thread keeps its locks until this transaction has ended."""

    @abstractmethod
    def scrub(self) -> None:
        """Remove what deleted rows have left in the database's files."""

    def read(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        with self._borrow(sql, parameters) as (_, rows):
            return rows

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self._borrow(self.begin, ()) as (connection, _):
            yield connection
            connection.run("COMMIT")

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

    def disconnect(self) -> None:
        self._drop_idle()

    @contextmanager
    def _borrow(
        self, sql: str, parameters: Sequence[object]
    ) -> Iterator[tuple[Connection, list[Row]]]:
        """A connection that has just run `sql`, which must be safe to run twice."""
        self.check_open()
        if not self._slots.acquire(timeout=PATIENCE):
            raise Busy(f"Every connection to {self.place} is in use. Repeat the call.")
        connection = None
        try:
            with self._mutex:
                connection = self._idle.pop() if self._idle else None
            if connection is not None:
                try:
                    rows = connection.run(sql, parameters)
                except self.driver_error as error:
                    if not self.is_disconnect(error):
                        raise
                    # The server restarted while it lay idle, so the others are dead too.
                    connection.close()
                    connection = None
                    self._drop_idle()
            if connection is None:
                connection = self.connect()
                rows = connection.run(sql, parameters)
            yield connection, rows
            with self._mutex:
                if not self._closed:
                    self._idle.append(connection)
                    connection = None
        except self.driver_error as error:
            raise self.explain(error) from error
        finally:
            # Closing also rolls back, whatever state a failure left the connection in.
            if connection is not None:
                connection.close()
            self._slots.release()

    def _drop_idle(self) -> None:
        with self._mutex:
            idle, self._idle = self._idle, []
        for connection in idle:
            connection.close()
