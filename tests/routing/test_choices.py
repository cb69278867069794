"""With a model: words that fit no option, several subjects at once, and corrections."""

import pytest

from gatewright.testing import Dialogue
from tests.routing.conversations import (
    BACKPACK,
    DELIVERED,
    DESK,
    HEADPHONES,
    REFUND_IN_FULL,
    answer,
)
from tests.support.provider import Says, Status, call

TWO_SWAPS = call(
    "change_items",
    order_id=BACKPACK,
    items=["backpack", "lamp"],
    new_item=["green", "gold"],
    payment_method="paypal",
)


def picks(*keys):
    return Says(call("pick", keys=list(keys)))


def cancelled(shop):
    return {order.order_id for order in shop.orders("demo") if order.status == "cancelled"} - {
        "ORD-20000007"
    }


@pytest.fixture
def dialogue(desk, router):
    with desk(router) as assistant:
        yield Dialogue(assistant)


@pytest.mark.parametrize(
    ("item", "words", "key"),
    [
        ("shirt", "the cheapest blue one", "710303"),
        ("mug", "the cheapest", "710502"),
        ("mug", "the same one", "710501"),
    ],
)
def test_words_that_fit_no_option_get_one_more_call(provider, dialogue, shop, item, words, key):
    swap = {"items": [item], "new_item": [words], "payment_method": "paypal"}
    provider.script(Says(call("exchange_items", order_id=DELIVERED, **swap)), picks(key))
    dialogue.says(f"exchange the {item} in {DELIVERED} for {words}, by paypal")
    assert shop.order("demo", DELIVERED).status == "delivered"
    dialogue.says("yes")
    assert shop.order("demo", DELIVERED).exchange_new_items == (key,)
    _, second = provider.requests
    choice = second.context["choice"]
    assert (second.tools, choice["words"]) == (["pick"], words)
    assert "$" in (choice["options"] | choice["not_offered"])[key]
    events = dialogue.assistant.history(dialogue.conversation)
    assert [e.data["tools"] for e in events if e.kind == "model_call"][1] == ["pick"]


@pytest.mark.parametrize("reach", ["typed", "button"])
def test_words_wait_for_their_options(provider, dialogue, reach):
    swap = call("exchange_items", order_id=DELIVERED, items=["mug"], new_item=["the cheapest"])
    provider.script(Says(*REFUND_IN_FULL.calls, swap), picks("710502"))
    dialogue.says(f"{REFUND_IN_FULL.text}. And swap the mug in {DELIVERED} for the cheapest")
    dialogue.says("yes") if reach == "typed" else dialogue.confirms()
    dialogue.is_asked("payment_method").sees("$4.00 more")


@pytest.mark.parametrize(
    "reply",
    [
        picks(),
        picks("710101"),
        picks("710502", "710503"),
        picks("the cheapest"),
        Says(call("refund", order_id=DELIVERED), text="710502"),
        Says(call("pick", keys=["710502"]), stop="invented_next_year"),
        Status(500),
        Status(401),
    ],
    ids=["none", "no option", "two", "words", "other tool", "bad stop", "down", "key"],
)
def test_any_answer_but_one_key_leaves_the_choice_to_the_user(provider, dialogue, reply):
    swap = call("exchange_items", order_id=DELIVERED, items=["mug"], new_item=["the cheapest"])
    provider.script(Says(swap))
    provider.otherwise = reply
    dialogue.says(f"swap the mug in {DELIVERED} for the cheapest").is_asked("new_item")
    assert dialogue.turn.started == ["exchange_items"]


def test_a_plain_tie_a_wrong_id_and_a_form_get_no_further_call(provider, dialogue):
    provider.script(
        Says(call("exchange_items", order_id=DELIVERED, items=["shirt"], new_item=["blue"])),
        Says(call("refund", order_id="ORD-55555555")),
    )
    dialogue.says(f"swap the shirt in {DELIVERED} for blue").is_asked("new_item")
    Dialogue(dialogue.assistant).says("refund ORD-55555555").is_asked("order_id")
    Dialogue(dialogue.assistant).starts("refund", order_id="the cheapest").is_asked("order_id")
    assert len(provider.requests) == 2


def test_an_id_from_the_summary_that_no_word_points_to_is_checked(provider, dialogue):
    provider.script(Says(call("cancel_order", order_id=BACKPACK)), picks(BACKPACK))
    dialogue.says("cancel my cheapest order").is_asked("reason").sees(BACKPACK)
    provider.script(Says(call("cancel_order", order_id=BACKPACK)), picks())
    Dialogue(dialogue.assistant).says("I want to cancel").is_asked("order_id")


def test_an_id_that_the_day_bears_out_takes_one_call(provider, dialogue):
    provider.script(Says(call("refund", order_id=HEADPHONES, day="yesterday")))
    dialogue.says("refund yesterday's order").is_asked("reason").sees(HEADPHONES)
    assert len(provider.requests) == 1


