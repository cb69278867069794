"""One five-step pause and resume, through Gatewright's public API and through each peer.

    python benchmarks/cycle.py [--cycles N] [--json]

The steps: take the order id, look up, confirm (the pause), refund, reply. Contenders take turns in
one process, each on its own SQLite file, with WAL and synchronous=FULL unless its name says not.
"""

import argparse
import json
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any, TypedDict

from pydantic import BaseModel

from gatewright import Assistant, Confirmed, Context, Refusal, Workflow, operation

BASELINE = "LangGraph, default durability"
ROUND = 10


class Order(BaseModel):
    id: str
    amount: Decimal
    status: str


def look_up(context: Context, order_id: str) -> Order | Refusal:
    return Order(id=order_id, amount=Decimal("299.00"), status="paid")


def describe(order: Order) -> str:
    return f"Refund {order.amount} for {order.id}?"


@operation(lookups=[look_up], resource=lambda order: order.id, idempotent=True)
def pay(context: Context, confirmed: Confirmed[Order]) -> str:
    context.tools.append(confirmed.payload.id)
    return f"R-{len(context.tools)}"


def reply(receipt: str) -> str:
    return f"Refunded. Your receipt is {receipt}."


def refund_flow() -> Workflow:
    flow = Workflow("refund", use_when="Refunding an order.", examples=["refund my order"])
    order = flow.read(look_up, flow.ask("order_id", str, "Which order?"))
    confirmed = flow.confirm(order, show=describe)
    flow.reply(reply, flow.write(pay, confirmed))
    return flow


def refund_once(assistant: Assistant, conversation: str, order: str) -> None:
    turn = assistant.start(conversation, "refund", {"order_id": order}, user="demo")
    assert turn.waiting is not None
    assistant.decide(turn.waiting.id, approve=True, actor="demo")


