"""The grammar of a clause that approves of a card: "all of that looks about right to me".

A clause is put together from a subject, a verb, a degree and a word of praise. The patterns match
a row of tokens, each followed by a space, so Chinese has a space after every character.

The subject is the card as a whole, never one part of it: "the address is correct" may mean that
nothing should change. No part is a hedge ("I think", "might"), a negation or in the past tense.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal


def _any(words: str) -> str:
    return f"(?:{'|'.join(word.strip() for word in words.split('|'))})"


def _han(words: str) -> str:
    return _any("|".join(" ".join(word) for word in words.split("|")))


_YOU = "(?:you|youve|you have)"
_TOLD = _any("have|got|said|listed|gave|given|mentioned|stated|wrote|written|shown|described")
_WHICH = f"(?: (?:that )?{_YOU}(?: just)? {_TOLD}(?: me)?)?(?: (?:here|there|above|shown|listed))?"
_DETAILS = _any("details|info|information|summary|recap|specifics|particulars")
_ALL_OF_IT = (
    "(?:(?:all (?:of )?)?"
    f"(?:(?:(?:the|my|your|those|these|that|this) )?{_DETAILS}{_WHICH}|the above"
    f"|(?:that|this)(?: one)?|it|these|those|they|them|what {_YOU}(?: just)? {_TOLD})(?: all)?"
    f"|(?:everything|all){_WHICH})"
)
_SURELY = _any("all|really|definitely|certainly|absolutely|totally|surely|sure|indeed|now|just")
_SUBJECT = f"{_ALL_OF_IT}(?: {_SURELY})?"
_WILL = (
    f"(?:{_SUBJECT} (?:will|would|should|ought to|(?:is|are) going to)|thatd|thatll|itd|itll"
    f"|(?:thats|its) going to)(?: {_SURELY})?"
)
_SEEMS = "(?:looks?|sounds?|(?:seems?|appears?)(?: to be)?)"
_IS = (
    f"(?:(?:{_WILL}|would|will|should) (?:be|sound)|(?:{_SUBJECT} (?:do |does )?)?{_SEEMS}"
    f"|{_SUBJECT} (?:is|are)|(?:thats|its|theyre|everythings|alls))"
)
_DEGREE = _any("""very|so|quite|pretty|real|perfectly|completely|entirely|exactly|precisely|simply
    |most|100%""")
_VERY = f"(?:{_SURELY}|{_DEGREE})"
_QUITE = f"(?: {_VERY})*"
_TO_ME = "(?: (?:for|to|with|by) (?:me|us))?(?: too| as well| this time)?"
_TRUE = _any("correct|(?:about )?right(?: on)?|accurate|exact")
_GOOD = _any("""good to go|good enough|good|great|perfect|fine|excellent|wonderful
    |fantastic|awesome|cool|nice|amazing|super|suitable|convenient|terrific|superb|brilliant
    |lovely|ideal|acceptable|splendid|marvell?ous|outstanding|fabulous|swell|satisfactory
    |agreeable|flawless|spotless|in order|spot on|ok|okay|alright|all right""")
_WANTED = _any("""want|wanted|need|needed|asked for|asked|would like|like|prefer|would prefer|meant
    |said|requested|had in mind|have in mind""")
_SOUGHT = "(?:(?:looking|asking|hoping) for|after|thinking(?: of)?|wanting)"
_I_WANT = (
    f"(?:(?:i|we) (?:{_WANTED}|(?:am|are|was|were) {_SOUGHT})|im {_SOUGHT}"
    "|(?:id|wed) (?:like|prefer|love))"
)
_AS_WANTED = f"(?:(?:what|the one(?: that)?) {_I_WANT}|(?:how|the way) {_I_WANT} it)"
_I_AM = "(?:i am|im|we are|were)"
_IT_SEEMS = f"(?:(?:it )?{_SEEMS} like )?"
_WELL = f"(?:{_QUITE} (?:as well|fine|well|great|best|perfectly|nicely))?"
_CLAUSE_ENDS = "(?= (?:,|please|thank|$))"
_MY_NEEDS = "(?:my|our) (?:needs|schedule|plans|requirements|request)"

_AGREES = (
    f"{_IT_SEEMS}(?:{_IS}|you are|youre){_QUITE} {_TRUE}{_TO_ME}",
    f"(?:you are|youre) spot on|{_YOU} (?:got|have) it exactly",
    f"(?:(?:all )?(?:the )?{_DETAILS}|absolutely|totally|completely|exactly|100%|all) correct",
    "(?:quite|exactly|absolutely|just) right(?! now)|right you are",
    f"(?:{_IS}(?: like)?{_QUITE}|exactly|precisely|just|{_SUBJECT} matches) {_AS_WANTED}",
    f"{_IS}{_QUITE} the (?:right|correct) (?:one|{_DETAILS})",
    f"{_IT_SEEMS}{_YOU} (?:got|have|gotten) {_ALL_OF_IT}{_QUITE} (?:right|correct)(?:ly)?",
    f"{_YOU} (?:understood|understand|heard) (?:me |it |that )?(?:correctly|right|perfectly)",
    f"{_I_AM}{_QUITE} (?:sure|certain|positive|in agreement)(?: (?:about|of) (?:that|this|it))?",
    f"{_I_AM}{_QUITE} (?:happy|ready|glad) to (?:proceed|confirm|go ahead)",
    f"i (?:can |do |hereby )?confirm(?: that)? {_IS}{_QUITE} {_TRUE}",
    f"i (?:can |do |hereby )?(?:confirm|approve(?: of)?|accept|agree (?:with|to)) {_ALL_OF_IT}",
    "(?:thats|that is|its|it is) a (?:definite )?(?:yes|go)(?: from me)?|(?:the|my) answer is yes",
    "(?:i want|i would like|id like) you to (?:proceed|go ahead)",
    f"(?:{_SUBJECT} (?:is|are)|thats|its){_QUITE} confirmed",
    "you have my (?:approval|consent|permission|go ahead|ok)",
    f"(?:{_han('以上|上面的|这些')} )?(?:{_han('信息|内容|资料')} )?"
    f"{_han('都|全都|全部|完全')} (?:是 )?{_han('对|正确|没错|无误')}(?: 的)?",
    f"(?:{_han('以上')} )?{_han('以上|信息|内容|资料|核对')} {_han('正确|没错|无误')}",
)
_PRAISES = (
    f"{_IT_SEEMS}{_IS}{_QUITE} {_GOOD}{_TO_ME}",
    f"(?:{_VERY} )*{_GOOD} (?:by|for|with|to) (?:me|us)",
    "(?:just|simply|absolutely) perfect",
    f"{_IS}(?: like)? (?:an?|the){_QUITE} {_GOOD} (?:idea|plan|choice|option|fit){_TO_ME}",
    f"{_IS} like a (?:plan|winner|deal)",
    f"(?:{_SUBJECT} (?:(?:do|does|seems? to) )?(?:works?|suits?)|{_WILL} (?:work|do|suit)"
    "|suits(?= me)"
    "|works(?= for| great| fine| (?:well|perfectly) for))"
    f"(?: me| us| out| the trick| it(?<=do it))?{_WELL}{_TO_ME}",
    f"{_SUBJECT} (?:(?:suits?|fits?|meets?|matches) {_MY_NEEDS}{_WELL}|checks? out)",
    f"{_I_AM}{_QUITE} (?:happy|fine|good|ok|okay|alright|cool|satisfied|pleased|comfortable)"
    f" with {_ALL_OF_IT}",
    f"{_han('这样|这些|信息|内容|以上|全部|都')} (?:{_han('就|都')} )?"
    f"{_han('可以|行|没问题|没有问题')}(?: 的)?",
)
# Welcome beside any yes, but no yes alone.
_SUPPORTS = (
    f"(?:i can confirm|please confirm (?:it|that|this)){_CLAUSE_ENDS}",
    "(?:(?:finali[sz]e|submit|process|complete|finish|continue with|take care of) (?:it|that|this)"
    f"|(?:set|finish) (?:it|that) up){_CLAUSE_ENDS}",
    f"{_han('提交|继续|办')} 吧",
    f"{_IS}{_QUITE} (?:it|about it|like it|true|the case|the one|the idea|more like it"
    "|(?:much )?better|all set|(?:my|the) (?:request|plan|details)|all there)",
    f"(?:i|we|id|wed)(?: would)?(?: {_SURELY})? (?:like|love|want)"
    "(?: the sound of)? (?:that|this|it)(?: very much| a lot)?",
)
# Welcome beside a firm yes. After "ok", they may only end the talk.
_CLOSES = (
    # Of goods, these say that the fault has gone away.
    f"it works(?: (?:fine|great|well))?|(?:its|it is) {_GOOD} now",
    # The first may be a question, and the second a guess.
    f"is{_QUITE} (?:{_TRUE}|{_GOOD}){_TO_ME}|{_SUBJECT} should be{_QUITE} {_TRUE}",
    f"(?:i|we|it|that|they)(?: {_SURELY})? (?:do|does|would|will|am|is|are){_CLAUSE_ENDS}",
    f"{_YOU}(?: {_SURELY})? (?:can|may|should|did|do|have|understood){_CLAUSE_ENDS}",
    f"{_IS}{_QUITE} (?:helpful|appreciated)|no worries|not a problem",
    "(?:that|this|it) (?:makes sense|covers it|sums it up|does it)",
    f"(?:(?:thats|that is|that will be|thatll be) (?:all|everything))(?: {_I_WANT})?(?: for now)?",
    "(?:i have )?no (?:more |other )?(?:changes?|objections?|issues?|corrections?)"
    "(?: (?:is |are )?(?:needed|necessary|required)| at all)?",
    "nothing (?:else |more )?(?:to|needs to) (?:change|add)",
    f"{_I_AM} (?:ready|all set|good to go)|have a (?:nice|good|great) (?:day|one|evening)",
)
_THANKS = (
    "(?:and )?(?:(?:thanks|thank you)(?: (?:so|very) much| a lot)? for|i appreciate)"
    " (?:that|(?:all )?(?:your|the) (?:help|assistance|time|patience)"
    "|(?:checking|confirming|asking|helping|doing)(?: that| me)?)",
)
# "Please confirm that it is correct" asks for a check, and "it works now" withdraws a complaint.
_OTHERS = (
    f"{_SUBJECT} works(?: (?:fine|great|well))? now",
    f"(?:please )?confirm(?: that)? {_IS}{_QUITE} (?:{_TRUE}|{_GOOD}|{_AS_WANTED})",
)


# After a plain yes, grammar may slip: "yes that correct", "yes it's sounds good". So between a
# subject and its praise these words may come in any order. None negates, hedges or asks.
_LINKING = _any("is|are|s|be|been|will|would|sounds?|looks?|seems?|the|a|an|it|got|done")
_APPROVING = f"(?:{_TRUE}|{_GOOD}|well|helpful|true|works?|suits?|match(?:es)?)"
_LOOSE_PRAISE = (
    f"(?:(?:{_ALL_OF_IT}|thats|its|youre|your|youve)(?: {_LINKING}| (?!now){_VERY})*"
    f"(?: {_APPROVING})+(?: (?:plan|idea|thing|one))?{_TO_ME}|(?:{_GOOD}|nicely) (?:work|job|done))"
)

Kind = Literal["other", "thanks", "supports", "closes", "agrees", "praises"]
# Of two clauses of one length, the first here holds.
_CLAUSES: dict[Kind, tuple[str, ...]] = {
    "other": _OTHERS,
    "thanks": _THANKS,
    "supports": _SUPPORTS,
    "closes": _CLOSES,
    "agrees": _AGREES,
    "praises": _PRAISES,
}


def clauses_opening(tokens: Sequence[str]) -> Iterator[tuple[int, Kind]]:
    """The length and the kind of each clause that the tokens begin with."""
    if len(tokens) < 2:
        return
    row = " ".join(tokens) + " "
    for kind, clause in _compiled():
        if match := clause.match(row):
            yield match[0].count(" "), kind


def is_loose_praise(tokens: Sequence[str]) -> bool:
    """Whether the tokens are one approving clause, grammatical or not."""
    return re.fullmatch(_LOOSE_PRAISE, " ".join(tokens)) is not None


@cache
def _compiled() -> list[tuple[Kind, re.Pattern[str]]]:
    """Compiling is slow, and a bare "yes" never needs it."""
    return [(kind, re.compile(f"(?:{one}) ")) for kind, each in _CLAUSES.items() for one in each]
