"""Writes and follow-ups: begin one, or go on with one that is in the journal."""

from dataclasses import replace

from gatewright.events import WriteStarted
from gatewright.graph import table as nodes
from gatewright.language.builtin import TEXTS
from gatewright.runtime import resends, tokens
from gatewright.runtime.exceptions import Waiting
from gatewright.runtime.execution import Execution
from gatewright.runtime.run import Attempt
from gatewright.runtime.sending import send
from gatewright.runtime.unknown_outcomes import leave_to_staff
from gatewright.runtime.waits import ForResend


def attempt_at(execution: Execution, node: nodes.Effect) -> Attempt | None:
    return next((one for one in execution.run.attempts if one.node == node.id), None)


def perform(execution: Execution, node: nodes.Effect) -> str:
    """Send a write that has just been rechecked, or go on with one that is in the journal."""
    run = execution.run
    if (attempt := attempt_at(execution, node)) is None:
        values = execution.inputs(node)
        run.attempts.append(attempt := _begin(execution, node, values))
    elif attempt.status == "done":
        return "next"
    else:
        values = _to_resend(execution, node, attempt)
    if isinstance(node, nodes.WriteNode):
        values[0] = tokens.wrap(execution, node, values[0])
    if (refusal := send(execution, node, attempt, values)) is None:
        return "next"
    attempt.status = "refused"
    execution.host.journal(run, run.attempts.pop())
    return execution.refuse(
        node, replace(refusal, next="stop") if refusal.next == "retry" else refusal
    )


def resource_of(execution: Execution, node: nodes.Effect) -> str | None:
    if not isinstance(node, nodes.WriteNode) or node.resource is None:
        return None
    return str(execution.host.call(node.resource, execution.load(node.inputs[0])))


def _begin(execution: Execution, node: nodes.Effect, values: list[object]) -> Attempt:
    run = execution.run
    if isinstance(node, nodes.WriteNode):
        key, spent = tokens.spend(execution, node)
    else:
        spent, key = [], f"{run.attempts[-1].key}-{len(run.attempts)}"
    execution.drop_pause()
    run.dialogue.shown = None
    attempt = Attempt(
        key=key,
        node=node.id,
        action=execution.words(node.label),
        status="running",
        resource=resource_of(execution, node),
        payload=execution.result(node.inputs[0]),
        further=[execution.result(source) for source in node.inputs[1:]],
        digest=resends.fingerprint(values),
        began=execution.host.now().timestamp(),
        idempotent=node.idempotent,
        key_lifetime=node.key_lifetime,
        settled=[*run.answers, *run.results, node.id],
    )
    execution.host.record(WriteStarted(key, run.workflow, node.id, attempt.payload.value, spent))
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
    run.waits_for = None
    return values
