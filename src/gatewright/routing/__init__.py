"""Turn a message into commands: with a hosted model, a local one, or none."""

from gatewright.routing.anthropic_router import AnthropicRouter
from gatewright.routing.contract import (
    ActiveRun,
    Cancel,
    CannotHelp,
    Clarify,
    Command,
    Greet,
    ModelCall,
    Repeat,
    Router,
    Routing,
    SetSlot,
    Situation,
    Start,
    Thank,
)
from gatewright.routing.openai_router import OpenAIRouter

__all__ = [
    "ActiveRun",
    "AnthropicRouter",
    "Cancel",
    "CannotHelp",
    "Clarify",
    "Command",
    "Greet",
    "ModelCall",
    "OpenAIRouter",
    "Repeat",
    "Router",
    "Routing",
    "SetSlot",
    "Situation",
    "Start",
    "Thank",
]
