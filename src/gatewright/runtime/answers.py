"""Put a value into a slot. A correction forgets what was made from it, and nothing else."""

import logging
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any, Literal

from pydantic import ValidationError
from pydantic_core import to_json

from gatewright.graph.declarations import cases_of, name_of
from gatewright.graph.slot_reader import read_slot, what_is_wanted
from gatewright.graph.slots import Slot
from gatewright.graph.table import Choose, SlotNode
from gatewright.language.builtin import TEXTS
from gatewright.language.options import split_list
from gatewright.language.script import fold
from gatewright.language.text import Wording, in_words
from gatewright.runtime import records
from gatewright.runtime.codec import plain_json
from gatewright.runtime.execution import Execution
from gatewright.runtime.reasons import InvalidValue, Reason, name_of_place, place_of, reasons_for
from gatewright.runtime.run import Answer, item_in, keyed, name_in
from gatewright.types import Refused

log = logging.getLogger("gatewright")

Mode = Literal["replace", "add", "remove"]
Given = Literal["taken", "same", "invalid", "too_late"]

MAX_VALUE_BYTES = 20_000
_ENGLISH = Wording()


def give(execution: Execution, slot: Slot, raw: object, at: float, mode: Mode = "replace") -> Given:
    """For a value that nobody was asked for. It gets a reason only if it broke a rule."""
    try:
        return put(execution, slot, raw, at, mode)
    except InvalidValue as invalid:
        if slot.form == "value":
            broken = [reason for reason in invalid.reasons if reason.is_rule]
            say_why(execution, slot, whole_of(execution, slot).name, broken, named=True)
        return "invalid"


def put(
    execution: Execution,
    slot: Slot,
    raw: object,
    at: float,
    mode: Mode = "replace",
    item: str | None = None,
    *,
    from_form: bool = False,
) -> Given:
    """Set a slot or a part of one, perhaps for one `item` of a loop. Raises InvalidValue."""
    run, host, path = execution.run, execution.host, slot.path
    slot = whole_of(execution, slot)
    if _is_too_late(execution, slot):
        return "too_late"
    key = keyed(slot.name, item) if item else _key_for(execution, slot, raw)
    earlier, for_all_items = run.answers.get(key), slot.per_item and key == slot.name
    try:
        if len(to_json(raw)) > MAX_VALUE_BYTES:
            raise InvalidValue(Reason(TEXTS["value.too_long"](limit=MAX_VALUE_BYTES)))
        if slot.is_gathered and not for_all_items:
            return _gather(execution, slot, key, path, raw, at, mode, from_form)
        if for_all_items:
            value = parse_whole(slot, raw, host.now(), host.wording)
        else:
            before = earlier.value if earlier else run.dialogue.refused.get(key)
            value = parse(slot, raw, before, host.now(), host.wording)
    except Exception as error:
        # A router can send anything, and a project's validators need not expect it.
        log.debug("%s: %s was refused (%s)", run.workflow, slot.name, type(error).__name__)
        raise InvalidValue(*reasons_for(error)) from None
    current = earlier and (earlier.picked if earlier.value is None else earlier.value)
    if earlier and mode == "replace" and value == current:
        return "same"

    editing = slot.form == "many" and earlier is not None
    picked = earlier.picked if earlier else None
    if mode == "remove" and not editing:
        raise InvalidValue(Reason(TEXTS["answer.invalid"]))
    run.answers[key] = answer = Answer(
        value=value, at=at, picked=picked, mode=mode if editing else "replace"
    )
    if for_all_items and not isinstance(raw, list | tuple):
        answer.mode = "hint"
    _move_on(execution, slot, key)
    return "taken"


def given_as(slot: Slot, value: Any) -> Any:
    """A stored value as a router would give it: the one pick of a choice is no list."""
    return value[0] if slot.form == "one" and isinstance(value, list) and len(value) == 1 else value


def whole_of(execution: Execution, slot: Slot) -> Slot:
    """The declared slot that this one is, or is a part of."""
    return execution.table.slots[slot.name.partition(".")[0]]


def _key_for(execution: Execution, slot: Slot, raw: object) -> str:
    """In a loop, one value answers the open question, and a list goes to the items in order."""
    pause = execution.run.pause
    if pause is None or pause.request.slot != slot.name:
        return slot.name
    if not slot.per_item or not isinstance(raw, list | tuple):
        return pause.subject
    # One item's own value may be a list.
    is_flat = not any(one is None or isinstance(one, list | tuple) for one in raw)
    return pause.subject if is_flat and (slot.form == "many" or slot.shape.many) else slot.name


