"""What a comparison reports, and the phrases that its sentences share."""

from datetime import timedelta
from typing import Literal, get_args

from pydantic import BaseModel, Field, computed_field

from gatewright.review.diagrams.picture import Picture
from gatewright.review.diff.fingerprint import Code

Level = Literal["weakened", "risky", "stricter", "behaviour", "cosmetic"]
LEVELS: tuple[Level, ...] = get_args(Level)
"""Worst first. A change to a guard is `weakened` unless it can be shown not to be."""

HEADINGS: dict[Level, str] = {
    "weakened": "Guards weakened",
    "risky": "Look closely",
    "stricter": "Guards tightened",
    "behaviour": "Other changes of behaviour",
    "cosmetic": "Names and wording",
}

Finding = tuple[Level, str]
Outcome = Literal["carries_on", "asked_again", "ends"]


class Change(BaseModel):
    """`places` are the nodes concerned, as `workflow` or `workflow/node id`."""

    level: Level
    message: str
    places: list[str]

    @property
    def workflows(self) -> list[str]:
        return list(dict.fromkeys(place.partition("/")[0] for place in self.places))


class PausedRun(BaseModel):
    """What follows, under the new definition, if its open request gets its yes or its answer."""

    conversation: str
    workflow: str
    request: str
    kind: str
    outcome: Outcome
    next_wait: str | None
    """The node where it would wait next."""

    @property
    def fate(self) -> str:
        if self.outcome == "carries_on":
            where = "at" if self.kind == "question" else "to"
            return f"carries on {where} {self.next_wait}" if self.next_wait else "carries on"
        return "ends" if self.outcome == "ends" else f"is asked again at {self.next_wait}"


class Comparison(BaseModel):
    """`paused` is None when no database was looked at."""

    against: str
    changes: list[Change]
    paused: list[PausedRun] | None = None
    pictures: dict[str, dict[str, Picture]] = Field(default={}, exclude=True)
    """By changed workflow and language, with added, removed and changed nodes marked."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def weakened(self) -> bool:
        return any(change.level == "weakened" for change in self.changes)


def what_differs(old: Code, new: Code) -> str:
    """The constants and helpers that make two versions differ, in brackets."""
    differences = []
    for name, part in new.parts.items():
        before = old.parts.get(name)
        if before and before.digest != part.digest:
            if before.shown and part.shown:
                differences.append(f"{name}: {before.shown} → {part.shown}")
            elif name != new.name:
                differences.append(f"in {name}")
    if not differences and old.bound and new.bound and old.bound.limit != new.bound.limit:
        differences.append(f"{old.bound.limit} → {new.bound.limit}")
    return f" ({'; '.join(sorted(differences)[:4])})" if differences else ""


def duration(span: timedelta, language: str = "en") -> str:
    """In the largest unit that gives it exactly."""
    from babel.units import format_unit

    seconds = span.total_seconds()
    units = {"day": 86400, "hour": 3600, "minute": 60}
    unit = next((unit for unit, size in units.items() if seconds % size == 0), "second")
    amount = seconds / units.get(unit, 1)
    return format_unit(amount, f"duration-{unit}", locale=language.replace("-", "_"))
