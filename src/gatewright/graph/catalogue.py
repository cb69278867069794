"""Prove a project's workflows together."""

from collections.abc import Iterable

from gatewright.errors import DefinitionError, Fault
from gatewright.graph.builder import Workflow
from gatewright.graph.proofs import prove_together
from gatewright.graph.table import Table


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
    return {table.name: table for table in tables}
