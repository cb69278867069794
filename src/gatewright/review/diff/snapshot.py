"""Everything that a reviewer is told about a project, as plain data that can leave its process."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from datetime import timedelta
from functools import cache
from typing import get_args

from pydantic import BaseModel

from gatewright.graph.declarations import Function, label_of
from gatewright.graph.paths import Paths
from gatewright.graph.payloads import NotAgreed
from gatewright.graph.table import (
    AnyEffect,
    AnyGate,
    AnyNode,
    Approve,
    Branch,
    Gate,
    Node,
    NodeKind,
    Read,
    SlotNode,
    Step,
    Table,
    WriteNode,
    role_of,
)
from gatewright.language.text import Catalogue, Text, Wording
from gatewright.review.diagrams.picture import Picture, picture_of
from gatewright.review.diagrams.text_wrap import caption
from gatewright.review.diff.fingerprint import Code, Templates, classes_in, hints_of, read_code

_WIRING = {field.name for field in fields(Node)} | {"slot", "cases", "lookups"}


class NodeFacts(BaseModel):
    id: str
    kind: NodeKind
    label: Templates
    inputs: list[str]
    output: str
    refuses: bool
    calls: dict[str, Code]
    """By the part each plays: `function`, `when`, `resource`, a slot's `type` and so on."""
    texts: list[Templates]
    settings: dict[str, str]
    role: str | None
    rule: Templates | None
    expires: timedelta | None
    idempotent: bool | None

    @property
    def name(self) -> str:
        """Its id without the cases."""
        return self.id.rpartition(".")[2]


class Guards(BaseModel):
    """What stands between a message and one write. All but `fields` are node ids."""

    gates: list[str]
    lookups: list[str]
    checks: list[str]
    """The nodes on the way that can refuse."""
    barred: list[tuple[str, str]]
    """The cases, as (branch, case), from which the write cannot be reached."""
    sources: list[str]
    """The nodes that its payload and its cases are computed by."""
    fields: dict[str, bool]
    """The payload's fields, and whether the yes is bound to each."""


class WorkflowFacts(BaseModel):
    name: str
    routing: dict[str, str]
    roles: list[str]
    nodes: dict[str, NodeFacts]
    writes: dict[str, Guards]
    pictures: dict[str, Picture]

    @property
    def picture(self) -> Picture:
        return self.pictures["en"]


class Snapshot(BaseModel):
    workflows: dict[str, WorkflowFacts] = {}
    texts: dict[str, dict[str, str]] = {}
    staff_role: str | None = None


def take_snapshot(
    tables: Mapping[str, Table],
    *,
    texts: Catalogue | None = None,
    language: str = "en",
    staff_role: str | None = None,
) -> Snapshot:
    """Labels and pictures come in English, Chinese and `language`."""
    wordings = [Wording(tag, texts or {}) for tag in dict.fromkeys(("en", "zh", language))]
    return Snapshot(
        workflows={name: _workflow(table, wordings) for name, table in tables.items()},
        texts={tag: dict(words) for tag, words in (texts or {}).items()},
        staff_role=staff_role,
    )


def _workflow(table: Table, wordings: list[Wording]) -> WorkflowFacts:
    paths = Paths(table)
    return WorkflowFacts(
        name=table.name,
        routing={
            "use_when": table.use_when,
            "not_when": table.not_when,
            "examples": "\n".join(sorted(table.examples)),
            "after": ", ".join(sorted(table.after)),
        },
        roles=sorted(table.roles),
        nodes={node.id: _node(table, node, wordings) for node in table.nodes.values()},
        writes={write.id: _guards(table, paths, write) for write in table.writes},
        pictures={wording.language: picture_of(table, wording) for wording in wordings},
    )


def _node(table: Table, node: AnyNode, wordings: list[Wording]) -> NodeFacts:
    def say(text: Text) -> Templates:
        return {wording.language: caption(wording.render(text)) for wording in wordings}

    given = [_value_type(table, table.nodes[source]) for source in node.inputs]
    calls, texts = {}, []
    parts, settings = _declared(node)
    for name, part in parts.items():
        if isinstance(part, Text):
            texts.append(dict(part.templates))
        elif part is not None:
            calls[name] = read_code(part, given)
    if isinstance(node, SlotNode):
        slot = node.slot
        calls["type"] = read_code(slot.type)
        settings |= {"form": slot.form, "description": slot.description}
    texts += [text for code in calls.values() for text in code.texts]
    rule = node.when if isinstance(node, Approve) else None
    return NodeFacts(
        id=node.id,
        kind=node.kind,
        label=say(node.label),
        inputs=list(node.inputs),
        output=_type_name(node.output),
        refuses="refused" in table.exits[node.id],
        calls=calls,
        texts=[text for number, text in enumerate(texts) if text not in texts[:number]],
        settings=settings,
        role=role_of(node),
        rule=None if rule is None else say(label_of(rule)),
        expires=node.expires if isinstance(node, AnyGate) else None,
        idempotent=node.idempotent if isinstance(node, AnyEffect) else None,
    )


def _declared(node: AnyNode) -> tuple[dict[str, Function | Text | None], dict[str, str]]:
    """A node's functions and texts by the part that each plays, and its settings.

    Every field is taken, so that a setting that the diff has never heard of is still compared.
    """
    parts: dict[str, Function | Text | None] = {}
    settings = {}
    for name in (field.name for field in fields(node) if field.name not in _WIRING):
        value = getattr(node, name)
        if isinstance(value, Text) or callable(value):
            parts[name] = value
        elif isinstance(value, tuple) and all(isinstance(item, str) for item in value):
            settings[name] = ", ".join(sorted(value))
        elif isinstance(value, str | int | timedelta):
            settings[name] = str(value)
        elif value is not None:
            settings[name] = read_code(value).logic
    return parts, settings


def _guards(table: Table, paths: Paths, write: WriteNode) -> Guards:
    before = [node for node in table.nodes.values() if paths.dominates(node.id, write.id)]
    branches = [node for node in before if isinstance(node, Branch)]
    payload = table.ancestors(write.inputs)
    sources = payload | table.ancestors(branch.id for branch in branches)
    passed = payload | {node.id for node in before}
    computing = [node for node in table.nodes.values() if isinstance(node, Read | Step)]

    @cache
    def leads_there(node: str) -> bool:
        return node == write.id or paths.route(write.id, source=node) is not None

    return Guards(
        gates=[gate.id for gate in table.gates(write)],
        lookups=[n.id for n in computing if n.id in payload and n.function in write.lookups],
        checks=[n.id for n in computing if n.id in passed and "refused" in table.exits[n.id]],
        barred=[
            (branch.id, name)
            for branch in branches
            for name, edge in table.exits[branch.id].items()
            if not leads_there(edge.target)
        ],
        sources=[node.id for node in computing if node.id in sources],
        fields=dict(_fields([_value_type(table, table.nodes[write.inputs[0]])])),
    )


def _value_type(table: Table, node: Node) -> object:
    """A gate's token stands for its payload."""
    while isinstance(node, Gate):
        node = table.nodes[node.inputs[0]]
    return node.output


def _fields(types: Iterable[object]) -> Iterator[tuple[str, bool]]:
    for kind in classes_in(types):
        if issubclass(kind, BaseModel):
            marks = {name: tuple(field.metadata) for name, field in kind.model_fields.items()}
        else:
            marks = {name: getattr(h, "__metadata__", ()) for name, h in hints_of(kind).items()}
        yield from ((f"{kind.__name__}.{name}", NotAgreed not in m) for name, m in marks.items())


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
