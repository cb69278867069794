"""Vendure cancels in one call and refunds in another: a write, and then a covered write."""

from gatewright import Approved, Context, Refusal, Text, Workflow, label, operation
from nodes import refunds
from nodes.orders import OrderFile, check_unshipped, look_up_order, order_found, order_of, over_500
from nodes.refunds import Refund
from nodes.refusals import refusable
from nodes.slots import Reason
from nodes.wording import Record, bullets
from tools import ShopRefusal
from vendure_desk.shop import RefundState, VendureShop
from workflows.examples import examples
from workflows.shared import find_order

_NEEDS_A_PERSON = Text(
    "This order was not paid in one settled payment, so please ask for a person to cancel it.",
    zh="该订单不是一次性付清的，请回复“转人工”办理取消。",
)
_NOT_REFUNDED = Text(
    "The order is cancelled, but I couldn't refund it.", zh="订单已取消，但退款未能完成。"
)
_PENDING = Text(
    "Order {order} is cancelled. Its refund has been requested, and is not paid yet.",
    zh="订单 {order} 已取消。退款已提交，尚未到账。",
)


class Payout(Record, frozen=True):
    refund: Refund
    state: RefundState


@label("Check it has one payment", zh="确认只有一笔付款")
def check_one_payment(file: OrderFile) -> OrderFile | Refusal:
    """Each payment needs a call of its own, and a write is one call."""
    return file if len(file.order.paid_by_method) == 1 else Refusal("payments", _NEEDS_A_PERSON)


def describe(refund: Refund) -> Text:
    """The desk's own card goes on to suggest a return, which this shop does not take."""
    return Text.join(
        [
            Text("Cancel the whole of order {order}", zh="整单取消订单 {order}")(
                order=refund.order_id
            ),
            *bullets(refund.items),
            *(share.text for share in refund.shares),
            Text("Reason: {reason}", zh="原因：{reason}")(reason=refund.reason),
        ]
    )


@label("Cancel the order", zh="取消订单")
@operation(lookups=[look_up_order], resource=order_of, idempotent=True, key_lifetime=None)
@refusable
def cancel(context: Context[VendureShop], approved: Approved[Refund]) -> Refund | Refusal:
    shop, user, refund = context.tools, context.user, approved.payload
    if not (context.resent and shop.has_cancelled(user, refund.order_id, context.key)):
        shop.cancel(
            user, refund.order_id, reason=refund.reason, version=refund.version, key=context.key
        )
    return refund


@label("Look up what is owed", zh="查询应退金额")
def look_up_refund(context: Context[VendureShop], agreed: Refund) -> Refund:
    order = context.tools.order(context.user, agreed.order_id)
    shares = tuple(
        agreed.shares[0].model_copy(update={"payment_method_id": payment, "amount": amount})
        for payment, amount in order.paid_by_method.items()
    )
    owed = {"amount": order.paid, "shares": shares, "version": order.version}
    return agreed.model_copy(update=owed)


@label("The same amount, to the same payment", zh="金额和退款去向不变")
def same_refund(agreed: Refund, owed: Refund) -> bool:
    return (owed.order_id, owed.shares) == (agreed.order_id, agreed.shares)


@label("Pay the refund", zh="支付退款")
@operation(lookups=[look_up_refund], resource=order_of, idempotent=True, key_lifetime=None)
def pay_refund(context: Context[VendureShop], approved: Approved[Refund]) -> Payout | Refusal:
    shop, refund = context.tools, approved.payload
    # Finding nothing proves nothing while the first send may still be in flight. See the README.
    if context.resent and (state := shop.find_refund(context.user, refund.order_id, context.key)):
        return Payout(refund=refund, state=state)
    try:
        state = shop.refund(refund.shares[0].payment_method_id, refund.amount, key=context.key)
    except ShopRefusal as refused:
        return Refusal(refused.code, _NOT_REFUNDED)
    return Payout(refund=refund, state=state)


@label("Give the receipt", zh="告知退款情况")
def receipt(payout: Payout) -> Text:
    refund = payout.refund
    if payout.state == "settled":
        return refunds.refund_sent(refund)
    return Text.join([_PENDING(order=refund.order_id), *(share.text for share in refund.shares)])


flow = Workflow(
    "cancel_order",
    title=Text("Cancel an order", zh="取消订单"),
    use_when="The user wants to cancel an order that has not shipped, and get their money back.",
    not_when="They say not to cancel, or ask about the policy.",
    # On this shop, cancelling is the only way to a refund.
    examples=[*examples("cancel_order"), *examples("refund")],
)

order = flow.step(check_one_payment, flow.step(check_unshipped, find_order(flow, "pending")))
flow.say(order_found, order)
draft = flow.step(refunds.draft_refund, order, flow.ask("reason", Reason, refunds.WHY_CANCEL))
confirmed = flow.confirm(draft, show=describe, verbs=refunds.CANCEL_VERBS)
approved = flow.approve(confirmed, role="supervisor", when=over_500)
owed = flow.read(look_up_refund, flow.write(cancel, approved))
paid = flow.write(pay_refund, flow.covered(approved, owed, by=same_refund))
flow.reply(receipt, paid)
