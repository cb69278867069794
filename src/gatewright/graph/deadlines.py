"""How long a read, a write or a follow-up may take."""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from gatewright.errors import ConfigurationError
from gatewright.graph.declarations import Function

F = TypeVar("F", bound=Function)


def deadline(limit: timedelta, /) -> Callable[[F], F]:
    """Stop waiting for this function after `limit`. A late read fails; a late write is in doubt."""
    if not isinstance(limit, timedelta) or limit <= timedelta(0):
        raise ConfigurationError("A deadline is a positive timedelta: timedelta(seconds=10).")

    def declare(function: F) -> F:
        setattr(function, "_deadline", limit.total_seconds())  # noqa: B010
        return function

    return declare


def deadline_of(function: Function) -> float | None:
    """In seconds. A `functools.partial` has its function's."""
    wrapped = getattr(function, "func", None)
    seconds = getattr(function, "_deadline", getattr(wrapped, "_deadline", None))
    return seconds if isinstance(seconds, float) else None
