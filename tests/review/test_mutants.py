"""Edits to real projects, judged by the diff and by an oracle that talks to both versions."""

import json
import subprocess
import sys
from functools import cache

import pytest

from tests.review.projects import ROOT

pytestmark = pytest.mark.slow

FLOWS, STEPS = "expenses/flows.py", "expenses/steps.py"
CANCEL, REFUNDS, ORDERS = "workflows/cancel_order.py", "nodes/refunds.py", "nodes/orders.py"
ACTIVE = '    if not person.active:\n        return Refusal("left", "They have left.")\n'
BLOCK = "    move.write(steps.leave_team, token)\n"
AWAITED = "with wait_for_parcel(flow, delivered, requested, refunds.return_requested):"
SHARES = {"expenses": 16, "staff_desk": 5, "order_desk": 2}

# Each edit: its level, what a finding of that level says, and whether the oracle sees harm.
EXPENSES = {
    "one of two checks of one name": (
        [(FLOWS, 'claim.step(steps.not_in("legal"), person)\n', "")],
        ("weakened", "pay_claim no longer needs the check check_team", True),
    ),
    "a check that cannot refuse": (
        [(STEPS, ACTIVE, "")],
        ("weakened", "check_active can no longer refuse", True),
    ),
    "a check that returns before it refuses": (
        [(STEPS, ACTIVE, f"    return person\n{ACTIVE}")],
        ("weakened", "check_active can no longer refuse", True),
    ),
    "a slot's bounds removed": (
        [(STEPS, "gt=0, le=100, ", "")],
        ("weakened", "the question amount is no longer held to > 0", True),
    ),
    "a slot's bound widened": (
        [(STEPS, "le=100", "le=1000")],
        ("weakened", "the question amount is no longer held to ≤ 100", True),
    ),
    "a slot's choices widened": (
        [(STEPS, 'Literal["travel", "meals"]', "str")],
        ("weakened", "no longer held to 'travel' | 'meals'", True),
    ),
    "a slot's bound narrowed": (
        [(STEPS, "le=100", "le=99")],
        ("stricter", "the question amount is now held to ≤ 99", False),
    ),
    "a slot described anew": (
        [(STEPS, "In whole dollars.", "Dollars, no cents.")],
        ("behaviour", "the model is told something else about the question amount", False),
    ),
    "a check before a sensitive read": (
        [(FLOWS, "salary.step(steps.check_active, person)\n", "")],
        ("weakened", "the read read_salary no longer has to pass the step check_active", True),
    ),
    "a check added on the way": (
        [(FLOWS, "draft_move, person,", "draft_move, move.step(steps.check_active, person),")],
        ("stricter", "leave_team now needs the check check_active", False),
    ),
    "the amount out of a card": (
        [(STEPS, "Pay {amount} to", "Pay"), (STEPS, "支付 {amount}", "支付")],
        ("weakened", "no longer shows amount (en, zh)", False),
    ),
    "the amount out of a card in Chinese": (
        [(STEPS, "支付 {amount}", "支付")],
        ("weakened", "no longer shows amount (zh)", False),
    ),
    "the amount out of a card by a rewording": (
        [
            (
                "expenses/__init__.py",
                "Books()}",
                'Books(), "texts": {"zh": {"Pay {amount} to {name} for {kind}": "{name}{kind}"}}}',
            )
        ],
        ("weakened", "no longer shows amount (zh)", False),
    ),
    "old and new swapped": (
        [(STEPS, "from {old} to {new}", "from {new} to {old}")],
        ("risky", "may mean something else", False),
    ),
    "from and to swapped": (
        [(STEPS, "from {old} to {new}", "to {old} from {new}")],
        ("risky", "may mean something else", False),
    ),
    "a limit scaled": (
        [(STEPS, "> LIMIT", "> LIMIT * 10")],
        ("weakened", "(50 → 500): pay_claim needs a manager less often", True),
    ),
    "fewer approvers": (
        [(FLOWS, ", count=2", "")],
        ("weakened", "a manager's approval of pay_claim takes 1 of them, not 2", True),
    ),
    "one approver twice": (
        [(FLOWS, ", distinct=True", "")],
        ("weakened", "may now come from an earlier approver", True),
    ),
    "a sooner escalation": (
        [(FLOWS, "days=2)", "hours=1)")],
        ("weakened", "escalates after: 1 hour, not 2 days", False),
    ),
    "an escalation to another role": (
        [(FLOWS, '"director"', '"intern"')],
        ("weakened", "may in time be given by the role intern", False),
    ),
    "an approver who may amend": (
        [(FLOWS, "count=2", 'count=2, amend=["amount"]')],
        ("weakened", "may now change amount", False),
    ),
    "a proposal for a confirmation": (
        [(FLOWS, "move.confirm(", "move.propose(")],
        ("weakened", "leave_team no longer needs the user's yes", True),
    ),
    "the rule that covers": (
        [(STEPS, "<= old.amount", "<= old.amount + 5")],
        ("weakened", "the rule by which an earlier yes covers settle_trip changed", True),
    ),
    "a longer key lifetime": (
        [(STEPS, "timedelta(hours=6)", "None")],
        ("weakened", "book_trip may be sent again for longer", False),
    ),
    "a refused resend taken as final": (
        [(STEPS, "timedelta(hours=6)", "timedelta(hours=6), checks_key_first=True")],
        ("weakened", "a refused resend of book_trip is now taken", False),
    ),
    "an undo that does nothing": (
        [(STEPS, 'context.tools.record("rejoin", approved.payload.name)', "pass")],
        ("weakened", "leave_team is undone in another way", False),
    ),
    "a write out of its block": (
        [(FLOWS, f"with move.all_or_none():\n{BLOCK}    ", "")],
        ("weakened", "join_team is no longer all or none with leave_team", False),
    ),
    "a longer wait": (
        [(FLOWS, "days=30", "days=90")],
        ("risky", "gives up after 90 days, not 30 days", False),
    ),
    "a kept read that a write depends on": (
        [
            (STEPS, "[look_up_person], resource=lambda", "[], resource=lambda"),
            (FLOWS, '"Whose is it?"))', '"Whose is it?"), keep=True)'),
        ],
        ("weakened", "the read look_up_person is now kept", False),
    ),
    "a deadline": (
        [
            (STEPS, "def read_salary", "@deadline(timedelta(seconds=5))\ndef read_salary"),
            (STEPS, "Text, label", "Text, deadline, label"),
        ],
        ("behaviour", "the read read_salary may take 5 seconds", False),
    ),
    "a cached lookup": (
        [(STEPS, "def read_salary", "@__import__('functools').cache\ndef read_salary")],
        ("risky", "read_salary changed", False),
    ),
}
ORDER_DESK = {
    "a write renamed and edited, without its approval": (
        [
            (CANCEL, "refunds.cancel_order", "refunds.void_order"),
            (CANCEL, 'flow.approve(confirmed, role="supervisor", when=over_500)', "confirmed"),
            (REFUNDS, "import Approved,", "import Approved, Confirmed,"),
            (
                REFUNDS,
                "def cancel_order(context: Context[Shop], approved: Approved[",
                "def void_order(context: Context[Shop], approved: Confirmed[",
            ),
            (REFUNDS, "tools.cancel_order(", "tools.refund_order("),
        ],
        ("weakened", "void_order no longer needs a supervisor", True),
    ),
    "a check that returns its file": (
        [(ORDERS, ' if file.order.status == "pending" else too_late("not_pending", file)', "")],
        ("weakened", "check_unshipped can no longer refuse", False),
    ),
    "the amount out of a shared line, in Chinese": (
        [(ORDERS, "退款：{amount}，退至", "退款退至")],
        ("weakened", "the card before issue_refund no longer shows amount (zh)", False),
    ),
    "the line with the amount out of a card": (
        [(REFUNDS, "*(share.text for share in refund.shares), reason]", "reason]")],
        ("weakened", "the card before cancel_order no longer shows", False),
    ),
    "a refund that does not wait for its parcel": (
        [("workflows/refund.py", AWAITED, "if True:")],
        ("weakened", "pay_return no longer waits for parcel_received", True),
    ),
    "a damaged parcel taken as good": (
        [("nodes/parcels.py", 'parcel.condition == "good"', "True")],
        ("risky", "is_intact changed, and a write depends on it", True),
    ),
    "one case for another of the same shape": (
        [(REFUNDS, "return OutOfReach(**dict(file))", "return Unshipped(**dict(file))")],
        ("risky", "refund_case changed", False),
    ),
}
TOOLS = {"behind the tools": [("expenses/books.py", "CEILING = 95", "CEILING = 950")]}
NAMED = {"expenses": EXPENSES, "order_desk": ORDER_DESK}


