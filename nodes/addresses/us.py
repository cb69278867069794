"""US addresses: street, unit, city, state and ZIP code, with or without commas."""

import re
from collections.abc import Collection

from nodes.addresses import remarks, tagging

_STATE_TABLE = """AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado,
CT Connecticut, DE Delaware, DC District of Columbia, FL Florida, GA Georgia, HI Hawaii, ID Idaho,
IL Illinois, IN Indiana, IA Iowa, KS Kansas, KY Kentucky, LA Louisiana, ME Maine, MD Maryland,
MA Massachusetts, MI Michigan, MN Minnesota, MS Mississippi, MO Missouri, MT Montana, NE Nebraska,
NV Nevada, NH New Hampshire, NJ New Jersey, NM New Mexico, NY New York, NC North Carolina,
ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania, PR Puerto Rico, RI Rhode Island,
SC South Carolina, SD South Dakota, TN Tennessee, TX Texas, UT Utah, VT Vermont, VA Virginia,
WA Washington, WV West Virginia, WI Wisconsin, WY Wyoming, GU Guam, VI Virgin Islands,
MP Northern Mariana Islands, AE Armed Forces Europe, AP Armed Forces Pacific"""
_CODES = {
    spelling.lower(): code
    for code, name in (entry.strip().split(" ", 1) for entry in _STATE_TABLE.split(","))
    for spelling in (code, name)
} | {"d.c": "DC"}
_STATE_NAMES = {entry.split()[0]: entry.split(maxsplit=1)[1] for entry in _STATE_TABLE.split(",")}
_LONGEST = 200
_ALSO_CITIES = ("new york", "washington")

