"""Recognise a typed yes or no, without a model.

A message is read as a row of known phrases, each with a role, and the whole row must fit a
pattern. One unknown word, digit or question mark makes it neither yes nor no. Missing a yes costs
the person one more message; inventing one costs a write. So every doubt ends in `None`.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby, product
from typing import Literal

from gatewright.language import approval
from gatewright.language.script import fold, squash
from gatewright.language.spelling import is_typo_of
from gatewright.language.text import Text, Wording

__all__ = ["WORDS", "is_acknowledgement", "judge", "judge_answer"]


def _catalogue_entry(key: str) -> Text:
    text = Text("")
    text.key = key
    return text


WORDS: dict[str, Text] = {
    key: _catalogue_entry(key) for key in ("words.yes", "words.no", "words.courtesy")
}
"""Phrases that a project adds through its catalogue, separated by "|"."""

# A role is one character, so that a regular expression can match a row of roles.
_YES, _GO, _AGREED = "YGA"
_OK, _FINE, _PLEASED, _SUPPORT = "KFES"
_NO, _DONT, _ABORT, _SORRY = "NZXR"
_COURTESY, _THANKS, _CLOSING, _SURPRISE, _PAUSE, _UNKNOWN = "CTBU,?"
_VERB, _LEAD, _WISH, _THE, _IT, _THIS, _WITH = "VLHDOPW"

_AGREEING = {
    _YES: """yes|y|yeah|yea|yep|yup|yeap|yah|aye|yes indeed|for sure|oh yes|oh yeah|ya|yeh|
        i sure do|it sure is|sure is|sure does|yessir|you bet|most definitely|yes to all|
        yes to that|consider it confirmed|lets go for it|lets go with that|
        of course|ofcourse|absolutely|definitely|certainly|affirmative|confirmed|approved|agreed|
        accepted|by all means|lets do it|lets do that|lets do this|go for it|
        是的|是啊|是呀|是滴|对的|对啊|对呀|当然|当然可以|就这样办|就这么办|确定了|确认了|
        是的呢|对哒|就这么定了|就这样定了|就按这个来|就按这样办|已确认|确认好了""",
    _OK: """ok|okay|okey|okok|k|kk|alright|all right|fine|right|cool|
        okie|okey dokey|alrighty|ok的|ok啦|very well|thats fine|that is fine|its fine|it is fine""",
    _FINE: """sure|sure thing|perfect|exactly|precisely|you got it|you nailed it|
        youve got it|you have got it|you got it all|bingo|right on|its a deal|sure why not|
        sure, why not|good to go|thats the plan|that is the plan|
        好的呢|好的哈|好哒|没问题的|没毛病|要得|
        好|好的|好啊|好呀|好哇|好吧|好嘞|好滴|行|行啊|行吧|行的|没问题|没有问题""",
    # These take an object: "proceed with the booking".
    _GO: """go ahead|go right ahead|go on ahead|so go ahead|proceed|confirm|i confirm|
        approve|i approve|agree|i agree|
        accept|i accept|i consent|you can proceed|you may proceed|you can go ahead|
        you may go ahead|you can confirm|you can do it|you can do that|
        please do|please do so|please do that|do it|just do it|do that|do so|do this|
        make it so|make it happen|i do confirm|id like to go ahead|move forward|
        go through with it|put it through|carry it out|get it done|lock it in|
        feel free to proceed|lets go ahead|lets proceed|确认|我确认|确定|我确定|同意|我同意|批准""",
    # These mean something else just before a verb: "correct the date", "可以改" (may I change it).
    _AGREED: "correct|是|对|没错|确认无误|都对|都没错|信息无误|信息正确",
    _PLEASED: "可以|可以的|可以啊|可以呀|可以了|可以哒",
    # Welcome beside a yes, but no yes alone. "That's it" and "I'm good" also turn an offer down.
    _SUPPORT: """great|good|very good|all good|nice|awesome|excellent|wonderful|fantastic|
        brilliant|lovely|super|indeed|totally|no problem|no problem at all|deal|done deal|
        thats ok|thats okay|that is ok|that is okay|its ok|its okay|it is ok|it is okay|
        much better|all set|spot on|works|very much so|well done|good job|great job|
        no doubt|without a doubt|naturally|obviously|gladly|with pleasure|keep going|
        continue|carry on|go on|lets go|go with that|please confirm|roger|roger that|uh huh|
        👍|👌|✅|😊|🙂|
        嗯|继续|请确认|就这样|就这样吧|就是这样|是这样的|就是这个|就这个|就是这个意思|无误|正确|
        很好|太好了|挺好|挺好的|妥了""",
}
_DECLINING = {
    _NO: """no|n|nope|nah|naw|nay|negative|no way|no need|not now|not yet|not today|not at all|
        absolutely not|certainly not|definitely not|of course not|never mind|nevermind|nvm|
        forget it|forget about it|i changed my mind|ive changed my mind|i have changed my mind|
        id rather not|i would rather not|i dont think so|ill pass|decline|i decline|reject|
        否|不是|不是的|不行|不好|不可以|不了|不用了|不要了|不必了|不需要了|算了|算了吧|
        还是算了|还是算了吧|拒绝|我拒绝""",
    _DONT: """dont|do not|please do not|i dont|i do not|
        i dont want|i do not want|i dont want to|i do not want to|
        不|不要|不用|不必|不需要|不想|别|先不|先不要|先别|暂不|暂时不|暂时不要|暂时不用|
        我不|我不要|我不想""",
    _ABORT: "cancel|stop|abort|取消|停止",
    _SORRY: "sorry|actually|wait|抱歉|对不起|不好意思",
}
_NEUTRAL = {
    _COURTESY: """please|pls|plz|kindly|sir|madam|maam|then|now|right away|for me|
        right now|asap|as soon as possible|immediately|as shown|as planned|
        尽快|赶紧|请|麻烦|麻烦你|麻烦您|那|那就|亲|现在""",
    _THANKS: """thanks|thank you|thankyou|thx|ty|cheers|many thanks|thanks a lot|thanks so much|
        thanks very much|thank you so much|thank you very much|and thanks|and thank you|
        thanks again|thanks a bunch|thanks a ton|much appreciated|appreciate it|i appreciate it|
        辛苦|🙏|谢谢|谢谢你|谢谢您|谢谢啦|谢了|多谢|感谢|非常感谢|辛苦了|麻烦了|
        麻烦你了|麻烦您了""",
    _SURPRISE: "oh|ah|wow|yay|well|hey",
    _LEAD: """you can|you may|lets|just|do|process|issue|submit|make|complete|finalize|finalise|
        帮我|给我|帮忙|直接|就|办理|提交|进行|申请|执行""",
    _WISH: """i want|i want to|i want a|id like|id like to|id like a|i would like|i would like to|
        i would like a|要|我要""",
    _THE: "the|my|these|those",
    _IT: "it|them|me|吧|了|掉|它",
    _THIS: "this|that|这个",
    _WITH: "with|and|to",
    # Made of known words, but no consent.
    _UNKNOWN: """please correct|yeah yeah|sure sure|yeah right|yeah, right|sure, right|
        不确定|我不确定""",
}

_CLAUSES: dict[approval.Kind, str] = {
    "agrees": _AGREED,
    "praises": _PLEASED,
    "supports": _SUPPORT,
    "closes": _CLOSING,
    "thanks": _THANKS,
    "other": _UNKNOWN,
}
# One slip in these makes no other word that could stand in an answer.
_MISTYPED = """correct perfect confirm confirmed proceed please thanks thats sounds ahead definitely
    right everything exactly"""

_OBJECT = f"[{_THE}{_THIS}]?{_VERB}"
_REST = f"(?:{_OBJECT})?[{_IT}{_THIS}]*+"
_DEED = f"(?:[{_LEAD}{_WISH}]++{_OBJECT}|{_VERB}){_REST}"
_GO_AHEAD = (
    f"[{_LEAD}{_WISH}]*+{_GO}"
    f"(?:{_WITH}?{_LEAD}*+{_OBJECT}{_REST}|{_WITH}?[{_IT}{_THIS}]|{_WITH}{_GO})?"
)
_ASIDE = f"[{_COURTESY}{_THANKS}{_CLOSING}{_SUPPORT}{_PAUSE}]"
# "Oh, that's perfect" is pleased, while "oh ok" and "oh sure" may be anything.
_OPENING = f"(?:{_SURPRISE}{_PAUSE}?(?=[{_YES}{_GO}{_AGREED}{_PLEASED}]))?"
_YES_WORD = f"(?:[{_YES}{_OK}{_FINE}]|[{_AGREED}{_PLEASED}](?![{_VERB}{_LEAD}{_WISH}])|{_GO_AHEAD})"
# The yes comes before the verb: "确认取消" agrees, and "取消确认" does not.
_CONSENT = re.compile(
    f"{_OPENING}{_ASIDE}*+(?![{_LEAD}{_WISH}]){_YES_WORD}"
    f"(?:{_WITH}?(?:{_YES_WORD}|{_LEAD}*+{_ASIDE})|{_DEED})*+"
)
# "ok" alone is an answer. With thanks, or a wish, it only says that the message was read.
_RECEIPT = re.compile(
    f"[{_OK}{_SUPPORT}{_PAUSE}]*+"
    f"(?:[{_THANKS}{_CLOSING}][{_OK}{_THANKS}{_CLOSING}{_COURTESY}{_PAUSE}]*+|{_WISH}.*)"
)
_APOLOGY = f"[{_COURTESY}{_THANKS}{_SORRY}{_PAUSE}]"
_NO_WORD = (
    f"(?:{_NO}|{_ABORT}[{_IT}{_THIS}]*+"
    f"|{_DONT}(?:{_GO_AHEAD}|{_LEAD}*+{_OBJECT}{_REST}|[{_IT}{_THIS}]|{_DONT}*+(?={_APOLOGY}|$)))"
)
_REFUSAL = re.compile(f"{_APOLOGY}*+{_NO_WORD}(?:{_NO_WORD}|{_APOLOGY})*+")

_EXPLICIT = frozenset({_YES, _GO, _AGREED, _VERB})
_TRAILS_OFF = re.compile(r"[.。]{2} *$")
_WANTING = re.compile("(?:好的?|嗯|是的)?我?需?要[的啊呀]?(?:谢谢)?|please")

# Where the deed gets rid of a thing, "they are fine" and "I want it" may speak for that thing.
_GETS_RID = re.compile(
    r"\b(?:cancel|refund|return|exchange|swap|replace|delete|remove|close)\b|取消|退|换货|删"
)
_OF_A_THING = re.compile(
    r"\b(?:they|theyre|them|these|those|this one|that one)\b(?! details)"
    r"|\b(?:it|its)\b(?! (?:all|sounds?|looks?|will|would|a deal)\b)"
    r"|^(?:this|everything|all) works?\b(?! for)"
)

_BETWEEN_VERB_AND_NOUN = ((), ("the",), ("my",), ("this",), ("that",), ("这", "个"))
_LONGEST_ANSWER = 300
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_PUNCTUATION = r",.!;。、~〜—–\-"
_EMOJI = "👍👌✅🙏😊🙂"
_STRETCHED = re.compile(r"(?<=^yeah)h+$|(?<=^yes)s+$|(?<=^y[eu]p)p+$")
_TOKEN = re.compile(
    rf"(?P<pause>[{_PUNCTUATION}]+|(?<=[{_UNSPACED}]) (?=[{_UNSPACED}]))"
    rf"|[{_UNSPACED}{_EMOJI}]|[^ {_UNSPACED}{_PUNCTUATION}{_EMOJI}]+"
)
_SPELLING = str.maketrans(
    "確認對沒問題當這樣辦麼錯無誤繼續請還絕別暫煩親現謝幫給進執個換貨訂單發郵轉資準帳號刪預約",
    "确认对没问题当这样办么错无误继续请还绝别暂烦亲现谢帮给进执个换货订单发邮转资准账号删预约",
    # Apostrophes, quotation marks, emoji styles and skin tones.
    "'`’‘\"“”「」\ufe0f🏻🏼🏽🏾🏿",
)

_Phrase = tuple[str, ...]


def judge(
    message: str,
    *,
    verbs: Sequence[str] = (),
    wording: Wording = Wording(),  # noqa: B008 (it is frozen)
) -> Literal["yes", "no"] | None:
    """Whether the whole message agrees, declines, or does anything else (`None`).

    `verbs` are the words for what this gate does, verbs and nouns, in any language. "Yes, send
    it" agrees only where they include "send". English and Chinese are always understood;
    `wording` adds the project's `WORDS` for the reader's language.
    """
    roles = _roles_in(message, verbs, wording)
    if _CONSENT.fullmatch(roles) and not _RECEIPT.fullmatch(roles):
        hesitates = _TRAILS_OFF.search(fold(message)) and _EXPLICIT.isdisjoint(roles)
        return None if hesitates else "yes"
    return "no" if _REFUSAL.fullmatch(roles) else None


def is_acknowledgement(
    message: str,
    *,
    verbs: Sequence[str] = (),
    wording: Wording = Wording(),  # noqa: B008 (it is frozen)
) -> bool:
    """Whether a yes is only "ok", 好的 or "sounds good", which would follow any remark as well."""
    explicit = _EXPLICIT.intersection(_roles_in(message, verbs, wording))
    return not explicit and judge(message, verbs=verbs, wording=wording) == "yes"


def judge_answer(message: str, wording: Wording) -> Literal["yes", "no"] | None:
    """Like `judge`, for a question that is no gate. There "需要" is a yes too."""
    return "yes" if _WANTING.fullmatch(squash(message)) else judge(message, wording=wording)


def _roles_in(message: str, verbs: Sequence[str], wording: Wording) -> str:
    if len(message.strip()) > _LONGEST_ANSWER:
        return _UNKNOWN
    added = (wording.template(text) for text in WORDS.values())
    vocabulary = _vocabulary(tuple(verbs), *added)
    tokens = tuple(t if (t,) in vocabulary else _respelled(t) for t in _tokens(message))
    gets_rid = any(_GETS_RID.search(fold(verb)) for verb in verbs)
    roles = _roles(tokens, vocabulary, gets_rid=gets_rid)
    if vocabulary.get(tokens[:1]) != _YES or _CONSENT.fullmatch(roles):
        return roles
    clauses = (tuple(clause) for _, clause in groupby(tokens[1:], _PAUSE.__eq__))
    rest = (token for clause in clauses if not approval.is_loose_praise(clause) for token in clause)
    return _roles((tokens[0], *rest), vocabulary, gets_rid=gets_rid)


def _respelled(token: str) -> str:
    meant = (word for word in _MISTYPED.split() if is_typo_of(token, word))
    return next(meant, _STRETCHED.sub("", token))


def _tokens(text: str) -> _Phrase:
    found = _TOKEN.finditer(fold(text).translate(_SPELLING))
    return tuple(_PAUSE if token["pause"] else token[0] for token in found)


def _phrases(table: Mapping[str, str]) -> dict[_Phrase, str]:
    return {_tokens(phrase): role for role, row in table.items() for phrase in row.split("|")}


@lru_cache(maxsize=256)
def _vocabulary(verbs: tuple[str, ...], yes: str, no: str, courtesy: str) -> dict[_Phrase, str]:
    """Each phrase's role at one gate. Of two roles for a phrase, the later one here holds."""
    declared = _phrases({_VERB: "|".join(verbs)})
    declining = _phrases(_DECLINING)
    aborts = [phrase for phrase, role in declining.items() if role == _ABORT]
    undoing = [verb for verb in declared if "".join(verb).startswith(tuple(map("".join, aborts)))]
    if undoing:
        # Where the deed is itself to cancel, "cancel" in any language may mean either answer.
        declining |= dict.fromkeys(aborts, _UNKNOWN)
        # "Cancel the cancellation" is made of declared words, and asks for the opposite.
        for verb, between, noun in product(undoing, _BETWEEN_VERB_AND_NOUN, undoing):
            declining[verb + between + noun] = _UNKNOWN
    return {
        **_phrases({_COURTESY: courtesy}),
        **_phrases(_NEUTRAL),
        **_phrases({_YES: yes}),
        **declining,
        **declared,
        **_phrases(_AGREEING),
        **_phrases({_NO: no}),
        (_PAUSE,): _PAUSE,
    }


def _roles(tokens: _Phrase, vocabulary: Mapping[_Phrase, str], *, gets_rid: bool) -> str:
    """The role of each phrase, taking the longest first: "no problem" holds no "no"."""
    longest = max(map(len, vocabulary))
    roles, start = "", 0
    while start < len(tokens):
        ends = range(min(start + longest, len(tokens)), start, -1)
        found = [(end, role) for end in ends if (role := vocabulary.get(tokens[start:end]))]
        clauses = approval.clauses_opening(tokens[start:])
        found += [(start + length, _CLAUSES[kind]) for length, kind in clauses]
        if not found:
            return _UNKNOWN
        end, role = max(found, key=lambda each: each[0])
        may_praise_a_thing = gets_rid and role in (_OK, _PLEASED, _SUPPORT)
        if may_praise_a_thing and _OF_A_THING.search(" ".join(tokens[start:end])):
            role = _CLOSING
        start, roles = end, roles + role
    return roles
