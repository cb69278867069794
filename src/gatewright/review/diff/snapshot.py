"""Everything that a reviewer is told about a project, as plain data that can leave its process."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from datetime import timedelta
from typing import Any, get_args, get_origin

from pydantic import BaseModel

from gatewright.graph import table as nodes
from gatewright.graph.deadlines import deadline_of
from gatewright.graph.declarations import label_of
from gatewright.graph.paths import Paths
from gatewright.graph.payloads import NotAgreed
from gatewright.graph.table import AnyNode, Node, NodeKind, Table
from gatewright.language.text import Catalogue, Text, Wording
from gatewright.review.analysis.bodies import classes_in, hints_of, innermost, reach
from gatewright.review.analysis.limits import Limit, limits_of, without_bounds
from gatewright.review.analysis.refusals import returned_argument, ways_to_refuse
from gatewright.review.analysis.rules import rule_of
from gatewright.review.analysis.speech import attributes_shown, speech_of
from gatewright.review.analysis.tool_calls import tool_calls
from gatewright.review.diagrams.notes import heading_of, true_label
from gatewright.review.diagrams.picture import Picture, picture_of
from gatewright.review.diagrams.text_wrap import caption
from gatewright.review.diff.files import Sources
from gatewright.review.diff.fingerprint import Code, Templates, read_code
from gatewright.review.diff.settings import Setting, setting_of
from gatewright.types import Approved, Refusal

RULES = ("when", "by", "amend_if")
"""The parts of a node that decide whether a person has to agree."""

# These are compared through the edges, the guards and the routing. Every other field is a setting.
_WIRING = {field.name for field in fields(Node)} | {"slot", "lookups", "block", "role"}
_WIRING |= {"branch", "case_needs"}
_SLOT = {"name", "type", "question", "describe"}
_TABLE = {"name", "title", "use_when", "not_when", "examples", "roles", "after", "nodes", "edges"}
_TABLE |= {"model_only"}


class NodeFacts(BaseModel):
    id: str
    kind: NodeKind
    label: Templates
    inputs: list[str]
    output: str
    role: str | None
    settings: dict[str, Setting] = {}
    calls: dict[str, Code] = {}
    """By the part each plays: `function`, `when`, `resource`, a slot's `type` and so on."""
    gives: Code | None = None
    """The type that its function's result is held to."""
    limits: list[Limit] = []
    refuses: bool
    ways_to_refuse: int = 0
    hands_on: int | None = None
    """The input that it gives back untouched, if it only checks it."""
    rules: dict[str, str] = {}
    """Each of its RULES as it runs, and `rule_labels` what each is called, if that is true."""
    rule_labels: dict[str, Templates] = {}
    tools: dict[str, str] = {}
    texts: list[Templates] = []
    """Every text that its code mentions, as the project's rewordings leave it."""
    says: list[Templates] = []
    may_say: list[Templates] = []
    shows: dict[str, list[str]] = {}
    """By language, the payload's fields that its card shows, where that can be told."""

    @property
    def name(self) -> str:
        """Its id without the cases."""
        return self.id.rpartition(".")[2]

    @property
    def main(self) -> Code | None:
        return next(iter(self.calls.values()), None)


class Approach(BaseModel):
    """What every path to one node has in common."""

    after: list[str]
    """The checks, gates, waits and questions that it passes."""
    barred: list[tuple[str, str]]
    """The cases, as (branch, case), from which the node cannot be reached."""


class Guards(BaseModel):
    """What stands between a message and one write. All but `fields` are node ids."""

    gates: list[str]
    cover: str | None
    lookups: list[str]
    checks: list[str]
    """The nodes on the way that can refuse."""
    waits: list[str]
    block: list[str]
    """The writes of its all_or_none."""
    undo: str | None
    earlier: list[str]
    """The writes that may come before it, outside its block."""
    sources: list[str]
    """The nodes that its payload and its cases are computed by."""
    fields: dict[str, bool]
    """The payload's fields, and whether the yes is bound to each."""


class WorkflowFacts(BaseModel):
    name: str
    routing: dict[str, str]
    settings: dict[str, Setting]
    roles: list[str]
    nodes: dict[str, NodeFacts]
    approaches: dict[str, Approach]
    writes: dict[str, Guards]
    pictures: dict[str, Picture]

    @property
    def picture(self) -> Picture:
        return self.pictures["en"]


class Snapshot(BaseModel):
    workflows: dict[str, WorkflowFacts] = {}
    texts: dict[str, dict[str, str]] = {}
    staff_role: str | None = None
    sources: Sources = Sources()


def take_snapshot(
    tables: Mapping[str, Table],
    *,
    texts: Catalogue | None = None,
    language: str = "en",
    staff_role: str | None = None,
) -> Snapshot:
    """Labels and pictures come in English, Chinese and `language`."""
    reader = _Reader([Wording(tag, texts or {}) for tag in dict.fromkeys(("en", "zh", language))])
    return Snapshot(
        workflows={name: reader.workflow(table) for name, table in tables.items()},
        texts={tag: dict(words) for tag, words in (texts or {}).items()},
        staff_role=staff_role,
    )


