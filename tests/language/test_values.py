from datetime import date

import pytest

from gatewright.language.days import read_date
from gatewright.language.quantities import read_number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("$1,200.50", "1200.50"),
        ("１２００元", "1200"),
        ("about 5 days.", "5"),
        (".5", ".5"),
        ("-3", "-3"),
        ("Five days", "5"),
        ("两天", "2"),
        *[(text, None) for text in ("12,50", "1.234,50", "3 or 4", "1 200", "many")],
        *zip(("5k", "2万", "five hundred", "二十"), ("5000", "20000", "500", "20"), strict=True),
        ("2 and a half", "2.5"),
        ("3-5", None),
    ],
)
def test_a_number_is_read_only_beyond_doubt(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize(
    "text",
    [
        "2027/3/14",
        "２０２７．０３．１４",
        "从2027年3月14日开始",
        "14th of March, 2027",
        "on Mar. 14 2027",
        "14-Mar-2027",
        "14/03/2027",
        "3/14/2027",
    ],
)
def test_spellings_of_one_date(text):
    assert read_date(text) == date(2027, 3, 14)


@pytest.mark.parametrize("text", ["01/02/2027", "March 14", "2027-02-30", "2027-1-1 or 2027-1-2"])
def test_an_unclear_date_is_none(text):
    assert read_date(text) is None
