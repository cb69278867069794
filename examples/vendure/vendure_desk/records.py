"""Vendure's orders and addresses as the desk's records. Vendure counts money in cents."""

import json
from decimal import Decimal
from typing import Any
from zlib import crc32

from tools import Address, Fulfillment, Item, Order, Payment, Status

Json = dict[str, Any]

ADDRESS_FIELDS = "streetLine1 streetLine2 city province postalCode"
ORDER_FIELDS = f"""
  id code state orderPlacedAt totalWithTax shippingWithTax shippingLines {{ priceWithTax }}
  shippingAddress {{ {ADDRESS_FIELDS} country countryCode }}
  lines {{
    quantity orderPlacedQuantity proratedUnitPriceWithTax productVariant {{ id productId name }}
  }}
  payments {{ id state amount refunds {{ state total reason }} }}
  fulfillments {{ state trackingCode }}
  modifications {{ note }}
"""
# The desk's address reader spells these two in its own way.
COUNTRIES = {"US": "USA", "CN": "中国"}
_STATUSES: dict[str, Status] = {
    "PaymentAuthorized": "pending",
    "PaymentSettled": "pending",
    "PartiallyShipped": "processed",
    "Shipped": "processed",
    "PartiallyDelivered": "processed",
    "Delivered": "delivered",
    "Cancelled": "cancelled",
}


def to_order(user: str, found: Json) -> Order:
    return Order(
        order_id=found["code"],
        user_id=user,
        address=to_address(found["shippingAddress"]),
        items=_items(found),
        fulfillments=tuple(
            Fulfillment(tracking_id=(each["trackingCode"],), item_ids=())
            for each in _parcels(found)
            if each["trackingCode"]
        ),
        status=_status(found),
        payment_history=_payments(found),
        placed_at=found["orderPlacedAt"],
        version=version_of(found),
    )


def version_of(found: Json) -> int:
    """Vendure has no version. This leaves out the state, which a change of address moves."""
    return crc32(json.dumps(found | {"state": None}, sort_keys=True).encode())


def to_address(found: Json) -> Address:
    return Address(
        address1=found.get("streetLine1") or "",
        address2=found.get("streetLine2") or "",
        city=found.get("city") or "",
        state=found.get("province") or "",
        zip=found.get("postalCode") or "",
        country=COUNTRIES.get(found.get("countryCode", ""), found.get("country") or ""),
    )


def from_address(address: Address, country_code: str) -> Json:
    return {
        "streetLine1": address.address1,
        "streetLine2": address.address2,
        "city": address.city,
        "province": address.state,
        "postalCode": address.zip,
        "countryCode": country_code,
    }


def refunds_of(payment: Json) -> list[Json]:
    """A pending refund counts, so that its money is not sent again."""
    return [refund for refund in payment["refunds"] if refund["state"] != "Failed"]


def _status(found: Json) -> Status:
    status = _STATUSES.get(found["state"], "on hold")
    if status == "pending" and _parcels(found):
        # It is being packed, and its label may be printed already.
        return "on hold"
    if status == "cancelled" and not all(map(_is_paid_back, _settled(found["payments"]))):
        return "refund due"
    return status


def _is_paid_back(payment: Json) -> bool:
    return bool(sum(each["total"] for each in _settled(payment["refunds"])) >= payment["amount"])


def _settled(transactions: list[Json]) -> list[Json]:
    return [each for each in transactions if each["state"] == "Settled"]


def _parcels(found: Json) -> list[Json]:
    return [each for each in found["fulfillments"] if each["state"] != "Cancelled"]


def _items(found: Json) -> tuple[Item, ...]:
    count, postage = "quantity", found["shippingWithTax"]
    if found["state"] == "Cancelled":
        # Cancelling sets both to zero.
        count = "orderPlacedQuantity"
        postage = sum(line["priceWithTax"] for line in found["shippingLines"])
    items = [
        Item(
            name=line["productVariant"]["name"],
            product_id=line["productVariant"]["productId"],
            item_id=line["productVariant"]["id"],
            price=_dollars(line["proratedUnitPriceWithTax"]),
            options={},
        )
        for line in found["lines"]
        for _ in range(line[count])
    ]
    # The desk's total is the sum of its items.
    if price := _dollars(postage):
        items.append(Item(name="Postage", product_id="-", item_id="-", price=price, options={}))
    return tuple(items)


def _payments(found: Json) -> tuple[Payment, ...]:
    history = []
    for paid in _settled(found["payments"]):
        entries = [("payment", paid["amount"]), *(("refund", r["total"]) for r in refunds_of(paid))]
        history += [
            Payment.model_validate(
                {
                    "transaction_type": kind,
                    "amount": _dollars(sum_),
                    "payment_method_id": paid["id"],
                }
            )
            for kind, sum_ in entries
        ]
    return tuple(history)


def _dollars(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)
