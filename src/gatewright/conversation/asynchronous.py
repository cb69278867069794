"""The assistant for async hosts: the same core, on worker threads."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from gatewright.conversation.assistant import Assistant
from gatewright.conversation.services import host_loop

P = ParamSpec("P")
R = TypeVar("R")


def _awaitable(
    method: Callable[Concatenate[Assistant, P], R], *, slow: bool = False
) -> Callable[Concatenate[AsyncAssistant, P], Coroutine[Any, Any, R]]:
    @wraps(method)
    async def call(self: AsyncAssistant, /, *args: P.args, **kwargs: P.kwargs) -> R:
        loop, context = asyncio.get_running_loop(), copy_context()
        context.run(host_loop.set, loop)
        work = partial(method, self._assistant, *args, **kwargs)
        return await loop.run_in_executor(self._slow if slow else self._quick, context.run, work)

    return call


class AsyncAssistant:
    """Every method of `Assistant`, awaitable. Nodes that are `async def` run on the caller's loop.

    A call that is cancelled still finishes its turn. Messages have their own `threads`, so that a
    slow model holds up no decision.
    """

    def __init__(self, assistant: Assistant, *, threads: int = 256) -> None:
        self._assistant = assistant
        self._slow = ThreadPoolExecutor(threads, "gatewright-message")
        self._quick = ThreadPoolExecutor(threads, "gatewright")

    async def __aenter__(self) -> Self:
        await asyncio.to_thread(self._assistant.__enter__)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Wait for the turns under way, then close the assistant."""
        for step in (self._slow.shutdown, self._quick.shutdown, self._assistant.close):
            await asyncio.to_thread(step)

    send = _awaitable(Assistant.send, slow=True)
    start = _awaitable(Assistant.start)
    decide = _awaitable(Assistant.decide)
    resolve = _awaitable(Assistant.resolve)
    answer = _awaitable(Assistant.answer)
    withdraw = _awaitable(Assistant.withdraw)
    recover = _awaitable(Assistant.recover)
    pending = _awaitable(Assistant.pending)
    request = _awaitable(Assistant.request)
    waiting = _awaitable(Assistant.waiting)
    messages = _awaitable(Assistant.messages)
    history = _awaitable(Assistant.history)
    conversations = _awaitable(Assistant.conversations)
    export = _awaitable(Assistant.export)
    erase = _awaitable(Assistant.erase)
    prune = _awaitable(Assistant.prune)
