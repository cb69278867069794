"""The rules that hold on every path of a workflow, or it is not built."""

from collections import Counter
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from gatewright.errors import Fault
from gatewright.graph import table as nodes
from gatewright.graph.proofs import (
    approvals,
    blocks,
    consent,
    covered,
    lookups,
    merges,
    slots,
    structure,
    waits,
)
from gatewright.graph.proofs.proof import Proof
from gatewright.graph.table import Table


def prove(table: Table) -> list[Fault]:
    """Every fault of one workflow."""
    proof = Proof(table)
    if not table.nodes:
        return [proof.fault("dead_end", "it has no lines", "Add at least a reply.")]
    checks = (
        structure.names,
        structure.endings,
        structure.cycles,
        structure.branches,
        structure.loops,
        structure.values,
        merges.merges,
        slots.asked_again,
        consent.tokens,
        consent.gates,
        approvals.amendments,
        approvals.proposals,
        covered.covers,
        covered.repeats,
        blocks.blocks,
        blocks.further_values,
        blocks.undos,
        lookups.lookups,
        waits.keys,
        waits.tokens,
    )
    return [fault for check in checks for fault in check(proof)]


def prove_together(tables: Sequence[Table]) -> Iterator[Fault]:
    """The faults that lie between workflows."""
    names = Counter(table.name for table in tables)
    for name in (name for name, count in names.items() if count > 1):
        yield Fault(name, "name", "two workflows have this name", "Rename one.")
    yield from waits.event_types(tables)
    yield from slots.asked_again_anywhere(tables)
    jumps = {
        table.name: [node.workflow for node in table.nodes.values() if isinstance(node, nodes.GoTo)]
        for table in tables
    }
    for name, targets in jumps.items():
        for target in (target for target in targets if target not in names):
            problem = f"it goes to {target}, which the assistant does not have"
            yield Fault(name, "unknown_workflow", problem, "Add it, or correct the name.")
    yield from approvals.jumps_to_proposals(tables)
    orders = {table.name: list(table.after) for table in tables}
    for links, what in ((jumps, "go_to"), (orders, "after")):
        try:
            TopologicalSorter(links).prepare()
        except CycleError as error:
            cycle = tuple(reversed(error.args[1]))
            yield Fault(cycle[0], "unbounded_cycle", f"{what} goes round", "Remove one.", cycle)
