"""Each proof has a miswired workflow that it rejects, with the path and the repair."""

from dataclasses import replace
from enum import Enum

import pytest

from gatewright import Approved, Assistant, Confirmed, Workflow, operation
from gatewright.errors import DefinitionError
from gatewright.graph.proofs import prove
from gatewright.graph.table import Edge
from tests.support.bank import (
    Bill,
    Due,
    Paid,
    Payment,
    bill_state,
    describe_payment,
    draft_payment,
    lines_of,
    look_up_bill,
    mail_receipt,
    pay_bill,
    pay_flow,
    receipt,
)


def draft(bill: Bill) -> Payment:
    return Payment(bill=bill.id, amount=bill.amount, note="")


def guess(bill_id: str) -> Payment:
    return Payment(bill=bill_id, amount=1, note="")


def forge(payment: Payment) -> Approved[Payment]:
    return Approved(payment)


@operation(lookups=[look_up_bill], resource=None, idempotent=True)
def pay_small(context, confirmed: Confirmed[Payment]) -> Payment:
    return confirmed.payload


def lookup(flow):
    return flow.read(look_up_bill, flow.ask("bill", str, "Which?"))


def confirmed(flow, bill=None):
    return flow.confirm(flow.step(draft, lookup(flow) if bill is None else bill), show=str)


def no_confirmation(flow):
    flow.reply(receipt, flow.write(pay_small, flow.step(draft, lookup(flow))))


def approval_without_confirmation(flow):
    approved = flow.approve(flow.step(draft, lookup(flow)), role="lead")
    flow.reply(receipt, flow.write(pay_bill, approved))


def no_approval(flow):
    flow.reply(receipt, flow.write(pay_bill, confirmed(flow)))


def lookup_beside_the_payload(flow):
    bill_id = flow.ask("bill", str, "Which?")
    flow.read(look_up_bill, bill_id)
    flow.reply(receipt, flow.write(pay_small, flow.confirm(flow.step(guess, bill_id), show=str)))


def lookup_before_an_earlier_write(flow):
    bill = lookup(flow)
    flow.write(pay_small, confirmed(flow, bill))
    flow.reply(receipt, flow.write(pay_small, confirmed(flow, bill)))


def step_makes_a_token(flow):
    flow.reply(receipt, flow.write(pay_bill, flow.step(forge, flow.step(draft, lookup(flow)))))


def one_yes_two_writes(flow):
    token = confirmed(flow)
    flow.write(pay_small, token)
    flow.reply(receipt, flow.write(pay_small, token))


def approval_bypassed(flow):
    token = confirmed(flow)
    flow.approve(token, role="lead")
    flow.reply(receipt, flow.write(pay_small, token))


def approval_on_one_path_only(flow):
    token = confirmed(flow)
    large = flow.branch(flow.ask("large", bool, "Large?"))
    with large.case(True):
        approved = flow.approve(token, role="lead")
    with large.case(False):
        pass
    flow.reply(receipt, flow.write(pay_bill, approved))


def narrowed_value_escapes(flow):
    state = flow.branch(flow.step(bill_state, lookup(flow)))
    with state.case(Due) as due:
        pass
    with state.case(Paid):
        pass
    flow.reply(describe_payment, flow.step(draft_payment, due, flow.ask("note", str, "Note?")))


def item_escapes_its_loop(flow):
    items = []
    flow.for_each(flow.step(lines_of, lookup(flow)), lambda _, item: items.append(item) or item)
    flow.reply(receipt, items[0])


def missing_case(flow):
    with flow.branch(flow.step(bill_state, lookup(flow))).case(Due):
        flow.reply("Due.")


def line_after_the_reply(flow):
    flow.reply("Bye.")
    flow.reply("Again.")


def no_reply(flow):
    lookup(flow)


def gate_in_a_loop(flow):
    flow.for_each(flow.step(lines_of, lookup(flow)), lambda flow, x: flow.confirm(x, show=str))
    flow.reply("Done.")


def follow_up_without_a_write(flow):
    flow.follow_up(mail_receipt, flow.step(draft, lookup(flow)))
    flow.reply("Done.")


def write_without_rules(flow):
    flow.write(mail_receipt, confirmed(flow))
    flow.reply("Done.")