COUNTRY = r"(?:united states(?: of america)?|u\.?s\.?a\.?|u\.?s\.?)"
_END = r"(?![a-z0-9'])"
_STATE = rf"(?:{'|'.join(map(re.escape, sorted(_CODES, key=len, reverse=True)))}){_END}"
ZIP = r"\d{5}(?:[- ]\d{4})?(?!\d)"
ZIP_LABEL = r"(?:zip(?: ?code)?|post(?:al)? ?code)"
_LABELLED_ZIP = rf"(?:{ZIP_LABEL}(?: is|:)? ?)?(?P<zip>{ZIP})"
# Words of the sentence around an address, which are never part of a street's or a city's name.
_PROSE = (
    r"(?:a|an|and|also|address|as|asap|at|be|because|but|by|can|cancel|change|could|days?|do|don't"
    r"|for|from|have|hello|help|i|i'm|idk|if|in|instead|is|it|it's|items?|me|my|never|no|not|now|ok"
    r"|okay|on|one|or|orders?|please|pls|refund|same|so|sorry|sure|thanks?|that|the|then|this|to"
    r"|today|tomorrow|was|what|when|where|which|why|with|wrong|yes|you|zip|hard|flash|usb|whatever"
    rf"|apt|apartment|suite|unit|{COUNTRY}){_END}"
)
WORD = rf"(?!{_PROSE})[a-zà-ÿ][a-zà-ÿ'-]*{_END}"
_NAME = rf"(?:(?:st|ft|mt|jr|dr|[a-z])\.|\d+(?:st|nd|rd|th)|[ai](?= (?:st|ave))|{WORD})"
_KIND = (
    r"(?:street|st|avenue|ave|road|rd|boulevard|blvd|drive|dr|lane|ln|way|court|ct|place|pl"
    rf"|terrace|circle|cir|parkway|pkwy|highway|hwy|square|sq|trail|plaza|loop|alley|pike){_END}"
)
_NUMBER = r"\d{1,6}(?:-\d{1,4}|[a-z]| 1/2)?"
_STREET = (
    rf"(?:p\.? ?o\.? box \d+|{_NUMBER},? (?:(?:highway|hwy|route|county road) \d{{1,3}}{_END}"
    # A second kind belongs to the street (Old Court Road), unless it starts a city (St Louis).
    rf"|(?:{_NAME} ){{1,5}}?{_KIND}(?: (?!st\.? [a-z]){_KIND})?|(?:[nsew] )?broadway{_END})"
    rf"(?:\.? (?:[ns][ew]{_END}|(?:north|south)(?:east|west){_END}"
    r"|(?:[nsew]|north|south|east|west)(?=,|$)))?)"
)
UNIT = (
    r"(?:(?:\b(?:apt|apartment|suite|ste|unit|floor|room|rm|building|bldg)\b\.? ?#?|# ?)"
    rf"(?:[a-z]?-?\d[a-z\d-]*|[a-z]){_END}|\b\d+(?:st|nd|rd|th) floor)"
)
_GAP = r"\.?[,; ]+"
_CITY = rf"(?:in )?(?:(?:st|ft|mt)\. )?{WORD}(?: {WORD}){{0,3}}"
_REGION = (
    # "in", "or" and "me" are states only where a ZIP code or the end of the clause follows.
    # A full stop ends the sentence, unless a state shows that the address goes on.
    rf"(?:(?!\. (?!{_CITY},? {_STATE}(?:,? {ZIP}|\W*$))){_GAP}{_CITY})?"
    rf"(?:{_GAP}(?!{_PROSE} (?!zip)[a-z]){_STATE})?"
    rf"(?:{_GAP}{COUNTRY}(?={_GAP}\d))?(?:\.?[,; ]*{_LABELLED_ZIP})?"
)
_IN_SENTENCE = re.compile(
    rf"(?<![a-z\d#$/-])(?<!order )(?:{UNIT}{_GAP})?"
    rf"(?:{_STREET}|{_NUMBER}(?: (?:of the|the|{_NAME})){{1,6}}"
    rf"(?=[^.!?]{{0,60}}\b{_STATE},? {ZIP}))"
    rf"(?:{_GAP}{UNIT}){{0,3}}(?:(?:, {_CITY})(?=, {_CITY}, {_STATE}))?{_REGION}"
    rf"(?:{_GAP}{COUNTRY}{_END})?(?:{_GAP}{UNIT})?",
    re.IGNORECASE,
)
# A state with its ZIP code ends an address beyond doubt, so all that leads up to it is kept.
_ENDING = re.compile(
    rf"(?<=[ ,])(?P<state>{_STATE})\.?(?:{_GAP}{COUNTRY})?[ ,-]*{_LABELLED_ZIP}"
    rf"(?:{_GAP}{COUNTRY}{_END})?(?:{_GAP}(?P<unit>{UNIT}))?",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"\b(?:to|is|it's|its|at|be|from|not|use|it|that|address(?: (?:for|on) (?:the|my) \w+)?) "
    r"|[一-鿿]|: |[!?] |(?<=[a-z]{5})\. |\d{5}[.,] ",
    re.IGNORECASE,
)
_BEGINNING = re.compile(
    rf"(?<![a-z\d#$/.-])(?<!order )(?:[nsew]?{_NUMBER}(?:[nsew]\d+)?,? (?=\w)|{UNIT}"
    r"|\d+(?:st|nd|rd|th) fl"
    r"|(?:p\.? ?o\.?|post office|rr|hc|rural route|route|box)\b)",
    re.IGNORECASE,
)
_NAMES = re.compile(
    rf"(?!(?:no|and|at)\b)"
    rf"(?:(?:the|and|at|one|us|u\.s|no|{_NAME}|[a-z]{{1,2}}-\d+|[&@])[ ,.#/-]+)++",
    re.IGNORECASE,
)
_AFTER_A_STREET = re.compile(rf"\b{_KIND} ?$", re.IGNORECASE)
_SENTENCE = re.compile(
    r"\b(?:i|my|you|your|please|want|send|ship|change|items?|orders?|refund|cancel|was|have)\b"
    r"(?!-| (?:st|ave|\d))",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"^(?:(?:no|oops|sorry|actually|it's|it is|its|it should be|make it|make that|use|add)[, ]+"
    r"|oh, )+"
    r"|[, ]+(?:please|thanks|thank you|instead)\W*$|(?:,|(?<=\d)) not [\w ]*$",
    re.IGNORECASE,
)
_LABEL = re.compile(
    rf"(?:\b(?:and|change|the|my) )*\b(?P<label>city|town|state|{ZIP_LABEL})"
    r"(?: is| should be| to|:) ?",
    re.IGNORECASE,
)


def state_name(code: str) -> str:
    """Texas for TX. Anything else as it stands."""
    return _STATE_NAMES.get(code, code)


