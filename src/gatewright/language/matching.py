"""Find the options that a person names in words, in English or Chinese."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeVar

from gatewright.language.filler import VALUE
from gatewright.language.positions import (
    COUNTER,
    NUMBER,
    count_of,
    means_all,
    mentions_all,
    numbers,
    spelled,
)
from gatewright.language.spelling import is_typo_of
from gatewright.language.text import Wording

__all__ = [
    "Nameable",
    "best_matches",
    "masked",
    "means_all",
    "mentioned",
    "mentions_all",
    "numbers",
]


class Nameable(Protocol):
    """An option. Its `words` begin with its name, if it has one, and then describe it."""

    @property
    def key(self) -> str: ...
    @property
    def label(self) -> object: ...
    @property
    def words(self) -> Sequence[str]: ...


_Option = TypeVar("_Option", bound=Nameable)

_HAN = "\u3400-\u9fff"
_TOKEN = re.compile(
    rf"\d+(?:,\d{{3}}(?!\d))*(?:\.\d+)?|英寸|英尺|毫升|[{_HAN}]|[a-z](?:\.[a-z]\b)+"
    # The sign of a grade or a name, as in A- and C++, is part of it.
    r"|(?<![a-z'])[a-z]{1,2}(?:\+\+?|[#-])(?![a-z\d])"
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
_POINTER = rf"(?:[这那]{COUNTER}?)? ?$"
_RULES_OUT = re.compile(
    r"\b(?:not|non|neither|except|excluding|without|instead of|(?:rather|other) than|apart from"
    rf"|(?:all|anything|everything|them) but){_ARTICLE}"
    rf"|(?:不要|不是|不选|除了|别选|[不非]){_POINTER}"
)
_DISLIKES = re.compile(
    rf"(?:\b(?:don'?t|do not) (?:want|like|need)){_ARTICLE}|\bno $"
    rf"|(?:不想要|不喜欢|不需要){_POINTER}"
)
# A mention after or before one of these may be turned down, whatever its verb is. Only a report
# of a fault, such as 台灯不亮, is known to speak for the thing. In "the one before the lamp", the
# lamp only says where to look.
_FAULT_ZH = "不(?:太|怎么|是很)?(?:[亮响转热灵准好行对符够]|能|合[适身]|工作|制冷|舒服|满意|见了)"
_DOUBT_BEFORE = re.compile(
    r"(?:\b(?:(?:don'?t|do not|won'?t|will not|shouldn'?t|no need to|not to|rather not"
    r"|not going to)"
    r"(?: [a-z]+){1,3}|maybe|perhaps|not sure(?: about| if)?|never ?mind|forget(?: about)?"
    r"|(?:is|are|was)n'?t|besides|away from|before|after)"
    rf"{_ARTICLE}|(?:(?!{_FAULT_ZH})[不别][{_HAN}]{{1,3}}?|也许|可能是?){_POINTER})"
)
_DOUBT_AFTER = re.compile(
    rf"的?[我就先也还暂时]*(?!{_FAULT_ZH})[不别][{_HAN}]|,? (?:maybe|perhaps)\b"
    "|的?[以之]外|之?[前后]面?[的那]"
)
_SAME_THING = re.compile(r"[ 的色/-]*")
_ALTERNATIVE = re.compile(r" (?:or|nor|and)(?: the)? |的?(?:或者?|和|、)")
_AND = re.compile(r"\b(?:and|plus|also|as well as)\b|[&+、和与跟及]|还有")
_BREAK = re.compile(r"[,.;!?。]")
_HOW_MANY = re.compile(
    rf"(?:\b(?P<all>all)|\b(?P<both>both)"
    rf"|(?<![a-z0-9.#-])(?P<number>{NUMBER})(?: ?[x个件台把只双])?"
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
    gap: int | None = None
    """How many characters lie between it and the next hit."""


def best_matches(text: str, options: Sequence[_Option], verbs: Sequence[str] = ()) -> list[_Option]:
    """The options that the text fits best: one for a pick, several for a tie, or none.

    A negated or doubtful mention never picks. `verbs` are the words for what is done to a pick:
    given 借, "词典不借" also leaves the other options to choose from.
    """
    text = spelled(text)
    wanted, unwanted = _sort_out(_hits(text, options, verbs), verbs, _DISLIKES)
    left = set(range(len(options)))
    for hits in unwanted:
        left -= set(_fittest(hits, set(range(len(options)))))
    if wanted:
        return [options[index] for index in _fittest(wanted, left)]
    if unwanted and not any(_is_unclear(run, verbs) for run in unwanted):
        # "Not the blue shirt" speaks of another shirt, if there is one.
        alike = _fittest([hit for hits in unwanted for hit in hits], left)
        return [options[index] for index in alike or sorted(left)]
    return []


def mentioned(text: str, options: Sequence[_Option], verbs: Sequence[str] = ()) -> list[_Option]:
    """Every option that the text names, in that order; none if any mention is ambiguous.

    Of options with the same words, a mention names the first, or as many as it counts.
    """
    keeps = re.compile(rf"\b(?:keep|keeping){_ARTICLE}|(?:{_left_alone(verbs)}){_POINTER}")
    wanted, unwanted = _sort_out(_hits(spelled(text), options, verbs), verbs, _DISLIKES, keeps)
    if any(_is_unclear(run, verbs, keeps) for run in unwanted):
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


def masked(text: str, options: Sequence[Nameable], verbs: Sequence[str] = ()) -> str:
    """The text, folded, with `VALUE` in place of each stretch that is in some option's words."""
    text = spelled(text)
    hits = _hits(text, options, verbs)
    return VALUE.join([*(hit.before for hit in hits), text[hits[-1].end if hits else 0 :]])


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
        return [spelled(phrase) for phrase in option.words]
    labels = (spelled(Wording(language).render(option.label)) for language in ("en", "zh"))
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
        hit.after = text[hit.end : hit.end + 10]
        hit.gap = hits[at + 1].start - hit.end if at + 1 < len(hits) else None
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
        if not found and first.stem not in _STOP:
            typed = {first.stem, text[first.start : first.end]}
            meant = [word for word in known if any(is_typo_of(each, word) for each in typed)]
            found = (first.start, first.end, meant[0]) if len(meant) == 1 else None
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
            any(pattern.search(before) for pattern in (_RULES_OUT, _DOUBT_BEFORE, *doubts))
            or (negated and _ALTERNATIVE.fullmatch(before))
            or _is_ruled_out_after(run, verbs)
            or _doubt_follows(run)
        )
        if negated:
            unwanted.append(run)
        else:
            wanted += run
    return wanted, unwanted


