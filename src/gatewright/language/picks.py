"""Whether a message does nothing but name options, to pick them, add them or rule them out.

Matching finds an option in any sentence. Here the rest of the sentence has to be accounted for
too, so that "I bought it as a gift" does not pick the gift card.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from gatewright.language import matching
from gatewright.language.filler import VALUE, Question, is_filler, plain
from gatewright.language.matching import Nameable

Mode = Literal["replace", "only", "add", "remove", "keep", "unclear"]

LONGEST_MESSAGE = 500
_MOST_VERBS = 6

_HAN = "\u3400-\u9fff"
_CLAUSE = re.compile(
    r"(?:(?<!\d)[,，]|[,，](?!\d{3})|[;；。!！\n]|\.(?!\w))\s*|(?<=[?？])(?![?？])\s*"
    r"|\s(?=(?:but|because|instead of|rather than)\b|and (?:add|drop|remove|keep|use|not)\s)"
    rf"|(?<=[{_HAN}\d])\s+(?=[{_HAN}])(?=[不是改换])|(?=而不?是|因为)",
    re.IGNORECASE,
)
_ALL_BUT = re.compile(
    r"(?:all|everything)(?: of them)?,? (?:but(?: not)?|except(?: for)?|apart from) (?P<en>.+)"
    r"|除了(?P<zh>.+?)(?:以?外)?,?(?:其[他余]的?)?全?都.{0,2}"
)
_OPENING = re.compile(
    r"^(?:(?:no(?= the\b|$)|nope|oops|wait|hold on|but|my bad|(?:that'?s |that is )?wrong$)\b ?"
    r"|(?:不对|不是|[说搞弄选写]?错了|不)$|等等|不好意思|抱歉|但是?)+"
)
_SAME_BUT = re.compile(r"\bthe same(?: \w+)?,? but ", re.IGNORECASE)
_MEANT = re.compile(r"\bi meant?\b|\brather\b(?! than)|其实|我是说|我说的是|^而")
# "Can it go to my card?" asks, and "can it go to my card instead?" asks for it.
_ASKS_INSTEAD = re.compile(r"^(?:can|could) (?:it|that|this|they) (?=.*\binstead\W*$)")
_MODES: dict[Mode, str] = {
    "keep": r"\b(?:keep|keeping)\b|\bleave\b(?!.*\b(?:off|out)\b)|留[着下]|保留",
    "add": r"\b(?:add|also|too|as well|include|plus|forgot(?: about)?)\b"
    "|加上?|也|还[有要]|一起|[忘漏]了",
    "only": r"\b(?:only|just)\b|只",
}
_TAKEN_OUT = re.compile(r"\b(?:take|leave) (.{1,60}) (?:off|out)\b")
_NEGATED = re.compile(r"\b(?:not|no|never|dont|cant|if|unless)\b|n't|[不别没]|如果")
_AROUND_AN_OPTION = (
    "from via by onto back switch swap item thing number size colour color version "
    "从 到 回 把 那单 那笔 那件 这件 个 件 色 码 号 款 和 跟 与"
)
_COUNT = re.compile(
    rf"(?:\b(?:both|all|two|three|four|five|\d)(?: of)?(?: the| my)? |[一两三四五\d][个件台把只双])"
    rf"(?={VALUE})|(?<={VALUE})都|[$¥€£&+/()（）-]"
)
# Made of filler, but each states a fact about the thing and asks for nothing.
_STATEMENT = re.compile(
    rf"\b(?:is|was|it'?s|as) an? {VALUE}\W*$|\b(?:i|we)(?:'ve| have| got)\b(?! to\b)|^我?也?有"
)
_DESCRIBES = re.compile(r"[这那它]?是|(?:it|that|this)(?:'s| is| was)\b")
_REMARK = re.compile(
    rf"{VALUE}(?: ones?)?(?:'s| is| are| works?| will)\b|{VALUE}(?:没问题|可以|是好)"
)
_UNWANTED = re.compile(
    r"(?:i )?(?:do ?n[o']?t (?:want|need) (.+) any ?more|no longer (?:want|need) (.+?))\W*"
    r"|(.+?)我?不[想需]?要了\W*"
)
_ANOTHER = re.compile(
    r"\b(?:an)?other (?P<en>[a-z]{3,})"
    rf"|(?:另外?[一那][个笔]?|别的|其[他它]的?)(?P<zh>[{_HAN}]{{2}})"
)
_WORD = re.compile(r"[\w#@.+'-]+|\S", re.ASCII)


@dataclass(frozen=True)
class Part:
    """A clause as typed, what it does to the things it names, and its other words."""

    text: str
    mode: Mode
    rest: str


def clauses(text: str) -> list[str]:
    return [clause.strip() for clause in _CLAUSE.split(text) if clause.strip()]


def parts_of(text: str, verbs: Sequence[str]) -> list[Part]:
    """A "no" or a "wait" is passed over only before the message has said anything."""
    if exception := _ALL_BUT.fullmatch(plain(text)):
        return [
            Part("all", "replace", "all"),
            Part(text, "remove", exception["en"] or exception["zh"]),
        ]
    parts: list[Part] = []
    for clause in clauses(_SAME_BUT.sub("", text)):
        rest = plain(clause)
        opens = all(is_filler(part.rest, "option", Question()) for part in parts)
        rest = _OPENING.sub("", rest) if opens else rest.removeprefix("but ")
        rest = _MEANT.sub(" ", _ASKS_INSTEAD.sub("can you ", rest))
        parts += [_part(each, clause, verbs) for each in _at_a_denial(rest) if each.strip()]
    return parts


def _at_a_denial(clause: str) -> list[str]:
    """ "A not B" and 不是A是B say two things."""
    if found := re.fullmatch(
        r"(不是.+?)(?<![不还])(是.+)|(?!(?:\w+ )?do\b)(.+) (not (?:the|my|\d).*)", clause
    ):
        return [each for each in found.groups() if each]
    return [clause]


def _part(rest: str, typed: str, verbs: Sequence[str]) -> Part:
    acts = "|".join(["想要", "需要", "要", "用", "是", *map(re.escape, verbs)])
    removal = (
        r"\b(?:drop|remove|without|except|exclude|skip|instead of|rather than|do ?n[o']?t|not)\b"
        rf"|去掉|删掉|删除|除了|不(?:{acts})|别"
    )
    rest, removals = re.subn(removal, " ", _TAKEN_OUT.sub(r"remove \1", rest))
    modes: list[Mode] = ["remove"] * removals
    if removals:
        rest = re.sub(r"\bany ?more\b|\b(?:too|also|either)\b|也", " ", rest)
    for mode, pattern in _MODES.items():
        rest, found = re.subn(pattern, " ", rest)
        modes += [mode] * bool(found)
    modes = [mode for mode in modes if mode != "only"] or modes
    return Part(
        typed, "unclear" if len(modes) > 1 else (*modes, "replace")[0], " ".join(rest.split())
    )


def cut_out(find: Callable[[str], object], text: str) -> tuple[object, str] | None:
    """What `find` finds, and the text with "it" for the shortest stretch that gives the same."""
    if len(text) > LONGEST_MESSAGE or (value := find(text)) is None:
        return None
    spans = [word.span() for word in _WORD.finditer(text)]
    while len(spans) > 1 and find(text[spans[1][0] :]) == value:
        del spans[0]
    while len(spans) > 1 and find(text[spans[0][0] : spans[-2][1]]) == value:
        del spans[-1]
    return (value, f"{text[: spans[0][0]]} it {text[spans[-1][1] :]}") if spans else None


def names_any(text: str, options: Sequence[Nameable], verbs: Sequence[str] = ()) -> bool:
    """Whether an option is named at all, even to be turned down."""
    return VALUE in matching.masked(text, options, verbs)


def is_negated(clause: str) -> bool:
    return bool(_NEGATED.search(plain(clause)))


def names_only(
    text: str,
    options: Sequence[Nameable],
    verbs: Sequence[str],
    asked: str = "",
    *,
    praise: bool = True,
) -> bool:
    """Whether every word names one of these options, is filler, or is a word of `asked`.

    "The blue one is fine" picks it. Without `praise` it does not: among faulty goods it rules out.
    """
    rest = matching.masked(text, options, verbs)
    if _STATEMENT.search(rest) or (not praise and _REMARK.search(rest)):
        return False
    known = Question(" ".join([asked, _AROUND_AN_OPTION, *verbs]))
    return is_filler(_COUNT.sub(" ", rest), "option", known)


def requests_in(said: str, verbs: Sequence[str]) -> Iterator[str]:
    """Each clause, and what follows each verb in it unless that is negated: "… to my gift card"."""
    verb = re.compile("|".join(["^", *(rf"(?<![a-z]){re.escape(v)}(?![a-z])" for v in verbs)]))
    for clause in clauses(plain(said)):
        for start in sorted({found.start() for found in verb.finditer(clause)})[:_MOST_VERBS]:
            # A negation far from the verb is about something else, as in 还没发货的台灯改成黑色.
            near = clause[:start] if clause.isascii() else clause[max(start - 4, 0) : start]
            if not (is_negated(near) or _DESCRIBES.match(clause, start)):
                yield clause[start:].rstrip("?吗") if start else clause


def without_what_is_kept(said: str) -> str:
    return ", ".join(c for c in clauses(said) if not re.search(_MODES["keep"], plain(c)))


def points_elsewhere(said: str, options: Sequence[Nameable], asked: str) -> bool:
    """Whether a clause is about "my other order", where `asked` is "which order?"."""
    unnamed = (clause for clause in clauses(plain(said)) if not names_any(clause, options))
    nouns = (found["en"] or found["zh"] for c in unnamed for found in _ANOTHER.finditer(c))
    return any(noun in plain(asked) for noun in nouns)


def no_longer_wanted(said: str) -> str:
    """The thing in "I don't want the lamp any more", which is why it is the one meant."""
    found = _UNWANTED.fullmatch(plain(said))
    return next(filter(None, found.groups())) if found else ""


def lists_plainly(said: str, options: Sequence[Nameable], verbs: Sequence[str]) -> bool:
    """Whether the options come as one list, with no remark on any: not "A, and B is fine"."""
    naming = [c for c in clauses(plain(said)) if names_any(c, options, verbs)]
    listed = ", ".join(naming)
    masked = matching.masked(listed, options, verbs)
    # What follows a preposition belongs to the request: "A and B from order 7".
    ending = re.search(rf"{VALUE}( (?:from|to|in|on|for|with) [^{VALUE}]*)$", masked)
    rest = listed[masked.find(VALUE) : len(listed) - len(ending[1] if ending else "")]
    rest = re.sub(_MODES["add"], " ", rest).rstrip("?吗")
    return names_only(rest, options, verbs, praise=False)
