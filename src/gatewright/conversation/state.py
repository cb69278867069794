"""What a conversation keeps between turns. Its size does not grow with the number of turns."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field, ValidationError

from gatewright.conversation.migrations import VERSION, upgrade
from gatewright.errors import StoreError
from gatewright.events import WriteAnsweredLate
from gatewright.runtime.record import Record
from gatewright.runtime.run import Run
from gatewright.store.records import Conversation
from gatewright.store.surrogates import encodable
from gatewright.types import Request, Turn, Write

_NEWER = "A newer Gatewright saved this conversation. Upgrade this one."
_UNKNOWN_NAMES = ("extra_forbidden", "union_tag_invalid", "literal_error")


class SecondRequest(Record):
    """Slots for a workflow that is under way, until the user says whether they correct `run`."""

    run: str
    workflow: str
    slots: dict[str, Any]


class Prompt(Record):
    """A question of the assistant's own. It lasts until the next message."""

    request: Request
    about: Literal["menu", "change", "person", "stop", "second"]
    said: str = ""
    second: SecondRequest | None = None


class Shown(Record):
    """The request that the last turn ended on. `shown.py` keeps it."""

    request: str
    reached_user: bool = True
    """False while only an agent has been given it, or no call has returned it."""
    first: bool = False
    """Nothing has been said since its first showing."""
    behind_a_menu: bool = False
    """It is a card, and the turn ended on a menu that said it could still be answered."""


class Floor(Record):
    """The handover whose person gets the user's messages, unless it is still idle at `until`."""

    request: str
    until: datetime


class StaffSpoke(Record):
    """The user has not written since a person did, so their yes or no is for that person."""

    role: str | None
    frees_card: bool = False
    """The person has visibly left with no question open, so a card shown since takes its answer."""


class Unfinished(Record):
    """A turn that committed before a write. Whoever finds this finishes the turn."""

    receipts: dict[str, str]
    turn: Turn
    lines: list[int] = Field(default_factory=list)
    """The `seq` of each reply so far, which nobody has been given."""


class State(Record):
    version: int
    runs: list[Run] = Field(default_factory=list)
    """The stack: the first that asks the user something is in front."""
    language: str | None = None
    language_is_fixed: bool = False
    timezone: str | None = None
    recent: list[tuple[str, str]] = Field(default_factory=list)
    known: dict[str, Any] = Field(default_factory=dict)
    writes: list[Write] = Field(default_factory=list)
    """The last few, for the project's summary."""
    failures: int = 0
    prompt: Prompt | None = None
    shown: Shown | None = None
    handovers: list[Request] = Field(default_factory=list)
    floor: Floor | None = None
    staff_spoke: StaffSpoke | None = None
    late_results: list[WriteAnsweredLate] = Field(default_factory=list)
    """Kept while their writes are `running`, when staff have no request to see them in."""
    unfinished: Unfinished | None = None

    @classmethod
    def of(cls, conversation: Conversation) -> "State":
        try:
            if conversation.state.get("version", VERSION) > VERSION:
                raise StoreError(_NEWER)
            # A field that this release passed over would be lost at its next save: a gate, perhaps.
            return cls.model_validate(upgrade(conversation.state), extra="forbid")
        except (ValidationError, LookupError, TypeError) as error:
            faults = error.errors() if isinstance(error, ValidationError) else []
            if any(fault["type"] in _UNKNOWN_NAMES for fault in faults):
                raise StoreError(_NEWER) from error
            raise StoreError(
                f"Conversation {conversation.id} is damaged. Restore the database from a backup."
            ) from error

    @property
    def front_run(self) -> Run | None:
        return next((run for run in self.runs if run.asks_user), None)

    @property
    def front(self) -> Request | None:
        """The one request that the user has to answer now."""
        holder = self.prompt or ((run := self.front_run) and run.pause)
        return encodable(holder.request) if holder else None

    def run_paused_on(self, request: str) -> Run | None:
        return next((r for r in self.runs if r.pause and r.pause.request.id == request), None)

    def due_at(self, now: datetime) -> datetime | None:
        if self.unfinished:
            return now
        times = [run.waits_for.due_at(now) for run in self.runs if run.waits_for]
        times.append(self.prompt.request.expires_at if self.prompt else None)
        times.append(self.floor.until if self.floor else None)
        return min(filter(None, times), default=None)
