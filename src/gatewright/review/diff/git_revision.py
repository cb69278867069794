"""Snapshot a project as it was at a git revision, without touching the working tree."""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from gatewright.errors import ConfigurationError, InvalidInput
from gatewright.review.diff.snapshot import Snapshot

TIMEOUT = 120


def snapshot_at(project: Path, ref: str, language: str, *, child: str) -> Snapshot:
    """`child` is Python source that calls `answer_parent`. It runs in a process of its own,
    because the old and the new project have the same module names.
    """
    repair = "--against needs a project inside a git repository."
    top = Path(_git(project, repair, "rev-parse", "--show-toplevel")).resolve()
    repair = f"{ref!r} is no commit here. Check its name, or fetch it: CI clones are often shallow."
    commit = _git(top, repair, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    with tempfile.TemporaryDirectory(prefix="gatewright-") as folder:
        archive, tree, out = (Path(folder).resolve() / name for name in ("zip", "tree", "json"))
        _git(top, f"{ref} cannot be read.", "archive", "--format=zip", "-o", str(archive), commit)
        with zipfile.ZipFile(archive) as files:
            files.extractall(tree)
        old = tree / project.resolve().relative_to(top)
        settings = old / "pyproject.toml"
        if not settings.is_file() or b"gatewright" not in settings.read_bytes():
            return Snapshot()
        task = {"project": old, "language": language, "tree": tree, "current": top, "out": out}
        command = [sys.executable, "-B", "-P", "-c", child, json.dumps(task, default=str)]
        try:
            done = subprocess.run(command, cwd=old, capture_output=True, timeout=TIMEOUT)
        except subprocess.TimeoutExpired as error:
            raise ConfigurationError(f"The project at {ref} took {TIMEOUT} s to load.") from error
        if done.returncode or not out.exists():
            reason = done.stderr.decode(errors="replace").strip().replace(f"{tree}{os.sep}", "")
            raise ConfigurationError(f"The project at {ref} does not load: {reason[-2000:]}")
        return Snapshot.model_validate_json(out.read_bytes())


def changed_files(project: Path, ref: str) -> dict[str, list[str]]:
    """The project's tracked files that differ from `ref`. A text file's lines come with it."""
    repair = f"{ref} cannot be compared."
    # Without this setting git may refresh its index, and a review must write nothing.
    diff = ["-c", "diff.autoRefreshIndex=false", "--literal-pathspecs", "diff", "--relative"]
    diff += ["--no-renames", "--no-ext-diff", "--no-textconv", "--no-color"]
    counted = _git(project, repair, *diff, "--numstat", "-z", "--end-of-options", ref, "--")
    changed: dict[str, list[str]] = {}
    for added, removed, path in (line.split("\t", 2) for line in counted.split("\0") if line):
        if (added, removed) != ("0", "0"):
            changed[path] = []
        if path in changed and path.endswith(".txt"):
            patch = _git(project, repair, *diff, "-U0", "--end-of-options", ref, "--", path)
            lines = patch.partition("\n@@")[2].splitlines()[1:]
            changed[path] = [line[1:] for line in lines if line.startswith(("+", "-"))]
    return changed


def answer_parent(snapshot: Callable[[Path, str], Snapshot]) -> None:
    """In the child: call `snapshot(project, language)` on the old tree, and hand the result up."""
    task = json.loads(sys.argv[1])
    tree, current = Path(task["tree"]), Path(task["current"])

    def in_old_tree(path: str) -> Path | None:
        place = Path(path).resolve()
        if place.is_relative_to(current) and not place.is_relative_to(Path(sys.prefix).resolve()):
            old = tree / place.relative_to(current)
            return old if old.exists() else None
        return None

    # An editable install puts the working tree on the path, and it would be compared with itself.
    sys.path[:] = [str(in_old_tree(entry) or entry) for entry in sys.path]
    taken = snapshot(Path(task["project"]), task["language"])
    for name, module in list(sys.modules.items()):
        file = vars(module).get("__file__") if module else None
        if file and name.partition(".")[0] != "gatewright" and in_old_tree(file):
            sys.exit(f"{name} is imported from the working tree. Put its folder on PYTHONPATH.")
    Path(task["out"]).write_text(taken.model_dump_json(), "utf-8")


def _git(folder: Path, repair: str, *arguments: str) -> str:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True)
    except FileNotFoundError as error:
        raise ConfigurationError("--against needs git, which is not on PATH.") from error
    if done.returncode:
        raise InvalidInput(f"{repair} ({done.stderr.decode(errors='replace').strip()})")
    return os.fsdecode(done.stdout).strip()
