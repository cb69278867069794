"""Each rule of all_or_none, with a workflow that breaks it."""

import pytest

from gatewright import Approved, Confirmed, Context, Workflow, operation
from gatewright.errors import DefinitionError
from gatewright.review import draw
from tests.support.warehouse import Exchange, Hold, agreed_to, exchange_flow, look_up, writes

reserve, charge, ship = writes()


def faults(inside, after=lambda flow, agreed, made: None):
    flow = Workflow("exchange")
    agreed = agreed_to(flow)
    with pytest.raises(DefinitionError) as raised:
        with flow.all_or_none():
            made = inside(flow, agreed)
        after(flow, agreed, made)
        flow.reply("Done.")
        flow.build()
    return {fault.rule for fault in raised.value.faults}


def in_turn(*operations):
    return lambda flow, agreed: [flow.write(one, agreed) for one in operations]


def reserving(undo, lookups=(look_up,)):
    @operation(lookups=lookups, resource=None, idempotent=False, undo=undo)
    def hold(context: Context, yes: Confirmed[Exchange]) -> Hold: ...

    return hold


def test_every_write_but_the_last_declares_an_undo():
    assert faults(in_turn(reserving(None), charge)) == {"missing_undo"}


def no_result(context: Context, yes: Confirmed[Exchange]) -> None: ...
def other_result(context: Context, yes: Confirmed[Exchange], hold: str) -> None: ...
def other_payload(context: Context, yes: Confirmed[Hold], hold: Hold) -> None: ...
def unapproved(context: Context, yes: Approved[Exchange], hold: Hold) -> None: ...
def wider(context: Context, yes: Confirmed[object], hold: Hold | None) -> None: ...


@pytest.mark.parametrize("undo", [no_result, other_result, other_payload, unapproved])
def test_an_undo_takes_its_writes_token_and_result(undo):
    rule = "arguments" if undo is no_result else "undo_signature"
    assert faults(in_turn(reserving(undo), charge)) == {rule}


def test_an_undo_may_take_wider_types():
    flow = Workflow("exchange")
    agreed = agreed_to(flow)
    with flow.all_or_none():
        in_turn(reserving(wider), charge)(flow, agreed)
    flow.reply("Done.")
    assert flow.build().exits["charge"]["refused"].target == "wider"


@pytest.mark.parametrize(
    "line",
    [
        lambda flow: flow.ask("note", str, "Any note?"),
        lambda flow: agreed_to(flow),
        lambda flow: flow.say("One moment."),
        lambda flow: flow.all_or_none().__enter__(),
    ],
)
def test_only_writes_lie_inside(line):
    def inside(flow, agreed):
        flow.write(reserve, agreed), line(flow), flow.write(charge, agreed)

    assert faults(inside) == {"block"}


def test_a_block_has_a_write_and_one_token():
    assert faults(in_turn()) == {"block"}
    flow = Workflow("exchange")
    one, other = agreed_to(flow), agreed_to(flow)
    with flow.all_or_none():
        flow.write(reserve, one), flow.write(charge, other)
    flow.reply("Done.")
    with pytest.raises(DefinitionError, match="another token"):
        flow.build()


def test_one_yes_runs_no_operation_twice_and_feeds_nothing_beyond_its_block():
    assert faults(in_turn(reserve, charge, charge)) == {"token_reused"}

    def second_block(flow, agreed, made):
        with flow.all_or_none():
            flow.write(charge, agreed)

    for after in (second_block, lambda flow, agreed, made: flow.write(charge, agreed)):
        assert "token_reused" in faults(in_turn(reserve), after)


def test_further_values_are_results_of_the_same_block():
    flow = Workflow("exchange")
    hold = flow.write(reserve, agreed_to(flow))
    flow.write(ship, agreed_to(flow), hold)
    flow.reply("Done.")
    with pytest.raises(DefinitionError, match="nobody has agreed to"):
        flow.build()
    assert "unagreed_value" in faults(lambda flow, agreed: flow.write(ship, agreed, agreed))


def test_each_write_needs_its_lookup_and_the_block_makes_lookups_stale():
    assert faults(in_turn(reserve, reserving(None, [print]))) == {"missing_lookup"}
    flow = Workflow("exchange")
    early, agreed = agreed_to(flow), agreed_to(flow)
    with flow.all_or_none():
        in_turn(reserve, charge)(flow, agreed)
    flow.write(reserving(None), early)
    flow.reply("Done.")
    with pytest.raises(DefinitionError, match="as it was before charge wrote"):
        flow.build()


def test_the_diagram_shows_the_block_and_its_way_back():
    outline = draw(exchange_flow().build(), "text").decode()
    assert "refused → Release" in outline and "↩ Refund" in outline
    assert "Ship (all or none: 3 of 3)" in outline and "Refund (undoes: Charge)" in outline
