"""for_each: one lap an item, with each item's answers and results kept under its key."""

from collections import Counter
from typing import Any, Literal

from gatewright.graph.payloads import digest
from gatewright.graph.slots import Slot
from gatewright.graph.table import (
    Branch,
    Choose,
    Collect,
    ForEach,
    Merge,
    Read,
    SlotNode,
    Step,
    Table,
)
from gatewright.language.builtin import TEXTS
from gatewright.runtime import answers
from gatewright.runtime.exceptions import Ended, Stale
from gatewright.runtime.execution import Execution
from gatewright.runtime.questions import fits_an_option, options_of
from gatewright.runtime.reasons import Reason
from gatewright.runtime.run import Answer, keyed


def begin(execution: Execution, head: ForEach) -> list[str]:
    """Store each item as the head's value for its lap, and return their keys."""
    items = _items(execution, head)
    if len(items) > head.limit:
        execution.host.say(TEXTS["loop.too_many"](limit=head.limit))
        raise Ended("refused")
    _share_out_answers(execution, head, list(items))
    codec, at = execution.plan.codec(head), execution.asked_at(head)
    for key, item in items.items():
        execution.run.results[keyed(head.id, key)] = codec.encode(item, at)
    return list(items)


def next_item(execution: Execution, head: ForEach) -> str:
    run, keys = execution.run, list(_items(execution, head))
    position = 0 if run.item is None else keys.index(run.item) + 1
    run.item = keys[position] if position < len(keys) else None
    return "done" if run.item is None else "each"


def collect(execution: Execution, node: Collect) -> str:
    head, source = execution.table.nodes[node.inputs[0]], node.inputs[1]
    assert isinstance(head, ForEach)
    values, at = [], execution.asked_at(head)
    for key in _items(execution, head):
        execution.run.item = key
        values.append(execution.load(source))
        at = max(at, execution.result(source).at)
    execution.run.item = None
    execution.keep(node, values, at)
    return "next"


def _items(execution: Execution, head: ForEach) -> dict[str, Any]:
    seen: Counter[str] = Counter()
    items = {}
    for item in execution.load(head.inputs[0]):
        key = digest(item)[-10:] if head.key is None else str(execution.host.call(head.key, item))
        seen[key] += 1
        items[f"{key}#{seen[key]}"] = item
    return items


def _share_out_answers(execution: Execution, head: ForEach, keys: list[str]) -> None:
    """A list given for a per-item slot goes to the items in order, now that they are known."""
    for node in execution.table.nodes.values():
        if node.loop != head.id or not isinstance(node, SlotNode):
            continue
        if not (given := execution.run.answers.pop(node.slot.name, None)):
            continue
        # Before a deploy, the slot may have been outside the loop.
        values = given.value if isinstance(given.value, list) else []
        if given.mode == "hint" and len(keys) > 1:
            _share_one_value(execution, node, keys, values[0], given.at)
        elif len(values) > len(keys):
            reason = Reason(TEXTS["loop.too_long"](given=len(values), count=len(keys)))
            answers.say_why(execution, node.slot, node.slot.name, [reason])
        else:
            for key, value in zip(keys, values, strict=False):
                if value is not None:
                    _give(execution, node.slot, key, value, given.at)
        answers.forget_what_depends_on(execution, node.slot.name)


def _share_one_value(
    execution: Execution, node: SlotNode, keys: list[str], value: Any, at: float
) -> None:
    """A value that names no item. Words for a choice may still fit the options of only one."""
    run, slot = execution.run, node.slot
    answered = [key for key in keys if keyed(slot.name, key) in run.answers]
    if isinstance(node, Choose):
        fitting = [key for key in answered if _fits(execution.for_item(key), node, value)]
        if not answered or len(fitting) == 1:
            for key in fitting or keys:
                _give(execution, slot, key, value, at, "hint")
            return
        if not fitting:
            execution.host.say(TEXTS["choose.no_match"](words=f"“{value[0][:80]}”"))
        answered = fitting
    if answered:
        execution.host.say(TEXTS["loop.which"])
    for key in (keyed(slot.name, key) for key in answered if not slot.optional):
        run.dialogue.refused[key] = run.answers.pop(key).value


def _fits(lap: Execution, node: Choose, wishes: list[str]) -> bool:
    try:
        options = options_of(lap, node, lap.load(node.inputs[0]))
    except Stale:
        return True
    return all(fits_an_option(lap, node.slot, wish, options) for wish in wishes)


def _give(
    execution: Execution,
    slot: Slot,
    item: str,
    value: Any,
    at: float,
    mode: Literal["replace", "hint"] = "replace",
) -> None:
    run, key = execution.run, keyed(slot.name, item)
    if slot.is_gathered:
        answers.store(execution, slot, key, answers.amended(execution, slot, key, value), at)
    else:
        picked = run.answers[key].picked if key in run.answers else None
        run.answers[key] = Answer(value=value, at=at, picked=picked, mode=mode)


def only_reads(table: Table, head: ForEach) -> bool:
    """Whether the body reads, and neither asks nor speaks, so that its items can run at once."""
    body = [node for node in table.nodes.values() if node.loop == head.id]
    quiet = all(isinstance(node, Read | Step | Branch | Merge) for node in body)
    return quiet and any(isinstance(node, Read) for node in body)
