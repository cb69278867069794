"""The desk against one running Vendure. Each test has a customer of its own."""

import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
from decimal import Decimal
from pathlib import Path
from secrets import token_hex

import pytest

import vendure_desk
from gatewright.testing import Clock, Dialogue, ScriptedRouter
from tools import ShopRefusal
from vendure_desk.api import AdminApi
from vendure_desk.sandbox import SERVER, running
from vendure_desk.shop import VendureShop

OAK = "12 Oak Street, Denver, CO 80218"
HELD = """query($code: String!) { orders(options: { filter: { code: { eq: $code } } }) { items {
  id state shippingAddress { streetLine1 countryCode } modifications { id }
  lines { id } payments { id refunds { id total state } }
} } }"""
SIGN_IN = {"VENDURE_USER": "superadmin", "VENDURE_PASSWORD": "superadmin"}
SETTLE = """mutation($id: ID!) {
  settleRefund(input: { id: $id, transactionId: "by hand" }) { __typename }
}"""
PACK = """mutation($line: ID!) { addFulfillmentToOrder(input: {
  lines: [{ orderLineId: $line, quantity: 1 }]
  handler: { code: "manual-fulfillment", arguments: [
    { name: "method", value: "Post" }, { name: "trackingCode", value: "TRACK-1" }
  ] }
}) { ... on Fulfillment { id } } }"""
SHIP = """mutation($id: ID!) {
  transitionFulfillmentToState(id: $id, state: "Shipped") { __typename }
}"""
SET_POSTAGE = """mutation($cents: String!) { updateShippingMethod(input: {
  id: 1, translations: [], calculator: { code: "default-shipping-calculator", arguments: [
    { name: "rate", value: $cents }
    { name: "taxRate", value: "0" }
    { name: "includesTax", value: "auto" }
  ] }
}) { id } }"""


@pytest.fixture(scope="session")
def vendure():
    if not (SERVER / "node_modules/install.stamp").exists():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("Vendure is not installed. `make test-vendure` installs it, with Node.js and npm.")
    with running() as (sandbox, _):
        yield sandbox


@pytest.fixture
def shop(vendure):
    return VendureShop(vendure.admin)


@pytest.fixture
def assistant(shop, tmp_path, clock):
    settings = {"db": tmp_path / "state.db", "model": "embedded", "clock": clock}
    with vendure_desk.assistant(tools=shop, **settings) as built:
        yield built


@pytest.fixture
def user():
    return f"{token_hex(4)}@example.com"


@pytest.fixture
def dialogue(assistant, user):
    return Dialogue(assistant, user)


def held(vendure, code):
    (order,) = vendure.admin.call(HELD, code=code)["items"]
    return order


def money(vendure, code):
    order = held(vendure, code)
    return order["state"], [(r["total"], r["state"]) for r in order["payments"][0]["refunds"]]


def whereabouts(vendure, code):
    order = held(vendure, code)
    return order["state"], order["shippingAddress"]["streetLine1"], len(order["modifications"])


@pytest.mark.parametrize(
    "request_, reason, yes, done",
    [
        ("I want to cancel my order", "too slow", "yes", "cancelled and refunded"),
        ("我要取消订单", "不需要了", "确认", "已取消并退款"),
        ("I want a refund for the headphones", "too slow", "yes", "cancelled and refunded"),
    ],
    ids=["en", "zh", "refund"],
)
def test_a_chat_cancels_and_refunds(vendure, dialogue, user, request_, reason, yes, done):
    code = vendure.place_order(user, "Headphones")
    dialogue.says(request_).says(reason).sees(code, "304.00")
    assert money(vendure, code) == ("PaymentSettled", [])
    dialogue.says(yes).sees(done).says(yes)
    assert money(vendure, code) == ("Cancelled", [(30400, "Settled")])
    dialogue.starts("order_status").sees(done, "Headphones", "$299.00", "$5.00")


@pytest.mark.parametrize(
    "messages, street, country",
    [
        (f"change the delivery address of my order | {OAK} | yes", "12 Oak Street", "US"),
        (
            "订单的收货地址写错了 | 上海市浦东新区世纪大道100号 | 确认",
            "浦东新区世纪大道100号",
            "CN",
        ),
    ],
    ids=["en", "zh"],
)
def test_a_chat_changes_an_address(vendure, dialogue, user, messages, street, country):
    code = vendure.place_order(user, "Reading Lamp")
    for message in messages.split(" | "):
        dialogue.says(message)
    assert whereabouts(vendure, code) == ("PaymentSettled", street, 1)
    assert held(vendure, code)["shippingAddress"]["countryCode"] == country


