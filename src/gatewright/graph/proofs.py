"""The rules that hold on every path of a workflow, or it is not built."""

import inspect
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import combinations
from typing import Any, get_args, get_origin

from gatewright.errors import Fault
from gatewright.graph import declarations as declared
from gatewright.graph import table as nodes
from gatewright.graph.paths import Paths, Vertex
from gatewright.graph.table import Node, Table
from gatewright.types import Approved, Confirmed

_NAME = re.compile(r"\w[\w-]{0,63}")


def prove(table: Table) -> list[Fault]:
    """Every fault of one workflow."""
    proof = _Proof(table)
    if not table.nodes:
        return [proof.fault("dead_end", "it has no lines", "Add at least a reply.")]
    checks = (
        proof.names,
        proof.endings,
        proof.cycles,
        proof.branches,
        proof.loops,
        proof.values,
        proof.tokens,
        proof.gates,
        proof.lookups,
    )
    return [fault for check in checks for fault in check()]


def prove_together(tables: Sequence[Table]) -> Iterator[Fault]:
    """The faults that lie between workflows."""
    names = Counter(table.name for table in tables)
    for name in (name for name, count in names.items() if count > 1):
        yield Fault(name, "name", "two workflows have this name", "Rename one.")
    jumps = {
        table.name: [node.workflow for node in table.nodes.values() if isinstance(node, nodes.GoTo)]
        for table in tables
    }
    for name, targets in jumps.items():
        for target in (target for target in targets if target not in names):
            problem = f"it goes to {target}, which the assistant does not have"
            yield Fault(name, "unknown_workflow", problem, "Add it, or correct the name.")
    orders = {table.name: list(table.after) for table in tables}
    for links, what in ((jumps, "go_to"), (orders, "after")):
        try:
            TopologicalSorter(links).prepare()
        except CycleError as error:
            cycle = tuple(reversed(error.args[1]))
            yield Fault(cycle[0], "unbounded_cycle", f"{what} goes round", "Remove one.", cycle)


