"""What a type refuses: its bounds, patterns, choices and validators, in a form that compares."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from gatewright.graph.declarations import members
from gatewright.review.analysis.bodies import hints_of

_LOWER, _UPPER = ("gt", "ge", "min_length"), ("lt", "le", "max_length")
_EXACT = ("pattern", "multiple_of", "strict", "max_digits", "decimal_places", "allow_inf_nan")
_SIGNS = {"gt": ">", "ge": "≥", "lt": "<", "le": "≤", "min_length": "len ≥", "max_length": "len ≤"}


class Limit(BaseModel):
    """`place` is a field, as `Class.name`, or empty for the value itself."""

    place: str
    name: str
    shown: str
    rank: Decimal | None = None
    choices: list[str] | None = None
    """The types and constants that are taken, each as `type` or `type:constant`."""

    def implies(self, other: "Limit") -> bool:
        """Whether all that passes this limit passes the other."""
        if self.place != other.place:
            return False
        if self.choices is not None and other.choices is not None:
            wide = {*other.choices}
            return "Any" in wide or all({c, c.partition(":")[0]} & wide for c in self.choices)
        if self.rank is None or other.rank is None:
            return (self.name, self.shown) == (other.name, other.shown)
        alike = self.name == other.name or {self.name, other.name} in ({"gt", "ge"}, {"lt", "le"})
        mine, its = (
            (x.rank if x.name in _LOWER else -(x.rank or 0), x.name in ("gt", "lt"))
            for x in (self, other)
        )
        return alike and mine >= its


def limits_of(annotation: Any) -> list[Limit]:
    """Where one limit is given twice the last counts, as it does in Pydantic."""
    return list({(x.place, x.name): x for x in _limits(annotation, "", set())}.values())


def without_bounds(annotation: Any) -> Any:
    """The type without its descriptions, and without the bounds that `limits_of` can order."""
    if get_origin(annotation) is not Annotated:
        return annotation
    base, *extras = get_args(annotation)
    kept = [
        extra
        for extra in _flat(extras)
        if not type(extra).__module__.startswith("annotated_types")
        or all(_rank(getattr(extra, name, None)) is None for name in _SIGNS)
    ]
    kept += [x.discriminator for x in extras if isinstance(x, FieldInfo) and x.discriminator]
    return Annotated[base, *kept] if kept else base


def _limits(annotation: Any, place: str, entered: set[type]) -> Iterator[Limit]:
    choices: list[str] = []
    waiting = list(members(annotation))
    extras: list[object] = []
    while waiting:
        kind = waiting.pop(0)
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is Annotated:
            waiting += members(arguments[0])
            extras += _flat(arguments[1:])
        elif origin is Literal:
            choices += [f"{type(value).__name__}:{value!r}" for value in arguments]
        elif isinstance(kind, type) and issubclass(kind, Enum):
            choices += [f"{type(each.value).__name__}:{each.value!r}" for each in kind]
        elif isinstance(kind, type) and (fields := _fields(kind)) is not None:
            choices.append("object")
            if kind not in entered:
                entered.add(kind)
                for name, field in fields.items():
                    yield from _limits(field, f"{kind.__name__}.{name}", entered)
        else:
            choices.append(str(getattr(origin or kind, "__name__", kind)))
            for at, argument in enumerate(each for each in arguments if each is not ...):
                yield from _limits(argument, f"{place}[{at or ''}]", entered)
    shown = " | ".join(choice.partition(":")[2] or choice for choice in choices)
    yield Limit(place=place, name="type", shown=shown, choices=choices)
    validators: Counter[str] = Counter()
    for extra in extras:
        for name in (*_SIGNS, *_EXACT):
            if (value := getattr(extra, name, None)) is not None:
                written = f"{_SIGNS[name]} {value}" if name in _SIGNS else f"{name}={value}"
                rank = _rank(value) if name in _SIGNS else None
                yield Limit(place=place, name=name, shown=written, rank=rank)
        if (kind := type(extra).__name__).endswith(("Validator", "Predicate")):
            validators[kind] += 1
            yield Limit(place=place, name=f"{kind} {validators[kind]}", shown=kind)


def _fields(kind: type) -> dict[str, Any] | None:
    if issubclass(kind, BaseModel):
        return {name: Annotated[f.annotation, f] for name, f in kind.model_fields.items()}
    return hints_of(kind) if dataclasses.is_dataclass(kind) else None


def _flat(extras: Iterable[Any]) -> Iterator[Any]:
    for extra in extras:
        if isinstance(extra, FieldInfo):
            yield from _flat(extra.metadata)
        elif getattr(extra, "__is_annotated_types_grouped_metadata__", False):
            yield from _flat(extra)
        elif extra is not None:
            yield extra


def _rank(value: object) -> Decimal | None:
    match value:
        case int() | float() | Decimal():
            return number if (number := Decimal(str(value))).is_finite() else None
        case datetime():
            return _rank(value.timestamp())
        case date():
            return _rank(value.toordinal())
        case time() if value.tzinfo is None:
            return _rank(datetime.combine(date.min, value) - datetime.min)  # noqa: DTZ901
        case timedelta():
            return _rank(value.total_seconds())
    return None
