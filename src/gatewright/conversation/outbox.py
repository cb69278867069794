"""The notices that a turn leaves for webhooks. They hold ids and statuses, never typed text."""

from collections.abc import Callable
from datetime import datetime

from gatewright.conversation.ids import new_id
from gatewright.events import WaitEnded, WaitReminded
from gatewright.store.records import JournalEntry, Notice
from gatewright.types import Request


class Outbox:
    def __init__(self, conversation: str, clock: Callable[[], datetime]) -> None:
        self._conversation, self._clock = conversation, clock
        self.notices: list[Notice] = []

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
