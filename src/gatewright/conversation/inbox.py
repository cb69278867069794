"""The stored events that a turn's runs could take."""

from datetime import datetime

from gatewright.conversation.unit_of_work import UnitOfWork
from gatewright.runtime.run import Run
from gatewright.runtime.waits import ForEvent
from gatewright.store import Store
from gatewright.types import Signal


class Inbox:
    def __init__(self, store: Store, work: UnitOfWork) -> None:
        self._store, self._work = store, work
        self._found: dict[str, Signal] = {}
        self._known = {run.awaited.id for run in work.state.runs if run.awaited}
        self.taken: list[Signal] = []

    def find(self, run: Run, wait: ForEvent) -> Signal | None:
        """The first event that could end this wait."""
        if (signal := self._found.pop(wait.id, None)) and signal not in self.taken:
            return signal
        unsaved = self._work.taken
        found = self._store.signals.matching(
            wait.name,
            wait.key,
            after=run.after_signal,
            since=wait.since,
            until=wait.until,
            limit=len(unsaved) + 1,
        )
        return next((signal for signal in found if signal.number not in unsaved), None)

    def take(self, signal: Signal) -> None:
        """The next commit fails if another run has taken it meanwhile."""
        self.taken.append(signal)
        self._work.taken.append(signal.number)

    def wake(self, now: datetime, *, only_new: bool = False) -> bool:
        """Make each run ready whose event or time has come. `only_new`: of the waits just begun."""
        woke = False
        for run in self._work.state.runs:
            if (wait := run.awaited) is None or (only_new and wait.id in self._known):
                continue
            self._known.add(wait.id)
            if not only_new and wait.due_at(now) <= now:
                run.status, woke = "ready", True
            elif signal := self.find(run, wait):
                self._found[wait.id], run.status, woke = signal, "ready", True
        return woke
