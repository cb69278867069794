"""Locks between processes on one machine: each is one byte, far past the end of an empty file.

The system ties such locks to the process, and drops all of them when it closes any descriptor of
the file. So the stores of one process share one descriptor, and one queue of threads.
"""

import os
import sys
import threading
from pathlib import Path
from typing import ClassVar

from gatewright.errors import StoreError
from gatewright.store.locks import Locks

if sys.platform == "win32":
    import msvcrt

    def _set_lock(descriptor: int, offset: int, locked: bool) -> None:
        os.lseek(descriptor, offset, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK if locked else msvcrt.LK_UNLCK, 1)
else:
    import fcntl

    def _set_lock(descriptor: int, offset: int, locked: bool) -> None:
        action = fcntl.LOCK_EX | fcntl.LOCK_NB if locked else fcntl.LOCK_UN
        fcntl.lockf(descriptor, action, 1, offset)


class LockFile:
    """The file is open only while a lock is held, so there is nothing to close."""

    _known: ClassVar[dict[tuple[int, Path], Locks[int]]] = {}

    @classmethod
    def locks(cls, path: Path) -> Locks[int]:
        # A forked child inherits this table, but none of the locks.
        return cls._known.setdefault((os.getpid(), path), Locks(cls(path)))

    def __init__(self, path: Path) -> None:
        self._path = path
        self._mutex = threading.Lock()
        self._descriptor = -1
        self._held = 0

    def try_lock(self, key: int) -> int | None:
        with self._mutex:
            if not self._held:
                self._open()
            try:
                _set_lock(self._descriptor, key, True)
                self._held += 1
            except (BlockingIOError, PermissionError):
                return None
            except OSError as error:
                raise StoreError(
                    f"Cannot lock {self._path}: {error.strerror}. "
                    "Keep the database on a local disk, or use PostgreSQL."
                ) from error
            finally:
                self._close_if_unused()
            return self._descriptor

    def unlock(self, key: int, grant: int) -> None:
        with self._mutex:
            _set_lock(grant, key, False)
            self._held -= 1
            self._close_if_unused()

    def _open(self) -> None:
        try:
            self._descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
        except OSError as error:
            raise StoreError(
                f"Cannot write {self._path}: {error.strerror}. "
                "Check that its folder is writable and that the disk has room."
            ) from error

    def _close_if_unused(self) -> None:
        if not self._held:
            os.close(self._descriptor)
