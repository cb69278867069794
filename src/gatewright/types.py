"""The values that cross Gatewright's boundary: to a host, and to and from a node."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import UTC, date, datetime, tzinfo
from typing import Any, Generic, Literal, get_args

from pydantic import BaseModel, ConfigDict
from typing_extensions import TypeVar

from gatewright.errors import InvalidInput
from gatewright.language.text import Text

__all__ = [
    "Choice",
    "ConversationSummary",
    "Ending",
    "Escalation",
    "Event",
    "FormField",
    "HeldRun",
    "Message",
    "Refused",
    "Request",
    "Signal",
    "Suspension",
    "Turn",
    "Vote",
    "Write",
]

RequestKind = Literal["question", "confirmation", "approval", "unknown_outcome", "handover"]
RequestStatus = Literal[
    "open",
    "answered",
    "approved",
    "amended",
    "rejected",
    "void",
    "withdrawn",
    "expired",
    "resolved",
]
WriteStatus = Literal["running", "done", "refused", "unknown", "not_done"]
HeldStatus = Literal["waiting", "suspended", "stuck"]
Outcome = Literal[
    "finished",
    "declined",
    "refused",
    "failed",
    "gave_up",
    "handed_over",
    "went_on",
    "cancelled",
    "expired",
    "removed",
    "resolved",
]
FieldType = Literal[
    "text", "integer", "number", "date", "time", "datetime", "boolean", "choice", "record"
]
STAFF_KINDS: tuple[RequestKind, ...] = ("approval", "unknown_outcome", "handover")


def kinds_for(kind: str | None) -> Sequence[str]:
    """The kinds of request that `pending` lists."""
    if kind is not None and kind not in get_args(RequestKind):
        raise InvalidInput(f"The kind must be one of {', '.join(get_args(RequestKind))}.")
    return STAFF_KINDS if kind is None else [kind]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Choice(_Frozen):
    """One option of a question. Sending its `key`, or its number in the list, picks it."""

    key: str
    label: str


class FormField(_Frozen):
    """One input of a form. Pass `{name: value}` to `fill`.

    A `choice` takes the key of one of its `options`, and a `record` a mapping of its `fields`'
    names. If `many`, it takes a list of such values, with at `most` that many.
    """

    name: str
    label: str
    type: FieldType = "text"
    value: Any = None
    required: bool = True
    many: bool = False
    most: int | None = None
    options: list[Choice] = []
    fields: list[FormField] = []


class Vote(_Frozen):
    """One person's yes to an approval. Over HTTP, the customer is not told the `actor`."""

    actor: str
    at: datetime


class Escalation(_Frozen):
    """From `at`, someone with `role` may decide too. Once `reached`, it is in their inbox."""

    role: str
    at: datetime
    reached: bool = False


class Request(_Frozen):
    """Something that a person has to answer, and what became of it."""

    id: str
    conversation: str
    user: str
    kind: RequestKind
    status: RequestStatus = "open"
    workflow: str | None = None
    node: str | None = None
    text: str
    slot: str | None = None
    options: list[Choice] = []
    fields: list[FormField] = []
    """While open: a question's inputs, a confirmation's answers, or what an approver may amend."""
    payload: Any = None
    role: str | None = None
    count: int = 1
    """How many different people have to approve."""
    votes: list[Vote] = []
    barred: list[str] = []
    """Those who may not approve, because they gave an earlier approval in the run."""
    escalation: Escalation | None = None
    translations: dict[str, str] = {}
    """A staff request's `text` in each other language, since staff may not read the user's."""
    taken_by: str | None = None
    """Who is talking with the user in a handover."""
    unanswered: int = 0
    """The user's messages since a handover opened, or since staff last wrote in it."""
    created_at: datetime
    expires_at: datetime | None = None
    closed_at: datetime | None = None
    closed_by: str | None = None
    reason: str | None = None

    @property
    def roles(self) -> list[str]:
        """The roles in whose inbox it is."""
        escalated = [self.escalation.role] if self.escalation and self.escalation.reached else []
        return [self.role, *escalated] if self.role else []


class Write(_Frozen):
    """A write that finished. `key` is its idempotency key, and `result` what it returned."""

    key: str
    workflow: str
    name: str
    payload: Any = None
    result: Any = None


class Ending(_Frozen):
    """A run that ended, and how."""

    workflow: str
    outcome: Outcome


class Refused(_Frozen):
    """A node's refusal, or a value that was not taken. `field` names the answer to change."""

    workflow: str
    code: str
    message: str
    field: str | None = None


