"""What passes between a turn and the host's graph: the caller, and the stream of nodes."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import copy_context
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.config import get_stream_writer

from gatewright.conversation import validation as check
from gatewright.conversation.frontend import watch_nodes
from gatewright.errors import ConfigurationError
from gatewright.integrations.agent_tools import AgentTools, Caller
from gatewright.integrations.langgraph.interrupts import drop_resume

Identify = Callable[[RunnableConfig], Mapping[str, Any]]


def admit(tools: AgentTools, config: RunnableConfig, identify: Identify | None) -> Caller:
    """The caller, if the thread is theirs. Otherwise it raises, and their resume never counts."""
    try:
        caller = caller_of(config, identify)
        tools.check_owner(caller)
    except Exception:
        drop_resume()
        raise
    return caller


def caller_of(config: RunnableConfig, identify: Identify | None) -> Caller:
    configurable = config.get("configurable", {})
    given = identify(config) if identify else configurable
    if identify and not (isinstance(given, Mapping) and "user" in given):
        raise ConfigurationError('identify must return a mapping, such as {"user": "ann"}.')
    conversation, user = configurable.get("thread_id"), given.get("user")
    if conversation is None or user is None:
        raise ConfigurationError(
            'Name the thread and the user: {"configurable": {"thread_id": ..., "user": ...}}.'
        )
    # Checked here, since a later error would go to the agent's model, which cannot mend it.
    return Caller(
        str(conversation),
        check.name("user", user),
        check.roles(given.get("roles")),
        check.language(given.get("language")),
        check.timezone(given.get("timezone")),
    )


def stable_id(*parts: object) -> str:
    """The same whenever LangGraph runs a node again, so that the call gets its stored turn."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:32]


@contextmanager
def streaming_nodes() -> Iterator[None]:
    # The writer reads the host's config, which a workflow's nodes are kept from seeing.
    write, context = get_stream_writer(), copy_context()

    def tell(workflow: str, node: str, edge: str) -> None:
        # The host's loop may have closed, and a turn has to finish all the same.
        with suppress(RuntimeError):
            context.copy().run(write, {"workflow": workflow, "node": node, "edge": edge})

    with watch_nodes(tell):
        yield
