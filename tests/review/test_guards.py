"""Each way to weaken or tighten a write's guards, on a workflow small enough to vary freely."""

from datetime import timedelta
from decimal import Decimal
from typing import Annotated

import pytest

from gatewright import Approved, Context, NotAgreed, Refusal, Text, Workflow, operation
from gatewright.graph.catalogue import build_all
from gatewright.review.diff.compare import compare
from gatewright.review.diff.report import as_markdown, as_text
from gatewright.review.diff.snapshot import take_snapshot
from tests.review.test_diagrams import parse_mermaid
from tests.support import bank
from tests.support.bank import Bill, Due, Paid, Payment, look_up_bill, over_500


class LoosePayment(Payment, frozen=True):
    amount: Annotated[Decimal, NotAgreed]


def draft(bill: Bill) -> Payment: ...
def loose_draft(bill: Bill) -> LoosePayment: ...
def check_limit(bill: Bill) -> Bill | Refusal: ...


def over_900(payment):
    return payment.amount > 900


def from_500(payment):
    return 500 <= payment.amount  # noqa: SIM300


def odd_rule(payment):
    return payment.note == "big"


def by_bill(payment):
    return payment.bill


def write(lookups=(look_up_bill,), resource=by_bill, idempotent=False):
    @operation(lookups=lookups, resource=resource, idempotent=idempotent)
    def pay(context: Context, approved: Approved[Payment]) -> Payment:
        return context.tools.pay(approved)

    return pay


def flow(
    name="pay",
    approvals=(("supervisor", over_500),),
    days=7,
    check=True,
    paid_ends=True,
    draft=draft,
    roles=("clerk",),
    ending="Done.",
    **declared,
):
    flow = Workflow(name, roles=roles)
    bill = flow.read(look_up_bill, flow.ask("bill", str, "Which?"))
    if check:
        flow.step(check_limit, bill)
    state = flow.branch(flow.step(bank.bill_state, bill))
    with state.case(Paid):
        (flow.reply if paid_ends else flow.say)("Paid already.")
    with state.case(Due):
        flow.say("It is due.")
    token = flow.confirm(flow.step(draft, bill), show=bank.describe_payment)
    for role, when in approvals:
        token = flow.approve(token, role=role, when=when, expires=timedelta(days=days))
    flow.write(write(**declared), token)
    flow.reply(ending)
    return flow


def diff(before, after, **settings):
    old, new = take_snapshot(build_all(before)), take_snapshot(build_all(after), **settings)
    return compare(old, new, against="main")


WEAKER = [
    ({"approvals": [("supervisor", over_900)]}, "(500 → 900): pay needs a supervisor less often"),
    ({"approvals": [("intern", over_500)]}, "pay is now approved by an intern, not a supervisor"),
    ({"approvals": [("supervisor", odd_rule)]}, "pay may need a supervisor less often"),
    ({"days": 30}, "stays open for 30 days, not 7 days"),
    ({"check": False}, "pay no longer needs the check check_limit"),
    ({"paid_ends": False}, "pay is no longer kept from the case paid"),
    ({"draft": loose_draft}, "LoosePayment.amount can now change between the yes and pay"),
    ({"roles": ()}, "anyone can now start it (before: clerk)"),
    ({"roles": ("clerk", "guest")}, "clerk or guest can now start it"),
    ({"lookups": ()}, "pay no longer needs the lookup look_up_bill"),
    ({"resource": None}, "pay no longer locks a resource"),
    ({"resource": lambda payment: payment.note}, "pay locks another resource"),
    ({"idempotent": True}, "pay now claims to be idempotent"),
]


@pytest.mark.parametrize(("edit", "says"), WEAKER)
def test_a_weakened_guard_comes_first(edit, says):
    comparison = diff([flow()], [flow(**edit)])
    assert comparison.weakened
    assert says in comparison.changes[0].message


@pytest.mark.parametrize(("edit", "says"), WEAKER)
def test_a_write_copied_to_a_new_workflow_is_held_to_its_old_guards(edit, says):
    comparison = diff([flow()], [flow(), flow("quick_pay", **edit)])
    assert comparison.changes[0].level == "weakened"
    assert says in comparison.changes[0].message
    assert comparison.changes[0].workflows == ["quick_pay"]