def find(message: str) -> str | None:
    def rank(span: tuple[int, int]) -> int:
        before = message[: span[0]].lower()
        if re.search(r"\b(?:from|not|of|was|old address is)(?: to)? $", before):
            return 2
        return 0 if before.endswith(" to ") else 1

    whole = [span for ending in _ENDING.finditer(message) if (span := _whole(message, ending))]
    partial = [
        match.span()
        for match in _IN_SENTENCE.finditer(message)
        if not any(match.start() < end and start < match.end() for start, end in whole)
    ]
    best = min(sorted(whole + partial, reverse=True), key=rank, default=None)
    return message[best[0] : best[1]] if best else None


def runs_past_an_ending(text: str) -> bool:
    """Whether words follow a state with its ZIP code."""
    return any(ending.end() < len(text) for ending in _ENDING.finditer(f" {text}"))


def _whole(message: str, ending: re.Match[str]) -> tuple[int, int] | None:
    """Where the address with this ending begins and ends, if it has a street."""
    earliest = max(ending.start() - _LONGEST, 0)
    lead_ins = (
        lead_in
        for lead_in in _LEAD_IN.finditer(message, earliest, ending.start())
        if not _is_inside_an_address(message[earliest : lead_in.start()], lead_in[0])
    )
    for start in reversed([earliest, *(lead_in.end() for lead_in in lead_ins)]):
        if not (street := _BEGINNING.search(message, start, ending.start())):
            continue
        if _SENTENCE.search(message, street.start(), ending.start()):
            return None
        keeps_lead = _is_part_of_it(message[start : street.start()])
        return start if keeps_lead else street.start(), ending.end()
    return None


def _is_inside_an_address(before: str, lead_in: str) -> bool:
    """As in "12 Elm St at 5 Points", "12 Elm Street. Apt 5" and "2 Farm to Market Road"."""
    if _AFTER_A_STREET.search(before):
        return lead_in in ("at ", ". ")
    return re.search(r"(?:^|to )\d{1,6} (?:[A-Z][a-z]+ )+$", before) is not None


def _is_part_of_it(lead: str) -> bool:
    """Whether the words before a number name a road, a firm or a building, and are no sentence."""
    if len(lead) > 80 or not _NAMES.fullmatch(lead):
        return False
    capitals = len(re.findall(r"\b[A-Z]", lead))
    return capitals > lead.endswith(", ") or bool(_AFTER_A_STREET.search(lead))


def parse(line: str) -> dict[str, str]:
    """The fields that `line` holds. Empty if nothing marks it as an address."""
    parts = _split_whole(line) or _split(line)
    # What stands before the house number must be no sentence: "don't send it to 12 Oak St".
    lead = re.split(r"\d", line)[0]
    if "address1" in parts and (
        _SENTENCE.search(lead) or remarks.is_doubted(line, line[len(lead) :] or line)
    ):
        return {}
    return parts if parts.keys() - {"city"} or _is_place_name(parts.get("city", "")) else {}


def parse_labelled(text: str) -> dict[str, str]:
    """The fields of a line such as "city is Boulder, zip: 80302". Empty if it has no label."""
    return parse_answer(text) if _LABEL.search(text) else {}


def parse_answer(text: str, *, needs: Collection[str] = ()) -> dict[str, str]:
    """The fields in an answer, which may be a sentence, a labelled part or a bare one.

    Any word may be a city, and "ok" a state. So a bare one counts only if the address `needs` it.
    """
    if line := find(text):
        return parse(line)
    first, *labelled = _LABEL.split(_FILLER.sub("", _FILLER.sub("", text.rstrip(".!"))))
    if "state" in needs and "city" not in needs and first.lower() in _CODES:
        return {"state": _CODES[first.lower()]}
    parts = parse(first)
    is_bare_city = "city" in parts and not ("state" in parts or "city" in needs)
    stray = re.sub(UNIT, "", parts.get("address2", ""), flags=re.IGNORECASE).strip(" ,")
    is_bare_street = "address1" in parts and not ("state" in parts or "address1" in needs)
    if is_bare_city or is_bare_street or (stray and "address1" not in parts):
        return {}
    if first.lower() in ("ok", "hi", "oh", "me") or (not parts and not remarks.is_plain(first)):
        return {}
    for label, value in zip(labelled[::2], labelled[1::2], strict=True):
        value = value.strip(" ,")
        if label.lower() == "state" and value.lower() in _CODES:
            parts["state"] = _CODES[value.lower()]
        elif re.fullmatch(ZIP_LABEL, label, re.IGNORECASE) and not re.match(
            rf"{ZIP}(?:,|$)", value
        ):
            return {}
        elif (found := parse(value)) and "address2" not in found:
            parts |= found
        else:
            return {}
    return parts if _is_place_name(parts.get("city", "Any")) else {}


