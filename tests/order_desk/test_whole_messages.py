"""With no model, the desk reads the whole of a message, or asks."""

from random import Random

import pytest

from gatewright.testing import Dialogue
from tests.order_desk.demo import (
    BAG_AND_LAMP,
    DESK,
    GIFT,
    HEADPHONES,
    OAK,
    SHIRT_AND_MUG,
    ledger,
)
from tests.order_desk.test_conversations import talk

SHIRT, MUG = "710301", "710501"
CANCELLING = "cancel the headphones | too slow"
REFUNDING = "refund the headphones | too slow"
RETURNING = "return the mug | visa"
READDRESSING = f"send {HEADPHONES} to {OAK}"
READDRESSING_ZH = f"{HEADPHONES}的地址改成北京市海淀区中关村大街1号1单元502室"


def answers(request):
    return {field.name: field.value for field in request.fields}


@pytest.mark.parametrize(
    ("before", "remark"),
    [
        (CANCELLING, "actually leave the lamp as it is"),
        (CANCELLING, "no, i want to keep the desk"),
        (CANCELLING, "no, I need the desk"),
        (CANCELLING, "the desk"),
        (CANCELLING, "不对，桌子我还要"),
        (REFUNDING, "can it go to my paypal instead"),
        (CANCELLING, "refund it to paypal"),
        (CANCELLING, "keep the headphones"),
        (REFUNDING, "use paypal instead"),
        (RETURNING, "the shirt was a gift"),
        (RETURNING, "the shirt is fine too"),
        (RETURNING, "not the visa"),
        (RETURNING, "no, I need the shirt"),
        (RETURNING, "I also have a gift card"),
        (RETURNING, "我有礼品卡"),
        (CANCELLING, "no, I want to have the desk"),
        (RETURNING, "gift card, no"),
        (READDRESSING, "thats wrong"),
        (READDRESSING, "not 80219"),
        (READDRESSING_ZH, "写错了"),
        (READDRESSING_ZH, "不对"),
        (CANCELLING, "退到paypal吧"),
    ],
)
def test_a_remark_at_a_card_changes_nothing_and_asks_what_to_change(dialogue, before, remark):
    card = talk(dialogue, before).turn.waiting
    turn = dialogue.says(remark).turn
    assert (turn.started, turn.ended) == ([], [])
    assert turn.waiting.text.startswith(("What would you like to change?", "请问您想修改哪一项"))
    assert {option.key for option in turn.waiting.options} <= answers(card).keys()
    assert [write.payload for write in dialogue.says("yes").writes] == [card.payload]


@pytest.mark.parametrize("pick", ["2", "the reason", "change the reason"])
def test_an_answer_picked_for_change_is_asked_again(dialogue, pick):
    talk(dialogue, f"{CANCELLING} | thats wrong").sees("too slow")
    dialogue.says(pick).is_asked("reason").says("too dear")
    assert dialogue.turn.waiting.payload["reason"] == "too dear"


@pytest.mark.parametrize("echo", ["是吗", "right..."])
def test_an_echo_at_a_card_leaves_it_in_front(dialogue, echo):
    card = talk(dialogue, CANCELLING).turn.waiting
    turn = dialogue.says(echo).turn
    assert (turn.started, turn.waiting.id) == ([], card.id)


@pytest.mark.parametrize(
    ("remark", "calls_a_person"),
    [
        ("agent", True),
        ("人工客服", True),
        *((t, False) for t in ("the desk", "2", "不对", "thats wrong", "not that one")),
    ],
)
def test_a_keyword_or_a_stray_pick_is_no_reason(dialogue, remark, calls_a_person):
    turn = talk(dialogue, f"cancel the headphones | {remark}").is_asked("reason").turn
    assert bool(turn.started) == calls_a_person
    payload = dialogue.says("terrible service").turn.waiting.payload
    assert (payload["order_id"], payload["reason"]) == (HEADPHONES, "terrible service")


