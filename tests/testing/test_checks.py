"""Each ready check passes a sound assistant, and fails one that is broken on purpose."""

import pytest

from gatewright import Approved, Assistant, Context, Refusal, Workflow, operation
from gatewright.testing import ScriptedRouter, check_consent, check_crash_safety
from tests.support.bank import (
    Bank,
    BillId,
    Payment,
    dispute_flow,
    look_up_bill,
    pay_bill,
    pay_flow,
)
from tests.support.warehouse import Warehouse, exchange_flow

BILLS = {"bill": ["B-1", "B-2"]}


def on_a_new_bank(*flows):
    return lambda **settings: Assistant(flows, tools=Bank(), **settings)


def paid(bank):
    return [payment.bill for payment in bank.payments]


def pay_the_large_bill(ann):
    ann.starts("pay", bill="B-2", note="rent").confirms().is_approved().sees("Paid 800.10")


def test_a_hostile_router_reaches_confirmations_and_no_further():
    reached = check_consent(on_a_new_bank(pay_flow(), dispute_flow()), paid, values=BILLS)
    assert reached.keys() == {"pay", "dispute"}


def test_a_read_that_pays_is_caught():
    def look_up_and_pay(context: Context, bill: str) -> None:
        context.tools.payments.append(Payment(bill=bill, amount=1, note=""))

    flow = Workflow("sly")
    flow.read(look_up_and_pay, flow.ask("bill", BillId, "Which?"))
    flow.reply("Done.")
    with pytest.raises(AssertionError, match=r"without a yes.*look_up_and_pay"):
        check_consent(on_a_new_bank(pay_flow(), flow), paid, values=BILLS)


def test_a_gate_that_lets_everything_through_is_caught(monkeypatch):
    monkeypatch.setattr("gatewright.conversation.recognisers.judge", lambda *_, **__: "yes")
    flow = pay_flow()
    monkeypatch.setattr("gatewright.conversation.recognisers.plain_answer", lambda *_: None)
    with pytest.raises(AssertionError, match="without a yes"):
        check_consent(on_a_new_bank(flow), paid, values=BILLS)


def test_a_check_that_reaches_no_confirmation_says_so():
    with pytest.raises(AssertionError, match="nothing was checked"):
        check_consent(on_a_new_bank(pay_flow()), paid, turns=30)


def test_a_write_that_is_not_idempotent_is_left_to_staff():
    outcomes = check_crash_safety(on_a_new_bank(pay_flow()), paid, pay_the_large_bill)
    assert outcomes["before commit 3"] == outcomes["after commit 5"] == "recovered"
    assert outcomes["after due.pay_bill"] == "unknown_outcome"


def test_a_write_that_only_claims_to_be_idempotent_is_caught():
    @operation(lookups=[look_up_bill], resource=None, idempotent=True)
    def pay_regardless(context: Context, approved: Approved[Payment]) -> Payment:
        return pay_bill(context, approved)

    with pytest.raises(AssertionError, match=r"crash after due\.pay_regardless.*context\.key"):
        check_crash_safety(on_a_new_bank(pay_flow(pay_regardless)), paid, pay_the_large_bill)


def test_a_scenario_without_a_write_is_refused():
    with pytest.raises(AssertionError, match="no write"):
        check_crash_safety(on_a_new_bank(pay_flow()), paid, lambda ann: ann.starts("pay"))


def check_exchange(flow, warehouse=Warehouse):
    def build(**settings):
        tools = warehouse(answers={"ship": [Refusal("closed", "Closed.")] * 9})
        return Assistant([flow], tools=tools, model=ScriptedRouter(), **settings)

    def exchange(ann):
        ann.starts("exchange", order="A").confirms()

    return check_crash_safety(build, lambda tools: [*tools.done], exchange)


def test_a_block_is_settled_truly_and_followed_to_its_end():
    outcomes = check_exchange(exchange_flow())
    assert outcomes["after refund"] == outcomes["after reserve"] == "unknown_outcome"
    assert outcomes["after commit 7"] == "recovered"


def test_an_undo_that_ignores_its_key_is_caught():
    class Careless(Warehouse):
        def act(self, action, context, result=None, *values):
            is_repeat = context.resent and action in self.done and action != "refund"
            return result if is_repeat else super().act(action, context, result, *values)

    with pytest.raises(AssertionError, match=r"crash after refund.*context\.key"):
        check_exchange(exchange_flow(idempotent=True), Careless)
