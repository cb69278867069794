"""The API does what the assistant does, on both stores."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from fastapi.testclient import TestClient

from gatewright import Turn
from gatewright.server import create_app
from tests.server.support import (
    SECRET,
    Caller,
    bank_assistant,
    eventually,
    ok,
    pay_into_silence,
    refusal,
)
from tests.support.bank import pay_flow


def test_a_large_payment_is_confirmed_approved_and_made_once(client, ann, lead, bank):
    approval = ann.ask_for_approval()
    assert lead.items("requests") == [approval]
    assert approval == client.assistant.request(approval["id"]).model_dump(mode="json")
    assert bank.payments == []

    with ThreadPoolExecutor(4) as pool:
        turns = list(pool.map(lambda _: ok(lead.decide(approval)), range(4)))

    assert [payment.bill for payment in bank.payments] == ["B-2"]
    assert turns == [Turn.model_validate(turns[0]).model_dump(mode="json")] * 4
    assert ann.items("conversations/c1/messages")[-1]["text"] == "Paid 800.10 for B-2."
    assert lead.items("requests") == []

    late = Caller(client, "second", "supervisor").decide(approval, False)
    assert refusal(late) == (409, "request_closed") and "approved by lead" in late.text


def test_a_repeated_message_gets_its_stored_turn_from_any_worker(serve, ann):
    first = ann.say("pay B-1 rent", message_id="m1")
    assert Caller(serve(), "ann").say("pay B-1 rent", message_id="m1") == first
    changed = ann.post("conversations/c1/messages", text="pay B-2 rent", message_id="m1")
    assert refusal(changed) == (409, "conflict")


def test_a_run_is_started_without_a_model_and_withdrawn(ann, lead, bank):
    slots = {"bill": "B-2", "note": "rent"}
    turn = ok(ann.post("conversations/shop/7/runs", workflow="pay", slots=slots, language="zh"))
    assert turn["conversation"] == "shop/7" and "支付" in turn["waiting"]["text"]
    assert ok(ann.get("conversations/shop/7/messages"))["waiting"] == turn["waiting"]
    (approval,) = ok(ann.decide(turn["waiting"]))["pending"]

    ok(ann.post(f"requests/{approval['id']}/withdraw"))

    assert refusal(lead.decide(approval)) == (409, "request_closed")
    assert ok(ann.get("conversations/shop/7"))["active"] is False
    assert bank.payments == []


def test_staff_reject_with_a_reason_and_answer_a_handover(ann, lead, bank):
    ok(lead.decide(ann.ask_for_approval(), False, reason="Not this month"))
    (handover,) = ann.say("person")["pending"]
    ok(lead.post(f"requests/{handover['id']}/answer", text="I will call you."))

    lines = ann.items("conversations/c1/messages")
    assert any("Not this month" in line["text"] for line in lines)
    assert (lines[-1]["role"], lines[-1]["text"]) == ("staff", "I will call you.")
    assert bank.payments == []


def test_an_unknown_outcome_is_resolved_and_its_note_stays_with_staff(serve, bank):
    client = serve(pay_flow(write=pay_into_silence))
    ann, lead = Caller(client, "ann"), Caller(client, "lead", "supervisor")
    ok(ann.decide(ann.say("pay B-1 rent")["waiting"]))
    (doubt,) = lead.items("requests", kind="unknown_outcome")
    path = f"requests/{doubt['id']}"

    assert refusal(ann.post(f"{path}/resolve", happened=False)) == (403, "not_allowed")
    ok(lead.post(f"{path}/resolve", happened=True, reason="Looks like fraud"))

    assert len(bank.payments) == 1
    assert ok(lead.get(path))["reason"] == "Looks like fraud"
    for seen in (ann.get(path), ann.get("requests", conversation="c1", status="any")):
        assert "resolved" in seen.text and "fraud" not in seen.text and "lead" not in seen.text


def test_every_list_is_paged(ann, lead):
    for number in range(3):
        ann.ask_for_approval(f"c{number}")
    ann.say("pay B-1 rent", "c1")
    ann.say("person", "c1")

    one = [f"conversations/c1/{part}" for part in ("messages", "history", "runs")]
    for path in ("conversations", "requests", "workflows", *one):
        whole, paged, cursor = lead.items(path), [], {}
        while True:
            page = ok(lead.get(path, limit=2, **cursor))
            assert 0 < len(page["items"]) <= 2
            paged += page["items"]
            if page["next"] is None:
                break
            cursor = {"after": page["next"]}
        assert paged == whole and len(whole) > 2, path
        assert refusal(lead.get(path, limit=201)) == (422, "invalid_input")


def test_a_long_poll_hears_of_another_workers_turn(client, serve, ann):
    approval = ann.ask_for_approval()
    last = ann.items("conversations/c1/messages")[-1]["seq"]
    assert ann.items("conversations/c1/messages", after=last, wait=0.05) == []

    with ThreadPoolExecutor() as pool:
        poll = pool.submit(ann.items, "conversations/c1/messages", after=last, wait=30)
        eventually(client.app.state.gatewright.long_polls.conversations)
        ok(Caller(serve(), "lead", "supervisor").decide(approval))
        assert [line["text"] for line in poll.result()] == ["Paid 800.10 for B-2."]


def test_the_server_expires_a_request_that_nobody_touches(serve, ann, lead, clock):
    serve()
    approval = ann.ask_for_approval()
    last = ann.items("conversations/c1/messages")[-1]["seq"]

    clock.now += timedelta(days=30)

    assert len(ann.items("conversations/c1/messages", after=last, wait=30)) == 1
    assert ok(lead.get(f"requests/{approval['id']}"))["status"] == "expired"


def test_a_graph_shows_where_its_run_waits(ann, lead):
    approval = ann.ask_for_approval()
    (run,) = lead.items("conversations/c1/runs")
    picture = ok(lead.get("graphs/pay", format="json", conversation="c1", run=run["id"]))

    waiting = [node["id"] for node in picture["nodes"] if node["state"] == "waits"]
    assert waiting == [approval["node"]] == [run["waits"]]
    assert "支付账单" in lead.get("graphs/pay", language="zh").text
    assert refusal(lead.get("graphs/person", conversation="c1")) == (404, "not_found")
    assert ok(lead.get("stats", days=1))["workflows"]["pay"]["started"] == 1


def test_a_database_that_is_down_is_a_503_that_names_no_host(postgres, postgres_url, bank):
    with (
        bank_assistant(postgres_url, bank) as assistant,
        TestClient(create_app(assistant, secret=SECRET)) as client,
    ):
        ann = Caller(client, "ann")
        postgres.stop()
        for down in (client.get("/healthz"), ann.post("conversations/c1/messages", text="pay")):
            assert refusal(down) == (503, "store_unavailable")
            assert "127.0.0.1" not in down.text and down.headers["retry-after"]
        postgres.start()
        assert ok(client.get("/healthz")) == {"status": "ok"}
        assert ann.say("pay")["started"] == ["pay"]
