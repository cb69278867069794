"""Bad input and too much of it are refused quickly, and a slow model holds up nobody else."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from gatewright.server import limits
from tests.server.support import Caller, eventually, ok, on_sqlite, refusal

pytestmark = on_sqlite
MESSAGES = "/api/v1/conversations/c1/messages"


def raw(caller, content, kind="application/json"):
    headers = caller.headers | {"Content-Type": kind}
    return caller.client.post(MESSAGES, content=content, headers=headers)


def test_a_malformed_body_is_refused_in_the_one_shape(ann):
    for body in (
        b"",
        b"{",
        b"[]",
        b'{"text": "\xff"}',
        b'{"text": 5}',
        b'{"text": " "}',
        b'{"text": "hi", "\\ud800": 1}',
        b'{"text": "hi", "message_id": "\\u0000"}',
        b'{"text": "hi", "timezone": "Mars/Olympus"}',
        b'{"text": "hi", "screen": {"a": NaN}}',
        b'{"text": "hi", "screen": {"a": "\\ud800"}}',
        b'{"text": "hi", "screen": {"a": %s}}' % (b"[" * 500 + b"]" * 500),
        b"[" * 100_000,
        b'{"text": "%s"}' % (b"a" * 10_001),
    ):
        assert refusal(raw(ann, body)) == (422, "invalid_input"), body[:50]
    assert "Content-Type" in raw(ann, b'{"text": "hi"}', "text/plain").text
    assert ann.items("conversations") == []


def test_the_longest_message_fits_however_it_is_written(ann):
    ok(raw(ann, b'{"text": "%s"}' % (b"\\ud83d\\ude00" * 10_000)))
    ok(raw(ann, '\ufeff{"text": "你好"}'.encode(), "Application/JSON; charset=UTF-8"))
    ok(raw(ann, b'{"text": "a cut-off emoji \\ud83d"}'))


def test_only_true_and_false_decide(ann, bank):
    confirmation = ann.say("pay B-1 rent")["waiting"]
    for approve in ("false", "true", 1, None):
        assert refusal(ann.decide(confirmation, approve)) == (422, "invalid_input")
    assert bank.payments == []


@pytest.mark.parametrize("sent", [bytes, lambda body: iter([body])], ids=["declared", "chunked"])
def test_a_large_body_is_refused(ann, sent):
    assert refusal(raw(ann, sent(b" " * (limits.MAX_BODY_BYTES + 1)))) == (413, "too_large")


def test_an_unknown_route_or_method_has_the_same_shape(client, ann):
    assert refusal(ann.get("nothing")) == refusal(client.get("/docs")) == (404, "not_found")
    assert refusal(client.get("/static/..%2Fapp.py")) == (404, "not_found")
    assert refusal(ann.post("stats")) == (405, "method_not_allowed")


def test_the_rate_limit_is_each_users_own_and_refills(serve, monkeypatch):
    time = SimpleNamespace(now=0, monotonic=lambda: time.now)
    monkeypatch.setattr(limits, "time", time)
    client = serve(rate_limit=3)
    ann = Caller(client, "ann")

    *allowed, refused = (ann.get("session") for _ in range(4))

    assert all(map(ok, allowed)) and ok(Caller(client, "bob").get("session"))
    assert refusal(refused) == (429, "rate_limited")
    time.now += int(refused.headers["retry-after"])
    assert [ann.get("session").status_code for _ in range(2)] == [200, 429]


def test_a_model_that_holds_every_thread_holds_up_no_decision(serve, router, bank, monkeypatch):
    monkeypatch.setattr("gatewright.server.app_state.MESSAGES_AT_ONCE", 48)
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 48)
    client = serve()
    ann, bob, cy = (Caller(client, name) for name in ("ann", "bob", "cy"))
    lead, approval = Caller(client, "lead", "supervisor"), ann.ask_for_approval()

    with ThreadPoolExecutor(48) as pool:
        slow = [pool.submit(bob.say, "slow", f"bob-{n}") for n in range(32)]
        eventually(lambda: len(router.held) == 32)
        one_more = bob.post("conversations/b/messages", text="pay")
        slow += [pool.submit(cy.say, "slow", f"cy-{n}") for n in range(16)]
        eventually(lambda: len(router.held) == 48)

        assert refusal(one_more) == (429, "rate_limited")
        assert refusal(ann.post("conversations/c1/messages", text="pay")) == (503, "busy")
        assert lead.items("requests") == [approval]
        ok(lead.decide(approval))
        assert "Paid" in ann.items("conversations/c1/messages", wait=5)[-1]["text"]
        assert len(bank.payments) == 1 and not any(call.done() for call in slow)
        router.release.set()
        assert all(call.result()["replies"] for call in slow)
