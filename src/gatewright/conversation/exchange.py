"""One turn in progress. It buffers all that is said and done, and commits it as one."""

import secrets
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from gatewright.conversation.services import Services
from gatewright.conversation.state import State, Unfinished
from gatewright.language.text import Text, Wording
from gatewright.runtime.state import Attempt, Run
from gatewright.store.records import Changes, Conversation, JournalEntry, Notice, StoredTurn
from gatewright.types import (
    STAFF_KINDS,
    Context,
    Event,
    Request,
    RequestKind,
    RequestStatus,
    Turn,
    Write,
)

RECENT_LINES = 6
RECENT_LENGTH = 300


def new_id(prefix: str) -> str:
    return f"{prefix}_{secrets.token_hex(10)}"


class Exchange:
    def __init__(self, services: Services, conversation: Conversation) -> None:
        self.services, self.conversation = services, conversation
        self.state = State.of(conversation)
        self.seen = self.state.shown
        """What was in front before this call began, which is all that a typed yes can mean."""
        self.staff_role, self.call, self.now = services.staff_role, services.call, services.clock
        self.receipts: dict[str, str] = {}
        """The calls that get this turn back when repeated, each with its digest."""
        self.replies: list[str] = []
        self.started: list[str] = []
        self.writes: list[Write] = []
        self.pending: list[Request] = []
        self.claims = ExitStack()
        self._opened: set[str] = set()
        self._events: list[tuple[datetime, str, dict[str, object]]] = []
        self._requests: dict[str, Request] = {}
        self._journal: dict[str, JournalEntry] = {}
        self._notices: list[Notice] = []

    @property
    def wording(self) -> Wording:
        zone = self.state.timezone or self.services.timezone
        return Wording(
            self.state.language or self.services.language or "en",
            self.services.texts,
            ZoneInfo(zone) if zone else self.now().astimezone().tzinfo or UTC,
        )

    def context(self, run: Run, at: float | None) -> Context[Any]:
        wording = self.wording
        return Context(
            self.conversation.user,
            self.services.tools,
            roles=frozenset(run.roles),
            language=wording.language,
            timezone=wording.timezone,
            now=self.now() if at is None else datetime.fromtimestamp(at, UTC),
        )

    def say(self, text: Text | str, *, role: str = "assistant", request: str | None = None) -> None:
        words = self.wording.render(text)
        if role != "user":
            self.replies.append(words)
        self.record("message", role=role, text=words, **({"request": request} if request else {}))
        self.state.recent = [*self.state.recent, (role, words[:RECENT_LENGTH])][-RECENT_LINES:]

    def record(self, event: str, /, **data: object) -> None:
        self._events.append((self.now(), event, data))

    def open(
        self, kind: RequestKind, text: str, expires: timedelta | None, **fields: Any
    ) -> Request:
        now = self.now()
        request = Request(
            id=new_id("req"),
            conversation=self.conversation.id,
            user=self.conversation.user,
            kind=kind,
            text=text,
            created_at=now,
            expires_at=None if expires is None else now + expires,
            **fields,
        )
        self._requests[request.id] = request
        self._opened.add(request.id)
        # What the user is asked is in the messages. What staff are asked would be missing.
        shown = {"role": request.role, "text": text} if kind in STAFF_KINDS else {}
        self.record("request_opened", request=request.id, kind=kind, **shown)
        if kind in STAFF_KINDS:
            self.pending.append(request)
            self._notify_about("request.opened", request)
        return request

    def has_opened(self, request: Request) -> bool:
        return request.id in self._opened

    def reword(self, request: Request) -> None:
        self._requests[request.id] = request

    def close(
        self,
        request: Request,
        status: RequestStatus,
        *,
        by: str | None = None,
        how: str | None = None,
        reason: str | None = None,
    ) -> None:
        outcome = {"status": status, "closed_at": self.now(), "closed_by": by, "reason": reason}
        self._requests[request.id] = closed = request.model_copy(update=outcome)
        details = {k: v for k, v in (("by", by), ("how", how), ("reason", reason)) if v}
        self.record(
            "request_closed", request=request.id, kind=request.kind, status=status, **details
        )
        if request.kind in STAFF_KINDS:
            self.pending = [other for other in self.pending if other.id != request.id]
            self._notify_about("request.closed", closed)

    def journal(self, run: Run, attempt: Attempt, result: object = None) -> None:
        key, status = attempt.key, attempt.status
        self._journal[key] = JournalEntry(
            key,
            self.conversation.id,
            run.workflow,
            attempt.node,
            attempt.resource,
            status,
            self.now(),
        )
        if status == "running":
            if attempt.sent > 1:
                self.record("write_resent", key=key, attempt=attempt.sent)
            return
        self.record("write_finished", key=key, status=status, result=result)
        if status != "unknown":
            self._notify("write.finished", key=key, workflow=run.workflow, status=status)
        if status == "done":
            name, payload = attempt.node.rpartition(".")[2], attempt.payload.value
            self.writes.append(
                Write(key=key, workflow=run.workflow, name=name, payload=payload, result=result)
            )

    def claim(self, resource: str) -> bool:
        store = self.services.store
        if self._journal:
            # An earlier write's outcome is saved before its resource is let go.
            self.commit()
        # One resource at a time, so that two turns can never wait for each other.
        self.claims.close()
        self.claims.enter_context(store.lock(f"resource:{resource}", self.services.busy_timeout))
        return store.blocker(resource) is None

    def commit(self) -> None:
        """Save the turn so far, in a way that lets another process finish it."""
        self.state.unfinished = Unfinished(receipts=self.receipts, turn=self._turn(None))
        self._save([])

    def finish(self) -> Turn:
        turn = self._turn(self.state.front)
        self.state.unfinished = None
        stored = turn.model_dump(mode="json", exclude_defaults=True) if self.receipts else {}
        self._save([StoredTurn(key, digest, stored) for key, digest in self.receipts.items()])
        return turn

    def take_over(self, turn: Turn) -> None:
        """Report what an interrupted turn said and did as part of this one."""
        self.replies += turn.replies
        self.started += turn.started
        self.writes += turn.writes
        self.pending += turn.pending

    def _turn(self, waiting: Request | None) -> Turn:
        return Turn(
            conversation=self.conversation.id,
            replies=self.replies,
            started=self.started,
            writes=self.writes,
            waiting=waiting,
            pending=self.pending,
        )

    def _save(self, turns: list[StoredTurn]) -> None:
        now = self.now()
        saved = replace(
            self.conversation,
            revision=self.conversation.revision + 1,
            events=self.conversation.events + len(self._events),
            state=self.state.model_dump(mode="json", exclude_defaults=True),
            updated_at=now,
            active=bool(self.state.runs),
            due_at=self.state.due_at(now),
        )
        events = [
            Event(conversation=saved.id, seq=seq, at=at, kind=kind, data=data)
            for seq, (at, kind, data) in enumerate(self._events, self.conversation.events + 1)
        ]
        requests, journal = list(self._requests.values()), list(self._journal.values())
        self.services.store.commit(Changes(saved, requests, journal, events, turns, self._notices))
        self.conversation = saved
        self._events, self._requests, self._journal, self._notices = [], {}, {}, []

    def _notify_about(self, type: str, request: Request) -> None:
        fields = request.model_dump(include={"kind", "status", "workflow", "role"})
        self._notify(type, request=request.id, **fields)

    def _notify(self, type: str, **data: object) -> None:
        self._notices.append(Notice(new_id("msg"), self.conversation.id, type, self.now(), data))
