"""The rows that the store keeps besides requests and events, and one commit's worth of changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Literal

from gatewright.types import Event, HeldStatus, Request, WriteStatus


@dataclass(frozen=True)
class Conversation:
    """`state` is versioned plain JSON, the paused runs included."""

    id: str
    user: str
    revision: int
    """Counts commits. Zero means that it is not stored yet."""
    events: int
    """The `seq` of its last event."""
    state: Mapping[str, Any]
    updated_at: datetime
    active: bool = False
    """It has a run that has not ended."""
    due_at: datetime | None = None
    """When recovery should next look at it: an expiry, or at once for an unfinished write."""


@dataclass(frozen=True)
class JournalEntry:
    """One write. While `running` or `unknown`, it keeps every other write off its resource."""

    key: str
    conversation: str
    workflow: str
    node: str
    resource: str | None
    status: WriteStatus
    at: datetime


@dataclass(frozen=True)
class StoredTurn:
    """What a repeated call gets back. `digest` tells a repeat from a different call."""

    key: str
    digest: str
    turn: Mapping[str, Any]


@dataclass(frozen=True)
class StoredArrival:
    """The request that was in front when a message first came, kept until it is handled."""

    card: str | None


@dataclass(frozen=True)
class Hold:
    """A line in the list of held runs. `id` is unique in its conversation."""

    id: str
    run: str
    workflow: str
    node: str
    status: HeldStatus
    since: datetime
    name: str | None = None
    key: str | None = None
    until: datetime | None = None
    after_signal: int | None = None


NOTICE_LIFE = timedelta(days=7)
"""How long a notice waits for a webhook to take it."""


@dataclass(frozen=True)
class Notice:
    """Something to tell a webhook. `data` holds ids and statuses, never what people typed."""

    id: str
    conversation: str
    type: str
    at: datetime
    data: Mapping[str, Any]
    attempts: int = 0
    held_for: timedelta = timedelta(0)
    """How long after `at` it is first due."""


Topic = Literal["messages", "cards"]


@dataclass(frozen=True)
class Changes:
    """Saved together or not at all, and only if the stored revision is `revision - 1`."""

    conversation: Conversation
    requests: Sequence[Request] = field(default_factory=tuple)
    journal: Sequence[JournalEntry] = field(default_factory=tuple)
    events: Sequence[Event] = field(default_factory=tuple)
    turns: Sequence[StoredTurn] = field(default_factory=tuple)
    notices: Sequence[Notice] = field(default_factory=tuple)
    held: Sequence[Hold] = field(default_factory=tuple)
    released: Sequence[str] = field(default_factory=tuple)
    """The ids of the holds that have ended."""
    taken: Sequence[int] = field(default_factory=tuple)
    """The numbers of the events that have ended waits."""
    published: Sequence[tuple[Topic, Notice]] = field(default_factory=tuple)
    """Stored once for each subscriber to the topic, and so not at all if it has none."""
