"""Each kind of node, run through the public API."""

import asyncio
import threading
from decimal import Decimal
from enum import Enum

from gatewright import AskAgain, AsyncAssistant, Context, Option, Refusal, Workflow
from gatewright.routing.contract import SetSlot
from tests.support.bank import BillId, dispute_flow, pay_flow


def each_city(read):
    def joined(lines: list[str]) -> str:
        return ", ".join(lines)

    flow = Workflow("weather")
    cities = flow.ask("cities", list[str], "Where?")
    flow.reply(joined, flow.for_each(cities, lambda flow, city: flow.read(read, city), limit=3))
    return flow


def one_read(read):
    flow = Workflow("one")
    flow.reply(lambda value: repr(value), flow.read(read))
    return flow


def pick_from(fruit, **options):
    def basket(context: Context) -> list[str]:
        return fruit

    flow = Workflow("pick")
    picked = flow.choose(
        "fruit",
        flow.read(basket),
        "Which?",
        option=lambda name: Option(name.replace(" ", "_"), name, listed=name != "durian"),
        **options,
    )
    flow.reply(lambda name: f"Here is {name}.", picked)
    return flow


def test_items_are_read_side_by_side_and_stay_tied_to_their_arguments(desk):
    both_are_running = threading.Barrier(2, timeout=20)

    def weather(context: Context, city: str) -> str:
        both_are_running.wait()
        return f"{city} {len(city)}"

    desk.deploy(each_city(weather))
    assert desk.start("weather", cities=["Oslo", "Beijing"]).replies == ["Oslo 4, Beijing 7"]


def test_a_refused_item_is_read_once_and_asked_again(desk):
    asked = []

    def weather(context: Context, city: str) -> str | Refusal:
        asked.append(city)
        return Refusal("no_city", f"No {city}.", AskAgain("cities")) if city == "Oz" else city

    desk.deploy(each_city(weather))
    assert desk.start("weather", cities=["Oslo", "Oz"]).replies == ["No Oz.", "Where?"]
    assert sorted(asked) == ["Oslo", "Oz"]


def test_a_loop_is_bounded(desk):
    desk.deploy(each_city(lambda context, city: city))
    assert desk.start("weather", cities=list("abcd")).replies == [
        "I can handle at most 3 at a time."
    ]


def test_a_read_is_retried_once(desk):
    calls = []

    def flaky(context: Context) -> str | Refusal:
        calls.append(1)
        return Refusal("timeout", "It is slow today.", "retry")

    desk.deploy(one_read(flaky))
    assert (desk.start("one").replies, len(calls)) == (["It is slow today."], 2)


def test_an_exception_reaches_the_log_and_not_the_user(desk, caplog):
    def broken(context: Context) -> str:
        raise RuntimeError("password=hunter2")

    desk.deploy(one_read(broken))
    assert "went wrong" in desk.start("one").replies[0]
    assert "hunter2" in caplog.text
    assert "hunter2" not in str(desk.assistant.export("c"))


def test_a_value_that_storage_would_change_is_refused(desk, caplog):
    desk.deploy(one_read(lambda context: {"amount": Decimal("1.10")}))
    assert "went wrong" in desk.start("one").replies[0]
    assert "exact type" in caplog.text


def test_a_read_sees_the_time_of_the_message_that_asked_for_it(desk):
    def today(context: Context) -> str:
        return str(context.today)

    flow = Workflow("day")
    flow.ask("go", bool, "Ready?")
    flow.reply(lambda day: day, flow.read(today))
    desk.deploy(flow, timezone="UTC")
    desk.start("day")
    desk.now = desk.now.replace(day=2, hour=0)
    assert desk.send("yes").replies == ["2026-03-01"]


def test_async_nodes_run_on_the_hosts_loop_or_on_ours(desk):
    loops = []

    async def where(context: Context) -> int:
        loops.append(asyncio.get_running_loop())
        return 7

    async def host():
        async with AsyncAssistant(desk.assistant) as assistant:
            turn = await assistant.start("c", "one", user="ann")
        return turn.replies, asyncio.get_running_loop()

    desk.deploy(one_read(where))
    assert desk.start("one").replies == ["7"]
    assert asyncio.run(host()) == (["7"], loops[1])


def test_a_choice_has_rules_for_none_one_and_too_many(desk):
    desk.deploy(pick_from(["durian"], none="Sold out."))
    assert desk.start("pick").replies == ["Sold out."]
    assert desk.start("pick", fruit="durian").replies == ["Here is durian."]

    desk.deploy(pick_from(["fig", "durian"]))
    assert desk.start("pick").replies == ["Here is fig."]
    assert desk.start("pick", fruit="kiwi").waiting.slot == "fruit"
    assert desk.send("yes").replies == ["Here is fig."]

    desk.deploy(pick_from(["fig", "pear", "red apple", "green apple"], limit=2))
    assert "2 more" in desk.start("pick").waiting.text
    narrowed = desk.send("an apple", SetSlot("fruit", "an apple")).waiting
    assert [choice.key for choice in narrowed.options] == ["red_apple", "green_apple"]
    assert desk.send("2").replies == ["Here is green apple."]


def test_an_enum_is_offered_as_options_and_branched_on(desk):
    class Size(Enum):
        SMALL = "s"
        EXTRA_LARGE = "xl"

    flow = Workflow("size")
    sizes = flow.branch(flow.ask("size", Size, "Size?"))
    for size in Size:
        with sizes.case(size):
            flow.reply(size.value)
    desk.deploy(flow)
    assert desk.start("size").replies == ["Size?\n1. Small\n2. Extra large"]
    assert desk.send("2").replies == ["xl"]
    assert desk.start("size", size="ＳＭＡＬＬ").replies == ["s"]


def test_go_to_carries_slots_over_but_never_consent(desk):
    flow = Workflow("first")
    flow.confirm(flow.ask("bill", BillId, "Which?"), show=lambda bill: bill)
    flow.ask("note", str, "Note?")
    flow.go_to("pay")
    desk.deploy(flow, pay_flow())
    desk.start("first", bill="B-1", note="x")
    turn = desk.send("yes")
    assert (turn.started, turn.waiting.kind, desk.paid) == (["pay"], "confirmation", [])


def test_a_workflow_waits_for_the_one_that_it_comes_after(desk):
    desk.deploy(pay_flow(), dispute_flow(after=["pay"]))
    desk.start(bill="B-2", note="x")
    approval = desk.send("yes")
    assert desk.start("dispute").waiting is None
    assert desk.approve(approval).waiting.workflow == "dispute"
