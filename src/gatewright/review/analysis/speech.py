"""What a function can say, and which fields of its payload a card shows."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from gatewright.language.text import Text, Wording, as_text, pieces
from gatewright.review.analysis.bodies import Body, body_of
from gatewright.review.analysis.scope import UNKNOWN, Scope
from gatewright.types import Refusal


class Speech(NamedTuple):
    named: list[Text]
    picked: list[Text]
    """Those in a table that it picks from as it runs, so that it may never say some of them."""


def speech_of(bodies: Iterable[Body]) -> Speech:
    speech = Speech([], [])
    for body in bodies:
        for node, value in body.nodes:
            if isinstance(node, ast.Call) and (text := _written_in(node, body.scope)):
                speech.named.append(text)
            elif isinstance(value, Text | Refusal):
                speech.named.extend(_texts_in(value))
            else:
                speech.picked.extend(_texts_in(value))
    return speech


def inline_text(call: ast.Call, scope: Scope) -> Text | None:
    """The text that `Text("…", zh="…")` makes."""
    if scope.value(call.func) is Text:
        with suppress(ValueError, TypeError):
            others = {str(word.arg): ast.literal_eval(word.value) for word in call.keywords}
            return Text(*map(ast.literal_eval, call.args), **others)
    return None


def placeholders(template: str) -> list[str]:
    return [name for _, name in pieces(template) if name]


def attributes_shown(bodies: Sequence[Body], wording: Wording) -> set[str] | None:
    """The names of the attributes that can reach the words of a card, in one language.

    None if there is no telling: the payload is handed whole to code that is not the project's.
    """
    if (
        not bodies
        or not bodies[0].parameters
        or _escapes(bodies[0], bodies[0].parameters[0], set())
    ):
        return None
    texts = [text for group in speech_of(bodies) for text in group]
    holes = {name for text in texts for name in placeholders(wording.template(text))}
    return {name for body in bodies for name in _shown_by(body, holes)}


def _written_in(call: ast.Call, scope: Scope) -> Text | None:
    match call.args:
        case [_, ast.Constant(str(words)), *_] if scope.value(call.func) is Refusal:
            return as_text(words)
    return inline_text(call, scope)


def _texts_in(value: object, depth: int = 3) -> Iterator[Text]:
    if isinstance(value, Text):
        yield value
    elif isinstance(value, Refusal):
        yield as_text(value.message)
    elif depth and isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _texts_in(item, depth - 1)


def _shown_by(body: Body, holes: set[str]) -> set[str]:
    """A value that is only tested, or is given to a text with no place for it, is not shown."""
    assigned: dict[str, list[ast.expr]] = defaultdict(list)
    shown: set[str] = set()
    used: set[str] = set()

    def visit(node: ast.AST) -> None:
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.Assign([ast.Name(name)], value):
                assigned[name].append(value)
                return
            case ast.Assign([ast.Tuple(names)], ast.Tuple(values)) if len(names) == len(values):
                children = [ast.Assign([name], values[at]) for at, name in enumerate(names)]
            case ast.Name(name):
                used.add(name)
            case ast.Attribute(attr=name):
                shown.add(name)
            case ast.MatchClass(kwd_attrs=names):
                shown.update(names)
            case ast.Call(called, _, keywords) if _fills_a_text(called, body.scope):
                lost = [word for word in keywords if word.arg and word.arg not in holes]
                children = [child for child in children if child not in lost]
            case ast.If(test=ast.Compare(ops=[ast.Gt() | ast.GtE() | ast.Lt() | ast.LtE()])):
                children.remove(node.test)
        for child in children:
            visit(child)

    for statement in body.statements:
        visit(statement)
    while due := used & set(assigned):
        for value in [value for name in due for value in assigned.pop(name)]:
            visit(value)
    return shown


def _fills_a_text(called: ast.expr, scope: Scope) -> bool:
    if isinstance(called, ast.Call):
        return scope.value(called.func) is Text
    value = scope.value(called)
    return isinstance(value, Text) or (value is UNKNOWN and isinstance(called, ast.Name))


def _escapes(body: Body, name: str, entered: set[object]) -> bool:
    followed: set[ast.AST] = set()
    for node, _ in body.nodes:
        match node:
            case ast.Attribute(ast.Name(id=owner) as use, attribute) if owner == name:
                if not attribute.startswith(("model_", "__", "_asdict")):
                    followed.add(use)
            case ast.Call(called, given) if helper := body_of(
                body.scope.value(called), body.scope.is_own
            ):
                for passed, parameter in zip(given, helper.parameters, strict=False):
                    if isinstance(passed, ast.Name) and passed.id == name:
                        step = (helper.function, parameter)
                        if step in entered or not _escapes(helper, parameter, {*entered, step}):
                            followed.add(passed)
    uses = (node for node, _ in body.nodes if isinstance(node, ast.Name) and node.id == name)
    return not followed.issuperset(uses)
