"""Leave a write whose outcome cannot be known with staff, and tell the user what is known."""

from typing import NoReturn

from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text
from gatewright.runtime.exceptions import Waiting
from gatewright.runtime.host import Host
from gatewright.runtime.run import Attempt, Run
from gatewright.runtime.waits import ForPerson


def leave_to_staff(run: Run, host: Host, attempt: Attempt, why: Text | None = None) -> NoReturn:
    """`why` tells staff what stopped it from being sent again."""
    if attempt.status != "running":
        raise Waiting
    say_what_was_done(run, host)
    action, card = host.describe(run, attempt)
    lines = [card] if card else []
    lines.append(TEXTS["write.unknown_staff"](action=action, key=attempt.key))
    if attempt.refused_with:
        lines.append(TEXTS["write.why_refused"](code=attempt.refused_with))
    lines += [why] if why else []
    if attempt.undoes:
        host.say(TEXTS["block.stuck"](title=run.title))
        lines.append(TEXTS["block.undo_staff"](key=attempt.undoes))
    else:
        host.say(TEXTS["write.unknown"](action=attempt.action))
        lines += [TEXTS["block.write_staff"]] if run.block else []
    ask_staff(run, host, attempt, Text.join(lines))


def ask_staff(run: Run, host: Host, attempt: Attempt, text: Text) -> NoReturn:
    attempt.status = "unknown"
    host.journal(run, attempt)
    request = host.open(
        "unknown_outcome",
        text,
        None,
        workflow=run.workflow,
        node=attempt.node,
        payload=attempt.payload.value,
        role=host.staff_role,
    )
    run.waits_for = ForPerson(kind="person", request=request, subject=attempt.key)
    raise Waiting


def say_what_was_done(run: Run, host: Host, *, but: Attempt | None = None) -> None:
    for text, attempts in (("write.done", run.standing), ("write.undone", run.undone)):
        if actions := [attempt.action for attempt in attempts if attempt is not but]:
            host.say(TEXTS[text](actions=actions))
