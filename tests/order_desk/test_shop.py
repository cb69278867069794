import json
import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import get_args

import pytest

from tools import Address, ShopRefusal, Status, Swap
from tools.shop import ShopDataError, SqliteShop

ROOT = Path(__file__).parents[2]
CARD, PAYPAL, GIFT = "credit_card_1001", "paypal_1002", "gift_card_1003"
HEADPHONES, PENDING, DELIVERED = "ORD-12345678", "ORD-20000002", "ORD-20000004"
OAK = Address(
    address1="12 Oak Street", address2="", city="Denver", country="USA", state="CO", zip="80218"
)


def swaps(*pairs):
    return [Swap(item_id=old, new_item_id=new) for old, new in pairs]


WRITES = {
    "cancel_order": (HEADPHONES, {"reason": "too slow", "amount": 299}),
    "refund_order": (HEADPHONES, {"reason": "too slow", "amount": 299}),
    "change_address": (HEADPHONES, {"address": OAK}),
    "change_payment": (HEADPHONES, {"payment_method_id": PAYPAL, "amount": 299}),
    "change_items": (
        PENDING,
        {"swaps": swaps(("710701", "710703")), "payment_method_id": GIFT, "amount": 10},
    ),
    "return_items": (
        DELIVERED,
        {"item_ids": ["710501", "710301"], "payment_method_id": GIFT, "amount": 43},
    ),
    "exchange_items": (
        DELIVERED,
        {"swaps": swaps(("710301", "710305")), "payment_method_id": GIFT, "amount": 3},
    ),
}


def write(shop, action, **changes):
    order_id, arguments = WRITES[action]
    usual = {"user": "demo", "order_id": order_id, "version": 0, "key": action}
    return getattr(shop, action)(**usual | arguments | changes)


def refusal(shop, action, **changes):
    before = shop.export()
    with pytest.raises(ShopRefusal) as refused:
        write(shop, action, **changes)
    assert shop.export() == before
    return refused.value.code


def gift_balance(shop):
    return shop.export()["users"]["demo"]["payment_methods"][GIFT]["balance"]


