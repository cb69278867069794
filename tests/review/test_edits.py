"""Edits to a copy of the real order desk: how each is classed, and what it does to paused runs."""

import json
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from gatewright.conversation.frontend import FrontEnd
from gatewright.review.diff.compare import compare
from gatewright.review.diff.snapshot import Snapshot, take_snapshot
from tests.review.projects import copy_desk, edit, python
from tools.shop import SqliteShop
from workflows import assistant as order_desk

REFUND, REFUNDS, ORDERS = "workflows/refund.py", "nodes/refunds.py", "nodes/orders.py"
APPROVAL = 'flow.approve(confirmed, role="supervisor", when=over_500)'
CONFIRM, SUPERVISOR = "unshipped.confirm", "unshipped.approve_supervisor"
MANAGER = "unshipped.approve_manager"
WRITTEN, ENDS = ("carries_on", None), ("ends", None)
# Refunds of 299 and 800 that await the customer, and one of 800 that awaits a supervisor.
UNDISTURBED = {"small": WRITTEN, "large": ("carries_on", SUPERVISOR), "approval": WRITTEN}

NEW_WORKFLOW = """
from gatewright import Workflow
from nodes import delivery

goodwill = Workflow("goodwill", use_when="The user deserves a gift.")
customer = goodwill.read(delivery.look_up_customer)
goodwill.write(send_gift, goodwill.confirm(customer, show=delivery.describe_profile))
goodwill.reply("Sent.")
"""
NEW_WRITE = """
from gatewright import Confirmed, Context, operation
from tools import Customer

@operation(lookups=[], resource=None, idempotent=False)
def send_gift(context: Context, confirmed: Confirmed[Customer]) -> None: ...
"""


@dataclass
class Case:
    edits: list[tuple[str, str, str]]
    level: str
    says: str
    fates: dict[str, tuple[str, str | None]] = field(default_factory=dict)


# An approval that was due when the card was shown stays due, whatever a deploy drops or raises.
CASES = {
    "drop the approval": Case(
        [
            (REFUND, APPROVAL, "confirmed"),
            (REFUNDS, "import Approved,", "import Approved, Confirmed,"),
            (REFUNDS, "Approved[Refund]", "Confirmed[Refund]"),
        ],
        "weakened",
        "issue_refund no longer needs a supervisor",
    ),
    "raise the threshold's constant": Case(
        [(ORDERS, "APPROVAL_LIMIT = Decimal(500)", "APPROVAL_LIMIT = Decimal(900)")],
        "weakened",
        "the rule over_500 changed (APPROVAL_LIMIT: 500 → 900): issue_refund needs a supervisor",
    ),
    "lower the threshold's constant": Case(
        [(ORDERS, "APPROVAL_LIMIT = Decimal(500)", "APPROVAL_LIMIT = Decimal(200)")],
        "stricter",
        "issue_refund needs a supervisor more often",
        {"small": ("carries_on", SUPERVISOR)},
    ),
    "change the role": Case(
        [(REFUND, APPROVAL, APPROVAL.replace("supervisor", "manager"))],
        "weakened",
        "issue_refund is now approved by a manager, not a supervisor",
        {"large": ("carries_on", MANAGER), "approval": ("asked_again", MANAGER)},
    ),
    "add a second approval": Case(
        [(REFUND, APPROVAL, f'flow.approve({APPROVAL}, role="manager")')],
        "stricter",
        "issue_refund now needs a manager",
        {"small": ("carries_on", MANAGER), "approval": ("carries_on", MANAGER)},
    ),
    "add a write": Case(
        [
            ("workflows/__init__.py", "WORKFLOWS = [", f"{NEW_WRITE}{NEW_WORKFLOW}WORKFLOWS = ["),
            ("workflows/__init__.py", "WORKFLOWS = [", "WORKFLOWS = [goodwill,"),
        ],
        "risky",
        "a new write, send_gift, needs the user's yes and no approval",
    ),
    "change the amount": Case(
        [(REFUNDS, "amount=order.paid,", "amount=order.paid - 1,")],
        "risky",
        "draft_refund changed, and a write depends on it",
        dict.fromkeys(UNDISTURBED, ("asked_again", CONFIRM)),
    ),
    "remove the workflow": Case(
        [("workflows/__init__.py", "    refund.flow,\n", "")],
        "behaviour",
        "the workflow is removed, and its paused runs end",
        dict.fromkeys(UNDISTURBED, ENDS),
    ),
    "rename a gate": Case(
        [(REFUND, "show=refunds.describe_refund,", 'show=refunds.describe_refund, name="agree",')],
        "behaviour",
        "so paused runs are asked again",
        dict.fromkeys(UNDISTURBED, ("asked_again", "unshipped.agree")),
    ),
    "rename a node": Case(
        [
            (file, "draft_refund", "work_out_refund")
            for file in (REFUND, REFUNDS, "workflows/cancel_order.py")
        ],
        "cosmetic",
        "draft_refund is renamed work_out_refund",
    ),
    "reword a question": Case(
        [(REFUNDS, "What is the reason for the refund?", "Why a refund?")],
        "cosmetic",
        "“What is the reason for the refund?” is reworded “Why a refund?”",
    ),
    "reword a card": Case(
        [(REFUNDS, "Refund order {order} in full", "Charge order {order} in full")],
        "risky",
        "“Refund order {order} in full, which cancels it” is now "
        "“Charge order {order} in full, which cancels it”",
    ),
}


@pytest.fixture(scope="module")
def before(tmp_path_factory):
    """The desk as it is: its snapshot, and a folder with its shop and three paused runs."""
    folder = tmp_path_factory.mktemp("paused")
    shop = SqliteShop(folder / "shop.db")
    orders = {"small": "ORD-12345678", "large": "ORD-20000001", "approval": "ORD-20000001"}
    with order_desk(db=folder / "state.db", model="embedded", tools=shop) as assistant:
        for conversation, order in orders.items():
            slots = {"order_id": order, "reason": "too slow"}
            turn = assistant.start(conversation, "refund", slots, user="demo")
        assistant.decide(turn.waiting.id, approve=True, actor="demo")
    shop.close()
    return take_snapshot(assistant.workflows, texts=FrontEnd(assistant).texts), folder


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_an_edit_is_classed_rightly_and_its_forecast_comes_true(case, before, tmp_path):
    old, databases = before
    project = copy_desk(shutil.copytree(databases, tmp_path / "desk"))
    for change in case.edits:
        edit(project, *change)
    script = shutil.copy(Path(__file__).with_name("deploy.py"), project)
    report = json.loads(python(project, script).stdout)

    comparison = compare(old, Snapshot.model_validate(report["snapshot"]), against="main")
    worst = [c.message for c in comparison.changes if c.level == comparison.changes[0].level]
    assert comparison.changes[0].level == case.level, worst
    assert any(case.says in message for message in worst), worst
    assert comparison.weakened == (case.level == "weakened")

    fates = UNDISTURBED | case.fates
    assert {id: (r["outcome"], r["next_wait"]) for id, r in report["forecast"].items()} == fates
    for id, (outcome, node) in fates.items():
        happened = report["happened"][id]
        assert happened["written"] == (fates[id] == WRITTEN), id
        # A change inside a function shows at the recheck, so an approval may come first.
        waits = happened["waits"][-1:] if outcome == "asked_again" else happened["waits"]
        assert waits == ([node] if node else []), id
