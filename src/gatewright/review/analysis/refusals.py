"""Whether a check can still refuse, and whether refusing is all that it does."""

import ast
from typing import Any

from gatewright.graph.declarations import members
from gatewright.review.analysis.bodies import Body, body_of, hints_of, innermost
from gatewright.types import Refusal


def ways_to_refuse(subject: Any) -> int:
    """How many live places in the function and its helpers make a Refusal, raise or assert."""
    if (body := body_of(innermost(subject))) is None:
        return 0
    # A decorator that turns an exception into a Refusal needs a call that could raise one.
    wrapper = body_of(subject)
    wraps = wrapper is not None and wrapper.function is not body.function
    catches = wraps and wrapper is not None and _places(wrapper, {body.function}) > 0
    calls = any(isinstance(node, ast.Call) for node, _ in body.nodes)
    return _places(body, set()) + (catches and calls)


def returned_argument(subject: object) -> int | None:
    """The position of the argument that it returns untouched, whenever it does not refuse."""
    if (body := body_of(subject)) is None or hasattr(subject, "__wrapped__"):
        return None
    returned = set()
    waiting = [node.value for node, _ in body.nodes if isinstance(node, ast.Return)]
    while waiting:
        match waiting.pop():
            case ast.IfExp(body=one, orelse=other):
                waiting += [one, other]
            case ast.Name(id=name) if name in body.parameters:
                returned.add(name)
            case ast.Call(func=called) if _only_refuses(body.scope.value(called)):
                pass
            case other if other is None or not isinstance(body.scope.value(other), Refusal):
                return None
    if len(returned) != 1 or any(_alters(node, returned) for node, _ in body.nodes):
        return None
    return body.parameters.index(returned.pop())


def _places(body: Body, entered: set[object]) -> int:
    entered, count = {*entered, body.function}, 0
    for node, value in body.nodes:
        made = isinstance(node, ast.Call) and body.scope.value(node.func) is Refusal
        if made or isinstance(value, Refusal) or isinstance(node, ast.Raise | ast.Assert):
            count += 1
        elif callable(value) and (helper := body_of(innermost(value), body.scope.is_own)):
            returns = members(hints_of(helper.function).get("return"))
            if helper.function not in entered and (Refusal in returns or returns == (type(None),)):
                count += _places(helper, entered)
    return count


def _only_refuses(called: object) -> bool:
    return called is Refusal or (callable(called) and hints_of(called).get("return") is Refusal)


def _alters(node: ast.AST, names: set[str]) -> bool:
    """An assignment to one of these, or a call on it whose result is thrown away."""
    stores = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    return (stores or isinstance(node, ast.Expr)) and any(
        isinstance(inner, ast.Name) and inner.id in names for inner in ast.walk(node)
    )
