"""What a diagram says under a node's label: the settings and the rule that really run."""

from collections.abc import Iterator

from gatewright.graph.declarations import Function, label_of, name_of
from gatewright.graph.table import (
    AnyNode,
    Approve,
    Covered,
    ForEach,
    HandOver,
    Read,
    Step,
    Table,
    Undo,
    WaitNode,
    WriteNode,
)
from gatewright.language.text import Text, Wording, in_words
from gatewright.review.analysis.rules import rule_of
from gatewright.review.diagrams.durations import span_of

ROLE = Text("role: {roles}", zh="角色：{roles}")
_WHEN = Text("when: {rule}", zh="条件：{rule}")
_LIMIT = Text("at most {limit}", zh="最多 {limit} 项")
_TIMEOUT = Text("at most {time}", zh="最多 {time}")
_REMINDS = Text("reminds after {time}", zh="{time}后提醒")
_IN_BLOCK = Text("all or none: {number} of {count}", zh="全做或全不做：第 {number}/{count} 步")
_UNDOES = Text("undoes: {write}", zh="撤销：{write}")
_COUNT = Text("{count} people", zh="须 {count} 人")
_DISTINCT = Text("no earlier approver", zh="不得为先前的审批人")
_AMEND = Text("may amend {names}", zh="可修改 {names}")
_ESCALATES = Text("after {time}, also {role}", zh="{time}后 {role} 也可审批")
_KEPT = Text("kept, not rechecked", zh="结果保留，不复核")
_RUNS = Text("in fact: {rule}", zh="实际为：{rule}")
_COVERS = Text("The earlier yes covers it", zh="沿用先前的确认")


def true_label(rule: Function, wording: Wording) -> Text | None:
    """A rule's label, unless it has none or names a figure that the rule does not use."""
    return None if name_of(rule) == "lambda" or _is_stale(rule, wording) else label_of(rule)


def decides(table: Table, step: Step) -> bool:
    """Whether a step is a rule: it can refuse, or it answers yes or no."""
    return step.output is bool or "refused" in table.exits[step.id]


def _is_stale(rule: Function, wording: Wording) -> bool:
    label = wording.render(label_of(rule))
    return any(map(str.isdigit, label)) and bool(rule_of(rule).lacks(label))


def heading_of(node: AnyNode, wording: Wording) -> Text:
    if isinstance(node, Step) and name_of(node.function) == "lambda":
        return Text("{rule}")(rule=rule_of(node.function).brief)
    is_rule = isinstance(node, Covered) and true_label(node.by, wording) is None
    return _COVERS if is_rule else node.label


def note_of(table: Table, node: AnyNode, wording: Wording) -> Text:
    notes: list[Text] = []
    match node:
        case Approve():
            if node.when is not None:
                notes += [_WHEN(rule=true_label(node.when, wording) or rule_of(node.when).brief)]
            notes += _terms(node)
        case HandOver() if node.role:
            notes += [ROLE(roles=in_words(node.role))]
        case Read() if node.keep:
            notes += [_KEPT]
        case Step() if decides(table, node) and _is_stale(node.function, wording):
            notes += [_RUNS(rule=rule_of(node.function).brief)]
        case ForEach():
            notes += [_LIMIT(limit=node.limit)]
        case WaitNode():
            notes += [_TIMEOUT(time=span_of(node.timeout))]
            notes += [_REMINDS(time=span_of(node.remind_after))] if node.remind_after else []
        case WriteNode() if node.block:
            writes = table.blocks[node.block]
            notes += [_IN_BLOCK(number=writes.index(node) + 1, count=len(writes))]
        case Undo():
            notes += [_UNDOES(write=table.nodes[node.inputs[1]].label)]
    return Text.join(notes, "; ")


def _terms(gate: Approve) -> Iterator[Text]:
    if gate.count > 1:
        yield _COUNT(count=gate.count)
    if gate.distinct:
        yield _DISTINCT
    if gate.amend:
        yield _AMEND(names=", ".join(gate.amend))
    if gate.escalate_after is not None and gate.escalate_to:
        yield _ESCALATES(time=span_of(gate.escalate_after), role=in_words(gate.escalate_to))


def rule_beside(node: AnyNode, wording: Wording) -> str:
    """The rule as it runs, where the note gives only its label."""
    if isinstance(node, Approve) and node.when and true_label(node.when, wording):
        return rule_of(node.when).brief
    return rule_of(node.by).brief if isinstance(node, Covered) else ""
