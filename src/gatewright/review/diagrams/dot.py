"""A picture as Graphviz source. Boxes are sized here, so the source depends on no font."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import fsum

from gatewright.graph.table import START
from gatewright.review.diagrams.columns import column_breaks
from gatewright.review.diagrams.picture import SHARED, Arrow, Box, Picture
from gatewright.review.diagrams.styles import (
    FADED_LINE,
    INK,
    LINE,
    QUIET,
    STATES,
    lines_of,
    style_of,
)
from gatewright.review.diagrams.text_wrap import width, wrap

FONTS = "Arial,Liberation Sans,Helvetica,Noto Sans CJK SC,PingFang SC,Microsoft YaHei,sans-serif"
_SIZE, _EDGE_SIZE, _STUB_SIZE = 14, 12, 11
_POINTS = 72


def to_dot(picture: Picture) -> str:
    return "\n".join(["digraph {", *(f"  {line}" for line in _statements(picture)), "}", ""])


def _statements(picture: Picture) -> Iterator[str]:
    layout = (
        _attributes(rankdir="LR", ranksep=0.4, nodesep=0.1, splines="line")
        if picture.across
        else _attributes(ranksep=0.2, nodesep=0.26)
    )
    # "shape" lets a font overflow without a warning, but misplaces arrows from left to right.
    fixed = "true" if picture.across else "shape"
    yield f"graph {layout}"
    yield f"graph {_attributes(pad=0.15)}"
    yield f"node {_attributes(fontname=FONTS, fontsize=_SIZE, fixedsize=fixed)}"
    yield f"edge {_attributes(fontname=FONTS, fontsize=_EDGE_SIZE, arrowsize=0.6, color=LINE)}"
    for box in _bottom_up(picture) if picture.across else picture.nodes:
        yield _node(picture, box)
    breaks = column_breaks(picture)
    if breaks:
        yield from _side_by_side(picture)
    for number, arrow in enumerate((*picture.edges, *picture.data_edges)):
        if arrow in breaks:
            yield from _connector(picture, arrow, f"e{number}", str(breaks.index(arrow) + 1))
        elif arrow.stub:
            yield from _stub(picture, arrow, f"e{number}")
        elif arrow.kind == "case" and arrow.label:
            yield from _case(picture, arrow, f"e{number}")
        else:
            yield _edge(picture, arrow, f"e{number}", packed=bool(breaks))
    yield from _rows(picture) if picture.across else _arrangement(picture)


def _side_by_side(picture: Picture) -> Iterator[str]:
    """Each connected part gets a column, so the footnotes are tied to the first."""
    yield f"graph {_attributes(pack=2, packmode='array_it9', nodesep=0.18)}"
    for box in [box for box in picture.nodes if box.kind in SHARED][:1]:
        yield f"{{rank=same; {picture.keys[START]} -> {picture.keys[box.id]} [style=invis]}}"


def _connector(picture: Picture, arrow: Arrow, id: str, number: str) -> Iterator[str]:
    """An edge that leaves one column by a numbered circle, and enters the next by its twin."""
    source, target = picture.boxes[arrow.source], picture.boxes[arrow.target]
    circle = {"label": number, "shape": "circle", "width": 0.3, "color": LINE, **_stroke(arrow)}
    for end, box in (("leave", source), ("enter", target)):
        yield f"{end}_{id} {_attributes(**circle, group=_group(box))}"
    lead = _attributes(id=f"{id}_lead", **_stroke(arrow))
    yield f"{picture.keys[source.id]} -> leave_{id} {lead}"
    yield f"enter_{id} -> {picture.keys[target.id]} {_attributes(id=id, **_stroke(arrow))}"


def _bottom_up(picture: Picture) -> Iterator[Box]:
    """The map's nodes, in the order in which Graphviz stacks the rows of a cluster."""
    for lane, boxes in groupby(picture.nodes, lambda box: box.lane):
        yield from list(boxes)[:: -1 if lane else 1]


