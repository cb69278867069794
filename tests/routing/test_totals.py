"""The desk's sums, counts and policy answers, and a gift card that is too small."""

import pytest

from gatewright.testing import Dialogue
from tests.routing.conversations import BACKPACK, DELIVERED, DESK, HEADPHONES
from tests.support.provider import Says, call

GIFT_CARD = "gift_card_1003"


@pytest.fixture
def dialogue(desk, router):
    with desk(router) as assistant:
        yield Dialogue(assistant)


def test_how_much_do_i_get_back_in_total(provider, dialogue, shop):
    def add_up_what_was_done(request):
        done = request.context["summary"]["done_in_this_conversation"]
        return Says(call("refund_total", orders=list({each["order_id"]: 1 for each in done})))

    # The change of method refunds 299 too, but that money is not got back.
    dialogue.starts("change_payment", order_id=HEADPHONES, payment_method="paypal").confirms()
    dialogue.starts("cancel_order", order_id=HEADPHONES, reason="late").confirms()
    dialogue.starts("change_items", order_id=DESK, new_item=["bamboo"], payment_method="paypal")
    dialogue.confirms()
    dialogue.starts("refund", order_id=DELIVERED, items=["mug"], payment_method="gift card")
    dialogue.confirms()
    before = shop.export()
    provider.script(add_up_what_was_done, Says(call("refund_total", orders=["all"])))
    dialogue.says("how much do I get back in total?")
    dialogue.sees("$357.00 back in total", "$299.00 refunded", "$40.00", "$18.00 to come")
    dialogue.says("所有订单一共能退多少钱").sees("退款合计", "497.00")
    assert shop.export() == before


def test_what_do_the_items_i_am_keeping_cost(provider, dialogue):
    dialogue.starts("refund", order_id=DELIVERED, items=["mug"], payment_method="gift card")
    dialogue.confirms()
    provider.script(
        Says(call("items_total", order_id=DELIVERED, items=["710301"])),
        Says(call("items_total", order_id=BACKPACK, items=["backpack", "lamp"])),
    )
    dialogue.says("what do the items I'm keeping cost?").sees("come to $25.00", "T-Shirt")
    shirt, mug = provider.requests[0].context["summary"]["orders"][0]["items"]
    assert "sent back" in mug and "sent back" not in shirt
    dialogue.says("背包和台灯一共多少钱").sees("合计", "104.00")


@pytest.mark.parametrize(
    ("message", "feature", "count"),
    [
        ("how many T-shirts do you have?", None, "7 in stock, of 8"),
        ("how many blue T-shirts are there?", "blue", "3 in stock, of 3"),
        ("how many tees arent blue", "not blue", "4 in stock, of 5"),
        ("how many blue or black tees in XL", "blue or black XL", "2 in stock, of 2"),
        ("蓝色加大码T恤有几款", "蓝色加大码", "共有 1 款"),
        ("黑色T恤有几款", "黑色", "共有 2 款，其中 2 款有货"),
    ],
)
def test_how_many_t_shirts_do_you_have(provider, dialogue, message, feature, count):
    provider.script(Says(call("count_variants", product="T-shirt", feature=feature)))
    dialogue.says(message).sees(count)
    assert len(provider.requests) == 1


@pytest.mark.parametrize("feature", ["purple", "purple XL", "available", "under $26"])
def test_no_count_is_given_for_words_that_name_no_feature(provider, dialogue, feature):
    provider.script(Says(call("count_variants", product="T-shirt", feature=feature)))
    dialogue.says(f"how many T-shirts, {feature}?")
    dialogue.sees(f"can't find “{feature}”", "Classic T-Shirt: 7 in stock, of 8")


def test_without_a_model_they_are_neither_offered_nor_started(desk):
    with desk("embedded") as assistant:
        only = [table for table in assistant.workflows.values() if table.model_only]
        assert len(only) == 3
        for message in ("hello", *(example for table in only for example in table.examples)):
            turn = Dialogue(assistant).says(message).turn
            assert not {table.name for table in only} & {*turn.started}
            assert not any(table.title.render() in "".join(turn.replies) for table in only)


@pytest.mark.parametrize(
    ("message", "topic", "said"),
    [
        ("can I cancel just one item?", "cancellation", "not part of it"),
        ("can I undo a cancellation?", "cancellation", "can't be undone"),
        ("can I split it between two cards?", "payment", "can't be split"),
        ("可以只取消一件吗", "cancellation", "不能只取消部分商品"),
        ("取消的订单能恢复吗", "cancellation", "无法恢复"),
        ("能用两张卡分开付吗", "payment", "不能拆分"),
    ],
)
def test_policy_answers(provider, dialogue, message, topic, said):
    provider.script(Says(call("shop_policy", topic=topic)))
    dialogue.says(message).sees(said)
    assert topic in provider.requests[0].context["summary"]["policy_topics"]


def test_a_gift_card_that_is_too_small_is_not_offered(provider, dialogue):
    provider.script(Says(call("change_payment", order_id=HEADPHONES, payment_method="gift card")))
    dialogue.says(f"pay for {HEADPHONES} by gift card").sees("doesn't cover $299.00")
    assert [option.key for option in dialogue.turn.waiting.options] == ["paypal_1002"]


@pytest.mark.parametrize(
    ("kept", "wish", "made"),
    [
        (["credit_card_1001", GIFT_CARD], "payment", call("change_payment", order_id=HEADPHONES)),
        ([GIFT_CARD], "to silver", call("change_items", order_id=HEADPHONES, new_item=["silver"])),
    ],
)
def test_if_it_is_the_only_method_the_run_ends_with_the_reason(
    provider, dialogue, shop, kept, wish, made
):
    user = shop.export(users=["demo"])["users"]["demo"]
    methods = {id: user["payment_methods"][id] for id in kept}
    shop.load({"users": {"demo": user | {"payment_methods": methods}}})
    provider.script(Says(made))
    dialogue.says(f"change {HEADPHONES} {wish}").sees("$15.00 left", "no other way to pay")
    assert dialogue.turn.waiting is None
