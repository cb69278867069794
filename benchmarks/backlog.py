"""A backlog of expired requests: one page of the inbox behind them, and recovery closing them.

Run `python -m benchmarks.backlog [REQUESTS] [TIMERS]`.
"""

import sys
import tempfile
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from gatewright import Assistant
from gatewright.store import open_store
from gatewright.store.records import Changes, Conversation
from gatewright.testing import Clock, ScriptedRouter
from gatewright.types import Request
from tests.support.bank import Bank, pay_flow
from tests.support.postgres import Cluster


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def inbox(db, count):
    now, store = datetime.now(UTC), open_store(db)
    blank = Conversation("", "ann", 1, 0, {}, now)

    def add(id, many, expires_at):
        fields = {"conversation": id, "user": "ann", "kind": "approval", "role": "supervisor"}
        fields |= {"text": "Pay 800.10", "created_at": now, "expires_at": expires_at}
        requests = [Request(id=f"{id}-{number}", **fields) for number in range(many)]
        store.commit(Changes(replace(blank, id=id), requests))

    for batch in range(count // 1000):
        add(f"old-{batch}", 1000, now - timedelta(days=1))
    add("new", 50, now + timedelta(days=1))
    store.close()
    with Assistant([pay_flow()], db=db, model=ScriptedRouter()) as assistant:
        assert len(assistant.pending(limit=50)) == 50
        taken = seconds(lambda: assistant.pending(limit=50))
    print(f"  pending(limit=50) behind {count:,} expired requests: {taken:.3f} s")


def timers(db, count):
    clock, turns = Clock(), []
    settings = {"tools": Bank(), "db": db, "model": ScriptedRouter(), "clock": clock}
    with Assistant([pay_flow()], **settings) as assistant:
        making = seconds(lambda: [assistant.start(f"c{n}", "pay", user="u") for n in range(count)])
        clock.advance(hours=25)
        taken = seconds(lambda: turns.extend(assistant.recover()))
    assert len(turns) == count
    print(f"  recover() of {count:,}: {taken:.1f} s, {taken / making:.2f} times their starts")


def main(requests=100_000, due=10_000):
    with tempfile.TemporaryDirectory() as folder, Cluster(fsync=True) as cluster:
        for name, db in (("SQLite", f"{folder}/state.db"), ("PostgreSQL", cluster.new_database())):
            print(name)
            inbox(db, requests)
            timers(db, due)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