def value_type(table: Table, node: Node) -> Any:
    """A token stands for its payload."""
    while isinstance(node, nodes.TokenNode):
        node = table.nodes[node.inputs[0]]
    return node.output


def agreed_fields(kind: type) -> dict[str, bool]:
    """A class's fields, and whether a yes is bound to each."""
    if issubclass(kind, BaseModel):
        return {name: NotAgreed not in f.metadata for name, f in kind.model_fields.items()}
    hints = hints_of(kind).items()
    return {name: NotAgreed not in getattr(hint, "__metadata__", ()) for name, hint in hints}


@dataclass
class _Reader:
    wordings: list[Wording]
    known: dict[tuple[int, str], tuple[object, Code]] = field(default_factory=dict)

    def workflow(self, table: Table) -> WorkflowFacts:
        paths, onward = Paths(table), _onward(table)
        approaches = {id: _approach(table, paths, onward, id) for id in table.nodes}
        return WorkflowFacts(
            name=table.name,
            routing={
                "use_when": table.use_when,
                "not_when": table.not_when,
                "examples": "\n".join(sorted(table.examples)),
                "after": ", ".join(sorted(table.after)),
                "model_only": "yes" * table.model_only,
            },
            settings={name: setting_of(value) for name, value in _given(table, _TABLE)},
            roles=sorted(table.roles),
            nodes={node.id: self.node(table, node) for node in table.nodes.values()},
            approaches=approaches,
            writes={w.id: _guards(table, paths, onward, w) for w in table.writes},
            pictures={wording.language: picture_of(table, wording) for wording in self.wordings},
        )

    def node(self, table: Table, node: AnyNode) -> NodeFacts:
        facts = NodeFacts(
            id=node.id,
            kind=node.kind,
            label={w.language: caption(w.render(heading_of(node, w))) for w in self.wordings},
            inputs=list(node.inputs),
            output=_type_name(node.output),
            role=nodes.role_of(node),
            refuses="refused" in table.exits[node.id],
        )
        given = [value_type(table, table.nodes[source]) for source in node.inputs]
        # Every field is taken, so that one that the diff has never heard of is still compared.
        for name, value in _given(node, _WIRING):
            if isinstance(value, Text):
                facts.texts.append(self.templates(value))
                facts.says.append(self.templates(value))
            elif callable(value) or get_origin(value):
                self.add_call(facts, name, value, given)
            elif name == "cases":
                facts.settings[name] = setting_of(tuple(_case(node, *each) for each in value))
            elif isinstance(value, Refusal):
                facts.settings[name] = setting_of(f"{value.code}, then {value.next}")
            else:
                facts.settings[name] = setting_of(value)
        if isinstance(node, nodes.SlotNode):
            slot = node.slot
            facts.calls["type"] = self.code(without_bounds(slot.type), [])
            facts.limits = limits_of(slot.type)
            told = [*_given(slot, _SLOT), ("description", slot.description)]
            facts.settings |= {name: setting_of(value) for name, value in told}
        elif isinstance(node, nodes.WaitNode):
            facts.limits = limits_of(node.data)
        elif isinstance(node, nodes.Read | nodes.Step | nodes.Effect):
            if seconds := deadline_of(node.function):
                facts.settings["deadline"] = setting_of(timedelta(seconds=seconds))
            facts.gives = self.code(node.output, [])
            facts.limits = limits_of(node.output)
            facts.ways_to_refuse = ways_to_refuse(node.function)
            facts.hands_on = returned_argument(node.function) if node.kind == "step" else None
            if not facts.refuses:
                facts.says, facts.may_say = [], []
        if isinstance(node, nodes.WriteNode):
            tokens = hints_of(innermost(node.function)).values()
            insists = any(Approved in (hint, get_origin(hint)) for hint in tokens)
            facts.settings["takes_approved"] = setting_of(insists)
        facts.texts, facts.says = _once(facts.texts), _once(facts.says)
        facts.may_say = [text for text in _once(facts.may_say) if text not in facts.says]
        return facts

    def add_call(self, facts: NodeFacts, part: str, function: Any, given: list[Any]) -> None:
        facts.calls[part] = code = self.code(function, given)
        facts.texts += [self.templates(_text_of(templates)) for templates in code.texts]
        bodies = reach(function, given)
        speech = speech_of(bodies)
        facts.says += map(self.templates, speech.named)
        facts.may_say += map(self.templates, speech.picked)
        facts.tools |= tool_calls(bodies)
        if part in RULES:
            facts.rules[part] = rule_of(function).in_full
            if all(true_label(function, wording) for wording in self.wordings):
                facts.rule_labels[part] = self.caption(label_of(function))
        for wording in self.wordings if part == "show" else ():
            if (shown := attributes_shown(bodies, wording)) is not None:
                names = {name.partition(".")[2] for name, _ in _fields(given)}
                facts.shows[wording.language] = sorted(shown & names)

    def code(self, subject: object, given: list[Any]) -> Code:
        """Workflows share most of their lines, so each is read once."""
        if (key := (id(subject), repr(given))) not in self.known:
            self.known[key] = subject, read_code(subject, given)
        return self.known[key][1]

    def caption(self, text: Text) -> Templates:
        return {wording.language: caption(wording.render(text)) for wording in self.wordings}

    def templates(self, text: Text) -> Templates:
        catalogue = self.wordings[0].catalogue.items()
        reworded = {tag: words[text.key] for tag, words in catalogue if text.key in words}
        return {**text.templates, **reworded}


