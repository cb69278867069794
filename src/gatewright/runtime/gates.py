"""Confirmations and approvals. A yes counts for one gate, one role and one payload's digest."""

import logging
from dataclasses import replace

from gatewright.graph.payloads import digest
from gatewright.graph.table import Approve, Confirm, Gate, role_of
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text
from gatewright.runtime.exceptions import Ended, NodeFailed, Stale
from gatewright.runtime.execution import MAX_VOIDS, Execution

log = logging.getLogger("gatewright")


def pass_gate(execution: Execution, gate: Gate) -> str:
    run = execution.run
    if run.consent.declined is not None:
        return "no"
    payload = execution.load(gate.id)
    agreed = digest(payload)
    if edge := passage(execution, gate, payload, agreed):
        if run.pause and run.pause.request.node == gate.id:
            execution.drop_pause()
        return edge

    if (
        isinstance(gate, Approve)
        and not execution.is_fresh
        and not execution.is_waiting(gate, agreed)
    ):
        # Nobody should be asked to approve what the recheck would then void.
        raise Stale

    yes, pause = run.consent.yeses.get(gate.id), run.pause
    asked = (
        yes.digest if yes else pause.subject if pause and pause.request.node == gate.id else None
    )
    if asked not in (None, agreed):
        _void_from(execution, gate)
    elif yes:
        execution.void([gate.id])

    confirmation = gate if isinstance(gate, Confirm) else execution.table.gates(gate)[0]
    assert isinstance(confirmation, Confirm)
    # Nobody can agree to a card that has a placeholder where its amount should be.
    text = replace(execution.host.wording, strict=True).render(
        execution.text(confirmation.show, payload)
    )
    fields = {"payload": execution.result(gate.id).value}
    is_new = not execution.is_waiting(gate, agreed)
    run.dialogue.corrected = False
    if isinstance(gate, Approve):
        if is_new:
            follows = any(yes.role for yes in run.consent.yeses.values())
            said = TEXTS["approval.next" if follows else "approval.waiting"]
            execution.host.say(said(title=execution.table.title))
        execution.wait(gate, "approval", agreed, text, gate.expires, role=gate.role, **fields)
    if is_new and run.dialogue.shown:
        _say_what_changed(execution, run.dialogue.shown, text)
    run.dialogue.shown = text
    text = execution.words(Text.join([text, TEXTS["confirm.how"]]))
    execution.wait(gate, "confirmation", agreed, text, gate.expires, **fields)


def passage(execution: Execution, gate: Gate, payload: object, agreed: str) -> str | None:
    """The edge by which this payload may pass the gate now, if there is one."""
    yes = execution.run.consent.yeses.get(gate.id)
    if yes and (yes.digest, yes.role) == (agreed, role_of(gate)):
        return "yes"
    if isinstance(gate, Approve) and gate.when is not None:
        try:
            if execution.host.call(gate.when, payload) is False:
                return "not_needed"
        except NodeFailed:
            log.exception("%s: the rule of %s raised, so it asks", execution.table.name, gate.id)
    return None


def _void_from(execution: Execution, gate: Gate) -> None:
    """The payload has changed under this gate: its yes and all later ones are gone for good."""
    run, dominates = execution.run, execution.plan.paths.dominates
    execution.void(
        [other for other in run.consent.yeses if other == gate.id or not dominates(other, gate.id)]
    )
    execution.drop_pause()
    if not run.dialogue.corrected:
        run.consent.voids += 1
        if run.consent.voids >= MAX_VOIDS:
            execution.host.say(TEXTS["confirm.unsteady"])
            raise Ended("handed_over")
        execution.host.say(TEXTS["confirm.void"])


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
