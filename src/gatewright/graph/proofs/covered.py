"""A yes reaches at most one later payload, and never runs one operation twice."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from gatewright.errors import Fault
from gatewright.graph import declarations as declared
from gatewright.graph import table as nodes
from gatewright.graph.proofs.proof import Proof


def covers(proof: Proof) -> Iterator[Fault]:
    table = proof.table
    for node in proof.live:
        if isinstance(node, nodes.Approve | nodes.Covered) and (earlier := table.cover(node)):
            problem = f"{node.id} takes the token of {earlier.id}, which only a write may"
            repair = "Pass it a token from before covered, or confirm the new payload."
            yield proof.fault("covered_chained", problem, repair, node)
        elif isinstance(node, nodes.Covered) and (gates := table.gates(node)):
            agreed, later = table.nodes[gates[0].inputs[0]], table.nodes[node.inputs[1]]
            if _differ(agreed.output, later.output):
                problem = f"{later.id} gives another type than {agreed.id}, which was agreed to"
                repair = "Make the later payload of the same class, or confirm it."
                yield proof.fault("covered_type", problem, repair, node)


def repeats(proof: Proof) -> Iterator[Fault]:
    table = proof.table
    by_yes = defaultdict(list)
    for node in proof.live:
        if isinstance(node, nodes.WriteNode) and (gates := table.gates(node)):
            by_yes[gates[0].id].append(node)
    for gate, writes in by_yes.items():
        for first, second in combinations(writes, 2):
            name, cover = declared.name_of(first.function), table.cover(second)
            is_same = name == declared.name_of(second.function)
            if cover and is_same and proof.paths.route(second.id, source=first.id):
                problem = f"the yes of {gate} runs {name} twice, the second time by {cover.id}"
                repair = "Give the second write its own confirm."
                yield proof.fault("token_reused", problem, repair, second)


def _differ(one: object, other: object) -> bool:
    """True only where no value can be of both types."""

    def classes(annotation: object) -> list[type]:
        cases = declared.cases_of(annotation)
        return [case if isinstance(case, type) else type(case) for case in cases]

    ones, others = classes(one), classes(other)
    if Any in (*ones, *others):
        return False
    return not any(a in b.__mro__ or b in a.__mro__ for a in ones for b in others)