def test_a_country_that_the_shop_does_not_serve_changes_nothing(vendure, dialogue, user):
    code = vendure.place_order(user, "Reading Lamp")
    address = {"address1": "1 Rue Haute", "city": "Lyon", "country": "France"}
    dialogue.starts("change_address", address=address).confirms().sees("can't send")
    assert whereabouts(vendure, code) == ("PaymentSettled", "48 Juniper Way", 0)


def test_a_customer_sees_only_their_own_orders(vendure, shop, dialogue, user):
    _, code = (vendure.place_order(user, name) for name in ("Headphones", "Reading Lamp"))
    dialogue.says(f"where is my order {code.lower()}").sees(f"Order {code} is paid", "$50.00")
    assert len(shop.orders(user.upper())) == 2
    theirs = vendure.place_order(f"not-{user}", "Headphones")
    with pytest.raises(ShopRefusal, match="no such order"):
        shop.order(user, theirs)


def test_it_offers_only_what_vendure_supports(assistant):
    assert {"order_status", "cancel_order", "change_address"} <= assistant.workflows.keys()
    assert not {"refund", "exchange_items", "product_search"} & assistant.workflows.keys()


def test_the_account_shows_no_saved_payment_methods(vendure, dialogue, user):
    vendure.place_order(user, "Reading Lamp")
    (reply,) = dialogue.starts("view_profile").sees(user, "48 Juniper Way").turn.replies
    assert "Payment methods" not in reply


def test_a_large_cancellation_waits_for_a_supervisor(vendure, dialogue, user):
    code = vendure.place_order(user, "Standing Desk")
    dialogue.starts("cancel_order", reason="too big").confirms()
    assert money(vendure, code) == ("PaymentSettled", [])
    dialogue.is_approved()
    assert money(vendure, code) == ("Cancelled", [(80500, "Settled")])


def test_a_refund_by_staff_between_the_two_calls_stops_ours(vendure, shop, dialogue, user):
    code, cancel = vendure.place_order(user, "Headphones"), shop.cancel

    def cancel_as_staff_refund(*arguments, **named):
        cancel(*arguments, **named)
        shop.refund(held(vendure, code)["payments"][0]["id"], Decimal(100), key="by staff")

    shop.cancel = cancel_as_staff_refund
    dialogue.starts("cancel_order", reason="too slow").confirms()
    assert money(vendure, code) == ("Cancelled", [(10000, "Settled")])
    assert len(dialogue.assistant.pending(kind="handover")) == 1
    dialogue.starts("order_status").sees("has not been paid in full")


def test_a_first_send_that_lands_after_the_resend_has_looked(vendure, shop, dialogue, user, clock):
    code, refund, in_flight = vendure.place_order(user, "Headphones"), shop.refund, []

    def slow_refund(*arguments, **named):
        if not in_flight:
            in_flight.append(named)
            raise TimeoutError
        refund(*arguments, **in_flight[0])
        return refund(*arguments, **named)

    shop.refund = slow_refund
    dialogue.starts("cancel_order", reason="too slow").confirms()
    for _ in range(2):
        clock.advance(minutes=10)
        dialogue.assistant.recover()
    assert money(vendure, code) == ("Cancelled", [(30400, "Settled")])
    assert "cancelled and refunded" in dialogue.assistant.messages(dialogue.conversation)[-1].text


def test_vendure_itself_pays_a_key_twice(vendure, shop, user):
    code = vendure.place_order(user, "Headphones")
    for _ in range(2):
        shop.refund(held(vendure, code)["payments"][0]["id"], Decimal(100), key="same")
    assert money(vendure, code)[1] == [(10000, "Settled")] * 2


@pytest.mark.parametrize("provider", ["Manual", "Pending"])
def test_a_pending_refund_is_not_called_paid(vendure, dialogue, user, clock, provider):
    code = vendure.place_order(user, "Headphones", refunds=provider)
    dialogue.starts("cancel_order", reason="too slow").confirms()
    clock.advance(minutes=10)
    dialogue.assistant.recover()
    assert "is not paid yet" in dialogue.assistant.messages(dialogue.conversation)[-1].text
    assert money(vendure, code) == ("Cancelled", [(30400, "Pending")])
    dialogue.starts("order_status").sees("has not been paid in full")

    (refund,) = held(vendure, code)["payments"][0]["refunds"]
    vendure.admin.call(SETTLE, id=refund["id"])
    dialogue.starts("order_status").sees("cancelled and refunded")


