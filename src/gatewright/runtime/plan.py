"""What is worked out once for a table, and shared by all its runs."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from gatewright.graph.paths import Paths
from gatewright.graph.table import START, AnyNode, Gate, Node, Table, WaitNode, role_of
from gatewright.runtime.codec import Codec


class Plan:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.first = table.exits[START]["next"].target
        self._codecs: dict[str, Codec] = {}
        self._events: dict[str, TypeAdapter[Any]] = {}

    @cached_property
    def paths(self) -> Paths:
        return Paths(self.table)

    @cached_property
    def shape(self) -> str:
        """Changes with the wiring. A change inside a function is caught by the recheck instead."""
        nodes = [(n.id, n.kind, n.inputs, role_of(n)) for n in self.table.nodes.values()]
        edges = [(edge.source, edge.name, edge.target) for edge in self.table.edges]
        return hashlib.sha256(repr((nodes, edges)).encode()).hexdigest()[:12]

    @cached_property
    def fed_by(self) -> dict[str, list[AnyNode]]:
        """For each gate, the later gates and the writes that its token reaches."""
        nodes = self.table.nodes.values()
        fed: dict[str, list[AnyNode]] = {node.id: [] for node in nodes if isinstance(node, Gate)}
        for node in nodes:
            for gate in self.table.gates(node):
                fed[gate.id].append(node)
        return fed

    @cached_property
    def ahead(self) -> Mapping[str, list[str]]:
        """For each node, the waits and covered writes that lie at it or beyond it."""
        sources = defaultdict(list)
        for edge in self.table.edges:
            if edge.kind not in ("again", "changed"):
                sources[edge.target].append(edge.source)
        ahead: dict[str, list[str]] = defaultdict(list)
        for owed in (*self.table.waits, *filter(self.table.cover, self.table.writes)):
            behind = [owed.id]
            while behind:
                if owed.id not in ahead[node := behind.pop()][-1:]:
                    ahead[node].append(owed.id)
                    behind += sources[node]
        for first, writes in self.table.blocks.items():
            # Until the block is done, a write that has been made may yet be undone.
            ahead.update({write.id: ahead[first] for write in writes})
        return ahead

    def event_data(self, wait: WaitNode, sent: object) -> Any:
        """An event's JSON as the type that the wait declares. Raises ValidationError."""
        if wait.event not in self._events:
            self._events[wait.event] = TypeAdapter(wait.data)
        return self._events[wait.event].validate_json(to_json(sent))

    def codec(self, node: Node) -> Codec:
        if node.id not in self._codecs:
            self._codecs[node.id] = Codec(node.output)
        return self._codecs[node.id]
