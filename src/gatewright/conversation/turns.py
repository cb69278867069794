"""The frame of every turn: lock, catch up, replay a repeat, act, advance the runs, commit."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from gatewright.conversation import late_results, orphans, prompts, scheduler
from gatewright.conversation.agents import by_agent
from gatewright.conversation.arrivals import Arrival
from gatewright.conversation.outbox import MESSAGES, Cause
from gatewright.conversation.run_host import RunHost
from gatewright.conversation.services import Services, locked
from gatewright.conversation.shown import mark_shown
from gatewright.conversation.turn_context import TurnContext
from gatewright.errors import Busy, Conflict, ModelError, NotAllowed, StoreError
from gatewright.runtime import suspension
from gatewright.runtime.waits import ForResend, ForRetry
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
    arrival: Arrival | None = None,
    by_staff: bool = False,
) -> Turn:
    """`receipt` is the key and digest under which a repeat of this call finds its turn.

    Only a message with an `arrival` can be a typed yes. A card takes one only after a turn that
    reaches the user has ended on it, as an agent's does not.
    """
    reaches_user = not by_agent.get()
    seen = arrival.look() if arrival and reaches_user else None
    try:
        with span("turn", conversation=conversation), _queue(services, conversation, arrival):
            turn, before = _begin(services, conversation, user, "staff" if by_staff else None)
            turn.seen, turn.reaches_user = seen, reaches_user
            with _never_busy_after_a_write(turn):
                result = _replay(turn, *receipt, on_mismatch) if receipt else None
                is_repeat = result is not None
                if result is None:
                    turn.receipts.update([receipt] if receipt else [])
                    act(turn)
                    result = _conclude(turn, must_reply=True)
            if before and (not is_repeat or (receipt and receipt[0] in before.receipts)):
                _drop_held_notices(before)
    except (Busy, ModelError, StoreError):
        if arrival:
            arrival.keep()
        raise
    if arrival:
        arrival.forget()
    return result


def catch_up(turn: TurnContext) -> Turn | None:
    """Finish an interrupted turn, send a write again, end waits, expire requests, as one turn."""
    state, now = turn.state, turn.now()
    due = state.due_at(now)
    woken = [turn.inbox.wake(now), suspension.wake(state.runs, RunHost(turn)), orphans.adopt(turn)]
    if not any(woken) and (due is None or due > now):
        return None
    if state.unfinished:
        turn.receipts.update(state.unfinished.receipts)
        turn.result.include(state.unfinished.turn)
        turn.cause, turn.lines = "interrupted", [*state.unfinished.lines, *turn.lines]
    for run in state.runs:
        if isinstance(run.waits_for, ForResend | ForRetry):
            run.status = "ready"
    scheduler.expire(turn)
    with _never_busy_after_a_write(turn):
        return _conclude(turn, must_reply=False)


@contextmanager
def _never_busy_after_a_write(turn: TurnContext) -> Iterator[None]:
    """`Busy` promises that nothing has changed."""
    try:
        yield
    except Busy as busy:
        if turn.has_written:
            raise StoreError(f"A write was sent, but the call did not finish. {busy}") from busy
        raise


def _queue(services: Services, conversation: str, arrival: Arrival | None) -> ExitStack:
    """Take the lock. A message that has to wait is noted first, since its sender may give up."""
    held = ExitStack()
    if arrival:
        try:
            held.enter_context(locked(services, conversation, 0))
        except Busy:
            arrival.keep()
        else:
            return held
    held.enter_context(locked(services, conversation))
    return held


def _begin(
    services: Services, conversation: str, user: str, cause: Cause | None
) -> tuple[TurnContext, TurnContext | None]:
    """The call's own turn, and the one before it if the conversation had to catch up."""
    stored = services.store.conversation(conversation)
    if stored is None:
        new = Conversation(conversation, user, 0, 0, {}, services.clock())
        return TurnContext(services, new, cause), None
    if stored.user != user:
        raise NotAllowed("This conversation belongs to another user. Start a new one.")
    before = TurnContext(services, stored)
    # The call may yet raise, or return an earlier turn.
    before.reaches_user, before.held_notices = False, None if cause else []
    if (caught_up := catch_up(before)) is None:
        before.cause, before.held_notices = cause, None
        return before, None
    turn = TurnContext(services, before.work.conversation, cause)
    turn.has_written = before.has_written
    # Its last reply is the request in front, which this turn ends on anyway.
    ends_on_it = caught_up.waiting and not turn.state.floor
    replies = caught_up.replies[:-1] if ends_on_it else caught_up.replies
    turn.result.include(caught_up.model_copy(update={"replies": replies, "started": []}))
    return turn, before


def _drop_held_notices(before: TurnContext) -> None:
    """The call returns those replies. If this fails, the user only gets them twice."""
    with suppress(Busy, StoreError):
        for id in before.held_notices or ():
            before.services.store.subscription(MESSAGES).finish_notice(id)


def _replay(
    turn: TurnContext, key: str, digest: str, on_mismatch: Callable[[], Conflict]
) -> Turn | None:
    if (earlier := turn.services.store.turn(turn.work.conversation.id, key)) is None:
        return None
    if not earlier.turn:
        raise Conflict("That call was handled before this conversation was erased.")
    if earlier.digest != digest:
        raise on_mismatch()
    result, shown = Turn.model_validate(earlier.turn), turn.state.shown
    card = result.waiting
    if card and shown and shown.request == card.id and turn.reaches_user and not shown.reached_user:
        mark_shown(turn, card)
        turn.work.save()
    return result


def _conclude(turn: TurnContext, *, must_reply: bool) -> Turn:
    try:
        scheduler.advance(turn)
        prompts.drop_needless_offer(turn)
        if must_reply or prompts.has_news(turn):
            prompts.show_front(turn)
        if must_reply and not (turn.result.replies or turn.state.floor):
            prompts.say_where_things_stand(turn)
        late_results.show_to_staff(turn)
        result = turn.finish()
        # An event stored while this turn ran found no wait, and the wait had found no event.
        while turn.inbox.wake(turn.now(), only_new=True):
            scheduler.advance(turn)
            prompts.show_front(turn)
            result = turn.finish()
        return result
    except Exception:
        for context, answer in turn.unsaved_answers:
            late_results.keep(turn.services, turn.work.conversation.id, context, answer)
        raise
    finally:
        turn.locks.release()
