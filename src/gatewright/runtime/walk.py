"""One run moving through its table during one turn: the state that every kind of node shares."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from datetime import timedelta
from functools import cached_property
from typing import Any, NoReturn

from gatewright.graph.declarations import Function
from gatewright.graph.paths import Paths
from gatewright.graph.table import ForEach, Gate, Node, Table
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text
from gatewright.runtime.codec import Codec
from gatewright.runtime.host import Ended, Host, Stale, Waiting
from gatewright.runtime.state import Pause, Result, Run, keyed
from gatewright.types import Refusal, RequestKind

MAX_REASKS = 3
MAX_VOIDS = 2


class Plan:
    """What is worked out once per table, and shared by all its runs."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._codecs: dict[str, Codec] = {}

    @cached_property
    def paths(self) -> Paths:
        return Paths(self.table)

    @cached_property
    def shape(self) -> str:
        """Changes with the wiring. A change inside a function is caught by the recheck instead."""
        nodes = [
            (node.id, node.kind, node.inputs, getattr(node, "role", None))
            for node in self.table.nodes.values()
        ]
        edges = [(edge.source, edge.name, edge.target) for edge in self.table.edges]
        return hashlib.sha256(repr((nodes, edges)).encode()).hexdigest()[:12]

    def codec(self, node: Node) -> Codec:
        if node.id not in self._codecs:
            self._codecs[node.id] = Codec(node.output)
        return self._codecs[node.id]


class Walk:
    def __init__(self, plan: Plan, run: Run, host: Host) -> None:
        self.plan, self.table, self.run, self.host = plan, plan.table, run, host
        self.steps: list[tuple[str, str]] = []
        self.waits: str | None = None
        self.refusal: Refusal | None = None
        self.refused_ahead: dict[str, Refusal] = {}
        """Refusals met while a loop's items ran side by side, kept for their own laps."""
        self.ending = Ended("finished")
        self.is_fresh = False
        """Every result has been worked out again in this turn."""
        self.skipping: dict[str, str] = {}
        """The edges that lead to the last journaled write, taken without running their nodes."""

    def refresh(self) -> None:
        self.run.forget_results()
        self.is_fresh = True
        self.restart()

    def restart(self) -> None:
        """Get ready to leave from the first node again."""
        self.run.item = None
        self.skipping = {}
        if self.run.attempts:
            route = self.plan.paths.route(self.run.attempts[-1].node) or ()
            self.skipping = {edge.source: edge.name for edge in route}

    def key(self, node: Node, name: str | None = None) -> str:
        in_loop = node.loop is not None or isinstance(node, ForEach)
        return keyed(name or node.id, self.run.item if in_loop else None)

    def result(self, node_id: str) -> Result:
        """The stored value of a node. A gate's is the payload that it guards."""
        node = self.source(node_id)
        if (result := self.run.results.get(self.key(node))) is None:
            raise Stale
        return result

    def source(self, node_id: str) -> Node:
        node = self.table.nodes[node_id]
        while isinstance(node, Gate):
            node = self.table.nodes[node.inputs[0]]
        return node

    def load(self, node_id: str) -> Any:
        return self.plan.codec(self.source(node_id)).decode(self.result(node_id))

    def inputs(self, node: Node) -> list[Any]:
        return [self.load(source) for source in node.inputs]

    def asked_at(self, node: Node) -> float:
        return max((self.result(source).at for source in node.inputs), default=self.run.at)

    def keep(self, node: Node, value: object, at: float) -> None:
        self.run.results[self.key(node)] = self.plan.codec(node).encode(value, at)

    def text(self, text: Text | Function, *values: object) -> Text | str:
        said = text if isinstance(text, Text) else self.host.call(text, *values)
        if not isinstance(said, Text | str):
            raise TypeError(f"Expected a Text or a str to say, not {type(said).__name__}.")
        return said

    def words(self, text: Text | Function, *values: object) -> str:
        return self.host.wording.render(self.text(text, *values))

    def refuse(self, node: Node, refusal: Refusal) -> str:
        self.refusal = refusal
        self.host.record("refusal", workflow=self.table.name, node=node.id, code=refusal.code)
        return "refused"

    def wait(
        self,
        node: Node,
        kind: RequestKind,
        subject: str,
        text: str,
        expires: timedelta | None,
        **fields: Any,
    ) -> NoReturn:
        """Stop at `node` with one open request, which is the old one if it asks the same."""
        run, pause = self.run, self.run.pause
        self._void_yeses_cut_off_by(node)
        if pause and self.is_waiting(node, subject):
            request = pause.request.model_copy(update={"text": text, **fields})
            if request != pause.request:
                pause.request = request
                self.host.reword(request)
        else:
            self.drop_pause()
            request = self.host.open(
                kind, text, expires, workflow=run.workflow, node=node.id, **fields
            )
            run.pause = Pause(request=request, subject=subject, verbs=[*getattr(node, "verbs", ())])
        raise Waiting

    def is_waiting(self, node: Node, subject: str) -> bool:
        pause = self.run.pause
        return (
            pause is not None
            and (pause.request.node, pause.subject) == (node.id, subject)
            and pause.request.role == getattr(node, "role", None)
        )

    def drop_pause(self) -> None:
        if self.run.pause:
            self.host.close(self.run.pause.request, "void")
            self.run.pause = None

    def void(self, gates: list[str]) -> None:
        for gate in gates:
            self.host.record("voided", request=self.run.yeses.pop(gate).request)

    def count_reask(self, key: str) -> None:
        self.run.reasks[key] = self.run.reasks.get(key, 0) + 1
        if self.run.reasks[key] > MAX_REASKS:
            self.host.say(TEXTS["answer.gave_up"](title=self.table.title))
            raise Ended("gave_up")

    def _void_yeses_cut_off_by(self, node: Node) -> None:
        """A yes outlives a pause only on its own path: behind it, or beyond a newly added gate."""
        dominates = self.plan.paths.dominates
        self.void(
            [
                gate
                for gate in self.run.yeses
                if not dominates(gate, node.id)
                and not (isinstance(node, Gate) and dominates(node.id, gate))
            ]
        )


Visit = Callable[[Walk, Node], str]
"""Runs one node and names the edge to take."""
