"""Keeps the store's list of held runs in step with a conversation's state."""

from collections.abc import Sequence
from datetime import datetime

from gatewright.runtime.retries import is_with_staff
from gatewright.runtime.run import Run
from gatewright.runtime.waits import ForResume, ForRetry
from gatewright.store.records import Hold


class HeldRuns:
    """Only what has changed is written, so a turn that holds no run costs no statement."""

    def __init__(self, runs: Sequence[Run], now: datetime) -> None:
        self._listed = set(_holds(runs, now))
        # The upgrade from format 1 lists every write in doubt, an interrupted one too.
        self._perhaps_listed = _in_doubt(runs)

    def changes(self, runs: Sequence[Run], now: datetime) -> tuple[list[Hold], list[str]]:
        """What to add to the list, and the ids to take off it."""
        holds = _holds(runs, now)
        # A write that is being sent again stays listed, and so keeps its age.
        gone = (self._listed | self._perhaps_listed) - holds.keys() - _in_doubt(runs)
        return [hold for id, hold in holds.items() if id not in self._listed], sorted(gone)

    def saved(self, held: Sequence[Hold], released: Sequence[str]) -> None:
        self._listed = {*self._listed, *(hold.id for hold in held)}.difference(released)
        self._perhaps_listed.difference_update(released)


def _holds(runs: Sequence[Run], now: datetime) -> dict[str, Hold]:
    return {hold.id: hold for run in runs if (hold := _hold(run, now))}


def _hold(run: Run, now: datetime) -> Hold | None:
    if (wait := run.awaited) and run.last_wait:
        event = wait.name, wait.key, wait.until, run.after_signal
        return Hold(
            wait.id, run.id, run.workflow, run.last_wait.node, "waiting", wait.since, *event
        )
    if isinstance(stop := run.waits_for, ForResume):
        return Hold(f"{run.id}:{stop.node}", run.id, run.workflow, stop.node, "suspended", now)
    if run.waits_for and (attempt := run.in_doubt):
        return Hold(attempt.key, run.id, run.workflow, attempt.node, "stuck", now)
    if isinstance(run.waits_for, ForRetry):
        node = run.waits_for.node
    else:
        node = run.pause.request.node if run.pause and is_with_staff(run) else None
    return Hold(f"{run.id}:{node}", run.id, run.workflow, node, "stuck", now) if node else None


def _in_doubt(runs: Sequence[Run]) -> set[str]:
    return {attempt.key for run in runs if (attempt := run.in_doubt)}
