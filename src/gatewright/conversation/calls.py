"""Call the project's code, so that nothing it raises, and no hang past its deadline, spreads."""

import asyncio
import inspect
import logging
import threading
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future, wait
from contextvars import copy_context
from typing import Any

from gatewright.graph.deadlines import deadline_of
from gatewright.graph.declarations import name_of
from gatewright.runtime.exceptions import NodeFailed

log = logging.getLogger("gatewright")

FAILURES = (Exception, asyncio.CancelledError, SystemExit, BaseExceptionGroup)
"""What fails only the code that raised it. Anything else, such as Ctrl-C, stops the caller."""

Loop = Callable[[], asyncio.AbstractEventLoop]


class Overdue(NodeFailed):
    """The call is past its deadline and still running. `answer` gets what it returns."""

    def __init__(self, message: str, answer: Future[Any]) -> None:
        super().__init__(message)
        self.answer = answer


def call(function: Callable[..., Any], arguments: Sequence[object], loop: Loop) -> Any:
    if (seconds := deadline_of(function)) is None:
        return _call(function, arguments, loop)
    answer: Future[Any] = Future()

    def work() -> None:
        try:
            answer.set_result(_call(function, arguments, loop))
        except BaseException as error:
            answer.set_exception(error)

    # A daemon, since a call that never returns must not keep the process from ending.
    threading.Thread(target=copy_context().run, args=(work,), daemon=True).start()
    if not wait([answer], seconds).done:
        raise Overdue(f"{name_of(function)} is past its deadline of {seconds:g} s", answer)
    return answer.result()


def serve(loop: asyncio.AbstractEventLoop) -> None:
    """Run a loop until it is stopped."""
    while True:
        try:
            loop.run_forever()
        except SystemExit:
            log.exception("A task that a node started tried to exit")
        else:
            loop.close()
            return


def _call(function: Callable[..., Any], arguments: Sequence[object], loop: Loop) -> Any:
    try:
        result = function(*arguments)
        if inspect.isawaitable(result):
            result, error = asyncio.run_coroutine_threadsafe(_outcome(result), loop()).result()
            if error:
                raise error
    except FAILURES as error:
        raise NodeFailed from error
    return result


async def _outcome(result: Awaitable[Any]) -> tuple[Any, SystemExit | None]:
    try:
        return await result, None
    except SystemExit as error:
        # Left to rise out of its task, it would stop the loop for everyone.
        return None, error
