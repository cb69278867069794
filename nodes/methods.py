"""Payment methods: how they are named, and how they are offered."""

from decimal import Decimal

from gatewright import AskAgain, Option, Refusal, Text
from nodes.wording import Phrase, Record, money
from tools import PaymentMethod

NO_OTHER_METHOD = Text("Your account has no other payment method.", zh="您的账户没有其他支付方式。")
_NO_WAY_TO_PAY = Text(
    "Your account has no other way to pay it, and a charge can't be split. Nothing has changed.",
    zh="您的账户没有其他可用的支付方式，也不能拆分支付。订单未作任何更改。",
)
_WORDS = {
    "credit_card": ("credit card", "信用卡", "银行卡", "card", "debit card"),
    "paypal": ("PayPal", "贝宝"),
    "gift_card": ("gift card", "礼品卡", "购物卡", "store credit", "余额"),
}
_THE_WAY_I_PAID = ("original", "same", "way", "原路", "原来", "原支付", "原付款", "原卡")


class Offer(Record, frozen=True):
    """A method for paying `amount`, or for getting it back if that is negative.

    One that is not `listed` can still be named, and the next step then says why it won't do.
    """

    method: PaymentMethod
    amount: Decimal
    listed: bool
    paid_with: bool


def method_name(method: PaymentMethod) -> Phrase:
    """Without a gift card's balance, which can change while a confirmation waits."""
    if method.source == "credit_card":
        brand, digits = (method.brand or "card").title(), method.last_four
        return Phrase(en=f"{brand} ending {digits}", zh=f"{brand} 卡（尾号 {digits}）")
    if method.source == "paypal":
        return Phrase(en="PayPal", zh="PayPal")
    return Phrase(en=f"gift card ending {method.id[-4:]}", zh=f"礼品卡（尾号 {method.id[-4:]}）")


def with_balance(method: PaymentMethod) -> Text:
    if method.balance is None:
        return method_name(method).text
    return Text("{name} ({balance} left)", zh="{name}，余额 {balance}")(
        name=method_name(method).text, balance=money(method.balance)
    )


def offer_option(offer: Offer) -> Option:
    method, shown = offer.method, with_balance(offer.method)
    words = [*_WORDS[method.source], method.brand, method.last_four]
    words += [method.id[-4:]] if method.is_gift_card else []
    if offer.paid_with and offer.listed:
        shown = Text("{name}, the way you paid", zh="{name}，原支付方式")(name=shown)
        words += _THE_WAY_I_PAID
    return Option(method.id, shown, [word for word in words if word], offer.listed)


def payable(offers: list[Offer]) -> list[Offer] | Refusal:
    """A gift card that is too small is not listed. If that leaves no method, asking is no use."""
    short = [each for each in offers if each.listed and not each.method.covers(each.amount)]
    left = [each.model_copy(update={"listed": False}) if each in short else each for each in offers]
    if not short or any(each.listed for each in left):
        return left
    fullest = max(short, key=lambda each: each.method.balance or 0)
    why = too_little_on(fullest.method, fullest.amount)
    return Refusal(why.code, Text.join([why.message, _NO_WAY_TO_PAY]))


def too_little_on(gift_card: PaymentMethod, amount: Decimal) -> Refusal:
    short = Text(
        "The gift card has {balance} left, which doesn't cover {amount}.",
        zh="礼品卡余额为 {balance}，不够支付 {amount}。",
    )(balance=money(gift_card.balance or Decimal(0)), amount=money(amount))
    return Refusal("gift_card_short", short, AskAgain("payment_method"))
