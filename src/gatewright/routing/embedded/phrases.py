"""The closed-class words of English and Chinese: how people join, ask, correct and refuse.

Nothing here names a domain. What a request is about is learnt from examples, and the patterns
that are functions take a project's own words.
"""

import re
from collections.abc import Sequence


def _pattern(*alternatives: str) -> re.Pattern[str]:
    # With ASCII word boundaries, an English word still ends where a Han character begins.
    # That would make a Han character \W, which here is to mean a space or a mark.
    pattern = "|".join(alternatives).replace(r"\W", r"[^\w\u3400-\u9fff]")
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


def _or(words: Sequence[str]) -> str:
    """Further alternatives for a group, each taken literally."""
    return "".join(f"|{re.escape(word)}" for word in words)


def any_of(words: Sequence[str]) -> re.Pattern[str]:
    return _pattern(rf"(?<![a-z])(?:(?!){_or(words)})(?![a-z])")


PUNCTUATION = " \t\r\n,，、.。;；:：!！?？~～…—"
_GAP = r"[\s,，、.。;；:：!！~～…—-]"
_DO_NOT = r"(?:do\s?n['’]?t|do not)"


def opening(salutations: Sequence[str]) -> re.Pattern[str]:
    return _pattern(
        rf"^(?:{_GAP}|(?:hi+|hello|hey|dear) "
        rf"(?:team|there|guys|support|customer (?:care|service){_or(salutations)})\b"
        r"|(?:madam|hi+|hello|hey|dear|sir|good (?:morning|afternoon|evening)|ok(?:ay)?|oh|um+"
        r"|well|so|just|and|but|also|then|now|plus|actually|wait|sorry|btw|by the way|first|yes"
        r"|yeah|yep|sure|thanks|thank you|hold on|hang on|oops|before that|after that"
        r"|one more thing)\b"
        r"|no(?=\s*[,.!])|你好|您好|在吗|在不在|在[么嘛]|亲爱的|亲亲?(?![戚子自友属人])|好的|嗯+|哦+|对了"
        rf"|(?:客服{_or(salutations)})(?=[你您]好|在[吗么嘛不]|[,，]+\s*\S)|那个(?=[,， ])"
        r"|(?:麻烦)?(?:我想|想)?(?:请问|咨询|问(?=一?下|问))(?:一?下|问(?!题))?|等等|等一?下"
        r"|不好意思|那就|然后|另外|还有(?=[,，])|顺便|并且|同时|其实|不对|谢谢)+"
    )


# Whatever the assistant is called in two characters, this is a greeting.
HAILS = _pattern(r"[\u3400-\u9fff]{2}的?[, ]?(?:[你您]好|在吗|在不在)\W*")
CLOSING = _pattern(
    rf"(?:{_GAP}|\b(?:thanks|thank you|thx|sir|madam)|谢谢[你您啦了]?|多谢|麻烦[你您]?了"
    r"|麻烦(?:帮忙|帮我)?(?:看|处理)一?下|(?<![母父相])亲){1,8}$"
)


def boundary(verbs: Sequence[str]) -> re.Pattern[str]:
    return _pattern(
        r"[,，;；。!！?？\n]+\s*",
        r"\.+\s+|(?<=[a-z]{3})\.(?=(?-i:[A-Z]))",
        # In "I also have one", nothing has been said before the connective.
        r"(?<!\bi)(?<!\bwe)\s(?=(?:and|but|also|then|plus)\s)",
        r"(?<=[\u3400-\u9fff])\s+(?=[\u3400-\u9fff])",
        r"(?<=\d{4})(?=[和与跟及、][a-z#\s-]{0,5}\d{4})",
        r"(?=并且|然后|另外|顺便|同时|以及)",
        rf"(?=再(?:帮|把|给|查|看|改|取|问{_or(verbs)})|并(?:把|帮|查|修|取|申{_or(verbs)}))",
    )


JOINED = _pattern(r"^\s*(?:and|also|then|plus)\b", r"^\s*(?:并|然后|另外|顺便|同时|以及|再|还有)")
APART = _pattern(r"^\s*(?:and )?(?:also|then)\b", r"^\s*(?:然后|另外|顺便|同时|还有[,，])")
SETS_A_VALUE = _pattern(r"[\u3400-\u9fff](?:改[成为到寄]|换成)")
ALSO = _pattern(r"\b(?:also|too|as well|another|plus|and|then)\b", "也|还要|还有|另外|再|顺便|一起")