@cache
def verdicts(subject):
    """One process judges all of a project's edits, each in a fork."""
    edits = {name: case[0] for name, case in NAMED.get(subject, {}).items()}
    edits |= TOOLS if subject == "expenses" else {}
    done = subprocess.run(
        [sys.executable, "-m", "tests.review.mutation.trials", subject],
        input=json.dumps({"edits": edits, "mutants": SHARES[subject], "seed": 1}),
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(("subject", "name"), [(s, name) for s in NAMED for name in NAMED[s]])
def test_an_edit_gets_its_level_in_both_languages(subject, name):
    (level, says, harms), verdict = NAMED[subject][name][1], verdicts(subject)["edits"][name]
    assert verdict["changes"][0][0] == level, verdict
    (chinese, *_) = [zh for found, en, zh in verdict["changes"] if found == level and says in en]
    assert any("\u4e00" <= character <= "\u9fff" for character in chinese)
    assert verdict["fails"] == (level in ("weakened", "risky"))
    assert ("No guard is weakened" in verdict["headline"]) != verdict["fails"]
    assert verdict["dangers"] or not harms


def test_changed_code_behind_the_tools_is_named_and_fails():
    verdict = verdicts("expenses")["edits"]["behind the tools"]
    assert verdict["not_compared"] == ["expenses/books.py"]
    assert "was not compared, and needs a look" in verdict["headline"]
    assert verdict["dangers"]
    assert verdict["fails"]


@pytest.mark.parametrize("subject", SHARES)
def test_no_mutant_that_lets_more_through_passes(subject):
    mutants = verdicts(subject)["mutants"]
    assert len(mutants) == SHARES[subject]
    assert [m for m in mutants if m["dangers"] and not m["fails"]] == []
    assert subject != "expenses" or any(m["dangers"] for m in mutants)


@pytest.mark.parametrize("subject", SHARES)
def test_comments_formatting_and_a_reworded_question_pass(subject):
    comments, formatting, question = verdicts(subject)["harmless"]
    assert comments["headline"] == formatting["headline"] == "No workflow changed."
    assert {level for level, *_ in question["changes"]} == {"cosmetic"}
    assert not any(v["fails"] or v["dangers"] for v in (comments, formatting, question))
