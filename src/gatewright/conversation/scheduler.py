"""A conversation's stack of runs: which may start, which moves next, and what follows an ending."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from secrets import token_hex
from typing import Any

from gatewright.conversation import approvals, live_handover, obligations, prompts
from gatewright.conversation.handover import hand_over, hand_over_run, offer_a_person
from gatewright.conversation.prompts import MAX_SAID, title_of
from gatewright.conversation.run_host import RunHost, execution_of
from gatewright.conversation.turn_context import TurnContext
from gatewright.events import RunEnded, RunStarted
from gatewright.graph.table import Table
from gatewright.language.builtin import TEXTS
from gatewright.runtime.answers import give, given_as
from gatewright.runtime.exceptions import Ended
from gatewright.runtime.forms import fields_of
from gatewright.runtime.run import Dialogue, Run
from gatewright.runtime.unknown_outcomes import say_what_was_done
from gatewright.types import Ending, RequestStatus

MAX_RUNS = 12
MAX_PARKED = 200
"""Each turn loads and saves all of its conversation's runs, parked ones too."""


def may_start(table: Table, roles: Sequence[str]) -> bool:
    return not table.roles or not table.roles.isdisjoint(roles)


def on_offer(turn: TurnContext, roles: Sequence[str]) -> dict[str, Table]:
    return {
        name: table
        for name, table in turn.services.tables.items()
        if may_start(table, roles) and not table.proposes
    }


def push(
    turn: TurnContext,
    table: Table,
    slots: Mapping[str, object],
    *,
    position: int,
    at: float,
    roles: Sequence[str],
    said: str = "",
    said_beside: str = "",
    after_signal: int | None = None,
) -> Run | None:
    """Queue a run. Slots that don't validate are left out, and so are asked for."""
    runs = turn.state.runs
    parked = sum(run.awaited is not None for run in runs)
    # A workflow with no wait can never park, so it still starts.
    if len(runs) - parked >= MAX_RUNS or (table.waits and parked >= MAX_PARKED):
        turn.say(TEXTS["too_many_runs"](title=table.title))
        return None
    title = turn.wording.render(table.title)
    if after_signal is None:
        after_signal = turn.services.store.signals.latest()
    run = Run(
        id=token_hex(4),
        workflow=table.name,
        title=title,
        at=at,
        roles=[*roles],
        after_signal=after_signal,
        dialogue=Dialogue(
            said=said[:MAX_SAID],
            said_beside="" if said_beside == said else said_beside[:MAX_SAID],
        ),
    )
    execution = execution_of(turn, run)
    for name, value in slots.items():
        if name in table.slots and value is not None:
            give(execution, table.slots[name], value, at)
    runs.insert(position, run)
    turn.result.started.append(table.name)
    turn.record(RunStarted(table.name, run.id))
    return run


def queue_twins(
    turn: TurnContext, run: Run, subjects: Sequence[tuple[str, object]], said: str = ""
) -> None:
    """A run has one subject, so each further one gets a run of its own.

    That takes the answers which hold for any subject: not choices among this one's parts.
    """
    for slot, subject in subjects:
        table, last = turn.services.tables[run.workflow], len(turn.state.runs)
        names = (name for name, each in table.slots.items() if each.form == "value")
        slots = {name: run.answers[name].value for name in names if name in run.answers}
        slots[slot] = subject
        if not push(turn, table, slots, position=last, at=run.at, roles=run.roles, said=said):
            return
        turn.say(TEXTS["queued"](title=table.title))


def bring_to_front(turn: TurnContext, run: Run) -> None:
    turn.state.runs.sort(key=lambda other: other is not run)


def advance(turn: TurnContext) -> None:
    """Move every run that can move, until each waits for someone or has ended."""
    state, engine = turn.state, turn.services.engine
    for run in filter(engine.is_outdated, state.runs):
        run.status = "ready"
    stale: set[str] = set()
    while moving := _next_to_move(turn):
        written = len(turn.result.writes)
        ended = engine.advance(moving, RunHost(turn), rebuild=moving.id in stale)
        stale.discard(moving.id)
        if len(turn.result.writes) > written:
            # What the others looked up, and show the user, may be what has just been changed.
            for other in (run for run in state.runs if run.asks_user and run is not moving):
                other.status = "ready"
                stale.add(other.id)
        _remember_identifiers(turn, moving)
        further, moving.dialogue.further = moving.dialogue.further, []
        queue_twins(turn, moving, further, moving.dialogue.said)
        if not ended:
            _describe_form(turn, moving)
        if ended:
            end(turn, moving, ended)
        elif not moving.asks_user:
            # If it needs the user again later, it must not push aside what they are answering.
            state.runs.sort(key=lambda other: other is moving)
    prompts.offer_to_stop(turn)


