"""The policy texts of a new shop. They state what `tools.rules` and the workflows enforce."""

from tools.records import Policy


def _policy(topic: str, title: tuple[str, str], en: str, zh: str, *keywords: str) -> Policy:
    return Policy(
        topic=topic,
        title={"en": title[0], "zh": title[1]},
        text={"en": en, "zh": zh},
        keywords=tuple(word for words in keywords for word in words.split(", ")),
    )


POLICIES = (
    _policy(
        "cancellation",
        ("Cancellations", "取消订单"),
        "You can cancel an order for free until it ships, unless you have changed its items. "
        "All that you paid goes back to the method you paid with. Only a whole order can be "
        "cancelled, not part of it: to drop some items, return them once they arrive. "
        "A cancellation can't be undone, but you can place a new order.",
        "订单发货前可以免费取消，改过商品的订单除外。已付款项全额原路退回。"
        "只能整单取消，不能只取消部分商品；不想要的商品可在送达后退货。"
        "订单取消后无法恢复，如有需要请重新下单。",
        "cancel, cancellation, cancelling, canceling, cancelled, uncancel, reinstate",
        "取消, 撤销, 撤单, 恢复",
    ),
    _policy(
        "returns",
        ("Returns", "退货"),
        "Once an order is delivered, you can return any of its items. An order allows one return "
        "or one exchange, so name all the items together. The refund goes to the method you paid "
        "with or to a gift card, after the items reach us.",
        "订单送达后，可以退回其中任意商品。每个订单只能申请一次退货或换货，请一次选全。"
        "我们收到商品后，退款到原支付方式或礼品卡。",
        "return, returns, returning, send back",
        "退货, 退回, 寄回, 无理由, 退换",
    ),
    _policy(
        "refunds",
        ("Refunds", "退款"),
        "An unshipped order is refunded in full, unless you have changed its items. A gift card "
        "is credited at once; a card or PayPal takes 5 to 7 business days. A refund over $500 "
        "needs a supervisor's approval. An order in transit can be returned once it arrives.",
        "未发货的订单可全额退款，改过商品的订单除外。礼品卡即时到账，信用卡和 PayPal 需要 5 到 7 "
        "个工作日。超过 500 美元的退款需主管审批。运输中的订单请在送达后申请退货。",
        "refund, refunds, refunded, money back, reimbursement",
        "退款, 退钱, 到账",
    ),
    _policy(
        "exchanges",
        ("Exchanges", "换货"),
        "A delivered item can be exchanged for another variant of the same product that is in "
        "stock. You pay any difference in price, or get it back. An order allows one return or "
        "one exchange.",
        "已送达的商品可以换成同款有货的其他规格，差价多退少补。每个订单只能申请一次退货或换货。",
        "exchange, exchanges, swap, replace, replacement",
        "换货, 调换, 差价, 退换",
    ),
    _policy(
        "changes",
        ("Changing an order", "修改订单"),
        "Until an order ships, you can change its address, its payment method (once) and the "
        "variants of its items (once). After its items change, it cannot be changed or cancelled.",
        "发货前可以修改收货地址、支付方式（限一次）和商品规格（限一次）。"
        "修改商品后，订单不能再修改或取消。",
        "change, changes, modify, edit, address",
        "修改, 更改, 地址",
    ),
    _policy(
        "shipping",
        ("Shipping", "配送"),
        "Shipping is free. Orders usually ship within 5 business days, and arrive 3 to 7 business "
        "days later. An order has a tracking number once it ships.",
        "所有订单包邮。通常在 5 个工作日内发货，发货后 3 到 7 个工作日送达。发货后可查询快递单号。",
        "shipping, ship, delivery, deliver, postage, courier",
        "配送, 发货, 运费, 包邮, 邮费, 快递, 物流",
    ),
    _policy(
        "payment",
        ("Payment methods", "支付方式"),
        "We take credit cards, PayPal and gift cards. A gift card must cover the whole charge. "
        "A charge can't be split between two payment methods.",
        "支持信用卡、PayPal 和礼品卡。使用礼品卡时，余额须足够支付整笔款项。"
        "一笔款项只能用一种支付方式，不能拆分或组合支付。",
        "payment, pay, credit card, paypal, gift card, split",
        "支付, 付款, 信用卡, 礼品卡, 分开付, 拆分",
    ),
    _policy(
        "warranty",
        ("Warranty", "保修"),
        "Products are covered against manufacturing faults for one year from delivery. "
        "To make a claim, ask for a person.",
        "商品自送达之日起保修一年，范围为制造缺陷。如需报修，请转人工客服。",
        "warranty, guarantee, repair, defect",
        "保修, 质保, 维修, 售后",
    ),
)
