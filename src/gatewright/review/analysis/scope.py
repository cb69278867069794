"""What the names in a piece of code stand for, found without running it."""

import ast
import builtins
import dis
import importlib
import importlib.util
import inspect
import operator
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

UNKNOWN: Any = object()
_SUMS: dict[type, Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


class Scope:
    """`is_own` tells whether a file is the project's. No other module is imported to look."""

    def __init__(
        self, subject: FunctionType | type | ModuleType, is_own: Callable[[str], bool]
    ) -> None:
        self.is_own = is_own
        self.names: dict[str, object]
        if isinstance(subject, type | ModuleType):
            self.names = dict(getattr(inspect.getmodule(subject), "__dict__", {}))
            self._package = self.names.get("__package__")
            return
        self._package = subject.__globals__.get("__package__")
        known = vars(builtins) | subject.__globals__
        self.names = {name: known[name] for name in _names_used(subject.__code__) if name in known}
        cells = zip(subject.__code__.co_freevars, subject.__closure__ or (), strict=True)
        for name, cell in cells:
            with suppress(ValueError):
                self.names[name] = cell.cell_contents

    def value(self, node: ast.AST) -> object:
        """The value of `LIMIT`, `policy.LIMIT` or `LIMITS["refund"]`, or else UNKNOWN."""
        match node:
            case ast.Name(id=name):
                return self.names.get(name, UNKNOWN)
            case ast.Attribute(value=inner, attr=name) if (
                owner := self.value(inner)
            ) is not UNKNOWN:
                found = inspect.getattr_static(owner, name, UNKNOWN)
                # A method or a property depends on its owner, so the owner is taken whole.
                is_bound = not isinstance(owner, ModuleType) and hasattr(type(found), "__get__")
                return UNKNOWN if is_bound else found
            case ast.Subscript(value=inner, slice=ast.Constant(value=key)):
                mapping = self.value(inner)
                return mapping.get(key, UNKNOWN) if isinstance(mapping, dict) else UNKNOWN
        return UNKNOWN

    def number(self, node: ast.AST) -> Decimal | None:
        """The value of a number, of a constant that is one, or of a sum of these."""
        match node:
            case ast.UnaryOp(ast.USub(), inner) if (number := self.number(inner)) is not None:
                return -number
            case ast.BinOp(left, sign, right) if type(sign) in _SUMS:
                one, other = self.number(left), self.number(right)
                with suppress(ArithmeticError):
                    return None if one is None or other is None else _SUMS[type(sign)](one, other)
            case ast.Call(func=kind, args=[ast.Constant(value=digits)]) if (
                self.value(kind) is Decimal
            ):
                with suppress(ArithmeticError):
                    return number if (number := Decimal(str(digits))).is_finite() else None
        value = node.value if isinstance(node, ast.Constant) else self.value(node)
        if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
            return number if (number := Decimal(str(value))).is_finite() else None
        return None

    def learn(self, statement: ast.Import | ast.ImportFrom) -> None:
        """Follow an import made inside a function."""
        for alias in statement.names:
            if isinstance(statement, ast.Import):
                top = alias.name.partition(".")[0]
                if module := self._import(alias.name):
                    self.names[alias.asname or top] = module if alias.asname else __import__(top)
                continue
            origin = "." * statement.level + (statement.module or "")
            found = getattr(self._import(origin), alias.name, UNKNOWN)
            if found is UNKNOWN:
                dot = "" if origin.endswith(".") else "."
                found = self._import(f"{origin}{dot}{alias.name}") or UNKNOWN
            self.names[alias.asname or alias.name] = found

    def _import(self, name: str) -> ModuleType | None:
        with suppress(ImportError, ValueError):
            name = importlib.util.resolve_name(name, str(self._package or ""))
            spec = importlib.util.find_spec(name.partition(".")[0])
            places = [spec.origin, *(spec.submodule_search_locations or ())] if spec else []
            if any(place and self.is_own(place) for place in places):
                return importlib.import_module(name)
        return None


@lru_cache(maxsize=4096)
def _names_used(code: CodeType) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_globals(code)))


def _globals(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals(constant)
