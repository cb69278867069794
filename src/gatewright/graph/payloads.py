"""A payload's digest: what a yes is bound to."""

import dataclasses
import hashlib
import json
from collections.abc import Callable, Mapping, Set
from datetime import UTC, datetime, time
from decimal import Context, Decimal
from enum import Enum
from functools import cache
from typing import Any, get_type_hints

from pydantic import BaseModel
from pydantic.fields import ComputedFieldInfo
from pydantic_core import to_jsonable_python

from gatewright.graph.classes import Classes, field_names

# Part of every digest. Changing what `canonical` returns voids every yes that is waiting.
_VERSION = "1"
# Wide enough for any float. Written out in full, 1e-999990 would fill a card with zeros.
MAX_EXPONENT = 400
_ENCODER = json.JSONEncoder(sort_keys=True, separators=(",", ":"))
_SCALARS = (str, int, float, Decimal, type(None))


class NotAgreed:
    """Marks a field that travels beside the payload: `version: Annotated[int, NotAgreed]`.

    It may change between the yes and the write without voiding the yes.
    """


def digest(payload: object) -> str:
    """Equal for equal agreements: 299 and 299.00, a set in any order, a renamed class."""
    return f"{_VERSION}:{_hash(canonical(payload))}"


def class_digest(payload: object, classes: Classes) -> str:
    """What `digest` leaves out: which member of a union each part is, and computed fields."""

    def note(part: object) -> object:
        kind: type = type(part)
        is_choice = kind in classes.alternatives and kind not in (int, float, Decimal)
        computed = {name: getattr(part, name) for name in _computed_fields(kind)}
        if not is_choice and not computed:
            return None
        return [classes.names[kind] if is_choice else None, canonical(computed)]

    return _hash(_notes(payload, note))


def zone_digest(payload: object) -> str:
    """Covers the zones of its times, which `digest` takes as instants."""

    def note(part: object) -> object:
        if isinstance(part, datetime | time) and part.tzinfo:
            return getattr(part.tzinfo, "key", None) or str(part.utcoffset())
        return None

    return _hash(_notes(payload, note))


def agreed_names(kind: type) -> tuple[str, ...]:
    """The fields of a model or a dataclass that a yes covers."""
    return () if field_names(kind) is None else _agreed_fields(kind)


def check_number(value: int | float | Decimal) -> Decimal:
    """Raises ValueError for NaN, an infinity, or a number too long to write out."""
    number = Decimal(str(value))
    if not number.is_finite() or abs(number.adjusted()) > MAX_EXPONENT:
        raise ValueError(f"{number:.3g} is not a number that anyone can agree to")
    return number


def canonical(value: object) -> object:
    """Plain JSON in which values of different types stay apart. NaN is a ValueError."""
    match value:
        case Enum():
            return canonical(value.value)
        case None | bool() | str():
            return value
        case int() | float() | Decimal():
            number = check_number(value)
            exact = Context(prec=len(number.as_tuple().digits))
            return {"number": str(number.normalize(exact) or 0)}
        case list() | tuple():
            return [canonical(item) for item in value]
        case Set():
            return {"set": sorted(_dump(canonical(item)) for item in value)}
        case Mapping():
            return {"map": {_dump(canonical(key)): canonical(item) for key, item in value.items()}}
        case datetime() if value.tzinfo:
            return {"time": value.astimezone(UTC).isoformat()}
    if (fields := _agreed_values(value)) is not None:
        return {"fields": {name: canonical(item) for name, item in fields.items()}}
    return {"other": to_jsonable_python(value, bytes_mode="hex")}


def _notes(value: object, note: Callable[[object], object]) -> object:
    """The notes on a value and its agreed parts, each in its place. None if there are none."""
    parts: dict[str, object] = {}
    if isinstance(value, _SCALARS):
        pass
    elif isinstance(value, list | tuple):
        parts = {str(position): _notes(item, note) for position, item in enumerate(value)}
    elif isinstance(value, Set | Mapping):
        for key in value:
            found = _notes((key, value[key]) if isinstance(value, Mapping) else key, note)
            if found is not None:
                parts[_dump([canonical(key), found])] = True
    elif (fields := _agreed_values(value)) is not None:
        parts = {name: _notes(item, note) for name, item in fields.items()}
    parts = {name: found for name, found in parts.items() if found is not None}
    own = note(value)
    return [own, parts] if parts or own is not None else None


def _agreed_values(value: object) -> dict[str, object] | None:
    kind: type = type(value)
    if field_names(kind) is None:
        return None
    fields = {name: getattr(value, name) for name in _agreed_fields(kind)}
    return fields | (getattr(value, "model_extra", None) or {})


@cache
def _computed_fields(kind: type) -> tuple[str, ...]:
    if field_names(kind) is None:
        return ()
    if decorators := getattr(kind, "__pydantic_decorators__", None):
        found = {name: one.info for name, one in decorators.computed_fields.items()}
    else:
        attributes = {name: one for base in kind.__mro__[::-1] for name, one in vars(base).items()}
        found = {name: getattr(one, "decorator_info", None) for name, one in attributes.items()}
    return tuple(
        name
        for name, info in found.items()
        if isinstance(info, ComputedFieldInfo) and not _returns_not_agreed(info.wrapped_property)
    )


def _returns_not_agreed(computed: Any) -> bool:
    function = getattr(computed, "fget", None) or computed.func
    returned = get_type_hints(function, include_extras=True).get("return")
    return NotAgreed in getattr(returned, "__metadata__", ())


@cache
def _agreed_fields(kind: Any) -> tuple[str, ...]:
    if issubclass(kind, BaseModel):
        marks = {name: tuple(field.metadata) for name, field in kind.model_fields.items()}
    else:
        hints = get_type_hints(kind, include_extras=True)
        names = (field.name for field in dataclasses.fields(kind))
        marks = {name: getattr(hints[name], "__metadata__", ()) for name in names}
    return tuple(name for name, metadata in marks.items() if NotAgreed not in metadata)


def _hash(value: object) -> str:
    return hashlib.sha256(_dump(value).encode()).hexdigest()[:32]


def _dump(value: object) -> str:
    return _ENCODER.encode(value)
