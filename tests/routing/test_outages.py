"""The contract suite, part two: providers that fail, stall or refuse."""

import threading
import time

import pytest

from gatewright.errors import ModelError
from gatewright.routing import Greet, Routing
from gatewright.routing.factory import make_router
from tests.routing.samples import saying
from tests.support.provider import KEY, Drop, Hang, Provider, Raw, Says, Status, Trickle, call

HELLO = Says(call("respond", kind="greet"))


def errors(routing):
    return [record.error for record in routing.calls]


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        *((Status(status), f"http_{status}") for status in (408, 409, 429, 500, 503, 529)),
        (Status(429, headers={"retry-after": "soon"}), "http_429"),
        (Raw(b"<html>Sign in to the Wi-Fi</html>", "text/html"), "malformed_reply"),
        (Raw(b'{"content": [{"type": "tool_u'), "malformed_reply"),
        (Raw(b"[" * 5000), "malformed_reply"),
        (Raw({"error": {"message": "upstream failed"}}), "malformed_reply"),
        (Raw({"choices": [None], "content": None}), "malformed_reply"),
        (Raw([]), "malformed_reply"),
        (Drop(), "connection"),
    ],
)
def test_a_passing_fault_is_retried_twice_and_no_more(provider, router, fault, code):
    provider.script(fault, HELLO, fault, fault, fault, HELLO)
    mended = router.route(saying())
    assert (mended.commands, errors(mended)) == ([Greet()], [code, None])
    down = router.route(saying())
    assert (down.unavailable, errors(down)) == (True, [code] * 3)
    assert len(provider.requests) == 5


@pytest.mark.parametrize(
    "fault",
    [
        Status(429, headers={"retry-after": "3600"}),
        Status(503, headers={"retry-after": "Fri, 01 Jan 2100 00:00:00 GMT"}),
        Status(500, headers={"x-should-retry": "false"}),
        Status(429, "insufficient_quota"),
        Status(402),
        Status(400, "Your credit balance is too low."),
        Raw(b" " * 1_100_000),
    ],
    ids=["an hour", "a date", "told not to", "quota", "payment", "credit", "huge"],
)
def test_a_fault_that_waiting_will_not_mend_is_not_retried(provider, router, fault):
    provider.script(fault, HELLO)
    assert router.route(saying()).unavailable
    assert len(provider.requests) == 1


def test_a_short_retry_after_is_obeyed(provider, router, monkeypatch):
    pauses = []
    monkeypatch.setattr("gatewright.routing.model_router.sleep", pauses.append)
    provider.script(Status(429, headers={"retry-after": "3"}), HELLO)
    assert router.route(saying()).commands == [Greet()]
    assert pauses == [3]


@pytest.mark.timeout(30)
@pytest.mark.parametrize("stall", [Hang(), Trickle(), Trickle(headers=True)])
def test_a_stalled_server_is_left_at_the_deadline(provider, api, stall):
    provider.otherwise = stall
    routing = provider.router(api, deadline=0.3).route(saying())
    assert (routing.unavailable, errors(routing)) == (True, ["timeout"])


@pytest.mark.timeout(30)
def test_an_abandoned_call_does_not_keep_its_thread(provider, api):
    provider.otherwise = Trickle()
    before = set(threading.enumerate())
    assert provider.router(api, deadline=0.2).route(saying()).unavailable
    for thread in set(threading.enumerate()) - before:
        if thread.name == "gatewright-model":
            thread.join()


def test_the_deadline_covers_the_repair_too(provider, api):
    def slowly_wrong(request):
        time.sleep(0.3)
        return Says(call("visit", guests="some"))

    provider.script(slowly_wrong, Hang())
    routing = provider.router(api, deadline=1.5).route(saying())
    assert [command.workflow for command in routing.commands] == ["visit"]
    assert errors(routing) == [None, "timeout"]
    assert float(provider.requests[1].headers["x-stainless-read-timeout"]) <= 1.2


def test_a_hung_model_leaves_time_for_the_next(provider, api):
    provider.script(Hang(), HELLO)
    router = make_router([provider.router(api, deadline=2), provider.router(api, "spare")])
    routing = router.route(saying())
    assert (routing.commands, routing.fallback) == ([Greet()], f"{api}:spare")
    assert errors(routing) == ["timeout", None]
    assert all(float(r.headers["x-stainless-read-timeout"]) <= 1 for r in provider.requests)


def test_the_list_may_end_in_the_embedded_router(provider, router):
    provider.otherwise = Status(529)
    routing = make_router([router, "embedded"]).route(saying("pay my bill"))
    assert (routing.commands[0].workflow, routing.fallback) == ("pay", "embedded")
    assert errors(routing) == ["http_529"] * 3


def test_a_healthy_first_choice_is_no_fallback(provider, router):
    provider.script(HELLO)
    assert make_router([router, "embedded"]).route(saying()).fallback is None


def test_with_every_model_down_the_routing_says_so(provider, router):
    class Absent:
        def route(self, situation):
            return Routing(unavailable=True)

    provider.otherwise = Status(500)
    routing = make_router([router, Absent(), router]).route(saying())
    assert (routing.unavailable, len(routing.calls)) == (True, 6)


def test_a_wrong_key_is_an_error_and_no_fallback(provider, api, caplog):
    router = make_router([provider.router(api, api_key="wrong-key-1"), "embedded"])
    with pytest.raises(ModelError, match=f"{api.upper()}_API_KEY") as caught:
        router.route(saying())
    assert len(provider.requests) == 1
    assert "wrong-key-1" not in f"{caught.value}{caplog.text}"


@pytest.mark.parametrize(
    ("fault", "words"),
    [(Status(403), "key"), (Status(400, "API key not valid."), "key"), (Status(404), "name")],
)
def test_a_refused_key_or_model_is_an_error(provider, api, fault, words):
    provider.otherwise = fault
    with pytest.raises(ModelError, match=words):
        provider.router(api).route(saying())


def test_the_log_gives_the_providers_reason_without_the_key(provider, router, caplog):
    provider.script(Status(400, f"Region closed to {KEY}"))
    router.route(saying())
    assert "Region closed" in caplog.text
    assert KEY not in caplog.text


def test_forcing_is_an_option(provider, router, api):
    router.route(saying())
    provider.router(api, force=True).route(saying())
    choices = [request.body["tool_choice"] for request in provider.requests]
    assert choices in ([{"type": "auto"}, {"type": "any"}], ["auto", "required"])


@pytest.mark.parametrize(
    ("api", "model"), [("anthropic", "claude-sonnet-5-5"), ("openai", "deepseek-chat")]
)
def test_forcing_is_given_up_for_good_where_it_is_refused(api, model):
    with Provider(HELLO) as provider:
        router = provider.router(api, model, force=True)
        first, second = router.route(saying()), router.route(saying())
    assert (first.commands, errors(first)) == ([Greet()], ["http_400", None])
    assert errors(second) == [None]


def test_each_attempt_is_a_span(provider, router, monkeypatch):
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SimpleSpanProcessor
    from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

    tracers, exporter = TracerProvider(), InMemorySpanExporter()
    tracers.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr("opentelemetry.trace.get_tracer_provider", lambda: tracers)
    provider.script(Status(500), HELLO)
    router.route(saying())
    spans = [s for s in exporter.get_finished_spans() if s.name == "gatewright.model_call"]
    assert [dict(span.attributes) for span in spans] == [
        {"gatewright.model": router.name, "gatewright.attempt": 1, "error.type": "Failure"},
        {"gatewright.model": router.name, "gatewright.attempt": 2},
    ]
