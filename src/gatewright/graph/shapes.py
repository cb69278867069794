"""A slot's type as a person meets it: one value, a few constants, a record, or a list of these."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from types import NoneType
from typing import Annotated, Any, NotRequired, Required, get_args, get_origin, get_type_hints

from pydantic import (
    AwareDatetime,
    BaseModel,
    FutureDate,
    FutureDatetime,
    NaiveDatetime,
    PastDate,
    PastDatetime,
    RootModel,
)
from pydantic.fields import FieldInfo
from typing_extensions import is_typeddict

from gatewright.graph.declarations import cases_of, label_of, members
from gatewright.language.text import Text, as_text, in_words
from gatewright.types import FieldType

MAX_DEPTH = 4
"""Of records within records. It also ends a type that holds itself."""

# A subclass stands before its base.
_SIMPLE: dict[type, FieldType] = {
    int: "integer",
    float: "number",
    Decimal: "number",
    datetime: "datetime",
    date: "date",
    AwareDatetime: "datetime",
    NaiveDatetime: "datetime",
    PastDatetime: "datetime",
    FutureDatetime: "datetime",
    PastDate: "date",
    FutureDate: "date",
    time: "time",
}


@dataclass(frozen=True)
class Part:
    """One field of a record. `name` is its key in JSON."""

    name: str
    label: Text
    type: Any
    required: bool
    shape: Shape


@dataclass(frozen=True)
class Shape:
    """If `many`, the type is a list of at least `fewest` items, and the rest describes an item."""

    type: FieldType
    many: bool = False
    fewest: int = 0
    most: int | None = None
    constants: tuple[object, ...] = ()
    parts: tuple[Part, ...] = ()
    item: Any = None
    """The type of a list's items."""
    label: Text | None = None
    """What one record is called."""


def shape_of(annotation: Any, depth: int = 0) -> Shape:
    bare, extras = unwrap(annotation)
    origin, arguments = get_origin(bare), get_args(bare)
    is_list = isinstance(origin, type) and issubclass(origin, Sequence | Set)
    if is_list and (origin is not tuple or arguments[1:] == (...,)) and depth < MAX_DEPTH:
        item = shape_of(arguments[0], depth + 1)
        fewest, most = limit_in(extras, "min_length") or 0, limit_in(extras, "max_length")
        listed = dataclasses.replace(item, many=True, item=arguments[0], fewest=fewest, most=most)
        return Shape("text") if item.many else listed
    cases = [case for case in cases_of(bare) if case is not None]
    classes = [case for case in cases if isinstance(case, type)]
    if cases and not classes:
        is_flag = len(cases) == 2 and all(isinstance(case, bool) for case in cases)
        return Shape("boolean" if is_flag else "choice", constants=tuple(cases))
    if isinstance(bare, type) and depth < MAX_DEPTH and (parts := tuple(_parts(bare, depth + 1))):
        return Shape("record", parts=parts, label=label_of(bare))
    kinds = {_simple(one) for one in classes}
    if kinds == {"integer", "number"}:
        return Shape("number")
    return Shape(kinds.pop() if len(kinds) == 1 and classes == cases else "text")


def unwrap(annotation: Any) -> tuple[Any, list[Any]]:
    """The type without `Annotated` and `| None`, and what it was annotated with."""
    if get_origin(annotation) in (Annotated, Required, NotRequired):
        inner, *outer = get_args(annotation)
        bare, extras = unwrap(inner)
        for extra in outer:
            extras += extra.metadata if isinstance(extra, FieldInfo) else [extra]
        return bare, extras
    alternatives = [member for member in members(annotation) if member is not NoneType]
    if len(alternatives) == 1 and alternatives[0] is not annotation:
        return unwrap(alternatives[0])
    return annotation, []


def limit_in(extras: Sequence[Any], name: str) -> Any:
    """A constraint such as `ge` or `max_length`, if one of the annotations sets it."""
    found = (getattr(extra, name, None) for extra in reversed(extras))
    return next((limit for limit in found if limit is not None), None)


def _simple(kind: type) -> FieldType:
    return next((name for base, name in _SIMPLE.items() if issubclass(kind, base)), "text")


def _parts(record: type, depth: int) -> Iterator[Part]:
    for name, info, required in _declared(record):
        annotation = info.rebuild_annotation()
        labels = [extra for extra in unwrap(annotation)[1] if isinstance(extra, Text)]
        label = labels[-1] if labels else as_text(info.title) if info.title else in_words(name)
        yield Part(info.alias or name, label, annotation, required, shape_of(annotation, depth))


def _declared(record: type) -> Iterator[tuple[str, FieldInfo, bool]]:
    if issubclass(record, BaseModel) and not issubclass(record, RootModel):
        yield from ((name, info, info.is_required()) for name, info in record.model_fields.items())
    elif dataclasses.is_dataclass(record):
        hints = _hints(record)
        for field in (field for field in dataclasses.fields(record) if field.init):
            info = FieldInfo.from_annotated_attribute(hints.get(field.name, Any), field)
            yield field.name, info, info.is_required()
    elif is_typeddict(record):
        required = vars(record)["__required_keys__"]
        for name, hint in _hints(record).items():
            yield name, FieldInfo.from_annotation(hint), name in required


def _hints(record: type) -> dict[str, Any]:
    try:
        return get_type_hints(record, include_extras=True)
    except NameError:
        # A name that is local to a function. Pydantic still validates the field.
        return {}
