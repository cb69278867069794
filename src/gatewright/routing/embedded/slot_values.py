"""Slot values: picked out of a clause, shared between clauses, or taken from the context."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from gatewright.graph.slots import Slot
from gatewright.graph.table import Table
from gatewright.language import picks
from gatewright.language.filler import is_question
from gatewright.language.script import fold
from gatewright.routing.contract import Situation
from gatewright.routing.embedded import phrases

_log = logging.getLogger(__name__)


def is_free_text(slot: Slot | None) -> bool:
    """Whether any words might answer it, so that a remark is no sign of a new request."""
    return slot is not None and slot.form == "value" and not slot.hints.identifier


def is_typed(slot: Slot | None) -> bool:
    """Whether it takes a number, a day or a constant, which code reads by its type."""
    return slot is not None and slot.form == "value" and slot.shape.type not in ("text", "record")


def amends(slot: Slot, held: object, text: str) -> bool:
    """Whether the slot's `amend` hint makes another value of the one held and this text."""
    if slot.hints.amend is None or held is None or is_question(text):
        return False
    if phrases.TAKEN_BACK.search(text):
        return False
    try:
        before = slot.adapter.validate_python(held)
        # A hint that takes any words at all, as by appending them, has not read these.
        return bool(slot.hints.amend(before, "xyzzy") == before != slot.hints.amend(before, text))
    except Exception:
        _log.debug("The amend hint of the slot %r refused a remark.", slot.name)
        return False


def find(slot: Slot, text: str) -> Any:
    """The slot's value in the text, by its `find` hint or as one of its literals, or None."""
    if slot.hints.find is None:
        return _literal(slot, text) if slot.form == "value" else None
    try:
        return slot.hints.find(text)
    except Exception:
        # The slot is then asked for, which serves the user better than a failed turn.
        _log.exception("The find hint of the slot %r raised.", slot.name)
        return None


def _literal(slot: Slot, text: str) -> str | None:
    schemas = (slot.schema, *slot.schema.get("anyOf", ()), *slot.schema.get("$defs", {}).values())
    if any("properties" in schema for schema in schemas):
        return None
    literals = [each for s in schemas for each in s.get("enum", ()) if isinstance(each, str)]
    spoken = fold(text).replace("_", " ")
    if picks.is_negated(spoken):
        return None
    named = [
        literal
        for literal in literals
        if re.search(rf"(?<![a-z]){re.escape(fold(literal).replace('_', ' '))}(?![a-z+#-])", spoken)
    ]
    return named[0] if len(named) == 1 else None


def values_in(text: str, slots: Iterable[Slot]) -> dict[str, Any]:
    found = ((slot.name, find(slot, text)) for slot in slots)
    return {name: value for name, value in found if value is not None}


def identifier_slots(workflows: Iterable[Table]) -> list[Slot]:
    """One slot for each way of finding an identifier."""
    slots = (slot for table in workflows for slot in table.slots.values())
    return list({slot.hints.find: slot for slot in slots if slot.hints.identifier}.values())


def identifiers_in(text: str, slots: Sequence[Slot]) -> frozenset[str]:
    return frozenset(str(value) for slot in slots if (value := find(slot, text)) is not None)


def slots_for(
    table: Table, text: str, situation: Situation, shared: Mapping[str, Any]
) -> dict[str, Any]:
    """What the clause gives, then what the rest of the message, the talk and the screen imply."""
    given = values_in(text, table.slots.values())
    # An optional slot, such as a day, is a clue: it picks its subject without an identifier.
    has_clue = any(table.slots[name].optional for name in given) or phrases.NOT_THAT.search(text)
    if phrases.THIS.search(text):
        implied = {**situation.known, **situation.screen, **shared}
    elif phrases.THAT.search(text):
        implied = {**situation.screen, **situation.known, **shared}
    else:
        implied = {**situation.screen, **shared}
    for name, slot in table.slots.items():
        if name in implied and not (slot.hints.identifier and has_clue):
            given.setdefault(name, implied[name])
    return given
