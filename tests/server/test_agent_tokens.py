"""An agent's token starts and fills. No route lets it say yes, or act as staff."""

import time

import jwt
import pytest

from gatewright.server import Identity, mint_token
from tests.promises.test_approvals import LEAD, paying
from tests.server.support import SECRET, Caller, gatewright, ok, on_sqlite, refusal

OPEN = {
    ("POST", "/api/v1/conversations/{conversation}/runs"),
    ("POST", "/api/v1/conversations/{conversation}/slots"),
    ("GET", "/api/v1/conversations/{conversation}/messages"),
    ("GET", "/api/v1/workflows"),
    ("GET", "/api/v1/session"),
}


def holding(client, token):
    caller = Caller(client, "nobody")
    caller.headers = {"Authorization": f"Bearer {token}"}
    return caller


def agent_of(client, user, *roles):
    return holding(client, mint_token(SECRET, user, roles=roles, agent=True))


def reach_the_card(agent):
    ok(agent.post("conversations/c1/runs", workflow="pay", slots={"bill": "B-1"}))
    return ok(agent.post("conversations/c1/slots", slots={"note": "yes"}))["waiting"]


def test_it_starts_and_fills_and_the_person_decides(client, ann, bank):
    agent = agent_of(client, "ann")
    card = reach_the_card(agent)
    assert card["kind"] == "confirmation" and bank.payments == []
    ok(ann.decide(card))
    assert agent.items("conversations/c1/messages")[-1]["text"] == "Paid 80.00 for B-1."
    assert len(bank.payments) == 1


def test_every_other_route_refuses_it_whatever_its_roles(client, ann, bank):
    agent = agent_of(client, "ann", "supervisor", "signal")
    card = reach_the_card(agent)
    names = {"conversation": "c1", "id": card["id"], "workflow": "pay", "run": "r"}
    routes = [
        (method.upper(), path)
        for path, operations in client.app.openapi()["paths"].items()
        for method in operations
        if path.startswith("/api/")
    ]
    assert set(routes) > OPEN
    for method, path in set(routes) - OPEN:
        body = {"approve": True} if path.endswith("decide") else {"text": "yes"}
        answer = client.request(method, path.format(**names), json=body, headers=agent.headers)
        assert refusal(answer) == (403, "not_allowed"), path
        assert "agent's token" in answer.text
    assert bank.payments == [] and client.assistant.waiting("c1").id == card["id"]


def test_a_card_that_went_to_an_agent_takes_no_typed_yes_until_it_is_shown(client, ann, bank):
    agent = agent_of(client, "ann")
    card = reach_the_card(agent)
    agent.items("conversations/c1/messages")
    assert ann.say("yes")["replies"][-1] == card["text"] and bank.payments == []
    ann.say("yes")
    assert len(bank.payments) == 1


@on_sqlite
def test_its_roles_start_workflows_and_show_it_nothing_of_staffs(client, ann):
    ann.ask_for_approval()
    agent = agent_of(client, "lead", "supervisor", "auditor")
    assert refusal(agent.get("conversations/c1/messages")) == (403, "not_allowed")
    assert ok(agent.post("conversations/own/runs", workflow="audit"))["replies"] == [
        "The books balance."
    ]


@on_sqlite
def test_it_neither_sees_nor_starts_nor_fills_a_proposal(serve):
    client = serve(pay=paying(LEAD, proposed=True))
    agent = agent_of(client, "ann", "supervisor")
    assert [one["name"] for one in agent.items("workflows")] == ["person"]
    assert refusal(agent.post("conversations/c1/runs", workflow="pay")) == (404, "not_found")
    client.assistant.start("c1", "pay", user="ann")
    filled = agent.post("conversations/c1/slots", slots={"bill": "B-1"})
    assert refusal(filled) == (403, "not_allowed") and client.assistant.pending() == []


@on_sqlite
@pytest.mark.parametrize("audience", ["gatewright-agent", ["gatewright", "gatewright-agent"]])
def test_any_library_can_mint_one_and_a_cookie_does_not_widen_it(client, bank, audience):
    token = jwt.encode({"sub": "ann", "aud": audience, "exp": time.time() + 600}, SECRET)
    card = reach_the_card(holding(client, token))
    headers = {"Cookie": f"gatewright_session_0={token}", "Sec-Fetch-Site": "same-origin"}
    path = f"/api/v1/requests/{card['id']}/decide"
    assert refusal(client.post(path, json={"approve": True}, headers=headers))[1] == "not_allowed"
    assert bank.payments == []


def test_a_server_of_the_last_release_would_refuse_it():
    with pytest.raises(jwt.InvalidAudienceError):
        jwt.decode(mint_token(SECRET, "ann", agent=True), SECRET, ["HS256"], audience="gatewright")


@on_sqlite
def test_a_hosts_own_sign_in_can_name_an_agent(serve, bank):
    client = serve(secret=None, authenticate=lambda request: Identity("ann", agent=True))
    agent = Caller(client, "ann")
    assert refusal(agent.decide(reach_the_card(agent))) == (403, "not_allowed")
    assert bank.payments == []


@on_sqlite
@pytest.mark.slow
def test_the_command_mints_one(client, tmp_path):
    minted = gatewright(tmp_path, "token", "--user", "ann", "--agent", GATEWRIGHT_SECRET=SECRET)
    agent = holding(client, minted.stdout.strip())
    assert refusal(agent.decide(reach_the_card(agent))) == (403, "not_allowed")
