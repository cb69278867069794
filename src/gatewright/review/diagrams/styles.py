"""How each kind of node looks. Kinds differ by shape, so a grey print loses nothing."""

from dataclasses import dataclass, replace

from gatewright.review.diagrams.picture import Box, BoxKind
from gatewright.review.diagrams.text_wrap import wrap

INK, QUIET, LINE = "#1c2430", "#6b7482", "#566070"
FADED_INK, FADED_LINE = "#7d8592", "#cfd4dc"
STATES = {
    "taken": "#1f5fd6",
    "waits": "#e0590b",
    "added": "#15803d",
    "removed": "#c62828",
    "changed": "#8b2fc9",
}
SIGNS = {"waits": "▶ ", "added": "+ ", "removed": "− ", "changed": "Δ "}
LABEL_EMS = 18


@dataclass(frozen=True)
class NodeStyle:
    """`room` is how much wider and taller than its text a shape must be."""

    shape: str
    brackets: tuple[str, str]
    fill: str
    stroke: str
    ink: str = INK
    style: str = "filled"
    pen: float = 1.1
    room: tuple[float, float] = (1, 1)


_QUESTION = NodeStyle("polygon", ("[/", "/]"), "#f1ecfd", "#7557c7")
_GATE = NodeStyle("hexagon", ("{{", "}}"), "#ffe9ad", "#a86a00", pen=1.8, room=(1.3, 1.12))
_SPEECH = NodeStyle("note", (">", "]"), "#e8f6ec", "#3d8a55")
_ELSEWHERE = NodeStyle("tab", ("([", "])"), "#e8f6ec", "#3d8a55")
_ASIDE = NodeStyle("note", (">", "]"), "#f7f8fa", "#a9b0bb", ink=QUIET)
_STEP = NodeStyle("box", ("(", ")"), "#f7f8fa", "#7d8592", style="filled,rounded")

STYLES: dict[BoxKind, NodeStyle] = {
    "start": NodeStyle(
        "box", ("([", "])"), INK, INK, "#ffffff", "filled,rounded", room=(1.15, 1.1)
    ),
    "workflow": _STEP,
    "ask": _QUESTION,
    "choose": _QUESTION,
    "optional": replace(_QUESTION, style="filled,dashed"),
    "read": NodeStyle("cylinder", ("[(", ")]"), "#e3f0fd", "#2f74b5", room=(1, 1.35)),
    "step": _STEP,
    "branch": NodeStyle("diamond", ("{", "}"), "#ffffff", LINE, room=(1.4, 1.5)),
    "merge": _STEP,
    "for_each": NodeStyle("trapezium", ("[/", "\\]"), "#ffffff", LINE, room=(1.45, 1)),
    "collect": NodeStyle("invtrapezium", ("[\\", "/]"), "#ffffff", LINE, room=(1.45, 1)),
    "confirm": _GATE,
    "propose": _GATE,
    "approve": _GATE,
    "covered": _GATE,
    "write": NodeStyle("box3d", ("[[", "]]"), "#b3261e", "#6e120d", "#ffffff", room=(1.06, 1.25)),
    "follow_up": NodeStyle("box", ("[", "]"), "#fdeceb", "#b3261e"),
    # Not dashed, or in a diff it would pass for a removed node.
    "undo": NodeStyle(
        "box", ("[", "]"), "#ffffff", "#b3261e", style="filled,diagonals", room=(1.1, 1.1)
    ),
    "wait": NodeStyle("octagon", ("([", "])"), "#dff5f4", "#1b7f7a", room=(1.2, 1.2)),
    "say": _SPEECH,
    "reply": _SPEECH,
    "go_to": _ELSEWHERE,
    "hand_over": _ELSEWHERE,
    "declined": _ASIDE,
    "refused": _ASIDE,
}


def style_of(box: Box) -> NodeStyle:
    node_style = STYLES[box.kind]
    if box.state == "untaken":
        return replace(node_style, fill="#ffffff", stroke=FADED_LINE, ink=FADED_INK, pen=1)
    if box.state == "removed":
        red = STATES["removed"]
        return replace(
            node_style, fill="#ffffff", stroke=red, ink=red, style=f"{node_style.style},dashed"
        )
    if box.state:
        return replace(node_style, stroke=STATES[box.state], pen=2 if box.state == "taken" else 3.5)
    return node_style


def lines_of(box: Box) -> list[str]:
    lines = wrap(SIGNS.get(box.state, "") + box.label, LABEL_EMS)
    return lines + [line for text in (box.note, box.rule) if text for line in wrap(text, LABEL_EMS)]
