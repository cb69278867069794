"""What a module does as it loads, beyond giving names to values.

A fingerprint follows names. It can't see `Bank.pay = Bank.charge`, a handler that a decorator
registers, or what a library's object was made from. So these statements are compared by themselves.
"""

import ast
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import BuiltinMethodType, ModuleType

from gatewright.review.analysis.bodies import is_code
from gatewright.review.analysis.scope import UNKNOWN, Scope
from gatewright.review.analysis.source import file_of

# A fingerprint reads the whole of a value whose class is from one of these.
_READABLE = {
    *("builtins", "typing", "types", "abc", "enum", "functools", "decimal", "datetime"),
    *("fractions", "pathlib", "re", "zoneinfo", "gatewright"),
}


def import_effects(module: ModuleType, is_own: Callable[[str], bool]) -> list[object]:
    """Each such statement's syntax, followed by the values that it names."""
    scope, found = Scope(module, is_own), list[object]()
    for statement in _effects(ast.parse(Path(file_of(module)).read_bytes()).body, scope):
        for node in ast.walk(statement):
            if isinstance(body := getattr(node, "body", None), list):
                body[:] = filter(is_code, body)
        found += [ast.dump(statement), *_values(statement, scope)]
    return found


def _effects(statements: Iterable[ast.AST], scope: Scope) -> Iterator[ast.AST]:
    for statement in filter(is_code, statements):
        match statement:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                if any(_registers(each, scope) for each in statement.decorator_list):
                    yield statement
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
                yield from _effects(statement.orelse, scope)
            case _ if inner := [
                child
                for child in ast.iter_child_nodes(statement)
                if isinstance(child, ast.stmt | ast.ExceptHandler | ast.match_case)
            ]:
                if effects := list(_effects(inner, scope)):
                    yield from effects if _wires(statement, scope) else [statement]
            case _ if _acts(statement, scope) and not _wires(statement, scope):
                yield statement


def _registers(decorator: ast.expr, scope: Scope) -> bool:
    """As `@size.register` does: a method of some object, which then keeps the function."""
    named = getattr(decorator, "func", decorator)
    return isinstance(named, ast.Attribute) and not isinstance(scope.value(named.value), ModuleType)


def _acts(statement: ast.AST, scope: Scope) -> bool:
    if isinstance(statement, ast.Expr):
        return True
    for node in ast.walk(statement):
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del) and (
            isinstance(node, ast.Attribute | ast.Subscript)
            or (isinstance(node, ast.Name) and _is_opaque(scope.value(node), scope))
        ):
            return True
    return False


def _is_opaque(value: object, scope: Scope) -> bool:
    if isinstance(value, BuiltinMethodType):
        return not isinstance(value.__self__, ModuleType)
    kind = type(value)
    return kind.__module__.partition(".")[0] not in _READABLE and not scope.is_own(file_of(kind))


def _wires(statement: ast.AST, scope: Scope) -> bool:
    """A line of a workflow is compared as the node that it adds."""
    kinds = (type(value) for value in _values(statement, scope))
    return any(kind.__module__.startswith("gatewright.graph.") for kind in kinds)


def _values(node: ast.AST, scope: Scope) -> Iterator[object]:
    is_read = isinstance(getattr(node, "ctx", None), ast.Load)
    if not is_read or (value := scope.value(node)) is UNKNOWN:
        for child in ast.iter_child_nodes(node):
            yield from _values(child, scope)
        return
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    # A library's state, such as `sys.path`, differs between the two processes.
    owner = scope.value(node)
    if not isinstance(owner, ModuleType) or scope.is_own(file_of(owner)):
        yield value
