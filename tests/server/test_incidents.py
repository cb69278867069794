"""Suspending a workflow, and resolving with a result, over HTTP."""

from tests.server.support import Caller, eventually, ok, on_sqlite, pay_into_silence, refusal
from tests.support.bank import pay_flow

pytestmark = on_sqlite


def test_only_staff_suspend_list_and_resume(ann, lead, bank):
    for denied in (ann.post("workflows/pay/suspend"), ann.post("workflows/pay/resume")):
        assert refusal(denied) == refusal(ann.get("suspensions")) == (403, "not_allowed")
    assert refusal(lead.post("workflows/pya/suspend")) == (404, "not_found")

    suspension = ok(lead.post("workflows/pay/suspend", reason="Doubles."))
    assert (suspension["suspended_by"], lead.items("suspensions")) == ("lead", [suspension])
    turn = ok(ann.decide(ann.say("pay B-1 rent")["waiting"]))
    assert "on hold" in turn["replies"][0] and bank.payments == []

    ok(lead.post("workflows/pay/resume"))
    assert eventually(lambda: bank.mails) == ["B-1"] and lead.items("suspensions") == []
    assert lead.items("suspensions", ended=True)[0]["resumed_by"] == "lead"


def test_a_result_lets_a_resolved_run_go_on(serve, bank):
    client = serve(pay=pay_flow(pay_into_silence))
    ann, lead = Caller(client, "ann"), Caller(client, "lead", "supervisor")
    (unknown,) = ok(ann.decide(ann.say("pay B-1 rent")["waiting"]))["pending"]
    path = f"requests/{unknown['id']}/resolve"
    assert refusal(lead.post(path, happened=True, result=None)) == (422, "invalid_input")
    turn = ok(lead.post(path, happened=True, result=unknown["payload"]))
    assert (turn["replies"], len(bank.payments)) == (["Paid 80.00 for B-1."], 1)


def test_only_staff_end_a_held_run(ann, lead, bank):
    ok(lead.post("workflows/pay/suspend"))
    ok(ann.decide(ann.say("pay B-1 rent")["waiting"]))
    (held,) = lead.items("runs/held")
    path = f"conversations/{held['conversation']}/runs/{held['run']}/end"
    assert refusal(ann.post(path)) == (403, "not_allowed")
    assert [one["kind"] for one in ok(lead.post(path, reason="A double."))["pending"]] == [
        "handover"
    ]
    ok(lead.post("workflows/pay/resume"))
    assert (lead.items("runs/held"), bank.payments) == ([], [])
