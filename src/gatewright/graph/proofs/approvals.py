"""What runs after a counter-offer is the counter-offer, and a proposal always meets a person."""

from collections.abc import Iterator, Sequence

from gatewright.errors import Fault
from gatewright.graph import declarations as declared
from gatewright.graph import table as nodes
from gatewright.graph.payloads import agreed_names
from gatewright.graph.proofs.consent import wants_approval
from gatewright.graph.proofs.proof import Proof
from gatewright.graph.table import Table


def amendments(proof: Proof) -> Iterator[Fault]:
    table, route = proof.table, proof.paths.route
    for gate in (node for node in proof.live if isinstance(node, nodes.Approve) and node.amend):
        if not (earlier := table.gates(gate)):
            continue
        draft = table.nodes[earlier[0].inputs[0]]
        kinds = [case for case in declared.cases_of(draft.output) if isinstance(case, type)]
        known = list(dict.fromkeys(name for kind in kinds for name in agreed_names(kind)))
        for name in (name for name in gate.amend if name not in known):
            problem = f"{gate.id} may amend {name}, which is no agreed field of {draft.id}'s value"
            repair = f"Use {', '.join(known)}." if known else "Make it a dataclass or a model."
            yield proof.fault("amend", problem, repair, gate)
        for effect in (node for node in proof.live if isinstance(node, nodes.Effect)):
            if route(effect.id, source=earlier[0].id) and route(gate.id, source=effect.id):
                problem = f"the user cannot be asked again at {earlier[0].id} after {effect.id}"
                yield proof.fault("amend", problem, f"Move {gate.id} above {effect.id}.", gate)
        yield from _uses_of_the_draft(proof, gate, draft)


def _uses_of_the_draft(proof: Proof, gate: nodes.Approve, draft: nodes.Node) -> Iterator[Fault]:
    outdated = {draft.id}
    for node in proof.live:
        if not (taken := [source for source in node.inputs if source in outdated]):
            continue
        if proof.paths.route(node.id, source=gate.id):
            problem = f"{node.id} uses {taken[0]}, which is as it was before {gate.id} amended it"
            repair = "Take what was agreed from flow.payload(token)."
            yield proof.fault("amended_draft", problem, repair, node)
        elif node is not proof.table.gates(gate)[0]:
            outdated.add(node.id)


def proposals(proof: Proof) -> Iterator[Fault]:
    for node in proof.live:
        gates = proof.table.gates(node)
        if not gates or not isinstance(gates[0], nodes.Propose):
            continue
        if isinstance(node, nodes.Approve) and node.amend:
            problem = f"{node.id} may amend a proposal, which has no user to agree to the change"
            repair = "Remove amend."
        elif isinstance(node, nodes.Approve) and node.when and len(gates) == 1:
            problem = f"{node.id} can let the proposal of {gates[0].id} pass with nobody's yes"
            repair = "Remove when. A second approval may have one."
        elif isinstance(node, nodes.WriteNode | nodes.Covered) and len(gates) == 1:
            problem = f"{node.id} takes the proposal of {gates[0].id}, which nobody has approved"
            repair = "Pass it through approve."
        elif isinstance(node, nodes.WriteNode) and not wants_approval(node):
            problem = f"{node.id} does not take Approved, so it may count on the user's own yes"
            repair = "Annotate its token as Approved, or use confirm."
        else:
            continue
        yield proof.fault("proposal", problem, repair, node)


def jumps_to_proposals(tables: Sequence[Table]) -> Iterator[Fault]:
    proposing = {table.name for table in tables if table.proposes}
    for table in (table for table in tables if not table.proposes):
        for node in table.nodes.values():
            if isinstance(node, nodes.GoTo) and node.workflow in proposing:
                problem = f"it goes to {node.workflow}, which proposes and so is no user's to start"
                yield Fault(table.name, "proposal", problem, "Use confirm there.")
