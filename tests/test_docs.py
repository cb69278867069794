"""The manual's Python examples run, and its links lead somewhere."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from gatewright.language.builtin import TEXTS

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
EXAMPLE = re.compile(r"^(<!-- not run -->\n)?```python\n(.*?)^```", re.M | re.S)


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
