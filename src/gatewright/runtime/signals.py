"""A wait for an event: park the run, remind its user, and go on with the data or `TimedOut`."""

import logging
from datetime import timedelta
from secrets import token_hex

from gatewright.events import WaitEnded, WaitReminded, WaitStarted
from gatewright.graph.table import Say, Table, WaitNode
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text, Wording, in_words
from gatewright.runtime.exceptions import NodeFailed, Waiting
from gatewright.runtime.execution import Execution
from gatewright.runtime.run import Run, Stage
from gatewright.runtime.waits import ForEvent
from gatewright.types import Signal, TimedOut

log = logging.getLogger("gatewright")

MAX_KEY = 200
SHORT_WAIT = timedelta(days=3)
"""Up to this long, the user is told the time of the deadline as well as its day."""


def wait(execution: Execution, node: WaitNode) -> str:
    run, host = execution.run, execution.host
    if node.id in run.results:
        return "next"
    is_new = run.awaited is None
    awaited = run.awaited or _begin(execution, node)
    # The clock is read first, so that an event stored before the deadline cannot be missed.
    now = host.now()
    signal = host.find_signal(run, awaited)
    if signal or now >= awaited.until:
        _end(execution, node, awaited, signal)
        return "next"
    if is_new and not _has_spoken(execution):
        host.say(where_it_stands(execution.table.title, run, execution.table, host.wording))
    if awaited.remind_at and now >= awaited.remind_at:
        awaited.remind_at = None
        _remind(execution, node, awaited)
    raise Waiting


def where_it_stands(title: Text | str, run: Run, table: Table | None, wording: Wording) -> Text:
    awaited = run.awaited
    assert awaited is not None
    node = table.nodes.get(run.stage_start or "") if table else None
    about = node.about if isinstance(node, WaitNode) else in_words(awaited.name)
    until = awaited.until.astimezone(wording.timezone)
    day = until if awaited.until - awaited.since <= SHORT_WAIT else until.date()
    return TEXTS["wait.waiting"](title=title, event=about, day=day)


def _begin(execution: Execution, node: WaitNode) -> ForEvent:
    """The stage ends here, so that neither a correction nor a deploy moves the key or deadline."""
    run, now = execution.run, execution.host.now()
    key = execution.load(node.inputs[0])
    if not isinstance(key, str) or not key.strip() or not key.isprintable() or len(key) > MAX_KEY:
        raise ValueError(f"A wait's key must be 1 to {MAX_KEY} printable characters.")
    key = getattr(key, "value", key)
    execution.drop_pause()
    run.dialogue.shown = None
    run.last_wait = Stage(
        node=node.id, settled=[*run.answers, *run.results, node.id], writes=len(run.attempts)
    )
    run.waits_for = awaited = ForEvent(
        kind="event",
        id=token_hex(4),
        name=node.event,
        key=key,
        since=now,
        until=now + node.timeout,
        remind_at=now + node.remind_after if node.remind_after else None,
    )
    execution.host.record(
        WaitStarted(run.workflow, run.id, node.id, node.event, key, awaited.until.isoformat())
    )
    return awaited


def _end(execution: Execution, node: WaitNode, awaited: ForEvent, signal: Signal | None) -> None:
    run, host = execution.run, execution.host
    assert run.last_wait is not None
    value = execution.plan.event_data(node, signal.data) if signal else TimedOut()
    if signal:
        host.take_signal(signal)
    now = host.now().timestamp()
    execution.keep(node, value, now)
    run.waits_for, run.last_wait.ended_at = None, now
    place = run.workflow, run.id, node.id, awaited.name, awaited.key
    if signal:
        host.announce(WaitEnded(*place, "event", signal.event_id, run.results[node.id].value))
    else:
        host.announce(WaitEnded(*place, "timeout"))


def _remind(execution: Execution, node: WaitNode, awaited: ForEvent) -> None:
    if node.reminder is None:
        return
    run, host = execution.run, execution.host
    try:
        text = execution.text(node.reminder, awaited.key)
    except (NodeFailed, TypeError):
        # A reminder that cannot be worded is no reason to stop waiting.
        log.exception("%s: the reminder of %s failed", run.workflow, node.id)
        text = where_it_stands(execution.table.title, run, execution.table, host.wording)
    host.say(text)
    host.announce(WaitReminded(run.workflow, run.id, node.id, awaited.name))


def _has_spoken(execution: Execution) -> bool:
    """Whether the workflow has just told the user something in its own words."""
    nodes = execution.table.nodes
    return any(isinstance(nodes.get(node), Say) for node, _ in execution.run.steps)