def _split_whole(line: str) -> dict[str, str]:
    """The fields of a line with a street, a state and a ZIP code. Empty for any other."""
    line = line.strip(" ,.;")
    ending = next((each for each in _ENDING.finditer(line) if each.end() == len(line)), None)
    if ending is None or not _BEGINNING.search(line, 0, ending.start()):
        return {}
    place = re.sub(rf"^({_NUMBER}), ", r"\1 ", line[: ending.start()])
    state = _CODES[ending["state"].lower()]
    street, second, city = tagging.split(place, f"{state} {ending['zip']}")
    parts = {
        "address1": capitalise(street.removesuffix(".")),
        "address2": capitalise(", ".join(filter(None, [*second, ending["unit"]]))),
        "city": capitalise(re.sub("(?i)^in ", "", city)),
        "state": state,
        "zip": ending["zip"].replace(" ", "-"),
    }
    return {name: value for name, value in parts.items() if value}


def _split(line: str) -> dict[str, str]:
    line, _ = _cut(line.strip(" ,.;"), COUNTRY)
    extras = re.findall(UNIT, line, re.IGNORECASE)
    line = re.sub(UNIT, ",", line, flags=re.IGNORECASE).strip(" ,;")
    line, zip_code = _cut(line, rf"(?<!box )(?<!\d){_LABELLED_ZIP}", start="")
    line, _ = _cut(line, COUNTRY)
    line = re.sub(rf"^({_NUMBER}), ", r"\1 ", line)
    pieces = [piece.strip() for piece in re.split("[,;]", line) if piece.strip(" .")]

    street = ""
    position = next((n for n, piece in enumerate(pieces) if _is_street(piece)), None)
    if position is not None:
        extras += pieces[:position]
        street, *pieces = pieces[position:]
        names_city = _cut(", ".join(pieces), _STATE)[0] != ""
        known = re.match(_STREET, street, re.IGNORECASE)
        if known and not names_city:
            street, pieces = known[0], [street[known.end() :].strip(" ."), *pieces]
        elif zip_code and not pieces:
            street, *pieces = _cut(street, _STATE)

    place, state = _cut(", ".join(filter(None, pieces)), _STATE)
    if not place and state.lower() in _ALSO_CITIES:
        place, state = state, ""
    *others, city = place.split(", ")
    parts = {
        "address1": capitalise(street),
        "address2": capitalise(", ".join(extras + others)),
        "city": capitalise(re.sub("(?i)^in ", "", city)),
        "state": _CODES.get(state.lower(), ""),
        "zip": re.sub(r"^\D+", "", zip_code).replace(" ", "-"),
    }
    return {name: value for name, value in parts.items() if value}


def _cut(text: str, ending: str, *, start: str = r"(?<![^, ])") -> tuple[str, str]:
    """`text` without its ending, and that ending, which is empty if `text` has none."""
    match = re.search(rf"{start}(?:{ending})(?=\.?$)", text, re.IGNORECASE)
    return (text[: match.start()].strip(" ,;"), match[0]) if match else (text, "")


def _is_street(piece: str) -> bool:
    return bool(re.search(rf"^{_NUMBER} \w|^p\.? ?o\.? box|\w (?!ct$){_KIND}$", piece, re.I))


def _is_place_name(text: str) -> bool:
    return re.fullmatch(_CITY, text, re.IGNORECASE) is not None


def spellings(code: str) -> list[str]:
    """The ways to write a state."""
    return [spelling for spelling, each in _CODES.items() if each == code]


def capitalise(text: str) -> str:
    """Capitals for text typed without any. Other text keeps its own, as in McAllen."""
    if not text.islower():
        return text
    return " ".join(
        word.upper() if re.fullmatch(r"[ns][ew]|p\.?o\.?|#?\d+[a-z],?", word) else word.capitalize()
        for word in text.split(" ")
    )
