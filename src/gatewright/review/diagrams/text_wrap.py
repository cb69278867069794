"""Measure and wrap a label without a font, so that every machine breaks its lines alike."""

import re
import unicodedata
from math import fsum

MAX_LINES = 5

# A Chinese character is a word of its own, and closing punctuation never starts a line.
_HAN = "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef"
_WORD = re.compile(rf"[（“《]?(?:[{_HAN}]|[^\s{_HAN}]{{1,24}})[，。！？；：、）”》]{{0,2}} ?")


def plain(text: str) -> str:
    """One line, without the control characters that XML forbids and terminals obey."""
    hidden = ("Cc", "Cf", "Cs")
    kept = (" " if unicodedata.category(c) in hidden or c in "\ufffe\uffff" else c for c in text)
    return " ".join("".join(kept).split())


def caption(text: str) -> str:
    """A template spaces a value off in case it is Latin. Between Chinese words that is a gap."""
    return re.sub("(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])", "", plain(text))


def width(text: str) -> float:
    """In ems, and a little over what Arial and Helvetica need."""
    # `sum` rounds another way from Python 3.12 on, and the committed diagrams must not drift.
    return fsum(map(_advance, text))


def wrap(text: str, limit: float) -> list[str]:
    """Lines of at most `limit` ems, of about equal length. Past MAX_LINES, an ellipsis."""
    words = _WORD.findall(text[:1000])
    lines = _fill(words, limit)
    if len(lines) > MAX_LINES:
        return [*lines[: MAX_LINES - 1], lines[MAX_LINES - 1] + "…"]
    while len(lines) > 1 and limit > 1 and len(narrower := _fill(words, limit - 1)) == len(lines):
        lines, limit = narrower, limit - 1
    return lines


def _fill(words: list[str], limit: float) -> list[str]:
    lines = [""]
    for word in words:
        if lines[-1] and width(lines[-1] + word.rstrip()) > limit:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]


def _advance(character: str) -> float:
    if character in " iljtfI.,:;!'|/[]":
        return 0.29
    if character in "“”‘’":
        return 0.5
    if not character.isascii():
        narrow = unicodedata.name(character, "").startswith(("LATIN", "CYRILLIC", "GREEK"))
        return 0.7 if narrow else 1.0
    if character in "mwMW@%":
        return 1.0 if character in "W@" else 0.88
    return 0.74 if character.isupper() else 0.57
