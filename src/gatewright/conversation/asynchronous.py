"""The assistant for async hosts: the same core, on worker threads."""

from __future__ import annotations

import asyncio
import inspect
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial, wraps
from typing import Any, Concatenate, Literal, ParamSpec, Self, TypeVar

from gatewright.conversation.arrivals import Arrival, queued_arrival
from gatewright.conversation.assistant import Assistant
from gatewright.conversation.services import host_loop
from gatewright.store.backend import CONNECTIONS

P = ParamSpec("P")
R = TypeVar("R")

_SEND = inspect.signature(Assistant.send)


def _contained(method: Callable[..., R], /, *args: object, **kwargs: object) -> R:
    try:
        return method(*args, **kwargs)
    except (SystemExit, asyncio.CancelledError) as error:
        # From a router or a validator. In the awaiting task, it would stop the task or the loop.
        raise RuntimeError(f"The project's code raised {type(error).__name__}.") from error


def _awaitable(
    method: Callable[Concatenate[Assistant, P], R],
    pool: Literal["message", "start", "other"] = "other",
) -> Callable[Concatenate[AsyncAssistant, P], Coroutine[Any, Any, R]]:
    @wraps(method)
    async def call(self: AsyncAssistant, /, *args: P.args, **kwargs: P.kwargs) -> R:
        loop, context = asyncio.get_running_loop(), copy_context()
        context.run(host_loop.set, loop)
        if pool == "message":
            context.run(queued_arrival.set, self._arrive(*args, **kwargs))
        work = partial(_contained, method, self._assistant, *args, **kwargs)
        return await loop.run_in_executor(self._pools[pool], context.run, work)

    return call


class AsyncAssistant:
    """Every method of `Assistant`, awaitable. Nodes that are `async def` run on the caller's loop.

    A call that is cancelled still finishes its turn. Messages and starts each have their own
    `threads`, so that a slow model or read holds up no decision.
    """

    def __init__(self, assistant: Assistant, *, threads: int = 256) -> None:
        self._assistant = assistant
        sizes = {"message": threads, "start": threads, "other": threads, "arrival": CONNECTIONS}
        self._pools = {
            name: ThreadPoolExecutor(size, f"gatewright-{name}") for name, size in sizes.items()
        }

    async def __aenter__(self) -> Self:
        await asyncio.to_thread(self._assistant.__enter__)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Wait for the turns under way, then close the assistant."""
        for step in (*(pool.shutdown for pool in self._pools.values()), self._assistant.close):
            await asyncio.to_thread(step)

    def _arrive(self, *args: Any, **kwargs: Any) -> Arrival:
        """See what is in front now, since the message may wait long for its thread."""
        call = _SEND.bind(self._assistant, *args, **kwargs).arguments
        message = call["conversation"], call["user"], call["text"], call.get("message_id")
        arrival = Arrival(self._assistant._services, *message)
        self._pools["arrival"].submit(arrival.look)
        return arrival

    send = _awaitable(Assistant.send, "message")
    start = _awaitable(Assistant.start, "start")
    fill = _awaitable(Assistant.fill)
    decide = _awaitable(Assistant.decide)
    resolve = _awaitable(Assistant.resolve)
    answer = _awaitable(Assistant.answer)
    withdraw = _awaitable(Assistant.withdraw)
    signal = _awaitable(Assistant.signal)
    unmatched_signals = _awaitable(Assistant.unmatched_signals)
    recover = _awaitable(Assistant.recover)
    end_run = _awaitable(Assistant.end_run)
    suspend = _awaitable(Assistant.suspend)
    resume = _awaitable(Assistant.resume)
    suspensions = _awaitable(Assistant.suspensions)
    pending = _awaitable(Assistant.pending)
    request = _awaitable(Assistant.request)
    waiting = _awaitable(Assistant.waiting)
    messages = _awaitable(Assistant.messages)
    history = _awaitable(Assistant.history)
    conversations = _awaitable(Assistant.conversations)
    export = _awaitable(Assistant.export)
    erase = _awaitable(Assistant.erase)
    prune = _awaitable(Assistant.prune)
