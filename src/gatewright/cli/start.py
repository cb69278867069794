"""Start a workflow from a script, such as a cron job."""

from typing import Annotated

from typer import Argument, Option

from gatewright.cli import options as o
from gatewright.cli.assignments import read_assignments
from gatewright.cli.output import print_turn


def start(
    workflow: Annotated[str, Argument(help="The workflow's name.")],
    conversation: Annotated[str, Option("--conversation", "-c", help="Where the run is kept.")],
    user: Annotated[str, Option("--user", help="Whom it runs for. They cannot approve it.")],
    slots: Annotated[
        list[str] | None, Option("--slot", metavar="NAME=VALUE", help="Repeat it for each slot.")
    ] = None,
    message_id: Annotated[
        str | None, Option("--message-id", help="A repeat with the same id starts nothing.")
    ] = None,
    roles: o.Roles = None,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """Start a workflow with all its slots given. It fails where it would ask a question."""
    given = read_assignments("--slot", slots)
    with o.build_assistant(project, demo, db) as assistant:
        turn = assistant.start(
            conversation,
            workflow,
            given,
            user=user,
            message_id=message_id,
            roles=roles or (),
            require_slots=True,
        )
    print_turn(turn, as_json=as_json, place=o.place_flags(project, demo, db))
