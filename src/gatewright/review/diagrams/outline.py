"""A picture as indented text, for a terminal."""

from collections import defaultdict
from collections.abc import Iterator

from gatewright.review.diagrams.picture import SHARED, Arrow, Box, BoxKind, Picture

SIGNS: dict[BoxKind, str] = {
    "start": "●",
    "workflow": "○",
    "ask": "?",
    "choose": "?",
    "optional": "?",
    "read": "≡",
    "step": "·",
    "branch": "◇",
    "merge": "·",
    "for_each": "↻",
    "collect": "·",
    "confirm": "◆",
    "propose": "◆",
    "approve": "◆",
    "covered": "◆",
    "write": "■",
    "follow_up": "□",
    "undo": "↩",
    "wait": "◷",
    "say": "»",
    "reply": "»",
    "go_to": "→",
    "hand_over": "→",
    "declined": "×",
    "refused": "×",
}
_MARGINS = {"taken": "✓ ", "waits": "▶ ", "untaken": "  "}


def to_outline(picture: Picture) -> str:
    return "".join(f"{line.rstrip()}\n" for line in _lines(picture))


def _lines(picture: Picture) -> Iterator[str]:
    leaving: dict[str, list[Arrow]] = defaultdict(list)
    entering: dict[str, list[Arrow]] = defaultdict(list)
    for arrow in (*picture.edges, *picture.data_edges):
        leaving[arrow.source].append(arrow)
        entering[arrow.target].append(arrow)
    for box, following in zip(picture.nodes, (*picture.nodes[1:], None), strict=True):
        blank = "  " if box.state else ""
        for case in entering[box.id]:
            if case.label and _opens_lane(picture, case):
                yield f"{blank}{'│  ' * (len(box.lane) - 1)}├─ {_flat(case.label)}"
        remarks = [_remark(picture, arrow, following) for arrow in leaving[box.id]]
        sources = [picture.boxes[a.source].label for a in entering[box.id] if a.kind == "data"]
        remarks += [f"← {', '.join(sources)}"] if sources else []
        said = "; ".join(filter(None, remarks))
        yield (
            f"{_MARGINS.get(box.state, '')}{'│  ' * len(box.lane)}{_name(box)}"
            + (f"  [{said}]" if said else "")
        )
        if following and following.kind in SHARED and box.kind not in SHARED:
            yield ""


def _name(box: Box) -> str:
    note, rule = f" ({box.note})" if box.note else "", f": {box.rule}" if box.rule else ""
    return f"{SIGNS[box.kind]} {box.label}{note}{rule}"


def _opens_lane(picture: Picture, arrow: Arrow) -> bool:
    if arrow.stub or arrow.kind == "data":
        return False
    return len(picture.boxes[arrow.target].lane) > len(picture.boxes[arrow.source].lane)


def _remark(picture: Picture, arrow: Arrow, following: Box | None) -> str:
    """What the order of the lines does not already say about this edge."""
    label = _flat(arrow.label)
    if arrow.stub:
        return label
    if arrow.kind == "data" or _opens_lane(picture, arrow):
        return ""
    if following and arrow.target == following.id:
        return f"{label} ↓" if label else ""
    if picture.across and arrow.kind == "next":
        return ""
    return f"{label} → {picture.boxes[arrow.target].label}".strip()


def _flat(label: str) -> str:
    return label.replace(":\n", ": ").replace("：\n", "：").replace("\n", ", ")
