"""A value that leaves a branch exists, whichever case was taken."""

from collections.abc import Iterator

from gatewright.errors import Fault
from gatewright.graph import table as nodes
from gatewright.graph.paths import Vertex
from gatewright.graph.proofs.proof import Proof


def merges(proof: Proof) -> Iterator[Fault]:
    for node in (node for node in proof.live if isinstance(node, nodes.Merge)):
        if proof.paths.dominates(node.branch, node.id):
            yield from _cases(proof, node)
        else:
            problem = f"{node.id} can be reached without {node.branch}"
            repair = "Merge straight after the branch's last case."
            yield proof.fault("undefined_value", problem, repair, node, node.branch)


def _cases(proof: Proof, node: nodes.Merge) -> Iterator[Fault]:
    paths, given = proof.paths, dict(node.cases)
    for name, edge in proof.table.exits[node.branch].items():

        def arrives(avoid: Vertex | None = None, start: str = edge.target) -> bool:
            return start != avoid and (
                start == node.id or paths.route(node.id, source=start, avoid=avoid) is not None
            )

        if not arrives():
            continue
        if name not in given:
            problem = f"{node.id} has no value for the case {name}"
            repair = "Pass it one from that case, or None, or end the case with a reply."
            yield proof.fault("undefined_value", problem, repair, node)
        elif source := given[name]:
            needs: list[Vertex] = [need for case, need in node.case_needs if case == name]
            for needed in [source, *needs]:
                had = needed == (node.branch, name) or paths.dominates(needed, node.branch)
                if not had and arrives(needed):
                    problem = f"the case {name} can end without {source}, which {node.id} uses"
                    repair = "Make it on every path through the case. Merge an inner branch first."
                    yield proof.fault("undefined_value", problem, repair, node, needed)
