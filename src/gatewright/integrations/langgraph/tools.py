"""The workflows as tools for a LangChain agent."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from langchain_core.messages import HumanMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, StructuredTool, ToolException
from langgraph.prebuilt import ToolRuntime

from gatewright.conversation.assistant import Assistant
from gatewright.errors import Conflict, InvalidInput, NotAllowed, NotFound
from gatewright.integrations.agent_tools import AgentTools, Caller, card_of, joined
from gatewright.integrations.langgraph.host import Identify, admit, stable_id, streaming_nodes
from gatewright.integrations.langgraph.interrupts import ask
from gatewright.routing.tools import Tool
from gatewright.types import Request, Turn


def as_tools(assistant: Assistant, *, identify: Identify | None = None) -> list[BaseTool]:
    """A tool for each workflow, and `fill_slots` and `check_status`. None of them can say yes.

    A call that reaches a confirmation interrupts the agent, and the person's resume decides it.
    The user comes from the config, as in `as_graph`.
    """
    tools = AgentTools(assistant)
    return [_adapt(tools, tool, identify) for tool in tools.offered()]


class _SlotTool(StructuredTool):
    def _to_args_and_kwargs(
        self, tool_input: str | dict[str, Any], tool_call_id: str | None
    ) -> tuple[tuple[str, ...], dict[str, Any]]:
        """Keep the model's arguments together: as keywords, `config` or `self` would collide."""
        _, arguments = super()._to_args_and_kwargs(tool_input, tool_call_id)
        runtime = arguments.pop("runtime", None)
        return (), {"arguments": arguments, "runtime": runtime}


def _adapt(tools: AgentTools, tool: Tool, identify: Identify | None) -> BaseTool:
    def run(
        arguments: dict[str, Any], runtime: ToolRuntime[Any, Any], config: RunnableConfig
    ) -> tuple[str, dict[str, Any]]:
        caller = admit(tools, config, identify)
        try:
            if isinstance(runtime, ToolRuntime):
                turn = _in_a_graph(tools, caller, tool.name, arguments, runtime)
            else:
                turn = tools.call(caller, tool.name, arguments)
        except (InvalidInput, NotFound, NotAllowed, Conflict) as error:
            raise ToolException(str(error)) from error
        result = tools.result(turn)
        return result.model_dump_json(exclude_defaults=True), result.model_dump(mode="json")

    return _SlotTool(
        name=tool.name,
        description=tool.description,
        args_schema=tool.parameters,
        func=run,
        response_format="content_and_artifact",
        handle_tool_error=True,
    )


def _in_a_graph(
    tools: AgentTools,
    caller: Caller,
    name: str,
    arguments: dict[str, Any],
    runtime: ToolRuntime[Any, Any],
) -> Turn:
    assistant, messages = tools.assistant, _messages_in(runtime.state)
    # Some models number their calls from zero in each message, and some hosts trim the history.
    asked = next((one.id for one in reversed(messages) if isinstance(one, HumanMessage)), None)
    call_id = stable_id(asked, len(messages), runtime.tool_call_id, name, arguments)
    with streaming_nodes():
        turn = tools.call(caller, name, arguments, call_id)
        if _shares_its_task(runtime, messages):
            return turn
        card = card_of(turn.waiting)
        while card:
            id, approve = ask(assistant, partial(_if_open, assistant, card)) or (card.id, None)
            turn = joined(turn, tools.settle(caller, id, approve))
            card, closed_at = card_of(turn.waiting), assistant.request(id).closed_at
            # An older card is another call's, which has an interrupt of its own.
            if card and (closed_at is None or card.created_at < closed_at):
                break
    return turn


def _if_open(assistant: Assistant, card: Request) -> Request | None:
    """A replayed call gets its stored turn, whose card may have been answered long ago."""
    return card if assistant.request(card.id).status == "open" else None


def _messages_in(state: object) -> list[Any]:
    if isinstance(state, list):
        return state
    found = state.get("messages") if isinstance(state, Mapping) else getattr(state, "messages", [])
    return list(found or ())


def _shares_its_task(runtime: ToolRuntime[Any, Any], messages: list[Any]) -> bool:
    """A plain `ToolNode` runs a message's calls in one task, where they race for its resume."""
    path = runtime.config.get("metadata", {}).get("langgraph_path", ())
    calls = next((one.tool_calls for one in reversed(messages) if hasattr(one, "tool_calls")), ())
    return len(calls) > 1 and "__pregel_push" not in path
