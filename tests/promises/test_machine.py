"""Messages, decisions, corrections, expiry, restarts, crashes and deploys, in any order.

The backend notes each call that it gets. Each must have a yes for exactly its payload, from all
whom the definition of that moment needs, not yet spent and not since voided.
"""

from contextlib import suppress
from decimal import Decimal
from itertools import count

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from gatewright import Approved, Context, operation
from gatewright.errors import RequestClosed
from gatewright.routing import Cancel, Repeat, SetSlot, Start
from tests.support.bank import Payment, dispute_flow, look_up_bill, pay_flow
from tests.support.desk import Desk

BILLS = st.sampled_from(["B-1", "B-2"])
NOTES = st.sampled_from(["rent", "food"])
TEAMS = st.sampled_from([("supervisor",), ("auditor",), ("auditor", "supervisor")])
conversations = count()


class Died(BaseException):
    pass


def terms(payload):
    return payload["bill"], Decimal(payload["amount"]), payload["note"]


class Machine(RuleBasedStateMachine):
    def __init__(self, db, totals):
        super().__init__()
        self.desk, self.totals = Desk(db, f"c{next(conversations)}"), totals
        self.requests, self.sent, self.fate = {}, [], None

    def teardown(self):
        # Whatever has happened, press on to a write, so that every history is put to the test.
        if self.gates():
            self.approve_the_newest(4, None)
            self.each_write_has_one_live_yes_for_its_exact_payload()
        assistant = self.desk.assistant
        assistant.recover()
        for unknown in assistant.pending(kind="unknown_outcome"):
            assistant.resolve(unknown.id, happened=True, actor="lead", roles=["supervisor"])
        assistant.close()

    def take(self, call):
        with suppress(RequestClosed, Died):
            call()
        for event in self.desk.assistant.history(self.desk.conversation):
            if event.kind == "request_opened" and event.data["request"] not in self.requests:
                request = self.desk.assistant.request(event.data["request"])
                self.requests[request.id] = request

    @initialize(bill=BILLS, team=TEAMS)
    def begin(self, bill, team):
        self.deploy(team, 500, "confirm", True)
        self.ask(bill, "rent")

    @rule(
        team=TEAMS,
        limit=st.sampled_from([50, 500]),
        gate=st.sampled_from(["confirm", "agree"]),
        kept=st.sampled_from([True, True, True, False]),
    )
    def deploy(self, team, limit, gate, kept):
        @operation(lookups=[look_up_bill], resource=lambda payment: payment.bill, idempotent=False)
        def pay_bill(context: Context, approved: Approved[Payment]) -> Payment:
            payment = approved.payload
            roles = team if payment.amount > limit else ()
            self.sent.append((context.key, payment, roles, context.tools.bills[payment.bill]))
            self.totals.append(context.key)
            fate, self.fate = self.fate, None
            if fate:
                raise fate
            return payment

        flow = pay_flow(pay_bill, lambda payment: payment.amount > limit, team, gate)
        self.desk.deploy(*([flow] if kept else []), dispute_flow())

    @rule()
    def restart(self):
        self.desk.deploy(*self.desk.flows)
        self.take(self.desk.assistant.recover)

    @rule(bill=BILLS, note=NOTES)
    def ask(self, bill, note):
        self.take(lambda: self.desk.send(f"pay {bill}", Start("pay", {"bill": bill, "note": note})))

    @rule(
        command=st.builds(SetSlot, st.just("bill"), BILLS)
        | st.builds(SetSlot, st.just("note"), NOTES)
        | st.sampled_from([Cancel(), Repeat(), Start("dispute")])
    )
    def say_more(self, command):
        self.take(lambda: self.desk.send("about B-1 or B-2", command))

    @rule(word=st.sampled_from(["yes", "yes", "yes", "no"]))
    def type(self, word):
        self.take(lambda: self.desk.send(word, Repeat()))

    def gates(self):
        return [r for r in self.requests.values() if r.kind in ("confirmation", "approval")]

    def decide(self, request, approve):
        who = {"actor": "lead", "roles": [request.role]} if request.role else {"actor": "ann"}
        self.take(lambda: self.desk.assistant.decide(request.id, approve=approve, **who))

    @precondition(gates)
    @rule(data=st.data(), approve=st.booleans())
    def decide_any_request_ever_made(self, data, approve):
        self.decide(self.gates()[data.draw(st.integers(0, len(self.gates()) - 1))], approve)

    @precondition(gates)
    @rule(times=st.integers(1, 3), fate=st.sampled_from([None, None, TimeoutError(), Died()]))
    def approve_the_newest(self, times, fate):
        self.fate = fate
        for _ in range(times):
            self.decide(self.gates()[-1], True)

    @rule(bill=BILLS, amount=st.sampled_from(["80.00", "90", "800.10"]))
    def change_the_amount(self, bill, amount):
        self.desk.bank.change(bill, amount=Decimal(amount))

    @rule(hours=st.sampled_from([1, 25, 200]))
    def wait(self, hours):
        self.desk.wait(hours=hours)

    @invariant()
    def each_write_has_one_live_yes_for_its_exact_payload(self):
        assistant = self.desk.assistant
        events = assistant.history(self.desk.conversation)
        writes = {e.data["key"]: e for e in events if e.kind == "write_started"}
        voided = {event.data["request"] for event in events if event.kind == "voided"}
        spent = set()
        assert len({key for key, *_ in self.sent}) == len(self.sent)
        for key, payment, roles, bill in self.sent:
            assert payment.amount == bill.amount
            yeses = [assistant.request(id) for id in writes[key].data["requests"]]
            assert [yes.kind for yes in yeses].count("confirmation") == 1
            assert {yes.role for yes in yeses} >= set(roles)
            for yes in yeses:
                assert yes.status == "approved" and yes.closed_at < yes.expires_at
                assert yes.id not in spent | voided
                assert terms(self.requests[yes.id].payload) == terms(payment.model_dump())
                assert f"${payment.amount:.2f} for {payment.bill} ({payment.note})" in yes.text
                spent.add(yes.id)


def test_each_write_has_exactly_one_live_yes(db):
    writes = []
    run_state_machine_as_test(
        lambda: Machine(db, writes),
        settings=settings(
            max_examples=25,
            stateful_step_count=25,
            derandomize=True,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert len(writes) >= 5
