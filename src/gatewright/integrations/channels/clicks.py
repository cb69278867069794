"""A click is stored, acknowledged, and then carried out, so it outlives a slow write or a crash."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from datetime import timedelta
from typing import TypeVar
from weakref import WeakValueDictionary

from gatewright.conversation.asynchronous import AsyncAssistant
from gatewright.conversation.frontend import FrontEnd
from gatewright.conversation.ids import new_id
from gatewright.conversation.outbox import cards_changed, retry_pause
from gatewright.errors import Conflict, NotAllowed, NotFound, RequestClosed
from gatewright.integrations.channels.cards import Decision, digest_of, text_of
from gatewright.integrations.channels.channel import TIMEOUT_SECONDS, Channel, Click
from gatewright.integrations.channels.sender import REPLY
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text, Wording
from gatewright.runtime.consent import is_among
from gatewright.store.cards import PostedCard
from gatewright.store.records import Notice
from gatewright.store.subscriptions import Subscription
from gatewright.types import Request

log = logging.getLogger("gatewright")
R = TypeVar("R")

AT_ONCE = 32
ATTEMPTS = 5
GRACE_SECONDS = 30
# A dead worker's clicks are free again after it. A live one's may be repeated, which is harmless.
_LEASE = timedelta(seconds=30)


class Clicks:
    def __init__(
        self, assistant: AsyncAssistant, front: FrontEnd, channel: Channel, wording: Wording
    ) -> None:
        self._assistant, self._front = assistant, front
        self._channel, self._wording = channel, wording
        # Its own, so that no search or slow platform delays an acknowledgement.
        self._threads = ThreadPoolExecutor(8, f"gatewright-{channel.name}-clicks")
        self._under_way: dict[str, asyncio.Task[None]] = {}
        self._turns: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    async def keep(self, click: Click) -> None:
        notice = Notice(new_id("msg"), "", "card.clicked", self._front.clock(), asdict(click))
        await self._run(lambda: self._queue().add_notices([notice]))

    async def begin_due(self) -> None:
        if (room := AT_ONCE - len(self._under_way)) <= 0:
            return
        due = await self._run(
            lambda: self._queue().claim_notices(self._front.clock(), _LEASE, room)
        )
        for notice in due:
            if notice.id not in self._under_way:
                self._under_way[notice.id] = asyncio.create_task(self._handle(notice))

    async def finish(self) -> None:
        """Give the decisions under way time to end, so that no write is cut off."""
        if tasks := [*self._under_way.values()]:
            await asyncio.wait(tasks, timeout=GRACE_SECONDS)
        for task in tasks:
            task.cancel()

    async def _handle(self, notice: Notice) -> None:
        click = Click(**notice.data)
        try:
            # One person's clicks on one card count in the order that they came.
            async with self._turns.setdefault((click.message, click.user), asyncio.Lock()):
                await self._attempt(notice, click)
        except Exception:
            log.exception("A click could not be settled, and will be tried again")
        finally:
            del self._under_way[notice.id]

    async def _attempt(self, notice: Notice, click: Click) -> None:
        decision = Decision.read(click.value)
        assert decision is not None
        request = await self._run(lambda: self._front.records.request(decision.request))
        try:
            refusal = await self._decide(click, decision, request)
        except Exception:
            log.exception("The click of %s on %s failed", click.user, decision.request)
            if notice.attempts < ATTEMPTS:
                later = self._front.clock() + retry_pause(notice)
                await self._run(lambda: self._queue().delay_notice(notice.id, later))
                return
            refusal = TEXTS["click.failed"]
        await self._run(lambda: self._settle(notice, click, request, refusal))

    async def _decide(
        self, click: Click, decision: Decision, request: Request | None
    ) -> Text | None:
        """Why the click does not count, if it doesn't."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            person = await self._channel.identify(click.user)
        if person is None:
            log.warning("%s clicked in %s, and is not in staff", click.user, self._channel.name)
            return TEXTS["click.stranger"]
        if request is None or request.kind != "approval":
            return TEXTS["click.closed"]
        is_as_shown = decision.text_digest == digest_of(text_of(request, self._wording))
        if request.status == "open" and not is_as_shown:
            return TEXTS["click.outdated"]
        try:
            await self._assistant.decide(
                request.id, approve=decision.approve, actor=person.user, roles=person.roles
            )
        except NotAllowed:
            return TEXTS["click.not_allowed"](roles=" / ".join(request.roles))
        except (RequestClosed, NotFound):
            return TEXTS["click.closed"]
        except Conflict:
            if not is_among(person.user, (vote.actor for vote in request.votes)):
                raise
            return TEXTS["click.voted"]
        return None

    def _settle(
        self, notice: Notice, click: Click, request: Request | None, refusal: Text | None
    ) -> None:
        front, name, notices = self._front, self._channel.name, []
        if request:
            # A post whose answer was lost left a card that only a click can tell us of.
            card = PostedCard(request.conversation, click.message, request.id, click.chat)
            front.cards(name).keep_if_new(card)
            notices.append(cards_changed(request.conversation, front.clock()))
        if refusal:
            data = {"click": notice.data, "words": self._wording.render(refusal)}
            notices.append(Notice(notice.id, "", REPLY, front.clock(), data))
        front.subscription(name).add_notices(notices)
        self._queue().finish_notice(notice.id)

    def _queue(self) -> Subscription:
        return self._front.subscription(f"{self._channel.name}:clicks")

    async def _run(self, work: Callable[[], R]) -> R:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)
