"""Projects on disk, and the processes that load them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def copy_desk(folder):
    for name in ("workflows", "nodes", "tools"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    (folder / "pyproject.toml").write_text('[tool.gatewright]\nassistant = "workflows:assistant"\n')
    return folder


def edit(project, file, old, new):
    text = (project / file).read_text("utf-8")
    assert old in text, f"{file} no longer holds {old!r}. Bring this test's edit up to date."
    (project / file).write_text(text.replace(old, new), "utf-8")


def python(folder, *arguments, status=0, **variables):
    """Module-scoped fixtures run before the suite's own cleaning of the environment."""
    ours = ("GATEWRIGHT_", "SHOP_DB", "GIT_")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=folder,
        env=environment | variables,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def gatewright(folder, *arguments, **options):
    return python(folder, "-m", "gatewright", *arguments, **options)


def commit_all(folder):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    settings += ["-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        subprocess.run(["git", *settings, *command], cwd=folder, check=True)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
