"""Choosing a router, and where its requests and its key go."""

import subprocess
import sys

import pytest

from gatewright.errors import ConfigurationError, ModelError
from gatewright.routing import AnthropicRouter, CannotHelp, OpenAIRouter
from gatewright.routing.embedded import EmbeddedRouter
from gatewright.routing.factory import make_router
from tests.routing.samples import saying
from tests.support.provider import KEY, Provider, Status

ROUTERS = {"anthropic": AnthropicRouter, "openai": OpenAIRouter}


def test_the_default_follows_the_environment(monkeypatch):
    assert isinstance(make_router(None), EmbeddedRouter)
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    assert make_router(None).name == "anthropic:claude-haiku-5-5"
    monkeypatch.setenv("GATEWRIGHT_MODEL", "openai:qwen3:8b")
    assert make_router(None).model == "qwen3:8b"
    assert isinstance(make_router("embedded"), EmbeddedRouter)


def test_a_spec_is_read_as_people_type_it():
    first, second, third = make_router(" Anthropic : Big ，openai：small, EMBEDDED,").routers
    assert (first.name, second.name, type(third)) == (
        "anthropic:Big",
        "openai:small",
        EmbeddedRouter,
    )


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("claude-haiku-5-5", "Write anthropic:claude-haiku-5-5"),
        ("gemini:pro", "openai:MODEL"),
        ("anthropic:", "anthropic:MODEL"),
        ("embedded:big", "names no router"),
        ("sk-secret", "^The model looks like an API key"),
        ("", "No model"),
        ([], "No model"),
        (object(), "route method"),
    ],
)
def test_a_bad_spec_says_what_to_write(spec, words):
    with pytest.raises(ConfigurationError, match=words):
        make_router(spec)


@pytest.mark.parametrize(
    "settings", [{"deadline": 0}, {"budget": 10}, {"client": object(), "api_key": KEY}]
)
def test_a_bad_setting_is_refused_at_once(settings):
    with pytest.raises(ConfigurationError):
        AnthropicRouter(**settings)


def test_the_environment_can_set_the_deadline(monkeypatch):
    monkeypatch.setenv("GATEWRIGHT_MODEL_DEADLINE", "90")
    assert (OpenAIRouter().deadline, OpenAIRouter(deadline=5).deadline) == (90, 5)
    monkeypatch.setenv("GATEWRIGHT_MODEL_DEADLINE", "long")
    with pytest.raises(ConfigurationError, match="seconds"):
        OpenAIRouter()


def test_making_a_router_imports_nothing_heavy():
    code = (
        "import sys; from gatewright.routing import lint, evaluation, prompt;"
        "from gatewright.routing.factory import make_router;"
        "make_router('anthropic:a,openai:b,embedded');"
        "print({'anthropic', 'openai', 'sklearn', 'numpy', 'httpx2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_missing_key_is_an_error_at_first_use(api):
    router = make_router(f"{api}:some-model")
    with pytest.raises(ModelError, match=f"Set {api.upper()}_API_KEY"):
        router.route(saying())


def test_a_base_url_with_no_scheme_is_an_error(api):
    with pytest.raises(ConfigurationError, match="http://"):
        ROUTERS[api](base_url="localhost:8080").route(saying())


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/"])
def test_a_base_url_works_with_or_without_v1(provider, api, ending, monkeypatch):
    monkeypatch.setenv(f"{api.upper()}_BASE_URL", provider.url + ending)
    monkeypatch.setenv(f"{api.upper()}_API_KEY", f"{KEY}\n")
    assert make_router(f"{api}:any").route(saying()).commands == [CannotHelp()]
    assert len(provider.requests) == 1


def test_an_endpoint_that_has_no_v1_is_found_and_remembered():
    with Provider(prefix="/llm") as provider:
        router = provider.router("openai", base_url=f"{provider.url}/llm")
        assert [len(router.route(saying()).calls) for _ in range(2)] == [2, 1]


@pytest.mark.parametrize("own_key", [None, "own-key"])
def test_a_key_goes_only_to_the_endpoint_that_it_was_set_for(provider, api, own_key, monkeypatch):
    for name in ("API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"ANTHROPIC_{name}", "ambient")
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    headers = "X-Api-Key: ambient\nauthorization: Bearer ambient"
    monkeypatch.setenv(f"{api.upper()}_CUSTOM_HEADERS", headers)
    provider.key = own_key
    assert not provider.router(api).route(saying()).unavailable
    assert "ambient" not in str(provider.requests[0].headers)


def test_a_redirect_is_not_followed(provider, router):
    with Provider() as elsewhere:
        provider.script(Status(307, headers={"location": f"{elsewhere.url}/v1/messages"}))
        assert router.route(saying()).unavailable
    assert elsewhere.requests == []


def test_a_host_can_inject_its_own_client_whose_retries_are_not_used(provider, api):
    import anthropic
    import openai

    options = {"api_key": KEY, "default_headers": {"x-team": "desk"}, "max_retries": 9}
    if api == "anthropic":
        client = anthropic.Anthropic(base_url=provider.url, **options)
    else:
        client = openai.OpenAI(base_url=f"{provider.url}/v1", **options)
    provider.script(Status(500))
    router = ROUTERS[api](client=client, retries=0)
    assert [router.route(saying()).unavailable for _ in range(2)] == [True, False]
    assert [request.headers["x-team"] for request in provider.requests] == ["desk"] * 2


@pytest.mark.parametrize(
    ("model", "settings", "sent"),
    [
        ("gpt-6-luna", {}, {"max_completion_tokens": 1024, "reasoning_effort": "none"}),
        ("o3", {}, {"max_completion_tokens": 1024}),
        ("qwen3", {"extra_body": {"think": False}}, {"max_tokens": 1024, "think": False}),
        ("mine", {"max_tokens_field": "max_completion_tokens"}, {"max_completion_tokens": 1024}),
    ],
)
def test_each_endpoint_gets_the_fields_that_it_reads(provider, model, settings, sent):
    provider.router("openai", model, **settings).route(saying())
    common = ("model", "tools", "tool_choice", "messages")
    assert {k: v for k, v in provider.requests[0].body.items() if k not in common} == sent
