"""The contract suite, part three: telling a wrong setup from a refused message and an outage."""

import json
import sys
import time
from collections import Counter

import anthropic
import openai
import pytest
from anthropic.lib.credentials import AccessToken

from gatewright.errors import ModelError
from gatewright.routing import AnthropicRouter, CannotHelp, Greet, OpenAIRouter
from gatewright.routing.factory import make_router
from tests.routing import live
from tests.routing.conversations import CONVERSATIONS, HEADPHONES, Conversation, Step
from tests.routing.samples import saying
from tests.support.provider import KEY, Call, Says, Status, call

HELLO = Says(call("respond", kind="greet"))
ROUTERS = {"anthropic": AnthropicRouter, "openai": OpenAIRouter}
only_openai = pytest.mark.parametrize("api", ["openai"])


def errors(routing):
    return [record.error for record in routing.calls]


def forced(request):
    return request.body["tool_choice"] in ("required", {"type": "any"})


@pytest.mark.parametrize(
    "fault",
    [
        Status(403, "Your input was flagged."),
        Status(400, "data_inspection_failed"),
        Status(422, "内容不合规"),
    ],
)
def test_a_moderated_message_goes_to_the_fallback_and_is_not_sent_again(provider, router, fault):
    provider.otherwise = lambda request: fault if "damn" in json.dumps(request.body) else HELLO
    situation = saying("pay my damn bill", recent=[("user", "damn")])
    routing = make_router([router, "embedded"]).route(situation)
    assert (routing.commands[0].workflow, routing.fallback) == ("pay", "embedded")
    assert [request.message for request in provider.requests] == ["pay my damn bill", "Hello"]
    assert errors(routing) == [f"http_{fault.code}", None]
    assert not any(record.tools for record in routing.calls)


@pytest.mark.parametrize(
    ("fault", "repair"),
    [
        (Status(400, "The provided model identifier is invalid."), "model's name"),
        (Status(400, "Model Not Exist"), "model's name"),
        (Status(400, '"auto" tool choice requires --enable-auto-tool-choice'), "tool calling"),
        (Status(400, "Function tools need /v1/responses."), "takes tools on this API"),
        (Status(422, "Extra inputs are not permitted"), "extra_body"),
        (Status(403, "No access to this model"), "may use this model"),
    ],
)
@pytest.mark.parametrize("force", [False, True])
def test_a_rejection_of_every_message_is_an_error_with_its_repair(
    provider, api, fault, repair, force
):
    provider.otherwise = Status(fault.code, f"{fault.message} {KEY}")
    with pytest.raises(ModelError, match=repair) as caught:
        make_router([provider.router(api, force=force), "embedded"]).route(saying())
    assert fault.message[-12:] in str(caught.value)
    assert KEY not in str(caught.value)


def test_a_rejection_that_cannot_be_explained_is_an_outage(provider, router):
    provider.script(Status(400), Status(503))
    routing = router.route(saying())
    assert (routing.unavailable, errors(routing)) == (True, ["http_400", "http_503"])


def test_an_expired_token_is_replaced_once(provider):
    tokens = ["expired", KEY]

    def credentials(*, force_refresh=False):
        return AccessToken(tokens.pop(0) if tokens else "revoked", int(time.time()) + 3600)

    client = anthropic.Anthropic(base_url=provider.url, credentials=credentials)
    router = AnthropicRouter(client=client, retries=0)
    provider.script(HELLO)
    routing = router.route(saying())
    assert (routing.commands, errors(routing)) == ([Greet()], ["http_401", None])

    provider.key = "another"
    with pytest.raises(ModelError, match="credentials"):
        router.route(saying())
    assert len(provider.requests) == 4


def test_a_key_function_is_asked_again_after_a_401(provider):
    keys = iter(["expired", KEY])
    client = openai.OpenAI(base_url=f"{provider.url}/v1", api_key=lambda: next(keys))
    provider.script(HELLO)
    assert OpenAIRouter(client=client).route(saying()).commands == [Greet()]


@pytest.mark.parametrize(
    ("error", "lasting"), [(ConnectionError(), False), (FileNotFoundError("token.txt"), True)]
)
def test_credentials_that_cannot_be_fetched_are_an_outage_only_if_the_network_failed(
    provider, error, lasting
):
    def key():
        raise RuntimeError("No token.") from error

    client = openai.OpenAI(base_url=f"{provider.url}/v1", api_key=key)
    router = OpenAIRouter(client=client, retries=0)
    if lasting:
        with pytest.raises(ModelError, match="No token"):
            router.route(saying())
    else:
        assert errors(router.route(saying())) == ["connection"]


