"""Move a run as far as it can go, from where it stands."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from gatewright.errors import Busy
from gatewright.events import PathTaken
from gatewright.graph.table import Effect, Table, Undo, WaitNode
from gatewright.language.builtin import TEXTS
from gatewright.runtime import blocks, retries
from gatewright.runtime.consent import carry_over
from gatewright.runtime.exceptions import Ended, Postponed, Stale, Waiting
from gatewright.runtime.execution import Execution
from gatewright.runtime.host import Host
from gatewright.runtime.plan import Plan
from gatewright.runtime.run import Attempt, Run
from gatewright.runtime.unknown_outcomes import leave_to_staff

if TYPE_CHECKING:
    from gatewright.runtime.compiler import Graph

log = logging.getLogger("gatewright")


class Engine:
    def __init__(self, tables: Mapping[str, Table]) -> None:
        self.plans = {name: Plan(table) for name, table in tables.items()}
        self.events = {
            wait.event: (plan, wait) for plan in self.plans.values() for wait in plan.table.waits
        }
        self._graphs: dict[str, Graph] = {}

    def is_outdated(self, run: Run) -> bool:
        is_approval = run.pause is not None and run.pause.request.kind == "approval"
        if run.status == "waiting" and (is_approval or run.awaited):
            # This worker may be the older one. Whatever has changed is met when the run moves.
            return False
        plan = self.plans.get(run.workflow)
        return plan is None or (run.status != "queued" and run.shape != plan.shape)

    def execution(self, run: Run, host: Host) -> Execution:
        return Execution(self.plans[run.workflow], run, host)

    def can_run(self, run: Run) -> bool:
        """Whether today's definition still has the run's workflow, its writes and its wait."""
        if (plan := self.plans.get(run.workflow)) is None:
            return False
        if run.last_wait and not isinstance(plan.table.nodes.get(run.last_wait.node), WaitNode):
            return False
        # A finished write that the new definition lacks may be there under another name.
        return blocks.is_as_begun(plan.table, run) and all(
            isinstance(plan.table.nodes.get(attempt.node), Effect) for attempt in run.attempts
        )

    def has_more_to_do(self, run: Run, attempt: Attempt) -> bool:
        """Whether another write or follow-up could have come after this one."""
        plan = self.plans.get(run.workflow)
        return plan is not None and any(
            isinstance(node, Effect)
            and not isinstance(node, Undo)
            and plan.paths.route(node.id, source=attempt.node)
            for node in plan.table.nodes.values()
        )

    def advance(self, run: Run, host: Host, *, rebuild: bool = False) -> Ended | None:
        """None if the run is now waiting. To `rebuild` is to work its stage out again."""
        if retries.is_held(run, host):
            run.status = "waiting"
            return None
        rebuild |= self.is_outdated(run)
        # Still so if a write commits and the process then dies.
        run.status = "ready"
        ended = self._move_or_postpone(run, host, rebuild)
        if ended and run.in_doubt:
            # Whatever stopped the run, its write may have happened, and somebody has to find out.
            ended = None
            with suppress(Waiting):
                leave_to_staff(run, host, run.in_doubt, TEXTS["write.why_changed"])
        elif ended and run.block:
            ended = None
            with suppress(Waiting):
                blocks.leave_to_staff(run, host)
        run.status = "waiting"
        return ended

    def _move_or_postpone(self, run: Run, host: Host, rebuild: bool) -> Ended | None:
        tries = retries.resume(run)
        try:
            try:
                return self._move(run, host, rebuild)
            except Postponed as postponed:
                # A busy resource has been waited for already.
                if tries or isinstance(postponed.__cause__, Busy):
                    raise
                return self._move(run, host, False)
        except Postponed as postponed:
            if retries.is_given_up(run, tries):
                return Ended("failed")
            retries.postpone(run, host, postponed, tries)
            return None

    def _move(self, run: Run, host: Host, rebuild: bool) -> Ended | None:
        if run.consent.declined is not None and (rebuild or run.position is None):
            return Ended("declined")
        if not self.can_run(run):
            return Ended("removed")

        execution = self.execution(run, host)
        carry_over(execution)
        try:
            try:
                return self._invoke(execution, rebuild=rebuild)
            except Stale:
                return self._invoke(execution, rebuild=True)
        except Stale:
            log.error("%s: a value from before its last write no longer fits", run.workflow)
            return Ended("failed")
        except Ended as ended:
            return ended
        finally:
            host.record(PathTaken(run.workflow, run.id, run.steps, run.position))
            run.steps = []

    def _invoke(self, execution: Execution, *, rebuild: bool) -> Ended | None:
        from gatewright.runtime import compiler

        run = execution.run
        # From here on the old position is behind the run, should a write commit it.
        position, run.position, run.shape = run.position, None, execution.plan.shape
        if rebuild:
            execution.refresh()
        entry = execution.restart() if rebuild or position is None else position
        if run.workflow not in self._graphs:
            self._graphs[run.workflow] = compiler.Graph(execution.table)
        self._graphs[run.workflow].run(execution, entry)
        return None if run.position else execution.ending
