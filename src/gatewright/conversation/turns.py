"""The frame of every turn: lock, catch up, replay a repeat, act, advance the runs, commit."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from gatewright.conversation import prompts, scheduler
from gatewright.conversation.services import Services
from gatewright.conversation.turn_context import TurnContext
from gatewright.errors import Conflict, NotAllowed
from gatewright.runtime.waits import ForResend
from gatewright.store.records import Conversation
from gatewright.tracing import span
from gatewright.types import Turn


def take_turn(
    services: Services,
    conversation: str,
    user: str,
    act: Callable[[TurnContext], None],
    *,
    receipt: tuple[str, str] | None,
    on_mismatch: Callable[[], Conflict],
) -> Turn:
    """`receipt` is the key and digest under which a repeat of this call finds its turn."""
    store = services.store
    with span("turn", conversation=conversation), locked(services, conversation):
        stored = store.conversation(conversation)
        if stored and stored.user != user:
            raise NotAllowed("This conversation belongs to another user. Start a new one.")
        turn = TurnContext(
            services, stored or Conversation(conversation, user, 0, 0, {}, services.clock())
        )
        if stored and (caught_up := catch_up(turn)):
            seen, turn = turn.seen, TurnContext(services, turn.work.conversation)
            turn.seen = seen
            # Its last reply is the request in front, which this turn ends on anyway.
            replies = caught_up.replies[:-1] if caught_up.waiting else caught_up.replies
            turn.result.include(caught_up.model_copy(update={"replies": replies, "started": []}))
        if receipt:
            if earlier := store.turn(conversation, receipt[0]):
                if not earlier.turn:
                    raise Conflict("That call was handled before this conversation was erased.")
                if earlier.digest != receipt[1]:
                    raise on_mismatch()
                return Turn.model_validate(earlier.turn)
            turn.receipts.update([receipt])
        act(turn)
        return _conclude(turn, must_reply=True)


def catch_up(turn: TurnContext) -> Turn | None:
    """Finish an interrupted turn, send a write again, expire requests: a turn of its own."""
    state, now = turn.state, turn.now()
    if (due := state.due_at(now)) is None or due > now:
        return None
    if state.unfinished:
        turn.receipts.update(state.unfinished.receipts)
        turn.result.include(state.unfinished.turn)
    for run in state.runs:
        if isinstance(run.waits_for, ForResend):
            run.status = "ready"
    scheduler.expire(turn)
    return _conclude(turn, must_reply=False)


def locked(
    services: Services, conversation: str, timeout: float | None = None
) -> AbstractContextManager[None]:
    wait = services.busy_timeout if timeout is None else timeout
    return services.store.lock(f"conversation:{conversation}", wait)


def _conclude(turn: TurnContext, *, must_reply: bool) -> Turn:
    try:
        scheduler.advance(turn)
        prompts.show_front(turn)
        if must_reply and not turn.result.replies:
            prompts.say_where_things_stand(turn)
        return turn.finish()
    finally:
        turn.locks.release()