class _Proof:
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

    def names(self) -> Iterator[Fault]:
        for name in (self.table.name, *self.table.slots):
            if not _NAME.fullmatch(name):
                repair = "Use at most 64 letters, digits, underscores and hyphens."
                yield self.fault("name", f"{name!r} cannot be a name", repair)
        for node in self.live:
            if isinstance(node, nodes.SlotNode):
                one, other = node.slot, self.table.slots[node.slot.name]
                if (one.type, one.form, one.per_item) != (other.type, other.form, other.per_item):
                    problem = f"the slot {one.name} is declared in two different ways"
                    yield self.fault("slot", problem, "Give one of them another name.", node)

    def endings(self) -> Iterator[Fault]:
        ended = False
        for node in self.table.nodes.values():
            exits = self.table.exits[node.id]
            if not self.paths.reachable(node.id):
                # The lines after the first unreachable one have the same cause.
                if not ended:
                    repair = "Remove it, or move it above the reply or into a case."
                    yield self.fault("unreachable", f"{node.id} can never run", repair)
                ended = True
                continue
            ended = False
            for name in _exits_required(node):
                if name not in exits:
                    problem = f"nothing follows {node.id}" + f" on {name}" * (name != "next")
                    repair = "End the path with reply, go_to or hand_over."
                    yield self.fault("dead_end", problem, repair, node)

    def cycles(self) -> Iterator[Fault]:
        links = defaultdict(list)
        for edge in self.table.edges:
            if not self.paths.is_counted(edge):
                links[edge.target].append(edge.source)
        try:
            TopologicalSorter(links).prepare()
        except CycleError as error:
            repair = "Loop with for_each, or with a Refusal that asks again."
            problem = "a cycle has no bound"
            yield Fault(self.table.name, "unbounded_cycle", problem, repair, tuple(error.args[1]))

    def branches(self) -> Iterator[Fault]:
        for node in (node for node in self.live if isinstance(node, nodes.Branch)):
            source = self.table.nodes[node.inputs[0]]
            possible = declared.cases_of(source.output)
            if Any in possible:
                problem = f"the cases of {source.id} are unknown"
                yield self.fault("branch", problem, "Annotate what it returns.", node)
                continue
            names = [name for name, _ in node.cases]
            for position, (name, case) in enumerate(node.cases):
                remaining = [one for one in possible if not _covers(case, one)]
                if remaining == possible or name in names[:position]:
                    problem = f"the case {name} of {source.id} can never be taken"
                    repair = "Remove it, or put it above the case that covers it."
                    yield self.fault("branch", problem, repair, node)
                possible = remaining
            for missing in possible:
                name = getattr(missing, "__name__", repr(missing))
                problem = f"the branch on {source.id} misses {name}"
                yield self.fault("branch", problem, f"Add a case({name}).", node)

    def loops(self) -> Iterator[Fault]:
        for node in self.live:
            if node.loop and not _may_loop(node):
                problem = f"{node.id} is a {node.kind} inside for_each"
                repair = "A loop only gathers. Confirm and write the whole list after it."
                yield self.fault("loop", problem, repair, node)

    def values(self) -> Iterator[Fault]:
        repair = "Use it inside the case or loop that makes it, or make it before the branch."
        laps = defaultdict(list)
        for edge in self.table.edges:
            if edge.kind not in ("again", "changed") and self.paths.is_counted(edge):
                laps[edge.target].append(edge.source)
        for node in self.live:
            if isinstance(node, nodes.Collect):
                head, result = node.inputs
                if not all(self.paths.dominates(result, last) for last in laps[head]):
                    problem = f"an item can finish its loop without {result}"
                    yield self.fault("undefined_value", problem, repair, node)
                continue
            sources: list[Vertex] = [*node.inputs, *node.needs]
            for source in sources:
                if not self.paths.dominates(source, node.id):
                    name = source if isinstance(source, str) else " taking ".join(source)
                    problem = f"{node.id} can be reached without {name}, whose value it uses"
                    yield self.fault("undefined_value", problem, repair, node, source)

    def tokens(self) -> Iterator[Fault]:
        takers = defaultdict(list)
        for node in self.live:
            sources = [self.table.nodes[source] for source in node.inputs]
            if not isinstance(node, nodes.Gate) and _holds_token(node.output):
                problem = f"{node.id} makes a token, which only a gate may do"
                repair = "Return the payload, and pass it through confirm."
                yield self.fault("forged_token", problem, repair, node)
            if isinstance(node, nodes.FollowUp) and not isinstance(sources[0], nodes.WriteNode):
                problem = f"the follow-up {node.id} does not take a write's result"
                repair = "Pass it what write returned, or make it a write with its own yes."
                yield self.fault("ungated_write", problem, repair, node)
            for gate in (source for source in sources if isinstance(source, nodes.Gate)):
                if isinstance(node, nodes.Approve | nodes.WriteNode):
                    takers[gate.id].append(node)
                else:
                    problem = f"{node.id} takes the token of {gate.id}"
                    repair = "Only approve and write take tokens. Pass it the payload."
                    yield self.fault("forged_token", problem, repair, node)
        for token, users in takers.items():
            for first, second in combinations(users, 2):
                if self.paths.route(second.id, source=first.id):
                    problem = f"the yes of {token} feeds both {first.id} and {second.id}"
                    repair = (
                        f"Pass {second.id} what {first.id} returned."
                        if isinstance(first, nodes.Approve)
                        else "Give each write its own confirm, or make the second a follow_up."
                    )
                    yield self.fault("token_reused", problem, repair, second)

    def gates(self) -> Iterator[Fault]:
        for node in self.live:
            if not isinstance(node, nodes.WriteNode | nodes.Approve):
                continue
            gates = self.table.gates(node)
            if not gates or not isinstance(gates[0], nodes.Confirm):
                problem = f"{node.id} can be reached without the user's yes"
                yield self.fault("ungated_write", problem, "Pass it what confirm returned.", node)
            for gate in gates:
                if not self.paths.dominates((gate.id, "yes"), node.id):
                    problem = f"{node.id} can be reached without a yes at {gate.id}"
                    repair = "Put the gate on every path; for a threshold, use approve(when=...)."
                    yield self.fault("ungated_write", problem, repair, node, (gate.id, "yes"))
            approved = any(isinstance(gate, nodes.Approve) for gate in gates)
            if isinstance(node, nodes.WriteNode) and _wants_approval(node) and not approved:
                problem = f"{node.id} takes Approved, but can be reached without an approval"
                yield self.fault(
                    "missing_approval", problem, "Pass it what approve returned.", node
                )

    def lookups(self) -> Iterator[Fault]:
        line = {node: position for position, node in enumerate(self.table.nodes)}
        latest_write = self._latest_writes(line)
        for write in (node for node in self.live if isinstance(node, nodes.WriteNode)):
            made_from = [self.table.nodes[n] for n in self.table.ancestors(write.inputs)]
            for lookup in write.lookups:
                name = declared.name_of(lookup)
                reads = [n for n in made_from if isinstance(n, nodes.Read) and n.function == lookup]
                earlier = latest_write.get(write.id)
                if not reads:
                    problem = f"{write.id} can be reached with a payload not made from {name}"
                    repair = f"Build the payload from what read({name}, ...) returned."
                    yield self.fault("missing_lookup", problem, repair, write)
                elif earlier and max(line[read.id] for read in reads) < line[earlier]:
                    problem = f"{write.id} relies on {name} as it was before {earlier} wrote"
                    repair = f"Read {name} again after {earlier}, and build the payload from that."
                    yield self.fault("stale_lookup", problem, repair, write)

    def _latest_writes(self, line: dict[str, int]) -> dict[str, str]:
        """For each node, the write on the latest line that can have run before it."""
        latest: dict[str, str] = {}
        for node in self.live:
            before = node.id if isinstance(node, nodes.WriteNode) else latest.get(node.id)
            for edge in self.table.exits[node.id].values():
                if before and line.get(edge.target, -1) > line[node.id]:
                    known = latest.get(edge.target, before)
                    latest[edge.target] = max(before, known, key=line.__getitem__)
        return latest


def _may_loop(node: Node) -> bool:
    gathers = nodes.SlotNode | nodes.Read | nodes.Step | nodes.Branch | nodes.Say
    return isinstance(node, gathers) and not isinstance(node, nodes.Reply)


def _exits_required(node: Node) -> tuple[str, ...]:
    match node:
        case nodes.Branch():
            return tuple(name for name, _ in node.cases)
        case nodes.ForEach():
            return ("each", "done")
        case nodes.Approve() if node.when is not None:
            return ("yes", "not_needed", "no")
        case nodes.Gate():
            return ("yes", "no")
    return ("next",)


def _covers(case: object, possible: object) -> bool:
    if isinstance(case, type) and isinstance(possible, type):
        return issubclass(possible, case)
    return declared.takes_case(case, possible)


def _holds_token(annotation: Any) -> bool:
    origin = get_origin(annotation) or annotation
    is_token = isinstance(origin, type) and issubclass(origin, Confirmed)
    return is_token or any(map(_holds_token, get_args(annotation)))


def _wants_approval(write: nodes.WriteNode) -> bool:
    # A signature that cannot be read is a fault already.
    with suppress(NameError, TypeError, ValueError, IndexError):
        token = list(inspect.signature(write.function, eval_str=True).parameters.values())[1]
        return (get_origin(token.annotation) or token.annotation) is Approved
    return False
