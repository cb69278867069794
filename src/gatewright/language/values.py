"""A number or a date, as people type it in answer to a question. Every doubt ends in `None`."""

import re
from datetime import date
from typing import Literal

from gatewright.language.script import fold

Notation = Literal["date", "number"]

_DIGITS = re.compile(r"[-−]?\.?\d(?:[\d.,'’]*\d)?")
_PLAIN = re.compile(r"-?(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d+)?")
_SCALES = re.compile(r"(?<![a-z])(?:k|m|bn|hundred|thousand|million|dozen|half)\b|[十百千万亿半]")
_SMALL = {
    word: str(number)
    for words in (
        "one two three four five six seven eight nine ten",
        "一 二 三 四 五 六 七 八 九 十",
    )
    for number, word in enumerate(words.split(), 1)
} | {"两": "2"}
_SMALL_WITH_UNIT = re.compile(rf"({'|'.join(_SMALL)})(?: [a-z]+|[天个件台次位人张只份])?[.。]?")

_MONTHS = "january february march april may june july august september october november december"
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)", r"(?P<month>\d\d?)", r"(?P<year>\d{4})"
_NAME, _NTH = r"(?P<month>[a-z]{3,9})\.?", r"(?:st|nd|rd|th)?"
_DATES = [
    re.compile(rf"(?<![\da-z]){pattern}(?!\d)")
    for pattern in (
        rf"{_YEAR} ?[-/.年] ?{_MONTH} ?[-/.月] ?{_DAY}",
        rf"{_DAY}{_NTH}(?: of)?[ -]{_NAME},?[ -]{_YEAR}",
        rf"{_NAME} {_DAY}{_NTH},? {_YEAR}",
        # Both readings of 01/02/2027 are dates, so it is neither.
        rf"{_DAY}[-/.]{_MONTH}[-/.]{_YEAR}",
        rf"{_MONTH}[-/.]{_DAY}[-/.]{_YEAR}",
    )
]


def read_as(notation: Notation, text: str) -> date | str | None:
    return read_date(text) if notation == "date" else read_number(text)


def read_number(text: str) -> str | None:
    """The one number in "$1,200.50" or "5 days", in plain digits. Not in "12,50" or "5k"."""
    text = fold(text)
    if small := _SMALL_WITH_UNIT.fullmatch(text):
        return None if _SCALES.search(text, small.end(1)) else _SMALL[small[1]]
    found: list[str] = [run.replace("−", "-") for run in _DIGITS.findall(text)]
    if len(found) != 1 or not _PLAIN.fullmatch(found[0]) or _SCALES.search(text):
        return None
    return found[0].replace(",", "")


def read_date(text: str) -> date | None:
    """The one date in "2027/3/1", "1st March 2027" or "2027年3月1日". It must name its year."""
    found = {
        _date_of(**parts.groupdict()) for form in _DATES for parts in form.finditer(fold(text))
    }
    found.discard(None)
    return found.pop() if len(found) == 1 else None


def _date_of(year: str, month: str, day: str) -> date | None:
    named = (number for number, name in enumerate(_MONTHS.split(), 1) if name.startswith(month))
    try:
        return date(int(year), next(named, None) or int(month), int(day))
    except ValueError:
        return None
