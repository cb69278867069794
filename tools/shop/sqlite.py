"""`Shop` on one SQLite file, safe across threads and processes."""

import os
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from pydantic_core import to_json
from sqlite_utils import Database

from tools import rules
from tools.protocol import ShopRefusal, Warehouse
from tools.records import (
    Address,
    Customer,
    Glossary,
    Order,
    Policy,
    Product,
    Receipt,
    Record,
    Swap,
    to_cents,
)
from tools.shop import layout, tables
from tools.shop.demo import demo_data
from tools.shop.file import ShopFile
from tools.shop.glossary import GLOSSARY
from tools.shop.policies import POLICIES

R = TypeVar("R", bound=Record)


class SqliteShop(Warehouse):
    """The shop at `path`, by default SHOP_DB or shop.db. It is opened, or made, on first use."""

    def __init__(self, path: str | Path | None = None) -> None:
        self.path = Path(path or os.environ.get("SHOP_DB") or "shop.db").expanduser().absolute()
        self._file = ShopFile(self.path, seed=_seed)

    def close(self) -> None:
        """Release the file. The next call opens it again."""
        self._file.close()

    def customer(self, user: str) -> Customer:
        with self._file.transaction() as db:
            return _customer(db, user)

    def orders(self, user: str) -> tuple[Order, ...]:
        with self._file.transaction() as db:
            found = [_order(db, user, each) for each in tables.ids(db, "orders", user_id=user)]
        return tuple(sorted(found, key=_newest_first))

    def order(self, user: str, order_id: str) -> Order:
        with self._file.transaction() as db:
            return _order(db, user, order_id)

    def products(self) -> tuple[Product, ...]:
        with self._file.transaction() as db:
            return tuple(_product(db, each) for each in tables.ids(db, "products"))

    def product(self, product_id: str) -> Product:
        with self._file.transaction() as db:
            return _product(db, product_id)

    def policies(self) -> tuple[Policy, ...]:
        with self._file.transaction() as db:
            return tuple(Policy(**row) for row in tables.select(db, "policies"))

    def glossary(self) -> Glossary:
        with self._file.transaction() as db:
            return tables.get_glossary(db)

    def cancel_order(
        self, user: str, order_id: str, *, reason: str, amount: Decimal, version: int, key: str
    ) -> Receipt:
        def rule(db: Database, order: Order) -> Receipt:
            return rules.cancel(order, reason)

        return self._update(user, order_id, rule, ["cancel", reason], amount, version, key)

    def refund_order(
        self, user: str, order_id: str, *, reason: str, amount: Decimal, version: int, key: str
    ) -> Receipt:
        # This shop books a full refund as a cancellation. Another backend may tell them apart.
        return self.cancel_order(
            user, order_id, reason=reason, amount=amount, version=version, key=key
        )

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
        def rule(db: Database, order: Order) -> Receipt:
            return rules.return_items(order, _customer(db, user), item_ids, payment_method_id)

        request = ["return", item_ids, payment_method_id]
        return self._update(user, order_id, rule, request, amount, version, key)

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
        rule = _swap_rule(rules.exchange_items, swaps, payment_method_id)
        request = ["exchange", swaps, payment_method_id]
        return self._update(user, order_id, rule, request, amount, version, key)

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
        rule = _swap_rule(rules.change_items, swaps, payment_method_id)
        request = ["items", swaps, payment_method_id]
        return self._update(user, order_id, rule, request, amount, version, key)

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
        def rule(db: Database, order: Order) -> Receipt:
            return rules.change_payment(order, _customer(db, user), payment_method_id)

        request = ["payment", payment_method_id]
        return self._update(user, order_id, rule, request, amount, version, key)

    def change_address(
        self, user: str, order_id: str, *, address: Address, version: int, key: str
    ) -> Receipt:
        def rule(db: Database, order: Order) -> Receipt:
            return rules.change_address(order, address)

        return self._update(user, order_id, rule, ["address", address], Decimal(0), version, key)

    def update_profile(self, user: str, *, address: Address, key: str) -> Customer:
        def write(db: Database) -> Customer:
            customer = _customer(db, user)
            db.table("users").update(user, {"address": address.model_dump()})
            return customer.model_copy(update={"address": address})

        return self._once(user, key, ["profile", address], Customer, write)

    def pay_return(
        self, user: str, order_id: str, *, amount: Decimal, version: int, key: str
    ) -> Receipt:
        def rule(db: Database, order: Order) -> Receipt:
            return rules.pay_return(order, amount)

        request = ["pay return", to_cents(amount)]
        return self._update(user, order_id, rule, request, amount, version, key)

    def close_request(self, user: str, order_id: str, *, key: str) -> Receipt:
        def rule(db: Database, order: Order) -> Receipt:
            return rules.close_request(order)

        return self._update(user, order_id, rule, ["close request"], None, None, key)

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
        def rule(db: Database, order: Order) -> Receipt:
            return rules.reserve_stock(order, _products_in(db, order), swaps, prices)

        return self._update(user, order_id, rule, ["reserve", swaps], None, version, key)

    def release_stock(self, user: str, order_id: str, *, key: str) -> Receipt:
        def rule(db: Database, order: Order) -> Receipt:
            return rules.release_stock(order)

        return self._update(user, order_id, rule, ["release"], None, None, key)

    def settle_exchange(self, user: str, order_id: str, *, amount: Decimal, key: str) -> Receipt:
        def rule(db: Database, order: Order) -> Receipt:
            return rules.settle_exchange(order, _customer(db, user))

        return self._update(user, order_id, rule, ["settle"], amount, None, key)

    def reverse_settlement(self, user: str, order_id: str, *, key: str) -> Receipt:
        def rule(db: Database, order: Order) -> Receipt:
            return rules.reverse_settlement(order, _customer(db, user))

        return self._update(user, order_id, rule, ["reverse"], None, None, key)

    def ship_exchange(self, user: str, order_id: str, *, key: str) -> Receipt:
        def rule(db: Database, order: Order) -> Receipt:
            return rules.ship_exchange(order, f"{secrets.randbelow(10**12):012}")

        return self._update(user, order_id, rule, ["ship"], None, None, key)

    def export(
        self,
        *,
        users: Iterable[str] | None = None,
        orders: Iterable[str] | None = None,
        products: Iterable[str] | None = None,
    ) -> dict[str, Any]:
        """Records as plain JSON data: all of each kind, or those whose ids are given and exist."""
        kinds = [
            ("users", users, tables.get_user),
            ("orders", orders, tables.get_order),
            ("products", products, tables.get_product),
        ]
        data = {}
        with self._file.transaction() as db:
            for kind, chosen, get in kinds:
                ids = tables.ids(db, kind) if chosen is None else chosen
                data[kind] = {each: record for each in ids if (record := get(db, each))}
        return layout.dump(layout.ShopData.model_validate(data))

    def load(self, data: Mapping[str, Any]) -> None:
        """Add or replace records, laid out as `export` gives them: all of them, or none."""
        parsed = layout.parse(data)
        with self._file.transaction(write=True) as db:
            tables.put(db, parsed)

    def reset(self, data: Mapping[str, Any] | None = None) -> None:
        """Delete everything, idempotency keys too, and start from `data` or the demo data."""
        with self._file.transaction(write=True) as db:
            tables.clear(db)
            _seed(db, data)

    def _update(
        self,
        user: str,
        order_id: str,
        rule: Callable[[Database, Order], Receipt],
        request: Sequence[object],
        amount: Decimal | None,
        version: int | None,
        key: str,
    ) -> Receipt:
        def write(db: Database) -> Receipt:
            order = _order(db, user, order_id)
            receipt = rule(db, order)
            expected = order.version if version is None else version
            if not tables.update_order(db, receipt.order, version=expected):
                raise ShopRefusal("order_changed", "The order has changed since it was read.")
            if amount is not None and receipt.amount != amount:
                raise ShopRefusal("amount_changed", f"It comes to {receipt.amount}, not {amount}.")
            for payment in receipt.payments:
                tables.settle_gift_card(db, user, payment)
            return receipt

        return self._once(user, key, [order_id, *request], Receipt, write)

    def _once(
        self, user: str, key: str, request: object, kind: type[R], write: Callable[[Database], R]
    ) -> R:
        asked = to_json(request).decode()
        with self._file.transaction(write=True) as db:
            for first in tables.select(db, "idempotency_keys", user_id=user, key=key):
                # Answering with another request's receipt would report a write that never ran.
                if first["request"] != asked:
                    raise ShopRefusal("key_reused", "That key belongs to a different request.")
                return kind.model_validate_json(first["result"])
            result = write(db)
            db.table("idempotency_keys").insert(
                {"user_id": user, "key": key, "request": asked, "result": result.model_dump_json()}
            )
            return result


