"""A message as character and word n-grams. Fitting and predicting share this and nothing else."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise
from string import ascii_lowercase
from zlib import crc32

from gatewright.language.script import fold

_EMAIL = re.compile(r"(?<![\w.+-])[a-z0-9._+-]+@[a-z0-9.-]+")
_CODE = re.compile(r"(?<![a-z])(?:[a-z]{1,4}[-_#]?)?\d{5,}")
_MOBILE = re.compile(r"(?<!\d)1[3-9]\d{9}(?!\d)")
_TOKEN = re.compile(r"[\u3400-\u9fff]|[^\W\d_\u3400-\u9fff]+|\d+")
_STRETCHED = re.compile(r"([a-z])\1{2,}")
_SHORTHAND = {
    "u": "you",
    "ya": "you",
    "ur": "your",
    "r": "are",
    "pls": "please",
    "plz": "please",
    "addr": "address",
    "wanna": "want to",
    "wheres": "where is",
    "whats": "what is",
    "im": "i am",
    "ive": "i have",
    "dont": "do not",
    "doesnt": "does not",
    "didnt": "did not",
    "havent": "have not",
    "hasnt": "has not",
    "isnt": "is not",
    "wasnt": "was not",
    "wont": "will not",
    "cant": "can not",
    "cannot": "can not",
}
# They frame any request alike, so they say little about which one it is.
_FRAME_WORDS = """i me my you your we the a an to of for on in at with is am are was be been do does
    can could would will please kindly help need want like know and it this that some any there
    have has sir hi hello hey just so assistance how what about
    我 你 您 的 了 吗 呢 啊 呀 吧 哦 嘛 请 帮 一 下 个 亲 们 这 那 是"""
_FRAME = frozenset(_FRAME_WORDS.split())
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ations?|ments?|ings?|ie[sd]|e[sd]|(?<!s)s|e|y)$")
_DOUBLED = re.compile(r"([a-z])\1$")
_SIMPLIFIED = str.maketrans(
    "個們這麼嗎還沒東為時間請問幫單訂貨發遞運號碼錢價買賣換費優會員資訊電話機聯絡寫錯對點樣"
    "裡裏邊兒幾來過給說讓開關閉現經應該務處顯進態狀詢帳賬戶郵轉謝薦適顏規則壞質實際簽遲長車動"
    "辦銷歡見選擇購補紅藍綠據條與後從題設刪認確輸預約",
    "个们这么吗还没东为时间请问帮单订货发递运号码钱价买卖换费优会员资讯电话机联络写错对点样"
    "里里边儿几来过给说让开关闭现经应该务处显进态状询账账户邮转谢荐适颜规则坏质实际签迟长车动"
    "办销欢见选择购补红蓝绿据条与后从题设删认确输预约",
)
# Spoken forms, and the homophones that a pinyin keyboard offers first.
_SPOKEN = {
    "啥": "什么",
    "神马": "什么",
    "咋": "怎么",
    "肿么": "怎么",
    "木有": "没",
    "没有": "没",
    "哪儿": "哪",
    "哪里": "哪",
    "到那里": "到哪",
    "到那了": "到哪了",
    "啦": "了",
    "么": "吗",
    "帐": "账",
    "劵": "券",
    "惠卷": "惠券",
    "时后": "时候",
    **{word: word for word in ("什么", "怎么", "这么", "那么", "多么")},
}
_SPOKEN_FORM = re.compile("|".join(sorted(_SPOKEN, key=len, reverse=True)))
_FRAME_WEIGHT = 0.45
_SHORTEST_MISSPELLING = 5
_LONGEST_WORD = 24


def words_of(text: str) -> list[str]:
    """Words and single Han characters, with every id and every number made alike."""
    plain = _STRETCHED.sub(r"\1\1", re.sub("['’`]", "", fold(text))).translate(_SIMPLIFIED)
    plain = _SPOKEN_FORM.sub(lambda found: _SPOKEN[found[0]], plain)
    plain = _CODE.sub(" 00 ", _MOBILE.sub("电话", _EMAIL.sub(" email ", plain)))
    words: list[str] = []
    for token in _TOKEN.findall(plain):
        if token.isdigit():
            words.append("00" if token == "00" else "0")
        else:
            words.extend(_SHORTHAND.get(token, token[:_LONGEST_WORD]).split())
    return words


def respell(words: list[str], vocabulary: Container[str]) -> list[str]:
    """Mend each unknown word that is one slip, or one missing space, from known words."""
    mended: list[str] = []
    for word in words:
        if len(word) >= _SHORTEST_MISSPELLING and word.isascii() and word not in vocabulary:
            near = (guess for guess in _slips(word) if all(part in vocabulary for part in guess))
            mended.extend(next(near, (word,)))
        else:
            mended.append(word)
    return mended


def _slips(word: str) -> Iterator[tuple[str, ...]]:
    # The first letter is seldom the wrong one, and changing it makes other real words.
    cuts = [(word[:at], word[at:]) for at in range(1, len(word))]
    yield from ((head + tail[1] + tail[0] + tail[2:],) for head, tail in cuts[:-1])
    yield from ((head + tail[1:],) for head, tail in cuts)
    yield from ((head + letter + tail,) for head, tail in cuts for letter in ascii_lowercase)
    if len(word) > _SHORTEST_MISSPELLING:
        yield from ((head + new + tail[1:],) for head, tail in cuts for new in ascii_lowercase)
        yield from (cut for cut in cuts if _FRAME.intersection(cut) and max(map(len, cut)) > 3)


def features_of(words: list[str]) -> dict[int, float]:
    """Each n-gram's hash and its weight before inverse document frequency."""
    found: dict[int, float] = {}
    for gram, weight in _grams(words):
        key = crc32(gram.encode(errors="replace"))
        found[key] = max(weight, found.get(key, 0.0))
    return found


def _stem(word: str) -> str:
    return word if word in _FRAME else _DOUBLED.sub(r"\1", _ENDING.sub("", word))


def _grams(written: list[str]) -> Iterator[tuple[str, float]]:
    words = [_stem(word) for word in written]
    for word, whole in zip(words, written, strict=True):
        if word in _FRAME or word.isdigit():
            yield f"w {word}", _FRAME_WEIGHT
            continue
        yield f"w {word}", 1.0
        if len(whole) > 2:
            padded = f"<{whole}>"
            pieces = [padded[at : at + n] for n in (3, 4, 5) for at in range(len(padded) - n + 1)]
            # A long word has more pieces, but is no more telling than a short one.
            share = 1.3 / len(pieces) ** 0.5
            yield from ((piece, share) for piece in pieces)
    for first, second in pairwise(["^", *words, "$"]):
        framing = sum(word in _FRAME or word in "^$" for word in (first, second))
        han = not (first.isascii() or second.isascii())
        yield f"b {first} {second}", (0.9 if han else 0.6, 0.45, 0.3)[framing]
    telling = [word for word in words if word not in _FRAME and not word.isdigit()]
    for at, first in enumerate(telling):
        for second in telling[at + 1 : at + 4]:
            yield "p " + " ".join(sorted((first, second))), 0.3
