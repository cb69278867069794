"""The frame of every turn: lock, catch up, replay a repeat, act, move the runs, commit."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from gatewright.conversation import stack
from gatewright.conversation.exchange import Exchange
from gatewright.conversation.services import Services
from gatewright.errors import Conflict, NotAllowed
from gatewright.store.records import Conversation
from gatewright.tracing import span
from gatewright.types import Turn


def take_turn(
    services: Services,
    conversation: str,
    user: str,
    act: Callable[[Exchange], None],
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
        exchange = Exchange(
            services, stored or Conversation(conversation, user, 0, 0, {}, services.clock())
        )
        if stored and (caught_up := catch_up(exchange)):
            seen, exchange = exchange.seen, Exchange(services, exchange.conversation)
            exchange.seen = seen
            # Its last reply is the request in front, which this turn ends on anyway.
            replies = caught_up.replies[:-1] if caught_up.waiting else caught_up.replies
            exchange.take_over(caught_up.model_copy(update={"replies": replies, "started": []}))
        if receipt:
            if earlier := store.turn(conversation, receipt[0]):
                if not earlier.turn:
                    raise Conflict("That call was handled before this conversation was erased.")
                if earlier.digest != receipt[1]:
                    raise on_mismatch()
                return Turn.model_validate(earlier.turn)
            exchange.receipts.update([receipt])
        act(exchange)
        return _conclude(exchange, must_reply=True)


def catch_up(exchange: Exchange) -> Turn | None:
    """Finish an interrupted turn, send a write again, expire requests: a turn of its own."""
    state, now = exchange.state, exchange.now()
    if (due := state.due_at(now)) is None or due > now:
        return None
    if state.unfinished:
        exchange.receipts.update(state.unfinished.receipts)
        exchange.take_over(state.unfinished.turn)
    for run in state.runs:
        run.ready |= run.in_doubt is not None and run.pause is None
    stack.expire(exchange)
    return _conclude(exchange, must_reply=False)


def locked(
    services: Services, conversation: str, timeout: float | None = None
) -> AbstractContextManager[None]:
    wait = services.busy_timeout if timeout is None else timeout
    return services.store.lock(f"conversation:{conversation}", wait)


def _conclude(exchange: Exchange, *, must_reply: bool) -> Turn:
    with exchange.claims:
        stack.drive(exchange)
        stack.show_front(exchange)
        if must_reply and not exchange.replies:
            stack.say_where_things_stand(exchange)
        return exchange.finish()
