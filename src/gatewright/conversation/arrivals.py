"""Which card was in front when a message arrived, before it waited for a thread or a lock.

The store says so, and no clock does: workers' clocks differ.
"""

from __future__ import annotations

import logging
import threading
from contextvars import ContextVar

from gatewright.conversation import validation as check
from gatewright.conversation.decisions import receipt_digest
from gatewright.conversation.services import Services
from gatewright.conversation.state import State
from gatewright.errors import GatewrightError

log = logging.getLogger("gatewright")

queued_arrival: ContextVar[Arrival | None] = ContextVar("queued_arrival", default=None)
"""Set by whoever queues a `send`, for that call to take."""


class Arrival:
    """Making one does no I/O, so an event loop may do it. Any thread may then `look`."""

    def __init__(
        self, services: Services, conversation: str, user: str, text: str, message_id: str | None
    ) -> None:
        self._services, self._conversation = services, check.name("conversation", conversation)
        # Without an id, the same words from the same user are taken for the retry.
        self._key = receipt_digest(str(user), str(message_id or ""), str(text))
        self._shown_here = services.shown_here(conversation)
        self._shown_before = len(self._shown_here)
        self._lock = threading.Lock()
        self._has_looked = self._is_stored = False
        self._card: str | None = None

    def look(self) -> str | None:
        """The request that was in front when this message first came. Only one call reads."""
        with self._lock:
            if not self._has_looked:
                store = self._services.store
                if earlier := store.arrival(self._conversation, self._key):
                    self._card, self._is_stored = earlier.card, True
                elif stored := store.conversation(self._conversation):
                    shown = State.of(stored).shown
                    card = shown.request if shown and shown.reached_user else None
                    # A turn in this process may have overtaken the read.
                    self._card = None if card in self._shown_here[self._shown_before :] else card
                self._has_looked = True
            return self._card

    def keep(self) -> None:
        """Store it for a retry, which may reach another worker after a new card."""
        try:
            card = self.look()
            if not self._is_stored:
                now = self._services.clock()
                self._services.store.keep_arrival(self._conversation, self._key, card, now)
                self._is_stored = True
        except GatewrightError as error:
            log.warning("A message's arrival in %s was not stored: %s", self._conversation, error)

    def forget(self) -> None:
        """The message has been handled, so the same words again are a new message."""
        try:
            if self._is_stored:
                self._services.store.forget_arrival(self._conversation, self._key)
        except GatewrightError as error:
            log.warning("A message's arrival in %s is still stored: %s", self._conversation, error)


def arrival_of(
    services: Services, conversation: str, user: str, text: str, message_id: str | None
) -> Arrival:
    queued = queued_arrival.get()
    # A node inherits this context, and may send a message of its own.
    queued_arrival.set(None)
    return queued or Arrival(services, conversation, user, text, message_id)