def read_without_the_context(flow):
    flow.reply(receipt, flow.read(guess, flow.ask("bill", str, "Which?")))


def slot_of_two_types(flow):
    flow.ask("bill", int, "Which?")
    flow.reply(receipt, lookup(flow))


def faults_of(wire):
    flow = Workflow("miswired")
    wire(flow)
    with pytest.raises(DefinitionError) as raised:
        flow.build()
    return raised.value.faults


@pytest.mark.parametrize(
    ("wire", "rule"),
    [
        (no_confirmation, "ungated_write"),
        (approval_without_confirmation, "ungated_write"),
        (approval_on_one_path_only, "ungated_write"),
        (follow_up_without_a_write, "ungated_write"),
        (no_approval, "missing_approval"),
        (lookup_beside_the_payload, "missing_lookup"),
        (lookup_before_an_earlier_write, "stale_lookup"),
        (step_makes_a_token, "forged_token"),
        (one_yes_two_writes, "token_reused"),
        (approval_bypassed, "token_reused"),
        (narrowed_value_escapes, "undefined_value"),
        (item_escapes_its_loop, "undefined_value"),
        (missing_case, "branch"),
        (line_after_the_reply, "unreachable"),
        (no_reply, "dead_end"),
        (gate_in_a_loop, "loop"),
        (write_without_rules, "undeclared_write"),
        (read_without_the_context, "arguments"),
        (slot_of_two_types, "slot"),
    ],
)
def test_a_miswired_workflow_is_not_built(wire, rule):
    assert rule in {fault.rule for fault in faults_of(wire)}


def test_a_fault_names_the_workflow_the_offending_path_and_the_repair():
    fault = next(f for f in faults_of(approval_on_one_path_only) if f.rule == "ungated_write")
    assert str(fault) == (
        "miswired: pay_bill can be reached without a yes at true.approve_lead "
        "(start -> bill -> look_up_bill -> draft -> confirm -> large -> on_large -> pay_bill). "
        "Put the gate on every path; for a threshold, use approve(when=...)."
    )


@pytest.mark.parametrize(
    ("edge", "rule"),
    [
        (Edge("__declined__", "due.pay_bill", "case", "anyway"), "ungated_write"),
        (Edge("due.receipt", "look_up_bill", "case", "forever"), "unbounded_cycle"),
    ],
)
def test_the_proofs_do_not_rely_on_the_builder(edge, rule):
    table = pay_flow().build()
    assert rule in {fault.rule for fault in prove(replace(table, edges=(*table.edges, edge)))}


def test_the_faults_of_all_workflows_are_reported_together():
    flows = [Workflow(name) for name in ("ping", "pong", "lost", "open")]
    for flow, target in zip(flows, ("pong", "ping", "nowhere"), strict=False):
        flow.go_to(target)
    no_confirmation(flows[3])
    with pytest.raises(DefinitionError) as raised:
        Assistant(flows)
    rules = {fault.rule for fault in raised.value.faults}
    assert rules == {"unbounded_cycle", "unknown_workflow", "ungated_write"}


def test_one_yes_may_feed_a_write_in_each_of_two_cases():
    class Speed(Enum):
        SLOW = 1
        FAST = 2

    flow = Workflow("either")
    speed = flow.ask("speed", Speed, "How fast?")
    token = confirmed(flow)
    cases = flow.branch(speed)
    for case in Speed:
        with cases.case(case):
            flow.reply(receipt, flow.write(pay_small, token))
    assert [write.id for write in flow.build().writes] == ["slow.pay_small", "fast.pay_small"]


def test_an_approval_takes_one_role():
    flow = Workflow("two")
    with pytest.raises(DefinitionError, match="another approve"):
        flow.approve(confirmed(flow), role=["manager", "finance"])


def test_a_built_workflow_takes_no_more_lines():
    flow = pay_flow()
    flow.build()
    with pytest.raises(DefinitionError, match="after it was built"):
        flow.reply("More.")


def test_a_value_is_no_python_condition_and_stays_in_its_workflow():
    value = lookup(Workflow("one"))
    with pytest.raises(TypeError, match="branch"):
        bool(value)
    with pytest.raises(TypeError, match="inside a function"):
        value > 1000  # noqa: B015
    with pytest.raises(DefinitionError, match="no line of this workflow"):
        Workflow("other").step(draft, value)
