"""Take in an event from outside, and move the run that waits for it."""

import logging
from datetime import datetime
from typing import get_args

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from gatewright.conversation import validation as check
from gatewright.conversation.services import Services, locked
from gatewright.conversation.turn_context import TurnContext
from gatewright.conversation.turns import catch_up
from gatewright.errors import Busy, InvalidInput, NotFound
from gatewright.store import Store
from gatewright.tracing import span
from gatewright.types import HeldRun, HeldStatus, Signal, Turn

log = logging.getLogger("gatewright")

MAX_DATA_BYTES = 64_000
_LARGEST = (1 << 63) - 1


def signal(services: Services, name: str, key: str, data: object, event_id: str) -> list[Turn]:
    name, key = check.name("event's name", name), check.name("key", key)
    event_id, plain = check.name("event id", event_id), _checked(services, name, data)
    signals = services.store.signals
    signals.add(name, key, event_id, plain, services.clock())
    # From here on, `recover` finishes whatever this call does not.
    turns, tried = list[Turn](), set[str]()
    while others := [c for c in signals.takers(name, event_id, len(tried) + 1) if c not in tried]:
        tried.add(conversation := others[0])
        try:
            with span("turn", conversation=conversation), locked(services, conversation):
                if (stored := services.store.conversation(conversation)) is None:
                    continue
                turn = TurnContext(services, stored, "signal")
                turns += filter(None, [catch_up(turn)])
        except Busy:
            log.info("The event %s is stored, and recovery will deliver it", event_id)
            break
        if any((one.name, one.event_id) == (name, event_id) for one in turn.inbox.taken):
            break
    return turns


def unmatched(
    store: Store, now: datetime, name: str | None, limit: int, after: int | None
) -> list[Signal]:
    return store.signals.unmatched(
        now,
        name=None if name is None else check.name("event's name", name),
        limit=_count("limit", limit),
        after=None if after is None else _count("after", after),
    )


def held_runs(
    store: Store,
    status: HeldStatus | None,
    workflow: str | None,
    limit: int,
    after: str | None,
    search: str,
) -> list[HeldRun]:
    if status is not None and status not in get_args(HeldStatus):
        raise InvalidInput(f"The status must be one of {', '.join(get_args(HeldStatus))}.")
    return store.signals.held_runs(
        [status] if status else get_args(HeldStatus),
        workflow=None if workflow is None else check.name("workflow", workflow),
        limit=_count("limit", limit),
        after=None if after is None else check.name("cursor", after),
        search=search,
    )


def _count(what: str, value: object) -> int:
    if type(value) is not int or value < 0:
        raise InvalidInput(f"{what} must be a whole number, zero or more.")
    return min(value, _LARGEST)


def _checked(services: Services, name: str, data: object) -> object:
    """The data as plain JSON, if it is of the type that waits for this event declare."""
    if (found := services.engine.events.get(name)) is None:
        known = ", ".join(services.engine.events) or "none"
        raise NotFound(f"No workflow waits for an event {name!r}. The events: {known}.")
    try:
        if len(text := to_json(data, round_trip=True)) > MAX_DATA_BYTES:
            raise InvalidInput(f"An event's data must fit in {MAX_DATA_BYTES:,} bytes. Send less.")
        plain = from_json(text, allow_inf_nan=False)
        plan, node = found
        # What a run could not store would fail it, long after the sender had been told yes.
        plan.codec(node).encode(plan.event_data(node, plain), 0)
    except ValidationError as error:
        first = error.errors()[0]
        why = ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]]))
        raise InvalidInput(f"The data of {name} is not valid. {why}.") from error
    except (ValueError, TypeError) as error:
        raise InvalidInput(f"The data of {name} must be plain JSON values: {error}") from error
    return plain
