"""Writes and follow-ups: journal, commit, and only then call the backend."""

import logging
from dataclasses import replace
from datetime import timedelta
from typing import NoReturn

from gatewright.events import WriteStarted
from gatewright.graph import table as nodes
from gatewright.language.builtin import TEXTS
from gatewright.runtime import tokens
from gatewright.runtime.exceptions import NodeFailed, Stale, Waiting
from gatewright.runtime.execution import Execution
from gatewright.runtime.host import Host
from gatewright.runtime.run import Attempt, Run
from gatewright.runtime.waits import ForPerson, ForResend
from gatewright.types import Refusal

log = logging.getLogger("gatewright")

SENDS_AT_FIRST = 2
MAX_SENDS = 6
# By the number of sends so far. Without these, one short outage would use up every send.
PAUSES = {4: timedelta(minutes=2), 5: timedelta(minutes=20)}


def attempt_at(execution: Execution, node: nodes.Effect) -> Attempt | None:
    return next((one for one in execution.run.attempts if one.node == node.id), None)


def perform(execution: Execution, node: nodes.Effect) -> str:
    """Send a write that has just been rechecked, or go on with one that is in the journal."""
    run, now = execution.run, execution.host.now
    if (attempt := attempt_at(execution, node)) is None:
        run.attempts.append(attempt := _begin(execution, node))
        return _send(execution, node, attempt, SENDS_AT_FIRST if node.idempotent else 1)
    if attempt.status == "done":
        return "next"
    # Found running: an earlier turn died, or gave up waiting, with the call perhaps made.
    if attempt.status == "running" and node.idempotent:
        wait = run.waits_for
        if isinstance(wait, ForResend) and wait.not_before and wait.not_before > now():
            raise Waiting
        run.waits_for = None
        return _send(execution, node, attempt, 1)
    leave_to_staff(run, execution.host, attempt)


def leave_to_staff(run: Run, host: Host, attempt: Attempt) -> NoReturn:
    if attempt.status == "running":
        attempt.status = "unknown"
        host.journal(run, attempt)
        say_what_was_done(run, host)
        host.say(TEXTS["write.unknown"](action=attempt.action))
        text = TEXTS["write.unknown_staff"](action=attempt.action, key=attempt.key)
        request = host.open(
            "unknown_outcome",
            host.wording.render(text),
            None,
            workflow=run.workflow,
            node=attempt.node,
            payload=attempt.payload.value,
            role=host.staff_role,
        )
        run.waits_for = ForPerson(kind="person", request=request, subject=attempt.key)
    raise Waiting


def say_what_was_done(run: Run, host: Host) -> None:
    if done := [attempt.action for attempt in run.attempts if attempt.status == "done"]:
        host.say(TEXTS["write.done"](actions=done))


def resource_of(execution: Execution, node: nodes.Effect) -> str | None:
    if not isinstance(node, nodes.WriteNode) or node.resource is None:
        return None
    return str(execution.host.call(node.resource, execution.load(node.inputs[0])))


def _begin(execution: Execution, node: nodes.Effect) -> Attempt:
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
        settled=[*run.answers, *run.results, node.id],
    )
    execution.host.record(WriteStarted(key, run.workflow, node.id, attempt.payload.value, spent))
    return attempt


def _send(execution: Execution, node: nodes.Effect, attempt: Attempt, tries: int) -> str:
    run, host = execution.run, execution.host
    try:
        argument = execution.plan.codec(execution.source(node.inputs[0])).decode(attempt.payload)
    except Stale:
        leave_to_staff(run, host, attempt)
    if isinstance(node, nodes.WriteNode):
        argument = tokens.wrap(execution, node, argument)

    first = attempt.sent == 0
    for _ in range(min(tries, MAX_SENDS - attempt.sent)):
        attempt.sent += 1
        host.journal(run, attempt)
        host.commit()
        context = replace(host.context(run, None), key=attempt.key, resent=attempt.sent > 1)
        try:
            result = host.call(node.function, context, argument)
        except NodeFailed:
            log.exception("%s: %s gave no answer (key %s)", run.workflow, node.id, attempt.key)
        else:
            return _finish(execution, node, attempt, result)
    if not node.idempotent or attempt.sent >= MAX_SENDS:
        leave_to_staff(run, host, attempt)
    if first:
        say_what_was_done(run, host)
        host.say(TEXTS["write.retrying"](action=attempt.action))
    pause = PAUSES.get(attempt.sent)
    run.waits_for = ForResend(kind="resend", not_before=host.now() + pause if pause else None)
    raise Waiting


def _finish(execution: Execution, node: nodes.Effect, attempt: Attempt, result: object) -> str:
    run, host = execution.run, execution.host
    if isinstance(result, Refusal):
        attempt.status = "refused"
        host.journal(run, run.attempts.pop())
        return execution.refuse(
            node, replace(result, next="stop") if result.next == "retry" else result
        )
    attempt.status = "done"
    try:
        execution.keep(node, result, host.now().timestamp())
    finally:
        # It happened, even if what it returned cannot be stored.
        stored = run.results.get(node.id)
        host.journal(run, attempt, stored.value if stored else None)
    return "next"
