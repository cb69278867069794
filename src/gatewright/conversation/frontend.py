"""What the front ends (CLI, server, test kit, integrations) may use beyond the public API.

They change a conversation only through `Assistant`. This adds its settings and read-only queries.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from gatewright.conversation import signals
from gatewright.conversation import validation as check
from gatewright.conversation.agents import as_agent
from gatewright.conversation.arrivals import Arrival
from gatewright.conversation.assistant import Assistant
from gatewright.conversation.overview import ConversationOverview, overview
from gatewright.conversation.recovery import RecoveryHealth
from gatewright.conversation.scheduler import answers_of, may_start
from gatewright.conversation.state import State
from gatewright.conversation.statistics import Statistics, statistics
from gatewright.conversation.unit_of_work import UnitOfWork
from gatewright.events import EventData
from gatewright.language.text import Wording
from gatewright.runtime.progress import watch_nodes
from gatewright.store.cards import PostedCards
from gatewright.store.inbox import StaffInbox
from gatewright.store.records import Changes, Conversation, Notice
from gatewright.store.subscriptions import Subscription
from gatewright.types import Event, HeldRun, HeldStatus, Request, Turn

if TYPE_CHECKING:
    from gatewright.review.diff.findings import PausedRun

__all__ = ["FrontEnd", "Statistics", "as_agent", "may_start", "watch_events", "watch_nodes"]


class Records(Protocol):
    """The store's queries that change nothing and wait for no lock."""

    inbox: StaffInbox

    def conversation(self, id: str) -> Conversation | None: ...
    def conversations(
        self,
        *,
        user: str | None = ...,
        limit: int = ...,
        before: str | None = ...,
        before_at: datetime | None = ...,
        search: str = ...,
    ) -> list[Conversation]: ...
    def last_events(self, conversations: Sequence[str]) -> Mapping[str, int]: ...
    def request(self, id: str) -> Request | None: ...
    def requests(
        self,
        *,
        kinds: Sequence[str] | None = ...,
        status: str | None = ...,
        roles: Sequence[str] | None = ...,
        conversation: str | None = ...,
        user: str | None = ...,
        limit: int | None = ...,
        after: str | None = ...,
    ) -> list[Request]: ...
    def events(
        self,
        conversation: str,
        *,
        after: int = ...,
        kinds: Sequence[str] | None = ...,
        limit: int | None = ...,
    ) -> list[Event]: ...


class Notices(Protocol):
    """The outbox, from the side of whoever delivers it."""

    def claim_notices(self, now: datetime, lease: timedelta, limit: int) -> list[Notice]: ...
    def finish_notice(self, id: str) -> None: ...
    def delay_notice(self, id: str, until: datetime) -> None: ...
    def drop_notices(self, before: datetime) -> int: ...


class FrontEnd:
    def __init__(self, assistant: Assistant) -> None:
        self._services = services = assistant._services
        self._recovery = assistant._recovery
        self.texts, self.language, self.clock = services.texts, services.language, services.clock
        self.staff_role, self.db = services.staff_role, services.db
        self.router, self.tools = services.router, services.tools
        self.out_of_scope, self.instructions = services.out_of_scope, services.instructions

    @property
    def records(self) -> Records:
        return self._services.store

    @property
    def notices(self) -> Notices:
        return self._services.store

    def subscription(self, name: str) -> Subscription:
        return self._services.store.subscription(name)

    def cards(self, channel: str) -> PostedCards:
        return self._services.store.cards(channel)

    def lock_cards(self, channel: str, conversation: str) -> AbstractContextManager[None]:
        """Raises `Busy` at once if another worker has them. It holds up no turn."""
        return self._services.store.lock(f"cards:{channel}:{conversation}", 0)

    def waiting(self, stored: Conversation) -> Request | None:
        """The request that the user has to answer, as of that very record."""
        return State.of(stored).front

    def owner(self, conversation: str) -> str | None:
        stored = self._services.store.conversation(check.name("conversation", conversation))
        return stored.user if stored else None

    def wording(self, conversation: str) -> Wording:
        """In the conversation's language."""
        stored = self._services.store.conversation(conversation)
        language = State.of(stored).language if stored else None
        return Wording(language or self.language or "en", self.texts)

    def turn_of_message(self, conversation: str, message_id: str) -> Turn | None:
        return self._stored_turn(conversation, f"m:{message_id}")

    def turn_of_decision(self, conversation: str, confirmation: str) -> Turn | None:
        return self._stored_turn(conversation, confirmation)

    def _stored_turn(self, conversation: str, key: str) -> Turn | None:
        stored = self._services.store.turn(conversation, key)
        return Turn.model_validate(stored.turn) if stored and stored.turn else None

    def question_to_continue(
        self, conversation: str, workflow: str, slots: Mapping[str, Any]
    ) -> str | None:
        """The open question of a run of `workflow` whose answers `slots` only repeat or add to."""
        stored = self._services.store.conversation(conversation)
        for run in State.of(stored).runs if stored else ():
            if run.workflow == workflow and run.pause and run.pause.request.kind == "question":
                answers = answers_of(run)
                if all(answers.get(name, value) == value for name, value in slots.items()):
                    return run.pause.request.id
        return None

    def arrival(self, conversation: str, user: str, text: str, message_id: str | None) -> Arrival:
        """For a message that is turned away, and will be sent again."""
        return Arrival(self._services, conversation, user, text, message_id)

    def recovery_health(self) -> RecoveryHealth:
        return self._recovery.health()

    def held_runs(
        self,
        *,
        status: HeldStatus | None = None,
        workflow: str | None = None,
        limit: int = 50,
        after: str | None = None,
        search: str = "",
    ) -> list[HeldRun]:
        """The runs that are waiting, suspended or stuck, the longest held first.

        `after` is the `cursor` of the last one on the page before. Each word of `search` must be
        part of the user's id or of the event's key.
        """
        return signals.held_runs(self._services.store, status, workflow, limit, after, search)

    def statistics(
        self, since: datetime | None = None, until: datetime | None = None
    ) -> Statistics:
        return statistics(self._services, since, until)

    def overview(self, stored: Conversation) -> ConversationOverview:
        return overview(self._services.store, stored)

    def preview_deploy(self) -> list[PausedRun]:
        from gatewright.conversation.deploy_preview import preview_deploy

        return preview_deploy(self._services)

    @contextmanager
    def intercept(
        self,
        *,
        commit: Callable[[Callable[[Changes], None], Changes], None],
        call: Callable[..., Any],
    ) -> Iterator[None]:
        """For crash tests: wrap each commit, and each call to the project's code.

        Both wrappers get the real function, and then its arguments.
        """
        from unittest.mock import patch

        services, store = self._services, self._services.store
        with (
            patch.object(store, "commit", partial(commit, store.commit)),
            patch.object(services, "call", partial(call, services.call)),
        ):
            yield


@contextmanager
def watch_events(listener: Callable[[EventData], None]) -> Iterator[None]:
    """For the test kit: tell `listener` of each event, whichever assistant records it."""
    from unittest.mock import patch

    record = UnitOfWork.record

    def record_and_tell(work: UnitOfWork, event: EventData) -> None:
        listener(event)
        record(work, event)

    with patch.object(UnitOfWork, "record", record_and_tell):
        yield
