"""A rule's fingerprint sees every edit that can change its answer, and no other."""

import importlib
import sys

import pytest

from gatewright.review.diff.fingerprint import read_code

HEAD = """\
import functools
from dataclasses import dataclass
from decimal import Decimal
from pydantic import BaseModel
from gatewright import Refusal, Text, label
"""


@pytest.fixture
def read(tmp_path_factory, monkeypatch):
    def read(rules, policy=""):
        folder = tmp_path_factory.mktemp("project")
        (folder / "sample_rules.py").write_text(HEAD + rules, "utf-8")
        (folder / "sample_policy.py").write_text(HEAD + policy, "utf-8")
        with monkeypatch.context() as patch:
            patch.syspath_prepend(folder)
            patch.setattr(sys, "dont_write_bytecode", True)
            try:
                return read_code(importlib.import_module("sample_rules").rule)
            finally:
                for name in ("sample_rules", "sample_policy"):
                    sys.modules.pop(name, None)

    return read


HIDING_PLACES = {
    "a literal": ("def rule(p): return p.amount > 500", ""),
    "a constant": ("LIMIT = Decimal(500)\ndef rule(p): return p.amount > LIMIT", ""),
    "an imported constant": (
        "from sample_policy import LIMIT\ndef rule(p): return p.amount > LIMIT",
        "LIMIT = 500",
    ),
    "a module's attribute": (
        "import sample_policy as policy\ndef rule(p): return p.amount > policy.LIMIT",
        "LIMIT = 500",
    ),
    "a helper's helper": (
        "from sample_policy import large\ndef rule(p): return large(p)",
        "LIMIT = 500\ndef limit(): return LIMIT\ndef large(p): return p.amount > limit()",
    ),
    "an import inside the rule": (
        "def rule(p):\n from sample_policy import LIMIT\n return p.amount > LIMIT",
        "LIMIT = 500",
    ),
    "a default": ("LIMIT = 500\ndef rule(p, limit=LIMIT): return p.amount > limit", ""),
    "a closure": ("def over(n): return lambda p: p.amount > n\nrule = over(500)", ""),
    "a partial": ("def over(p, n): return p.amount > n\nrule = functools.partial(over, n=500)", ""),
    "the second lambda": ("other, rule = lambda p: True, lambda p: p.amount > 500", ""),
    "a mapping": ("LIMITS = {'USD': 500}\ndef rule(p): return p.amount > LIMITS[p.currency]", ""),
    "a comprehension": ("LIMIT = 500\ndef rule(p): return any(x > LIMIT for x in p.lines)", ""),
    "a cached helper": (
        "@functools.cache\ndef limit(): return 500\ndef rule(p): return p.amount > limit()",
        "",
    ),
    "a decorated rule": (
        "def logged(f):\n @functools.wraps(f)\n def inner(p): return f(p)\n return inner\n"
        "@logged\ndef rule(p): return p.amount > 500",
        "",
    ),
    "settings": (
        "from sample_policy import SETTINGS\ndef rule(p): return p.amount > SETTINGS.limit",
        "class Settings(BaseModel):\n limit: int = 500\nSETTINGS = Settings()",
    ),
    "a class's constant": ("class Policy:\n LIMIT = 500\ndef rule(p): return p > Policy.LIMIT", ""),
    "a static method": (
        "class Policy:\n @staticmethod\n def limit(): return 500\n"
        "def rule(p): return p > Policy.limit()",
        "",
    ),
    "a callable object": (
        "@dataclass(slots=True)\nclass Over:\n n: int\n"
        " def __call__(self, p): return p.amount > self.n\nrule = Over(500)",
        "",
    ),
    "the payload's property": (
        "from sample_policy import Refund\ndef rule(p: Refund): return p.is_large",
        "LIMIT = 500\nclass Refund(BaseModel):\n amount: int\n"
        " @property\n def is_large(self): return self.amount > LIMIT",
    ),
    "recursion": ("def rule(p): return p.amount > 500 or any(map(rule, p.parts))", ""),
    "code with no source": ("exec('def rule(p): return p.amount > 500')", ""),
}


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_a_raised_threshold_is_seen_in(read, place):
    files = HIDING_PLACES[place]
    before = read(*files).logic
    assert read(*files).logic == before
    assert read(*(text.replace("500", "5000") for text in files)).logic != before


def test_comments_formatting_names_and_moves_are_not_changes(read):
    before = read("LIMIT = 500\ndef big(x): return x > LIMIT\ndef rule(p): return big(p.amount)")
    after = read(
        "from sample_policy import is_large\n\n\n# Why.\n@label('Large')\n"
        "def rule(refund: object) -> bool:\n    '''Words.'''\n"
        "    return is_large(\n        refund.amount,  # gross\n    )\n",
        "UNRELATED = 1\ndef is_large(amount):\n    return (amount > 500)\n",
    )
    assert before.logic == after.logic


@pytest.mark.parametrize(
    "source",
    [
        "NO = Text('Too late', zh='太晚')\ndef rule(p): return Refusal('late', NO)",
        "def rule(p): return Refusal('late', Text('Too late', zh='太晚'))",
        "def rule(p): return Refusal('late', 'Too late')",
    ],
)
def test_a_rewording_is_no_change_of_logic(read, source):
    before, after = read(source), read(source.replace("Too late", "Sorry"))
    assert before.logic == after.logic
    assert (before.texts[0]["en"], after.texts[0]["en"]) == ("Too late", "Sorry")


def test_a_text_that_drops_a_value_is_more_than_reworded(read):
    source = "def rule(p): return Text('Pay {amount}')(amount=p)"
    assert read(source).logic != read(source.replace("{amount}", "it")).logic


def test_figures_are_shown_and_strings_are_not(read, monkeypatch):
    monkeypatch.setenv("SAMPLE_KEY", "hunter2")
    code = read("import os\nKEY, LIMIT = os.environ['SAMPLE_KEY'], 5\ndef rule(p): p(KEY, LIMIT)")
    assert code.parts["LIMIT"].shown == "5"
    assert "hunter2" not in code.model_dump_json()
