"""for_each: one lap an item, with each item's answers and results kept under its key."""

import copy
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any

from gatewright.graph.payloads import digest
from gatewright.graph.table import Branch, Collect, ForEach, Read, Step
from gatewright.language.builtin import TEXTS
from gatewright.runtime.answers import forget_what_depends_on
from gatewright.runtime.host import Ended
from gatewright.runtime.state import Answer, keyed
from gatewright.runtime.walk import Visit, Walk

MAX_SIDE_BY_SIDE = 8


def next_item(walk: Walk, head: ForEach, visit: Visit) -> str:
    run, items = walk.run, _items(walk, head)
    keys = list(items)
    if run.item is None:
        if len(keys) > head.limit:
            walk.host.say(TEXTS["loop.too_many"](limit=head.limit))
            raise Ended("refused")
        _share_out_answers(walk, head, keys)
        codec, at = walk.plan.codec(head), walk.asked_at(head)
        for key, item in items.items():
            run.results[keyed(head.id, key)] = codec.encode(item, at)
        _run_side_by_side(walk, head, keys, visit)
    position = 0 if run.item is None else keys.index(run.item) + 1
    run.item = keys[position] if position < len(keys) else None
    return "done" if run.item is None else "each"


def collect(walk: Walk, node: Collect) -> str:
    head, source = walk.table.nodes[node.inputs[0]], node.inputs[1]
    assert isinstance(head, ForEach)
    values, at = [], walk.asked_at(head)
    for key in _items(walk, head):
        walk.run.item = key
        values.append(walk.load(source))
        at = max(at, walk.result(source).at)
    walk.run.item = None
    walk.keep(node, values, at)
    return "next"


def _items(walk: Walk, head: ForEach) -> dict[str, Any]:
    seen: Counter[str] = Counter()
    items = {}
    for item in walk.load(head.inputs[0]):
        key = digest(item)[-10:] if head.key is None else str(walk.host.call(head.key, item))
        seen[key] += 1
        items[f"{key}#{seen[key]}"] = item
    return items


def _share_out_answers(walk: Walk, head: ForEach, keys: list[str]) -> None:
    """A list given for a per-item slot goes to the items in order, now that they are known."""
    answers = walk.run.answers
    for node in walk.table.nodes.values():
        slot = getattr(node, "slot", None)
        if node.loop != head.id or slot is None or not (given := answers.pop(slot.name, None)):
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
        forget_what_depends_on(walk, slot.name)


def _run_side_by_side(walk: Walk, head: ForEach, keys: list[str], visit: Visit) -> None:
    """Work out every item's results at once. The laps that follow find them stored."""
    body = [node for node in walk.table.nodes.values() if node.loop == head.id]
    only_reads = all(isinstance(node, Read | Step | Branch) for node in body)
    if len(keys) < 2 or not only_reads or not any(isinstance(node, Read) for node in body):
        return

    def lap(key: str) -> None:
        alone = copy.copy(walk)
        # A shallow copy: laps share the results, and each writes only under its own key.
        alone.run = walk.run.model_copy(update={"item": key})
        node = walk.table.nodes[walk.table.exits[head.id]["each"].target]
        while node.loop == head.id and (edge := visit(alone, node)) != "refused":
            node = walk.table.nodes[walk.table.exits[node.id][edge].target]
        if alone.refusal:
            walk.refused_ahead[alone.key(node)] = alone.refusal

    with ThreadPoolExecutor(min(len(keys), MAX_SIDE_BY_SIDE)) as pool:
        for future in [pool.submit(copy_context().run, lap, key) for key in keys]:
            future.result()
