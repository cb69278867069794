"""What people have to answer, and their answers."""

from collections.abc import Awaitable, Callable
from typing import Literal

from fastapi import APIRouter

from gatewright.errors import RequestClosed
from gatewright.server.access import Access
from gatewright.server.routes.parameters import PAGE, After, Caller, Limit
from gatewright.server.schemas import Answer, Decision, Page, Resolution, page_of
from gatewright.types import Request, RequestKind, RequestStatus, Turn

router = APIRouter(prefix="/requests", tags=["Requests"])


@router.get("")
async def list_requests(
    caller: Caller,
    kind: RequestKind | None = None,
    status: Literal[RequestStatus, "any"] = "open",
    conversation: str | None = None,
    after: After = None,
    limit: Limit = PAGE,
) -> Page[Request]:
    """The oldest first: your roles' inbox, your own of one `kind`, or all of a `conversation`."""
    wanted = None if status == "any" else status
    found = await caller.state.read(caller.requests, kind, wanted, conversation, limit + 1, after)
    return page_of(found, limit, lambda request: request.id)


@router.get("/{id}")
async def get_request(caller: Caller, id: str) -> Request:
    """One request, and what became of it."""
    return await caller.state.read(caller.request, id)


@router.post("/{id}/decide")
async def decide(caller: Caller, id: str, body: Decision) -> Turn:
    """Answer a confirmation as its user, or an approval as someone else with its role."""
    return await _act(
        caller, id, caller.state.async_assistant.decide, **_as_actor(caller), **dict(body)
    )


@router.post("/{id}/resolve")
async def resolve(caller: Caller, id: str, body: Resolution) -> Turn:
    """Settle an unknown outcome, after checking in the backend."""
    # A result of null is a result.
    given = body.model_dump(exclude_unset=True)
    return await _act(
        caller, id, caller.state.async_assistant.resolve, **_as_actor(caller), **given
    )


@router.post("/{id}/answer")
async def answer(caller: Caller, id: str, body: Answer) -> Turn:
    """Reply to the user in a handover, and close it or go on talking."""
    return await _act(
        caller, id, caller.state.async_assistant.answer, **_as_actor(caller), **dict(body)
    )


@router.post("/{id}/withdraw")
async def withdraw(caller: Caller, id: str) -> Turn:
    """End your own run that waits on this request, or leave this handover."""
    return await _act(caller, id, caller.state.async_assistant.withdraw, user=caller.who.user)


def _as_actor(caller: Access) -> dict[str, object]:
    return {"actor": caller.who.user, "roles": caller.who.roles}


async def _act(
    caller: Access, id: str, call: Callable[..., Awaitable[Turn]], **arguments: object
) -> Turn:
    state = caller.state
    request = await state.read(caller.request, id)
    try:
        async with state.decisions.take(caller.who.user):
            turn = await call(id, **arguments)
    except RequestClosed:
        # The assistant's message names whoever closed it, which a customer is not told.
        closed = await state.read(caller.request, id)
        by = f" by {closed.closed_by}" if closed.closed_by else ""
        message = f"Request {id} is closed: {closed.status}{by}. Nothing was changed."
        raise RequestClosed(message) from None
    state.long_polls.wake(turn.conversation)
    return caller.share_of(turn, request)
