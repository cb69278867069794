"""The notices that a turn leaves for webhooks and cards: ids and statuses, never typed text."""

import random
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from typing import Literal

from gatewright.conversation.ids import new_id
from gatewright.events import EventData, RunEnded, WaitEnded, WaitReminded, WriteFinished, YesVoided
from gatewright.store.records import JournalEntry, Notice, Topic
from gatewright.types import STAFF_KINDS, Request

Cause = Literal["staff", "signal", "recovery", "interrupted"]
"""Why a turn ran, if not for a call of the user's own that will return its replies."""

MESSAGES = "webhook:messages"
"""The subscription of a webhook that has asked for `message.sent`."""
_CALL_TIME = timedelta(minutes=1)
LONGEST_PAUSE_SECONDS = 300


def retry_pause(notice: Notice) -> timedelta:
    seconds = min(2 ** min(notice.attempts - 1, 20), LONGEST_PAUSE_SECONDS)
    return timedelta(seconds=seconds * random.uniform(0.75, 1))


def cards_changed(conversation: str, now: datetime) -> Notice:
    return Notice(new_id("msg"), conversation, "cards.changed", now, {})


class Outbox:
    def __init__(self, conversation: str, clock: Callable[[], datetime]) -> None:
        self._conversation, self._clock = conversation, clock
        self.notices: list[Notice] = []
        self.published: list[tuple[Topic, Notice]] = []

    def message_sent(self, user: str, lines: Sequence[int], cause: Cause, *, hold: bool) -> str:
        """With `hold`, the user's call that is under way has time to return the lines itself."""
        data = {"user": user, "messages": [*lines], "cause": cause}
        id, wait = new_id("msg"), _CALL_TIME if hold else timedelta(0)
        notice = Notice(id, self._conversation, "message.sent", self._clock(), data, held_for=wait)
        self.published.append(("messages", notice))
        return id

    def note_changes(self, requests: Iterable[Request], events: Iterable[EventData]) -> None:
        """A card shows a staff request, and what came of it."""
        outcomes = (WriteFinished, YesVoided, RunEnded)
        if any(request.kind in STAFF_KINDS for request in requests) or any(
            isinstance(event, outcomes) for event in events
        ):
            self.published.append(("cards", cards_changed(self._conversation, self._clock())))

    def request_opened(self, request: Request) -> None:
        self._about("request.opened", request)

    def request_changed(self, type: str, request: Request) -> None:
        # Once it has escalated, it is the second role that needs telling.
        self._about(type, request.model_copy(update={"role": request.roles[-1]}))

    def request_closed(self, request: Request) -> None:
        self._about("request.closed", request)

    def write_finished(self, entry: JournalEntry) -> None:
        self._add("write.finished", key=entry.key, workflow=entry.workflow, status=entry.status)

    def wait_changed(self, event: WaitEnded | WaitReminded) -> None:
        if isinstance(event, WaitEnded):
            self._add("wait.ended", workflow=event.workflow, name=event.name, how=event.how)
        else:
            self._add("wait.reminded", workflow=event.workflow, name=event.name)

    def _about(self, type: str, request: Request) -> None:
        fields = request.model_dump(include={"kind", "status", "workflow", "role"})
        self._add(type, request=request.id, **fields)

    def _add(self, type: str, **data: object) -> None:
        self.notices.append(Notice(new_id("msg"), self._conversation, type, self._clock(), data))
