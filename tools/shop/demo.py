"""The demo data: two made-up customers, and an order in every status."""

from datetime import datetime, timedelta
from decimal import Decimal

from tools import rules
from tools.records import (
    Address,
    Customer,
    Fulfillment,
    Item,
    Name,
    Order,
    Payment,
    PaymentMethod,
    Product,
    Status,
    Swap,
    Variant,
)
from tools.shop.layout import ProductEntry, ShopData, UserEntry


def _product(product_id: str, name: str, options: str, *variants: str) -> Product:
    """Each variant is its option values, its price and, if so, "sold out"."""
    made = []
    for number, variant in enumerate(variants, start=1):
        *values, price = variant.removesuffix(", sold out").split(", ")
        made.append(
            Variant(
                item_id=f"{product_id}{number:02}",
                options=dict(zip(options.split(", "), values, strict=True)),
                available=not variant.endswith("sold out"),
                price=Decimal(price),
            )
        )
    return Product(name=name, product_id=product_id, variants=tuple(made))


PRODUCTS = (
    _product(
        "7101", "Studio Headphones", "color", "black, 299.00", "white, 299.00", "silver, 329.00"
    ),
    _product(
        "7102", "Standing Desk", "material", "oak, 800.00", "bamboo, 760.00", "walnut, 890.00"
    ),
    _product(
        "7103",
        "Classic T-Shirt",
        "color, size",
        "white, M, 25.00",
        "white, L, 25.00",
        "blue, M, 25.00",
        "blue, L, 25.00",
        "blue, XL, 28.00",
        "black, M, 25.00",
        "black, XL, 28.00",
        "red, L, 25.00, sold out",
    ),
    _product(
        "7104",
        "Trail Shoes",
        "color, size",
        "gray, 8, 89.00",
        "gray, 9, 89.00",
        "gray, 10, 89.00",
        "black, 9, 95.00",
        "black, 10, 95.00",
    ),
    _product(
        "7105",
        "Travel Mug",
        "color, capacity",
        "green, 350ml, 18.00",
        "green, 500ml, 22.00",
        "silver, 500ml, 22.00",
    ),
    _product(
        "7106",
        "City Backpack",
        "color, size",
        "black, small, 59.00",
        "black, large, 79.00",
        "green, large, 79.00",
    ),
    _product("7107", "Reading Lamp", "color", "white, 45.00", "black, 45.00", "gold, 55.00"),
    _product("7108", "Monitor", "screen size", "27-inch, 649.00", "32-inch, 799.00"),
    _product("7109", "Compact Keyboard", "connectivity", "wired, 69.00", "wireless, 89.00"),
    _product(
        "7110",
        "Rain Jacket",
        "color, size",
        "yellow, M, 120.00",
        "yellow, L, 120.00",
        "navy, L, 120.00",
    ),
    _product("7111", "Rice Cooker", "capacity", "2L, 65.00", "4L, 85.00"),
    _product("7112", "Wool Blanket", "color", "gray, 75.00", "brown, 75.00"),
)

CARD, PAYPAL, GIFT_CARD = "credit_card_1001", "paypal_1002", "gift_card_1003"
DEMO = Customer(
    user_id="demo",
    name=Name(first_name="Demo", last_name="Customer"),
    address=Address(
        address1="48 Juniper Way",
        address2="",
        city="Portland",
        country="USA",
        state="OR",
        zip="97205",
    ),
    email="demo@example.com",
    payment_methods=(
        PaymentMethod(source="credit_card", brand="visa", last_four="4242", id=CARD),
        PaymentMethod(source="paypal", id=PAYPAL),
        PaymentMethod(source="gift_card", balance=Decimal("15.00"), id=GIFT_CARD),
    ),
)
OTHER = Customer(
    user_id="other",
    name=Name(first_name="Other", last_name="Customer"),
    address=Address(
        address1="西湖区桂花路18号",
        address2="",
        city="杭州市",
        country="中国",
        state="浙江省",
        zip="",
    ),
    email="other@example.com",
    payment_methods=(PaymentMethod(source="paypal", id="paypal_2001"),),
)


def demo_data() -> ShopData:
    """The demo shop, its orders dated back from today in the machine's time zone."""
    # The later statuses are reached through the shop's own rules, so they cannot drift from them.
    to_change = _order("ORD-20000006", 4, "pending", CARD, "710901")
    to_cancel = _order("ORD-20000007", 20, "pending", CARD, "711101")
    to_return = _order("ORD-20000008", 25, "delivered", PAYPAL, "711201")
    to_exchange = _order("ORD-20000009", 30, "delivered", CARD, "710401")
    keyboard = [Swap(item_id="710901", new_item_id="710902")]
    shoes = [Swap(item_id="710401", new_item_id="710402")]
    orders = [
        _order("ORD-12345678", 1, "pending", CARD, "710101"),
        _order("ORD-20000001", 3, "pending", CARD, "710201"),
        _order("ORD-20000002", 2, "pending", PAYPAL, "710601", "710701"),
        _order("ORD-20000003", 5, "processed", CARD, "711001"),
        _order("ORD-20000004", 10, "delivered", CARD, "710301", "710501"),
        _order("ORD-20000005", 14, "delivered", PAYPAL, "710801"),
        rules.change_items(to_change, DEMO, PRODUCTS, keyboard, CARD).order,
        rules.cancel(to_cancel, "ordered by mistake").order,
        rules.return_items(to_return, DEMO, ["711201"], PAYPAL).order,
        rules.exchange_items(to_exchange, DEMO, PRODUCTS, shoes, CARD).order,
        _order("ORD-90000001", 6, "pending", "paypal_2001", "711102", customer=OTHER),
    ]
    return ShopData(
        users={customer.user_id: _user_entry(customer, orders) for customer in (DEMO, OTHER)},
        orders={order.order_id: order for order in orders},
        products={
            product.product_id: ProductEntry(
                name=product.name,
                product_id=product.product_id,
                variants={variant.item_id: variant for variant in product.variants},
            )
            for product in PRODUCTS
        },
    )


def _user_entry(customer: Customer, orders: list[Order]) -> UserEntry:
    return UserEntry(
        name=customer.name,
        address=customer.address,
        email=customer.email,
        payment_methods={method.id: method for method in customer.payment_methods},
        orders=tuple(order.order_id for order in orders if order.user_id == customer.user_id),
    )


def _order(
    order_id: str,
    days_ago: int,
    status: Status,
    method: str,
    *item_ids: str,
    customer: Customer = DEMO,
) -> Order:
    items = tuple(
        Item(
            name=product.name,
            product_id=product.product_id,
            **variant.model_dump(exclude={"available"}),
        )
        for product in PRODUCTS
        for variant in product.variants
        if variant.item_id in item_ids
    )
    total = sum((item.price for item in items), Decimal(0))
    parcel = Fulfillment(tracking_id=(f"5500{order_id[-8:]}",), item_ids=item_ids)
    # Counted on the wall clock, so that it is noon on both sides of a daylight-saving change.
    noon = datetime.now().replace(hour=12, minute=0, second=0, microsecond=0)  # noqa: DTZ005
    return Order(
        order_id=order_id,
        user_id=customer.user_id,
        address=customer.address,
        items=items,
        fulfillments=() if status == "pending" else (parcel,),
        status=status,
        payment_history=(
            Payment(transaction_type="payment", amount=total, payment_method_id=method),
        ),
        placed_at=(noon - timedelta(days=days_ago)).astimezone(),
    )
