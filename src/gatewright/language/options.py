"""One of a few fixed answers, a yes or a no, or a list, read from the whole message."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from gatewright.language.consent import judge_answer
from gatewright.language.filler import (
    LONGEST_ANSWER,
    VALUE,
    Question,
    is_filler,
    is_operator,
    is_question,
    only_value,
    plain,
)
from gatewright.language.quantities import read_number
from gatewright.language.spelling import is_typo_of
from gatewright.language.text import Wording

_Key = TypeVar("_Key")

_VERDICT = re.compile(
    r"(?:(?P<yes>yes|yeah|yep|yup|sure|of course)|no|nope|nah)\b[ ,.!-]*"
    r"|(?:(?P<yes_zh>是的?|对的?|有的?|需?要的?|好的?|嗯)"
    r"|不是的?|不对|没有?|不需?要|不用|不|否)[ ,。!]*"
)
_AUXILIARY = r"(?:is|am|are|was|were|do|does|did|have|has|will|would|can|ca|wo)"
_SHORT_ANSWER = re.compile(
    rf"(?:i|we|it|they|he|she|there|that|this)(?:'(?:s|m|re|ve)| {_AUXILIARY}|(?<=it)s|(?<=i)m)"
    r"(?P<negated> not|n'?t)?(?P<rest>(?: (?:an?|for)(?: [a-z]+){1,2})?| .*)"
)
_IT_IS_ZH = re.compile("这?是(?![^ ]*[不没别但吧])[\u3400-\u9fff]{2,4}")
_NEGATED_ZH = re.compile("^[我这它]?(?:不是|没有?|不需?要|不用|不)")
_SEPARATOR = re.compile(
    r"\s*(?:[,，;；、\n]\s*(?:and\s|&\s)?|\s(?:and|&)\s|(?<=..)(?:和|还有)(?=.))\s*"
)
_NO_NOUN_FOLLOWS = r"(?! (?!(?:and|then|also|with|to|for|is|please|pls|thanks|[a-z])\b)[a-z])"
_NEGATION = re.compile(r"\b(?:no|not|none|except|but|without|or|never)\b|n't|^不|不要|除了|或")


def read_option(text: str, names: Mapping[_Key, Sequence[str]], question: Question) -> _Key | None:
    """The key of the one option that the whole message names. A symbol counts: A+ is not A-."""
    if len(text) > LONGEST_ANSWER:
        return None
    spelled = {key: {plain(name).replace("_", " ") for name in names[key]} for key in names}
    typed, said = text.strip(), plain(text).replace("_", " ")
    for fitting in (
        [key for key in names if typed in names[key]],
        [key for key in names if said.rstrip(".!。") in spelled[key]],
        [key for key in names if read_number(text, question) in spelled[key]],
    ):
        if fitting:
            return fitting[0] if len(fitting) == 1 else None
    found = [(*span, key) for key in names for name in spelled[key] for span in _spans(name, said)]
    start, end, _ = max(found, key=lambda each: each[1] - each[0], default=(0, 0, None))
    if (
        len(
            {
                key
                for first, last, key in found
                if first < start or last > end or last - first == end - start
            }
        )
        > 1
    ):
        return None
    return only_value(said, found, "option", question)


def _spans(name: str, text: str) -> Iterator[tuple[int, int]]:
    if not name or re.fullmatch(r"[-\d.]+", name):
        return  # A number has been read as one, with its sign and its unit.
    words = "[ -]?".join(map(re.escape, re.split("(?<=[a-z])[ -](?=[a-z])", name)))
    # The article of "a large one" is not the option A, while that of "a and b" is.
    ending = _NO_NOUN_FOLLOWS if name in ("a", "i") else "s?" if len(name) > 3 else ""
    for match in re.finditer(rf"(?<![a-z\d']){words}{ending}(?![a-z\d'])", text):
        yield match.span()
    for word in re.finditer("[a-z]+", text):
        if is_typo_of(word[0], name) and not is_operator(word[0]):
            yield word.span()


def read_yes_or_no(text: str, question: Question, wording: Wording) -> bool | None:
    """A yes or a no, with at most a tail that says the same: "no, it isn't", 是的，是礼物."""
    if verdict := judge_answer(text, wording):
        return verdict == "yes"
    text = plain(text).rstrip(" .!。")
    opening = _VERDICT.match(text)
    if not opening or len(text) > LONGEST_ANSWER or is_question(text):
        return None
    yes, tail = bool(opening["yes"] or opening["yes_zh"]), text[opening.end() :]
    if yes and _IT_IS_ZH.fullmatch(tail):
        return True
    if short := _SHORT_ANSWER.fullmatch(tail):
        negated, tail = bool(short["negated"]), short["rest"]
        words = tail.split()
        describes = re.fullmatch(r" (?:an?|for)(?: [a-z]+){1,2}", tail) and (
            yes or negated or words[0] == "for"
        )
        if describes and not any(map(is_operator, words)) and not (yes and negated):
            # "No, it's for a gift" repeats what was asked, and so says yes as well.
            echoes = not yes and not negated and words[-1] in question.words - {"me", "you"}
            return None if echoes else yes
    elif denial := _NEGATED_ZH.match(tail) or re.match(r"(?:i |we )?(?:don'?t|do not|not)\b", tail):
        negated, tail = True, tail[denial.end() :]
    else:
        # Without a pause, 不是礼物 is one phrase, and its tail is under its negation.
        negated = not yes and (not tail or (not opening[0].isascii() and opening[0].isalpha()))
    # A thing that the question did not name, as in "yes, I want a refund", is another request.
    if not question.words.issuperset(re.findall(r"\b(?:an?|the|my) ([a-z]+)", tail)):
        return None
    agrees = negated != yes and is_filler(f"{VALUE} {tail}", "option", question)
    return yes if agrees else None


def split_list(text: str) -> list[str] | None:
    """The items of "red, blue and green". None if it asks, or rules something out."""
    if is_question(text) or _NEGATION.search(plain(text)):
        return None
    text = re.sub(r"(?i),? (?:please|thanks)$", "", text.strip().rstrip(".。!！"))
    return [item for item in _SEPARATOR.split(text) if item] or None
