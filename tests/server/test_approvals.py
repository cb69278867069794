"""Votes, counter-offers and escalation over HTTP."""

from datetime import timedelta

from gatewright.conversation.frontend import FrontEnd
from tests.promises.test_approvals import DAY, LEAD, OFFERS_LESS, paying
from tests.server.support import Caller, eventually, ok, on_sqlite, refusal

pytestmark = on_sqlite
RUNS = "conversations/c1/runs"


def confirmed(client):
    ann = Caller(client, "ann")
    card = ok(ann.post(RUNS, workflow="pay", slots={"bill": "B-2"}))["waiting"]
    return ann, ok(ann.decide(card))["pending"][0]


def test_an_amender_and_a_colleague_approve_and_the_customer_is_not_told_who(serve, bank):
    client = serve(paying({**OFFERS_LESS, "count": 2}))
    (ann, request), sue = confirmed(client), Caller(client, "sue", "lead")
    assert refusal(sue.decide(request, amend={"amount": "900"}))[1] == "invalid_input"
    ok(sue.decide(request, amend={"amount": "300"}, reason="Worn."))
    assert ok(ann.get(f"requests/{request['id']}"))["reason"] == "Worn."
    (card,) = ann.items("requests", kind="confirmation")
    answer = ann.decide(card)
    (request,) = sue.items("requests")
    assert [vote["actor"] for vote in request["votes"]] == ["sue"]
    assert '"sue"' not in answer.text + ann.get(f"requests/{request['id']}").text
    ok(Caller(client, "bob", "lead").decide(request))
    assert ([payment.amount for payment in bank.payments], bank.mails) == ([300], [("sue", "bob")])


def test_an_escalated_request_reaches_the_second_roles_inbox(serve, clock, bank):
    client = serve(paying({**LEAD, "escalate": (DAY, "manager")}))
    (_, request), max = confirmed(client), Caller(client, "max", "manager")
    assert (max.items("requests"), refusal(max.decide(request))[1]) == ([], "not_allowed")
    clock.now += timedelta(hours=25)
    eventually(lambda: max.items("requests"))
    ok(max.get("conversations/c1/messages"))
    ok(max.decide(request))
    assert bank.mails == [("max",)]
    assert FrontEnd(client.assistant).statistics().gates == {"escalated": 1}


def test_a_job_starts_a_proposal_that_no_customer_is_offered(serve):
    cron = Caller(serve(paying(LEAD, proposed=True)), "cron")
    assert "pay" not in [workflow["name"] for workflow in cron.items("workflows")]
    assert refusal(cron.post(RUNS, workflow="pay", require_slots=True))[1] == "invalid_input"
    turn = ok(cron.post(RUNS, workflow="pay", slots={"bill": "B-1"}, require_slots=True))
    assert [request["role"] for request in turn["pending"]] == ["lead"]
