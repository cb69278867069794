"""Stock levels and purchase orders, with the next step for each way that the API can fail."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from httpx import HTTPError, HTTPStatusError
from pydantic import Field

from gatewright import (
    AskAgain,
    Confirmed,
    Context,
    Money,
    Option,
    Refusal,
    SlotHints,
    Text,
    label,
    operation,
)
from staff_desk.tools import Systems
from staff_desk.tools.stock import Item, Level

WHICH_ITEMS = Text("Which items?", zh="要查哪些物品？")
WHICH_ITEM = Text("Which item?", zh="要采购哪种物品？")
HOW_MANY = Text("How many?", zh="要多少？")
VERBS = ("order", "buy", "place", "下单", "采购", "订")

_NO_ANSWER = Text("The stock system is not answering.", zh="库存系统暂时没有响应。")
_TURNED_AWAY = Text("The stock system turned our request down.", zh="库存系统拒绝了请求。")
_GONE = Text("The supplier no longer lists {item}.", zh="供应商已下架{item}。")
_NOT_THAT_MANY = Text(
    "The supplier won't take an order of {count}.", zh="供应商不接受 {count} 件的订单。"
)
_NEW_PRICE = Text(
    "The price has just changed, so nothing was ordered. Ask again to see the new one.",
    zh="价格刚刚变动，未下单。请重新发起以查看新价格。",
)
# 409 is the API's answer while an earlier request with the same key is still running.
_PASSING = (408, 409, 429)


def find_quantity(text: str) -> int | None:
    """The one whole number in the text. The digits in a code such as KB-100 are none."""
    number = r"(?<![a-z\d.,-])(?:\d{1,3}(?:,\d{3})+|\d+)(?![a-z\d]|[.,]\d|[十百千万])"
    found = re.findall(number, unicodedata.normalize("NFKC", text).lower())
    return int(found[0].replace(",", "")) if len(found) == 1 else None


Quantity = Annotated[
    int, Field(gt=0, description="How many, e.g. 20."), SlotHints(find=find_quantity)
]


@dataclass(frozen=True)
class Purchase:
    item: Item
    quantity: int
    price: Decimal


@label("List the items", zh="列出物品")
def list_items(context: Context[Systems]) -> list[Item] | Refusal:
    try:
        return context.tools.stock.items()
    except HTTPError as error:
        return _after_failed_read(error)


def item_option(item: Item) -> Option:
    return Option(item.sku, _named(item), (item.name, item.name_zh))


@label("Look up stock and price", zh="查询库存和价格")
def look_up_level(context: Context[Systems], item: Item) -> Level | Refusal:
    try:
        return context.tools.stock.level(item.sku)
    except HTTPError as error:
        if _final_status(error) == 404:
            return Refusal("item_gone", _GONE(item=_named(item)))
        return _after_failed_read(error)


@label("Tell the stock", zh="告知库存")
def show_levels(levels: list[Level]) -> Text:
    line = Text("{item}: {count} in stock", zh="{item}：库存 {count}")
    return Text.join(line(item=_named(level), count=level.in_stock) for level in levels)


@label("Draft the order", zh="起草采购单")
def draft_purchase(level: Level, quantity: int) -> Purchase:
    # Without the stock level, which may move while the user decides and is not what they agree to.
    item = Item(sku=level.sku, name=level.name, name_zh=level.name_zh)
    return Purchase(item, quantity, level.price)


def describe_purchase(purchase: Purchase) -> Text:
    return Text(
        "Order {count} × {item} at {price} each\nTotal: {total}",
        zh="采购 {count} × {item}，单价 {price}\n合计：{total}",
    )(
        count=purchase.quantity,
        item=_named(purchase.item),
        price=Money(purchase.price, "USD"),
        total=Money(purchase.price * purchase.quantity, "USD"),
    )


@label("Place the order", zh="提交采购单")
@operation(lookups=[look_up_level], resource=lambda order: f"sku:{order.item.sku}", idempotent=True)
def place_order(context: Context[Systems], confirmed: Confirmed[Purchase]) -> str | Refusal:
    """A timeout or a 5xx may hide an order, so it raises, and is sent again with the same key."""
    order = confirmed.payload
    try:
        return context.tools.stock.order(
            order.item.sku, order.quantity, order.price, key=context.key
        )
    except HTTPError as error:
        match _final_status(error):
            case None:
                raise
            case 404:
                return Refusal("item_gone", _GONE(item=_named(order.item)))
            case 412:
                return Refusal("price_changed", _NEW_PRICE)
            case 422:
                why = _NOT_THAT_MANY(count=order.quantity)
                return Refusal("bad_quantity", why, AskAgain("quantity"))
        return Refusal("stock_refused", _TURNED_AWAY, "hand_over")


@label("Give the order's number", zh="告知采购单号")
def order_placed(number: str) -> Text:
    return Text("Ordered. Its number is {number}.", zh="已下单，单号 {number}。")(number=number)


def _named(item: Item) -> Text:
    return Text("{name} ({sku})", zh="{name_zh}（{sku}）")(**dict(item))


def _final_status(error: HTTPError) -> int | None:
    """The status, if it means that nothing happened and that asking again would not help."""
    status = error.response.status_code if isinstance(error, HTTPStatusError) else 0
    return status if 400 <= status < 500 and status not in _PASSING else None


def _after_failed_read(error: HTTPError) -> Refusal:
    if _final_status(error):
        return Refusal("stock_refused", _TURNED_AWAY, "hand_over")
    return Refusal("stock_unavailable", _NO_ANSWER, "retry")
