"""Calls that an agent makes, or that pass through one: they show no card and take no typed yes."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from gatewright.conversation import scheduler
from gatewright.conversation.turn_context import TurnContext
from gatewright.runtime.exceptions import Ended

by_agent: ContextVar[bool] = ContextVar("by_agent", default=False)


@contextmanager
def as_agent(is_agent: bool = True) -> Iterator[None]:
    """Only `decide` answers a card that a call in this block returns."""
    before = by_agent.set(is_agent)
    try:
        yield
    finally:
        by_agent.reset(before)


def make_room(turn: TurnContext) -> None:
    """An agent cannot drop a run, so those that it abandons would keep any more from starting.

    A full conversation drops its oldest run that asks the user, and has had no yes.
    """
    runs = [run for run in turn.state.runs if run.awaited is None]
    if turn.reaches_user or len(runs) < scheduler.MAX_RUNS:
        return
    idle = [
        run
        for run in runs
        if run.asks_user
        and not (run.consent.yeses or run.attempts)
        and not ((table := turn.services.tables.get(run.workflow)) and table.proposes)
    ]
    if idle:
        scheduler.end(turn, min(reversed(idle), key=lambda run: run.at), Ended("cancelled"))