@pytest.mark.parametrize(
    "street", ["450 Larkspur Canyon Blvd, Rancho Cucamonga", "73500 29 Palms Hwy, 29 Palms"]
)
def test_an_unusual_address_does_not_drown_its_request(dialogue, street):
    talk(dialogue, f"send {HEADPHONES} to {street}, CA 92277").sees(f"To: {street}, CA 92277")
    dialogue.says("thats wrong").sees(f"{street}, CA, 92277, USA")


def test_a_correction_is_told_in_one_form(dialogue):
    said = "\n".join(talk(dialogue, f"{CANCELLING} | no, the desk").turn.replies)
    assert "Was:" in said
    assert "I've changed" not in said
    dialogue.says("the reason is too dear").sees("I've changed “Reason” to too dear")


def test_the_answers_are_listed_in_the_language_of_the_remark(dialogue):
    talk(dialogue, f"{CANCELLING} | 不，桌子留着").sees("1. 请问是哪个订单？")


def test_an_order_that_is_called_fine_is_not_the_one_to_cancel(dialogue):
    talk(dialogue, f"{CANCELLING} | {DESK} is fine")
    assert dialogue.turn.waiting.payload["order_id"] == HEADPHONES


def test_a_choice_made_in_the_opening_message_can_be_changed(dialogue):
    talk(dialogue, "return the mug to my gift card | thats wrong | items").is_asked("items")
    assert answers(dialogue.says("the shirt").turn.waiting)["items"] == [SHIRT]


@pytest.mark.parametrize(
    ("before", "correction", "change"),
    [
        (RETURNING, "I forgot the shirt", {"items": [MUG, SHIRT]}),
        (RETURNING, "no, the shirt", {"items": [SHIRT]}),
        (RETURNING, "add the shirt and drop the mug", {"items": [SHIRT]}),
        (RETURNING, "can it go to my gift card instead", {"payment_method": GIFT}),
        (RETURNING, "the gift card, not the visa", {"payment_method": GIFT}),
        (RETURNING, "不是信用卡是礼品卡", {"payment_method": GIFT}),
        (CANCELLING, "sorry, I meant the desk", {"order_id": DESK}),
        (CANCELLING, "the reason is a late flight", {"reason": "a late flight"}),
    ],
)
def test_a_plain_correction_changes_that_answer_alone(dialogue, before, correction, change):
    held = answers(talk(dialogue, before).turn.waiting)
    assert answers(dialogue.says(correction).turn.waiting) == held | change


@pytest.mark.parametrize(
    ("before", "correction", "line"),
    [
        (READDRESSING, "wrong zip, its 80219", "To: 12 Oak Street, Denver, CO 80219, USA"),
        (READDRESSING_ZH, "不是502 是602", "新地址：北京市海淀区中关村大街1号1单元602室"),
        (READDRESSING_ZH, "是1单元602室", "新地址：北京市海淀区中关村大街1号1单元602室"),
        (READDRESSING_ZH, "错了，是朝阳区建国路88号", "新地址：北京市朝阳区建国路88号"),
    ],
)
def test_a_part_of_an_address_is_corrected(dialogue, before, correction, line):
    turn = talk(dialogue, before).says(correction).turn
    assert turn.started == []
    assert line in turn.waiting.text.splitlines()


@pytest.mark.parametrize(
    ("opening", "slot"),
    [
        ("return the monitor, i bought it as a gift", "payment_method"),
        ("return the monitor that I paid for with a gift card", "payment_method"),
        ("显示器退货，是礼品", "payment_method"),
        ("return the monitor, I have a gift card", "payment_method"),
        ("return the monitor, my gift card is empty", "payment_method"),
        ("return the monitor but don't refund it to my gift card", "payment_method"),
        ("return the mug, the shirt was a present", "items"),
        ("cancel the headphones, the desk was a present", "order_id"),
        ("cancel the order that isnt the headphones", "order_id"),
        ("cancel my orders besides the desk", "order_id"),
        ("cancel the order I placed after the desk", "order_id"),
        ("i like the headphones, cancel my other order", "order_id"),
        ("取消耳机以外的订单", "order_id"),
        ("耳机很好，取消另一个订单", "order_id"),
        ("change payment for the headphones, paypal is locked", "payment_method"),
        ("pay for the headphones with something other than paypal", "payment_method"),
    ],
)
def test_a_remark_in_the_opening_message_picks_nothing(dialogue, opening, slot):
    dialogue.says(opening).is_asked(slot)


