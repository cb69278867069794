"""Which of a model's arguments reach a slot."""

from datetime import timedelta
from decimal import Decimal
from typing import Literal

import pytest

from gatewright import Assistant, Option, Workflow
from gatewright.testing import Dialogue
from tests.routing.conversations import DELIVERED, DESK, HEADPHONES, answer
from tests.routing.samples import AUSTIN, Place, form, move_to_texas
from tests.support.provider import Says, call

IN_TRANSIT = "ORD-20000003"


@pytest.fixture
def filled(provider, router, tmp_path):
    """What a slot holds after a model has given it a value, or None if the user is asked."""

    def fill(type, message, value):
        flow, taken = form(type)
        provider.otherwise = Says(call("form", value=value))
        with Assistant([flow], model=router, db=tmp_path / "a.db") as assistant:
            assistant.send("c", message, user="ann")
        return taken[0] if taken else None

    return fill


@pytest.mark.parametrize("value", ["null", "None", "<UNKNOWN>", "N/A", "[reason]", "未提供", "..."])
def test_a_placeholder_is_no_value_and_costs_no_second_call(provider, filled, value):
    assert filled(str, "I want to book", value) is None
    assert len(provider.requests) == 1


@pytest.mark.parametrize(
    ("type", "message", "value", "held"),
    [
        (str, "my surname is Null", "Null", "Null"),
        (str, "book it, the hedphones broke", "The headphones broke", "The headphones broke"),
        (str, "ＣＡＬＬ (303) 555-0142", "3035550142", "3035550142"),
        (str, "from San Francisco", "SFO", "SFO"),
        (str, "这个颜色我不太喜欢", "不喜欢颜色", "不喜欢颜色"),
        (str, "I want to book", "a window seat", None),
        (str, "book room 12", "room 21", None),
        (str, "帮我预订", "质量有问题", None),
        (list[str], "add Ann and Bob", ["Ann", "<UNKNOWN>", "Bob"], ["Ann", "Bob"]),
        (Place, "I am in Oslo", {"city": "Oslo", "floor": "null"}, Place(city="Oslo")),
        (Place, "third floor", {"city": "Springfield", "floor": 3}, None),
        (Place, "I am in Ft Worth", {"city": "Fort Worth"}, Place(city="Fort Worth")),
        (str, "None of them fit, book again", "None", None),
        (str, "我无法出门，帮我预订", "无", None),
        (timedelta, "book two hours", "PT2H", timedelta(hours=2)),
        (Literal["none", "some"], "no sugar", "none", "none"),
        (Decimal, "it cost $1,200", "$1,200", Decimal(1200)),
        (int, "it cost $1,200", "$1,200", 1200),
        (Literal["A+", "A-"], "book with A-", "A-", "A-"),
        (Literal["A+", "A-"], "book with a-", "a-", "A-"),
        *((Literal[0, 1, 2, 3], "book for some", value, int(value)) for value in (0, "0", 2, "2")),
    ],
)
def test_a_value_is_taken_as_given_or_not_at_all(filled, type, message, value, held):
    assert filled(type, message, value) == held


@pytest.mark.parametrize(
    ("keys", "value"), [(["A+", "A-"], "A-"), (["0", "1", "2", "3"], 2), (["0", "1", "2"], "0")]
)
def test_an_options_key_is_not_confused_with_another(provider, router, tmp_path, keys, value):
    def options(context) -> list[str]:
        return keys

    def show(grade: str) -> str:
        return f"Got <{grade}>"

    flow = Workflow("form")
    grade = flow.choose("grade", flow.read(options), "Which?", option=lambda k: Option(k, k))
    flow.reply(show, grade)
    provider.script(Says(answer("grade", value)))
    with Assistant([flow], model=router, db=tmp_path / "a.db") as assistant:
        Dialogue(assistant).starts("form").says(f"I reckon {value} then").sees(f"<{value}>")
    assert len(provider.requests) == 1


