"""How much one person may ask of one worker."""

import asyncio
import math
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from starlette.requests import Request

from gatewright.server.errors import Refused

MAX_BODY_BYTES = 256 * 1024
RATE_LIMIT = 600
MESSAGES_AT_ONCE = 256
MESSAGES_AT_ONCE_EACH = 32
_MINUTE = 60


class RateLimit:
    """A bucket for each user, which holds a minute's calls and refills evenly. Zero is no limit."""

    def __init__(self, per_minute: int) -> None:
        self._size = per_minute
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, user: str) -> None:
        if not self._size:
            return
        now, buckets = time.monotonic(), self._buckets
        while buckets and next(iter(buckets.values()))[1] < now - _MINUTE:
            buckets.popitem(last=False)
        left, since = buckets.pop(user, (self._size, now))
        left = min(self._size, left + (now - since) * self._size / _MINUTE)
        buckets[user] = left - (left >= 1), now
        if left < 1:
            wait = math.ceil((1 - left) * _MINUTE / self._size)
            message = f"The limit is {self._size} calls a minute. Repeat this one in {wait} s."
            raise Refused("rate_limited", message, retry_after=wait)


class UserQueues:
    """Makes one user's calls wait for each other, so that they cannot take every thread."""

    def __init__(self) -> None:
        self._places = WeakValueDictionary[str, asyncio.Semaphore]()

    def take(self, user: str) -> asyncio.Semaphore:
        return self._places.setdefault(user, asyncio.Semaphore(MESSAGES_AT_ONCE_EACH))


class ConcurrencyLimit:
    """Counts the messages under way, and refuses one for which no thread is free."""

    def __init__(self) -> None:
        self._taken = Counter[str]()

    @contextmanager
    def take(self, user: str) -> Iterator[None]:
        if self._taken[user] >= MESSAGES_AT_ONCE_EACH:
            message = f"{MESSAGES_AT_ONCE_EACH} of your messages are under way. Wait for one."
            raise Refused("rate_limited", message, retry_after=1)
        if self._taken.total() >= MESSAGES_AT_ONCE:
            raise Refused("busy", "This worker has too many messages under way. Repeat the call.")
        self._taken[user] += 1
        try:
            yield
        finally:
            self._taken[user] -= 1
            if not self._taken[user]:
                del self._taken[user]


async def body_of(request: Request) -> bytes:
    too_large = Refused("too_large", f"The body is over {MAX_BODY_BYTES:,} bytes. Send less.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > MAX_BODY_BYTES:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise too_large
    return bytes(body)
