"""A length of time in words."""

from datetime import timedelta

from gatewright.language.text import Text


def span_of(span: timedelta) -> Text:
    return Text(duration(span), zh=duration(span, "zh"))


def duration(span: timedelta, language: str = "en") -> str:
    """In the largest unit that gives it exactly."""
    from babel.units import format_unit

    seconds = span.total_seconds()
    units = {"day": 86400, "hour": 3600, "minute": 60}
    unit = next((unit for unit, size in units.items() if seconds % size == 0), "second")
    amount = seconds / units.get(unit, 1)
    return format_unit(amount, f"duration-{unit}", locale=language.replace("-", "_"))