def _rows(picture: Picture) -> Iterator[str]:
    """On the map, a cluster holds a workflow and all it leads to, so nothing shares its row."""
    for workflow in (box for box in picture.nodes if box.kind == "workflow"):
        own = [workflow, *(box for box in picture.nodes if box.lane == (workflow.id,))]
        keys = "; ".join(picture.keys[box.id] for box in own)
        yield f"subgraph cluster_{picture.keys[workflow.id]} {{margin=2; peripheries=0; {keys}}}"


def _size(box: Box) -> tuple[float, float]:
    node_style, lines = style_of(box), lines_of(box)
    size = _EDGE_SIZE if box.kind in SHARED else _SIZE
    wide = (max(2, *map(width, lines)) * size + 18) * node_style.room[0]
    # Chinese fonts set their lines further apart.
    tall = (fsum(1.2 if line.isascii() else 1.4 for line in lines) * size + 9) * node_style.room[1]
    if node_style.shape == "hexagon" and len(lines) > 4:
        # Its first and last lines would reach into the corners.
        tall *= 1.4
    return wide, tall


def _arrangement(picture: Picture) -> Iterator[str]:
    """Invisible hints for the layout."""
    keys = picture.keys
    aside = [keys[box.id] for box in picture.nodes if box.kind in SHARED]
    if len(aside) > 1:
        yield f"{' -> '.join(aside)} [style=invis]"
    # What follows a loop goes below its body.
    after = {arrow.source: arrow.target for arrow in picture.edges if arrow.kind == "done"}
    for arrow in picture.edges:
        if arrow.target in after and not arrow.stub and _goes_back(picture, arrow):
            yield f"{keys[arrow.source]} -> {keys[after[arrow.target]]} [style=invis, weight=0]"
    # A cluster keeps a node's stubs beside it.
    beside: dict[str, list[str]] = defaultdict(list)
    for arrow in picture.edges:
        if arrow.stub:
            beside[keys[arrow.source]].append(picture.head(arrow))
    for key, stubs in beside.items():
        yield f"subgraph cluster_{key} {{margin=0; peripheries=0; {'; '.join([key, *stubs])}}}"


def _goes_back(picture: Picture, arrow: Arrow) -> bool:
    return len(picture.boxes[arrow.source].lane) > len(picture.boxes[arrow.target].lane)


def _node(picture: Picture, box: Box) -> str:
    node_style, lines, key = style_of(box), lines_of(box), picture.keys[box.id]
    size = _EDGE_SIZE if box.kind in SHARED else _SIZE
    wide, tall = _size(box)
    if node_style.shape == "polygon":
        wide += 0.6 * tall
    if picture.across and box.kind != "start":
        wide = max(wide, 190 if box.lane else 240)
    attributes = _attributes(
        id=key,
        label="\n".join(lines),
        shape=node_style.shape,
        skew=round(0.9 * tall / wide, 2) if node_style.shape == "polygon" else None,
        width=round(wide / _POINTS, 2),
        height=round(tall / _POINTS, 2),
        fontsize=None if size == _SIZE else size,
        style=node_style.style,
        fillcolor=node_style.fill,
        color=node_style.stroke,
        fontcolor=node_style.ink,
        penwidth=node_style.pen,
        # Graphviz keeps the edges within a group straight.
        group=None if picture.across else box.kind in SHARED or _group(box),
    )
    return f"{key} {attributes}"


def _group(box: Box) -> str:
    return "/" + "/".join(box.lane) + ("//undo" if box.kind == "undo" else "")


