"""After a return or an exchange is requested: waiting for its parcel, then paying or shipping."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Annotated, Literal, ParamSpec, TypeVar

from gatewright import Approved, Context, Refusal, Text, label, operation
from nodes.orders import OrderChange, OrderFile, order_of
from nodes.refunds import Return
from nodes.refusals import refusable
from nodes.swaps import Swaps
from nodes.wording import Record, bullets
from tools import Fulfillment, Order, RefusalCode, ShopRefusal, Warehouse

P = ParamSpec("P")
T = TypeVar("T")

REMIND_AFTER = timedelta(days=7)
LAPSES_AFTER = timedelta(days=30)
POST_IT = Text(
    "Please post them within {days} days, with the order's number on the parcel.",
    zh="请在 {days} 天内寄回，并在包裹上注明订单号。",
)(days=LAPSES_AFTER.days)
_WHY_NOT: dict[RefusalCode, Text] = {
    "variant_unavailable": Text("The new item has sold out.", zh="要换的商品已售罄。"),
    "variant_not_found": Text("We no longer sell the new item.", zh="要换的商品已下架。"),
    "gift_card_short": Text(
        "The gift card no longer covers the difference.", zh="礼品卡余额已不足以支付差价。"
    ),
    "payment_method_not_found": Text(
        "That payment method is no longer on your account.", zh="该支付方式已不在您的账户中。"
    ),
}
_CHANGED = Text("The order has changed since your request.", zh="订单在您申请之后发生了变化。")


@label("Your parcel", zh="您寄回的包裹")
class Parcel(Record, frozen=True, extra="forbid"):
    condition: Annotated[Literal["good", "damaged"], Text("Condition", zh="包裹状况")]


def _too_late_to_ask(code: RefusalCode) -> Refusal:
    """The answers are fixed by now, so a refusal ends the run, which brings in staff."""
    arrived = Text("Your parcel has arrived, but I can't go on.", zh="已收到包裹，但无法继续办理。")
    return Refusal(code, Text.join([arrived, _WHY_NOT.get(code, _CHANGED)]))


def _refusable(node: Callable[P, T]) -> Callable[P, T | Refusal]:
    return refusable(node, _too_late_to_ask)


_order_write = partial(
    operation, resource=order_of, idempotent=True, key_lifetime=None, checks_key_first=True
)


@label("Does the shop report parcels?", zh="店铺是否通知收货？")
def desk_finishes(file: OrderFile) -> bool:
    return file.has_warehouse


@label("Take the order's number", zh="取订单号")
def parcel_key(request: OrderChange) -> str:
    return request.order_id


@label("Ask for the parcel", zh="提醒寄回")
def please_post_it(order_id: str) -> Text:
    return Text(
        "We haven't had your parcel for order {order} yet. Please post it, if you haven't already.",
        zh="我们还没有收到订单 {order} 的退回包裹。如果尚未寄出，请尽快寄回。",
    )(order=order_id)


@label("Close the request", zh="关闭申请")
def close_request(context: Context[Warehouse], request: OrderChange) -> None:
    try:
        context.tools.close_request(context.user, request.order_id, key=context.key)
    except ShopRefusal as refused:
        # Staff have closed or finished it in the shop, which leaves nothing to do.
        if refused.code != "not_requested":
            raise


@label("Say it has lapsed", zh="告知申请已失效")
def lapsed(request: OrderChange) -> Text:
    return Text(
        "No parcel for order {order} reached us in {days} days, so the request has lapsed. If you "
        "have posted it, ask for a person.",
        zh="{days} 天内未收到订单 {order} 的包裹，申请已失效。如果您已寄出，请回复“转人工”。",
    )(order=request.order_id, days=LAPSES_AFTER.days)


@label("Is it in good condition?", zh="包裹是否完好？")
def is_intact(parcel: Parcel) -> bool:
    return parcel.condition == "good"


@label("Say it is damaged", zh="告知包裹有问题")
def arrived_damaged(request: OrderChange) -> Text:
    return Text(
        "The parcel for order {order} arrived damaged or incomplete, so a person will check it.",
        zh="订单 {order} 的包裹有破损或缺件，需要人工核实。",
    )(order=request.order_id)


@label("Look up the return", zh="查询退货申请")
@_refusable
def look_up_return(context: Context[Warehouse], request: Return) -> Return | Refusal:
    """The return as the shop has it now."""
    order = context.tools.order(context.user, request.order_id)
    item_ids = tuple(sorted(line.item_id for line in request.items))
    if order.status != "return requested" or order.return_items != item_ids:
        return _too_late_to_ask("not_requested")
    method = {"payment_method_id": order.return_payment_method_id}
    share = request.share.model_copy(update=method)
    return request.model_copy(update={"version": order.version, "share": share})


@label("Same items and method, and no more money", zh="商品和退款方式不变，金额不增加")
def no_more_than_agreed(agreed: Return, final: Return) -> bool:
    return (
        (final.order_id, final.items) == (agreed.order_id, agreed.items)
        and final.share.payment_method_id == agreed.share.payment_method_id
        and final.amount <= agreed.amount
    )


@label("Pay the refund", zh="支付退款")
@_order_write(lookups=[look_up_return])
@_refusable
def pay_return(context: Context[Warehouse], approved: Approved[Return]) -> Return | Refusal:
    final = approved.payload
    context.tools.pay_return(
        context.user, final.order_id, amount=final.amount, version=final.version, key=context.key
    )
    return final


@label("Give the receipt", zh="告知已退款")
def return_paid(paid: Return) -> Text:
    done = Text(
        "Your parcel has arrived, and the return from order {order} is refunded.",
        zh="已收到您的包裹，订单 {order} 已退货退款。",
    )
    return Text.join([done(order=paid.order_id), paid.share.text])


@label("Look up the exchange", zh="查询换货申请")
@_refusable
def look_up_exchange(context: Context[Warehouse], request: Swaps) -> Swaps | Refusal:
    """The exchange as the shop has it now. Its prices stay those on record."""
    order = context.tools.order(context.user, request.order_id)
    if order.status != "exchange requested":
        return _too_late_to_ask("not_requested")
    return request.model_copy(update=_on_record(order))


@label("Same items, method and difference", zh="商品、支付方式和差价均不变")
def same_exchange(agreed: Swaps, final: Swaps) -> bool:
    return final.model_copy(update={"version": agreed.version}) == agreed


@label("Release the stock", zh="释放库存")
@refusable
def release_stock(context: Context[Warehouse], approved: Approved[Swaps], _: Swaps) -> None:
    context.tools.release_stock(context.user, approved.payload.order_id, key=context.key)


@label("Reserve the new items", zh="预留新商品")
@_order_write(lookups=[look_up_exchange], undo=release_stock)
@_refusable
def reserve_stock(context: Context[Warehouse], approved: Approved[Swaps]) -> Swaps | Refusal:
    swaps = approved.payload
    context.tools.reserve_stock(
        context.user,
        swaps.order_id,
        swaps=swaps.for_the_shop,
        prices=[each.new.price for each in swaps.replacements],
        version=swaps.version,
        key=context.key,
    )
    return swaps


@label("Reverse the difference", zh="撤销差价结算")
@refusable
def reverse_settlement(context: Context[Warehouse], approved: Approved[Swaps], _: Swaps) -> None:
    context.tools.reverse_settlement(context.user, approved.payload.order_id, key=context.key)


@label("Settle the difference", zh="结算差价")
@_order_write(lookups=[look_up_exchange], undo=reverse_settlement)
@_refusable
def settle_difference(context: Context[Warehouse], approved: Approved[Swaps]) -> Swaps | Refusal:
    swaps = approved.payload
    context.tools.settle_exchange(
        context.user, swaps.order_id, amount=swaps.difference, key=context.key
    )
    return swaps


@label("Ship the new items", zh="发出新商品")
@_order_write(lookups=[look_up_exchange])
@_refusable
def ship_exchange(context: Context[Warehouse], approved: Approved[Swaps]) -> Fulfillment | Refusal:
    receipt = context.tools.ship_exchange(context.user, approved.payload.order_id, key=context.key)
    return receipt.order.fulfillments[-1]


@label("Give the tracking number", zh="告知快递单号")
def exchange_shipped(swaps: Swaps, shipment: Fulfillment) -> Text:
    done = Text(
        "Your parcel has arrived, and the new items for order {order} are on their way.",
        zh="已收到您的包裹，订单 {order} 换货的商品已发出。",
    )
    tracking = Text("Tracking number: {numbers}", zh="快递单号：{numbers}")
    return Text.join(
        [
            done(order=swaps.order_id),
            *bullets(each.new for each in swaps.replacements),
            swaps.settlement,
            tracking(numbers=list(shipment.tracking_id)),
        ]
    )


def _on_record(order: Order) -> dict[str, object]:
    return {
        "version": order.version,
        "difference": order.exchange_price_difference,
        "payment_method_id": order.exchange_payment_method_id,
    }
