"""An all_or_none block has one yes, and can be undone from wherever it stops."""

import inspect
from collections.abc import Iterator
from typing import Any, get_args, get_origin

from gatewright.errors import Fault
from gatewright.graph import declarations as declared
from gatewright.graph import table as nodes
from gatewright.graph.declarations import Function
from gatewright.graph.proofs.proof import Proof
from gatewright.types import Approved


def blocks(proof: Proof) -> Iterator[Fault]:
    undone = {node.inputs[1] for node in proof.live if isinstance(node, nodes.Undo)}
    for writes in proof.table.blocks.values():
        for position, write in enumerate(writes):
            if write.inputs[0] != writes[0].inputs[0]:
                problem = f"{write.id} takes another token than {writes[0].id}, in one block"
                repair = "Pass every write of the block the same token."
                yield proof.fault("block", problem, repair, write)
            if any(earlier.function == write.function for earlier in writes[:position]):
                problem = f"one yes runs {declared.name_of(write.function)} twice"
                repair = "Have one operation do the whole job, or write a second one."
                yield proof.fault("token_reused", problem, repair, write)
            if write is not writes[-1] and write.id not in undone:
                problem = f"{write.id} cannot be undone, and {writes[-1].id} may be refused"
                repair = "Declare @operation(undo=...), or make it the block's last write."
                yield proof.fault("missing_undo", problem, repair, write)


def further_values(proof: Proof) -> Iterator[Fault]:
    for write in (node for node in proof.live if isinstance(node, nodes.WriteNode)):
        beside = [other.id for other in proof.table.blocks.get(write.block or "", ())]
        for source in (source for source in write.inputs[1:] if source not in beside):
            problem = f"{write.id} takes {source}, which nobody has agreed to"
            repair = "Put it in the payload. Only results of the same block's writes go beside it."
            if proof.table.cover(write):
                repair = (
                    "Give the payload a field for it, marked NotAgreed and with a default, "
                    "and fill that in the payload that covered takes."
                )
            yield proof.fault("unagreed_value", problem, repair, write)


def undos(proof: Proof) -> Iterator[Fault]:
    for undo in (node for node in proof.live if isinstance(node, nodes.Undo)):
        write = proof.table.nodes[undo.inputs[1]]
        assert isinstance(write, nodes.WriteNode)
        token, result = _annotation(undo.function, 1), _annotation(undo.function, 2)
        given = _annotation(write.function, 1)
        approved = any(isinstance(gate, nodes.Approve) for gate in proof.table.gates(write))
        if (get_origin(token) or token) is Approved and not approved:
            problem = f"{undo.id} takes Approved, but {write.id} has no approval"
        elif not _accepts(_payload(token), _payload(given)):
            problem = f"{undo.id} takes a token for another payload than {write.id} does"
        elif not _accepts(result, write.output):
            problem = f"{undo.id} does not take what {write.id} returns"
        else:
            continue
        repair = "An undo takes the Context, its write's token, and what its write returned."
        yield proof.fault("undo_signature", problem, repair, undo)


def _annotation(function: Function, position: int) -> Any:
    try:
        parameter = list(inspect.signature(function, eval_str=True).parameters.values())[position]
    except (NameError, TypeError, ValueError, IndexError):
        # A signature that cannot be read is a fault already.
        return Any
    return Any if parameter.annotation is parameter.empty else parameter.annotation


def _payload(token: Any) -> Any:
    return next(iter(get_args(token)), Any)


def _accepts(wanted: Any, given: Any) -> bool:
    """False only where the classes are sure to differ."""

    def fits(one: object, other: object) -> bool:
        if Any in (one, other) or not isinstance(other, type):
            return True
        try:
            return issubclass(one if isinstance(one, type) else type(one), other)
        except TypeError:
            # A protocol or a TypedDict, which Python cannot check.
            return True

    cases = declared.cases_of
    wants = [type(case) if isinstance(case, bool | None) else case for case in cases(wanted)]
    return all(any(fits(one, other) for other in wants) for one in cases(given))
