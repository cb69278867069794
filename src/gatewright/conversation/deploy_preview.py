"""What a deploy will do to the runs that are paused now, found by a dry run that saves nothing."""

from gatewright.conversation import decisions
from gatewright.conversation.run_host import RunHost
from gatewright.conversation.services import Services
from gatewright.conversation.state import State
from gatewright.conversation.turn_context import TurnContext
from gatewright.errors import GatewrightError
from gatewright.events import RequestEnded, YesVoided
from gatewright.graph.table import Covered
from gatewright.review.diff.findings import Outcome, PausedRun
from gatewright.runtime.consent import carry_over
from gatewright.runtime.covered import lacking_consent
from gatewright.runtime.exceptions import Stale
from gatewright.runtime.run import Run
from gatewright.runtime.waits import ForRetry


class _ReachedWrite(GatewrightError):
    pass


class _DryRunHost(RunHost):
    def claim(self, *resources: str) -> bool:
        # It takes no lock, and goes on to the commit: an approval may still be found to be due.
        return True

    def commit(self) -> None:
        raise _ReachedWrite


def preview_deploy(services: Services) -> list[PausedRun]:
    """Reads are really made, against the assistant's tools. No write is."""
    previews = []
    for conversation in services.store.active_conversations():
        for position in range(len(State.of(conversation).runs)):
            turn = TurnContext(services, conversation)
            run = turn.state.runs[position]
            if run.pause and not run.in_doubt:
                request = run.pause.request
                outcome = _try(turn, run)
                waits = run.pause.request.node if run.pause and outcome != "ends" else None
                previews.append(
                    PausedRun(
                        conversation=conversation.id,
                        workflow=run.workflow,
                        request=request.id,
                        kind=request.kind,
                        outcome=outcome,
                        next_wait=waits,
                    )
                )
            elif run.awaited:
                goes_on = _can_leave_its_wait(turn, run)
                previews.append(
                    PausedRun(
                        conversation=conversation.id,
                        workflow=run.workflow,
                        request=f"{run.awaited.name} {run.awaited.key}",
                        kind="wait",
                        outcome="carries_on" if goes_on else "ends",
                        next_wait=run.stage_start if goes_on else None,
                    )
                )
    return previews


def _try(turn: TurnContext, run: Run) -> Outcome:
    if run.pause and run.pause.request.kind != "question":
        decisions.decide(turn, run, True, actor="preview", how="preview")
    try:
        # Rebuilt whatever its shape, since only a function may have changed.
        ended = turn.services.engine.advance(run, _DryRunHost(turn), rebuild=True)
    except _ReachedWrite:
        return "carries_on"
    # With a read that fails it gets no further, however often it is retried.
    if ended or isinstance(run.waits_for, ForRetry):
        return "ends"
    voided = any(
        isinstance(event, YesVoided) or (isinstance(event, RequestEnded) and event.status == "void")
        for _, event in turn.work.events
    )
    # An approval whose gate is gone is kept, but does not count for the gate in its place.
    nodes = turn.services.tables[run.workflow].nodes
    replaced = run.pause is not None and any(gate not in nodes for gate in run.consent.yeses)
    return "asked_again" if voided or replaced else "carries_on"


def _can_leave_its_wait(turn: TurnContext, run: Run) -> bool:
    """With no event to try it on, this checks the earlier values and yeses that it will need."""
    engine, wait = turn.services.engine, run.stage_start
    if wait is None or not engine.can_run(run):
        return False
    execution = engine.execution(run, _DryRunHost(turn))
    nodes, route = execution.table.nodes, execution.plan.paths.route
    later = {id for id in nodes if route(id, source=wait)}
    try:
        for source in {source for id in later for source in nodes[id].inputs} - later - {wait}:
            execution.load(source)
        carry_over(execution)
        return not any(
            lacking_consent(execution, node, execution.load(node.inputs[0]))
            for id in later
            if isinstance(node := nodes[id], Covered) and node.inputs[0] not in later
        )
    except Stale:
        return False
