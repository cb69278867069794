"""What users rely on: Python names and signatures, commands and flags, routes, and the formats.

A line of public_surface.txt is a promise. Add lines, but change or remove none. To print today's:

    python -m tests.test_public_surface
"""

import dataclasses
import inspect
import pkgutil
from importlib import import_module
from pathlib import Path

from pydantic import BaseModel
from typer.main import get_command

import gatewright
from gatewright import integrations
from gatewright.cli import app
from gatewright.conversation.migrations import VERSION
from gatewright.graph.builder import Cases
from gatewright.graph.payloads import digest
from gatewright.integrations.channels.channel import Channel
from gatewright.server import create_app
from gatewright.store import FORMAT

MODULES = ("", ".errors", ".review", ".routing", ".server", ".testing", ".types")
SNAPSHOT = Path(__file__).with_name("public_surface.txt")


def parameters(path, function):
    """A line for each, so that a new optional one changes no line."""
    yield f"{path}()"
    found = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    for position, one in enumerate(found):
        place = "*" if one.kind is one.KEYWORD_ONLY else position
        stars = {one.VAR_POSITIONAL: "*", one.VAR_KEYWORD: "**"}.get(one.kind, "")
        yield f"{path}({place}: {stars}{one.name}{'' if one.default is one.empty else '='})"


def members(path, kind):
    yield f"{path} < {kind.__base__.__name__}" if issubclass(kind, Exception) else path
    if issubclass(kind, BaseModel):
        yield from (f"{path}.{name}" for name in kind.model_fields)
        return
    if issubclass(kind, gatewright.GatewrightError):
        yield f"{path}.code = {kind.code}"
        return
    if dataclasses.is_dataclass(kind) or "__init__" in vars(kind):
        internal = kind in (gatewright.Value, Cases) or getattr(kind, "_is_protocol", False)
        yield from () if internal else parameters(path, kind)
    if issubclass(kind, Channel):
        # Its methods are for the server alone.
        return
    for name, member in inspect.getmembers(kind):
        if not name.startswith("_") and inspect.isfunction(member):
            yield from parameters(f"{path}.{name}", member)
        elif not name.startswith("_") and isinstance(member, property):
            yield f"{path}.{name}"


def public_modules():
    """An adapter is public if it has an `__all__`, so that a new one needs no line here."""
    yield from (import_module(f"gatewright{name}") for name in MODULES)
    found = pkgutil.iter_modules(integrations.__path__, f"{integrations.__name__}.")
    yield from (one for each in found if hasattr(one := import_module(each.name), "__all__"))


def surface():
    for module in public_modules():
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            if inspect.isclass(value):
                yield from members(path, value)
            else:
                yield from parameters(path, value) if inspect.isfunction(value) else [path]
    yield from members("Workflow.branch()", Cases)
    for name, command in get_command(app).commands.items():
        yield f"$ gatewright {name}"
        for one in command.params:
            yield from (f"$ gatewright {name} {flag}" for flag in [*one.opts, *one.secondary_opts])
    server = create_app(gatewright.Assistant([], model="embedded"), secret="s" * 32)
    for path, operations in server.openapi()["paths"].items():
        for method, operation in operations.items():
            yield f"{method.upper()} {path}"
            query = [one["name"] for one in operation.get("parameters", ()) if one["in"] == "query"]
            yield from (f"{method.upper()} {path}?{name}" for name in query)
    for route in server.routes:
        if getattr(route, "path", "").endswith("/mcp"):
            yield from (f"{method} {route.path}" for method in sorted(route.methods))
    # Every format up to today's can be read.
    for state in range(1, VERSION + 1):
        for tables in range(1, min(state, FORMAT) + 1):
            yield f"format: tables {tables}, state {state}, digest {digest({'amount': 299})}"


def test_the_public_surface_is_what_was_promised():
    today, promised = set(surface()), set(SNAPSHOT.read_text("utf-8").splitlines())
    assert sorted(promised - today) == [], "These are gone, which breaks users."
    assert sorted(today - promised) == [], "These are new. Add them to the list, for good."


if __name__ == "__main__":
    print(*dict.fromkeys(surface()), sep="\n")
