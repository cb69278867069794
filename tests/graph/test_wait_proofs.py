"""Each proof about waits has a miswired workflow that it rejects."""

from datetime import timedelta
from typing import Any

import pytest

from gatewright import Assistant, Confirmed, TimedOut, Workflow
from gatewright.errors import DefinitionError
from tests.support.returns import (
    MONTH,
    WEEK,
    Parcel,
    Return,
    describe,
    look_up_order,
    look_up_return,
    no_more_than_agreed,
    pay_refund,
    watch_flow,
)


def begun():
    flow = Workflow("w")
    return flow, flow.ask("order", str, "Which?")


def wait(flow, key, name="parcel", data=Parcel, **options):
    return flow.wait(name, data, key=key, **{"timeout": MONTH} | options)


def rules(flow):
    flow.reply("Done.")
    with pytest.raises(DefinitionError) as raised:
        flow.build()
    return {fault.rule for fault in raised.value.faults}


@pytest.mark.parametrize("approval", [None, "before", "after"])
def test_a_token_does_not_cross_a_wait(approval):
    flow, order = begun()
    token = flow.confirm(flow.read(look_up_return, order), show=describe)
    if approval == "before":
        token = flow.approve(token, role="lead")
    wait(flow, order)
    if approval == "after":
        token = flow.approve(token, role="lead")
    flow.write(pay_refund, token)
    assert "token_crosses_wait" in rules(flow)


def test_a_wait_in_one_case_is_enough_to_stop_a_token():
    flow, order = begun()
    token = flow.confirm(flow.read(look_up_return, order), show=describe)
    posted = flow.branch(flow.ask("posted", bool, "Posted?"))
    with posted.case(True):
        wait(flow, order)
    with posted.case(False):
        flow.say("Keep it.")
    flow.write(pay_refund, token)
    assert "token_crosses_wait" in rules(flow)


def test_a_covered_token_does_not_cross_a_later_wait():
    flow, order = begun()
    found = flow.read(look_up_return, order)
    token = flow.covered(flow.confirm(found, show=describe), found, by=no_more_than_agreed)
    wait(flow, order)
    flow.write(pay_refund, token)
    assert "token_crosses_wait" in rules(flow)


def test_a_lookup_from_before_a_wait_is_stale():
    flow, order = begun()
    found = flow.read(look_up_return, order)
    wait(flow, order)
    flow.write(pay_refund, flow.confirm(found, show=describe))
    assert rules(flow) == {"stale_lookup"}


def test_an_event_is_no_token():
    flow, order = begun()
    flow.write(pay_refund, wait(flow, order, data=Confirmed[Return]))
    assert {"forged_token", "ungated_write"} <= rules(flow)


def test_a_branch_must_have_a_case_for_the_timeout():
    flow, order = begun()
    with flow.branch(wait(flow, order)).case(Parcel):
        flow.say("It came.")
    assert rules(flow) == {"branch"}


def test_a_key_is_text():
    flow, order = begun()
    wait(flow, flow.read(look_up_order, order))
    assert rules(flow) == {"wait_key"}


def test_a_loop_cannot_wait():
    flow, _ = begun()
    flow.for_each(flow.ask("orders", list[str], "Which?"), wait)
    assert rules(flow) == {"loop"}


def test_an_event_has_one_type_in_every_workflow():
    with pytest.raises(DefinitionError, match="type Return, but Parcel in watch"):
        Assistant([watch_flow(), watch_flow(name="other", data=Return)])


@pytest.mark.parametrize(
    "options",
    [
        {"timeout": None},
        {"timeout": timedelta(0)},
        {"timeout": timedelta.max},
        {"remind": WEEK},
        {"remind": (MONTH, "Too late to be of use.")},
        {"remind": (WEEK, lambda: "It takes no key.")},
        {"name": Parcel},
        {"name": "parcel received"},
        {"data": Workflow},
        {"data": "Parcel"},
        {"data": Any},
        {"data": Parcel | TimedOut},
    ],
)
def test_a_bad_argument_is_a_fault(options):
    flow, order = begun()
    with pytest.raises(DefinitionError) as raised:
        wait(flow, order, **options)
        flow.reply("Done.")
        flow.build()
    assert {fault.rule for fault in raised.value.faults} <= {"arguments", "name"}
