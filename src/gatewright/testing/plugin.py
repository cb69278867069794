"""The pytest plugin. Turn it on with `addopts = "-p gatewright.testing.plugin"`."""

import inspect
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pytest

from gatewright.conversation.assistant import Assistant
from gatewright.conversation.frontend import watch_events
from gatewright.events import EventData, PathTaken
from gatewright.graph.declarations import result_of
from gatewright.graph.table import START, Edge, Effect, Table
from gatewright.project import build, load
from gatewright.testing.dialogue import Dialogue
from gatewright.testing.doubles import Clock, ScriptedRouter

__all__: list[str] = []


@pytest.fixture
def clock() -> Clock:
    """The assistant's clock, which stands still until the test moves it."""
    return Clock()


@pytest.fixture
def router() -> ScriptedRouter:
    """A scripted router. A test that asks for it gets an assistant that uses it."""
    return ScriptedRouter()


@pytest.fixture
def assistant_settings() -> dict[str, Any]:
    """Override this to give the assistant its `tools`, or any other setting."""
    return {}


@pytest.fixture
def assistant(
    request: pytest.FixtureRequest, tmp_path: Path, clock: Clock, assistant_settings: dict[str, Any]
) -> Iterator[Assistant]:
    """The project's assistant on a new database. It calls no provider."""
    model = request.getfixturevalue("router") if "router" in request.fixturenames else "embedded"
    settings = {"db": tmp_path / "state.db", "model": model, "clock": clock, **assistant_settings}
    with load(request.config.rootpath, **settings) as loaded:
        yield loaded


@pytest.fixture
def dialogue(assistant: Assistant) -> Dialogue:
    """A new conversation of the user `demo`."""
    return Dialogue(assistant)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--edges",
        choices=["report", "require"],
        help="list the edges of the project's workflows that no test took; `require` fails on one",
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("edges"):
        config.pluginmanager.register(_EdgeReport(config))


def _can_be_taken(table: Table, edge: Edge) -> bool:
    """Every write has a `refused` edge, even one that is annotated never to refuse."""
    node = table.nodes.get(edge.source)
    if edge.name == "refused" and isinstance(node, Effect):
        return result_of(inspect.signature(node.function, eval_str=True))[1]
    return edge.source != START


class _EdgeReport:
    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.taken: set[tuple[str, ...]] = set()
        self.missed: list[str] = []
        self.total = 0
        watching = ExitStack()
        watching.enter_context(watch_events(self._count))
        config.add_cleanup(watching.close)

    def _count(self, event: EventData) -> None:
        if isinstance(event, PathTaken):
            self.taken.update((event.workflow, *step) for step in event.steps)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self.taken.update(map(tuple, getattr(node, "workeroutput", {}).get("edges", ())))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if (to_controller := getattr(self.config, "workeroutput", None)) is not None:
            to_controller["edges"] = list(self.taken)
            return
        for name, table in build(self.config.rootpath, model="embedded").workflows.items():
            edges = [edge for edge in table.edges if _can_be_taken(table, edge)]
            self.total += len(edges)
            self.missed += [
                f"{name}: {edge.source} --{edge.name}--> {edge.target}"
                for edge in edges
                if (name, edge.source, edge.name) not in self.taken
            ]
        if self.missed and self.config.getoption("edges") == "require":
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        terminalreporter.section(f"edges taken: {self.total - len(self.missed)} of {self.total}")
        for line in self.missed:
            terminalreporter.line(line)
