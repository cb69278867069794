"""What a run needs from the turn that it is part of."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any, Protocol

from gatewright.events import EventData, WaitEnded, WaitReminded
from gatewright.language.text import Text, Wording
from gatewright.runtime.run import Attempt, Block, Run
from gatewright.runtime.waits import ForEvent
from gatewright.types import (
    Context,
    Option,
    Refused,
    Request,
    RequestKind,
    RequestStatus,
    Signal,
    Suspension,
    WriteStatus,
)


class Host(Protocol):
    """Everything here is buffered until `commit`."""

    @property
    def wording(self) -> Wording: ...
    @property
    def staff_role(self) -> str: ...
    def context(self, run: Run, at: float | None) -> Context[Any]: ...
    def call(self, function: Callable[..., Any], *arguments: object) -> Any: ...
    def now(self) -> datetime: ...
    def say(self, text: Text | str) -> None: ...
    def record(self, event: EventData) -> None: ...
    def report(self, refused: Refused) -> None: ...
    def open(
        self, kind: RequestKind, text: Text | str, expires: timedelta | None, **fields: Any
    ) -> Request: ...
    def describe(self, run: Run, attempt: Attempt) -> tuple[Text | str, Text | str | None]:
        """A journaled write's label, and the card for its payload if there is one."""

    def pick(
        self, question: str, words: str, options: Sequence[Option], *, several: bool
    ) -> list[str]:
        """The keys that a model takes these words for. None without a model, or if it is unsure."""

    def reword(self, request: Request) -> None: ...
    def close(self, request: Request, status: RequestStatus) -> None: ...
    def suspension(self, workflow: str) -> Suspension | None: ...
    def journal(self, run: Run, attempt: Attempt, result: object = None) -> None: ...
    def journal_block(self, run: Run, block: Block, status: WriteStatus) -> None:
        """A row for each of its resources, which blocks that resource while it is running."""

    def find_signal(self, run: Run, wait: ForEvent) -> Signal | None: ...
    def take_signal(self, signal: Signal) -> None: ...
    def announce(self, event: WaitEnded | WaitReminded) -> None:
        """Record it, and tell webhooks, since no call of the user's returns what is said now."""

    def claim(self, *resources: str) -> bool:
        """Hold them until the write's outcome is committed. False if one of them is in doubt."""

    def commit(self) -> None: ...