@pytest.mark.parametrize(
    "opening",
    [
        "I dont want the headphones anymore",
        "cancel the hedphones",
        "keep the desk, cancel the headphones",
    ],
)
def test_an_order_is_found_however_it_is_named(dialogue, shop, opening):
    dialogue.says(opening).sees(f"I found order {HEADPHONES}")


@pytest.mark.parametrize(
    "messages",
    [
        f"return the mug and the shirt from {SHIRT_AND_MUG} to my gift card",
        "pay for the headphones with paypal instead",
        "耳机改用PayPal支付",
        "exchange the t-shirt | blue, size L",
        "cancel my order | order number 12345678 | too slow",
        f"return {SHIRT_AND_MUG} | all but the mug | the way I paid",
        f"{CANCELLING} | thats wrong",
    ],
)
def test_plain_words_need_no_further_question(dialogue, messages):
    assert len(talk(dialogue, messages).confirms().writes) == 1


@pytest.mark.parametrize(
    "messages",
    [
        "cancel the headphones and the lamp | too slow | yes | too slow | yes",
        "cancel the headphones and the lamp because they are late | yes | yes",
        "取消耳机和背包 | 太慢 | 确认 | 太慢 | 确认",
        "cancel my order | the headphones and the lamp | too slow | yes | too slow | yes",
        f"{CANCELLING} | cancel the lamp too | yes | too slow | yes",
    ],
)
def test_two_orders_get_a_card_each(dialogue, messages):
    written = [write.payload["order_id"] for write in talk(dialogue, messages).writes]
    assert written == [HEADPHONES, BAG_AND_LAMP]


@pytest.mark.parametrize(
    "reason", ["I changed my mind", "i dont want it", "不想要了", "my dog is ill"]
)
def test_a_reason_may_sound_like_a_no(dialogue, reason):
    talk(dialogue, f"refund the headphones | {reason}")
    assert dialogue.turn.waiting.payload["reason"] == reason


@pytest.mark.parametrize(
    "aside", ["what are my options", "Wait, one sec", "is it too late?", "hold on my kid is crying"]
)
def test_a_question_or_a_stall_is_no_reason(dialogue, aside):
    talk(dialogue, f"refund the headphones | {aside}")
    assert len(dialogue.turn.replies) > 1
    assert dialogue.turn.waiting.kind == "question"


@pytest.mark.parametrize(
    "words", ["never mind the headphones", "forget about the headphones", "耳机算了"]
)
def test_never_mind_can_name_what_is_dropped(dialogue, words):
    assert talk(dialogue, f"refund the headphones | {words}").turn.waiting is None


@pytest.mark.parametrize(
    "opening",
    [
        "I want to withdraw my refund request",
        "cancel the exchange",
        "退款是我误点的，帮我撤回",
        "取消退货",
        "地址没问题",
        "my address is correct",
    ],
)
def test_the_opposite_of_a_request_starts_nothing(dialogue, opening):
    assert dialogue.says(opening).turn.started == []


def test_ok_pays_only_straight_after_the_card(dialogue, shop):
    talk(dialogue, f"{CANCELLING} | what is your cancellation policy? | ok").sees(
        "please reply YES"
    )
    assert ledger(shop, HEADPHONES) == []
    talk(dialogue, "yes | cancel the lamp | too slow | ok")
    assert len(dialogue.writes) == 2


@pytest.mark.parametrize(("reply", "writes"), [("yes", 1), ("no", 0)])
def test_a_side_question_s_menu_leaves_the_card_answerable(dialogue, reply, writes):
    card = talk(dialogue, CANCELLING).turn.waiting
    dialogue.says("where is my order?").is_asked("order_id").sees("Or reply YES")
    assert dialogue.says("ok").writes == []
    assert len(dialogue.says(reply).writes) == writes
    assert dialogue.assistant.request(card.id).status == ("approved" if writes else "rejected")


@pytest.mark.parametrize("reply", ["2", "never mind"])
def test_the_card_comes_back_after_the_menu(dialogue, reply):
    card = talk(dialogue, CANCELLING).turn.waiting
    assert talk(dialogue, f"where is my order? | {reply}").sees("Back to").turn.waiting == card


