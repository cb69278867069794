"""Who is coming, said beside a count: "my wife and I, so two". The count itself is never derived.

Such words are cut only where the number that is left is plainly the whole count. "Me and two
friends" and "two friends are joining me" keep theirs, and so are asked again.
"""

import re
from functools import cache

from gatewright.language.numerals import NUMBER, value_of

_ONE = (
    "(?:wife|husband|partner|spouse|girlfriend|boyfriend|fiancee?|friend|buddy|colleague|coworker"
    "|roommate|sister|brother|mother|mom|mum|father|dad|son|daughter|kid|child|cousin|parent)"
)
_MEMBER = (
    rf"(?:me|myself|i|(?:both|{NUMBER}) of us|(?:{NUMBER} of )?(?:my|our|a|some|{NUMBER})"
    rf"(?: (?:best|big|large|small|whole))? (?:{_ONE}s?|children|family|group))"
)
_MEMBERS = rf"{_MEMBER}(?:(?:, and|,| and| plus) {_MEMBER}){{0,4}}"
_GOING = "(?:going|coming|joining|travell?ing|riding|flying|attending|staying|living|moving)"
_BE = "(?:'m|'re|'s| am| is| are|(?:'ll| will) be)"
_WHO = (
    rf"(?:(?:i|we)(?:{_BE} {_GOING}| live| travel)"
    rf" (?:alone|solo|by myself|on my own|with {_MEMBERS})"
    rf"|(?:i|we)(?:{_BE} (?:bringing|taking)| have) {_MEMBERS}"
    rf"|(?:(?:it|there){_BE} |(?:i|we)(?:'d like| need| want) [a-z]+ for )?(?:just |only )?"
    rf"{_MEMBERS}(?:{_BE} {_GOING}(?: (?:me|us|along|too|with me))?)?)"
)
_PLACES = "(?:ticket|seat|(?:bed ?)?room)s"
# These three take a third of a second to compile, so that waits for a message that names somebody.
_REASON = (
    rf"^{_WHO}(?:[,.]? (?:so|therefore)\b,?|,? and (?=(?:i |we )?(?:need|want)\b))"
    rf"|,? (?:because|since|as) {_WHO}[.!]?$"
    # A count of tickets or rooms is whole, whoever else is mentioned in a sentence of its own.
    rf"|^{_WHO}\. (?={NUMBER} {_PLACES})|(?:(?<=tickets)|(?<=seats)|(?<=rooms))\. {_WHO}[.!]?$"
)
_FOR_WHOM = rf" for (?P<members>{_MEMBERS})(?=(?:,? please)?[.!]?$)"
_ROLL_CALL = rf"^(?P<count>{NUMBER})[,:] (?:just )?(?P<members>{_MEMBERS})[.!]?$"
_SOMEBODY = re.compile(rf"\b(?:me|myself|i|we|us|{_ONE}s?|children|family|group)\b")
_ALONE = re.compile(
    r"(?:it(?:'s| is|'ll be| will be) )?(?:just|only) (?:for )?(?:me|myself)(?:,? please)?[.!]?"
    r"|(?:就|只有)我(?:自己)?[。!]?"
)
_ASKS_FOR_HEADS = re.compile(
    r"how many(?:\W*$| (?:people|persons|guests|passengers|travell?ers|tickets|seats|of you)\b)"
    r"|几位|几个?人|多少人|人数"
)


def without_party(text: str, question: str) -> str:
    """A `plain` answer without its words on who is coming."""
    if _ALONE.fullmatch(text) and _ASKS_FOR_HEADS.search(question):
        return "1"
    if not _SOMEBODY.search(text):
        return text.strip()
    if roll := _compiled(_ROLL_CALL).match(text):
        heads = re.findall(rf"\b(?:me|myself|i|{_ONE})\b", roll["members"])
        is_whole = len(heads) == len(re.split(", and|,| and| plus", roll["members"]))
        return roll["count"] if is_whole and value_of(roll["count"]) == len(heads) else text
    text = _compiled(_REASON).sub("", text).strip()
    whom = _compiled(_FOR_WHOM).search(text)
    if whom and not re.search(rf"\b{NUMBER}\b", whom["members"]):
        return text[: whom.start()] + text[whom.end() :]
    return text


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """The cache in `re` would drop it as other patterns come and go."""
    return re.compile(pattern)
