"""What a client needs to draw a question, or the answers behind a card."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic_core import to_jsonable_python

from gatewright.graph.declarations import label_of
from gatewright.graph.shapes import Shape
from gatewright.graph.table import Ask, Branch, Choose, ForEach, SlotNode
from gatewright.language.text import Text
from gatewright.runtime import loops, steps
from gatewright.runtime.exceptions import NodeFailed, Stale
from gatewright.runtime.execution import Execution
from gatewright.runtime.questions import options_of, question_of
from gatewright.types import Choice, FormField, Request

log = logging.getLogger("gatewright")


def fields_of(execution: Execution, request: Request) -> list[FormField]:
    node = execution.table.nodes.get(request.node or "")
    try:
        if isinstance(node, Choose):
            return [_choice(execution, node, request.options)]
        if isinstance(node, SlotNode):
            return [_field(execution, node)]
        return _numbered([_field(*answered) for answered in answered_before(execution, request)])
    except (Stale, NodeFailed):
        # The request's text is whole without them.
        log.exception("%s: the fields of %s failed", execution.table.name, request.node)
        return []


def answered_before(execution: Execution, request: Request) -> Iterator[tuple[Execution, SlotNode]]:
    """The slots on the run's way to this request that can still change, each in its own lap."""
    table, walk = execution.table, replace(execution, run=execution.run.model_copy())
    node = table.nodes.get(walk.restart())
    with suppress(Stale):
        while node and (node.id, walk.run.item) != (request.node, execution.run.item):
            exits = table.exits[node.id]
            name = "next" if "next" in exits else "yes"
            if isinstance(node, Branch):
                name = steps.case_taken(walk, node)
            elif isinstance(node, ForEach):
                name = loops.next_item(walk, node)
            elif (
                isinstance(node, SlotNode)
                and walk.key(node, node.slot.name) not in walk.run.settled
            ):
                yield replace(walk, run=walk.run.model_copy()), node
            node = table.nodes.get(exits[name].target) if name in exits else None


def _field(execution: Execution, node: SlotNode) -> FormField:
    if isinstance(node, Choose):
        return _choice(execution, node, _on_offer(execution, node))
    run, key, asks = execution.run, execution.key(node, node.slot.name), isinstance(node, Ask)
    answer = run.answers.get(key)
    label = execution.words(
        node.question if isinstance(node, Ask) else node.label, *execution.inputs(node)
    )
    value = (
        answer.value
        if answer
        else (run.dialogue.refused | run.dialogue.drafts).get(key)
        if asks
        else None
    )
    return shaped(
        execution.words, node.slot.shape, name=key, label=label, value=value, required=asks
    )


def shaped(words: Callable[[Text], str], shape: Shape, **known: Any) -> FormField:
    options = [
        Choice(key=str(to_jsonable_python(constant)), label=words(label_of(constant)))
        for constant in (shape.constants if shape.type == "choice" else ())
    ]
    fields = [
        shaped(words, part.shape, name=part.name, label=words(part.label), required=part.required)
        for part in shape.parts
    ]
    return FormField(
        type=shape.type, many=shape.many, most=shape.most, options=options, fields=fields, **known
    )


def _choice(execution: Execution, node: Choose, options: list[Choice]) -> FormField:
    key, many = execution.key(node, node.slot.name), node.slot.form == "many"
    answer = execution.run.answers.get(key)
    picked = answer.picked if answer else None
    return FormField(
        name=key,
        label=question_of(execution, node),
        type="choice",
        many=many,
        value=picked[0] if picked and not many else picked,
        options=options,
    )


def _on_offer(execution: Execution, node: Choose) -> list[Choice]:
    """The options that the question would list, and any other that is picked."""
    options = options_of(execution, node, execution.load(node.inputs[0]))
    answer = execution.run.answers.get(execution.key(node, node.slot.name))
    shown = [option.key for option in options if option.listed][: node.limit]
    shown += (answer.picked or ()) if answer else ()
    return [Choice(key=one.key, label=str(one.label)) for one in options if one.key in shown]


def _numbered(fields: list[FormField]) -> list[FormField]:
    """A slot that two lines share comes once, and questions that read alike are told apart."""
    fields = list({field.name: field for field in fields}.values())
    labels = [field.label for field in fields]
    return [
        field.model_copy(update={"label": f"{field.label} ({labels[: at + 1].count(field.label)})"})
        if labels.count(field.label) > 1
        else field
        for at, field in enumerate(fields)
    ]
