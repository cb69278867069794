"""When an order was placed, as customers say it."""

import re
from datetime import date

from gatewright import NamedDays, find_past_days

__all__ = ["find_day", "means_latest", "resolve_days"]

_PLACED_BEFORE = re.compile(r"\b(?:ordered|bought|placed|made|from)\b[\w ]{0,20}$", re.IGNORECASE)
_PLACED_AFTER = re.compile(r"['’]s|[早上中下午晚刚才新]*[买下拍订的那这]")
# With these beside it, the day only bounds or rules out the one that is meant.
_SHIFTED_BEFORE = re.compile(
    r"(?:\b(?:before|after|since|until|till|than|prior to|not|except|besides)|n['’]?t)"
    r"(?: (?:the|one|order|from|on|of))* $|(?:不是|除了?|早于|晚于|不要)在?$",
    re.IGNORECASE,
)
_SHIFTED_AFTER = re.compile(
    r" or (?:earlier|later|before|after)\b|的?[之以]?[前后外]", re.IGNORECASE
)
# In "it arrived yesterday" and "I called on Monday", the day is that of something else.
_OTHER_EVENT_BEFORE = re.compile(
    r"\b(?!ordered|placed|purchased|booked|dated|need|red\b|bed\b|speed)"
    r"(?:[a-z]+ed|came|got here|spoke|wrote|told|said|broke)"
    r"(?: (?:it|them|you|about|to|on|in|up|here|just))* $",
    re.IGNORECASE,
)
_OTHER_EVENT_AFTER = re.compile(r"[刚才就我]*(?:收到|到货|到的|签收|送到|联系|问|打电话|说)")
# "The last one" and 最后一个 are left out: they pick from a list.
_LATEST = re.compile(
    r"\b(?:(?:latest|newest|most recent) (?:order|purchase|one)|last (?:order|purchase))\b"
    r"|最[近新]的?[那这]?一?[个笔]?订?单|上一[个笔]?订?单|刚刚?才?下的[那这]?一?[个笔]?订?单",
    re.IGNORECASE,
)


def find_day(text: str) -> str | None:
    """The first words in `text` that name a day, a span of days, or the latest order."""
    named = find_past_days(text)
    if named and not (_is_a_deadline(named) or _is_another_day(named)):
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


def _is_another_day(named: NamedDays) -> bool:
    before, after = named.before, named.after
    is_shifted = _SHIFTED_BEFORE.search(before) or _SHIFTED_AFTER.match(after)
    return bool(is_shifted or _OTHER_EVENT_BEFORE.search(before) or _OTHER_EVENT_AFTER.match(after))
