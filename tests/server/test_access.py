"""Who gets in, and what each may see and do."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import jwt
import pytest

from gatewright.server import mint_token
from tests.server.support import SECRET, Caller, bearer, eventually, ok, on_sqlite, refusal
from tests.support.bank import pay_flow

pytestmark = on_sqlite
NOT_ALLOWED = (403, "not_allowed")


def bad_tokens():
    claims = {"sub": "lead", "roles": ["supervisor"], "aud": "gatewright", "exp": time.time() + 600}
    head, _, signature = mint_token(SECRET, "ann").split(".")

    def signed(**changes):
        kept = {name: value for name, value in (claims | changes).items() if value is not None}
        return jwt.encode(kept, SECRET)

    return {
        "expired": mint_token(SECRET, "lead", roles=["supervisor"], lifetime=timedelta(seconds=-1)),
        "another secret": jwt.encode(claims, "x" * 32),
        "unsigned": jwt.encode(claims, None, "none"),
        "edited": f"{head}.{signed().split('.')[1]}.{signature}",
        "never expires": signed(exp=None),
        "nobody": signed(sub=None),
        "blank user": signed(sub=" "),
        "for another service": signed(aud="billing"),
        "roles as a mapping": signed(roles={"supervisor": False}),
        "not a token": "hello",
    }


def test_every_route_refuses_a_missing_expired_or_forged_token(client, ann, bank):
    approval = ann.ask_for_approval()
    ways = {"missing": {}, "basic": {"Authorization": "Basic bGVhZDpsZWFk"}}
    for name, token in bad_tokens().items():
        ways[name] = {"Authorization": f"Bearer {token}"}
        ways[f"{name}, as a cookie"] = {"Cookie": f"gatewright_session_1={token}"}
    paths = ok(client.get("/openapi.json"))["paths"]
    routes = [(method, path) for path in paths for method in paths[path] if path != "/healthz"]
    assert len(routes) >= 20

    for method, path in routes:
        url = re.sub(r"{\w+}", "c1", path.replace("{id}", approval["id"]))
        for way, headers in ways.items():
            response = client.request(method, url, headers=headers, json={"approve": True})
            assert refusal(response) == (401, "unauthenticated"), (method, path, way)
    assert bank.payments == []
    assert ok(client.get("/healthz")) == {"status": "ok"}


def test_a_customer_reaches_nothing_of_another_users(client, ann, bank):
    confirmation = ann.say("pay B-1 rent")["waiting"]
    bob, request = Caller(client, "bob"), f"requests/{confirmation['id']}"

    for attempt in (
        bob.get("conversations/c1"),
        bob.get("conversations/c1/messages"),
        bob.get("conversations", user="ann"),
        bob.get("requests", conversation="c1"),
        bob.get(request),
        bob.post("conversations/c1/messages", text="yes"),
        bob.post("conversations/c1/runs", workflow="pay"),
        bob.decide(confirmation),
        bob.post(f"{request}/withdraw"),
    ):
        assert refusal(attempt) == NOT_ALLOWED, attempt.url
    assert bob.items("conversations") == bob.items("requests", kind="confirmation") == []
    assert ann.items("requests", kind="confirmation") == [confirmation]
    assert bank.payments == []


def test_waiting_on_an_id_before_it_is_taken_shows_nothing(client, ann):
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(Caller(client, "bob").get, "conversations/c1/messages", wait=30)
        eventually(client.app.state.gatewright.long_polls.conversations)
        ann.say("pay B-1 rent")
        assert refusal(poll.result()) == NOT_ALLOWED


def test_an_approval_needs_the_role_and_another_person(client, ann, lead, bank):
    approval = ann.ask_for_approval()
    for caller in (ann, Caller(client, "ann", "supervisor"), Caller(client, "cy", "clerk")):
        assert refusal(caller.decide(approval)) == NOT_ALLOWED
    assert ann.items("requests") == Caller(client, "cy", "clerk").items("requests") == []
    assert refusal(lead.decide(ann.say("pay B-1 rent", "c2")["waiting"])) == NOT_ALLOWED
    assert bank.payments == []


@pytest.mark.parametrize("claim", [{"actor": "lead"}, {"user": "lead"}, {"roles": ["supervisor"]}])
def test_a_body_cannot_say_who_is_calling(ann, bank, claim):
    assert refusal(ann.decide(ann.ask_for_approval(), **claim)) == (422, "invalid_input")
    assert bank.payments == []


def test_staff_pages_and_workflows_need_their_role(client, ann):
    ann.say("pay B-1 rent")
    own = ("conversations/c1/history", "conversations/c1/runs")
    for path in ("stats", "review", "graphs/pay", *own):
        assert refusal(ann.get(path)) == NOT_ALLOWED
    assert [workflow["name"] for workflow in ann.items("workflows")] == ["pay", "person"]
    assert "audit" not in ann.post("conversations/c1/runs", workflow="nothing").text
    assert refusal(ann.post("conversations/c1/runs", workflow="audit")) == NOT_ALLOWED
    assert ok(Caller(client, "al", "auditor").post("conversations/c2/runs", workflow="audit"))


def test_public_graphs_show_only_ones_own_path(serve):
    client = serve(public_graphs=True)
    ann, bob = Caller(client, "ann"), Caller(client, "bob")
    ann.say("pay B-1 rent")
    assert 'data-state="waits"' in ann.get("graphs/pay", conversation="c1").text
    assert refusal(bob.get("graphs/pay", conversation="c1")) == NOT_ALLOWED
    assert refusal(bob.get("conversations/c1/runs")) == refusal(ann.get("review")) == NOT_ALLOWED


def test_an_approver_who_is_not_staff_sees_their_request_and_no_more(serve, bank):
    client = serve(pay_flow(roles=["finance"]))
    ann, fay = Caller(client, "ann"), Caller(client, "fay", "finance")
    approval = ann.ask_for_approval()
    other = ann.say("pay B-1 private")["waiting"]

    assert fay.items("requests") == fay.items("requests", conversation="c1") == [approval]
    assert ok(fay.get("conversations/c1/messages"))["waiting"] is None
    assert refusal(fay.get(f"requests/{other['id']}")) == NOT_ALLOWED

    decided = fay.decide(approval)

    assert [payment.bill for payment in bank.payments] == ["B-2"]
    assert ok(decided)["writes"] and "private" not in decided.text and "rent" not in decided.text
    assert refusal(fay.get("conversations/c1/messages")) == NOT_ALLOWED
    assert ok(fay.get(f"requests/{approval['id']}"))["closed_by"] == "fay"
    too_late = ann.post(f"requests/{approval['id']}/withdraw")
    assert refusal(too_late) == (409, "request_closed") and "fay" not in too_late.text


def test_a_session_cookie_is_hidden_from_scripts_and_other_sites(client):
    opened = client.post("https://testserver/api/v1/session", headers=bearer("ann"))
    flags = opened.headers["set-cookie"].lower()
    assert all(flag in flags for flag in ("httponly", "samesite=strict", "secure", "max-age=3"))


def test_one_browser_holds_two_sessions_and_closes_one(client):
    ann, lead = (ok(client.post("/api/v1/session", headers=bearer(n))) for n in ("ann", "lead"))

    def as_(session, method="GET"):
        headers = {"Gatewright-Session": session["id"], "Sec-Fetch-Site": "same-origin"}
        return client.request(method, "/api/v1/session", headers=headers)

    assert [ok(as_(session))["user"] for session in (ann, lead)] == ["ann", "lead"]
    assert as_(ann, "DELETE").status_code == 204
    assert (as_(ann).status_code, as_(lead).status_code) == (401, 200)


def test_a_cookie_decides_only_from_the_servers_own_pages(client, ann, bank):
    path = f"/api/v1/requests/{ann.ask_for_approval()['id']}/decide"
    ok(client.post("/api/v1/session", headers=bearer("lead", "supervisor")))

    for headers in (
        {},
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://testserver.elsewhere.test"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Origin": "http://testserver"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Authorization": "Basic bGVhZDpsZWFk"},
    ):
        refused = client.post(path, json={"approve": True}, headers=headers)
        assert refusal(refused) == (403, "cross_site"), headers
    assert bank.payments == []

    for headers in ({"Origin": "http://testserver"}, {"Sec-Fetch-Site": "same-origin"}):
        ok(client.post(path, json={"approve": True}, headers=headers))
    assert len(bank.payments) == 1


def test_only_named_origins_may_read_answers(serve):
    client = serve(allow_origins=["HTTPS://Shop.test:443/"])
    asks = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,content-type",
    }
    for origin, expected in (("https://shop.test", "https://shop.test"), ("https://x.test", None)):
        before = client.options("/api/v1/session", headers={"Origin": origin, **asks})
        refused = client.get("/api/v1/session", headers={"Origin": origin})
        for response in (before, refused):
            assert response.headers.get("access-control-allow-origin") == expected
            assert "access-control-allow-credentials" not in response.headers
