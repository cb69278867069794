"""Find the order that the customer means, look it up, and say where it stands."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date
from decimal import Decimal
from typing import Annotated

from gatewright import AskAgain, Context, NotAgreed, Option, Refusal, Text, label
from nodes.addresses import one_line
from nodes.days import means_latest, resolve_days
from nodes.methods import Offer, method_name
from nodes.refusals import refusable
from nodes.wording import (
    STATUS,
    Article,
    Phrase,
    Record,
    article,
    bullets,
    money,
    named,
)
from tools import Customer, Glossary, Order, PaymentMethod, Shop, Status, supports
from tools.protocol import WAREHOUSE_METHODS

APPROVAL_LIMIT = Decimal(500)

WHICH_ORDER = Text("Which order do you mean?", zh="请问是哪个订单？")
YOUR_ORDERS = Text("Which of your orders would you like to see?", zh="您想查看哪个订单？")
NO_ORDERS = Text("I can't find any orders on your account.", zh="您的账户下没有订单。")
BACK_TO = Text("Refund: {amount} to {method}", zh="退款：{amount}，退至{method}")
DAY_NAMED = Text("Day, if one was named", zh="下单日期（如已提到）")
_NONE_THAT_DAY = Text("I can't find an order from “{day}”.", zh="没有找到“{day}”的订单。")
_UNCLEAR_DAY = Text(
    "I can't tell which day “{day}” is. Try a form such as 3 April.",
    zh="无法确定“{day}”是哪一天，请写成“4月3日”这样的形式。",
)
_UNDATED = Text("I can't see when your orders were placed.", zh="暂时查不到您的下单日期。")
_STANDING: dict[Status, Text] = {
    "pending": Text(
        "Order {order} is paid, not shipped yet.", zh="订单 {order} 已付款，尚未发货。"
    ),
    "pending (item modified)": Text(
        "Order {order} has had its items changed, and has not shipped yet.",
        zh="订单 {order} 已修改过商品，尚未发货。",
    ),
    "processed": Text("Order {order} is in transit.", zh="订单 {order} 已发货，正在运输中。"),
    "delivered": Text("Order {order} has been delivered.", zh="订单 {order} 已送达。"),
    "cancelled": Text("Order {order} is cancelled and refunded.", zh="订单 {order} 已取消并退款。"),
    "return requested": Text(
        "Order {order} has a return requested.", zh="订单 {order} 已申请退货。"
    ),
    "exchange requested": Text(
        "Order {order} has an exchange requested.", zh="订单 {order} 已申请换货。"
    ),
    "returned": Text("The return from order {order} is refunded.", zh="订单 {order} 已退货退款。"),
    "exchanged": Text(
        "The new items for order {order} have shipped.", zh="订单 {order} 换货的商品已发出。"
    ),
    "refund due": Text(
        "Order {order} is cancelled. Its refund has not been paid in full yet.",
        zh="订单 {order} 已取消，退款尚未全部完成。",
    ),
    "on hold": Text("Order {order} is on hold at the shop.", zh="订单 {order} 正由店铺处理。"),
}
_ASK_FOR_A_PERSON = Text("For help with it, ask for a person.", zh="如需帮助，请回复“转人工”。")
_NOT_FROM_HERE = Text(
    "I can't change or cancel it now. For help with it, ask for a person.",
    zh="目前无法修改或取消。如需帮助，请回复“转人工”。",
)
_UNDER_WAY = Text(
    "An order allows one return or exchange. For anything more, ask for a person.",
    zh="每个订单只能申请一次退货或换货。如需帮助，请回复“转人工”。",
)
# Why an order in each status can't be changed, and what can be done instead.
_WHY_NOT: dict[Status, Text] = {
    "pending (item modified)": Text(
        "After that, it can't be changed or cancelled. You can return or exchange it once it "
        "arrives, or ask for a person.",
        zh="修改过商品的订单不能再修改或取消。您可以在签收后退换货，或回复“转人工”。",
    ),
    "processed": Text(
        "It can't be changed or cancelled on its way. You can return or exchange it once it "
        "arrives, or ask for a person.",
        zh="运输途中不能修改或取消。您可以在签收后退换货，或回复“转人工”。",
    ),
    "delivered": Text(
        "It can no longer be changed or cancelled, but you can say “return it” or “exchange it”.",
        zh="已送达的订单不能再修改或取消。您可以回复“这单退货”或“这单换货”。",
    ),
    "cancelled": Text("There is nothing left to change.", zh="无需再做其他操作。"),
    "return requested": _UNDER_WAY,
    "exchange requested": _UNDER_WAY,
    "returned": _UNDER_WAY,
    "exchanged": _UNDER_WAY,
    "refund due": _ASK_FOR_A_PERSON,
    "on hold": _ASK_FOR_A_PERSON,
}
# Few, since most words for a status are also complaints: "it has not been delivered".
_STATUS_WORDS: dict[Status, tuple[str, ...]] = {
    "pending": ("unshipped", "pending"),
    "processed": ("transit", "运输中"),
}


class OrderSummary(Record, frozen=True):
    order_id: str
    status: Status
    placed_on: date | None
    total: Decimal
    goods: Phrase
    words: tuple[str, ...]
    likely: bool


class OrderFile(Record, frozen=True):
    """An order, its owner, and its items as they are shown."""

    order: Order
    customer: Customer
    articles: tuple[Article, ...]
    placed_on: date | None
    has_warehouse: bool = False
    """Whether the shop lets the desk finish a return or an exchange."""
    takes_returns: bool = True
    """Whether the desk may suggest a return or an exchange."""

    def method(self, method_id: str | None) -> Phrase:
        known = (method for method in self.customer.payment_methods if method.id == method_id)
        former = Phrase(en="the original payment method", zh="原支付方式")
        return next(map(method_name, known), former)

    def offers(self, amount: Decimal, listed: Callable[[PaymentMethod], bool]) -> list[Offer]:
        paid_with = self.order.payment_method_id
        return [
            Offer(method=each, amount=amount, listed=listed(each), paid_with=each.id == paid_with)
            for each in self.customer.payment_methods
        ]

    @property
    def standing(self) -> Text:
        return _STANDING[self.order.status](order=self.order.order_id)

    @property
    def money_back(self) -> list[Text]:
        """Where the money of a cancellation or a return has gone, or will go."""
        order = self.order
        if order.status == "return requested":
            later = Text(
                "The money goes to {method} once the items reach us.",
                zh="收到退货后，退款将退至{method}。",
            )
            return [later(method=self.method(order.return_payment_method_id).inline)]
        refunds = [entry for entry in order.payment_history if entry.transaction_type == "refund"]
        shown = {"cancelled": refunds, "returned": refunds[-1:]}.get(order.status, [])
        return [
            BACK_TO(amount=money(entry.amount), method=self.method(entry.payment_method_id).inline)
            for entry in shown
        ]


@label("Not shipped", zh="未发货")
class Unshipped(OrderFile, frozen=True):
    pass


@label("Delivered", zh="已送达")
class Delivered(OrderFile, frozen=True):
    pass


class OrderChange(Record, frozen=True):
    """What every payload about an order holds."""

    order_id: str
    version: Annotated[int, NotAgreed]


class Repayment(OrderChange, frozen=True):
    """A change that gives `amount` back to the customer."""

    amount: Decimal


def order_of(change: OrderChange) -> str:
    return f"order:{change.order_id}"


@label("Over 500", zh="超过 500")
def over_500(repayment: Repayment) -> bool:
    return repayment.amount > APPROVAL_LIMIT


def orders_that_are(
    *statuses: Status,
) -> Callable[[Context[Shop], str | None], list[OrderSummary] | Refusal]:
    """A read of the user's orders that favours these statuses, if any are given."""

    @label("Find the user's orders", zh="查找用户的订单")
    def find_orders(context: Context[Shop], day: str | None) -> list[OrderSummary] | Refusal:
        orders = context.tools.orders(context.user)
        fitting = orders if day is None or not orders else _placed(orders, day, context)
        if isinstance(fitting, Refusal):
            return fitting
        # If none of them will do, they are offered anyway, so that the customer hears why not.
        likely = [order for order in fitting if order.status in statuses] or fitting
        glossary, likely_ids = context.tools.glossary(), {order.order_id for order in likely}
        return [
            OrderSummary(
                order_id=order.order_id,
                status=order.status,
                placed_on=order.placed_on(context.timezone),
                total=order.total,
                goods=named((item.name for item in order.items), glossary),
                words=_words_for(order, glossary),
                likely=order.order_id in likely_ids,
            )
            for order in orders
        ]

    return find_orders


