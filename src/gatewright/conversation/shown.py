"""Which request the user has been shown, and so what a typed yes may answer."""

from gatewright.conversation.state import Shown
from gatewright.conversation.turn_context import TurnContext
from gatewright.runtime.run import Run
from gatewright.types import Request

_VERDICTS = ("yes", "no", "true", "false")


def mark_shown(turn: TurnContext, front: Request, *, behind_a_menu: bool = False) -> None:
    """Note that this turn ends on `front`."""
    before = turn.state.shown
    if before and before.request == front.id:
        was_seen, first = before.reached_user, before.first and not before.reached_user
    else:
        was_seen, first = False, turn.requests.is_new(front)
    reached_user = was_seen or turn.reaches_user
    turn.state.shown = Shown(
        request=front.id, reached_user=reached_user, first=first, behind_a_menu=behind_a_menu
    )
    if reached_user and not was_seen:
        turn.services.shown_here(front.conversation).append(front.id)


def card_behind_a_menu(turn: TurnContext) -> Run | None:
    """The run whose card the user saw last, if all that covers it is a menu with no yes or no."""
    state, shown, front = turn.state, turn.state.shown, turn.state.front
    run = state.run_paused_on(shown.request) if shown and shown.reached_user else None
    if not (run and run.pause and run.pause.request.kind == "confirmation" and front):
        return None
    asking = [other for other in state.runs if other.asks_user]
    if state.prompt:
        return run if state.prompt.about in ("menu", "change") and asking[0] is run else None
    table = turn.services.tables.get(asking[0].workflow)
    is_aside = table is not None and not table.writes and len(asking) > 1 and asking[1] is run
    keys = {option.key.casefold() for option in front.options}
    return run if is_aside and len(keys) > 1 and keys.isdisjoint(_VERDICTS) else None


def could_have_seen(turn: TurnContext, request: Request) -> bool:
    """Whether a call had returned this card before the message arrived, and it is in front."""
    shown = turn.state.shown
    return shown is not None and shown.request == request.id == turn.seen


def was_just_shown(turn: TurnContext, request: Request) -> bool:
    """Whether, besides, no turn has come between the card's first showing and this message."""
    shown = turn.state.shown
    return could_have_seen(turn, request) and shown is not None and shown.first
