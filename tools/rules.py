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
