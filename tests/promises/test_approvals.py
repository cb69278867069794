"""Several votes, different people, counter-offers, escalation and proposals."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal
from threading import Barrier

import pytest

from gatewright import Approved, Assistant, Confirmed, Context, Workflow, operation
from gatewright.conversation.frontend import FrontEnd
from gatewright.errors import Conflict, DefinitionError, InvalidInput, NotAllowed, RequestClosed
from gatewright.routing import SetSlot, Start
from gatewright.testing import Dialogue
from tests.promises.test_covered import (
    at_most_a_tenth_more,
    bill_of,
    draft,
    fresh,
    holding,
    redraft,
)
from tests.support.bank import Payment, describe_payment, look_up_bill, pay_flow, receipt

DAY = timedelta(days=1)
LEAD = {"role": "lead"}


@operation(lookups=[look_up_bill], resource=bill_of, idempotent=False)
def pay(context: Context, token: Approved[Payment]) -> None:
    context.tools.payments.append(token.payload)
    context.tools.mails.append(token.approvers)


def less(old: Payment, new: Payment) -> bool:
    return 0 < new.amount < old.amount


OFFERS_LESS = {**LEAD, "amend": ["amount"], "amend_if": less}


def paying(*approvals, proposed=False):
    flow = Workflow("pay", use_when="Paying.")
    first = flow.propose if proposed else flow.confirm
    token = first(flow.step(draft, fresh(flow)), show=describe_payment)
    for options in approvals:
        token = flow.approve(token, **options)
    flow.write(pay, token)
    flow.reply(receipt, flow.payload(token))
    return flow


def ask_staff(desk, *approvals):
    desk.deploy(paying(*approvals))
    desk.start(bill="B-2")
    return desk.send("yes").pending[0]


def vote(desk, request, actor, approve=True, role="lead", **options):
    return desk.assistant.decide(request.id, approve=approve, actor=actor, roles=[role], **options)


def voters(request):
    return [vote.actor for vote in request.votes]


def test_a_count_needs_that_many_different_people(desk):
    request = ask_staff(desk, {**LEAD, "count": 2})
    first = vote(desk, request, "sue")
    assert vote(desk, request, "sue") == first and desk.paid == []
    (listed,) = desk.assistant.pending()
    assert (listed.id, listed.count, voters(listed)) == (request.id, 2, ["sue"])
    desk.deploy(*desk.flows)
    vote(desk, request, "bob")
    assert (desk.paid, desk.bank.mails) == ([("B-2", "800.10")], [("sue", "bob")])
    with pytest.raises(RequestClosed):
        vote(desk, request, "cal")
    assert FrontEnd(desk.assistant).statistics().gates == {"voted": 2}


@pytest.mark.parametrize("actor", ["sue", "bob"])
def test_one_rejection_ends_it(desk, actor):
    request = ask_staff(desk, {**LEAD, "count": 3})
    vote(desk, request, "sue")
    assert "not approved" in vote(desk, request, actor, False).replies[0]
    assert (desk.assistant.pending(), desk.paid) == ([], [])


@pytest.mark.parametrize(
    ("people", "count", "counted"), [(1, 2, 1), (4, 5, 4), (4, 4, 4), (8, 3, 3)]
)
def test_eight_racing_votes_count_each_person_once(desk, people, count, counted):
    request, barrier = ask_staff(desk, {**LEAD, "count": count}), Barrier(8)

    def race(number):
        with Assistant(
            desk.flows, tools=desk.bank, db=desk.db, model=desk.router, clock=desk.tick
        ) as worker:
            barrier.wait()
            try:
                worker.decide(request.id, approve=True, actor=f"p{number % people}", roles=["lead"])
            except RequestClosed:
                return False
        return True

    with ThreadPoolExecutor(8) as pool:
        accepted = sum(pool.map(race, range(8)))
    names = voters(desk.assistant.request(request.id))
    assert len(names) == len(set(names)) == counted and accepted == counted * 8 // people
    assert desk.bank.mails == ([tuple(names)] if counted == count else [])
    assert [e.data["by"] for e in desk.assistant.history("c") if e.kind == "voted"] == names


def test_votes_are_void_when_the_payload_changes(desk):
    vote(desk, ask_staff(desk, {**LEAD, "count": 2}), "sue")
    desk.send("the other bill", SetSlot("bill", "B-1"))
    assert voters(desk.send("yes").pending[0]) == []


def test_a_deploy_can_raise_a_count_under_a_paused_run_but_not_lower_it(desk):
    request = ask_staff(desk, LEAD)
    desk.deploy(paying({**LEAD, "count": 2}))
    (request,) = vote(desk, request, "sue").pending
    desk.deploy(paying(LEAD))
    with pytest.raises(Conflict, match="counted already"):
        vote(desk, request, "sue")
    assert desk.paid == []
    vote(desk, request, "bob")
    assert desk.bank.mails == [("sue", "bob")]


def test_distinct_bars_whoever_approved_earlier(desk):
    request = ask_staff(desk, LEAD, {"role": "finance", "distinct": True})
    (second,) = vote(desk, request, "sue").pending
    assert second.barred == ["sue"]
    with pytest.raises(NotAllowed):
        vote(desk, second, "sue", role="finance")
    vote(desk, second, "bob", role="finance")
    assert desk.bank.mails == [("sue", "bob")]


def test_who_approved_is_left_out_of_comparisons():
    assert Approved(1, approvers=("sue",)) == Approved(1)


def test_a_counter_offer_runs_only_when_the_user_agrees_to_it(desk):
    request = ask_staff(desk, OFFERS_LESS)
    assert [(f.name, f.type, f.value) for f in request.fields] == [("amount", "number", "800.10")]
    turn = vote(desk, request, "sue", amend={"amount": "300"}, reason="It was used.")
    assert vote(desk, request, "sue", amend={"amount": "300"}) == turn
    assert "$300.00" in turn.waiting.text and "It was used." in turn.replies[1]
    assert (desk.assistant.request(request.id).status, desk.paid) == ("amended", [])
    desk.deploy(*desk.flows)
    assert desk.assistant.decide(turn.waiting.id, approve=True, actor="ann").replies == [
        "Paid 300 for B-2."
    ]
    assert (desk.paid, desk.bank.mails) == ([("B-2", "300")], [("sue",)])


def test_the_user_can_turn_a_counter_offer_down(desk):
    vote(desk, ask_staff(desk, OFFERS_LESS), "sue", amend={"amount": 300})
    assert desk.send("no").ended[0].outcome == "declined" and desk.paid == []


def test_a_bad_amendment_changes_nothing(desk):
    request = ask_staff(desk, OFFERS_LESS)
    for amount in ("900", "-1", "lots", "NaN", "1e-999990", None):
        with pytest.raises(InvalidInput):
            vote(desk, request, "sue", amend={"amount": amount})
    with pytest.raises(InvalidInput, match="Only these can: amount"):
        vote(desk, request, "sue", amend={"bill": "B-1"})
    with pytest.raises(InvalidInput):
        vote(desk, request, "sue", False, amend={"amount": "1"})
    assert desk.assistant.pending() == [request]
    vote(desk, request, "sue", amend={"amount": "800.1"})
    assert desk.paid == [("B-2", "800.10")]


def test_a_user_cannot_amend_their_own_card(desk):
    desk.deploy(paying(OFFERS_LESS))
    card = desk.start(bill="B-2").waiting
    with pytest.raises(InvalidInput):
        desk.assistant.decide(card.id, approve=True, actor="ann", amend={"amount": "1"})


def test_only_the_amenders_vote_stands(desk):
    request = ask_staff(desk, {"role": "clerk"}, {**OFFERS_LESS, "count": 2})
    (request,) = vote(desk, request, "cal", role="clerk").pending
    vote(desk, request, "bob")
    vote(desk, request, "sue", amend={"amount": "300"})
    (request,) = desk.send("yes").pending
    assert (request.role, request.payload["amount"]) == ("clerk", "300")
    (request,) = vote(desk, request, "cal", role="clerk").pending
    assert voters(request) == ["sue"]
    vote(desk, request, "dee")
    assert (desk.paid, desk.bank.mails) == ([("B-2", "300")], [("cal", "sue", "dee")])


def test_an_amenders_vote_is_not_a_second_approval_of_their_own(desk):
    request = ask_staff(desk, {"role": "clerk"}, {**OFFERS_LESS, "distinct": True})
    (request,) = vote(desk, request, "cal", role="clerk").pending
    vote(desk, request, "sue", amend={"amount": "300"})
    (request,) = vote(desk, desk.send("yes").pending[0], "sue", role="clerk").pending
    assert (voters(request), request.barred, desk.paid) == ([], ["sue"], [])


def test_a_counter_offer_is_void_if_its_draft_changes(desk):
    vote(desk, ask_staff(desk, OFFERS_LESS), "sue", amend={"amount": "300"})
    desk.bank.change("B-2", amount=Decimal(700))
    assert "$700.00" in desk.send("yes").waiting.text
    assert (voters(desk.send("yes").pending[0]), desk.paid) == ([], [])


def test_after_its_time_a_second_role_can_list_and_decide(desk):
    request = ask_staff(desk, {**LEAD, "escalate": (DAY, "manager")})
    assert (request.escalation.role, request.escalation.reached) == ("manager", False)
    desk.wait(hours=23)
    assert desk.assistant.recover() == desk.assistant.pending(role="manager") == []
    with pytest.raises(NotAllowed):
        vote(desk, request, "max", role="manager")
    desk.wait(hours=2)
    (turn,) = desk.assistant.recover()
    assert desk.assistant.recover() == [] and turn.pending[0].escalation.reached
    for filters in ({"role": "manager"}, LEAD, {"role": "manager", "conversation": "c"}):
        assert desk.assistant.pending(**filters) == turn.pending
    assert FrontEnd(desk.assistant).records.requests(roles=["lead", "manager"]) == turn.pending
    vote(desk, request, "max", role="manager")
    assert desk.bank.mails == [("max",)]


def test_a_proposal_runs_on_an_approval_alone(desk):
    desk.deploy(paying(LEAD, proposed=True))
    turn = desk.assistant.start("job", "pay", {"bill": "B-1"}, user="cron", require_slots=True)
    assert (turn.waiting, desk.paid) == (None, []) and "$80.00" in turn.pending[0].text
    desk.bank.change("B-1", amount=Decimal(90))
    (again,) = vote(desk, turn.pending[0], "sue").pending
    assert desk.paid == []
    vote(desk, again, "sue")
    assert desk.paid == [("B-1", "90")]


def test_a_workflow_that_proposes_is_never_offered(desk):
    desk.deploy(paying(LEAD, proposed=True))
    turn = desk.send("pay it", Start("pay", {"bill": "B-1"}))
    assert (turn.started, list(desk.router.situations[0].workflows)) == ([], [])
    assert "Pay" not in " ".join(turn.replies)


@pytest.mark.parametrize(
    ("slots", "message"), [({"bill": "B-1"}, "note"), ({"bill": "B-9", "note": "x"}, "no B-9")]
)
def test_a_start_with_nobody_to_ask_raises_and_stores_nothing(desk, slots, message):
    desk.deploy(pay_flow())
    with pytest.raises(InvalidInput, match=message):
        desk.assistant.start("job", "pay", slots, user="cron", require_slots=True)
    assert desk.assistant.conversations() == []


@operation(lookups=[], resource=None, idempotent=False)
def on_the_users_word(context: Context, token: Confirmed[Payment]) -> None: ...


def replies_with_the_draft(flow, payment):
    flow.write(pay, flow.approve(flow.confirm(payment, show=str), **OFFERS_LESS))
    flow.say(receipt, payment)


def replies_with_words_made_from_the_draft(flow, payment):
    words = flow.step(receipt, payment)
    flow.write(pay, flow.approve(flow.confirm(payment, show=str), **OFFERS_LESS))
    flow.say(str.upper, words)


def writes_a_proposal(flow, payment):
    flow.write(on_the_users_word, flow.propose(payment, show=str))


def approving(first="confirm", write=pay, **options):
    def wire(flow, payment):
        flow.write(write, flow.approve(getattr(flow, first)(payment, show=str), **LEAD, **options))

    return wire


@pytest.mark.parametrize(
    ("wire", "rule"),
    [
        (replies_with_the_draft, "amended_draft"),
        (replies_with_words_made_from_the_draft, "amended_draft"),
        (approving(amend=["amuont"]), "amend"),
        (approving(amend=["version"]), "amend"),
        (approving(amend_if=less), "arguments"),
        (approving(amend=["amount"], amend_if=bill_of), "arguments"),
        (approving(count=0), "arguments"),
        (approving(escalate=("manager", DAY)), "arguments"),
        (approving(escalate=(8 * DAY, "manager")), "arguments"),
        (writes_a_proposal, "proposal"),
        (approving("propose", when=bool), "proposal"),
        (approving("propose", amend=["amount"]), "proposal"),
        (approving("propose", on_the_users_word), "proposal"),
        (lambda flow, payment: flow.payload(payment), "arguments"),
    ],
)
def test_a_miswired_approval_is_rejected(wire, rule):
    flow = Workflow("pay")
    with pytest.raises(DefinitionError) as caught:
        wire(flow, flow.step(draft, fresh(flow)))
        flow.reply("Done.")
        flow.build()
    assert rule in {fault.rule for fault in caught.value.faults}


def test_a_user_cannot_be_led_into_a_proposal():
    chat = Workflow("chat")
    chat.go_to("pay")
    with pytest.raises(DefinitionError, match="proposes"):
        Assistant([chat, paying(LEAD, proposed=True)], model="embedded")


def test_the_test_kit_amends_and_votes(desk):
    desk.deploy(paying({**OFFERS_LESS, "count": 2}))
    dialogue = Dialogue(desk.assistant).starts("pay", bill="B-2").confirms()
    dialogue.is_amended({"amount": 300}, by="sue").sees("$300.00").confirms()
    dialogue.is_approved(by="bob").sees("Paid 300")


def test_the_second_role_is_notified_once(desk):
    ask_staff(desk, {**LEAD, "escalate": (DAY, "manager")})
    desk.wait(days=2)
    desk.assistant.recover()
    desk.assistant.recover()
    notices = FrontEnd(desk.assistant).records.claim_notices(desk.now, DAY, 10)
    assert [n.data["role"] for n in notices if n.type == "request.escalated"] == ["manager"]


def test_a_later_write_is_covered_by_the_counter_offer_and_not_by_the_draft(desk):
    flow = Workflow("pay", use_when="Paying.")
    card = flow.confirm(flow.step(draft, fresh(flow)), show=describe_payment)
    agreed = flow.approve(card, **OFFERS_LESS)
    held = flow.write(holding(), agreed)
    flow.write(pay, flow.covered(agreed, redraft(flow, held), by=at_most_a_tenth_more))
    flow.reply("Done.")
    desk.deploy(flow)
    desk.start(bill="B-2")
    vote(desk, desk.send("yes").pending[0], "sue", amend={"amount": 300})
    (handover,) = desk.send("yes").pending
    assert (handover.payload["agreed"]["amount"], desk.paid) == ("300", [])