def _is_ruled_out_after(run: Sequence[_Hit], verbs: Sequence[str]) -> bool:
    ending = rf"的?就?(?:不要|不用|除外|{_left_alone(verbs)})(?:[ ,.;。!]|$)"
    return bool(re.match(ending, run[-1].after))


def _doubt_follows(run: Sequence[_Hit]) -> bool:
    """In "要红色不要蓝色" the negation belongs to the mention after it."""
    doubt = _DOUBT_AFTER.match(run[-1].after)
    return doubt is not None and not (
        run[-1].gap is not None
        and run[-1].gap <= doubt.end() + 2
        and not _BREAK.search(run[-1].after[: run[-1].gap])
    )


def _is_unclear(run: Sequence[_Hit], verbs: Sequence[str], *clear: re.Pattern[str]) -> bool:
    """Whether a negation may as well say why the option is meant: "I don't want the lamp"."""
    before = run[0].before[-60:]
    if _DISLIKES.search(before) or run[-1].after.lstrip("的")[:1] == "了":
        return True
    declared = re.compile(rf"(?:{_left_alone(verbs)}){_POINTER}")
    if any(pattern.search(before) for pattern in (_RULES_OUT, declared, *clear)):
        return False
    doubted = _DOUBT_BEFORE.search(before) or _doubt_follows(run)
    return bool(doubted) and not _is_ruled_out_after(run, verbs)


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
    return max(count_of(found["number"]), 1) if found["number"] else fitting
