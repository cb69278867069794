"""What all of one assistant's turns share."""

from __future__ import annotations

import asyncio
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from gatewright.conversation import calls
from gatewright.errors import StoreError
from gatewright.graph.table import Table
from gatewright.language.text import Catalogue
from gatewright.routing.contract import Router
from gatewright.runtime.engine import Engine
from gatewright.store import Store, open_store

_CLOSING_SECONDS = 5

host_loop: ContextVar[asyncio.AbstractEventLoop | None] = ContextVar("host_loop", default=None)


class _Ids(list[str]):
    """A list that can be referred to weakly."""


@dataclass
class Services:
    tables: Mapping[str, Table]
    engine: Engine
    router: Router
    out_of_scope: Sequence[str]
    tools: object
    db: str | Path
    texts: Catalogue
    language: str | None
    timezone: str | None
    staff_role: str
    clock: Callable[[], datetime]
    busy_timeout: float
    instructions: str = ""
    summary: Callable[..., object] | None = None

    closing: threading.Event = field(default_factory=threading.Event)
    _background: list[threading.Thread] = field(default_factory=list)
    _store: Store | None = None
    _loop: asyncio.AbstractEventLoop | None = None
    _closed: bool = False
    _lock: threading.Lock = field(default_factory=threading.Lock)
    _shown: WeakValueDictionary[str, _Ids] = field(default_factory=WeakValueDictionary)
    _shown_lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def store(self) -> Store:
        with self._lock:
            if self._closed:
                raise StoreError("This assistant is closed. Make a new one.")
            if self._store is None:
                self._store = open_store(self.db)
            return self._store

    def shown_here(self, conversation: str) -> list[str]:
        """The requests that this assistant shows, for as long as someone holds the list."""
        with self._shown_lock:
            return self._shown.setdefault(conversation, _Ids())

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Call the project's code. An `async def` runs on the host's loop, or else on ours."""
        return calls.call(function, arguments, lambda: host_loop.get() or self._own_loop())

    def in_background(self, work: Callable[[], None]) -> None:
        """`close` gives it a moment to finish."""
        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        with self._lock:
            self._background = [*filter(threading.Thread.is_alive, self._background), thread]

    def close(self) -> None:
        self.closing.set()
        deadline = time.monotonic() + _CLOSING_SECONDS
        for thread in self._background:
            thread.join(max(deadline - time.monotonic(), 0))
        with self._lock:
            if not self._closed and self._store:
                self._store.close()
            if not self._closed and self._loop:
                self._loop.call_soon_threadsafe(self._loop.stop)
            self._closed = True

    def _own_loop(self) -> asyncio.AbstractEventLoop:
        # One loop for good, since async clients are tied to the loop that first used them.
        with self._lock:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=calls.serve, args=(self._loop,), daemon=True).start()
            return self._loop


def locked(
    services: Services, conversation: str, timeout: float | None = None
) -> AbstractContextManager[None]:
    wait = services.busy_timeout if timeout is None else timeout
    return services.store.lock(f"conversation:{conversation}", wait)
