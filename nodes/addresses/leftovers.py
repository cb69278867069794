"""Words that were typed with an address and are in none of its parts. They are never dropped."""

import re
from collections import Counter
from collections.abc import Mapping

from nodes.addresses import chinese, remarks, us

_TOKEN = re.compile(r"[一-鿿]|\d+|[^\W\d_一-鿿]+")
# These say which part comes next, or which country it is. They are no part themselves.
_LABEL = re.compile(
    rf"\b(?:{us.COUNTRY}|city|town|state|zipcode|mobile|addressee|c/o)(?![a-z])"
    rf"|{chinese.FORM_LABEL.pattern}|邮政编码|邮编|中国",
    re.IGNORECASE,
)
_UP_TO_A_LEAD_IN = re.compile(
    r".*(?:\b(?:to|is|it['’]?s|at|be|use|it|that|address|(?:for|on) (?:the|my) \w+)\b"
    r"|[一-鿿:!?.,;])",
    re.IGNORECASE,
)
_ANOTHER_CLAUSE = re.compile(
    r"[.!?。]|[一-鿿]|\b(?:and|but|because|since|as|so|then|also|if|for|not|instead|rather|from"
    r"|i|we|my|it|its|that|this|is|will|can|could|thanks?|asap|today|tomorrow)\b",
    re.IGNORECASE,
)


def outside_parts(line: str, parts: Mapping[str, str]) -> str:
    """The words of `line` that splitting it has lost."""
    kept = Counter(_tokens(" ".join(parts.values())))
    # A state's name is stored as its code, and order forms give a municipality twice.
    kept.update(_tokens(" ".join(us.spellings(parts.get("state", "")))))
    if chinese.is_chinese(line) and parts.get("city") == parts.get("state"):
        kept.update("市")
    return _unless_plain(" ".join((Counter(_tokens(line)) - kept).elements()))


def before(message: str, line: str) -> str:
    """Words that run into an English address, as a firm's name does."""
    return _unless_plain(_UP_TO_A_LEAD_IN.sub("", message.partition(line)[0]))


def after(message: str, line: str) -> str:
    """Words that follow an English address in its clause, as "rear entrance" does."""
    return _unless_plain(_ANOTHER_CLAUSE.split(message.partition(line)[2])[0])


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(_LABEL.sub(" ", text).casefold())


def _unless_plain(words: str) -> str:
    joined = re.sub("(?<=[一-鿿]) ", "", words).strip(" ,;")
    return "" if remarks.is_plain(joined) else joined
