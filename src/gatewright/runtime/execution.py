"""One run moving through its table during one turn: the state that every kind of node shares."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any, NoReturn

from gatewright.events import NodeRefused, YesVoided
from gatewright.graph.declarations import Function
from gatewright.graph.table import Confirm, Edge, ForEach, Gate, Node, Table, role_of
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text
from gatewright.runtime.exceptions import Ended, Stale, Waiting
from gatewright.runtime.host import Host
from gatewright.runtime.plan import Plan
from gatewright.runtime.records import holds_several
from gatewright.runtime.run import Result, Run, keyed
from gatewright.runtime.terms import Terms
from gatewright.runtime.waits import ForPerson
from gatewright.types import Refusal, RequestKind

MAX_REASKS = 3
MAX_VOIDS = 2


@dataclass(eq=False)
class Execution:
    plan: Plan
    run: Run
    host: Host
    refusal: Refusal | None = None
    refused_at: str = ""
    refused_ahead: dict[str, Refusal] = field(default_factory=dict)
    """Refusals met while a loop's items ran side by side, kept for their own laps."""
    ending: Ended = field(default_factory=lambda: Ended("finished"))
    is_fresh: bool = False
    """Every result of the stage has been worked out again in this turn."""

    @property
    def table(self) -> Table:
        return self.plan.table

    def refresh(self) -> None:
        """Forget every result of the current stage, so that the next pass works them out again."""
        self.run.forget_results()
        self.run.item = None
        self.is_fresh = True

    def restart(self) -> str:
        """Leave any loop, and name the node at which the current stage begins."""
        self.run.item = None
        return self.run.stage_start or self.plan.first

    def target_of(self, edge: Edge) -> str:
        """An edge that leads back is drawn to the first node, but never goes behind a write."""
        return self.restart() if edge.kind in ("again", "changed") else edge.target

    def for_item(self, item: str) -> Execution:
        """A view for one lap. Laps share the results, and each writes only under its own key."""
        return replace(self, run=self.run.model_copy(update={"item": item}))

    def key(self, node: Node, name: str | None = None) -> str:
        in_loop = node.loop is not None or isinstance(node, ForEach)
        return keyed(name or node.id, self.run.item if in_loop else None)

    def result(self, node_id: str) -> Result:
        """The stored value of a node. A gate's is the payload that it guards, as amended."""
        node = self.table.nodes[node_id]
        while isinstance(node, Gate) and node.id not in self.run.results:
            node = self.table.nodes[node.inputs[0]]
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
        asked = max((self.result(source).at for source in node.inputs), default=self.run.at)
        waited = self.run.last_wait and self.run.last_wait.ended_at
        return max(asked, waited or asked)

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
        self.refusal, self.refused_at = refusal, self.key(node)
        self.host.record(NodeRefused(self.table.name, node.id, refusal.code))
        return "refused"

    def wait(
        self,
        node: Node,
        kind: RequestKind,
        subject: str,
        text: str,
        expires: timedelta | None,
        terms: Terms | None = None,
        **fields: Any,
    ) -> NoReturn:
        """Stop at `node` with one open request, which is the old one if it asks the same."""
        run, pause = self.run, self.run.pause
        self._void_yeses_cut_off_by(node)
        if isinstance(node, Gate):
            run.dialogue.corrected = False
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
            verbs = [*node.verbs] if isinstance(node, Confirm) else []
            run.waits_for = ForPerson(
                kind="person", request=request, subject=subject, verbs=verbs, terms=terms
            )
        raise Waiting

    def is_waiting(self, node: Node, subject: str) -> bool:
        pause = self.run.pause
        return (
            pause is not None
            and (pause.request.node, pause.subject) == (node.id, subject)
            and pause.request.role == role_of(node)
        )

    def drop_pause(self) -> None:
        if self.run.pause:
            self.host.close(self.run.pause.request, "void")
            self.run.waits_for = None

    def void(self, gates: list[str]) -> None:
        for gate in gates:
            self.host.record(YesVoided(self.run.consent.yeses.pop(gate).request))

    def count_void(self) -> None:
        """A card or its yes has come to nothing. Unless the user did that, it must not go on."""
        if not self.run.dialogue.corrected:
            self.run.consent.voids += 1
            if self.run.consent.voids >= MAX_VOIDS:
                self.host.say(TEXTS["confirm.unsteady"])
                raise Ended("handed_over")
            self.host.say(TEXTS["confirm.void"])

    def count_reask(self, key: str) -> None:
        self.run.dialogue.reasks[key] = self.run.dialogue.reasks.get(key, 0) + 1
        if self.run.dialogue.reasks[key] <= MAX_REASKS:
            return
        # An offer that is still unmade means that no question came in between, or ever will.
        if not holds_several(self.run) or self.run.dialogue.stop == "to_offer":
            self.host.say(TEXTS["answer.gave_up"](title=self.table.title))
            raise Ended("gave_up")
        self.run.dialogue.stop, self.run.dialogue.reasks[key] = "to_offer", 0

    def _void_yeses_cut_off_by(self, node: Node) -> None:
        """A yes outlives a pause only on its own path: behind it, or beyond a newly added gate."""
        dominates, consent, nodes = self.plan.paths.dominates, self.run.consent, self.table.nodes
        if node.id not in nodes:
            return

        def is_lacking(gate: str) -> bool:
            return gate in consent.demands and gate not in nodes

        cut_off = [
            gate
            for gate in consent.yeses
            if not dominates(gate, node.id)
            and not (isinstance(node, Gate) and (dominates(node.id, gate) or is_lacking(gate)))
        ]
        self.void(cut_off)
        if cut_off and not isinstance(node, Gate):
            self.count_void()
