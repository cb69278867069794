"""Find the options that a person names, by position or in words, in English or Chinese."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeVar

from gatewright.language.script import fold
from gatewright.language.text import Wording

__all__ = ["Nameable", "best_matches", "means_all", "mentioned", "mentions_all", "numbers"]


class Nameable(Protocol):
    """An option. Its `words` begin with its name, if it has one, and then describe it."""

    @property
    def key(self) -> str: ...
    @property
    def label(self) -> object: ...
    @property
    def words(self) -> Sequence[str]: ...


_Option = TypeVar("_Option", bound=Nameable)

_SPELLING = str.maketrans(
    "’‘個兩號項條後數選請謝與還這們藍紅綠黃銀", "''个两号项条后数选请谢与还这们蓝红绿黄银"
)


def _plain(text: str) -> str:
    # Folded side by side, "①③" would be thirteen.
    return fold(re.sub("[①-⑳]", r" \g<0> ", text)).translate(_SPELLING)


# By position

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
_NUMBER = rf"(?:[0-9]{{1,4}}(?![0-9])|(?:{'|'.join(_CARDINALS)})\b|{_HAN_NUMBER})"
_ORDINAL = rf"(?:[0-9]{{1,4}}(?:st|nd|rd|th)|{'|'.join(_ORDINALS)})"
_COUNTER = "[个项件条款种笔]"
_COURTESIES = re.compile(
    r"\b(?:please|pls|thanks|thank you|thx)\b|谢谢|麻烦|请|[吧啊呀]"
    r"|^(?:ok(?:ay)?\b|好的)?[ ,]*(?:(?:i(?:'ll| will)? (?:take|want|choose|pick)|i'd like|just"
    r"|only)\b|我?(?:选择|选|要)|就要|只要|就)"
)
_PICK = re.compile(
    rf"(?:the (?!one))?(?:(?:(?:first |前)(?P<head>{_NUMBER})"
    rf"|(?:last |最?后)(?!一|one)(?P<tail>{_NUMBER}))"
    rf"(?<!first one){_COUNTER}?"
    rf"|(?:(?P<back>{_ORDINAL})[ -](?:to[ -]|from )?last|倒数第(?P<back_zh>{_NUMBER}){_COUNTER}?"
    rf"|(?P<last>last|最后一?{_COUNTER}?)|(?P<ordinal>{_ORDINAL}))(?: (?:ones?|options?|items?))?"
    rf"|(?P<nth>第)? ?(?:(?:numbers?|options?|items?|no\.?|选项) ?)?#? ?\(?(?P<number>{_NUMBER})\)?"
    rf"(?(nth)(?: ?{_COUNTER})?)(?: ?号)?)"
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
    return fold(_COURTESIES.sub(" ", _plain(text))).lstrip(" ,").rstrip(" ,.!。、~")


def _positions(pick: re.Match[str], count: int) -> Sequence[int]:
    if pick["head"]:
        return range(1, _value(pick["head"]) + 1)
    if pick["tail"]:
        return range(count + 1 - _value(pick["tail"]), count + 1)
    if back := pick["back"] or pick["back_zh"]:
        return [count + 1 - _value(back)]
    return [count if pick["last"] else _value(pick["ordinal"] or pick["number"])]


def _value(number: str) -> int:
    tens, ten, units = number.partition("十")
    if ten:
        return _VALUES.get(tens, 1) * 10 + _VALUES.get(units, 0)
    return _VALUES.get(number) or int(number.rstrip("stndrh"))


# In words

_HAN = "\u3400-\u9fff"
_TOKEN = re.compile(
    rf"\d+(?:,\d{{3}}(?!\d))*(?:\.\d+)?|英寸|英尺|毫升|[{_HAN}]|[a-z](?:\.[a-z]\b)+"
    rf"|[^\W\d_{_HAN}][^\W_{_HAN}]*(?:'[a-z]+)?"
)
_SAME = {
    **dict.fromkeys(("liter", "litre", "升"), "l"),
    **dict.fromkeys(("foot", "feet", "英尺"), "ft"),
    **dict.fromkeys(("英寸", "寸"), "inch"),
    "毫升": "ml",
    "grey": "gray",
    "lbs": "lb",
}
_STOP_WORDS = """a about all also am an and any are as at be both but by can could do for from get
    had has have how i if in into is it its just like me my need new no non none not of off on one
    or other our out please size so some that the them these they this those to too two up us
    want was we what when which will with would yes you your
    的 了 我 你 要 想 个 这 那 一 两 是 不 和 与 跟 把
    换 成 买 选 就 都 吧 请 有 还 在 给 件 款"""
_LABEL_PARTS = re.compile(r",(?!\d{3})|[;:()·|、]| [-–—/] ")
_LONGEST_PHRASE = 12
_WHOLE, _PART = 2, 1

_ARTICLE = r"(?: (?:the|a|an|my|that|this|in|for|with|one|size))*[ -]?$"
_POINTER = rf"(?:[这那]{_COUNTER}?)? ?$"
_RULES_OUT = re.compile(
    r"\b(?:not|non|neither|except|excluding|without|instead of|(?:rather|other) than|apart from"
    rf"|(?:all|anything|everything|them) but){_ARTICLE}"
    rf"|(?:不要|不是|不选|除了|别选|[不非]){_POINTER}"
)
_DISLIKES = re.compile(
    rf"(?:\b(?:don'?t|do not) (?:want|like|need)){_ARTICLE}|\bno $"
    rf"|(?:不想要|不喜欢|不需要){_POINTER}"
)
_SAME_THING = re.compile(r"[ 的色/-]*")
_ALTERNATIVE = re.compile(r" (?:or|nor|and)(?: the)? |的?(?:或者?|和|、)")
_AND = re.compile(r"\b(?:and|plus|also|as well as)\b|[&+、和与跟及]|还有")
_BREAK = re.compile(r"[,.;!?。]")
_HOW_MANY = re.compile(
    rf"(?:\b(?P<all>all)|\b(?P<both>both)"
    rf"|(?<![a-z0-9.#-])(?P<number>{_NUMBER})(?: ?[x个件台把只双])?"
    r"|(?P<all_zh>所有|全部)的?)(?: of)?(?P<the> the| my)? ?$"
)
_ALL_OF_THEM = re.compile("[两三四][个件台把只双]都")


class _Token(NamedTuple):
    stem: str
    start: int
    end: int


@dataclass
class _Hit:
    """A stretch of the message that is in some options' words. Options go by their position."""

    start: int
    end: int
    stem: str
    weights: dict[int, int] = field(default_factory=dict)
    names: set[int] = field(default_factory=set)
    before: str = ""
    after: str = ""


