"""Every workflow, finished in English and in Chinese by a customer who knows no id."""

import pytest

from tests.order_desk.demo import (
    BAG_AND_LAMP,
    CARD,
    DESK,
    GIFT,
    HEADPHONES,
    JACKET,
    OAK,
    PAYPAL,
    SHIRT_AND_MUG,
    gift_balance,
    ledger,
)


def in_both(names, english, chinese):
    return pytest.mark.parametrize(names, [english, chinese], ids=["en", "zh"])


def finish(dialogue, shop, messages):
    """Say each message, and check that only the last one writes."""
    *before_the_yes, yes = messages.split(" | ")
    untouched = shop.export()
    for message in before_the_yes:
        dialogue.says(message)
    assert shop.export() == untouched
    assert len(dialogue.says(yes).turn.writes) == 1, dialogue.turn.replies


@in_both(
    "request_, reason, yes, shown",
    ("refund yesterday's order", "too slow", "yes", "Refund: $299.00 to Visa ending 4242"),
    ("帮我退掉昨天那个订单", "发货太慢", "确认", "退款：US$299.00，退至 Visa 卡（尾号 4242）"),
)
def test_refund_of_an_unshipped_order(dialogue, shop, request_, reason, yes, shown):
    dialogue.says(request_).sees(HEADPHONES).is_asked("reason")
    dialogue.says(reason).sees(shown, reason)
    assert ledger(shop, HEADPHONES) == []
    dialogue.says(yes).sees(shown).says(yes)
    assert ledger(shop, HEADPHONES) == [("refund", 299, CARD)]
    assert shop.order("demo", HEADPHONES).cancel_reason == reason


@in_both(
    "messages",
    "I want to return something | the mug | the way I paid | yes",
    "我要退货 | 杯子 | 原路退回 | 确认",
)
def test_return_of_a_delivered_item(dialogue, shop, messages):
    finish(dialogue, shop, messages)
    order = shop.order("demo", SHIRT_AND_MUG)
    assert (order.status, order.return_items) == ("return requested", ("710501",))
    assert order.return_payment_method_id == CARD
    assert ledger(shop, SHIRT_AND_MUG) == []


@in_both(
    "messages",
    "I want to cancel an order | 2 | I ordered it by mistake | yes, cancel it",
    "我要取消订单 | 第二个 | 不需要了 | 好的，取消吧",
)
def test_cancellation(dialogue, shop, messages):
    finish(dialogue, shop, messages)
    assert shop.order("demo", BAG_AND_LAMP).status == "cancelled"
    assert ledger(shop, BAG_AND_LAMP) == [("refund", 104, PAYPAL)]


@in_both(
    "messages, street",
    (f"change the delivery address for my desk | {OAK} | yes", "12 Oak Street"),
    ("桌子的收货地址写错了 | 上海市浦东新区世纪大道100号 | 确认", "浦东新区世纪大道100号"),
)
def test_change_of_address(dialogue, shop, messages, street):
    finish(dialogue, shop, messages)
    assert shop.order("demo", DESK).address.address1 == street
    assert shop.customer("demo").address.address1 == "48 Juniper Way"


@in_both(
    "messages",
    "I want to exchange the shirt and the mug | the blue one in XL | 2 | gift card | yes",
    "T恤和杯子都想换货 | 蓝色XL | 银色的 | 礼品卡 | 确认",
)
def test_exchange(dialogue, shop, messages):
    finish(dialogue, shop, messages)
    order = shop.order("demo", SHIRT_AND_MUG)
    assert (order.status, order.exchange_new_items) == ("exchange requested", ("710305", "710503"))
    assert (order.exchange_price_difference, order.exchange_payment_method_id) == (7, GIFT)


@in_both(
    "messages",
    "I want to change an item before it ships | the lamp | gold | gift card | yes",
    "台灯还没发货，我想改个颜色 | 金色 | 礼品卡 | 确认",
)
def test_change_of_items(dialogue, shop, messages):
    finish(dialogue, shop, messages)
    order = shop.order("demo", BAG_AND_LAMP)
    assert [item.item_id for item in order.items] == ["710601", "710703"]
    assert (ledger(shop, BAG_AND_LAMP), gift_balance(shop)) == ([("payment", 10, GIFT)], 5)


@in_both(
    "messages",
    "I want to change the payment method | the headphones | paypal | yes",
    "我想换个支付方式 | 耳机 | 贝宝 | 确认",
)
def test_change_of_payment(dialogue, shop, messages):
    finish(dialogue, shop, messages)
    assert ledger(shop, HEADPHONES) == [("payment", 299, PAYPAL), ("refund", 299, CARD)]


@in_both(
    "messages, city",
    ("update the address on my account | 5 Elm St | Austin | TX | 78701 | yes", "Austin"),
    ("修改账户的默认地址 | 朝阳区建国路88号 | 北京市 | 确认", "北京市"),
)
def test_update_of_the_profile(dialogue, shop, messages, city):
    finish(dialogue, shop, messages)
    assert shop.customer("demo").address.city == city
    assert shop.order("demo", HEADPHONES).address.city == "Portland"


@pytest.mark.parametrize(
    ("messages", "workflow", "shown"),
    [
        ("where is my order | the jacket", "order_status", (JACKET, "in transit", "550020000003")),
        ("我的快递到哪了 | 外套那个", "order_status", (JACKET, "运输中", "550020000003")),
        ("recommend something under $50", "product_search", ("Travel Mug, from $18.00",)),
        ("推荐一款背包", "product_search", ("通勤背包（黑色、小号），US$59.00",)),
        ("hello | product details | shoes", "product_detail", ("(black, size 10), $95.00",)),
        ("你好 | 商品详情 | 耳机", "product_detail", ("（银色），US$329.00",)),
        ("show my account details", "view_profile", ("demo@example.com", "$15.00 left")),
        ("查看我的账户信息", "view_profile", ("demo@example.com", "余额 US$15.00")),
        ("what is your cancellation policy?", "shop_policy", ("for free until it ships",)),
        ("退货政策是什么", "shop_policy", ("只能申请一次退货或换货",)),
    ],
)
def test_a_question_is_answered_from_the_shop(dialogue, shop, messages, workflow, shown):
    untouched = shop.export()
    started = [name for each in messages.split(" | ") for name in dialogue.says(each).turn.started]
    assert started == [workflow]
    assert dialogue.sees(*shown).turn.waiting is None
    assert shop.export() == untouched


@in_both("message", "I want to talk to a person", "转人工")
def test_a_person_takes_over(dialogue, message):
    (handover,) = dialogue.says(message).turn.pending
    assert handover.kind == "handover"
    assert message in handover.text
