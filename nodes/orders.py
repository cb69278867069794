"""Find the order that the customer means, look it up, and say where it stands."""

from collections.abc import Callable
from datetime import date
from decimal import Decimal
from typing import Annotated

from gatewright import AskAgain, Context, NotAgreed, Option, Refusal, Text, label
from nodes.addresses import one_line
from nodes.days import resolve_days
from nodes.refusals import refusable
from nodes.wording import (
    STATUS,
    Article,
    Phrase,
    Record,
    article,
    bullets,
    method_name,
    money,
    named,
)
from tools import Customer, Order, PaymentMethod, Shop, Status

APPROVAL_LIMIT = Decimal(500)

WHICH_ORDER = Text("Which order do you mean?", zh="请问是哪个订单？")
NO_ORDERS = Text("I can't find any orders on your account.", zh="您的账户下没有订单。")
DAY_NAMED = Text("Day, if one was named", zh="下单日期（如已提到）")
_NONE_THAT_DAY = Text("I can't find an order from “{day}”.", zh="没有找到“{day}”的订单。")
_UNCLEAR_DAY = Text(
    "I can't tell which day “{day}” is. Try a form such as 3 April.",
    zh="无法确定“{day}”是哪一天，请写成“4月3日”这样的形式。",
)
ORDER_IS = Text("Order {order} is {status}.", zh="订单 {order} 当前状态：{status}。")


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

    def method(self, method_id: str | None) -> Phrase:
        known = (method for method in self.customer.payment_methods if method.id == method_id)
        former = Phrase(en="the original payment method", zh="原支付方式")
        return next(map(method_name, known), former)

    @property
    def standing(self) -> Text:
        return ORDER_IS(order=self.order.order_id, status=STATUS[self.order.status])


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
        fitting = orders = context.tools.orders(context.user)
        if day is not None:
            if (days := resolve_days(day, context.today)) is None:
                return Refusal("unclear_day", _UNCLEAR_DAY(day=day), AskAgain("day"))
            placed = ((order, order.placed_on(context.timezone)) for order in orders)
            fitting = tuple(order for order, on in placed if on and days[0] <= on <= days[1])
            if not fitting:
                return Refusal("no_order_that_day", _NONE_THAT_DAY(day=day), AskAgain("day"))
        # If none of them will do, they are offered anyway, so that the customer hears why not.
        likely = [order for order in fitting if order.status in statuses] or fitting
        glossary = context.tools.glossary()
        return [
            OrderSummary(
                order_id=order.order_id,
                status=order.status,
                placed_on=order.placed_on(context.timezone),
                total=order.total,
                goods=named((item.name for item in order.items), glossary),
                words=tuple(word for item in order.items for word in glossary.words(item.name)),
                likely=order in likely,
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
    return OrderFile(order=order, customer=shop.customer(context.user), articles=articles)


@label("Check it has not shipped", zh="确认尚未发货")
def check_unshipped(file: OrderFile) -> OrderFile | Refusal:
    why = Text(
        "Only an order that has not shipped, and whose items are unchanged, can be changed or "
        "cancelled.",
        zh="只有未发货且未修改过商品的订单才能修改或取消。",
    )
    return _require("pending", file, why)


@label("Check it was delivered", zh="确认已送达")
def check_delivered(file: OrderFile) -> OrderFile | Refusal:
    why = Text("Only a delivered order can be exchanged.", zh="只有已送达的订单才能换货。")
    return _require("delivered", file, why)


@label("List its items", zh="列出订单商品")
def items_of(file: OrderFile) -> list[Article]:
    return list(file.articles)


@label("List payment methods", zh="列出支付方式")
def payment_methods(file: OrderFile) -> list[PaymentMethod]:
    return list(file.customer.payment_methods)


@label("Say which order", zh="告知找到的订单")
def order_found(file: OrderFile) -> Text:
    found = Text("I found order {order}: {goods}.", zh="已找到订单 {order}：{goods}。")
    return found(order=file.order.order_id, goods=[each.line.name.text for each in file.articles])


@label("Tell its status", zh="告知订单状态")
def describe_order(file: OrderFile) -> Text:
    order = file.order
    lines = [file.standing, *bullets(each.line for each in file.articles)]
    lines.append(
        Text("Total: {total}, by {method}", zh="合计：{total}，支付方式：{method}")(
            total=money(order.total), method=file.method(order.payment_method_id).text
        )
    )
    lines.append(Text("Address: {to}", zh="收货地址：{to}")(to=one_line(order.address)))
    if numbers := [number for parcel in order.fulfillments for number in parcel.tracking_id]:
        lines.append(Text("Tracking number: {numbers}", zh="快递单号：{numbers}")(numbers=numbers))
    return Text.join(lines)


def _require(status: Status, file: OrderFile, why: Text) -> OrderFile | Refusal:
    if file.order.status == status:
        return file
    return Refusal(f"not_{status}", Text.join([file.standing, why]))
