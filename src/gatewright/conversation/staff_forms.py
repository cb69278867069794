"""The forms that staff fill in: the data of an event, and the result of a write."""

from collections.abc import Mapping
from types import NoneType

from gatewright.graph.shapes import shape_of
from gatewright.graph.table import Table
from gatewright.language.text import Wording
from gatewright.runtime.forms import shaped
from gatewright.types import FormField, Request


def event_forms(tables: Mapping[str, Table], wording: Wording) -> list[FormField]:
    """One field for each event that a workflow waits for, under the event's name."""
    waits = {wait.event: wait for table in tables.values() for wait in table.waits}
    return [
        shaped(wording.render, shape_of(wait.data), name=name, label=wording.render(wait.about))
        for name, wait in waits.items()
    ]


def result_form(
    tables: Mapping[str, Table], request: Request, wording: Wording
) -> FormField | None:
    """What the write behind an unknown outcome returns, if that is anything."""
    table = tables.get(request.workflow or "")
    node = table.nodes.get(request.node or "") if table else None
    if request.kind != "unknown_outcome" or node is None or node.output is NoneType:
        return None
    label = wording.render(node.label)
    return shaped(wording.render, shape_of(node.output), name="result", label=label)
