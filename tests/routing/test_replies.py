"""The contract suite, part one: what either SDK's router makes of whatever a model says."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from gatewright.routing import (
    ActiveRun,
    Cancel,
    CannotHelp,
    Clarify,
    Greet,
    Repeat,
    SetSlot,
    Start,
    Thank,
)
from tests.routing.samples import ASKING_GUESTS, DISPUTE, LARGE, PAY, asking, saying
from tests.support.provider import Call, Raw, Says, Status, call

PAY_CALL = call("pay", bill="B-1")
PAY_START = Start("pay", {"bill": "B-1"}, "pay B-1")
CUT = {"anthropic": "max_tokens", "openai": "length"}


def test_a_request_takes_one_call_which_is_recorded(provider, router):
    provider.script(Says(PAY_CALL, text="I have paid it!", thinks=True))
    routing = router.route(saying())
    assert routing.commands == [PAY_START]
    (record,) = routing.calls
    assert (record.model, record.error) == (router.name, None)
    assert record.stop_reason in ("tool_use", "tool_calls")
    assert (record.tools, record.arguments) == (("pay",), ({"bill": "B-1"},))
    assert (record.input_tokens, record.cached_tokens, record.output_tokens) == (1000, 850, 20)
    assert record.request_bytes == provider.requests[0].size
    assert record.seconds > 0


def test_several_calls_keep_their_order_and_a_repeat_counts_once(provider, router):
    provider.script(Says(call("visit"), PAY_CALL, PAY_CALL, call("pay", bill="B-2")))
    assert router.route(saying()).commands == [
        Start("visit"),
        Start("pay", {"bill": "B-1"}),
        Start("pay", {"bill": "B-2"}),
    ]


def test_a_flood_of_calls_is_cut_to_ten(provider, router):
    provider.script(Says(*(call("pay", bill=f"B-{n}") for n in range(50))))
    assert len(router.route(saying()).commands) == 10


def test_the_control_tools_give_every_other_command(provider, router):
    expected = [
        (call("set_slot", slot="guests", value=3), SetSlot("guests", 3)),
        (
            call("set_slot", slot="lines", value=["lamp"], mode="Add", workflow="dispute"),
            SetSlot("lines", ["lamp"], "dispute", "add"),
        ),
        (call("never_mind"), Cancel()),
        (call("never_mind", workflow="dispute"), Cancel("dispute")),
        (call("show_menu", workflows=["pay", "rob", "visit"]), Clarify(("pay", "visit"))),
        (call("respond", kind="greet"), Greet()),
        (call("respond", kind="THANK"), Thank()),
        (call("respond", kind="repeat"), Repeat()),
        (call("respond", kind="cannot_help"), CannotHelp()),
    ]
    provider.script(Says(*(made for made, _ in expected)))
    routing = router.route(saying(runs=[ASKING_GUESTS, ActiveRun(DISPUTE, "its_turn")]))
    assert routing.commands == [command for _, command in expected]
    assert len(routing.calls) == 1


@pytest.mark.parametrize("text", ["Your bill is paid.", ""])
def test_prose_in_place_of_a_call_is_never_passed_on(provider, router, text):
    provider.otherwise = Says(text=text)
    assert router.route(saying()).commands == [CannotHelp()]
    assert router.route(saying(runs=[ActiveRun(PAY, "confirmation")])).commands == [Repeat()]


def test_harmless_sloppiness_costs_no_second_call(provider, router):
    sloppy = call("visit", guests=None, place='{"city": "Oslo"}', time="Evening", extra="")
    provider.script(Says(sloppy))
    routing = router.route(saying("visit me in Oslo"))
    assert routing.commands[0].slots == {"place": {"city": "Oslo"}, "time": "Evening"}
    assert len(routing.calls) == 1


def test_invalid_arguments_get_one_repair_with_a_result_for_each_call(provider, router):
    provider.script(
        Says(
            Call("visit", {"guests": "a few"}, id="bad"),
            Call("pay", {"bill": "B-1"}, id="good"),
            text="",
            thinks=True,
        ),
        Says(PAY_CALL, call("visit", guests=3)),
    )
    routing = router.route(saying())
    assert routing.commands == [Start("visit", {"guests": 3}), Start("pay", {"bill": "B-1"})]
    results = provider.requests[1].results
    assert "integer" in results["bad"]["problems"]["guests"]
    assert results["good"]["ok"]


@pytest.mark.parametrize(
    "repair",
    [None, Says(text="Sorry."), Says(call("respond", kind="cannot_help")), Status(400)],
    ids=["same", "prose", "gives up", "fails"],
)
def test_after_a_failed_repair_the_workflow_starts_with_what_was_valid(provider, router, repair):
    wrong = Says(call("visit", guests="a few", time="morning", confirmed=True))
    provider.script(wrong, repair or wrong)
    assert router.route(saying()).commands == [Start("visit", {"time": "morning"}, "pay B-1")]
    assert len(provider.requests) == 2


@pytest.mark.parametrize(
    "made",
    [
        call("confirm", answer="yes"),
        call("respond", kind="yes"),
        call("set_slot", slot="confirmed", value=True),
        call("set_slot", slot="note"),
        call("never_mind", workflow="visit"),
        call("find_workflow", query="pay"),
        Call(None, None),
    ],
    ids=lambda made: str(made.name),
)
def test_a_call_that_means_nothing_does_nothing(provider, router, made):
    provider.otherwise = Says(made)
    assert router.route(saying(runs=[ActiveRun(PAY, "confirmation")])).commands == [Repeat()]
    assert len(provider.requests) == 2


def test_missing_ids_repeated_ids_and_broken_json_are_mended_for_the_repair(provider, router):
    calls = [Call("pay", '{"bill": "B-', id=""), Call("x", [1], id="a"), Call("y", {}, id="a")]
    provider.script(Says(*calls, Call("z", {}, id=None)), Says(PAY_CALL))
    assert router.route(saying()).commands == [PAY_START]
    assert len(provider.requests[1].results) == 4


def test_nothing_runs_from_a_truncated_reply(provider, router, api):
    provider.script(Says(call("pay", bill="B-2"), stop=CUT[api]), Says(PAY_CALL))
    assert router.route(saying()).commands == [PAY_START]
    limits = [
        r.body.get("max_tokens") or r.body["max_completion_tokens"] for r in provider.requests
    ]
    assert limits == [1024, 4096]


@pytest.mark.parametrize(
    ("api", "stop", "attempts"),
    [
        ("anthropic", "max_tokens", 2),
        ("anthropic", "model_context_window_exceeded", 2),
        ("anthropic", "pause_turn", 3),
        ("anthropic", "schema_enforcement_failed", 3),
        ("anthropic", "invented_next_year", 1),
        ("anthropic", None, 1),
        ("openai", "length", 2),
        ("openai", "invented_next_year", 1),
        ("openai", "insufficient_system_resource", 3),
    ],
)
def test_a_reply_that_did_not_end_well_fails_closed(provider, router, stop, attempts):
    provider.otherwise = Says(PAY_CALL, stop=stop)
    routing = router.route(saying())
    assert (routing.unavailable, list(routing.commands)) == (True, [])
    assert [record.stop_reason for record in routing.calls] == [stop or ""] * attempts


@pytest.mark.parametrize(
    ("api", "reply"),
    [
        ("anthropic", Says(PAY_CALL, stop="refusal")),
        ("openai", Says(PAY_CALL, stop="content_filter")),
        ("openai", Says(PAY_CALL, message={"refusal": "I won't."})),
    ],
)
def test_a_refusal_runs_nothing_and_is_not_sent_again(provider, router, reply):
    provider.script(reply)
    assert router.route(saying()).commands == [CannotHelp()]
    assert len(provider.requests) == 1


AS_OBJECT = {"name": "pay", "arguments": {"bill": "B-1"}}


@pytest.mark.parametrize(
    ("api", "reply"),
    [
        ("anthropic", Says(PAY_CALL, stop="end_turn")),
        ("anthropic", Says(PAY_CALL, stop="stop_sequence")),
        ("openai", Says(PAY_CALL, stop="stop")),
        ("openai", Says(PAY_CALL, stop="tool_call")),
        ("openai", Says(stop="function_call", message={"function_call": AS_OBJECT})),
        (
            "openai",
            Raw(
                {
                    "choices": [
                        {
                            "finish_reason": "stop",
                            "message": {"tool_calls": [{"function": AS_OBJECT}]},
                        }
                    ]
                }
            ),
        ),
    ],
)
def test_the_dialects_of_compatible_servers_are_understood(provider, router, reply):
    provider.script(reply)
    assert router.route(saying()).commands == [PAY_START]


def test_a_request_too_long_for_the_model_is_shortened_once(provider, router):
    provider.script(Status(400, "prompt is too long: 5000 tokens"), Says(PAY_CALL))
    routing = router.route(saying(recent=[("user", "and another thing " * 20)] * 6))
    assert routing.commands == [PAY_START]
    first, second = provider.requests
    assert second.size < first.size - 2000
    assert second.tools == first.tools


def test_the_model_can_ask_for_a_workflow_that_it_was_not_shown(provider, router):
    provider.script(
        Says(call("find_workflow", query="book a visit"), thinks=True), Says(call("visit"))
    )
    routing = router.route(saying("quelqu'un peut passer ?", LARGE))
    assert [command.workflow for command in routing.commands] == ["visit"]
    first, second = provider.requests
    assert "visit" not in first.tools
    assert "visit" in second.tools
    assert "find_workflow" not in second.tools


def test_a_model_that_never_stops_searching_is_stopped(provider, router):
    provider.otherwise = Says(call("find_workflow", query="more"))
    assert router.route(saying("hm", LARGE)).commands == [CannotHelp()]
    assert len(provider.requests) == 3


def test_names_that_a_provider_would_reject_work_through_stand_ins(provider, router):
    def fill_the_first_two(request):
        tools = [tool.get("function", tool) for tool in request.body["tools"]]
        schemas = [tool.get("parameters") or tool["input_schema"] for tool in tools]
        filled = [dict.fromkeys(schema["properties"], "x") for schema in schemas]
        return Says(*map(Call, request.tools[:2], filled))

    provider.script(fill_the_first_two)
    routing = router.route(saying("x", [asking("退款", {"原因": str}), asking("respond")]))
    assert routing.commands == [Start("退款", {"原因": "x"}), Start("respond")]


def test_one_router_serves_many_threads(provider, router):
    provider.otherwise = lambda request: Says(call("pay", bill=request.message))
    bills = [f"B-{n}" for n in range(16)]
    with ThreadPoolExecutor(4) as pool:
        routings = list(pool.map(lambda bill: router.route(saying(bill)), bills))
    assert [routing.commands[0].slots["bill"] for routing in routings] == bills
