"""No write without a lookup that is still fresh."""

from collections.abc import Iterator

from gatewright.errors import Fault
from gatewright.graph import declarations as declared
from gatewright.graph import table as nodes
from gatewright.graph.proofs.proof import Proof


def lookups(proof: Proof) -> Iterator[Fault]:
    line = {node: position for position, node in enumerate(proof.table.nodes)}
    latest_write = _latest_writes(proof, line)
    for write in (node for node in proof.live if isinstance(node, nodes.WriteNode)):
        payload = cover.inputs[1] if (cover := proof.table.cover(write)) else write.inputs[0]
        made_from = [
            proof.table.nodes[n]
            for n in sorted(proof.table.ancestors([payload]), key=line.__getitem__)
        ]
        for lookup in write.lookups:
            name = declared.name_of(lookup)
            read_at = _lines_read(made_from, lookup, line).get(payload, -1)
            earlier = latest_write.get(write.block or write.id)
            if read_at < 0:
                problem = f"{write.id} can be reached with a payload not made from {name}"
                repair = f"Build the payload from what read({name}, ...) returned."
                if any(isinstance(node, nodes.Merge) for node in made_from):
                    repair += " Do so in every case that is merged."
                if any(isinstance(node, nodes.Read) and node.keep for node in made_from):
                    repair += " A kept read is no lookup."
                yield proof.fault("missing_lookup", problem, repair, write)
            elif earlier and read_at < line[earlier]:
                waited = isinstance(proof.table.nodes[earlier], nodes.WaitNode)
                did = "ended" if waited else "wrote"
                problem = f"{write.id} relies on {name} as it was before {earlier} {did}"
                repair = f"Read {name} again after {earlier}, and build the payload from that."
                yield proof.fault("stale_lookup", problem, repair, write)


def _lines_read(
    made_from: list[nodes.AnyNode], lookup: declared.Function, line: dict[str, int]
) -> dict[str, int]:
    """For each value, the line of the latest lookup that it is made from on every path, or -1."""
    found: dict[str, int] = {}
    for node in made_from:
        if isinstance(node, nodes.Read) and node.function == lookup and not node.keep:
            found[node.id] = line[node.id]
        elif isinstance(node, nodes.Merge):
            found[node.id] = min((found.get(one or "", -1) for _, one in node.cases), default=-1)
        else:
            found[node.id] = max((found.get(one, -1) for one in node.sources), default=-1)
    return found


def _latest_writes(proof: Proof, line: dict[str, int]) -> dict[str, str]:
    """For each node, the write or wait on the latest line that can have run before it."""
    latest: dict[str, str] = {}
    for node in proof.live:
        ends_stage = isinstance(node, nodes.WriteNode | nodes.WaitNode)
        before = node.id if ends_stage else latest.get(node.id)
        for edge in proof.table.exits[node.id].values():
            if before and line.get(edge.target, -1) > line[node.id]:
                known = latest.get(edge.target, before)
                latest[edge.target] = max(before, known, key=line.__getitem__)
    return latest
