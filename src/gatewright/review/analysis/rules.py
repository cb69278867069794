"""A rule as it runs, with the values of its constants, and whether its label agrees with it."""

import ast
import copy
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from enum import Enum
from functools import partial
from types import FunctionType

from gatewright.graph.declarations import name_of
from gatewright.language.text import Money
from gatewright.review.analysis.bodies import Body, reach
from gatewright.review.analysis.scope import UNKNOWN

_FIGURE = re.compile(
    r"(?<![a-z\d.-])(\d+(?:,\d{3})*(?:\.\d+)?)(?: ?([千万%]|k\b)|(?![a-z\d]))", re.IGNORECASE
)
_SCALES = {"k": "1000", "千": "1000", "万": "10000", "%": "0.01", "": "1"}


@dataclass(frozen=True)
class Rule:
    """`in_full` is as the source has it, and `brief` leaves out the name of a lone argument."""

    in_full: str
    brief: str
    figures: frozenset[Decimal]

    def lacks(self, label: str) -> list[str]:
        """The figures in a label that the rule does not use. None, if it shows no figure at all."""
        return [
            found[0]
            for found in _FIGURE.finditer(unicodedata.normalize("NFKC", label))
            if self.figures and self.figures.isdisjoint(_readings(found[1], found[2] or ""))
        ]


def rule_of(subject: object) -> Rule:
    bodies = reach(subject)
    given = _given(subject, bodies[0]) if bodies else {}
    figures = frozenset(
        abs(figure)
        for body in bodies
        for statement in body.statements
        for figure in _figures_in(statement, body, given if body is bodies[0] else {})
    )
    match bodies[0].statements if bodies else None:
        case [ast.Return(ast.expr() as test)] if not hasattr(subject, "__wrapped__"):
            written = [_Values(bodies[0], given, short).written(test) for short in (False, True)]
            used = _constants(bodies[1:], {})
        case _:
            written, used = [f"{name_of(subject)}(…)"] * 2, _constants(bodies, given)
    in_full, brief = ("; ".join([text, *used]) for text in written)
    return Rule(in_full, brief, figures)


def shown_value(value: object) -> str | None:
    """A number, a date or a short list of them. Never a string, which might be a secret."""
    match value:
        case Enum():
            return value.name
        case timedelta():
            return str(value).removesuffix(", 0:00:00")
        case int() | float() | Decimal() | date():
            return str(value)
        case Money():
            return f"{value.amount} {value.currency}"
        case list() | tuple() | set() | frozenset() if 0 < len(value) <= 12:
            items = [shown_value(item) for item in value if not isinstance(item, list)]
            shown = [item for item in items if item is not None]
            if len(shown) == len(value):
                return ", ".join(shown if isinstance(value, list | tuple) else sorted(shown))
    return None


class _Values(ast.NodeTransformer):
    """Puts in what each constant stands for, and works out the sums that need nothing else."""

    def __init__(self, body: Body, given: Mapping[str, object], short: bool) -> None:
        self._scope = copy.copy(body.scope)
        self._scope.names = {**body.scope.names, **given}
        free = [name for name in body.parameters if name not in given]
        self._implied = free[0] if short and len(free) == 1 else None

    def written(self, test: ast.expr) -> str:
        return ast.unparse(self.visit(copy.deepcopy(test)))

    def visit(self, node: ast.AST) -> ast.AST:
        if (number := self._scope.number(node)) is not None:
            return ast.Name(f"{number:f}")
        value = self._scope.value(node)
        if value is not UNKNOWN and (shown := shown_value(value)):
            return ast.Name(
                f"({shown})" if isinstance(value, list | tuple | set | frozenset) else shown
            )
        match node:
            case ast.Attribute(ast.Name(owner), name) if owner == self._implied:
                return ast.Name(name)
        return self.generic_visit(node)


def _given(subject: object, body: Body) -> dict[str, object]:
    """The arguments that are fixed already, by a default, a partial or a bound object."""
    function: FunctionType = body.function
    defaults = zip(body.parameters[::-1], (function.__defaults__ or ())[::-1], strict=False)
    given = {**dict(defaults), **(function.__kwdefaults__ or {})}
    if isinstance(subject, partial):
        given |= dict(zip(body.parameters, subject.args, strict=False)) | subject.keywords
    elif body.parameters and subject is not function and not hasattr(subject, "__wrapped__"):
        given[body.parameters[0]] = getattr(subject, "__self__", subject)
    return given


def _constants(bodies: list[Body], given: Mapping[str, object]) -> list[str]:
    named = {ast.unparse(n): v for body in bodies for n, v in body.nodes if v is not UNKNOWN}
    shown = {name: shown_value(value) for name, value in {**given, **named}.items()}
    return [f"{name} = {value}" for name, value in shown.items() if value]


def _figures_in(node: ast.AST, body: Body, given: Mapping[str, object]) -> Iterator[Decimal]:
    scope = copy.copy(body.scope)
    scope.names = {**scope.names, **given}
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if (number := scope.number(node)) is not None:
            yield number
        elif (value := scope.value(node)) is not UNKNOWN:
            yield from _figures_of(value)
        else:
            waiting += ast.iter_child_nodes(node)


def _figures_of(value: object) -> Iterator[Decimal]:
    match value:
        case timedelta():
            seconds = Decimal(str(value.total_seconds()))
            yield from (seconds / unit for unit in (1, 60, 3600, 86400, 604800))
        case Money():
            yield value.amount
        case date():
            yield from map(Decimal, (value.year, value.month, value.day))
        case int() | float() | Decimal() if not isinstance(value, bool):
            if (number := Decimal(str(value))).is_finite():
                yield number
        case Mapping():
            yield from _figures_of(list(value.values()))
        case list() | tuple() | set() | frozenset():
            yield from (figure for item in value for figure in _figures_of(item))


def _readings(digits: str, scale: str) -> list[Decimal]:
    number = Decimal(digits.replace(",", ""))
    return [number * Decimal(_SCALES[scale.lower()]), *([number] if scale == "%" else [])]
