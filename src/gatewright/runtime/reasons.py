"""Why a value was refused, in the user's language."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from gatewright.graph.shapes import Shape
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text, Wording

MAX_REASONS = 5

# By pydantic's name for the error: our text, and the limit that fills it.
_LIMITS = {
    "greater_than": ("value.over", "gt"),
    "greater_than_equal": ("value.at_least", "ge"),
    "less_than": ("value.under", "lt"),
    "less_than_equal": ("value.at_most", "le"),
    "string_too_short": ("value.too_short", "min_length"),
    "string_too_long": ("value.too_long", "max_length"),
    "too_short": ("value.too_few", "min_length"),
    "too_long": ("value.too_many", "max_length"),
    "decimal_max_places": ("value.decimals", "decimal_places"),
}
# By the start of that name. The first that fits counts.
_KINDS = {
    "missing": "value.missing",
    "extra_forbidden": "value.unknown",
    "int_from_float": "value.whole",
    "string_pattern": "value.pattern",
    "date_past": "value.past",
    "date_future": "value.future",
    "literal": "answer.option",
    "enum": "answer.option",
    "bool": "answer.yes_or_no",
    "time_": "answer.time",
    "datetime_": "answer.datetime",
    "int_": "answer.number",
    "float_": "answer.number",
    "decimal_": "answer.number",
    "date_": "answer.date",
}


@dataclass(frozen=True)
class Reason:
    text: Text | str
    path: tuple[str | int, ...] = ()
    """Where in a record or a list."""

    @property
    def is_rule(self) -> bool:
        """Whether the value was understood, and then broke a limit or a validator."""
        return not isinstance(self.text, Text) or not self.text.key.startswith("answer.")


class InvalidValue(ValueError):
    def __init__(self, *reasons: Reason) -> None:
        lines = [[".".join(map(str, one.path)), Wording().render(one.text)] for one in reasons]
        super().__init__("; ".join(": ".join(filter(None, line)).rstrip(".") for line in lines))
        self.reasons = reasons


def reasons_for(error: Exception, within: tuple[str | int, ...] = ()) -> list[Reason]:
    """One for each place that is wrong. The text of a stray exception is never among them."""
    if isinstance(error, InvalidValue):
        return [Reason(reason.text, (*within, *reason.path)) for reason in error.reasons]
    if not isinstance(error, ValidationError):
        return [Reason(TEXTS["answer.invalid"], within)]
    by_place = {details["loc"]: details for details in reversed(error.errors())}
    found = [Reason(_text(details), (*within, *place)) for place, details in by_place.items()]
    return found[::-1][:MAX_REASONS]


def place_of(shape: Shape, path: Sequence[str | int]) -> tuple[list[str], list[Text]]:
    """The steps of a path that the shape knows, and what the user calls each."""
    steps, labels = [], []
    for step in path:
        if isinstance(step, int) and shape.many:
            name = shape.label or TEXTS["record.item"]
            labels.append(TEXTS["record.numbered"](name=name, number=step + 1))
        elif part := next((part for part in shape.parts if part.name == step), None):
            labels.append(part.label)
            shape = part.shape
        else:
            # Pydantic also names the members of a union that it tried.
            break
        steps.append(str(step))
    return steps, labels


def name_of_place(labels: Sequence[Text]) -> Text:
    *outer, last = labels
    return TEXTS["record.field"](record=name_of_place(outer), field=last) if outer else last


def _text(details: ErrorDetails) -> Text | str:
    kind, context = details["type"], details.get("ctx", {})
    if kind in _LIMITS:
        key, limit = _LIMITS[kind]
        return TEXTS[key](limit=context[limit])
    if kind == "value_error":
        said = next(iter(getattr(context.get("error"), "args", ())), None)
        return said if said and isinstance(said, Text | str) else TEXTS["answer.invalid"]
    keys = (key for start, key in _KINDS.items() if kind.startswith(start))
    return TEXTS[next(keys, "answer.invalid")]
