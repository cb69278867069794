"""Days as customers name them, in English and Chinese. They look back: orders lie in the past."""

import calendar
import re
import unicodedata
from collections.abc import Callable
from datetime import date, timedelta

__all__ = ["find_day", "means_latest", "resolve_days"]

Span = tuple[date, date]
Rule = Callable[[re.Match[str], date], Span | None]

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_DIGITS = dict(zip("一二两三四五六七八九", (1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))

_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
# After a number or "in", "may" is the verb unless the phrase ends there.
_NOT_THE_VERB = r"(?!may (?:i|we|you|be|have|not|need|also|still|arrive|come|get|ship|take)\b)"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?P<year>(?:19|20)\d\d))?"
_WEEKDAY = r"(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_SHORT_WEEKDAY = r"(?P<weekday>(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)"
_COUNT = rf"(?P<count>\d{{1,3}}|an?|{'|'.join(_NUMBERS)})"
_ZH_NUMBER = r"(?:\d{1,3}|[二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九])"
_ZH_WEEK = r"(?:周|星期|礼拜)"
_ZH_WHICH = r"(?P<which>(?<![马晚早网])上上?|这|本)个?"
_ZH_WEEKDAY = r"(?P<weekday>[一二三四五六日天1-7])(?![共起直气\d])"
_ZH_YEAR = r"(?:(?P<year>\d{4}|去|今) ?年 ?)?"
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
    if (found := _find(text)) and not _is_a_deadline(found[0]):
        return found[0][0]
    latest = _LATEST.search(text)
    return latest[0] if latest else None


def means_latest(words: str) -> bool:
    """Whether `words` name the latest order, whichever day that was."""
    alone = words.strip().lower() in ("last", "latest", "most recent", "最近", "最新")
    return alone or bool(_LATEST.search(words))


def resolve_days(words: str, today: date) -> tuple[date, date] | None:
    """The first and last day that `words` name. A date with no year is the latest such date.

    None if they name no day, an impossible one (30 February) or an ambiguous one (03/04).
    """
    found = _find(words)
    if found is None:
        return None
    match, rule = found
    try:
        return rule(match, today)
    except ValueError:
        return None


def _is_a_deadline(match: re.Match[str]) -> bool:
    """In "can it ship today?", today is not when the order was placed."""
    if not re.fullmatch("today|tonight|今[天日晚]", match[0], re.IGNORECASE):
        return False
    before, after = match.string[: match.start()], match.string[match.end() :]
    return not (_PLACED_BEFORE.search(before) or _PLACED_AFTER.match(after) or not before + after)


def _find(text: str) -> tuple[re.Match[str], Rule] | None:
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    found = [(match, rule) for pattern, rule in _RULES if (match := pattern.search(text))]
    return min(found, key=lambda each: (each[0].start(), -each[0].end()), default=None)


def _number(word: str) -> int:
    word = word.lower()
    if word.isdecimal():
        return int(word)
    if word in _NUMBERS:
        return _NUMBERS.index(word) + 1
    if word[:3] in _MONTHS:
        return _MONTHS.index(word[:3]) + 1
    if "十" in word:
        tens, ones = word.split("十")
        return _DIGITS.get(tens, 1) * 10 + _DIGITS.get(ones, 0)
    return 1 if word in ("a", "an") else _DIGITS[word]


def _steps_back(match: re.Match[str]) -> int:
    """How many weeks or months before the present one."""
    if count := match.groupdict().get("count"):
        return _number(count)
    return {"last": 1, "上": 1, "上上": 2}.get(match["which"].lower(), 0)


def _weekday(match: re.Match[str]) -> int:
    word = match["weekday"].lower()
    if word[:3] in _WEEKDAYS:
        return _WEEKDAYS.index(word[:3])
    return 6 if word in "日天" else _number(word) - 1


def _back(today: date, earliest: int, latest: int | None = None) -> Span:
    return today - timedelta(earliest), today - timedelta(earliest if latest is None else latest)


def _fixed(earliest: int, latest: int | None = None) -> Rule:
    return lambda match, today: _back(today, earliest, latest)


def _days_ago(match: re.Match[str], today: date) -> Span:
    return _back(today, _number(match["count"]))


def _past_days(match: re.Match[str], today: date) -> Span:
    return _back(today, _number(match["count"]), 0)


def _latest_weekday(match: re.Match[str], today: date) -> Span:
    return _back(today, (today.weekday() - _weekday(match)) % 7)


def _last_weekday(match: re.Match[str], today: date) -> Span:
    return _back(today, (today.weekday() - _weekday(match)) % 7 or 7)


def _weekday_of_week(match: re.Match[str], today: date) -> Span:
    return _back(today, today.weekday() + 7 * _steps_back(match) - _weekday(match))


def _week(match: re.Match[str], today: date) -> Span:
    monday = today.weekday() + 7 * _steps_back(match)
    return _back(today, monday, max(monday - 6, 0))


def _weekend(match: re.Match[str], today: date) -> Span:
    return _back(today, today.weekday() + 2, today.weekday() + 1)


def _month_span(year: int, month: int, today: date) -> Span:
    first = date(year, month, 1)
    last = first.replace(day=calendar.monthrange(year, month)[1])
    return first, today if first <= today <= last else last


def _month(match: re.Match[str], today: date) -> Span:
    year, month = divmod(today.year * 12 + today.month - 1 - _steps_back(match), 12)
    if day := match.groupdict().get("day"):
        return _back(date(year, month + 1, _number(day)), 0)
    return _month_span(year, month + 1, today)


def _year(word: str | None, month: int, day: int, today: date) -> int:
    if not word:
        return today.year - ((month, day) > (today.month, today.day))
    if word in ("去", "今"):
        return today.year - (word == "去")
    return int(word) + (2000 if len(word) == 2 else 0)


def _named_month(match: re.Match[str], today: date) -> Span:
    month = _number(match["month"])
    return _month_span(_year(match["year"], month, 1, today), month, today)


def _date(match: re.Match[str], today: date) -> Span:
    month, day = _number(match["month"]), _number(match["day"])
    return _back(date(_year(match["year"], month, day, today), month, day), 0)


def _date_in_either_order(match: re.Match[str], today: date) -> Span | None:
    month, day = sorted((int(match["first"]), int(match["second"])))
    if month != day and day <= 12:
        return None
    return _back(date(_year(match["year"], month, day, today), month, day), 0)


_ENGLISH: list[tuple[str, Rule]] = [
    (r"today|tonight|this (?:morning|afternoon|evening)", _fixed(0)),
    (r"yesterdays?|last night", _fixed(1)),
    (r"(?:the )?day before yesterday", _fixed(2)),
    (r"(?:a )?(?:few|couple(?: of)?) days (?:ago|back)|the other day", _fixed(7, 1)),
    (r"(?:past|last) few days|past week", _fixed(7, 0)),
    (rf"{_COUNT} days? (?:ago|back)", _days_ago),
    (rf"(?:past|last) {_COUNT} days", _past_days),
    (rf"last {_SHORT_WEEKDAY}", _last_weekday),
    (rf"(?:on|this) {_SHORT_WEEKDAY}", _latest_weekday),
    (rf"(?<!next )(?<!black )(?<!cyber )(?<!by ){_WEEKDAY}", _latest_weekday),
    (rf"(?:on )?{_WEEKDAY} (?:of )?(?P<which>last|this) week", _weekday_of_week),
    (rf"(?P<which>last|this) week,? (?:on )?{_WEEKDAY}", _weekday_of_week),
    (r"(?P<which>last|this) week", _week),
    (rf"{_COUNT} weeks? ago", _week),
    (r"(?:last|over the) weekend", _weekend),
    (r"(?P<which>last|this) month", _month),
    (rf"{_COUNT} months? ago", _month),
    (rf"{_MONTH}\.? ?(?:the )?{_DAY}{_YEAR}", _date),
    (rf"{_DAY}(?: of |[ -])?{_NOT_THE_VERB}{_MONTH}{_YEAR}", _date),
    (rf"(?:in|from) {_NOT_THE_VERB}{_MONTH}(?!\.? ?(?:the )?\d\d?(?!\d)){_YEAR}", _named_month),
    (r"(?P<year>(?:19|20)\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)", _date),
    (r"(?P<first>\d\d?)/(?P<second>\d\d?)(?:/(?P<year>\d{4}|\d\d))?", _date_in_either_order),
    (r"(?P<first>\d\d?)[-.](?P<second>\d\d?)[-.](?P<year>\d{4})", _date_in_either_order),
]
_CHINESE: list[tuple[str, Rule]] = [
    (r"今[天日早晚]", _fixed(0)),
    (r"昨[天日晚]", _fixed(1)),
    (r"(?<![之以目提])前天", _fixed(2)),
    (r"大前天", _fixed(3)),
    (r"前[几两]天|(?<!十)几天前", _fixed(7, 1)),
    (rf"这[几两]天|最近几天|最?近一个?{_ZH_WEEK}", _fixed(7, 0)),
    (rf"(?P<count>{_ZH_NUMBER}) ?天[之以]?前", _days_ago),
    (rf"(?:最?近|过去)(?P<count>{_ZH_NUMBER})天", _past_days),
    (rf"{_ZH_WHICH}{_ZH_WEEK}{_ZH_WEEKDAY}", _weekday_of_week),
    (rf"(?<!下)(?<!下个){_ZH_WEEK}{_ZH_WEEKDAY}", _latest_weekday),
    (rf"{_ZH_WHICH}{_ZH_WEEK}", _week),
    (rf"(?P<count>{_ZH_NUMBER})个?{_ZH_WEEK}[之以]?前", _week),
    (r"上个?周末", _weekend),
    (rf"{_ZH_WHICH}月(?:(?P<day>{_ZH_NUMBER})[号日])?", _month),
    (rf"(?P<count>{_ZH_NUMBER})个月[之以]?前", _month),
    (rf"{_ZH_YEAR}(?P<month>{_ZH_NUMBER}) ?月 ?(?P<day>{_ZH_NUMBER})(?!\d)(?: ?[号日])?", _date),
    (rf"{_ZH_YEAR}(?P<month>{_ZH_NUMBER})月份?", _named_month),
]
# English words may touch Chinese ones, so `\b` will not do. No rule starts inside an id.
_RULES = [
    *(
        (re.compile(rf"(?<![a-z\d#/-])(?:{pattern})(?![a-z\d]|[/-]\d)", re.IGNORECASE), rule)
        for pattern, rule in _ENGLISH
    ),
    *((re.compile(rf"(?!(?<=\d)\d)(?:{pattern})"), rule) for pattern, rule in _CHINESE),
]
