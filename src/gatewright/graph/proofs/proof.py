"""One table under proof, and how a fault in it is reported."""

from gatewright.errors import Fault
from gatewright.graph.paths import Paths, Vertex
from gatewright.graph.table import Node, Table


class Proof:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.paths = Paths(table)
        self.live = [node for node in table.nodes.values() if self.paths.reachable(node.id)]

    def fault(
        self,
        rule: str,
        problem: str,
        repair: str,
        at: Node | None = None,
        avoid: Vertex | None = None,
    ) -> Fault:
        route = None if at is None else self.paths.route(at.id, avoid=avoid)
        path = ("start", *(edge.target for edge in route)) if route else ()
        return Fault(self.table.name, rule, problem, repair, path)
