"""What the requests of one app share: the assistant, its threads, and the work between requests."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from functools import partial
from typing import ParamSpec, TypeVar

from gatewright.conversation.assistant import Assistant
from gatewright.conversation.asynchronous import AsyncAssistant
from gatewright.conversation.frontend import FrontEnd
from gatewright.graph.table import roles_of
from gatewright.integrations.channels.channel import Channel
from gatewright.server.channels import ChannelService
from gatewright.server.errors import Refused
from gatewright.server.identity import Tokens
from gatewright.server.limits import MESSAGES_AT_ONCE, ConcurrencyLimit, UserQueues
from gatewright.server.long_poll import LongPolls
from gatewright.server.webhooks import WebhookSender
from gatewright.store.records import NOTICE_LIFE

log = logging.getLogger("gatewright")
P = ParamSpec("P")
R = TypeVar("R")

RECOVERY_SECONDS = 5.0
CONVERSATION_SECONDS = 5.0
STALLED_SECONDS = 60.0
DELIVERY_SECONDS = 1.0
WATCH_SECONDS = 0.5
TIDY_SECONDS = 3600.0


class AppState:
    """Messages, starts, decisions, reads and reports each have threads of their own."""

    def __init__(
        self,
        assistant: Assistant,
        *,
        tokens: Tokens | None,
        webhook_sender: WebhookSender | None,
        public_graphs: bool,
        channels: Sequence[Channel],
    ) -> None:
        self.assistant, self.front = assistant, FrontEnd(assistant)
        self.tokens, self.public_graphs = tokens, public_graphs
        self.async_assistant = AsyncAssistant(assistant, threads=MESSAGES_AT_ONCE)
        self.concurrency = ConcurrencyLimit()
        self.starts, self.decisions = UserQueues(), UserQueues()
        self.long_polls = LongPolls()
        self.review_pages: dict[str, str] = {}
        self.staff_roles = {self.front.staff_role} | {
            role
            for table in assistant.workflows.values()
            for node in table.nodes.values()
            for role in roles_of(node)
        }
        self.channels = [ChannelService(one, assistant, self.async_assistant) for one in channels]
        self._webhook_sender = webhook_sender
        self._reading = ThreadPoolExecutor(8, "gatewright-read")
        self._reporting = ThreadPoolExecutor(2, "gatewright-report")
        self._started_at, self._has_subscribed = time.monotonic(), False
        self._tasks: list[asyncio.Task[None]] = []

    async def read(self, work: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        """Run a quick query, which waits for no lock."""
        call = partial(work, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._reading, call)

    async def report(self, work: Callable[[], R]) -> R:
        """Draw or count, which can take seconds."""
        return await asyncio.get_running_loop().run_in_executor(self._reporting, work)

    def start(self) -> None:
        """Begin the work between requests, unless it is under way."""
        if self._tasks and not self._tasks[0].done():
            return
        self.long_polls.is_closing, self._started_at = False, time.monotonic()
        jobs: list[tuple[str, float, Callable[[], Awaitable[object]]]] = [
            (
                "Recovery",
                RECOVERY_SECONDS,
                partial(self.async_assistant.recover, timeout=CONVERSATION_SECONDS),
            ),
            ("Watching for messages", WATCH_SECONDS, self._watch),
            ("Dropping old notices", TIDY_SECONDS, self._tidy),
        ]
        if self._webhook_sender or self.channels:
            jobs.append(("Subscribing", DELIVERY_SECONDS, self.subscribe))
        for channel in self.channels:
            jobs.append((f"Cards for {channel.name}", DELIVERY_SECONDS, channel.deliver))
            jobs.append((f"Clicks from {channel.name}", WATCH_SECONDS, channel.clicks.begin_due))
        if self._webhook_sender:
            deliver = partial(self._webhook_sender.deliver, self.front, self.read)
            jobs.append(("Webhook delivery", DELIVERY_SECONDS, deliver))
        # An empty context, or their spans would belong to the request that happened to be first.
        self._tasks = [asyncio.create_task(_repeat(*each), context=Context()) for each in jobs]

    async def subscribe(self) -> None:
        """Ask, once, for the notices that are stored only for those who want them."""
        if self._has_subscribed:
            return
        if self._webhook_sender:
            await self.read(self._webhook_sender.subscribe, self.front)
        for channel in self.channels:
            await channel.subscribe()
        self._has_subscribed = True

    def check_recovery(self) -> int:
        """How many conversations are stalled. Raises if recovery as a whole is."""
        health = self.front.recovery_health()
        idle = min(health.seconds_without_progress, time.monotonic() - self._started_at)
        if idle > STALLED_SECONDS:
            message = f"Recovery has made no progress for {idle:.0f} s. The log says why."
            raise Refused("recovery_stalled", message)
        return health.stalled_conversations

    async def stop(self) -> None:
        self.long_polls.close()
        tasks, self._tasks = self._tasks, []
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.gather(*(channel.finish() for channel in self.channels))

    async def _watch(self) -> None:
        if watched := self.long_polls.conversations():
            self.long_polls.compare(
                await self.read(lambda: self.front.records.last_events(watched))
            )

    async def _tidy(self) -> None:
        before = self.front.clock() - NOTICE_LIFE
        sender = self._webhook_sender

        def drop() -> int:
            queues = sender.queues(self.front) if sender else [self.front.notices]
            return sum(queue.drop_notices(before) for queue in queues)

        if (dropped := await self.read(drop)) and sender:
            log.error(
                "Dropped %d events that no webhook took in %d days", dropped, NOTICE_LIFE.days
            )


async def _repeat(name: str, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
    was_failing = False
    while True:
        try:
            await work()
            was_failing = False
        except Exception:
            if not was_failing:
                log.exception("%s failed, and will be tried again", name)
            was_failing = True
        await asyncio.sleep(seconds)
