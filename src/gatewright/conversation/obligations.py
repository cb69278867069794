"""A run that has written, and still has a wait or a covered write ahead, is never just dropped."""

from gatewright.conversation.prompts import title_of
from gatewright.conversation.run_host import RunHost
from gatewright.conversation.state import State
from gatewright.conversation.turn_context import TurnContext
from gatewright.errors import Conflict
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text
from gatewright.runtime.exceptions import Ended
from gatewright.runtime.run import Run
from gatewright.store.records import Conversation


def is_left_to_staff(run: Run, ended: Ended) -> bool:
    """Whether a run that has written and waited calls a person to finish it."""
    return ended.outcome == "handed_over" and bool(run.standing and run.last_wait)


def is_lost_unseen(turn: TurnContext, run: Run, ended: Ended) -> bool:
    """Whether a deploy has ended a run that people agreed to, with none of them there to see it."""
    is_agreed = bool(run.consent.yeses) and not run.asks_user
    return ended.outcome == "removed" and is_agreed and turn.cause == "recovery"


def leave_to_staff(turn: TurnContext, run: Run, ended: Ended) -> None:
    """A request of its own: a handover that is open already says nothing of what is owed."""
    done = run.standing
    title = title_of(turn, run)
    if described := [RunHost(turn).describe(run, one) for one in done]:
        actions, card = [action for action, _ in described], described[0][1]
        stopped = TEXTS["owed.staff"](title=title, user=turn.user, actions=actions)
    else:
        why = TEXTS["owed.staff_removed" if ended.outcome == "removed" else "owed.staff_ended"]
        card, stopped = run.dialogue.shown, why(title=title, user=turn.user)
    text = Text.join([card, stopped] if card else [stopped])
    if ended.outcome == "refused" and turn.result.refusals:
        text = Text.join([text, TEXTS["approval.reason"](reason=turn.result.refusals[-1].message)])
    wait, last = run.awaited, run.last_wait
    received = run.results.get(last.node) if last else None
    payload = {
        "run": run.id,
        "outcome": ended.outcome,
        "done": [{"node": a.node, "key": a.key, "payload": a.payload.value} for a in done],
        "owed": run.owed,
        "awaited": {"name": wait.name, "key": wait.key} if wait else None,
        "received": received.value if received else None,
    }
    role = ended.target if ended.outcome == "handed_over" else None
    request = turn.requests.open(
        "handover",
        text,
        None,
        role=role or turn.services.staff_role,
        workflow=run.workflow,
        payload=payload,
    )
    turn.state.handovers.append(request)
    turn.say(TEXTS["owed.passed_on"](title=title) if done else TEXTS["person.asked"])


def refuse_erasure(stored: Conversation) -> None:
    conversation, state = stored.id, State.of(stored)
    if run := next((run for run in state.runs if run.owed), None):
        raise Conflict(
            f"{run.workflow} in {conversation} has written, and still has {run.owed[0]} ahead. "
            "Erase the conversation when that run has ended."
        )
    if request := next((one for one in state.handovers if one.payload is not None), None):
        raise Conflict(
            f"{request.id} asks staff to finish what a run in {conversation} began. "
            "Answer it, and erase the conversation then."
        )
