"""Compare what protects a write in two versions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from gatewright.review.diff.findings import Finding, Level, duration, what_differs
from gatewright.review.diff.fingerprint import Bound, Code
from gatewright.review.diff.snapshot import Guards, NodeFacts, WorkflowFacts


@dataclass(frozen=True)
class Guarded:
    """One write node in one version."""

    workflow: WorkflowFacts
    id: str

    @property
    def node(self) -> NodeFacts:
        return self.workflow.nodes[self.id]

    @property
    def code(self) -> Code:
        return self.node.calls["function"]

    @property
    def guards(self) -> Guards:
        return self.workflow.writes[self.id]

    @property
    def gates(self) -> list[NodeFacts]:
        return self.nodes(self.guards.gates)

    def nodes(self, ids: list[str]) -> list[NodeFacts]:
        return [self.workflow.nodes[id] for id in ids]

    def summary(self) -> str:
        approvals = [
            f"{_a(gate.role)}" + (f" when {gate.calls['when'].name}" if gate.rule else "")
            for gate in self.gates[1:]
        ]
        needs = " and ".join(["the user's yes", *approvals])
        return f"needs {needs}" if approvals else f"needs {needs} and no approval"


def compare_guards(old: Guarded, new: Guarded, pairs: Mapping[str, str]) -> Iterator[Finding]:
    """`pairs` gives the new id of each old node that is still there."""
    yield from _approvals(old, new)
    yield from _confirmation(old, new)
    yield from _checks(old, new, pairs)
    yield from _cases(old, new, pairs)
    yield from _declarations(old, new)


def _approvals(old: Guarded, new: Guarded) -> Iterator[Finding]:
    write, before, after = new.code.name, old.gates[1:], new.gates[1:]
    # One role can approve twice under different rules, so unchanged gates are set aside first.
    for key in (lambda gate: (gate.role, _rule(gate)), lambda gate: gate.role):
        for gate in list(before):
            if twin := next((other for other in after if key(other) == key(gate)), None):
                before.remove(gate)
                after.remove(twin)
                yield from _rules(write, gate, twin)
                yield from _expiry(f"{_a(gate.role)}'s approval of {write}", gate, twin)
    for gate, other in zip(before, after, strict=False):
        yield "weakened", f"{write} is now approved by {_a(other.role)}, not {_a(gate.role)}"
        yield from _rules(write, gate, other)
    for gate in before[len(after) :]:
        yield "weakened", f"{write} no longer needs {_a(gate.role)}"
    for gate in after[len(before) :]:
        when = f" when {gate.calls['when'].name}" if gate.rule else ""
        yield "stricter", f"{write} now needs {_a(gate.role)}{when}"


def _rules(write: str, old: NodeFacts, new: NodeFacts) -> Iterator[Finding]:
    before, after, who = old.calls.get("when"), new.calls.get("when"), _a(new.role)
    if before and after and before.logic != after.logic:
        changed = f"the rule {before.name} changed{what_differs(before, after)}"
        if before.name != after.name:
            changed = f"the rule {before.name} became {after.name}{what_differs(before, after)}"
        match _reach(before.bound, after.bound):
            case None:
                yield "weakened", f"{changed}: {write} may need {who} less often"
            case -1:
                yield "weakened", f"{changed}: {write} needs {who} less often"
            case 1:
                yield "stricter", f"{changed}: {write} needs {who} more often"
    elif after and not before:
        yield "weakened", f"{write} always needed {who}, and now only when {after.name}"
    elif before and not after:
        yield "stricter", f"{write} now always needs {who}, not only when {before.name}"


def _reach(old: Bound | None, new: Bound | None) -> int | None:
    """1 if the new rule holds for more payloads, -1 for fewer, 0 the same, and None if unknown."""
    if not old or not new or (old.subject, old.above) != (new.subject, new.above):
        return None
    before, after = ((-b.limit if b.above else b.limit, b.inclusive) for b in (old, new))
    return (after > before) - (after < before)


def _confirmation(old: Guarded, new: Guarded) -> Iterator[Finding]:
    write, before, after = new.code.name, old.gates[0], new.gates[0]
    yield from _expiry(f"the confirmation of {write}", before, after)
    shown, shows = before.calls["show"], after.calls["show"]
    if shown.logic != shows.logic:
        yield "risky", f"what the user is shown before {write} changed{what_differs(shown, shows)}"
    verbs = [set(gate.settings["verbs"].split(", ")) - {""} for gate in (before, after)]
    if more := sorted(verbs[1] - verbs[0]):
        yield "risky", f"a typed yes to {write} may now also say: {', '.join(more)}"
    agreed = {field.partition(".")[2] for field, bound in old.guards.fields.items() if bound}
    for field, bound in new.guards.fields.items():
        was_bound = old.guards.fields.get(field, field.partition(".")[2] in agreed)
        if was_bound and not bound:
            yield "weakened", f"{field} can now change between the yes and {write}"
        elif bound and old.guards.fields.get(field) is False:
            yield "stricter", f"the yes to {write} now covers {field}"


def _expiry(what: str, old: NodeFacts, new: NodeFacts) -> Iterator[Finding]:
    if old.expires and new.expires and old.expires != new.expires:
        level: Level = "weakened" if new.expires > old.expires else "stricter"
        yield level, f"{what} stays open for {duration(new.expires)}, not {duration(old.expires)}"


def _checks(old: Guarded, new: Guarded, pairs: Mapping[str, str]) -> Iterator[Finding]:
    write = new.code.name

    def twin(node: NodeFacts, ids: list[str]) -> NodeFacts | None:
        code = node.calls["function"]
        for other in new.nodes(ids):
            same = other.calls["function"]
            if other.id == pairs.get(node.id) or same.name == code.name or same.logic == code.logic:
                return other
        return None

    for before, after, noun in (
        (old.guards.lookups, new.guards.lookups, "lookup"),
        (old.guards.checks, new.guards.checks, "check"),
    ):
        kept = set()
        for node in old.nodes(before):
            name, other = node.calls["function"].name, twin(node, after)
            if other is None:
                yield "weakened", f"{write} no longer needs the {noun} {name}"
                continue
            kept.add(other.id)
            was, now = node.calls["function"], other.calls["function"]
            if was.name != now.name and was.logic != now.logic:
                yield "weakened", f"{write} has the {noun} {now.name} in place of {was.name}"
        for node in new.nodes([id for id in after if id not in kept]):
            yield "stricter", f"{write} now needs the {noun} {node.calls['function'].name}"


def _cases(old: Guarded, new: Guarded, pairs: Mapping[str, str]) -> Iterator[Finding]:
    barred = set(new.guards.barred)
    for branch, case in old.guards.barred:
        twin = pairs.get(branch)
        edges = new.workflow.picture.edges
        still_a_case = any((edge.source, edge.name) == (twin, case) for edge in edges)
        # A case that was renamed or merged shows as a change to the step that tells them apart.
        opened = still_a_case or twin not in dict(barred)
        moved = any(case == other and at not in pairs.values() for at, other in barred)
        if opened and not moved and (twin, case) not in barred:
            yield "weakened", f"{new.code.name} is no longer kept from the case {case}"


def _declarations(old: Guarded, new: Guarded) -> Iterator[Finding]:
    write = new.code.name
    before, after = old.node.calls.get("resource"), new.node.calls.get("resource")
    if before and not after:
        yield "weakened", f"{write} no longer locks a resource, so two can race"
    elif after and not before:
        yield "stricter", f"{write} now locks a resource"
    elif before and after and before.logic != after.logic:
        yield "weakened", f"{write} locks another resource{what_differs(before, after)}"
    if new.node.idempotent and not old.node.idempotent:
        yield "weakened", f"{write} now claims to be idempotent, so a crash sends it again"
    elif old.node.idempotent and not new.node.idempotent:
        yield "stricter", f"{write} is no longer sent again after a crash: staff settle it"


def _rule(gate: NodeFacts) -> str | None:
    return gate.calls["when"].logic if gate.rule else None


def _a(role: str | None) -> str:
    return f"{'an' if (role or '').startswith(tuple('aeio')) else 'a'} {role}"
