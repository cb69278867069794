"""A part of an address named by itself: the recipient, a phone number, a flat, a postcode."""

import re

from nodes.addresses import chinese, remarks, us

_BECOMES = r"\b[^,.;\d]{0,40}?(?: is| should be| to|:)"
_PHONE = re.compile(
    rf"(?:\b(?:phone|tel|mobile)(?:{_BECOMES}| number)? ?(?P<labelled>\+?[\d(][\d ().-]{{5,18}}\d)"
    r"|(?<![\w#-])(?P<bare>(?:\+1[ -]?)?(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}|1[3-9]\d{9}))"
    r"(?!\d)",
    re.IGNORECASE,
)
_PREMISES = (
    "(?:mall|cent(?:er|re)|plaza|towers?|station|building|hall|house|hotel|inn|market|square|park"
    "|airport|terminal|campus|college|university|school|hospital|church|apartments|estates|village"
    "|farms?|ranch|store|shop|office|inc|llc|ltd|corp|co|company|route|highway|road|street|avenue)"
)
_RECIPIENT = re.compile(
    rf"\b(?:(?:recipient|addressee|name on){_BECOMES}|attn:?|c/o) "
    rf"(?!incorrect|missing|mis+pel|some)(?P<name>{us.WORD}(?: {us.WORD}){{0,2}})"
    # As on an envelope: a name in capitals, and then the street.
    rf"|^(?!New |Dear |Good |Hi |Hey )(?P<first>(?=(?-i:[A-Z]\S+ [A-Z])){us.WORD}"
    rf" (?!{_PREMISES}\b){us.WORD})"
    r"(?=, \d+ [a-z])",
    re.IGNORECASE,
)
_ENGLISH = re.compile(
    rf"(?!#|\w+ [ai] ){us.UNIT}|\b{us.ZIP_LABEL}\b[^\d]{{0,50}}(?P<zip>{us.ZIP})"
    rf"|\b(?:city|state)(?: is| should be| to|:) {us.WORD}(?: {us.WORD}){{0,2}}",
    re.IGNORECASE,
)
_CHINESE = re.compile(
    rf"{chinese.RECIPIENT}|{chinese.LABELLED_PHONE}|邮编\D{{0,8}}?(?P<zip>\d{{5,6}})(?!\d)"
    r"|(?:门牌号?|房间号?|[是成为])(?P<number>(?:\d+(?:号楼|号|室|栋|单元))+)(?=$|[ ,。!])"
)


def find(message: str) -> str | None:
    """The details in a message that gives no whole address, as an answer would give them."""
    if remarks.swap(message):
        return message
    if chinese.is_chinese(message):
        rest = _CHINESE.sub(" ", message)
        found = [
            f"邮编{match['zip']}" if match["zip"] else match["number"] or match[0]
            for match in _CHINESE.finditer(message)
        ]
        whole = chinese.parse_answer(message)
    else:
        rest = _ENGLISH.sub(_without_value, cut_contact(message)[0])
        found = [
            f"zip {match['zip']}" if match["zip"] else match[0]
            for match in _ENGLISH.finditer(message)
        ]
        found += cut_contact(message)[1]
        whole = us.parse_answer(message)
    # In "Denver, CO, zip 80218" the detail is not all there is.
    has_more = "state" in whole or {"city", "zip"} <= whole.keys()
    if found and (has_more or (chinese.is_chinese(message) and "city" in whole)):
        return None if remarks.asks(message) else message
    return ", ".join(found) if found and remarks.is_plain(rest) else None


def _without_value(match: re.Match[str]) -> str:
    """The words between a label and its ZIP code are kept: they may be "is not"."""
    return match[0].removesuffix(match["zip"]) if match["zip"] else " "


def cut_contact(text: str) -> tuple[str, list[str]]:
    """English text without its recipient and phone number, and those as a label gives them."""
    names = (match["name"] or match["first"] for match in _RECIPIENT.finditer(text))
    contact = [f"Attn: {us.capitalise(name)}" for name in names]
    for match in _PHONE.finditer(text):
        number = match["labelled"] or match["bare"]
        contact.append(number if re.fullmatch(chinese.LABELLED_PHONE, number) else f"Tel: {number}")
    return _PHONE.sub("", _RECIPIENT.sub("", text)), contact


def merge_second_line(old: str, new: str) -> str:
    """A new flat, recipient or phone number replaces the old one, and leaves the other two."""
    kinds = _by_kind(old) | _by_kind(new)
    return ", ".join(piece for kind in ("unit", "name", "phone") for piece in kinds.get(kind, ()))


def _by_kind(line: str) -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for piece in filter(None, re.split(r", |(?<=[一-鿿]) ", line)):
        if _PHONE.search(piece) or re.search(chinese.LABELLED_PHONE, piece):
            kind = "phone"
        else:
            kind = "name" if piece.startswith("Attn:") or chinese.is_chinese(piece) else "unit"
        kinds.setdefault(kind, []).append(piece)
    return kinds
