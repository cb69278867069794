"""A wait can be ended by its event, and no yes outlasts one unchecked."""

from collections.abc import Iterator, Sequence
from typing import Any

from gatewright.errors import Fault
from gatewright.graph import declarations as declared
from gatewright.graph import table as nodes
from gatewright.graph.proofs.proof import Proof
from gatewright.graph.table import Table


def keys(proof: Proof) -> Iterator[Fault]:
    for wait in (node for node in proof.live if isinstance(node, nodes.WaitNode)):
        source = proof.table.nodes[wait.inputs[0]]
        # Inside a case of its own branch, a value is narrower than its node says.
        fits = any if wait.needs else all
        if not fits(map(_is_text, declared.cases_of(source.output))):
            problem = f"the key of {wait.id} comes from {source.id}, which does not give a str"
            yield proof.fault("wait_key", problem, "Make the key with a step.", wait)


def tokens(proof: Proof) -> Iterator[Fault]:
    route = proof.paths.route
    for taker in proof.live if proof.table.waits else ():
        if not isinstance(taker, nodes.WriteNode | nodes.Approve):
            continue
        if not isinstance(gate := proof.table.nodes[taker.inputs[0]], nodes.TokenNode):
            continue
        for wait in proof.table.waits:
            if route(wait.id, source=gate.id) and route(taker.id, source=wait.id):
                problem = f"{taker.id} takes the token of {gate.id} from before {wait.id}"
                repair = "After the wait, pass the token through covered, or confirm again."
                yield proof.fault("token_crosses_wait", problem, repair, taker)
                break


def event_types(tables: Sequence[Table]) -> Iterator[Fault]:
    """A sender names only the event, so every wait for it must read its data alike."""
    first: dict[str, tuple[str, nodes.WaitNode]] = {}
    for table in tables:
        for wait in table.waits:
            workflow, other = first.setdefault(wait.event, (table.name, wait))
            if other.data != wait.data:
                one, two = (getattr(w.data, "__name__", w.data) for w in (wait, other))
                problem = f"the event {wait.event} has the type {one}, but {two} in {workflow}"
                repair = "Use one class for both, or give one event another name."
                yield Fault(table.name, "event_type", problem, repair)


def _is_text(case: Any) -> bool:
    case = getattr(case, "__supertype__", case)
    return (
        case is Any or isinstance(case, str) or (isinstance(case, type) and issubclass(case, str))
    )
