"""Tell a host of each node that a run passes, while the turn is still under way."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, str, str], None]
"""Takes the workflow, the node, and the edge that the run left it by. It must not raise."""

_listener: ContextVar[Listener | None] = ContextVar("node_listener", default=None)


@contextmanager
def watch_nodes(listener: Listener) -> Iterator[None]:
    before = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(before)


def report_node(workflow: str, node: str, edge: str) -> None:
    if listener := _listener.get():
        listener(workflow, node, edge)
