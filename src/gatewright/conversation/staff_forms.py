"""The forms that staff fill in, in their language: an event, other terms, a write's result."""

from collections.abc import Mapping
from types import NoneType
from typing import Any

from gatewright.conversation.resolution import needs_result
from gatewright.graph.shapes import shape_of
from gatewright.graph.table import Table, TokenNode, WriteNode
from gatewright.language.text import Wording, in_words
from gatewright.runtime.forms import shaped
from gatewright.types import FormField, Request


def event_forms(tables: Mapping[str, Table], wording: Wording) -> list[FormField]:
    """One field for each event that a workflow waits for, under the event's name."""
    waits = {wait.event: wait for table in tables.values() for wait in table.waits}
    return [
        shaped(wording.render, shape_of(wait.data), name=name, label=wording.render(wait.about))
        for name, wait in waits.items()
    ]


def amend_form(
    tables: Mapping[str, Table], request: Request, offered: Mapping[str, Any], wording: Wording
) -> list[FormField]:
    """The terms that an open approval can change, or those that were `offered` in its place."""
    fields = request.fields or [
        FormField(name=name, label=wording.render(in_words(name)), value=value, required=False)
        for name, value in offered.items()
    ]
    parts = shape_of(_payload_type(tables.get(request.workflow or ""), request.node)).parts
    known = {
        part.name: shaped(
            wording.render, part.shape, name=part.name, label=wording.render(part.label)
        )
        for part in parts
    }
    return [
        known.get(field.name, field).model_copy(update={"value": field.value, "required": False})
        for field in fields
    ]


def result_form(
    tables: Mapping[str, Table], request: Request, wording: Wording
) -> FormField | None:
    """What the write behind an unknown outcome returns, if that is anything."""
    table = tables.get(request.workflow or "")
    node = table.nodes.get(request.node or "") if table else None
    if request.kind != "unknown_outcome" or not table or not node or node.output is NoneType:
        return None
    write = node if isinstance(node, WriteNode) else None
    # Many writes return what they were given, which nobody should have to type again.
    echoes = write and write.output is _payload_type(table, write.inputs[0])
    return shaped(
        wording.render,
        shape_of(node.output),
        name="result",
        label=wording.render(node.label),
        required=bool(write and write.block and needs_result(table, write)),
        value=request.payload if echoes else None,
    )


def _payload_type(table: Table | None, token: str | None) -> Any:
    node = table.nodes.get(token or "") if table else None
    while table and isinstance(node, TokenNode):
        node = table.nodes[node.inputs[0]]
    return node.output if node else NoneType
