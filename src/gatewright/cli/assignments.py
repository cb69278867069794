"""Flags of the form NAME=VALUE."""

import json
from collections.abc import Sequence

from gatewright.errors import InvalidInput


def read_assignments(flag: str, given: Sequence[str] | None) -> dict[str, object]:
    """A value is text, which its field's type then reads. A list or a record is JSON."""
    values: dict[str, object] = {}
    for assignment in given or ():
        name, equals, value = (part.strip() for part in assignment.partition("="))
        if not name or not equals:
            raise InvalidInput(f"{flag} takes NAME=VALUE, such as {flag} amount=300.")
        if name in values:
            raise InvalidInput(f"{flag} names {name} twice. Give it once.")
        try:
            values[name] = json.loads(value) if value.startswith(("[", "{")) else value
        except (ValueError, RecursionError) as error:
            raise InvalidInput(f"{name} starts like JSON, but is not: {error}.") from None
    return values
