"""Addresses typed as one line, US-style or Chinese: found, split, completed and shown."""

from nodes.addresses.draft import (
    AddressDraft,
    amend_address,
    find_address,
    missing_parts,
    one_line,
    to_address,
)

__all__ = [
    "AddressDraft",
    "amend_address",
    "find_address",
    "missing_parts",
    "one_line",
    "to_address",
]
