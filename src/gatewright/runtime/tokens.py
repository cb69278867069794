"""Turn a run's yeses into the token that a write takes."""

from gatewright.events import CoverJudged
from gatewright.graph.declarations import name_of
from gatewright.graph.table import Approve, Covered, Effect, WriteNode
from gatewright.runtime.consent import missing_approval, offer_at, passage
from gatewright.runtime.covered import objection
from gatewright.runtime.execution import Execution
from gatewright.runtime.gates import show_card
from gatewright.runtime.run import Yes
from gatewright.types import Approved, Confirmed


def spend(execution: Execution, write: WriteNode) -> tuple[str, list[str]]:
    """Use up the write's yeses. Returns its key, and the requests that they answered.

    The proofs say that the yeses are there; this is the check that they are. The run waits here
    for an approval that it is due and that this worker's definition lacks.
    """
    consent, cover = execution.run.consent, execution.table.cover(write)
    if cover:
        _check_cover(execution, write, cover)
    else:
        _check_gates(execution, write)
    operation = name_of(write.function)
    met = [name for name, demand in consent.demands.items() if operation in demand.operations]
    yeses: dict[str, Yes] = {}
    for name in dict.fromkeys([*(gate.id for gate in execution.table.gates(write)), *met]):
        consent.demands.pop(name, None)
        earlier = consent.spent.pop(name, None)
        if yes := consent.yeses.pop(name, earlier if cover else None):
            yeses[name] = yes
    if not cover:
        consent.spent |= yeses
        _note_approvers(execution, write, yeses)
    requests = [yes.request for yes in yeses.values()]
    return f"w_{requests[0].partition('_')[2]}{'-c' if cover else ''}", requests


def _note_approvers(execution: Execution, write: WriteNode, yeses: dict[str, Yes]) -> None:
    approvers, gates = execution.run.consent.approvers, execution.table.gates(write)
    names = [gate.id for gate in gates]
    for name in names:
        approvers.pop(name, None)
    for name, yes in yeses.items():
        if yes.votes:
            # An approval that this definition lacks goes under its last gate.
            listed = approvers.setdefault(name if name in names else names[-1], [])
            listed.extend(vote.actor for vote in yes.votes)


def _check_gates(execution: Execution, write: WriteNode) -> None:
    offers = [(gate, offer_at(execution, gate)) for gate in execution.table.gates(write)]
    if not offers or not all(passage(execution, *offer) for offer in offers):
        raise RuntimeError(f"{write.id} was reached without a live yes for its payload")
    if approval := missing_approval(execution, write, offers[-1][1]):
        show_card(execution, approval, offers[-1][1])


def _check_cover(execution: Execution, write: WriteNode, cover: Covered) -> None:
    if objection(execution, cover, execution.load(cover.id)):
        raise RuntimeError(f"{write.id} was reached without a yes that covers its payload")
    agreed, payload = (execution.result(node).value for node in (cover.inputs[0], cover.id))
    execution.host.record(CoverJudged(execution.table.name, cover.id, True, agreed, payload))


def wrap(execution: Execution, write: Effect, payload: object) -> Confirmed[object]:
    gates, approvers = execution.table.gates(write), execution.run.consent.approvers
    if not isinstance(gates[-1], Approve):
        return Confirmed(payload)
    names = dict.fromkeys(actor for gate in gates for actor in approvers.get(gate.id, ()))
    return Approved(payload, approvers=tuple(names))
