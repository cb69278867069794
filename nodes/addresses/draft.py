"""An address in the making: what is known of it, what is missing, and how an answer adds to it."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from nodes.addresses import chinese, us
from tools import Address

MAX_LINE = 500
MAX_MESSAGE = 10_000


class AddressDraft(BaseModel):
    """A postal address, perhaps incomplete. Give it as one line of text, or as fields."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, str_max_length=MAX_LINE
    )

    address1: str | None = None
    address2: str | None = None
    city: str | None = None
    country: str | None = None
    state: str | None = None
    zip: str | None = None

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


def find_address(message: str) -> str | None:
    """The address in a sentence, or None. Of an old and a new address, it is the new one."""
    text = _tidy(message[:MAX_MESSAGE])
    return chinese.find(text) or us.find(text)


def missing_parts(draft: AddressDraft) -> tuple[str, ...]:
    """The names of the fields that a parcel still needs, in the order to ask for them."""
    needed = ("address1", "city", "state", "zip") if _in_usa(draft) else ("address1", "city")
    fields = draft.model_dump()
    if _in_china(draft) and not chinese.split_district(draft.address1 or "")[1]:
        fields["address1"] = None
    return tuple(name for name in needed if not (fields[name] or "").strip())


def amend_address(previous: AddressDraft, said: str | Mapping[str, Any]) -> AddressDraft:
    """Merge an answer that gives a missing or corrected part. A whole new address replaces all.

    An answer that holds no part of an address gives `previous` back.
    """
    parts = _answer(previous, said) if isinstance(said, str) else _given(said)
    fresh = AddressDraft.model_validate(parts)
    moved_abroad = isinstance(said, str) and _in_china(fresh) != _in_china(previous)
    whole = not {"address1", "city"} & set(missing_parts(fresh))
    if whole or (moved_abroad and (fresh.address1 or fresh.city)):
        return fresh
    known = previous.model_dump()
    if isinstance(said, str) and _in_china(previous):
        parts = chinese.merge(_given(known), parts)
    return AddressDraft.model_validate(known | parts)


def to_address(draft: AddressDraft) -> Address:
    """The finished address. Raises ValueError while a part is missing."""
    if missing := missing_parts(draft):
        raise ValueError(f"The address has no {', '.join(missing)}. Ask for it first.")
    return Address(**{name: value or "" for name, value in draft.model_dump().items()})


def one_line(address: Address | AddressDraft) -> str:
    """The address in the order that its country writes it."""
    street = f"{address.address1 or ''}{address.city or ''}"
    if _in_china(address) and chinese.is_chinese(street):
        province = None if address.state == address.city else address.state
        place = _join("", province, address.city, address.address1)
        return _join("，", place, address.address2, address.zip and f"邮编 {address.zip}")
    region = _join(" ", address.state, address.zip)
    return _join(", ", address.address1, address.address2, address.city, region, address.country)


def _parse(line: str) -> dict[str, str]:
    if len(line) > MAX_LINE:
        raise ValueError(f"An address can be at most {MAX_LINE} characters long.")
    text = _tidy(line)
    parts = chinese.parse(text) if chinese.is_chinese(text) else us.parse(text)
    if not parts:
        raise ValueError("That is not an address. Give the street and the city.")
    return parts


def _answer(previous: AddressDraft, said: str) -> dict[str, str]:
    if len(said) > MAX_LINE:
        return {}
    text = _tidy(said)
    if not chinese.is_chinese(text) and _in_china(previous) and (numbers := chinese.parse(text)):
        return numbers
    if chinese.is_chinese(text) and not us.find(text):
        return chinese.parse_answer(text, needs_city=not previous.city)
    return us.parse_answer(text, needs_state=bool(previous.city and not previous.state))


def _tidy(text: str) -> str:
    lines = unicodedata.normalize("NFKC", text).splitlines()
    return ", ".join(" ".join(line.split()).rstrip(",") for line in lines if line.strip())


def _given(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _join(separator: str, *parts: str | None) -> str:
    return separator.join(part for part in parts if part)


def _in_usa(address: Address | AddressDraft) -> bool:
    return re.fullmatch(us.COUNTRY, address.country or "USA", re.IGNORECASE) is not None


def _in_china(address: Address | AddressDraft) -> bool:
    return (address.country or "").casefold() in ("中国", "china", "cn", "prc")
