"""Swapping items for other variants: before shipping, or as an exchange after delivery."""

from collections.abc import Sequence
from decimal import Decimal

from gatewright import Approved, Context, Option, Refusal, Text, label, operation
from nodes.orders import APPROVAL_LIMIT, OrderChange, OrderFile, look_up_order, order_of
from nodes.refusals import refusable, refusal
from nodes.wording import Article, Line, Phrase, Record, article, money
from tools import PaymentMethod, Shop, Swap
from tools.records import to_cents

WHICH_TO_SWAP = Text("Which items would you like to swap?", zh="请问要换哪些商品？")
NO_OTHER_VARIANT = Text("We have no other variant of that in stock.", zh="该商品暂无其他款式可换。")
SETTLE_HOW = Text(
    "Which payment method should settle any difference?", zh="差价用哪种支付方式结算？"
)
SWAP_VERBS = ("exchange", "swap", "change", "item", "items", "换货", "更换", "修改", "换", "改")


class Alternative(Record, frozen=True):
    """A variant that could replace an item."""

    old: Line
    new: Article
    available: bool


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
            text = Text("Charge: {amount} to {method}", zh="需补差价：{amount}，使用 {method}")
        elif self.difference < 0:
            text = Text("Refund: {amount} to {method}", zh="退还差价：{amount}，退至 {method}")
        else:
            text = Text("No difference to settle by {method}", zh="没有差价，{method} 不会变动")
        return text(amount=money(abs(self.difference)), method=self.method.text)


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
    return Option(line.item_id, line.text, alternative.new.words, alternative.available and differs)


@label("Check it is in stock", zh="确认有货")
def check_in_stock(alternative: Alternative) -> Replacement | Refusal:
    if not alternative.available:
        return refusal("variant_unavailable")
    return Replacement(old=alternative.old, new=alternative.new.line)


@label("Work out the difference", zh="计算差价")
def draft_swaps(
    file: OrderFile, replacements: list[Replacement], method: PaymentMethod
) -> Swaps | Refusal:
    difference = to_cents(sum((r.new.price - r.old.price for r in replacements), Decimal(0)))
    if not method.covers(difference):
        return refusal("gift_card_short")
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
    return _describe(
        heading, swaps, Text("It is settled once the items reach us.", zh="收到退回的商品后结算。")
    )


def describe_item_change(swaps: Swaps) -> Text:
    heading = Text("Change items in order {order}", zh="修改订单 {order} 的商品")
    lock = Text(
        "After this, the order can't be changed or cancelled.", zh="修改后，订单不能再修改或取消。"
    )
    return _describe(heading, swaps, lock)


@label("Request the exchange", zh="提交换货")
@operation(lookups=[look_up_order, look_up_variants], resource=order_of, idempotent=True)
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
@operation(lookups=[look_up_order, look_up_variants], resource=order_of, idempotent=True)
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
        "Your exchange from order {order} is requested.", zh="订单 {order} 的换货申请已提交。"
    )
    return Text.join([done(order=swaps.order_id), swaps.settlement])


@label("Give the receipt", zh="告知已修改")
def items_changed(swaps: Swaps) -> Text:
    done = Text("The items in order {order} are changed.", zh="订单 {order} 的商品已修改。")
    return Text.join([done(order=swaps.order_id), swaps.settlement])


def _describe(heading: Text, swaps: Swaps, note: Text) -> Text:
    lines = [Text("- {old} → {new}")(old=r.old.text, new=r.new.text) for r in swaps.replacements]
    return Text.join([heading(order=swaps.order_id), *lines, swaps.settlement, note])
