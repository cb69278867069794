"""Conversations, requests, the journal and the audit trail, on SQLite or PostgreSQL."""

from gatewright.store.schema import FORMAT
from gatewright.store.store import Store, default_db, open_store

__all__ = ["FORMAT", "Store", "default_db", "open_store"]