def python(shop, *arguments):
    return subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | {"SHOP_DB": str(shop.path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def command(shop, *arguments):
    process = python(shop, "-m", "tools.shop", *arguments)
    return *process.communicate(), process.returncode


def test_the_file_named_at_construction_is_made_on_first_use(tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_DB", str(tmp_path / "first.db"))
    with closing(SqliteShop()) as shop:
        monkeypatch.setenv("SHOP_DB", str(tmp_path / "second.db"))
        assert not list(tmp_path.iterdir())
        shop.customer("demo")
    with closing(sqlite3.connect(tmp_path / "first.db")) as db:
        assert db.execute("pragma journal_mode").fetchone() == ("wal",)


def test_another_database_is_not_taken_over(shop):
    with closing(sqlite3.connect(shop.path)) as db:
        db.execute("create table notes (text)")
    with pytest.raises(ShopDataError, match="SHOP_DB"):
        shop.reset()


def test_the_demo_has_every_status_and_one_order_from_yesterday(shop):
    orders = shop.orders("demo")
    yesterday = datetime.now().astimezone().date() - timedelta(1)
    after_a_parcel, of_other_shops = {"returned", "exchanged"}, {"refund due", "on hold"}
    statuses = {order.status for order in orders}
    assert statuses == set(get_args(Status)) - after_a_parcel - of_other_shops
    assert [order.order_id for order in orders if order.placed_on() == yesterday] == [HEADPHONES]
    assert (orders[0].paid, shop.order("demo", "ORD-20000001").paid) == (299, 800)


def test_the_demo_speaks_chinese(shop):
    glossary = shop.glossary()
    for product in shop.products():
        assert not glossary.name(product.name, "zh").isascii()
        options = {name for variant in product.variants for name in variant.options}
        assert not any(glossary.name(name, "zh").isascii() for name in options)
    assert "蓝色" in glossary.words("Blue")
    assert all(policy.text.keys() == {"en", "zh"} for policy in shop.policies())


def test_records_survive_json(shop):
    for record in (*shop.orders("demo"), *shop.products(), shop.customer("demo"), shop.glossary()):
        assert type(record).model_validate_json(record.model_dump_json()) == record


def test_another_users_order_looks_missing(shop):
    errors = []
    for order_id in ("ORD-90000001", "ORD-00000000"):
        with pytest.raises(ShopRefusal) as refused:
            shop.order("demo", order_id)
        errors.append(refused.value.args)
    assert errors[0] == errors[1]


@pytest.mark.parametrize("action", WRITES)
def test_a_write_needs_the_owner_the_version_and_the_amount(shop, action):
    assert refusal(shop, action, user="other") == "order_not_found"
    assert refusal(shop, action, version=7) == "order_changed"
    if action != "change_address":
        assert refusal(shop, action, amount=Decimal("0.01")) == "amount_changed"


@pytest.mark.parametrize("action", WRITES)
def test_the_same_key_gives_the_first_result_and_writes_once(shop, action):
    first = write(shop, action)
    after = shop.export()
    assert shop.order("demo", first.order.order_id) == first.order
    assert write(shop, action) == first
    assert shop.export() == after
    assert refusal(shop, action, order_id="ORD-20000001") == "key_reused"


@pytest.mark.parametrize(
    ("action", "changes", "code"),
    [
        ("refund_order", {"order_id": "ORD-20000003"}, "not_pending"),
        ("change_address", {"order_id": "ORD-20000006"}, "not_pending"),
        ("return_items", {"order_id": PENDING}, "not_delivered"),
        ("return_items", {"item_ids": []}, "no_items"),
        ("return_items", {"item_ids": ["710301", "710301"]}, "item_not_in_order"),
        ("return_items", {"payment_method_id": PAYPAL}, "refund_method_not_allowed"),
        ("exchange_items", {"swaps": swaps(("710301", "710308"))}, "variant_unavailable"),
        ("exchange_items", {"swaps": swaps(("710301", "710502"))}, "variant_not_found"),
        ("change_items", {"swaps": swaps(("710601", "710602"))}, "gift_card_short"),
        ("change_payment", {"payment_method_id": GIFT}, "gift_card_short"),
        ("change_payment", {"payment_method_id": CARD}, "same_payment_method"),
        ("change_payment", {"payment_method_id": "paypal_2001"}, "payment_method_not_found"),
    ],
)
def test_a_broken_rule_is_refused_and_changes_nothing(shop, action, changes, code):
    assert refusal(shop, action, **changes) == code


def test_cancelling_after_a_payment_change_refunds_only_what_is_owed(shop):
    write(shop, "change_payment")
    again = {"payment_method_id": CARD, "version": 1, "key": "again"}
    assert refusal(shop, "change_payment", **again) == "payment_already_changed"
    receipt = write(shop, "cancel_order", version=1)
    assert [(each.payment_method_id, each.amount) for each in receipt.payments] == [(PAYPAL, 299)]
    order = shop.order("demo", HEADPHONES)
    assert (order.status, order.cancel_reason, order.paid) == ("cancelled", "too slow", 0)


def test_a_gift_card_is_charged_and_credited_at_once(shop):
    data = shop.export()
    data["orders"][HEADPHONES]["payment_history"][0]["payment_method_id"] = GIFT
    shop.reset(data)
    write(shop, "change_items")
    assert gift_balance(shop) == 5
    write(shop, "refund_order")
    assert gift_balance(shop) == 304


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        (
            "return_items",
            {
                "status": "return requested",
                "return_items": ["710301", "710501"],
                "return_payment_method_id": GIFT,
            },
        ),
        (
            "exchange_items",
            {
                "status": "exchange requested",
                "exchange_items": ["710301"],
                "exchange_new_items": ["710305"],
                "exchange_payment_method_id": GIFT,
                "exchange_price_difference": 3,
            },
        ),
    ],
)
def test_a_return_or_exchange_is_recorded_and_moves_no_money(shop, action, expected):
    data = shop.export()
    write(shop, action)
    data["orders"][DELIVERED] |= expected
    assert shop.export() == data


def test_two_of_a_kind_are_swapped_one_by_one(shop):
    data = shop.export()
    data["orders"][PENDING]["items"] = [data["orders"][PENDING]["items"][1]] * 3
    shop.reset(data)
    write(shop, "change_items", swaps=swaps(("710701", "710701"), ("710701", "710703")))
    items = shop.order("demo", PENDING).items
    assert [(item.options["color"], item.price) for item in items] == [
        ("white", 45),
        ("gold", 55),
        ("white", 45),
    ]


def test_a_new_profile_address_leaves_orders_alone(shop):
    orders = shop.orders("demo")
    assert shop.update_profile("demo", address=OAK, key="k") == shop.customer("demo")
    assert (shop.customer("demo").address, shop.orders("demo")) == (OAK, orders)


def test_racing_threads_refund_once(shop):
    def refund(key):
        try:
            return write(shop, "refund_order", key=key).order.status
        except ShopRefusal as refused:
            return refused.code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(refund, "abcdefgh")) == ["cancelled"] + ["not_pending"] * 7


