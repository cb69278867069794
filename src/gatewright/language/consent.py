"""Recognise a typed yes or no, without a model.

A message is read as a row of known phrases, each with a role, and the whole row must fit a
pattern. One unknown word, digit or question mark makes it neither yes nor no. Missing a yes costs
the person one more message; inventing one costs a write. So every doubt ends in `None`.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal

from gatewright.language.script import fold, squash
from gatewright.language.text import Text, Wording

__all__ = ["WORDS", "judge", "judge_answer"]


def _catalogue_entry(key: str) -> Text:
    text = Text("")
    text.key = key
    return text


WORDS: dict[str, Text] = {
    key: _catalogue_entry(key) for key in ("words.yes", "words.no", "words.courtesy")
}
"""Phrases that a project adds through its catalogue, separated by "|"."""

# A role is one character, so that a regular expression can match a row of roles.
_YES, _OK, _GO, _AGREED, _SUPPORT = "YKGAS"
_NO, _DONT, _ABORT, _SORRY = "NZXR"
_COURTESY, _THANKS, _PAUSE, _UNKNOWN = "CT,?"
_VERB, _LEAD, _WISH, _THE, _IT, _THIS, _WITH = "VLHDOPW"

_AGREEING = {
    _YES: """yes|y|yeah|yea|yep|yup|yeap|yah|aye|sure|sure thing|for sure|i am sure|im sure|
        of course|ofcourse|absolutely|definitely|certainly|affirmative|confirmed|approved|agreed|
        accepted|lets do it|lets do that|lets do this|go for it|
        好|好的|好啊|好呀|好哇|好吧|好嘞|好滴|是的|是啊|是呀|对的|对啊|对呀|行|行啊|行吧|行的|
        没问题|当然|就这样办|就这么办""",
    _OK: "ok|okay|okey|okok|k|kk|alright|all right|fine",
    # These take an object: "proceed with the booking".
    _GO: """go ahead|proceed|confirm|i confirm|approve|i approve|agree|i agree|accept|i accept|
        you can proceed|you may proceed|you can go ahead|please do|please do so|do it|just do it|
        do that|do so|确认|我确认|确定|我确定|同意|我同意|批准""",
    # These mean something else just before a verb: "correct the date", "可以改" (may I change it).
    _AGREED: """correct|thats correct|that is correct|thats right|that is right|sounds good|
        that sounds good|sounds great|looks good|that looks good|that works|that works for me|
        works for me|是|对|可以|可以的|可以啊|可以呀|没错|确认无误""",
    # Welcome beside a yes, but no yes alone.
    _SUPPORT: """great|perfect|good|very good|all good|exactly|indeed|no problem|i do|i would|it is|
        thats fine|that is fine|thats great|thats perfect|that would be great|thats what i want|
        that is what i want|everything is correct|everything looks good|the details are correct|
        all correct|looks right|continue|carry on|go on|please confirm|👍|👌|✅|
        嗯|继续|请确认|就这样|就这样吧|无误|正确|很好""",
}
_DECLINING = {
    _NO: """no|n|nope|nah|naw|nay|negative|no way|no need|not now|not yet|not today|not at all|
        absolutely not|certainly not|definitely not|of course not|never mind|nevermind|nvm|
        forget it|forget about it|i changed my mind|ive changed my mind|i have changed my mind|
        id rather not|i would rather not|i dont think so|ill pass|decline|i decline|reject|
        否|不是|不是的|不行|不好|不可以|不对|不了|不用了|不要了|不必了|不需要了|算了|算了吧|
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
        请|麻烦|麻烦你|麻烦您|那|那就|亲|现在""",
    _THANKS: """thanks|thank you|thankyou|thx|ty|cheers|many thanks|thanks a lot|thanks so much|
        thanks very much|thank you so much|thank you very much|and thanks|and thank you|
        thanks for your help|thank you for your help|much appreciated|appreciate it|
        i appreciate it|🙏|谢谢|谢谢你|谢谢您|谢谢啦|谢了|多谢|感谢|非常感谢|辛苦了|麻烦了|
        麻烦你了|麻烦您了""",
    _LEAD: """you can|you may|lets|just|do|process|issue|submit|make|
        帮我|给我|帮忙|直接|就|办理|提交|进行|申请|执行""",
    _WISH: """i want|i want to|i want a|id like|id like to|id like a|i would like|i would like to|
        i would like a|要|我要""",
    _THE: "the|my|these|those",
    _IT: "it|them|me|吧|了|掉|它",
    _THIS: "this|that|这个",
    _WITH: "with|and|to",
    # Made of known words, but no consent.
    _UNKNOWN: "please correct|yeah yeah|sure sure|不确定|我不确定",
}

_OBJECT = f"[{_THE}{_THIS}]?{_VERB}"
_REST = f"(?:{_OBJECT})?[{_IT}{_THIS}]*+"
_DEED = f"(?:[{_LEAD}{_WISH}]++{_OBJECT}|{_VERB}){_REST}"
_GO_AHEAD = (
    f"[{_LEAD}{_WISH}]*+{_GO}"
    f"(?:{_WITH}?{_LEAD}*+{_OBJECT}{_REST}|{_WITH}?[{_IT}{_THIS}]|{_WITH}{_GO})?"
)
_ASIDE = f"[{_COURTESY}{_THANKS}{_SUPPORT}{_PAUSE}]"
_YES_WORD = f"(?:[{_YES}{_OK}]|{_AGREED}(?![{_VERB}{_LEAD}{_WISH}])|{_GO_AHEAD})"
# The yes comes before the verb: "确认取消" agrees, and "取消确认" does not.
_CONSENT = re.compile(
    f"{_ASIDE}*+(?![{_LEAD}{_WISH}]){_YES_WORD}(?:{_YES_WORD}|{_DEED}|{_ASIDE})*+"
)
# "ok" alone is an answer. With thanks, or a wish, it only says that the message was read.
_ACKNOWLEDGEMENT = re.compile(
    f"[{_OK}{_SUPPORT}{_PAUSE}]*+(?:{_THANKS}[{_OK}{_THANKS}{_COURTESY}{_PAUSE}]*+|{_WISH}.*)"
)
_APOLOGY = f"[{_COURTESY}{_THANKS}{_SORRY}{_PAUSE}]"
_NO_WORD = (
    f"(?:{_NO}|{_ABORT}[{_IT}{_THIS}]*+"
    f"|{_DONT}(?:{_GO_AHEAD}|{_LEAD}*+{_OBJECT}{_REST}|[{_IT}{_THIS}]|{_DONT}*+(?={_APOLOGY}|$)))"
)
_REFUSAL = re.compile(f"{_APOLOGY}*+{_NO_WORD}(?:{_NO_WORD}|{_APOLOGY})*+")

_WANTING = re.compile("(?:好的?|嗯|是的)?我?需?要[的啊呀]?(?:谢谢)?|please")

_BETWEEN_VERB_AND_NOUN = ((), ("the",), ("my",), ("this",), ("that",), ("这", "个"))
_LONGEST_ANSWER = 300
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_PUNCTUATION = r",.!;。、~〜—–\-"
_TOKEN = re.compile(
    rf"(?P<pause>[{_PUNCTUATION}]+|(?<=[{_UNSPACED}]) (?=[{_UNSPACED}]))"
    rf"|[{_UNSPACED}👍👌✅🙏]|[^ {_UNSPACED}{_PUNCTUATION}👍👌✅🙏]+"
)
_SPELLING = str.maketrans(
    "確認對沒問題當這樣辦麼錯無誤繼續請還絕別暫煩親現謝幫給進執個換貨訂單發郵轉資準帳號刪預約",
    "确认对没问题当这样办么错无误继续请还绝别暂烦亲现谢帮给进执个换货订单发邮转资准账号删预约",
    # Apostrophes, quotation marks, emoji styles and skin tones.
    "'’‘\"“”「」\ufe0f🏻🏼🏽🏾🏿",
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
    if len(message.strip()) > _LONGEST_ANSWER:
        return None
    added = (wording.template(text) for text in WORDS.values())
    roles = _roles(_tokens(message), _vocabulary(tuple(verbs), *added))
    if _CONSENT.fullmatch(roles) and not _ACKNOWLEDGEMENT.fullmatch(roles):
        return "yes"
    return "no" if _REFUSAL.fullmatch(roles) else None


def judge_answer(message: str, wording: Wording) -> Literal["yes", "no"] | None:
    """Like `judge`, for a question that is no gate. There "需要" is a yes too."""
    return "yes" if _WANTING.fullmatch(squash(message)) else judge(message, wording=wording)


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


def _roles(tokens: _Phrase, vocabulary: Mapping[_Phrase, str]) -> str:
    """The role of each phrase, taking the longest first: "no problem" holds no "no"."""
    longest = max(map(len, vocabulary))
    roles, start = "", 0
    while start < len(tokens):
        for end in range(min(start + longest, len(tokens)), start, -1):
            if role := vocabulary.get(tokens[start:end]):
                roles, start = roles + role, end
                break
        else:
            return _UNKNOWN
    return roles