def best_matches(text: str, options: Sequence[_Option], verbs: Sequence[str] = ()) -> list[_Option]:
    """The options that the text fits best: one for a pick, several for a tie, or none.

    `verbs` are the words for what is done to a pick. Given 借, "词典不借" rules the dictionary out.
    """
    text = _plain(text)
    wanted, unwanted = _sort_out(_hits(text, options, verbs), verbs, _DISLIKES)
    left = set(range(len(options)))
    for hits in unwanted:
        left -= set(_fittest(hits, set(range(len(options)))))
    if wanted:
        return [options[index] for index in _fittest(wanted, left)]
    if unwanted and not any(map(_is_complaint, unwanted)):
        # "Not the blue shirt" speaks of another shirt, if there is one.
        alike = _fittest([hit for hits in unwanted for hit in hits], left)
        return [options[index] for index in alike or sorted(left)]
    return []


def mentioned(text: str, options: Sequence[_Option], verbs: Sequence[str] = ()) -> list[_Option]:
    """Every option that the text names, in that order; none if any mention is ambiguous.

    Of options with the same words, a mention names the first, or as many as it counts.
    """
    keeps = re.compile(rf"\b(?:keep|keeping){_ARTICLE}|(?:{_left_alone(verbs)}){_POINTER}")
    wanted, unwanted = _sort_out(_hits(_plain(text), options, verbs), verbs, _DISLIKES, keeps)
    if any(map(_is_complaint, unwanted)):
        return []
    mentions = _mentions(wanted)
    found: list[int] = []
    for hits in mentions:
        fitting = _fitting_all(hits)
        named = fitting & set().union(*(hit.names for hit in hits))
        fits = _fittest(hits, named or fitting)
        count = _how_many(hits, len(fits), is_last=hits is mentions[-1])
        alike = len({frozenset(_phrases(options[index])) for index in fits}) == 1
        if not fits or not (alike or count == len(fits)):
            return []
        found += fits[:count]
    return [options[index] for index in dict.fromkeys(found)]


