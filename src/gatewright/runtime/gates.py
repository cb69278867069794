"""Confirmations and approvals: pass, or show a card and wait."""

from typing import NoReturn

from gatewright.graph.table import Approve, Gate
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text
from gatewright.runtime.consent import Offer, card_of, note_demands, offer_at, passage
from gatewright.runtime.exceptions import Stale
from gatewright.runtime.execution import Execution


def pass_gate(execution: Execution, gate: Gate) -> str:
    run = execution.run
    if run.consent.declined is not None:
        return "no"
    offer = offer_at(execution, gate)
    pause = run.pause if run.pause and run.pause.request.node == gate.id else None
    if edge := passage(execution, gate, offer):
        if pause:
            execution.drop_pause()
        return edge

    is_open = execution.is_waiting(gate, offer.digest)
    if isinstance(gate, Approve) and not execution.is_fresh and not is_open:
        # Nobody should be asked to approve what the recheck would then void.
        raise Stale

    if yes := run.consent.yeses.get(gate.id):
        if offer.is_within(yes.digest, yes.terms):
            execution.void([gate.id])
        else:
            _void_from(execution, gate)
    elif pause and not offer.is_within(pause.subject, pause.terms):
        _void_from(execution, gate)
    note_demands(execution, gate, offer)
    show_card(execution, gate, offer)


def show_card(execution: Execution, gate: Gate, offer: Offer) -> NoReturn:
    run = execution.run
    text = card_of(execution, gate, offer.payload)
    fields = {"payload": execution.result(gate.inputs[0]).value, "terms": offer.terms}
    is_new = not execution.is_waiting(gate, offer.digest)
    if isinstance(gate, Approve):
        if is_new:
            follows = any(yes.role for yes in run.consent.yeses.values())
            said = TEXTS["approval.next" if follows else "approval.waiting"]
            execution.host.say(said(title=execution.table.title))
        execution.wait(gate, "approval", offer.digest, text, gate.expires, role=gate.role, **fields)
    if is_new and run.dialogue.shown:
        _say_what_changed(execution, run.dialogue.shown, text)
    run.dialogue.shown = text
    text = execution.words(Text.join([text, TEXTS["confirm.how"]]))
    execution.wait(gate, "confirmation", offer.digest, text, gate.expires, **fields)


def _void_from(execution: Execution, gate: Gate) -> None:
    """The payload has changed under this gate: its yes and all later ones are gone for good."""
    run, dominates = execution.run, execution.plan.paths.dominates
    execution.void(
        [other for other in run.consent.yeses if other == gate.id or not dominates(other, gate.id)]
    )
    execution.drop_pause()
    execution.count_void()


def _say_what_changed(execution: Execution, before: str, after: str) -> None:
    old, new = before.splitlines(), after.splitlines()
    gone = [line.strip() for line in old if line not in new]
    come = [line.strip() for line in new if line not in old]
    lines = [
        TEXTS[key](lines="\n  ".join(changed if len(changed) == 1 else ["", *changed]))
        for key, changed in (("confirm.was", gone), ("confirm.now", come))
        if changed
    ]
    if lines:
        execution.host.say(execution.words(Text.join(lines)).replace(" \n", "\n"))
