"""The supplier's HTTP API. A timeout or an error status raises httpx's own exception."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any
from urllib.parse import quote

import httpx
from pydantic import BaseModel


class Item(BaseModel, frozen=True):
    sku: str
    name: str
    name_zh: str


class Level(Item, frozen=True):
    in_stock: int
    price: Decimal


@dataclass(frozen=True)
class StockApi:
    url: str
    seconds: float = 5

    def items(self) -> list[Item]:
        return [Item.model_validate(each) for each in self._call("GET", "/items")]

    def level(self, sku: str) -> Level:
        return Level.model_validate(self._call("GET", f"/items/{quote(sku, safe='')}"))

    def order(self, sku: str, quantity: int, price: Decimal, *, key: str) -> str:
        """The order's number. The same key again gives the same number, and orders nothing."""
        order = {"sku": sku, "quantity": quantity, "price": str(price)}
        return str(
            self._call("POST", "/orders", json=order, headers={"Idempotency-Key": key})["id"]
        )

    @cached_property
    def _client(self) -> httpx.Client:
        return httpx.Client(base_url=self.url, timeout=self.seconds, trust_env=False)

    def _call(self, method: str, path: str, **options: Any) -> Any:
        return self._client.request(method, path, **options).raise_for_status().json()
