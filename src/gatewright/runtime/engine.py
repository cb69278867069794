"""Move a run as far as it can go, by its checkpoint if that still fits and else from its JSON."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from gatewright.graph.table import Effect, Table
from gatewright.runtime.effects import leave_to_staff
from gatewright.runtime.host import Ended, Host, Stale, Waiting
from gatewright.runtime.state import Attempt, Run
from gatewright.runtime.walk import Plan, Walk

if TYPE_CHECKING:
    from gatewright.runtime.compiler import Graph

log = logging.getLogger("gatewright")


class Engine:
    def __init__(self, tables: Mapping[str, Table]) -> None:
        self.plans = {name: Plan(table) for name, table in tables.items()}
        self._graphs: dict[str, Graph] = {}

    def is_outdated(self, run: Run) -> bool:
        plan = self.plans.get(run.workflow)
        return plan is None or run.shape not in (None, plan.shape)

    def walk(self, run: Run, host: Host) -> Walk:
        return Walk(self.plans[run.workflow], run, host)

    def has_more_to_do(self, run: Run, attempt: Attempt) -> bool:
        """Whether another write or follow-up could have come after this one."""
        plan = self.plans.get(run.workflow)
        return plan is not None and any(
            isinstance(node, Effect) and plan.paths.route(node.id, source=attempt.node)
            for node in plan.table.nodes.values()
        )

    def advance(self, run: Run, host: Host) -> Ended | None:
        """None if the run is now waiting."""
        if run.declined is not None and (self.is_outdated(run) or run.checkpoint is None):
            return Ended("declined")
        plan = self.plans.get(run.workflow)
        # A finished write that the new definition lacks may be there under another name.
        if plan is None or not all(
            isinstance(plan.table.nodes.get(attempt.node), Effect) for attempt in run.attempts
        ):
            if run.in_doubt is None:
                return Ended("removed")
            with suppress(Waiting):
                leave_to_staff(run, host, run.in_doubt)
            return None

        walk = Walk(plan, run, host)
        try:
            try:
                return self._invoke(walk, rebuild=self.is_outdated(run))
            except Stale:
                return self._invoke(walk, rebuild=True)
        except Stale:
            log.error("%s: a value from before its last write no longer fits", run.workflow)
            return Ended("failed")
        except Ended as ended:
            return ended
        finally:
            host.record(
                "path", workflow=run.workflow, run=run.id, steps=walk.steps, waits=walk.waits
            )

    def _invoke(self, walk: Walk, *, rebuild: bool) -> Ended | None:
        from gatewright.runtime import compiler

        run = walk.run
        if rebuild:
            run.checkpoint = None
            walk.refresh()
        elif run.checkpoint is None or run.checkpoint["engine"] != compiler.ENGINE:
            run.checkpoint = None
            walk.restart()
        run.shape = walk.plan.shape
        if run.workflow not in self._graphs:
            self._graphs[run.workflow] = compiler.compile_table(walk.table)
        return None if compiler.invoke(self._graphs[run.workflow], walk) else walk.ending
