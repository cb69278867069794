"""A searched page of the inbox on PostgreSQL, with 100,000 open requests against 1,000.

Run `python -m benchmarks.inbox [MANY] [FEW]`.
"""

import random
import sys
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from statistics import median

import psycopg
from fastapi.testclient import TestClient

from gatewright import Assistant
from gatewright.server import create_app
from gatewright.store import open_store
from gatewright.store.records import Changes, Conversation
from gatewright.store.schema import POSTGRESQL_ONLY
from gatewright.testing import ScriptedRouter
from gatewright.types import Request
from tests.server.support import SECRET, Caller
from tests.support.bank import pay_flow
from tests.support.postgres import Cluster

ROUNDS = 25
BATCH = 1000
NAMES = ("ann", "bob", "chen", "dara", "emil", "fatima", "goran", "hana", "ivan", "wei")
ITEMS = ("Standing desk", "Monitor", "Office chair", "Headphones", "Keyboard", "Espresso machine")


def made_up(count):
    """The first of a larger set are the smaller set, so both hold what is searched for."""
    chance, now = random.Random(1), datetime.now(UTC)
    for number in range(count):
        order, amount = f"ORD-{chance.randrange(10**7, 10**8)}", chance.randrange(500, 5000)
        item = "Lamp" if number % 25 == 3 else chance.choice(ITEMS)
        item = "Telescope" if number % 100 == 7 else item
        yield Request(
            id=f"req_{number}",
            conversation=f"c{number // BATCH}",
            user=f"{chance.choice(NAMES)}_{chance.choice(NAMES)}_{chance.randrange(10**5):05}",
            kind="approval",
            role="supervisor",
            text=f"Refund order {order} in full\n- {item}\n${amount}.00 to Visa\nReason: damaged",
            translations={"zh": f"订单 {order} 全额退款"},
            created_at=now + timedelta(milliseconds=number),
            expires_at=now + timedelta(days=3, seconds=chance.randrange(10**5)),
        )


def seed(db, count):
    store, requests = open_store(db), list(made_up(count))
    with psycopg.connect(db, autocommit=True) as connection:
        # Built once at the end, which is quicker and gives the same entries.
        connection.execute("DROP INDEX gatewright_requests_search")
        for start in range(0, count, BATCH):
            batch = requests[start : start + BATCH]
            conversation = Conversation(batch[0].conversation, "-", 1, 0, {}, datetime.now(UTC))
            store.commit(Changes(conversation, batch))
        connection.execute(POSTGRESQL_ONLY[2][-1])
        connection.execute("ANALYZE")
    store.close()


def main(many=100_000, few=1_000):
    *_, wanted = made_up(few)
    order = wanted.text.split()[2]
    queries = {
        "an order number": {"search": order},
        "its last five digits": {"search": order[-5:]},
        "part of a user's id": {"search": wanted.user[-9:]},
        "a word in every request": {"search": "refund"},
        "the same in Chinese, newest first": {"search": "退款", "sort": "newest"},
        "a word in one of six, expiring first": {"search": "monitor", "sort": "expiring"},
        "a word in one of 25": {"search": "lamp"},
        "a word in one of a hundred": {"search": "telescope"},
        "a word in none": {"search": "zebra"},
        "two letters in none": {"search": "zq"},
    }
    with Cluster() as cluster, ExitStack() as stack:
        callers = []
        for count in (few, many):
            seed(db := cluster.new_database(), count)
            assistant = stack.enter_context(Assistant([pay_flow()], db=db, model=ScriptedRouter()))
            app = create_app(assistant, secret=SECRET, rate_limit=0)
            callers.append(Caller(stack.enter_context(TestClient(app)), "lead", "supervisor"))
        print(f"GET /requests, median of {ROUNDS}, with {few:,} and with {many:,} open")
        for name, query in queries.items():
            times, rows = ([], []), [0, 0]
            for _ in range(ROUNDS):
                for side, caller in enumerate(callers):
                    began = time.perf_counter()
                    rows[side] = len(caller.items("requests", **query))
                    times[side].append(1000 * (time.perf_counter() - began))
            small, large = map(median, times)
            print(
                f"  {name}: {small:.1f} and {large:.1f} ms, {large / small:.2f} times, {rows} rows"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