def _case(picture: Picture, arrow: Arrow, id: str) -> Iterator[str]:
    """The case heads its lane, on the line itself: beside it, it could be its neighbour's."""
    lines, heading = wrap(arrow.label, 18), f"case_{id}"
    branch, first = picture.boxes[arrow.source], picture.boxes[arrow.target]
    mark = _attributes(
        id=f"{id}_case",
        label="\n".join(lines),
        shape="plaintext",
        width=round((max(map(width, lines)) * _SIZE + 8) / _POINTS, 2),
        height=round(0.26 * len(lines), 2),
        margin=0,
        fontcolor=QUIET if arrow.state == "untaken" else STATES.get(arrow.state, INK),
        group=_group(first) if len(first.lane) > len(branch.lane) else None,
    )
    yield f"{heading} {mark}"
    lead = _attributes(id=f"{id}_lead", arrowhead="none", headport="n", **_stroke(arrow))
    yield f"{picture.keys[branch.id]} -> {heading} {lead}"
    yield f"{heading} -> {picture.keys[first.id]} {_attributes(id=id, **_stroke(arrow))}"


def _edge(picture: Picture, arrow: Arrow, id: str, *, packed: bool) -> str:
    lines = [line for part in arrow.label.splitlines() for line in wrap(part, 18)]
    style: dict[str, object] = {"label": "\n".join(f" {line} " for line in lines) or None}
    if packed and lines:
        # Graphviz leaves no row for labels in a packed graph, and drops those that have none.
        style["minlen"] = 2
    if arrow.kind == "data":
        style |= {"style": "dotted", "color": "#2f74b5", "arrowhead": "empty", "weight": 0}
    elif arrow.kind == "not_needed":
        # Round the side, or it and the yes would share one gap with both their labels.
        style |= {"tailport": "se", "headport": "ne", "weight": 0}
    elif picture.across:
        weight = 40 if picture.boxes[arrow.source].lane else 1 if arrow.source == START else 10
        # Any other line joins neighbouring columns, so it can't pass behind a gate not its own.
        length = 2 if arrow.source == START else 1
        style |= {"tailport": "e", "headport": "w", "weight": weight, "minlen": length}
    tail, head = picture.keys[arrow.source], picture.head(arrow)
    return f"{tail} -> {head} {_attributes(id=id, **style | _stroke(arrow))}"


def _stub(picture: Picture, arrow: Arrow, id: str) -> Iterator[str]:
    source, stub, lines = picture.keys[arrow.source], picture.head(arrow), arrow.label.splitlines()
    mark = _attributes(
        id=f"{id}_stub",
        label=arrow.label,
        shape="plaintext",
        width=round((max(map(width, lines)) * _STUB_SIZE + 4) / _POINTS, 2),
        height=0.2 * len(lines),
        margin=0,
        fontsize=_STUB_SIZE,
        fontcolor=STATES.get(arrow.state, QUIET),
    )
    yield f"{stub} {mark}"
    style = {"id": id, "color": "#a9b0bb", "arrowsize": 0.45, **_stroke(arrow)}
    # Within a rank Graphviz puts an edge's tail on the left, which is where going back belongs.
    if arrow.kind == "again":
        yield f"{source} -> {stub} {_attributes(**style)}"
    elif arrow.kind == "changed":
        yield f"{{rank=same; {stub} -> {source} {_attributes(dir='back', **style)}}}"
    else:
        yield f"{{rank=same; {source} -> {stub} {_attributes(**style)}}}"


def _stroke(arrow: Arrow) -> dict[str, object]:
    if arrow.state == "untaken":
        return {"color": FADED_LINE, "fontcolor": QUIET}
    if arrow.state == "removed":
        return {"color": STATES["removed"], "fontcolor": STATES["removed"], "style": "dashed"}
    return {"color": STATES[arrow.state], "penwidth": 2} if arrow.state else {}


def _attributes(**values: object) -> str:
    pairs = (f"{name}={_quoted(value)}" for name, value in values.items() if value is not None)
    return f"[{', '.join(pairs)}]"


def _quoted(value: object) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    # Graphviz reads entities and backslash codes inside a quoted string.
    escapes = {"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"}
    return '"' + "".join(escapes.get(character, character) for character in str(value)) + '"'