QUESTION = _pattern(
    r"^(?:what|where|when|which|who|why|how|whats|wheres)\b",
    r"^(?:is|are|has|have|do|does|did|will|can|could|may|would|should) "
    r"(?:i|you|u|it|we|my|the|there|this|that|your|\S*\d)",
    r"[?？]\s*$",
    r"吗|呢\W*$|怎么(?!都|也)|如何|哪|多少|多久|几天|(?<!没)(?:什么|啥)|(.)[不没]\1",
)
IS_IT = _pattern(r"^(?:is|are|was|does|did|will|would|should|can|could) (?!you\b|i\b)")
OPEN_QUESTION = _pattern(r"^(?:what|where|when|which|who|why|how)\b", "怎么|哪|多少|多久|什么|啥")
WISH = _pattern(
    r"\b(?<!n't )(?<!n’t )(?<!not )(?<!dont )(?<!longer )"
    r"(?:want|wanna|need|wish|would like|['’]?d like|looking for)\b",
    r"(?<![不没别太])(?:想|要|需要)(?!了|要?的)",
)
WISH_TO_ACT = _pattern(r"\b(?:wanna|(?:want|need|wish|like) to)\b", "我(?:还|也)?(?:要|想)")


def command(verbs: Sequence[str]) -> re.Pattern[str]:
    return _pattern(
        r"\b(?:please|pls|plz|kindly|let me|help me|can you|could you|if (?:i|you) could)\b",
        r"帮我|帮忙|给我|麻烦(?!了)|请|把|一下|看看|申请|吧\W*$",
        r"^(?:先|再|并)?(?:查|看|改|修改|更改|更新|换|取消|转|找|搜|推荐|发送|设置|删除|添加"
        rf"|预[订约]{_or(verbs)})",
    )


VERB_AND_OBJECT = _pattern(r"^[a-z]+ (?:my|me|the|an?|it|this|that|all|\S*\d{4})\b")
NOT_A_VERB = _pattern(
    r"^(?:i|it|its|my|the|this|that|they|we|you|an?|in|on|at|to|for|from|with|of|not|no|because"
    r"|since|as|is|was|only|just|both|all|[a-z]+[^e]ed|got|found|bought|made|sent|\S*\d\S*)\b"
)
ASKED_VERB = _pattern(r"\b(?:(?:want|need|like|how) to|please|can (?:i|you)|do i) ([a-z]{3,})")

NEGATION = _pattern(
    rf"\b(?<!why )(?:{_DO_NOT}|never|no need (?:to|for)|no longer|rather not|not (?:asking|looking"
    r"|trying|going) (?:to|for)|(?:did\s?n['’]?t|did not|never) (?:ask|want|mean) (?:to|for)"
    r"|not to|^not|^no(?= \w+(?: please| needed| thanks)?\W*$)) "
    r"(?:(?:you |ever |really |actually )?(?:want|wanna|need|wish)(?: you)? (?:to |an? |any )?)?"
    r"(?!know|have|understand|like|see|get|got|receiv|think|remember|mind|work|fit|live|able|yet)"
    r"(?P<action>[a-z]+(?: (?:my|the|this|that|an?) [a-z]+(?: [a-z]+)?| [a-z]+)?)",
    r"(?:(?<!要)不要|(?<!想)不想|不用|不需要|无需|不必|(?<![特分区类性级])别|先不|暂时?不|不是要|没说要"
    r"|没有?要|不打算|(?<![^我那就先也都是])不(?=[\u3400-\u9fff]{1,4}了吧?\W*$)(?![要想用能是对行合好]))"
    r"(?:给我|帮我|再)?(?![了要的啦喜满舒])(?P<action_zh>[\u3400-\u9fff]{1,5})",
)
# "I don't want this one" turns down a thing, and may well be why an action is wanted.
THING = _pattern(
    r".*\b(?:want|need) (?:it|this|that|these|those|them|(?:the|my) \w+ \w+)\b",
    r".*\b(?:want|need)(?: the| my)?$",
    r"(?:不要|不想|不需要)[这那]",
)
RULES = _pattern(r"\bpolic(?=y|ies)|\brules\b|\bterms\b", "政策|规则|规定|条款")
INVOKES_RULES = _pattern(r"\b(?:per|under|according to)\b", "按|根据")

