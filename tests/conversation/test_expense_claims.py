"""A workflow from another field, with a number, an enum, free text and two approvals."""

from decimal import Decimal
from enum import Enum

import pytest

from gatewright import Approved, Assistant, Context, Text, Workflow, operation
from gatewright.testing import Dialogue


class Kind(Enum):
    AIR_TRAVEL = "air"
    MEALS = "meals"


def draft(amount: Decimal, kind: Kind, receipt: str) -> tuple[Decimal, Kind, str]:
    return amount, kind, receipt


def describe(claim):
    text = Text("Claim {a} for {k}, receipt {r}", fr="Rembourser {mistyped}")
    return text(**dict(zip("akr", claim, strict=True)))


@operation(lookups=[], resource=None, idempotent=False)
def pay(context: Context, approved: Approved[tuple[Decimal, Kind, str]]) -> None:
    context.tools.append(approved.payload)


@pytest.fixture
def paid():
    return []


@pytest.fixture
def employee(tmp_path, paid):
    flow = Workflow("claim", use_when="Claiming an expense.", examples=["reimburse me", "我要报销"])
    amount, kind = flow.ask("amount", Decimal, "How much?"), flow.ask("kind", Kind, "What kind?")
    claim = flow.step(draft, amount, kind, flow.ask("receipt", str, "Receipt number?"))
    managed = flow.approve(flow.confirm(claim, show=describe), role="manager")
    flow.write(pay, flow.approve(managed, role="finance"))
    flow.reply("Paid.")
    settings = {"model": "embedded", "texts": {"zh": {"Air travel": "机票"}}}
    with Assistant([flow], tools=paid, db=tmp_path / "state.db", **settings) as assistant:
        yield Dialogue(assistant)


@pytest.mark.parametrize(
    "correction", ["actually make it 1300", "sorry, I meant $1,300.", "不对，改成１３００元"]
)
@pytest.mark.parametrize("given", [{}, {"receipt": "R-1"}], ids=["asked", "confirming"])
def test_a_number_is_corrected_without_its_name(employee, paid, correction, given):
    employee.starts("claim", amount=1200, kind="meals", **given).says(correction)
    if not given:
        employee.is_asked("receipt").says("R-1")
    employee.confirms().is_approved().is_approved()
    assert paid == [(1300, Kind.MEALS, "R-1")]


def test_a_correction_is_acknowledged_before_the_question_comes_again(employee):
    employee.starts("claim", amount=1200, kind="meals").says("change the amount to 900")
    assert employee.turn.replies == ["I have noted the change.", "Receipt number?"]


def test_a_bare_number_still_answers_the_question(employee):
    employee.starts("claim", amount=1200, kind="meals").says("1300")
    assert "Claim 1200 for meals, receipt 1300" in employee.turn.waiting.text


def test_an_enum_has_one_translation_for_its_menu_and_its_texts(employee):
    employee.says("我要报销").says("80").sees("1. 机票").says("机票").says("R-1")
    assert "for 机票" in employee.turn.waiting.text


def test_the_user_is_told_that_a_second_approval_follows(employee, paid):
    employee.starts("claim", amount=5, kind="meals", receipt="R-1").confirms()
    employee.sees("needs approval").is_approved().sees("needs one more approval")
    assert paid == []


def test_a_confirmation_with_an_unfilled_placeholder_is_not_shown(employee, caplog):
    slots = {"amount": 5, "kind": "meals", "receipt": "R-1"}
    turn = employee.assistant.start("c", "claim", slots, user="demo", language="fr")
    assert "something went wrong" in turn.replies[0]
    assert employee.assistant.pending(kind="confirmation") == []
    assert "needs mistyped" in caplog.text
