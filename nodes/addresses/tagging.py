"""Tell street from unit and city with `usaddress`. It only sorts the words, so none is lost."""

import re
from itertools import groupby

_SECOND_LINE = ("Occupancy", "Subaddress")
_FLAT_FIRST = re.compile(
    r"((?:apt|apartment|suite|ste|unit)\.? #?\w*\d\w*),? (?=\d+ [a-z])", re.IGNORECASE
)


def split(place: str, region: str) -> tuple[str, list[str], str]:
    """The street, the pieces of the second line, and the city. `region` is the state and ZIP code.

    Commas that the customer typed count for more than the tagger's guess.
    """
    # The tagger expects a flat after the street, and misreads all that follows one before it.
    if flat := _FLAT_FIRST.match(place):
        line, rest, town = split(place[flat.end() :], region)
        return line, [flat[1], *rest], town
    pieces = _tagged(place, region)
    city = pieces.pop() if len(pieces) > 1 and _is_all_city(pieces) else _cut_city(pieces[-1])
    pieces = [piece for piece in pieces if piece]
    street = max(pieces, key=_likeness_to_a_street, default=[])
    first, second = list[str](), list[str]()
    for piece in pieces:
        if piece is not street:
            second.append(_text(piece))
            continue
        for is_unit, run in groupby(piece, lambda word: word[1].startswith(_SECOND_LINE)):
            # Only the first stretch is the street. What follows a unit is a building's name.
            (second if is_unit or first else first).append(_text(list(run)))
    return "".join(first), [piece for piece in second if piece], _text(city)


def _tagged(place: str, region: str) -> list[list[tuple[str, str]]]:
    """The words between commas, each with its label."""
    import usaddress  # It loads a model, which only a US address needs.

    pieces = [piece.replace("#", " #").split() for piece in re.split("[,;]| - ", place)]
    pieces = [piece for piece in pieces if piece] or [[]]
    line = ", ".join([*(" ".join(piece) for piece in pieces), region])
    labels = [label for _, label in usaddress.parse(line)]
    tagged, at = [], 0
    for piece in pieces:
        words = []
        for word in piece:
            words.append((word, labels[min(at, len(labels) - 1)]))
            at += len(usaddress.tokenize(word))
        tagged.append(words)
    return tagged


def _is_all_city(pieces: list[list[tuple[str, str]]]) -> bool:
    """A city has no number, unless it leads the name and the street has been given: 29 Palms."""
    if not re.search(r"[\d#]", last := _text(pieces[-1])):
        return True
    has_street = any(all(_likeness_to_a_street(piece)) for piece in pieces[:-1])
    is_a_name = all(label == "PlaceName" for _, label in pieces[-1][1:])
    return has_street and is_a_name and re.fullmatch(r"\d+ [^\d#]+", last) is not None


def _cut_city(piece: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Take the city's words off the end of a piece."""
    city: list[tuple[str, str]] = []
    while piece and piece[-1][1] in ("PlaceName", "StateName"):
        city.insert(0, piece.pop())
    return city


def _likeness_to_a_street(piece: list[tuple[str, str]]) -> tuple[bool, bool]:
    labels = {label for _, label in piece}
    is_numbered = bool(labels & {"AddressNumber", "USPSBoxID"})
    return is_numbered, "StreetName" in labels


def _text(words: list[tuple[str, str]]) -> str:
    return " ".join(word for word, _ in words)