def test_a_refund_that_the_provider_refuses_goes_to_staff(vendure, dialogue, user):
    code = vendure.place_order(user, "Headphones", refunds="Failed")
    dialogue.starts("cancel_order", reason="too slow").confirms().sees("couldn't refund it")
    assert money(vendure, code) == ("Cancelled", [(30400, "Failed")])
    assert [request.kind for request in dialogue.assistant.pending()] == ["handover"]


@pytest.mark.parametrize(
    "state, standing", [("Pending", "on hold"), ("Shipped", "in transit")], ids=["packed", "sent"]
)
def test_an_order_that_leaves_before_the_yes_is_not_cancelled(
    vendure, dialogue, user, state, standing
):
    code = vendure.place_order(user, "Headphones")
    dialogue.starts("cancel_order", reason="too slow")
    parcel = vendure.admin.call(PACK, line=held(vendure, code)["lines"][0]["id"])
    if state == "Shipped":
        vendure.admin.call(SHIP, id=parcel["id"])
    before = money(vendure, code)
    dialogue.confirms().sees(standing, "ask for a person")
    assert money(vendure, code) == before
    dialogue.starts("order_status").sees(standing, "TRACK-1")


def test_an_address_that_changes_the_total_is_refused(vendure, dialogue, user):
    code = vendure.place_order(user, "Reading Lamp")
    dialogue.starts("change_address", address=OAK)
    vendure.admin.call(SET_POSTAGE, cents="900")
    try:
        dialogue.confirms().sees("can't send")
    finally:
        vendure.admin.call(SET_POSTAGE, cents="500")
    assert whereabouts(vendure, code) == ("PaymentSettled", "48 Juniper Way", 0)
    dialogue.starts("order_status").sees("Total: $50.00")


def test_the_command_line_runs_it_as_the_readme_says(vendure, user, tmp_path):
    code = vendure.place_order(user, "Reading Lamp")
    chat = ["chat", "--project", "examples/vendure", "--user", user, "--model", "embedded"]
    done = subprocess.run(
        [Path(sys.executable).with_name("gatewright"), *chat, "--db", tmp_path / "state.db"],
        input="cancel my lamp order because it is too slow\nyes\n",
        cwd=SERVER.parents[2],
        env=os.environ | {"PYTHONPATH": ".", "VENDURE_URL": vendure.url} | SIGN_IN,
        capture_output=True,
        text=True,
    )
    assert money(vendure, code) == ("Cancelled", [(5000, "Settled")]), done.stdout + done.stderr


def desk(shop, db, clock):
    return vendure_desk.assistant(tools=shop, db=db, model=ScriptedRouter(), clock=clock)


def agree_and_die(url, db, clock, card, moment):
    """Moments are counted just before each call leaves, and just after its answer arrives."""
    api, moments = AdminApi(url, *SIGN_IN.values()), itertools.count()

    def pass_a_moment(_):
        if next(moments) == moment:
            os.kill(os.getpid(), signal.SIGKILL)

    api.call("query { activeChannel { id } }")
    api.http.event_hooks = {"request": [pass_a_moment], "response": [pass_a_moment]}
    with desk(VendureShop(api), db, clock) as assistant:
        assistant.decide(card.id, approve=True, actor=card.user)


@pytest.mark.timeout(900)
@pytest.mark.parametrize(
    "workflow, slots, read_back, expected",
    [
        ("cancel_order", {"reason": "late"}, money, ("Cancelled", [(30400, "Settled")])),
        ("change_address", {"address": OAK}, whereabouts, ("PaymentSettled", "12 Oak Street", 1)),
    ],
    ids=["cancel", "address"],
)
def test_kill_9_on_each_side_of_each_call(
    vendure, shop, tmp_path, workflow, slots, read_back, expected
):
    for moment in itertools.count():
        db, clock, user = tmp_path / f"{moment}.db", Clock(), f"{token_hex(4)}@example.com"
        code = vendure.place_order(user, "Headphones")
        with desk(shop, db, clock) as assistant:
            card = assistant.start("c1", workflow, slots, user=user).waiting

        worker = multiprocessing.get_context("fork").Process(
            target=agree_and_die, args=(vendure.url, db, clock, card, moment)
        )
        worker.start()
        worker.join()
        assert worker.exitcode in (0, -signal.SIGKILL)

        clock.advance(minutes=10)
        with desk(shop, db, clock) as assistant:
            assistant.recover()
            if assistant.waiting("c1"):
                # It died before the yes was stored, so the customer clicks again.
                assistant.decide(card.id, approve=True, actor=user)
            assert (read_back(vendure, code), assistant.pending()) == (expected, []), moment
            assert code in assistant.messages("c1")[-1].text
            assert assistant.waiting("c1") is None
        if worker.exitcode == 0:
            break
    assert moment >= 16