def order_option(order: OrderSummary) -> Option:
    facts = [order.goods.text, money(order.total), STATUS[order.status], order.placed_on]
    shown = Text.join([order.order_id, *(Text("{fact}")(fact=f) for f in facts if f)], " · ")
    return Option(order.order_id, shown, order.words, listed=order.likely)


@label("Look up the order", zh="查询订单")
@refusable
def look_up_order(context: Context[Shop], summary: OrderSummary) -> OrderFile | Refusal:
    shop, glossary = context.tools, context.tools.glossary()
    order = shop.order(context.user, summary.order_id)
    articles = tuple(article(item.name, item.product_id, item, glossary) for item in order.items)
    return OrderFile(
        order=order,
        customer=shop.customer(context.user),
        articles=articles,
        placed_on=order.placed_on(context.timezone),
        has_warehouse=supports(shop, *WAREHOUSE_METHODS),
        takes_returns=supports(shop, "return_items", "exchange_items"),
    )


@label("Check it has not shipped", zh="确认尚未发货")
def check_unshipped(file: OrderFile) -> OrderFile | Refusal:
    return file if file.order.status == "pending" else too_late("not_pending", file)


def too_late(code: str, file: OrderFile) -> Refusal:
    can_advise = file.takes_returns or file.order.status == "cancelled"
    advice = _WHY_NOT[file.order.status] if can_advise else _NOT_FROM_HERE
    return Refusal(code, Text.join([file.standing, advice]))


