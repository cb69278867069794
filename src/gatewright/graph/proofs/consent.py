"""No write without its yes, and no yes spent twice."""

import inspect
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any, get_args, get_origin

from gatewright.errors import Fault
from gatewright.graph import table as nodes
from gatewright.graph.proofs.proof import Proof
from gatewright.types import Approved, Confirmed, Proposed

_TAKERS = nodes.Approve | nodes.Covered | nodes.WriteNode


def tokens(proof: Proof) -> Iterator[Fault]:
    takers = defaultdict(list)
    for node in proof.live:
        sources = [proof.table.nodes[source] for source in node.inputs]
        if not isinstance(node, nodes.Gate) and _holds_token(node.output):
            problem = f"{node.id} makes a token, which only a gate may do"
            repair = "Return the payload, and pass it through confirm."
            yield proof.fault("forged_token", problem, repair, node)
        if isinstance(node, nodes.FollowUp) and not isinstance(sources[0], nodes.Effect):
            problem = f"the follow-up {node.id} does not take a write's result"
            repair = "Pass it what write returned, or make it a write with its own yes."
            yield proof.fault("ungated_write", problem, repair, node)
        for gate in (source for source in sources if isinstance(source, nodes.TokenNode)):
            if isinstance(node, _TAKERS) and gate is sources[0]:
                takers[gate.id].append(node)
            elif not isinstance(node, nodes.Undo) and node.functions != (nodes.agreed_payload,):
                problem = f"{node.id} takes the token of {gate.id}"
                repair = (
                    "Only approve, covered and write take a token. Pass it flow.payload(token)."
                )
                yield proof.fault("forged_token", problem, repair, node)
    for token, users in takers.items():
        for first, second in combinations(users, 2):
            if not _may_share(first, second) and proof.paths.route(second.id, source=first.id):
                problem = f"the yes of {token} feeds both {first.id} and {second.id}"
                repair = (
                    f"Pass {second.id} what {first.id} returned."
                    if isinstance(first, nodes.Approve)
                    else "Give each its own confirm, use all_or_none, or make one a follow_up."
                )
                yield proof.fault("token_reused", problem, repair, second)


def gates(proof: Proof) -> Iterator[Fault]:
    for node in proof.live:
        if not isinstance(node, _TAKERS):
            continue
        gates = proof.table.gates(node)
        if not gates or not isinstance(gates[0], nodes.Confirm | nodes.Propose):
            problem = f"{node.id} can be reached without the user's yes"
            yield proof.fault("ungated_write", problem, "Pass it what confirm returned.", node)
        for gate in (gate for gate in gates if not isinstance(gate, nodes.Propose)):
            if not proof.paths.dominates((gate.id, "yes"), node.id):
                problem = f"{node.id} can be reached without a yes at {gate.id}"
                repair = "Put the gate on every path; for a threshold, use approve(when=...)."
                yield proof.fault("ungated_write", problem, repair, node, (gate.id, "yes"))
        approved = any(isinstance(gate, nodes.Approve) for gate in gates)
        if isinstance(node, nodes.WriteNode) and wants_approval(node) and not approved:
            problem = f"{node.id} takes Approved, but can be reached without an approval"
            yield proof.fault("missing_approval", problem, "Pass it what approve returned.", node)


def _may_share(first: nodes.Node, second: nodes.Node) -> bool:
    """Whether one token may go to both: the writes of a block, or a write and a later cover."""
    if isinstance(first, nodes.WriteNode) and isinstance(second, nodes.WriteNode):
        return first.block is not None and first.block == second.block
    return isinstance(first, nodes.WriteNode) and isinstance(second, nodes.Covered)


def _holds_token(annotation: Any) -> bool:
    origin = get_origin(annotation) or annotation
    is_token = isinstance(origin, type) and issubclass(origin, Confirmed | Proposed)
    return is_token or any(map(_holds_token, get_args(annotation)))


def wants_approval(write: nodes.WriteNode) -> bool:
    # A signature that cannot be read is a fault already.
    with suppress(NameError, TypeError, ValueError, IndexError):
        token = list(inspect.signature(write.function, eval_str=True).parameters.values())[1]
        return (get_origin(token.annotation) or token.annotation) is Approved
    return False