def end(
    turn: TurnContext,
    run: Run,
    ended: Ended,
    closing: RequestStatus = "void",
    *,
    by: str | None = None,
    reason: str | None = None,
) -> None:
    runs, outcome = turn.state.runs, ended.outcome
    position = next(index for index, other in enumerate(runs) if other is run)
    del runs[position]
    node = run.pause.request.node if run.pause else None
    if run.pause:
        closer = turn.user if closing == "withdrawn" else None
        turn.requests.close(run.pause.request, closing, by=closer)
    turn.result.ended.append(Ending(workflow=run.workflow, outcome=outcome))
    turn.record(RunEnded(run.workflow, run.id, outcome, node, by, reason))

    for line in run.consent.declined or ():
        turn.say(line)
    if outcome in ("failed", "cancelled", "expired", "removed"):
        turn.say(TEXTS[outcome](title=title_of(turn, run)))
    is_left = obligations.is_left_to_staff(run, ended)
    if outcome not in ("finished", "went_on", "resolved") and not (is_left and _is_old_news(run)):
        say_what_was_done(run, RunHost(turn))
    if ended.note:
        hand_over_run(turn, run.workflow, ended.note, ended.facts)
    elif run.owed or is_left or by or obligations.is_lost_unseen(turn, run, ended):
        obligations.leave_to_staff(turn, run, ended)
    elif outcome == "handed_over":
        hand_over(turn, ended.target, run.workflow)
    elif outcome in ("gave_up", "failed") and turn.state.front is None:
        offer_a_person(turn)
    elif outcome == "went_on" and ended.target:
        table = turn.services.tables[ended.target]
        if may_start(table, run.roles):
            slots, roles = answers_of(run), run.roles
            push(
                turn,
                table,
                slots,
                position=position,
                at=run.at,
                roles=roles,
                said=run.dialogue.said,
                after_signal=run.after_signal,
            )
        else:
            turn.say(TEXTS["cannot_help"])


def _is_old_news(run: Run) -> bool:
    """Whether all that it has written came before its wait, which the user has sat through."""
    return run.last_wait is not None and len(run.attempts) == run.last_wait.writes


def answers_of(run: Run) -> dict[str, Any]:
    return {
        name: answer.picked if answer.value is None else answer.value
        for name, answer in run.answers.items()
    }


def expire(turn: TurnContext) -> None:
    now, state = turn.now(), turn.state

    def is_past(moment: datetime | None) -> bool:
        return moment is not None and moment <= now

    if state.prompt and is_past(state.prompt.request.expires_at):
        prompts.close(turn, "expired")
    for run in [run for run in state.runs if run.pause and is_past(run.pause.request.expires_at)]:
        end(turn, run, Ended("expired"), "expired")
    approvals.escalate(turn)
    live_handover.expire(turn)


def _next_to_move(turn: TurnContext) -> Run | None:
    runs, tables = turn.state.runs, turn.services.tables
    under_way = {run.workflow for run in runs if run.awaited is None}
    user_is_free = True
    for run in runs:
        if run.status == "ready":
            return run
        if (
            run.status == "queued"
            and user_is_free
            and under_way.isdisjoint(tables[run.workflow].after)
        ):
            return run
        user_is_free &= not run.asks_user
    return None


def _describe_form(turn: TurnContext, run: Run) -> None:
    if (pause := run.pause) and run.asks_user:
        fields = fields_of(execution_of(turn, run), pause.request)
        if fields != pause.request.fields:
            pause.request = pause.request.model_copy(update={"fields": fields})
            turn.requests.reword(pause.request)


def _remember_identifiers(turn: TurnContext, run: Run) -> None:
    table = turn.services.tables.get(run.workflow)
    for name, value in answers_of(run).items():
        slot = table.slots.get(name) if table else None
        if slot and slot.hints.identifier and slot.form != "many" and value:
            turn.state.known[name] = given_as(slot, value)
