"""A picture as SVG or PNG, laid out by the Graphviz inside the pygraphviz wheel."""

import hashlib
import os
import threading
from functools import lru_cache
from pathlib import Path
from xml.etree import ElementTree

from gatewright.review.diagrams.dot import FONTS, to_dot
from gatewright.review.diagrams.picture import Picture

_NAMESPACE = "http://www.w3.org/2000/svg"
# Graphviz keeps global state, and a server draws from many threads.
_graphviz = threading.Lock()


def to_png(picture: Picture) -> bytes:
    return _lay_out(to_dot(picture), "png")


@lru_cache(maxsize=128)
def to_svg(picture: Picture) -> str:
    """An `<svg>` with no ids, styles or scripts, so that a page may hold many."""
    source = to_dot(picture)
    root = ElementTree.fromstring(_lay_out(source, "svg"))
    hooks = _hooks(picture)
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{_NAMESPACE}}}")
        element.attrib.pop("font-family", None)
    for group in root.iter("g"):
        attributes, tooltip = hooks.get(group.attrib.pop("id", ""), ({}, ""))
        group.attrib.update({name: value for name, value in attributes.items() if value})
        for title in group.findall("title"):
            title.text = tooltip
            if not tooltip:
                group.remove(title)
    # The Tab key and a screen reader follow the document, so nodes go in the order of their lines.
    order: dict[str | None, int] = {box.id: n for n, box in enumerate(picture.nodes)}
    for graph in root.findall("g"):
        graph[:] = sorted(graph, key=lambda part: order.get(part.get("data-node"), -1))
    root.attrib.update(
        {
            "xmlns": _NAMESPACE,
            "role": "group",
            "aria-label": picture.title,
            "lang": picture.language,
            "font-family": FONTS,
            "data-drawn-from": hashlib.sha256(source.encode()).hexdigest()[:16],
        }
    )
    return ElementTree.tostring(root, encoding="unicode") + "\n"


def load_fonts_quietly() -> None:
    """The wheel's Fontconfig complains, once, of settings that were written for a newer one.

    This mutes the whole process's standard error meanwhile, so it is for a command, not a server.
    """
    error = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            _lay_out(f'digraph {{a [fontname="{FONTS}"]}}', "svg")
    finally:
        os.dup2(error, 2)
        os.close(error)


def same_drawing(one: str, other: str) -> bool:
    """Whether two SVGs differ at most in geometry, which depends on the machine's fonts."""

    def substance(svg: str) -> tuple[str | None, list[str]]:
        root = ElementTree.fromstring(svg)
        return root.get("data-drawn-from"), sorted(filter(None, map(str.strip, root.itertext())))

    try:
        return substance(one) == substance(other)
    except ElementTree.ParseError:
        return False


def _hooks(picture: Picture) -> dict[str, tuple[dict[str, str], str]]:
    """By each group's id in the DOT source, its data attributes and its tooltip."""
    hooks = {}
    for box in picture.nodes:
        attributes = {"data-node": box.id, "data-kind": box.kind, "data-state": box.state}
        hooks[picture.keys[box.id]] = (
            attributes,
            " ".join(filter(None, (box.label, box.note, box.rule))),
        )
    for number, arrow in enumerate((*picture.edges, *picture.data_edges)):
        attributes = {
            "data-source": arrow.source,
            "data-edge": arrow.name,
            "data-target": arrow.target,
            "data-state": arrow.state,
        }
        hooks[f"e{number}"] = attributes, ""
        hooks[f"e{number}_case"] = {"class": "case"}, ""
        target = picture.boxes.get(arrow.target)
        hooks[f"e{number}_stub"] = {"class": "stub"}, f"→ {target.label}" if target else ""
    return hooks


def _lay_out(source: str, format: str) -> bytes:
    import pygraphviz

    with _graphviz:
        graph = pygraphviz.AGraph(string=source)
        try:
            if format == "png":
                graph.graph_attr["dpi"] = "144"
            image: bytes = graph.draw(format=format, prog="dot")
        finally:
            graph.close()
    return image
