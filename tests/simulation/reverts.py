"""Ways to take one safeguard out of Gatewright, to show that the simulation would notice."""

from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import patch

from gatewright.conversation import approvals
from gatewright.conversation.handover import hand_over
from gatewright.runtime import effects, resends, signals
from gatewright.runtime.sending import finish
from gatewright.runtime.terms import Terms

_send, _cover, _begin_wait, _amend = effects.send, Terms.cover, signals._begin, approvals.amend


def _ignoring(part):
    return lambda terms, now: _cover(terms, now.model_copy(update={part: getattr(terms, part)}))


def _decoded_as_today(execution, node, attempt):
    return [execution.plan.codec(execution.source(node.inputs[0])).decode(attempt.payload)]


def _trusting_refusals(execution, node, *rest):
    return _send(execution, replace(node, checks_key_first=True), *rest)


def _amending_for_user(turn, run, *rest):
    yeses = dict(run.consent.yeses)
    if is_amended := _amend(turn, run, *rest):
        (offer,) = (yes for yes in run.consent.yeses.values() if yes.role)
        run.consent.yeses["confirm"] = yeses["confirm"].model_copy(update={"digest": offer.digest})
    return is_amended


def _waiting_with(**settings):
    return {"runtime.signals._begin": lambda run, node: _begin_wait(run, replace(node, **settings))}


# Each names what to patch under `gatewright`, and with what.
REVERTS = {
    # A yes covers exactly what runs.
    "a yes covers union members": {"runtime.terms.Terms.cover": _ignoring("classes")},
    "a yes covers computed fields": {"graph.payloads._computed_fields": lambda kind: ()},
    "a yes covers zones": {"runtime.terms.Terms.cover": _ignoring("zones")},
    "a yes names its operation": {"runtime.terms.Terms.cover": _ignoring("operations")},
    "a value comes back whole": {"runtime.repairs.find": lambda *_: {}},
    # A write in doubt is judged by its own record.
    "a resend goes by its recorded idempotency": {
        "runtime.resends.has_sends_left": lambda node, attempt: (
            node.idempotent and attempt.sent < resends.MAX_SENDS
        )
    },
    "a resend has its recorded payload": {"runtime.resends.recorded_values": _decoded_as_today},
    # A resend assumes little of the backend.
    "keys are forgotten": {"runtime.resends.key_may_be_forgotten": lambda *_: False},
    "a refused resend proves nothing": {"runtime.effects.send": _trusting_refusals},
    # Gates only tighten under a paused run.
    "an open approval outlives a deploy": {
        "runtime.tokens.missing_approval": lambda *_: None,
        "runtime.engine.Engine.is_outdated": lambda engine, run: (
            run.workflow not in engine.plans
            or run.shape not in (None, engine.plans[run.workflow].shape)
        ),
    },
    # A typed yes answers only a card that its sender could have seen.
    "a typed yes needs a card that was seen": {
        "conversation.typed_consent.could_have_seen": lambda *_: True
    },
    "a retried yes keeps its first arrival": {
        "conversation.arrivals.Arrival.keep": lambda arrival: None
    },
    # Processes.
    "a wait lasts until its timeout": _waiting_with(timeout=timedelta(days=8)),
    "a waiting user is reminded": _waiting_with(remind_after=None),
    "an event ends its wait": {"conversation.inbox.Inbox.find": lambda *_: None},
    "a covered write keeps to its rule": {
        "runtime.covered.objection": lambda *_: None,
        "runtime.tokens.objection": lambda *_: None,
    },
    "a refused block is undone": {
        "runtime.effects.send": lambda run, node, attempt, values: (
            finish(run, node, attempt, "") if attempt.undoes else _send(run, node, attempt, values)
        )
    },
    "an approval takes its count of people": {
        "runtime.consent.tightened": lambda execution, gate: replace(gate, count=1)
    },
    "a distinct approval takes another person": {"runtime.consent.barred_at": lambda *_: []},
    "a counter-offer goes back to the user": {"conversation.approvals.amend": _amending_for_user},
    "an escalation waits for its time": {
        "conversation.decisions._is_escalated_to": lambda *_: True
    },
    "a suspension stops writes": {"conversation.run_host.RunHost.suspension": lambda *_: None},
    "a kept read is not repeated": {"runtime.steps._restore": lambda *_: False},
    "a run that owes is left with staff": {
        "conversation.obligations.leave_to_staff": lambda *_: None
    },
    "a run that staff end sends no more": {
        "conversation.ending.scheduler": SimpleNamespace(end=lambda turn, *_, **__: hand_over(turn))
    },
}


@contextmanager
def reverted(name):
    with ExitStack() as stack:
        for target, replacement in REVERTS[name].items():
            stack.enter_context(patch(f"gatewright.{target}", replacement))
        yield
