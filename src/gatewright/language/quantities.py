"""A count or an amount, with its sign, scale and unit."""

import re
from decimal import Decimal

from gatewright.language.filler import (
    LONGEST_ANSWER,
    PEOPLE,
    Question,
    is_operator,
    only_value,
    plain,
)
from gatewright.language.numerals import NUMBER, value_of
from gatewright.language.party import without_party

_CURRENCIES = (
    r"us\$|\$|usd|dollars?|bucks?|美元|美金",
    r"€|eur|euros?|欧元",
    r"£|gbp|pounds?|quid|英镑",
    r"¥|rmb|cny|yuan|人民币|(?<![美欧日港单])元|块钱?",
)
_CENTS = r"cents?|¢|pence|分钱?(?!钟)"
_DAYS = r"days?|nights?|天|晚"
_MEASURES = (
    _DAYS,
    _CENTS,
    r"seconds?|secs?|秒钟?",
    r"minutes?|mins?|分钟",
    r"hours?|hrs?|个?小时|个钟头",
    r"weeks?|周|个?星期|个?礼拜",
    r"months?|个月",
    r"years?(?: old)?|年|岁",
    r"%|percent(?:age)?",
    r"kgs?|kilos?|kilograms?|公斤|千克",
    r"grams?|(?<!千)克",
    r"lbs?",
    r"ounces?|oz",
    r"(?<!公)斤",
    r"km|kilomet(?:er|re)s?|公里",
    r"miles?",
    r"met(?:er|re)s?|(?<!厘)米",
    r"cm|centimet(?:er|re)s?|厘米",
    r"inch(?:es)?|feet|foot",
    r"lit(?:er|re)s?|升",
    r"pairs?|双",
    r"box(?:es)?|packs?|cases?|箱|盒|包",
    r"times?|次",
)
_UNITS = {unit: re.compile(rf"(?<![a-z])(?:{unit})(?![a-z])") for unit in _CURRENCIES + _MEASURES}
_CURRENCY = f"(?:{'|'.join(_CURRENCIES)})"
_UNIT = f"(?:{'|'.join(_UNITS)})(?![a-z])"
_DIGIT_ZH = "[0-9一二两三四五六七八九]"
_SIGN = r"-|minus |negative |负"
_QUANTITY = re.compile(
    rf"(?<![a-z0-9.])(?P<sign>{_SIGN}|\+)?"
    # A currency's spoken name follows its amount: "a buck fifty" is not fifty bucks.
    rf"(?:(?!dollar|buck|euro|pound|quid)(?P<currency>{_CURRENCY}) ?(?P<inner_sign>-)?)?"
    rf"(?P<number>{NUMBER})"
    rf"(?: ?(?P<unit>{_UNIT})"
    rf"(?:(?:,| and)? (?P<cents>{NUMBER}) ?(?:cents?|pence)"
    rf"|(?<=[元块])(?:零(?P<fen_alone>{_DIGIT_ZH})分?"
    rf"|(?P<jiao>{_DIGIT_ZH})(?:[毛角](?:(?P<fen>{_DIGIT_ZH})分?)?)?)钱?)?"
    rf"| ?(?P<tenths>[毛角])(?P<tenths_fen>{_DIGIT_ZH})?分?钱?"
    r"| ?(?P<counter>[个位名张件台只份间本条辆套部瓶杯把支口])"
    r"|[ -](?P<counted>(?:bed|bath) ?rooms?|(?:[a-z]{3,} (?=(?:ticket|seat|room)s?\b))?[a-z]+))?"
)
_USUALLY_COUNTED = re.compile(
    rf"(?:{'|'.join(PEOPLE)}|(?:bed|bath)? ?room|bed|bath|ticket|seat|item|unit|piece|pc)s?"
    "|tix"
)
_HEADS = f"(?:{'|'.join(PEOPLE)}|of us)"
_SAME_AS = [
    (re.compile(pattern), meaning)
    for pattern, meaning in (
        # Four rooms meet a wish for at least four. Of an amount, the same words give only a bound.
        (rf"\b(?:at least|a minimum of) (?={NUMBER} (?:{_USUALLY_COUNTED.pattern})\b)", ""),
        (rf"\bthe (?={NUMBER} of us\b)|(?<=^just )the |(?<=^only )the ", ""),
        (r"\ba single(?= (?:ticket|seat|person|passenger|one)\b)", "1"),
        # One number said twice, of the people and of their tickets.
        (rf"\b(?P<n>{NUMBER}) (?:ticket|seat)s? for (?P=n) {_HEADS}\b", r"\g<n> tickets"),
        (rf"\b(?P<n>{NUMBER}) {_HEADS}[,:] (?P=n) (?:ticket|seat)s?\b", r"\g<n> tickets"),
        (r"^x ?(\d+)$|^(\d+) ?x$", r"\1\2"),
        ("俩", "两个"),
        ("仨", "三个"),
    )
]
_NAMES_A_THING = re.compile(r"(?:how many|number of) (?!do|would|will|are|should|of)\w")
_ASKS_A_MEASURE = re.compile(rf"how (?:much|long)|多少钱|金额|(?:how many |几|多少){_UNIT}")
_NO_PLURAL = re.compile(
    r".*(?:ss|us|is|ths|thirds|halves|wards|ways|sides|times)|.{,3}|friends|colleagues|thanks|works"
)


