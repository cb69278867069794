"""One yes pays once, and only for what was shown."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count

import pytest

import workflows
from gatewright.errors import RequestClosed
from gatewright.testing import Dialogue, ScriptedRouter, check_consent, check_crash_safety
from tests.order_desk.demo import (
    CARD,
    CHANGES,
    DESK,
    HEADPHONES,
    OAK,
    PAYPAL,
    REPAYMENTS,
    SOMEONE_ELSES,
    edit_order,
    edit_user,
    ledger,
    reprice,
)
from tools.shop import SqliteShop

every_change = pytest.mark.parametrize("change", CHANGES.values(), ids=list(CHANGES))
every_repayment = pytest.mark.parametrize("change", REPAYMENTS.values(), ids=list(REPAYMENTS))


@pytest.fixture
def customer(db, shop):
    """A conversation on each of the two stores."""
    with workflows.assistant(db=db, tools=shop, model=ScriptedRouter()) as assistant:
        yield Dialogue(assistant)


@pytest.fixture
def build(tmp_path):
    numbers = count()
    with ExitStack() as shops:

        def on_a_new_shop(**settings):
            shop = shops.enter_context(closing(SqliteShop(tmp_path / f"{next(numbers)}.db")))
            return workflows.assistant(tools=shop, **{"model": ScriptedRouter(), **settings})

        yield on_a_new_shop


@every_change
def test_a_no_changes_nothing_and_a_yes_changes_it_once(dialogue, router, shop, change):
    untouched = shop.export()
    change.start(dialogue).declines()
    assert shop.export() == untouched
    request = change.start(dialogue).turn.waiting
    assert dialogue.confirms().turn.pending == []
    dialogue.assistant.decide(request.id, approve=True, actor="demo")
    assert shop.order("demo", change.order_id).version == 1


@every_repayment
def test_over_500_back_needs_a_supervisor(dialogue, router, shop, change):
    reprice(shop, change.order_id, 900)
    untouched = shop.export()
    change.start(dialogue).confirms().is_rejected("Call us.").sees("Call us.")
    change.start(dialogue).confirms()
    assert shop.export() == untouched
    dialogue.is_approved()
    assert shop.export()["orders"][change.order_id] != untouched["orders"][change.order_id]


@pytest.mark.parametrize(("price", "approvals"), [(500, 0), (500.01, 1)])
def test_the_threshold_is_over_500(dialogue, router, shop, price, approvals):
    reprice(shop, HEADPHONES, price)
    assert len(CHANGES["refund"].start(dialogue).confirms().turn.pending) == approvals


@every_change
def test_an_order_that_moves_on_during_the_pause_is_left_alone(customer, shop, change):
    change.start(customer)
    edit_order(shop, change.order_id, status="processed")
    shipped = shop.export()
    customer.confirms().sees("in transit")
    assert shop.export() == shipped


@every_repayment
def test_a_new_amount_voids_the_yes(customer, shop, change):
    old = change.start(customer).turn.waiting
    reprice(shop, change.order_id, 20)
    repriced = shop.export()
    new = customer.confirms().sees("details have changed").turn.waiting
    assert shop.export() == repriced
    assert (new.kind, new.id != old.id, new.payload != old.payload) == ("confirmation", True, True)
    assert len(customer.confirms().writes) == 1


def test_a_new_amount_voids_the_supervisors_yes_too(customer, shop):
    customer.starts("refund", order_id=DESK, reason="too slow").confirms()
    reprice(shop, DESK, 850)
    customer.is_approved().sees("$850.00").confirms()
    assert ledger(shop, DESK) == []
    customer.is_approved()
    assert ledger(shop, DESK) == [("refund", 850, CARD)]


def test_an_order_that_ships_while_the_supervisor_decides_pays_nothing(customer, shop):
    (approval,) = customer.starts("refund", order_id=DESK, reason="slow").confirms().turn.pending
    edit_order(shop, DESK, status="processed")
    customer.is_approved().sees("in transit")
    edit_order(shop, DESK, status="pending")
    with pytest.raises(RequestClosed):
        customer.assistant.decide(approval.id, approve=True, actor="bo", roles=["supervisor"])
    assert ledger(shop, DESK) == []


@every_change
def test_the_shop_refuses_what_changed_after_the_recheck(dialogue, router, shop, change):
    write = getattr(shop, change.shop_method)

    def after_the_warehouse(*arguments, **options):
        edit_order(shop, change.order_id, status="processed")
        return write(*arguments, **options)

    setattr(shop, change.shop_method, after_the_warehouse)
    change.start(dialogue).confirms().sees("just changed")
    assert (dialogue.writes, ledger(shop, change.order_id)) == ([], [])


def test_an_address_changed_elsewhere_is_shown_before_it_is_replaced(dialogue, router, shop):
    elsewhere = shop.customer("other").address.model_dump()
    CHANGES["address"].start(dialogue)
    edit_order(shop, HEADPHONES, address=elsewhere)
    dialogue.confirms().sees("桂花路").declines()
    dialogue.starts("update_profile", address=OAK)
    edit_user(shop, address=elsewhere)
    dialogue.confirms().sees("桂花路").declines()
    assert shop.customer("demo").address == shop.order("demo", HEADPHONES).address
    assert shop.customer("demo").address.city == "杭州市"


def test_an_account_closed_at_the_last_moment_is_not_updated(dialogue, router, shop):
    write = shop.update_profile

    def after_closing(*arguments, **options):
        shop.reset({})
        return write(*arguments, **options)

    shop.update_profile = after_closing
    dialogue.starts("update_profile", address=OAK).confirms().sees("can't find your account")
    assert shop.export()["users"] == {}


def test_conversations_racing_to_refund_one_order_pay_once(customer, shop):
    racers = [
        CHANGES[name].start(Dialogue(customer.assistant)) for name in ("refund", "refund", "cancel")
    ]
    with ThreadPoolExecutor(len(racers)) as pool:
        list(pool.map(Dialogue.confirms, racers))
    assert sorted(len(racer.writes) for racer in racers) == [0, 0, 1]
    assert ledger(shop, HEADPHONES) == [("refund", 299, CARD)]


def test_no_router_gets_a_write_without_a_yes(build):
    values = {"order_id": [SOMEONE_ELSES], "reason": [], "address": []}
    for change in CHANGES.values():
        for slot in values.keys() & change.slots.keys():
            values[slot].append(change.slots[slot])
    reached = check_consent(build, SqliteShop.export, values=values, turns=200)
    assert {"refund", "cancel_order", "change_address", "update_profile"} <= reached.keys()


def test_a_crash_at_any_point_pays_once(build):
    def scenario(dialogue):
        CHANGES["items"].start(dialogue).confirms()
        dialogue.starts("refund", order_id=DESK, reason="too slow").confirms().is_approved()

    def observe(shop):
        return ledger(shop, HEADPHONES), ledger(shop, DESK)

    outcomes = check_crash_safety(build, observe, scenario)
    assert set(outcomes.values()) == {"recovered"}


def test_a_method_named_for_no_difference_goes_on_record(dialogue, router, shop):
    change = CHANGES["exchange"]
    change.start(dialogue, new_item=["710302"], payment_method=PAYPAL).confirms()
    assert shop.order("demo", change.order_id).exchange_payment_method_id == PAYPAL
