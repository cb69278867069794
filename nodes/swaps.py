"""Swapping items for other variants: before shipping, or as an exchange after delivery."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from gatewright import Approved, Context, Option, Refusal, Text, label, operation
from nodes.methods import Offer, payable, too_little_on
from nodes.orders import (
    APPROVAL_LIMIT,
    Delivered,
    OrderChange,
    OrderFile,
    Unshipped,
    look_up_order,
    order_of,
    too_late,
)
from nodes.refusals import refusable, refusal
from nodes.wording import Article, Line, Phrase, Record, article, money
from tools import Shop, Swap
from tools.records import to_cents

WHICH_TO_SWAP = Text("Which items would you like to swap?", zh="请问要换哪些商品？")
NO_OTHER_VARIANT = Text("We have no other variant of that in stock.", zh="该商品暂无其他款式可换。")
CHANGE_INSTEAD = Text(
    "There is nothing to send back: I can change the items before it ships. Shall I?",
    zh="发货前可以直接修改商品，不用寄回。要现在修改吗？",
)
SWAP_VERBS = ("exchange", "swap", "change", "item", "items", "换货", "更换", "修改", "换", "改")
_SIZES: tuple[Sequence[str], ...] = (
    ("XS", "S", "M", "L", "XL", "XXL"),
    ("small", "medium", "large"),
    [*map(str, range(50))],
)
_ONE_SIZE = {1: ("bigger", "larger", "大一码", "大一号"), -1: ("smaller", "小一码", "小一号")}


class Alternative(Record, frozen=True):
    """A variant that could replace an item."""

    old: Line
    new: Article
    available: bool
    compared: tuple[str, ...]
    """Words that name it by the old item, such as "bigger"."""


class Replacement(Record, frozen=True):
    old: Line
    new: Line


class Swaps(OrderChange, frozen=True):
    replacements: tuple[Replacement, ...]
    difference: Decimal
    """The new prices less the old."""
    payment_method_id: str
    method: Phrase

    @property
    def for_the_shop(self) -> list[Swap]:
        return [Swap(item_id=r.old.item_id, new_item_id=r.new.item_id) for r in self.replacements]

    @property
    def settlement(self) -> Text:
        if self.difference > 0:
            text = Text("Charge: {amount} to {method}", zh="需补差价：{amount}，使用{method}")
        elif self.difference < 0:
            text = Text("Refund: {amount} to {method}", zh="退还差价：{amount}，退至{method}")
        else:
            text = Text("Same price: nothing is charged to {method}", zh="价格相同，无需补差价")
        return text(amount=money(abs(self.difference)), method=self.method.inline)


@label("Where is the order?", zh="判断订单状态")
def exchange_case(file: OrderFile) -> Delivered | Unshipped | Refusal:
    match file.order.status:
        case "delivered":
            return Delivered(**dict(file))
        case "pending":
            return Unshipped(**dict(file))
    return too_late("not_delivered", file)


@label("List its items", zh="列出订单商品")
def items_to_swap(file: OrderFile) -> list[Article]:
    """In "make the lamp black", black is what is wanted, and must not pick the black backpack.

    So an item goes by its features only where its name does not tell it from another.
    """
    counts = Counter(each.product_id for each in file.articles)
    return [
        each if counts[each.product_id] > 1 else each.model_copy(update={"features": ()})
        for each in file.articles
    ]


def item_id_of(item: Article) -> str:
    return item.line.item_id


@label("Look up its variants", zh="查询可换款式")
@refusable
def look_up_variants(context: Context[Shop], item: Article) -> list[Alternative] | Refusal:
    product, glossary = context.tools.product(item.product_id), context.tools.glossary()
    return [
        Alternative(
            old=item.line,
            new=article(product.name, product.product_id, variant, glossary),
            available=variant.available,
            compared=_compare(item.options, variant.options),
        )
        for variant in product.variants
    ]


@label("Which variant instead?", zh="换成哪一款？")
def which_variant(alternatives: Sequence[Alternative]) -> Text:
    question = Text("What would you like in place of {old}?", zh="想把{old}换成哪一款？")
    return question(old=alternatives[0].old.name.text)


def variant_option(alternative: Alternative) -> Option:
    line = alternative.new.line
    differs = line.item_id != alternative.old.item_id
    words = (*alternative.new.words, *alternative.new.features, *alternative.compared)
    return Option(line.item_id, line.text, words, alternative.available and differs)


@label("Check it is in stock", zh="确认有货")
def check_in_stock(alternative: Alternative) -> Replacement | Refusal:
    if not alternative.available:
        return refusal("variant_unavailable")
    return Replacement(old=alternative.old, new=alternative.new.line)


@label("Work out the difference", zh="计算差价")
def ways_to_settle(file: OrderFile, replacements: list[Replacement]) -> list[Offer] | Refusal:
    difference, paid_with = _difference(replacements), file.order.payment_method_id
    on_file = any(method.id == paid_with for method in file.customer.payment_methods)
    # With no difference there is nothing to ask, so only the method that paid is listed.
    asks = difference != 0 or not on_file
    return payable(file.offers(difference, lambda method: asks or method.id == paid_with))


@label("Settle it how?", zh="差价如何结算？")
def settle_how(offers: Sequence[Offer]) -> Text:
    difference = offers[0].amount
    if difference > 0:
        text = Text(
            "That costs {amount} more. How will you pay?",
            zh="需补差价 {amount}，请问用哪种方式支付？",
        )
    elif difference < 0:
        text = Text(
            "You get {amount} back. Where should it go?", zh="将退还差价 {amount}，想退到哪里？"
        )
    else:
        text = Text("Which payment method should go on record?", zh="请问登记哪种支付方式？")
    return text(amount=money(abs(difference)))


@label("Check it can be paid", zh="确认余额足够")
def draft_swaps(file: OrderFile, replacements: list[Replacement], offer: Offer) -> Swaps | Refusal:
    difference, method = _difference(replacements), offer.method
    if not method.covers(difference):
        return too_little_on(method, difference)
    return Swaps(
        order_id=file.order.order_id,
        version=file.order.version,
        replacements=tuple(replacements),
        difference=difference,
        payment_method_id=method.id,
        method=file.method(method.id),
    )


@label("Refund over 500", zh="退差价超过 500")
def returns_over_500(swaps: Swaps) -> bool:
    return -swaps.difference > APPROVAL_LIMIT


def describe_exchange(swaps: Swaps) -> Text:
    heading = Text("Exchange from order {order}", zh="订单 {order} 换货")
    note = Text(
        "It goes ahead once the old items reach us. An order allows one return or exchange.",
        zh="收到退回的商品后安排换货。每个订单只能申请一次退货或换货。",
    )
    return _describe(heading, swaps, note)


def describe_item_change(swaps: Swaps) -> Text:
    heading = Text("Change items in order {order}", zh="修改订单 {order} 的商品")
    lock = Text(
        "After this, the order can't be changed or cancelled.", zh="修改后，订单不能再修改或取消。"
    )
    return _describe(heading, swaps, lock)


@label("Request the exchange", zh="提交换货")
@operation(
    lookups=[look_up_order, look_up_variants],
    resource=order_of,
    idempotent=True,
    key_lifetime=None,
    checks_key_first=True,
)
@refusable
def request_exchange(context: Context[Shop], approved: Approved[Swaps]) -> Swaps | Refusal:
    swaps = approved.payload
    context.tools.exchange_items(
        context.user,
        swaps.order_id,
        swaps=swaps.for_the_shop,
        payment_method_id=swaps.payment_method_id,
        amount=swaps.difference,
        version=swaps.version,
        key=context.key,
    )
    return swaps


@label("Change the items", zh="修改商品")
@operation(
    lookups=[look_up_order, look_up_variants],
    resource=order_of,
    idempotent=True,
    key_lifetime=None,
    checks_key_first=True,
)
@refusable
def change_items(context: Context[Shop], approved: Approved[Swaps]) -> Swaps | Refusal:
    swaps = approved.payload
    context.tools.change_items(
        context.user,
        swaps.order_id,
        swaps=swaps.for_the_shop,
        payment_method_id=swaps.payment_method_id,
        amount=swaps.difference,
        version=swaps.version,
        key=context.key,
    )
    return swaps


@label("Explain the exchange", zh="告知换货安排")
def exchange_requested(swaps: Swaps) -> Text:
    done = Text(
        "Your exchange from order {order} is requested. It goes ahead once the old items reach us.",
        zh="订单 {order} 的换货申请已提交，收到退回的商品后为您安排。",
    )
    return Text.join([done(order=swaps.order_id), swaps.settlement])


@label("Give the receipt", zh="告知已修改")
def items_changed(swaps: Swaps) -> Text:
    done = Text("The items in order {order} are changed.", zh="订单 {order} 的商品已修改。")
    return Text.join([done(order=swaps.order_id), swaps.settlement])


def _compare(old: dict[str, str], new: dict[str, str]) -> tuple[str, ...]:
    """The words for a variant that is one size from the old one, and otherwise the same."""
    sizes = old.get("size", ""), new.get("size", "")
    for scale in _SIZES:
        if sizes[0] in scale and sizes[1] in scale and old | {"size": sizes[1]} == new:
            return _ONE_SIZE.get(scale.index(sizes[1]) - scale.index(sizes[0]), ())
    return ()


def _difference(replacements: Sequence[Replacement]) -> Decimal:
    return to_cents(sum((each.new.price - each.old.price for each in replacements), Decimal(0)))


def _describe(heading: Text, swaps: Swaps, note: Text) -> Text:
    lines = [Text("- {old} → {new}")(old=r.old.text, new=r.new.text) for r in swaps.replacements]
    return Text.join([heading(order=swaps.order_id), *lines, swaps.settlement, note])
