"""Read a slot's value from a whole message, by the slot's type and with no model."""

import re
from dataclasses import replace
from datetime import datetime
from typing import Any, get_args

from pydantic import FutureDate, FutureDatetime, NaiveDatetime, PastDate, PastDatetime

from gatewright.graph.declarations import cases_of, label_of
from gatewright.graph.shapes import unwrap
from gatewright.graph.slots import Slot
from gatewright.language.builtin import TEXTS
from gatewright.language.days import read_date
from gatewright.language.filler import Question
from gatewright.language.options import read_option, read_yes_or_no, split_list
from gatewright.language.quantities import read_number
from gatewright.language.text import Text, Wording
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
    kinds, question = set(cases_of(unwrap(slot.type)[0])), _question(slot, now, wording)
    if kinds & {PastDate, PastDatetime, FutureDate, FutureDatetime}:
        question = replace(question, looks="back" if kinds & {PastDate, PastDatetime} else "ahead")
    if constants := slot.shape.constants:
        if slot.shape.type == "boolean":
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


def item_slot(slot: Slot) -> Slot | None:
    """A slot for one item, if this one takes a list or a set."""
    return replace(slot, type=get_args(unwrap(slot.type)[0])[0]) if slot.shape.many else None


def what_is_wanted(slot: Slot) -> Text:
    """What to say of an answer that could not be read."""
    if slot.shape.type == "boolean":
        return TEXTS["answer.yes_or_no"]
    if slot.shape.many:
        return TEXTS["answer.list"]
    if slot.shape.type == "integer":
        return TEXTS["value.whole"]
    if slot.notation == "date" and _question(slot, None, Wording()).needs_year:
        return TEXTS["answer.full_date"]
    return TEXTS[f"answer.{'option' if slot.shape.constants else slot.notation or 'invalid'}"]


def _question(slot: Slot, now: datetime | None, wording: Wording) -> Question:
    asked = slot.question.templates.values() if slot.question else ()
    reworded = [wording.template(slot.question)] if slot.question else []
    words = " ".join([slot.name, *asked, *reworded])
    return Question(words, now and now.astimezone(wording.timezone))


def _names(constant: object, wording: Wording) -> list[str]:
    label = label_of(constant)
    labels = (each.render(label) for each in (wording, Wording("en"), Wording("zh")))
    value = getattr(constant, "value", constant)
    # An enum's number is never shown, so a typed number is a position in the list.
    is_hidden = value is not constant and not any(map(str.isalpha, str(value)))
    return [*labels] if is_hidden else [str(value), *labels]
