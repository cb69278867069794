"""Workflows for assistants that act on real systems: no write without its lookup and its yes."""

from gatewright.conversation.assistant import Assistant
from gatewright.conversation.asynchronous import AsyncAssistant
from gatewright.errors import GatewrightError
from gatewright.graph.builder import Workflow
from gatewright.graph.calls import Value
from gatewright.graph.declarations import label, operation
from gatewright.graph.payloads import NotAgreed
from gatewright.graph.slots import SlotHints
from gatewright.graph.table import Table as _Table
from gatewright.language.matching import best as best_matches
from gatewright.language.text import Money, Text
from gatewright.project import load
from gatewright.types import Approved, AskAgain, Confirmed, Context, Option, Refusal, Request, Turn

__all__ = [
    "Approved",
    "AskAgain",
    "Assistant",
    "AsyncAssistant",
    "Confirmed",
    "Context",
    "GatewrightError",
    "Money",
    "NotAgreed",
    "Option",
    "Refusal",
    "Request",
    "SlotHints",
    "Text",
    "Turn",
    "Value",
    "Workflow",
    "best_matches",
    "label",
    "load",
    "operation",
]


def _draw(table: _Table) -> str:
    from gatewright.review import draw

    return draw(table, "svg").decode()


Workflow._draw = _draw
