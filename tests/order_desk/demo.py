"""Names for the demo data, one request for each write, and edits made behind the desk's back."""

from typing import NamedTuple

CARD, PAYPAL, GIFT = "credit_card_1001", "paypal_1002", "gift_card_1003"
HEADPHONES, DESK, BAG_AND_LAMP = "ORD-12345678", "ORD-20000001", "ORD-20000002"
JACKET, SHIRT_AND_MUG, MONITOR = "ORD-20000003", "ORD-20000004", "ORD-20000005"
KEYBOARD, COOKER, BLANKET, SHOES = (f"ORD-2000000{n}" for n in (6, 7, 8, 9))
SOMEONE_ELSES = "ORD-90000001"
OAK = "12 Oak Street, Denver, CO 80218"


class Change(NamedTuple):
    workflow: str
    shop_method: str
    slots: dict

    @property
    def order_id(self):
        return self.slots["order_id"]

    def start(self, dialogue, **slots):
        return dialogue.starts(self.workflow, **self.slots | slots)


def _change(workflow, shop_method, order_id, **slots):
    return Change(workflow, shop_method, {"order_id": order_id, **slots})


REPAYMENTS = {
    "refund": _change("refund", "refund_order", HEADPHONES, reason="too slow"),
    "cancel": _change("cancel_order", "cancel_order", HEADPHONES, reason="too slow"),
    "return": _change(
        "refund", "return_items", SHIRT_AND_MUG, items=["710301"], payment_method=GIFT
    ),
    "exchange": _change(
        "exchange_items",
        "exchange_items",
        SHIRT_AND_MUG,
        items=["710301"],
        new_item=["710305"],
        payment_method=CARD,
    ),
    "items": _change(
        "change_items",
        "change_items",
        HEADPHONES,
        items=["710101"],
        new_item=["710103"],
        payment_method=CARD,
    ),
    "payment": _change("change_payment", "change_payment", HEADPHONES, payment_method=PAYPAL),
}
CHANGES = REPAYMENTS | {
    "address": _change("change_address", "change_address", HEADPHONES, address=OAK)
}


def edit_order(shop, order_id, **fields):
    order = shop.export()["orders"][order_id]
    shop.load({"orders": {order_id: order | fields}})


def edit_user(shop, **fields):
    shop.load({"users": {"demo": shop.export()["users"]["demo"] | fields}})


def reprice(shop, order_id, price):
    """Make the order's first item cost `price`, all paid."""
    order = shop.export()["orders"][order_id]
    order["items"][0]["price"] = price
    order["payment_history"][0]["amount"] = sum(item["price"] for item in order["items"])
    shop.load({"orders": {order_id: order}})


def ledger(shop, order_id):
    """What has moved since the order was paid for."""
    history = shop.order("demo", order_id).payment_history[1:]
    return [(each.transaction_type, each.amount, each.payment_method_id) for each in history]


def gift_balance(shop):
    return shop.export()["users"]["demo"]["payment_methods"][GIFT]["balance"]
