"""Slots: the only values that a person or a model can put into a run."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, get_args

from pydantic import (
    AwareDatetime,
    FutureDate,
    FutureDatetime,
    NaiveDatetime,
    PastDate,
    PastDatetime,
    TypeAdapter,
)

from gatewright.graph.declarations import cases_of
from gatewright.graph.shapes import Shape, shape_of
from gatewright.language.text import Text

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
        schema = self.adapter.json_schema() if self.form == "value" else {"type": "string"}
        if self.form == "many" or self.per_item:
            shared = {"$defs": schema.pop("$defs")} if "$defs" in schema else {}
            schema = {"type": "array", "items": schema, **shared}
        return {**schema, "description": self.description} if self.description else schema
