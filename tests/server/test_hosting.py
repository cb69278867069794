"""The app inside a host's own, and the commands that serve it alone."""

import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import jwt
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from gatewright.errors import ConfigurationError
from gatewright.server import Identity, create_app, mint_token
from gatewright.server.serve import listen
from tests.server.support import SECRET, Demo, bank_assistant, eventually, gatewright, ok, refusal

PEOPLE = {"a1": Identity("ann"), "l1": Identity("lead", ["supervisor"])}


def by_cookie(request):
    return PEOPLE.get(request.cookies.get("shop"))


async def by_cookie_later(request):
    return by_cookie(request)


@pytest.fixture
def assistant(tmp_path, bank, clock):
    with bank_assistant(tmp_path / "state.db", bank, clock=clock) as built:
        yield built


@pytest.mark.parametrize("authenticate", [by_cookie, by_cookie_later])
def test_a_host_mounts_it_behind_its_own_sessions(assistant, clock, authenticate):
    host = FastAPI()
    host.mount("/help/desk", create_app(assistant, authenticate=authenticate))
    path, own = "/help/desk/api/v1/conversations/c1/messages", {"Sec-Fetch-Site": "same-origin"}

    with TestClient(host) as client:
        assert refusal(client.get(path)) == (401, "unauthenticated")
        client.cookies["shop"] = "a1"
        elsewhere = client.post(path, json={"text": "pay"}, headers={"Origin": "http://x.test"})
        assert refusal(elsewhere) == (403, "cross_site")
        asked = ok(client.post(path, json={"text": "pay B-1 rent"}, headers=own))["waiting"]
        assert asked["user"] == "ann"

        # The host passed on no start-up, and recovery runs all the same.
        clock.now += timedelta(days=30)
        eventually(lambda: assistant.request(asked["id"]).status == "expired")


def test_a_fault_in_the_hosts_check_lets_nobody_in(assistant, caplog):
    client = TestClient(create_app(assistant, authenticate=lambda request: "ann"))
    assert refusal(client.get("/api/v1/session")) == (500, "internal_error")
    assert "must return an Identity" in caplog.text


@pytest.mark.parametrize(
    ("settings", "repair"),
    [
        ({"secret": None}, "always on"),
        ({"authenticate": by_cookie}, "not both"),
        ({"secret": ""}, "32 characters"),
        ({"secret": "x" * 31 + "\n"}, "32 characters"),
        ({"allow_origins": ["*"]}, "not an origin"),
        ({"allow_origins": ["https://shop.test/help"]}, "not an origin"),
        ({"webhook_url": "shop.test/hook"}, "https://HOST/PATH"),
        ({"webhook_url": "https://shop.test"}, "24 bytes"),
        ({"webhook_url": "https://shop.test", "webhook_secret": "whsec_c2hvcnQ="}, "24 bytes"),
    ],
)
def test_a_weak_or_mistaken_setting_is_refused_with_its_repair(assistant, settings, repair):
    with pytest.raises(ConfigurationError, match=repair):
        create_app(assistant, **{"secret": SECRET} | settings)


def test_a_secret_with_a_trailing_newline_is_the_same_secret(assistant):
    client = TestClient(create_app(assistant, secret=f"{SECRET}\r\n"))
    headers = {"authorization": f"bearer  {mint_token(SECRET, '小王')}"}
    assert ok(client.get("/api/v1/session", headers=headers))["user"] == "小王"


def test_the_token_command_mints_what_a_shops_backend_would(tmp_path):
    done = gatewright(tmp_path, "token", "-u", "al", "--role", "boss", GATEWRIGHT_SECRET=SECRET)
    claims = jwt.decode(done.stdout.strip(), SECRET, ["HS256"], audience="gatewright")
    assert (claims["sub"], claims["roles"]) == ("al", ["boss"])


def test_serve_explains_a_missing_secret_and_a_busy_port(tmp_path):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        unsigned = gatewright(tmp_path, "serve", "--port", port)
        busy = gatewright(tmp_path, "serve", "--demo", "--port", port)
    for done, words in ((unsigned, "GATEWRIGHT_SECRET is not set"), (busy, f"{port} is in use")):
        assert done.returncode == 1 and words in done.stderr and done.stderr.count("\n") == 1


def test_the_demo_takes_its_own_tokens_and_answers_long_polls_when_stopped(tmp_path):
    with Demo(tmp_path) as demo, ThreadPoolExecutor() as pool:
        assert demo.address.startswith("http://127.0.0.1:")
        assert (tmp_path / "gatewright/secret").stat().st_mode & 0o077 == 0
        token = gatewright(tmp_path, "token", "--demo", "--user", "demo").stdout.strip()
        url = f"{demo.address}/api/v1/conversations/c1/messages"
        headers, sent = {"Authorization": f"Bearer {token}"}, []
        client = httpx.Client(headers=headers, timeout=25)
        trace = {"trace": lambda event, _: sent.append(event)}
        poll = pool.submit(client.get, url, params={"wait": 30}, extensions=trace)
        eventually(lambda: "http11.receive_response_headers.started" in sent)
        ok(client.get(url))

        demo.process.send_signal(signal.SIGINT)

        assert ok(poll.result())["items"] == []
        assert demo.process.wait(25) == 0
