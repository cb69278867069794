"""One picture, in any format."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Literal, get_args

from gatewright.errors import InvalidInput
from gatewright.events import PathTaken, of_kind
from gatewright.graph.table import Table
from gatewright.language.text import Catalogue, Wording
from gatewright.review.diagrams.dot import to_dot
from gatewright.review.diagrams.images import to_png, to_svg
from gatewright.review.diagrams.mermaid import to_mermaid
from gatewright.review.diagrams.outline import to_outline
from gatewright.review.diagrams.picture import Picture, map_of, picture_of, with_path
from gatewright.types import Event

Format = Literal["text", "mermaid", "dot", "svg", "png", "json"]
FORMATS: tuple[Format, ...] = get_args(Format)


@dataclass(frozen=True)
class RunPath:
    """Where one run has been. `taken` and `waits` are what `draw` takes."""

    workflow: str
    run: str
    taken: tuple[tuple[str, str], ...]
    waits: str | None


def run_paths(history: Iterable[Event]) -> list[RunPath]:
    """The path of each run in a conversation's history. The run that moved last comes last."""
    paths: dict[str, RunPath] = {}
    for moved in of_kind(PathTaken, history):
        steps = tuple((node, edge) for node, edge in moved.steps)
        earlier = paths.pop(moved.run).taken if moved.run in paths else ()
        # A corrected run starts over, and may leave a case that it had entered.
        if steps and earlier and steps[0][0] == earlier[0][0]:
            earlier = ()
        paths[moved.run] = RunPath(moved.workflow, moved.run, earlier + steps, moved.waits)
    return list(paths.values())


def draw(
    table: Table,
    format: Format,
    *,
    language: str = "en",
    texts: Catalogue | None = None,
    data_edges: bool = False,
    taken: Iterable[Sequence[str]] = (),
    waits: str | None = None,
) -> bytes:
    """A workflow's diagram. Every format but PNG is UTF-8.

    `texts` are the project's rewordings. `taken` is a run's path as pairs of node id and edge
    name, and `waits` the node where it is paused; those that the table no longer has are ignored.
    In SVG a node's group carries `data-node`, and an edge's `data-source` and `data-edge`.
    """
    picture = picture_of(table, Wording(language, texts or {}), data_edges=data_edges)
    return render(with_path(picture, taken, waits), format)


def draw_map(
    tables: Mapping[str, Table],
    format: Format,
    *,
    language: str = "en",
    texts: Catalogue | None = None,
) -> bytes:
    """Every workflow on one picture, with what it can write and where it can send the user."""
    return render(map_of(tables, Wording(language, texts or {})), format)


def render(picture: Picture, format: Format) -> bytes:
    if format == "png":
        return to_png(picture)
    writers: dict[str, Callable[[Picture], str]] = {
        "text": to_outline,
        "mermaid": to_mermaid,
        "dot": to_dot,
        "svg": to_svg,
        "json": _to_json,
    }
    if format not in writers:
        raise InvalidInput(f"There is no format {format!r}. Use one of {', '.join(FORMATS)}.")
    return writers[format](picture).encode()


def _to_json(picture: Picture) -> str:
    return json.dumps(asdict(picture), ensure_ascii=False, indent=2) + "\n"
