"""Tell which node of a new workflow is which of the old one, though ids may have changed."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable

from gatewright.review.diff.snapshot import NodeFacts, WorkflowFacts

Key = Callable[[WorkflowFacts, NodeFacts], Hashable]


def pair_nodes(old: WorkflowFacts, new: WorkflowFacts) -> dict[str, str]:
    """New ids by old id. The surest signs go first, and each node is paired at most once."""
    pairs: dict[str, str] = {}

    def settled(workflow: WorkflowFacts, ids: Iterable[str]) -> frozenset[str | None]:
        """These nodes by their new ids, with None for any that is not paired yet."""
        known = pairs if workflow is old else {id: id for id in pairs.values()}
        return frozenset(known.get(id) if id in workflow.nodes else id for id in ids)

    def comes_after(workflow: WorkflowFacts, node: NodeFacts) -> Hashable:
        entering = [edge for edge in workflow.picture.edges if edge.target == node.id]
        sources = settled(workflow, (edge.source for edge in entering if not edge.stub))
        cases = frozenset(edge.name for edge in entering if edge.kind == "case")
        return None if None in sources else (sources, cases)

    def lane(workflow: WorkflowFacts, node: NodeFacts) -> Hashable:
        return workflow.picture.boxes[node.id].lane

    keys: list[Key] = [
        lambda _, node: (node.id, substance(node), tuple(node.inputs)),
        # Of two calls of one function, the second takes the first one's id when that is dropped.
        lambda _, node: (
            (substance(node), tuple(node.inputs)) if node.calls and node.inputs else None
        ),
        lambda _, node: (node.id, substance(node)),
        lambda workflow, node: (lane(workflow, node), substance(node)),
        lambda _, node: node.id,
        lambda _, node: (node.name, substance(node)),
        lambda _, node: node.name,
        lambda _, node: substance(node) if node.calls else None,
    ]
    for key in keys:
        _pair_by(key, old, new, pairs)
    while _pair_by(comes_after, old, new, pairs):
        pass
    return pairs


def substance(node: NodeFacts) -> Hashable:
    """What the node does and says, whatever it is called."""
    logic = tuple((part, code.logic) for part, code in node.calls.items())
    return logic, node.role, str(node.settings.get("workflow")), str(node.texts)


def _pair_by(key: Key, old: WorkflowFacts, new: WorkflowFacts, pairs: dict[str, str]) -> bool:
    taken = set(pairs.values())
    free: dict[Hashable, list[str]] = defaultdict(list)
    for node in new.nodes.values():
        if node.id not in taken and (sign := key(new, node)) is not None:
            free[node.kind, sign].append(node.id)
    for node in old.nodes.values():
        if node.id not in pairs and (candidates := free.get((node.kind, key(old, node)))):
            pairs[node.id] = candidates.pop(0)
    return len(pairs) > len(taken)
