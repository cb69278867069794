"""Commands for an incident: stop a workflow's writes, and let them go on."""

from typing import Annotated

from typer import Argument, Option

from gatewright.cli import options as o
from gatewright.cli.output import local_time, print_json, say
from gatewright.cli.staff import Actor, Reason

Workflow = Annotated[str, Argument(help="The workflow's name.")]


def suspend(
    workflow: Workflow,
    actor: Actor,
    reason: Reason = None,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """Stop a workflow's writes. On every worker, until `resume`."""
    with o.build_assistant(project, demo, db) as assistant:
        suspension = assistant.suspend(workflow, actor=actor, reason=reason)
    if as_json:
        print_json(suspension)
    else:
        say(f"{workflow} is suspended. Its runs stop before their next write.")


def resume(
    workflow: Workflow,
    actor: Actor,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """Let a suspended workflow's runs go on."""
    with o.build_assistant(project, demo, db) as assistant:
        turns = assistant.resume(workflow, actor=actor)
    if as_json:
        print_json(turns)
        return
    for turn in turns:
        say(f"{turn.conversation}: {' '.join(turn.replies)}")
    say(f"{workflow} is running. Conversations that went on: {len(turns)}.")


def suspensions(
    ended: Annotated[bool, Option("--ended", help="Those that have ended too.")] = False,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """List the suspended workflows."""
    with o.build_assistant(project, demo, db) as assistant:
        found = assistant.suspensions(ended=ended)
    if as_json:
        print_json(found)
        return
    for one in found:
        why = f": {one.reason}" if one.reason else ""
        say(f"{one.workflow}  by {one.suspended_by}, {local_time(one.suspended_at)}{why}")
        if one.resumed_at:
            say(f"  resumed by {one.resumed_by}, {local_time(one.resumed_at)}")
    if not found:
        say("Nothing is suspended.")
