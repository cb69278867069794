"""The part of `Shop` that Vendure offers, and the two calls of a cancellation.

Vendure takes no idempotency key, so each write puts its key in a note that can be read back.
"""

from decimal import Decimal
from typing import Literal

from tools import Address, Customer, Glossary, Name, Order, Receipt, ShopRefusal
from vendure_desk.api import OR_ERROR, Api, Declined, Failed
from vendure_desk.records import (
    ADDRESS_FIELDS,
    COUNTRIES,
    ORDER_FIELDS,
    Json,
    from_address,
    refunds_of,
    to_address,
    to_order,
    version_of,
)

RefundState = Literal["settled", "pending"]

MAX_ORDERS = 100
_UNSHIPPED = ("PaymentSettled", "PaymentAuthorized")
_THE_USER = "customers(options: { filter: { emailAddress: { eq: $user } } })"
_CUSTOMER = f"""query($user: String!) {{ {_THE_USER} {{ items {{
  firstName lastName emailAddress
  addresses {{ {ADDRESS_FIELDS} defaultShippingAddress country {{ code name }} }}
}} }} }}"""
_ORDERS = f"""query($user: String!, $options: OrderListOptions) {{ {_THE_USER} {{ items {{
  orders(options: $options) {{ items {{ {ORDER_FIELDS} }} }}
}} }} }}"""
_CANCELLATIONS = """query($id: ID!) { order(id: $id) {
  history(options: { filter: { type: { eq: "ORDER_CANCELLATION" } } }) { items { data } }
} }"""
_COUNTRIES = "query { countries { items { code name enabled } } }"
_CANCEL = f"mutation($input: CancelOrderInput!) {{ cancelOrder(input: $input) {{ {OR_ERROR} }} }}"
_REFUND = f"""mutation($input: RefundOrderInput!) {{
  refundOrder(input: $input) {{ ... on Refund {{ state }} {OR_ERROR} }}
}}"""
_MOVE = f"""mutation($id: ID!, $state: String!) {{
  transitionOrderToState(id: $id, state: $state) {{ {OR_ERROR} }}
}}"""
_MODIFY = f"""mutation($input: ModifyOrderInput!) {{
  modifyOrder(input: $input) {{ ... on Order {{ totalWithTax }} {OR_ERROR} }}
}}"""


