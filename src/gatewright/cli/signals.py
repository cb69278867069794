"""Send an event to the run that waits for it, and list the events that no run took."""

import json
from secrets import token_hex
from typing import Annotated

from typer import Argument, Option

from gatewright.cli import options as o
from gatewright.cli.output import local_time, note, print_json, print_turn, say
from gatewright.errors import InvalidInput


def signal(
    name: Annotated[str, Argument(help="The event, as the workflow's wait names it.")],
    key: Annotated[str, Argument(help="What it is about, such as a return's id.")],
    data: Annotated[str, Argument(help="Its data, as JSON.")] = "{}",
    event_id: Annotated[
        str | None,
        Option("--event-id", show_default="a new one", help="Repeating it stores nothing."),
    ] = None,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """Send an event to the run that waits for it."""
    from pydantic_core import from_json

    try:
        sent = from_json(data.encode(errors="replace"))
    except ValueError as error:
        example = """'{"condition": "good"}'"""
        raise InvalidInput(f"The data is not JSON: {error}. Write it like {example}.") from error
    event_id = f"cli-{token_hex(8)}" if event_id is None else event_id
    with o.build_assistant(project, demo, db) as assistant:
        turns = assistant.signal(name, key, sent, event_id=event_id)
    if as_json:
        print_json(turns)
        return
    for turn in turns:
        print_turn(turn, as_json=False, place=o.place_flags(project, demo, db))
    if not turns:
        note("No run moved. `unmatched` lists the events that no run has taken.")


def unmatched(
    name: Annotated[str | None, Option("--name", help="Only events of this name.")] = None,
    limit: Annotated[int, Option(min=1, help="At most this many.")] = 50,
    after: Annotated[int | None, Option(min=0, help="The last number of the page before.")] = None,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """List the events that no run has taken, oldest first."""
    with o.build_assistant(project, demo, db) as assistant:
        found = assistant.unmatched_signals(name=name, limit=limit + 1, after=after)
    page = found[:limit]
    if as_json:
        print_json(page)
        return
    for one in page:
        say(f"{one.number}  {local_time(one.at)}  {one.name}  {one.key}  (id {one.event_id})")
        say(f"  │ {json.dumps(one.data, ensure_ascii=False)}")
    if len(found) > limit:
        note(f"There are more: add --after {page[-1].number}.")
    if not page:
        say("No event is unmatched.")
