"""Checks on what a host passes in. Each refuses before anything is locked or stored."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from gatewright.errors import ConfigurationError, InvalidInput
from gatewright.graph.table import Table
from gatewright.language.builtin import check_language
from gatewright.runtime.answers import MAX_VALUE_BYTES, parse_whole

MAX_ID = 200
MAX_TEXT = 10_000
MAX_SCREEN_BYTES = 4_000
MAX_INSTRUCTION_BYTES = 6_000


def name(what: str, value: object) -> str:
    if not isinstance(value, str) or not value.strip() or not value.isprintable():
        raise InvalidInput(f"The {what} must be a non-empty string of printable characters.")
    if len(value) > MAX_ID:
        raise InvalidInput(f"The {what} is over {MAX_ID} characters long. Use a shorter one.")
    return value


def text(what: str, value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise InvalidInput(f"The {what} is empty. Send some text.")
    if len(value) > MAX_TEXT:
        raise InvalidInput(f"The {what} is over {MAX_TEXT:,} characters long. Shorten it.")
    # Half of a surrogate pair, as a cut-off emoji leaves, cannot be stored.
    return value.encode(errors="replace").decode().strip()


def reason(value: object) -> str | None:
    return None if value is None or value == "" else text("reason", value)


def roles(value: object) -> list[str]:
    if isinstance(value, str) or not isinstance(value, Iterable | None):
        raise InvalidInput('Pass roles as a list, such as ["supervisor"].')
    return sorted({name("role", role) for role in value or ()})


def flag(what: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise InvalidInput(f"{what} must be True or False, not {type(value).__name__}.")
    return value


def language(value: str | None) -> str | None:
    try:
        return None if value is None else check_language(name("language", value))
    except ValueError as error:
        raise InvalidInput(str(error)) from error


def timezone(value: str | None) -> str | None:
    try:
        return None if value is None else ZoneInfo(name("time zone", value)).key
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise InvalidInput(f"{value!r} is no time zone. Use one such as Asia/Shanghai.") from error


def instructions(value: object) -> str:
    if not isinstance(value, str) or len(value.encode(errors="replace")) > MAX_INSTRUCTION_BYTES:
        raise ConfigurationError(
            f"instructions is one string of up to {MAX_INSTRUCTION_BYTES:,} bytes. Put what "
            "concerns one workflow in its use_when, and a user's data in the summary."
        )
    return value.encode(errors="replace").decode().strip()


def summary(value: Callable[..., object] | None) -> Callable[..., object] | None:
    if value is not None and not callable(value):
        raise ConfigurationError("summary is a function of a Context and a Situation.")
    return value


def mapping(what: str, value: Mapping[str, Any] | None, limit: int) -> dict[str, Any]:
    """The mapping as plain JSON."""
    if not isinstance(value, Mapping | None):
        raise InvalidInput(f"Pass the {what} as a mapping of names to values.")
    try:
        encoded = to_json(dict(value or {}))
        if len(encoded) > limit:
            raise InvalidInput(f"The {what} must fit in {limit:,} bytes of JSON. Send less.")
        plain: dict[str, Any] = from_json(encoded, allow_inf_nan=False)
    except ValueError as error:
        raise InvalidInput(f"The {what} must be plain JSON values: {error}") from error
    return plain


def slots(table: Table, values: Mapping[str, Any] | None) -> dict[str, Any]:
    given = mapping("slots", values, MAX_VALUE_BYTES)
    for slot, value in given.items():
        if slot not in table.slots:
            known = ", ".join(table.slots) or "none"
            raise InvalidInput(f"{table.name} has no slot {slot!r}. Its slots: {known}.")
        try:
            if value is not None:
                parse_whole(table.slots[slot], value)
        except (ValueError, TypeError) as error:
            why = error.errors()[0]["msg"] if isinstance(error, ValidationError) else error
            raise InvalidInput(f"The slot {slot} of {table.name} is not valid: {why}.") from error
    return given
