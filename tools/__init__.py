"""The order desk's business systems. `tools.shop.SqliteShop` is the bundled `Shop`."""

from tools.protocol import RefusalCode, Shop, ShopRefusal, Warehouse, supports
from tools.records import (
    Address,
    Customer,
    Fulfillment,
    Glossary,
    Item,
    Name,
    Order,
    Payment,
    PaymentMethod,
    Policy,
    Product,
    Receipt,
    Status,
    Swap,
    Variant,
)

__all__ = [
    "Address",
    "Customer",
    "Fulfillment",
    "Glossary",
    "Item",
    "Name",
    "Order",
    "Payment",
    "PaymentMethod",
    "Policy",
    "Product",
    "Receipt",
    "RefusalCode",
    "Shop",
    "ShopRefusal",
    "Status",
    "Swap",
    "Variant",
    "Warehouse",
    "supports",
]
