"""When an order was placed, as customers say it."""

import re
from datetime import date

from gatewright import NamedDays, find_past_days

__all__ = ["find_day", "means_latest", "resolve_days"]

_PLACED_BEFORE = re.compile(r"\b(?:ordered|bought|placed|made|from)\b[\w ]{0,20}$", re.IGNORECASE)
_PLACED_AFTER = re.compile(r"['’]s|[早上中下午晚刚才新]*[买下拍订的那这]")
# "The last one" and 最后一个 are left out: they pick from a list.
_LATEST = re.compile(
    r"\b(?:(?:latest|newest|most recent) (?:order|purchase|one)|last (?:order|purchase))\b"
    r"|最[近新]的?[那这]?一?[个笔]?订?单|上一[个笔]?订?单|刚刚?才?下的[那这]?一?[个笔]?订?单",
    re.IGNORECASE,
)


def find_day(text: str) -> str | None:
    """The first words in `text` that name a day, a span of days, or the latest order."""
    if (named := find_past_days(text)) and not _is_a_deadline(named):
        return named.words
    latest = _LATEST.search(text)
    return latest[0] if latest else None


def means_latest(words: str) -> bool:
    """Whether `words` name the latest order, whichever day that was."""
    alone = words.strip().lower() in ("last", "latest", "most recent", "最近", "最新")
    return alone or bool(_LATEST.search(words))


def resolve_days(words: str, today: date) -> tuple[date, date] | None:
    """The first and last day that `words` name, if they name any beyond doubt."""
    named = find_past_days(words)
    return named.span(today) if named else None


def _is_a_deadline(named: NamedDays) -> bool:
    """In "can it ship today?", today is not when the order was placed."""
    if not re.fullmatch("today|tonight|今[天日晚]", named.words, re.IGNORECASE):
        return False
    before, after = named.before, named.after
    return not (_PLACED_BEFORE.search(before) or _PLACED_AFTER.match(after) or not before + after)
