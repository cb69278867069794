"""Writes, follow-ups and undos: begin one, or go on with one that is in the journal."""

from dataclasses import replace

from gatewright.events import WriteStarted
from gatewright.graph import table as nodes
from gatewright.language.builtin import TEXTS
from gatewright.runtime import blocks, resends, tokens
from gatewright.runtime.exceptions import Waiting
from gatewright.runtime.execution import Execution
from gatewright.runtime.run import Attempt
from gatewright.runtime.sending import send
from gatewright.runtime.suspension import stop_if_suspended
from gatewright.runtime.unknown_outcomes import leave_to_staff
from gatewright.runtime.waits import ForResend
from gatewright.types import Refusal


def attempt_at(execution: Execution, node: nodes.Effect) -> Attempt | None:
    return next((one for one in execution.run.attempts if one.node == node.id), None)


def perform(execution: Execution, node: nodes.Effect) -> str:
    """Send a write that has just been rechecked, or go on with one that is in the journal."""
    run = execution.run
    if (attempt := attempt_at(execution, node)) is None:
        stop_if_suspended(execution, node.id)
        blocks.check_arguments(execution, node)
        values = execution.inputs(node)
        run.attempts.append(attempt := _begin(execution, node, values))
    elif attempt.status not in ("running", "unknown"):
        return _leave(execution, attempt)
    else:
        values = _to_resend(execution, node, attempt)
    if not isinstance(node, nodes.FollowUp):
        values[0] = tokens.wrap(execution, node, values[0])
    if refusal := send(execution, node, attempt, values):
        return _refuse(execution, node, attempt, refusal)
    return _leave(execution, attempt)


def resources_of(execution: Execution, write: nodes.WriteNode) -> list[str]:
    """What it changes, and what the rest of its block does."""
    namers = [one.resource for one in blocks.writes_with(execution.table, write) if one.resource]
    return sorted({str(execution.host.call(n, execution.load(write.inputs[0]))) for n in namers})


def _leave(execution: Execution, attempt: Attempt) -> str:
    if refusal := blocks.end_if_whole(execution.run, execution.host):
        execution.refusal = refusal
    return "next" if attempt.status == "done" else "refused"


def _refuse(execution: Execution, node: nodes.Effect, attempt: Attempt, refusal: Refusal) -> str:
    run, host = execution.run, execution.host
    if attempt.undoes:
        why = TEXTS["block.undo_refused"](code=refusal.code, message=refusal.message)
        leave_to_staff(run, host, attempt, why)
    attempt.status = "refused"
    host.journal(run, attempt)
    if run.block and attempt.key != run.block.key:
        blocks.stop(run, host, refusal)
    else:
        # It left no trace, so the run may go back and ask again.
        run.attempts.pop()
        if run.block:
            blocks.end(run, host, "undone")
    return execution.refuse(
        node, replace(refusal, next="stop") if refusal.next == "retry" else refusal
    )


def _begin(execution: Execution, node: nodes.Effect, values: list[object]) -> Attempt:
    run, resource, undoes = execution.run, None, None
    spent: list[str] = []
    if isinstance(node, nodes.Undo):
        undoes = next(one.key for one in run.attempts if one.node == node.inputs[1])
        key = f"{undoes}-undo"
    elif not isinstance(node, nodes.WriteNode):
        key = f"{run.attempts[-1].key}-{len(run.attempts)}"
    elif run.block:
        key = f"{run.block.key}-{run.block.writes.index(node.id) + 1}"
    else:
        resources = resources_of(execution, node)
        key, spent = tokens.spend(execution, node)
        if node.block:
            blocks.begin(execution, node, key, resources)
        else:
            resource = next(iter(resources), None)
    execution.drop_pause()
    run.dialogue.shown = None
    attempt = Attempt(
        key=key,
        node=node.id,
        action=execution.words(node.label),
        status="running",
        resource=resource,
        undoes=undoes,
        payload=execution.result(node.inputs[0]),
        further=[execution.result(source) for source in node.inputs[1:]],
        digest=resends.fingerprint(execution, node, values),
        began=execution.host.now().timestamp(),
        idempotent=node.idempotent,
        key_lifetime=node.key_lifetime,
        settled=[*run.answers, *run.results, node.id],
    )
    further = [value.value for value in attempt.further] or None
    execution.host.record(
        WriteStarted(key, run.workflow, node.id, attempt.payload.value, spent, further, undoes)
    )
    return attempt


def _to_resend(execution: Execution, node: nodes.Effect, attempt: Attempt) -> list[object]:
    """An earlier turn died, or gave up waiting, with the call perhaps made."""
    run, host, wait = execution.run, execution.host, execution.run.waits_for
    if attempt.status != "running" or not resends.has_sends_left(node, attempt):
        leave_to_staff(run, host, attempt)
    if isinstance(wait, ForResend) and wait.not_before and wait.not_before > host.now():
        raise Waiting
    if (values := resends.recorded_values(execution, node, attempt)) is None:
        leave_to_staff(run, host, attempt, TEXTS["write.why_changed"])
    if isinstance(wait, ForResend):
        run.waits_for = None
    return values
