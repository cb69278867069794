"""Runs that wait for an event, on PostgreSQL, beside DBOS on the same server.

    pip install -r benchmarks/requirements.txt
    python benchmarks/waits.py [--runs N] [--few N] [--many N] [--timers N] [--only PART] [--json]

It starts a cluster of its own, with fsync on, and measures three things:

- throughput: park runs, then signal them all, in a new process for each contender;
- growth: an idle `recover()` and one signal, with many runs parked against few;
- timers: how late timeouts fire when all fall due together, with one worker and with two.
"""

import argparse
import asyncio
import json
import multiprocessing
import re
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import psycopg

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.support.postgres import Cluster

TIMEOUT = timedelta(days=30)
DATA = {"condition": "good"}
REPLY = "It came."
SAMPLES = 200
SPAWN = multiprocessing.get_context("spawn")


def key(number):
    return f"RET-{number}"


def open_assistant(url, **settings):
    # Imported here, so that it is no part of the memory of DBOS's process.
    from pydantic import BaseModel

    from gatewright import Assistant, TimedOut, Workflow
    from gatewright.testing import ScriptedRouter

    class Parcel(BaseModel):
        condition: str

    flow = Workflow("return")
    id = flow.ask("id", str, "Which return?")
    arrival = flow.branch(flow.wait("parcel", Parcel, key=id, timeout=TIMEOUT))
    with arrival.case(TimedOut):
        flow.reply("It never came.")
    with arrival.case(Parcel):
        flow.reply(REPLY)
    return Assistant([flow], db=url, model=ScriptedRouter(), **settings)


def park(assistant, number):
    assistant.start(key(number), "return", {"id": key(number)}, user="ann")


def wake(assistant, number):
    (turn,) = assistant.signal("parcel", key(number), DATA, event_id=key(number))
    assert turn.replies == [REPLY]


@contextmanager
def phase(figures, name, runs):
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    figures[f"{name} a second"] = runs / (time.perf_counter() - wall)
    figures[f"CPU ms for each {name}"] = 1000 * (time.process_time() - cpu) / runs


def peak_megabytes():
    # Not getrusage, whose peak starts from that of the parent process.
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def gatewright(url, runs, clients):
    figures = {}
    with open_assistant(url) as assistant, ThreadPoolExecutor(clients) as pool:

        def for_all(call):
            def client(first):
                for number in range(first, runs, clients):
                    call(assistant, number)

            list(pool.map(client, range(clients)))

        park(assistant, -1)
        wake(assistant, -1)
        figures["MB at the start"] = peak_megabytes()
        with phase(figures, "parked", runs):
            for_all(park)
            # Its one look at each new wait is part of the cost of parking.
            assistant.recover()
        with phase(figures, "woken", runs):
            for_all(wake)
    return figures | {"peak MB": peak_megabytes()}


def dbos(url, runs, clients):
    """With async workflows, which is how DBOS holds many waits without a thread for each."""
    from dbos import DBOS, SetWorkflowID

    DBOS(config={"name": "waits", "system_database_url": url, "log_level": "ERROR"})

    @DBOS.workflow()
    async def wait_for_parcel():
        parcel = await DBOS.recv_async("parcel", timeout_seconds=TIMEOUT.total_seconds())
        return "It never came." if parcel is None else REPLY

    async def start(number):
        with SetWorkflowID(key(number)):
            await DBOS.start_workflow_async(wait_for_parcel)

    async def send(number):
        await DBOS.send_async(key(number), DATA, "parcel", idempotency_key=key(number))

    async def for_all(call):
        async def client(first):
            for number in range(first, runs, clients):
                await call(number)

        await asyncio.gather(*map(client, range(clients)))

    async def measure(database):
        async def until(rows, count):
            sql = f"SELECT count(*) FROM dbos.{rows}"
            while database.execute(sql).fetchone()[0] < count:
                await asyncio.sleep(0.05)

        # A workflow is parked once its deadline is stored, and woken once its result is.
        parked = "operation_outputs WHERE function_name = 'DBOS.sleep'"
        woken = "workflow_status WHERE status = 'SUCCESS'"
        await start(-1)
        await until(parked, 1)
        await send(-1)
        await until(woken, 1)
        figures = {"MB at the start": peak_megabytes()}
        with phase(figures, "parked", runs):
            await for_all(start)
            await until(parked, runs + 1)
        with phase(figures, "woken", runs):
            await for_all(send)
            await until(woken, runs + 1)
        figures["peak MB"] = peak_megabytes()
        assert await (await DBOS.retrieve_workflow_async(key(runs - 1))).get_result() == REPLY
        return figures

    DBOS.launch()
    try:
        with psycopg.connect(url, autocommit=True) as database:
            return asyncio.run(measure(database))
    finally:
        DBOS.destroy()


def throughput(cluster, runs, clients):
    found = []
    for contender in (gatewright, dbos):
        url = cluster.new_database()
        with ProcessPoolExecutor(1, SPAWN) as process:
            found.append(process.submit(contender, url, runs, clients).result())
        cluster.drop_database(url)
    ours, theirs = found
    peer = f"DBOS {version('dbos')}"
    return {
        name: {"Gatewright": ours[name], peer: theirs[name], "ratio": ours[name] / theirs[name]}
        for name in ours
    }


