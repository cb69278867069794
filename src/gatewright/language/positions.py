"""Pick from a numbered list by position: "2", "the last two", 第三个, "all"."""

import re
from collections.abc import Sequence

from gatewright.language.script import fold

_SPELLING = str.maketrans(
    "’‘個兩號項條後數選請謝與還這們藍紅綠黃銀", "''个两号项条后数选请谢与还这们蓝红绿黄银"
)


def spelled(text: str) -> str:
    # Folded side by side, "①③" would be thirteen.
    return fold(re.sub("[①-⑳]", r" \g<0> ", text)).translate(_SPELLING)


_LONGEST_PICK = 300
_CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
)
_VALUES = {
    word: value
    for row in (_CARDINALS, _ORDINALS, "一二三四五六七八九")
    for value, word in enumerate(row, 1)
} | {"两": 2}
_HAN_NUMBER = "[二三四五六七八九]?十[一二三四五六七八九]?|[一二两三四五六七八九]"
NUMBER = rf"(?:[0-9]{{1,4}}(?![0-9])|(?:{'|'.join(_CARDINALS)})\b|{_HAN_NUMBER})"
_ORDINAL = rf"(?:[0-9]{{1,4}}(?:st|nd|rd|th)|{'|'.join(_ORDINALS)})"
COUNTER = "[个项件条款种笔]"
_COURTESIES = re.compile(
    r"\b(?:please|pls|thanks|thank you|thx)\b|谢谢|麻烦|请|[吧啊呀]"
    r"|^(?:ok(?:ay)?\b|好的)?[ ,]*(?:(?:i(?:'ll| will)? (?:take|want|choose|pick)|i'd like|just"
    r"|only)\b|我?(?:选择|选|要)|就要|只要|就)"
)
_PICK = re.compile(
    rf"(?:the (?!one))?(?:(?:(?:first |前)(?P<head>{NUMBER})"
    rf"|(?:last |最?后)(?!一|one)(?P<tail>{NUMBER}))"
    rf"(?<!first one){COUNTER}?"
    rf"|(?:(?P<back>{_ORDINAL})[ -](?:to[ -]|from )?last|倒数第(?P<back_zh>{NUMBER}){COUNTER}?"
    rf"|(?P<last>last|最后一?{COUNTER}?)|(?P<ordinal>{_ORDINAL}))(?: (?:ones?|options?|items?))?"
    rf"|(?P<nth>第)? ?(?:(?:numbers?|options?|items?|no\.?|选项) ?)?#? ?\(?(?P<number>{NUMBER})\)?"
    rf"(?(nth)(?: ?{COUNTER})?)(?: ?号)?)"
)
_BETWEEN_PICKS = re.compile(
    r" ?(?P<range>[-–~到至]|to\b|through\b) ?|(?:[ ,;、&+和与跟及]|and\b|还有)+|(?=[第#])"
)
_ALL = re.compile(
    r"(?:all|both)(?: of)?(?: (?:them|it|these|those|the above|(?:the |my )?items))?|them all"
    r"|everything|every (?:one|item)(?: of them)?|the (?:whole )?lot"
    r"|(?:全部|所有|全|这些|这?[两二]个)的?都?[要选]?|都[要选是]|全都是"
)
_ALL_IN_A_SENTENCE = re.compile(
    r"\b(?:everything|(?:all|both) (?:of )?(?:the |my )?items|all of (?:it|them)|the whole)\b"
    r"|全部|全都|整单|所有"
)
_NOT_ALL = re.compile(r"\b(?:not|but|except|apart|only|some)\b|n't|[不除只别]")


def numbers(text: str, count: int) -> list[int] | None:
    """Zero-based positions, if the whole message picks by position from a list of `count`."""
    rest, picked = _bare(text), list[int]()
    in_range = False
    while pick := _PICK.match(rest):
        positions = _positions(pick, count)
        if not positions or not all(1 <= position <= count for position in positions):
            return None
        if in_range and positions[0] <= picked[-1]:
            return None
        picked += range(picked[-1] + 1, positions[-1] + 1) if in_range else positions
        rest = rest[pick.end() :]
        if not rest:
            return [position - 1 for position in dict.fromkeys(picked)]
        if not (between := _BETWEEN_PICKS.match(rest)):
            return None
        rest, in_range = rest[between.end() :], bool(between["range"])
    return None


def means_all(text: str) -> bool:
    """Whether the whole message asks for every option."""
    return bool(_ALL.fullmatch(_bare(text)))


def mentions_all(text: str) -> bool:
    """Whether a longer message asks for every option, with no exception."""
    text = fold(text)
    return bool(_ALL_IN_A_SENTENCE.search(text)) and not _NOT_ALL.search(text)


def _bare(text: str) -> str:
    """A short answer without its courtesies. A long message is no such answer."""
    if len(text.strip()) > _LONGEST_PICK:
        return ""
    return fold(_COURTESIES.sub(" ", spelled(text))).lstrip(" ,").rstrip(" ,.!。、~")


def _positions(pick: re.Match[str], count: int) -> Sequence[int]:
    if pick["head"]:
        return range(1, count_of(pick["head"]) + 1)
    if pick["tail"]:
        return range(count + 1 - count_of(pick["tail"]), count + 1)
    if back := pick["back"] or pick["back_zh"]:
        return [count + 1 - count_of(back)]
    return [count if pick["last"] else count_of(pick["ordinal"] or pick["number"])]


def count_of(number: str) -> int:
    tens, ten, units = number.partition("十")
    if ten:
        return _VALUES.get(tens, 1) * 10 + _VALUES.get(units, 0)
    return _VALUES.get(number) or int(number.rstrip("stndrh"))
