"""The manual's Python examples run, and its links lead somewhere."""

import re
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest
from typer.main import get_command

from gatewright.cli import app
from gatewright.language.builtin import TEXTS

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
EXAMPLE = re.compile(r"^(<!-- (?:not run|file: \S+) -->\n)?```python\n(.*?)^```", re.M | re.S)


def named(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@named([page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHOP_DB", str(tmp_path / "shop.db"))
    module = ModuleType("example")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    text = page.read_text("utf-8")
    for example in EXAMPLE.finditer(text):
        # Padded, so that a traceback gives the line in the page.
        code = compile("\n" * text.count("\n", 0, example.start(2)) + example[2], page, "exec")
        if not example[1]:
            exec(code, vars(module))


@named(PAGES)
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_built_in_text_is_listed():
    page = (ROOT / "docs/texts.md").read_text("utf-8")
    rows = [
        f"`{key}`" + (f" | {text.render()} |" if text.render() else "")
        for key, text in TEXTS.items()
    ]
    assert [row for row in rows if row not in page] == []


def test_every_command_and_flag_is_in_the_manual():
    page = (ROOT / "docs/cli.md").read_text("utf-8")
    for name, command in get_command(app).commands.items():
        flags = [flag for one in command.params for flag in one.opts if flag.startswith("--")]
        assert [word for word in [f"`{name}", *flags] if word not in page] == []


def test_the_tutorial_ends_in_a_project_that_is_proved_typed_and_tested(tmp_path):
    def run(*command):
        done = subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, (done.stdout + done.stderr).decode()

    run("gatewright", "init", "--blank")
    (tmp_path / "tests/test_add_note.py").unlink()
    for page in ("tutorial", "testing"):
        for example in EXAMPLE.finditer((ROOT / f"docs/{page}.md").read_text("utf-8")):
            if name := re.search(r"file: (\S+)", example[1] or ""):
                (tmp_path / name[1]).write_text(example[2], "utf-8")
    run("gatewright", "check", "--strict")
    run("mypy", "--strict", "workflows")
    run("pytest")
