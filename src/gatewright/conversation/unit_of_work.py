"""One conversation's changes, buffered until they are saved in one transaction."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime

from gatewright.conversation.held_runs import HeldRuns
from gatewright.conversation.outbox import Outbox
from gatewright.conversation.state import State
from gatewright.events import EventData
from gatewright.store import Store
from gatewright.store.records import Changes, Conversation, JournalEntry, StoredTurn
from gatewright.store.surrogates import encodable
from gatewright.types import Event, Request


class UnitOfWork:
    def __init__(
        self, store: Store, conversation: Conversation, clock: Callable[[], datetime]
    ) -> None:
        self._store, self._clock = store, clock
        self.conversation = conversation
        self.state = State.of(conversation)
        self.outbox = Outbox(conversation.id, clock)
        self.events: list[tuple[datetime, EventData]] = []
        self.requests: dict[str, Request] = {}
        self.journal: dict[str, JournalEntry] = {}
        self.taken: list[int] = []
        self._held = HeldRuns(self.state.runs, conversation.updated_at)

    def record(self, event: EventData) -> None:
        self.events.append((self._clock(), event))

    @property
    def last_seq(self) -> int:
        return self.conversation.events + len(self.events)

    def save(self, turns: Sequence[StoredTurn] = ()) -> None:
        now = self._clock()
        saved = replace(
            self.conversation,
            revision=self.conversation.revision + 1,
            events=self.last_seq,
            state=self.state.model_dump(mode="json", exclude_defaults=True),
            updated_at=now,
            active=bool(self.state.runs),
            due_at=self.state.due_at(now),
        )
        events = [
            Event(conversation=saved.id, seq=seq, at=at, kind=data.KIND, data=data.to_json())
            for seq, (at, data) in enumerate(self.events, self.conversation.events + 1)
        ]
        events = list(map(encodable, events))
        requests, journal = list(map(encodable, self.requests.values())), [*self.journal.values()]
        held, released = self._held.changes(self.state.runs, now)
        self.outbox.note_changes(requests, (data for _, data in self.events))
        notices, published, taken = self.outbox.notices, self.outbox.published, self.taken
        self._store.commit(
            Changes(
                saved, requests, journal, events, turns, notices, held, released, taken, published
            )
        )
        self._held.saved(held, released)
        self.taken, self.outbox.published = [], []
        self.conversation = saved
        self.events, self.requests, self.journal, self.outbox.notices = [], {}, {}, []
