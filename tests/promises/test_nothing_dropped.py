"""Nothing is dropped in silence: not a yes, not a write's answer and not a notice."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from gatewright import Approved, Confirmed, Context, Refusal, Workflow, deadline, operation
from gatewright.conversation.frontend import FrontEnd
from gatewright.errors import Busy, StoreError
from tests.server.support import eventually
from tests.support.bank import Payment, dispute_flow, look_up_bill, pay_flow
from tests.support.desk import Desk

LEAD = {"actor": "lead", "roles": ["supervisor"]}


class Outage(dict):
    """Bills whose next lookups fail."""

    def __init__(self, bills, failures, refuses=False):
        super().__init__(bills)
        self.failures, self.refuses = failures, refuses

    def get(self, *arguments):
        if self.failures <= 0:
            return super().get(*arguments)
        self.failures -= 1
        if self.refuses:
            return Refusal("down", "The bank is down.", "retry")
        raise ConnectionError


def approve_during_an_outage(desk, failures, refuses=False):
    desk.start(bill="B-2", note="rent")
    asked = desk.send("yes")
    desk.bank.bills = Outage(desk.bank.bills, failures, refuses)
    return desk.approve(asked)


def recover_for_an_hour(desk):
    for _ in range(6):
        desk.assistant.recover()
        desk.wait(minutes=10)


def test_a_read_that_fails_once_after_a_yes_is_tried_again_in_that_turn(desk):
    assert len(approve_during_an_outage(desk, 1).writes) == 2
    assert desk.paid == [("B-2", "800.10")]


@pytest.mark.parametrize("refuses", [False, True])
def test_an_approved_payment_outlasts_a_short_outage(desk, refuses):
    assert "try again shortly" in approve_during_an_outage(desk, 4, refuses).replies[-1]
    assert desk.paid == []
    recover_for_an_hour(desk)
    assert (desk.paid, desk.assistant.pending()) == ([("B-2", "800.10")], [])


@pytest.mark.parametrize("again", [True, False])
def test_after_a_long_outage_staff_try_again_or_end_the_run(desk, again):
    approve_during_an_outage(desk, 100)
    recover_for_an_hour(desk)
    (request,) = desk.assistant.pending()
    assert "Look up the bill" in request.text and "800.10" in request.text
    desk.bank.bills.failures = 0
    desk.deploy(pay_flow(confirm="confirm", when=lambda payment: True))
    desk.wait(days=30)
    desk.send("yes")
    assert (desk.paid, desk.assistant.pending()) == ([], [request])

    desk.deploy(pay_flow())
    desk.assistant.decide(request.id, approve=again, **LEAD)
    assert desk.paid == ([("B-2", "800.10")] if again else [])
    assert not desk.assistant.conversations()[0].active


@pytest.mark.parametrize("held_by", ["an outage", "a suspension"])
def test_an_approved_payment_whose_workflow_is_removed_meanwhile_goes_to_staff(desk, held_by):
    if held_by == "a suspension":
        desk.assistant.suspend("pay", actor="lead")
    approve_during_an_outage(desk, 100 if held_by == "an outage" else 0)
    desk.deploy(dispute_flow())
    if held_by == "a suspension":
        desk.assistant.resume("pay", actor="lead")
    recover_for_an_hour(desk)
    (request,) = desk.assistant.pending()
    assert (request.kind, desk.paid) == ("handover", [])
    assert "800.10" in request.text and "a deploy has removed it" in request.text


def test_a_user_who_asks_meanwhile_is_told_of_the_delay(desk):
    approve_during_an_outage(desk, 100)
    assert "try again shortly" in desk.send("yes").replies[-1]


def test_a_retry_is_rechecked_like_any_write(desk):
    approve_during_an_outage(desk, 2)
    desk.bank.change("B-2", amount=900)
    desk.assistant.recover()
    assert desk.paid == [] and "900" in desk.assistant.waiting("c").text


def test_a_deploy_preview_does_not_say_that_a_failing_run_carries_on(desk):
    desk.start(bill="B-1", note="rent")
    desk.bank.bills = Outage(desk.bank.bills, 100)
    assert [run.outcome for run in FrontEnd(desk.assistant).preview_deploy()] == ["ends"]


def slow_payment(entered, release, refusal=None):
    @operation(lookups=[look_up_bill], resource=lambda payment: payment.bill, idempotent=False)
    def pay(context: Context, approved: Approved[Payment]) -> Payment | Refusal:
        entered.set()
        release.wait(20)
        return refusal or approved.payload.model_copy(update={"note": "receipt-77"})

    return pay


def late_answers(desk):
    history = desk.assistant.history("c")
    return [event.data["status"] for event in history if event.kind == "write_answered_late"]


@pytest.mark.parametrize(
    ("refusal", "resolved", "inbox"),
    [
        (None, None, ["unknown_outcome"]),
        (None, False, ["handover"]),
        (None, True, []),
        (Refusal("receipt-77", "No."), True, ["handover"]),
        (Refusal("receipt-77", "No."), False, []),
    ],
)
def test_an_answer_after_the_deadline_is_recorded_and_shown(desk, refusal, resolved, inbox):
    release = threading.Event()
    pay = slow_payment(threading.Event(), release, refusal)
    desk.deploy(pay_flow(deadline(timedelta(milliseconds=20))(pay)))
    desk.start(bill="B-1", note="rent")
    (unknown,) = desk.send("yes").pending
    if resolved is not None:
        desk.assistant.resolve(unknown.id, happened=resolved, **LEAD)
    release.set()
    assert eventually(lambda: late_answers(desk)) == ["refused" if refusal else "done"]
    pending = desk.assistant.pending()
    assert [request.kind for request in pending if "receipt-77" in request.text] == inbox
    assert len(pending) == len(inbox)


def test_an_answer_whose_commit_failed_is_shown_with_the_unknown_outcome(desk):
    entered, failures = threading.Event(), [Busy("Every connection is in use.")]
    desk.deploy(pay_flow(slow_payment(entered, entered)))
    desk.start(bill="B-1", note="rent")

    def commit(save, changes):
        if entered.is_set() and failures:
            raise failures.pop()
        save(changes)

    front = FrontEnd(desk.assistant)
    with front.intercept(commit=commit, call=lambda call, *arguments: call(*arguments)):
        with pytest.raises(StoreError, match="A write was sent"):
            desk.send("yes")
        eventually(lambda: late_answers(desk))
    desk.assistant.recover()
    (unknown,) = desk.assistant.pending(kind="unknown_outcome")
    assert "receipt-77" in unknown.text


def test_an_answer_whose_lock_was_lost_reaches_staff_who_settled_it(postgres, postgres_url):
    entered, release = threading.Event(), threading.Event()
    one, two = Desk(postgres_url), Desk(postgres_url)
    for desk in (one, two):
        desk.deploy(pay_flow(slow_payment(entered, release)))
    with one.assistant, ThreadPoolExecutor(1) as pool:
        one.start(bill="B-1", note="rent")
        paying = pool.submit(one.send, "yes")
        assert entered.wait(10)
        postgres.restart()
        with two.assistant:
            two.wait(minutes=1)
            (unknown,) = two.assistant.recover()[0].pending
            two.assistant.resolve(unknown.id, happened=False, **LEAD)
            release.set()
            assert isinstance(paying.exception(), StoreError)
            (handover,) = eventually(two.assistant.pending)
    assert handover.kind == "handover" and "receipt-77" in handover.text


def test_a_busy_resource_after_a_write_postpones_the_next_write(desk):
    @operation(lookups=[], resource=lambda bill: "first", idempotent=False)
    def first(context: Context, yes: Confirmed[str]) -> None:
        context.tools.mails.append("first")

    @operation(lookups=[], resource=lambda bill: "wallet", idempotent=False)
    def second(context: Context, yes: Confirmed[str]) -> None:
        context.tools.mails.append("second")

    flow = Workflow("both")
    bill = flow.ask("bill", str, "Which?")
    one, two = flow.confirm(bill, show=str), flow.confirm(bill, show=str)
    flow.write(first, one)
    flow.write(second, two)
    flow.reply("Done.")
    desk.deploy(flow, busy_timeout=0.05)
    desk.start("both", bill="B-1")
    desk.send("yes")
    with desk.assistant._services.store.lock("resource:wallet", 1):
        turn = desk.send("yes")
    assert [write.name for write in turn.writes] == desk.bank.mails == ["first"]
    assert desk.assistant.recover()[0].replies == ["Done."]
    assert desk.bank.mails == ["first", "second"]


def test_pruning_keeps_what_no_webhook_has_taken(desk):
    desk.start(bill="B-1", note="rent")
    desk.send("yes")
    desk.wait(days=2)
    assert desk.assistant.prune(timedelta(days=1)) == 1
    notices = FrontEnd(desk.assistant).notices.claim_notices(desk.now, timedelta(1), 9)
    assert [notice.type for notice in notices] == ["write.finished"] * 2


@pytest.mark.parametrize("name", ["a\0b", "cut \ud83d"])
def test_any_name_can_be_a_resource(desk, name):
    @operation(lookups=[look_up_bill], resource=lambda payment: name, idempotent=False)
    def pay(context: Context, approved: Approved[Payment]) -> Payment:
        context.tools.payments.append(approved.payload)
        raise TimeoutError

    desk.deploy(pay_flow(pay))
    for desk.conversation in ("first", "blocked"):
        desk.start(bill="B-1", note="rent")
        desk.send("yes")
    assert len(desk.paid) == len(desk.assistant.pending(kind="unknown_outcome")) == 1


def test_half_an_emoji_breaks_neither_a_turn_nor_a_transcript(desk):
    def where(context: Context) -> str | Refusal:
        return Refusal("lost", "Lost \ud83d")

    flow = Workflow("track")
    flow.reply(lambda where: where, flow.read(where))
    desk.deploy(flow)
    for said in (desk.start("track"), *desk.assistant.messages("c")):
        assert "Lost \ufffd" in said.model_dump_json()
