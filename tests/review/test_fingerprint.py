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
    "a mapping's default": (
        "from collections import defaultdict\nLIMITS = defaultdict(lambda: 500)\n"
        "def rule(p): return p.amount > LIMITS[p.user]",
        "",
    ),
    "a built-in's bound method": ("is_free = {500}.__contains__\nrule = lambda p: is_free(p)", ""),
    "an enum's method": (
        "import enum\nclass Tier(enum.Enum):\n GOLD = 1\n def allows(self, n): return n < 500\n"
        "def rule(p): return Tier.GOLD.allows(p)",
        "",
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


@pytest.mark.parametrize(
    "source",
    [
        "def within(p, *, ONE, TWO): return ONE < p < TWO\ndef rule(p): within(p, low=1, high=9)",
        "def within(p, ONE, TWO): return ONE < p < TWO\nCHECKS = [within]\n"
        "def rule(p): return all(check(p, low=1, high=9) for check in CHECKS)",
        "def within(p, ONE, TWO): return ONE < p < TWO\nBAND = {'low': 1, 'high': 9}\n"
        "def rule(p): return within(p, **BAND)",
        "def within(p, ONE, TWO): return ONE < p < TWO\n"
        "check = functools.partial(within, low=1, high=9)\ndef rule(p): return check(p)",
        "from typing import NamedTuple\nclass Band(NamedTuple):\n ONE: int\n TWO: int\n"
        "BAND = Band(1, 9)\ndef band(): return BAND\ndef rule(p): return p > band().high",
    ],
)
def test_names_that_trade_places_are_a_change_where_a_caller_uses_them(read, source):
    before = read(source.replace("ONE", "low").replace("TWO", "high"))
    assert read(source.replace("ONE", "high").replace("TWO", "low")).logic != before.logic


def test_a_limit_is_not_ordered_once_its_subject_takes_its_keywords_otherwise(read):
    source = "def net(*, ONE, TWO): return ONE - TWO\ndef rule(p): return net(a=p.x, b=p.y) > 5"
    before = read(source.replace("ONE", "a").replace("TWO", "b")).bound
    assert read(source.replace("ONE", "b").replace("TWO", "a")).bound.subject != before.subject


def test_a_helpers_parameter_may_be_renamed_behind_a_decorator(read):
    source = (
        "def logged(f):\n @functools.wraps(f)\n def inner(*a, **k): return f(*a, **k)\n"
        " return inner\ndef big(NAME): return NAME > 5\n@logged\ndef rule(p): return big(p)"
    )
    assert read(source.replace("NAME", "x")).logic == read(source.replace("NAME", "y")).logic


def test_the_words_of_a_text_that_is_put_in_a_record_are_logic(read):
    source = (
        "@dataclass\nclass Terms:\n note: Text\n"
        "def rule(p) -> Terms | Refusal: return Terms(Text('You pay'))"
    )
    assert read(source).logic != read(source.replace("You", "We")).logic


@pytest.mark.parametrize(
    ("line", "only_computes"),
    [
        ("if len(p.name.strip()) > Decimal(5): return Refusal('long', Text('{n}')(n=p))", True),
        ("return helper(p)", True),
        ("p.frozen = False", False),
        ("p.lines.clear()", False),
        ("setattr(p, 'amount', 1)", False),
        ("return Bank().pay(p)", False),
        ("return sender(p)", False),
    ],
)
def test_code_only_computes_if_all_that_it_calls_is_known_to(read, line, only_computes):
    helpers = "class Bank: ...\ndef helper(p): return max(p)\ndef sender(p): return open(p)\n"
    assert read(f"{helpers}def rule(p):\n {line}").only_computes == only_computes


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
