"""What a model is told besides the message: the date, instructions, history and the summary."""

import json
from datetime import UTC, date, datetime, timedelta
from threading import Event

import pytest

import workflows
from gatewright import Assistant, deadline
from gatewright.errors import ConfigurationError
from gatewright.language.excerpts import excerpt
from gatewright.routing.prompt import BUDGET, BYTES_PER_TOKEN
from gatewright.testing import Clock, Dialogue
from tests.order_desk.test_other_shops import only
from tests.routing.conversations import BACKPACK, DESK, HEADPHONES, OAK_STREET, REFUND_IN_FULL
from tests.routing.samples import AUSTIN, form, move_to_texas
from tests.support.provider import Says, call

HELLO = Says(call("respond", kind="greet"))


def system_of(request):
    body = request.body
    return body["system"][0]["text"] if "system" in body else body["messages"][0]["content"]


def test_the_date_is_the_users_and_stays_out_of_what_is_cached(provider, router, tmp_path):
    flow, taken = form(date)
    clock = Clock(datetime(2031, 5, 6, 20, tzinfo=UTC))
    settings = {"db": tmp_path / "a.db", "clock": clock, "instructions": "Rooms are cabins."}
    provider.otherwise = Says(call("form", value="tomorrow"))
    with Assistant([flow], model=router, timezone="UTC", **settings) as assistant:
        assistant.send("a", "book it for tomorrow", user="ann", timezone="Asia/Shanghai")
        clock.advance(days=1)
        assistant.send("b", "book it for tomorrow", user="bob")
    first, second = provider.requests
    assert first.context["now"] == "Wed 2031-05-07T04:00+08:00 Asia/Shanghai"
    assert second.context["now"] == "Wed 2031-05-07T20:00+00:00 UTC"
    assert taken == [date(2031, 5, 8)] * 2
    assert system_of(first) == system_of(second)
    assert system_of(first).endswith("Rooms are cabins.")


@pytest.mark.parametrize("wrong", [{"instructions": "x" * 7000}, {"summary": {"orders": []}}])
def test_unusable_settings_are_refused_at_once(wrong):
    with pytest.raises(ConfigurationError, match=next(iter(wrong))):
        Assistant([], model="embedded", **wrong)


def test_tools_for_a_run_are_sent_only_while_there_is_one(provider, router, desk):
    provider.otherwise = HELLO
    with desk(router) as assistant:
        Dialogue(assistant).says("hello there")
        Dialogue(assistant).says("good morning").starts("refund").says("hello there")
        Dialogue(assistant).starts("cancel_order").says("good morning")
    idle, idle_again, busy, busy_again = provider.requests
    assert set(busy.tools) - set(idle.tools) == {"set_slot", "never_mind"}
    assert idle.body["tools"] == idle_again.body["tools"]
    assert busy.body["tools"] == busy_again.body["tools"]


@pytest.mark.parametrize("sentences", [9, 14, 60, 150])
def test_an_address_in_an_earlier_message_arrives_whole(provider, router, desk, sentences):
    chatter = "I have been meaning to write. " * sentences
    address = "12 Oak St. Apt. 4\nDenver, CO 80218"
    provider.otherwise = HELLO
    with desk(router) as assistant:
        Dialogue(assistant).says(f"{chatter}I live at {address}. {chatter}").says("hm, so")
    assert address in provider.requests[1].context["recent"][0][1]
    assert provider.requests[1].size <= BUDGET * BYTES_PER_TOKEN


@pytest.mark.parametrize(
    ("text", "address", "parts"),
    [
        ("Hello there friends. Ship to {}. Many thanks.", OAK_STREET, ("Oak", "12", "Denver")),
        ("and then " * 5 + "{} and so on " * 2, OAK_STREET, ("Oak", "12", "Denver")),
        ("Order ORD-1\nAddress: {}\nTotal: $5", "9 Elm Ave. Apt. 2, Reno", ("Elm", "Reno")),
        ("你好。请寄到{}。谢谢你们。", "杭州市西湖区文三路90号502室", ("杭州", "文三路", "90")),
    ],
)
def test_a_line_is_never_cut_inside_an_address(text, address, parts):
    text = text.replace("{}", address, 1).replace("{}", "")
    for length in range(8, len(text.encode()) + 1):
        cut = excerpt(text, length)
        assert len(cut.encode()) <= length
        assert address in cut or not any(part in cut for part in parts), (length, cut)


def test_the_desks_summary_has_this_users_orders_and_what_was_done(provider, router, desk, shop):
    provider.script(Says(*REFUND_IN_FULL.calls), HELLO, HELLO)
    with desk(router) as assistant:
        dialogue = Dialogue(assistant).says(REFUND_IN_FULL.text).says("yes")
        assert (len(provider.requests), shop.order("demo", HEADPHONES).status) == (1, "cancelled")
    with desk(router) as dialogue.assistant:
        dialogue.says("hello there")
        Dialogue(dialogue.assistant).says("hello there")
    _, summary, elsewhere = (request.context["summary"] for request in provider.requests)
    backpack = next(order for order in summary["orders"] if order["id"] == BACKPACK)
    assert "48 Juniper Way" in backpack["to"]
    assert "710601 City Backpack: color black, size small: 59.00" in backpack["items"]
    assert {order["id"] for order in summary["orders"]} == {o.order_id for o in shop.orders("demo")}
    assert "cancellation" in summary["policy_topics"]
    assert summary["done_in_this_conversation"] == [
        {"did": "issue_refund", "order_id": HEADPHONES, "amount": "299.00"}
    ]
    assert "done_in_this_conversation" not in elsewhere
    for request in provider.requests:
        sent = json.dumps(request.body, ensure_ascii=False)
        assert "ORD-90000001" not in sent and "桂花路" not in sent and "4242" not in str(summary)
        assert "Juniper" not in system_of(request)


