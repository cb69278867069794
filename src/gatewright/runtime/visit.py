"""What each kind of node does. A node that has its result already does nothing again.

That is what lets a run be replayed from its first node: after a correction, a deploy or a crash.
"""

import logging

from gatewright.errors import GatewrightError
from gatewright.graph import table as nodes
from gatewright.graph.declarations import takes_case
from gatewright.graph.payloads import digest
from gatewright.language.text import Wording
from gatewright.runtime import effects, gates, loops, questions
from gatewright.runtime.answers import forget_what_depends_on
from gatewright.runtime.host import Ended, Stale, Waiting
from gatewright.runtime.state import keyed
from gatewright.runtime.walk import Walk
from gatewright.tracing import span
from gatewright.types import AskAgain, Refusal

log = logging.getLogger("gatewright")

_WAYS_OUT = (Waiting, Ended, Stale)


def visit(walk: Walk, node: nodes.Node) -> str:
    """Run one node, and name the edge to take."""
    if node.id in walk.skipping:
        return walk.skipping[node.id]
    try:
        with span("node", _WAYS_OUT, workflow=walk.table.name, node=node.id, kind=node.kind):
            return _dispatch(walk, node)
    except (*_WAYS_OUT, GatewrightError):
        raise
    except Exception:
        # The text of an exception is for the log alone.
        log.exception("%s: %s failed", walk.table.name, node.id)
        walk.host.record("refusal", workflow=walk.table.name, node=node.id, code="exception")
        raise Ended("failed") from None


def _dispatch(walk: Walk, node: nodes.Node) -> str:
    match node:
        case nodes.Read() | nodes.Step():
            return _compute(walk, node)
        case nodes.Ask() | nodes.OptionalSlot():
            return questions.ask(walk, node)
        case nodes.Choose():
            return questions.choose(walk, node)
        case nodes.Gate():
            return gates.pass_gate(walk, node)
        case nodes.Effect():
            return effects.perform(walk, node, visit)
        case nodes.Branch():
            value = walk.load(node.inputs[0])
            return next(name for name, case in node.cases if takes_case(case, value))
        case nodes.ForEach():
            return loops.next_item(walk, node, visit)
        case nodes.Collect():
            return loops.collect(walk, node)
        case nodes.Say():
            _say(walk, node)
        case nodes.GoTo():
            walk.ending = Ended("went_on", node.workflow)
        case nodes.HandOver():
            walk.ending = Ended("handed_over", node.role)
        case nodes.Declined():
            walk.ending = Ended("declined")
        case nodes.Refused():
            return _follow_refusal(walk)
    return "next"


def _compute(walk: Walk, node: nodes.Read | nodes.Step) -> str:
    key = walk.key(node)
    if key in walk.run.results:
        return "next"
    if refusal := walk.refused_ahead.pop(key, None):
        walk.refusal = refusal
        return "refused"
    at, reads = walk.asked_at(node), isinstance(node, nodes.Read)
    for _ in range(2 if reads else 1):
        context = [walk.host.context(walk.run, at)] if reads else []
        result = walk.host.call(node.function, *context, *walk.inputs(node))
        if not isinstance(result, Refusal):
            walk.keep(node, result, at)
            return "next"
        if result.next != "retry":
            break
    if "refused" not in walk.table.exits[node.id]:
        raise TypeError("It returned a Refusal. Add `| Refusal` to its return annotation.")
    return walk.refuse(node, result)


def _say(walk: Walk, node: nodes.Say) -> None:
    key = walk.key(node)
    text = walk.text(node.text, *walk.inputs(node))
    # In one language always, so that a replay in another is not taken for news.
    about = digest(Wording().render(text))[-8:]
    if walk.run.spoken.get(key) != about:
        walk.host.say(text)
        walk.run.spoken[key] = about


def _follow_refusal(walk: Walk) -> str:
    run, refusal = walk.run, walk.refusal
    assert refusal is not None
    walk.refusal = None
    walk.refused_ahead.clear()
    slot = None
    if isinstance(refusal.next, AskAgain):
        if refusal.next.slot not in walk.table.slots:
            raise LookupError(f"{refusal.code} asks again for {refusal.next.slot}, not a slot here")
        slot = walk.table.slots[refusal.next.slot]
    if slot and (key := keyed(slot.name, run.item if slot.per_item else None)) not in run.settled:
        if slot.hints.amend and not slot.optional:
            run.asks_instead[key] = walk.host.wording.render(refusal.message)
        else:
            walk.host.say(refusal.message)
        walk.count_reask(key)
        # Outside its loop, a per-item slot is asked again for every item.
        for one in [k for k in run.answers if k == key or k.startswith(f"{key}[")]:
            run.refused[one] = run.answers.pop(one).value
        run.corrected = True
        forget_what_depends_on(walk, slot.name)
        walk.restart()
        return "again"
    walk.host.say(refusal.message)
    walk.ending = Ended("handed_over" if refusal.next == "hand_over" else "refused")
    return "next"
