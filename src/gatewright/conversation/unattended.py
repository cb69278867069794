"""A start with nobody to ask, as from cron: it raises where it would have asked a question."""

from collections.abc import Mapping

from gatewright.conversation import scheduler
from gatewright.conversation.run_host import RunHost
from gatewright.conversation.turn_context import TurnContext
from gatewright.errors import Conflict, InvalidInput
from gatewright.graph.table import Table
from gatewright.runtime.run import Run


def check_slots(table: Table, given: Mapping[str, object]) -> None:
    needed = (name for name, slot in table.slots.items() if not slot.optional)
    if missing := [name for name in needed if given.get(name) is None]:
        raise InvalidInput(f"{table.name} needs these slots too: {', '.join(missing)}.")


def advance(turn: TurnContext, run: Run | None) -> None:
    """Raises, before anything is stored, if a value is sent back or fits no option."""
    if run is None:
        raise Conflict("Too many runs are under way in this conversation. Use a new one.")
    said = len(turn.result.replies)
    if ended := turn.services.engine.advance(run, RunHost(turn)):
        scheduler.end(turn, run, ended)
    elif run.pause and run.pause.request.kind == "question" and not run.attempts:
        why = " ".join([*turn.result.replies[said:], run.pause.request.text])
        raise InvalidInput(f"{run.workflow} would ask for {run.pause.request.slot}: {why}")