def seed(url, count):
    """Park one real run, and copy its rows under other ids. Returns the deadline of them all."""
    from gatewright.store.schema import SEQ_BITS

    with open_assistant(url) as assistant:
        park(assistant, 0)
        assistant.recover()
    copies = f"generate_series(1, {count - 1:d}) AS n"
    with psycopg.connect(url, autocommit=True) as database:
        for table in ("conversations", "runs", "events"):
            described = database.execute(f"SELECT * FROM gatewright_{table} LIMIT 0").description
            values = []
            for column in described:
                if column.name in ("number", "position"):
                    step = 1 << SEQ_BITS if column.name == "position" else 1
                    values.append(f"{column.name} + n::bigint * {step}")
                elif column.type_display == "text":
                    values.append(f"replace({column.name}, '{key(0)}', '{key('')}' || n)")
                else:
                    values.append(column.name)
            database.execute(
                f"INSERT INTO gatewright_{table} SELECT {', '.join(values)}"
                f" FROM gatewright_{table}, {copies}"
            )
        database.execute("VACUUM ANALYZE")
        database.execute("CHECKPOINT")
        ((until,),) = database.execute("SELECT DISTINCT until FROM gatewright_runs").fetchall()
    return datetime.fromtimestamp(0, UTC) + timedelta(microseconds=until)


def growth(cluster, few, many):
    """The two sizes take turns, so that a busy moment slows both."""
    samples = min(SAMPLES, few // 2)
    calls = {
        "ms for an idle recover()": lambda assistant, _: assistant.recover(),
        "ms for one signal": wake,
    }
    with ExitStack() as stack:
        assistants = {}
        for size in (few, many):
            stack.callback(cluster.drop_database, url := cluster.new_database())
            seed(url, size)
            assistants[size] = stack.enter_context(open_assistant(url))
        figures = {}
        for name, call in calls.items():
            times = {few: [], many: []}
            for sample in range(samples):
                for size in (few, many) if sample % 2 else (many, few):
                    began = time.perf_counter()
                    call(assistants[size], sample * (size // samples))
                    times[size].append(1000 * (time.perf_counter() - began))
            small, large = (statistics.median(times[size]) for size in (few, many))
            figures[name] = {f"{few:,}": small, f"{many:,}": large, "ratio": large / small}
    return figures


def fire_timers(url, deadline, ready, began):
    """A worker whose clock reaches the deadline at the moment when all workers are ready."""
    import gatewright.runtime.compiler  # noqa: F401  A running worker has imported LangGraph.

    def clock():
        return deadline + timedelta(seconds=time.time() - began.value)

    with open_assistant(url, clock=clock) as assistant:
        if ready.wait() == 0:
            began.value = time.time()
        ready.wait()
        while assistant.recover():
            pass


def timers(cluster, count):
    figures = {}
    for workers in (1, 2):
        deadline = seed(url := cluster.new_database(), count)
        shared = url, deadline, SPAWN.Barrier(workers), SPAWN.Value("d")
        processes = [SPAWN.Process(target=fire_timers, args=shared) for _ in range(workers)]
        for process in processes:
            process.start()
        for process in processes:
            process.join()
        with psycopg.connect(url) as database:
            ended = database.execute("SELECT at FROM gatewright_events WHERE kind = 'wait_ended'")
            late = sorted(at / 1e6 - deadline.timestamp() for (at,) in ended)
        cluster.drop_database(url)
        assert len(late) == count, f"{count} timers fired {len(late)} times"
        figures[f"seconds late, {workers} worker{'s' * (workers > 1)}"] = {
            "median": statistics.median(late),
            "99th percentile": late[count * 99 // 100],
            "last": late[-1],
        }
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for flag, default, meaning in (
        ("--runs", 10_000, "runs to park and wake"),
        ("--clients", 4, "calls under way at once, for each contender"),
        ("--few", 1_000, "parked runs in the small database"),
        ("--many", 100_000, "parked runs in the large one"),
        ("--timers", 10_000, "timers that fall due together"),
    ):
        parser.add_argument(flag, type=int, default=default, help=f"{meaning} ({default:,})")
    parser.add_argument("--only", choices=("throughput", "growth", "timers"))
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if min(options.runs, options.clients, options.timers) < 1 or not 1 < options.few < options.many:
        parser.error("Sizes must be positive, --few at least 2, and --many above --few.")
    if options.only in (None, "throughput") and find_spec("dbos") is None:
        parser.error("DBOS is missing. Run `pip install -r benchmarks/requirements.txt`.")
    parts = {
        "throughput": lambda cluster: throughput(cluster, options.runs, options.clients),
        "growth": lambda cluster: growth(cluster, options.few, options.many),
        "timers": lambda cluster: timers(cluster, options.timers),
    }
    results = {}
    with Cluster(fsync=True) as cluster:
        for part in [options.only] if options.only else parts:
            results[part] = parts[part](cluster)
            for name, row in () if options.json else results[part].items():
                cells = "".join(f"{column}: {value:.2f}".ljust(24) for column, value in row.items())
                print(f"{name:28}{cells}".rstrip(), flush=True)
    if options.json:
        print(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
