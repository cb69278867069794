"""Talking, and reading what was said and done."""

import asyncio
import re
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query

from gatewright.conversation import validation as check
from gatewright.conversation.overview import ConversationOverview
from gatewright.errors import NotFound
from gatewright.events import RunEnded, of_kind
from gatewright.review.diagrams.formats import run_paths
from gatewright.server.access import Access
from gatewright.server.errors import Refused
from gatewright.server.routes.parameters import PAGE, After, AfterSeq, Caller, Limit, Search
from gatewright.server.schemas import (
    Form,
    NewMessage,
    NewRun,
    Page,
    RunSummary,
    Transcript,
    page_from,
    page_of,
)
from gatewright.store.rows import micros, moment
from gatewright.types import Event, Message, Turn

MAX_WAIT = 30

router = APIRouter(prefix="/conversations", tags=["Conversations"])
# An id that a host chose may hold a slash.
_ONE = "/{conversation:path}"
_CURSOR = re.compile(r"~([0-9]{1,17})~(.+)")


@router.get("")
async def list_conversations(
    caller: Caller,
    user: str | None = None,
    search: Search = "",
    after: After = None,
    limit: Limit = PAGE,
) -> Page[ConversationOverview]:
    """The latest first: your own, or everybody's if you are staff. `search` looks in both ids."""
    if user not in (None, caller.who.user):
        caller.require_staff()
    whose, front = user if caller.sees_all else caller.who.user, caller.state.front
    # The cursor holds the time too, since the last row may have moved to the top by now.
    place = _CURSOR.fullmatch(after or "")
    before = place[2] if place else after

    def read() -> list[ConversationOverview]:
        found = front.records.conversations(
            user=whose and check.name("user", whose),
            search=search,
            limit=limit + 1,
            before=before and check.name("conversation", before),
            before_at=moment(int(place[1])) if place else None,
        )
        return [front.overview(stored) for stored in found]

    found = await caller.state.read(read)
    return page_of(found, limit, lambda one: f"~{micros(one.updated_at)}~{one.id}")


@router.post(f"{_ONE}/messages")
async def send_message(caller: Caller, conversation: str, body: NewMessage) -> Turn:
    """Handle one message. The first one makes the conversation, and makes it yours."""
    state, who = caller.state, caller.who
    try:
        with state.concurrency.take(who.user):
            turn = await state.async_assistant.send(
                conversation, user=who.user, roles=who.roles, **dict(body)
            )
    except Refused:
        await state.read(
            state.front.arrival(conversation, who.user, body.text, body.message_id).keep
        )
        raise
    state.long_polls.wake(conversation)
    return caller.own(turn)


@router.get(f"{_ONE}/messages")
async def list_messages(
    caller: Caller,
    conversation: str,
    after: AfterSeq = 0,
    limit: Limit = PAGE,
    wait: Annotated[float, Query(ge=0, le=MAX_WAIT, description="Seconds to wait for one.")] = 0,
) -> Transcript:
    """The conversation as its user saw it. One that has not begun is empty."""
    state = caller.state
    deadline = asyncio.get_running_loop().time() + wait
    with state.long_polls.watch(conversation) as watch:
        while True:
            watch.seen = None
            watch.changed.clear()
            transcript, watch.seen = await state.read(_read, caller, conversation, after, limit)
            if transcript.items or state.long_polls.is_closing or not wait:
                return transcript
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    await watch.changed.wait()
            if not watch.changed.is_set():
                return transcript


@router.post(f"{_ONE}/runs")
async def start_run(caller: Caller, conversation: str, body: NewRun) -> Turn:
    """Start a workflow without a model, in front of whatever is under way."""
    state, who = caller.state, caller.who
    table = state.assistant.workflows.get(body.workflow)
    if table is None or (table.proposes and who.agent):
        # The assistant's own message would name the workflows that are for staff.
        raise NotFound("There is no such workflow. GET /workflows lists them.")
    async with state.starts.take(who.user):
        turn = await state.async_assistant.start(
            conversation, user=who.user, roles=who.roles, **dict(body)
        )
    state.long_polls.wake(conversation)
    return caller.own(turn)


@router.post(f"{_ONE}/slots")
async def fill_slots(caller: Caller, conversation: str, body: Form) -> Turn:
    """Set or correct the slots of a run under way, without a model. It never says yes."""
    state = caller.state
    turn = await state.async_assistant.fill(conversation, user=caller.who.user, **dict(body))
    state.long_polls.wake(conversation)
    return caller.own(turn)


@router.get(f"{_ONE}/runs")
async def list_runs(
    caller: Caller, conversation: str, after: After = None, limit: Limit = PAGE
) -> Page[RunSummary]:
    """Each run's path, the one that moved last first. For those who may see graphs."""
    caller.require_graphs()
    runs = await caller.state.read(runs_of, caller, conversation)
    return page_from(runs, after, limit, lambda run: run.id)


@router.get(f"{_ONE}/history")
async def list_history(
    caller: Caller, conversation: str, after: AfterSeq = 0, limit: Limit = PAGE
) -> Page[Event]:
    """The audit trail: messages, model calls, nodes, decisions and writes. For staff."""
    caller.require_staff()

    def read() -> list[Event]:
        id = caller.conversation(conversation).id
        return caller.state.front.records.events(id, after=after, limit=limit + 1)

    return page_of(await caller.state.read(read), limit, lambda event: event.seq)


@router.get(_ONE)
async def get_conversation(caller: Caller, conversation: str) -> ConversationOverview:
    """Whose it is, what it is about, and whom it waits for."""
    stored = await caller.state.read(caller.conversation, conversation)
    return await caller.state.read(caller.state.front.overview, stored)


def runs_of(caller: Access, conversation: str) -> list[RunSummary]:
    id = caller.conversation(conversation).id
    events = caller.state.front.records.events(id, kinds=["path", "run_ended"])
    outcomes = {ended.run: ended.outcome for ended in of_kind(RunEnded, events)}
    return [
        RunSummary(
            id=path.run,
            workflow=path.workflow,
            taken=list(path.taken),
            waits=None if path.run in outcomes else path.waits,
            outcome=outcomes.get(path.run),
        )
        for path in reversed(run_paths(events))
    ]


def _read(caller: Access, id: str, after: int, limit: int) -> tuple[Transcript, int]:
    """A page, and the last event that it knows of."""
    if (stored := caller.find(id)) is None:
        return Transcript(items=[], next=None, waiting=None), 0
    events = caller.state.front.records.events(id, after=after, kinds=["message"], limit=limit + 1)
    # A turn may have committed between the two queries, and `waiting` must fit the messages.
    lines = [Message(seq=e.seq, at=e.at, **e.data) for e in events if e.seq <= stored.events]
    page = page_of(lines, limit, lambda line: line.seq)
    waiting = caller.state.front.waiting(stored) if caller.sees_whole(stored.user) else None
    return Transcript(items=page.items, next=page.next, waiting=waiting), stored.events
