"""The switch for an incident: stop a workflow's writes, and let them go on."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, ConfigDict, Field

from gatewright.server.routes.parameters import PAGE, After, Caller, Limit
from gatewright.server.schemas import Page, Words, page_from
from gatewright.types import Suspension

router = APIRouter(tags=["Workflows"])


class NewSuspension(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")
    reason: Words | None = Field(None, description="A note for other staff.")


class Resumed(BaseModel):
    conversations: list[str] = Field(description="Those whose runs went on.")


@router.post("/workflows/{workflow}/suspend")
async def suspend(caller: Caller, workflow: str, body: NewSuspension | None = None) -> Suspension:
    """Stop its runs before their next write, on every worker. For staff."""
    caller.require_staff()
    return await caller.state.async_assistant.suspend(
        workflow, actor=caller.who.user, reason=body.reason if body else None
    )


@router.post("/workflows/{workflow}/resume")
async def resume(caller: Caller, workflow: str) -> Resumed:
    """End its suspension, and move the runs that had stopped. For staff."""
    caller.require_staff()
    turns = await caller.state.async_assistant.resume(workflow, actor=caller.who.user)
    for turn in turns:
        caller.state.long_polls.wake(turn.conversation)
    return Resumed(conversations=[turn.conversation for turn in turns])


@router.get("/suspensions")
async def list_suspensions(
    caller: Caller,
    ended: Annotated[bool, Query(description="Those that have ended too.")] = False,
    after: After = None,
    limit: Limit = PAGE,
) -> Page[Suspension]:
    """The suspensions in force, oldest first. For staff."""
    caller.require_staff()
    found = await caller.state.async_assistant.suspensions(ended=ended)
    return page_from(found, after, limit, lambda one: f"{one.workflow}@{one.suspended_at:%F_%T.%f}")
