"""What each workflow needs of a shop. A shop gets only the workflows that it has methods for."""

from collections.abc import Iterable

from gatewright import Workflow
from tools import supports

_FIND_ORDER = ("orders", "order", "customer", "glossary")
_CHANGE_ITEMS = (*_FIND_ORDER, "product", "change_items")

# A workflow that is not listed needs nothing.
NEEDS = {
    "order_status": _FIND_ORDER,
    "refund": (*_FIND_ORDER, "refund_order", "return_items"),
    "cancel_order": (*_FIND_ORDER, "cancel_order"),
    "change_address": (*_FIND_ORDER, "change_address"),
    # It goes on to change_items for an order that has not shipped.
    "exchange_items": (*_CHANGE_ITEMS, "exchange_items"),
    "change_items": _CHANGE_ITEMS,
    "change_payment": (*_FIND_ORDER, "change_payment"),
    "product_search": ("products", "glossary"),
    "product_detail": ("products", "glossary"),
    "view_profile": ("customer",),
    "update_profile": ("customer", "update_profile"),
    "shop_policy": ("policies",),
    "refund_total": ("orders", "glossary"),
    "items_total": _FIND_ORDER,
    "count_variants": ("products", "product", "glossary"),
}


def supported(flows: Iterable[Workflow], shop: object) -> list[Workflow]:
    return [flow for flow in flows if supports(shop, *NEEDS.get(flow.name, ()))]
