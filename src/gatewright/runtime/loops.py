"""for_each: one lap an item, with each item's answers and results kept under its key."""

from collections import Counter
from typing import Any

from gatewright.graph.payloads import digest
from gatewright.graph.table import Branch, Collect, ForEach, Read, SlotNode, Step, Table
from gatewright.language.builtin import TEXTS
from gatewright.runtime.answers import forget_what_depends_on
from gatewright.runtime.exceptions import Ended
from gatewright.runtime.execution import Execution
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
    answers = execution.run.answers
    for node in execution.table.nodes.values():
        if node.loop != head.id or not isinstance(node, SlotNode):
            continue
        slot = node.slot
        if not (given := answers.pop(slot.name, None)):
            continue
        in_order = len(given.value) == len(keys)
        if not in_order and (slot.form == "value" or len(given.value) > 1):
            continue
        for position, key in enumerate(keys):
            if (value := given.value[position if in_order else 0]) is not None:
                earlier = answers.get(keyed(slot.name, key))
                answers[keyed(slot.name, key)] = Answer(
                    value=value,
                    at=given.at,
                    picked=earlier.picked if earlier else None,
                    mode="replace" if in_order else "hint",
                )
        forget_what_depends_on(execution, slot.name)


def only_reads(table: Table, head: ForEach) -> bool:
    """Whether the body reads, and neither asks nor speaks, so that its items can run at once."""
    body = [node for node in table.nodes.values() if node.loop == head.id]
    quiet = all(isinstance(node, Read | Step | Branch) for node in body)
    return quiet and any(isinstance(node, Read) for node in body)
