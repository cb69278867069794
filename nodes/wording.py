"""How the desk names money, goods and statuses, in both languages."""

from collections.abc import Iterable
from decimal import Decimal

from pydantic import BaseModel

from gatewright import Money, Option, Text
from tools import Glossary, Item, Status, Variant

CURRENCY = "USD"

STATUS: dict[Status, Text] = {
    "pending": Text("paid, not shipped", zh="已付款，未发货"),
    "pending (item modified)": Text("items changed, not shipped", zh="已修改商品，未发货"),
    "processed": Text("in transit", zh="运输中"),
    "delivered": Text("delivered", zh="已送达"),
    "cancelled": Text("cancelled and refunded", zh="已取消并退款"),
    "return requested": Text("return requested", zh="已申请退货"),
    "exchange requested": Text("exchange requested", zh="已申请换货"),
    "returned": Text("returned and refunded", zh="已退货退款"),
    "exchanged": Text("exchanged", zh="已换货"),
    "refund due": Text("cancelled, refund due", zh="已取消，待退款"),
    "on hold": Text("on hold", zh="处理中"),
}


class Record(BaseModel, frozen=True):
    """A value passed between nodes."""


class Phrase(Record, frozen=True):
    """Words from the shop's own data, which a text cannot look up for itself."""

    en: str
    zh: str

    @property
    def text(self) -> Text:
        return Text("{en}", zh="{zh}")(en=self.en, zh=self.zh)

    @property
    def inline(self) -> Text:
        """To follow other words. Chinese has a space there only before Latin letters."""
        return Phrase(en=self.en, zh=" " * self.zh[:1].isascii() + self.zh).text


class Line(Record, frozen=True):
    """One unit of one variant, as a confirmation shows it."""

    item_id: str
    name: Phrase
    price: Decimal

    @property
    def text(self) -> Text:
        return Text("{name}, {price}", zh="{name}，{price}")(
            name=self.name.text, price=money(self.price)
        )


class Article(Record, frozen=True):
    """A line that can be chosen, with the words that choose it."""

    line: Line
    product_id: str
    product: Phrase
    options: dict[str, str]
    words: tuple[str, ...]
    features: tuple[str, ...]
    """Words for its colour, its size and so on."""


def money(amount: Decimal) -> Money:
    return Money(amount, CURRENCY)


def bullets(lines: Iterable[Line | Text]) -> list[Text]:
    return [Text("- {line}")(line=line.text if isinstance(line, Line) else line) for line in lines]


def named(terms: Iterable[str], glossary: Glossary) -> Phrase:
    terms = list(terms)
    return Phrase(en=", ".join(terms), zh="、".join(glossary.name(term, "zh") for term in terms))


def article(name: str, product_id: str, variant: Item | Variant, glossary: Glossary) -> Article:
    features = [feature_words(option, value, glossary) for option, value in variant.options.items()]
    title = product = named([name], glossary)
    if features:
        en, zh = ", ".join(f[0] for f in features), "、".join(f[1] for f in features)
        title = Phrase(en=f"{title.en} ({en})", zh=f"{title.zh}（{zh}）")
    return Article(
        line=Line(item_id=variant.item_id, name=title, price=variant.price),
        product_id=product_id,
        product=product,
        options=variant.options,
        words=glossary.words(name),
        features=tuple(word for feature in features for word in feature),
    )


def article_option(article: Article) -> Option:
    return Option(article.line.item_id, article.line.text, (*article.words, *article.features))


def feature_words(option: str, value: str, glossary: Glossary) -> tuple[str, ...]:
    """One option of a variant: its English, its Chinese, then any other words for it."""
    chinese = glossary.name(option, "zh")
    # A bare "yes" or "9" says nothing by itself.
    if value == "yes":
        return option, chinese
    if value in ("no", "none"):
        english, denial = ("not", "不") if option == "waterproof" else ("no", "无")
        return f"{english} {option}", f"{denial}{chinese}", f"no {option}"
    if value.isdigit():
        return f"{option} {value}", f"{chinese} {value}", f"{value}码"
    return value, glossary.name(value, "zh"), *glossary.words(value)[2:]
