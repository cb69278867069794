import pytest

from nodes.slots import find_order_id, find_reason


@pytest.mark.parametrize(
    ("message", "order_id"),
    [
        ("订单ord 12345678呢", "ORD-12345678"),
        ("order #12345678.", "ORD-12345678"),
        ("order # W2378156", "#W2378156"),
        ("order 2378156", "#W2378156"),
        ("订单ub56elnjtq4by86q呢", "UB56ELNJTQ4BY86Q"),
        ("order 12345678ABCDEFGH.", "12345678ABCDEFGH"),
        ("order ＵＢＸＹＥＬＮＪＴＱＡＢＹＣＤＱ", "UBXYELNJTQABYCDQ"),
        ("hahahahahahahaha", None),
        ("card 4242424242424242", None),
        ("mail zhangsan19881122@example.com", None),
        ("use credit_card_9513926", None),
        ("item 9624127908", None),
        ("电话 010-12345678 或 13800138000", None),
        ("call 303 5550100", None),
    ],
)
def test_an_order_id_is_told_from_other_numbers(message, order_id):
    assert find_order_id(message) == order_id


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("cancel it because it is late.", "it is late"),
        ("cancel the lamp, I ordered it by mistake", "ordered it by mistake"),
        ("too expensive, and I have one", "too expensive, and I have one"),
        ("耳机拍错了，退款", "拍错了"),
        ("帮我退掉昨天那个订单", None),
    ],
)
def test_a_reason_is_taken_when_it_is_offered(message, reason):
    assert find_reason(message) == reason