RACER = """
import sys
from tools import ShopRefusal
from tools.shop import SqliteShop
key = sys.argv[1]
print("ready", flush=True)
sys.stdin.read()
try:
    SqliteShop().refund_order("demo", "ORD-12345678", reason="", amount=299, version=0, key=key)
    print("refunded")
except ShopRefusal as refused:
    print(refused.code)
"""


def test_eight_processes_that_find_no_file_make_one_shop_and_refund_once(shop):
    racers = [python(shop, "-c", RACER, key) for key in range(8)]
    for racer in racers:
        racer.stdout.readline()
    with ThreadPoolExecutor(8) as pool:
        results = sorted(pool.map(lambda racer: racer.communicate(), racers))
    assert results == [("not_pending\n", "")] * 7 + [("refunded\n", "")]
    assert len(shop.order("demo", HEADPHONES).payment_history) == 2


def test_imported_records_export_as_they_came_until_a_reset(shop, tmp_path):
    demo = shop.export()
    order = demo["orders"][DELIVERED] | {"order_id": "#W1", "user_id": "new"}
    del order["placed_at"]
    new = {"users": {"new": demo["users"]["other"] | {"orders": ["#W1"]}}, "orders": {"#W1": order}}
    for kind, records in new.items():
        (tmp_path / f"{kind}.json").write_text(json.dumps(records), encoding="utf-8-sig")
    assert command(shop, "import", tmp_path)[1:] == ("", 0)
    assert json.loads(command(shop, "export")[0]) == {
        kind: demo[kind] | new.get(kind, {}) for kind in demo
    }
    assert shop.export(users=["new"], orders=["#W1"], products=[]) == new | {"products": {}}
    assert command(shop, "reset")[1:] == ("", 0)
    assert shop.export() == demo


def test_an_import_voids_a_write_prepared_before_it(shop):
    shop.load(shop.export())
    assert refusal(shop, "refund_order") == "order_changed"


@pytest.mark.parametrize(
    ("fault", "named"),
    [({"user_id": "nobody"}, "nobody"), ({"status": "lost"}, "status"), ({"order_id": "X"}, "'X'")],
)
def test_a_bad_import_names_the_fault_and_changes_nothing(shop, fault, named):
    before, data = shop.export(), shop.export()
    data["users"]["demo"]["email"] = "changed@example.com"
    data["orders"][PENDING] |= fault
    with pytest.raises(ShopDataError, match=named):
        shop.load(data)
    assert shop.export() == before


def test_a_broken_file_gets_a_sentence_and_a_failing_exit(shop, tmp_path):
    (tmp_path / "users.json").write_text("{")
    _, error, code = command(shop, "import", tmp_path)
    assert (code, error.count("\n")) == (1, 1)
    assert "users.json" in error


@pytest.mark.parametrize("typed", ["Delivered", " delivered ", "ＤＥＬＩＶＥＲＥＤ"])
def test_a_keyword_is_imported_however_it_was_typed(shop, typed):
    order = shop.export()["orders"][HEADPHONES] | {"status": typed}
    shop.load({"orders": {HEADPHONES: order}})
    assert shop.order("demo", HEADPHONES).status == "delivered"
