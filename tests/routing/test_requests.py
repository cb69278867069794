"""What a model is sent: its tools, and a budget that holds."""

import json
from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field

from gatewright import Option
from gatewright.routing import ActiveRun
from gatewright.routing.prompt import describe_request
from tests.routing.samples import ASKING_GUESTS, DISPUTE, LARGE, SMALL, asking, saying


class Tree(BaseModel):
    title: str
    children: list["Tree"] = []


class Card(BaseModel):
    kind: Literal["card"]


class Cash(BaseModel):
    kind: Literal["cash"]


def arguments(workflow):
    return describe_request([workflow])["tools"][0]["parameters"]


def test_no_slot_is_required_and_references_are_inlined():
    schema = arguments(SMALL[2])
    assert "required" not in schema
    place = schema["properties"]["place"]["properties"]
    assert place == {"city": {"type": "string"}, "floor": {"type": "integer"}}


def test_a_choice_takes_words_and_a_slot_in_a_loop_takes_a_list():
    slots = arguments(DISPUTE)["properties"]
    assert "user's words" in slots["lines"]["description"]
    assert (slots["why"]["type"], slots["why"]["items"]) == ("array", {"type": "string"})


def test_awkward_types_give_schemas_that_providers_accept(provider, router):
    awkward = {
        "tree": Tree,
        "method": Annotated[Card | Cash, Field(discriminator="kind")],
        "amount": Annotated[Decimal, Field(gt=0, json_schema_extra={"x-unit": "EUR"})],
        "pair": tuple[int, date],
        "tags": set[str],
        "counts": dict[str, Card],
    }
    workflow = asking("awkward", awkward)
    assert not router.route(saying(workflows=[workflow])).unavailable
    assert "$ref" not in json.dumps(provider.requests[0].body)
    assert "title" in arguments(workflow)["properties"]["tree"]["properties"]


def test_a_small_catalogue_is_sent_whole_and_the_same_each_time(provider, router, api):
    router.route(saying("pay", runs=[ActiveRun(DISPUTE, "its_turn")]))
    router.route(saying("预约", SMALL[::-1], runs=[ASKING_GUESTS], recent=[("user", "hi")]))
    first, second = provider.requests
    assert first.tools[:3] == ["dispute", "pay", "visit"]
    assert first.body["tools"] == second.body["tools"]
    if api == "anthropic":
        assert first.body["system"] == second.body["system"]
        assert "cache_control" in first.body["system"][-1]
    else:
        assert first.body["messages"][0] == second.body["messages"][0]


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        ("I am disputing this", {"dispute"}),
        ("ＰＡＹ the bill and book a visit", {"pay", "visit"}),
        ("想约个时间上门", {"visit"}),
        ("这个月的账单帮我付一下", {"pay"}),
    ],
)
def test_a_large_catalogue_is_narrowed_to_what_fits_the_message(message, wanted):
    request = describe_request(LARGE, message)
    names = {tool["name"] for tool in request["tools"]}
    assert request["narrowed"]
    assert names >= {*wanted, "find_workflow"}
    assert len(names) <= 15


def test_a_run_under_way_is_always_on_offer(provider, router):
    router.route(saying("ledger report", LARGE, runs=[ASKING_GUESTS]))
    assert "visit" in provider.requests[0].tools


def test_the_model_is_told_what_is_waiting_and_what_that_one_means(provider, router):
    options = {"lines": [Option("lamp", "red lamp"), Option("rug", "old rug", listed=False)]}
    run = ActiveRun(DISPUTE, "question", "lines", {"bill": "B-1"}, options)
    router.route(saying('"}, 那个', runs=[run], known={"bill": "B-1"}, screen={"page": "bills"}))
    assert provider.requests[0].context == {
        "under_way": [
            {
                "workflow": "dispute",
                "waits_for": "question",
                "asks": "lines",
                "answers": {"bill": "B-1"},
                "options": {"lines": {"lamp": "red lamp"}},
            }
        ],
        "known": {"bill": "B-1"},
        "screen": {"page": "bills"},
        "message": '"}, 那个',
    }


@pytest.mark.parametrize("budget", [2000, 8000])
@pytest.mark.parametrize("filler", ["word ", "很长", '"\x01'])
def test_the_budget_holds_and_tools_are_not_what_is_cut(provider, api, budget, filler):
    long = filler * 5000
    options = {"lines": [Option(str(n), long) for n in range(50)]}
    runs = [ActiveRun(DISPUTE, "question", "lines", {"why": [long] * 20}, options)] * 5
    context = {"runs": runs, "recent": [("user", long)] * 50, "screen": {"page": [[long] * 9] * 9}}
    router = provider.router(api, budget=budget)
    router.route(saying(runs=[ActiveRun(DISPUTE, "its_turn")]))
    router.route(saying(f"Start {long} end", **context))
    short, full = provider.requests
    assert full.size <= budget * 3
    assert full.body["tools"] == short.body["tools"]
    assert full.message.startswith("Start") and full.message.endswith("end")
    assert full.context["under_way"][0]["asks"] == "lines"


def test_history_gives_way_before_the_message(provider, router):
    message = "长" * 2400
    router.route(saying(message, recent=[("user", "earlier " * 50)] * 6))
    assert provider.requests[0].message == message


def test_the_described_request_is_the_one_that_is_sent(provider):
    provider.router("openai").route(saying("hello"))
    described, sent = describe_request(SMALL, "hello"), provider.requests[0]
    assert json.loads(json.dumps(described)) == described
    assert described["tools"] == [tool["function"] for tool in sent.body["tools"]]
    assert [described["system"], described["user"]] == [m["content"] for m in sent.body["messages"]]
    assert described["bytes"] == pytest.approx(sent.size, rel=0.15)
