"""Giving money back: cancelling or refunding an unshipped order, and returning delivered items."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field, ValidationInfo, field_validator

from gatewright import Approved, Context, NotAgreed, Refusal, Text, label, operation
from nodes.methods import Offer
from nodes.orders import (
    BACK_TO,
    Delivered,
    OrderFile,
    Repayment,
    Unshipped,
    look_up_order,
    order_of,
)
from nodes.refusals import refusable
from nodes.wording import Article, Line, Phrase, Record, bullets, money
from tools import Shop, rules
from tools.records import to_cents

WHY_REFUND = Text("What is the reason for the refund?", zh="请问退款原因是什么？")
WHY_CANCEL = Text("Why would you like to cancel it?", zh="请问取消的原因是什么？")
WHICH_TO_RETURN = Text("Which items are you returning?", zh="请问要退哪些商品？")
REFUND_WHERE = Text("Where should the refund go?", zh="退款想退到哪里？")
SHALL_I_GET_A_PERSON = Text("Would you like to talk to a person?", zh="需要为您转接人工吗？")
REFUND_VERBS = ("refund", "return", "order", "退款", "退货", "退钱", "退", "订单")
CANCEL_VERBS = ("cancel", "cancellation", "order", "取消", "订单")
_WHOLE_ORDER = Text(
    "An unshipped order is cancelled as a whole. To keep a part, return the rest once it arrives.",
    zh="未发货的订单只能整单取消。如果只想退其中一部分，可以在签收后申请退货。",
)


@label("In transit or locked", zh="运输中或已锁定")
class OutOfReach(OrderFile, frozen=True):
    pass


@label("Already refunded", zh="已退款")
class Refunded(OrderFile, frozen=True):
    pass


class Share(Record, frozen=True):
    """The part of a refund that goes to one payment method."""

    payment_method_id: str
    method: Phrase
    amount: Decimal

    @property
    def text(self) -> Text:
        return BACK_TO(amount=money(self.amount), method=self.method.inline)


class Refund(Repayment, frozen=True):
    items: tuple[Line, ...]
    shares: tuple[Share, ...]
    reason: str


class Return(Repayment, frozen=True):
    amount: Annotated[Decimal, Text("Amount to refund", zh="退款金额")]
    items: tuple[Line, ...]
    share: Share
    # Left out when False, so that a request journaled without it is resent with the same JSON.
    amendable: Annotated[bool, NotAgreed] = Field(False, exclude_if=lambda value: not value)
    """A shop that pays for returns by itself would not know of a lower amount."""

    @field_validator("share")
    @classmethod
    def _follow_the_amount(cls, share: Share, info: ValidationInfo) -> Share:
        return share.model_copy(update={"amount": info.data.get("amount", share.amount)})

    @property
    def price(self) -> Decimal:
        """Of the items. `amount` is less after a counter-offer."""
        return to_cents(sum((line.price for line in self.items), Decimal(0)))


@label("Where is the order?", zh="判断订单状态")
def refund_case(file: OrderFile) -> Unshipped | Delivered | OutOfReach | Refunded:
    match file.order.status:
        case "pending":
            return Unshipped(**dict(file))
        case "delivered":
            return Delivered(**dict(file))
        case "cancelled" | "return requested" | "returned":
            return Refunded(**dict(file))
    return OutOfReach(**dict(file))


@label("Work out the refund", zh="计算退款")
def draft_refund(file: OrderFile, reason: str) -> Refund:
    order = file.order
    return Refund(
        order_id=order.order_id,
        version=order.version,
        amount=order.paid,
        items=tuple(each.line for each in file.articles),
        shares=tuple(_share(file, *paid) for paid in order.paid_by_method.items()),
        reason=reason,
    )


def describe_refund(refund: Refund) -> Text:
    return _describe(
        Text("Refund order {order} in full, which cancels it", zh="订单 {order} 全额退款并取消"),
        refund,
    )


def describe_cancellation(refund: Refund) -> Text:
    return _describe(Text("Cancel order {order}", zh="取消订单 {order}"), refund)


@label("Issue the refund", zh="执行退款")
@operation(
    lookups=[look_up_order],
    resource=order_of,
    idempotent=True,
    key_lifetime=None,
    checks_key_first=True,
)
@refusable
def issue_refund(context: Context[Shop], approved: Approved[Refund]) -> Refund | Refusal:
    refund = approved.payload
    context.tools.refund_order(
        context.user,
        refund.order_id,
        reason=refund.reason,
        amount=refund.amount,
        version=refund.version,
        key=context.key,
    )
    return refund


@label("Cancel and refund", zh="取消并退款")
@operation(
    lookups=[look_up_order],
    resource=order_of,
    idempotent=True,
    key_lifetime=None,
    checks_key_first=True,
)
@refusable
def cancel_order(context: Context[Shop], approved: Approved[Refund]) -> Refund | Refusal:
    refund = approved.payload
    context.tools.cancel_order(
        context.user,
        refund.order_id,
        reason=refund.reason,
        amount=refund.amount,
        version=refund.version,
        key=context.key,
    )
    return refund


@label("Give the receipt", zh="告知已退款")
def refund_sent(refund: Refund) -> Text:
    done = Text("Done. Order {order} is cancelled and refunded.", zh="订单 {order} 已取消并退款。")
    return Text.join([done(order=refund.order_id), *(share.text for share in refund.shares)])


@label("List refund methods", zh="列出退款方式")
def refund_methods(file: Delivered, articles: list[Article]) -> list[Offer]:
    allowed = rules.refund_methods(file.order, file.customer)
    return file.offers(
        -sum((each.line.price for each in articles), Decimal(0)), allowed.__contains__
    )


@label("Work out the return", zh="计算退货金额")
@refusable
def draft_return(file: Delivered, articles: list[Article], offer: Offer) -> Return | Refusal:
    item_ids, method = [each.line.item_id for each in articles], offer.method
    amount = rules.return_items(file.order, file.customer, item_ids, method.id).amount
    return Return(
        order_id=file.order.order_id,
        version=file.order.version,
        amount=amount,
        items=tuple(each.line for each in articles),
        share=_share(file, method.id, amount),
        amendable=file.has_warehouse,
    )


@label("A lower amount, in whole cents", zh="只能调低，精确到分")
def is_less(old: Return, new: Return) -> bool:
    return old.amendable and 0 < new.amount < old.amount and new.amount == to_cents(new.amount)


def describe_return(request: Return) -> Text:
    heading = Text("Return from order {order}", zh="订单 {order} 退货")(order=request.order_id)
    when = Text(
        "It is paid once the items reach us. An order allows one return or exchange.",
        zh="收到退货后即退款。每个订单只能申请一次退货或换货。",
    )
    return Text.join([heading, *bullets(request.items), request.share.text, when])


@label("Request the return", zh="提交退货")
@operation(
    lookups=[look_up_order],
    resource=order_of,
    idempotent=True,
    key_lifetime=None,
    checks_key_first=True,
)
@refusable
def request_return(context: Context[Shop], approved: Approved[Return]) -> Return | Refusal:
    request = approved.payload
    context.tools.return_items(
        context.user,
        request.order_id,
        item_ids=[line.item_id for line in request.items],
        payment_method_id=request.share.payment_method_id,
        amount=request.price if request.amendable else request.amount,
        version=request.version,
        key=context.key,
    )
    return request


@label("Explain the return", zh="告知退货安排")
def return_requested(request: Return) -> Text:
    return Text(
        "Your return from order {order} is requested. {amount} goes to {method} once the items "
        "reach us.",
        zh="订单 {order} 的退货申请已提交。收到退货后，{amount} 将退至{method}。",
    )(order=request.order_id, amount=money(request.amount), method=request.share.method.inline)


@label("Say why not now", zh="说明暂不能退款")
def why_not_now(file: OutOfReach) -> Text:
    if file.order.status == "processed":
        why = Text(
            "I can't refund it on its way, but you can return it once it arrives.",
            zh="运输途中无法退款，您可以在签收后申请退货。",
        )
    elif file.order.status == "exchange requested":
        why = Text("I can't refund it while that is under way.", zh="换货处理期间无法退款。")
    elif file.order.status in ("refund due", "on hold"):
        return file.standing
    elif file.order.status == "exchanged":
        why = Text("An order allows one return or exchange.", zh="每个订单只能申请一次退货或换货。")
    else:
        why = Text(
            "I can't refund it after that, but you can return it once it arrives.",
            zh="修改过商品的订单无法直接退款，您可以在签收后申请退货。",
        )
    return Text.join([file.standing, why])


@label("Say where the money is", zh="告知退款去向")
def where_the_money_is(file: Refunded) -> Text:
    return Text.join([file.standing, *file.money_back])


def _share(file: OrderFile, method_id: str, amount: Decimal) -> Share:
    return Share(payment_method_id=method_id, method=file.method(method_id), amount=amount)


def _describe(heading: Text, refund: Refund) -> Text:
    reason = Text("Reason: {reason}", zh="原因：{reason}")(reason=refund.reason)
    lines = [*bullets(refund.items), *(share.text for share in refund.shares), reason]
    lines += [_WHOLE_ORDER] if len(refund.items) > 1 else []
    return Text.join([heading(order=refund.order_id), *lines])
