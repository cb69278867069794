"""The bundled shop: one SQLite file. `python -m tools.shop` exports, imports and resets it."""

from tools.shop.layout import ShopDataError, read_folder
from tools.shop.sqlite import SqliteShop

__all__ = ["ShopDataError", "SqliteShop", "read_folder"]
