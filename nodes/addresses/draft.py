"""An address in the making: what is known of it, what is missing, and how an answer adds to it."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from gatewright import Text
from nodes.addresses import abroad, chinese, details, leftovers, remarks, us
from tools import Address

MAX_LINE = 500
MAX_MESSAGE = 10_000
_ON_THE_ACCOUNT = re.compile(
    r"(?:^|\b(?:to|use|same as|match) )(?:(?:my|the) )?(?:(?:default|account|profile|saved) address"
    r"|(?:address|one) (?:on|in) (?:my|the) (?:account|profile)|(?:address|one) on file)"
    r"(?! (?:is|to|for|has|was)\b)"
    r"|(?:^|[到成为用])我?的?(?:默认|账[户号]里?的?)(?:收货)?地址(?![改换是写错])",
    re.IGNORECASE,
)
_ROOM = re.compile(r"^(?:apt|apartment|flat|room|rm)\.? ?#?(\d+)$", re.IGNORECASE)
_NO_ADDRESS = Text(
    "That is not an address. Give the street and the city.",
    zh="没能读出地址，请提供城市和详细地址。",
)
_GIVE_IT_WHOLE = Text(
    "Give the whole address, with the new number.", zh="请提供包含新号码的完整地址。"
)
_NO_PLACE_FOR = Text(
    "I can't tell where “{words}” belongs. Leave it out, or put it after the street, with commas.",
    zh="不确定“{words}”属于地址的哪一部分。请去掉它，或写在街道之后并用逗号隔开。",
)
_ONE_ADDRESS = Text(
    "Give just the one address to use, with no other words.",
    zh="请只提供要使用的那一个地址，不要附带其他内容。",
)
_FLAT_OR_CITY = Text(
    "Is {number} a flat, or part of the city's name? Give the address again, with commas.",
    zh="不确定 {number} 是房号还是城市名的一部分。请用逗号隔开地址的各部分。",
)


class AddressDraft(BaseModel):
    """A postal address, perhaps incomplete. Give it as one line of text, or as fields."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, str_max_length=MAX_LINE
    )

    address1: Annotated[str | None, Text("Street and number", zh="详细地址")] = None
    address2: Annotated[
        str | None, Text("Flat, recipient or phone", zh="门牌号、收件人或电话（选填）")
    ] = None
    city: Annotated[str | None, Text("City", zh="城市")] = None
    state: Annotated[str | None, Text("State or province", zh="省或州")] = None
    zip: Annotated[str | None, Text("Postal code", zh="邮编")] = None
    country: Annotated[str | None, Text("Country", zh="国家或地区")] = None
    from_account: Annotated[
        bool | None, Text("Use the address on my account", zh="使用账户地址")
    ] = Field(None, description="True for the address on the account.")

    @model_validator(mode="before")
    @classmethod
    def _from_line_or_fields(cls, value: object) -> object:
        if isinstance(value, str):
            value = _parse(value)
        elif isinstance(value, Address):
            value = value.model_dump()
        if not isinstance(value, Mapping):
            return value
        in_china = chinese.is_chinese(
            f"{value.get('address1')}{value.get('city')}{value.get('state')}"
        )
        return {"address2": "", "country": "中国" if in_china else "USA"} | _given(value)

    @field_validator("zip")
    @classmethod
    def _in_plain_digits(cls, code: str | None) -> str | None:
        return code and _tidy(code)


def find_address(message: str) -> str | None:
    """The address in a sentence, or None. Of an old and a new address, it is the new one."""
    text = _tidy(message[:MAX_MESSAGE])
    if line := chinese.find(text):
        is_doubted = remarks.is_doubted(text, line.partition(",")[0])
        return None if is_doubted or chinese.runs_on(text, line) else line
    rest, contact = details.cut_contact(text)
    line = abroad.find(rest) or us.find(rest)
    if not line or remarks.is_doubted(rest, line):
        return None
    is_cut_short = leftovers.before(rest, line) or leftovers.after(rest, line)
    return None if is_cut_short else ", ".join([line, *contact])


def find_address_change(message: str) -> str | None:
    """A new address in a sentence, or else a new part of one, such as a phone number."""
    return find_address(message) or details.find(_tidy(message[:MAX_LINE]))


def find_order_address(message: str) -> str | None:
    """Like `find_address_change`. An order can also be sent "to my default address"."""
    return find_address_change(message) or _the_account(_tidy(message[:MAX_LINE]))