def _gather(
    execution: Execution,
    slot: Slot,
    key: str,
    path: tuple[str | int, ...],
    raw: object,
    at: float,
    mode: Mode,
    from_form: bool,
) -> Given:
    """Take what is right in a record or a list of them, and say why the rest is not."""
    run, host = execution.run, execution.host
    answer, asked = run.answers.get(key), execution.table.slots.get(run.asks_slot or "")
    earlier = run.dialogue.drafts.get(key, answer.value if answer else None)
    earlier = earlier if records.fits(slot, earlier) else None
    merger = _merger(host.now(), host.wording, whole_lists=from_form)
    is_asked = asked is not None and run.pause is not None and run.pause.subject == key
    part = (
        asked if asked and is_asked and asked.path and asked.path == (path or asked.path) else None
    )
    if part and isinstance(raw, Mapping | list | tuple):
        fits_part = part.shape.many or part.shape.type == "record"
        path = path if fits_part else ()
    elif part and (earlier is not None or not _reads_whole(merger, slot, raw)):
        path = part.path

    if mode == "add" and slot.shape.many and not path:
        raw = [*(earlier or []), *(raw if isinstance(raw, list | tuple) else [raw])]
    elif mode == "remove":
        raw, merger.whole_lists = records.without(earlier, raw), True
    # An answer that a node sent back can be amended. Asked field by field, it starts afresh.
    refused = run.dialogue.refused.get(key)
    base = refused if earlier is None and not path and records.fits(slot, refused) else earlier
    draft = merger.set_part(slot, base, path, raw)
    if merger.reasons and (draft == base or records.size(draft) == 0):
        raise InvalidValue(*merger.reasons)
    if draft == earlier:
        return "same"
    if len(to_json(draft)) > MAX_VALUE_BYTES:
        raise InvalidValue(Reason(TEXTS["value.too_long"](limit=MAX_VALUE_BYTES)))
    say_why(execution, slot, key, merger.reasons)
    store(execution, slot, key, draft, at)
    _move_on(execution, slot, key)
    return "taken"


def store(execution: Execution, slot: Slot, key: str, value: Any, at: float) -> None:
    """Keep a value as an answer or, while it lacks a field, as a draft."""
    run = execution.run
    run.answers.pop(key, None)
    run.dialogue.drafts.pop(key, None)
    if records.missing(slot, value):
        run.dialogue.drafts[key] = value
    else:
        run.answers[key] = Answer(value=value, at=at)


def _merger(now: datetime | None, wording: Wording, *, whole_lists: bool = False) -> records.Merger:
    return records.Merger(partial(parse, now=now, wording=wording), whole_lists)


def _reads_whole(merger: records.Merger, slot: Slot, raw: object) -> bool:
    """A record's own validator may take it as one line of text."""
    return replace(merger, reasons=[]).merge(slot, None, raw) is not None


def clear(execution: Execution, slot: Slot, item: str | None = None) -> Given:
    """Forget an answer, for one item or for all. Unless it is optional, it is asked again."""
    if _is_too_late(execution, slot):
        return "too_late"
    answers, key = execution.run.answers, keyed(slot.name, item)
    if not (keys := [one for one in answers if key in (one, name_in(one))]):
        return "same"
    for one in keys:
        del answers[one]
    _move_on(execution, slot, key)
    return "taken"


def say_why(
    execution: Execution, slot: Slot, key: str, reasons: Sequence[Reason], *, named: bool = False
) -> None:
    """Tell the user and the host why a value was not taken. `named` says which slot it was for."""
    slot = whole_of(execution, slot)
    for reason in reasons:
        steps, labels = place_of(slot.shape, reason.path)
        labels = labels or [in_words(slot.name)] * named
        text = reason.text
        if labels:
            text = TEXTS["answer.about"](place=name_of_place(labels), reason=text)
        message = execution.host.wording.render(text)
        execution.host.say(message)
        workflow, field = execution.run.workflow, ".".join([key, *steps])
        execution.host.report(
            Refused(workflow=workflow, code="invalid_value", message=message, field=field)
        )


def items_of(execution: Execution, slot: Slot) -> list[str]:
    """The keys of the items that a slot is asked for, once its loop has begun."""
    nodes, slot = execution.table.nodes.values(), whole_of(execution, slot)
    heads = {
        node.loop for node in nodes if isinstance(node, SlotNode) and node.slot.name == slot.name
    }
    return [item_in(key) or "" for key in execution.run.results if name_in(key) in heads]


def _is_too_late(execution: Execution, slot: Slot) -> bool:
    run = execution.run
    return run.in_doubt is not None or any(
        name_in(key) == slot.name for key in run.settled if key in run.answers
    )


