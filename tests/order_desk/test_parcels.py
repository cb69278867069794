"""Returns and exchanges, from the request to what the shop holds after the parcel."""

import pytest

from gatewright.errors import InvalidInput
from gatewright.testing import Dialogue
from tests.order_desk.demo import (
    CARD,
    CHANGES,
    GIFT,
    MONITOR,
    PAYPAL,
    SHIRT_AND_MUG,
    edit_order,
    edit_user,
    gift_balance,
    ledger,
)
from tools import ShopRefusal

GOOD = {"condition": "good"}
both = pytest.mark.parametrize("kind", ["return", "exchange"])


def arrives(dialogue, order=SHIRT_AND_MUG, parcel=GOOD):
    return dialogue.receives("parcel_received", parcel, key=order)


def monitor_at_approval(dialogue):
    return dialogue.starts("refund", order_id=MONITOR, payment_method=PAYPAL).confirms()


def handovers(assistant):
    return assistant.pending(kind="handover")


@pytest.mark.parametrize(
    "messages, asked, reminder, paid",
    [
        ("I want to return something | the mug | gift card | yes", "30 days", "post", "refunded"),
        ("我要退货 | 杯子 | 礼品卡 | 确认", "30 天内寄回", "尽快寄回", "已退货退款"),
    ],
    ids=["en", "zh"],
)
def test_a_return_reminds_once_and_pays_when_its_parcel_arrives(
    dialogue, assistant, shop, clock, messages, asked, reminder, paid
):
    for message in messages.split(" | "):
        dialogue.says(message)
    dialogue.sees(asked)
    clock.advance(days=6.9)
    assert assistant.recover() == []
    clock.advance(days=0.2)
    ((said,),) = [turn.replies for turn in assistant.recover()]
    assert reminder in said and SHIRT_AND_MUG in said
    clock.advance(days=22)
    assert (assistant.recover(), ledger(shop, SHIRT_AND_MUG)) == ([], [])

    arrives(dialogue).sees(paid, "18.00")
    arrives(dialogue)

    assert (ledger(shop, SHIRT_AND_MUG), gift_balance(shop)) == ([("refund", 18, GIFT)], 33)
    assert shop.order("demo", SHIRT_AND_MUG).status == "returned"
    dialogue.starts("refund", order_id=SHIRT_AND_MUG).sees(paid, "18.00")


@both
def test_a_request_lapses_and_can_be_made_again(dialogue, assistant, shop, clock, kind):
    before = shop.export()
    CHANGES[kind].start(dialogue).confirms()
    clock.advance(days=30)
    (turn,) = assistant.recover()
    assert "has lapsed" in turn.replies[-1]
    arrives(dialogue)
    assert (shop.export(), handovers(assistant)) == (before, [])
    assert [late.key for late in assistant.unmatched_signals()] == [SHIRT_AND_MUG]

    CHANGES[kind].start(dialogue).confirms()
    assert shop.order("demo", SHIRT_AND_MUG).status == f"{kind} requested"


def test_a_changed_exchange_never_puts_one_label_behind_another(dialogue):
    CHANGES["exchange"].start(dialogue)
    said = dialogue.says("make it the white one in L").turn.replies[0].splitlines()
    assert [line for line in said if not line.startswith("  ")] == ["Was:", "Now:"]


@both
def test_a_damaged_parcel_goes_to_staff(dialogue, assistant, shop, kind):
    CHANGES[kind].start(dialogue).confirms()
    before = shop.export()
    arrives(dialogue, parcel={"condition": "damaged"}).sees("damaged")
    assert (shop.export(), len(handovers(assistant))) == (before, 1)


@pytest.mark.parametrize(
    "kind, edit",
    [
        ("return", {"return_payment_method_id": CARD}),
        ("return", {"return_items": ["710501"]}),
        ("return", {"status": "returned"}),
        ("exchange", {"exchange_price_difference": 30}),
        ("exchange", {"exchange_payment_method_id": GIFT}),
        ("exchange", {"exchange_new_items": ["710302"]}),
        ("exchange", {"status": "delivered"}),
    ],
)
def test_a_request_that_was_edited_in_the_shop_goes_to_staff(dialogue, assistant, shop, kind, edit):
    CHANGES[kind].start(dialogue).confirms()
    edit_order(shop, SHIRT_AND_MUG, **edit)
    before = shop.export()
    arrives(dialogue)
    assert (shop.export(), len(handovers(assistant))) == (before, 1)