def test_the_one_sent_to_texas_and_the_same_address_as_my_other_order(provider, router, desk, shop):
    move_to_texas(shop, DESK)
    provider.script(
        Says(call("order_status", order_id=DESK)),
        Says(call("change_address", order_id=HEADPHONES, address=AUSTIN)),
    )
    with desk(router) as assistant:
        Dialogue(assistant).says("where is the one sent to Texas?").sees(DESK, "Standing Desk")
        Dialogue(assistant).says(
            "send the headphones to the same address as my other order"
        ).confirms()
    assert shop.order("demo", HEADPHONES).address == shop.order("demo", DESK).address
    assert len(provider.requests) == 2


@pytest.mark.slow
def test_a_request_keeps_to_its_budget_for_a_user_with_5000_orders(provider, api, desk, shop):
    order = shop.export(orders=[BACKPACK])["orders"][BACKPACK]
    ids = [f"ORD-{number}" for number in range(30000000, 30005000)]
    shop.load({"orders": {id: order | {"order_id": id} for id in ids}})
    move_to_texas(shop, ids[2500])
    orders = shop.orders("demo")
    # The test is of the request, and need not wait for the shop to read them each time.
    shop.orders = lambda user: orders
    provider.script(
        Says(call("order_status", order_id=ids[2500])),
        Says(call("cancel_order", order_id="the cheapest")),
        HELLO,
        Says(call("refund", order_id=HEADPHONES, reason="too slow")),
    )
    with desk(provider.router(api)) as assistant:
        dialogue = Dialogue(assistant).says("where is the one sent to Texas?").sees("Austin")
        dialogue.says("cancel the cheapest").is_asked("order_id").says("hello there")
        assert len(provider.requests) == 3
        Dialogue(assistant).says("refund the headphones, too slow").says("yes")
    assert (len(provider.requests), shop.order("demo", HEADPHONES).status) == (4, "cancelled")
    assert max(request.size for request in provider.requests) <= BUDGET * BYTES_PER_TOKEN
    summary = provider.requests[0].context["summary"]
    assert (summary["orders"][0]["id"], summary["order_count"]["pending"]) == (ids[2500], 5003)


@pytest.mark.parametrize("budget", [2000, 8000])
def test_any_summary_is_cut_to_whole_entries(provider, api, tmp_path, budget):
    rows = [{"id": n, "note": '很"长\n' * 10} for n in range(5000)]
    summary = {"rows": rows, "tier": "gold", "essay": "word " * 50_000}
    settings = {"db": tmp_path / "a.db", "summary": lambda context, situation: summary}
    with Assistant([form(str)[0]], model=provider.router(api, budget=budget), **settings) as bot:
        bot.send("c", "hello there", user="ann")
    (request,) = provider.requests
    *kept, note = request.context["summary"]["rows"]
    assert request.size <= budget * BYTES_PER_TOKEN
    assert kept and kept == rows[: len(kept)]
    assert note == f"({5000 - len(kept)} more not shown)"
    assert request.context["summary"]["tier"] == "gold"


@pytest.mark.parametrize("fault", ["raises", "exits", "hangs", "no mapping", "no JSON"])
def test_a_turn_goes_on_without_a_summary_that_fails(provider, router, shop, tmp_path, fault):
    release = Event()

    @deadline(timedelta(seconds=0.2))
    def summary(context, situation):
        if fault in ("raises", "exits"):
            raise ConnectionError if fault == "raises" else SystemExit
        release.wait(30 if fault == "hangs" else 0)
        return ["orders"] if fault == "no mapping" else {"orders": object()}

    provider.script(Says(*REFUND_IN_FULL.calls))
    settings = {"db": tmp_path / "a.db", "model": router, "summary": summary}
    with workflows.assistant(tools=shop, **settings) as assistant:
        Dialogue(assistant).says(REFUND_IN_FULL.text).says("yes")
    release.set()
    assert "summary" not in provider.requests[0].context
    assert shop.order("demo", HEADPHONES).status == "cancelled"


def test_the_summary_is_not_read_without_a_model(shop, tmp_path):
    read = []
    settings = {"db": tmp_path / "a.db", "summary": lambda *given: read.append(given)}
    with workflows.assistant(tools=shop, model="embedded", **settings) as assistant:
        Dialogue(assistant).says(f"where is {HEADPHONES}?").sees("299")
    assert read == []


@pytest.mark.parametrize(
    ("methods", "parts"),
    [(["policies"], {"policy_topics"}), (["orders"], {"orders", "order_count"})],
)
def test_a_partial_shop_gets_a_partial_summary(provider, router, shop, tmp_path, methods, parts):
    settings = {"db": tmp_path / "a.db", "model": router}
    with workflows.assistant(tools=only(shop, methods), **settings) as assistant:
        Dialogue(assistant).says("hello there")
    assert provider.requests[0].context["summary"].keys() == parts