def _seed(db: Database, data: Mapping[str, Any] | None = None) -> None:
    tables.put(db, demo_data() if data is None else layout.parse(data))
    tables.put_texts(db, POLICIES, GLOSSARY)


def _swap_rule(
    swap: Callable[[Order, Customer, Sequence[Product], Sequence[Swap], str], Receipt],
    swaps: Sequence[Swap],
    payment_method_id: str,
) -> Callable[[Database, Order], Receipt]:
    def rule(db: Database, order: Order) -> Receipt:
        products = _products_in(db, order)
        return swap(order, _customer(db, order.user_id), products, swaps, payment_method_id)

    return rule


def _products_in(db: Database, order: Order) -> list[Product]:
    sold = {item.product_id for item in order.items} & set(tables.ids(db, "products"))
    return [_product(db, product_id) for product_id in sold]


def _newest_first(order: Order) -> tuple[float, str]:
    return -order.placed_at.timestamp() if order.placed_at else 0, order.order_id


def _customer(db: Database, user: str) -> Customer:
    entry = tables.get_user(db, user)
    if entry is None:
        raise ShopRefusal("user_not_found", "There is no such account.")
    return Customer(
        user_id=user,
        name=entry.name,
        address=entry.address,
        email=entry.email,
        payment_methods=tuple(entry.payment_methods.values()),
    )


def _order(db: Database, user: str, order_id: str) -> Order:
    order = tables.get_order(db, order_id)
    if order is None or order.user_id != user:
        raise ShopRefusal("order_not_found", "The account has no such order.")
    return order


def _product(db: Database, product_id: str) -> Product:
    entry = tables.get_product(db, product_id)
    if entry is None:
        raise ShopRefusal("product_not_found", "There is no such product.")
    return Product(name=entry.name, product_id=product_id, variants=tuple(entry.variants.values()))
