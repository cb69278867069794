"""Gates only tighten under a paused run, whichever worker it reaches."""

from dataclasses import replace

import pytest

from gatewright.errors import StoreError
from gatewright.routing import Repeat, SetSlot
from gatewright.store import open_store
from gatewright.store.records import Changes
from tests.promises.test_deploys import settle, waiting_for_the_supervisor
from tests.promises.test_payloads import Cash, Voucher, destroy, sending
from tests.support.bank import dispute_flow, pay_flow

LAXER = {
    "no gate": lambda: pay_flow(roles=(), write=settle),
    "another role": lambda: pay_flow(roles=("clerk",), write=settle),
    "a laxer rule": lambda: pay_flow(when=lambda _: False, write=settle),
    "no workflow": dispute_flow,
}


def rewrite_state(desk, edit):
    store = open_store(desk.db)
    stored = store.conversation(desk.conversation)
    edit(stored.state)
    store.commit(Changes(replace(stored, revision=stored.revision + 1), [], [], [], [], []))
    store.close()


@pytest.mark.parametrize("older", LAXER)
def test_an_open_approval_outlasts_a_worker_that_lacks_it(desk, older):
    desk.deploy(pay_flow(write=settle))
    turn = waiting_for_the_supervisor(desk)
    desk.deploy(LAXER[older]())
    desk.send("any news?", Repeat())
    desk.assistant.recover()
    assert (desk.assistant.pending(), desk.paid) == (turn.pending, [])


def test_a_worker_that_lacks_the_gate_takes_its_decision(desk):
    desk.deploy(pay_flow(write=settle))
    turn = waiting_for_the_supervisor(desk)
    desk.deploy(LAXER["no gate"]())
    desk.approve(turn)
    assert desk.paid == [("B-2", "800.10")]


@pytest.mark.parametrize("older", ["no gate", "a laxer rule"])
def test_an_approval_that_was_due_at_the_card_is_asked_by_any_worker(desk, older):
    desk.deploy(pay_flow(write=settle))
    desk.start(bill="B-2", note="car")
    desk.deploy(LAXER[older]())
    turn = desk.send("yes")
    assert ([request.role for request in turn.pending], desk.paid) == (["supervisor"], [])
    desk.approve(turn)
    assert desk.paid == [("B-2", "800.10")]


def test_the_second_approval_is_not_skipped_by_a_worker_that_has_only_the_first(desk):
    desk.deploy(pay_flow(roles=("supervisor", "auditor")))
    turn = waiting_for_the_supervisor(desk)
    desk.deploy(pay_flow())
    turn = desk.approve(turn)
    assert ([request.role for request in turn.pending], desk.paid) == (["auditor"], [])
    desk.approve(turn, role="auditor")
    assert desk.paid == [("B-2", "800.10")]


def test_a_correction_does_not_shake_off_the_approval(desk):
    desk.deploy(pay_flow(write=settle))
    waiting_for_the_supervisor(desk)
    desk.deploy(LAXER["no gate"]())
    desk.send("the note is boat", SetSlot("note", "boat"))
    (request,) = desk.send("yes").pending
    assert (request.payload["note"], desk.paid) == ("boat", [])


@pytest.mark.parametrize(
    "edit",
    [
        lambda state: state.update(version=99),
        lambda state: state.update(novelty=1),
        lambda state: state["runs"][0]["consent"].update(novelty=1),
        lambda state: state["runs"][0]["waits_for"]["request"].update(novelty=1),
        lambda state: state["runs"][0]["waits_for"].update(kind="novelty"),
    ],
)
def test_a_worker_refuses_state_that_is_newer_than_it_reads(desk, edit):
    turn = waiting_for_the_supervisor(desk)
    rewrite_state(desk, edit)
    with pytest.raises(StoreError, match="newer"):
        desk.approve(turn)
    assert (desk.assistant.pending(), desk.paid) == (turn.pending, [])


@pytest.mark.parametrize(
    ("value", "options", "written"),
    [
        (Cash(1), {}, [Cash(1)]),
        (Cash(1), {"words": "Reworded?"}, [Cash(1)]),
        (Voucher(1), {}, []),
        (Cash(1), {"write": destroy, "words": "Destroy?"}, []),
    ],
)
def test_a_card_stored_without_terms_counts_for_what_it_showed(desk, value, options, written):
    desk.deploy(sending(Cash | Voucher, [Cash(1)]))
    desk.start()
    rewrite_state(desk, lambda state: state["runs"][0]["waits_for"].pop("terms"))
    desk.deploy(sending(Cash | Voucher, [value], **options))
    desk.send("yes")
    assert desk.bank.payments == written


def test_an_approval_stored_without_its_demand_is_still_due_after_a_correction(desk):
    desk.deploy(pay_flow(write=settle))
    waiting_for_the_supervisor(desk)
    rewrite_state(desk, lambda state: state["runs"][0]["consent"].pop("demands"))
    desk.deploy(LAXER["no gate"]())
    desk.send("the note is boat", SetSlot("note", "boat"))
    assert ([request.role for request in desk.send("yes").pending], desk.paid) == (
        ["supervisor"],
        [],
    )