@dataclass
class Contender:
    name: str
    path: Path
    paid: list[str] = field(default_factory=list)
    cycle: Callable[[str], object] = print
    walls: list[float] = field(default_factory=list)
    cpus: list[float] = field(default_factory=list)

    def durable(self, connection: sqlite3.Connection) -> sqlite3.Connection:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")
        return connection

    def stored_bytes(self) -> int:
        with closing(sqlite3.connect(self.path)) as connection:
            size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return int(connection.execute(size).fetchone()[0])

    def count_commits(self, key: str) -> int | None:
        """Run one cycle, and count the commit frames that it leaves in the write-ahead log."""
        log = self.path.with_name(self.path.name + "-wal")
        with closing(sqlite3.connect(self.path)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            frame = 24 + connection.execute("PRAGMA page_size").fetchone()[0]
            self.cycle(key)
            if not log.exists():
                return None
            data = log.read_bytes()
        return sum(data[at + 4 : at + 8] != bytes(4) for at in range(32, len(data), frame))


def gatewright(contender: Contender) -> None:
    assistant = Assistant([refund_flow()], tools=contender.paid, db=contender.path)
    contender.cycle = lambda key: refund_once(assistant, key, key)


def langgraph(contender: Contender, **options: Any) -> None:
    from langgraph.checkpoint.sqlite import SqliteSaver
    from langgraph.graph import END, START, StateGraph
    from langgraph.types import Command, interrupt

    class State(TypedDict, total=False):
        request: str
        order_id: str
        order: dict[str, str]
        approved: bool
        receipt: str
        reply: str

    def refund(state: State) -> State:
        contender.paid.append(state["order"]["id"])
        return {"receipt": f"R-{len(contender.paid)}"}

    steps: dict[str, Any] = {
        "take": lambda s: {"order_id": s["request"]},
        "look_up": lambda s: {"order": {"id": s["order_id"], "amount": "299.00", "status": "paid"}},
        "confirm": lambda s: {"approved": interrupt(s["order"])},
        "pay": refund,
        "answer": lambda s: {"reply": reply(s["receipt"])},
    }
    graph = StateGraph(State)
    for name, step in steps.items():
        graph.add_node(name, step)
    for edge in [(START, "take"), ("take", "look_up"), ("look_up", "confirm"), ("pay", "answer")]:
        graph.add_edge(*edge)
    graph.add_conditional_edges("confirm", lambda s: s["approved"], {True: "pay", False: END})
    connection = contender.durable(sqlite3.connect(contender.path, check_same_thread=False))
    app = graph.compile(checkpointer=SqliteSaver(connection))

    def cycle(key: str) -> None:
        config: Any = {"configurable": {"thread_id": key}}
        app.invoke({"request": key}, config, **options)
        app.invoke(Command(resume=True), config, **options)

    contender.cycle = cycle


def burr(contender: Contender, *, wal: bool) -> None:
    from burr.core import ApplicationBuilder, GraphBuilder, State, action, when
    from burr.core.persistence import SQLitePersister

    @action(reads=["request"], writes=["order_id"])
    def take(state: State) -> State:
        return state.update(order_id=state["request"])

    @action(reads=["order_id"], writes=["order"])
    def look_up(state: State) -> State:
        return state.update(order={"id": state["order_id"], "amount": "299.00", "status": "paid"})

    @action(reads=[], writes=["approved"])
    def confirm(state: State, approved: bool) -> State:
        return state.update(approved=approved)

    @action(reads=["order"], writes=["receipt"])
    def pay(state: State) -> State:
        contender.paid.append(state["order"]["id"])
        return state.update(receipt=f"R-{len(contender.paid)}")

    @action(reads=["receipt"], writes=["reply"])
    def answer(state: State) -> State:
        return state.update(reply=reply(state["receipt"]))

    graph = (
        GraphBuilder()
        .with_actions(take, look_up, confirm, pay, answer)
        .with_transitions(("take", "look_up"), ("look_up", "confirm"), ("pay", "answer"))
        .with_transitions(("confirm", "pay", when(approved=True)))
        .build()
    )
    persister = SQLitePersister(str(contender.path))
    if wal:
        contender.durable(persister.connection)
    persister.initialize()

    def load(key: str) -> Any:
        builder = ApplicationBuilder().with_graph(graph).with_identifiers(app_id=key)
        builder = builder.initialize_from(persister, True, {"request": key}, "take")
        return builder.with_state_persister(persister).build()

    def cycle(key: str) -> None:
        load(key).run(halt_before=["confirm"])
        load(key).run(halt_after=["answer"], inputs={"approved": True})

    contender.cycle = cycle


def bare_commits(contender: Contender) -> None:
    connection = contender.durable(sqlite3.connect(contender.path))
    connection.execute("CREATE TABLE steps (key, step)")

    def cycle(key: str) -> None:
        for step in range(5):
            with connection:
                connection.execute("INSERT INTO steps VALUES (?, ?)", (key, step))
        contender.paid.append(key)

    contender.cycle = cycle


SET_UPS: dict[str, Callable[[Contender], None]] = {
    "Gatewright": gatewright,
    BASELINE: langgraph,
    'LangGraph, durability="exit"': lambda one: langgraph(one, durability="exit"),
    "Apache Burr, as shipped (no WAL)": lambda one: burr(one, wal=False),
    "Apache Burr, with WAL": lambda one: burr(one, wal=True),
    "Five bare commits": bare_commits,
}


def measure(folder: Path, cycles: int) -> dict[str, Any]:
    contenders = [Contender(name, folder / f"{n}.db") for n, name in enumerate(SET_UPS)]
    for one in contenders:
        SET_UPS[one.name](one)
        one.cycle("ORD-warm-up")
    empty = {one.name: one.stored_bytes() for one in contenders}
    rounds = max(cycles // ROUND, 1)
    for round_ in range(rounds):
        for one in contenders:
            wall, cpu = time.perf_counter(), time.process_time()
            for number in range(round_ * ROUND, (round_ + 1) * ROUND):
                one.cycle(f"ORD-{number:08}")
            one.walls.append((time.perf_counter() - wall) / ROUND)
            one.cpus.append((time.process_time() - cpu) / ROUND)

    rows = {}
    for one in contenders:
        assert len(one.paid) == len(set(one.paid)) == rounds * ROUND + 1, one.name
        rows[one.name] = {
            "wall_ms": statistics.median(one.walls) * 1000,
            "cpu_ms": statistics.median(one.cpus) * 1000,
            "bytes": (one.stored_bytes() - empty[one.name]) / (rounds * ROUND),
            "commits": one.count_commits("ORD-counted"),
        }
    for row in rows.values():
        for figure, ratio in (("wall_ms", "wall"), ("cpu_ms", "cpu"), ("bytes", "bytes")):
            row[f"{ratio}_ratio"] = row[figure] / rows[BASELINE][figure]
    ours = {key: value for key, value in rows["Gatewright"].items() if "_ms" not in key}
    return {**ours, "cycles": rounds * ROUND, "rows": rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cycles", type=int, default=400)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        figures = measure(Path(folder), options.cycles)
    if options.json:
        print(json.dumps(figures, indent=2))
        return
    print(f"{'':34} wall ms  ratio   cpu ms  ratio  commits   bytes  ratio")
    for name, row in figures["rows"].items():
        print(
            f"{name:34} {row['wall_ms']:7.2f} {row['wall_ratio']:6.2f} {row['cpu_ms']:8.2f}"
            f" {row['cpu_ratio']:6.2f} {row['commits'] or '-':>8} {row['bytes']:7.0f}"
            f" {row['bytes_ratio']:6.2f}"
        )


if __name__ == "__main__":
    main()
