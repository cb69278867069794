"""What a run can wait for. Each kind says when recovery has to look at it."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from gatewright.runtime.record import Record
from gatewright.runtime.terms import Terms
from gatewright.types import Request

# No `kind` has a default, because defaults are left out of the stored JSON.


class ForPerson(Record):
    kind: Literal["person"]
    request: Request
    subject: str
    """What exactly is asked: an answer's key, a payload's digest or a write's key."""
    verbs: list[str] = Field(default_factory=list)
    terms: Terms | None = None
    """What a yes to a card is bound to, besides `subject`."""

    def due_at(self, now: datetime) -> datetime | None:
        escalation = self.request.escalation
        # An approval escalates before it expires.
        return escalation.at if escalation and not escalation.reached else self.request.expires_at


class ForResend(Record):
    """A write got no answer, and is to be sent again with its key."""

    kind: Literal["resend"]
    not_before: datetime | None = None

    def due_at(self, now: datetime) -> datetime | None:
        return self.not_before or now


class ForRetry(Record):
    """The run was postponed, and will go over its stage again."""

    kind: Literal["retry"]
    node: str | None = None
    tries: int = 0
    not_before: datetime | None = None

    def due_at(self, now: datetime) -> datetime:
        return self.not_before or now


class ForEvent(Record):
    """An event from outside. Its key and its deadline are fixed when the wait begins."""

    kind: Literal["event"]
    id: str
    name: str
    key: str
    since: datetime
    until: datetime
    remind_at: datetime | None = None

    def due_at(self, now: datetime) -> datetime:
        return self.remind_at or self.until


class ForResume(Record):
    """Its workflow is suspended. The store lists the run for recovery once that has ended."""

    kind: Literal["resume"]
    node: str

    def due_at(self, now: datetime) -> datetime | None:
        return None


Wait = ForPerson | ForEvent | ForResend | ForRetry | ForResume
