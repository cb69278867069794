"""Turn a run's yeses into the token that a write takes."""

from gatewright.graph.declarations import name_of
from gatewright.graph.table import Approve, Effect, WriteNode
from gatewright.runtime.consent import missing_approval, offer_at, passage
from gatewright.runtime.execution import Execution
from gatewright.runtime.gates import show_card
from gatewright.types import Approved, Confirmed


def spend(execution: Execution, write: WriteNode) -> tuple[str, list[str]]:
    """Use up the write's yeses. Returns its key, and the requests that they answered.

    The proofs say that the yeses are there; this is the check that they are. The run waits here
    for an approval that it is due and that this worker's definition lacks.
    """
    consent, gates = execution.run.consent, execution.table.gates(write)
    offers = [(gate, offer_at(execution, gate)) for gate in gates]
    if not gates or not all(passage(execution, *offer) for offer in offers):
        raise RuntimeError(f"{write.id} was reached without a live yes for its payload")
    if approval := missing_approval(execution, write, offers[-1][1]):
        show_card(execution, approval, offers[-1][1])
    operation = name_of(write.function)
    met = [name for name, demand in consent.demands.items() if operation in demand.operations]
    for name in met:
        del consent.demands[name]
    names = dict.fromkeys([*(gate.id for gate in gates), *met])
    spent = [consent.yeses.pop(name).request for name in names if name in consent.yeses]
    return f"w_{spent[0].partition('_')[2]}", spent


def wrap(execution: Execution, write: Effect, payload: object) -> Confirmed[object]:
    approved = isinstance(execution.table.gates(write)[-1], Approve)
    return (Approved if approved else Confirmed)(payload)
