"""One yes, a later write."""

from datetime import timedelta
from decimal import Decimal

import pytest

from gatewright import Approved, Context, Refusal, Workflow, operation
from gatewright.errors import DefinitionError
from tests.support.bank import Bill, Payment, describe_payment, look_up_bill, over_500


def draft(bill: Bill) -> Payment:
    return Payment(bill=bill.id, amount=bill.amount, note="")


def bill_of(payment: Payment) -> str:
    return payment.bill


def at_most_a_tenth_more(agreed: Payment, final: Payment) -> bool:
    return final.bill == agreed.bill and final.amount <= agreed.amount * Decimal("1.1")


def holding(amount=None):
    @operation(lookups=[look_up_bill], resource=bill_of, idempotent=False)
    def hold(context: Context, token: Approved[Payment]) -> Payment:
        context.tools.mails.append(context.key)
        if amount:
            context.tools.change(token.payload.bill, amount=Decimal(amount))
        return token.payload

    return hold


@operation(lookups=[look_up_bill], resource=bill_of, idempotent=False)
def capture(context: Context, token: Approved[Payment]) -> Payment | Refusal:
    assert isinstance(token, Approved)
    context.tools.mails.append(context.key)
    context.tools.payments.append(token.payload)
    return token.payload


def agree(flow):
    bill = flow.read(look_up_bill, flow.ask("bill", str, "Which?"))
    confirmed = flow.confirm(flow.step(draft, bill), show=describe_payment)
    return confirmed, flow.approve(confirmed, role="supervisor", when=over_500)


def redraft(flow, held):
    return flow.step(draft, flow.read(look_up_bill, flow.step(bill_of, held)))


def two_steps(amount=None, by=at_most_a_tenth_more, asks=False, second=capture):
    flow = Workflow("pay", use_when="Paying.")
    _, agreed = agree(flow)
    held = flow.write(holding(amount), agreed)
    if asks:
        flow.ask("tip", int, "Which tip?")
    flow.write(second, flow.covered(agreed, redraft(flow, held), by=by))
    flow.reply("Done.")
    return flow


def test_a_spent_yes_covers_a_later_payload_under_a_key_of_its_own(desk):
    desk.deploy(two_steps("85"))
    card = desk.start(bill="B-1").waiting
    assert desk.send("yes").replies == ["Done."]
    assert desk.paid == [("B-1", "85")] and len(set(desk.bank.mails)) == 2
    history = desk.assistant.history("c")
    assert [e.data["requests"] for e in history if e.kind == "write_started"] == [[card.id]] * 2
    assert [e.data["passed"] for e in history if e.kind == "covered"] == [True]


@pytest.mark.parametrize(
    ("amount", "by", "reason"),
    [
        ("100", at_most_a_tenth_more, "rule"),
        ("80.5", lambda agreed, final: "yes", "rule"),
        ("80.5", lambda agreed, final: 1 / 0, "exception"),
        ("600", lambda agreed, final: True, "approval_needed"),
    ],
)
def test_what_is_not_covered_goes_to_staff_with_both_payloads(desk, amount, by, reason):
    desk.deploy(two_steps(amount, by))
    desk.start(bill="B-1")
    (handover,) = desk.send("yes").pending
    facts = handover.payload
    assert (handover.kind, facts["reason"], desk.paid) == ("handover", reason, [])
    assert (facts["agreed"]["amount"], facts["payload"]["amount"]) == ("80.00", amount)
    assert "$80.00" in handover.text


def test_an_approval_that_was_given_reaches_as_far_as_the_rule(desk):
    desk.deploy(two_steps("850"))
    desk.start(bill="B-2")
    desk.approve(desk.send("yes"))
    assert desk.paid == [("B-2", "850")]


def test_a_yes_covers_across_a_restart_but_not_an_operation_that_a_deploy_added(desk):
    @operation(lookups=[look_up_bill], resource=None, idempotent=False)
    def charge_again(context: Context, token: Approved[Payment]) -> None:
        context.tools.payments.append(token.payload)

    for second, kinds in ((charge_again, ["handover"]), (capture, [])):
        desk.conversation = second.__name__
        desk.deploy(two_steps(asks=True))
        desk.start(bill="B-1")
        desk.send("yes")
        desk.deploy(two_steps(asks=True, second=second))
        assert [request.kind for request in desk.send("5").pending] == kinds
    assert desk.paid == [("B-1", "80.00")]


