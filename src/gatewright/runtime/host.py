"""What a run needs from the turn that it is part of, and the ways in which it stops."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal, Protocol

from gatewright.language.text import Text, Wording
from gatewright.runtime.state import Attempt, Run
from gatewright.types import Context, Request, RequestKind, RequestStatus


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
    def record(self, event: str, /, **data: object) -> None: ...
    def open(
        self, kind: RequestKind, text: str, expires: timedelta | None, **fields: Any
    ) -> Request: ...
    def reword(self, request: Request) -> None: ...
    def close(self, request: Request, status: RequestStatus) -> None: ...
    def journal(self, run: Run, attempt: Attempt, result: object = None) -> None: ...
    def claim(self, resource: str) -> bool:
        """Hold the resource until this write's outcome is committed. False if one is in doubt."""

    def commit(self) -> None: ...


Outcome = Literal[
    "finished",
    "declined",
    "refused",
    "failed",
    "gave_up",
    "handed_over",
    "went_on",
    "cancelled",
    "expired",
    "removed",
    "resolved",
]


@dataclass
class Ended(Exception):
    """How a run ended. It is raised where no edge leads out: from a fault, or a spent count."""

    outcome: Outcome
    target: str | None = None
    """The workflow to go on to, or the role to hand over to."""


class Waiting(Exception):
    """The run cannot move until a person or a backend answers."""


class Stale(Exception):
    """A stored result no longer fits its type, or may be out of date. The run is rebuilt."""


class NodeFailed(Exception):
    """The project's own code raised."""
