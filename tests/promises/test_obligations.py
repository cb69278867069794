"""A run that has written, with a wait or a covered write ahead, ends by its reply or with staff."""

from contextlib import ExitStack
from datetime import timedelta
from functools import partial

import pytest

from gatewright import Assistant, Refusal, Workflow, operation
from gatewright.conversation.frontend import FrontEnd
from gatewright.errors import Conflict
from gatewright.testing import Clock, check_crash_safety
from tests.promises.test_waits import World, race, said
from tests.support.returns import (
    GOOD,
    MONTH,
    OrderId,
    Parcel,
    Return,
    Shop,
    describe,
    look_up_order,
    look_up_return,
    no_more_than_agreed,
    return_flow,
    send_label,
    watch_flow,
)

LAPSED = "The return has lapsed."
SUE = {"actor": "sue", "roles": ["supervisor"]}


@pytest.fixture
def world(db):
    with ExitStack() as stack:
        world = World(db, stack)
        world.assistant = world.worker(return_flow())
        yield world


def asking_flow():
    flow = Workflow("return")
    draft = flow.read(look_up_order, flow.ask("order", OrderId, "Which order?"))
    flow.write(send_label, flow.confirm(draft, show=describe))
    flow.wait("parcel", Parcel, key=flow.ask("tracking", str, "Which number?"), timeout=MONTH)
    flow.reply("Done.")
    return flow


def left_to_staff(world):
    (request,) = world.assistant.pending()
    assert (request.kind, request.role) == ("handover", "supervisor")
    assert world.held() == world.shop.refunds == []
    return request


def test_never_mind_and_erase_leave_it_waiting(world):
    world.agree()
    assert "can't drop it" in world.say("never mind").replies[0]
    with pytest.raises(Conflict, match="wait_parcel"):
        world.assistant.erase("c")
    assert [held.status for held in world.held()] == ["waiting"]
    world.clock.advance(days=30)
    assert LAPSED in said(world.assistant.recover())
    world.assistant.erase("c")


def test_its_question_is_not_withdrawn_and_expires_to_staff(world):
    world.assistant = world.worker(asking_flow())
    question = world.agree().waiting
    with pytest.raises(Conflict):
        world.assistant.withdraw(question.id, user="ann")
    world.clock.advance(days=40)
    world.assistant.recover()
    request = left_to_staff(world)
    assert (request.payload["outcome"], request.payload["owed"]) == ("expired", ["wait_parcel"])
    with pytest.raises(Conflict, match=request.id):
        world.assistant.erase("c")
    world.assistant.answer(request.id, "Refunded by hand.", **SUE)
    world.assistant.erase("c")


@pytest.mark.parametrize("deployed", [watch_flow, lambda: return_flow(event="box")])
def test_a_deploy_that_drops_its_wait_leaves_it_to_staff(world, deployed):
    world.agree()
    world.assistant = world.worker(deployed())
    assert "is waiting for" in world.say("any news?").replies[0]
    assert [run.outcome for run in FrontEnd(world.assistant).preview_deploy()] == ["ends"]
    world.clock.advance(days=7)
    assert "asked our staff" in said(world.assistant.recover())[-1]
    request = left_to_staff(world)
    assert request.payload["awaited"] == {"name": "parcel", "key": "A"}
    assert "Send a label" in request.text


@pytest.mark.parametrize("happened", [True, False])
def test_a_bare_resolve_leaves_it_to_staff_if_the_write_happened(world, happened):
    world.shop.on_label = lambda: 1 / 0
    (unknown,) = world.agree().pending
    turn = world.assistant.resolve(unknown.id, happened=happened, **SUE)
    assert turn.pending == ([left_to_staff(world)] if happened else [])


def test_a_resolve_with_the_result_goes_on_to_the_wait(world):
    world.shop.on_label = lambda: 1 / 0
    (unknown,) = world.agree().pending
    world.assistant.resolve(unknown.id, happened=True, result="A", **SUE)
    assert [(held.status, held.key) for held in world.held()] == [("waiting", "A")]


def test_one_yes_pays_once_when_the_parcel_arrives_twice(world):
    world.agree()
    world.assistant = world.worker(return_flow())
    assert [run.outcome for run in FrontEnd(world.assistant).preview_deploy()] == ["carries_on"]
    assert said(world.signal(data={"condition": "damaged"})) == ["Refunded 50 for A."]
    assert world.signal(id="e2") == world.assistant.pending() == []
    assert (world.shop.refunds, world.unmatched()) == ([("A", 50)], ["e2"])


