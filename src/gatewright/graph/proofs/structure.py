"""Every path ends, and every value exists where it is used."""

import re
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from gatewright.errors import Fault
from gatewright.graph import declarations as declared
from gatewright.graph import table as nodes
from gatewright.graph.paths import Vertex
from gatewright.graph.proofs.proof import Proof
from gatewright.graph.table import Node

_NAME = re.compile(r"\w[\w-]{0,63}")


def names(proof: Proof) -> Iterator[Fault]:
    events = (wait.event for wait in proof.table.waits)
    for name in (proof.table.name, *proof.table.slots, *events):
        if not _NAME.fullmatch(name):
            repair = "Use at most 64 letters, digits, underscores and hyphens."
            yield proof.fault("name", f"{name!r} cannot be a name", repair)
    for node in proof.live:
        if isinstance(node, nodes.SlotNode):
            one, other = node.slot, proof.table.slots[node.slot.name]
            if (one.type, one.form, one.per_item) != (other.type, other.form, other.per_item):
                problem = f"the slot {one.name} is declared in two different ways"
                yield proof.fault("slot", problem, "Give one of them another name.", node)


def endings(proof: Proof) -> Iterator[Fault]:
    ended = False
    for node in proof.table.nodes.values():
        exits = proof.table.exits[node.id]
        if not proof.paths.reachable(node.id):
            # The lines after the first unreachable one have the same cause.
            if not ended:
                repair = "Remove it, or move it above the reply or into a case."
                yield proof.fault("unreachable", f"{node.id} can never run", repair)
            ended = True
            continue
        ended = False
        for name in _exits_required(node):
            if name not in exits:
                problem = f"nothing follows {node.id}" + f" on {name}" * (name != "next")
                repair = "End the path with reply, go_to or hand_over."
                yield proof.fault("dead_end", problem, repair, node)


def cycles(proof: Proof) -> Iterator[Fault]:
    links = defaultdict(list)
    for edge in proof.table.edges:
        if not proof.paths.is_counted(edge):
            links[edge.target].append(edge.source)
    try:
        TopologicalSorter(links).prepare()
    except CycleError as error:
        repair = "Loop with for_each, or with a Refusal that asks again."
        problem = "a cycle has no bound"
        yield Fault(proof.table.name, "unbounded_cycle", problem, repair, tuple(error.args[1]))


def branches(proof: Proof) -> Iterator[Fault]:
    for node in (node for node in proof.live if isinstance(node, nodes.Branch)):
        source = proof.table.nodes[node.inputs[0]]
        possible = declared.cases_of(source.output)
        if Any in possible:
            problem = f"the cases of {source.id} are unknown"
            yield proof.fault("branch", problem, "Annotate what it returns.", node)
            continue
        names = [name for name, _ in node.cases]
        for position, (name, case) in enumerate(node.cases):
            remaining = [one for one in possible if not _covers(case, one)]
            if remaining == possible or name in names[:position]:
                problem = f"the case {name} of {source.id} can never be taken"
                repair = "Remove it, or put it above the case that covers it."
                yield proof.fault("branch", problem, repair, node)
            possible = remaining
        for missing in possible:
            name = getattr(missing, "__name__", repr(missing))
            problem = f"the branch on {source.id} misses {name}"
            yield proof.fault("branch", problem, f"Add a case({name}).", node)


def loops(proof: Proof) -> Iterator[Fault]:
    for node in proof.live:
        if node.loop and not _may_loop(node):
            problem = f"{node.id} is a {node.kind} inside for_each"
            repair = "A loop only gathers. Confirm and write the whole list after it."
            yield proof.fault("loop", problem, repair, node)


def values(proof: Proof) -> Iterator[Fault]:
    repair = "Use it inside the case or loop that makes it, or bring it out with cases.merge()."
    laps = defaultdict(list)
    for edge in proof.table.edges:
        if edge.kind not in ("again", "changed") and proof.paths.is_counted(edge):
            laps[edge.target].append(edge.source)
    for node in proof.live:
        if isinstance(node, nodes.Merge):
            continue
        if isinstance(node, nodes.Collect):
            head, result = node.inputs
            if not all(proof.paths.dominates(result, last) for last in laps[head]):
                problem = f"an item can finish its loop without {result}"
                yield proof.fault("undefined_value", problem, repair, node)
            continue
        sources: list[Vertex] = [*node.inputs, *node.needs]
        for source in sources:
            if not proof.paths.dominates(source, node.id):
                name = source if isinstance(source, str) else " taking ".join(source)
                problem = f"{node.id} can be reached without {name}, whose value it uses"
                yield proof.fault("undefined_value", problem, repair, node, source)


def _may_loop(node: Node) -> bool:
    gathers = nodes.SlotNode | nodes.Read | nodes.Step | nodes.Branch | nodes.Merge | nodes.Say
    return isinstance(node, gathers) and not isinstance(node, nodes.Reply)


def _exits_required(node: Node) -> tuple[str, ...]:
    match node:
        case nodes.Branch():
            return tuple(name for name, _ in node.cases)
        case nodes.ForEach():
            return ("each", "done")
        case nodes.Approve() if node.when is not None:
            return ("yes", "not_needed", "no")
        case nodes.Confirm() | nodes.Approve():
            return ("yes", "no")
    return ("next",)


def _covers(case: object, possible: object) -> bool:
    if isinstance(case, type) and isinstance(possible, type):
        return issubclass(possible, case)
    return declared.takes_case(case, possible)
