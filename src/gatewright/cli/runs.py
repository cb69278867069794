"""List the runs that are held up, and end one."""

from typing import Annotated

from typer import Argument, Option

from gatewright.cli import options as o
from gatewright.cli.output import local_time, note, print_json, print_turn, say
from gatewright.cli.staff import Actor, Reason


def held(
    workflow: Annotated[str | None, Option(help="Only this workflow's.")] = None,
    search: Annotated[str, Option(help="Part of the user's id, or of the event's key.")] = "",
    limit: Annotated[int, Option(min=1, help="At most this many.")] = 50,
    after: Annotated[str | None, Option(help="The last cursor of the page before.")] = None,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """List the runs that are held up. The longest held come first."""
    with o.build_assistant(project, demo, db) as assistant:
        front = o.front_end(assistant)
        found = front.held_runs(workflow=workflow, search=search, limit=limit + 1, after=after)
    page = found[:limit]
    if as_json:
        print_json(page)
        return
    for one in page:
        say(f"{one.conversation} {one.run or '-'}  {one.workflow}  {one.status} at {one.node}")
        say(f"  {one.user}, since {local_time(one.since)}")
        if one.until:
            say(f"  for {one.event} {one.key}, until {local_time(one.until)}")
    if len(found) > limit:
        note(f"There are more: add --after {page[-1].cursor}.")
    if not page:
        say("No run is held up.")


def end_run(
    conversation: Annotated[str, Argument(help="The conversation, as `held` lists it.")],
    run: Annotated[str, Argument(help="The run's id, which follows it there.")],
    actor: Actor,
    reason: Reason = None,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """End a run that is held up. Staff get a handover for the rest."""
    with o.build_assistant(project, demo, db) as assistant:
        turn = assistant.end_run(conversation, run, actor=actor, reason=reason)
    print_turn(turn, as_json=as_json, place=o.place_flags(project, demo, db))
