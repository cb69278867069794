"""Addresses in other countries, known by the country's name at the end of a line with commas."""

import re
from functools import cache

from babel import Locale

# Georgia and Puerto Rico are read as the US's own.
_NOT_ABROAD = ("US", "GE", "PR", "ZZ")
_OTHER_NAMES = ("UK", "England", "Scotland", "Wales", "UAE", "Hong Kong", "Korea", "Turkey")
_POSTCODE = re.compile(
    r"\b(?:[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d|\d{3,6}(?:-\d{3,4})?)\b",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(r"^|\b(?:to|is|at) |: |[.!?] (?=\d)", re.IGNORECASE)
_MOST_PIECES = 6


def find(message: str) -> str | None:
    # The last lead-in is the nearest: "I want to send it to ...".
    for lead_in in reversed(list(_LEAD_IN.finditer(message))):
        pieces = message[lead_in.end() :].split(",", _MOST_PIECES)[:_MOST_PIECES]
        for count in range(2, len(pieces)):
            country = re.split(r"[.!?]| (?:please|thanks|and|instead)\b", pieces[count])[0]
            if country.strip().casefold() in _countries() and re.search(r"\d", pieces[0]):
                return ",".join([*pieces[:count], country])
    return None


def parse(line: str, *, has_street: bool = False) -> dict[str, str]:
    """The fields of a line that ends in a country, or none. With `has_street`, it may lack one."""
    *pieces, last = (piece.strip() for piece in line.strip(" .,").split(","))
    parts = {"country": _countries().get(last.casefold(), "")}
    # Lebanon and Peru are American towns too, so a street alone before them is not enough.
    if not parts["country"] or (len(pieces) < 2 and not has_street):
        return {}
    if len(pieces) > 1:
        parts["address1"] = pieces.pop(0)
    place = ", ".join(pieces)
    if postcodes := list(_POSTCODE.finditer(place)):
        parts["zip"] = postcodes[-1][0].upper()
        place = place[: postcodes[-1].start()] + place[postcodes[-1].end() :]
    place = place.strip(" ,")
    if state := re.search(r"[ ,]+([A-Z]{2,3})$", place):
        parts["state"], place = state[1], place[: state.start()]
    *others, parts["city"] = re.split(" *, *", place)
    parts["address2"] = ", ".join(filter(None, others))
    return {name: value for name, value in parts.items() if value}


@cache
def _countries() -> dict[str, str]:
    territories = Locale("en").territories.items()
    names = [name for code, name in territories if code.isalpha() and code not in _NOT_ABROAD]
    return {name.casefold(): name for name in (*names, *_OTHER_NAMES)}
