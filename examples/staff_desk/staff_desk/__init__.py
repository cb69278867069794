"""A staff assistant: it queries a database, sends e-mail and calls a stock API."""

from typing import Any

from gatewright import Assistant
from staff_desk.examples import OUT_OF_SCOPE
from staff_desk.tools import Systems
from staff_desk.workflows import WORKFLOWS

__all__ = ["assistant"]


def assistant(**settings: Any) -> Assistant:
    defaults: dict[str, Any] = {"tools": Systems.from_environment(), "out_of_scope": OUT_OF_SCOPE}
    return Assistant(WORKFLOWS, **(defaults | settings))
