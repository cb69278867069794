"""Whether what people agreed to covers a payload, and which approvals it is due."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from gatewright.graph.declarations import name_of
from gatewright.graph.payloads import class_digest, digest, zone_digest
from gatewright.graph.table import Approve, Confirm, Gate, Node, Propose, WriteNode, role_of
from gatewright.language.script import fold
from gatewright.language.text import Text
from gatewright.runtime.exceptions import NodeFailed, Stale
from gatewright.runtime.execution import Execution
from gatewright.runtime.run import Result, Yes
from gatewright.runtime.terms import Demand, Terms
from gatewright.types import Vote

log = logging.getLogger("gatewright")


@dataclass(frozen=True)
class Offer:
    """What a gate would put to a person now."""

    payload: Any
    stored: Result
    digest: str
    terms: Terms

    def is_within(self, digest: str, terms: Terms | None) -> bool:
        return digest == self.digest and terms is not None and terms.cover(self.terms)

    def for_operations(self, operations: Iterable[str]) -> "Offer":
        return replace(self, terms=self.terms.model_copy(update={"operations": [*operations]}))


def offer_at(execution: Execution, gate: Gate) -> Offer:
    payload = execution.load(gate.id)
    terms = Terms(
        classes=class_digest(payload, execution.plan.codec(execution.source(gate.id)).classes),
        zones=zone_digest(payload),
        operations=operations_of(execution, gate),
    )
    return Offer(payload, execution.result(gate.id), digest(payload), terms)


def operations_of(execution: Execution, gate: Gate) -> list[str]:
    fed = execution.plan.fed_by[gate.id]
    return sorted({name_of(node.function) for node in fed if isinstance(node, WriteNode)})


def card_text(execution: Execution, node: Node, payload: object) -> Text | str:
    """The words that show a payload, from the first gate of the token that `node` takes."""
    first = node if isinstance(node, Confirm) else execution.table.gates(node)[0]
    assert isinstance(first, Confirm | Propose)
    text = execution.text(first.show, payload)
    # Nobody can agree to a card that has a placeholder where its amount should be.
    replace(execution.host.wording, strict=True).render(text)
    return text


def card_of(execution: Execution, node: Node, payload: object) -> str:
    return execution.host.wording.render(card_text(execution, node, payload))


def passage(execution: Execution, gate: Gate, offer: Offer) -> str | None:
    """The edge by which this payload may pass the gate now, if there is one."""
    consent = execution.run.consent
    if isinstance(gate, Propose):
        return "next"
    if is_given(execution, gate, consent.yeses.get(gate.id), offer):
        return "yes"
    if isinstance(gate, Approve):
        demand = consent.demands.get(gate.id)
        was_due = demand is not None and demand.digest == offer.digest
        if not was_due and not is_due(execution, gate, offer.payload):
            return "not_needed"
    return None


def is_given(execution: Execution, gate: Gate, yes: Yes | None, offer: Offer) -> bool:
    if yes is None or yes.role != role_of(gate) or not offer.is_within(yes.digest, yes.terms):
        return False
    if not isinstance(gate, Approve):
        return True
    # A yes of storage format 1 is one person's, and does not say whose.
    given = len(standing_votes(execution, gate, yes)) if yes.votes else 1
    return given >= tightened(execution, gate).count


def tightened(execution: Execution, gate: Approve) -> Approve:
    """The gate, made as strict as it was on any worker that has shown this run a card."""
    if (demand := execution.run.consent.demands.get(gate.id)) is None:
        return gate
    count, distinct = max(gate.count, demand.count), gate.distinct or demand.distinct
    return replace(gate, count=count, distinct=distinct)


def is_among(actor: str, people: Iterable[str]) -> bool:
    """For rules that need another person, which "Maria" is not beside "maria"."""
    return fold(actor) in map(fold, people)


def barred_at(execution: Execution, gate: Approve) -> list[str]:
    """Those who may not give this approval, because they gave an earlier one."""
    if not tightened(execution, gate).distinct:
        return []
    consent, dominates = execution.run.consent, execution.plan.paths.dominates
    live = {name: [vote.actor for vote in yes.votes] for name, yes in consent.yeses.items()}
    return sorted(
        {
            actor
            for name, actors in (consent.approvers | live).items()
            if name != gate.id and not dominates(gate.id, name)
            for actor in actors
        }
    )


def standing_votes(execution: Execution, gate: Approve, yes: Yes) -> list[Vote]:
    barred = barred_at(execution, gate)
    return [vote for vote in yes.votes if not is_among(vote.actor, barred)]


def is_due(execution: Execution, gate: Approve, payload: object) -> bool:
    try:
        return gate.when is None or execution.host.call(gate.when, payload) is not False
    except NodeFailed:
        log.exception("%s: the rule of %s raised, so it asks", execution.table.name, gate.id)
        return True


def note_demands(execution: Execution, gate: Gate, offer: Offer) -> None:
    """A card is about to be shown. Remember the approvals from here on that its payload is due."""
    demands = execution.run.consent.demands
    for node in (gate, *execution.plan.fed_by[gate.id]):
        if not isinstance(node, Approve):
            continue
        strictest = tightened(execution, node)
        earlier = demands.pop(node.id, None)
        if (earlier and earlier.digest == offer.digest) or is_due(execution, node, offer.payload):
            # A new gate takes the place of one with its role that is gone: it was renamed.
            gone = [name for name, one in _unmet(execution, offer) if one.role == node.role]
            if gone and not earlier:
                del demands[gone[0]]
            demands[node.id] = Demand(
                role=node.role,
                count=strictest.count,
                distinct=strictest.distinct,
                expires=node.expires,
                digest=offer.digest,
                operations=sorted(
                    {*operations_of(execution, node), *(earlier.operations if earlier else ())}
                ),
            )


def missing_approval(execution: Execution, write: WriteNode, offer: Offer) -> Approve | None:
    """An approval that this write is due and has not had, because this definition lacks it."""
    for name, demand in _unmet(execution, offer):
        if name_of(write.function) in demand.operations:
            return Approve(
                id=name,
                label=write.label,
                inputs=write.inputs[:1],
                role=demand.role,
                count=demand.count,
                distinct=demand.distinct,
                when=None,
                expires=demand.expires,
            )
    return None


def _unmet(execution: Execution, offer: Offer) -> Iterator[tuple[str, Demand]]:
    consent = execution.run.consent
    for name, demand in consent.demands.items():
        yes = consent.yeses.get(name)
        is_met = (
            yes is not None
            and offer.is_within(yes.digest, yes.terms)
            and max(len(yes.votes), 1) >= demand.count
        )
        if name not in execution.table.nodes and not is_met:
            yield name, demand


def _set_aside_other_roles(execution: Execution) -> None:
    """A gate whose role has changed is a new gate. The old one goes on under a name of its own."""
    consent, nodes = execution.run.consent, execution.table.nodes
    for name, demand in list(consent.demands.items()):
        if name in nodes and role_of(nodes[name]) != demand.role:
            consent.demands[f"{name}:{demand.role}"] = consent.demands.pop(name)
            if name in consent.yeses:
                consent.yeses[f"{name}:{demand.role}"] = consent.yeses.pop(name)


def carry_over(execution: Execution) -> None:
    """Fit a run's consent to this worker's definition, before anything is read again."""
    _adopt_format_1(execution)
    _demand_open_approval(execution)
    _set_aside_other_roles(execution)


def _adopt_format_1(execution: Execution) -> None:
    """Give terms to the yeses and the card of a run that was stored without them.

    They come from the stored payload, which is what was shown.
    """
    run, pause = execution.run, execution.run.pause
    held: list[tuple[str | None, Any]] = [*run.consent.yeses.items()]
    if pause and pause.request.kind in ("confirmation", "approval"):
        held.append((pause.request.node, pause))
    for name, holder in held:
        if holder.terms is not None:
            continue
        gate = execution.table.nodes.get(name or "")
        if not isinstance(gate, Gate):
            continue
        # Left without terms, it covers nothing, and the person is asked again.
        with suppress(Stale, NodeFailed, ValueError):
            offer = offer_at(execution, gate)
            if run.shape == execution.plan.shape or _is_as_shown(execution, gate, offer):
                holder.terms = offer.terms.model_copy(update={"zones": None})


def _demand_open_approval(execution: Execution) -> None:
    """Format 1 recorded no demands, but an approval that is open was plainly due."""
    run, pause = execution.run, execution.run.pause
    if pause is None or pause.request.kind != "approval":
        return
    request, writes = pause.request, execution.table.writes
    # An approval with no expiry is no gate's: it asks whether to retry.
    if request.node and request.role and request.expires_at and not run.consent.demands:
        run.consent.demands[request.node] = Demand(
            role=request.role,
            expires=request.expires_at - request.created_at,
            digest=pause.subject,
            operations=sorted({name_of(write.function) for write in writes}),
        )


def _is_as_shown(execution: Execution, gate: Gate, offer: Offer) -> bool:
    """Format 1 did not name a yes's write. After a rewiring, its card is the only evidence."""
    writes = [node for node in execution.plan.fed_by[gate.id] if isinstance(node, WriteNode)]
    route = execution.plan.paths.route
    feeds_one = not any(route(b.id, source=a.id) for a in writes for b in writes if a is not b)
    return feeds_one and card_of(execution, gate, offer.payload) == execution.run.dialogue.shown
