"""Whether a write in doubt may be sent again. Its record and today's code must both allow it."""

import json
import logging
from datetime import datetime, timedelta

from gatewright.graph.payloads import class_digest, digest, zone_digest
from gatewright.graph.table import Effect
from gatewright.runtime.execution import Execution
from gatewright.runtime.run import Attempt, Result

log = logging.getLogger("gatewright")

MAX_SENDS = 6
# By the number of sends so far. Without these, one short outage would use up every send.
PAUSES = {4: timedelta(minutes=2), 5: timedelta(minutes=20)}
# The rest of a key's life is left for the call to arrive, and for workers' clocks to differ.
USABLE_LIFE = 0.9


def has_sends_left(node: Effect, attempt: Attempt) -> bool:
    return attempt.idempotent and node.idempotent and attempt.sent < MAX_SENDS


def key_may_be_forgotten(node: Effect, attempt: Attempt, now: datetime) -> bool:
    age = timedelta(seconds=now.timestamp() - attempt.began)
    lifetimes = (attempt.key_lifetime, node.key_lifetime)
    return any(life is not None and age >= life * USABLE_LIFE for life in lifetimes)


def fingerprint(execution: Execution, node: Effect, values: list[object]) -> str | None:
    """Covers what the stored JSON does not show: computed fields, unions' members and zones."""
    codecs = [execution.plan.codec(execution.source(source)) for source in node.inputs]
    try:
        classes = [class_digest(v, codec.classes) for v, codec in zip(values, codecs, strict=True)]
        return digest([values, classes, zone_digest(values)])
    except (TypeError, ValueError):
        return None


def recorded_values(execution: Execution, node: Effect, attempt: Attempt) -> list[object] | None:
    """What was first sent, or None if today's types would change it or refuse it."""
    try:
        stored = zip(node.inputs, [attempt.payload, *attempt.further], strict=True)
        found = [read_back(execution, source, result) for source, result in stored]
        values = [value for value, _ in found]
        # A set is listed in another order by each process. Only the digest tells it from a list.
        if attempt.digest:
            is_same = fingerprint(execution, node, values) == attempt.digest
        else:
            is_same = all(in_order for _, in_order in found)
    except Exception:
        # A project's validator can raise anything.
        log.exception("%s: what %s was sent no longer fits", execution.table.name, node.id)
        return None
    return values if is_same else None


def read_back(execution: Execution, source: str, stored: Result) -> tuple[object, bool]:
    """A stored value, and whether its lists keep their order. Raises if its type changes it."""
    codec = execution.plan.codec(execution.source(source))
    value = codec.decode(stored)
    again = codec.encode(value, stored.at)
    if (again.case, _unordered(again.value)) != (stored.case, _unordered(stored.value)):
        raise ValueError(f"Today's type of {source} changes its stored value.")
    return value, again.value == stored.value


def _unordered(value: object) -> str:
    if isinstance(value, list):
        return f"[{','.join(sorted(map(_unordered, value)))}]"
    if isinstance(value, dict):
        return f"{{{','.join(sorted(f'{key!r}:{_unordered(one)}' for key, one in value.items()))}}}"
    return json.dumps(value)
