"""Templates in several languages, filled with values that are formatted for the reader."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, tzinfo
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from string import Formatter

Catalogue = Mapping[str, Mapping[str, str]]
"""Language, then a built-in text's key or another text's English wording, then the new wording."""


@dataclass(frozen=True)
class Money:
    """An amount that a text shows in its reader's format: `Money(Decimal("299"), "USD")`."""

    amount: Decimal
    currency: str


class Text:
    """Something to say, in English and any other language: `Text("Hi {name}", zh="你好 {name}")`.

    Call it to fill it: `GREETING(name="Ada")`. A value is inserted, never read as a template.
    Money, dates, lists and other texts are formatted for the reader.
    """

    def __init__(self, en: str, /, **translations: str) -> None:
        self.templates: Mapping[str, str] = {"en": en, **translations}
        self.key = en
        self.values: Mapping[str, object] = {}

    def __call__(self, /, **values: object) -> Text:
        filled = copy.copy(self)
        filled.values = {**self.values, **values}
        return filled

    @staticmethod
    def join(parts: Iterable[Text | str], separator: str = "\n") -> Text:
        """One text made of several, a line each unless another separator is given."""
        return Text("{parts}")(parts=_Joined(tuple(parts), separator))

    def __repr__(self) -> str:
        return f"Text({self.render()!r})"

    def render(self, language: str = "en") -> str:
        """The text as a reader of `language` sees it. Handy for testing a node alone."""
        return Wording(language).render(self)


@dataclass(frozen=True)
class _Joined:
    parts: tuple[Text | str, ...]
    separator: str


@dataclass(frozen=True)
class Wording:
    """How one reader is addressed: their language, the project's rewordings, their time zone."""

    language: str = "en"
    catalogue: Catalogue = field(default_factory=dict)
    timezone: tzinfo = UTC
    strict: bool = False
    """A placeholder with no value is an error, and is not shown as it is written."""

    def template(self, text: Text) -> str:
        for language in (self.language, self.language.partition("-")[0], "en"):
            found = self.catalogue.get(language, {}).get(text.key, text.templates.get(language))
            if found is not None:
                return found
        return text.key

    def render(self, value: object) -> str:
        if isinstance(value, str) and not isinstance(value, Enum):
            return value
        if isinstance(value, Text):
            return "".join(
                literal + self._fill(value, name) for literal, name in pieces(self.template(value))
            )
        if isinstance(value, _Joined):
            return value.separator.join(map(self.render, value.parts))
        if isinstance(value, Enum):
            # It is translated under the same key as its line in a menu.
            text = as_text(self.render(value.value))
            text.key = in_words(value.name or "").key
            return self.render(text)
        if isinstance(value, Money | date | list | tuple):
            return self._localise(value)
        return str(value)

    def translations(self, value: object) -> dict[str, str]:
        """The words in each built-in or catalogue language, where they differ from these."""
        own, languages = self.render(value), dict.fromkeys(("en", "zh", *self.catalogue))
        found = {tag: replace(self, language=tag, strict=False).render(value) for tag in languages}
        return {tag: words for tag, words in found.items() if words != own}

    def _fill(self, text: Text, name: str | None) -> str:
        if name is None:
            return ""
        if name in text.values:
            return self.render(text.values[name])
        if self.strict:
            raise ValueError(
                f"{self.template(text)!r} needs {name}, but is given {sorted(text.values)}. "
                "Correct the placeholder, or pass its value."
            )
        return f"{{{name}}}"

    def _localise(self, value: Money | date | list[object] | tuple[object, ...]) -> str:
        from babel import dates, lists, numbers

        locale = self.language.replace("-", "_")
        if isinstance(value, Money):
            # Unrounded: a confirmation must not show 80.00 for a payload of 80.004.
            return numbers.format_currency(
                value.amount, value.currency, locale=locale, decimal_quantization=False
            )
        if isinstance(value, datetime):
            local = value.astimezone(self.timezone) if value.tzinfo else value
            # Babel's short form is 3/1/27, which people read as different days.
            return (
                str(dates.get_datetime_format("medium", locale=locale))
                .replace("'", "")
                .format(
                    dates.format_time(value, "short", tzinfo=self.timezone, locale=locale),
                    self.render(local.date()),
                )
            )
        if isinstance(value, date):
            return dates.format_date(value, "medium", locale=locale)
        return lists.format_list([self.render(item) for item in value], locale=locale)


@lru_cache(maxsize=4096)
def pieces(template: str) -> tuple[tuple[str, str | None], ...]:
    """A template as pairs of literal text and the placeholder after it."""
    return tuple((literal, name) for literal, name, _, _ in Formatter().parse(template))


def as_text(text: Text | str) -> Text:
    """A plain string is literal text: its braces are not placeholders."""
    return text if isinstance(text, Text) else Text(text.replace("{", "{{").replace("}", "}}"))


def in_words(name: str) -> Text:
    return as_text(name.replace("_", " ").strip().capitalize())
