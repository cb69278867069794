"""What a router is told, and the closed set of commands that it may answer with.

There is no command for yes. The assistant trusts nothing here: it validates every slot, and drops
unknown workflows and made-up ids.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, Protocol

from gatewright.graph.table import Table
from gatewright.types import Option, Write


@dataclass(frozen=True)
class Start:
    """Start a workflow. `said` is the part of the message that asked for it.

    A choice with no value in `slots` is matched against `said` once its options exist. With
    `may_correct`, the user is asked whether it replaces that workflow's run in front.
    """

    workflow: str
    slots: Mapping[str, Any] = field(default_factory=dict)
    said: str = ""
    may_correct: bool = False


@dataclass(frozen=True)
class SetSlot:
    """Answer or correct a slot, of the first run under way that has it unless one is named.

    `add` and `remove` edit a choice of many. `clear` forgets the answer, so that it is asked for
    again. In a loop, `item` says which item's answer, from 1.
    """

    slot: str
    value: Any
    workflow: str | None = None
    mode: Literal["replace", "add", "remove", "clear"] = "replace"
    item: int | None = None


@dataclass(frozen=True)
class Cancel:
    """Never mind: drop the run in front, or the named one, and withdraw its request."""

    workflow: str | None = None


@dataclass(frozen=True)
class Clarify:
    """Offer these workflows as a numbered menu, or the first on offer if none is named."""

    workflows: tuple[str, ...] = ()


@dataclass(frozen=True)
class Repeat:
    """Show what is waiting again. Also the answer to an agreement that code did not recognise."""


@dataclass(frozen=True)
class Greet:
    """The user said hello, or asked what the assistant can do."""


@dataclass(frozen=True)
class Thank:
    """The user said thanks or goodbye."""


@dataclass(frozen=True)
class CannotHelp:
    """No workflow on offer fits."""


Command = Start | SetSlot | Cancel | Clarify | Repeat | Greet | Thank | CannotHelp


@dataclass(frozen=True)
class ActiveRun:
    """A run that has not ended."""

    workflow: Table
    waits_for: Literal["question", "confirmation", "staff", "its_turn"]
    slot: str | None = None
    """The slot that its question asks for, or one field of it, such as `passengers.0.born`."""
    answers: Mapping[str, Any] = field(default_factory=dict)
    """Its slots so far, as JSON. A choice is its key or keys."""
    options: Mapping[str, Sequence[Option]] = field(default_factory=dict)
    """The options of each choice reached so far, with `label` as a string and `words` filled."""
    item: int | None = None
    """In a loop, the item that the question is about, from 1."""


@dataclass(frozen=True)
class Situation:
    """One message and a digest of its conversation, whose size does not grow with its length."""

    message: str
    workflows: Sequence[Table]
    """Those that this user may start, in the project's order."""
    language: str = "en"
    runs: Sequence[ActiveRun] = ()
    """The run in front comes first."""
    recent: Sequence[tuple[str, str]] = ()
    """The last few lines as (role, text), oldest first, a long one cut to whole sentences."""
    known: Mapping[str, Any] = field(default_factory=dict)
    """What "that one" means: the identifier slots last discussed, by name."""
    screen: Mapping[str, Any] = field(default_factory=dict)
    """What the host says the user is looking at. A key that names a slot is a value for it."""
    now: datetime | None = None
    """When the message arrived, in the user's time zone."""
    instructions: str = ""
    """The host's own, for a model."""
    writes: Sequence[Write] = ()
    """The conversation's last few, oldest first and without results, if there is a `summary`."""
    summary: Callable[[], Mapping[str, Any]] = field(default=dict, compare=False)
    """Reads the project's summary of this user's records, once a turn. Empty if that fails."""


@dataclass(frozen=True)
class ModelCall:
    """One attempt to reach a model, kept as an event. `error` is a short code, never a key."""

    model: str
    seconds: float
    stop_reason: str | None = None
    error: str | None = None
    tools: tuple[str, ...] = ()
    """The names of the tools that it called."""
    arguments: tuple[Any, ...] = ()
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0
    request_bytes: int = 0


@dataclass(frozen=True)
class Routing:
    """A router's answer. `unavailable` means that no model answered, so the user gets a menu."""

    commands: Sequence[Command] = ()
    calls: Sequence[ModelCall] = ()
    fallback: str | None = None
    """The router that answered, when it was not the first choice."""
    unavailable: bool = False


class Router(Protocol):
    """Turns a message into commands. One router serves many threads at once."""

    def route(self, situation: Situation) -> Routing: ...
