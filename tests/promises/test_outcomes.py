"""Writes that are refused, that give no answer, and that follow another write."""

import pytest

from gatewright import Approved, Confirmed, Context, Refusal, Workflow, label, operation
from gatewright.errors import Conflict, NotAllowed, RequestClosed
from gatewright.routing import Cancel, SetSlot
from tests.support.bank import Payment, dispute_flow, look_up_bill, pay_flow


def paying(desk, *answers, idempotent=False):
    """Deploys a write that gives these answers in turn, and returns the keys it is sent."""
    keys, answers = [], iter(answers)

    @label("Pay the bill")
    @operation(lookups=[look_up_bill], resource=lambda payment: payment.bill, idempotent=idempotent)
    def pay_bill(context: Context, approved: Approved[Payment]) -> Payment | Refusal:
        assert context.resent == (context.key in keys)
        keys.append(context.key)
        answer = next(answers, approved.payload)
        if isinstance(answer, Exception):
            raise answer
        return answer

    desk.deploy(pay_flow(write=pay_bill))
    desk.start(bill="B-1", note="rent")
    return keys


def resolve(desk, turn, happened, actor="lead"):
    (request,) = turn.pending
    return desk.assistant.resolve(request.id, happened=happened, actor=actor, roles=["supervisor"])


def test_a_definite_refusal_is_a_normal_reply(desk):
    keys = paying(desk, Refusal("closed", "The bank is closed."))
    turn = desk.send("yes")
    assert (turn.replies, turn.writes, turn.pending) == (["The bank is closed."], [], [])
    assert (len(keys), desk.bank.mails) == (1, [])


def test_a_timeout_is_never_sent_again_and_the_user_is_told_the_truth(desk):
    keys = paying(desk, TimeoutError("secret host name"))
    turn = desk.send("yes")
    (unknown,) = desk.assistant.pending()
    assert (unknown.kind, unknown.payload["amount"]) == ("unknown_outcome", "80.00")
    assert keys[0] in unknown.text
    assert "can't tell whether" in turn.replies[0] and "secret" not in str(turn)

    desk.wait(days=400)
    desk.assistant.recover()
    assert "can't tell whether" in desk.send("yes").replies[0]
    for command in (Cancel(), SetSlot("note", "food")):
        assert "sent already" in desk.send("change it", command).replies[0]
    assert len(keys) == 1 and desk.assistant.pending() == [unknown]


@pytest.mark.parametrize(("happened", "said"), [(True, "was done"), (False, "was not done")])
def test_an_unknown_outcome_blocks_its_resource_until_staff_resolve_it(desk, happened, said):
    keys = paying(desk, TimeoutError())
    turn = desk.send("yes")

    def try_elsewhere():
        desk.assistant.start("d", "pay", {"bill": "B-1", "note": "again"}, user="ann")
        return desk.assistant.send("d", "yes", user="ann")

    assert "still being checked" in try_elsewhere().replies[0] and len(keys) == 1
    with pytest.raises(NotAllowed):
        resolve(desk, turn, happened, actor="ann")
    with pytest.raises(Conflict, match="no known outcome"):
        desk.assistant.erase("c")

    settled = resolve(desk, turn, happened)
    assert said in settled.replies[0] and len(settled.writes) == happened and len(keys) == 1
    assert resolve(desk, turn, happened) == settled
    with pytest.raises(RequestClosed):
        resolve(desk, turn, not happened)
    assert len(try_elsewhere().writes) == 2


def test_an_idempotent_write_is_sent_again_with_its_key_and_reports_one_receipt(desk):
    keys = paying(desk, TimeoutError(), TimeoutError(), idempotent=True)
    assert "won't be done twice" in desk.send("yes").replies[0]
    desk.bank.change("B-1", status="paid")
    (turn,) = desk.assistant.recover()
    assert turn.replies == ["Paid 80.00 for B-1."]
    assert keys == [turn.writes[0].key] * 3 and desk.assistant.recover() == []


def test_the_next_message_recovers_by_itself(desk):
    paying(desk, TimeoutError(), TimeoutError(), idempotent=True)
    desk.send("yes")
    assert desk.send("yes").replies == [
        "Paid 80.00 for B-1.",
        "Nothing is waiting for your answer.",
    ]


def test_resends_are_spaced_out_and_counted(desk):
    keys = paying(desk, *[TimeoutError()] * 99, idempotent=True)
    desk.send("yes")
    sent = []
    for minutes in (0, 3, 10, 15, 600):
        desk.wait(minutes=minutes)
        for _ in range(3):
            desk.assistant.recover()
        sent.append(len(keys))
    assert sent == [4, 5, 5, 6, 6]
    assert [request.kind for request in desk.assistant.pending()] == ["unknown_outcome"]


def test_a_write_in_doubt_whose_workflow_is_removed_goes_to_staff(desk):
    paying(desk, TimeoutError(), TimeoutError(), idempotent=True)
    desk.send("yes")
    desk.deploy(dispute_flow())
    (turn,) = desk.assistant.recover()
    assert resolve(desk, turn, True).replies[0].endswith("was done: Pay the bill")


@pytest.mark.parametrize("second", [Refusal("closed", "The archive is closed."), TimeoutError()])
def test_when_a_second_write_fails_the_reply_says_what_was_done(desk, second):
    @operation(lookups=[look_up_bill], resource=lambda bill: bill.id, idempotent=False)
    def settle(context: Context, token: Confirmed) -> None:
        context.tools.payments.append(token.payload)

    @operation(lookups=[look_up_bill], resource=lambda bill: bill.id, idempotent=False)
    def archive(context: Context, token: Confirmed) -> Refusal | None:
        if isinstance(second, Exception):
            raise second
        return second

    flow = Workflow("pay", use_when="Paying.")
    bill = flow.ask("bill", str, "Which?")
    for write in (settle, archive):
        flow.write(write, flow.confirm(flow.read(look_up_bill, bill), show=repr))
    flow.reply("Both done.")
    desk.deploy(flow)
    desk.start(bill="B-1")
    desk.send("yes")
    turn = desk.send("yes")
    assert "This was done: Settle." in turn.replies and "Both done." not in turn.replies
    assert len(desk.bank.payments) == 1
