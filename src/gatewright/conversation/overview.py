"""A conversation as a row in a list: what it is about, and whom it waits for."""

from typing import Literal

from pydantic import Field

from gatewright.conversation.state import State
from gatewright.errors import StoreError
from gatewright.events import MessageSaid, RunStarted, of_kind
from gatewright.runtime.waits import ForResume
from gatewright.store import Store
from gatewright.store.records import Conversation
from gatewright.types import ConversationSummary

WaitsFor = Literal[
    "with_person", "handover", "unknown_outcome", "approval", "suspension", "user", "event"
]

_SUBJECT_LENGTH = 120
_EVENTS_READ = 12


class ConversationOverview(ConversationSummary):
    subject: str | None = Field(description="The start of the user's first message.")
    workflows: list[str] = Field(description="The first that were started.")
    waits_for: WaitsFor | None


def overview(store: Store, stored: Conversation) -> ConversationOverview:
    first = store.events(stored.id, kinds=["message", "run_started"], limit=_EVENTS_READ)
    said = (line.text for line in of_kind(MessageSaid, first) if line.role == "user")
    return ConversationOverview(
        id=stored.id,
        user=stored.user,
        updated_at=stored.updated_at,
        active=stored.active,
        subject=next(said, "")[:_SUBJECT_LENGTH] or None,
        workflows=[*dict.fromkeys(run.workflow for run in of_kind(RunStarted, first))],
        waits_for=_waits_for(stored),
    )


def _waits_for(stored: Conversation) -> WaitsFor | None:
    """What needs staff comes first."""
    try:
        state = State.of(stored)
    except StoreError:
        # One damaged conversation must not take the whole list down.
        return None
    asked = {run.pause.request.kind for run in state.runs if run.pause}
    holds: dict[WaitsFor, object] = {
        "with_person": state.floor,
        "handover": state.handovers,
        "unknown_outcome": "unknown_outcome" in asked,
        "approval": "approval" in asked,
        "suspension": any(isinstance(run.waits_for, ForResume) for run in state.runs),
        "user": state.front_run,
        "event": any(run.awaited for run in state.runs),
    }
    return next((name for name, is_so in holds.items() if is_so), None)
