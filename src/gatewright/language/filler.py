"""Decide whether the words around a value leave it as it is.

A reader cuts its value out of the message and leaves `VALUE` in its place. Every word that remains
must then be accounted for: as a word that only frames an answer, as a word of the question, or as
the thing that is asked for ("I need a van on Monday"). Nothing lists the ways to spoil a value, so
a way that nobody thought of ends in asking again.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal, TypeVar

from gatewright.language.script import fold

VALUE = "\ue000"
LONGEST_ANSWER = 300
Topic = Literal["number", "when", "option"]
_Found = TypeVar("_Found")

_HAN = "\u3400-\u9fff"
_SPELLING = str.maketrans(
    "’‘−個兩號後週禮點鐘塊錢張間這們請謝幫給訂預約為選買從開時嗎沒對負兒現",
    "''-个两号后周礼点钟块钱张间这们请谢帮给订预约为选买从开时吗没对负儿现",
)


def _words(table: str) -> frozenset[str]:
    return frozenset(table.split())


def _verbs(table: str) -> frozenset[str]:
    """Each verb as it is said of the present or the future."""
    return frozenset(
        form
        for verb in table.split()
        for form in (verb, f"{verb}s", f"{verb.removesuffix('e')}ing", f"{verb}{verb[-1]}ing")
    )


def _nouns(table: str) -> frozenset[str]:
    return frozenset(form for noun in table.split() for form in (noun, f"{noun}s"))


_GRAMMAR = _words("""i we me us you it them that this there my our your the a an some something
    is are am be will would should shall must can could do does to of for at on in into with so
    and then now just only really also id im ill its thats theres lets let wanna gonna myself""")
_MANNER = _words("""please pls plz kindly thanks thank thx cheers yes yeah yep yup sure ok okay
    alright right well oh ah um umm uh hmm hmmm hm er hi hello hey actually instead sorry exactly
    definitely certainly preferably ideally probably likely about around approximately roughly
    good great fine perfect best better ideal nice wonderful excellent lovely convenient suitable
    preferred happy interested desired cool awesome fantastic amazing comfortable
    specifically precisely currently hopefully mean meant said""")
_WANTING = _verbs("""want need like love prefer wish require desire take get have make book reserve
    order buy purchase choose pick select find search look set put schedule arrange secure use try
    send give provide list show grab obtain seek appreciate""")
_FRAMING = _verbs("""think guess believe suppose reckon feel seem say sound go work suit plan intend
    hope expect change travel help""")
_ANSWER_NOUNS = _nouns("""reservation booking appointment trip ride table place ticket option choice
    preference""")
PEOPLE = _nouns("person guest passenger traveler traveller rider member") | {"people", "ppl", "pax"}
_ON_TOPIC: dict[Topic, frozenset[str]] = {
    "number": PEOPLE
    | _nouns("total number amount quantity count group party size seat room bedroom space")
    | _nouns("event game concert movie headcount")
    | _nouns("apartment flat house home property unit cab taxi car bus train flight family")
    | _verbs("""pay transfer accommodate fit hold contain include attend come ride rent dine stay
        eat fly share live consist start stick settle""")
    | _words("altogether together all enough sufficient suffice plenty necessary has these those"),
    "when": _nouns("time date day departure arrival checkin checkout pickup dropoff")
    | _nouns("car vehicle hotel flight bus train rental room journey lunch dinner breakfast")
    | _verbs("""leave depart arrive return come start begin end check fly drive visit see stay
        bring drop collect eat dine meet attend move head rent aim shoot do deliver view tour watch
        ride board retrieve commence finish keep reach happen occur ship""")
    | _words("""from until till til through by up out back off free available ready sometime sharp
        near here onward onwards him her"""),
    "option": _nouns("one account type kind") | _verbs("enjoy see check"),
}
_PAST = _words("was were did got bought ordered placed paid made came arrived happened received")
_OPERATORS = _words("""no not never none nor neither without except but unless if or either than
    maybe perhaps whether what which who when where why how many much more less fewer least most
    over under above below between before after ago earlier later earliest latest early late next
    last previous prior following other others another different same every each per any extra
    additional plus minus times half double twice triple quarter third rest maximum minimum max min
    limit cannot cant dont wont isnt wrong stop wait skip avoid second minute hour week month year
    weekend fortnight eve zero one two three four five six seven eight nine ten dozen hundred
    thousand million billion trillion lakh crore pair couple few several""")
"""Words that bear on a value. The question's use of one, or a noun's place, does not excuse it."""
_OPERATORS_ZH = re.compile(
    "[不没别非无未勿或还但除吗呢么哪几多少半前后上下每再另各倍零一二两三四五六七八九十百千万]"
)
_CHINESE = """那 就 吧 啊 呀 哦 啦 哈 嗯 好 行 的 了 是 对 请 麻烦 谢谢 你 您 亲 帮 给 我 我们 咱们
    要 想 需要 希望 打算 计划 准备 订 定 约 预订 预定 预约 安排 选 选择 用 买 来 有 为 改 改成 改到
    换成 换到 可以 即可 都行 没问题 大概 大约 左右 应该 只 还是 把 它"""
_ON_TOPIC_ZH: dict[Topic, str] = {
    "number": "一共 总共 共 总计 整 数量 金额 人数 人 票 房 房间 座位 转 转账 付 就够了 一起 一家",
    "when": """在 于 从 到 开始 起 去 走 出发 入住 退房 见 送 送到 取 过来 过去
        时间 日期 那天 有空 方便""",
    "option": "这个 那个",
}

_CONTRACTION = re.compile(r"(?<=[a-z])'(?:s|d|ll|m|re|ve)\b")
_IDIOMS = re.compile(
    r"\b(?:(?:see )?if (?:at all |it (?:is )?|that (?:is )?)?(?:possible|ok(?:ay)?)"
    r"|(?:see )?if (?:you|i|we) (?:can|could)|most likely|(?:very|so) much|no problem"
    r"|would rather|in need of|(?:has|ought) to|go ahead and|do the trick"
    r"|including (?:me|myself)|be able to|for now"
    r"|(?:is|are) (?:needed|required)|(?:was|were) (?:thinking|hoping|looking|wanting)"
    r"|if you (?:don't mind|would|please)|if available|(?<=thanks )(?:a lot|for asking)"
    r"|let me (?=get|have|book|take)|\b(?:let me|let) (?:see|think)(?=[,.])"
    r"|good question|to be (?:exact|precise)|(?<=thank you )for asking"
    r"|i forgot(?: to (?:mention|say))?(?=[,.])"
    r"|(?<=let look )at|check for|(?<=should )seat|shared by|(?:at|in) the hotel"
    r"|meets?(?= (?:my|our) needs)"
    r"|(?<=is )what (?:i|we)(?= (?:need|want|would|like|am looking|looking))"
    r"|^what (?:i|we)(?= (?:need|want|like) is)"
    r"|(?<=put me )down|(?<=put us )down|got to|at the moment|this time(?! [a-z])"
    r"|(?:(?<=prefer )|(?<=prefer it )|(?<=great )|(?<=nice ))if it ha[sd]|that had"
    rf"|one(?= (?:for|with|that)\b(?:(?! and )[^,.;])*{VALUE})|(?:expected|supposed|meant) to"
    r"|be (?:made|booked|reserved|scheduled|done|delivered|picked))\b"
)
# With a pause after it, an opening "no" turns down what was said before, and not what follows.
_OPENING_NO = re.compile(
    r"^(?:(?:actually|oh|sorry),? )?(?:no|nope|nah|不|不对|不是|错了) ?[,.;!。]"
)
_REQUEST = re.compile(
    r"^(?:(?:yes|ok|okay|actually|please|so|and|then|well|sorry)\W+)*"
    r"(?:(?:can|could|would|will) you|(?:can|could|may) (?:i|we)|(?:how|what) about)\b"
    r"(?! (?:please )?(?:check|see|think|say|believe)\b)"
)
_ASKS = re.compile(
    r"[?吗呢]|(?:^|[,.;!] ?)(?:(?:and|so|but|ok|okay) )?(?:(?:what|which|why|how|who|where|when)\b"
    r"|(?:is|are|am|was|were|does|did|has|can|could|will|would|should|shall|may)"
    rf" (?:i|we|you|it|that|this|there|they|the|my|{VALUE})(?![a-z])|do (?:i|we|you|they)\b)"
    rf"|([{_HAN}])[不没]\1|是否|能否|可否|多少|什么|怎么"
)
_TOKEN = re.compile(rf"[a-z]+(?:'[a-z]+)?|[{_HAN}]+|\S")
_PUNCTUATION = frozenset(',.!;:。、~"“”')
_DETERMINER = r"(?:an?|the|my|our)"
_THING = r"(?P<thing>[a-z]+(?: [a-z]+)??)"
_THINGS = (
    re.compile(
        rf"\b(?:{'|'.join(_WANTING)}|for|into|up) {_DETERMINER} {_THING}"
        r"(?= (?:for|on|at|with|from|until|till|to|that|around|by)\b| ?[,.]|$)"
    ),
    re.compile(rf"\b{_DETERMINER} (?P<thing>[a-z]+)(?= (?:{'|'.join(_ANSWER_NOUNS)})\b)"),
    re.compile(
        rf"\b{_DETERMINER} {_THING}"
        r"(?= (?:should|must|needs? to|has to|will be|would be|is for)\b)"
    ),
)
# Harmless words that are not harmless in this order.
_REMARKS: dict[Topic, re.Pattern[str]] = {
    "number": re.compile(
        rf"\b(?:the|this|(?<!make )that|table|room|seat|ticket|booking|reservation|option"
        rf"|(?<!to )order|and|also|(?<!ed )in|at|on) {VALUE}"
        rf"|{VALUE}.* (?:and|with) (?:me|myself|i|my|a|an)\b"
        rf"|\b(?:me|myself) (?:and|with)\b|{VALUE} of my\b"
        rf"|\b(?:my|our|bus|train|flight|game|movie) {VALUE}|\bgive me {VALUE}$"
        rf"|\bwith {VALUE} (?:{'|'.join(PEOPLE)})\b|[这那约] ?{VALUE}$"
    ),
    "when": re.compile(
        r"\b(?:i|we) (?:will |also )?(?:have|ve)\b(?! to\b)|\b(?:i|we|am|are|be|im) (?:out|off)\b"
        rf"|\b(?:is|are) (?:out|off)\b|{VALUE} (?:off|out)\b|\bdrop {VALUE}|\bday (?:from|to)\b"
        rf"|\b(?:change|move)(?: it)?(?: from)? {VALUE}|{VALUE} (?:to|until|till) [a-z]+ day"
    ),
    "option": re.compile(rf"\bchange {VALUE}|(?:改|把){VALUE}"),
}
_ALWAYS_A_REMARK = re.compile(
    rf"\b(?:i|we) (?:[a-z]+ ){{0,2}}work(?:ing)?\b|\binstead of\b|\blet me\b|\bthink about\b"
    rf"|{VALUE}.*, ?(?:right|yes|yeah)$"
)


@dataclass(frozen=True)
class Question:
    """What was asked, and when. `now` is in the reader's zone; without it "tomorrow" is no day."""

    text: str = ""
    now: datetime | None = None
    looks: Literal["ahead", "back"] | None = None
    """Where a day with no year lies, if the slot's type says so."""

    @cached_property
    def plain(self) -> str:
        return plain(self.text).replace("_", " ")

    @cached_property
    def words(self) -> frozenset[str]:
        said = " ".join(word.removesuffix("s") for word in re.findall("[a-z]+", self.plain))
        return frozenset(word for word in _nouns(said) | _verbs(said) if not is_operator(word))

    @property
    def needs_year(self) -> bool:
        """The year of a birth cannot be counted from today."""
        return bool(re.search("birth|born|dob|出生|生日", self.plain))

    @cached_property
    def looks_back(self) -> bool:
        past = re.search(r"\b(?:did|was|were)\b|(?:买|下单|发生|收到|购买)的", self.plain)
        return self.looks == "back" or (self.looks is None and past is not None)


