"""Shorten a message by whole sentences, since half an address reads as a different one."""

import re

_GAP = " … "
# A stop after a short word may be "St." or "Apt.". A line break ends something only before a list
# item or a label, as an address can run over several lines.
_BREAK = re.compile(
    r"(?<=[!?。！？])|(?<=[^\W\d]{5}\.)(?=\s)|(?<=\.)(?=\n)"
    r"|(?=\n(?:\n|- |\d+\. |[^\n:：]{1,20}[:：]))"
)
# From a number near the end, and the word before it: what may be the start of an address.
_OPEN_ENDED = re.compile(r"(?:[\u3400-\u9fff]{1,40}|\S{0,20})\d.{0,120}$|[!-~]*$", re.DOTALL)


def excerpt(text: str, length: int) -> str:
    """At most `length` bytes. Sentences with numbers stay first, and then those at either end."""
    if _size(text) <= length:
        return text
    sentences = [each for each in _BREAK.split(text) if each.strip()]
    last = len(sentences) - 1

    def priority(at: int) -> tuple[bool, int]:
        return not any(map(str.isdigit, sentences[at])), min(at, last - at)

    kept, room = set(), length - _size(_GAP)
    for at in sorted(range(last + 1), key=priority):
        if (size := _size(sentences[at] + _GAP)) <= room:
            kept.add(at)
            room -= size
    if not kept:
        start = text.encode(errors="replace")[: max(room, 0)].decode(errors="ignore")
        return f"{_OPEN_ENDED.sub('', start, count=1)}{_GAP}".strip()
    pieces = (
        sentence if at in kept else _GAP
        for at, sentence in enumerate(sentences)
        if at in kept or at == 0 or at - 1 in kept
    )
    return "".join(pieces).strip()


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
