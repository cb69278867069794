"""What a card puts to a person besides the payload's values, and so what their yes is bound to."""

from datetime import timedelta
from typing import Any

from gatewright.runtime.record import Record


class Terms(Record):
    """Beside the payload's digest. A yes or a card of storage format 1 has none at first."""

    classes: str
    """A digest of the union members that the payload holds, and of its computed fields."""
    zones: str | None
    """A digest of its times' zones. None for a card of format 1, which did not store them."""
    operations: list[str]
    """The writes that the yes may be spent on."""

    def cover(self, now: "Terms") -> bool:
        return (
            self.classes == now.classes
            and self.zones in (None, now.zones)
            and set(now.operations) <= set(self.operations)
        )


class Demand(Record):
    """An approval that was due when a card was shown. It stays due on a worker that lacks it."""

    role: str
    count: int = 1
    distinct: bool = False
    expires: timedelta
    digest: str
    """Of the payload that it was found to be due for."""
    operations: list[str]


class Amendment(Record):
    """A counter-offer. It holds only for the payload that it was made on."""

    gate: str
    changes: dict[str, Any]
    digest: str
    terms: Terms
