"""The shop's rules, with no I/O. Each returns the `Receipt` that a write would give, or refuses.

The shop applies them inside its transaction. A step can call them first, to show a customer
exactly what will happen.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from tools.protocol import ShopRefusal
from tools.records import (
    Address,
    Customer,
    Fulfillment,
    Item,
    Order,
    Payment,
    PaymentMethod,
    Product,
    Receipt,
    Swap,
    to_cents,
)


def cancel(order: Order, reason: str) -> Receipt:
    _require_pending(order)
    refunds = [_settle(-amount, method) for method, amount in order.paid_by_method.items()]
    return _receipt(order, order.paid, refunds, status="cancelled", cancel_reason=reason)


def refund_methods(order: Order, customer: Customer) -> tuple[PaymentMethod, ...]:
    """Where the money for a return may go: the method that paid, or a gift card."""
    return tuple(
        method
        for method in customer.payment_methods
        if method.is_gift_card or method.id == order.payment_method_id
    )


def return_items(
    order: Order, customer: Customer, item_ids: Sequence[str], payment_method_id: str
) -> Receipt:
    _require_delivered(order)
    if _method(customer, payment_method_id) not in refund_methods(order, customer):
        raise ShopRefusal(
            "refund_method_not_allowed", "A refund goes to the method that paid or to a gift card."
        )
    return _receipt(
        order,
        _price(order.items[position] for position in _positions(order, item_ids)),
        status="return requested",
        return_items=tuple(sorted(item_ids)),
        return_payment_method_id=payment_method_id,
    )


def exchange_items(
    order: Order,
    customer: Customer,
    products: Sequence[Product],
    swaps: Sequence[Swap],
    payment_method_id: str,
) -> Receipt:
    _require_delivered(order)
    difference = _price(_swapped(order, products, swaps)) - order.total
    _require_funds(customer, payment_method_id, difference)
    return _receipt(
        order,
        difference,
        status="exchange requested",
        exchange_items=tuple(sorted(swap.item_id for swap in swaps)),
        exchange_new_items=tuple(sorted(swap.new_item_id for swap in swaps)),
        exchange_payment_method_id=payment_method_id,
        exchange_price_difference=difference,
    )


def change_items(
    order: Order,
    customer: Customer,
    products: Sequence[Product],
    swaps: Sequence[Swap],
    payment_method_id: str,
) -> Receipt:
    _require_pending(order)
    items = _swapped(order, products, swaps)
    difference = _price(items) - order.total
    _require_funds(customer, payment_method_id, difference)
    payments = [_settle(difference, payment_method_id)]
    return _receipt(order, difference, payments, status="pending (item modified)", items=items)


def change_payment(order: Order, customer: Customer, payment_method_id: str) -> Receipt:
    _require_pending(order)
    if [entry.transaction_type for entry in order.payment_history] != ["payment"]:
        raise ShopRefusal("payment_already_changed", "An order's payment can change only once.")
    old = order.payment_history[0].payment_method_id
    if old == payment_method_id:
        raise ShopRefusal("same_payment_method", "The order is already paid with that method.")
    _require_funds(customer, payment_method_id, order.paid)
    payments = [_settle(order.paid, payment_method_id), _settle(-order.paid, old)]
    return _receipt(order, order.paid, payments)


def change_address(order: Order, address: Address) -> Receipt:
    _require_pending(order)
    return _receipt(order, Decimal(0), address=address)


def pay_return(order: Order, amount: Decimal) -> Receipt:
    _require_step(order.status == "return requested")
    price = _price(order.items[at] for at in _positions(order, order.return_items or ()))
    if not 0 <= amount <= price:
        raise ShopRefusal("amount_changed", f"The items come to {price}, not {amount}.")
    refund = _settle(-amount, order.return_payment_method_id or "")
    return _receipt(order, amount, [refund], status="returned")


def close_request(order: Order) -> Receipt:
    requested = order.status in ("return requested", "exchange requested")
    _require_step(requested and not order.exchange_reserved)
    request = [name for name in Order.model_fields if name.startswith(("return_", "exchange_"))]
    return _receipt(order, Decimal(0), (), status="delivered", **dict.fromkeys(request))


def reserve_stock(
    order: Order, products: Sequence[Product], swaps: Sequence[Swap], prices: Sequence[Decimal]
) -> Receipt:
    old, new = [swap.item_id for swap in swaps], [swap.new_item_id for swap in swaps]
    _require_step(
        order.status == "exchange requested"
        and not order.exchange_reserved
        and (order.exchange_items, order.exchange_new_items) == ((*sorted(old),), (*sorted(new),))
    )
    items = _swapped(order, products, swaps)
    reserved = tuple(
        items[at].model_copy(update={"price": price})
        for at, price in zip(_positions(order, old), prices, strict=True)
    )
    return _receipt(order, Decimal(0), exchange_reserved=reserved)


def release_stock(order: Order) -> Receipt:
    _require_step(bool(order.exchange_reserved) and not order.exchange_settled)
    return _receipt(order, Decimal(0), exchange_reserved=None)


def settle_exchange(order: Order, customer: Customer) -> Receipt:
    _require_step(bool(order.exchange_reserved) and not order.exchange_settled)
    owed = order.exchange_price_difference or Decimal(0)
    return _receipt(order, owed, _exchange_payments(order, customer, owed), exchange_settled=True)


def reverse_settlement(order: Order, customer: Customer) -> Receipt:
    _require_step(bool(order.exchange_reserved and order.exchange_settled))
    owed = -(order.exchange_price_difference or Decimal(0))
    return _receipt(order, owed, _exchange_payments(order, customer, owed), exchange_settled=None)


def ship_exchange(order: Order, tracking_id: str) -> Receipt:
    new = order.exchange_reserved or ()
    _require_step(bool(new and order.exchange_settled))
    returned = _positions(order, order.exchange_items or ())
    kept = [item for at, item in enumerate(order.items) if at not in returned]
    parcel = Fulfillment(tracking_id=(tracking_id,), item_ids=tuple(item.item_id for item in new))
    return _receipt(
        order,
        Decimal(0),
        status="exchanged",
        items=(*kept, *new),
        fulfillments=(*order.fulfillments, parcel),
        exchange_reserved=None,
    )


def _exchange_payments(order: Order, customer: Customer, owed: Decimal) -> list[Payment]:
    if not owed:
        return []
    method = order.exchange_payment_method_id or ""
    _require_funds(customer, method, owed)
    return [_settle(owed, method)]


def _require_step(is_reached: bool) -> None:
    if not is_reached:
        raise ShopRefusal("not_requested", "The order has no return or exchange at that step.")


def _receipt(
    order: Order, amount: Decimal, payments: Sequence[Payment] = (), **changes: object
) -> Receipt:
    changes |= {
        "payment_history": (*order.payment_history, *payments),
        "version": order.version + 1,
    }
    return Receipt(order=order.model_copy(update=changes), amount=amount, payments=tuple(payments))


def _settle(owed: Decimal, method: str) -> Payment:
    """Charge what the customer owes, or refund it if negative. Zero is booked as a refund."""
    return Payment(
        transaction_type="payment" if owed > 0 else "refund",
        amount=abs(owed),
        payment_method_id=method,
    )


def _price(items: Iterable[Item]) -> Decimal:
    return to_cents(sum((item.price for item in items), Decimal(0)))


def _require_pending(order: Order) -> None:
    if order.status != "pending":
        raise ShopRefusal("not_pending", f"The order is {order.status}, so it cannot change.")


def _require_delivered(order: Order) -> None:
    if order.status != "delivered":
        raise ShopRefusal("not_delivered", f"The order is {order.status}, not delivered.")


def _method(customer: Customer, payment_method_id: str) -> PaymentMethod:
    for method in customer.payment_methods:
        if method.id == payment_method_id:
            return method
    raise ShopRefusal("payment_method_not_found", "The account has no such payment method.")


def _require_funds(customer: Customer, payment_method_id: str, amount: Decimal) -> None:
    if not _method(customer, payment_method_id).covers(amount):
        raise ShopRefusal("gift_card_short", f"The gift card does not cover {amount}.")


def _positions(order: Order, item_ids: Sequence[str]) -> list[int]:
    """Where the items stand in the order. An id given twice needs two units."""
    if not item_ids:
        raise ShopRefusal("no_items", "Name at least one item.")
    free: list[str | None] = [item.item_id for item in order.items]
    positions = []
    for item_id in item_ids:
        if item_id not in free:
            raise ShopRefusal("item_not_in_order", f"The order has too few of item {item_id}.")
        positions.append(free.index(item_id))
        free[positions[-1]] = None
    return positions


def _swapped(order: Order, products: Sequence[Product], swaps: Sequence[Swap]) -> tuple[Item, ...]:
    variants = {
        (product.product_id, variant.item_id): variant
        for product in products
        for variant in product.variants
    }
    items = list(order.items)
    positions = _positions(order, [swap.item_id for swap in swaps])
    for position, swap in zip(positions, swaps, strict=True):
        old = items[position]
        new = variants.get((old.product_id, swap.new_item_id))
        if new is None:
            raise ShopRefusal("variant_not_found", f"{old.name} has no variant {swap.new_item_id}.")
        if not new.available:
            raise ShopRefusal("variant_unavailable", f"Variant {new.item_id} is out of stock.")
        items[position] = old.model_copy(update=new.model_dump(exclude={"available"}))
    return tuple(items)
