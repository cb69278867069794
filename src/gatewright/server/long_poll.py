"""Long polls. They hold no thread, and one query a tick serves all of them."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass(eq=False)
class LongPoll:
    """`seen` is the conversation's last event when the poll looked. None: it is looking now."""

    seen: int | None = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class LongPolls:
    def __init__(self) -> None:
        self.is_closing = False
        self._watches: dict[str, set[LongPoll]] = {}

    @contextmanager
    def watch(self, conversation: str) -> Iterator[LongPoll]:
        watch = LongPoll()
        self._watches.setdefault(conversation, set()).add(watch)
        try:
            yield watch
        finally:
            self._watches[conversation].remove(watch)
            if not self._watches[conversation]:
                del self._watches[conversation]

    def conversations(self) -> list[str]:
        return list(self._watches)

    def wake(self, conversation: str) -> None:
        """After a turn on this worker."""
        for watch in self._watches.get(conversation, ()):
            watch.changed.set()

    def compare(self, last_events: Mapping[str, int]) -> None:
        """Wake those whose conversation another worker, or recovery, has moved."""
        for conversation, last in last_events.items():
            for watch in self._watches.get(conversation, ()):
                if watch.seen not in (None, last):
                    watch.changed.set()

    def close(self) -> None:
        """Answer every poll now, so that none holds up a shutdown."""
        self.is_closing = True
        for conversation in self._watches:
            self.wake(conversation)