def missing_parts(draft: AddressDraft) -> tuple[str, ...]:
    """The names of the fields that a parcel still needs, in the order to ask for them."""
    needed = ("address1", "city", "state", "zip") if _in_usa(draft) else ("address1", "city")
    fields = draft.model_dump()
    if _in_china(draft) and not chinese.split_district(draft.address1 or "")[1]:
        fields["address1"] = None
    return tuple(name for name in needed if not (fields[name] or "").strip())


def has_bad_zip(draft: AddressDraft) -> bool:
    """Whether a US address has something else in place of a ZIP code, as a form can give."""
    return bool(_in_usa(draft) and draft.zip and not re.fullmatch(us.ZIP, draft.zip))


def amend_address(previous: AddressDraft, said: str | Mapping[str, Any]) -> AddressDraft:
    """Merge an answer that gives a missing or corrected part. A whole new address replaces all.

    A remark or a question gives `previous` back, even if it mentions a part of an address.
    """
    if isinstance(said, str) and (swapped := _swapped(previous, _tidy(said[:MAX_LINE]))):
        return swapped
    parts = _answer(previous, said) if isinstance(said, str) else _given(said)
    fresh = AddressDraft.model_validate(parts)
    if not (previous.address1 or previous.city or previous.state):
        # A phone number or a postcode alone has not settled the country.
        previous = previous.model_copy(update={"country": fresh.country})
    moved_abroad = isinstance(said, str) and _in_china(fresh) != _in_china(previous)
    whole = not {"address1", "city"} & set(missing_parts(fresh))
    if whole or fresh.from_account or (moved_abroad and (fresh.address1 or fresh.city)):
        return fresh
    if isinstance(said, str):
        return _merged(previous, parts)
    return AddressDraft.model_validate(previous.model_dump() | parts)


def revise(current: Address, draft: AddressDraft) -> AddressDraft:
    """The draft, on top of the current address if it only changes a detail of that."""
    known = AddressDraft.model_validate(current)
    renumbers = _in_china(known) and chinese.NUMBER.match(draft.address1 or "")
    # A postcode from another region is the start of a new address.
    nearby = not draft.zip or not current.zip or draft.zip[:2] == current.zip[:2]
    if draft.city or draft.state or (draft.address1 and not renumbers) or not nearby:
        return draft
    parts = draft.model_dump(include={"address1", "address2", "zip"})
    return _merged(known, {name: value for name, value in parts.items() if value})


def to_address(draft: AddressDraft) -> Address:
    """The finished address. Raises ValueError while a part is missing."""
    if missing := missing_parts(draft):
        raise ValueError(f"The address has no {', '.join(missing)}. Ask for it first.")
    return Address(**{name: getattr(draft, name) or "" for name in Address.model_fields})


def one_line(address: Address | AddressDraft) -> str:
    """The address in the order that its country writes it."""
    street = f"{address.address1 or ''}{address.city or ''}"
    if _in_china(address) and chinese.is_chinese(street):
        province = None if address.state == address.city else address.state
        place = _join("", province, address.city, address.address1)
        return _join("，", place, address.address2, address.zip and f"邮编 {address.zip}")
    region = _join(" ", address.state, address.zip)
    return _join(", ", address.address1, address.address2, address.city, region, address.country)


def _merged(previous: AddressDraft, parts: dict[str, Any]) -> AddressDraft:
    known = _given(previous.model_dump())
    if _in_china(previous):
        parts = chinese.merge(known, parts)
    elif "address2" in parts:
        parts["address2"] = details.merge_second_line(known["address2"], parts["address2"])
    return AddressDraft.model_validate(known | parts)


def _parse(line: str) -> dict[str, Any]:
    if len(line) > MAX_LINE:
        raise ValueError(f"An address can be at most {MAX_LINE} characters long.")
    text = _tidy(line)
    if _means_the_account(text):
        return {"from_account": True}
    if remarks.swap(text):
        raise ValueError(_GIVE_IT_WHOLE)
    if chinese.is_chinese(text):
        parts = chinese.parse(text.replace("。", ","))
    else:
        rest, contact = details.cut_contact(text)
        parts = _with(abroad.parse(rest) or us.parse_labelled(rest) or us.parse(rest), contact)
        # After the ZIP code or the country, nothing tells which part further words belong to.
        found = abroad.find(rest) or us.find(rest) or ""
        is_closed = abroad.parse(found) or "zip" in us.parse(found)
        if is_closed and (words := leftovers.after(rest, found) or leftovers.apart(rest, found)):
            raise ValueError(_NO_PLACE_FOR(words=words))
    if not parts:
        raise ValueError(_NO_ADDRESS)
    if doubt := _doubt(text, parts):
        raise ValueError(doubt)
    return parts


