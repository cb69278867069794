"""Staff's commands: see what waits, and answer it."""

import json
from contextlib import closing
from datetime import UTC, datetime
from getpass import getuser
from typing import Annotated

from typer import Argument, Option

from gatewright.cli import options as o
from gatewright.cli.assignments import read_assignments
from gatewright.cli.output import local_time, print_json, print_turn, say
from gatewright.errors import GatewrightError, InvalidInput

RequestId = Annotated[str, Argument(metavar="ID", help="The request, as `pending` lists it.")]
Actor = Annotated[
    str, Option("--actor", default_factory=getuser, show_default="your login", help="Who decides.")
]
Reason = Annotated[str | None, Option("--reason", help="Why. It is kept in the history.")]


def pending(
    kind: Annotated[
        str | None,
        Option(help="question, confirmation, approval, unknown_outcome or handover."),
    ] = None,
    role: Annotated[str | None, Option("--role", help="Only those for this role.")] = None,
    conversation: Annotated[str | None, Option("--conversation", "-c")] = None,
    limit: Annotated[int | None, Option(min=1, help="At most this many.")] = None,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """List open requests. Staff's, oldest first, unless --kind says otherwise."""
    from gatewright.types import kinds_for

    with closing(o.open_database(project, demo, db)) as store:
        requests = store.pending(
            datetime.now(UTC),
            kinds=kinds_for(kind and kind.casefold().replace("-", "_")),
            roles=None if role is None else [role],
            conversation=conversation,
            limit=limit,
        )
    if as_json:
        print_json(requests)
        return
    for request in requests:
        ends = f", expires {local_time(request.expires_at)}" if request.expires_at else ""
        say(f"{request.id}  {request.kind} for {' or '.join(request.roles) or request.user}")
        since = local_time(request.created_at)
        say(f"  from {request.user} in {request.conversation}, {since}{ends}")
        if request.count > 1:
            names = ", ".join(vote.actor for vote in request.votes) or "nobody yet"
            say(f"  needs {request.count} people, approved by {names}")
        if request.barred:
            say(f"  not for {', '.join(request.barred)}, who approved earlier")
        if request.kind == "approval" and request.fields:
            say(f"  may be amended: {', '.join(field.name for field in request.fields)}")
        if (escalation := request.escalation) and not escalation.reached:
            say(f"  goes to {escalation.role} too at {local_time(escalation.at)}")
        say("".join(f"  │ {line}\n" for line in request.text.splitlines()))
    if not requests:
        say("Nothing is waiting.")


def approve(
    id: RequestId,
    actor: Actor,
    amend: Annotated[
        list[str] | None,
        Option("--amend", metavar="NAME=VALUE", help="Offer the customer this value instead."),
    ] = None,
    roles: o.Roles = None,
    reason: Reason = None,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """Give an approval, or a confirmation as the conversation's user."""
    with o.build_assistant(project, demo, db) as assistant:
        turn = assistant.decide(
            id,
            approve=True,
            actor=actor,
            roles=roles or (),
            reason=reason,
            amend=read_assignments("--amend", amend),
        )
    print_turn(turn, as_json=as_json, place=o.place_flags(project, demo, db))


def reject(
    id: RequestId,
    actor: Actor,
    roles: o.Roles = None,
    reason: Annotated[str | None, Option("--reason", help="Why. The customer is told.")] = None,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """Refuse an approval, or a confirmation as the conversation's user."""
    with o.build_assistant(project, demo, db) as assistant:
        turn = assistant.decide(id, approve=False, actor=actor, roles=roles or (), reason=reason)
    print_turn(turn, as_json=as_json)


def resolve(
    id: RequestId,
    actor: Actor,
    happened: Annotated[
        bool | None, Option("--happened/--not-happened", help="What you found in the backend.")
    ] = None,
    result: Annotated[
        str | None, Option(help="What the write returned, as JSON. With it, the run goes on.")
    ] = None,
    roles: o.Roles = None,
    reason: Reason = None,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """Settle an unknown outcome."""
    if happened is None:
        raise InvalidInput("Check the backend, then pass --happened or --not-happened.")
    try:
        given = {} if result is None else {"result": json.loads(result)}
    except (ValueError, RecursionError) as error:
        raise InvalidInput(
            f"--result is not JSON: {error}. Put text in double quotes, as in --result '\"R-7\"'."
        ) from error
    with o.build_assistant(project, demo, db) as assistant:
        turn = assistant.resolve(
            id, happened=happened, actor=actor, roles=roles or (), reason=reason, **given
        )
    print_turn(turn, as_json=as_json)


def answer(
    id: RequestId,
    text: Annotated[str, Argument(help="What to tell the customer.")],
    actor: Actor,
    roles: o.Roles = None,
    keep_open: Annotated[bool, Option("--keep-open", help="Their replies come to you.")] = False,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """Reply to a handover, which closes it unless it is kept open."""
    with o.build_assistant(project, demo, db) as assistant:
        turn = assistant.answer(id, text, actor=actor, roles=roles or (), close=not keep_open)
    print_turn(turn, as_json=as_json)


def recover(
    as_json: o.Json = False, project: o.Project = o.HERE, demo: o.Demo = False, db: o.Db = None
) -> None:
    """Finish interrupted writes and expire requests."""
    from gatewright.conversation.frontend import FrontEnd

    with o.build_assistant(project, demo, db) as assistant:
        turns = assistant.recover()
        stalled = FrontEnd(assistant).recovery_health().stalled_conversations
    if as_json:
        print_json(turns)
    else:
        for turn in turns:
            say(f"{turn.conversation}: {' '.join(turn.replies) or 'still waiting for the backend'}")
        if not turns and not stalled:
            say("Nothing needed recovering.")
    if stalled:
        raise GatewrightError(
            f"Conversations that failed or took too long: {stalled}. Run this again with "
            "`gatewright --verbose recover` to see why."
        )
