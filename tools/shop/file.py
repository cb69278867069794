"""The shop's SQLite file: opened on first use, made when absent, one transaction at a time."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database

from tools.shop import tables
from tools.shop.layout import ShopDataError

APPLICATION_ID = 0x53484F50  # "SHOP"
WAIT_SECONDS = 20


class ShopFile:
    def __init__(self, path: Path, seed: Callable[[Database], None]) -> None:
        self._path = path
        self._seed = seed
        self._lock = threading.Lock()
        self._db: Database | None = None

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Database]:
        with self._lock:
            if self._db is None:
                self._db = self._open()
            with _transaction(self._db, write=write):
                yield self._db

    def close(self) -> None:
        with self._lock:
            if self._db is not None:
                self._db.close()
                self._db = None

    def _open(self) -> Database:
        connection = sqlite3.connect(
            self._path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            db = Database(connection, execute_plugins=False)
            if not _is_shop(db):
                with _transaction(db, write=True):
                    # Another process may have made it while this one waited for the lock.
                    if not _is_shop(db):
                        self._create(db)
            _enable_wal(db)
        except BaseException:
            connection.close()
            raise
        return db

    def _create(self, db: Database) -> None:
        if db.table_names():
            raise ShopDataError(f"{self._path} is not a shop. Point SHOP_DB at another file.")
        tables.create(db)
        self._seed(db)
        db.execute(f"pragma application_id = {APPLICATION_ID}")


@contextmanager
def _transaction(db: Database, *, write: bool) -> Iterator[None]:
    # A write takes its lock first, so that what it reads cannot change before it commits.
    db.conn.execute("begin immediate" if write else "begin")
    with db.conn:
        yield


def _is_shop(db: Database) -> bool:
    return bool(db.execute("pragma application_id").fetchone()[0] == APPLICATION_ID)


def _enable_wal(db: Database) -> None:
    # SQLite does not wait for the lock that a change of journal mode needs.
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            db.enable_wal()
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
