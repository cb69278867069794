"""A time of day, alone or with its day. "At 4" may be morning or afternoon, so it is neither."""

import re
from collections.abc import Iterator
from datetime import datetime, time

from gatewright.language.days import dates_in
from gatewright.language.filler import (
    LONGEST_ANSWER,
    VALUE,
    Question,
    is_filler,
    only_value,
    plain,
)
from gatewright.language.numerals import SMALL, SMALL_ZH, small_value

# The hours of the day that each word can go with.
_PERIODS = {
    "am": range(12),
    "pm": range(12, 24),
    "morning|早上|早晨|清晨|上午|早": range(1, 12),
    "noon|中午": range(11, 15),
    "afternoon|下午|午后": range(12, 20),
    "evening|傍晚": range(15, 24),
    # An hour past midnight is left out: people disagree on which day it belongs to.
    "night|tonight|晚上|夜里|晚": range(17, 24),
    "凌晨": range(7),
}
_PART = "morning|afternoon|evening|night|tonight"
_HOUR = rf"(?P<hour>{SMALL})"
_CLOCKS = (
    r"(?P<hour>\d\d?)(?P<colon>:)(?P<minute>\d\d)(?::(?P<second>\d\d))?(?: ?(?:hrs|hours|h))?",
    r"(?P<hour>\d\d?)[. ]?(?P<minute>\d\d)(?= ?[ap]\.?m)",
    rf"{_HOUR}(?P<oclock> ?o['\" ]? ?clock)?",
    rf"(?P<hour>(?=[a-z]){SMALL})[ -](?P<minute>(?:oh |(?=[a-z]+(?:teen|ty)|ten)){SMALL})",
    rf"(?:an? )?(?P<minute>half|quarter|{SMALL}(?= min)|(?:twenty[ -])?five|ten|twenty)"
    rf"(?: min(?:ute)?s?)? (?P<way>past|after|(?<!half )(?:to|till|before)) {_HOUR}"
    r"(?: ?o['\" ]? ?clock)?",
)
_ENGLISH = [
    re.compile(
        rf"(?<![a-z\d:./-])(?:(?P<lead>{_PART}),? (?:at |around |about )?)?{clock}"
        r"(?: ?(?P<half>[ap])\.? ?m\b\.?)?"
        rf"(?:,? (?:in the |at |this )?(?P<period>{_PART}|noon))?(?![a-z\d]|[:./-]\d)"
    )
    for clock in _CLOCKS
]
_CHINESE = re.compile(
    r"(?:(?P<period>早上|早晨|清晨|上午|中午|下午|午后|傍晚|晚上|夜里|凌晨|[早晚](?!一点))的? ?)?"
    rf"(?<!\d)(?P<hour>{SMALL_ZH}) ?(?:(?P<oclock>[点时])钟?|(?P<colon>:)(?=\d\d))"
    rf"(?:整|(?P<minute>半|[一三]刻|(?=\d\d|零|.?十|.分){SMALL_ZH})分?钟?)?"
)
_NAMED = re.compile(r"(?<![a-z])(?:(?:12 )?(?P<midnight>midnight)|noon|midday)(?![a-z])|正午")
_MINUTES = {"half": 30, "半": 30, "quarter": 15, "一刻": 15, "三刻": 45}
# With no word for the part of the day, earlier hours than these are as often meant for the evening.
_FIRST_WRITTEN_HOUR, _FIRST_SPOKEN_HOUR = 8, 10


def read_time(text: str, question: Question = Question()) -> time | None:  # noqa: B008 (frozen)
    """The one time that the whole message names: "half past 4 in the evening", 下午3点."""
    text = plain(text)
    if len(text) > LONGEST_ANSWER:
        return None
    return only_value(text, _times_in(text), "when", question)


def read_datetime(text: str, question: Question) -> datetime | None:
    """A day with a time, in the reader's zone. None where a clock change skips or repeats it."""
    text = plain(text)
    # People disagree on which day a midnight belongs to.
    if len(text) > LONGEST_ANSWER or question.now is None or "midnight" in text:
        return None
    days = sorted(dates_in(text, question), key=lambda each: each[0] - each[1])
    for start, end, day in days:
        # "Tonight" and 明早 name the part of the day too.
        part = re.search(f"(?:{_PART}|[早晚])$", text[start:end])
        rest = (
            f"{text[:start]}{VALUE}{' ' * part[0].isascii() + part[0] if part else ''}{text[end:]}"
        )
        first, last, clock = max(_times_in(rest), key=lambda t: t[1] - t[0], default=(0, 0, None))
        if day and clock and is_filler(f"{rest[:first]}{VALUE}{rest[last:]}", "when", question):
            moment = datetime.combine(day, clock, question.now.tzinfo)
            return moment if moment.utcoffset() == moment.replace(fold=1).utcoffset() else None
    return None


def _times_in(text: str) -> Iterator[tuple[int, int, time | None]]:
    for named in _NAMED.finditer(text):
        yield *named.span(), time(0 if named["midnight"] else 12)
    for pattern in (*_ENGLISH, _CHINESE):
        for match in pattern.finditer(text):
            if (
                (clock := _time_of(match.groupdict()))
                or not match[0].isalnum()
                or not match[0].isascii()
            ):
                yield *match.span(), clock


def _time_of(parts: dict[str, str | None]) -> time | None:
    typed, minutes = parts["hour"] or "", parts.get("minute") or "0"
    hour = small_value(typed)
    minute = _MINUTES.get(minutes) or small_value(minutes)
    words = [parts.get("lead"), parts["period"], parts.get("half") and f"{parts['half']}m"]
    periods = [hours for names, hours in _PERIODS.items() for w in words if w in names.split("|")]
    if periods:
        readings = {hour % 12, hour % 12 + 12} if 1 <= hour <= 12 else {hour}
        hours = readings.intersection(*periods)
    elif parts.get("colon"):
        hours = {hour} if hour >= _FIRST_WRITTEN_HOUR or typed.startswith("0") else set()
    else:
        is_a_time = parts.get("oclock") or parts.get("minute")
        hours = {hour} if is_a_time and hour >= _FIRST_SPOKEN_HOUR else set()
    second = int(parts.get("second") or 0)
    if len(hours) != 1 or hour > 23 or minute > 59 or second > 59:
        return None
    earlier = parts.get("way") in ("to", "till", "before")
    if earlier and hour == 12 and periods:
        return None  # "Quarter to 12 pm" is said of both 11:45 and 23:45.
    if earlier and minutes in ("five", "ten") and minute < hour:
        return None  # "Five to six" may be a span of hours.
    return time(*divmod((hours.pop() * 60 + (-minute if earlier else minute)) % 1440, 60), second)
