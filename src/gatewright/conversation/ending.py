"""Staff end a run that is held up. What it has written stays, and a handover says so."""

from gatewright.conversation import scheduler
from gatewright.conversation import validation as check
from gatewright.conversation.decisions import receipt_digest
from gatewright.conversation.services import Services
from gatewright.conversation.turn_context import TurnContext
from gatewright.conversation.turns import take_turn
from gatewright.errors import Conflict, NotFound
from gatewright.runtime.exceptions import Ended
from gatewright.runtime.waits import ForEvent, ForResume, ForRetry
from gatewright.types import Turn


def end_run(services: Services, conversation: str, id: str, actor: str, reason: str | None) -> Turn:
    id, actor, reason = check.name("run", id), check.name("actor", actor), check.reason(reason)
    if (stored := services.store.conversation(check.name("conversation", conversation))) is None:
        raise NotFound(f"There is no conversation {conversation}.")

    def act(turn: TurnContext) -> None:
        if (run := next((run for run in turn.state.runs if run.id == id), None)) is None:
            raise NotFound(f"No run {id} is under way in {conversation}. It may have ended.")
        if run.in_doubt or run.block:
            raise Conflict(f"Run {id} has a write with no known outcome. That is resolved first.")
        if not isinstance(run.waits_for, ForEvent | ForResume | ForRetry):
            raise Conflict(f"Run {id} is not held up. It ends by an answer to its open request.")
        scheduler.end(turn, run, Ended("handed_over"), by=actor, reason=reason)

    return take_turn(
        services,
        conversation,
        stored.user,
        act,
        receipt=(f"end:{id}", receipt_digest(actor)),
        on_mismatch=lambda: Conflict(f"Someone else has ended run {id} already."),
    )
