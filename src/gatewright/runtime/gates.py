"""Confirmations and approvals. A yes counts for one gate, one role and one payload's digest."""

import logging
from dataclasses import replace

from gatewright.graph.payloads import digest
from gatewright.graph.table import Approve, Confirm, Gate
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text
from gatewright.runtime.host import Ended, NodeFailed, Stale
from gatewright.runtime.walk import MAX_VOIDS, Walk

log = logging.getLogger("gatewright")


def pass_gate(walk: Walk, gate: Gate) -> str:
    run = walk.run
    if run.declined is not None:
        return "no"
    payload = walk.load(gate.id)
    agreed = digest(payload)
    if edge := passage(walk, gate, payload, agreed):
        if run.pause and run.pause.request.node == gate.id:
            walk.drop_pause()
        return edge

    if isinstance(gate, Approve) and not walk.is_fresh and not walk.is_waiting(gate, agreed):
        # Nobody should be asked to approve what the recheck would then void.
        raise Stale

    yes, pause = run.yeses.get(gate.id), run.pause
    asked = (
        yes.digest if yes else pause.subject if pause and pause.request.node == gate.id else None
    )
    if asked not in (None, agreed):
        _void_from(walk, gate)
    elif yes:
        walk.void([gate.id])

    confirmation = gate if isinstance(gate, Confirm) else walk.table.gates(gate)[0]
    assert isinstance(confirmation, Confirm)
    # Nobody can agree to a card that has a placeholder where its amount should be.
    text = replace(walk.host.wording, strict=True).render(walk.text(confirmation.show, payload))
    fields = {"payload": walk.result(gate.id).value}
    is_new = not walk.is_waiting(gate, agreed)
    run.corrected = False
    if isinstance(gate, Approve):
        if is_new:
            follows = any(yes.role for yes in run.yeses.values())
            said = TEXTS["approval.next" if follows else "approval.waiting"]
            walk.host.say(said(title=walk.table.title))
        walk.wait(gate, "approval", agreed, text, gate.expires, role=gate.role, **fields)
    if is_new and run.shown:
        _say_what_changed(walk, run.shown, text)
    run.shown = text
    text = walk.words(Text.join([text, TEXTS["confirm.how"]]))
    walk.wait(gate, "confirmation", agreed, text, gate.expires, **fields)


def passage(walk: Walk, gate: Gate, payload: object, agreed: str) -> str | None:
    """The edge by which this payload may pass the gate now, if there is one."""
    yes = walk.run.yeses.get(gate.id)
    if yes and (yes.digest, yes.role) == (agreed, getattr(gate, "role", None)):
        return "yes"
    if isinstance(gate, Approve) and gate.when is not None:
        try:
            if walk.host.call(gate.when, payload) is False:
                return "not_needed"
        except NodeFailed:
            log.exception("%s: the rule of %s raised, so it asks", walk.table.name, gate.id)
    return None


def _void_from(walk: Walk, gate: Gate) -> None:
    """The payload has changed under this gate: its yes and all later ones are gone for good."""
    run, dominates = walk.run, walk.plan.paths.dominates
    walk.void([other for other in run.yeses if other == gate.id or not dominates(other, gate.id)])
    walk.drop_pause()
    if not run.corrected:
        run.voids += 1
        if run.voids >= MAX_VOIDS:
            walk.host.say(TEXTS["confirm.unsteady"])
            raise Ended("handed_over")
        walk.host.say(TEXTS["confirm.void"])


def _say_what_changed(walk: Walk, before: str, after: str) -> None:
    old, new = before.splitlines(), after.splitlines()
    gone = [line.strip() for line in old if line not in new]
    come = [line.strip() for line in new if line not in old]
    lines = [
        TEXTS[key](lines="\n  ".join(changed if len(changed) == 1 else ["", *changed]))
        for key, changed in (("confirm.was", gone), ("confirm.now", come))
        if changed
    ]
    if lines:
        walk.host.say(walk.words(Text.join(lines)).replace(" \n", "\n"))
