"""What the order desk needs from a shop. Implement `Shop` to put it on your own backend."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, Protocol

from tools.records import Address, Customer, Glossary, Order, Policy, Product, Receipt, Swap

RefusalCode = Literal[
    "user_not_found",
    "order_not_found",
    "product_not_found",
    "not_pending",
    "not_delivered",
    "no_items",
    "item_not_in_order",
    "variant_not_found",
    "variant_unavailable",
    "payment_method_not_found",
    "refund_method_not_allowed",
    "same_payment_method",
    "payment_already_changed",
    "gift_card_short",
    "order_changed",
    "amount_changed",
    "key_reused",
    "not_requested",
    "address_not_served",
]


class ShopRefusal(Exception):
    """The shop said no, and changed nothing. Any other exception leaves the outcome open."""

    def __init__(self, code: RefusalCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Shop(Protocol):
    """A shop's reads and writes. Each may raise `ShopRefusal`.

    Another user's order is refused exactly as a missing one is. A write happens only if the order
    is still at `version` and the write comes to `amount`. Sent again with the same `key`, it
    returns its first result and does nothing more. Keys are kept for good, and looked up before
    any rule. If your shop differs, change `key_lifetime` and `checks_key_first` in `nodes/`.

    A shop may have only some of these methods. `workflows/needs.py` says what it then gets.
    """

    def customer(self, user: str) -> Customer: ...

    def orders(self, user: str) -> tuple[Order, ...]:
        """The user's orders, newest first. An unknown user has none."""

    def order(self, user: str, order_id: str) -> Order: ...

    def products(self) -> tuple[Product, ...]: ...

    def product(self, product_id: str) -> Product: ...

    def policies(self) -> tuple[Policy, ...]: ...

    def glossary(self) -> Glossary: ...

    def cancel_order(
        self, user: str, order_id: str, *, reason: str, amount: Decimal, version: int, key: str
    ) -> Receipt:
        """Cancel a pending order and give back `amount`, which is `Order.paid`."""

    def refund_order(
        self, user: str, order_id: str, *, reason: str, amount: Decimal, version: int, key: str
    ) -> Receipt:
        """Refund a pending order in full, which ends it as cancelled."""

    def return_items(
        self,
        user: str,
        order_id: str,
        *,
        item_ids: Sequence[str],
        payment_method_id: str,
        amount: Decimal,
        version: int,
        key: str,
    ) -> Receipt:
        """Request a return of delivered items, whose price is `amount`. No money moves yet."""

    def exchange_items(
        self,
        user: str,
        order_id: str,
        *,
        swaps: Sequence[Swap],
        payment_method_id: str,
        amount: Decimal,
        version: int,
        key: str,
    ) -> Receipt:
        """Request an exchange. `amount` is the new prices less the old. No money moves yet."""

    def change_items(
        self,
        user: str,
        order_id: str,
        *,
        swaps: Sequence[Swap],
        payment_method_id: str,
        amount: Decimal,
        version: int,
        key: str,
    ) -> Receipt:
        """Swap items of a pending order, once, and settle `amount`: new prices less old."""

    def change_payment(
        self,
        user: str,
        order_id: str,
        *,
        payment_method_id: str,
        amount: Decimal,
        version: int,
        key: str,
    ) -> Receipt:
        """Charge `amount`, which is `Order.paid`, to another method, and refund the old one."""

    def change_address(
        self, user: str, order_id: str, *, address: Address, version: int, key: str
    ) -> Receipt:
        """Replace the address of a pending order."""

    def update_profile(self, user: str, *, address: Address, key: str) -> Customer:
        """Replace the profile's address. Orders keep theirs."""


class Warehouse(Shop, Protocol):
    """A shop that lets the desk finish returns and exchanges, once their parcels arrive.

    Without all of these methods, the desk makes the request and leaves the rest to the shop. Keys
    work as in `Shop`. A write with no `version` is refused unless the order is at its step.
    """

    def pay_return(
        self, user: str, order_id: str, *, amount: Decimal, version: int, key: str
    ) -> Receipt:
        """Refund `amount` for a requested return: the items' price, or less."""

    def close_request(self, user: str, order_id: str, *, key: str) -> Receipt:
        """Drop a return or an exchange whose parcel never came. The order is delivered again."""

    def reserve_stock(
        self,
        user: str,
        order_id: str,
        *,
        swaps: Sequence[Swap],
        prices: Sequence[Decimal],
        version: int,
        key: str,
    ) -> Receipt:
        """Set aside the new items of a requested exchange, each at the price that was agreed."""

    def release_stock(self, user: str, order_id: str, *, key: str) -> Receipt:
        """Undo `reserve_stock`."""

    def settle_exchange(self, user: str, order_id: str, *, amount: Decimal, key: str) -> Receipt:
        """Charge the difference on record, which is `amount`, or refund it if it is negative."""

    def reverse_settlement(self, user: str, order_id: str, *, key: str) -> Receipt:
        """Undo `settle_exchange`."""

    def ship_exchange(self, user: str, order_id: str, *, key: str) -> Receipt:
        """Send the reserved items, as the order's last fulfillment."""


WAREHOUSE_METHODS = tuple(name for name in vars(Warehouse) if not name.startswith("_"))


def supports(shop: object, *methods: str) -> bool:
    """Whether `shop` has these methods. The empty ones that it inherits from here don't count."""
    for name in methods:
        method = getattr(shop, name, None)
        if not callable(method) or getattr(method, "__func__", None) is getattr(Warehouse, name):
            return False
    return True
