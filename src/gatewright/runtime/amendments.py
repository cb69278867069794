"""Counter-offers. An amendment is kept as its changes, and applied afresh to each new draft."""

import logging
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from gatewright.errors import InvalidInput
from gatewright.graph.classes import field_types, fields_of
from gatewright.graph.declarations import label_of
from gatewright.graph.shapes import shape_of
from gatewright.graph.table import Approve, Confirm
from gatewright.language.quantities import read_number
from gatewright.language.text import in_words
from gatewright.runtime.consent import card_of, offer_at
from gatewright.runtime.exceptions import NodeFailed, Stale
from gatewright.runtime.execution import Execution
from gatewright.runtime.forms import shaped
from gatewright.runtime.run import Result
from gatewright.runtime.terms import Amendment
from gatewright.types import FormField

log = logging.getLogger("gatewright")


def record(execution: Execution, node: str, changes: Mapping[str, Any]) -> bool:
    """Put a counter-offer in the place of the payload at `node`. False if it changes nothing."""
    gate = execution.table.nodes.get(node)
    if not isinstance(gate, Approve) or not gate.amend:
        raise InvalidInput("This request cannot be amended. Approve or reject it as it is.")
    confirmation = execution.table.gates(gate)[0]
    try:
        before = offer_at(execution, gate)
        changes = _in_plain_digits(changes, before.payload)
        if (result := _amended(execution, gate, changes)) is None:
            return False
        execution.run.results[confirmation.id] = result
        card_of(execution, gate, execution.load(gate.id))
    except (Stale, NodeFailed, TypeError, ValueError) as error:
        log.exception("%s: an amendment at %s failed", execution.table.name, node)
        raise InvalidInput("The workflow cannot show that amendment. Check its values.") from error
    execution.run.consent.amendments.setdefault(confirmation.id, []).append(
        Amendment(gate=node, changes=dict(changes), digest=before.digest, terms=before.terms)
    )
    return True


def apply(execution: Execution, confirmation: Confirm) -> None:
    """Make the gate's payload its draft as amended. If the draft has changed, they are all void."""
    run = execution.run
    run.results.pop(confirmation.id, None)
    for amendment in run.consent.amendments.get(confirmation.id, ()):
        if (result := _applied(execution, confirmation, amendment)) is None:
            run.results.pop(confirmation.id, None)
            del run.consent.amendments[confirmation.id]
            return
        run.results[confirmation.id] = result


def amendable(execution: Execution, gate: Approve, payload: object) -> list[FormField]:
    if not gate.amend:
        return []
    values, types = _values(payload), field_types(type(payload))
    parts = {part.name: part for part in shape_of(type(payload)).parts}
    return [
        shaped(
            execution.words,
            parts[name].shape if name in parts else shape_of(types.get(name, str)),
            name=name,
            label=execution.words(parts[name].label if name in parts else in_words(name)),
            value=to_jsonable_python(values[name]),
            required=False,
        )
        for name in gate.amend
        if name in values
    ]


def _in_plain_digits(changes: Mapping[str, Any], payload: object) -> dict[str, Any]:
    """Staff type "$1,200" as customers do."""
    parts = shape_of(type(payload)).parts
    numbers = {part.name for part in parts if part.shape.type in ("integer", "number")}
    return {
        name: (read_number(value) or value) if name in numbers and isinstance(value, str) else value
        for name, value in changes.items()
    }


def _applied(execution: Execution, confirmation: Confirm, amendment: Amendment) -> Result | None:
    gate, draft = execution.table.nodes.get(amendment.gate), offer_at(execution, confirmation)
    draft = draft.for_operations(())
    if not isinstance(gate, Approve) or not draft.is_within(amendment.digest, amendment.terms):
        return None
    try:
        return _amended(execution, gate, amendment.changes)
    except (InvalidInput, TypeError, ValueError):
        return None


def _amended(execution: Execution, gate: Approve, changes: Mapping[str, Any]) -> Result | None:
    """None if nothing changes, as when a form is sent back as it was."""
    old = execution.load(gate.id)
    values = _values(old)
    allowed = [name for name in gate.amend if name in values]
    if others := [name for name in changes if name not in allowed]:
        raise InvalidInput(f"{others[0]} cannot be amended. Only these can: {', '.join(allowed)}.")
    try:
        adapter: TypeAdapter[Any] = TypeAdapter(type(old))
        new = adapter.validate_python(
            values | dict(changes), strict=False, by_alias=False, by_name=True
        )
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "amendment"
        raise InvalidInput(f"The {place} is not valid: {fault['msg']}.") from None
    if new == old:
        return None
    codec = execution.plan.codec(execution.source(gate.id))
    result = codec.encode(new, execution.result(gate.id).at)
    if gate.amend_if and not _allows(execution, gate, old, codec.decode(result)):
        rule = label_of(gate.amend_if).render()
        raise InvalidInput(f"The rule “{rule}” does not allow that amendment. Nothing was changed.")
    return result


def _allows(execution: Execution, gate: Approve, old: object, new: object) -> bool:
    assert gate.amend_if is not None
    try:
        return execution.host.call(gate.amend_if, old, new) is True
    except NodeFailed:
        log.exception("%s: amend_if of %s raised, so it refuses", execution.table.name, gate.id)
        return False


def _values(payload: object) -> dict[str, Any]:
    """The fields that its class is made from."""
    values = fields_of(payload) or {}
    if is_dataclass(payload):
        return {field.name: values[field.name] for field in fields(payload) if field.init}
    return values
