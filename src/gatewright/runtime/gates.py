"""Confirmations and approvals: pass, or show a card and wait."""

import re
from typing import Any, NoReturn

from gatewright.graph.table import Approve, Confirm, Gate
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text
from gatewright.runtime import amendments, consent
from gatewright.runtime.consent import Offer, card_text, note_demands, offer_at, passage
from gatewright.runtime.exceptions import Stale
from gatewright.runtime.execution import Execution
from gatewright.types import Escalation

_LABELLED = re.compile(r"(\w[^:\uff1a]{0,30})(?:: |\uff1a)(.+)")
_ITEM = re.compile(r"[-•*] (.+)")


def pass_gate(execution: Execution, gate: Confirm | Approve) -> str:
    run = execution.run
    if run.consent.declined is not None:
        return "no"
    if isinstance(gate, Confirm):
        amendments.apply(execution, gate)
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
        if not offer.is_within(yes.digest, yes.terms):
            _void_from(execution, gate)
    elif pause and not offer.is_within(pause.subject, pause.terms):
        _void_from(execution, gate)
    note_demands(execution, gate, offer)
    show_card(execution, gate, offer)


def show_card(execution: Execution, gate: Confirm | Approve, offer: Offer) -> NoReturn:
    run = execution.run
    card = card_text(execution, gate, offer.payload)
    text = execution.host.wording.render(card)
    fields: dict[str, Any] = {"payload": offer.stored.value, "terms": offer.terms}
    is_new = not execution.is_waiting(gate, offer.digest)
    if isinstance(gate, Approve):
        fields["fields"] = amendments.amendable(execution, gate, offer.payload)
        fields["translations"] = execution.host.wording.translations(card)
        if is_new:
            follows = any(yes.role for yes in run.consent.yeses.values())
            fields |= _ballot(execution, gate, offer)
            said = TEXTS["approval.next" if follows else "approval.waiting"]
            execution.host.say(said(title=execution.table.title))
        execution.wait(gate, "approval", offer.digest, text, gate.expires, role=gate.role, **fields)
    if is_new and run.dialogue.shown:
        _say_what_changed(execution, run.dialogue.shown, text)
    run.dialogue.shown = text
    text = execution.words(Text.join([text, TEXTS["confirm.how"]]))
    execution.wait(gate, "confirmation", offer.digest, text, gate.expires, **fields)


def _ballot(execution: Execution, gate: Approve, offer: Offer) -> dict[str, Any]:
    """How a new approval is to be decided. It takes over the votes of a yes that has too few."""
    votes, yes = [], execution.run.consent.yeses.get(gate.id)
    if yes and yes.role == gate.role and offer.is_within(yes.digest, yes.terms):
        votes = consent.standing_votes(execution, gate, yes)
    if votes:
        del execution.run.consent.yeses[gate.id]
    elif yes:
        execution.void([gate.id])
    escalation = None
    if gate.escalate_after and gate.escalate_to:
        at = execution.host.now() + gate.escalate_after
        escalation = Escalation(role=gate.escalate_to, at=at)
    return {
        "count": consent.tightened(execution, gate).count,
        "votes": votes,
        "barred": consent.barred_at(execution, gate),
        "escalation": escalation,
    }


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
    # A line with a label of its own would read "Was: To: ...".
    is_inline = max(len(gone), len(come)) == 1 and not any(map(_LABELLED.fullmatch, gone + come))
    lines = _as_sentences(gone, come) or [
        TEXTS[key](lines="\n  ".join(changed if is_inline else ["", *changed]))
        for key, changed in (("confirm.was", gone), ("confirm.now", come))
        if changed
    ]
    if lines:
        execution.host.say(execution.words(Text.join(lines)).replace(" \n", "\n"))


def _as_sentences(gone: list[str], come: list[str]) -> list[Text]:
    """None at all unless each line is a list's item or has a label, so one form tells it all."""
    items = [
        TEXTS[key](item=item[1])
        for key, lines in (("confirm.removed", gone), ("confirm.added", come))
        for item in filter(None, map(_ITEM.fullmatch, lines))
    ]
    gone, come = ([line for line in lines if not _ITEM.fullmatch(line)] for lines in (gone, come))
    was, now = dict(map(_labelled, gone)), dict(map(_labelled, come))
    if "" in now or was.keys() != now.keys() or not len(gone) == len(come) == len(now):
        return []
    return items + [TEXTS["confirm.changed"](label=key, now=now[key], was=was[key]) for key in now]


def _labelled(line: str) -> tuple[str, str]:
    """The label and the value of a line such as "To: 12 High Street". Most lines have none."""
    found = _LABELLED.fullmatch(line)
    return (found[1], found[2]) if found else ("", line)