def _left_alone(verbs: Sequence[str]) -> str:
    """A pattern for the Chinese ways to say that a thing is to stay as it is."""
    return "|".join(["保留|留下|留着", *(f"不{re.escape(verb)}" for verb in verbs)])


def _stem(word: str) -> str:
    word = word.partition("'")[0].replace(",", "")
    if len(word) > 3:
        word = re.sub(r"(?:(?<=ch|sh|ss)|(?<=x))es$|(?<!s)s$", "", word)
        word = re.sub("ie$", "y", word)
    return _SAME.get(word, word)


def _tokens(text: str) -> list[_Token]:
    return [_Token(_stem(found[0]), *found.span()) for found in _TOKEN.finditer(text)]


_STOP = frozenset(map(_stem, _STOP_WORDS.split()))


def _is_han(text: str) -> bool:
    return bool(re.search(f"[{_HAN}]", text))


def _phrases(option: Nameable) -> list[str]:
    if option.words:
        return [_plain(phrase) for phrase in option.words]
    labels = (_plain(Wording(language).render(option.label)) for language in ("en", "zh"))
    return [phrase for label in labels for phrase in _LABEL_PARTS.split(label)]


@lru_cache(maxsize=4096)
def _forms(phrase: str) -> dict[str, int]:
    """The phrase and its parts, with their weights. Unspaced, so that "tshirt" is "T-shirt"."""
    stems = [token.stem for token in _tokens(phrase)]
    forms = {}
    for start in range(len(stems)):
        if start and stems[start - 1][0].isdigit() and stems[start].isascii():
            continue  # A unit is nothing without its number.
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(stems)) + 1):
            part = "".join(stems[start:end])
            whole = end - start == len(stems)
            # One character stands for a phrase as its head (灯 in 台灯), a colour or a size.
            telling = _is_han(part) and part not in "色号" and stems[end:] in ([], ["色"], ["号"])
            if not _STOP.issuperset(stems[start:end]) and (
                whole or telling or len(part) > 1 or part.isdigit()
            ):
                forms[part] = _WHOLE if whole else _PART
    return forms


def _hits(text: str, options: Sequence[Nameable], verbs: Sequence[str]) -> list[_Hit]:
    """What the text shares with the options, in order. "Rose gold" hides the "gold" in it."""
    weights: dict[str, dict[int, int]] = defaultdict(dict)
    names: dict[str, set[int]] = defaultdict(set)
    for index, option in enumerate(options):
        phrases = _phrases(option)
        own_names = (phrases[0], next(filter(_is_han, phrases), None))
        for phrase in phrases:
            for form, weight in _forms(phrase).items():
                weights[form][index] = max(weight, weights[form].get(index, 0))
                if phrase in own_names:
                    names[form].add(index)
    hits = [
        _Hit(start, end, stem, weights[stem], names[stem])
        for start, end, stem in _stretches(text, weights)
    ]
    hits = [
        hit
        for at, hit in enumerate(hits)
        if _is_meant(text, hit, hits[max(at - 1, 0) : at + 2], verbs)
    ]
    for at, hit in enumerate(hits):
        hit.before = text[hits[at - 1].end if at else 0 : hit.start]
        hit.after = text[hit.end : hit.end + 8]
    return hits


def _stretches(text: str, known: dict[str, dict[int, int]]) -> Iterator[tuple[int, int, str]]:
    tokens, covered = _tokens(text), 0
    for at, first in enumerate(tokens):
        if text[first.start - 1 : first.start].isdigit() and first.stem.isascii():
            continue  # The "L" of "2L" is no size.
        stem, found, last = "", None, first
        for token in tokens[at : at + _LONGEST_PHRASE]:
            if _BREAK.search(text, last.end, token.start):
                break
            if token is not first and token.stem.isdigit() and stem in ("a", "i"):
                break  # "A 4 ft shelf" is not A4.
            stem, last = stem + token.stem, token
            if stem in known:
                found = (first.start, token.end, stem)
        if found and found[1] > covered:
            covered = found[1]
            yield found


