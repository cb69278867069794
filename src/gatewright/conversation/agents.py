"""Calls that an agent makes, or that pass through one: they show no card and take no typed yes."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

by_agent: ContextVar[bool] = ContextVar("by_agent", default=False)


@contextmanager
def as_agent(is_agent: bool = True) -> Iterator[None]:
    """Only `decide` answers a card that a call in this block returns."""
    before = by_agent.set(is_agent)
    try:
        yield
    finally:
        by_agent.reset(before)
