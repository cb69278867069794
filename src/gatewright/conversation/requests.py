"""Open, reword and close requests. Each change reaches the row, the audit trail and the outbox."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from gatewright.conversation.ids import new_id
from gatewright.conversation.turn_result import TurnResult
from gatewright.conversation.unit_of_work import UnitOfWork
from gatewright.events import RequestEnded, RequestOpened
from gatewright.language.text import Text, Wording
from gatewright.types import STAFF_KINDS, Request, RequestKind, RequestStatus


class Requests:
    def __init__(
        self,
        work: UnitOfWork,
        result: TurnResult,
        clock: Callable[[], datetime],
        wording: Callable[[], Wording],
    ) -> None:
        self._work, self._result, self._clock, self._wording = work, result, clock, wording
        self._opened: set[str] = set()

    def open(
        self, kind: RequestKind, text: Text | str, expires: timedelta | None, **fields: Any
    ) -> Request:
        work, now = self._work, self._clock()
        if kind in STAFF_KINDS:
            fields.setdefault("translations", self._wording().translations(text))
        text = self._wording().render(text)
        request = Request(
            id=new_id("req"),
            conversation=work.conversation.id,
            user=work.conversation.user,
            kind=kind,
            text=text,
            created_at=now,
            expires_at=None if expires is None else now + expires,
            **fields,
        )
        work.requests[request.id] = request
        self._opened.add(request.id)
        if kind in STAFF_KINDS:
            work.record(RequestOpened(request.id, kind, request.role, text))
            work.outbox.request_opened(request)
            self._result.pending.append(request)
        else:
            # What the user is asked is in the messages already.
            work.record(RequestOpened(request.id, kind))
        return request

    def is_new(self, request: Request) -> bool:
        """Whether this turn opened it."""
        return request.id in self._opened

    def reword(self, request: Request) -> None:
        self._work.requests[request.id] = request

    def notify(self, request: Request, notice: str) -> None:
        """A staff request has changed in a way that staff are to hear of."""
        self.reword(request)
        self._work.outbox.request_changed(notice, request)

    def update(self, request: Request, notice: str) -> None:
        """The same, and the turn reports it as pending."""
        result = self._result
        self.notify(request, notice)
        result.pending = [*(other for other in result.pending if other.id != request.id), request]

    def close(
        self,
        request: Request,
        status: RequestStatus,
        *,
        by: str | None = None,
        how: str | None = None,
        reason: str | None = None,
    ) -> None:
        work, result = self._work, self._result
        outcome = {"status": status, "closed_at": self._clock(), "closed_by": by, "reason": reason}
        work.requests[request.id] = closed = request.model_copy(update={**outcome, "fields": []})
        work.record(RequestEnded(request.id, request.kind, status, by, how, reason))
        if request.kind in STAFF_KINDS:
            result.pending = [other for other in result.pending if other.id != request.id]
            work.outbox.request_closed(closed)
