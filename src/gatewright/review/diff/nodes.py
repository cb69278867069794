"""Compare two versions of one node: its code, its type, its settings and its words."""

from collections.abc import Iterator
from dataclasses import replace

from gatewright.language.text import Text
from gatewright.review.analysis.speech import placeholders
from gatewright.review.diff.findings import Finding, Level, finding, what_differs
from gatewright.review.diff.gates import compare_gate
from gatewright.review.diff.settings import compare_settings
from gatewright.review.diff.snapshot import NodeFacts, WorkflowFacts
from gatewright.review.kinds import KINDS

ASKING = ("ask", "choose", "optional")
GATES = ("confirm", "propose", "approve", "covered")
EFFECTS = ("write", "follow_up", "undo")


def the(node: NodeFacts) -> Text:
    return Text("the {noun} {name}", zh="{noun} {name}")(noun=KINDS[node.kind].noun, name=node.name)


def compare_node(
    old: NodeFacts, new: NodeFacts, workflow: WorkflowFacts, *, told: bool
) -> Iterator[Finding]:
    """`told` is for a write and its gates, whose rules are compared as that write's guards."""
    yield from _name(old, new)
    if new.kind in GATES:
        yield from () if told else compare_gate(old, new, new.name)
    else:
        yield from _code(old, new, workflow)
        for found in () if told else compare_settings(the(new), old.settings, new.settings):
            # A read's one risky setting is `keep`, which takes it out of a write's recheck.
            unchecked = new.kind == "read" and found.level == "risky" and _decides(new, workflow)
            yield replace(found, level="weakened") if unchecked else found
        if old.role != new.role:
            sentence = Text("{it} now calls the role {role}", zh="{it} 改为转给 {role} 角色")
            yield finding("risky", sentence, it=the(new), role=new.role or "staff")
    yield from _limits(old, new)
    yield from _words(old, new)


def _decides(node: NodeFacts, workflow: WorkflowFacts) -> bool:
    return any(node.id in (*guards.sources, *guards.checks) for guards in workflow.writes.values())


def _name(old: NodeFacts, new: NodeFacts) -> Iterator[Finding]:
    values = {"noun": KINDS[new.kind].noun, "old": old.id, "new": new.id}
    if old.id != new.id and new.kind == "wait":
        yield finding(
            "risky",
            "the {noun} {old} is now {new}, so runs that wait there go to staff",
            "{noun} {old} 改为 {new}，正在等待的流程将转交工作人员",
            **values,
        )
    elif (old.id != new.id and new.kind in GATES) or (
        old.name != new.name and new.kind in (*ASKING, "write")
    ):
        yield finding(
            "behaviour",
            "the {noun} {old} is now {new}, so paused runs are asked again",
            "{noun} {old} 改为 {new}，暂停中的流程需重新询问",
            **values,
        )
    elif old.name != new.name and new.calls:
        yield finding(
            "cosmetic", "{old} is renamed {new}", "{old} 改名为 {new}", old=old.name, new=new.name
        )


