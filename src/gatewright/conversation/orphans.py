"""Give staff the writes that format 1 left running after their run had ended.

Nothing else would ever settle one, and it would block its resource for good.
"""

from contextlib import suppress
from secrets import token_hex

from gatewright.conversation.run_host import RunHost
from gatewright.conversation.turn_context import TurnContext
from gatewright.events import WriteStarted, of_kind
from gatewright.language.text import in_words
from gatewright.runtime.exceptions import Waiting
from gatewright.runtime.run import Attempt, Result, Run
from gatewright.runtime.unknown_outcomes import leave_to_staff


def adopt(turn: TurnContext) -> bool:
    """Each gets a run of its own to carry its request. False if there are none."""
    stored, store = turn.work.conversation, turn.services.store
    if stored.state.get("version") != 1:
        return False
    carried = {attempt.key for run in turn.state.runs for attempt in run.attempts}
    running = (entry for entry in store.journal(stored.id) if entry.status == "running")
    orphans = [entry for entry in running if entry.key not in carried]
    for entry in orphans:
        starts = of_kind(WriteStarted, store.events(stored.id, kinds=[WriteStarted.KIND]))
        payload = next(start.payload for start in starts if start.key == entry.key)
        at, words = entry.at.timestamp(), turn.wording.render
        attempt = Attempt(
            key=entry.key,
            node=entry.node,
            action=words(in_words(entry.node.rpartition(".")[2])),
            status="running",
            resource=entry.resource,
            payload=Result(value=payload, at=at),
            began=at,
        )
        title = words(in_words(entry.workflow))
        run = Run(id=token_hex(4), workflow=entry.workflow, title=title, at=at, attempts=[attempt])
        run.status = "waiting"
        turn.state.runs.append(run)
        with suppress(Waiting):
            leave_to_staff(run, RunHost(turn), attempt)
    return bool(orphans)
