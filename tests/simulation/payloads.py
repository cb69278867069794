"""Generated payload types, and a payload's terms as a person would read them off a card."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cache
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field, SecretStr, computed_field, create_model


class Card(BaseModel):
    account: str


class Credit(BaseModel):
    """The same shape as a Card, and other money."""

    account: str


@dataclass(frozen=True)
class Line:
    parts: tuple[Card | Credit, ...]


def _method(bill):
    return {"Card": Card, "Credit": Credit}[bill.method](account="4242")


# Each is a field's declaration, and how its value is made from a bill.
FIELDS = {
    "union": ((Card | Credit, ...), _method),
    "nested": ((dict[str, list[Line]], ...), lambda bill: {"a": [Line((_method(bill),))]}),
    "zoned": (
        (datetime, ...),
        lambda bill: datetime(2026, 3, 7, 12, tzinfo=ZoneInfo("UTC")).astimezone(
            ZoneInfo(bill.zone)
        ),
    ),
    "tags": ((frozenset[str], frozenset()), lambda bill: frozenset({"a", bill.method})),
    "excluded": ((str, Field("unset", exclude=True)), lambda bill: bill.method),
    "secret": ((SecretStr, ...), lambda bill: SecretStr(bill.method)),
}


@cache
def payload_type(fields, fee):
    """`fee` is a computed field, which a deploy can change with no stored field changing."""

    class Base(BaseModel):
        ref: str
        bill: str
        amount: Decimal

        if fee is not None:

            @computed_field
            def charge(self) -> int:
                return fee

    return create_model("Payment", __base__=Base, **{name: FIELDS[name][0] for name in fields})


def make(kind, ref, id, bill):
    extras = {name: FIELDS[name][1](bill) for name in kind.model_fields if name in FIELDS}
    return kind(ref=ref, bill=id, amount=bill.amount, **extras)


def terms_of(payload):
    names = [*type(payload).model_fields, *type(payload).model_computed_fields]
    return {name: _in_words(getattr(payload, name)) for name in names}


def card_text(terms):
    return " | ".join(f"{name}={value}" for name, value in terms.items())


def terms_on(text):
    line = next(line for line in text.splitlines() if "ref=" in line)
    return dict(term.split("=", 1) for term in line.split(" | "))


def _in_words(value):
    match value:
        case Decimal():
            return f"{value:.2f}"
        case datetime():
            return f"{value:%H:%M} in {value.tzinfo}"
        case SecretStr():
            return value.get_secret_value()
        case frozenset():
            return ",".join(sorted(value))
        case dict():
            return repr(list(value.items()))
    return value if isinstance(value, str) else repr(value)
