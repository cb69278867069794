"""What a model is told about the customer's own orders, so that it can follow "the other one"."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import timedelta, tzinfo

from gatewright import Context, deadline
from gatewright.routing import Situation
from gatewright.types import Write
from nodes.addresses import one_line
from nodes.addresses.us import state_name
from tools import Glossary, Order, Shop, supports

MAX_ORDERS = 25
MAX_ITEMS = 20
_FACTS_OF_A_WRITE = ("order_id", "amount", "difference")


@deadline(timedelta(seconds=5))
def summarise(context: Context[Shop], situation: Situation) -> dict[str, object]:
    """Payment details stay out. A part that the shop has no method for does too."""
    shop = context.tools
    summary: dict[str, object] = {}
    if supports(shop, "policies"):
        summary["policy_topics"] = [policy.topic for policy in shop.policies()]
    if supports(shop, "orders"):
        orders = shop.orders(context.user)
        glossary = shop.glossary() if supports(shop, "glossary") else Glossary(terms={})
        shown = _likeliest_first(orders, situation, glossary)[:MAX_ORDERS]
        summary["order_count"] = dict(Counter(order.status for order in orders))
        summary["orders"] = [
            _order(order, context.timezone, context.language, glossary) for order in shown
        ]
    if situation.writes:
        summary["done_in_this_conversation"] = [_done(write) for write in situation.writes]
    return summary


def _likeliest_first(
    orders: Sequence[Order], situation: Situation, glossary: Glossary
) -> list[Order]:
    """Those being discussed, then those that the message has a rare word of, then the newest."""
    message = situation.message.casefold()
    written = [write.payload for write in situation.writes]
    discussed = f"{message} {situation.known} {situation.screen} {written}".casefold()
    names = [_names(order, glossary) for order in orders]
    holders = Counter(name for each in names for name in each)
    said = {
        name
        for name in holders
        if name in message and re.search(rf"(?<![a-z]){re.escape(name)}(?:e?s)?(?![a-z])", message)
    }
    scores = [
        (
            order.order_id.casefold().lstrip("#") in discussed,
            sum(1 / holders[name] for name in own & said),
        )
        for order, own in zip(orders, names, strict=True)
    ]
    return [orders[at] for at in sorted(range(len(orders)), key=scores.__getitem__, reverse=True)]


def _names(order: Order, glossary: Glossary) -> set[str]:
    address = order.address
    goods = (word for item in order.items for word in glossary.words(item.name))
    names = (order.status, address.city, state_name(address.state), address.zip, *goods)
    return {name.casefold() for name in names if name}


def _order(order: Order, zone: tzinfo, language: str, glossary: Glossary) -> dict[str, object]:
    items, leaving = [], Counter(order.return_items or order.exchange_items or ())
    for item in order.items[:MAX_ITEMS]:
        variant = ", ".join(f"{option} {value}" for option, value in item.options.items())
        names = dict.fromkeys([item.name, glossary.name(item.name, language)])
        going = " (sent back)" if leaving[item.item_id] > 0 else ""
        leaving[item.item_id] -= 1
        items.append(f"{item.item_id} {' '.join(names)}: {variant}: {item.price}{going}")
    if len(order.items) > MAX_ITEMS:
        items.append(f"({len(order.items) - MAX_ITEMS} more not shown)")
    state = state_name(order.address.state)
    facts = {
        "id": order.order_id,
        "status": order.status,
        "placed": order.placed_on(zone),
        "to": one_line(order.address),
        "state": state if state != order.address.state else None,
        "items": items,
    }
    return {name: fact for name, fact in facts.items() if fact}


def _done(write: Write) -> dict[str, object]:
    payload = write.payload if isinstance(write.payload, Mapping) else {}
    return {"did": write.name} | {key: payload[key] for key in _FACTS_OF_A_WRITE if key in payload}
