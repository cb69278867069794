"""Questions about paths through a table, answered in time about linear in its size."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property

from gatewright.graph.table import END, START, Edge, ForEach, Table

Vertex = str | tuple[str, str]


class Paths:
    """Dominance over nodes and over edges, which are named as (source, edge name).

    A dominates B when every path from the start to B passes A: take A away and B is unreachable.
    A gate's `yes` and `not_needed` count as one edge, named `yes`.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self._next: dict[Vertex, list[Vertex]] = {START: [], END: []}
        self._previous: dict[Vertex, list[Vertex]] = {}
        for edge in table.edges:
            # Going back to the first node opens no new path, and is slow to rule out below.
            if edge.kind in ("again", "changed") and self.is_counted(edge):
                continue
            if edge.kind in ("yes", "not_needed", "case", "each"):
                self._link(edge.source, _vertex(edge))
                self._link(_vertex(edge), edge.target)
            else:
                self._link(edge.source, edge.target)

    def dominates(self, first: Vertex, second: Vertex) -> bool:
        if first not in self._spans or second not in self._spans:
            return False
        (start, end), (position, _) = self._spans[first], self._spans[second]
        return start <= position < end

    def reachable(self, node: str) -> bool:
        return node in self._spans

    def route(
        self, target: str, *, source: str = START, avoid: Vertex | None = None
    ) -> list[Edge] | None:
        """A shortest way forwards from `source` to `target` that keeps off `avoid`."""
        arrived: dict[str, Edge] = {}
        queue = deque([source])
        while queue and target not in arrived:
            for edge in self.table.exits.get(queue.popleft(), {}).values():
                kept_off = avoid in (edge.target, _vertex(edge)) and avoid != target
                if edge.target in arrived or kept_off or edge.kind in ("again", "changed"):
                    continue
                arrived[edge.target] = edge
                queue.append(edge.target)
        if target not in arrived:
            return None
        route = [arrived[target]]
        while route[-1].source != source:
            route.append(arrived[route[-1].source])
        return route[::-1]

    def is_counted(self, edge: Edge) -> bool:
        """Whether this edge may close a cycle, because the runtime bounds how often it is taken."""
        if edge.kind in ("again", "changed"):
            return edge.target == self.table.exits[START]["next"].target
        source = self.table.nodes.get(edge.source)
        head = self.table.nodes.get(edge.target)
        return (
            isinstance(head, ForEach) and source is not None and head.id in (source.loop, source.id)
        )

    def _link(self, source: Vertex, target: Vertex) -> None:
        self._next.setdefault(source, []).append(target)
        self._next.setdefault(target, [])
        self._previous.setdefault(target, []).append(source)

    @cached_property
    def _spans(self) -> dict[Vertex, tuple[int, int]]:
        """Each reachable vertex's span in a walk of the dominator tree, holding its subtree's."""
        order = [v for v, entering in _walk(self._next.__getitem__) if not entering][::-1]
        rank = {vertex: position for position, vertex in enumerate(order)}
        parent = {0: 0}
        changed = True
        while changed:
            changed = False
            for position, vertex in enumerate(order[1:], 1):
                # Latest first, so that the many edges into a shared exit climb the tree only once.
                sources = {rank[source] for source in self._previous[vertex] if source in rank}
                common, *others = sorted((s for s in sources if s in parent), reverse=True)
                for other in others:
                    while common != other:
                        common, other = min(common, other), parent[max(common, other)]
                changed |= parent.get(position) != common
                parent[position] = common
        children: dict[Vertex, list[Vertex]] = {vertex: [] for vertex in order}
        for position, vertex in enumerate(order[1:], 1):
            children[order[parent[position]]].append(vertex)
        spans: dict[Vertex, tuple[int, int]] = {}
        for tick, (vertex, entering) in enumerate(_walk(children.__getitem__)):
            spans[vertex] = (tick, tick) if entering else (spans[vertex][0], tick)
        return spans


def _vertex(edge: Edge) -> tuple[str, str]:
    return edge.source, "yes" if edge.kind == "not_needed" else edge.name


def _walk(successors: Callable[[Vertex], list[Vertex]]) -> Iterator[tuple[Vertex, bool]]:
    """Depth first from the start, without recursion: each vertex on entering, then on leaving."""
    seen: set[Vertex] = {START}
    stack: list[tuple[Vertex, Iterator[Vertex]]] = [(START, iter(successors(START)))]
    yield START, True
    while stack:
        following = next((vertex for vertex in stack[-1][1] if vertex not in seen), None)
        if following is None:
            yield stack.pop()[0], False
        else:
            seen.add(following)
            stack.append((following, iter(successors(following))))
            yield following, True
