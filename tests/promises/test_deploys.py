"""A paused run meets a changed definition."""

from decimal import Decimal

import pytest
from pydantic import BaseModel

from gatewright import Confirmed, Context, Refusal, Workflow, operation
from gatewright.errors import NotAllowed, RequestClosed
from tests.support.bank import Bill, dispute_flow, look_up_bill, pay_flow


def waiting_for_the_supervisor(desk):
    desk.start(bill="B-2", note="car")
    return desk.send("yes")


def test_an_added_gate_pauses_the_run_and_keeps_the_earlier_yeses(desk):
    turn = waiting_for_the_supervisor(desk)
    desk.deploy(pay_flow(roles=("auditor", "supervisor")))
    turn = desk.approve(turn)
    assert ([request.role for request in turn.pending], desk.paid) == (["auditor"], [])
    desk.approve(turn, role="auditor")
    assert desk.paid == [("B-2", "800.10")]


def test_a_lowered_threshold_is_applied_to_a_waiting_run(desk):
    desk.start(bill="B-1", note="rent")
    desk.deploy(pay_flow(when=lambda payment: payment.amount > 50))
    assert [request.kind for request in desk.send("yes").pending] == ["approval"]
    assert desk.paid == []


def test_not_needed_is_worked_out_again_before_the_write(desk):
    def flow(audit_above):
        flow = Workflow("pay", use_when="Paying.")
        token = flow.confirm(flow.read(look_up_bill, flow.ask("bill", str, "Which?")), show=repr)
        token = flow.approve(token, role="auditor", when=lambda bill: bill.amount > audit_above)
        flow.write(settle, flow.approve(token, role="supervisor"))
        flow.reply("Done.")
        return flow

    desk.deploy(flow(1000))
    desk.start(bill="B-2")
    turn = desk.send("yes")
    desk.deploy(flow(100))
    assert [request.role for request in desk.approve(turn).pending] == ["auditor"]
    assert desk.bank.payments == []


def test_a_yes_from_the_old_role_does_not_count_for_the_new_one(desk):
    turn = waiting_for_the_supervisor(desk)
    desk.deploy(pay_flow(roles=("auditor",)))
    turn = desk.approve(turn)
    with pytest.raises(NotAllowed):
        desk.approve(turn)
    assert desk.paid == []
    desk.approve(turn, role="auditor")
    assert desk.paid == [("B-2", "800.10")]


def test_a_renamed_gate_asks_again_and_loses_nothing(desk):
    desk.start(bill="B-1", note="rent")
    desk.deploy(pay_flow(confirm="agree"))
    assert desk.send("yes").waiting.node == "due.agree" and desk.paid == []
    desk.send("yes")
    assert desk.paid == [("B-1", "80.00")]


def test_a_no_given_across_a_deploy_still_ends_the_run(desk):
    turn = waiting_for_the_supervisor(desk)
    desk.deploy(pay_flow(roles=(), write=settle))
    assert "not approved" in desk.approve(turn, False).replies[0]
    desk.assistant.recover()
    assert desk.paid == []


def test_a_removed_workflow_ends_its_runs_with_a_reply(desk):
    turn = waiting_for_the_supervisor(desk)
    desk.deploy(dispute_flow())
    assert desk.approve(turn).replies == ["Sorry, I can no longer continue with “Pay”."]
    assert (desk.paid, desk.assistant.pending()) == ([], [])


@operation(lookups=[look_up_bill], resource=None, idempotent=False)
def settle(context: Context, token: Confirmed) -> None:
    context.tools.payments.append(token.payload)


def drafting(kind, check=None, **extra):
    def draft(bill: Bill) -> kind:
        return kind(bill=bill.id, amount=bill.amount, **extra)

    flow = Workflow("pay", use_when="Paying.")
    bill = flow.read(look_up_bill, flow.ask("bill", str, "Which?"))
    if check:
        flow.step(check, bill)
    flow.write(settle, flow.confirm(flow.step(draft, bill), show=repr))
    flow.reply("Done.")
    return flow


class Transfer(BaseModel):
    bill: str
    amount: Decimal


class Remittance(Transfer):
    pass


class TransferWithFee(Transfer):
    fee: Decimal


def test_a_check_added_before_the_pause_is_not_skipped(desk):
    def not_frozen(bill: Bill) -> Bill | Refusal:
        return Refusal("frozen", "That account is frozen.")

    desk.deploy(drafting(Transfer))
    desk.start(bill="B-1")
    desk.deploy(drafting(Transfer, not_frozen))
    assert desk.send("yes").replies == ["That account is frozen."]
    assert desk.paid == []


def test_a_renamed_class_arrives_validated_as_the_new_class(desk):
    desk.deploy(drafting(Transfer))
    desk.start(bill="B-1")
    desk.deploy(drafting(Remittance))
    desk.send("yes")
    assert [type(payment) for payment in desk.bank.payments] == [Remittance]


def test_a_payload_that_gains_a_field_is_shown_again(desk):
    desk.deploy(drafting(Transfer))
    old = desk.start(bill="B-1")
    desk.deploy(drafting(TransferWithFee, fee=Decimal(2)))
    assert "fee=" in desk.send("yes").waiting.text and desk.paid == []
    with pytest.raises(RequestClosed):
        desk.assistant.decide(old.waiting.id, approve=False, actor="ann")
    desk.send("yes")
    assert [payment.fee for payment in desk.bank.payments] == [2]


def test_a_paused_run_holds_nothing_of_langgraphs_so_any_version_resumes_it(desk):
    turn = waiting_for_the_supervisor(desk)
    (run,) = desk.assistant.export("c")["state"]["runs"]
    assert run["position"] == "due.approve_supervisor" and "checkpoint" not in run
    desk.deploy(*desk.flows)
    desk.approve(turn)
    assert desk.paid == [("B-2", "800.10")]