PENDING = [HEADPHONES, BACKPACK, DESK]


@pytest.mark.parametrize(
    "script",
    [
        [Says(*(call("cancel_order", order_id=id, reason="too slow") for id in PENDING))],
        [Says(call("cancel_order", order_id=PENDING, reason="too slow"))],
        [Says(call("cancel_order", order_id=", ".join(PENDING), reason="too slow"))],
        [
            Says(call("cancel_order", order_id="all my pending orders", reason="too slow")),
            picks(*PENDING),
        ],
    ],
    ids=["a call each", "a list", "one text", "words"],
)
def test_all_my_pending_orders_get_a_card_each(provider, dialogue, shop, script):
    provider.script(*script)
    dialogue.says("cancel all my pending orders, too slow").sees(HEADPHONES)
    dialogue.says("yes").sees(BACKPACK)
    assert cancelled(shop) == {HEADPHONES}
    dialogue.says("no").sees(DESK).says("yes").is_approved()
    assert cancelled(shop) == {HEADPHONES, DESK}
    assert len(provider.requests) == len(script)


def test_all_of_them_can_be_withdrawn_at_once(provider, dialogue, shop):
    provider.script(
        Says(call("cancel_order", order_id=PENDING, reason="too slow")),
        Says(call("never_mind", workflow="*")),
    )
    dialogue.says("cancel all my pending orders, too slow").says("ugh, scrap the whole lot")
    assert dialogue.turn.waiting is None
    dialogue.says("yes")
    assert cancelled(shop) == set()


def test_withdrawing_all_leaves_what_was_confirmed(provider, dialogue, shop):
    provider.script(
        Says(call("cancel_order", order_id=[HEADPHONES, BACKPACK])),
        Says(call("never_mind", workflow="*")),
    )
    dialogue.starts("cancel_order", order_id=DESK, reason="too slow").confirms()
    dialogue.says(f"cancel {HEADPHONES} and {BACKPACK}").says("ugh, scrap those")
    assert dialogue.turn.waiting is None
    dialogue.is_approved()
    assert cancelled(shop) == {DESK}


def test_one_items_choice_can_be_cleared_or_replaced(provider, dialogue, shop):
    provider.script(
        Says(TWO_SWAPS),
        Says(call("set_slot", slot="new_item", mode="clear", item=2)),
        Says(answer("new_item", "black")),
        Says(answer("new_item", "black large", item=1)),
    )
    dialogue.says(f"in {BACKPACK} make the backpack green and the lamp gold, by paypal")
    dialogue.says("that is the wrong lamp").is_asked("new_item").sees("Reading Lamp")
    dialogue.says("I'd like it in black I think").sees("green")
    dialogue.says("and the large black backpack after all").says("yes")
    assert [item.item_id for item in shop.order("demo", BACKPACK).items] == ["710602", "710702"]


def test_an_item_that_is_not_there_clears_nothing(provider, dialogue):
    provider.script(Says(TWO_SWAPS), Says(call("set_slot", slot="new_item", mode="clear", item=3)))
    card = dialogue.says(f"in {BACKPACK}, green backpack and gold lamp, by paypal").turn.waiting
    assert dialogue.says("not the third").turn.waiting.id == card.id


@pytest.fixture
def called_again(provider, dialogue):
    again = call("refund", order_id="ord-20000002", reason="it is too slow")
    provider.script(Says(*REFUND_IN_FULL.calls), Says(again))
    dialogue.says(REFUND_IN_FULL.text).says("yes, but I meant ord-20000002")
    assert dialogue.turn.started == []
    return dialogue.sees("ord-20000002", "instead, or as well?")


@pytest.mark.parametrize(
    ("replies", "ended"),
    [
        (["1", "yes"], {BACKPACK}),
        (["instead, please", "yes"], {BACKPACK}),
        (["2", "yes", "yes"], {HEADPHONES, BACKPACK}),
        (["两个都要", "确认", "确认"], {HEADPHONES, BACKPACK}),
        (["no", "yes"], {HEADPHONES}),
        (["yes", "yes"], set()),
        (["yes", "1", "yes"], {BACKPACK}),
    ],
    ids=str,
)
def test_calling_the_workflow_again_asks_which_is_meant(
    provider, called_again, shop, replies, ended
):
    for reply in replies:
        called_again.says(reply)
    assert cancelled(shop) == ended
    assert len(provider.requests) == 2


def test_it_asks_at_a_question_too_but_not_for_the_same_order(provider, dialogue):
    provider.script(
        Says(call("refund", order_id=HEADPHONES)),
        Says(call("refund", order_id=BACKPACK)),
        Says(call("refund", order_id=BACKPACK, reason="too slow")),
    )
    dialogue.says(f"refund {HEADPHONES}").says(f"sorry, I meant {BACKPACK}").sees("as well?")
    dialogue.says("1").is_asked("reason").says("too slow").sees(BACKPACK, "104")
    assert dialogue.says("yes").turn.waiting is None
