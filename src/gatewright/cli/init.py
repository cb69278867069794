"""`init`: a new project, from the order desk or from next to nothing."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gatewright.cli import options as o
from gatewright.cli.output import say
from gatewright.errors import Conflict

_TEMPLATES = Path(__file__).with_name("templates")
_DESK_FOLDERS = ("workflows", "nodes", "tools", "graphs")
_DESK_SUFFIXES = {".py", ".txt", ".md", ".mmd", ".svg"}


def init(
    folder: Annotated[Path, Argument(help="Where to make it.")] = o.HERE,
    blank: Annotated[
        bool, Option("--blank", help="One small workflow, in place of the order desk.")
    ] = False,
) -> None:
    """Make a new project, with a test of its own."""
    sources = _templates("common") | _templates("blank" if blank else "desk")
    if not blank:
        root = o.starter()
        found = (path for name in _DESK_FOLDERS for path in (root / name).rglob("*"))
        sources |= {path.relative_to(root): path for path in found if path.suffix in _DESK_SUFFIXES}
    if taken := [str(name) for name in sources if (folder / name).exists()]:
        raise Conflict(f"{folder} has {taken[0]} already, so nothing was made. Name a new folder.")
    for name, source in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(source.read_bytes())
    say(f"Made a project in {folder}. From that folder, try:\n")
    say("  gatewright chat\n  gatewright check\n  gatewright graph\n  python -m pytest")


def _templates(name: str) -> dict[Path, Path]:
    """By the path that each gets. The suffix keeps tools from taking them for our own code."""
    root = _TEMPLATES / name
    return {
        Path(str(path.relative_to(root).with_suffix("")).replace("dot.", ".")): path
        for path in root.rglob("*.txt")
    }
