"""The layout of import and export, which is that of τ-bench retail: records keyed by their id."""

import json
from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from tools.records import Address, Id, Name, Order, PaymentMethod, Record, Variant

MAX_FILE_BYTES = 200_000_000
FAULTS_SHOWN = 5


class ShopDataError(ValueError):
    """Data or a file that the shop cannot use. The message names the place and the repair."""


class UserEntry(Record):
    name: Name
    address: Address
    email: str
    payment_methods: dict[str, PaymentMethod]
    orders: tuple[str, ...]


class ProductEntry(Record):
    name: str
    product_id: Id
    variants: dict[str, Variant]


class ShopData(Record):
    users: dict[Id, UserEntry] = Field(default_factory=dict)
    orders: dict[Id, Order] = Field(default_factory=dict)
    products: dict[Id, ProductEntry] = Field(default_factory=dict)


def read_folder(folder: str | Path) -> dict[str, Any]:
    """Read whichever of users.json, orders.json and products.json the folder holds."""
    paths = {kind: Path(folder, f"{kind}.json") for kind in ShopData.model_fields}
    data = {kind: _read_file(path) for kind, path in paths.items() if path.exists()}
    if not data:
        raise ShopDataError(
            f"{folder} is not a folder with users.json, orders.json or products.json in it."
        )
    return data


def parse(data: Mapping[str, Any]) -> ShopData:
    try:
        parsed = ShopData.model_validate(data)
    except ValidationError as error:
        faults = [f"{list(fault['loc'])!a}: {fault['msg']}" for fault in error.errors()]
        raise ShopDataError(
            f"Found {len(faults)} fault(s): {'; '.join(faults[:FAULTS_SHOWN])}. "
            "Lay records out as `python -m tools.shop export` does."
        ) from error
    keys = [(key, order.order_id) for key, order in parsed.orders.items()]
    for user in parsed.users.values():
        keys += [(key, method.id) for key, method in user.payment_methods.items()]
    for product_key, product in parsed.products.items():
        keys.append((product_key, product.product_id))
        keys += [(key, variant.item_id) for key, variant in product.variants.items()]
    for key, own_id in keys:
        if key != own_id:
            raise ShopDataError(f"The record under {key!r} has the id {own_id!r}. Make them agree.")
    return parsed


def dump(data: ShopData) -> dict[str, Any]:
    fields = data.model_dump(exclude_none=True, exclude={"orders": {"__all__": {"version"}}})
    plain: dict[str, Any] = json.loads(json.dumps(fields, default=_as_json))
    return plain


def _as_json(value: Decimal | datetime) -> int | float | str:
    if isinstance(value, datetime):
        return value.isoformat()
    return int(value) if value.as_tuple().exponent == 0 else float(value)


def _read_file(path: Path) -> object:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ValueError(f"it is over {MAX_FILE_BYTES:,} bytes, so import it in parts")
        return json.loads(path.read_bytes(), parse_float=Decimal, object_pairs_hook=_unique_keys)
    except (OSError, ValueError, RecursionError) as error:
        raise ShopDataError(f"Cannot read {path} as JSON: {error}.") from error


def _unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"{key!r} appears twice, so remove one")
        fields[key] = value
    return fields
