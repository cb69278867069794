"""The audit trail's events, typed. `docs/events.md` describes the JSON that they are stored as.

A field whose default is None is left out of the JSON while it is None.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Literal, TypeVar, get_args

from gatewright.types import Event, Outcome, RequestKind, RequestStatus, WriteStatus


@dataclass(frozen=True)
class _Data:
    KIND: ClassVar[str]

    def to_json(self) -> dict[str, Any]:
        optional = _OPTIONAL[self.KIND]
        return {k: v for k, v in vars(self).items() if v is not None or k not in optional}


@dataclass(frozen=True)
class MessageSaid(_Data):
    KIND = "message"
    role: Literal["user", "assistant", "staff"]
    text: str
    request: str | None = None


@dataclass(frozen=True)
class ModelCalled(_Data):
    KIND = "model_call"
    model: str
    seconds: float
    stop_reason: str | None
    error: str | None
    tools: Sequence[str]
    arguments: Sequence[Any]
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    request_bytes: int


@dataclass(frozen=True)
class Routed(_Data):
    KIND = "routed"
    commands: Sequence[str]
    fallback: str | None
    unavailable: bool


@dataclass(frozen=True)
class RunStarted(_Data):
    KIND = "run_started"
    workflow: str
    run: str


@dataclass(frozen=True)
class SlotsFilled(_Data):
    KIND = "filled"
    workflow: str
    run: str
    fields: Sequence[str]


@dataclass(frozen=True)
class PathTaken(_Data):
    KIND = "path"
    workflow: str
    run: str
    steps: Sequence[Sequence[str]]
    """Each node that was left, with the name of the edge that it was left by."""
    waits: str | None


@dataclass(frozen=True)
class NodeRefused(_Data):
    KIND = "refusal"
    workflow: str
    node: str
    code: str


@dataclass(frozen=True)
class RunEnded(_Data):
    KIND = "run_ended"
    workflow: str
    run: str
    outcome: Outcome
    node: str | None
    by: str | None = None
    """Who ended it, if staff did."""
    reason: str | None = None


@dataclass(frozen=True)
class RequestOpened(_Data):
    KIND = "request_opened"
    request: str
    kind: RequestKind
    role: str | None = None
    text: str | None = None


@dataclass(frozen=True)
class RequestEnded(_Data):
    KIND = "request_closed"
    request: str
    kind: RequestKind
    status: RequestStatus
    by: str | None = None
    how: str | None = None
    reason: str | None = None


@dataclass(frozen=True)
class Voted(_Data):
    KIND = "voted"
    request: str
    by: str
    votes: int
    count: int
    reason: str | None = None


@dataclass(frozen=True)
class Amended(_Data):
    KIND = "amended"
    request: str
    by: str
    changes: Any
    payload: Any


@dataclass(frozen=True)
class Escalated(_Data):
    KIND = "escalated"
    request: str
    role: str


@dataclass(frozen=True)
class YesVoided(_Data):
    KIND = "voided"
    request: str


@dataclass(frozen=True)
class CoverJudged(_Data):
    KIND = "covered"
    workflow: str
    node: str
    passed: bool
    agreed: Any
    payload: Any
    reason: str | None = None


@dataclass(frozen=True)
class WriteStarted(_Data):
    KIND = "write_started"
    key: str
    workflow: str
    node: str
    payload: Any
    requests: Sequence[str]
    values: Sequence[Any] | None = None
    undoes: str | None = None


@dataclass(frozen=True)
class WriteResent(_Data):
    KIND = "write_resent"
    key: str
    attempt: int


@dataclass(frozen=True)
class WriteFinished(_Data):
    KIND = "write_finished"
    key: str
    status: WriteStatus
    result: Any


@dataclass(frozen=True)
class BlockEnded(_Data):
    KIND = "block_ended"
    key: str
    workflow: str
    status: Literal["done", "undone"]


@dataclass(frozen=True)
class WriteAnsweredLate(_Data):
    KIND = "write_answered_late"
    key: str
    status: WriteStatus
    result: Any


@dataclass(frozen=True)
class WaitStarted(_Data):
    KIND = "wait_started"
    workflow: str
    run: str
    node: str
    name: str
    key: str
    until: str


@dataclass(frozen=True)
class WaitReminded(_Data):
    KIND = "wait_reminded"
    workflow: str
    run: str
    node: str
    name: str


@dataclass(frozen=True)
class WaitEnded(_Data):
    KIND = "wait_ended"
    workflow: str
    run: str
    node: str
    name: str
    key: str
    how: Literal["event", "timeout"]
    event_id: str | None = None
    data: Any = None


@dataclass(frozen=True)
class RunSuspended(_Data):
    KIND = "run_suspended"
    workflow: str
    run: str
    node: str
    by: str


@dataclass(frozen=True)
class RunResumed(_Data):
    KIND = "run_resumed"
    workflow: str
    run: str


EventData = (
    MessageSaid
    | ModelCalled
    | Routed
    | RunStarted
    | SlotsFilled
    | PathTaken
    | NodeRefused
    | RunEnded
    | RequestOpened
    | RequestEnded
    | Voted
    | Amended
    | Escalated
    | YesVoided
    | CoverJudged
    | WriteStarted
    | WriteResent
    | WriteFinished
    | WaitStarted
    | WaitReminded
    | WaitEnded
    | WriteAnsweredLate
    | BlockEnded
    | RunSuspended
    | RunResumed
)
KINDS: dict[str, type[EventData]] = {data.KIND: data for data in get_args(EventData)}
_OPTIONAL = {k: {f.name for f in fields(data) if f.default is None} for k, data in KINDS.items()}

D = TypeVar("D", bound=_Data)


def data_of(event: Event) -> EventData | None:
    """A stored event, typed. What a newer release added, a kind or a field, is passed over."""
    if (kind := KINDS.get(event.kind)) is None:
        return None
    return kind(**{f.name: event.data[f.name] for f in fields(kind) if f.name in event.data})


def of_kind(kind: type[D], events: Iterable[Event]) -> Iterator[D]:
    found = (data_of(event) for event in events if event.kind == kind.KIND)
    return (data for data in found if isinstance(data, kind))
