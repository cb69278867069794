"""The bodies that the API takes and gives, besides the assistant's own types."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from gatewright.conversation.validation import MAX_ID, MAX_TEXT
from gatewright.errors import NotFound
from gatewright.store.surrogates import encodable
from gatewright.types import Message, Request

Item = TypeVar("Item")

# Stated here for the spec. The assistant enforces them, in its own words.
Id = Annotated[str, Field(json_schema_extra={"minLength": 1, "maxLength": MAX_ID})]
Words = Annotated[str, Field(json_schema_extra={"maxLength": MAX_TEXT})]


class _Body(BaseModel):
    # Strict, so that "false" is no yes. Closed, so that a `user` in a body is seen to do nothing.
    model_config = ConfigDict(strict=True, extra="forbid")


class _FromUser(_Body):
    message_id: Id | None = Field(None, description="Repeating it returns the stored turn.")
    language: str | None = Field(None, description="Fixes the conversation's.", examples=["en"])
    timezone: str | None = Field(None, examples=["Asia/Shanghai"])


class NewMessage(_FromUser):
    text: Words = Field(examples=["Refund ORD-20000001"])
    reply_to: Id | None = Field(None, description="The request that the user was looking at.")
    screen: dict[str, Any] | None = Field(None, description="What else the user sees.")


class NewRun(_FromUser):
    workflow: Id
    slots: dict[str, Any] | None = None
    require_slots: bool = Field(False, description="Fail where a question would be asked.")


class Form(_FromUser):
    slots: dict[str, Any] = Field(description="Values by the names in the request's `fields`.")
    reply_to: Id | None = Field(None, description="The request whose form this is.")


class Decision(_Body):
    approve: bool
    reason: Words | None = Field(None, description="The user is told a rejection's reason.")
    amend: dict[str, Any] | None = Field(None, description="Other values for its `fields`.")


class Resolution(_Body):
    happened: bool
    reason: Words | None = Field(None, description="A note for the audit trail.")
    result: Any = Field(None, description="What the write returned. With it, the run goes on.")


class Answer(_Body):
    text: Words
    close: bool = Field(True, description="If false, the user's messages go to staff.")
    message_id: Id | None = Field(None, description="Repeating it returns the stored turn.")


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="Pass it as `after` for the next page. Null on the last.")


class Transcript(Page[Message]):
    waiting: Request | None = Field(description="What the user has to answer now.")


class Session(BaseModel):
    id: str = Field(description="Send it as Gatewright-Session to pick among a browser's cookies.")
    user: str
    roles: list[str]
    pages: list[str] = Field(description="The parts of the console that this person may use.")
    can_sign_out: bool


class WorkflowSummary(BaseModel):
    name: str
    title: str
    slots: list[str]
    writes: bool = Field(description="Whether it has a write or a follow-up to suspend.")


class RunSummary(BaseModel):
    id: str
    workflow: str
    taken: list[tuple[str, str]] = Field(description="Each node passed, with the edge taken.")
    waits: str | None = Field(description="The node where it is paused.")
    outcome: str | None = Field(description="How it ended. Null while it is under way.")


class Health(BaseModel):
    status: str
    stalled_conversations: int = 0


def page_of(found: Sequence[Item], limit: int, cursor: Callable[[Item], object]) -> Page[Item]:
    """`found` was fetched with one more than `limit`, which tells whether a page follows."""
    # The last release stored half surrogate pairs as they came.
    items = [encodable(one) if isinstance(one, BaseModel) else one for one in found[:limit]]
    return Page(items=items, next=str(cursor(items[-1])) if len(found) > limit else None)


def page_from(
    whole: Sequence[Item], after: str | None, limit: int, cursor: Callable[[Item], str]
) -> Page[Item]:
    cursors = [None, *map(cursor, whole)]
    if after not in cursors:
        raise NotFound(f"There is no {after!r} to go on from. Start at the first page.")
    return page_of(whole[cursors.index(after) :], limit, cursor)
