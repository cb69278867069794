"""The shop's refusals, in the customer's words and with what to do next."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from gatewright import AskAgain, Refusal, Text
from tools import RefusalCode, ShopRefusal

P = ParamSpec("P")
T = TypeVar("T")

_ORDER_CHANGED = Text(
    "The order has just changed, so I haven't done that. Please ask again.",
    zh="订单刚刚发生了变化，本次没有执行，请重新发起。",
)
_MESSAGES: dict[RefusalCode, Text] = {
    "user_not_found": Text("I can't find your account.", zh="没有找到您的账户。"),
    "order_not_found": Text("I can't find that order.", zh="没有找到这个订单。"),
    "product_not_found": Text("We no longer sell that product.", zh="该商品已下架。"),
    "variant_unavailable": Text("That one is out of stock.", zh="这一款暂时缺货。"),
    "gift_card_short": Text("The gift card's balance is too low.", zh="礼品卡余额不足。"),
    "address_not_served": Text(
        "I can't send this order to that address. Please ask for a person.",
        zh="该订单无法改寄到这个地址，请回复“转人工”。",
    ),
    "same_payment_method": Text(
        "The order is already paid that way.", zh="订单目前用的就是这种支付方式。"
    ),
    "refund_method_not_allowed": Text(
        "A refund can only go back the way you paid, or to a gift card.",
        zh="退款只能原路退回，或退到礼品卡。",
    ),
    "payment_already_changed": Text(
        "This order's payment has been changed once, and can't be changed again.",
        zh="该订单已更换过一次支付方式，不能再次更换。",
    ),
}
_ASK_AGAIN: dict[RefusalCode, str] = {
    "variant_unavailable": "new_item",
    "gift_card_short": "payment_method",
    "same_payment_method": "payment_method",
    "refund_method_not_allowed": "payment_method",
}


def refusal(code: RefusalCode) -> Refusal:
    # Every other code is a rule that the workflow had checked, so the order has changed since.
    message = _MESSAGES.get(code, _ORDER_CHANGED)
    return Refusal(code, message, AskAgain(_ASK_AGAIN[code]) if code in _ASK_AGAIN else "stop")


def refusable(
    node: Callable[P, T], word: Callable[[RefusalCode], Refusal] = refusal
) -> Callable[P, T | Refusal]:
    """Makes the shop's definite no the node's result. A timeout stays an exception."""

    @wraps(node)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T | Refusal:
        try:
            return node(*args, **kwargs)
        except ShopRefusal as refused:
            if refused.code == "key_reused":
                # The shop has acted on this key, so "nothing was done" would be untrue.
                raise
            return word(refused.code)

    return guarded
