"""A shop that has only some of the methods gets what those can do."""

import pytest

import workflows
from gatewright import Assistant
from gatewright.errors import InvalidInput
from gatewright.testing import Dialogue, ScriptedRouter
from tests.order_desk.demo import CHANGES, MONITOR, PAYPAL, SHIRT_AND_MUG
from tools import Shop
from workflows.needs import NEEDS

SHOP_METHODS = [name for name in vars(Shop) if not name.startswith("_")]


def only(shop, methods, base=object):
    return type("Part", (base,), {name: staticmethod(getattr(shop, name)) for name in methods})()


@pytest.fixture
def settings(tmp_path):
    return {"db": tmp_path / "state.db", "model": ScriptedRouter()}


@pytest.mark.parametrize("base", [object, Shop])
def test_a_shop_gets_the_workflows_that_it_has_methods_for(shop, settings, base):
    part = only(shop, ["customer", "orders", "order", "glossary", "change_address"], base)
    with workflows.assistant(tools=part, **settings) as desk:
        assert NEEDS.keys() & desk.workflows == {
            *("order_status", "change_address", "view_profile"),
            *("refund_total", "items_total"),
        }
        assert "human" in desk.workflows


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_what_a_workflow_needs_is_enough_for_it(shop, settings, change):
    before = shop.export()
    with workflows.assistant(tools=only(shop, NEEDS[change.workflow]), **settings) as desk:
        assert len(change.start(Dialogue(desk)).confirms().turn.writes) == 1
    assert shop.export() != before


@pytest.mark.parametrize("kind", ["return", "exchange"])
def test_without_a_warehouse_the_run_ends_at_the_request(shop, settings, kind):
    with Assistant(workflows.WORKFLOWS, tools=only(shop, SHOP_METHODS, Shop), **settings) as desk:
        dialogue = CHANGES[kind].start(Dialogue(desk)).confirms().sees("is requested")
        assert (
            desk.signal("parcel_received", SHIRT_AND_MUG, {"condition": "good"}, event_id="1") == []
        )
        assert shop.order("demo", SHIRT_AND_MUG).status == f"{kind} requested"

        dialogue.starts("refund", order_id=MONITOR, payment_method=PAYPAL).confirms()
        with pytest.raises(InvalidInput):
            dialogue.is_amended({"amount": "600"})


def test_a_shop_that_takes_no_returns_is_not_said_to(shop, settings):
    with workflows.assistant(tools=only(shop, NEEDS["cancel_order"]), **settings) as desk:
        dialogue = Dialogue(desk).starts("cancel_order", order_id=MONITOR)
        (reply,) = dialogue.sees("has been delivered", "ask for a person").turn.replies
        assert "return" not in reply
