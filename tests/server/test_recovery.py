"""A worker goes on serving beside a conversation that hangs, and says when it cannot."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from gatewright import Approved, Context, operation
from gatewright.conversation import recovery
from gatewright.server import app_state, limits
from tests.server.support import PATIENCE, Caller, eventually, ok, refusal
from tests.support.bank import Payment, look_up_bill, pay_flow


def test_health_counts_a_hung_conversation_while_others_are_recovered(
    serve, bank, clock, monkeypatch
):
    release, sends = threading.Event(), []

    @operation(lookups=[look_up_bill], resource=lambda payment: payment.bill, idempotent=True)
    def pay(context: Context, approved: Approved[Payment]) -> Payment:
        sends.append(context.key)
        if len(sends) <= 2:
            raise TimeoutError
        release.wait(PATIENCE)
        return approved.payload

    monkeypatch.setattr(app_state, "CONVERSATION_SECONDS", 0.1)
    client = serve(pay_flow(pay))
    ann = Caller(client, "ann")
    question = ann.say("pay", "other")["waiting"]
    ok(ann.decide(ann.say("pay B-1 rent")["waiting"]))
    degraded = {"status": "degraded", "stalled_conversations": 1}
    eventually(lambda: ok(client.get("/healthz")) == degraded)
    clock.now += timedelta(hours=25)
    eventually(lambda: client.assistant.request(question["id"]).status == "expired")
    release.set()
    eventually(lambda: ok(client.get("/healthz")) == {"status": "ok"})


def test_health_fails_when_recovery_as_a_whole_has_stopped(client, clock, ann, monkeypatch):
    ann.say("pay")
    monkeypatch.setattr(app_state, "STALLED_SECONDS", 0.2)
    with monkeypatch.context() as patch:
        patch.setattr(recovery, "MAX_THREADS", 0)
        clock.now += timedelta(hours=25)
        eventually(lambda: client.get("/healthz").status_code == 503)
        assert refusal(client.get("/healthz")) == (503, "recovery_stalled")
    eventually(lambda: client.get("/healthz").status_code == 200)


def test_one_users_hung_starts_leave_threads_for_everyone_else(serve, bank, monkeypatch):
    release, hung = threading.Event(), []

    class Bills(dict):
        def get(self, bill, missing):
            if bill == "B-2":
                hung.append(bill)
                release.wait(PATIENCE)
            return self[bill]

    monkeypatch.setattr(app_state, "MESSAGES_AT_ONCE", 3)
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE_EACH", 2)
    bank.bills, client = Bills(bank.bills), serve()

    def start(user, conversation, bill):
        slots, path = {"bill": bill, "note": "rent"}, f"conversations/{conversation}/runs"
        return ok(Caller(client, user).post(path, workflow="pay", slots=slots))

    with ThreadPoolExecutor(6) as pool:
        starts = [pool.submit(start, "bo", f"bo-{number}", "B-2") for number in range(5)]
        eventually(lambda: len(hung) == 2)
        card = start("ann", "c1", "B-1")["waiting"]
        starts.append(pool.submit(start, "cy", "cy", "B-2"))
        eventually(lambda: len(hung) == 3)
        assert ok(Caller(client, "ann").decide(card))["writes"]
        assert not any(one.done() for one in starts)
        release.set()
    assert all(one.result()["waiting"] for one in starts)


def test_a_yes_that_the_server_turned_away_answers_no_later_card(ann, bank, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "MESSAGES_AT_ONCE", 0)
        early = ann.post("conversations/c1/messages", text="yes", message_id="2")
    assert refusal(early) == (503, "busy")
    ann.say("pay B-1 rent")
    assert not ann.say("yes", message_id="2")["writes"]
    assert ann.say("yes", message_id="3")["writes"]