NEVER_MIND = _pattern(
    r"^(?:no\W+)?(?:please |just |let['’]?s )?(?:never\s?mind|nvm"
    r"|forget (?:about )?(?:it|that|this)"
    r"|(?:scrap|scratch|skip|leave|drop) (?:it|that|this)(?: as it is)?|stop|abort|quit|start over"
    rf"|not now|maybe later|no thanks|no thank you|{_DO_NOT} bother|{_DO_NOT} do (?:it|that)"
    r"|i['’]?(?:ll| will) keep (?:it|them))(?: then| please| for now| thanks)?$",
    r"^(?:那|还是|就|先|我)*(?:算了|不用了|不必了|不弄了|不办了|不搞了|当我没说|没事了|停止?|退出"
    r"|以后再说|下次再说|再想想|留着)(?:吧|啦|不用了|谢谢)*$",
)
# At a question that asks why, these are the answer.
SECOND_THOUGHTS = _pattern(
    r"^(?:i(?:['’]?ve| have)? )?changed my mind$", r"^(?:no|nope|不|不要|我?不要了|我?改主意了)$"
)
CALL_OFF = _pattern(
    r"^(?:please )?(?:(?P<ends>(?:cancel|stop|withdraw)\b|取消|撤销|撤回)|forget(?: about)?\b"
    r"|never ?mind(?: about)?\b)\s*(?:(?:it|that|this|the|my)\b|这个|那个|吧)?\s*"
)
LET_GO = _pattern(r"^(?P<what>[\u3400-\u9fff]{1,8}?)就?算了吧?$")
# With an action for its object, it takes that action back. Only the second kind can lack one.
UNDO = _pattern(
    r"(?:\b(?:cancel|stop)\b|取消|(?P<back>\b(?:withdraw|revoke|retract|undo)\b|撤回|撤销))"
    r"(?: (?:my|the|this|that|an?|it)\b|掉|一?下|我的|[这那]个)* ?"
    r"(?P<object>(?!and\b|or\b)[a-z]+|[\u3400-\u9fff]{2})?"
)
ALL_IS_WELL = _pattern(
    r"(?:\bis|\bare|['’]s|\blooks?) (?:all |already )?(?:fine|correct|right|ok(?:ay)?)\W*$",
    r"(?<!有)(?:没有?问题|没有?[写填]?错|是对的|是正确的|无误)[的了啊呀]?\W*$",
)
PROGRESS = _pattern(
    r"^(?:(?:is there )?any (?:news|updates?|progress|word)(?: yet)?|where (?:does it|do we) stand"
    r"|what['’]?s (?:the status|happening)|how['’]?s it going|status)$",
    r"^(?:现在)?(?:有?(?:进展|消息|结果)了?[吗没]?|到哪一?步了|怎么样了|好了[吗没])$",
)
AGREEMENT = _pattern(
    r"^\W*(?:y|yes|yeah|yep|yup|ok(?:ay)?|k|sure|fine|alright|all right|right|correct"
    r"|confirm(?:ed)?|go ahead|proceed|do it|(?:sounds|looks) \w+"
    r"|that['’]?s (?:right|correct|fine)|i see|got it"
    r"|understood|hm+|uh.?huh|oh|i agree|absolutely|of course|great|perfect|cool)\b",
    r"^\W*(?:好|是的|对(?!了)|嗯|哦|噢|行|可以|确认|确定|同意|没问题|没错|知道了|明白|了解|收到)",
)
FILLER = _pattern(
    r"^\W*(?:ok(?:ay)?|k|yes|yeah|yep|sure|alright|i see|got it|hm+|oh|um+|wait|hold on"
    r"|(?:(?:just|wait|give me|hold on) )*(?:one|a) (?:moment|minute|sec(?:ond)?)|hang on"
    r"|let me (?:think|check|see)|what|huh|pardon|sorry|why"
    r"|(?:can you |please )?(?:repeat(?: that)?|say (?:that|it) again|come again)(?: please)?"
    r"|what (?:are (?:my|the) (?:options|choices)|can i (?:say|choose|pick))|help"
    r"|what do you mean|where were we|go on|continue|why do you (?:ask|need .*))(?: please)?\W*$",
    r"^(?:好的?|嗯+|哦+|噢|知道了|明白了?|收到|稍等|等一?下|等等|啥|什么|什么意思|为什么|再说一[遍次]"
    r"|继续吧?|我想想|我看看)[。.!！?？~～]*$",
)
STALL = _pattern(
    r"^\W*(?:hold on|hang on|brb|(?:wait|just|give me) (?:one|a) (?:moment|minute|sec(?:ond)?))\b",
    r"^\W*(?:稍等|等一下|等我一?[下会])",
)