def _code(old: NodeFacts, new: NodeFacts, workflow: WorkflowFacts) -> Iterator[Finding]:
    """Code that differs is never harmless: even a reply's can give away what a check held back."""
    same = True
    for part in {**old.calls, **new.calls}:
        before, after = old.calls.get(part), new.calls.get(part)
        if part == "resource" or (before and before.logic) == (after and after.logic):
            continue
        same, detail = False, what_differs(before, after) if before and after else ""
        if part == "type":
            en, zh = "{it} takes other answers{detail}", "{it} 接受的回答有变化{detail}"
        elif new.kind in EFFECTS or not before or not after:
            en, zh = "the code of {it} changed{detail}", "{it} 的代码有变化{detail}"
        elif _decides(new, workflow):
            en = "{name} changed{detail}, and a write depends on it"
            zh = "{name} 有变化{detail}，且有写入依赖于它"
        else:
            en, zh = "{name} changed{detail}", "{name} 有变化{detail}"
        found = finding("risky", en, zh, it=the(new), name=after and after.name, detail=detail)
        yield found.showing(before, after)
    if same and old.gives and new.gives and old.gives.logic != new.gives.logic:
        yield finding(
            "risky",
            "the type {name} changed{detail}",
            "类型 {name} 有变化{detail}",
            name=new.output,
            detail=what_differs(old.gives, new.gives),
        ).showing(old.gives, new.gives)
    if old.refuses and new.ways_to_refuse < old.ways_to_refuse:
        en, zh = "{name} can no longer refuse", "{name} 不再可能拒绝"
        if new.ways_to_refuse:
            en = "{name} has fewer ways to refuse ({old} → {new})"
            zh = "{name} 拒绝的情形变少（{old} → {new}）"
        counts = {"old": old.ways_to_refuse, "new": new.ways_to_refuse}
        yield finding("weakened", en, zh, name=new.name, **counts).showing(old.main, new.main)


def _limits(old: NodeFacts, new: NodeFacts) -> Iterator[Finding]:
    """A limit is lost unless one that is left implies it."""
    ways: tuple[tuple[Level, NodeFacts, NodeFacts, Text], ...] = (
        (
            "weakened",
            old,
            new,
            Text("{it} is no longer held to {limit}", zh="{it} 不再受 {limit} 限制"),
        ),
        ("stricter", new, old, Text("{it} is now held to {limit}", zh="{it} 现在受 {limit} 限制")),
    )
    for level, one, other, sentence in ways:
        # A field that is gone, or new, shows as a change to its class.
        places = {"", *(limit.place for limit in other.limits)}
        for limit in one.limits:
            # Another type of result is a change of code. It is no wider door, as an answer's is.
            if limit.choices is not None and new.gives:
                continue
            if limit.place in places and not any(x.implies(limit) for x in other.limits):
                named = limit.place[:1] not in ("", "[")
                yield finding(
                    level, sentence, it=limit.place if named else the(new), limit=limit.shown
                )


def _words(old: NodeFacts, new: NodeFacts) -> Iterator[Finding]:
    before, after = ([t for text in node.texts for t in text.values()] for node in (old, new))
    gone = [template for template in before if template not in after]
    come = [template for template in after if template not in before]
    if gone and come:
        same = all(placeholders(a) == placeholders(b) for a, b in zip(gone, come, strict=False))
        sentence = Text("“{old}” is reworded “{new}”", zh="“{old}”改写为“{new}”")
        yield finding("cosmetic" if same else "behaviour", sentence, old=gone[0], new=come[0])
    elif gone:
        sentence = Text("{name} no longer says “{text}”", zh="{name} 不再说“{text}”")
        yield finding("cosmetic", sentence, name=new.name, text=gone[0])
    elif come:
        sentence = Text("{name} can now say “{text}”", zh="{name} 现在可能说“{text}”")
        yield finding("cosmetic", sentence, name=new.name, text=come[0])
    elif before != after:
        sentence = Text("{name} has traded one text for another", zh="{name} 的话术互换了位置")
        yield finding("risky", sentence, name=new.name).showing(old.main, new.main)
    elif old.label != new.label and old.name == new.name:
        # A fixed message is its own label, so this is also where a change of its figures shows.
        tag = next(tag for tag in old.label if old.label[tag] != new.label[tag])
        yield finding(
            "cosmetic",
            "{it} is labelled differently: “{old}” is now “{new}”",
            "{it} 的标签有变化：“{old}”改为“{new}”",
            it=the(new),
            old=old.label[tag],
            new=new.label[tag],
        )
    elif _relabelled(old, new):
        yield finding("cosmetic", "{it} is labelled differently", "{it} 的标签有变化", it=the(new))


def _relabelled(old: NodeFacts, new: NodeFacts) -> bool:
    return old.rules == new.rules and old.rule_labels != new.rule_labels
