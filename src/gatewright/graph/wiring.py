"""Turns line order into edges while a workflow is being written."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from gatewright.errors import DefinitionError, Fault
from gatewright.graph.calls import Value
from gatewright.graph.table import (
    END,
    START,
    AnyNode,
    Choose,
    Declined,
    Edge,
    EdgeKind,
    Node,
    Refused,
    SlotNode,
)
from gatewright.language.text import Text
from gatewright.types import AskAgain

N = TypeVar("N", bound=AnyNode)

MAX_NODES = 10_000
DECLINED = Declined(id="__declined__", label=Text("Nothing done", zh="不执行"))
REFUSED = Refused(id="__refused__", label=Text("Say why not", zh="说明原因"))


class Wiring:
    def __init__(self, workflow: str) -> None:
        self.workflow = workflow
        self.nodes: dict[str, AnyNode] = {}
        self.edges: list[Edge] = []
        self.faults: list[Fault] = []
        self.loose = [Edge(START, "", "next", "next")]
        """The edges that will lead to the next line."""
        self.loop: str | None = None
        self.closed = False
        self._prefix = ""
        self._repeats: dict[str, int] = {}

    def fault(self, rule: str, problem: str, repair: str) -> None:
        self.faults.append(Fault(self.workflow, rule, problem, repair))

    def taken(self, name: str) -> bool:
        return self._prefix + name in self.nodes

    def add(self, node: N, values: tuple[Value[Any], ...] = (), *, ends: bool = False) -> N:
        """Add the node after the last line, under an id that no other has."""
        if self.closed:
            self.refuse("closed", f"{node.id} comes after it was built", "Add the line earlier.")
        if len(self.nodes) >= MAX_NODES:
            self.refuse("size", f"it has over {MAX_NODES} nodes", "Split it with go_to.")
        for value in values:
            if not isinstance(value, Value) or value._owner is not self:
                self.refuse(
                    "foreign_value",
                    f"{node.id} is given {value!r}, which no line of this workflow made",
                    "Pass what an earlier line returned; keep constants inside the function.",
                )
        # LangGraph reserves both characters.
        name = (self._prefix + node.id).replace(":", "_").replace("|", "_")
        unique = name
        while unique in self.nodes or unique in (START, END, DECLINED.id, REFUSED.id):
            self._repeats[name] = self._repeats.get(name, 1) + 1
            unique = f"{name}_{self._repeats[name]}"
        node = replace(
            node,
            id=unique,
            loop=self.loop,
            inputs=tuple(value._node for value in values),
            needs=tuple(need for value in values for need in value._needs),
        )
        self.nodes[node.id] = node
        self.tie(node.id)
        if ends:
            self.edge(node, END, "next")
        else:
            self.loosen(node, "next")
        return node

    def tie(self, target: str) -> None:
        self.edges += [replace(edge, target=target) for edge in self.loose]
        self.loose = []

    def loosen(self, node: Node, *kinds: EdgeKind) -> None:
        self.loose = [Edge(node.id, "", kind, kind) for kind in kinds]

    def edge(self, node: Node, target: str, kind: EdgeKind) -> None:
        self.edges.append(Edge(node.id, target, kind, kind))

    def value(self, node: Node) -> Value[Any]:
        return Value(node.id, node.output, self)

    @property
    def first(self) -> str:
        return next(iter(self.nodes))

    @contextmanager
    def case(self, edge: Edge) -> Iterator[None]:
        """Lines inside follow `edge`. Cases that do not end meet at the line after the last."""
        others, outer = self.loose, self._prefix
        self.loose, self._prefix = [edge], f"{outer}{edge.name}."
        yield
        self.loose, self._prefix = others + self.loose, outer

    def close(self) -> None:
        self.closed = True
        targets = {edge.target for edge in self.edges}
        if DECLINED.id in targets:
            self.nodes[DECLINED.id] = DECLINED
            self.edge(DECLINED, END, "next")
        if REFUSED.id in targets:
            self.nodes[REFUSED.id] = REFUSED
            self.edge(REFUSED, END, "next")
            refusers = [self.nodes[edge.source] for edge in self.edges if edge.kind == "refused"]
            asks_again = any(
                not isinstance(node, Choose) or isinstance(node.if_none.next, AskAgain)
                for node in refusers
            )
            if asks_again and any(isinstance(node, SlotNode) for node in self.nodes.values()):
                self.edge(REFUSED, self.first, "again")

    def refuse(self, rule: str, problem: str, repair: str) -> None:
        raise DefinitionError([Fault(self.workflow, rule, problem, repair)])
