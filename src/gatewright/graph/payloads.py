"""A payload's digest: what a yes is bound to."""

import dataclasses
import hashlib
import json
from collections.abc import Mapping, Set
from datetime import UTC, datetime
from decimal import Context, Decimal
from enum import Enum
from functools import cache
from typing import Any, get_type_hints

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

# Part of every digest. Changing what `canonical` returns voids every yes that is waiting.
_VERSION = "1"


class NotAgreed:
    """Marks a field that travels beside the payload: `version: Annotated[int, NotAgreed]`.

    It may change between the yes and the write without voiding the yes.
    """


def digest(payload: object) -> str:
    """Equal for equal agreements: 299 and 299.00, a set in any order, a renamed class."""
    return f"{_VERSION}:{hashlib.sha256(_dump(canonical(payload)).encode()).hexdigest()[:32]}"


def canonical(value: object) -> object:
    """Plain JSON in which values of different types stay apart. NaN is a ValueError."""
    match value:
        case Enum():
            return canonical(value.value)
        case None | bool() | str():
            return value
        case int() | float() | Decimal():
            number = Decimal(str(value))
            if not number.is_finite():
                raise ValueError(f"{value} is not a number that anyone can agree to")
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
    if isinstance(value, BaseModel) or dataclasses.is_dataclass(value):
        kind: type = type(value)
        fields = {name: getattr(value, name) for name in _agreed_fields(kind)}
        fields.update(getattr(value, "model_extra", None) or {})
        return {"fields": {name: canonical(item) for name, item in fields.items()}}
    return {"other": to_jsonable_python(value, bytes_mode="hex")}


@cache
def _agreed_fields(kind: Any) -> tuple[str, ...]:
    if issubclass(kind, BaseModel):
        marks = {name: tuple(field.metadata) for name, field in kind.model_fields.items()}
    else:
        hints = get_type_hints(kind, include_extras=True)
        names = (field.name for field in dataclasses.fields(kind))
        marks = {name: getattr(hints[name], "__metadata__", ()) for name in names}
    return tuple(name for name, metadata in marks.items() if NotAgreed not in metadata)


def _dump(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))
