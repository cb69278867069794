"""Events from outside, and the runs that are held up."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel, ConfigDict, Field

from gatewright.conversation.staff_forms import event_forms
from gatewright.errors import NotAllowed
from gatewright.server.routes.parameters import (
    PAGE,
    After,
    Caller,
    Language,
    Limit,
    Search,
    wording_for,
)
from gatewright.server.schemas import Id, Page, Words, page_from, page_of
from gatewright.types import FormField, HeldRun, HeldStatus, Signal, Turn

SIGNAL_ROLE = "signal"

router = APIRouter(tags=["Waits"])


class NewSignal(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    name: Id = Field(examples=["parcel_received"])
    key: Id = Field(examples=["RET-7"])
    data: Any = Field(description="Of the type that the wait declares.")
    event_id: Id = Field(description="Repeating it stores nothing.")


class SignalReceipt(BaseModel):
    moved: bool = Field(
        description="Whether this call moved a run. The event is stored either way."
    )


class RunEnding(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")
    reason: Words | None = Field(None, description="It is kept in the history.")


@router.post("/signals")
async def send_signal(caller: Caller, body: NewSignal) -> SignalReceipt:
    """Send an event. It needs the role `signal`, or `signal:NAME` for events of one name."""
    state, who = caller.state, caller.who
    if {SIGNAL_ROLE, f"{SIGNAL_ROLE}:{body.name}"}.isdisjoint(who.roles):
        raise NotAllowed(
            f"This needs the role {SIGNAL_ROLE}, or {SIGNAL_ROLE}:NAME for this event."
        )
    async with state.decisions.take(who.user):
        turns = await state.async_assistant.signal(**dict(body))
    for turn in turns:
        state.long_polls.wake(turn.conversation)
    # What was said and written is the customer's, and not the sender's.
    return SignalReceipt(moved=bool(turns))


@router.get("/signals/forms")
async def list_signal_forms(
    caller: Caller, language: Language = None, after: After = None, limit: Limit = PAGE
) -> Page[FormField]:
    """Each event that a workflow waits for, as the form for its `data`. For staff."""
    caller.require_staff()
    forms = event_forms(caller.state.assistant.workflows, wording_for(caller, language))
    return page_from(forms, after, limit, lambda form: form.name)


@router.get("/signals/unmatched")
async def list_unmatched_signals(
    caller: Caller,
    name: str | None = None,
    after: Annotated[int | None, Query(ge=0, description="The `next` of the page before.")] = None,
    limit: Limit = PAGE,
) -> Page[Signal]:
    """The events that no run has taken, the oldest first. For staff."""
    caller.require_staff()
    listing = caller.state.assistant.unmatched_signals
    found = await caller.state.read(listing, name=name, limit=limit + 1, after=after)
    return page_of(found, limit, lambda signal: signal.number)


@router.get("/runs/held")
async def list_held_runs(
    caller: Caller,
    status: HeldStatus | None = None,
    workflow: str | None = None,
    search: Search = "",
    after: After = None,
    limit: Limit = PAGE,
) -> Page[HeldRun]:
    """The runs that are waiting, suspended or stuck, the longest held first. For staff."""
    caller.require_staff()
    found = await caller.state.read(
        caller.state.front.held_runs,
        status=status,
        workflow=workflow,
        search=search,
        limit=limit + 1,
        after=after,
    )
    return page_of(found, limit, lambda run: run.cursor)


@router.post("/conversations/{conversation}/runs/{run}/end")
async def end_run(
    caller: Caller, conversation: str, run: str, body: RunEnding | None = None
) -> Turn:
    """End a run that is held up, and open a handover for the rest. For staff."""
    caller.require_staff()
    state, actor = caller.state, caller.who.user
    async with state.decisions.take(actor):
        turn = await state.async_assistant.end_run(
            conversation, run, actor=actor, reason=body.reason if body else None
        )
    state.long_polls.wake(conversation)
    return turn
