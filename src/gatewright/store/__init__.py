"""Conversations, requests, the journal and the audit trail, on SQLite or PostgreSQL."""

from gatewright.store.schema import FORMAT
from gatewright.store.store import Store, open_store

__all__ = ["FORMAT", "Store", "open_store"]
