"""Slots: the only values that a person or a model can put into a run."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AwareDatetime,
    Field,
    FutureDate,
    FutureDatetime,
    NaiveDatetime,
    PastDate,
    PastDatetime,
    TypeAdapter,
)

from gatewright.graph.declarations import cases_of
from gatewright.graph.shapes import Shape, limit_in, shape_of, unwrap
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text

COUNT = "count"
"""The part of a list of records that says how many there are."""
MAX_RECORDS = 50

Notation = Literal["number", "date", "time", "datetime"]
_NOTATIONS: dict[Notation, set[object]] = {
    "number": {int, float, Decimal},
    "date": {date, PastDate, FutureDate},
    "time": {time},
    "datetime": {datetime, AwareDatetime, NaiveDatetime, PastDatetime, FutureDatetime},
}


@dataclass(frozen=True)
class SlotHints:
    """How a slot's value is said. Put it on the type: `Annotated[str, SlotHints(find=...)]`.

    `find` picks the value out of a sentence, or returns None, for routing without a model.
    `amend` gets the earlier value and a new answer, and merges them.
    An `identifier` is dropped unless the user or the host gave it or it was shown; it is also
    what "that one" refers to, and a message that holds nothing else needs no model.
    A `verbatim` slot, such as a letter's body, takes the next message as it stands, with no router.
    """

    find: Callable[[str], object | None] | None = None
    amend: Callable[[Any, Any], object] | None = None
    identifier: bool = False
    verbatim: bool = False


@dataclass(frozen=True)
class Slot:
    """A named input. A choice (`one`, `many`) is given as keys or words; `type` is its keys'."""

    name: str
    type: Any
    form: Literal["value", "one", "many"]
    question: Text | None
    describe: str = ""
    per_item: bool = False
    """Asked once for each item of a list, so a router may give a list in the items' order."""
    path: tuple[str | int, ...] = ()
    """For a part of a record or of a list of them, the way to it from the declared slot."""

    @property
    def is_gathered(self) -> bool:
        """Whether it is asked for field by field. Hints mean that the project reads it itself."""
        hints, is_record = self.hints, self.form == "value" and self.shape.type == "record"
        is_needed = is_record and not self.optional and any(p.required for p in self.shape.parts)
        return is_needed and not (hints.find or hints.amend or hints.verbatim)

    @property
    def takes_zero(self) -> bool:
        """Whether it is a number whose type names zero as its least. A plain no means that."""
        is_number = self.shape.type in ("integer", "number") and not self.shape.many
        return is_number and limit_in(unwrap(self.type)[1], "ge") == 0

    @property
    def most(self) -> int:
        """The most records to gather."""
        return self.shape.most or MAX_RECORDS

    def part(self, step: str | int) -> Slot:
        """A record's field, a list's item or its COUNT, as a slot. Raises KeyError."""
        if step not in self._parts:
            shape = self.shape
            type: Any
            if shape.many and step == COUNT:
                type = Annotated[int, Field(ge=shape.fewest, le=self.most)]
                question = TEXTS["record.how_many"]
            elif shape.many and isinstance(step, int) and step < self.most:
                type, question = shape.item, shape.label or TEXTS["record.item"]
            else:
                field = {part.name: part for part in shape.parts if not shape.many}[str(step)]
                type, question = field.type, field.label
            path = (*self.path, step)
            self._parts[step] = Slot(f"{self.name}.{step}", type, "value", question, path=path)
        return self._parts[step]

    @cached_property
    def _parts(self) -> dict[str | int, Slot]:
        return {}

    @property
    def optional(self) -> bool:
        return self.question is None

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.type)

    @cached_property
    def shape(self) -> Shape:
        return shape_of(self.type)

    @cached_property
    def hints(self) -> SlotHints:
        found = (extra for extra in get_args(self.type) if isinstance(extra, SlotHints))
        return next(found, SlotHints())

    @cached_property
    def notation(self) -> Notation | None:
        """The kinds of value that people spell in many ways."""
        kinds = {case for case in cases_of(self.type) if case is not None}
        return next((name for name, types in _NOTATIONS.items() if kinds <= types), None)

    @cached_property
    def description(self) -> str:
        return self.describe or str(self.adapter.json_schema().get("description", ""))

    @cached_property
    def schema(self) -> dict[str, Any]:
        """The JSON Schema of what a router may give. It can hold `$defs`."""
        schema: dict[str, Any] = (
            self.adapter.json_schema() if self.form == "value" else {"type": "string"}
        )
        for record in (schema, *schema.get("$defs", {}).values()) if self.is_gathered else ():
            # A model that must give a field makes it up. What it leaves out is asked for.
            record.pop("required", None)
        if self.form == "many" or self.per_item:
            shared = {"$defs": schema.pop("$defs")} if "$defs" in schema else {}
            schema = {"type": "array", "items": schema, **shared}
        return {**schema, "description": self.description} if self.description else schema


class Slots(Mapping[str, Slot]):
    """The declared slots. Their parts can be looked up too, as in `passengers.0.born`."""

    def __init__(self, declared: dict[str, Slot]) -> None:
        self._declared = declared

    def __getitem__(self, name: str) -> Slot:
        if name in self._declared or not isinstance(name, str):
            return self._declared[name]
        first, *steps = name.split(".")
        slot = self._declared[first]
        for step in steps:
            if not slot.is_gathered:
                raise KeyError(name)
            slot = slot.part(int(step[:9]) if slot.shape.many and step.isdecimal() else step)
        return slot

    def __iter__(self) -> Iterator[str]:
        return iter(self._declared)

    def __len__(self) -> int:
        return len(self._declared)
