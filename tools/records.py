"""What a shop holds. Every record is frozen and survives a JSON round trip; money is exact."""

import unicodedata
from datetime import date, tzinfo
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field

Money = Annotated[Decimal, Field(gt=-(10**12), lt=10**12)]
Id = Annotated[str, Field(min_length=1)]
Status = Literal[
    "pending",  # Paid, not shipped.
    "pending (item modified)",  # Not shipped, and closed to any further change.
    "processed",  # In transit.
    "delivered",
    "cancelled",  # And refunded.
    "return requested",
    "exchange requested",
    "returned",  # And refunded.
    "exchanged",  # The new items have shipped.
    # The bundled shop never gives these two.
    "refund due",  # Cancelled, and not yet refunded.
    "on hold",  # Staff are working on it.
]


def to_cents(amount: Decimal) -> Decimal:
    return amount.quantize(Decimal("0.01"))


def _as_keyword(value: object) -> object:
    if isinstance(value, str):
        return unicodedata.normalize("NFKC", value).strip(" .").lower()
    return value


# A file edited by hand may say "Pending".
Keyword = BeforeValidator(_as_keyword)


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Address(Record):
    address1: str
    address2: str
    city: str
    country: str
    state: str
    zip: str


class PaymentMethod(Record):
    source: Annotated[Literal["credit_card", "paypal", "gift_card"], Keyword]
    brand: str | None = None
    last_four: str | None = None
    balance: Money | None = None
    id: Id

    @property
    def is_gift_card(self) -> bool:
        return self.source == "gift_card"

    def covers(self, amount: Decimal) -> bool:
        """Whether `amount` can be charged. Only a gift card has a limit that the shop knows."""
        return not self.is_gift_card or (self.balance or 0) >= amount


class Name(Record):
    first_name: str
    last_name: str


class Customer(Record):
    user_id: Id
    name: Name
    address: Address
    email: str
    payment_methods: tuple[PaymentMethod, ...]


class Variant(Record):
    item_id: Id
    options: dict[str, str]
    available: bool
    price: Money


class Product(Record):
    name: str
    product_id: Id
    variants: tuple[Variant, ...]


class Item(Record):
    """One unit in an order. Two of a kind are two items with the same `item_id`."""

    name: str
    product_id: Id
    item_id: Id
    price: Money
    options: dict[str, str]


class Swap(Record):
    """One unit of an order, and the variant of the same product that replaces it."""

    item_id: Id
    new_item_id: Id


class Fulfillment(Record):
    tracking_id: tuple[str, ...]
    item_ids: tuple[str, ...]


class Payment(Record):
    transaction_type: Annotated[Literal["payment", "refund"], Keyword]
    amount: Money
    payment_method_id: Id


class Order(Record):
    order_id: Id
    user_id: Id
    address: Address
    items: tuple[Item, ...]
    fulfillments: tuple[Fulfillment, ...]
    status: Annotated[Status, Keyword]
    payment_history: tuple[Payment, ...]
    cancel_reason: str | None = None
    return_items: tuple[str, ...] | None = None
    return_payment_method_id: str | None = None
    exchange_items: tuple[str, ...] | None = None
    exchange_new_items: tuple[str, ...] | None = None
    exchange_payment_method_id: str | None = None
    exchange_price_difference: Money | None = None
    exchange_reserved: tuple[Item, ...] | None = None
    exchange_settled: bool | None = None
    placed_at: AwareDatetime | None = None
    # Rises with every write. Keep it out of what a customer confirms.
    version: int = 0

    @property
    def total(self) -> Decimal:
        """The price of the items."""
        return to_cents(sum((item.price for item in self.items), Decimal(0)))

    @property
    def paid_by_method(self) -> dict[str, Decimal]:
        """Payments less refunds, for each payment method that is not even."""
        net: dict[str, Decimal] = {}
        for entry in self.payment_history:
            signed = entry.amount if entry.transaction_type == "payment" else -entry.amount
            net[entry.payment_method_id] = net.get(entry.payment_method_id, 0) + to_cents(signed)
        return {method: amount for method, amount in net.items() if amount}

    @property
    def paid(self) -> Decimal:
        """Payments less refunds: what a cancellation gives back."""
        return sum(self.paid_by_method.values(), Decimal("0.00"))

    @property
    def payment_method_id(self) -> str | None:
        """The method that pays for the order: the first that has not been paid back."""
        methods = [method for method, amount in self.paid_by_method.items() if amount > 0]
        methods += [entry.payment_method_id for entry in self.payment_history]
        return methods[0] if methods else None

    def placed_on(self, zone: tzinfo | None = None) -> date | None:
        """The day of the order in `zone`, by default the machine's. None for an undated order."""
        return self.placed_at.astimezone(zone).date() if self.placed_at else None


class Receipt(Record):
    """A finished write: the order as it was left, its amount, and the money that moved now."""

    order: Order
    amount: Money
    payments: tuple[Payment, ...] = ()


class Policy(Record):
    """One of the shop's own texts. `title` and `text` are keyed by language: "en" and "zh"."""

    topic: str
    title: dict[str, str]
    text: dict[str, str]
    keywords: tuple[str, ...]


class Glossary(Record):
    """Other words for product names, option names and option values."""

    # Keys are in lower case. The first word of an entry is the Chinese name.
    terms: dict[str, tuple[str, ...]]

    def name(self, term: str, language: str) -> str:
        """What to call `term` in a reply."""
        words = self.terms.get(term.casefold())
        return words[0] if words and language.startswith("zh") else term

    def words(self, term: str) -> tuple[str, ...]:
        """All that a customer may call `term`, starting with the term itself."""
        return (term, *self.terms.get(term.casefold(), ()))
