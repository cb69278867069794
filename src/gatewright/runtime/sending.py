"""Send a journaled write: commit, only then call the backend, and record how that ended."""

import logging
from dataclasses import replace

from gatewright.graph.table import Effect
from gatewright.language.builtin import TEXTS
from gatewright.runtime import resends
from gatewright.runtime.exceptions import NodeFailed, Waiting
from gatewright.runtime.execution import Execution
from gatewright.runtime.run import Attempt
from gatewright.runtime.suspension import stop_if_suspended
from gatewright.runtime.unknown_outcomes import leave_to_staff, say_what_was_done
from gatewright.runtime.waits import ForResend
from gatewright.types import Refusal

log = logging.getLogger("gatewright")

SENDS_AT_FIRST = 2


def send(
    execution: Execution, node: Effect, attempt: Attempt, arguments: list[object]
) -> Refusal | None:
    """None if it happened, and the refusal if it certainly did not. Otherwise the run waits."""
    run, host, first = execution.run, execution.host, attempt.sent == 0
    for _ in range(SENDS_AT_FIRST if first else 1):
        resent = attempt.sent > 0
        if resent:
            stop_if_suspended(execution, node.id)
        if resent and resends.key_may_be_forgotten(node, attempt, host.now()):
            leave_to_staff(run, host, attempt, TEXTS["write.why_old_key"])
        attempt.sent += 1
        host.journal(run, attempt)
        host.commit()
        context = replace(host.context(run, None), key=attempt.key, resent=resent)
        try:
            result = host.call(node.function, context, *arguments)
        except NodeFailed:
            log.exception("%s: %s gave no answer (key %s)", run.workflow, node.id, attempt.key)
        else:
            if not isinstance(result, Refusal):
                finish(execution, node, attempt, result)
                return None
            if not resent or node.checks_key_first:
                return result
            # A rate limit, say, is met before the key is looked up.
            attempt.refused_with = result.code
        if not resends.has_sends_left(node, attempt):
            leave_to_staff(run, host, attempt)
    if first:
        say_what_was_done(run, host)
        host.say(TEXTS["write.retrying"](action=attempt.action))
    pause = resends.PAUSES.get(attempt.sent)
    run.waits_for = ForResend(kind="resend", not_before=host.now() + pause if pause else None)
    raise Waiting


def finish(execution: Execution, node: Effect, attempt: Attempt, result: object) -> None:
    run, host = execution.run, execution.host
    attempt.status = "done"
    try:
        execution.keep(node, result, host.now().timestamp())
    finally:
        # It happened, even if what it returned cannot be stored.
        stored = run.results.get(node.id)
        host.journal(run, attempt, stored.value if stored else None)
