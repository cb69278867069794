"""Commands about what is stored: its history, its statistics, and removing it."""

from __future__ import annotations

import json
from contextlib import closing
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from gatewright.cli import options as o
from gatewright.cli.output import local_time, print_json, print_table, say
from gatewright.errors import NotFound

if TYPE_CHECKING:
    from gatewright.types import Event

Conversation = Annotated[str, Argument(help="The conversation's id.")]
MAX_DAYS = 36_500


def history(
    conversation: Annotated[str | None, Argument(help="Its id. Default: the latest.")] = None,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """Show the audit trail. It has what was shown, who decided and how, and what ran."""
    with closing(o.open_database(project, demo, db)) as store:
        latest = [one.id for one in store.conversations(limit=5)]
        events = store.events(conversation or next(iter(latest), ""))
    if not events:
        hint = f"The latest are {', '.join(latest)}." if latest else "Start one with `chat`."
        raise NotFound(f"There is no such conversation. {hint}")
    if as_json:
        print_json(events)
        return
    say(f"Conversation {events[0].conversation}")
    for event in events:
        who = event.data["role"] if event.kind == "message" else event.kind.replace("_", " ")
        say(
            f"{local_time(event.at)}  {who:15}"
            + describe(event).replace("\n", "\n" + " " * 34 + "│ ")
        )


def describe(event: Event) -> str:
    from gatewright import events

    match events.data_of(event):
        case events.MessageSaid(text=text):
            return text
        case events.PathTaken() as path:
            steps = [node if edge == "next" else f"{node} ({edge})" for node, edge in path.steps]
            waits = [f"waits at {path.waits}"] if path.waits else []
            return f"{path.workflow}: {' → '.join([*steps, *waits])}"
    return "  ".join(
        f"{name}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for name, value in event.data.items()
        if value is not None and value is not False
    )


def export(
    conversation: Conversation, project: o.Project = o.HERE, demo: o.Demo = False, db: o.Db = None
) -> None:
    """Print all that is stored about a conversation, as JSON."""
    with o.build_assistant(project, demo, db) as assistant:
        print_json(assistant.export(conversation))


def erase(
    conversation: Conversation, project: o.Project = o.HERE, demo: o.Demo = False, db: o.Db = None
) -> None:
    """Delete a conversation for good. Only the keys that stop a repeated write remain."""
    with o.build_assistant(project, demo, db) as assistant:
        assistant.erase(conversation)
    say(f"Erased {conversation}.")


def prune(
    days: Annotated[int, Option(min=0, max=MAX_DAYS, help="How long they have been idle.")],
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """Erase finished conversations by age."""
    with o.build_assistant(project, demo, db) as assistant:
        count = assistant.prune(timedelta(days=days))
    if as_json:
        print_json({"erased": count})
    else:
        say(f"Conversations erased: {count}.")


def stats(
    days: Annotated[int | None, Option(min=1, max=MAX_DAYS, help="Only the last days.")] = None,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """Count how it is used. Per workflow, with abstentions, refusals and drop-outs."""

    with o.build_assistant(project, demo, db) as assistant:
        found = o.front_end(assistant).statistics(
            datetime.now(UTC) - timedelta(days=days) if days else None
        )
    if as_json:
        print_json(found)
        return
    print_table(
        ["Workflow", "Started", "Ended as"],
        [
            (name, use.started, ", ".join(f"{how} {count}" for how, count in use.outcomes.items()))
            for name, use in found.workflows.items()
            if use.started or use.outcomes
        ],
    )
    say(f"\nNever chosen: {', '.join(found.never_chosen) or 'none'}")
    say(f"Routed: {found.routed}. Abstained: {found.abstentions}. Fell back: {found.fallbacks}.")
    tokens = f"{found.input_tokens} in, {found.output_tokens} out"
    say(f"Model calls: {found.model_calls}. Tokens: {tokens}.")
    if (seconds := found.median_decision_seconds) is not None:
        say(f"Median time to a decision: {timedelta(seconds=round(seconds))}.")
    if found.late_answers or found.unmatched_events:
        say(f"Late answers: {found.late_answers}. Events no run took: {found.unmatched_events}.")
    for title, counts in (
        ("Writes", found.writes),
        ("Follow-ups", found.follow_ups),
        ("Staff requests", found.requests),
        ("Held now", found.held),
        ("All or none", found.blocks),
        ("Stopped by a suspension", found.suspended),
        ("Waits", found.waits),
        ("Gates", found.gates),
        ("Refusals", found.refusals),
        ("Dropped out at", found.drop_outs),
    ):
        if counts:
            say()
            print_table([title, "Count"], counts.items())