def test_examples_copied_from_our_descriptions_are_not_taken(provider, router, desk):
    provider.script(
        Says(call("refund", day="latest", reason="arrived too late")),
        Says(answer("reason", "arrived too late")),
        Says(answer("reason", "arrived too late")),
    )
    with desk(router) as assistant:
        dialogue = Dialogue(assistant).says("I want a refund").is_asked("order_id")
        dialogue.says(HEADPHONES).is_asked("reason").says("is it too late?").is_asked("reason")
        dialogue.says("It arrived too late").sees("arrived too late", "299")
    assert len(provider.requests) == 3


@pytest.mark.parametrize(
    ("message", "made", "asked"),
    [
        ("I want a refund", call("refund", order_id="headphones"), "order_id"),
        (f"return from {DELIVERED}", call("refund", order_id=DELIVERED, items=["mug"]), "items"),
        (
            "return the monitor, I bought it as a gift",
            call("refund", order_id="monitor", payment_method="gift card"),
            "payment_method",
        ),
        (
            f"{DELIVERED}里的T恤换一下",
            call("exchange_items", order_id=DELIVERED, items=["710301"], new_item=["blue XL"]),
            "new_item",
        ),
        (
            "return the monitor",
            call("refund", order_id="monitor", payment_method="paypal_1002"),
            "payment_method",
        ),
    ],
)
def test_a_choice_that_the_user_did_not_make_is_asked(provider, router, desk, message, made, asked):
    provider.otherwise = Says(made)
    with desk(router) as assistant:
        Dialogue(assistant).says(message).is_asked(asked)


def test_a_translated_choice_is_sent_back_for_the_users_words(provider, router, desk, shop):
    provider.script(
        *(
            Says(call("refund", order_id=DELIVERED, items=["710501"], payment_method=words))
            for words in ("gift card", "礼品卡")
        )
    )
    with desk(router) as assistant:
        Dialogue(assistant).says(f"{DELIVERED}的杯子不要了 钱放礼品卡就行").confirms()
    assert shop.order("demo", DELIVERED).return_payment_method_id == "gift_card_1003"


@pytest.mark.parametrize("message", ["return everything in {}", "{}全部退货"])
def test_all_stands_for_any_word_for_it(provider, router, desk, message):
    provider.script(Says(call("refund", order_id=DELIVERED, items=["all"])))
    with desk(router) as assistant:
        Dialogue(assistant).says(message.format(DELIVERED)).is_asked("payment_method")
    assert len(provider.requests) == 1


PINE_ROAD = {"address1": "9 Pine Rd", "city": "Denver", "state": "CO", "zip": "80218"}
IN_FLAT_7 = PINE_ROAD | {"address2": "Apt 7"}


@pytest.mark.parametrize(
    "given",
    [
        PINE_ROAD,
        IN_FLAT_7 | {"address1": "48 Pine Rd"},
        IN_FLAT_7 | {"zip": "97205"},
        IN_FLAT_7 | {"country": "United States"},
    ],
    ids=["no flat", "the old number", "the old zip", "an added country"],
)
@pytest.mark.parametrize("as_an_answer", [False, True])
def test_an_address_that_a_model_spoils_is_read_by_code(
    provider, router, desk, shop, given, as_an_answer
):
    start = call("change_address", order_id=HEADPHONES, address=given)
    provider.otherwise = Says(answer("address", given) if as_an_answer else start)
    with desk(router) as assistant:
        dialogue = Dialogue(assistant)
        if as_an_answer:
            dialogue.starts("change_address", order_id=HEADPHONES)
        dialogue.says(f"send {HEADPHONES} to 9 Pine Rd Apt 7, Denver CO 80218").confirms()
    assert provider.requests
    assert IN_FLAT_7.items() <= shop.order("demo", HEADPHONES).address.model_dump().items()


def test_a_chinese_address_keeps_its_room_recipient_and_phone(provider, router, desk):
    given = {"address1": "文三路90号", "city": "杭州市"}
    provider.otherwise = Says(call("change_address", order_id=HEADPHONES, address=given))
    with desk(router) as assistant:
        dialogue = Dialogue(assistant).says("耳机寄到杭州市西湖区文三路90号502室 张三 13800138000")
        dialogue.sees("西湖区", "502", "张三", "13800138000")


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_addresses_code_does_not_swap_in_the_other(provider, router, desk, shop, order):
    both = [f"{HEADPHONES} to 9 Pine Rd, Denver CO 80218", "desk to 4 Oak St, Denver CO 80218"]
    provider.otherwise = Says(call("change_address", order_id=HEADPHONES, address=PINE_ROAD))
    with desk(router) as assistant:
        Dialogue(assistant).says("Send " + ". Send ".join(both[::order])).confirms()
    assert shop.order("demo", HEADPHONES).address.address1 == "9 Pine Rd"


