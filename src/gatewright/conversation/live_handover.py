"""A person talks with the user. Meanwhile the assistant neither answers nor acts on messages."""

from datetime import timedelta

from gatewright.conversation import prompts
from gatewright.conversation.state import Floor, StaffSpoke
from gatewright.conversation.turn_context import TurnContext
from gatewright.language.builtin import TEXTS
from gatewright.language.script import fold, squash
from gatewright.types import Request, RequestStatus

IDLE = timedelta(minutes=30)
"""With no message from either side, after which the assistant takes the conversation back."""


def find(turn: TurnContext, id: str) -> Request | None:
    return next((request for request in turn.state.handovers if request.id == id), None)


def answer(turn: TurnContext, request: Request, text: str, *, actor: str, close: bool) -> None:
    state, floor = turn.state, turn.state.floor
    prompts.close(turn, "void")
    # What the user types next answers this person, and not the card that they saw before.
    state.shown = None
    if text:
        turn.say(text, role="staff")
    if not close:
        if floor and floor.request != request.id:
            _change(turn, _holder(turn), taken_by=None)
        state.floor = Floor(request=request.id, until=turn.now() + IDLE)
        _change(turn, request, taken_by=actor, unanswered=0)
        return
    _close(turn, request, "answered", actor)
    if floor is None:
        state.staff_spoke = StaffSpoke(role=request.role)
    elif floor.request == request.id:
        _give_back(turn, request, frees_card=not fold(text).rstrip().endswith("?"))


def hear(turn: TurnContext, text: str) -> bool:
    """Tell staff that the user has written. True if the message is for them alone."""
    floor, leaving = turn.state.floor, turn.wording.render(TEXTS["person.leave"])
    if turn.state.handovers and squash(text) == squash(leaving):
        turn.say(text, role="user")
        leave(turn, _holder(turn) if floor else turn.state.handovers[-1])
        return True
    for request in [_holder(turn)] if floor else list(turn.state.handovers):
        _change(turn, request, unanswered=request.unanswered + 1)
    if floor:
        turn.say(text, role="user")
        floor.until = turn.now() + IDLE
    return floor is not None


def leave(turn: TurnContext, request: Request) -> None:
    """The user goes back to the assistant. What staff owe them stays in the inbox."""
    had_floor = turn.state.floor is not None and turn.state.floor.request == request.id
    if request.payload is None:
        _close(turn, request, "withdrawn", turn.user)
    else:
        _change(turn, request, taken_by=None)
    if had_floor:
        _give_back(turn, request, frees_card=True)
    elif turn.state.floor is None:
        turn.say(TEXTS["person.back" if request.payload is None else "person.waiting"])


def expire(turn: TurnContext) -> None:
    """A handover that staff have yet to answer, or to finish, goes back to their inbox."""
    if (floor := turn.state.floor) is None or floor.until > turn.now():
        return
    request = _holder(turn)
    stays = request.unanswered > 0 or request.payload is not None
    if stays:
        _change(turn, request, taken_by=None)
    else:
        _close(turn, request, "expired", None)
    _give_back(turn, request, frees_card=False)
    if stays:
        turn.say(TEXTS["person.waiting"])


def _give_back(turn: TurnContext, request: Request, *, frees_card: bool) -> None:
    turn.state.floor = None
    turn.state.staff_spoke = StaffSpoke(role=request.role, frees_card=frees_card)
    turn.say(TEXTS["person.back"])


def _holder(turn: TurnContext) -> Request:
    request = find(turn, turn.state.floor.request) if turn.state.floor else None
    assert request is not None
    return request


def _change(turn: TurnContext, request: Request, **fields: object) -> None:
    changed, state = request.model_copy(update=fields), turn.state
    state.handovers = [changed if one.id == request.id else one for one in state.handovers]
    if changed.unanswered == 1 and not request.unanswered:
        turn.requests.notify(changed, "request.replied")
    else:
        turn.requests.reword(changed)


def _close(turn: TurnContext, request: Request, status: RequestStatus, by: str | None) -> None:
    turn.state.handovers = [one for one in turn.state.handovers if one.id != request.id]
    turn.requests.close(request.model_copy(update={"unanswered": 0}), status, by=by)
