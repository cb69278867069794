"""Paying for an unshipped order another way."""

from gatewright import Approved, Context, Refusal, Text, label, operation
from nodes.methods import Offer, payable, too_little_on
from nodes.orders import OrderFile, Repayment, look_up_order, order_of
from nodes.refusals import refusable, refusal
from nodes.wording import Phrase, money
from tools import Shop, rules

PAY_HOW = Text("Which payment method would you like to use instead?", zh="想改用哪种支付方式？")
PAYMENT_VERBS = (
    *("change", "switch", "update", "pay", "payment", "method"),
    *("更换", "修改", "换", "改", "支付", "付款"),
)


class PaymentChange(Repayment, frozen=True):
    payment_method_id: str
    old: Phrase
    new: Phrase


@label("List other payment methods", zh="列出其他支付方式")
def other_methods(file: OrderFile) -> list[Offer] | Refusal:
    if len(file.order.payment_history) > 1:
        return refusal("payment_already_changed")
    paid_with = file.order.payment_method_id
    return payable(file.offers(file.order.paid, lambda method: method.id != paid_with))


@label("Check it covers the total", zh="确认余额足够")
@refusable
def draft_payment_change(file: OrderFile, offer: Offer) -> PaymentChange | Refusal:
    order, method = file.order, offer.method
    if not offer.paid_with and not method.covers(order.paid):
        return too_little_on(method, order.paid)
    return PaymentChange(
        order_id=order.order_id,
        version=order.version,
        amount=rules.change_payment(order, file.customer, method.id).amount,
        payment_method_id=method.id,
        old=file.method(order.payment_method_id),
        new=file.method(method.id),
    )


def describe_payment_change(change: PaymentChange) -> Text:
    return _about(
        change,
        Text(
            "Change the payment of order {order}\n"
            "Charge: {amount} to {new}\nRefund: {amount} to {old}",
            zh="更换订单 {order} 的支付方式\n扣款：{amount}，使用{new}\n退款：{amount}，退至{old}",
        ),
    )


@label("Change the payment", zh="更换支付方式")
@operation(
    lookups=[look_up_order],
    resource=order_of,
    idempotent=True,
    key_lifetime=None,
    checks_key_first=True,
)
@refusable
def change_payment(
    context: Context[Shop], approved: Approved[PaymentChange]
) -> PaymentChange | Refusal:
    change = approved.payload
    context.tools.change_payment(
        context.user,
        change.order_id,
        payment_method_id=change.payment_method_id,
        amount=change.amount,
        version=change.version,
        key=context.key,
    )
    return change


@label("Give the receipt", zh="告知已更换")
def payment_changed(change: PaymentChange) -> Text:
    return _about(
        change,
        Text(
            "Order {order} is now paid by {new}, and {amount} has gone back to {old}.",
            zh="订单 {order} 的支付方式已改为{new}，{amount} 已退至{old}。",
        ),
    )


def _about(change: PaymentChange, text: Text) -> Text:
    old, new = change.old.inline, change.new.inline
    return text(order=change.order_id, amount=money(change.amount), old=old, new=new)
