"""A connection that gives up on a server that has stopped answering."""

import time
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

from gatewright.store.backend import PATIENCE
from gatewright.store.rows import Row

R = TypeVar("R")

ANSWER_SECONDS = PATIENCE + 5
"""Longer than the server waits for a lock, so that its own error comes first."""


class Stalled(psycopg.OperationalError):
    pass


class BoundedConnection(psycopg.Connection[Row]):
    """Keepalives miss a frozen server, whose kernel still answers. So does `statement_timeout`."""

    is_bounded = True

    def wait(self, gen: PQGen[R], *args: Any, **kwargs: Any) -> R:
        try:
            return super().wait(_bounded(gen) if self.is_bounded else gen, *args, **kwargs)
        except Stalled:
            # Its answer may still come, and must not be taken for the next statement's.
            self.pgconn.finish()
            raise


def _bounded(steps: PQGen[R]) -> PQGen[R]:
    """psycopg resumes a generator several times a second, whether or not the socket is ready."""
    deadline = time.monotonic() + ANSWER_SECONDS
    try:
        wanted = next(steps)
        while True:
            ready = yield wanted
            if not ready and time.monotonic() > deadline:
                raise Stalled(f"it has not answered for {ANSWER_SECONDS:g} s")
            wanted = steps.send(ready)
    except StopIteration as end:
        result: R = end.value
        return result
