"""The parts of a query that vary with its filters."""

import re
from collections.abc import Sequence

_NO_LIMIT = (1 << 63) - 1


class Where:
    """Conditions that must all hold, with their parameters."""

    def __init__(self, condition: str = "1 = 1", *parameters: object) -> None:
        self.sql = condition
        self.parameters = list(parameters)

    def add(self, condition: str, *parameters: object) -> None:
        self.sql += f" AND {condition}"
        self.parameters += parameters

    def equal(self, column: str, value: str | None) -> None:
        if value is not None:
            self.add(f"{column} = ?", value)

    def contains(self, column: str, part: str) -> None:
        self.add(f"{column} LIKE ? ESCAPE '!'", "%{}%".format(re.sub("[%_!]", r"!\g<0>", part)))

    def among(self, column: str, values: Sequence[str] | None) -> None:
        if values is not None:
            self.add(f"{column} IN ({', '.join('?' * len(values)) or 'NULL'})", *values)


def at_most(limit: int | None) -> str:
    return f"LIMIT {_NO_LIMIT if limit is None else min(max(limit, 0), _NO_LIMIT):d}"
