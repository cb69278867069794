"""A gate that needs no person: an earlier yes passes a later payload, under a declared rule."""

import logging
from contextlib import suppress

from gatewright.events import CoverJudged
from gatewright.graph.declarations import name_of
from gatewright.graph.table import Approve, Covered, Propose
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text
from gatewright.runtime.consent import card_text, is_due, is_given, missing_approval, offer_at
from gatewright.runtime.exceptions import Ended, NodeFailed, Stale
from gatewright.runtime.execution import Execution

log = logging.getLogger("gatewright")


def pass_cover(execution: Execution, cover: Covered) -> str:
    payload = execution.load(cover.inputs[1])
    if (reason := objection(execution, cover, payload)) is None:
        execution.keep(cover, payload, execution.result(cover.inputs[1]).at)
        return "next"
    host, agreed = execution.host, None
    with suppress(Stale):
        agreed = execution.result(cover.inputs[0]).value
    both = {"agreed": agreed, "payload": execution.result(cover.inputs[1]).value}
    host.record(CoverJudged(execution.table.name, cover.id, False, reason=reason, **both))
    host.say(TEXTS["covered.refused"](title=execution.table.title))
    text = Text.join(
        [
            TEXTS["covered.staff"](title=execution.table.title),
            TEXTS[f"covered.why.{reason}"],
            TEXTS["confirm.was"](lines=_card(execution, cover, cover.inputs[0])),
            TEXTS["confirm.now"](lines=_card(execution, cover, cover.inputs[1])),
        ]
    )
    raise Ended("handed_over", note=text, facts={**both, "reason": reason})


def objection(execution: Execution, cover: Covered, payload: object) -> str | None:
    """Why the yes does not reach this payload, as a code. None if it does."""
    if reason := lacking_consent(execution, cover, payload):
        return reason
    table = execution.table
    agreed = execution.load(table.gates(cover)[0].id)
    try:
        return None if execution.host.call(cover.by, agreed, payload) is True else "rule"
    except NodeFailed:
        log.exception("%s: the rule of %s raised, so staff take over", table.name, cover.id)
        return "exception"


def lacking_consent(execution: Execution, cover: Covered, payload: object) -> str | None:
    """The objection that stands whatever the rule says: a yes is void, or an approval is due."""
    consent, table = execution.run.consent, execution.table
    gates, yeses = table.gates(cover), consent.spent | consent.yeses
    try:
        agreed = offer_at(execution, gates[0])
    except Stale:
        if not execution.is_fresh:
            raise
        return "no_yes"
    writes = [write for write in table.writes if table.cover(write) is cover]
    agreed = agreed.for_operations(name_of(write.function) for write in writes)
    for gate in gates:
        if isinstance(gate, Propose) or is_given(execution, gate, yeses.get(gate.id), agreed):
            continue
        if not isinstance(gate, Approve):
            return "no_yes"
        if is_due(execution, gate, payload) or gate.id in consent.demands:
            return "approval_needed"
    if any(missing_approval(execution, write, agreed) for write in writes):
        return "approval_needed"
    return None


def _card(execution: Execution, cover: Covered, source: str) -> Text | str:
    # Staff get the request even where the project's own words for a payload fail.
    with suppress(NodeFailed, Stale, TypeError, ValueError):
        return card_text(execution, cover, execution.load(source))
    return "?"