@label("List its items", zh="列出订单商品")
def items_of(file: OrderFile) -> list[Article]:
    return list(file.articles)


@label("Say which order", zh="告知找到的订单")
def order_found(file: OrderFile) -> Text:
    found = Text("I found order {order}: {goods}.", zh="已找到订单 {order}：{goods}。")
    goods = [
        Text("{name} × {count}")(name=name.text, count=count) if count > 1 else name.text
        for name, count in Counter(each.product for each in file.articles).items()
    ]
    return found(order=file.order.order_id, goods=goods)


@label("Say where it stands", zh="告知订单进度")
def where_it_stands(file: OrderFile) -> Text:
    return file.standing


@label("Tell its status", zh="告知订单状态")
def describe_order(file: OrderFile) -> Text:
    order = file.order
    lines = [file.standing, *bullets(each.line for each in file.articles)]
    if file.placed_on:
        lines.append(Text("Ordered: {day}", zh="下单日期：{day}")(day=file.placed_on))
    lines.append(
        Text("Total: {total}, by {method}", zh="合计：{total}，支付方式：{method}")(
            total=money(order.total), method=file.method(order.payment_method_id).text
        )
    )
    lines.append(Text("Address: {to}", zh="收货地址：{to}")(to=one_line(order.address)))
    if numbers := [number for parcel in order.fulfillments for number in parcel.tracking_id]:
        lines.append(Text("Tracking number: {numbers}", zh="快递单号：{numbers}")(numbers=numbers))
    return Text.join([*lines, *file.money_back])


def _words_for(order: Order, glossary: Glossary) -> tuple[str, ...]:
    """An order goes by its goods, its total, its tracking numbers and its status."""
    return (
        *(word for item in order.items for word in glossary.words(item.name)),
        str(order.total),
        str(int(order.total)),
        *(number for parcel in order.fulfillments for number in parcel.tracking_id),
        *_STATUS_WORDS.get(order.status, ()),
    )


def _placed(orders: Sequence[Order], day: str, context: Context[Shop]) -> Sequence[Order] | Refusal:
    dated = [(order, on) for order in orders if (on := order.placed_on(context.timezone))]
    if not dated:
        return Refusal("orders_undated", _UNDATED, AskAgain("day"))
    if means_latest(day):
        return [dated[0][0]]
    if (days := resolve_days(day, context.today)) is None:
        return Refusal("unclear_day", _UNCLEAR_DAY(day=day), AskAgain("day"))
    fitting = [order for order, on in dated if days[0] <= on <= days[1]]
    return fitting or Refusal("no_order_that_day", _NONE_THAT_DAY(day=day), AskAgain("day"))
