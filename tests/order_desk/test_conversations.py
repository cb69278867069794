"""Customers who correct themselves, digress, and ask for two things at once."""

import pytest

from gatewright.testing import Dialogue
from tests.order_desk.demo import (
    BAG_AND_LAMP,
    CARD,
    DESK,
    GIFT,
    HEADPHONES,
    MONITOR,
    OAK,
    PAYPAL,
    SHIRT_AND_MUG,
    SOMEONE_ELSES,
    ledger,
)


def talk(dialogue, messages):
    for message in messages.split(" | "):
        dialogue.says(message)
    return dialogue


def test_two_requests_get_two_confirmations_and_the_large_one_a_supervisor(dialogue, shop):
    dialogue.says(f"Change the address on {HEADPHONES} to {OAK}, and refund {DESK}").sees(OAK)
    dialogue.says("yes").is_asked("reason")
    assert shop.order("demo", HEADPHONES).address.city == "Denver"
    dialogue.says("too slow").sees("$800.00").says("yes").says("yes")
    assert ledger(shop, DESK) == []
    dialogue.is_approved()
    assert ledger(shop, DESK) == [("refund", 800, CARD)]


@pytest.mark.parametrize(
    "messages",
    [
        f"swap the lamp for a black one, and also change the address to {OAK} | yes",
        "还没发货的台灯帮我改成黑色，另外地址改成杭州市西湖区文三路90号",
    ],
)
def test_the_address_changes_before_the_items_lock_the_order(dialogue, shop, messages):
    talk(dialogue, messages).confirms().confirms()
    assert [write.workflow for write in dialogue.writes] == ["change_address", "change_items"]
    order = shop.order("demo", BAG_AND_LAMP)
    assert order.address.city != "Portland"
    assert order.items[1].options == {"color": "black"}


@pytest.mark.parametrize(
    "words",
    ["ord-12345678", "ＯＲＤ－１２３４５６７８", "12345678", "my latest order", "the $299 order"],
)
def test_one_order_by_many_names(dialogue, words):
    dialogue.says(f"cancel {words}").sees(HEADPHONES).is_asked("reason")


@pytest.mark.parametrize(
    "messages",
    [
        "where are my headphones | cancel it | too slow",
        "查一下昨天的订单 | 把这个订单取消 | 太慢",
        "refund the desk | too dear | actually I meant the headphones",
        "桌子要退款 | 不对，是耳机 | 太慢",
        "refund the headphones | what's your refund policy? | too slow",
        "耳机要退款 | 退货政策是什么 | 太慢",
        "cancel the headphones, I ordered them by mistake",
        "耳机不想要了，退了吧",
    ],
)
def test_the_order_that_was_meant_is_the_one_refunded(dialogue, shop, messages):
    talk(dialogue, messages).confirms()
    assert (ledger(shop, HEADPHONES), ledger(shop, DESK)) == ([("refund", 299, CARD)], [])


@pytest.mark.parametrize(
    "messages",
    [
        "refund the headphones | never mind | yes",
        "耳机要退款 | 太慢 | 算了 | 确认",
        "Don't cancel it | yes",
        "不要退款 | 确认",
    ],
)
def test_second_thoughts_change_nothing(dialogue, shop, messages):
    untouched = shop.export()
    talk(dialogue, messages)
    assert shop.export() == untouched


@pytest.mark.parametrize(
    "messages",
    [
        "return the mug | visa | add the shirt too | drop the mug | use the gift card instead",
        "杯子要退货 | 信用卡 | T恤也退了 | 杯子不退了 | 改成礼品卡",
    ],
)
def test_items_are_added_and_dropped_before_the_yes(dialogue, shop, messages):
    talk(dialogue, messages).confirms()
    order = shop.order("demo", SHIRT_AND_MUG)
    assert (order.return_items, order.return_payment_method_id) == (("710301",), GIFT)


def test_a_short_gift_card_asks_for_the_method_alone(dialogue, shop):
    dialogue.says("exchange the monitor for the 32 inch").sees("$150.00 more")
    dialogue.says("gift card").sees("$15.00 left", "$150.00").is_asked("payment_method")
    dialogue.says("the original one").confirms()
    order = shop.order("demo", MONITOR)
    assert (order.exchange_new_items, order.exchange_payment_method_id) == (("710802",), PAYPAL)


@pytest.mark.parametrize("message", ["I need a bigger size for the t-shirt", "T恤小了，换大一码"])
def test_one_size_up_at_the_same_price_needs_no_question(dialogue, shop, message):
    dialogue.says(message).confirms()
    order = shop.order("demo", SHIRT_AND_MUG)
    assert (order.exchange_new_items, order.exchange_price_difference) == (("710302",), 0)


def test_an_exchange_before_shipping_becomes_a_change_of_items(dialogue, shop):
    dialogue.says("exchange the headphones for the white ones").sees("before it ships")
    dialogue.says("yes").sees("(white)")
    assert shop.order("demo", HEADPHONES).status == "pending"
    dialogue.says("yes")
    assert shop.order("demo", HEADPHONES).items[0].options == {"color": "white"}


def test_an_address_is_completed_and_then_corrected(dialogue, shop):
    dialogue.says("change the address for yesterday's order to 12 oak st denver")
    assert "the state and the ZIP code" in dialogue.turn.waiting.text
    talk(dialogue, "colorado | 80218 | sorry the zip is 80219 | add apt 3").confirms()
    address = shop.order("demo", HEADPHONES).address
    assert (address.address1, address.address2, address.zip) == ("12 Oak St", "Apt 3", "80219")


def test_a_phone_number_or_a_house_number_changes_alone(assistant, shop):
    talk(Dialogue(assistant, "other"), "收货电话填错了，改成13912345678 | 门牌号是28号 | 确认")
    address = shop.order("other", SOMEONE_ELSES).address
    assert (address.city, address.address1) == ("杭州市", "西湖区桂花路28号")
    assert address.address2 == "13912345678"


def test_an_order_is_sent_to_the_address_on_the_account(dialogue, shop):
    dialogue.starts("update_profile", address=OAK).confirms()
    dialogue.says("send the headphones to my default address").confirms()
    assert shop.order("demo", HEADPHONES).address.city == "Denver"


@pytest.mark.parametrize("typed", ["#W1234567", "w1234567", "＃Ｗ１２３４５６７", "1234567"])
def test_an_imported_order_is_found_readdressed_and_cancelled(dialogue, shop, typed):
    order = shop.export()["orders"][HEADPHONES] | {"order_id": "#W1234567", "placed_at": None}
    shop.load({"orders": {"#W1234567": order}})
    dialogue.says(f"where is order {typed}").sees("Order #W1234567 is paid")
    dialogue.says(f"change the address on {typed} to {OAK}").confirms()
    dialogue.says(f"cancel {typed} because I moved").confirms()
    order = shop.order("demo", "#W1234567")
    assert (order.address.city, order.status) == ("Denver", "cancelled")
