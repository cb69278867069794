"""How cost grows: with a conversation's length, with the number of them, with a workflow's size.

    python benchmarks/scale.py [--conversations N] [--turns N]

Each figure is a ratio of the large case to the small one, measured alternately in one run.
"""

import argparse
import gc
import json
import sqlite3
import statistics
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path

from cycle import Order, describe, look_up, pay, refund_flow, refund_once, reply

from gatewright import Assistant, Workflow
from gatewright.routing import Routing, Situation, Start
from gatewright.store import open_store
from gatewright.store.records import Changes

serial = count()


class AlwaysRefund:
    def route(self, situation: Situation) -> Routing:
        return Routing([Start("refund", {"order_id": situation.message})])


def ratio(small: Callable[[], object], large: Callable[[], object], repeats: int) -> float:
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(repeats):
        for work, taken in zip((small, large), times, strict=True):
            began = time.perf_counter()
            work()
            taken.append(time.perf_counter() - began)
    return round(statistics.median(times[1]) / statistics.median(times[0]), 2)


def stored_bytes(path: Path) -> int:
    with closing(sqlite3.connect(path)) as connection:
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(connection.execute(size).fetchone()[0])


def long_conversation(folder: Path, turns: int) -> dict[str, float]:
    path, paid = folder / "long.db", []
    with Assistant([refund_flow()], tools=paid, db=path, model=AlwaysRefund()) as assistant:

        def talk(conversation: str, pairs: int) -> None:
            for _ in range(pairs):
                for text in (f"ORD-{next(serial):08}", "yes"):
                    assistant.send(conversation, text, user="demo", message_id=str(next(serial)))
                assert paid.pop()

        def peak_bytes() -> int:
            gc.collect()
            tracemalloc.start()
            talk("long", 10)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            return peak

        talk("long", 10)
        early_memory, sizes = peak_bytes(), [stored_bytes(path)]
        for _ in range(2):
            talk("long", turns // 4 - 10)
            sizes.append(stored_bytes(path))
        late_memory = peak_bytes()
        short = [f"short-{number}" for number in range(40)]
        for conversation in short:
            talk(conversation, 10)
        return {
            "turn_time": ratio(lambda: talk(short.pop(), 1), lambda: talk("long", 1), len(short)),
            "second_half_storage": round((sizes[2] - sizes[1]) / (sizes[1] - sizes[0]), 2),
            "turn_memory": round(late_memory / early_memory, 2),
        }


def crowded(path: Path, conversations: int) -> Assistant:
    """A database of copies of one real conversation, each waiting for staff."""
    flow = Workflow("large")
    confirmed = flow.confirm(flow.read(look_up, flow.ask("id", str, "Which?")), show=describe)
    flow.reply(reply, flow.write(pay, flow.approve(confirmed, role="supervisor")))
    assistant = Assistant([refund_flow(), flow], tools=[], db=path)
    turn = assistant.start("seed", "large", {"id": "ORD-1"}, user="demo")
    assert turn.waiting is not None
    assistant.decide(turn.waiting.id, approve=True, actor="demo")
    with closing(open_store(path)) as store:
        seed, events = store.conversation("seed"), store.events("seed")
        requests = store.requests(conversation="seed", status=None)
        assert seed is not None
        for number in range(conversations - 1):
            id = f"{number * 2654435761 % 2**32:08x}"
            copies = [
                r.model_copy(update={"id": f"{id}{r.id}", "conversation": id}) for r in requests
            ]
            store.commit(Changes(replace(seed, id=id, revision=1), copies, events=events))
    return assistant


def many_conversations(folder: Path, conversations: int) -> dict[str, float]:
    with (
        crowded(folder / "few.db", 1000) as few,
        crowded(folder / "many.db", conversations) as many,
    ):

        def turns(assistant: Assistant) -> Callable[[], None]:
            return lambda: refund_once(assistant, f"c{next(serial)}", f"ORD-{next(serial)}")

        return {
            "turn_time": ratio(turns(few), turns(many), 200),
            "inbox_time": ratio(lambda: few.pending(limit=50), lambda: many.pending(limit=50), 200),
        }


def build(nodes: int) -> None:
    def check(order: Order) -> Order:
        return order

    flow = Workflow("long")
    for number in range(nodes // 5):
        order = flow.read(look_up, flow.ask(f"order_{number}", str, "Which?"))
        flow.write(pay, flow.confirm(flow.step(check, order), show=describe))
    flow.reply("Done.")
    flow.build()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conversations", type=int, default=100_000)
    parser.add_argument("--turns", type=int, default=2000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        figures = {
            "2,000 nodes against 200": ratio(lambda: build(200), lambda: build(2000), 7),
            f"turn {options.turns:,} against turn 20": long_conversation(Path(name), options.turns),
            f"{options.conversations:,} conversations against 1,000": many_conversations(
                Path(name), options.conversations
            ),
        }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
