"""Compare two snapshots, and say what each difference means."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import get_args

from gatewright.graph.table import START, AnyEffect, AnyGate, SlotNode
from gatewright.language.builtin import SALUTATIONS
from gatewright.language.consent import WORDS
from gatewright.review.diagrams.highlight import mark_changes
from gatewright.review.diagrams.picture import SHARED, Picture
from gatewright.review.diff.findings import LEVELS, Change, Comparison, Finding, Level, what_differs
from gatewright.review.diff.guards import Guarded, compare_guards
from gatewright.review.diff.node_matching import pair_nodes
from gatewright.review.diff.snapshot import NodeFacts, Snapshot, WorkflowFacts
from gatewright.review.kinds import KINDS

Placed = tuple[str | None, Finding]
"""A finding, after the id of the node that it is about."""

_TOLD: Finding = ("cosmetic", "")
"""Only marks a node on the picture: its change is told with the guards of its write."""

_ASKING = {node.kind for node in get_args(SlotNode)}
_GATES = {node.kind for node in get_args(AnyGate)}
_EFFECTS = {node.kind for node in get_args(AnyEffect)}


def compare(old: Snapshot, new: Snapshot, *, against: str) -> Comparison:
    """Worst first. A change to code that several nodes share is reported once."""
    places: dict[Finding, list[str]] = defaultdict(list)
    pictures = {}
    for name in {**new.workflows, **old.workflows}:
        before, after = old.workflows.get(name), new.workflows.get(name)
        pairs = pair_nodes(before, after) if before and after else {}
        found = list(_workflow(old, before, after, pairs))
        for node, finding in found:
            if finding != _TOLD:
                places[finding].append(f"{name}/{node}" if node else name)
        if found:
            pictures[name] = mark_changes(before, after, pairs, {node for node, _ in found})
    for finding in _settings(old, new):
        places[finding] = []
    changes = [
        Change(level=level, message=message, places=list(dict.fromkeys(where)))
        for (level, message), where in places.items()
    ]
    changes.sort(key=lambda change: LEVELS.index(change.level))
    return Comparison(against=against, changes=changes, pictures=pictures)


def _settings(old: Snapshot, new: Snapshot) -> Iterator[Finding]:
    if old.staff_role and old.staff_role != new.staff_role:
        yield "weakened", f"the staff role is now {new.staff_role}, not {old.staff_role}"
    for language in sorted({*old.texts, *new.texts}):
        before, after = old.texts.get(language, {}), new.texts.get(language, {})
        for key in sorted(k for k in {*before, *after} if before.get(k) != after.get(k)):
            if key in WORDS:
                yield "risky", f"the words of consent changed ({key}, {language})"
            elif key == SALUTATIONS:
                yield "behaviour", f"routing changed ({key}, {language})"
            else:
                yield "cosmetic", f"the text “{key}” is reworded ({language})"


def _workflow(
    project: Snapshot, old: WorkflowFacts | None, new: WorkflowFacts | None, pairs: dict[str, str]
) -> Iterator[Placed]:
    if new is None:
        yield None, ("behaviour", "the workflow is removed, and its paused runs end")
        return
    kept = {after: before for before, after in pairs.items()}
    for id in new.writes:
        if old and id in kept:
            findings = compare_guards(Guarded(old, kept[id]), Guarded(new, id), pairs)
        else:
            findings = _new_write(project, Guarded(new, id), old, pairs)
        yield from ((id, finding) for finding in findings)
    for node in new.nodes.values():
        if node.kind == "follow_up" and node.id not in kept:
            yield node.id, ("risky", f"a new follow-up, {node.name}, runs without a yes of its own")
    if old is None:
        yield None, ("behaviour", "a new workflow")
        return
    yield from ((None, finding) for finding in _access(old, new))
    if routing := [name for name, value in new.routing.items() if old.routing[name] != value]:
        yield None, ("behaviour", f"routing changed ({', '.join(routing)})")
    if _titles(old) != _titles(new):
        yield None, ("cosmetic", "the title is reworded")
    for node in _unpaired(old, pairs):
        level: Level = "risky" if node.kind == "confirm" and not old.writes else "behaviour"
        yield node.id, (level, f"{_the(node)} is removed")
    for node in _unpaired(new, kept):
        if node.kind not in ("write", "follow_up"):
            yield node.id, ("behaviour", f"{_the(node)} is added")
    for before, after in pairs.items():
        findings = _node(old.nodes[before], new.nodes[after], new)
        yield from ((after, finding) for finding in findings)
    yield from _wiring(old, new, pairs)


def _new_write(
    project: Snapshot, write: Guarded, old: WorkflowFacts | None, pairs: dict[str, str]
) -> Iterator[Finding]:
    """A known operation in a new place is held to the guards that it had elsewhere."""
    yield "risky", f"a new write, {write.code.name}, {write.summary()}"
    earlier = [Guarded(w, id) for w in project.workflows.values() for id in w.writes]
    verdicts = []
    for other in earlier:
        if other.code.name == write.code.name or other.code.logic == write.code.logic:
            same = pairs if other.workflow is old else pair_nodes(other.workflow, write.workflow)
            findings = [*compare_guards(other, write, same)]
            findings += _access(other.workflow, write.workflow)
            verdicts.append([finding for finding in findings if finding[0] == "weakened"])
    yield from min(verdicts, key=len, default=[])


def _access(old: WorkflowFacts, new: WorkflowFacts) -> Iterator[Finding]:
    if old.roles != new.roles:
        wider = old.roles and (not new.roles or set(new.roles) - set(old.roles))
        before, after = (" or ".join(workflow.roles) or "anyone" for workflow in (old, new))
        yield "weakened" if wider else "stricter", f"{after} can now start it (before: {before})"


def _node(old: NodeFacts, new: NodeFacts, workflow: WorkflowFacts) -> Iterator[Finding]:
    guards = workflow.writes.values()
    guarded = any(new.id in write.gates for write in guards)
    decides = any(new.id in (*write.sources, *write.checks) for write in guards)
    if old.id != new.id and (new.kind in _GATES or (new.kind in _ASKING and old.name != new.name)):
        renamed = f"{KINDS[new.kind].noun.render()} {old.id} is now {new.id}"
        yield "behaviour", f"the {renamed}, so paused runs are asked again"
    elif old.name != new.name and new.calls:
        yield "cosmetic", f"{old.name} is renamed {new.name}"
    for part in {**old.calls, **new.calls}:
        before, after = old.calls.get(part), new.calls.get(part)
        if (guarded or part == "resource") and (before and before.logic) != (after and after.logic):
            yield _TOLD
        elif before is None or after is None:
            yield "behaviour", f"{_the(new)} is now {'computed' if after else 'fixed'}"
        elif before.logic != after.logic:
            detail = what_differs(before, after)
            if part == "type":
                yield "behaviour", f"{_the(new)} takes other answers{detail}"
            elif new.kind in _EFFECTS:
                yield "risky", f"the code of {_the(new)} changed{detail}"
            elif decides:
                yield "risky", f"{after.name} changed{detail}, and a write depends on it"
            else:
                yield "behaviour", f"{after.name} changed{detail}"
    if old.idempotent != new.idempotent and new.kind == "follow_up":
        again = "now" if new.idempotent else "no longer"
        yield "risky", f"{_the(new)} is {again} sent again after a crash"
    for name, value in new.settings.items():
        if old.settings.get(name) != value:
            told = (guarded and name in ("role", "expires")) or name in ("idempotent", "lookups")
            level: Level = "behaviour" if name in ("description", "verbs") else "risky"
            yield _TOLD if told else (level, f"{_the(new)} has {name}: {value or 'none'}")
    if _words(old) != _words(new):
        yield "cosmetic", _rewording(old, new)
    elif (old.label, old.rule) != (new.label, new.rule) and old.name == new.name:
        yield "cosmetic", f"{_the(new)} is labelled differently"


def _wiring(old: WorkflowFacts, new: WorkflowFacts, pairs: dict[str, str]) -> Iterator[Placed]:
    kept = {id: id for id in pairs.values()}
    decisive = {id for guards in new.writes.values() for id in (*guards.sources, *guards.gates)}
    entering = _entering(old.picture, pairs), _entering(new.picture, kept)
    for before, after in pairs.items():
        was, node = old.nodes[before], new.nodes[after]
        if entering[0][before] != entering[1][after]:
            yield after, ("behaviour", f"{_the(node)} comes at another point")
        # An input that is itself added or removed has been reported as that.
        known = all(id in pairs for id in was.inputs) and all(id in kept for id in node.inputs)
        if known and [pairs[id] for id in was.inputs] != node.inputs:
            level: Level = "risky" if after in decisive else "behaviour"
            yield after, (level, f"{_the(node)} now takes {', '.join(node.inputs) or 'nothing'}")


def _entering(picture: Picture, ids: Mapping[str, str]) -> dict[str, set[tuple[str, str]]]:
    """For each node, the nearest of `ids` before it, each with its case."""
    entering: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for edge in picture.edges:
        if edge.stub:
            continue
        if edge.source in ids or edge.source == START:
            case = edge.name if edge.kind == "case" else ""
            entering[edge.target].add((ids.get(edge.source, START), case))
        else:
            entering[edge.target] |= entering[edge.source]
    return entering


def _unpaired(workflow: WorkflowFacts, paired: Mapping[str, str]) -> list[NodeFacts]:
    return [n for n in workflow.nodes.values() if n.id not in paired and n.kind not in SHARED]


def _titles(workflow: WorkflowFacts) -> list[str]:
    return [picture.title for picture in workflow.pictures.values()]


def _words(node: NodeFacts) -> list[str]:
    return [template for text in node.texts for template in text.values()]


def _rewording(old: NodeFacts, new: NodeFacts) -> str:
    before, after = _words(old), _words(new)
    gone = [template for template in before if template not in after]
    come = [template for template in after if template not in before]
    if gone and come:
        return f"“{gone[0]}” is reworded “{come[0]}”"
    if gone or come:
        return f"{new.name} {'no longer says' if gone else 'can now say'} “{(gone or come)[0]}”"
    return f"{new.name} uses its texts in another order"


def _the(node: NodeFacts) -> str:
    return f"the {KINDS[node.kind].noun.render()} {node.name}"
