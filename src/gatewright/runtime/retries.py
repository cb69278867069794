"""A run that cannot go on for the moment keeps its yeses: it is retried, then left with staff."""

from datetime import timedelta

from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text
from gatewright.runtime.exceptions import Postponed
from gatewright.runtime.host import Host
from gatewright.runtime.records import holds_several
from gatewright.runtime.run import Run
from gatewright.runtime.waits import ForPerson, ForRetry

PAUSES = (None, timedelta(seconds=15), timedelta(minutes=1), timedelta(minutes=5))
"""Before each try by recovery."""
_SUBJECT = "retry"


def needs_retry(run: Run) -> bool:
    """Whether ending the run over a failed read would lose a yes, or several answers."""
    return (_is_agreed(run) or holds_several(run)) and run.consent.declined is None


def is_given_up(run: Run, tries: int) -> bool:
    """Staff have nothing to decide about a form that nobody has agreed to."""
    return tries >= len(PAUSES) and not _is_agreed(run) and not run.attempts


def _is_agreed(run: Run) -> bool:
    return bool(run.consent.yeses or run.owed)


def is_with_staff(run: Run) -> bool:
    """Its open approval is no gate's: it asks whether to try again."""
    return run.pause is not None and run.pause.subject == _SUBJECT and not run.asks_user


def is_held(run: Run, host: Host) -> bool:
    wait, now = run.waits_for, host.now()
    return is_with_staff(run) or (isinstance(wait, ForRetry) and wait.due_at(now) > now)


def resume(run: Run) -> int:
    """End a wait for a retry. Returns how many tries recovery has made, with this one."""
    if not isinstance(wait := run.waits_for, ForRetry):
        return 0
    run.waits_for = None
    return wait.tries + 1


def _card_of_last_write(run: Run, host: Host) -> Text | str | None:
    """What tells staff which booking or order a run is about, once its own card is spent."""
    cards = (host.describe(run, attempt)[1] for attempt in reversed(run.standing))
    return next(filter(None, cards), None)


def postpone(run: Run, host: Host, cause: Postponed, tries: int) -> None:
    if run.pause:
        if not run.asks_user:
            # Staff's decision will run the stage again.
            return
        host.close(run.pause.request, "void")
    if tries < len(PAUSES):
        if not tries:
            host.say(TEXTS["retry.later"](title=run.title))
        not_before = host.now() + pause if (pause := PAUSES[tries]) else None
        run.waits_for = ForRetry(kind="retry", node=cause.node, tries=tries, not_before=not_before)
        return
    host.say(TEXTS["retry.with_staff"](title=run.title))
    question = TEXTS["retry.staff"](title=run.title, step=cause.label)
    card = run.dialogue.shown or _card_of_last_write(run, host)
    text = Text.join([question, card]) if card else question
    request = host.open(
        "approval", text, None, workflow=run.workflow, node=cause.node, role=host.staff_role
    )
    run.waits_for = ForPerson(kind="person", request=request, subject=_SUBJECT)
