"""A table as a LangGraph StateGraph: the same nodes, the same edges, and nothing in its state.

Answers and decisions live in the run, never in a resume value, so there is nothing that a stale or
forged `Command` could carry. A paused node is simply run again, and looks at the run.
"""

from collections.abc import Callable, Hashable, Sequence
from contextvars import ContextVar, copy_context
from importlib.metadata import version
from typing import Any, TypedDict

from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config
from langgraph.checkpoint.base import (
    BaseCheckpointSaver,
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
)
from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import interrupt

from gatewright.graph.table import ForEach, Node, Table
from gatewright.runtime.host import Waiting
from gatewright.runtime.visit import visit
from gatewright.runtime.walk import MAX_REASKS, Walk

ENGINE = version("langgraph")

_walk: ContextVar[Walk] = ContextVar("walk")


class _Nothing(TypedDict):
    pass


Graph = CompiledStateGraph[_Nothing, None, _Nothing, _Nothing]


def compile_table(table: Table) -> Graph:
    graph = StateGraph(_Nothing)
    for node in table.nodes.values():
        graph.add_node(node.id, _runner(node), input_schema=_Nothing)  # type: ignore[call-overload]
    for source, exits in table.exits.items():
        targets: dict[Hashable, str] = {name: edge.target for name, edge in exits.items()}
        if len(targets) == 1:
            graph.add_edge(source, *targets.values())
        else:
            graph.add_conditional_edges(source, _edge_taken, targets)
    return graph.compile(checkpointer=_RunSaver())


def invoke(graph: Graph, walk: Walk) -> bool:
    """Run from the checkpoint, or from the start without one. True if the run is now waiting."""
    nodes = walk.table.nodes.values()
    laps = max((node.limit for node in nodes if isinstance(node, ForEach)), default=0) + 1
    passes = (len(walk.table.slots) * laps + 1) * (MAX_REASKS + 1)
    config: RunnableConfig = {
        "configurable": {"thread_id": walk.run.id},
        "recursion_limit": (len(nodes) + 2) * laps * passes,
    }

    def run() -> bool:
        _walk.set(walk)
        # A host may call us from a node of its own graph, whose checkpointer must stay out of this.
        var_child_runnable_config.set(None)
        graph.invoke(None if walk.run.checkpoint else {}, config, durability="exit")
        return walk.waits is not None

    return copy_context().run(run)


def _runner(node: Node) -> Callable[[_Nothing], None]:
    def run(state: _Nothing) -> None:
        walk = _walk.get()
        # From here on the old checkpoint is behind the run, should a write commit it.
        walk.run.checkpoint = None
        try:
            walk.steps.append((node.id, visit(walk, node)))
        except Waiting:
            walk.waits = node.id
            interrupt(node.id)

    return run


def _edge_taken(state: _Nothing) -> str:
    return _walk.get().steps[-1][1]


class _RunSaver(BaseCheckpointSaver[int]):
    """Keeps the checkpoint in the run, so that the turn's one commit saves it with the rest."""

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        saved = _walk.get().run.checkpoint
        if saved is None:
            return None
        return CheckpointTuple(config, saved["checkpoint"], {"step": saved["step"]}, None, [])

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        walk = _walk.get()
        if walk.waits is not None:
            saved = {"engine": ENGINE, "step": metadata["step"], "checkpoint": checkpoint}
            walk.run.checkpoint = saved
        return config

    def put_writes(
        self,
        config: RunnableConfig,
        writes: Sequence[tuple[str, Any]],
        task_id: str,
        task_path: str = "",
    ) -> None:
        """The only pending write is the interrupt, and the paused node raises it anew."""
