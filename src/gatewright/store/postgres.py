"""The store in a PostgreSQL database, for workers on any number of machines."""

import os
import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import PoolTimeout

from gatewright.errors import Busy, GatewrightError, StoreError
from gatewright.store import schema
from gatewright.store.backend import PATIENCE, Backend, Connection
from gatewright.store.locks import FENCE, Locks, key_of
from gatewright.store.postgres_connection import BoundedConnection, Stalled
from gatewright.store.postgres_pool import Pool
from gatewright.store.rows import Row

# A URL's own parameters win. These make a silent server an error, and not a hang.
_DEFAULTS = {
    "fallback_application_name": "gatewright",
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
# The server's keepalives free the locks of a machine that vanished. Every commit is durable,
# because a journal entry that a crash could undo would let its write run twice.
_SETTINGS = f"""
    SELECT set_config(name, wanted, false) FROM (VALUES
        ('tcp_keepalives_idle', '10'), ('tcp_keepalives_interval', '5'),
        ('tcp_keepalives_count', '3'), ('lock_timeout', '{PATIENCE:g}s'),
        ('idle_in_transaction_session_timeout', '60s'),
        ('default_transaction_isolation', 'read committed')
    ) AS settings (name, wanted)
    UNION ALL SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
_BAD_URL = (
    "The database URL is malformed. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
    "and percent-encode any @, / or % in the password."
)
_REPAIRS = {
    "25006": "It is read-only: connect to the primary server.",
    "42501": "Grant this user the right to create and change the gatewright_ tables.",
    "42P07": "Something else has taken a gatewright_ name: use another database or schema.",
    "53100": "Free some space on the server's disk, then repeat the call.",
}


def _connect(options: dict[str, Any]) -> BoundedConnection:
    connection = BoundedConnection.connect(autocommit=True, **options)
    try:
        connection.execute(_SETTINGS)
    except BaseException:
        connection.close()
        raise
    return connection


class _Connection:
    def __init__(self, raw: psycopg.Connection[Row]) -> None:
        self._raw = raw

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        cursor = self._raw.execute(sql.replace("?", "%s"), parameters or None)
        return cursor.fetchall() if cursor.rownumber is not None else []

    def run_many(self, sql: str, rows: Sequence[Row]) -> None:
        if len(rows) == 1:
            self.run(sql, rows[0])
        else:
            self._raw.cursor().executemany(sql.replace("?", "%s"), rows)

    def close(self) -> None:
        self._raw.close()


class _LockSession:
    """Holds every advisory lock of one store on one connection, and never waits on the server.

    A grant is the session's token: a random lock that it holds for as long as it lives. The
    connection is not the pool's, which replaces old connections and would drop the locks with them.
    """

    def __init__(
        self, connect: Callable[[], Connection], explain: Callable[[Exception], GatewrightError]
    ) -> None:
        self._connect = connect
        self._explain = explain
        self._mutex = threading.Lock()
        self._connection: Connection | None = None
        self._token = 0
        self._failure: psycopg.Error | None = None

    def try_lock(self, key: int) -> int | None:
        earlier = self._failure
        with self._mutex:
            if self._connection is not None:
                with suppress(psycopg.OperationalError):
                    return self._try(key)
            # Threads that queued behind a failed attempt share its outcome. Otherwise each in
            # turn would wait for a silent server.
            elif self._failure is not None and self._failure is not earlier:
                raise self._explain(self._failure)
            try:
                self._open()
                return self._try(key)
            except psycopg.Error as error:
                self._failure = error
                raise self._explain(error) from error

    def unlock(self, key: int, grant: int) -> None:
        with self._mutex, suppress(psycopg.Error):
            if self._connection is not None and grant == self._token:
                self._run("SELECT pg_advisory_unlock(?)", key)

    def close(self) -> None:
        with self._mutex:
            self._drop()

    def _open(self) -> None:
        self._connection = self._connect()
        self._token = -1 - secrets.randbits(62)
        self._run("SELECT pg_advisory_lock(?)", self._token)
        self._run(
            "SELECT set_config(name, '0', false) FROM pg_settings WHERE name = ?",
            "idle_session_timeout",
        )

    def _try(self, key: int) -> int | None:
        sql = "SELECT CASE WHEN pg_try_advisory_xact_lock(?) THEN pg_try_advisory_lock(?) END"
        return self._token if self._run(sql, key + FENCE, key)[0][0] else None

    def _run(self, sql: str, *parameters: object) -> list[Row]:
        assert self._connection is not None
        try:
            return self._connection.run(sql, parameters)
        except BaseException:
            # What the session holds is now unknown. Ending it frees all, and the fence tells.
            self._drop()
            raise

    def _drop(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None


class PostgreSQL(Backend):
    kind = "postgresql"
    begin = "BEGIN ISOLATION LEVEL READ COMMITTED"
    skip_locked = "FOR UPDATE SKIP LOCKED"
    driver_error = psycopg.Error

    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except (psycopg.Error, UnicodeError):
            # The driver's message quotes the URL.
            raise StoreError(_BAD_URL) from None
        host, port, name = (str(given.get(part, "")) for part in ("host", "port", "dbname"))
        # An unescaped @ or / makes part of the password pass for one of these.
        if "@" in host + name or port.strip("0123456789,"):
            raise StoreError(_BAD_URL)
        super().__init__(f"PostgreSQL at {host or 'localhost'}{port and ':'}{port}/{name}")
        self._options: dict[str, Any] = {
            **_DEFAULTS,
            "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", 5),
            **given,
            "client_encoding": "UTF8",
        }
        self._pool = Pool(partial(_connect, self._options))
        self._session = _LockSession(self.connect, self.explain)
        self.locks = Locks(self._session)

    def prepare(self) -> None:
        try:
            # Not the pool's: a wrong URL gets one error here, and the pool would log each attempt.
            with _connect(self._options) as raw:
                self._migrate(raw)
        except psycopg.Error as error:
            raise self.explain(error) from error
        self._pool.open()

    def _migrate(self, raw: BoundedConnection) -> None:
        connection = _Connection(raw)
        connection.run(self.begin)
        if self._version(connection) == schema.FORMAT:
            return
        # A large table may take minutes.
        raw.is_bounded = False
        ((encoding,),) = connection.run("SHOW server_encoding")
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise StoreError(
                f"{self.place} is encoded in {encoding}, which cannot hold all text. "
                "Use a database created with ENCODING 'UTF8'."
            )
        connection.run("SELECT pg_advisory_xact_lock(?)", [key_of("gatewright:migration")])
        serial = "BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY"
        for version in range(self._version(connection) + 1, schema.FORMAT + 1):
            shared = schema.migration(version, serial=serial, integer="BIGINT")
            for sql in (*shared, *schema.POSTGRESQL_ONLY.get(version, ())):
                connection.run(sql)
        connection.run("COMMIT")

    def connect(self) -> Connection:
        return _Connection(_connect(self._options))

    @contextmanager
    def borrow(
        self, sql: str, parameters: Sequence[object]
    ) -> Iterator[tuple[Connection, list[Row]]]:
        # The statement is its own health check, which saves a round trip on every call.
        for last_try in (False, True):
            with self._pool.connection() as raw:
                connection = _Connection(raw)
                try:
                    rows = connection.run(sql, parameters)
                except (psycopg.OperationalError, psycopg.errors.IdleSessionTimeout) as error:
                    if last_try or isinstance(error, Stalled):
                        raise
                    # The server restarted while it lay idle, so the others are dead too.
                    self._pool.drain()
                    continue
                yield connection, rows
                return

    def write(self, sql: str, parameters: Sequence[object]) -> None:
        # A lone statement commits itself, which saves two round trips.
        self.read(sql, parameters)

    def explain(self, error: Exception) -> GatewrightError:
        if isinstance(error, PoolTimeout):
            return Busy(f"Every connection to {self.place} is in use. Repeat the call.")
        if isinstance(error, psycopg.errors.LockNotAvailable | psycopg.errors.DeadlockDetected):
            return Busy(f"Another transaction in {self.place} is in the way. Repeat the call.")
        cause = str(error).partition("\n")[0].rstrip(".")
        repair = _REPAIRS.get(
            getattr(error, "sqlstate", None) or "",
            "Check that the server is running and that the URL is right, then repeat the call.",
        )
        return StoreError(f"Cannot use {self.place}: {cause}. {repair}")

    def storable(self, name: str) -> str:
        return super().storable(name).replace("\0", "\\x00")

    def is_duplicate(self, error: Exception) -> bool:
        return isinstance(error, psycopg.errors.UniqueViolation)

    def fence(self, connection: Connection) -> None:
        # Nobody is granted a lock while a transaction shares its fence. So if the session is alive
        # once we have the fence, no later holder can read before this transaction has ended.
        for hold in self.locks.held():
            sql = (
                "SELECT CASE WHEN pg_advisory_xact_lock_shared(?) IS NOT NULL"
                " THEN pg_try_advisory_xact_lock_shared(?) ELSE true END"
            )
            if connection.run(sql, (hold.key + FENCE, hold.grant))[0][0]:
                raise StoreError(
                    f"The connection to {self.place} that held this turn's locks was lost, "
                    "so the turn was not saved. Repeat the call."
                )

    def scrub(self) -> None:
        """The server's own vacuum and log retention decide when deleted rows leave its disk."""

    def disconnect(self) -> None:
        self._pool.close()
        self._session.close()

    def _version(self, connection: Connection) -> int:
        # The catalogue is read as a table: a name look-up may be cached from before the lock.
        if not connection.run(
            "SELECT 1 FROM pg_tables"
            " WHERE tablename = 'gatewright_format' AND schemaname = ANY (current_schemas(false))"
        ):
            return 0
        version: int = connection.run("SELECT version FROM gatewright_format")[0][0]
        schema.refuse_newer(version, self.place)
        return version
