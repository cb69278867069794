"""What a diagram shows, before any format: every node and every true edge, in one language."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Literal

from gatewright.graph.table import (
    END,
    START,
    AnyNode,
    Edge,
    GoTo,
    NodeKind,
    Table,
)
from gatewright.language.text import Text, Wording
from gatewright.review.diagrams.notes import ROLE, heading_of, note_of, rule_beside
from gatewright.review.diagrams.text_wrap import caption

State = Literal["", "taken", "waits", "untaken", "added", "removed", "changed"]
BoxKind = NodeKind | Literal["start", "workflow"]

SHARED: Mapping[BoxKind, str] = {"declined": "no", "refused": "refused"}
"""The kinds of node that many lead to, and by which edge. Each is drawn once, like a footnote."""

_EDGES = {
    "yes": Text("yes", zh="同意"),
    "no": Text("no", zh="不同意"),
    "not_needed": Text("not needed", zh="无需审批"),
    "refused": Text("refused", zh="不通过"),
    "changed": Text("changed:\nask again", zh="有变化：\n重新确认"),
    "again": Text("or ask again", zh="或重新询问"),
    "each": Text("each", zh="每一项"),
    "done": Text("done", zh="完成"),
}
_END = Text("end", zh="结束")
_FOOTNOTE = Text("After “{word}”: {label}", zh="“{word}”之后：{label}")
_MAP = Text("All workflows", zh="全部流程")
_MESSAGE = Text("A user's message", zh="用户消息")
_NOT_BY_MESSAGE = Text("only the host starts it", zh="仅由宿主程序发起")
_GOES_TO = Text("may go to: {titles}", zh="可转到：{titles}")


@dataclass(frozen=True)
class Box:
    """`lane` is the cases and loops that the node is in, outermost first."""

    id: str
    kind: BoxKind
    label: str
    note: str = ""
    lane: tuple[str, ...] = ()
    state: State = ""
    rule: str = ""
    """A rule as it runs, where `label` or `note` gives only its name."""


@dataclass(frozen=True)
class Arrow:
    """A `stub` ends in a small mark beside its source, instead of crossing the picture."""

    source: str
    target: str
    kind: str
    name: str
    label: str = ""
    stub: bool = False
    state: State = ""


@dataclass(frozen=True)
class Picture:
    name: str
    title: str
    language: str
    nodes: tuple[Box, ...]
    edges: tuple[Arrow, ...]
    data_edges: tuple[Arrow, ...] = ()
    across: bool = False
    """Laid out from left to right."""

    @cached_property
    def boxes(self) -> Mapping[str, Box]:
        return {box.id: box for box in self.nodes}

    @cached_property
    def keys(self) -> Mapping[str, str]:
        """A distinct ASCII name for each node, which no format can take for syntax."""
        keys: dict[str, str] = {}
        used: set[str] = set()
        for box in self.nodes:
            key = "n_" + re.sub(r"[^A-Za-z0-9]+", "_", box.id).strip("_")
            if key in used:
                key = f"n{len(keys)}{key[1:]}"
            keys[box.id] = key
            used.add(key)
        return keys

    def head(self, arrow: Arrow) -> str:
        """The key of what the arrow is drawn to: its target, or its own stub."""
        return f"{arrow.kind}_{self.keys[arrow.source]}" if arrow.stub else self.keys[arrow.target]


def picture_of(table: Table, wording: Wording, *, data_edges: bool = False) -> Picture:
    def say(text: Text | None) -> str:
        return "" if text is None else caption(wording.render(text))

    def arrow(edge: Edge) -> Arrow:
        back = edge.kind in ("again", "changed")
        stub = back or edge.target == END or table.nodes[edge.target].kind in SHARED
        own = _END if edge.target == END else _EDGES.get(edge.kind)
        label = say(edge.label) if own is None else wording.render(own)
        return Arrow(edge.source, edge.target, edge.kind, edge.name, label, stub)

    lanes = _lanes(table)
    roles = ROLE(roles=sorted(table.roles)) if table.roles else None
    nodes = [Box(START, "start", say(table.title), say(roles))]
    nodes += [_box(table, node, wording, node.id, lanes[node.id]) for node in table.nodes.values()]
    data = [
        Arrow(source, node.id, "data", "data")
        for node in (table.nodes.values() if data_edges else ())
        for source in dict.fromkeys(node.inputs)
    ]
    edges = [arrow(edge) for exits in table.exits.values() for edge in exits.values()]
    title = say(table.title)
    return Picture(table.name, title, wording.language, tuple(nodes), tuple(edges), tuple(data))


def with_path(picture: Picture, taken: Iterable[Sequence[str]], waits: str | None) -> Picture:
    steps = {(node, edge) for node, edge in taken}
    if not steps and waits is None:
        return picture
    steps.add((START, "next"))
    visited = {node for node, _ in steps}

    def state(was_taken: bool) -> State:
        return "taken" if was_taken else "untaken"

    return replace(
        picture,
        nodes=tuple(
            replace(box, state="waits" if box.id == waits else state(box.id in visited))
            for box in picture.nodes
        ),
        edges=tuple(replace(e, state=state((e.source, e.name) in steps)) for e in picture.edges),
    )


def map_of(tables: Mapping[str, Table], wording: Wording) -> Picture:
    def say(text: Text) -> str:
        return caption(wording.render(text))

    nodes, edges = [Box(START, "start", say(_MESSAGE))], []
    for name, table in tables.items():
        onward = {node.workflow: None for node in table.nodes.values() if isinstance(node, GoTo)}
        titles = [tables[target].title for target in onward if target in tables]
        notes = [ROLE(roles=sorted(table.roles))] if table.roles else []
        notes += [_NOT_BY_MESSAGE] if table.proposes else []
        notes += [_GOES_TO(titles=titles)] if titles else []
        nodes.append(Box(name, "workflow", say(table.title), say(Text.join(notes, "; "))))
        edges.append(Arrow(START, name, "next", name))
        for write in table.writes:
            cover = table.cover(write)
            way: list[AnyNode] = [*table.gates(write), *([cover] if cover else [])]
            way += table.blocks.get(write.block or "", (write,))
            chain = {f"{name}/{node.id}": node for node in way}
            nodes += [_box(table, node, wording, id, (name,)) for id, node in chain.items()]
            edges += [Arrow(one, other, "next", other) for one, other in pairwise([name, *chain])]
    # Writes in different cases can share a gate.
    nodes = list({box.id: box for box in nodes}.values())
    edges = list(dict.fromkeys(edges))
    return Picture("", say(_MAP), wording.language, tuple(nodes), tuple(edges), across=True)


def _box(table: Table, node: AnyNode, wording: Wording, id: str, lane: tuple[str, ...]) -> Box:
    heading = heading_of(node, wording)
    if node.kind in SHARED:
        heading = _FOOTNOTE(word=_EDGES[SHARED[node.kind]], label=heading)
    label, note = (caption(wording.render(t)) for t in (heading, note_of(table, node, wording)))
    return Box(id, node.kind, label, note, lane, rule=caption(rule_beside(node, wording)))


def _lanes(table: Table) -> dict[str, tuple[str, ...]]:
    """A node is in the lanes that all the edges into it share. Line order visits sources first."""
    lanes: dict[str, tuple[str, ...]] = {START: ()}
    for source, exits in table.exits.items():
        for edge in exits.values():
            lane = lanes[source]
            if edge.kind in ("case", "each"):
                lane = (*lane, edge.name)
            pairs = zip(lanes.get(edge.target, lane), lane, strict=False)
            lanes[edge.target] = tuple(a for a, _ in takewhile(lambda p: p[0] == p[1], pairs))
    return {node.id: () if node.kind in SHARED else lanes[node.id] for node in table.nodes.values()}
