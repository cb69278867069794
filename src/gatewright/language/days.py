"""Days as people name them, in English and Chinese, counted from today."""

import calendar
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Literal, NamedTuple

from gatewright.language.filler import LONGEST_ANSWER, Question, only_value, plain
from gatewright.language.numerals import ORDINAL, SMALL, SMALL_ZH, small_value

Span = tuple[date, date]


class _View(NamedTuple):
    today: date
    looks: Literal["ahead", "back"] | None


_Rule = Callable[[re.Match[str], _View], Span | None]

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
_STEPS = {"last": -1, "上": -1, "上上": -2, "去": -1, "next": 1, "下": 1, "下下": 2, "明": 1}

_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
# After a number or "in", "may" is the verb unless the phrase ends there.
_NOT_THE_VERB = r"(?!may (?:i|we|you|be|have|not|need|also|still|arrive|come|get|ship|take)\b)"
_DAY = rf"(?P<day>{ORDINAL}|[0-9]{{1,2}})"
_YEAR = r"(?:(?:,? (?:of )?|-)(?P<year>(?:19|20)\d\d|(?:this|next|last)(?= year))(?: year)?)?"
_WEEKDAY = r"(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_SHORT_WEEKDAY = r"(?P<weekday>(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)"
_COUNT = rf"(?P<count>{SMALL}|an?)"
_PAST = "(?P<which>last|this)"
_COUNT_ZH = rf"(?P<count>{SMALL_ZH})"
_WEEK_ZH = r"(?:周|星期|礼拜)"
_PAST_ZH = r"(?P<which>(?<![马晚早网])上上?|这|本)个?"
_NEXT_ZH = r"(?P<which>(?<!一)下下?)个?"
_WEEKDAY_ZH = r"(?P<weekday>[一二三四五六日天1-7])(?![共起直气\d])"
_YEAR_ZH = r"(?:(?P<year>\d{4}|去|今|明) ?年 ?)?"
_PART_OF_DAY = re.compile(r" (?:morning|afternoon|evening|night)\b|[上中下]午|[早晚]上")
_DAY_ZH = rf"(?P<day>{SMALL_ZH})"


@dataclass(frozen=True)
class NamedDays:
    """Words that name a day or a span of days, and where they stand in the text."""

    words: str
    before: str
    after: str

    def span(self, today: date) -> tuple[date, date] | None:
        """The first and the last day. None for 30 February, and for the two readings of 03/04."""
        found = _first(self.words)
        return _resolve(*found, _View(today, "back")) if found else None


def find_past_days(text: str) -> NamedDays | None:
    """The first words in a sentence that name past days: "last week", "3 May", 前天.

    A weekday, or a date with no year, is the latest such day up to today.
    """
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    if (found := _first(text)) is None:
        return None
    return NamedDays(found[0][0], text[: found[0].start()], text[found[0].end() :])


def _first(text: str) -> tuple[re.Match[str], _Rule] | None:
    found = _matches(text, _rules(_ANY_TIME))
    return min(found, key=lambda each: (each[0].start(), -each[0].end()), default=None)


def read_date(text: str, question: Question = Question()) -> date | None:  # noqa: B008 (frozen)
    """The one day that the whole message names: "March 9th", "the day after tomorrow", 下周三."""
    text = plain(text)
    if len(text) > LONGEST_ANSWER:
        return None
    found = (
        (start, part.end() if (part := _PART_OF_DAY.match(text, end)) else end, day)
        for start, end, day in dates_in(text, question)
    )
    return only_value(text, found, "when", question)


def dates_in(text: str, question: Question) -> Iterator[tuple[int, int, date | None]]:
    """Each stretch of a `plain` text that may name a day, with the day if that is beyond doubt."""
    looks = "back" if question.looks_back else question.looks
    now = None if question.needs_year else question.now
    view = _View(now.date() if now else date.min, looks)
    for match, rule in _matches(text, _rules(_ANY_TIME + _ONLY_AS_AN_ANSWER)):
        is_dated = (match.groupdict().get("year") or "").isdecimal()
        span = _resolve(match, rule, view) if now or is_dated else None
        day = span[0] if span and span[0] == span[1] else None
        yield from _with_offset(text, *_with_weekday(text, *match.span(), day))


def _with_weekday(
    text: str, start: int, end: int, day: date | None
) -> tuple[int, int, date | None]:
    """Take in the weekday of "Monday, March 4th". If it is the wrong one, no day is named."""
    weekday = re.search(rf"\b{_SHORT_WEEKDAY}\.?,? (?:the )?$", text[:start]) or re.match(
        rf",? ?\(?{_WEEK_ZH}{_WEEKDAY_ZH}\)?", text[end:]
    )
    weekday = weekday or re.match(rf",? \(?{_WEEKDAY}\)?", text[end:])
    if not weekday:
        return start, end, day
    day = day if day and day.weekday() == _weekday(weekday) else None
    leads = weekday.string == text[:start]
    return (weekday.start(), end, day) if leads else (start, end + weekday.end(), day)


def _with_offset(
    text: str, start: int, end: int, day: date | None
) -> Iterator[tuple[int, int, date | None]]:
    yield start, end, day
    english = rf"\b(?:{_COUNT}|the) (?P<unit>day|week)s? (?P<way>after|from|before) (?:the )?$"
    # 周五前三天 is left out: it may be all three days.
    chinese = rf"的?(?P<way>[之以往][前后]|[前后](?=一天))的?{_COUNT_ZH}个?(?P<unit>天|{_WEEK_ZH})"
    if offset := re.search(english, text[:start]):
        start = offset.start()
    elif offset := re.match(chinese, text[end:]):
        end += offset.end()
    if offset and day and date.min.year + 20 < day.year < date.max.year - 20:
        days = small_value(offset["count"] or "a") * (1 if offset["unit"] in ("day", "天") else 7)
        backwards = offset["way"].endswith(("before", "前"))
        yield start, end, day + timedelta(-days if backwards else days)


def _matches(
    text: str, rules: Sequence[tuple[re.Pattern[str], _Rule]]
) -> Iterator[tuple[re.Match[str], _Rule]]:
    return ((match, rule) for pattern, rule in rules if (match := pattern.search(text)))


def _resolve(match: re.Match[str], rule: _Rule, view: _View) -> Span | None:
    try:
        return rule(match, view)
    except ValueError:
        return None


def _month_number(word: str) -> int:
    name = word[:3].lower()
    return _MONTHS.index(name) + 1 if name in _MONTHS else small_value(word)


def _steps(match: re.Match[str]) -> int:
    """How many weeks or months from the present one. A count is of those that have passed."""
    if count := match.groupdict().get("count"):
        return -small_value(count)
    return _STEPS.get(match["which"].lower(), 0)


def _weekday(match: re.Match[str]) -> int:
    word = match["weekday"].lower()
    if word[:3] in _WEEKDAYS:
        return _WEEKDAYS.index(word[:3])
    return 6 if word in "日天" else small_value(word) - 1


def _from(day: date, first: int = 0, last: int | None = None) -> Span:
    return day + timedelta(first), day + timedelta(first if last is None else last)


def _fixed(first: int, last: int | None = None) -> _Rule:
    return lambda match, view: _from(view.today, first, last)


def _counted(days: int) -> _Rule:
    return lambda match, view: _from(view.today, days * small_value(match["count"]))


def _past_days(match: re.Match[str], view: _View) -> Span:
    return _from(view.today, -small_value(match["count"]), 0)


def _nearest_weekday(match: re.Match[str], view: _View) -> Span | None:
    ahead = (_weekday(match) - view.today.weekday()) % 7
    if view.looks == "back":
        return _from(view.today, -(-ahead % 7))
    # Said on a Friday, "Friday" may be today or a week away.
    return _from(view.today, ahead) if ahead or match[0].startswith("this") else None


def _last_weekday(match: re.Match[str], view: _View) -> Span:
    return _from(view.today, -((view.today.weekday() - _weekday(match)) % 7 or 7))


def _next_weekday(match: re.Match[str], view: _View) -> Span | None:
    """People disagree on "next Friday" while this week's Friday is still to come."""
    ahead = _weekday(match) - view.today.weekday()
    return _from(view.today, ahead + 7) if ahead <= 0 else None


def _weekday_of_week(match: re.Match[str], view: _View) -> Span:
    return _from(view.today, 7 * _steps(match) + _weekday(match) - view.today.weekday())


def _week(match: re.Match[str], view: _View) -> Span | None:
    monday = 7 * _steps(match) - view.today.weekday()
    return _from(view.today, monday, min(monday + 6, 0)) if view.looks == "back" else None


def _weekend(match: re.Match[str], view: _View) -> Span:
    return _from(view.today, -view.today.weekday() - 2, -view.today.weekday() - 1)


def _month_span(year: int, month: int, view: _View) -> Span | None:
    first = date(year, month, 1)
    last = first.replace(day=calendar.monthrange(year, month)[1])
    if view.looks != "back":
        return None
    return first, view.today if first <= view.today <= last else last


def _months_on(today: date, steps: int) -> tuple[int, int]:
    year, month = divmod(today.year * 12 + today.month - 1 + steps, 12)
    return year, month + 1


def _month(match: re.Match[str], view: _View) -> Span | None:
    year, month = _months_on(view.today, _steps(match))
    if day := match.groupdict().get("day"):
        return _from(date(year, month, small_value(day)))
    return _month_span(year, month, view)


def _day_of_month(match: re.Match[str], view: _View) -> Span:
    day, today = small_value(match["day"]), view.today
    steps = -(day > today.day) if view.looks == "back" else day < today.day
    return _from(date(*_months_on(today, steps), day))


def _year(word: str | None, month: int, day: int, view: _View) -> int:
    today = view.today
    if word and not word.isdecimal():
        return today.year + _STEPS.get(word.lower(), 0)
    if word:
        # Two digits are the nearest such year, with more room behind than ahead.
        latest = max(today.year, 2000) + 30
        return int(word) if len(word) == 4 else latest - (latest - int(word)) % 100
    if view.looks == "back":
        return today.year - ((month, day) > (today.month, today.day))
    if (month, day) >= (today.month, today.day):
        return today.year
    if view.looks is None and today.month - month < 6:
        raise ValueError("It may be the one just past, or next year's.")
    return today.year + 1


def _named_month(match: re.Match[str], view: _View) -> Span | None:
    month = _month_number(match["month"])
    return _month_span(_year(match["year"], month, 1, view), month, view)


def _date(match: re.Match[str], view: _View) -> Span:
    month, day = _month_number(match["month"]), small_value(match["day"])
    return _from(date(_year(match["year"], month, day, view), month, day))


def _date_in_either_order(match: re.Match[str], view: _View) -> Span | None:
    month, day = sorted((int(match["first"]), int(match["second"])))
    if month != day and day <= 12:
        return None
    return _from(date(_year(match["year"], month, day, view), month, day))


_Table = tuple[tuple[str, _Rule], ...]
_ANY_TIME: _Table = (
    (r"today|tonight|this (?:morning|afternoon|evening)", _fixed(0)),
    (r"yesterdays?|last night", _fixed(-1)),
    (r"(?:the )?day before yesterday", _fixed(-2)),
    (r"(?:a )?(?:few|couple(?: of)?) days (?:ago|back)|the other day", _fixed(-7, -1)),
    (r"(?:past|last) few days|past week", _fixed(-7, 0)),
    (rf"{_COUNT} days? (?:ago|back)", _counted(-1)),
    (rf"(?:past|last) {_COUNT} days", _past_days),
    (rf"last {_SHORT_WEEKDAY}", _last_weekday),
    (rf"(?:on|this) {_SHORT_WEEKDAY}", _nearest_weekday),
    (rf"(?<!next )(?<!black )(?<!cyber )(?<!by ){_WEEKDAY}", _nearest_weekday),
    (rf"(?:on )?{_WEEKDAY},? (?:of )?{_PAST} week", _weekday_of_week),
    (rf"{_PAST} week,? (?:on )?{_WEEKDAY}", _weekday_of_week),
    (rf"{_PAST} week", _week),
    (rf"{_COUNT} weeks? ago", _week),
    (r"(?:last|over the) weekend", _weekend),
    (rf"(?:{_DAY} (?:of )?)?{_PAST} month", _month),
    (rf"{_COUNT} months? ago", _month),
    (rf"{_MONTH}\.?[ -]?(?:the )?{_DAY}{_YEAR}", _date),
    (rf"{_DAY}(?: (?:day )?of |[ -])?{_NOT_THE_VERB}{_MONTH}{_YEAR}", _date),
    (rf"(?:in|from) {_NOT_THE_VERB}{_MONTH}(?!\.? ?(?:the )?\d\d?(?!\d)){_YEAR}", _named_month),
    (r"(?P<year>(?:19|20)\d\d) ?[-/.] ?(?P<month>\d\d?) ?[-/.] ?(?P<day>\d\d?)", _date),
    (r"(?P<first>\d\d?)/(?P<second>\d\d?)(?:/(?P<year>\d{4}|\d\d))?", _date_in_either_order),
    (r"(?P<first>\d\d?)[-.](?P<second>\d\d?)[-.](?P<year>\d{4})", _date_in_either_order),
    (r"今[天日早晚]", _fixed(0)),
    (r"昨[天日晚]", _fixed(-1)),
    (r"(?<![之以目提])前天", _fixed(-2)),
    (r"大前天", _fixed(-3)),
    (r"前[几两]天|(?<!十)几天前", _fixed(-7, -1)),
    (rf"这[几两]天|最近几天|最?近一个?{_WEEK_ZH}", _fixed(-7, 0)),
    (rf"{_COUNT_ZH} ?天[之以]?前", _counted(-1)),
    (rf"(?:最?近|过去){_COUNT_ZH}天", _past_days),
    (rf"{_PAST_ZH}{_WEEK_ZH}{_WEEKDAY_ZH}", _weekday_of_week),
    (rf"(?<!下)(?<!下个){_WEEK_ZH}{_WEEKDAY_ZH}", _nearest_weekday),
    (rf"{_PAST_ZH}{_WEEK_ZH}", _week),
    (rf"{_COUNT_ZH}个?{_WEEK_ZH}[之以]?前", _week),
    (r"上个?周末", _weekend),
    (rf"{_PAST_ZH}月(?:的?{_DAY_ZH}[号日])?", _month),
    (rf"{_COUNT_ZH}个月[之以]?前", _month),
    (rf"{_YEAR_ZH}(?P<month>{SMALL_ZH}) ?月 ?{_DAY_ZH}(?!\d)(?: ?[号日])?", _date),
    (rf"{_YEAR_ZH}(?P<month>{SMALL_ZH})月份?", _named_month),
)
# The future, and what names a day only when one was asked for: 5号 is also a house number.
_ONLY_AS_AN_ANSWER: _Table = (
    (r"(?:later|earlier) today", _fixed(0)),
    (r"tomorrow|tmrw?|tomm?orr?ow", _fixed(1)),
    (r"(?:the )?day after tomorrow", _fixed(2)),
    (rf"in {_COUNT} days?(?:'? time)?", _counted(1)),
    (rf"in {_COUNT} weeks?(?:'? time)?", _counted(7)),
    (rf"{_COUNT} days? from now", _counted(1)),
    (rf"{_COUNT} weeks? from now", _counted(7)),
    (rf"(?:(?:this )?(?:up)?coming )?{_SHORT_WEEKDAY}", _nearest_weekday),
    (rf"next {_SHORT_WEEKDAY}", _next_weekday),
    (rf"(?:on )?{_SHORT_WEEKDAY},? (?:of )?(?P<which>next) week", _weekday_of_week),
    (rf"(?P<which>next) week(?:'s|,)? (?:on )?{_SHORT_WEEKDAY}", _weekday_of_week),
    (rf"{_DAY} (?:of )?(?P<which>next) month", _month),
    (rf"(?P<which>this|next|last) month,? (?:on )?(?:the )?{_DAY}", _month),
    (rf"(?:(?<=the )|(?=\d))(?P<day>{ORDINAL})(?: of the month)?", _day_of_month),
    (r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)", _date),
    (r"明[天日早晚]", _fixed(1)),
    (r"后天", _fixed(2)),
    (r"大后天", _fixed(3)),
    (rf"{_COUNT_ZH} ?天[之以]?后", _counted(1)),
    (rf"{_COUNT_ZH}个?{_WEEK_ZH}[之以]?后", _counted(7)),
    (rf"{_NEXT_ZH}{_WEEK_ZH}{_WEEKDAY_ZH}", _weekday_of_week),
    # The hour of 周五3点 follows the weekday at once.
    (rf"(?P<which>上|下|这|本)个?{_WEEK_ZH}(?P<weekday>[一二三四五六日天])", _weekday_of_week),
    (rf"{_WEEK_ZH}(?P<weekday>[一二三四五六日天])", _nearest_weekday),
    (rf"{_NEXT_ZH}月的?{_DAY_ZH}[号日]", _month),
    (rf"{_DAY_ZH} ?[号日]", _day_of_month),
)


@cache
def _rules(table: _Table) -> list[tuple[re.Pattern[str], _Rule]]:
    """English words may touch Chinese ones, so `\\b` will not do. No rule starts inside an id."""
    english, chinese = r"(?<![a-z\d#/-])(?:{})(?![a-z\d]|[/:-]\d)", r"(?!(?<=\d)\d)(?:{})"
    return [
        (re.compile((english if pattern.isascii() else chinese).format(pattern), re.I), rule)
        for pattern, rule in table
    ]
