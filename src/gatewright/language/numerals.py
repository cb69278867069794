"""Numbers in digits, English words and Chinese characters: their patterns and their values."""

import re
from decimal import Decimal

_ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NTHS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_WORDS = {word: value for value, word in enumerate(_ONES.split())} | {
    word: value * 10 for value, word in enumerate(_TENS.split(), 2)
}
_ORDINALS = {word: value for value, word in enumerate(_NTHS.split(), 1)} | {"thirtieth": 30}
_HAN_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {
    "〇": 0,
    "两": 2,
    "兩": 2,
}
# Largest first: a number is split at its largest scale, and each side is a number again.
_SCALES = {"billion": 10**9, "bn": 10**9, "million": 10**6, "thousand": 1000, "grand": 1000}
_SCALES |= {"k": 1000, "hundred": 100, "dozen": 12}
_HAN_SCALES = {"亿": 10**8, "万": 10**4, "千": 1000, "百": 100, "十": 10}
_SPELLING = str.maketrans("萬億點壹贰叁肆伍陆柒捌玖拾佰仟", "万亿点一二三四五六七八九十百千")


def _any_of(words: list[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


_DIGIT_WORD = _any_of(_ONES.split()[1:10])
_UNDER_100 = rf"(?:{_any_of(_TENS.split())}(?:[ -]?{_DIGIT_WORD})?|{_any_of(_ONES.split())})"
_SCALE = rf"{_any_of(list(_SCALES))}(?![a-z])"
_HAN = "[零〇一二两兩三四五六七八九十百千万亿萬億壹贰叁肆伍陆柒捌玖拾佰仟]"
_DIGITS = r"\.?[0-9]+(?:[.,][0-9]+)*"
_PLAIN = re.compile(r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]*)(?:\.[0-9]+)?")

SMALL = rf"(?:[0-9]{{1,3}}(?![0-9])|{_UNDER_100}(?![a-z]))"
"""A count of days or minutes, in digits or English."""
SMALL_ZH = r"(?:[0-9]{1,3}|[二三四五六七八九]?十[一二三四五六七八九]?|零?[一二两三四五六七八九]|零)"
ORDINAL = rf"(?:[0-9]{{1,2}}(?:st|nd|rd|th)|(?:(?:twenty|thirty)[ -]?)?{_any_of(list(_ORDINALS))})"
NUMBER = (
    rf"(?:(?:{_DIGITS}(?={_HAN})|{_HAN})(?:{_HAN}|{_DIGITS}|[点點](?={_HAN}))*+"
    rf"|(?:{_DIGITS}|(?<![a-z])(?:{_UNDER_100}(?![a-z])|a(?= {_SCALE})))"
    rf"(?: point(?: (?:zero|{_DIGIT_WORD}))+| and a half)?"
    rf"(?: ?{_SCALE}(?:(?: and)? {_UNDER_100}(?![a-z]))?)*+)"
)
"""As much as may belong to one number. `value_of` says whether it is one."""


def small_value(text: str) -> int:
    """The value of a match of `SMALL`, `SMALL_ZH` or `ORDINAL`, or of "a"."""
    text = text.lower()
    if digits := re.match("[0-9]+", text):
        return int(digits[0])
    if words := re.findall(_any_of([*_WORDS, *_ORDINALS]), text):
        return sum((_WORDS | _ORDINALS)[word] for word in words)
    return 1 if text in ("a", "an") else int(_chinese(text))


def value_of(text: str) -> Decimal | None:
    """The value of a match of `NUMBER`. None for "12,50", 两三 and others with two readings."""
    text = text.translate(_SPELLING)
    try:
        value = _english(text) if text.isascii() else _chinese(text)
    except ValueError:
        return None
    # "1.5k" is 1500, while "12.50" keeps the places that were typed.
    is_whole = value == int(value) and not _PLAIN.fullmatch(text)
    return Decimal(int(value)) if is_whole else value


def _digits(text: str) -> Decimal:
    if not text or not _PLAIN.fullmatch(text):
        raise ValueError(text)
    return Decimal(text.replace(",", ""))


def _english(text: str) -> Decimal:
    for word, scale in _SCALES.items():
        times, found, rest = text.partition(word)
        if found:
            rest = rest.strip().removeprefix("and ")
            extra = _english(rest) if rest else Decimal(0)
            # "Two thousand five" may be 2,005 or 2,500.
            clipped = scale >= 1000 and rest in _WORDS and extra < 10 and " and " not in text
            if extra >= scale or clipped:
                raise ValueError(text)
            return _english(times.strip()) * scale + extra
    if text.endswith(" and a half"):
        return _english(text.removesuffix(" and a half")) + Decimal("0.5")
    whole, point, places = text.partition(" point ")
    if point:
        return _digits(f"{_english(whole)}.{''.join(str(_WORDS[w]) for w in places.split())}")
    return Decimal(small_value(text)) if text[:1].isalpha() else _digits(text)


def _chinese(text: str) -> Decimal:
    for character, scale in _HAN_SCALES.items():
        times, found, rest = text.partition(character)
        if not found or (scale < 10**4 and "点" in text):
            continue
        extra = _chinese(rest.lstrip("零〇")) if rest else Decimal(0)
        if len(rest) == 1 and extra < 10:
            extra *= scale // 10  # 一千五 is 1,500, and 一千零五 is 1,005.
        if extra >= scale:
            raise ValueError(text)
        return _chinese(times or ("一" if scale == 10 else "")) * scale + extra
    whole, point, places = text.partition("点")
    if point:
        return _digits(f"{_chinese(whole)}.{''.join(str(_HAN_DIGITS.get(p, p)) for p in places)}")
    digit = _HAN_DIGITS.get(text.removeprefix("零") or text)
    return _digits(text) if digit is None else Decimal(digit)
