"""What people have to answer, and their answers."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from gatewright.conversation import validation as check
from gatewright.conversation.aftermath import Aftermath, aftermath
from gatewright.conversation.staff_forms import amend_form, result_form
from gatewright.errors import InvalidInput, NotAllowed, RequestClosed
from gatewright.server.access import Access
from gatewright.server.routes.parameters import (
    PAGE,
    After,
    Caller,
    Language,
    Limit,
    Search,
    wording_for,
)
from gatewright.server.schemas import Answer, Decision, Page, Resolution, page_of
from gatewright.store.inbox import InboxQuery, Sort
from gatewright.store.surrogates import encodable
from gatewright.types import (
    STAFF_KINDS,
    FormField,
    Request,
    RequestKind,
    RequestStatus,
    Turn,
    kinds_for,
)

MAX_COUNT = 9999

router = APIRouter(prefix="/requests", tags=["Requests"])


class Count(BaseModel):
    open: int
    more: bool = Field(description=f"Counting stops at {MAX_COUNT:,}.")


class Outcome(Aftermath):
    result_form: FormField | None = Field(description="The `result` that `resolve` takes.")
    amend_form: list[FormField] = Field(description="What `amend` can change, or has changed.")


@router.get("")
async def list_requests(
    caller: Caller,
    kind: RequestKind | None = None,
    status: Literal[RequestStatus, "any"] = "open",
    conversation: str | None = None,
    user: Annotated[str | None, Query(description="Only this user's staff requests.")] = None,
    search: Search = "",
    sort: Sort = "oldest",
    after: After = None,
    limit: Limit = PAGE,
) -> Page[Request]:
    """The oldest first: your roles' inbox, your own of one `kind`, or all of a `conversation`."""
    wanted = None if status == "any" else status
    read = caller.state.read
    if (user, search.strip(), sort) == (None, "", "oldest"):
        found = await read(caller.requests, kind, wanted, conversation, limit + 1, after)
    elif conversation is not None or kind not in (None, *STAFF_KINDS):
        raise InvalidInput("user, search and sort are for an inbox. Drop the kind or conversation.")
    else:
        whose = user if user is None else check.name("user", user)
        query = InboxQuery(kinds_for(kind), caller.who.roles, wanted, whose, search, sort)
        cursor = after if after is None else check.name("cursor", after)
        found = await read(caller.state.front.records.inbox.page, query, limit + 1, cursor)
    return page_of(found, limit, lambda request: request.id)


@router.get("/count")
async def count_requests(caller: Caller) -> Count:
    """How many requests are open in your roles' inbox."""
    query, inbox = InboxQuery(STAFF_KINDS, caller.who.roles), caller.state.front.records.inbox
    found = await caller.state.read(inbox.count, query, MAX_COUNT + 1)
    return Count(open=min(found, MAX_COUNT), more=found > MAX_COUNT)


@router.get("/{id}/outcome")
async def get_outcome(caller: Caller, id: str, language: Language = None) -> Outcome:
    """What came of a staff request: whether its write was done. For those who could decide it."""
    state = caller.state
    request = await state.read(caller.request, id)
    if not (caller.sees_all or caller.is_theirs(request)):
        raise NotAllowed("This is for staff, and for the request's role.")
    history = await state.read(state.front.records.events, request.conversation)
    found = aftermath(request, history, state.assistant.workflows.get(request.workflow or ""))
    if not caller.sees_all:
        found.told = []
    tables, wording = state.assistant.workflows, wording_for(caller, language)
    terms = amend_form(tables, request, found.offered, wording) if request.role else []
    result = result_form(tables, request, wording)
    return encodable(Outcome(**dict(found), result_form=result, amend_form=terms))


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
