"""What JSON cannot say about a value: which member of a union it is, and its time zone.

A value is compared with what comes back from its JSON. Each difference of class or zone is noted
as a repair, which is stored beside the JSON and applied on reading. Any other difference is data
that JSON leaves out, such as a secret. That is never stored, so it is an error.
"""

from collections import deque
from collections.abc import Mapping, Set
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from decimal import Decimal
from enum import Enum
from functools import cache
from types import NoneType
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, TypeAdapter
from pydantic_core import TzInfo, from_json, to_json

from gatewright.graph.classes import Classes, fields_of
from gatewright.graph.payloads import check_number

Repair = dict[str, Any]
"""`is` names the class that must be found, `parts` repairs fields or items, and `zone` and `fold`
belong to a time. `class` replaces what is found by its `items`, or by its `json` and `then`."""

_NUMBERS = (int, float, Decimal)
_COLLECTIONS = (list, tuple, set, frozenset, dict)
_SCALARS = (NoneType, bool, str, int, float)
_BUILT_IN: dict[str, type] = {f"={kind.__name__}": kind for kind in (*_COLLECTIONS, *_SCALARS)}
_BUILT_IN_NAMES = {kind: name for name, kind in _BUILT_IN.items()}


class NotWhole(TypeError):
    """The value cannot be brought back as it went in."""


def dump(adapter: TypeAdapter[Any], value: object) -> bytes:
    return adapter.dump_json(value, warnings=False, round_trip=True, by_alias=True)


def find(value: Any, back: Any, classes: Classes, where: str = "it") -> Repair:
    """How to turn `back` into `value`. Empty if they are the same."""
    kind = type(value)
    if kind is str and type(back) is str and value == back:
        return {}
    if kind in _NUMBERS and type(back) in _NUMBERS:
        # A number takes its declared type, as it does in pydantic: `sum([])` for a Decimal.
        if check_number(value) != check_number(back):
            raise NotWhole(f"{where} is changed or left out")
        return {}
    if kind is not type(back) and not _stands_for(value, back, classes):
        return _replacement(value, classes, where)
    repair = _find_inside(value, back, classes, where)
    if kind in classes.alternatives and kind not in _BUILT_IN_NAMES and "class" not in repair:
        # The JSON fits today's first choice by luck, which a deploy can change.
        repair["is"] = classes.names[kind]
    return repair


def apply(repair: Repair, back: Any, classes: Classes) -> Any:
    """Raises LookupError or ValueError where today's types no longer fit the repair."""
    if "class" in repair:
        kind = _BUILT_IN.get(repair["class"]) or classes.named[repair["class"]]
        if "items" in repair:
            return kind(apply(item, None, classes) for item in repair["items"])
        fresh = _adapter(kind).validate_json(to_json(repair["json"]))
        return apply(repair.get("then", {}), fresh, classes)
    if "is" in repair and classes.named[repair["is"]] is not type(back):
        raise LookupError(repair["is"])
    if "fold" in repair:
        if not isinstance(back, datetime | time):
            raise LookupError("fold")
        zone = _zone_named(repair["zone"]) if "zone" in repair else back.tzinfo
        if isinstance(back, datetime) and back.tzinfo and "local" in repair:
            back = datetime.fromisoformat(repair["local"])
        return back.replace(tzinfo=zone, fold=repair["fold"])
    if "parts" not in repair:
        return back
    if (fields := fields_of(back)) is not None:
        extra = getattr(back, "__pydantic_extra__", None) or {}
        # `back` was made just now and nobody else holds it, so a frozen one may be completed.
        for name in repair["parts"].keys() & fields:
            part = apply(repair["parts"][name], fields[name], classes)
            if name in extra:
                extra[name] = part
            else:
                object.__setattr__(back, name, part)
        return back
    if not isinstance(back, dict | list | tuple | deque):
        raise LookupError("parts")
    keys: list[Any] = list(back if isinstance(back, dict) else range(len(back)))
    items = list(back) if isinstance(back, tuple) else back
    for position, part in repair["parts"].items():
        key = keys[int(position)]
        items[key] = apply(part, items[key], classes)
    return getattr(back, "_make", tuple)(items) if isinstance(back, tuple) else items


