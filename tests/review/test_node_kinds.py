"""A new kind of node must be added to every table that review keeps by kind."""

import re
from importlib.resources import files
from typing import get_args

from gatewright.graph.table import AnyNode, NodeKind
from gatewright.review.diagrams.outline import SIGNS
from gatewright.review.diagrams.styles import STYLES
from gatewright.review.diff.compare import NOUNS

KINDS = set(get_args(NodeKind))


def test_every_kind_has_a_style_a_sign_and_a_noun():
    assert {node.kind for node in get_args(AnyNode)} == KINDS
    assert set(STYLES) == set(SIGNS) == KINDS | {"start", "workflow"}
    assert set(NOUNS) == KINDS


def test_the_review_page_explains_every_kind():
    script = (files("gatewright.review") / "static" / "words.js").read_text("utf-8")
    table = script.partition("const KINDS = {")[2].partition("\n};")[0]
    assert set(re.findall(r"^  (\w+):", table, re.MULTILINE)) >= KINDS
