"""A turn as the runtime sees it: the implementation of `runtime.host.Host`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from gatewright.conversation import late_results, summary
from gatewright.conversation.calls import Overdue
from gatewright.conversation.turn_context import TurnContext
from gatewright.errors import Busy
from gatewright.events import WaitEnded, WaitReminded, WriteFinished, WriteResent
from gatewright.language.text import Text, Wording
from gatewright.runtime.blocks import WHOLE
from gatewright.runtime.consent import card_text
from gatewright.runtime.exceptions import Postponed
from gatewright.runtime.execution import Execution
from gatewright.runtime.run import Attempt, Block, Run
from gatewright.store.records import JournalEntry
from gatewright.types import Context, Option, Signal, Suspension, Write, WriteStatus


class RunHost:
    def __init__(self, turn: TurnContext) -> None:
        self._turn = turn
        self.find_signal = turn.inbox.find
        self.staff_role = turn.services.staff_role
        self.now, self.say, self.record = turn.now, turn.say, turn.record
        self.open, self.close = turn.requests.open, turn.requests.close
        self.reword, self.report = turn.requests.reword, turn.result.refusals.append

    @property
    def wording(self) -> Wording:
        return self._turn.wording

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        turn, context = self._turn, arguments[0] if arguments else None
        if not (isinstance(context, Context) and context.key):
            return turn.services.call(function, *arguments)
        try:
            result = turn.services.call(function, *arguments)
        except Overdue as overdue:
            id = turn.work.conversation.id
            late_results.keep_when_it_comes(turn.services, id, context, overdue.answer)
            raise
        turn.unsaved_answers.append((context, result))
        return result

    def context(self, run: Run, at: float | None) -> Context[Any]:
        wording = self.wording
        return Context(
            self._turn.user,
            self._turn.services.tools,
            roles=frozenset(run.roles),
            language=wording.language,
            timezone=wording.timezone,
            now=self.now() if at is None else datetime.fromtimestamp(at, UTC),
        )

    def describe(self, run: Run, attempt: Attempt) -> tuple[Text | str, Text | str | None]:
        table = self._turn.services.tables.get(run.workflow)
        if table is None or (node := table.nodes.get(attempt.node)) is None:
            return attempt.action, run.dialogue.shown
        # A deploy may have changed the payload's class, whose validators can raise anything.
        with suppress(Exception):
            execution = execution_of(self._turn, run)
            payload = execution.plan.codec(execution.source(node.inputs[0])).decode(attempt.payload)
            return node.label, card_text(execution, node, payload)
        return node.label, run.dialogue.shown

    def pick(
        self, question: str, words: str, options: Sequence[Option], *, several: bool
    ) -> list[str]:
        turn = self._turn
        return turn.picker(turn, question, words, options, several) if turn.picker else []

    def suspension(self, workflow: str) -> Suspension | None:
        return self._turn.services.store.suspensions.of(workflow)

    def journal(self, run: Run, attempt: Attempt, result: object = None) -> None:
        work, key, status = self._turn.work, attempt.key, attempt.status
        work.journal[key] = entry = JournalEntry(
            key,
            work.conversation.id,
            run.workflow,
            attempt.node,
            attempt.resource,
            status,
            self.now(),
        )
        if status == "running":
            if attempt.sent > 1:
                work.record(WriteResent(key, attempt.sent))
            return
        work.record(WriteFinished(key, status, result))
        if status != "unknown":
            work.outbox.write_finished(entry)
        if status == "done" and attempt.node != WHOLE:
            name, payload = attempt.node.rpartition(".")[2], attempt.payload.value
            write = Write(key=key, workflow=run.workflow, name=name, payload=payload, result=result)
            self._turn.result.writes.append(write)
            summary.remember(self._turn, write)

    def journal_block(self, run: Run, block: Block, status: WriteStatus) -> None:
        work = self._turn.work
        for number, resource in enumerate(block.resources, 1):
            key = f"{block.key}-resource-{number}"
            work.journal[key] = JournalEntry(
                key, work.conversation.id, run.workflow, WHOLE, resource, status, self.now()
            )

    def take_signal(self, signal: Signal) -> None:
        if self._turn.work.journal:
            # Losing this event to another run undoes a commit, which must hold no write's outcome.
            self.commit()
        self._turn.inbox.take(signal)

    def announce(self, event: WaitEnded | WaitReminded) -> None:
        self.record(event)
        self._turn.work.outbox.wait_changed(event)

    def claim(self, *resources: str) -> bool:
        if self._turn.work.journal:
            # An earlier write's outcome is saved before its resource is let go.
            self.commit()
        try:
            return self._turn.locks.claim(resources)
        except Busy as busy:
            if self._turn.has_written:
                raise Postponed from busy
            raise

    def commit(self) -> None:
        self._turn.commit()


def execution_of(turn: TurnContext, run: Run) -> Execution:
    return turn.services.engine.execution(run, RunHost(turn))
