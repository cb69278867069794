"""The one way to run a node. LangGraph calls `step`, and so does `run_until`.

A node that has its result already does nothing again. That is what lets a run go over its stage
once more: after a correction, a deploy or a crash.
"""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import assert_never

from gatewright.errors import GatewrightError
from gatewright.events import NodeRefused
from gatewright.graph import table as nodes
from gatewright.graph.table import AnyNode, Edge
from gatewright.language.builtin import TEXTS
from gatewright.runtime import covered, effects, gates, loops, questions, retries, signals, steps
from gatewright.runtime.exceptions import Ended, NodeFailed, Postponed, Stale, Waiting
from gatewright.runtime.execution import Execution
from gatewright.runtime.suspension import stop_if_suspended
from gatewright.tracing import span
from gatewright.types import Refusal

log = logging.getLogger("gatewright")

MAX_SIDE_BY_SIDE = 8
MAX_RECHECKS = 3
_WAYS_OUT = (Waiting, Postponed, Ended, Stale)


def step(execution: Execution, node: AnyNode) -> Edge:
    """Run one node, and return the edge to leave it by."""
    table = execution.table
    if not isinstance(node, nodes.Refused | nodes.Declined | nodes.Undo):
        execution.run.ahead = execution.plan.ahead.get(node.id, [])
    try:
        with span("node", _WAYS_OUT, workflow=table.name, node=node.id, kind=node.kind):
            return table.exits[node.id][_dispatch(execution, node)]
    except Postponed as postponed:
        if postponed.node is None:
            postponed.node, postponed.label = node.id, execution.words(node.label)
        raise
    except (*_WAYS_OUT, GatewrightError):
        raise
    except Exception:
        # The text of an exception is for the log alone.
        log.exception("%s: %s failed", table.name, node.id)
        execution.host.record(NodeRefused(table.name, node.id, "exception"))
        raise Ended("failed") from None


def run_until(execution: Execution, start: str, stop: Callable[[AnyNode], bool]) -> AnyNode:
    """Step from `start`, inside the LangGraph node that is running, up to a node to `stop` at."""
    node = execution.table.nodes[start]
    while not stop(node):
        node = execution.table.nodes[execution.target_of(step(execution, node))]
    return node


def _dispatch(execution: Execution, node: AnyNode) -> str:
    match node:
        case nodes.Read() if retries.needs_retry(execution.run):
            return _read_or_postpone(execution, node)
        case nodes.Read() | nodes.Step():
            return steps.compute(execution, node)
        case nodes.Ask() | nodes.OptionalSlot():
            return questions.ask(execution, node)
        case nodes.Choose():
            return questions.choose(execution, node)
        case nodes.Confirm() | nodes.Approve():
            return gates.pass_gate(execution, node)
        case nodes.Propose():
            pass
        case nodes.Covered():
            return covered.pass_cover(execution, node)
        case nodes.WriteNode():
            has_begun = execution.run.block or effects.attempt_at(execution, node)
            detour = None if has_begun else _recheck(execution, node)
            if detour == "changed":
                _count_change(execution)
            return detour or effects.perform(execution, node)
        case nodes.FollowUp() | nodes.Undo():
            return effects.perform(execution, node)
        case nodes.WaitNode():
            return signals.wait(execution, node)
        case nodes.Branch():
            return steps.case_taken(execution, node)
        case nodes.Merge():
            return steps.merge(execution, node)
        case nodes.ForEach():
            if execution.run.item is None:
                _run_side_by_side(execution, node, loops.begin(execution, node))
            return loops.next_item(execution, node)
        case nodes.Collect():
            return loops.collect(execution, node)
        case nodes.Say():
            return steps.say(execution, node)
        case nodes.Refused():
            return steps.follow_refusal(execution)
        case nodes.GoTo():
            execution.ending = Ended("went_on", node.workflow)
        case nodes.HandOver():
            execution.ending = Ended("handed_over", node.role)
        case nodes.Declined():
            execution.ending = Ended("declined")
        case _:
            assert_never(node)
    return "next"


def _read_or_postpone(execution: Execution, node: nodes.Read) -> str:
    try:
        edge = steps.compute(execution, node)
    except NodeFailed:
        log.exception("%s: %s failed, and will be tried again", execution.table.name, node.id)
        execution.host.record(NodeRefused(execution.table.name, node.id, "exception"))
        raise Postponed from None
    if edge == "refused" and execution.refusal and execution.refusal.next == "retry":
        raise Postponed
    return edge


def _recheck(execution: Execution, write: nodes.WriteNode) -> str | None:
    """Redo the stage under the resources' locks, and name the edge out if it now goes differently.

    The whole stage, not just the payload's ancestors: a guard or a branch may have changed too.
    """

    def acts_or_ends(node: AnyNode) -> bool:
        if isinstance(node, nodes.Effect):
            return effects.attempt_at(execution, node) is None
        if isinstance(node, nodes.WaitNode):
            return node.id not in execution.run.results
        return isinstance(node, nodes.Refused | nodes.Reply | nodes.GoTo | nodes.HandOver)

    # Before the reads, which the same incident may have broken.
    stop_if_suspended(execution, write.id)
    resources = effects.resources_of(execution, write)
    if resources and not execution.host.claim(*resources):
        return execution.refuse(write, Refusal("resource_in_doubt", TEXTS["write.blocked"]))
    execution.refresh()
    try:
        reached = run_until(execution, execution.restart(), acts_or_ends)
    except Waiting:
        return "changed"
    if isinstance(reached, nodes.Refused):
        return "refused"
    if reached is not write:
        execution.host.say(TEXTS["confirm.void"])
        return "changed"
    return None if effects.resources_of(execution, write) == resources else "changed"


def _count_change(execution: Execution) -> None:
    """What a yes does not cover can differ at every read, and would send the run round for ever."""
    if sum(edge == "changed" for _, edge in execution.run.steps) + 1 >= MAX_RECHECKS:
        execution.host.say(TEXTS["confirm.unsteady"])
        raise Ended("handed_over")


def _run_side_by_side(execution: Execution, head: nodes.ForEach, keys: list[str]) -> None:
    """Work out every item's results at once. The laps that follow find them stored."""
    if len(keys) < 2 or not loops.only_reads(execution.table, head):
        return
    first = execution.table.exits[head.id]["each"].target

    def lap(key: str) -> None:
        alone = execution.for_item(key)
        run_until(alone, first, lambda node: node.loop != head.id)
        if alone.refusal:
            execution.refused_ahead[alone.refused_at] = alone.refusal

    with ThreadPoolExecutor(min(len(keys), MAX_SIDE_BY_SIDE)) as pool:
        for future in [pool.submit(copy_context().run, lap, key) for key in keys]:
            future.result()