def test_eight_workers_racing_the_parcel_against_the_timeout_pay_or_lapse(world):
    deadline = world.clock.now + MONTH
    early, late = deadline - timedelta(seconds=1), deadline
    senders = [world.worker(return_flow(), clock=lambda: early) for _ in range(4)]
    timers = [world.worker(return_flow(), clock=lambda: late) for _ in range(4)]
    for order in "ABCD":
        world.agree(world.card(order, order))
        signals = [
            partial(one.signal, "parcel", order, GOOD, event_id=f"{order}{n}")
            for n, one in enumerate(senders)
        ]
        replies = said(race([*signals, *(timer.recover for timer in timers)]))
        paid = world.shop.refunds.count((order, 100))
        assert (paid, replies) in [(1, [f"Refunded 100 for {order}."]), (0, [LAPSED])]
        assert sum(id.startswith(order) for id in world.unmatched()) == 4 - paid


def test_a_refusal_after_the_wait_leaves_it_to_staff(world):
    world.agree()
    world.shop.trouble = Refusal("closed", "That return is closed.")
    world.signal()
    payload = left_to_staff(world).payload
    assert (payload["owed"], payload["received"]) == (["parcel.pay_refund"], GOOD)


def test_a_payload_that_is_not_covered_opens_one_request(world):
    world.agree()
    world.shop.trouble = Return(order="A", amount=900)
    world.signal()
    assert left_to_staff(world).payload["payload"]["amount"] == "900"


def test_a_failing_read_is_tried_again_until_it_pays(world):
    world.agree()
    world.shop.trouble = ConnectionError()
    world.signal()
    assert [(held.status, held.node) for held in world.held()] == [
        ("stuck", "parcel.look_up_return")
    ]
    for _ in range(5):
        world.clock.advance(minutes=10)
        world.assistant.recover()
    (request,) = world.assistant.pending()
    assert [held.status for held in world.held()] == ["stuck"]
    world.shop.trouble = None
    world.assistant.decide(request.id, approve=True, **SUE)
    assert (world.shop.refunds, world.held()) == ([("A", 100)], [])


@pytest.mark.parametrize("happened", [True, False])
def test_a_covered_write_that_did_not_happen_is_still_owed(world, happened):
    world.agree()
    world.shop.refunds = None
    (turn,) = world.signal()
    turn = world.assistant.resolve(turn.pending[0].id, happened=happened, **SUE)
    assert [request.payload["owed"] for request in turn.pending] == [["parcel.pay_refund"]] * (
        not happened
    )


@pytest.mark.parametrize("in_stock", [True, False])
def test_a_covered_block_is_all_done_or_undone_and_with_staff(world, in_stock):
    calls = []
    rules = {"lookups": [look_up_return], "resource": None, "idempotent": False}

    def release(context, token, result) -> None:
        calls.append("release")

    @operation(**rules, undo=release)
    def reserve(context, token) -> None:
        calls.append("reserve")

    @operation(**rules)
    def ship(context, token) -> Refusal | None:
        return calls.append("ship") if in_stock else Refusal("gone", "It is sold out.")

    flow = Workflow("return")
    draft = flow.read(look_up_order, flow.ask("order", OrderId, "Which order?"))
    agreed = flow.confirm(draft, show=describe)
    order = flow.write(send_label, agreed)
    flow.wait("parcel", Parcel, key=order, timeout=MONTH)
    token = flow.covered(agreed, flow.read(look_up_return, order), by=no_more_than_agreed)
    with flow.all_or_none():
        flow.write(reserve, token)
        flow.write(ship, token)
    flow.reply("Shipped.")
    world.assistant = world.worker(flow)
    world.agree()
    world.signal()
    assert calls == ["reserve", "ship" if in_stock else "release"]
    owed = [request.payload["owed"] for request in world.assistant.pending()]
    assert owed == ([] if in_stock else [["reserve", "ship"]])


def test_the_test_kit_crashes_a_run_at_every_commit_across_its_wait():
    def build(**settings):
        flows = [return_flow()]
        return Assistant(flows, tools=Shop(), clock=Clock(), model="embedded", **settings)

    def scenario(dialogue):
        dialogue.starts("return", order="A").confirms().receives("parcel", GOOD)

    outcomes = check_crash_safety(build, lambda shop: (shop.labels, shop.refunds), scenario)
    assert set(outcomes.values()) == {"recovered", "unknown_outcome"}
