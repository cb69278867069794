"""Which request the user has been shown, and so what a typed yes may answer."""

from gatewright.conversation.state import Shown
from gatewright.conversation.turn_context import TurnContext
from gatewright.types import Request


def mark_shown(turn: TurnContext, front: Request) -> None:
    """Note that this turn ends on `front`."""
    before = turn.state.shown
    if before and before.request == front.id:
        was_seen, first = before.reached_user, before.first and not before.reached_user
    else:
        was_seen, first = False, turn.requests.is_new(front)
    reached_user = was_seen or turn.reaches_user
    turn.state.shown = Shown(request=front.id, reached_user=reached_user, first=first)
    if reached_user and not was_seen:
        turn.services.shown_here(front.conversation).append(front.id)


def could_have_seen(turn: TurnContext, request: Request) -> bool:
    """Whether a call had returned this card before the message arrived, and it is in front."""
    shown = turn.state.shown
    return shown is not None and shown.request == request.id == turn.seen


def was_just_shown(turn: TurnContext, request: Request) -> bool:
    """Whether, besides, no turn has come between the card's first showing and this message."""
    shown = turn.state.shown
    return could_have_seen(turn, request) and shown is not None and shown.first
