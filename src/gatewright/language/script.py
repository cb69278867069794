"""Compare typed text however it was typed, and tell its language from its script."""

import re
import unicodedata

_HAN = re.compile(r"[\u3400-\u9fff]")
# A word stands alone: the letters of "ORD-123" or "ann@example.com" say nothing of the language.
_LATIN_WORD = re.compile(r"(?<![\w#@.-])[a-z]{2,}(?![\w@-]|\.\w)")
# A sentence has these, and a name such as "Visa Gift Card" does not.
_GRAMMAR = re.compile(
    r"\b(?:i|me|my|we|you|your|it|the|this|that|an?|is|are|was|do|can|not|to|for|in|with|and|please"
    r"|what|where|when|how|why)\b"
)
_ASKS_FOR_ENGLISH = re.compile(r"(?:in |speak )?english(?:,? please)?\W?")


def fold(text: str) -> str:
    """Lower case, half width, single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def squash(text: str) -> str:
    """Letters and digits alone, for comparing ids."""
    return "".join(filter(str.isalnum, fold(text)))


def language_of(message: str, current: str | None) -> str | None:
    """The language to answer in. An id, a number or a Latin name keeps the current one."""
    folded = fold(message)
    han, words = len(_HAN.findall(folded)), len(_LATIN_WORD.findall(folded))
    if han and han * 2 >= words:
        return "zh"
    if current is None:
        return "en" if words else None
    # Latin script is no sign of English to a reader of French.
    is_english = (words > 2 and _GRAMMAR.search(folded)) or _ASKS_FOR_ENGLISH.fullmatch(folded)
    return "en" if is_english and current.startswith("zh") else current
