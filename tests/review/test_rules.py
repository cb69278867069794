"""A rule is shown as it runs, and `check` warns of a label or a card that would mislead."""

from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

import pytest

from gatewright import Money, Text, Workflow, label
from gatewright.graph.table import Confirm
from gatewright.review import draw, draw_map
from gatewright.review.analysis.rules import rule_of
from gatewright.review.diff.compare import compare
from gatewright.review.diff.snapshot import take_snapshot
from gatewright.review.lint import lint_design
from tests.support import returns
from tests.support.bank import Due, Payment, draft_payment, pay_flow
from tests.support.warehouse import exchange_flow

LIMIT, RAISED, WINDOW, SECRET = 500, 5000, timedelta(days=30), "hunter2"


@label("Over 500", zh="超过 500")
def raised(payment):
    return payment.amount > RAISED


@label("Over 500")
def scaled(payment):
    return payment.amount > LIMIT * 10


@label("Over 5,000", zh="超过５００")
def stale_in_chinese(payment):
    return payment.amount > RAISED


@label("Over 5k, or after 30 days", zh="超过 0.5 万")
def in_steps(payment):
    if payment.age > WINDOW:
        return True
    return payment.amount > RAISED


def over(payment, limit):
    return payment.amount > limit


@pytest.mark.parametrize(
    ("rule", "shown"),
    [
        (raised, "amount > 5000"),
        (scaled, "amount > 5000"),
        (lambda payment: payment.amount > LIMIT, "amount > 500"),
        (partial(over, limit=70), "amount > 70"),
        (lambda payment: payment.note != SECRET, "note != SECRET"),
    ],
)
def test_every_diagram_shows_the_rule_that_runs(rule, shown):
    table = pay_flow(when=rule).build()
    for drawn in (draw(table, "text"), draw_map({"pay": table}, "text")):
        assert shown in drawn.decode()
        assert not any(word in drawn for word in (b"Over 500", b"Lambda", b"hunter2"))


def test_a_rule_of_several_lines_is_shown_with_its_constants():
    assert rule_of(in_steps).brief == "in_steps(…); WINDOW = 30 days; RAISED = 5000"


@pytest.mark.parametrize(
    ("rule", "warns"), [(raised, True), (scaled, True), (stale_in_chinese, True), (in_steps, False)]
)
def test_check_warns_of_a_figure_that_is_not_in_the_rule(rule, warns):
    found = lint_design([pay_flow(when=rule).build()])
    assert [fault.rule for fault in found] == ["stale_label"] * warns
    assert all("500 is not in its rule, payment.amount > 5000" in str(fault) for fault in found)


def test_a_step_that_decides_is_shown_and_warned_of_as_a_rule():
    @label("Under 500")
    def is_small(amount: int) -> bool:
        return amount < RAISED

    flow = Workflow("sort")
    amount = flow.ask("amount", int, "How much?")
    flow.step(is_small, amount)
    flow.reply(lambda total: f"{total}", flow.step(lambda amount: amount * LIMIT, amount))
    drawn = draw(flow.build(), "text").decode()
    assert "Under 500 (in fact: amount < 5000)" in drawn
    assert "amount * 500" in drawn
    assert [fault.rule for fault in lint_design([flow.build()])] == ["stale_label"]


def no_amount(payment: Payment):
    return f"Pay {payment.bill} ({payment.note})"


def none_in_chinese(payment: Payment):
    amount = Money(payment.amount, "USD")
    card = Text("Pay {amount} for {bill} ({note})", zh="支付 {bill}（{note}）")
    return card(amount=amount, bill=payment.bill, note=payment.note)


def through_a_helper(payment: Payment):
    return f"{no_amount(payment)}: {payment.amount}"


def card_flow(show):
    flow = Workflow("pay")
    due, note = flow.ask("due", Due, "Which?"), flow.ask("note", str, "What note?")
    flow.confirm(flow.step(draft_payment, due, note), show=show)
    flow.reply("Done.")
    return flow.build()


@pytest.mark.parametrize(
    ("show", "warning"),
    [
        (no_amount, "covers amount, which no_amount does not show."),
        (none_in_chinese, "covers amount, which none_in_chinese does not show in zh."),
        (through_a_helper, None),
        (lambda payment: f"Pay {payment}", None),
        (lambda payment: str(payment.model_dump()), None),
    ],
)
def test_check_warns_of_a_card_that_hides_an_agreed_field_where_it_can_tell(show, warning):
    found = [str(fault) for fault in lint_design([card_flow(show)])]
    assert [warning in text for text in found] == ([True] if warning else [])


def test_the_order_desk_has_no_warning(desk):
    assert lint_design(desk.workflows.values()) == []


def diff(old, new):
    snapshots = (take_snapshot({table.name: table}) for table in (old, new))
    return [(change.level, change.message) for change in compare(*snapshots, against="").changes]


def test_a_card_that_stops_reading_a_field_is_weakened():
    worst = diff(card_flow(through_a_helper), card_flow(no_amount))[0]
    assert worst == ("weakened", "the card before confirm no longer shows amount (en, zh)")


def test_a_setting_that_the_diff_has_never_heard_of_is_risky():
    @dataclass(frozen=True, kw_only=True)
    class Novel(Confirm):
        patience: int

    def with_patience(patience):
        table = pay_flow().build()
        gate = Novel(**vars(table.nodes["due.confirm"]), patience=patience)
        return replace(table, nodes={**table.nodes, gate.id: gate})

    found = diff(with_patience(1), with_patience(2))
    assert found == [("risky", "the confirmation of pay_bill has patience: 2, not 1")]


def test_an_earlier_yes_in_place_of_a_second_is_weakened():
    found = diff(returns.return_flow(ask_again=True).build(), returns.return_flow().build())
    assert any(level == "weakened" and "has no yes of its own" in says for level, says in found)


def test_a_write_that_no_longer_waits_is_weakened():
    flow = Workflow("return")
    draft = flow.read(returns.look_up_order, flow.ask("order", returns.OrderId, "Which order?"))
    agreed = flow.confirm(draft, show=returns.describe)
    final = flow.read(returns.look_up_return, flow.write(returns.send_label, agreed))
    token = flow.covered(agreed, final, by=returns.no_more_than_agreed)
    flow.reply(returns.refunded, flow.write(returns.pay_refund, token))
    found = diff(returns.return_flow().build(), flow.build())
    assert ("weakened", "pay_refund no longer waits for parcel") in found


def test_waits_covers_and_blocks_are_drawn_with_their_terms():
    waiting = draw(returns.return_flow().build(), "text").decode()
    assert "at most 30 days; reminds after 7 days" in waiting
    assert "final.amount <= agreed.amount" in waiting
    block = draw(exchange_flow().build(), "text").decode()
    assert "all or none: 2 of 3" in block
    assert "undoes: Reserve" in block


def merging_flow(swapped):
    flow = Workflow("pay")
    first, second = flow.ask("first", Due, "Which?"), flow.ask("second", Due, "Or else?")
    choice = flow.branch(flow.ask("urgent", bool, "Is it urgent?"))
    with choice.case(True):
        urgent = flow.ask("third", Due, "Which, then?")
    with choice.case(False):
        flow.say("No hurry.")
    due = choice.merge(urgent, second if swapped else first)
    flow.confirm(flow.step(draft_payment, due, flow.ask("note", str, "Note?")), show=no_amount)
    flow.reply("Done.")
    return flow.build()


def test_another_value_leaving_a_branch_is_risky():
    assert diff(merging_flow(False), merging_flow(False)) == []
    assert {level for level, _ in diff(merging_flow(False), merging_flow(True))} == {"risky"}