def test_a_missing_library_is_named(provider, monkeypatch):
    for module in ("boto3", "botocore"):
        monkeypatch.setitem(sys.modules, module, None)
    keys = {"aws_access_key": "a", "aws_secret_key": "b", "aws_region": "us-east-1"}
    client = anthropic.AnthropicBedrock(base_url=provider.url, **keys)
    with pytest.raises(ModelError, match="needs the module boto"):
        make_router([AnthropicRouter(client=client), "embedded"]).route(saying())


def test_a_client_of_the_wrong_kind_is_an_error(provider, api):
    options = {"base_url": provider.url, "api_key": KEY}
    asynchronous = {"anthropic": anthropic.AsyncAnthropic, "openai": openai.AsyncOpenAI}[api]
    foreign = {"anthropic": openai.OpenAI, "openai": anthropic.Anthropic}[api]
    for client, repair in [
        (asynchronous(**options), "synchronous one"),
        (object(), "synchronous one"),
        (foreign(**options), "Check its client"),
    ]:
        with pytest.raises(ModelError, match=repair):
            ROUTERS[api](client=client).route(saying())
    assert provider.requests == []


@only_openai
def test_a_whole_call_needs_no_finish_reason(provider, router):
    provider.script(Says(call("respond", kind="greet"), stop=None))
    assert router.route(saying()).commands == [Greet()]


@only_openai
@pytest.mark.parametrize(
    "reply",
    [
        Says(call("visit"), Call("pay", '{"bill": "B-'), stop=None),
        Says(Call("pay", ""), stop=None),
        Says(stop=None, message={"function_call": {"name": "pay", "arguments": {"bill": "B"}}}),
        Says(text="I will", stop=None),
    ],
)
def test_without_a_finish_reason_what_may_be_cut_is_not_run(provider, router, reply):
    provider.otherwise = reply
    assert router.route(saying()).unavailable


@only_openai
def test_without_a_finish_reason_a_reply_that_fills_its_limit_is_cut(provider, api):
    provider.script(Says(call("visit"), stop=None), HELLO)
    assert provider.router(api, max_tokens=20).route(saying()).commands == [Greet()]


@pytest.mark.parametrize(
    ("fault", "pause"),
    [
        (Status(400, headers={"x-should-retry": "true", "retry-after": "1"}), 1),
        (Status(429, headers={"retry-after-ms": "1500", "retry-after": "3600"}), 1.5),
        (Status(429, headers={"retry-after-ms": "soon", "retry-after": "2"}), 2),
    ],
)
def test_the_providers_word_on_retrying_is_obeyed(provider, router, monkeypatch, fault, pause):
    pauses = []
    monkeypatch.setattr("gatewright.routing.model_router.sleep", pauses.append)
    provider.script(fault, HELLO)
    assert (router.route(saying()).commands, pauses) == ([Greet()], [pause])


def test_qwens_words_for_an_overflow_shorten_the_request(provider, router):
    provider.script(Status(400, "Range of input length should be [1, 6000]"), HELLO)
    routing = router.route(saying(recent=[("user", "and another thing " * 20)] * 6))
    assert routing.commands == [Greet()]
    assert provider.requests[1].size < provider.requests[0].size - 2000


def test_an_unrelated_400_leaves_forcing_on(provider, api):
    provider.script(Status(400, "Could not parse the body."))
    provider.otherwise, router = HELLO, provider.router(api, force=True)
    assert [router.route(saying()).commands for _ in range(2)] == [[Greet()]] * 2
    assert list(map(forced, provider.requests)) == [True, False, True]


@pytest.mark.parametrize(
    "text",
    [
        '<tool_call>\n{"name": "pay", "arguments": {"bill": "B-1"}}\n</tool_call>',
        '<|tool_call|>[{"name": "pay_bill"}]',
        '```json\n{"name": "pay", "parameters": {"bill": "B-1"}}\n```',
        '{"tool": "pay", "args": {}}',
        '[TOOL_CALLS]pay[ARGS]{"bill": "B-1"}',
        '<function=pay>{"bill": "B-1"}</function>',
        '[pay(bill="B-1")]',
        "<|channel|>commentary to=functions.pay <|constrain|>json",
        'pay\n{"bill": "B-1"}',
    ],
)
def test_a_call_that_arrives_as_text_is_named_and_never_run(provider, router, caplog, text):
    provider.otherwise = Says(text=text)
    routing = router.route(saying())
    assert (routing.unavailable, errors(routing)) == (True, ["tool_call_as_text"])
    assert routing.calls[0].output_tokens == 20
    assert "chat template" in caplog.text
    assert "B-1" not in caplog.text


