"""Records to rows and back. Money is stored as decimal text. The caller holds the transaction."""

import json
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from sqlite_utils import Database

from tools.records import Glossary, Order, Payment, Policy
from tools.shop.layout import ProductEntry, ShopData, ShopDataError, UserEntry

Row = dict[str, Any]

# An order's lines, address and after-sale request are one document: they only change together.
SCHEMA: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    # Table: (primary key, other columns).
    "users": (("user_id",), ("name", "address", "email", "orders")),
    "payment_methods": (("user_id", "id"), ("source", "brand", "last_four", "balance")),
    "products": (("product_id",), ("name",)),
    "variants": (("product_id", "item_id"), ("options", "available", "price")),
    "orders": (("order_id",), ("user_id", "status", "version", "details")),
    "payments": (("order_id", "position"), ("transaction_type", "amount", "payment_method_id")),
    "policies": (("topic",), ("title", "text", "keywords")),
    "glossary": (("term",), ("words",)),
    "idempotency_keys": (("user_id", "key"), ("request", "result")),
}
INTEGERS = {"available", "version", "position"}
JSON_COLUMNS = {
    "users": ("name", "address", "orders"),
    "variants": ("options",),
    "orders": ("details",),
    "policies": ("title", "text", "keywords"),
}


def create(db: Database) -> None:
    for table, (key, others) in SCHEMA.items():
        columns = {column: int if column in INTEGERS else str for column in (*key, *others)}
        db.table(table).create(columns, pk=key if len(key) > 1 else key[0])
    db.table("orders").create_index(["user_id"])


def clear(db: Database) -> None:
    for table in SCHEMA:
        db.table(table).delete_where()


def select(db: Database, table: str, **equal: str) -> list[Row]:
    """Matching rows in the order they were written, without the columns matched on."""
    rows = list(db.query(f"select * from {table} where {_where(equal)} order by rowid", equal))
    encoded = JSON_COLUMNS.get(table, ())
    return [
        {
            column: json.loads(value) if column in encoded else value
            for column, value in row.items()
            if column not in equal
        }
        for row in rows
    ]


def ids(db: Database, table: str, **equal: str) -> list[str]:
    query = f"select {SCHEMA[table][0][0]} from {table} where {_where(equal)} order by rowid"
    return [key for (key,) in db.execute(query, equal)]


def get_glossary(db: Database) -> Glossary:
    # Most turns read it several times, so it is fetched as one document.
    query = "select json_object('terms', json_group_object(term, json(words))) from glossary"
    return Glossary.model_validate_json(db.execute(query).fetchone()[0])


def get_user(db: Database, user_id: str) -> UserEntry | None:
    for row in select(db, "users", user_id=user_id):
        methods = {each["id"]: each for each in select(db, "payment_methods", user_id=user_id)}
        return UserEntry.model_validate(row | {"payment_methods": methods})
    return None


def get_product(db: Database, product_id: str) -> ProductEntry | None:
    for row in select(db, "products", product_id=product_id):
        variants = {each["item_id"]: each for each in select(db, "variants", product_id=product_id)}
        return ProductEntry.model_validate(row | {"product_id": product_id, "variants": variants})
    return None


def get_order(db: Database, order_id: str) -> Order | None:
    for row in select(db, "orders", order_id=order_id):
        payments = select(db, "payments", order_id=order_id)
        history = [{field: each[field] for field in Payment.model_fields} for each in payments]
        details = row.pop("details")
        return Order.model_validate(
            row | details | {"order_id": order_id, "payment_history": history}
        )
    return None


def put(db: Database, data: ShopData) -> None:
    """Add or replace whole records."""
    users = data.model_dump(mode="json", include={"users"})["users"]
    products = data.model_dump(mode="json", include={"products"})["products"]
    _put_with_children(db, "users", "payment_methods", users)
    _put_with_children(db, "products", "variants", products)

    known_users = set(ids(db, "users"))
    versions = dict(db.execute("select order_id, version from orders").fetchall())
    rows, payments = [], []
    for order_id, order in data.orders.items():
        if order.user_id not in known_users:
            raise ShopDataError(
                f"Order {order_id!r} belongs to unknown user {order.user_id!r}. Import that user."
            )
        # A replaced order gets a new version, so that a write prepared on the old one fails.
        rows.append(_order_row(order) | {"version": versions.get(order_id, -1) + 1})
        payments += _payment_rows(order)
    _delete(db, "payments", data.orders)
    db.table("orders").insert_all(rows, replace=True)
    db.table("payments").insert_all(payments)


def put_texts(db: Database, policies: Iterable[Policy], glossary: Glossary) -> None:
    db.table("policies").insert_all(policy.model_dump() for policy in policies)
    db.table("glossary").insert_all(
        {"term": term, "words": words} for term, words in glossary.terms.items()
    )


def update_order(db: Database, order: Order, *, version: int) -> bool:
    """Store the order and its new payments, if its row is still at `version`."""
    updated = db.execute(
        "update orders set status = :status, details = :details, version = :version "
        "where order_id = :order_id and user_id = :user_id and version = :expected",
        _order_row(order) | {"expected": version},
    )
    if updated.rowcount:
        db.table("payments").insert_all(_payment_rows(order), ignore=True)
    return bool(updated.rowcount)


def settle_gift_card(db: Database, user_id: str, payment: Payment) -> None:
    """Move the balance of the payment's method, if that is a gift card."""
    method_id = payment.payment_method_id
    change = payment.amount if payment.transaction_type == "refund" else -payment.amount
    for card in select(db, "payment_methods", user_id=user_id, id=method_id, source="gift_card"):
        balance = Decimal(card["balance"] or 0) + change
        db.table("payment_methods").update((user_id, method_id), {"balance": str(balance)})


def _where(columns: Iterable[str]) -> str:
    return " and ".join(f'"{column}" = :{column}' for column in columns) or "true"


def _put_with_children(db: Database, table: str, children: str, records: dict[str, Row]) -> None:
    (key,), _ = SCHEMA[table]
    child_rows = [
        {key: owner} | child
        for owner, row in records.items()
        for child in row.pop(children).values()
    ]
    _delete(db, children, records)
    db.table(table).insert_all(({key: owner} | row for owner, row in records.items()), replace=True)
    db.table(children).insert_all(child_rows)


def _delete(db: Database, table: str, owners: Iterable[str]) -> None:
    owner = SCHEMA[table][0][0]
    db.table(table).delete_where(
        f"{owner} in (select value from json_each(?))", [json.dumps(list(owners))]
    )


def _order_row(order: Order) -> Row:
    columns = {"order_id", "user_id", "status", "version"}
    details = order.model_dump_json(exclude=columns | {"payment_history"}, exclude_none=True)
    return order.model_dump(include=columns) | {"details": details}


def _payment_rows(order: Order) -> list[Row]:
    return [
        {"order_id": order.order_id, "position": position} | payment.model_dump(mode="json")
        for position, payment in enumerate(order.payment_history)
    ]
