"""Turn a run's yeses into the token that a write takes."""

from gatewright.graph.payloads import digest
from gatewright.graph.table import Approve, WriteNode
from gatewright.runtime.execution import Execution
from gatewright.runtime.gates import passage
from gatewright.types import Approved, Confirmed


def spend(execution: Execution, write: WriteNode) -> tuple[str, list[str]]:
    """Use up the write's yeses. Returns its key, and the requests that they answered.

    The proofs say that the yeses are there; this is the check that they are.
    """
    yeses, gates = execution.run.consent.yeses, execution.table.gates(write)
    payload = execution.load(write.inputs[0])
    agreed = digest(payload)
    if not gates or not all(passage(execution, gate, payload, agreed) for gate in gates):
        raise RuntimeError(f"{write.id} was reached without a live yes for its payload")
    spent = [yeses.pop(gate.id).request for gate in gates if gate.id in yeses]
    return f"w_{spent[0].partition('_')[2]}", spent


def wrap(execution: Execution, write: WriteNode, payload: object) -> Confirmed[object]:
    approved = isinstance(execution.table.gates(write)[-1], Approve)
    return (Approved if approved else Confirmed)(payload)