@pytest.mark.parametrize(
    "text",
    ["I can pay (or dispute) it.", 'Say "pay", "visit" or "dispute".', "我可以调用 pay 工具"],
)
def test_prose_that_mentions_a_tool_is_no_call(provider, router, text):
    provider.otherwise = Says(text=text)
    assert router.route(saying()).commands == [CannotHelp()]


def test_a_request_is_a_span_of_the_genai_conventions(provider, router, api, monkeypatch):
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SimpleSpanProcessor
    from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
    from opentelemetry.semconv._incubating.attributes import gen_ai_attributes as names
    from opentelemetry.trace import SpanKind

    tracers, exporter = TracerProvider(), InMemorySpanExporter()
    tracers.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr("opentelemetry.trace.get_tracer_provider", lambda: tracers)
    provider.script(Status(500, "my secret"), HELLO)
    router.route(saying("my secret"))
    failed, done = (s for s in exporter.get_finished_spans() if s.name == f"chat {router.model}")
    assert (failed.attributes["error.type"], failed.status.is_ok) == ("500", False)
    assert (done.kind, done.status.is_ok) == (SpanKind.CLIENT, True)
    assert dict(done.attributes) == {
        names.GEN_AI_OPERATION_NAME: "chat",
        names.GEN_AI_PROVIDER_NAME: api,
        names.GEN_AI_REQUEST_MODEL: router.model,
        names.GEN_AI_REQUEST_MAX_TOKENS: 1024,
        names.GEN_AI_RESPONSE_ID: "msg_1" if api == "anthropic" else "chatcmpl-1",
        names.GEN_AI_RESPONSE_MODEL: router.model,
        names.GEN_AI_RESPONSE_FINISH_REASONS: ("tool_use" if api == "anthropic" else "tool_calls",),
        names.GEN_AI_USAGE_INPUT_TOKENS: 1000,
        names.GEN_AI_USAGE_OUTPUT_TOKENS: 20,
        names.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS: 850,
        "server.address": "127.0.0.1",
        "server.port": int(provider.url.rpartition(":")[2]),
    }
    assert not any("my secret" in span.to_json() for span in (failed, done))


@pytest.fixture
def local_model(provider, monkeypatch):
    for name, value in provider.environment("openai").items():
        monkeypatch.setenv(name, value)
    return "openai:local"


@pytest.mark.parametrize(
    ("text", "cause"),
    [('<tool_call>{"name": "refund"}', "tool_call_as_text (2)"), ("Sure!", "no tool in 2 of 2")],
)
def test_eval_names_the_cause_of_a_zero(provider, local_model, tmp_path, capsys, text, cause):
    from gatewright.cli.evaluate import evaluate

    provider.otherwise = Says(text=text)
    (file := tmp_path / "rows.csv").write_text("text,intent\nrefund it,refund\nmoney back,refund\n")
    evaluate(file, [local_model], demo=True)
    notes = " ".join(capsys.readouterr().err.split())
    assert cause in notes
    assert "chat template" in notes


def test_the_live_command_prints_every_fault(local_model, monkeypatch, capsys):
    monkeypatch.setattr(live, "CONVERSATIONS", CONVERSATIONS[1:2])
    assert live.main([local_model]) == 0
    printed = capsys.readouterr().out
    for fault in ("not reason", "not confirmation", f"{HEADPHONES} has the status 'pending'"):
        assert fault in printed


@only_openai
def test_the_live_command_takes_a_yes_to_an_unexpected_card_as_consent(provider, router, tmp_path):
    provider.script(Says(call("refund", order_id=HEADPHONES, reason="too slow")))
    strayed = Conversation("strayed", [Step(f"{HEADPHONES} is too slow"), Step("yes")])
    faults = live.hold(strayed, router, tmp_path, counts := Counter())
    assert f"{HEADPHONES} was changed" in faults
    assert counts["unconfirmed writes"] == 0
