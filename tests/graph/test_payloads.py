from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatewright import NotAgreed
from gatewright.graph.payloads import digest
from tests.support.bank import Payment

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


@dataclass
class Renamed:
    bill: str
    amount: int
    note: str
    seen: Annotated[datetime, NotAgreed]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (299, Decimal("299.00")),
        (Decimal("-0"), 0.0),
        ({"a", "b", "c"}, frozenset("cba")),
        ({"a": 1, "b": 2}, {"b": 2, "a": 1}),
        (NOON, NOON.astimezone(timezone(timedelta(hours=8)))),
        (Payment(bill="b", amount=1, note="", version=7), Renamed("b", 1, "", NOON)),
    ],
)
def test_the_same_agreement_has_the_same_digest(one, other):
    assert digest(one) == digest(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [(299, "299"), (1, True), ([1, 2], [2, 1]), (None, "None"), (1, {"number": "1"})],
)
def test_different_agreements_have_different_digests(one, other):
    assert digest(one) != digest(other)


@settings(derandomize=True, max_examples=100, database=None)
@given(st.integers(0, 10**40))
def test_no_digit_is_rounded_away(cents):
    assert digest(Decimal(f"{cents}e-2")) != digest(Decimal(f"{cents + 1}e-2"))


@pytest.mark.parametrize("amount", [float("nan"), Decimal("NaN"), float("inf")])
def test_nobody_can_agree_to_a_non_number(amount):
    with pytest.raises(ValueError, match="not a number"):
        digest({"amount": amount})


def test_the_digest_is_the_one_that_stored_yeses_hold():
    assert (
        digest(Payment(bill="B-1", amount=Decimal("80.00"), note="房租"))
        == "1:58ce9f43068954370872a67869418784"
    )
