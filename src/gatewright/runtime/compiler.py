"""A table as a LangGraph StateGraph: the same nodes and edges, and nothing in its state.

The run travels as LangGraph's `context`. There is no checkpointer and no resume value, so there is
nothing that a stale or forged `Command` could carry. A run resumes by entering the graph at the
node where it stands.
"""

from collections.abc import Callable
from contextvars import copy_context
from typing import Any, TypedDict

from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config
from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from gatewright.graph.table import START, AnyNode, ForEach, Table
from gatewright.runtime.exceptions import Waiting
from gatewright.runtime.execution import MAX_REASKS, Execution
from gatewright.runtime.interpreter import step
from gatewright.runtime.progress import report_node


class _Nothing(TypedDict):
    pass


def compile_table(table: Table) -> CompiledStateGraph[_Nothing, Execution, Any, Any]:
    graph = StateGraph(_Nothing, context_schema=Execution)
    graph.add_edge(START, table.exits[START]["next"].target)
    for node in table.nodes.values():
        targets = dict.fromkeys(edge.target for edge in table.exits[node.id].values())
        # A node leaves by its Command alone. A fixed edge beside it would run both targets.
        graph.add_node(node.id, _runner(node), input_schema=_Nothing, destinations=tuple(targets))
    return graph.compile(checkpointer=False)


class Graph:
    """A compiled table that can be entered at any node."""

    def __init__(self, table: Table) -> None:
        compiled = compile_table(table)
        # The input goes straight to the channel that triggers a node. A conditional edge from
        # START would do too, but as a step of its own it costs a tenth of a whole turn.
        self._triggers = {node: compiled.nodes[node].triggers[0] for node in table.nodes}
        direct = {
            name: node.copy(
                {"bound": _Direct(node.node, [node.bound, *node.writers]), "writers": []}
            )
            for name, node in compiled.nodes.items()
        }
        self._graph = compiled.copy({"input_channels": [*self._triggers.values()], "nodes": direct})
        nodes = table.nodes.values()
        laps = max((node.limit for node in nodes if isinstance(node, ForEach)), default=0) + 1
        passes = (len(table.slots) * laps + 1) * (MAX_REASKS + 1)
        self._max_steps = (len(nodes) + 2) * laps * passes

    def run(self, execution: Execution, entry: str) -> None:
        """Run from the node `entry` until the run waits or ends."""
        copy_context().run(self._stream, execution, entry)

    def _stream(self, execution: Execution, entry: str) -> None:
        # A host may call us from a node of its own graph, whose config must stay out of this.
        var_child_runnable_config.set(None)
        config: RunnableConfig = {"max_concurrency": 1, "recursion_limit": self._max_steps}
        start = {self._triggers[entry]: None}
        # With no stream mode, LangGraph builds no output, which nothing here would read.
        list(self._graph.stream(start, config, context=execution, stream_mode=[]))


class _Direct(Runnable[Any, Any]):
    """A node's steps without LangChain's callbacks, which cost a sixth of a turn even if unused."""

    def __init__(self, traced: Runnable[Any, Any] | None, steps: list[Runnable[Any, Any]]) -> None:
        self._traced, self._steps = traced, steps

    def invoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        if self._traced and getattr((config or {}).get("callbacks"), "handlers", True):
            return self._traced.invoke(input, config)
        for one in self._steps:
            input = one.invoke(input, config)
        return input


def _runner(node: AnyNode) -> Callable[..., Command[str] | None]:
    def run(state: _Nothing, runtime: Runtime[Execution]) -> Command[str] | None:
        execution = runtime.context
        # Or a graph that the project's code invokes would take itself for a subgraph of this one.
        var_child_runnable_config.set(None)
        try:
            edge = step(execution, node)
        except Waiting:
            execution.run.position = node.id
            return None
        execution.run.steps.append((node.id, edge.name))
        report_node(execution.table.name, node.id, edge.name)
        return Command(goto=execution.target_of(edge))

    return run
