"""A conversation's stack of runs: which moves next, what follows an ending, what is in front."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from secrets import token_hex
from typing import Any, Literal

from gatewright.conversation.exchange import Exchange
from gatewright.conversation.state import Prompt, Shown
from gatewright.graph.table import Table
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text
from gatewright.runtime.answers import give
from gatewright.runtime.effects import say_what_was_done
from gatewright.runtime.host import Ended
from gatewright.runtime.questions import QUESTION_LIFE
from gatewright.runtime.state import Run
from gatewright.types import Choice, RequestStatus

MAX_RUNS = 12
MAX_SAID = 500


def may_start(table: Table, roles: Sequence[str]) -> bool:
    return not table.roles or not table.roles.isdisjoint(roles)


def title_of(exchange: Exchange, run: Run) -> Text | str:
    table = exchange.services.tables.get(run.workflow)
    return table.title if table else run.title


def push(
    exchange: Exchange,
    table: Table,
    slots: Mapping[str, object],
    *,
    position: int,
    at: float,
    roles: Sequence[str],
    said: str = "",
    said_beside: str = "",
) -> Run | None:
    """Queue a run. Slots that don't validate are left out, and so are asked for."""
    runs = exchange.state.runs
    if len(runs) >= MAX_RUNS:
        exchange.say(TEXTS["too_many_runs"](title=table.title))
        return None
    title = exchange.wording.render(table.title)
    run = Run(
        id=token_hex(4),
        workflow=table.name,
        title=title,
        at=at,
        roles=[*roles],
        said=said[:MAX_SAID],
        said_beside="" if said_beside == said else said_beside[:MAX_SAID],
    )
    walk = exchange.services.engine.walk(run, exchange)
    for name, value in slots.items():
        if name in table.slots and value is not None:
            give(walk, table.slots[name], value, at)
    runs.insert(position, run)
    exchange.started.append(table.name)
    exchange.record("run_started", workflow=table.name, run=run.id)
    return run


def bring_to_front(exchange: Exchange, run: Run) -> None:
    exchange.state.runs.sort(key=lambda other: other is not run)


def drive(exchange: Exchange) -> None:
    """Move every run that can move, until each waits for someone or has ended."""
    state, engine = exchange.state, exchange.services.engine
    for run in state.runs:
        run.ready |= engine.is_outdated(run)
    while moving := _next_to_move(exchange):
        # Still set if a write commits and the process then dies.
        moving.ready = True
        ended = engine.advance(moving, exchange)
        moving.ready = False
        _remember_identifiers(exchange, moving)
        if ended:
            end(exchange, moving, ended)
        elif not moving.asks_user:
            # If it needs the user again later, it must not push aside what they are answering.
            state.runs.sort(key=lambda other: other is moving)


def end(exchange: Exchange, run: Run, ended: Ended, closing: RequestStatus = "void") -> None:
    runs, outcome = exchange.state.runs, ended.outcome
    position = next(index for index, other in enumerate(runs) if other is run)
    del runs[position]
    node = run.pause.request.node if run.pause else None
    if run.pause:
        by = exchange.conversation.user if closing == "withdrawn" else None
        exchange.close(run.pause.request, closing, by=by)
    exchange.record("run_ended", workflow=run.workflow, run=run.id, outcome=outcome, node=node)

    for line in run.declined or ():
        exchange.say(line)
    if outcome in ("failed", "cancelled", "expired", "removed"):
        exchange.say(TEXTS[outcome](title=title_of(exchange, run)))
    if outcome not in ("finished", "went_on"):
        say_what_was_done(run, exchange)
    if outcome == "handed_over":
        hand_over(exchange, ended.target, run.workflow)
    elif outcome in ("gave_up", "failed") and exchange.state.front is None:
        offer_a_person(exchange)
    elif outcome == "went_on" and ended.target:
        table = exchange.services.tables[ended.target]
        if may_start(table, run.roles):
            slots, roles = answers_of(run), run.roles
            push(exchange, table, slots, position=position, at=run.at, roles=roles, said=run.said)
        else:
            exchange.say(TEXTS["cannot_help"])


