"""Where a long process goes on in a new column, so that it fits a slide."""

from collections import Counter

from gatewright.graph.table import START
from gatewright.review.diagrams.picture import Arrow, Picture

MAX_ROWS = 22


def column_breaks(picture: Picture) -> list[Arrow]:
    """The edges from a write to the part that waits, in a picture that is too tall for one column.

    Such an edge must be the only way into all that follows it, or other edges would span the gap.
    """
    flow = [arrow for arrow in picture.edges if not arrow.stub]
    if picture.across or picture.data_edges or _rows(flow) <= MAX_ROWS:
        return []
    breaks = []
    for arrow in flow:
        if picture.boxes[arrow.source].kind != "write":
            continue
        part = _reached(arrow.target, flow)
        ways_in = [one for one in flow if one.target in part and one.source not in part]
        kinds = (box.kind for box in picture.nodes if box.id in part)
        if ways_in == [arrow] and next((k for k in kinds if k in ("write", "wait")), "") == "wait":
            breaks.append(arrow)
    return breaks


def _rows(flow: list[Arrow]) -> int:
    """Edges come in the order of their lines, so each source has its depth before it is used."""
    depth = Counter({START: 1})
    for arrow in flow:
        depth[arrow.target] = max(depth[arrow.target], depth[arrow.source] + 1)
    return max(depth.values())


def _reached(start: str, flow: list[Arrow]) -> set[str]:
    reached = {start}
    while more := {arrow.target for arrow in flow if arrow.source in reached} - reached:
        reached |= more
    return reached