def cover(flow, token, payload):
    return flow.covered(token, payload, by=at_most_a_tenth_more)


def pays_twice(flow):
    _, agreed = agree(flow)
    flow.write(capture, cover(flow, agreed, redraft(flow, flow.write(capture, agreed))))


def covers_twice(flow):
    _, agreed = agree(flow)
    held = flow.write(holding(), cover(flow, agreed, flow.step(draft, fresh(flow))))
    flow.write(capture, cover(flow, agreed, redraft(flow, held)))


def chains(flow):
    _, agreed = agree(flow)
    later = cover(flow, agreed, flow.step(draft, fresh(flow)))
    flow.write(capture, cover(flow, later, redraft(flow, flow.write(holding(), later))))


def goes_round_the_approval(flow):
    confirmed, agreed = agree(flow)
    flow.write(capture, cover(flow, confirmed, redraft(flow, flow.write(holding(), agreed))))


def spends_the_cover_twice(flow):
    later = cover(flow, agree(flow)[1], flow.step(draft, fresh(flow)))
    flow.write(holding(), later)
    flow.write(capture, later)


def has_no_yes(flow):
    payment = flow.step(draft, fresh(flow))
    flow.write(capture, cover(flow, payment, payment))


def has_its_yes_on_one_path(flow):
    sure = flow.branch(flow.ask("sure", bool, "Sure?"))
    with sure.case(True):
        _, agreed = agree(flow)
    with sure.case(False):
        flow.say("Well.")
    flow.write(capture, cover(flow, agreed, flow.step(draft, fresh(flow))))


def covers_another_type(flow):
    flow.write(capture, cover(flow, agree(flow)[1], fresh(flow)))


def skips_the_lookup(flow):
    flow.write(capture, cover(flow, agree(flow)[1], flow.ask("payment", Payment, "What?")))


def reuses_the_old_lookup(flow):
    bill = fresh(flow)
    agreed = flow.approve(flow.confirm(flow.step(draft, bill), show=str), role="supervisor")
    flow.write(holding(), agreed)
    flow.write(capture, cover(flow, agreed, flow.step(draft, bill)))


def fresh(flow):
    return flow.read(look_up_bill, flow.ask("bill", str, "Which?"))


@pytest.mark.parametrize(
    ("wire", "rule"),
    [
        (pays_twice, "token_reused"),
        (covers_twice, "token_reused"),
        (chains, "covered_chained"),
        (goes_round_the_approval, "token_reused"),
        (spends_the_cover_twice, "token_reused"),
        (has_no_yes, "ungated_write"),
        (has_its_yes_on_one_path, "ungated_write"),
        (covers_another_type, "covered_type"),
        (skips_the_lookup, "missing_lookup"),
        (reuses_the_old_lookup, "stale_lookup"),
    ],
)
def test_a_miswired_cover_is_rejected(wire, rule):
    flow = Workflow("pay")
    wire(flow)
    flow.reply("Done.")
    with pytest.raises(DefinitionError) as caught:
        flow.build()
    assert rule in {fault.rule for fault in caught.value.faults}


def test_a_cover_feeds_a_block_after_a_wait(desk):
    def release(context: Context, token: Approved[Payment], held: None) -> None: ...

    @operation(lookups=[look_up_bill], resource=bill_of, idempotent=False, undo=release)
    def reserve(context: Context, token: Approved[Payment]) -> None:
        context.tools.mails.append(context.key)

    flow = Workflow("pay", use_when="Paying.")
    _, agreed = agree(flow)
    held = flow.write(holding("85"), agreed)
    flow.wait("arrived", dict, key=flow.step(bill_of, held), timeout=timedelta(days=1))
    later = cover(flow, agreed, redraft(flow, held))
    with flow.all_or_none():
        flow.write(reserve, later)
        flow.write(capture, later)
    flow.reply("Done.")
    desk.deploy(flow)
    desk.start(bill="B-1")
    desk.send("yes")
    desk.deploy(flow)
    desk.assistant.signal("arrived", "B-1", {}, event_id="e1")
    assert desk.paid == [("B-1", "85")] and len(set(desk.bank.mails)) == 3
