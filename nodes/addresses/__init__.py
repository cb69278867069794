"""Addresses typed as one line, in English or Chinese: found, split, completed and shown."""

from nodes.addresses.draft import (
    AddressDraft,
    amend_address,
    find_address,
    find_address_change,
    find_order_address,
    has_bad_zip,
    missing_parts,
    one_line,
    revise,
    to_address,
)

__all__ = [
    "AddressDraft",
    "amend_address",
    "find_address",
    "find_address_change",
    "find_order_address",
    "has_bad_zip",
    "missing_parts",
    "one_line",
    "revise",
    "to_address",
]
