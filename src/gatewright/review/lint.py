"""The warnings of `gatewright check` about what would mislead a reviewer or a customer."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from gatewright.errors import Fault
from gatewright.graph.declarations import Function, label_of, members, name_of
from gatewright.graph.table import Node, Step, Table
from gatewright.language.text import Catalogue, Wording
from gatewright.review.analysis.bodies import field_types, reach
from gatewright.review.analysis.rules import rule_of
from gatewright.review.analysis.speech import attributes_shown
from gatewright.review.diagrams.notes import decides
from gatewright.review.diff.snapshot import RULES, agreed_fields, value_type

_ONESELF = ("user", "user_id")
"""Whoever says yes need not be told who they are."""


def lint_design(tables: Iterable[Table], texts: Catalogue | None = None) -> list[Fault]:
    """A function that several nodes of a workflow share is warned of once."""
    wordings = [Wording(tag, texts or {}) for tag in dict.fromkeys(("en", "zh", *(texts or ())))]
    found = (
        Fault(table.name, *warning)
        for table in tables
        for node in table.nodes.values()
        for warning in (*_labels(table, node, wordings), *_card(table, node, wordings))
    )
    return list(dict.fromkeys(found))


def _labels(table: Table, node: Node, wordings: list[Wording]) -> Iterator[tuple[str, str, str]]:
    rules: list[Function] = [rule for part in RULES if (rule := getattr(node, part, None))]
    if isinstance(node, Step) and decides(table, node):
        rules.append(node.function)
    for function in rules:
        labels = [wording.render(label_of(function)) for wording in wordings]
        if not any(character.isdigit() for label in labels for character in label):
            continue
        rule = rule_of(function)
        if stale := next((label for label in labels if rule.lacks(label)), None):
            yield (
                "stale_label",
                f"{name_of(function)} is labelled “{stale}”, but {rule.lacks(stale)[0]} is not in "
                f"its rule, {rule.in_full}",
                "Correct the label or the rule.",
            )


def _card(table: Table, node: Node, wordings: list[Wording]) -> Iterator[tuple[str, str, str]]:
    show, payload = getattr(node, "show", None), value_type(table, node)
    if show is None or not isinstance(payload, type) or not field_types(payload):
        return
    oneself = {*_ONESELF, *_filled_with_the_user(table, node, payload)}
    bodies, types = reach(show, [payload]), field_types(payload)
    agreed = [
        name for name, bound in agreed_fields(payload).items() if bound and name not in oneself
    ]
    languages: dict[str, list[str]] = defaultdict(list)
    for wording in wordings:
        if (shown := attributes_shown(bodies, wording)) is None:
            return
        # An id may well be shown by the name of what it stands for, which another field holds.
        named = any(_is_record(types.get(name)) for name in shown)
        hidden = [n for n in agreed if n not in shown and not (named and n.endswith("_id"))]
        if hidden:
            languages[", ".join(hidden)].append(wording.language)
    for names, tags in languages.items():
        where = "" if len(tags) == len(wordings) else f" in {', '.join(tags)}"
        yield (
            "card_omits_field",
            f"the yes at {node.id} covers {names}, which {name_of(show)} does not show{where}",
            "Show it. If the user need not agree to it, mark the field NotAgreed.",
        )


def _filled_with_the_user(table: Table, gate: Node, payload: type) -> Iterator[str]:
    """The fields that the payload's maker sets to `context.user`."""
    makers = (table.nodes[id].functions for id in table.ancestors(gate.inputs))
    for body in (body for functions in makers for each in functions for body in reach(each)):
        for call, _ in body.nodes:
            if isinstance(call, ast.Call) and body.scope.value(call.func) is payload:
                given = dict(zip(field_types(payload), call.args, strict=False))
                given |= {word.arg: word.value for word in call.keywords if word.arg}
                yield from (n for n, value in given.items() if ast.unparse(value) == "context.user")


def _is_record(annotation: Any) -> bool:
    return any(isinstance(kind, type) and field_types(kind) for kind in members(annotation))