def test_a_question_that_comes_again_says_what_became_of_the_message(dialogue):
    talk(dialogue, "return the mug | gift card is empty").sees("“gift card is empty”")
    dialogue.is_asked("payment_method").says("never mind")
    talk(dialogue, f"change my order's address | {OAK}").sees("I've kept").is_asked("order_id")


def test_a_card_is_not_shown_for_an_order_that_another_run_has_cancelled(dialogue, shop):
    card = dialogue.starts("change_address", order_id=HEADPHONES, address=OAK).turn.waiting
    turn = dialogue.starts("cancel_order", order_id=HEADPHONES, reason="slow").says("yes").turn
    assert (turn.waiting, dialogue.assistant.request(card.id).status) == (None, "void")
    assert "nothing left to change" in turn.replies[-1]


def test_praise_of_the_goods_cancels_nothing(dialogue, shop):
    untouched = shop.export()
    talk(dialogue, f"{CANCELLING} | they work fine")
    assert dialogue.turn.waiting.kind == "confirmation"
    assert shop.export() == untouched


def test_a_status_line_is_followed_by_no_apology(dialogue):
    status, *rest = talk(dialogue, "return the monitor | paypal | yes | hurry up").turn.replies
    assert "needs approval" in status
    assert not any("Sorry" in reply for reply in rest)


def test_a_card_for_another_order_stays_as_it_was(dialogue):
    card = dialogue.starts("change_address", order_id=DESK, address=OAK).turn.waiting
    dialogue.starts("cancel_order", order_id=HEADPHONES, reason="slow").says("yes")
    assert (dialogue.turn.waiting.id, dialogue.turn.waiting.text) == (card.id, card.text)


@pytest.mark.parametrize("name", ["Gift Card", "gift card 1003"])
def test_a_name_in_latin_letters_keeps_the_chat_in_chinese(dialogue, name):
    talk(dialogue, f"我要退 ORD-20000005 | {name}").sees("回复“确认”")


MEANT = [
    (f"return {SHIRT_AND_MUG}", ["the shirt", "T恤", "the mug and the shirt"]),
    ("return the mug", ["the gift card", "礼品卡", "visa please"]),
    ("cancel my order", ["the desk", DESK, "桌子"]),
    (RETURNING, ["use the gift card instead", "add the shirt", "改成礼品卡", "no, the shirt"]),
    (CANCELLING, ["I meant the desk", f"no, {DESK}", "不对，是背包"]),
    (READDRESSING, ["the zip is 80219", "add apt 3"]),
]
SPOILERS = [
    *("{} zorblat", "{}, flurb the wug", "{} is broken", "{} was a present", "{}，咕噜咕噜"),
    *("not {}", "{}, not", "don't {}", "{}, actually no", "never {}", "不要{}", "{}不行"),
    *("{}?", "{} or is that slower?", "why {}", "{}, how long would that take?", "{}可以吗"),
    *("{} unless it costs more", "maybe {}", "{} if it is late"),
]


@pytest.mark.parametrize(("before", "messages"), MEANT, ids=range(len(MEANT)))
def test_no_value_is_taken_from_a_message_with_words_left_over(assistant, shop, before, messages):
    random, untouched = Random(before), shop.export()
    for message in messages:
        plain = talk(Dialogue(assistant), before)
        asked = plain.turn.waiting
        assert plain.says(message).turn.waiting.id != asked.id, message
        for spoiler in random.sample(SPOILERS, 8):
            dialogue = talk(Dialogue(assistant), before)
            asked, spoilt = dialogue.turn.waiting, spoiler.format(message)
            turn = dialogue.says(spoilt).turn
            # It is still open as it was, or the user has called the whole run off.
            now = assistant.request(asked.id)
            is_dropped = now.status == "withdrawn" and spoiler.startswith(("don't", "不要"))
            assert is_dropped or (now.status, answers(now)) == ("open", answers(asked)), spoilt
            assert not any(assistant.workflows[name].writes for name in turn.started), spoilt
    assert shop.export() == untouched
