"""Catch up every conversation that is due, so that none can stop or hold up another."""

from __future__ import annotations

import logging
import threading
import time
from collections import deque
from contextvars import copy_context
from dataclasses import dataclass, field

from gatewright.conversation.calls import FAILURES
from gatewright.conversation.services import Services, locked
from gatewright.conversation.turn_context import TurnContext
from gatewright.conversation.turns import catch_up
from gatewright.errors import Busy, StoreError
from gatewright.types import Turn

log = logging.getLogger("gatewright")

THREADS = 4
MAX_THREADS = 256
"""Counting those that a hung tool has taken for good."""
SLOW_SECONDS = 0.25
"""A thread whose conversation takes longer has another started in its place."""
STRIDE = 32
"""How many conversations of a long queue are left to a worker that is found to be among them."""
LOCK_SECONDS = 1.0
"""How long one pass waits, in all, for conversations that other turns hold."""


@dataclass(frozen=True)
class RecoveryHealth:
    stalled_conversations: int
    """Those that failed when last tried, or that are still running past their time."""
    seconds_without_progress: float


@dataclass
class _Pass:
    """One call of `recover`."""

    queue: deque[str]
    timeout: float
    held: deque[str] = field(default_factory=deque)
    """Found locked, and left until the end. Usually another worker has done them by then."""
    skipped: list[str] = field(default_factory=list)
    """Left to another worker. Those still due at the end of the queue are queued again."""
    locks_until: float | None = None
    threads: dict[threading.Thread, float] = field(default_factory=dict)
    """When each began its present conversation."""
    error: BaseException | None = None
    is_over: bool = False


class Recovery:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._changed = threading.Condition()
        self._overdue_at: dict[str, float] = {}
        """The conversations under way, from this pass or an earlier one."""
        self._failing: set[str] = set()
        self._turns: list[Turn] = []
        self._progress_at = time.monotonic()

    def run(self, timeout: float) -> list[Turn]:
        """A turn that takes over `timeout` seconds goes on alone, and a later call returns it."""
        self._services.store.catch_up_with_format_1()
        due = self._due()
        work = _Pass(deque(due), timeout)
        try:
            with self._changed:
                self._failing.intersection_update(due)
                self._supervise(work)
            while work.skipped and not work.error:
                due = self._due()
                with self._changed:
                    work.queue += [id for id in work.skipped if id in due]
                    work.skipped = []
                    self._supervise(work)
        finally:
            work.is_over = True
        with self._changed:
            if work.error:
                raise work.error
            self._progress_at = time.monotonic()
            turns, self._turns = self._turns, []
        return turns

    def wait(self, seconds: float) -> None:
        """Give the turns that went on alone time to end, so that no slow write is cut off."""
        with self._changed:
            self._changed.wait_for(lambda: not self._overdue_at, seconds)

    def health(self) -> RecoveryHealth:
        with self._changed:
            now = time.monotonic()
            overdue = {id for id, moment in self._overdue_at.items() if moment <= now}
            return RecoveryHealth(len(overdue | self._failing), now - self._progress_at)

    def _due(self) -> dict[str, None]:
        store, now = self._services.store, self._services.clock()
        return dict.fromkeys([*store.signals.undelivered(now), *store.due(now)])

    def _supervise(self, work: _Pass) -> None:
        # A short pass stays on one thread, and so keeps its order.
        wanted, began = 1, time.monotonic()
        while not work.error:
            now = time.monotonic()
            ages = [now - since for since in work.threads.values()]
            is_waited_for = any(age < work.timeout for age in ages)
            if left := len(work.queue) + len(work.held):
                wanted = THREADS if now - began > 2 * SLOW_SECONDS else wanted
                room = MAX_THREADS - len(self._overdue_at)
                if room <= 0 and not is_waited_for:
                    raise Busy(f"{MAX_THREADS} tools hang in recovery. Restart this worker.")
                for _ in range(min(left, room, wanted - sum(age < SLOW_SECONDS for age in ages))):
                    self._start_thread(work)
            elif not is_waited_for:
                return
            self._changed.wait(min(SLOW_SECONDS, work.timeout))

    def _start_thread(self, work: _Pass) -> None:
        thread = threading.Thread(
            target=copy_context().run,
            args=(self._drain, work),
            name="gatewright-recovery",
            daemon=True,
        )
        thread.start()
        work.threads[thread] = time.monotonic()

    def _drain(self, work: _Pass) -> None:
        try:
            while taken := self._take(work):
                self._recover(work, *taken)
        except BaseException as error:
            if work.is_over:
                log.exception("Recovery stopped")
            work.error = error
        finally:
            with self._changed:
                del work.threads[threading.current_thread()]
                self._changed.notify_all()

    def _take(self, work: _Pass) -> tuple[str, float | None] | None:
        """The next conversation, and on its second try the seconds to wait for its lock."""
        with self._changed:
            while (work.queue or work.held) and not (work.is_over or work.error):
                now, wait = time.monotonic(), None
                if not work.queue:
                    patience = min(self._services.busy_timeout, LOCK_SECONDS)
                    work.locks_until = work.locks_until or now + patience
                    wait = max(work.locks_until - now, 0)
                if (id := (work.queue or work.held).popleft()) not in self._overdue_at:
                    work.threads[threading.current_thread()] = now
                    self._overdue_at[id] = now + work.timeout
                    return id, wait
        return None

    def _recover(self, work: _Pass, id: str, wait: float | None) -> None:
        services, turn = self._services, None
        is_held = has_failed = False
        try:
            with locked(services, id, wait or 0):
                if stored := services.store.conversation(id):
                    turn = catch_up(TurnContext(services, stored))
        except Busy:
            is_held = True
        except FAILURES as error:
            has_failed = True
            if isinstance(error, StoreError):
                # If the whole database is down this raises, and spares the rest their timeouts.
                services.store.last_events([id])
            if id not in self._failing:
                log.exception("Conversation %s cannot be recovered, and will be tried again", id)
        finally:
            with self._changed:
                del self._overdue_at[id]
                self._progress_at = time.monotonic()
                self._turns += [turn] if turn else []
                if turn is None and not has_failed and len(work.queue) > 2 * STRIDE:
                    # Two workers in step would each try every lock, and be slower than one.
                    work.skipped += [work.queue.popleft() for _ in range(STRIDE)]
                if has_failed:
                    self._failing.add(id)
                elif not is_held:
                    self._failing.discard(id)
                elif wait is None:
                    work.held.append(id)
                else:
                    log.info("Recovery left %s to the turn that holds it", id)
