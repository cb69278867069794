"""What the desk won't do, and what it says instead. None of it changes the shop."""

import pytest

from gatewright.testing import Dialogue
from tests.order_desk.demo import (
    BLANKET,
    CARD,
    CHANGES,
    COOKER,
    GIFT,
    HEADPHONES,
    JACKET,
    KEYBOARD,
    MONITOR,
    OAK,
    PAYPAL,
    SHOES,
    SOMEONE_ELSES,
    edit_order,
    edit_user,
)
from tools import ShopRefusal

ABOUT_AN_ORDER = ["order_status", *dict.fromkeys(each.workflow for each in CHANGES.values())]


@pytest.fixture(autouse=True)
def nothing_is_written(dialogue, router):
    yield
    assert dialogue.writes == []


def each_of(*names):
    return pytest.mark.parametrize("change", [CHANGES[name] for name in names], ids=names)


@pytest.mark.parametrize("workflow", ABOUT_AN_ORDER)
def test_an_order_that_cannot_be_found(assistant, dialogue, shop, monkeypatch, workflow):
    def replies(order_id):
        turn = Dialogue(assistant).starts(workflow, order_id=order_id).is_asked("order_id").turn
        return "\n".join(turn.replies).replace(order_id, "")

    assert replies(SOMEONE_ELSES) == replies("ORD-99999999")
    Dialogue(assistant, "nobody").starts(workflow).sees("can't find any orders")
    Dialogue(assistant).starts(workflow, day="today").sees("“today”").is_asked("order_id")

    def gone(user, order_id):
        raise ShopRefusal("order_not_found", "It was deleted after it was listed.")

    monkeypatch.setattr(shop, "order", gone)
    dialogue.starts(workflow, order_id=HEADPHONES).sees("can't find that order")


def test_a_day_that_cannot_be_used_gives_the_list(assistant, shop):
    Dialogue(assistant).starts("refund", day="03/04").sees("which day").is_asked("order_id")
    edit_order(shop, SOMEONE_ELSES, placed_at=None)
    Dialogue(assistant, "other").starts("refund", day="yesterday").sees("can't see when")


@each_of("cancel", "address", "items", "payment")
def test_only_an_unshipped_order_is_changed(dialogue, change):
    for order_id, advice in [
        (JACKET, "once it arrives"),
        (KEYBOARD, "items changed"),
        (MONITOR, "“return it”"),
        (COOKER, "cancelled and refunded"),
        (BLANKET, "one return or exchange"),
        (SHOES, "one return or exchange"),
    ]:
        assert change.start(dialogue, order_id=order_id).sees(advice).turn.waiting is None


def test_only_a_delivered_order_is_exchanged(dialogue):
    assert dialogue.starts("exchange_items", order_id=JACKET).turn.waiting is None
    dialogue.starts("exchange_items", order_id=HEADPHONES).says("no").sees("anything else")


@pytest.mark.parametrize("order_id", [JACKET, KEYBOARD, SHOES])
def test_a_refund_out_of_reach_offers_a_person(dialogue, order_id):
    assert not dialogue.starts("refund", order_id=order_id).sees("can't").says("no").turn.pending
    (handover,) = dialogue.starts("refund", order_id=order_id).says("yes").turn.pending
    assert handover.kind == "handover"


def test_a_second_refund_says_where_the_money_is(dialogue):
    dialogue.starts("refund", order_id=COOKER).sees("$65.00 to Visa ending 4242")
    dialogue.starts("refund", order_id=BLANKET).sees("goes to PayPal once the items reach us")


@pytest.mark.parametrize(
    ("name", "method", "why"),
    [
        ("return", PAYPAL, "the way you paid, or to a gift card"),
        ("return", "credit_card_999", "can't find"),
        ("payment", CARD, "already paid that way"),
        ("payment", GIFT, "$15.00 left, which doesn't cover $299.00"),
        ("items", GIFT, "$15.00 left, which doesn't cover $30.00"),
    ],
)
def test_a_method_that_will_not_do_is_asked_again(dialogue, name, method, why):
    CHANGES[name].start(dialogue, payment_method=method).sees(why).is_asked("payment_method")


def test_a_payment_changes_once(assistant, dialogue):
    CHANGES["payment"].start(Dialogue(assistant)).confirms()
    CHANGES["payment"].start(dialogue, payment_method=CARD).sees("changed once")


@each_of("return", "exchange", "items", "payment")
def test_an_account_without_a_payment_method(dialogue, shop, change):
    edit_user(shop, payment_methods={})
    assert change.start(dialogue).sees("no other payment method").turn.waiting is None


@each_of("return", "exchange", "items")
def test_an_item_that_is_not_in_the_order(assistant, dialogue, shop, change):
    twice = change.slots["items"] * 2
    change.start(Dialogue(assistant), items=twice).sees("can't find").is_asked("items")
    edit_order(shop, change.order_id, items=[])
    assert change.start(dialogue).turn.waiting is None


@each_of("exchange", "items")
def test_a_variant_that_cannot_be_had(assistant, dialogue, shop, change):
    data, (wanted,) = shop.export(), change.slots["new_item"]
    variants = data["products"][wanted[:4]]["variants"]
    variants[wanted]["available"] = False
    shop.load(data)
    change.start(Dialogue(assistant)).sees("out of stock").is_asked("new_item")
    change.start(Dialogue(assistant), new_item=["710701"]).sees("can't find").is_asked("new_item")

    for variant in variants.values():
        variant["available"] = False
    shop.load(data)
    change.start(dialogue, new_item=None).sees("no other variant")

    del data["products"][wanted[:4]]
    shop.reset(data)
    change.start(dialogue).sees("no longer sell")


def test_a_user_without_an_account(assistant):
    stranger = Dialogue(assistant, "nobody")
    stranger.starts("view_profile").sees("can't find your account")
    stranger.starts("update_profile", address=OAK).sees("can't find your account")


def test_a_shop_without_products_or_policies(dialogue, shop, monkeypatch):
    shop.reset(shop.export(products=()))
    monkeypatch.setattr(shop, "policies", tuple)
    dialogue.starts("product_detail").sees("nothing on sale")
    dialogue.starts("product_search").sees("nothing on sale")
    dialogue.starts("shop_policy").sees("ask for a person")