def test_a_supervisor_offers_less_and_the_customer_has_to_agree(dialogue, shop):
    monitor_at_approval(dialogue).is_amended({"amount": "600"}).sees("Refund: $600.00 to PayPal")
    assert shop.order("demo", MONITOR).status == "delivered"
    dialogue.confirms().sees("$600.00 goes to PayPal")
    arrives(dialogue, MONITOR).sees("$600.00")
    assert ledger(shop, MONITOR) == [("refund", 600, PAYPAL)]


def test_a_supervisor_cannot_offer_more_or_nothing_or_part_of_a_cent(dialogue, assistant, shop):
    (approval,) = monitor_at_approval(dialogue).turn.pending
    for amount in ("649.01", "0", "-5", "600.001", "NaN", "lots"):
        with pytest.raises(InvalidInput):
            assistant.decide(
                approval.id, approve=True, amend={"amount": amount}, actor="x", roles=["supervisor"]
            )
    arrives(dialogue.is_approved(), MONITOR)
    assert ledger(shop, MONITOR) == [("refund", 649, PAYPAL)]


def test_the_shop_pays_no_more_than_the_items_cost(dialogue, shop):
    CHANGES["return"].start(dialogue).confirms()
    order = shop.order("demo", SHIRT_AND_MUG)
    with pytest.raises(ShopRefusal, match="items come to"):
        shop.pay_return("demo", SHIRT_AND_MUG, amount=order.total, version=order.version, key="k")


def edit_variant(shop, **fields):
    shirt = shop.export()["products"]["7103"]
    shirt["variants"]["710305"] |= fields
    shop.load({"products": {"7103": shirt}})


def test_an_exchange_ships_at_the_agreed_price(dialogue, shop):
    CHANGES["exchange"].start(dialogue, payment_method=GIFT).confirms()
    edit_variant(shop, price=99)
    arrives(dialogue)
    order = shop.order("demo", SHIRT_AND_MUG)
    dialogue.sees("Charge: $3.00", order.fulfillments[-1].tracking_id[0])
    arrives(dialogue)

    assert shop.order("demo", SHIRT_AND_MUG) == order
    assert (order.status, order.fulfillments[-1].item_ids) == ("exchanged", ("710305",))
    assert (ledger(shop, SHIRT_AND_MUG), gift_balance(shop)) == ([("payment", 3, GIFT)], 12)
    assert order.total == order.paid


def sell_out(shop):
    edit_variant(shop, available=False)


def spend_the_gift_card(shop):
    methods = shop.export()["users"]["demo"]["payment_methods"]
    methods[GIFT]["balance"] = 1
    edit_user(shop, payment_methods=methods)


def refuse_to_ship(shop):
    def refuse(*_, **__):
        raise ShopRefusal("order_changed", "No.")

    shop.ship_exchange = refuse


@pytest.mark.parametrize(
    "mishap, says, moved",
    [
        (sell_out, "sold out", []),
        (spend_the_gift_card, "no longer covers", []),
        (refuse_to_ship, "undone", [("payment", 3, GIFT), ("refund", 3, GIFT)]),
    ],
)
def test_an_exchange_that_fails_at_any_step_is_undone(
    dialogue, assistant, shop, mishap, says, moved
):
    CHANGES["exchange"].start(dialogue, payment_method=GIFT).confirms()
    mishap(shop)
    before, balance = shop.order("demo", SHIRT_AND_MUG), gift_balance(shop)
    arrives(dialogue).sees(says)

    ignored = {"version", "payment_history"}
    after = shop.order("demo", SHIRT_AND_MUG)
    assert after.model_dump(exclude=ignored) == before.model_dump(exclude=ignored)
    assert (ledger(shop, SHIRT_AND_MUG), gift_balance(shop)) == (moved, balance)
    assert len(handovers(assistant)) == 1


@pytest.mark.parametrize(
    "kind, method, moved",
    [
        ("return", "pay_return", ("refund", 25, GIFT)),
        ("exchange", "reserve_stock", ("payment", 3, CARD)),
        ("exchange", "settle_exchange", ("payment", 3, CARD)),
        ("exchange", "ship_exchange", ("payment", 3, CARD)),
    ],
)
def test_a_lost_answer_moves_the_money_once(assistant, shop, clock, kind, method, moved):
    def lose_the_answer(*arguments, **named):
        delattr(shop, method)
        getattr(shop, method)(*arguments, **named)
        raise TimeoutError

    setattr(shop, method, lose_the_answer)
    arrives(CHANGES[kind].start(Dialogue(assistant)).confirms())
    clock.advance(hours=1)
    assistant.recover()
    assert (ledger(shop, SHIRT_AND_MUG), assistant.pending()) == ([moved], [])
    assert shop.order("demo", SHIRT_AND_MUG).status in ("returned", "exchanged")
