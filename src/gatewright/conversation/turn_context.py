"""A turn in progress: its parts, the conversation's wording, and its two kinds of commit."""

from collections.abc import Callable
from datetime import UTC
from functools import partial
from typing import Any, Literal
from zoneinfo import ZoneInfo

from gatewright.conversation.inbox import Inbox
from gatewright.conversation.outbox import Cause
from gatewright.conversation.requests import Requests
from gatewright.conversation.resource_locks import ResourceLocks
from gatewright.conversation.services import Services
from gatewright.conversation.state import State, Unfinished
from gatewright.conversation.turn_result import TurnResult
from gatewright.conversation.unit_of_work import UnitOfWork
from gatewright.events import MessageSaid
from gatewright.language.excerpts import excerpt
from gatewright.language.text import Text, Wording
from gatewright.store.records import Conversation, StoredTurn
from gatewright.types import Context, Turn

RECENT_LINES = 6
RECENT_BYTES = 1500


class TurnContext:
    def __init__(
        self, services: Services, conversation: Conversation, cause: Cause | None = "recovery"
    ) -> None:
        self.services, self.now, self.user = services, services.clock, conversation.user
        self.work = UnitOfWork(services.store, conversation, services.clock)
        self.state, self.record = self.work.state, self.work.record
        self.result = TurnResult(conversation.id)
        # Not a method, whose cycle would keep each turn alive until the next collection.
        self._wording = partial(_wording_of, services, self.state)
        self.requests = Requests(self.work, self.result, services.clock, self._wording)
        self.inbox = Inbox(services.store, self.work)
        self.locks = ResourceLocks(services.store, services.busy_timeout)
        self.seen: str | None = None
        """The request in front when the message arrived, which is all that a typed yes can mean."""
        self.reaches_user = True
        """False if what this turn says goes to an agent, or may never be returned."""
        self.picker: Callable[..., list[str]] | None = None
        """Asks a model which option some words mean. A form's or a host's values get none."""
        self.has_written = False
        """This call has committed before a write, so it can no longer say that nothing changed."""
        self.unsaved_answers: list[tuple[Context[Any], object]] = []
        """What writes have returned since the last commit."""
        self.receipts: dict[str, str] = {}
        """The calls that get this turn back when repeated, each with its digest."""
        self.cause = cause
        self.lines: list[int] = []
        """The `seq` of each reply that is neither returned nor announced yet."""
        self.held_notices: list[str] | None = None
        """A list while catching up ahead of a user's call, which may return these replies."""

    @property
    def wording(self) -> Wording:
        return self._wording()

    def say(
        self,
        text: Text | str,
        *,
        role: Literal["user", "assistant", "staff"] = "assistant",
        request: str | None = None,
    ) -> None:
        words = self.wording.render(text)
        self.record(MessageSaid(role, words, request))
        if role != "user":
            self.result.replies.append(words)
            self.lines.append(self.work.last_seq)
        self.state.recent = [*self.state.recent, (role, excerpt(words, RECENT_BYTES))][
            -RECENT_LINES:
        ]

    def commit(self) -> None:
        """Save the turn so far, in a way that lets another process finish it."""
        so_far = self.result.build(None)
        self.state.unfinished = Unfinished(receipts=self.receipts, turn=so_far, lines=self.lines)
        self.work.save()
        self.has_written, self.unsaved_answers = True, []

    def finish(self) -> Turn:
        """Save the whole turn, and with it what a repeat of this call gets back."""
        result = self.result.build(self.state.front)
        self.state.unfinished = None
        self._announce()
        stored = result.model_dump(mode="json", exclude_defaults=True) if self.receipts else {}
        self.work.save([StoredTurn(key, digest, stored) for key, digest in self.receipts.items()])
        return result

    def _announce(self) -> None:
        lines, self.lines, held = self.lines, [], self.held_notices
        if lines and self.cause:
            id = self.work.outbox.message_sent(self.user, lines, self.cause, hold=held is not None)
            if held is not None:
                held.append(id)


def _wording_of(services: Services, state: State) -> Wording:
    zone = state.timezone or services.timezone
    return Wording(
        state.language or services.language or "en",
        services.texts,
        ZoneInfo(zone) if zone else services.clock().astimezone().tzinfo or UTC,
    )