def _given(subject: Any, besides: set[str]) -> Iterator[tuple[str, Any]]:
    names = (each.name for each in fields(subject) if each.name not in besides)
    return ((name, value) for name in names if (value := getattr(subject, name)) is not None)


def _case(node: Node, name: str, leads_to: object) -> str:
    """A merge's case comes with the place of its value among the inputs."""
    if isinstance(node, nodes.Merge) and isinstance(leads_to, str) and leads_to in node.inputs:
        return f"{name} ({node.inputs.index(leads_to)})"
    return name


def _text_of(templates: Templates) -> Text:
    return Text(templates["en"], **{tag: words for tag, words in templates.items() if tag != "en"})


def _once(texts: list[Templates]) -> list[Templates]:
    return [text for number, text in enumerate(texts) if text not in texts[:number]]


def _onward(table: Table) -> dict[str, set[str]]:
    """Each node, with all that can follow it in one pass."""
    order = {id: number for number, id in enumerate(table.nodes)}
    onward = {id: {id} for id in table.nodes}
    for id in reversed(order):
        for edge in table.exits[id].values():
            if edge.kind in ("again", "changed") or edge.target not in order:
                continue
            target = edge.target
            if order[target] <= order[id] and "done" in table.exits[target]:
                target = table.exits[target]["done"].target
            onward[id] |= onward.get(target, set())
    return onward


def _approach(table: Table, paths: Paths, onward: dict[str, set[str]], id: str) -> Approach:
    before = [n for n in table.nodes.values() if n.id != id and paths.dominates(n.id, id)]
    stops = nodes.TokenNode | nodes.WaitNode | nodes.Ask | nodes.Choose
    return Approach(
        after=[n.id for n in before if isinstance(n, stops) or "refused" in table.exits[n.id]],
        barred=[
            (branch.id, name)
            for branch in before
            for name, edge in table.exits[branch.id].items()
            if isinstance(branch, nodes.Branch) and id not in onward.get(edge.target, ())
        ],
    )


def _guards(
    table: Table, paths: Paths, onward: dict[str, set[str]], write: nodes.WriteNode
) -> Guards:
    before = [node for node in table.nodes.values() if paths.dominates(node.id, write.id)]
    payload = table.ancestors(write.inputs)
    sources = payload | table.ancestors(n.id for n in before if isinstance(n, nodes.Branch))
    passed = payload | {node.id for node in before}
    computing = [node for node in table.nodes.values() if isinstance(node, nodes.Read | nodes.Step)]
    block = [each.id for each in table.blocks.get(write.block or "", ())]
    undos = (n for n in table.nodes.values() if isinstance(n, nodes.Undo))
    cover = table.cover(write)
    return Guards(
        gates=[gate.id for gate in table.gates(write)],
        cover=cover.id if cover else None,
        lookups=[n.id for n in computing if n.id in payload and n.function in write.lookups],
        checks=[n.id for n in computing if n.id in passed and "refused" in table.exits[n.id]],
        waits=[node.id for node in before if isinstance(node, nodes.WaitNode)],
        block=block,
        undo=next((undo.id for undo in undos if undo.inputs[1] == write.id), None),
        earlier=[
            w.id
            for w in table.writes
            if write.id in onward[w.id] and w.id not in (write.id, *block)
        ],
        sources=[node.id for node in computing if node.id in sources],
        fields=dict(_fields([value_type(table, table.nodes[write.inputs[0]])])),
    )


def _fields(types: Iterable[object]) -> Iterator[tuple[str, bool]]:
    for kind in classes_in(types):
        yield from ((f"{kind.__name__}.{n}", bound) for n, bound in agreed_fields(kind).items())


def _type_name(kind: object) -> str:
    if kind is None or kind is type(None):
        return "None"
    arguments = get_args(kind)
    if hasattr(kind, "__metadata__"):
        return _type_name(arguments[0])
    name = str(getattr(kind, "__name__", "Union" if arguments else kind))
    names = ["..." if argument is ... else _type_name(argument) for argument in arguments]
    if name in ("Union", "Optional"):
        return " | ".join(names)
    return f"{name}[{', '.join(names)}]" if names else name
