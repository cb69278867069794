"""One yes, several writes: all of them stand, or none, or staff have it."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from pydantic import create_model

from gatewright import AskAgain, Confirmed, Context, Refusal, TimedOut, Workflow, operation
from gatewright.errors import Conflict, InvalidInput, RequestClosed
from gatewright.routing import Cancel
from tests.support.bank import dispute_flow
from tests.support.returns import GOOD, Parcel
from tests.support.warehouse import (
    Exchange,
    Hold,
    Warehouse,
    agreed_to,
    exchange_flow,
    look_up,
    writes,
)

NO = Refusal("closed", "The courier is closed.")
ALL = ["reserve", "charge", "ship"]
BACK = ["reserve", "charge", "refund", "release"]
BLOCKED = "still being checked"


def agree(desk, conversation="c", order="A"):
    turn = desk.assistant.start(conversation, "exchange", {"order": order}, user="ann")
    return desk.assistant.decide(turn.waiting.id, approve=True, actor="ann")


def exchange(desk, flow=None, **answers):
    desk.bank = Warehouse(answers=answers)
    desk.deploy(flow or exchange_flow())
    return agree(desk)


def resolve(desk, happened, **result):
    (request,) = desk.assistant.pending()
    assert request.kind == "unknown_outcome"
    staff = {"actor": "lead", "roles": ["supervisor"]}
    return desk.assistant.resolve(request.id, happened=happened, **staff, **result)


def ended(desk):
    """How the block ended, once nothing is left open."""
    assert desk.assistant.pending(kind="unknown_outcome") == []
    journal = desk.assistant.export("c")["journal"]
    assert {"running", "unknown"}.isdisjoint(row["status"] for row in journal)
    (event,) = [event for event in desk.assistant.history("c") if event.kind == "block_ended"]
    return event.data["status"]


def test_one_yes_and_one_recheck_make_every_write_under_its_own_key(desk):
    turn = exchange(desk)
    assert (turn.replies, desk.bank.done, ended(desk)) == (["Sent as PARCEL-7."], ALL, "done")
    key = turn.writes[0].key
    assert [call[1] for call in desk.bank.calls] == [key, f"{key}-2", f"{key}-3"]
    assert desk.bank.lookups == 2


def test_a_changed_payload_stops_the_block_before_its_first_write(desk):
    desk.bank = Warehouse()
    desk.deploy(exchange_flow())
    desk.start("exchange", order="A")
    desk.bank.sku = "chair"
    assert "chair" in desk.send("yes").waiting.text and desk.bank.calls == []


@pytest.mark.parametrize(
    ("refused", "done"), [("reserve", []), ("charge", ["reserve", "release"]), ("ship", BACK)]
)
def test_a_refusal_undoes_the_earlier_writes_in_reverse(desk, refused, done):
    turn = exchange(desk, **{refused: [NO]})
    assert (desk.bank.done, turn.replies[0], ended(desk)) == (done, NO.message, "undone")
    assert "was done" not in str(turn.replies) and ("undone" in turn.replies[-1]) == bool(done)
    assert agree(desk, "d").replies == ["Sent as PARCEL-7."]


def test_an_undo_gets_its_writes_token_and_result_and_is_audited(desk):
    key = exchange(desk, ship=[NO]).writes[0].key
    assert desk.bank.calls[-2:] == [
        ("refund", f"{key}-2-undo", "CH-1"),
        ("release", f"{key}-undo", "A", Hold(number=7)),
    ]
    started = [e.data for e in desk.assistant.history("c") if e.kind == "write_started"]
    assert (started[-1]["undoes"], started[-1]["values"]) == (key, [{"number": 7}])


@pytest.mark.parametrize(("refused", "asks"), [("reserve", True), ("ship", False)])
def test_a_refusal_asks_again_only_if_nothing_was_written(desk, refused, asks):
    turn = exchange(desk, **{refused: [Refusal("gone", "Gone.", AskAgain("order"))]})
    assert (turn.waiting is not None, ended(desk)) == (asks, "undone")


def test_a_refusal_can_hand_over_after_the_undoing(desk):
    turn = exchange(desk, ship=[Refusal("odd", "That is odd.", "hand_over")])
    assert (desk.bank.done, [request.kind for request in turn.pending]) == (BACK, ["handover"])


@pytest.mark.parametrize("stuck", ["reserve", "charge", "ship", "refund", "release"])
def test_every_resource_stays_blocked_while_any_part_is_unknown(desk, stuck):
    exchange(desk, **{"ship": [NO], stuck: [TimeoutError()]})
    calls = len(desk.bank.calls)
    assert desk.bank.calls[-1][0] == stuck and desk.assistant.recover() == []
    assert BLOCKED in agree(desk, "same stock", "B").replies[0]
    desk.bank.sku = "chair"
    assert BLOCKED in agree(desk, "same order").replies[0]
    assert "sent already" in desk.send("stop", Cancel()).replies[0]
    with pytest.raises(Conflict):
        desk.assistant.erase("c")
    assert len(desk.bank.calls) == calls


@pytest.mark.parametrize(
    ("stuck", "done"), [("reserve", []), ("charge", ["reserve", "release"]), ("ship", BACK)]
)
def test_a_write_that_did_not_happen_undoes_the_rest(desk, stuck, done):
    exchange(desk, **{stuck: [TimeoutError()]})
    turn = resolve(desk, False)
    assert turn.replies[0].endswith(f"was not done: {stuck.title()}")
    assert (desk.bank.done, ended(desk)) == (done, "undone")


@pytest.mark.parametrize(
    ("stuck", "result", "parcel"),
    [
        ("reserve", {"result": {"number": 9}}, "PARCEL-9"),
        ("reserve", {"result": Hold(number=8)}, "PARCEL-8"),
        ("charge", {}, "PARCEL-7"),
        ("ship", {"result": "P-1"}, "P-1"),
    ],
)
def test_a_write_that_happened_lets_the_block_go_on(desk, stuck, result, parcel):
    exchange(desk, **{stuck: [TimeoutError()]})
    assert resolve(desk, True, **result).replies == [f"Sent as {parcel}."]
    assert ([call[0] for call in desk.bank.calls], ended(desk)) == (ALL, "done")


@pytest.mark.parametrize(
    ("happened", "result", "problem"),
    [
        (True, {}, "give it as the result: Hold"),
        (True, {"result": {"number": "many"}}, "number: Input should be a valid integer"),
        (True, {"result": None}, "not what reserve returns"),
        (True, {"result": object()}, "or its JSON"),
        (True, {"result": "x" * 70_000}, "result"),
        (False, {"result": {"number": 9}}, "has no result"),
    ],
)
def test_a_missing_or_wrong_result_changes_nothing(desk, happened, result, problem):
    (request,) = exchange(desk, reserve=[TimeoutError()]).pending
    with pytest.raises(InvalidInput, match=problem):
        resolve(desk, happened, **result)
    assert (desk.assistant.pending(), len(desk.bank.calls)) == ([request], 1)


@pytest.mark.parametrize("failure", [Refusal("locked", "The till is locked."), TimeoutError()])
@pytest.mark.parametrize("by_hand", [True, False])
def test_a_failed_undo_stops_the_rest_until_staff_settle_it(desk, failure, by_hand):
    turn = exchange(desk, ship=[NO], refund=[failure])
    assert desk.bank.done == ["reserve", "charge"] and "stopped part way" in turn.replies[-1]
    assert ("till is locked" in turn.pending[0].text) == isinstance(failure, Refusal)
    assert resolve(desk, by_hand).replies == [NO.message, "This was undone: Reserve and Charge."]
    assert desk.bank.done == [step for step in BACK if step != "refund" or not by_hand]
    assert len({call[1] for call in desk.bank.calls if call[0] == "refund"}) == 1
    assert ended(desk) == "undone"


@pytest.mark.parametrize("slow", ["ship", "release"])
def test_an_idempotent_write_or_undo_is_resent_with_its_key_and_arguments(desk, slow):
    exchange(desk, exchange_flow(idempotent=True), **{"ship": [NO], slow: [TimeoutError()] * 2})
    assert BLOCKED in agree(desk, "d").replies[0]
    desk.deploy(exchange_flow(idempotent=True))
    desk.assistant.recover()
    first, *others = [call for call in desk.bank.calls if call[0] == slow]
    assert others == [first] * 2
    assert (desk.bank.done, ended(desk)) == ((ALL, "done") if slow == "ship" else (BACK, "undone"))


def test_an_undo_whose_result_nobody_gave_leaves_the_block_to_staff(desk):
    exchange(desk, charge=[TimeoutError()], ship=[NO])
    (request,) = resolve(desk, True).pending
    assert "Reserve and Charge" in request.text and BLOCKED in agree(desk, "d").replies[0]
    assert resolve(desk, False).replies[0].startswith("Our staff have checked, and this was not")
    assert (desk.bank.done, ended(desk)) == (["reserve"], "undone")


@pytest.mark.parametrize("today", [lambda: exchange_flow(True, charges=False), dispute_flow])
@pytest.mark.parametrize("happened", [True, False])
def test_a_block_that_a_deploy_changes_sends_nothing_more(desk, today, happened):
    exchange(desk, exchange_flow(True), reserve=[TimeoutError()] * 2)
    desk.deploy(today())
    desk.assistant.recover()
    turn = resolve(desk, happened)
    if happened:
        assert "stopped part way" in turn.replies[-1]
        assert (
            resolve(desk, True).replies[0].startswith("Our staff have checked, and this was done")
        )
    assert (len(desk.bank.calls), ended(desk)) == (2, "done" if happened else "undone")


@pytest.mark.parametrize("kind", [Exchange, Hold])
def test_a_block_goes_on_only_with_the_values_that_it_began_with(desk, monkeypatch, kind):
    exchange(desk, charge=[TimeoutError()])
    wider = create_model(kind.__name__, __base__=kind, express=(bool, True))
    monkeypatch.setattr(f"tests.support.warehouse.{kind.__name__}", wider)
    monkeypatch.setitem(look_up.__annotations__, "return", wider if kind is Exchange else Exchange)
    monkeypatch.setattr("tests.support.warehouse.release", lambda context, yes, hold: None)
    monkeypatch.setattr("tests.support.warehouse.refund", lambda context, yes, charge: None)
    desk.deploy(exchange_flow())
    (request,) = resolve(desk, True, result="CH-1").pending
    assert "neither on nor back" in request.text and desk.bank.done == ["reserve"]


def test_blocks_that_name_their_resources_in_opposite_orders_never_deadlock(desk):
    def crossing(name, *resources):
        flow = Workflow(name)
        agreed = agreed_to(flow)
        with flow.all_or_none():
            for resource in resources:

                @operation(
                    lookups=[look_up],
                    resource=lambda _, resource=resource: resource,
                    idempotent=False,
                    undo=lambda context, yes, result: None,
                )
                def touch(context: Context, yes: Confirmed) -> None:
                    context.tools.done.append(yes.payload.order)

                flow.write(touch, agreed)
        flow.reply("Done.")
        return flow

    desk.bank = Warehouse()
    desk.deploy(crossing("ab", "a", "b"), crossing("ba", "b", "a"), busy_timeout=10)
    starts = [(f"c{n}", "ab" if n % 2 else "ba", {"order": f"O{n}"}) for n in range(8)]
    cards = [desk.assistant.start(*start, user="ann").waiting.id for start in starts]
    with ThreadPoolExecutor(8) as pool:
        turns = pool.map(lambda id: desk.assistant.decide(id, approve=True, actor="ann"), cards)
    assert [turn.replies for turn in turns] == [["Done."]] * 8
    assert desk.bank.done[::2] == desk.bank.done[1::2] and len(set(desk.bank.done)) == 8


def after_the_parcel():
    @operation(lookups=[look_up], resource=lambda swap: f"order:{swap.order}", idempotent=False)
    def request(context: Context, yes: Confirmed[Exchange]) -> str:
        return context.tools.act("request", context, yes.payload.order)

    def is_the_same(agreed: Exchange, final: Exchange) -> bool:
        return agreed == final

    reserve, charge, ship = writes()
    flow = Workflow("exchange")
    agreed = agreed_to(flow)
    order = flow.write(request, agreed)
    arrival = flow.branch(flow.wait("parcel", Parcel, key=order, timeout=timedelta(days=30)))
    with arrival.case(TimedOut):
        flow.reply("It has lapsed.")
    with arrival.case(Parcel):
        covered = flow.covered(agreed, flow.read(look_up, order), by=is_the_same)
        with flow.all_or_none():
            hold = flow.write(reserve, covered)
            flow.write(charge, covered)
            flow.write(ship, covered, hold)
        flow.reply("Sent.")
    return flow


@pytest.mark.parametrize(
    ("answers", "done", "staff"),
    [({}, ALL, []), ({"ship": [NO]}, BACK, ["handover"]), ({"reserve": [NO]}, [], ["handover"])],
)
def test_a_covered_block_after_a_wait_is_done_or_leaves_what_is_owed_with_staff(
    desk, answers, done, staff
):
    exchange(desk, after_the_parcel(), **{name: [*given] for name, given in answers.items()})
    for event in ("first", "second"):
        desk.assistant.signal("parcel", "A", GOOD, event_id=event)
    assert desk.bank.done == ["request", *done] and ended(desk) == ("undone" if staff else "done")
    assert len({call[1] for call in desk.bank.calls}) == len(desk.bank.calls)
    assert [request.kind for request in desk.assistant.pending()] == staff


@pytest.mark.parametrize(
    ("stuck", "happened", "done"),
    [("charge", True, ["reserve", "ship"]), ("ship", False, BACK), ("reserve", False, [])],
)
def test_a_covered_block_is_resolved_like_any_other(desk, stuck, happened, done):
    exchange(desk, after_the_parcel(), **{stuck: [TimeoutError()]})
    desk.assistant.signal("parcel", "A", GOOD, event_id="first")
    turn = resolve(desk, happened)
    assert desk.bank.done == ["request", *done]
    assert [request.kind for request in turn.pending] == ([] if happened else ["handover"])


def reserving():
    def print_label(context: Context, hold: Hold) -> str:
        return context.tools.act("label", context, f"L-{hold.number}")

    flow = Workflow("exchange")
    label = flow.follow_up(print_label, flow.write(writes()[0], agreed_to(flow)))
    flow.reply(lambda label: f"Your label is {label}.", label)
    return flow


def test_a_follow_up_gives_its_value_to_later_lines(desk):
    assert exchange(desk, reserving()).replies == ["Your label is L-7."]


def test_outside_a_block_a_result_lets_the_run_go_on_once(desk):
    (request,) = exchange(desk, reserving(), reserve=[TimeoutError()]).pending
    turn = resolve(desk, True, result={"number": 3})
    assert (turn.replies, turn.writes[0].result) == (["Your label is L-3."], {"number": 3})

    call = {"happened": True, "actor": "lead", "roles": ["supervisor"]}
    assert desk.assistant.resolve(request.id, **call, result={"number": 3}) == turn
    with pytest.raises(RequestClosed):
        desk.assistant.resolve(request.id, **call, result={"number": 4})
    assert desk.bank.done == ["label"]
