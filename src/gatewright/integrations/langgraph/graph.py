"""The whole assistant as a graph over `MessagesState`."""

import logging
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, Literal

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langchain_core.runnables import RunnableConfig
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Checkpointer

from gatewright.conversation.assistant import Assistant
from gatewright.conversation.frontend import as_agent
from gatewright.errors import InvalidInput
from gatewright.integrations.agent_tools import AgentTools, Caller, card_of, without_reply_yes
from gatewright.integrations.langgraph.host import (
    Identify,
    admit,
    caller_of,
    stable_id,
    streaming_nodes,
)
from gatewright.integrations.langgraph.interrupts import ask
from gatewright.types import Request

log = logging.getLogger("gatewright")
_SEQ = "gatewright_seq"


def as_graph(
    assistant: Assistant, *, checkpointer: Checkpointer = None, identify: Identify | None = None
) -> CompiledStateGraph[MessagesState, None, MessagesState, MessagesState]:
    """A graph that answers the last human messages, and interrupts for each confirmation.

    The thread is the conversation. `user`, `roles`, `language` and `timezone` come from the
    config's `configurable`, or from what `identify` makes of the config. A subgraph needs no
    `checkpointer`. A typed yes confirms nothing, since anything can append a message.
    """
    tools = AgentTools(assistant)

    def card_for(caller: Caller) -> Request | None:
        card = card_of(assistant.waiting(caller.conversation))
        return card if card and card.user == caller.user else None

    def send(caller: Caller, message: AnyMessage) -> list[str]:
        return assistant.send(
            caller.conversation,
            str(message.text),
            user=caller.user,
            message_id=stable_id(message.id, message.text),
            roles=caller.roles,
            language=caller.language,
            timezone=caller.timezone,
        ).replies

    def turn(state: MessagesState, config: RunnableConfig) -> dict[str, Any]:
        caller, messages, replies = admit(tools, config, identify), state["messages"], []
        unanswered = _unanswered(messages)
        with as_agent(), streaming_nodes():
            for message in unanswered:
                try:
                    replies += send(caller, message)
                except InvalidInput:
                    # A refused message stays in the state, and must not fail each later turn.
                    if message is unanswered[-1]:
                        raise
                    log.warning("A message in %s was refused, and is skipped", caller.conversation)
        return {"messages": _news(assistant, caller, messages, replies)}

    def confirm(state: MessagesState, config: RunnableConfig) -> dict[str, Any]:
        caller, replies = admit(tools, config, identify), []
        if answer := ask(assistant, lambda: card_for(caller)):
            with streaming_nodes():
                replies = tools.settle(caller, *answer).replies
        return {"messages": _news(assistant, caller, state["messages"], replies)}

    def what_next(state: MessagesState, config: RunnableConfig) -> Literal["confirm", "__end__"]:
        return "confirm" if card_for(caller_of(config, identify)) else "__end__"

    graph = StateGraph(MessagesState)
    graph.add_node("turn", turn)
    graph.add_node("confirm", confirm)
    graph.add_edge(START, "turn")
    graph.add_conditional_edges("turn", what_next)
    graph.add_conditional_edges("confirm", what_next)
    return graph.compile(checkpointer=checkpointer, name="gatewright")


def _unanswered(messages: Sequence[AnyMessage]) -> list[AnyMessage]:
    """The last human messages in a row, unless we have spoken since. Another node may have."""
    since = list(takewhile(lambda one: _SEQ not in one.response_metadata, reversed(messages)))
    while since and not isinstance(since[0], HumanMessage):
        del since[0]
    last = takewhile(lambda one: isinstance(one, HumanMessage), since)
    return [message for message in last if message.text.strip()][::-1]


def _news(
    assistant: Assistant, caller: Caller, messages: Sequence[AnyMessage], replies: Sequence[str]
) -> list[AIMessage]:
    """All that was said since our last message in the state, such as a receipt after an approval.

    If the state holds none of ours, the host keeps no history, and gets this turn's `replies`.
    """
    known = [one.response_metadata[_SEQ] for one in messages if _SEQ in one.response_metadata]
    lines = assistant.messages(caller.conversation, after=max(known, default=0))
    said = [(line.text, line.seq) for line in lines if line.role != "user"]
    if said and not known:
        said = [(text, said[-1][1]) for text in replies]
    return [AIMessage(without_reply_yes(text), response_metadata={_SEQ: seq}) for text, seq in said]
