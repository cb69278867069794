"""The code that a function can run: its own live statements, and the project's code they call."""

import ast
import dataclasses
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from types import FunctionType, MethodType
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from gatewright.review.analysis.scope import UNKNOWN, Scope
from gatewright.review.analysis.source import definition_of, file_of, own_files


@dataclass(frozen=True)
class Body:
    function: FunctionType
    parameters: list[str]
    statements: list[ast.stmt]
    """Without the docstring, and without what follows a `return`."""
    scope: Scope

    @cached_property
    def nodes(self) -> list[tuple[ast.AST, object]]:
        """Each live node with its value, or UNKNOWN. A known expression is not taken apart."""
        return [found for statement in self.statements for found in self.walk(statement)]

    def walk(self, node: ast.AST) -> Iterator[tuple[ast.AST, object]]:
        if isinstance(node, ast.Import | ast.ImportFrom):
            self.scope.learn(node)
        yield node, (value := self.scope.value(node))
        if value is UNKNOWN:
            for child in _live_children(node):
                yield from self.walk(child)


def body_of(function: object, is_own: Callable[[str], bool] | None = None) -> Body | None:
    """None for what has no source here: a class, a library's function, one typed at the prompt."""
    if not isinstance(function, FunctionType):
        return None
    is_own = is_own or own_files(function)
    definition = definition_of(function) if is_own(file_of(function)) else None
    if definition is None or isinstance(definition, ast.ClassDef):
        return None
    given, body = definition.args, definition.body
    statements: list[ast.stmt] = _live(body) if isinstance(body, list) else [ast.Return(body)]
    parameters = [each.arg for each in (*given.posonlyargs, *given.args)]
    return Body(function, parameters, statements, Scope(function, is_own))


def reach(subject: object, types: Iterable[object] = ()) -> list[Body]:
    """The subject's body first, then its decorators', its helpers', and the properties it uses.

    A property is found by its name, in the classes of `types` and of the annotations on the way.
    """
    main = innermost(subject)
    is_own, kinds = own_files(main), list(types)
    bodies: dict[object, Body] = {}
    waiting = [main, subject]
    while waiting:
        function = _function_in(waiting.pop(0))
        if (wrapped := getattr(function, "__wrapped__", None)) is not None:
            waiting.append(wrapped)
        if not isinstance(function, FunctionType) or function in bodies:
            continue
        if (body := body_of(function, is_own)) is None:
            continue
        bodies[function] = body
        kinds += [hint for hint in hints_of(function).values() if hint not in kinds]
        classes = [kind for kind in classes_in(kinds) if is_own(file_of(kind))]
        for node, value in body.nodes:
            if callable(value) and not isinstance(value, type):
                waiting.append(value)
            elif value is UNKNOWN and isinstance(node, ast.Attribute):
                found = (vars(base).get(node.attr) for kind in classes for base in kind.__mro__)
                waiting += [member for member in found if member is not None]
    return list(bodies.values())


def innermost(subject: Any) -> object:
    """The function that a reviewer would want to read, inside partials and decorators."""
    while isinstance(subject, partial | MethodType):
        subject = subject.func if isinstance(subject, partial) else subject.__func__
    if get_origin(subject) is not None:
        inner = [part for part in get_args(subject) if inspect.isfunction(part)]
        return inner[0] if inner else subject
    if isinstance(call := getattr(type(subject), "__call__", None), FunctionType):  # noqa: B004
        return subject if isinstance(subject, type) else call
    return inspect.unwrap(subject) if callable(subject) else subject


def classes_in(types: Iterable[object]) -> list[type]:
    """The classes that these annotations name, and those of their fields, however deep."""
    found: dict[type, None] = {}
    waiting = list(types)
    while waiting:
        kind = waiting.pop()
        if isinstance(kind, type) and get_origin(kind) is None:
            if kind not in found:
                found[kind] = None
                waiting += field_types(kind).values()
        else:
            value = getattr(kind, "__value__", kind)
            waiting += get_args(kind) if value is kind else [value]
    return list(found)


def hints_of(subject: object) -> dict[str, Any]:
    with suppress(NameError, TypeError):
        return get_type_hints(subject, include_extras=True)
    return {}


def is_code(node: object) -> bool:
    return not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


@lru_cache(maxsize=1024)
def field_types(kind: type) -> Mapping[str, Any]:
    """The fields of a model or a dataclass. Any other class has none."""
    if issubclass(kind, BaseModel):
        return {name: field.annotation for name, field in kind.model_fields.items()}
    return hints_of(kind) if dataclasses.is_dataclass(kind) else {}


def _function_in(value: object) -> object:
    match value:
        case partial() | cached_property():
            return _function_in(value.func)
        case MethodType() | classmethod() | staticmethod():
            return value.__func__
        case property():
            return value.fget
    return value


def _live(statements: Sequence[ast.stmt]) -> list[ast.stmt]:
    live: list[ast.stmt] = []
    for statement in filter(is_code, statements):
        if isinstance(statement, ast.If) and (truth := _truth(statement.test)) is not None:
            live += _live(statement.body if truth else statement.orelse)
        else:
            live.append(statement)
        if live and isinstance(live[-1], ast.Return | ast.Raise):
            break
    return live


def _live_children(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.IfExp) and (truth := _truth(node.test)) is not None:
        yield node.body if truth else node.orelse
        return
    for name, child in ast.iter_fields(node):
        if isinstance(child, list):
            is_block = child and isinstance(child[0], ast.stmt)
            yield from _live(child) if is_block else (c for c in child if isinstance(c, ast.AST))
        elif isinstance(child, ast.AST) and name not in ("annotation", "returns", "ctx"):
            yield child


def _truth(test: ast.expr) -> bool | None:
    """Whether a condition such as `False and late` always holds, or None if that depends."""
    if isinstance(test, ast.BoolOp):
        settles = isinstance(test.op, ast.Or)
        return settles if settles in map(_truth, test.values) else None
    return bool(test.value) if isinstance(test, ast.Constant) else None