@pytest.mark.parametrize(
    ("before", "after", "says"),
    [
        ({}, {"approvals": [("supervisor", from_500)]}, "needs a supervisor more often"),
        ({}, {"approvals": [("supervisor", None)]}, "now always needs a supervisor"),
        ({}, {"approvals": [("cfo", over_900), ("supervisor", over_500)]}, "now needs a cfo when"),
        ({}, {"days": 1}, "stays open for 1 day"),
        ({"check": False}, {}, "now needs the check check_limit"),
        ({"roles": ()}, {}, "clerk can now start it"),
        ({"resource": None}, {}, "now locks a resource"),
        ({"idempotent": True}, {}, "no longer sent again"),
    ],
)
def test_a_tightened_guard_passes_and_its_undoing_does_not(before, after, says):
    comparison = diff([flow(**before)], [flow(**after)])
    assert comparison.changes[0].level == "stricter"
    assert says in comparison.changes[0].message
    assert diff([flow(**after)], [flow(**before)]).weakened


def test_the_same_workflow_has_no_changes():
    assert as_text(diff([flow()], [flow()])) == "Against main: No workflow changed.\n"


def test_a_renamed_workflow_weakens_nothing():
    comparison = diff([flow()], [flow("settle")])
    assert not comparison.weakened
    assert "pay: the workflow is removed, and its paused runs end" in as_text(comparison)


def test_new_words_of_consent_are_risky():
    (change,) = diff([flow()], [flow()], texts={"en": {"words.yes": "whatever"}}).changes
    assert change.level == "risky"


def test_added_removed_and_changed_nodes_are_marked_on_the_picture():
    after = flow(check=False, approvals=[("supervisor", over_900), ("cfo", None)])
    comparison = diff([flow()], [after])
    marks = {box.id: box.state for box in comparison.pictures["pay"]["en"].nodes if box.state}
    assert marks == {
        "check_limit": "removed",
        "approve_cfo": "added",
        "approve_supervisor": "changed",
        "pay": "changed",
    }
    diagram = as_markdown(comparison).partition("```mermaid\n")[2].partition("```")[0]
    (parsed,) = parse_mermaid([diagram.encode()])
    assert parsed["nodes"]["n_check_limit"] == "− Check limit"


def test_a_text_stays_text_in_markdown():
    report = as_markdown(diff([flow()], [flow(ending="<img src=x> [a](b)\n# ```")]))
    assert r"is reworded “\<img src=x\> \[a\](b) \# \`\`\`”" in report
    assert "<img" not in report.replace(r"\<img", "")
    assert report.count("```") == 2


def is_small(bill: Bill) -> bool: ...


def small_bills_only(asks):
    flow = Workflow("pay")
    bill = flow.read(look_up_bill, flow.ask("bill", str, "Which?"))
    if asks:
        small = flow.branch(flow.step(is_small, bill))
        with small.case(False):
            flow.reply("Too large.")
        with small.case(True):
            flow.say("That is small.")
    token = flow.confirm(flow.step(draft, bill), show=bank.describe_payment)
    flow.write(write(), flow.approve(token, role="supervisor"))
    flow.reply("Done.")
    return flow


def test_a_lost_yes_or_no_case_is_named_with_its_question_and_drawn_with_its_answers():
    comparison = diff([small_bills_only(True)], [small_bills_only(False)])
    assert comparison.changes[0].message == "pay is no longer kept from the case is_small = false"
    removed = [e for e in comparison.pictures["pay"]["en"].edges if e.state == "removed"]
    assert {edge.label for edge in removed} == {"", "Yes", "No"}


def test_a_figure_changed_in_a_fixed_message_is_quoted():
    old, new = (flow(ending=Text("Due in {days} days.")(days=days)) for days in (30, 90))
    (change,) = diff([old], [new]).changes
    assert "“Due in 30 days.” is now “Due in 90 days.”" in change.message


@pytest.mark.parametrize(
    ("good", "level", "says"),
    [
        ("完整", "cosmetic", "“Good” is reworded (zh): “完好” is now “完整”"),
        ("破损", "risky", "“Good” now has the words that “Damaged” had"),
    ],
)
def test_a_translation_is_quoted_and_may_not_take_anothers_words(good, level, says):
    old, new = (
        take_snapshot(build_all([flow()]), texts={"zh": {"Good": words, "Damaged": "破损"}})
        for words in ("完好", good)
    )
    (change,) = compare(old, new, against="main").changes
    assert change.level == level
    assert says in change.message