def _stands_for(value: object, back: object, classes: Classes) -> bool:
    """Whether it is an undeclared variety of a built-in, such as a defaultdict for a dict."""
    kind = type(value)
    if kind in classes.names or kind in _BUILT_IN_NAMES:
        return False
    if isinstance(value, Enum) and Any in classes.names:
        return False
    wanted = Mapping if type(back) is dict else type(back)
    return type(back) in _BUILT_IN_NAMES and isinstance(value, wanted)


def _find_inside(value: Any, back: Any, classes: Classes, where: str) -> Repair:
    pairs: list[tuple[str, Any, Any]]
    if (fields := fields_of(value)) is not None:
        others = fields_of(back) or {}
        if fields.keys() != others.keys():
            raise NotWhole(f"{where} has fields that are left out")
        if isinstance(value, BaseModel):
            _check_hidden_fields(value, back, where)
        pairs = [(name, field, others[name]) for name, field in fields.items()]
    elif isinstance(value, datetime | time):
        return _find_zone(value, back, where)
    elif isinstance(value, Set):
        twins = {item: item for item in back}
        is_same = value == back and not any(find(one, twins[one], classes, where) for one in value)
        return {} if is_same else _replacement(value, classes, where)
    elif isinstance(value, Mapping | list | tuple | deque):
        if isinstance(value, Mapping):
            if len(value) != len(back) or find([*value], [*back], classes, where):
                return _replacement(value, classes, where)
            value, back = value.values(), back.values()
        if len(value) != len(back):
            raise NotWhole(f"{where} has items that are left out")
        pairs = [(str(n), *pair) for n, pair in enumerate(zip(value, back, strict=True))]
    elif value == back:
        return {}
    else:
        raise NotWhole(f"{where} is changed or left out")
    parts = {
        name: repair
        for name, one, other in pairs
        if (repair := find(one, other, classes, f"{where}.{name}"))
    }
    return {"parts": parts} if parts else {}


def _check_hidden_fields(value: BaseModel, back: BaseModel, where: str) -> None:
    if value.__pydantic_private__ != back.__pydantic_private__:
        raise NotWhole(f"{where} has a private attribute that is left out")
    for name in _excluded(type(value)):
        if getattr(value, name) != getattr(back, name):
            raise NotWhole(f"{where}.{name} is excluded")


def _replacement(value: Any, classes: Classes, where: str) -> Repair:
    kind: type = type(value)
    if (name := _BUILT_IN_NAMES.get(kind) or classes.names.get(kind)) is None:
        raise NotWhole(f"{where} is of the class {kind.__name__}, which its type does not name")
    if kind in _COLLECTIONS:
        items = value.items() if kind is dict else value
        return {"class": name, "items": [_replacement(item, classes, where) for item in items]}
    text = dump(_adapter(kind), value)
    back = _adapter(kind).validate_json(text)
    if type(back) is not kind or (then := find(value, back, classes, where)).get("class"):
        raise NotWhole(f"{where} is changed")
    return {"class": name, "json": from_json(text, allow_inf_nan=False), "then": then}


def _find_zone(value: datetime | time, back: datetime | time, where: str) -> Repair:
    same_clock = value.replace(tzinfo=None) == back.replace(tzinfo=None)
    if not same_clock and value != back:
        raise NotWhole(f"{where} is changed or left out")
    zone = None if value.tzinfo is None else _name_of_zone(value.tzinfo, where)
    if same_clock and not isinstance(zone, str) and value.utcoffset() == back.utcoffset():
        return {"fold": 1} if value.fold else {}
    repair: Repair = {"zone": zone, "fold": value.fold}
    return repair if same_clock else {**repair, "local": value.replace(tzinfo=None).isoformat()}


def _name_of_zone(zone: tzinfo, where: str) -> str | float:
    """A key of the time zone database, or a fixed offset in seconds."""
    if isinstance(zone, ZoneInfo) and zone.key:
        return zone.key
    if (offset := zone.utcoffset(None)) is None and not isinstance(zone, TzInfo):
        raise NotWhole(f"{where} is in a time zone that is no named ZoneInfo")
    return (offset or timedelta()).total_seconds()


def _zone_named(name: str | float | None) -> tzinfo | None:
    if isinstance(name, str):
        return ZoneInfo(name)
    return None if name is None else timezone(timedelta(seconds=name)) if name else UTC


@cache
def _excluded(kind: Any) -> tuple[str, ...]:
    return tuple(name for name, field in kind.model_fields.items() if field.exclude)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
