"""Settle an unknown outcome with what staff found in the backend."""

from enum import Enum
from types import NoneType
from typing import Any, Final

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from gatewright.conversation import scheduler
from gatewright.conversation import validation as check
from gatewright.conversation.run_host import RunHost, execution_of
from gatewright.conversation.turn_context import TurnContext
from gatewright.errors import InvalidInput
from gatewright.graph.table import Node, Table, Undo
from gatewright.language.builtin import TEXTS
from gatewright.runtime import blocks
from gatewright.runtime.exceptions import Ended
from gatewright.runtime.execution import Execution
from gatewright.runtime.run import Attempt, Result, Run
from gatewright.runtime.unknown_outcomes import say_what_was_done
from gatewright.types import Refusal

MAX_RESULT_BYTES = 64_000


class _Missing(Enum):
    RESULT = "no result"


NO_RESULT: Final = _Missing.RESULT
"""Not None, which is what many writes return."""


def as_json(happened: bool, result: object) -> list[Any]:
    """The result as plain JSON in a list, which is empty if none is given."""
    if result is NO_RESULT:
        return []
    if not happened:
        raise InvalidInput("What did not happen has no result. Leave the result out.")
    try:
        plain = to_jsonable_python(result, by_alias=True)
    except ValueError as error:
        raise InvalidInput("The result must be what the write returns, or its JSON.") from error
    check.mapping("result", {"result": plain}, MAX_RESULT_BYTES)
    return [plain]


def resolve(
    turn: TurnContext, run: Run, happened: bool, result: object, *, actor: str, reason: str | None
) -> None:
    """A run goes on if it is in a block or is given the result. Otherwise it ends."""
    attempt, host = run.in_doubt, RunHost(turn)
    assert run.pause is not None and attempt is not None
    can_run = turn.services.engine.can_run(run)
    if can_run and happened:
        _keep(execution_of(turn, run), attempt, result)
    elif result is not NO_RESULT:
        raise InvalidInput("This run can't go on, whatever the result. Leave the result out.")

    how = "happened" if happened else "did_not_happen"
    turn.requests.close(run.pause.request, "resolved", by=actor, how=how, reason=reason)
    run.waits_for, attempt.status = None, "done" if happened else "not_done"
    kept = run.results.get(attempt.node)
    host.journal(run, attempt, kept.value if kept else None)

    action, card = host.describe(run, attempt)
    # The card is about all of a block's writes.
    what = card if card and (run.block is None or attempt.node == blocks.WHOLE) else action
    goes_on = result is not NO_RESULT
    if run.block:
        goes_on = _steer_block(run, host, attempt, can_run=can_run)
    if goes_on:
        run.status, run.position = "ready", None
        return
    say_what_was_done(run, host, but=attempt)
    turn.say(TEXTS["write.found_done" if happened else "write.found_not_done"](what=what))
    if happened and turn.services.engine.has_more_to_do(run, attempt):
        turn.say(TEXTS["write.rest_not_done"])
    elif not run.owed:
        turn.say(TEXTS["write.settled" if happened else "write.ask_again"])
    scheduler.end(turn, run, Ended("resolved"))


def _steer_block(run: Run, host: RunHost, attempt: Attempt, *, can_run: bool) -> bool:
    """False if the block is over, and the run with it."""
    happened = attempt.status == "done"
    if attempt.node == blocks.WHOLE:
        # Staff have answered for all its writes, whatever was known of each.
        assert run.block is not None
        first = [one.key for one in run.attempts].index(run.block.key)
        run.attempts[first:] = [attempt]
        blocks.end(run, host, "done" if happened else "undone")
        return False
    if not happened and attempt.undoes:
        # It is still owed, so it begins again.
        run.attempts.pop()
    elif not happened:
        blocks.stop(
            run, host, Refusal("not_done", TEXTS["write.found_not_done"](what=attempt.action))
        )
    assert run.block is not None
    if not can_run or (not happened and attempt.key == run.block.key):
        blocks.end_if_whole(run, host)
    return run.block is not None


def _keep(execution: Execution, attempt: Attempt, result: object) -> None:
    node = execution.table.nodes[attempt.node]
    now, kind = execution.host.now().timestamp(), getattr(node.output, "__name__", node.output)
    if result is NO_RESULT:
        if execution.run.block is None:
            return
        if node.output is not NoneType:
            if needs_result(execution.table, node):
                raise InvalidInput(
                    f"The run goes on with what {node.id} returned. "
                    f"Find it in the backend, and give it as the result: {kind}."
                )
            return
        result = None
    try:
        # An instance is kept as it is: its JSON may not say which member of a union it is.
        if isinstance(result, dict | list | str | int | float):
            plain = Result(value=as_json(True, result)[0], at=now)
            result = execution.plan.codec(node).decode(plain)
        execution.keep(node, result, now)
    except Exception as error:
        # A project's validator can raise anything.
        cause = error if isinstance(error, ValidationError) else error.__cause__
        detail = cause.errors() if isinstance(cause, ValidationError) else []
        faults = [f" {'.'.join(map(str, one['loc'])) or 'It'}: {one['msg']}." for one in detail]
        raise InvalidInput(
            f"The result is not what {node.id} returns: {kind}.{''.join(faults[:5])}"
        ) from error


def needs_result(table: Table, node: Node) -> bool:
    """An undo may never run, so it doesn't count. If it does and has no result, staff do it."""
    later = table.nodes.values()
    return any(node.id in other.inputs for other in later if not isinstance(other, Undo))
