"""One bad conversation harms no other."""

import asyncio
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from gatewright import Approved, Assistant, AsyncAssistant, Context, Workflow, deadline, operation
from gatewright.errors import ConfigurationError, StoreError
from gatewright.routing import Start
from tests.server.support import eventually
from tests.support.bank import Payment, look_up_bill, pay_flow
from tests.support.desk import Desk

MOMENT = timedelta(milliseconds=50)


def tracking(read):
    flow = Workflow("track")
    flow.reply(lambda where: where, flow.read(read))
    return flow


def due_with_a_read(desk, conversations):
    """Recovery will expire each one's question, and so start the run behind it."""
    for id in conversations:
        desk.conversation = id
        desk.send("pay, then track", Start("pay", {}), Start("track", {}))
    desk.wait(hours=25)


@pytest.mark.parametrize("is_async", [False, True])
@pytest.mark.parametrize("error", [asyncio.CancelledError, SystemExit])
def test_a_tool_that_exits_or_is_cancelled_fails_only_its_own_run(desk, error, is_async):
    errors = [error]

    def where(context: Context) -> str:
        if errors:
            raise errors.pop()
        return "On its way"

    async def awaited(context: Context) -> str:
        return where(context)

    desk.deploy(pay_flow(), tracking(awaited if is_async else where))
    due_with_a_read(desk, ["bad", "good"])
    said = [" ".join(turn.replies) for turn in desk.assistant.recover()]
    assert sorted(("went wrong" in one, "On its way" in one) for one in said) == [
        (False, True),
        (True, False),
    ]


def test_neither_a_tool_nor_a_router_stops_the_hosts_loop(desk):
    async def where(context: Context) -> str:
        raise SystemExit

    def route(situation):
        raise SystemExit

    async def host():
        async with AsyncAssistant(desk.assistant) as assistant:
            with pytest.raises(RuntimeError, match="SystemExit"):
                await assistant.send("c", "where is it", user="ann")
            return await assistant.start("c", "track", user="ann")

    desk.deploy(tracking(where))
    desk.router.route = route
    assert "went wrong" in asyncio.run(host()).replies[0]


def test_a_conversation_that_raises_is_logged_once_and_tried_again(desk, caplog):
    errors = [ConfigurationError("no key")] * 2

    desk.deploy(pay_flow(), tracking(lambda context: "On its way"))
    due_with_a_read(desk, ["bad", "good"])
    store = desk.assistant._services.store
    commit = store.commit

    def failing(changes):
        if changes.conversation.id == "bad" and errors:
            raise errors.pop()
        commit(changes)

    store.commit = failing
    passes = [[turn.conversation for turn in desk.assistant.recover()] for _ in range(3)]
    assert passes == [["good"], [], ["bad"]]
    assert caplog.text.count("Conversation bad cannot be recovered") == 1


def test_an_interrupt_still_stops_recovery(desk):
    def where(context: Context) -> str:
        raise KeyboardInterrupt

    desk.deploy(pay_flow(), tracking(where))
    due_with_a_read(desk, ["c"])
    with pytest.raises(KeyboardInterrupt):
        desk.assistant.recover()


def test_hung_tools_hold_up_nobody_and_a_later_call_returns_their_turns(desk):
    release, calls = threading.Event(), []

    def where(context: Context) -> str:
        calls.append(1)
        if len(calls) <= 5:
            release.wait(30)
        return "On its way"

    desk.deploy(pay_flow(), tracking(where))
    due_with_a_read(desk, "abcdefg")
    done = desk.assistant.recover(timeout=0.5)
    eventually(lambda: done.extend(desk.assistant.recover(timeout=0.5)) or len(done) == 2)
    release.set()
    eventually(lambda: done.extend(desk.assistant.recover()) or len(done) == 7)
    assert (sorted(turn.conversation for turn in done), len(calls)) == (list("abcdefg"), 7)


def test_closing_lets_a_slow_recovery_end(desk):
    def where(context: Context) -> str:
        time.sleep(0.3)
        return "On its way"

    desk.deploy(pay_flow(), tracking(where))
    due_with_a_read(desk, ["c"])
    assert desk.assistant.recover(timeout=0.01) == []
    desk.deploy(*desk.flows)
    assert desk.assistant.messages("c")[-1].text == "On its way"


def test_two_workers_recover_each_conversation_once(desk):
    ids = [f"c{number:02}" for number in range(30)]
    desk.deploy(pay_flow(), tracking(lambda context: "On its way"))
    due_with_a_read(desk, ids)
    other = Assistant(desk.flows, db=desk.db, model=desk.router, clock=desk.tick)
    with other, ThreadPoolExecutor(2) as pool:
        passes = list(pool.map(Assistant.recover, (desk.assistant, other)))
    assert sorted(turn.conversation for turns in passes for turn in turns) == ids


@pytest.mark.parametrize("is_async", [False, True])
def test_a_read_past_its_deadline_fails(desk, is_async):
    release = threading.Event()

    def where(context: Context) -> str:
        release.wait(10)
        return "On its way"

    async def awaited(context: Context) -> str:
        return await asyncio.to_thread(where, context)

    desk.deploy(tracking(deadline(MOMENT)(awaited if is_async else where)))
    assert "went wrong" in desk.start("track").replies[0]
    release.set()
    desk.deploy(tracking(deadline(timedelta(seconds=10))(awaited if is_async else where)))
    assert desk.start("track").replies == ["On its way"]


def test_a_write_past_its_deadline_is_in_doubt(desk):
    release = threading.Event()

    @deadline(MOMENT)
    @operation(lookups=[look_up_bill], resource=lambda payment: payment.bill, idempotent=False)
    def pay(context: Context, approved: Approved[Payment]) -> Payment:
        release.wait(10)
        raise TimeoutError

    desk.deploy(pay_flow(pay))
    desk.start(bill="B-1", note="rent")
    assert [request.kind for request in desk.send("yes").pending] == ["unknown_outcome"]
    release.set()


@pytest.mark.parametrize("limit", [5, timedelta(0)])
def test_a_deadline_is_a_positive_duration(limit):
    with pytest.raises(ConfigurationError, match="timedelta"):
        deadline(limit)


def test_a_frozen_postgresql_is_an_error_and_then_serves_again(postgres_url, monkeypatch):
    import psycopg

    desk = Desk(postgres_url)
    with desk.assistant, psycopg.connect(postgres_url) as admin:
        desk.start(bill="B-1", note="rent")
        sql = (
            "SELECT pid FROM pg_stat_activity"
            " WHERE datname = current_database() AND application_name = 'gatewright'"
        )
        sessions = [pid for (pid,) in admin.execute(sql)]
        began = time.monotonic()
        try:
            for pid in sessions:
                os.kill(pid, signal.SIGSTOP)
            with monkeypatch.context() as patch, pytest.raises(StoreError, match="not answered"):
                patch.setattr("gatewright.store.postgres_connection.ANSWER_SECONDS", 0.2)
                desk.send("yes")
        finally:
            for pid in sessions:
                os.kill(pid, signal.SIGCONT)
        assert time.monotonic() - began < 20 and desk.paid == []
        desk.send("yes")
        assert desk.paid == [("B-1", "80.00")]