def test_code_does_not_swap_in_an_address_that_is_only_mentioned(provider, router, desk, shop):
    move_to_texas(shop, DESK)
    provider.script(Says(call("change_address", order_id=HEADPHONES, address=AUSTIN)))
    with desk(router) as assistant:
        Dialogue(assistant).says(
            f"I used to live at 9 Pine Rd, Denver CO 80218. Send {HEADPHONES} where the desk goes"
        ).confirms()
    assert shop.order("demo", HEADPHONES).address == shop.order("demo", DESK).address


def test_a_records_empty_fields_are_left_out_but_one_alone_is_cleared(provider, router, desk, shop):
    empty = dict.fromkeys(IN_FLAT_7, "")
    provider.script(
        Says(call("change_address", order_id=HEADPHONES, address=empty | {"from_account": False})),
        Says(answer("address", empty | {"zip": "80219"})),
        Says(answer("address", {"address2": ""})),
    )
    with desk(router) as assistant:
        dialogue = Dialogue(assistant).says(f"{HEADPHONES} has the wrong address")
        dialogue.is_asked("address").fills(address=IN_FLAT_7)
        dialogue.says("hm the zip is 80219 i think").sees("Apt 7, Denver, CO 80219")
        dialogue.says("and lose the apartment").confirms()
    address = shop.order("demo", HEADPHONES).address
    assert (address.address1, address.address2, address.zip) == ("9 Pine Rd", "", "80219")


def test_a_paraphrase_is_sent_back_for_the_users_words(provider, router, desk, shop):
    provider.script(
        Says(call("refund", order_id=HEADPHONES, reason="customer dissatisfied")),
        Says(call("refund", order_id=HEADPHONES, reason="I hate them")),
    )
    with desk(router) as assistant:
        Dialogue(assistant).says(f"refund {HEADPHONES}, I hate them").says("yes")
    assert "own words" in str(provider.requests[1].results)
    assert shop.order("demo", HEADPHONES).cancel_reason == "I hate them"


def test_an_address_does_not_lose_the_part_that_a_model_reworded(provider, router, desk, shop):
    address = {"address1": "12 Oak Street", "city": "Denver", "state": "CO", "zip": "80218"}
    provider.script(
        *(
            Says(call("change_address", order_id=HEADPHONES, address=address | {"address2": flat}))
            for flat in ("Second floor", "Apartment 4")
        )
    )
    with desk(router) as assistant:
        Dialogue(assistant).says(
            f"{HEADPHONES} to 12 oak st apt 4, denver colorado 80218"
        ).confirms()
    assert shop.order("demo", HEADPHONES).address.address2 == "Apartment 4"


@pytest.mark.parametrize("reason", ["cancelled delivery", "delivered", "Portland"])
def test_words_gathered_from_the_summary_are_not_the_users(provider, router, desk, reason):
    provider.otherwise = Says(call("refund", order_id=HEADPHONES, reason=reason))
    with desk(router) as assistant:
        Dialogue(assistant).says(f"refund {HEADPHONES}").is_asked("reason")


def test_a_yes_or_no_is_no_argument_until_it_is_asked(provider, router, desk):
    early = Says(answer("wants_human", True))
    provider.script(Says(call("refund", wants_human=True)), early, early, early)
    with desk(router) as assistant:
        dialogue = Dialogue(assistant).says("I want a refund").says("hm, let me look")
        dialogue.says(IN_TRANSIT).is_asked("wants_human")
        assert assistant.pending(kind="handover") == []
        dialogue.says("I suppose that would be wise")
        assert len(assistant.pending(kind="handover")) == 1
    first, *_, last = provider.requests
    assert "wants_" not in str(first.body["tools"])
    assert "person" in last.context["under_way"][0]["yes_or_no"]["wants_human"]
