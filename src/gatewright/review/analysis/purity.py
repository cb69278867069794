"""Whether a function can be shown to change nothing."""

import ast
import builtins
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal

from gatewright.review.analysis.bodies import Body
from gatewright.review.analysis.scope import UNKNOWN
from gatewright.review.analysis.source import file_of

_IMMUTABLE = (str, int, tuple, frozenset, Decimal, datetime, timedelta, re.Pattern, re.Match)
_READING_METHODS = {
    *(name for kind in _IMMUTABLE for name in dir(kind) if not name.startswith("_")),
    *("get", "keys", "values", "items"),
}
_COMPUTING_MODULES = {"decimal", "datetime", "math", "re", "fractions", "gatewright"}
_COMPUTING_BUILTINS = [
    getattr(builtins, name)
    for names in (
        "abs all any bool dict divmod enumerate float frozenset int isinstance len list",
        "max min range reversed round set sorted str sum tuple zip",
    )
    for name in names.split()
]


def only_computes(bodies: Sequence[Body]) -> bool:
    """`bodies` is all that it reaches. A call that is not known to be harmless counts as not."""
    followed = {body.function.__name__ for body in bodies}
    for body in bodies:
        for node, _ in body.nodes:
            match node:
                case ast.Global() | ast.Nonlocal() | ast.AugAssign() | ast.With():
                    return False
                case ast.Attribute(ctx=ast.Store() | ast.Del()):
                    return False
                case ast.Subscript(ctx=ast.Store() | ast.Del()):
                    return False
                case ast.Call(called) if not _is_harmless(called, body, followed):
                    return False
    return True


def _is_harmless(called: ast.expr, body: Body, followed: set[str]) -> bool:
    value = body.scope.value(called)
    if value is UNKNOWN:
        if isinstance(called, ast.Attribute):
            return called.attr in followed or called.attr in _READING_METHODS
        # `Text("…")(name=…)`, whose inner call is judged by itself.
        return isinstance(called, ast.Call)
    if body.scope.is_own(file_of(value)):
        return getattr(value, "__name__", "") in followed
    module = str(getattr(value, "__module__", "")).partition(".")[0]
    return module in _COMPUTING_MODULES or any(value is each for each in _COMPUTING_BUILTINS)