def _doubt(line: str, parts: Mapping[str, str]) -> Text | None:
    """Why the parts may not be what was typed. Every line that is split passes through here."""
    if words := leftovers.outside_parts(line, parts):
        return _NO_PLACE_FOR(words=words)
    if leftovers.inside_parts(parts):
        return _ONE_ADDRESS
    number, city = parts.get("address2", ""), parts.get("city", "")
    if number.isdigit() and city and f" {number} {city}".lower() in line.lower():
        return _FLAT_OR_CITY(number=number)
    return None


def _answer(previous: AddressDraft, said: str) -> dict[str, Any]:
    if len(said) > MAX_LINE:
        return {}
    text = _tidy(said)
    if _means_the_account(text):
        return {"from_account": True}
    line = find_address(text)
    if not line and (remarks.asks(text) or chinese.find(text) or us.find(text)):
        return {}
    parts = _parts_in(previous, text)
    return {} if line and _doubt(line, parts) else parts


def _parts_in(previous: AddressDraft, text: str) -> dict[str, Any]:
    needs = missing_parts(previous)
    in_latin_letters = _in_china(previous) and not chinese.is_chinese(text)
    if in_latin_letters and (numbers := chinese.parse(_ROOM.sub(r"\1室", text))):
        return numbers
    if chinese.is_chinese(text) and not us.find(text):
        return chinese.parse_answer(text, needs=needs) or chinese.parse(details.find(text) or "")
    rest, contact = details.cut_contact(text)
    parts = abroad.parse(abroad.find(rest) or rest, has_street=bool(previous.city))
    parts = parts or us.parse_answer(rest, needs=needs)
    if parts or remarks.is_plain(rest):
        return _with(parts, contact)
    rest, contact = details.cut_contact(details.find(text) or "")
    return _with(us.parse_answer(rest), contact)


def _swapped(previous: AddressDraft, text: str) -> AddressDraft | None:
    """The address with one number in place of another, if it holds the old one just once."""
    if not (numbers := remarks.swap(text)):
        return None
    old = re.compile(rf"(?<![a-z\d]){re.escape(numbers[0])}(?![a-z\d])", re.IGNORECASE)
    fields = previous.model_dump(include={"address1", "address2", "zip"}, exclude_none=True)
    places = [name for name, value in fields.items() for _ in old.finditer(value)]
    if len(places) != 1:
        return previous
    # Only the number changes: in 不是502室是602, the 室 stays.
    new = re.sub("[一-鿿]", "", numbers[1]).upper() + re.sub("[ -~]", "", numbers[0])
    changed = old.sub(new, fields[places[0]])
    if places == ["zip"] and len(changed) != len(fields["zip"]):
        return previous
    return previous.model_copy(update={places[0]: changed})


def _the_account(text: str) -> str | None:
    saved = _ON_THE_ACCOUNT.search(text)
    return saved[0] if saved and not remarks.is_doubted(text, saved[0]) else None


def _means_the_account(text: str) -> bool:
    return bool(_the_account(text)) and not find_address(text)


def _with(parts: dict[str, str], contact: list[str]) -> dict[str, str]:
    return parts | {"address2": _join(", ", parts.get("address2"), *contact)} if contact else parts


def _tidy(text: str) -> str:
    # Folded as it stands, 12½ would be 121/2.
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    lines = unicodedata.normalize("NFKC", text).replace("\u2044", "/").splitlines()
    return ", ".join(" ".join(line.split()).rstrip(",") for line in lines if line.strip())


def _given(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _join(separator: str, *parts: str | None) -> str:
    return separator.join(part for part in parts if part)


def _in_usa(address: Address | AddressDraft) -> bool:
    return re.fullmatch(us.COUNTRY, address.country or "USA", re.IGNORECASE) is not None


def _in_china(address: Address | AddressDraft) -> bool:
    return (address.country or "").casefold() in ("中国", "china", "cn", "prc")
