"""Compare what protects a write in two versions."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from gatewright.language.text import Text
from gatewright.review.diff.findings import Finding, finding, someone, what_differs
from gatewright.review.diff.fingerprint import Code
from gatewright.review.diff.gates import compare_gate
from gatewright.review.diff.settings import compare_settings
from gatewright.review.diff.snapshot import Guards, NodeFacts, WorkflowFacts

Key = Callable[[NodeFacts], object]

_LOOKUP, _CHECK = Text("lookup", zh="查询"), Text("check", zh="检查")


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

    def summary(self) -> Text:
        needs = [Text("the user's yes", zh="用户确认")] if self.gates[0].kind == "confirm" else []
        needs += map(_approver, self.gates[1:])
        if not self.gates[1:]:
            return Text("needs the user's yes and no approval", zh="只需用户确认，无需审批")
        return Text("needs {needs}", zh="需要 {needs}")(needs=needs)


def compare_guards(old: Guarded, new: Guarded, pairs: Mapping[str, str]) -> Iterator[Finding]:
    """`pairs` gives the new id of each old node that is still there."""
    yield from _approvals(old, new)
    yield from _consent(old, new)
    yield from _checks(old, new, pairs)
    yield from _waits(old, new, pairs)
    for case in opened_cases(old.workflow, old.id, new.workflow, new.id, pairs):
        yield no_longer_kept(new.code.name, case)
    yield from _block(old, new)
    yield from _declarations(old, new)


def opened_cases(
    old: WorkflowFacts, was: str, new: WorkflowFacts, now: str, pairs: Mapping[str, str]
) -> Iterator[str]:
    """The cases from which a node could not be reached, and now can."""
    barred = set(new.approaches[now].barred)
    for branch, case in old.approaches[was].barred:
        twin = pairs.get(branch)
        still_a_case = any((edge.source, edge.name) == (twin, case) for edge in new.picture.edges)
        # A case that was renamed or merged shows as a change to the branch's cases.
        opened = still_a_case or twin not in dict(barred)
        moved = any(case == other and at not in pairs.values() for at, other in barred)
        if opened and not moved and (twin, case) not in barred:
            # "false" says nothing without its question.
            asked = old.nodes[old.nodes[branch].inputs[0]].name
            yield f"{asked} = {case}" if case in ("true", "false") else case


def no_longer_kept(name: Text | str, case: str) -> Finding:
    sentence = Text(
        "{it} is no longer kept from the case {case}", zh="{it} 在 {case} 情况下也会执行"
    )
    return finding("weakened", sentence, it=name, case=case)


def _match(
    before: list[NodeFacts], after: list[NodeFacts], *keys: tuple[Key, Key]
) -> list[tuple[NodeFacts, NodeFacts]]:
    """Takes the pairs out of both lists, the surest first. No node stands in for two."""
    matched = []
    for old_key, new_key in keys:
        for node in list(before):
            if twin := next((other for other in after if new_key(other) == old_key(node)), None):
                before.remove(node)
                after.remove(twin)
                matched.append((node, twin))
    return matched


def _approvals(old: Guarded, new: Guarded) -> Iterator[Finding]:
    write, before, after = new.code.name, old.gates[1:], new.gates[1:]
    keys: list[Key] = [
        lambda gate: (gate.role, [code.logic for code in gate.calls.values()], gate.settings),
        lambda gate: (gate.role, [code.logic for code in gate.calls.values()]),
        lambda gate: gate.role,
        lambda gate: None,
    ]
    for gate, twin in _match(before, after, *((key, key) for key in keys)):
        yield from compare_gate(gate, twin, write)
    for gate in before:
        sentence = Text("{write} no longer needs {who}", zh="{write} 不再需要 {who} 审批")
        yield finding("weakened", sentence, write=write, who=someone(gate.role)).without(gate.id)
    for gate in after:
        sentence = Text("{write} now needs {who}", zh="{write} 现在需要 {who}")
        yield finding("stricter", sentence, write=write, who=_approver(gate)).at(gate.id)
        if (amend := gate.settings.get("amend")) and amend.items:
            yield finding(
                "risky",
                "{who} may now change {names} before {write}",
                "{who} 现在可以在 {write} 之前修改 {names}",
                who=someone(gate.role),
                names=amend.shown["en"],
                write=write,
            ).at(gate.id)


def _approver(gate: NodeFacts) -> Text:
    sentence = Text("{who}", zh="{who} 审批")
    if "when" in gate.rules:
        sentence = Text("{who} when {rule}", zh="{who} 审批（当 {rule}）")
    return sentence(who=someone(gate.role), rule=gate.rules.get("when"))


def _consent(old: Guarded, new: Guarded) -> Iterator[Finding]:
    write, before, after = new.code.name, old.gates[0], new.gates[0]
    if before.kind == after.kind:
        yield from compare_gate(before, after, write)
    elif before.kind == "confirm":
        sentence = Text("{write} no longer needs the user's yes", zh="{write} 不再需要用户确认")
        yield finding("weakened", sentence, write=write).at(after.id).without(before.id)
    else:
        # Until now no user could start it at all.
        sentence = Text("a user can now start {write}", zh="用户现在可以发起 {write}")
        yield finding("risky", sentence, write=write).at(after.id).without(before.id)
    was, now = old.guards.cover, new.guards.cover
    if was and now:
        yield from compare_gate(old.workflow.nodes[was], new.workflow.nodes[now], write)
    elif now:
        yield finding(
            "weakened",
            "{write} has no yes of its own now: an earlier one covers it if {rule}",
            "{write} 不再单独确认：只要 {rule}，就沿用先前的确认",
            write=write,
            rule=new.workflow.nodes[now].rules["by"],
        ).at(now)
    agreed = {field.partition(".")[2] for field, bound in old.guards.fields.items() if bound}
    for field, bound in new.guards.fields.items():
        if not bound and old.guards.fields.get(field, field.partition(".")[2] in agreed):
            yield finding(
                "weakened",
                "{field} can now change between the yes and {write}",
                "{field} 在确认之后、{write} 之前可以变动",
                field=field,
                write=write,
            ).at(after.id)
        elif bound and old.guards.fields.get(field) is False:
            sentence = Text(
                "the yes to {write} now covers {field}", zh="{write} 的确认现在涵盖 {field}"
            )
            yield finding("stricter", sentence, write=write, field=field).at(after.id)


def _checks(old: Guarded, new: Guarded, pairs: Mapping[str, str]) -> Iterator[Finding]:
    def code(node: NodeFacts) -> Code:
        return node.calls["function"]

    for noun, before, after in (
        (_LOOKUP, old.nodes(old.guards.lookups), new.nodes(new.guards.lookups)),
        (_CHECK, old.nodes(old.guards.checks), new.nodes(new.guards.checks)),
    ):
        values = {"write": new.code.name, "noun": noun}
        for node, twin in _match(
            before,
            after,
            (lambda n: (pairs.get(n.id), code(n).logic), lambda n: (n.id, code(n).logic)),
            (lambda n: code(n).logic, lambda n: code(n).logic),
            (lambda n: pairs.get(n.id), lambda n: n.id),
            (lambda n: code(n).name, lambda n: code(n).name),
        ):
            was, now = code(node), code(twin)
            if was.name != now.name and was.logic != now.logic:
                yield (
                    finding(
                        "weakened",
                        "{write} has the {noun} {now} in place of {was}",
                        "{write} 之前的{noun} {was} 换成了 {now}",
                        now=now.name,
                        was=was.name,
                        **values,
                    )
                    .at(twin.id)
                    .showing(was, now)
                )
        for node in before:
            sentence = Text(
                "{write} no longer needs the {noun} {name}", zh="{write} 不再需要{noun} {name}"
            )
            found = finding("weakened", sentence, name=code(node).name, **values)
            yield found.without(node.id).showing(code(node), None)
        for node in after:
            sentence = Text(
                "{write} now needs the {noun} {name}", zh="{write} 现在需要{noun} {name}"
            )
            yield finding("stricter", sentence, name=code(node).name, **values).at(node.id)


def _waits(old: Guarded, new: Guarded, pairs: Mapping[str, str]) -> Iterator[Finding]:
    def event(node: NodeFacts) -> str:
        return node.settings["event"].value

    before, after = old.nodes(old.guards.waits), new.nodes(new.guards.waits)
    _match(before, after, (event, event), (lambda n: pairs.get(n.id), lambda n: n.id))
    for node in before:
        sentence = Text("{write} no longer waits for {event}", zh="{write} 不再等待 {event}")
        yield finding("weakened", sentence, write=new.code.name, event=event(node)).without(node.id)


def _block(old: Guarded, new: Guarded) -> Iterator[Finding]:
    write = new.code.name
    if len(new.guards.block) < len(old.guards.block):
        kept = {node.name for node in new.nodes(new.guards.block)} | {new.node.name}
        yield finding(
            "weakened",
            "{write} is no longer all or none with {others}",
            "{write} 与 {others} 不再是全做或全不做",
            write=write,
            others=[node.name for node in old.nodes(old.guards.block) if node.name not in kept],
        )
    if (was := old.guards.undo) is None:
        return
    before = old.workflow.nodes[was].calls["function"]
    if (now := new.guards.undo) is None:
        sentence = Text("{write} is no longer undone by {undo}", zh="{write} 不再由 {undo} 撤销")
        yield finding("weakened", sentence, write=write, undo=before.name).without(was)
    elif (after := new.workflow.nodes[now].calls["function"]).logic != before.logic:
        yield (
            finding(
                "weakened",
                "{write} is undone in another way, by {undo}{detail}",
                "{write} 的撤销方式（{undo}）有变化{detail}",
                write=write,
                undo=after.name,
                detail=what_differs(before, after),
            )
            .at(now)
            .showing(before, after)
        )


def _declarations(old: Guarded, new: Guarded) -> Iterator[Finding]:
    write = new.code.name
    before, after = old.node.calls.get("resource"), new.node.calls.get("resource")
    if before and not after:
        yield finding(
            "weakened",
            "{write} no longer locks a resource, so two can race",
            "{write} 不再锁定资源，可能出现并发冲突",
            write=write,
        )
    elif after and not before:
        yield finding(
            "stricter", "{write} now locks a resource", "{write} 现在会锁定资源", write=write
        )
    elif before and after and before.logic != after.logic:
        yield finding(
            "weakened",
            "{write} locks another resource{detail}",
            "{write} 锁定的资源有变化{detail}",
            write=write,
            detail=what_differs(before, after),
        ).showing(before, after)
    yield from compare_settings(write, old.node.settings, new.node.settings)
