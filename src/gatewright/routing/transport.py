"""One HTTP exchange with a provider, and what comes of it, in terms common to both APIs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from contextvars import copy_context
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any, Literal

from pydantic_core import from_json

from gatewright.routing.failures import Failure, failure_of

MAX_REPLY_BYTES = 1_000_000

Ending = Literal["complete", "cut", "overflow", "refusal", "discarded", "unknown"]


@dataclass(frozen=True)
class ToolCall:
    """`arguments` is whatever the model gave: a dict only if it was well formed."""

    id: str
    name: str
    arguments: Any


@dataclass(frozen=True)
class Reply:
    """`turn` is the reply as a message to send back, with the ids that `calls` have."""

    stop_reason: str
    ending: Ending
    calls: Sequence[ToolCall]
    turn: dict[str, Any]
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    text: str
    """What it said beside its calls. No user is ever shown it."""


def fetch(request: Callable[[], AbstractContextManager[Any]], seconds: float) -> dict[str, Any]:
    """The JSON body of an SDK's streaming response, or a Failure, within `seconds`."""
    end = monotonic() + seconds
    outcome: SimpleQueue[bytes | Exception] = SimpleQueue()

    def read() -> None:
        try:
            with request() as response:
                outcome.put(_body(response.iter_bytes(), end))
        except Exception as error:
            outcome.put(error)

    # An SDK's timeout is for each read, so a server that trickles bytes would never trip it.
    Thread(target=copy_context().run, args=(read,), name="gatewright-model", daemon=True).start()
    try:
        body = outcome.get(timeout=seconds)
    except Empty:
        raise Failure("timeout") from None
    if isinstance(body, Exception):
        raise failure_of(body)
    try:
        return fields(from_json(body, allow_inf_nan=False))
    except ValueError:
        raise Failure("malformed_reply", wait=0) from None


def _body(chunks: Iterable[bytes], end: float) -> bytes:
    body = bytearray()
    for chunk in chunks:
        body += chunk
        if monotonic() > end:
            raise Failure("timeout")
        if len(body) > MAX_REPLY_BYTES:
            raise Failure("reply_too_large")
    return bytes(body)


# Neither SDK checks a reply, so every part of one is read through these.


def fields(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def count(value: object) -> int:
    return value if type(value) is int and 0 <= value < 2**31 else 0


def short_name(value: object) -> str:
    return re.sub(r"[^\w.-]", "_", value[:64]) if isinstance(value, str) else ""


def arguments_of(value: object) -> Any:
    """Arguments as an object, whether they came as one, as JSON text or not at all."""
    if value in (None, ""):
        return {}
    if isinstance(value, str):
        with suppress(ValueError):
            return from_json(value, allow_inf_nan=False)
    return value


def call_ids(given: Iterable[object]) -> Iterator[str]:
    """The model's ids, with a new one wherever its own is missing, malformed or repeated."""
    used: set[str] = set()
    for own in given:
        usable = isinstance(own, str) and re.fullmatch(r"[\w.:-]{1,200}", own, re.ASCII)
        id, number = str(own) if usable else "", len(used)
        while not id or id in used:
            id, number = f"call{number:05}", number + 1
        used.add(id)
        yield id
