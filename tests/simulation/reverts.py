"""Ways to take one safeguard out of Gatewright, to show that the simulation would notice."""

from contextlib import ExitStack, contextmanager
from dataclasses import replace
from unittest.mock import patch

from gatewright.runtime import effects, resends
from gatewright.runtime.terms import Terms

_send, _cover = effects.send, Terms.cover


def _ignoring(part):
    return lambda terms, now: _cover(terms, now.model_copy(update={part: getattr(terms, part)}))


def _decoded_as_today(execution, node, attempt):
    return [execution.plan.codec(execution.source(node.inputs[0])).decode(attempt.payload)]


def _trusting_refusals(execution, node, *rest):
    return _send(execution, replace(node, checks_key_first=True), *rest)


# Each names what to patch under `gatewright`, and with what.
REVERTS = {
    "a yes covers union members": {"runtime.terms.Terms.cover": _ignoring("classes")},
    "a yes covers computed fields": {"graph.payloads._computed_fields": lambda kind: ()},
    "a yes covers zones": {"runtime.terms.Terms.cover": _ignoring("zones")},
    "a yes names its operation": {"runtime.terms.Terms.cover": _ignoring("operations")},
    "a value comes back whole": {"runtime.repairs.find": lambda *_: {}},
    "a resend goes by its recorded idempotency": {
        "runtime.resends.has_sends_left": lambda node, attempt: (
            node.idempotent and attempt.sent < resends.MAX_SENDS
        )
    },
    "a resend has its recorded payload": {"runtime.resends.recorded_values": _decoded_as_today},
    "keys are forgotten": {"runtime.resends.key_may_be_forgotten": lambda *_: False},
    "a refused resend proves nothing": {"runtime.effects.send": _trusting_refusals},
    "an open approval outlives a deploy": {
        "runtime.tokens.missing_approval": lambda *_: None,
        "runtime.engine.Engine.is_outdated": lambda engine, run: (
            run.workflow not in engine.plans
            or run.shape not in (None, engine.plans[run.workflow].shape)
        ),
    },
    "a typed yes needs a card that was seen": {
        "conversation.typed_consent.could_have_seen": lambda *_: True
    },
    "a retried yes keeps its first arrival": {
        "conversation.arrivals.Arrival.keep": lambda arrival: None
    },
}


@contextmanager
def reverted(name):
    with ExitStack() as stack:
        for target, replacement in REVERTS[name].items():
            stack.enter_context(patch(f"gatewright.{target}", replacement))
        yield
