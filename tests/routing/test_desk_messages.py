"""The embedded router on the order desk's own examples.

messages_zh.jsonl was written for this project as buyers type, and is model-labelled. Mend a miss
with new examples of its kind, never with the row.
"""

from pathlib import Path

import pytest

from gatewright.language.script import squash
from gatewright.routing import Situation, Start
from gatewright.routing.evaluation import evaluate, read_labelled
from gatewright.routing.factory import make_router
from gatewright.routing.lint import lint_workflows
from workflows import TEXTS, WORKFLOWS
from workflows.examples import examples

ROWS = read_labelled(Path(__file__).with_name("messages_zh.jsonl"))
TABLES = [flow.build() for flow in WORKFLOWS]
ROUTER = make_router("embedded", out_of_scope=examples("out_of_scope"), texts=TEXTS)


def test_chinese_buyers_are_understood_and_seldom_start_a_stray_write():
    rows = [row.model_copy(update={"source": row.intent}) for row in ROWS]
    score = evaluate(ROUTER, TABLES, rows, name="embedded", also_out_of_scope=["shop_policy"])
    assert score.intent_accuracy >= 0.9, score.confusions
    assert min(tally.accuracy for tally in score.sources.values()) >= 0.8, score.sources
    assert score.out_of_scope_writes <= 0.02


def test_no_test_message_is_an_example():
    taught = [*examples("out_of_scope"), *(text for table in TABLES for text in table.examples)]
    assert {squash(row.text) for row in ROWS} & set(map(squash, taught)) == set()


def test_the_examples_draw_no_warning():
    assert lint_workflows(TABLES) == []


@pytest.mark.parametrize(
    ("message", "started"),
    [
        ("Don't cancel it", []),
        ("不要退款", []),
        ("不退了", []),
        ("don't change the address", []),
        ("what is your cancellation policy?", ["shop_policy"]),
        ("1", []),
        ("我不买了", ["cancel_order"]),
        ("不喜欢想退了", ["refund"]),
        ("电话填错了，改成13912345678", ["change_address"]),
        ("耳机不要了，顺便查一下外套到哪了", ["refund", "order_status"]),
        (
            "订单12345678的地址改成深圳市南山区科技园路1号，另外ORD-20000001退款",
            ["change_address", "refund"],
        ),
        ("把台灯改成黑色，地址改到杭州市西湖区文三路90号", ["exchange_items", "change_address"]),
    ],
)
def test_a_message_starts_what_it_asks_for_and_nothing_else(message, started):
    commands = ROUTER.route(Situation(message, TABLES)).commands
    assert [command.workflow for command in commands if isinstance(command, Start)] == started


def test_one_reason_serves_two_orders():
    message = "cancel ORD-12345678 and ORD-20000002 because I ordered twice"
    commands = ROUTER.route(Situation(message, TABLES)).commands
    assert [command.slots["reason"] for command in commands] == ["I ordered twice"] * 2


@pytest.mark.parametrize(
    ("messages", "order"),
    [
        (["refund the desk", "too dear", "actually I meant the headphones"], "ORD-12345678"),
        (["refund the desk", "too dear", "not the desk, the headphones"], "ORD-12345678"),
        (["退耳机", "不对，是背包", "太贵了"], "ORD-20000002"),
        (["refund the backpack", "no longer goes with my headphones"], "ORD-20000002"),
        (["退耳机", "退款多久到账", "why do you need that?", "太慢"], "ORD-12345678"),
    ],
)
def test_a_correction_in_words_changes_the_order_and_a_remark_does_not(desk, messages, order):
    with desk(ROUTER) as assistant:
        *_, last = (assistant.send("c", text, user="demo") for text in messages)
    assert last.waiting.payload["order_id"] == order
    assert last.waiting.payload["reason"] in (messages[-1], "too dear")


def test_a_part_of_an_address_alone_corrects_the_confirmation(desk):
    with desk(ROUTER) as assistant:
        assistant.send("c", "send ORD-12345678 to 12 Oak Street, Denver, CO 80218", user="demo")
        turn = assistant.send("c", "phone 555-123-4567", user="demo")
    assert turn.started == []
    assert "555-123-4567" in turn.waiting.text


@pytest.mark.parametrize(
    "frame", ["客服你好，{}", "老板在吗？{}谢谢", "我想问一下{}", "亲{}，麻烦看一下"]
)
def test_the_courtesies_around_a_message_hardly_matter(frame):
    rows = [row.model_copy(update={"text": frame.format(row.text)}) for row in ROWS]
    score = evaluate(ROUTER, TABLES, rows, name="embedded", also_out_of_scope=["shop_policy"])
    assert score.intent_accuracy >= 0.9, score.confusions
