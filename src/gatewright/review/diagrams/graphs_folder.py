"""The committed `graphs/` folder: write it, and find where it has drifted from the code."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import quote

from gatewright.graph.table import Table
from gatewright.language.text import Catalogue, Text, Wording
from gatewright.review.diagrams.images import same_drawing, to_svg
from gatewright.review.diagrams.mermaid import to_mermaid
from gatewright.review.diagrams.picture import map_of, picture_of
from gatewright.review.diff.report import markdown

_INDEX, _MAP = "README.md", "workflows.map"
_SIGNATURE = "%% Drawn by `gatewright graph --write`. Edit the workflow, not this file.\n"
_TITLE = Text("Workflows", zh="流程")
_ABOUT = Text(
    "`gatewright graph --write` draws these files from the code, and `--check` fails "
    "when they are out of date.",
    zh="这些文件由 `gatewright graph --write` 根据代码生成；文件过期时 `--check` 会报错。",
)
_KEY = Text(
    "Slanted boxes ask the user, cylinders look something up, hexagons wait for a yes, and red "
    "blocks write. A grey arrow leaves the main path.",
    zh="平行四边形为提问，圆柱为查询，六边形等待确认或审批，红色方块为写入。灰色箭头表示离开主线。",
)


def graph_files(
    tables: Mapping[str, Table], *, language: str = "en", texts: Catalogue | None = None
) -> dict[str, str]:
    """Each file's content by its name: an SVG to look at, and Mermaid to read in a diff."""
    wording = Wording(language, texts or {})
    pictures = {_MAP: map_of(tables, wording)}
    pictures |= {name: picture_of(table, wording) for name, table in tables.items()}
    index = [f"# {wording.render(_TITLE)}", wording.render(_ABOUT), wording.render(_KEY)]
    files = {}
    for name, picture in pictures.items():
        title = markdown(picture.title)
        files[f"{name}.svg"] = to_svg(picture)
        files[f"{name}.mmd"] = _SIGNATURE + to_mermaid(picture)
        index += [f"## {title}", f"![{title}]({quote(name)}.svg)"]
        index.append(f"[{markdown(name)}.mmd]({quote(name)}.mmd)")
    return {_INDEX: "\n\n".join(index) + "\n", **files}


def drift(folder: Path, files: Mapping[str, str]) -> dict[str, str]:
    """The files that are `missing`, `out of date` or `left over`, by name."""
    found = {}
    for name, wanted in files.items():
        if not (folder / name).is_file():
            found[name] = "missing"
        elif (held := _read(folder / name)) != wanted and not (
            name.endswith(".svg") and same_drawing(held, wanted)
        ):
            found[name] = "out of date"
    return found | {name: "left over" for name in _drawn_by_us(folder) if name not in files}


def update(folder: Path, files: Mapping[str, str]) -> dict[str, str]:
    """Mend the drift and return it. Other files stay, so other fonts make no commit."""
    found = drift(folder, files)
    folder.mkdir(parents=True, exist_ok=True)
    for name in found:
        if name in files:
            (folder / name).write_text(files[name], "utf-8", newline="\n")
        else:
            (folder / name).unlink()
    return found


def _drawn_by_us(folder: Path) -> Iterator[str]:
    for pattern, sign in (("*.mmd", _SIGNATURE), ("*.svg", "data-drawn-from=")):
        files = filter(Path.is_file, sorted(folder.glob(pattern)))
        yield from (path.name for path in files if sign in _read(path))


def _read(path: Path) -> str:
    return path.read_text("utf-8-sig", errors="replace")
