"""Workflows for assistants that act on real systems: no write without its lookup and its yes."""

from importlib import import_module
from typing import TYPE_CHECKING

from gatewright.errors import GatewrightError

__all__ = [
    "Approved",
    "AskAgain",
    "Assistant",
    "AsyncAssistant",
    "Confirmed",
    "Context",
    "GatewrightError",
    "Money",
    "NamedDays",
    "NotAgreed",
    "Option",
    "Proposed",
    "Refusal",
    "Request",
    "SlotHints",
    "Text",
    "TimedOut",
    "Turn",
    "Value",
    "Workflow",
    "best_matches",
    "deadline",
    "find_past_days",
    "label",
    "load",
    "operation",
]

# Each name is imported on first use, so that the command line starts quickly.
_HOMES = {
    "conversation.assistant": ["Assistant"],
    "conversation.asynchronous": ["AsyncAssistant"],
    "graph.builder": ["Workflow"],
    "graph.calls": ["Value"],
    "graph.deadlines": ["deadline"],
    "graph.declarations": ["label", "operation"],
    "graph.payloads": ["NotAgreed"],
    "graph.slots": ["SlotHints"],
    "language.days": ["NamedDays", "find_past_days"],
    "language.matching": ["best_matches"],
    "language.text": ["Money", "Text"],
    "project": ["load"],
    "types": [
        "Approved",
        "Proposed",
        "AskAgain",
        "Confirmed",
        "Context",
        "Option",
        "Refusal",
        "Request",
        "TimedOut",
        "Turn",
    ],
}

if TYPE_CHECKING:
    from gatewright.conversation.assistant import Assistant
    from gatewright.conversation.asynchronous import AsyncAssistant
    from gatewright.graph.builder import Workflow
    from gatewright.graph.calls import Value
    from gatewright.graph.deadlines import deadline
    from gatewright.graph.declarations import label, operation
    from gatewright.graph.payloads import NotAgreed
    from gatewright.graph.slots import SlotHints
    from gatewright.language.days import NamedDays, find_past_days
    from gatewright.language.matching import best_matches
    from gatewright.language.text import Money, Text
    from gatewright.project import load
    from gatewright.types import (
        Approved,
        AskAgain,
        Confirmed,
        Context,
        Option,
        Proposed,
        Refusal,
        Request,
        TimedOut,
        Turn,
    )
else:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"gatewright.{module}"), name)
        raise AttributeError(f"module 'gatewright' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
