"""A table as a LangGraph StateGraph: the same nodes, the same edges, and nothing in its state.

Answers and decisions live in the run, never in a resume value, so there is nothing that a stale or
forged `Command` could carry. A paused node is simply run again, and looks at the run.
"""

from collections.abc import Callable, Sequence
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
    copy_checkpoint,
)
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, interrupt

from gatewright.graph.table import START, ForEach, Node, Table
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
    graph.add_edge(START, table.exits[START]["next"].target)
    for node in table.nodes.values():
        targets = {name: edge.target for name, edge in table.exits[node.id].items()}
        # A node leaves by its Command alone. A fixed edge beside it would run both targets.
        graph.add_node(
            node.id,
            _runner(node, targets),
            input_schema=_Nothing,
            destinations=tuple(dict.fromkeys(targets.values())),
        )
    return graph.compile(checkpointer=_RunSaver(copy_context().run(_opening, graph)))


def _opening(graph: StateGraph[_Nothing, None, _Nothing, _Nothing]) -> dict[str, Any]:
    """The checkpoint before the first node. It is the same for every run, so it is made once."""
    var_child_runnable_config.set(None)
    saver = _Counting()
    config: RunnableConfig = {"configurable": {"thread_id": "opening"}}
    graph.compile(checkpointer=saver).invoke({}, config, interrupt_before="*")
    saved = saver.get_tuple(config)
    assert saved is not None
    return {"checkpoint": saved.checkpoint, "step": saved.metadata["step"]}


class _Counting(InMemorySaver):
    """Numbers its channels' versions as `_RunSaver` does."""

    def get_next_version(self, current: Any, channel: None) -> Any:
        return (current or 0) + 1


def invoke(graph: Graph, walk: Walk) -> bool:
    """Run from the checkpoint, or else from the start. True if the run is now waiting."""
    nodes = walk.table.nodes.values()
    laps = max((node.limit for node in nodes if isinstance(node, ForEach)), default=0) + 1
    passes = (len(walk.table.slots) * laps + 1) * (MAX_REASKS + 1)
    config: RunnableConfig = {
        "configurable": {"thread_id": walk.run.id},
        "max_concurrency": 1,
        "recursion_limit": (len(nodes) + 2) * laps * passes,
    }

    def run() -> bool:
        _walk.set(walk)
        # A host may call us from a node of its own graph, whose checkpointer must stay out of this.
        var_child_runnable_config.set(None)
        # With no stream mode, LangGraph builds no output, which nothing here would read.
        list(graph.stream(None, config, durability="exit", stream_mode=[]))
        return walk.waits is not None

    return copy_context().run(run)


def _runner(node: Node, targets: dict[str, str]) -> Callable[..., Command[str]]:
    def run(state: _Nothing) -> Command[str]:
        walk = _walk.get()
        # From here on the old checkpoint is behind the run, should a write commit it.
        walk.run.checkpoint = None
        try:
            edge = visit(walk, node)
        except Waiting:
            walk.waits = node.id
            interrupt(node.id)
            raise
        walk.steps.append((node.id, edge))
        return Command(goto=targets[edge])

    return run


class _RunSaver(BaseCheckpointSaver[int]):
    """Keeps the checkpoint in the run, so that the turn's one commit saves it with the rest."""

    def __init__(self, opening: dict[str, Any]) -> None:
        super().__init__()
        self._opening = opening

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple:
        saved = _walk.get().run.checkpoint or self._opening
        checkpoint = copy_checkpoint(saved["checkpoint"])
        return CheckpointTuple(config, checkpoint, {"step": saved["step"]}, None, [])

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