CORRECTION = _pattern(
    r"\b(?:actually|instead|rather|i meant?|oops|sorry|wait|should be|make (?:it|that))\b",
    r"^\W*(?:no|nope|not)\b",
    "不对|不是|错了|应该是|其实|还是|改成|改为|换成|改到|改用|等等|我是说",
)
INSTEAD = _pattern(r"\b(?:instead|rather)\b", "还是.*吧")
EDIT = _pattern(r"\b(?:add|remove|change|use)\b", "加上|去掉|改")
TAKEN_BACK = _pattern(r"\b(?:no|nope|not|wait|wrong)\W*$", r"(?:不对|不是|错了|等等)\W*$")
MEANT = _pattern(r"\bi meant\b", "我是说|我说的是")
HAS_OR_WANTS = _pattern(r"\b(?:want|need|like|love|have|take|use|get|got)\b", "要|想|用|有")
PRAISE = _pattern(
    r"\b(?:fine|good|great|ok(?:ay)?$|perfect|nice|like the|love|works?)\b", "没问题|可以$|好的$"
)
VERDICT = _pattern(r"(?:not |in)?(?:wrong|right|correct|fine|ok(?:ay)?)\W*", r"[错对]的?\W*")
OBJECTION = _pattern(
    r"(?:no\W+)?(?:that|this)(?:['’]?s| is) (?:wrong|incorrect|not (?:right|correct|it))\W*",
    r"(?:no\W+)?(?:not (?:that|this)(?: one)?|the other one)\W*",
    r"(?:不[对對]|错了|不是这[个单笔])[啊吧]?\W*",
)
INTRODUCTION = _pattern(
    r"^(?:my name is|my name['’]s|i['’]?m called) |^我(?:叫|的名字[是叫])(?=.{2,4}$)"
)
INVITES_A_QUESTION = _pattern(
    r"\b(?:question|ask|message|subject|title|body)", "问题|咨询|留言|主题|标题|正文"
)
THE_OTHER = _pattern(
    r"(?:(?:no|sorry|actually|use|i meant?)\W+)*the other(?: \w+)?(?: instead)?\W*",
    r"(?:不对|不是|错了)?\W*[是用换]?另外?[一那][个单笔张].{0,2}",
)
OTHER = _pattern(r"\b(?:other|another|different)\b", "另一|另外[一那]|别的|其他|其它")
NAMED_VALUE = _pattern(
    r"^(?:please )?(?:(?:change|set|make|update) )?(?:the |my )?(?:real |new )?"
    r"(?P<name>[a-z]+(?: [a-z]+)?)(?: (?:is|was|should be|to|as) |\s*:\s*)(?P<value>.+)",
    r"^把?(?P<name_zh>[\u3400-\u9fff]{2,4}?)(?:应该是|改成|改为|换成|写成?|是|[:：])(?P<value_zh>.+)",
)

# Chinese leaves the "it" out: 退到余额 is "refund it to my balance".
IT = _pattern(
    r"^\W*(?:\w+ ){1,4}(?:it|them) (?:to|on|with)\b",
    r"^\W*(?:那就?|请|麻烦|帮我|给我|能不能|能|可以|直接)*[\u3400-\u9fff][到至]",
)
THIS = _pattern(r"\b(?:this|these)\b", "这")
THAT = _pattern(
    r"\b(?:it|its|that|them|those|same)\b", "那个|那单|那笔|那件|那就|它|该|刚才|同一|[了掉]吧"
)
NOT_THAT = _pattern(OTHER.pattern, r"\b(?:all|every)\b", "所有|全部|哪些")
NO_WORDS = _pattern(r"\W*(?:\d{1,4}|[a-z])\W*")
CODE = _pattern(r"[#a-z]{0,5}[\s_#-]?\d[a-z\d_-]*")
LONE_ID = _pattern(r"[#a-z]{1,5}[\s_#-]?\d[a-z\d_-]*")
THAT_ONE = _pattern(
    r"^(?:it|(?:that|this|the same)(?: \w+)?)$", "^就?是?(?:这|那|刚才那|同一)[个单笔件]?.{0,2}$"
)
