"""`check`: prove a project's workflows, and warn of what would mislead a router or a person."""

from typing import Annotated

from typer import Exit, Option

from gatewright.cli import options as o
from gatewright.cli.output import print_json, say
from gatewright.errors import DefinitionError, Fault


def check(
    strict: Annotated[bool, Option("--strict", help="Fail on warnings too.")] = False,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
) -> None:
    """Prove every workflow. Also warn of what would mislead a router, a customer or a reviewer."""
    from gatewright.review.lint import lint_design
    from gatewright.routing.lint import lint_workflows

    faults: list[Fault] = []
    try:
        assistant = o.build_assistant(project, demo, model="embedded")
        tables, texts = assistant.workflows, o.front_end(assistant).texts
    except DefinitionError as error:
        tables, texts, faults = {}, {}, list(error.faults)
    warnings = lint_workflows(tables.values()) + lint_design(tables.values(), texts)
    if as_json:
        print_json({"workflows": list(tables), "faults": faults, "warnings": warnings})
    else:
        for heading, found in (("fault", faults), ("warning", warnings)):
            for fault in found:
                say(f"{heading}: {fault}")
        if not faults:
            writes = sum(len(table.writes) for table in tables.values())
            say(f"Proved. Workflows: {len(tables)}. Writes: {writes}. Warnings: {len(warnings)}.")
    if faults or (strict and warnings):
        raise Exit(1)