def read_number(text: str, question: Question = Question()) -> str | None:  # noqa: B008 (frozen)
    """The number in "$1,200.50", "for two people" or "8块五", in plain digits."""
    if len(text := plain(text)) > LONGEST_ANSWER:
        return None
    text = without_party(text, question.plain)
    for pattern, meaning in _SAME_AS:
        text = pattern.sub(meaning, text)
    # What follows the number may be the thing counted, or else has to be filler.
    found = (
        (
            match.start(),
            match.end("number")
            if match["counted"] and not _is_counted(match, question)
            else match.end(),
            _digits_of(match, question),
        )
        for match in _QUANTITY.finditer(text)
    )
    # 一共 holds a numeral, so the longest stretch need not be the number.
    read = (only_value(text, [each], "number", question) for each in found)
    return next(filter(None, read), None)


def _is_counted(match: re.Match[str], question: Question) -> bool:
    """Any plural may be what is counted, unless the question has named something else."""
    *sort, word = match["counted"].split()
    if any(map(is_operator, sort)):
        return False
    if _USUALLY_COUNTED.fullmatch(word):
        return True
    is_plural = word.endswith("s") and not (_NO_PLURAL.fullmatch(word) or is_operator(word))
    # "I have two questions" tells of something else.
    tells = re.search(r"\b(?:i|we)(?: have|'ve) $", match.string[: match.start()])
    return is_plural and not tells and not _NAMES_A_THING.search(question.plain)


def _is_what_was_asked(match: re.Match[str], said: set[str], question: Question) -> bool:
    """Nothing is converted: "2 weeks" or "2 people" is no answer to "how many days?"."""
    if said:
        money = () if re.search("how many|几", question.plain) else _CURRENCIES
        days = () if _NAMES_A_THING.search(question.plain) else (_DAYS,)
        return said <= (_units_in(question) or {*money, *days})
    is_a_thing = match["counter"] or (match["counted"] and _is_counted(match, question))
    is_echoed = (match["counter"] or match["counted"] or "").removesuffix("s") in question.plain
    return not is_a_thing or is_echoed or not _ASKS_A_MEASURE.search(question.plain)


def _units_in(question: Question) -> set[str]:
    return {unit for unit, pattern in _UNITS.items() if pattern.search(question.plain)}


def _digits_of(match: re.Match[str], question: Question) -> str | None:
    value = value_of(match["number"])
    said = {
        next(unit for unit in _UNITS if re.fullmatch(unit, word))
        for word in (match["currency"], match["unit"])
        if word
    }
    if value is None or len(said) > 1 or (match["sign"] and match["inner_sign"]):
        return None
    if said == {_CENTS} and _units_in(question) <= set(_CURRENCIES):
        value /= 100
    elif not _is_what_was_asked(match, said, question):
        return None
    if match["tenths"]:
        value /= 10
    for name, per_unit in (("cents", 100), ("jiao", 10), ("fen", 100), ("fen_alone", 100)):
        if match[name]:
            part = value_of(match[name])
            if part is None or part >= per_unit or not said <= set(_CURRENCIES):
                return None
            value += part / per_unit
    if match["tenths_fen"]:
        value += (value_of(match["tenths_fen"]) or Decimal(0)) / 100
    negative = match["inner_sign"] or match["sign"] not in (None, "+")
    digits = match["number"] if match["number"] == f"{value:f}".lstrip("0") else f"{value:f}"
    return f"-{digits}" if negative else digits
