"""Read a slot's value from a whole message, by the slot's type and with no model."""

import re
from collections.abc import Set
from dataclasses import replace
from datetime import datetime
from typing import Any, get_args

from pydantic import FutureDate, FutureDatetime, NaiveDatetime, PastDate, PastDatetime

from gatewright.graph.declarations import cases_of, item_of, label_of, members, name_of
from gatewright.graph.slots import Slot
from gatewright.language.days import read_date
from gatewright.language.filler import Question
from gatewright.language.options import read_option, read_yes_or_no, split_list
from gatewright.language.quantities import read_number
from gatewright.language.text import Wording
from gatewright.language.times import read_datetime, read_time


def read_slot(
    slot: Slot,
    text: str,
    now: datetime | None = None,
    wording: Wording = Wording(),  # noqa: B008 (it is frozen)
) -> Any:
    """The value as JSON, or None unless the whole message is one value of the slot's kind.

    Free text and a `choose` have no kind. The slot's type may still refuse the value, as
    `PositiveInt` does -5. Days are counted from `now`, in the zone of `wording`.
    """
    if slot.form != "value":
        return None
    if item := item_slot(slot):
        # In a list, "1,200" may be one number or two.
        pieces = None if re.search(r"\d,\d{3}(?!\d)", text) else split_list(text)
        values = [read_slot(item, piece, now, wording) for piece in pieces or ()]
        return values if values and None not in values else None
    kinds, question = set(cases_of(slot.type)), _question(slot, now, wording)
    if kinds & {PastDate, PastDatetime, FutureDate, FutureDatetime}:
        question = replace(question, looks="back" if kinds & {PastDate, PastDatetime} else "ahead")
    if constants := [constant for constant in constants_of(slot) if constant is not None]:
        if all(isinstance(constant, bool) for constant in constants):
            return read_yes_or_no(text, question, wording)
        names = {at: _names(constant, wording) for at, constant in enumerate(constants)}
        at = read_option(text, names, question)
        return None if at is None else getattr(constants[at], "value", constants[at])
    match slot.notation:
        case "number":
            return read_number(text, question)
        case "date":
            return (day := read_date(text, question)) and day.isoformat()
        case "time":
            return (clock := read_time(text, question)) and clock.isoformat()
        case "datetime" if moment := read_datetime(text, question):
            return (moment.replace(tzinfo=None) if NaiveDatetime in kinds else moment).isoformat()
    return None


def constants_of(slot: Slot) -> list[object]:
    """The few values of a bool, an enum or a Literal. Empty for any other type."""
    cases = cases_of(slot.type)
    return [] if any(isinstance(case, type) for case in cases) or Any in cases else cases


def item_slot(slot: Slot) -> Slot | None:
    """A slot for one item, if this one takes a list or a set."""
    kinds = [kind for kind in members(slot.type) if cases_of(kind) != [None]]
    is_list = len(kinds) == 1 and cases_of(kinds[0]) in ([list], [set], [frozenset], [Set])
    return replace(slot, type=item_of(kinds[0])) if is_list and get_args(kinds[0]) else None


def _question(slot: Slot, now: datetime | None, wording: Wording) -> Question:
    asked = slot.question.templates.values() if slot.question else ()
    reworded = [wording.template(slot.question)] if slot.question else []
    words = " ".join([slot.name, *asked, *reworded])
    return Question(words, now and now.astimezone(wording.timezone))


def _names(constant: object, wording: Wording) -> list[str]:
    label = label_of(constant)
    labels = (each.render(label) for each in (wording, Wording("en"), Wording("zh")))
    is_named = hasattr(constant, "value")
    return [str(getattr(constant, "value", constant)), *labels, *[name_of(constant)] * is_named]
