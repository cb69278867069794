"""Named locks: a queue among this process's threads, in front of a lock shared by all processes."""

import hashlib
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from gatewright.errors import Busy

Grant = TypeVar("Grant")

# A name owns four consecutive keys: the lock itself, and these beside it.
TURNSTILE = 1
FENCE = 2

_FIRST_PAUSE = 0.0005
_LONGEST_PAUSE = 0.01


class Shared(Protocol[Grant]):
    """Numbered locks that exclude other processes, and that a dead process loses."""

    def try_lock(self, key: int) -> Grant | None: ...

    def unlock(self, key: int, grant: Grant) -> None: ...


@dataclass(frozen=True)
class Hold(Generic[Grant]):
    key: int
    grant: Grant


def key_of(name: str) -> int:
    digest = hashlib.blake2b(name.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest) >> 4 << 2


class Locks(Generic[Grant]):
    """Threads get a name in the order that they asked. Only the first polls other processes."""

    def __init__(self, shared: Shared[Grant]) -> None:
        self._shared = shared
        self._mutex = threading.Lock()
        self._queues: dict[int, deque[threading.Event]] = {}
        self._thread = threading.local()

    def held(self) -> list[Hold[Grant]]:
        """What the calling thread holds."""
        holds: list[Hold[Grant]] = vars(self._thread).setdefault("holds", [])
        return holds

    @contextmanager
    def hold(self, name: str, timeout: float) -> Iterator[None]:
        key, deadline = key_of(name), time.monotonic() + timeout
        turn = self._join(key)
        try:
            grant = None
            if turn is None:
                grant = self._shared.try_lock(key)
            if grant is None and (turn is None or turn.wait(timeout)):
                grant = self._contend(key, deadline)
            if grant is None:
                raise Busy(f"{name!r} is still in use after {timeout:g} s. Repeat the call.")
            hold, holds = Hold(key, grant), self.held()
            holds.append(hold)
            try:
                yield
            finally:
                holds.remove(hold)
                self._shared.unlock(key, grant)
        finally:
            self._leave(key, turn)

    def _join(self, key: int) -> threading.Event | None:
        """What to wait for, if another thread is ahead."""
        with self._mutex:
            if key not in self._queues:
                self._queues[key] = deque()
                return None
            turn = threading.Event()
            self._queues[key].append(turn)
            return turn

    def _leave(self, key: int, turn: threading.Event | None) -> None:
        with self._mutex:
            queue = self._queues[key]
            if turn is not None and not turn.is_set():
                queue.remove(turn)
            elif queue:
                queue.popleft().set()
            else:
                del self._queues[key]

    def _contend(self, key: int, deadline: float) -> Grant | None:
        # Whoever holds the turnstile is next. Without it, a process with a long queue would pass
        # the lock from thread to thread faster than any other process could see it free.
        place = self._poll(key + TURNSTILE, deadline)
        if place is None:
            return None
        try:
            return self._poll(key, deadline)
        finally:
            self._shared.unlock(key + TURNSTILE, place)

    def _poll(self, key: int, deadline: float) -> Grant | None:
        pause = _FIRST_PAUSE
        while (grant := self._shared.try_lock(key)) is None:
            left = deadline - time.monotonic()
            if left <= 0:
                return None
            time.sleep(min(pause, left))
            pause = min(pause * 1.5, _LONGEST_PAUSE)
        return grant
