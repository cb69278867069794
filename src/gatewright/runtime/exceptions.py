"""The ways in which a run stops short of its next node. None of them reaches a host."""

from dataclasses import dataclass

from gatewright.language.text import Text
from gatewright.types import Outcome


@dataclass
class Ended(Exception):
    """How a run ended. It is raised where no edge leads out: from a fault, or a spent count."""

    outcome: Outcome
    target: str | None = None
    """The workflow to go on to, or the role to hand over to."""
    note: Text | None = None
    facts: dict[str, object] | None = None
    """The text and the payload of a handover that is about this run, and so is its own."""


class Waiting(Exception):
    """The run cannot move yet. `Run.waits_for` says why."""


class Postponed(Exception):
    """A read failed, or a resource was busy, in a run that must not end for that."""

    node: str | None = None
    label: str = ""


class Stale(Exception):
    """A stored result no longer fits its type, or may be out of date. The run is rebuilt."""


class NodeFailed(Exception):
    """The project's own code raised."""