class VendureShop:
    """A user is an e-mail address, which Vendure keeps in lower case. An order's id is its code."""

    def __init__(self, api: Api) -> None:
        self.api = api

    def customer(self, user: str) -> Customer:
        for found in self.api.call(_CUSTOMER, user=user.lower())["items"]:
            defaults = (
                each | {"country": each["country"]["name"], "countryCode": each["country"]["code"]}
                for each in found["addresses"]
                if each["defaultShippingAddress"]
            )
            return Customer(
                user_id=user,
                name=Name(first_name=found["firstName"], last_name=found["lastName"]),
                address=to_address(next(defaults, {})),
                email=found["emailAddress"],
                payment_methods=(),
            )
        raise ShopRefusal("user_not_found", "There is no such account.")

    def orders(self, user: str) -> tuple[Order, ...]:
        return tuple(to_order(user, found) for found in self._orders(user))

    def order(self, user: str, order_id: str) -> Order:
        return to_order(user, self._order(user, order_id))

    def glossary(self) -> Glossary:
        return Glossary(terms={"postage": ("运费",)})

    def change_address(
        self, user: str, order_id: str, *, address: Address, version: int, key: str
    ) -> Receipt:
        """Open the order, modify it and close it. Sent again, it goes on from where it stopped."""
        found = self._order(user, order_id)
        is_open = found["state"] == "Modifying"
        if any(key in each["note"] for each in found["modifications"]):
            if is_open and key in found["modifications"][-1]["note"]:
                self._close(found)
        elif version_of(found) == version and (is_open or found["state"] in _UNSHIPPED):
            self._readdress(found, address, key)
        elif is_open:
            # No refusal: an earlier send may have opened it, and nobody else would close it.
            raise Failed("The order is open for changes, and someone else has changed it.")
        else:
            raise ShopRefusal("order_changed", "The order has changed since it was read.")
        return Receipt(order=self.order(user, order_id), amount=Decimal(0))

    def cancel(self, user: str, order_id: str, *, reason: str, version: int, key: str) -> None:
        """Cancel an unshipped order. That refunds nothing."""
        found = self._order(user, order_id)
        # Vendure itself would cancel an order that has shipped.
        if found["state"] not in _UNSHIPPED or version_of(found) != version:
            raise ShopRefusal("order_changed", "The order has changed since it was read.")
        request = {"orderId": found["id"], "reason": f"{reason} [{key}]", "cancelShipping": True}
        try:
            self.api.call(_CANCEL, input=request)
        except Declined as declined:
            raise ShopRefusal("not_pending", str(declined)) from declined

    def has_cancelled(self, user: str, order_id: str, key: str) -> bool:
        history = self.api.call(_CANCELLATIONS, id=self._order(user, order_id)["id"])["history"]
        return any(key in (entry["data"].get("reason") or "") for entry in history["items"])

    def refund(self, payment_id: str, amount: Decimal, *, key: str) -> RefundState:
        """Sent twice, it pays twice, as long as the payment has that much left."""
        # The two zeros are optional in Vendure's schema, but not in its table.
        request = {"paymentId": payment_id, "shipping": 0, "adjustment": 0, "reason": f"[{key}]"}
        try:
            refund = self.api.call(_REFUND, input=request | {"amount": int(amount * 100)})
        except Declined as declined:
            if str(declined).startswith("REFUND_STATE_TRANSITION_ERROR"):
                # This one comes after the payment provider has been asked.
                raise Failed(str(declined)) from declined
            raise ShopRefusal("amount_changed", str(declined)) from declined
        if refund["state"] == "Failed":
            raise ShopRefusal("payment_method_not_found", "The provider refused the refund.")
        return _state_of(refund)

    def find_refund(self, user: str, order_id: str, key: str) -> RefundState | None:
        """The refund that was sent with this key, unless it has failed."""
        for payment in self._order(user, order_id)["payments"]:
            for refund in refunds_of(payment):
                if key in (refund["reason"] or ""):
                    return _state_of(refund)
        return None

    def _orders(self, user: str, **filters: Json) -> list[Json]:
        # The desk shows every amount as dollars.
        wanted = {"orderPlacedAt": {"isNull": False}, "currencyCode": {"eq": "USD"}}
        options = {
            "filter": wanted | filters,
            "sort": {"orderPlacedAt": "DESC"},
            "take": MAX_ORDERS,
        }
        customers = self.api.call(_ORDERS, user=user.lower(), options=options)["items"]
        return [order for customer in customers for order in customer["orders"]["items"]]

    def _order(self, user: str, code: str) -> Json:
        for found in self._orders(user, code={"eq": code}):
            return found
        raise ShopRefusal("order_not_found", "The account has no such order.")

    def _readdress(self, found: Json, address: Address, key: str) -> None:
        is_open = found["state"] == "Modifying"
        if (country := self._country_code(address.country)) is None:
            if is_open:
                self._close(found)
            raise ShopRefusal("address_not_served", f"The shop does not ship to {address.country}.")
        change = {
            "orderId": found["id"],
            "updateShippingAddress": from_address(address, country),
            "note": f"New address from the customer [{key}]",
        }
        if not is_open:
            self.api.call(_MOVE, id=found["id"], state="Modifying")
        # Tax and postage can depend on the address, and the customer agreed to no other total.
        if self._total_after(change) != found["totalWithTax"]:
            self._close(found)
            raise ShopRefusal("address_not_served", "That address can't be had for this total.")
        self.api.call(_MODIFY, input=change | {"dryRun": False})
        self._close(found)

    def _total_after(self, change: Json) -> int | None:
        try:
            return int(self.api.call(_MODIFY, input=change | {"dryRun": True})["totalWithTax"])
        except Declined:
            return None

    def _close(self, found: Json) -> None:
        is_settled = any(payment["state"] == "Settled" for payment in found["payments"])
        self.api.call(_MOVE, id=found["id"], state=_UNSHIPPED[0 if is_settled else 1])

    def _country_code(self, name: str) -> str | None:
        for country in self.api.call(_COUNTRIES)["items"]:
            names = (country["code"], country["name"], COUNTRIES.get(country["code"], ""))
            if country["enabled"] and name.casefold() in map(str.casefold, names):
                return str(country["code"])
        return None


def _state_of(refund: Json) -> RefundState:
    return "settled" if refund["state"] == "Settled" else "pending"
