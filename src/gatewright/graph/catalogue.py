"""Prove a project's workflows together."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from gatewright.errors import DefinitionError, Fault
from gatewright.graph.builder import GO_TO, Workflow
from gatewright.graph.proofs import prove_together
from gatewright.graph.table import GoTo, Table
from gatewright.language.text import Text


def build_all(workflows: Iterable[Workflow]) -> dict[str, Table]:
    """The tables by name, or one error that holds the faults of them all."""
    faults: list[Fault] = []
    tables = []
    for workflow in workflows:
        try:
            workflow.build()
        except DefinitionError as error:
            faults += error.faults
        tables.append(workflow._table)
    if faults := faults + list(prove_together(tables)):
        raise DefinitionError(faults)
    titles = {table.name: table.title for table in tables}
    return {table.name: _with_titled_jumps(table, titles) for table in tables}


def _with_titled_jumps(table: Table, titles: Mapping[str, Text]) -> Table:
    """A workflow alone knows only the names of those that it goes to."""
    jumps = {
        node.id: replace(node, label=GO_TO(name=titles[node.workflow]))
        for node in table.nodes.values()
        if isinstance(node, GoTo)
    }
    return replace(table, nodes={**table.nodes, **jumps}) if jumps else table