class Turn(_Frozen):
    """All that one call said and did."""

    conversation: str
    replies: list[str] = []
    started: list[str] = []
    writes: list[Write] = []
    waiting: Request | None = None
    pending: list[Request] = []
    ended: list[Ending] = []
    refusals: list[Refused] = []


class Event(_Frozen):
    """One line of a conversation's audit trail. `seq` counts from 1 within the conversation."""

    conversation: str
    seq: int
    at: datetime
    kind: str
    data: dict[str, Any]


class Message(_Frozen):
    """One line of a conversation, as the customer saw it."""

    seq: int
    at: datetime
    role: Literal["user", "assistant", "staff"]
    text: str
    request: str | None = None


class ConversationSummary(_Frozen):
    """A conversation in a list. It is `active` while a run in it has not ended."""

    id: str
    user: str
    updated_at: datetime
    active: bool


class Signal(_Frozen):
    """An event from outside, as it was sent. `number` is its place in the store's order."""

    number: int
    name: str
    key: str
    event_id: str
    at: datetime
    data: Any = None


class HeldRun(_Frozen):
    """A run that cannot go on yet, though its user has nothing to answer.

    It is `waiting` for the `event` with `key` until `until`, `suspended` before a write, or `stuck`
    on a write with no known outcome. `cursor` is its place in the list.
    """

    cursor: str
    conversation: str
    user: str
    run: str | None
    """None for a write that has been in doubt since before the upgrade to format 2."""
    workflow: str
    node: str
    status: HeldStatus
    since: datetime
    event: str | None = None
    key: str | None = None
    until: datetime | None = None


class Suspension(_Frozen):
    """A time in which a workflow sends nothing. It is in force until it has a `resumed_at`."""

    workflow: str
    suspended_by: str
    suspended_at: datetime
    reason: str | None = None
    resumed_by: str | None = None
    resumed_at: datetime | None = None


Tools = TypeVar("Tools", covariant=True, default=Any)
Payload = TypeVar("Payload", covariant=True)


@dataclass(frozen=True)
class Context(Generic[Tools]):
    """What a read, a write or a follow-up may know besides its arguments.

    In a read, `now` is the time of the message that asked for it, so that "yesterday" stays put
    when the read is redone after midnight. After a wait, it is no earlier than the wait's end.
    `key` is set in writes and follow-ups: pass it to the
    backend as the idempotency key. When a write is `resent`, an earlier send may have arrived, so
    a failure to connect no longer proves that nothing happened.
    """

    user: str
    tools: Tools
    _: KW_ONLY
    roles: frozenset[str] = frozenset()
    language: str = "en"
    timezone: tzinfo = UTC
    now: datetime = field(default_factory=lambda: datetime.now(UTC))
    key: str = ""
    resent: bool = False

    @property
    def today(self) -> date:
        return self.now.astimezone(self.timezone).date()


@dataclass(frozen=True)
class Confirmed(Generic[Payload]):
    """A payload that the user said yes to. In a workflow, only `confirm` makes one."""

    payload: Payload


@dataclass(frozen=True)
class Approved(Confirmed[Payload]):
    """A payload that has passed `approve`. There are no `approvers` if none was needed."""

    approvers: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Proposed(Generic[Payload]):
    """A payload that no user has confirmed. Only `approve` takes it."""

    payload: Payload


@dataclass(frozen=True)
class TimedOut:
    """What a wait gives when its event has not come in time."""

    _label = Text("Timed out", zh="已超时")


@dataclass(frozen=True)
class AskAgain:
    """After a refusal, ask for `slot` again. An optional slot is forgotten instead."""

    slot: str


@dataclass(frozen=True)
class Refusal:
    """A node's "no", as data. The user reads `message`; `code` is for logs and statistics.

    `next` is what follows: stop, ask a slot again, retry once (reads only), or call a person.
    From a write it must be certain that nothing happened. If it is not, raise.
    """

    code: str
    message: Text | str
    next: Literal["stop", "retry", "hand_over"] | AskAgain = "stop"


@dataclass(frozen=True)
class Option:
    """How `choose` offers one item.

    `key` must stay the same from one read to the next. `words` pick it when typed, in any
    language; left empty, the label's words do. One that is not `listed` is picked only by its
    key or its words, which lets a later step explain why it won't do.
    """

    key: str
    label: Text | str
    words: Sequence[str] = ()
    listed: bool = True
