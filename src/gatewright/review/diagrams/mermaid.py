"""A picture as a Mermaid flowchart."""

import re
from collections import defaultdict
from collections.abc import Iterator

from gatewright.review.diagrams.picture import Picture
from gatewright.review.diagrams.styles import QUIET, STATES, lines_of, style_of


def to_mermaid(picture: Picture) -> str:
    head = "flowchart LR" if picture.across else "flowchart TD"
    return "\n".join([head, *(f"  {line}" for line in _statements(picture)), ""])


def _statements(picture: Picture) -> Iterator[str]:
    classes: dict[str, str] = {}
    for box in picture.nodes:
        node_style, name = style_of(box), f"{box.kind}_{box.state or 'node'}"
        dashes = ",stroke-dasharray:4 3" if "dashed" in node_style.style else ""
        classes[name] = (
            f"fill:{node_style.fill},stroke:{node_style.stroke},color:{node_style.ink},"
            f"stroke-width:{node_style.pen:g}px{dashes}"
        )
        opening, closing = node_style.brackets
        yield f"{picture.keys[box.id]}{opening}{_quoted(lines_of(box))}{closing}:::{name}"
    marked: dict[str, list[str]] = defaultdict(list)
    for number, arrow in enumerate((*picture.edges, *picture.data_edges)):
        source, head = picture.keys[arrow.source], picture.head(arrow)
        label = _quoted(arrow.label.splitlines())
        link = "-.->" if arrow.kind == "data" or arrow.state == "removed" else "-->"
        if arrow.stub:
            classes["stub"] = f"fill:none,stroke:none,color:{QUIET},font-size:12px"
            yield f"{source} -.-> {head}[{label}]:::stub"
        else:
            yield f"{source} {link}|{label}| {head}" if arrow.label else f"{source} {link} {head}"
        if arrow.state in STATES:
            marked[STATES[arrow.state]].append(str(number))
    yield from (f"classDef {name} {style}" for name, style in classes.items())
    for colour, numbers in marked.items():
        yield f"linkStyle {','.join(numbers)} stroke:{colour},stroke-width:2px"


def _quoted(lines: list[str]) -> str:
    """Even in quotes Mermaid reads HTML, Markdown, maths and icons, so their signs are entities."""
    signs = re.compile(r"""[^\w ,.?!'()/=\x80-\U0010ffff]|_|(?<=\d)[.)](?= )""")
    escaped = (signs.sub(lambda sign: f"#{ord(sign[0])};", line) for line in lines)
    return f'"{"<br>".join(escaped) or " "}"'
