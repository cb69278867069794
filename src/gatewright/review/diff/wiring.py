"""Compare how two versions of a workflow are put together: what is there, and in what order."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from gatewright.graph.table import START
from gatewright.language.text import Text
from gatewright.review.diagrams.picture import SHARED, Picture
from gatewright.review.diff.findings import Finding, Level, finding
from gatewright.review.diff.guards import no_longer_kept, opened_cases
from gatewright.review.diff.nodes import ASKING, EFFECTS, the
from gatewright.review.diff.snapshot import NodeFacts, WorkflowFacts


def compare_wiring(
    old: WorkflowFacts, new: WorkflowFacts, pairs: Mapping[str, str], told: set[str]
) -> Iterator[Finding]:
    """`told` holds the old nodes whose loss is reported already, as a write's guards."""
    for node in old.nodes.values():
        if node.id not in pairs and node.kind not in SHARED:
            level: Level = "behaviour" if node.kind == "say" or node.id in told else "risky"
            found = finding(level, "{it} is removed", "删除了{it}", it=the(node))
            yield found.without(node.id).showing(node.main, None)
    yield from added(new, set(pairs.values()))
    yield from _lost_guards(old, new, pairs, told)
    yield from _order(old, new, pairs)
    yield from _inputs(old, new, pairs)


def added(workflow: WorkflowFacts, kept: set[str]) -> Iterator[Finding]:
    """New writes are left out: each is reported with its guards."""
    used = {id for node in workflow.nodes.values() for id in node.inputs}
    for node in workflow.nodes.values():
        if node.id in kept or node.kind in SHARED or node.kind == "write":
            continue
        only_checks = node.refuses and (node.hands_on is not None or node.id not in used)
        harmless = all(code.only_computes for code in node.calls.values()) and (
            (node.kind == "step" and only_checks)
            or (node.kind in ("say", "reply") and not node.calls)
            or node.kind in ("ask", "optional", "confirm", "approve")
        )
        sentence = Text("{it} is added", zh="新增了{it}")
        if node.kind == "follow_up":
            sentence = Text(
                "a new follow-up, {name}, runs without a yes of its own",
                zh="新增的后续动作 {name} 无需单独确认即可执行",
            )
        found = finding(
            "behaviour" if harmless else "risky", sentence, it=the(node), name=node.name
        )
        yield found.at(node.id).showing(None, node.main)


def _lost_guards(
    old: WorkflowFacts, new: WorkflowFacts, pairs: Mapping[str, str], told: set[str]
) -> Iterator[Finding]:
    """A read or a reply needs its checks too. Each lost one is told once, where it matters most."""
    told, cases = set(told), set()
    first = ("write", *EFFECTS, "read", "reply", "say", "go_to", "hand_over")
    targets = [id for id in pairs if old.nodes[id].kind in first]
    for id in sorted(targets, key=lambda id: first.index(old.nodes[id].kind)):
        node = new.nodes[pairs[id]]
        after = new.approaches[node.id].after
        for guard in (old.nodes[each] for each in old.approaches[id].after):
            asks = guard.kind in ASKING
            if guard.id in told or pairs.get(guard.id) in after:
                continue
            if node.kind in EFFECTS or not (asks or guard.kind in EFFECTS):
                told.add(guard.id)
                yield (
                    finding(
                        "risky" if asks or guard.kind in EFFECTS else "weakened",
                        "{it} no longer has to pass {guard}",
                        "{it} 之前不再经过{guard}",
                        it=the(node),
                        guard=the(guard),
                    )
                    .at(node.id)
                    .without(guard.id)
                )
        for case in opened_cases(old, id, new, node.id, pairs):
            if case not in cases and node.kind != "write" and (node.calls or node.kind == "go_to"):
                yield no_longer_kept(the(node), case).at(node.id)
            if node.calls:
                cases.add(case)


def _order(old: WorkflowFacts, new: WorkflowFacts, pairs: Mapping[str, str]) -> Iterator[Finding]:
    """Questions and messages may trade places. Any other node that moves needs a look."""
    fixed = {a: b for a, b in pairs.items() if new.nodes[b].kind not in (*ASKING, "say")}
    moved = set()
    levels: tuple[tuple[Level, Mapping[str, str]], ...] = (("risky", fixed), ("behaviour", pairs))
    for level, ids in levels:
        was = _entering(old.picture, ids)
        now = _entering(new.picture, {id: id for id in ids.values()})
        for before, after in ids.items():
            if was[before] != now[after] and after not in moved:
                moved.add(after)
                sentence = Text("{it} comes at another point", zh="{it} 的位置有变化")
                yield finding(level, sentence, it=the(new.nodes[after])).at(after)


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


def _inputs(old: WorkflowFacts, new: WorkflowFacts, pairs: Mapping[str, str]) -> Iterator[Finding]:
    kept = set(pairs.values())
    for before, after in pairs.items():
        node = new.nodes[after]
        was = [pairs.get(_origin(old, id, set(pairs))) for id in old.nodes[before].inputs]
        if was != [_origin(new, id, kept) for id in node.inputs]:
            taken = ", ".join(node.inputs) or Text("nothing", zh="无")
            sentence = Text("{it} now takes {taken}", zh="{it} 的输入改为 {taken}")
            yield finding("risky", sentence, it=the(node), taken=taken).at(after)


def _origin(workflow: WorkflowFacts, id: str, paired: set[str]) -> str:
    """Where a value is made, looking through approvals, and checks that only one version has."""
    node: NodeFacts = workflow.nodes[id]
    if node.kind == "approve":
        return _origin(workflow, node.inputs[0], paired)
    if id not in paired and node.hands_on is not None and node.hands_on < len(node.inputs):
        return _origin(workflow, node.inputs[node.hands_on], paired)
    return id