def _is_meant(text: str, hit: _Hit, neighbours: Sequence[_Hit], verbs: Sequence[str]) -> bool:
    """A small number or a lone Chinese character turns up by chance, so it needs a setting."""
    before, after = text[max(hit.start - 6, 0) : hit.start], text[hit.end : hit.end + 2]
    related = [
        other
        for other in neighbours
        if len(other.stem) > 1 and not other.stem.isdigit() and other.weights.keys() & hit.weights
    ]
    if hit.stem.isdigit() and len(hit.stem) < 3:
        return bool(re.search("(?:size|码):? ?$", before) or re.match(" ?[码号]", after)) or any(
            re.fullmatch(r"(?: ones?)?(?: in(?: an?)?)?[ ,的]*", text[other.end : hit.start])
            for other in related
            if other.end <= hit.start and _WHOLE in hit.weights.values()
        )
    if len(hit.stem) == 1 and _is_han(hit.stem):
        sides = before[-1:], after[:1]
        alone = all(side in _STOP or side in verbs or not _is_han(side) for side in sides)
        return alone or any(hit.end == other.start or other.end == hit.start for other in related)
    return True


def _sort_out(
    hits: Sequence[_Hit], verbs: Sequence[str], *doubts: re.Pattern[str]
) -> tuple[list[_Hit], list[list[_Hit]]]:
    """The hits that are asked for, and each run of hits that is negated."""
    disliked = re.compile(rf"的?就?(?:不要|不用|除外|{_left_alone(verbs)})(?:[ ,.;。!]|$)")
    runs: list[list[_Hit]] = []
    for hit in hits:
        if runs and _SAME_THING.fullmatch(hit.before):
            runs[-1].append(hit)
        else:
            runs.append([hit])
    wanted, unwanted, negated = list[_Hit](), list[list[_Hit]](), False
    for run in runs:
        before = run[0].before[-60:]
        negated = bool(
            any(pattern.search(before) for pattern in (_RULES_OUT, *doubts))
            or (negated and _ALTERNATIVE.fullmatch(before))
            or disliked.match(run[-1].after)
        )
        if negated:
            unwanted.append(run)
        else:
            wanted += run
    return wanted, unwanted


def _is_complaint(run: Sequence[_Hit]) -> bool:
    """Whether a negation may as well say why the option is meant: "I don't want the lamp"."""
    return bool(_DISLIKES.search(run[0].before[-60:])) or run[-1].after.lstrip("的")[:1] == "了"


def _fittest(hits: Sequence[_Hit], among: set[int]) -> list[int]:
    distinct = {hit.stem: hit.weights for hit in hits}.values()
    scores = {index: sum(weights.get(index, 0) for weights in distinct) for index in sorted(among)}
    top = max(scores.values(), default=0)
    return [index for index, score in scores.items() if score == top > 0]


def _fitting_all(hits: Sequence[_Hit]) -> set[int]:
    return set(hits[0].weights).intersection(*(hit.weights for hit in hits))


def _mentions(hits: Sequence[_Hit]) -> list[list[_Hit]]:
    """The hits, grouped by the thing that they describe."""
    mentions: list[list[_Hit]] = []
    fitting, named = set[int](), False
    for hit in hits:
        agrees = bool(fitting & hit.weights.keys())
        if not mentions or _AND.search(hit.before):
            starts = True
        elif _BREAK.search(hit.before):
            starts = bool(hit.names) or not agrees
        else:
            # Two names in a row are two things. "Blue kettle" is one, even if no kettle is blue.
            starts = named and bool(hit.names) and not agrees
        if starts:
            mentions.append([])
            fitting, named = set(hit.weights), False
        mentions[-1].append(hit)
        fitting, named = fitting & hit.weights.keys(), named or bool(hit.names)
    return mentions


def _how_many(hits: Sequence[_Hit], fitting: int, *, is_last: bool) -> int:
    before = hits[0].before[-60:]
    found = _HOW_MANY.search(before)
    if not found or before[: found.start()].endswith("第"):
        return fitting if _ALL_OF_THEM.match(hits[-1].after) else 1
    if found["both"]:
        # "Both the kettle and the lamp" counts the two mentions, not kettles.
        return 1 if found["the"] and not is_last else 2
    return max(_value(found["number"]), 1) if found["number"] else fitting