def plain(text: str) -> str:
    """The text as the readers' patterns expect it."""
    return fold(text).translate(_SPELLING).replace(VALUE, "\ufffd")


def is_operator(word: str) -> bool:
    return word in _OPERATORS or word.removesuffix("s") in _OPERATORS or word.endswith("n't")


def is_question(text: str) -> bool:
    """Whether the message asks something. "Can you make it 3?" is a request, and no question."""
    text = _OPENING_NO.sub("", _CONTRACTION.sub("", plain(text))).strip()
    return bool(_ASKS.search(_without_request(text)))


def only_value(
    text: str, found: Iterable[tuple[int, int, _Found | None]], topic: Topic, question: Question
) -> _Found | None:
    """The value of the longest stretch found in a `plain` text, if all the rest is filler."""
    longest = max(found, key=lambda each: each[1] - each[0], default=None)
    if longest is None:
        return None
    start, end, value = longest
    return value if is_filler(f"{text[:start]}{VALUE}{text[end:]}", topic, question) else None


def is_filler(rest: str, topic: Topic, question: Question) -> bool:
    """Whether nothing in a `plain` text bears on the value that `VALUE` stands for."""
    if len(rest) > LONGEST_ANSWER:
        return False
    rest = _OPENING_NO.sub("", _CONTRACTION.sub("", rest)).strip()
    rest = _without_request(" ".join(_IDIOMS.sub(" ", rest).split()))
    rest = re.sub("(?<=[a-z])-(?=[a-z])", " ", rest).rstrip(" /")
    if _ASKS.search(rest) or _ALWAYS_A_REMARK.search(rest) or _REMARKS[topic].search(rest):
        return False
    known = _GRAMMAR | _MANNER | _WANTING | _FRAMING | _ANSWER_NOUNS | _ON_TOPIC[topic]
    known |= question.words | (_PAST if question.looks_back else frozenset())
    for pattern in _THINGS:
        rest = pattern.sub(_without_thing, rest)
    return all(
        token in known
        or token in _PUNCTUATION
        or token == VALUE
        or _is_known(token, topic, question)
        for token in _TOKEN.findall(rest)
    )


def _without_request(text: str) -> str:
    request = _REQUEST.match(text)
    return text[request.end() :].rstrip("? ") if request else text


def _without_thing(match: re.Match[str]) -> str:
    if any(map(is_operator, match["thing"].split())):
        return match[0]
    return match.string[match.start() : match.start("thing")]


def _is_known(run: str, topic: Topic, question: Question) -> bool:
    """Whether unspaced Chinese can be cut into filler and words of the question."""
    if not re.match(f"[{_HAN}]", run):
        return False
    known = f"{_CHINESE} {_ON_TOPIC_ZH[topic]}".split()
    reached = {0}
    for end in range(1, len(run) + 1):
        pieces = (run[start:end] for start in reached)
        if any(
            piece in known or (piece in question.plain and not _OPERATORS_ZH.search(piece))
            for piece in pieces
        ):
            reached.add(end)
    return len(run) in reached
