"""The store in one SQLite file, for any number of processes on one machine."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from gatewright.errors import Busy, GatewrightError, StoreError
from gatewright.store import schema
from gatewright.store.backend import CONNECTIONS, PATIENCE, Backend, Connection
from gatewright.store.lockfile import LockFile
from gatewright.store.rows import Row

_SMALLEST_DATABASE = 512
_NOT_OURS = "is not a Gatewright database, and was left as it is. Give the path of another file."
_READ_ONLY = "cannot be written. Make the file and its folder writable, or give another path."
_PROBLEMS = {
    sqlite3.SQLITE_NOTADB: _NOT_OURS,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Make the file and its folder writable.",
    sqlite3.SQLITE_FULL: "is on a full disk. Free some space, then repeat the call.",
    sqlite3.SQLITE_IOERR: "met a disk error. Check that the disk has room, then repeat the call.",
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore it from a backup.",
}


class _Connection(sqlite3.Connection):
    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        return self.execute(sql, parameters).fetchall()

    def run_many(self, sql: str, rows: Sequence[Row]) -> None:
        self.executemany(sql, rows)


class SQLite(Backend):
    kind = "sqlite"
    # A deferred transaction that reads first fails at once when another process has written.
    begin = "BEGIN IMMEDIATE"
    skip_locked = ""
    driver_error = sqlite3.Error

    def __init__(self, path: Path) -> None:
        self._path = path.expanduser().resolve()
        super().__init__(str(self._path))
        self.locks = LockFile.locks(Path(f"{self._path}-lock"))
        self._writer = threading.Lock()
        self._idle: list[_Connection] = []
        self._slots = threading.Semaphore(CONNECTIONS)
        self._mutex = threading.Lock()

    def prepare(self) -> None:
        if sqlite3.sqlite_version_info < (3, 35):
            raise StoreError(
                f"This Python has SQLite {sqlite3.sqlite_version}. Use one with 3.35 or later."
            )
        try:
            self._check_path()
            if self._version() < schema.FORMAT or self.read("PRAGMA journal_mode") != [("wal",)]:
                self._migrate()
        except OSError as error:
            raise StoreError(
                f"{self.place} cannot be opened: {error.strerror}. Check the path and who owns it."
            ) from error
        except sqlite3.Error as error:
            raise self.explain(error) from error

    def connect(self) -> _Connection:
        connection = sqlite3.connect(
            self._path,
            timeout=PATIENCE,
            isolation_level=None,
            check_same_thread=False,
            factory=_Connection,
        )
        try:
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA secure_delete = ON")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    @contextmanager
    def borrow(
        self, sql: str, parameters: Sequence[object]
    ) -> Iterator[tuple[Connection, list[Row]]]:
        if not self._slots.acquire(timeout=PATIENCE):
            raise Busy(f"Every connection to {self.place} is in use. Repeat the call.")
        connection = None
        try:
            with self._mutex:
                connection = self._idle.pop() if self._idle else None
            connection = connection or self.connect()
            yield connection, connection.run(sql, parameters)
            with self._mutex:
                if not self._closed:
                    self._idle.append(connection)
                    connection = None
        finally:
            # Closing also rolls back, whatever state a failure left the connection in.
            if connection is not None:
                connection.close()
            self._slots.release()

    def disconnect(self) -> None:
        with self._mutex:
            idle, self._idle = self._idle, []
        for connection in idle:
            connection.close()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self._writing(), super().transaction() as connection:
            yield connection

    def explain(self, error: Exception) -> GatewrightError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            return Busy(f"Another program keeps {self.place} locked. Repeat the call.")
        problem = _PROBLEMS.get(code, f"refused a statement ({error}). Check that it is intact.")
        return StoreError(f"{self.place} {problem}")

    def is_duplicate(self, error: Exception) -> bool:
        return getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_CONSTRAINT_UNIQUE

    def fence(self, connection: Connection) -> None:
        """A living process cannot lose a file lock."""

    def scrub(self) -> None:
        with self._writing():
            # `secure_delete` misses the copies that rows leave behind as they move between pages.
            self.read("VACUUM")
            deadline = time.monotonic() + PATIENCE
            # A checkpoint waits for readers and writers, but not for another checkpoint.
            while self.read("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
                if time.monotonic() > deadline:
                    raise Busy(
                        f"The rows are deleted, but a reader keeps their text in {self.place}-wal. "
                        "Close other programs that have the database open, then erase again."
                    )
                time.sleep(0.01)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        # Threads queue here: SQLite's own waiting sleeps for up to 100 ms between tries.
        self.check_open()
        if not self._writer.acquire(timeout=PATIENCE):
            raise Busy(f"Too many writes are waiting for {self.place}. Repeat the call.")
        try:
            yield
        finally:
            self._writer.release()

    def _check_path(self) -> None:
        path = self._path
        if not path.parent.is_dir():
            raise StoreError(f"There is no folder {path.parent}. Create it, or give another path.")
        if path.is_dir():
            raise StoreError(f"{path} is a folder. Name a file, such as {path / 'state.db'}.")
        # SQLite would take a file of one byte for an empty database, and overwrite it.
        if path.exists() and 0 < path.stat().st_size < _SMALLEST_DATABASE:
            raise StoreError(f"{self.place} {_NOT_OURS}")

    def _version(self) -> int:
        names = self.read("SELECT name FROM sqlite_master")
        if not names:
            return 0
        if ("gatewright_format",) not in names:
            raise StoreError(f"{self.place} {_NOT_OURS}")
        version: int = self.read("SELECT version FROM gatewright_format")[0][0]
        schema.refuse_newer(version, self.place)
        return version

    def _migrate(self) -> None:
        from sqlite_utils import Database, Migrations

        def step(version: int, database: Database) -> None:
            for sql in schema.migration(version, serial="INTEGER PRIMARY KEY", integer="INTEGER"):
                database.execute(sql)

        migrations = Migrations("gatewright")
        for version in range(1, schema.FORMAT + 1):
            migrations(name=f"format_{version}")(partial(step, version))  # type: ignore[type-var]

        with self.locks.hold("gatewright:migration", PATIENCE), closing(self.connect()) as raw:
            self._version()
            raw.execute("PRAGMA journal_mode = WAL")
            database = Database(raw, execute_plugins=False)
            # One transaction, so that no other process sees a file that is only partly ours.
            raw.execute(self.begin)
            migrations.apply(database)
            raw.execute("COMMIT")
