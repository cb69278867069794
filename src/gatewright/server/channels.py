"""A chat channel in the server: the route that takes its clicks, and its work between requests."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from gatewright.conversation.assistant import Assistant
from gatewright.conversation.asynchronous import AsyncAssistant
from gatewright.conversation.frontend import FrontEnd
from gatewright.errors import StoreError
from gatewright.integrations.channels.cards import Decision
from gatewright.integrations.channels.channel import Channel, Click, Unverified
from gatewright.integrations.channels.clicks import Clicks
from gatewright.integrations.channels.sender import CardSender
from gatewright.language.builtin import TEXTS
from gatewright.server.errors import Refused
from gatewright.server.limits import body_of

log = logging.getLogger("gatewright")
R = TypeVar("R")

STORING_SECONDS = 2.0
"""Both platforms wait 3 seconds for an answer."""


class ChannelService:
    def __init__(self, channel: Channel, assistant: Assistant, awaitable: AsyncAssistant) -> None:
        self.name, self._channel = channel.name, channel
        self._sender = CardSender(assistant, channel)
        self.clicks = Clicks(awaitable, FrontEnd(assistant), channel, self._sender.wording)
        self._thread = ThreadPoolExecutor(1, f"gatewright-{channel.name}")
        self._logged: set[str] = set()

    async def subscribe(self) -> None:
        await self._run(self._sender.subscribe)

    async def deliver(self) -> None:
        while await self._run(self._sender.send_next):
            pass

    async def finish(self) -> None:
        await self.clicks.finish()
        # Behind a post that is under way, which would be doubled if its id were not stored.
        await self._run(lambda: None)

    async def receive(self, request: Request) -> Response:
        try:
            found = self._channel.receive(request.headers, await body_of(request))
        except Unverified as fault:
            # Each cause once, since anyone can call this route.
            if str(fault) not in self._logged:
                log.warning("A call to /channels/%s was refused: %s.", self.name, fault)
            self._logged.add(str(fault))
            raise Refused("unauthenticated", "This call is not signed, or is too old.") from None
        if not isinstance(found, Click):
            return JSONResponse(found)
        if Decision.read(found.value) is None:
            return JSONResponse({})
        try:
            async with asyncio.timeout(STORING_SECONDS):
                await self.clicks.keep(found)
        except TimeoutError:
            raise StoreError("A click could not be stored in time.") from None
        words = self._sender.wording.render(TEXTS["click.received"])
        return JSONResponse(self._channel.acknowledge(words))

    async def _run(self, work: Callable[[], R]) -> R:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)
