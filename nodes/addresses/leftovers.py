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
# The "to" of "12 to 14 Elm St" leads nothing in.
_UP_TO_A_LEAD_IN = re.compile(
    r".*(?:\b(?:(?<!^\d )(?<!^\d\d )(?<!^\d{3} )(?<!^\d{4} )to|is|it['’]?s|be|use|it|that"
    r"|address(?: (?:for|on) (?:the|my) \w+)?)\b|[一-鿿:!?]|(?<=\w{3})\.(?!\w))",
    re.IGNORECASE,
)
_OF_A_SENTENCE = re.compile(
    r"\b(?:i(?![ -]\d)|im|we|my|me|you|not|wrong|moved?|live|send|ship|deliver|change|orders?)\b",
    re.IGNORECASE,
)
# A comma or "at" may stand inside an address, so only a clause of a sentence ends there.
_UP_TO_A_REMARK = re.compile(rf".*{_OF_A_SENTENCE.pattern}[^,;]*?(?:[,;]|\bat\b)", re.IGNORECASE)
_NAME = re.compile(r"(?:[A-Z]\S* ){2,}")
# Words of a sentence elsewhere, but not just before a house number: A 12 Elm St, No 5 Elm St.
_PREFIX = re.compile("[A-Za-z] |No ")
_ANOTHER_CLAUSE = re.compile(
    r"[!?。]|[一-鿿]|\b(?:and|but|because|since|as|so|then|also|if|for|not|instead|rather|from"
    r"|i|we|my|it|its|that|this|is|will|can|could|thanks?|asap|today|tomorrow)\b"
    r"|\. (?=cancel|refund|return|exchange|change|wh|how)",
    re.IGNORECASE,
)
_FLAT = re.compile(
    r"\b(?:apt|apartment|flat|suite|ste|unit|floor|room)\b\.?(?: number| is)* ?#?[a-z]?\d\w*",
    re.IGNORECASE,
)
_CHOICE_OR_REMARK = re.compile(
    r"\d,? or \d|\b(?:instead of|rather than)\b|或者|还是|[号室楼层]或|是.{0,4}地址", re.IGNORECASE
)


def outside_parts(line: str, parts: Mapping[str, str]) -> str:
    """The words of `line` that splitting it has lost."""
    kept = Counter(_tokens(" ".join(parts.values())))
    # A state's name is stored as its code, and order forms give a municipality twice.
    kept.update(_tokens(" ".join(us.spellings(parts.get("state", "")))))
    if chinese.is_chinese(line) and parts.get("city") == parts.get("state"):
        kept.update("市")
    return _unless_plain(" ".join((Counter(_tokens(line)) - kept).elements()))


def inside_parts(parts: Mapping[str, str]) -> bool:
    """Whether a street or a city has swallowed a second address, or a remark on this one."""
    lines = (parts.get(name, "") for name in ("address1", "address2", "city"))
    return any(_CHOICE_OR_REMARK.search(line) or us.runs_past_an_ending(line) for line in lines)


def before(message: str, line: str) -> str:
    """Words that run into an English address, as a firm's name does."""
    head = message.partition(line)[0]
    if _PREFIX.fullmatch(head):
        return head.strip()
    if _NAME.fullmatch(head) and not _OF_A_SENTENCE.search(head):
        return _unless_plain(head)
    words = _UP_TO_A_REMARK.sub("", _UP_TO_A_LEAD_IN.sub("", head))
    return _unless_plain(re.sub(r"(?i)^\W*at\b", "", words))


def apart(message: str, line: str) -> str:
    """Words before an English address that may as well be a remark as a name: "umm," or "acme,"."""
    words = before(message, line)
    is_set_off = re.search(r"[,;] *$", message.partition(line)[0])
    return words if is_set_off or _OF_A_SENTENCE.search(words) else ""


def after(message: str, line: str) -> str:
    """Words that follow an English address in its clause, as "rear entrance" does, or a flat."""
    tail = message.partition(line)[2]
    flat = _FLAT.search(tail)
    return _unless_plain(_ANOTHER_CLAUSE.split(tail)[0]) or (flat[0] if flat else "")


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(_LABEL.sub(" ", text).casefold())


def _unless_plain(words: str) -> str:
    joined = re.sub("(?<=[一-鿿]) ", "", words).strip(" ,;.")
    return "" if remarks.is_plain(joined) else joined