def _move_on(execution: Execution, slot: Slot, key: str) -> None:
    """Close the question that has its answer now. Any other answer is a correction."""
    run, pause = execution.run, execution.run.pause
    is_asked = pause is not None and pause.request.slot == slot.name
    run.dialogue.stop = None
    if pause and is_asked and key in (pause.subject, slot.name):
        execution.host.close(pause.request, "answered")
        run.waits_for = None
    if run.status != "queued":
        run.status = "ready"
        if not (pause and is_asked and key == pause.subject):
            run.dialogue.corrected, run.position = True, None
            forget_what_depends_on(execution, slot.name)


def parse(
    slot: Slot,
    raw: object,
    earlier: object = None,
    now: datetime | None = None,
    wording: Wording = _ENGLISH,
) -> Any:
    """A slot's value as JSON, or for a choice the keys or words given. Raises ValueError."""
    if slot.form != "value":
        wishes = list(raw) if isinstance(raw, list | tuple) else [raw]
        if not wishes or (slot.form == "one" and len(wishes) > 1):
            raise ValueError("expected one option" + " or more" * (slot.form == "many"))
        if not all(type(wish) in (str, int) and str(wish).strip() for wish in wishes):
            raise ValueError("expected an option's key, or words")
        return [str(wish).strip() for wish in wishes]
    if isinstance(raw, str) and not (raw := raw.strip()):
        raise ValueError("expected some text")
    adapter = slot.adapter
    if earlier is not None and slot.hints.amend:
        raw = slot.hints.amend(adapter.validate_json(to_json(earlier)), raw)
    if isinstance(raw, str) and _is_timestamp(slot, raw):
        raw = read_slot(slot, raw, now, wording)
        if raw is None:
            raise InvalidValue(Reason(what_is_wanted(slot)))
    try:
        value = adapter.validate_python(raw)
    except ValidationError:
        if not isinstance(raw, str):
            raise
        value = adapter.validate_python(_as_typed(slot, raw, now, wording))
    if isinstance(value, float) and not math.isfinite(value):
        raise InvalidValue(Reason(what_is_wanted(slot)))
    return plain_json(adapter, slot.type, value)


def parse_whole(
    slot: Slot, raw: object, now: datetime | None = None, wording: Wording = _ENGLISH
) -> Any:
    """Like `parse`, but a record may lack fields, and a per-item slot is a list with gaps."""

    def parse_one(one: object) -> Any:
        if not slot.is_gathered:
            return parse(slot, one, None, now, wording)
        merger = _merger(now, wording)
        draft = merger.merge(slot, None, one)
        if merger.reasons:
            raise InvalidValue(*merger.reasons)
        return draft

    if not slot.per_item:
        return parse_one(raw)
    values = raw if isinstance(raw, list | tuple) else [raw]
    return [None if value in (None, "") else parse_one(value) for value in values]


def amended(execution: Execution, slot: Slot, key: str, draft: Any) -> Any:
    """A draft for one item of a loop, laid over what that item has already."""
    run, host = execution.run, execution.host
    earlier = run.dialogue.drafts.get(key, run.answers[key].value if key in run.answers else None)
    merger = _merger(host.now(), host.wording)
    value = merger.merge(slot, earlier if records.fits(slot, earlier) else None, draft)
    say_why(execution, slot, key, merger.reasons)
    return value


def constants_of(slot: Slot) -> list[object]:
    """The few values of a bool, an enum or a Literal. Empty for any other type."""
    cases = cases_of(slot.type)
    return [] if any(isinstance(case, type) for case in cases) or Any in cases else cases


def forget_what_depends_on(execution: Execution, slot: str) -> None:
    affected: set[str] = set()
    for node in execution.table.nodes.values():
        if isinstance(node, SlotNode) and node.slot.name == slot:
            affected.add(node.id)
        elif affected.intersection(node.inputs):
            affected.add(node.id)
            if isinstance(node, Choose) and node.inputs[0] in affected:
                for key, answer in execution.run.answers.items():
                    answer.stale |= name_in(key) == node.slot.name
                execution.run.dialogue.narrowed.pop(node.slot.name, None)
    execution.run.forget_results(affected)


def _is_timestamp(slot: Slot, text: str) -> bool:
    """Whether pydantic would take the text for seconds since 1970, which nobody types."""
    return slot.notation not in (None, "number") and bool(re.fullmatch(r"[-+]?[\d.]+", text))


def _as_typed(slot: Slot, text: str, now: datetime | None, wording: Wording) -> object:
    """A second reading of text that did not validate as it stood."""
    for constant in constants_of(slot):
        if text in (name_of(constant), str(getattr(constant, "value", constant))):
            return constant
    found = slot.hints.find(text) if slot.hints.find else None
    if found is None:
        found = read_slot(slot, text, now, wording)
    if found is None and slot.shape.many and slot.shape.type == "text":
        found = split_list(text)
    return fold(text) if found is None else found
