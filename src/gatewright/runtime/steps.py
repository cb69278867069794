"""The nodes that only compute or speak: read, step and say, and what follows a refusal."""

from gatewright.graph import table as nodes
from gatewright.graph.declarations import takes_case
from gatewright.graph.payloads import digest
from gatewright.language.text import Wording
from gatewright.runtime import records
from gatewright.runtime.answers import forget_what_depends_on, whole_of
from gatewright.runtime.exceptions import Ended, Stale
from gatewright.runtime.execution import Execution
from gatewright.runtime.run import keyed
from gatewright.types import AskAgain, Refusal, Refused


def compute(execution: Execution, node: nodes.Read | nodes.Step) -> str:
    key = execution.key(node)
    if key in execution.run.results:
        return "next"
    if refusal := execution.refused_ahead.pop(key, None):
        execution.refusal = refusal
        return "refused"
    at, reads = execution.asked_at(node), isinstance(node, nodes.Read)
    keeps = isinstance(node, nodes.Read) and node.keep
    arguments = digest(execution.inputs(node)) if keeps else ""
    if keeps and _restore(execution, node, arguments):
        return "next"
    for _ in range(2 if reads else 1):
        context = [execution.host.context(execution.run, at)] if reads else []
        result = execution.host.call(node.function, *context, *execution.inputs(node))
        if not isinstance(result, Refusal):
            execution.keep(node, result, at)
            if keeps:
                execution.run.kept[key] = (arguments, execution.run.results[key])
            return "next"
        if result.next != "retry":
            break
    if "refused" not in execution.table.exits[node.id]:
        raise TypeError("It returned a Refusal. Add `| Refusal` to its return annotation.")
    return execution.refuse(node, result)


def _restore(execution: Execution, node: nodes.Node, arguments: str) -> bool:
    """Take the answer of a kept read again, if it was for these arguments and still fits."""
    key = execution.key(node)
    asked, result = execution.run.kept.get(key, (None, None))
    if result is None or asked != arguments:
        return False
    try:
        execution.plan.codec(node).decode(result)
    except Stale:
        return False
    execution.run.results[key] = result
    return True


def case_taken(execution: Execution, branch: nodes.Branch) -> str:
    value = execution.load(branch.inputs[0])
    return next(name for name, case in branch.cases if takes_case(case, value))


def merge(execution: Execution, node: nodes.Merge) -> str:
    branch = execution.table.nodes[node.branch]
    assert isinstance(branch, nodes.Branch)
    # By the branch, since a case that a correction has left may still have its results.
    source, at = dict(node.cases)[case_taken(execution, branch)], execution.asked_at(branch)
    if source is None:
        execution.keep(node, None, at)
    else:
        execution.keep(node, execution.load(source), max(at, execution.result(source).at))
    return "next"


def say(execution: Execution, node: nodes.Say) -> str:
    key = execution.key(node)
    text = execution.text(node.text, *execution.inputs(node))
    # In one language always, so that a replay in another is not taken for news.
    about = digest(Wording().render(text))[-8:]
    if execution.run.dialogue.spoken.get(key) != about:
        execution.host.say(text)
        execution.run.dialogue.spoken[key] = about
    return "next"


def follow_refusal(execution: Execution) -> str:
    run, refusal = execution.run, execution.refusal
    assert refusal is not None
    execution.refusal = None
    execution.refused_ahead.clear()
    slot = None
    path: tuple[str | int, ...] = ()
    if isinstance(refusal.next, AskAgain):
        if refusal.next.slot not in execution.table.slots:
            raise LookupError(f"{refusal.code} asks again for {refusal.next.slot}, not a slot here")
        slot = execution.table.slots[refusal.next.slot]
        slot, path = whole_of(execution, slot), slot.path
    key = keyed(slot.name, run.item if slot.per_item else None) if slot else None
    message = execution.host.wording.render(refusal.message)
    field = key and ".".join([key, *map(str, path)])
    execution.host.report(
        Refused(workflow=run.workflow, code=refusal.code, message=message, field=field)
    )
    if slot and key and key not in run.settled:
        if slot.hints.amend and not slot.optional:
            run.dialogue.asks_instead[key] = message
        else:
            execution.host.say(refusal.message)
        execution.count_reask(key)
        # Outside its loop, a per-item slot is asked again for every item.
        for one in [k for k in run.answers if k == key or k.startswith(f"{key}[")]:
            run.dialogue.refused[one] = value = run.answers.pop(one).value
            if path and records.missing(slot, draft := records.blanked(value, path)):
                run.dialogue.drafts[one] = draft
        run.dialogue.corrected = True
        forget_what_depends_on(execution, slot.name)
        return "again"
    execution.host.say(refusal.message)
    execution.ending = Ended("handed_over" if refusal.next == "hand_over" else "refused")
    return "next"
