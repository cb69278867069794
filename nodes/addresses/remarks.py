"""Tell a correction of an address from a remark or a question that only mentions a part of one."""

import re

_WORDS = """a add actually address also an and apartment apt be but can change code correct could
    d delivery fix flat for forgot hello hi i in incorrect instead is it its just like ll m make
    meant mistake my name need new no now number of oh ok okay on oops order phone please pls
    postal postcode put recipient s set shipping should sorry thank thanks that thats the this to
    typo unit update use wait want would wrong yes you zip account profile
    hey im nah nope sure well yeah yep"""
_FRAMING = frozenset(_WORDS.split())
_FRAMING_ZH = re.compile(
    "(?:不对|不是(?=$|[ ,])|[写填弄搞]?错了|应该|麻烦|谢谢|抱歉|不好意思|订单|收货|地址"
    "|门牌号?|房间号?"
    "|邮编|电话|手机号?|号码|收件人|修改|更改|换成|默认|账户|一下|尽快|好的|可以吗|这个|那个"
    "|[请帮给把将我想要的是改成为到加上和还有再也吧啊哦了])*"
)
_ORDER = re.compile(r"(?:ord[-_ ]?|#?w-?)\d+|#?\b\d{7,8}\b", re.IGNORECASE)
_QUESTION = re.compile(
    r"^\W*(?:is|are|was|does|did|do (?:you|i)|what|why|which|where|when|should i)\b(?! about)"
    r"|[吗呢]|是不是|对不对",
    re.IGNORECASE,
)
_REQUEST = re.compile(
    r"\b(?:can|could|would|will) (?:you|i|we)\b|(?:[能可]以?|帮).*[改换寄送发]"
    r"|[改换寄送发].*[以行好]吗",
    re.IGNORECASE,
)
_NEGATED = re.compile(
    r"(?:\b(?:not|never|dont|no longer)|n['’]t)\b(?:(?! but )[^,.;!])*$"
    r"|(?<!能)[不别](?:[要用想是再能]*[寄送发改换用住]?[到往成为在至去]?)$",
    re.IGNORECASE,
)
_NUMBER = r"[a-z]?\d[a-z\d-]*"
_UNIT_ZH = "(?:号楼|号|室|栋|单元|楼|层)?"
_OLD, _NEW = (rf"(?P<{name}>{_NUMBER}{_UNIT_ZH})" for name in ("old", "new"))
_SWAPS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:不是|\bnot ){_OLD}[ ,;]*(?:而?是|应该是|but |it['’]?s |it is ){_NEW}",
        rf"(?<![a-z\d]){_NEW}[ ,]*(?:而?不是|not |instead of ){_OLD}",
        rf"(?<![a-z\d-]){_OLD} ?(?:改[成为]|应该是|should be ){_NEW}",
    )
]


def is_plain(rest: str) -> bool:
    """Whether what is left of a message, without its new parts, only frames them."""
    if asks(rest):
        return False
    rest = _ORDER.sub(" ", rest).lower()
    return all(
        word in _FRAMING if word.isascii() else _FRAMING_ZH.fullmatch(word)
        for word in re.findall(r"[a-z\d]+|[一-鿿]+", rest)
    )


def asks(text: str) -> bool:
    """Whether it is a question. "Can you send it there?" is a request."""
    return bool("?" in text or _QUESTION.search(text)) and not _REQUEST.search(text)


def is_doubted(message: str, line: str) -> bool:
    """Whether the sentence that holds an address turns it down, or asks about it."""
    before, _, after = message.partition(line)
    before = re.split(r"[.!?] |[。!?]", before)[-1]
    ending = re.match(r"[^,.;。!?]*\??", after)
    return bool(_NEGATED.search(before)) or asks(before + (ending[0] if ending else ""))


def swap(message: str) -> tuple[str, str] | None:
    """The old and the new number of "602, not 502" or 不是502是602, if that is all it says."""
    found = next(filter(None, (pattern.search(message) for pattern in _SWAPS)), None)
    if found is None or not is_plain(message.replace(found[0], " ")):
        return None
    return found["old"], found["new"]
