"""Export a conversation, erase it, and prune old ones."""

from datetime import timedelta
from typing import Any

from pydantic_core import to_jsonable_python

from gatewright.conversation.obligations import refuse_erasure
from gatewright.conversation.services import Services, locked
from gatewright.errors import Conflict, InvalidInput, NotFound
from gatewright.store.records import NOTICE_LIFE, Conversation

_BATCH = 500
_RETRY_LIFE = timedelta(days=7)


def export(services: Services, conversation: str) -> dict[str, Any]:
    store = services.store
    with locked(services, conversation):
        stored = _existing(services, conversation)
        whole: dict[str, Any] = to_jsonable_python(
            {
                "conversation": stored.id,
                "user": stored.user,
                "updated_at": stored.updated_at,
                "state": stored.state,
                "requests": store.requests(conversation=conversation, status=None),
                "journal": store.journal(conversation),
                "events": store.events(conversation),
            }
        )
    return whole


def erase(services: Services, conversation: str) -> None:
    store = services.store
    with locked(services, conversation):
        refuse_erasure(_existing(services, conversation))
        if any(entry.status in ("running", "unknown") for entry in store.journal(conversation)):
            raise Conflict(
                f"A write in {conversation} has no known outcome yet. "
                "Run recover, resolve what it leaves unknown, and erase it then."
            )
        store.erase(conversation, services.clock())


def prune(services: Services, older_than: timedelta) -> int:
    if older_than < timedelta(0):
        raise InvalidInput("The age to prune from cannot be negative.")
    store, now, count = services.store, services.clock(), 0
    cutoff = now - older_than
    while batch := store.finished_before(cutoff, _BATCH):
        for conversation in batch:
            with locked(services, conversation):
                # A message may have come in since the batch was listed.
                if (stored := store.conversation(conversation)) and stored.updated_at < cutoff:
                    store.erase(conversation, now, scrub=False, keep_notices=True)
                    count += 1
    store.drop_notices(now - NOTICE_LIFE)
    store.drop_arrivals(now - _RETRY_LIFE)
    if count:
        store.scrub()
    return count


def _existing(services: Services, conversation: str) -> Conversation:
    if (stored := services.store.conversation(conversation)) is None:
        raise NotFound(f"There is no conversation {conversation}.")
    return stored