def answers_of(run: Run) -> dict[str, Any]:
    return {
        name: answer.picked if answer.value is None else answer.value
        for name, answer in run.answers.items()
    }


def expire(exchange: Exchange) -> None:
    now, state = exchange.now(), exchange.state

    def is_past(moment: datetime | None) -> bool:
        return moment is not None and moment <= now

    if state.prompt and is_past(state.prompt.request.expires_at):
        close_prompt(exchange, "expired")
    for run in [run for run in state.runs if run.pause and is_past(run.pause.request.expires_at)]:
        end(exchange, run, Ended("expired"), "expired")


def hand_over(exchange: Exchange, role: str | None = None, workflow: str | None = None) -> None:
    role, state = role or exchange.staff_role, exchange.state
    state.failures = 0
    if not any(request.role == role for request in state.handovers):
        said = next((text for who, text in reversed(state.recent) if who == "user"), "")
        text = Text.join([TEXTS["person.staff"](user=exchange.conversation.user), said])
        words = exchange.wording.render(text).strip()
        state.handovers.append(exchange.open("handover", words, None, role=role, workflow=workflow))
    exchange.say(TEXTS["person.asked"])


def offer_a_person(exchange: Exchange) -> None:
    if not exchange.state.handovers:
        render = exchange.wording.render
        choices = [Choice(key=key, label=render(TEXTS[key])) for key in ("yes", "no")]
        prompt(exchange, "person", TEXTS["person.offer"], choices)


def prompt(
    exchange: Exchange,
    about: Literal["menu", "person"],
    text: Text,
    choices: list[Choice],
    said: str = "",
) -> None:
    close_prompt(exchange, "void")
    words = exchange.wording.render(text)
    request = exchange.open("question", words, QUESTION_LIFE, options=choices)
    exchange.state.prompt = Prompt(request=request, about=about, said=said[:MAX_SAID])


def close_prompt(exchange: Exchange, status: RequestStatus) -> None:
    if exchange.state.prompt:
        exchange.close(exchange.state.prompt.request, status)
        exchange.state.prompt = None


def show_front(exchange: Exchange) -> None:
    """End the turn on the request in front. A typed yes can answer nothing else."""
    state, front = exchange.state, exchange.state.front
    if front is None:
        state.shown = None
        return
    if state.shown is None or state.shown.request != front.id:
        if not state.prompt and (run := state.front_run) and not exchange.has_opened(front):
            exchange.say(TEXTS["back_to"](title=title_of(exchange, run)))
        state.shown = Shown(request=front.id, since=exchange.now())
    exchange.say(front.text, request=front.id)


def say_where_things_stand(exchange: Exchange) -> None:
    if not exchange.state.runs:
        exchange.say(TEXTS["nothing_waiting"])
    for run in exchange.state.runs:
        remind(exchange, run)


def remind(exchange: Exchange, run: Run) -> None:
    title = title_of(exchange, run)
    if attempt := run.in_doubt:
        exchange.say(
            TEXTS["write.unknown" if run.pause else "write.retrying"](action=attempt.action)
        )
    elif run.shape is None:
        exchange.say(TEXTS["queued"](title=title))
    elif run.pause and run.pause.request.kind == "approval":
        exchange.say(TEXTS["approval.waiting"](title=title))
    elif run.pause and run.pause.request.kind == "confirmation":
        exchange.say(TEXTS["confirm.not_yet"])


def _next_to_move(exchange: Exchange) -> Run | None:
    runs, tables = exchange.state.runs, exchange.services.tables
    under_way = {run.workflow for run in runs}
    user_is_free = True
    for run in runs:
        if run.ready:
            return run
        if run.shape is None and user_is_free and under_way.isdisjoint(tables[run.workflow].after):
            return run
        user_is_free &= not run.asks_user
    return None


def _remember_identifiers(exchange: Exchange, run: Run) -> None:
    table = exchange.services.tables.get(run.workflow)
    for name, value in answers_of(run).items():
        slot = table.slots.get(name) if table else None
        if slot and slot.hints.identifier and slot.form != "many" and value:
            exchange.state.known[name] = value[0] if slot.form == "one" else value
