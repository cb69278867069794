"""The values that customers give, and how each is picked out of a sentence."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from gatewright import SlotHints
from nodes.addresses import AddressDraft, amend_address, find_address_change, find_order_address
from nodes.days import find_day

# Eight digits alone are an order of ours, and seven are one of τ-bench's. Postcodes, phone numbers
# and item ids have other lengths.
_ORDER_ID = re.compile(
    r"(?<![A-Z\d])(?:ORD[-_ ]?(?P<ours>\d+)|(?<!\d-)(?P<bare>\d{8})"
    r"|(?:W-?|(?<!_)(?<!\d[- ]))(?P<retail>\d{7}))(?!\d)"
)
# A random code, such as Vendure's: 16 characters, with none that looks like another (0, O, I).
_ORDER_CODE = re.compile(r"(?<![\w@])[A-HJ-NP-Z1-9]{16}(?![\w@])", re.ASCII | re.IGNORECASE)
_METHOD_ID = re.compile(r"\b(?:credit_card|gift_card|paypal)_\d+")
_BECAUSE = re.compile(
    r"(?:\bbecause\b(?! of)|\breason(?: is|:)|因为|原因[是:：])\s*(.+)", re.I | re.S
)
_USUAL_REASON = re.compile(
    r"\b(?:(?:(?:ordered|bought|placed) (?:it |them )?)?by (?:mistake|accident)"
    r"|no longer (?:need|want)(?:ed| it| them)?|(?:don't|do not) need (?:it|them)(?: any ?more)?"
    r"|too (?:expensive|slow|late)|found (?:it|them) cheaper|ordered (?:it )?twice)\b"
    r"|[拍买][错多重]了|下错单了?|不[想需]?要了|太[贵慢]了",
    re.IGNORECASE,
)
_REQUEST = re.compile(r"cancel|refund|return|money back|[退撤]|取消", re.IGNORECASE)


def find_order_id(text: str) -> str | None:
    text = unicodedata.normalize("NFKC", text)
    for code in _ORDER_CODE.finditer(text):
        is_word = code[0].isalpha() and not code[0].isupper()
        if not is_word and not code[0].isdigit():
            return code[0].upper()
    found = _ORDER_ID.search(text.upper())
    if found is None:
        return None
    return f"#W{found['retail']}" if found["retail"] else f"ORD-{found['ours'] or found['bare']}"


def find_method_id(text: str) -> str | None:
    found = _METHOD_ID.search(text.lower())
    return found[0] if found else None


def find_reason(text: str) -> str | None:
    """What follows "because", or else one of the usual reasons."""
    if found := _BECAUSE.search(text):
        return found[1].rstrip(" .。") or None
    if not (usual := _USUAL_REASON.search(text)):
        return None
    # Without a request in it, the message is an answer, and all of it is the reason.
    return usual[0] if _REQUEST.search(text) or find_order_id(text) else text


def _on_one_line(text: str) -> str:
    """So that a reason cannot pass for another line of the confirmation."""
    return " ".join(text.split())


OrderId = Annotated[
    str,
    Field(description="Order number like ORD-12345678 or #W1234567, or else the product in it."),
    SlotHints(find=find_order_id, identifier=True),
]
Day = Annotated[
    str,
    Field(
        description="When it was ordered, in the user's own words, e.g. yesterday, 上周五, latest."
    ),
    SlotHints(find=find_day),
]
Reason = Annotated[
    str,
    Field(max_length=500, description="Why, in the user's own words, e.g. arrived too late."),
    AfterValidator(_on_one_line),
    SlotHints(find=find_reason),
]
_PARTS_GIVEN = Field(
    description="The new address: only the parts that the user gave, e.g. zip. A flat, recipient "
    "or phone goes in address2."
)
OrderAddress = Annotated[
    AddressDraft, _PARTS_GIVEN, SlotHints(find=find_order_address, amend=amend_address)
]
ProfileAddress = Annotated[
    AddressDraft, _PARTS_GIVEN, SlotHints(find=find_address_change, amend=amend_address)
]
MethodId = Annotated[str, SlotHints(find=find_method_id)]
Query = Annotated[
    str,
    Field(description="What the user is looking for, e.g. blue T-shirt."),
    SlotHints(find=str.strip),
]
ITEMS = "The order's items, each by id or in words, e.g. the kettle."
NEW_ITEM = "The variant wanted for each of items, in the same order, by id or in words: blue XL."
PAYMENT_METHOD = "A payment method by id or in words, e.g. gift card."
