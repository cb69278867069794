"""psycopg's connection pool, made to report why a connection could not be opened."""

import os
import time
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg_pool import ConnectionPool, PoolTimeout

from gatewright.store.backend import CONNECTIONS, PATIENCE
from gatewright.store.rows import Row

_POLL_SECONDS = 0.2


class Pool:
    """psycopg_pool connects on its own threads and only logs a failure. A caller would wait out
    the whole timeout and learn nothing of the cause, so the failure is handed to it here.
    """

    def __init__(self, connect: Callable[[], psycopg.Connection[Row]]) -> None:
        failures: deque[psycopg.Error | None] = deque([None], maxlen=1)

        class Reporting(psycopg.Connection[Row]):
            @classmethod
            def connect(cls, *_: Any, **__: Any) -> Any:
                try:
                    return connect()
                except psycopg.Error as error:
                    failures.append(error)
                    raise

        self._failures = failures
        self._pool: ConnectionPool[psycopg.Connection[Row]] = ConnectionPool(
            connection_class=Reporting,
            min_size=0,
            max_size=CONNECTIONS,
            # No growing pauses between attempts: the first call after an outage connects at once.
            reconnect_timeout=0,
            open=False,
        )
        # Also runs at exit, where a pool left open would wait seconds for each of its threads.
        self.close = weakref.finalize(self, _close, self._pool, os.getpid())

    def open(self) -> None:
        self._pool.open()

    def drain(self) -> None:
        """Replace every connection."""
        self._pool.drain()

    @contextmanager
    def connection(self) -> Iterator[psycopg.Connection[Row]]:
        """Rolls back what was not committed. Raises `PoolTimeout` if all stay in use."""
        connection = self._take()
        try:
            yield connection
        finally:
            try:
                with suppress(psycopg.Error):
                    connection.rollback()
            finally:
                self._pool.putconn(connection)

    def _take(self) -> psycopg.Connection[Row]:
        earlier, deadline = self._failures[0], time.monotonic() + PATIENCE
        while True:
            try:
                return self._pool.getconn(_POLL_SECONDS)
            except PoolTimeout:
                if (failure := self._failures[0]) is not None and failure is not earlier:
                    raise failure from None
                if time.monotonic() > deadline:
                    raise


def _close(pool: ConnectionPool[Any], owner: int) -> None:
    # A forked child shares its parent's sockets, and closing them would end the parent's sessions.
    if os.getpid() == owner:
        pool.close()
