"""What a node asks of the systems behind `context.tools`."""

import ast
import inspect
from collections.abc import Sequence

from gatewright.review.analysis.bodies import Body, classes_in, hints_of


def tool_calls(bodies: Sequence[Body]) -> dict[str, str]:
    """Each call, such as `mailer.send`, with its method's summary where types lead to it."""
    calls = {}
    for body in bodies:
        aliases: dict[str, list[str]] = {}
        for node, _ in body.nodes:
            match node:
                case ast.Assign([ast.Name(name)], value):
                    pairs = [(name, value)]
                case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
                    pairs = [(ast.unparse(n), v) for n, v in zip(names, values, strict=False)]
                case _:
                    pairs = []
            for name, value in pairs:
                if (path := _path(value, aliases)) is not None:
                    aliases[name] = path
            if isinstance(node, ast.Call) and (path := _path(node.func, aliases)):
                calls[".".join(path)] = _about(path, body)
    return calls


def summary_of(subject: object) -> str:
    """A docstring's first paragraph, on one line."""
    return " ".join((inspect.getdoc(subject) or "").partition("\n\n")[0].replace("`", "").split())


def _path(node: ast.expr, aliases: dict[str, list[str]]) -> list[str] | None:
    match node:
        case ast.Attribute(ast.Name(), "tools"):
            return []
        case ast.Attribute(owner, name) if (path := _path(owner, aliases)) is not None:
            return [*path, name]
        case ast.Name(name):
            return aliases.get(name)
    return None


def _about(path: list[str], body: Body) -> str:
    context = hints_of(body.function).get(body.parameters[0]) if body.parameters else None
    owners = classes_in([context])
    for name in path[:-1]:
        owners = classes_in(hints_of(owner).get(name) for owner in owners)
    methods = (getattr(owner, path[-1], None) for owner in owners)
    return next((summary_of(method) for method in methods if inspect.isfunction(method)), "")
