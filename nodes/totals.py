"""Sums and counts. A model names what to add up or count, and these do it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from gatewright import Context, Option, Refusal, Text, label
from nodes.catalogue import Listing
from nodes.orders import OrderFile
from nodes.refusals import refusable
from nodes.wording import Article, Phrase, Record, bullets, feature_words, money, named
from tools import Glossary, Order, Shop, Variant
from tools.records import to_cents

MAX_LINES = 20

WHICH_REFUNDS = Text("Which orders shall I add up?", zh="请问要合计哪些订单的退款？")
NO_REFUNDS = Text("None of your orders has money coming back.", zh="您的订单目前没有退款。")
WHICH_TO_ADD = Text("Which items shall I add up?", zh="请问要合计哪些商品？")
FEATURE = Text("Colour, size or the like, if named", zh="颜色、尺码等（如已提到）")
_NOT = re.compile(r"^(?:not\b|non\b|不是|非)")
_LINKS = re.compile(r"\b(?:or|and|in|size|colou?r|ones?)\b|[或者和的色码]")
_MORE = Text("…and {count} more", zh="……另有 {count} 项")


class MoneyBack(Record, frozen=True):
    order_id: str
    goods: Phrase
    words: tuple[str, ...]
    paid: Decimal
    due: Decimal

    @property
    def text(self) -> Text:
        if self.paid and self.due:
            text = Text("{paid} refunded, {due} to come", zh="已退 {paid}，待退 {due}")
        elif self.due:
            text = Text("{due} to come", zh="待退 {due}")
        elif self.paid:
            text = Text("{paid} refunded", zh="已退 {paid}")
        else:
            text = Text("nothing so far", zh="暂无退款")
        return Text("{order} ({goods}): {state}", zh="{order}（{goods}）：{state}")(
            order=self.order_id,
            goods=self.goods.text,
            state=text(paid=money(self.paid), due=money(self.due)),
        )


class VariantCount(Record, frozen=True):
    name: Phrase
    feature: str | None
    total: int
    in_stock: int
    is_narrowed: bool = True
    """False if `feature` could not be read, so that all the variants were counted."""


@label("Find the user's refunds", zh="查找用户的退款")
def list_money_back(context: Context[Shop]) -> list[MoneyBack]:
    glossary = context.tools.glossary()
    return [
        MoneyBack(
            order_id=order.order_id,
            goods=named((item.name for item in order.items), glossary),
            words=tuple(word for item in order.items for word in glossary.words(item.name)),
            paid=_refunded(order),
            due=_due(order),
        )
        for order in context.tools.orders(context.user)
    ]


def money_back_option(back: MoneyBack) -> Option:
    return Option(back.order_id, back.text, back.words, listed=bool(back.paid or back.due))


@label("Add them up", zh="合计退款")
def describe_refund_total(orders: list[MoneyBack]) -> Text:
    paid, due = _sum(each.paid for each in orders), _sum(each.due for each in orders)
    total = Text("You get {total} back in total:", zh="退款合计 {total}：")(total=money(paid + due))
    later = Text(
        "{due} of that has not been paid yet. For items to send back, it is settled once they "
        "have reached us and been checked.",
        zh="其中 {due} 尚未退回。需寄回的商品，以收货验收后的金额为准。",
    )
    notes = [later(due=money(due))] if due else []
    return Text.join([total, *_listed([each.text for each in orders]), *notes])


@label("Add them up", zh="合计金额")
def describe_items_total(file: OrderFile, articles: list[Article]) -> Text:
    heading = Text(
        "These items of order {order} come to {total}:",
        zh="订单 {order} 中的以下商品合计 {total}：",
    )
    total = money(_sum(each.line.price for each in articles))
    lines = _listed([each.line.text for each in articles])
    return Text.join([heading(order=file.order.order_id, total=total), *lines])


@label("Count its variants", zh="统计款式数量")
@refusable
def count_variants(
    context: Context[Shop], listing: Listing, feature: str | None
) -> VariantCount | Refusal:
    product, glossary = context.tools.product(listing.product_id), context.tools.glossary()
    fitting = _with_feature(product.variants, feature, glossary) if feature else None
    variants = product.variants if fitting is None else fitting
    return VariantCount(
        name=listing.name,
        feature=feature,
        total=len(variants),
        in_stock=sum(each.available for each in variants),
        is_narrowed=fitting is not None,
    )


@label("Give the count", zh="告知数量")
def describe_count(count: VariantCount) -> Text:
    name, notes = count.name.text, []
    if count.feature and not count.is_narrowed:
        unknown = Text(
            "I can't find “{feature}” among the features of {name}.",
            zh="没有找到{name}的“{feature}”款式。",
        )
        notes.append(unknown(name=name, feature=count.feature))
    elif count.feature:
        name = Text("{name}, “{feature}”", zh="{name}（{feature}）")(
            name=name, feature=count.feature
        )
    answer = Text(
        "Variants of {name}: {in_stock} in stock, of {total} in all.",
        zh="{name}共有 {total} 款，其中 {in_stock} 款有货。",
    )(name=name, in_stock=count.in_stock, total=count.total)
    return Text.join([*notes, answer])


def _with_feature(
    variants: Sequence[Variant], feature: str, glossary: Glossary
) -> list[Variant] | None:
    """None unless every word is read: the nearest to "purple XL" is no purple shirt."""
    meanings = defaultdict(set)
    for option, value in {pair for each in variants for pair in each.options.items()}:
        for word in feature_words(option, value, glossary):
            meanings[word.casefold()].add((option, value))
    rest, wanted = unicodedata.normalize("NFKC", feature).casefold().strip(), defaultdict(set)
    for word in sorted(meanings, key=len, reverse=True):
        rest, found = re.subn(rf"(?<![a-z\d]){re.escape(word)}(?![a-z\d])", " ", rest)
        for option, value in meanings[word] if found else ():
            wanted[option].add(value)
    rest, is_negated = _NOT.subn("", rest)
    if not wanted or re.search(r"\w", _LINKS.sub("", rest)) or (is_negated and len(wanted) > 1):
        return None
    return [
        each
        for each in variants
        if all(each.options.get(option) in wanted[option] for option in wanted) != bool(is_negated)
    ]


def _refunded(order: Order) -> Decimal:
    """Without money that was only moved, as to another method: a refund beside an equal charge."""
    entries = list(order.payment_history[1:])
    refunds = []
    while entries:
        entry = entries.pop(0)
        beside = entries[0] if entries else entry
        if beside.transaction_type != entry.transaction_type and beside.amount == entry.amount:
            entries.pop(0)
        elif entry.transaction_type == "refund":
            refunds.append(entry.amount)
    return _sum(refunds)


def _due(order: Order) -> Decimal:
    if order.status == "return requested":
        prices = {item.item_id: item.price for item in order.items}
        return _sum(prices.get(item_id, Decimal(0)) for item_id in order.return_items or ())
    if order.status == "exchange requested" and not order.exchange_settled:
        return _sum([max(-(order.exchange_price_difference or Decimal(0)), Decimal(0))])
    return order.paid if order.status == "refund due" else _sum([])


def _sum(amounts: Iterable[Decimal]) -> Decimal:
    return to_cents(sum(amounts, Decimal(0)))


def _listed(lines: list[Text]) -> list[Text]:
    more = [_MORE(count=len(lines) - MAX_LINES)] if len(lines) > MAX_LINES else []
    return [*bullets(lines[:MAX_LINES]), *more]
