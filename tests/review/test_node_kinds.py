"""A new kind of node must be added to every table that review keeps by kind."""

from typing import get_args

from gatewright.graph.table import AnyNode, NodeKind
from gatewright.review import kinds
from gatewright.review.diagrams.outline import SIGNS
from gatewright.review.diagrams.styles import STYLES

KINDS = set(get_args(NodeKind))


def test_every_kind_has_a_style_a_sign_and_a_noun():
    assert {node.kind for node in get_args(AnyNode)} == KINDS
    assert set(STYLES) == set(SIGNS) == KINDS | {"start", "workflow"}
    assert set(kinds.KINDS) == KINDS


def test_every_kind_is_explained_in_both_languages():
    assert all(
        set(text.templates) == {"en", "zh"} for kind in kinds.KINDS.values() for text in kind
    )
