"""Two servers on one PostgreSQL, under many conversations, with one killed halfway.

    python benchmarks/load.py [--conversations N] [--refunds N] [--think SECONDS]

A refund is two messages that each wait 500 ms for the model, a confirmation, a look at the inbox,
an approval and a long poll for the receipt. A call that fails goes to the other server, unchanged.
The backend does not deduplicate, so it hides no repeated write. Times are also given as ratios to
one conversation alone on the same servers. The exit status is 1 if anything is lost or repeated.
"""

import argparse
import http.client
import json
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from gatewright import Approved, Assistant, Context, Workflow, operation
from gatewright.routing import Routing, SetSlot, Situation, Start
from gatewright.server import create_app, mint_token
from gatewright.server.serve import Server, listen

MODEL_SECONDS = 0.5
BACKEND_SECONDS = 0.05
SECRET = "only-for-this-benchmark-" + "0" * 16
PATIENCE = 120


class Refund(BaseModel, frozen=True):
    order: str
    reason: str


def look_up(context: Context[Path], order: str) -> str:
    return order


def draft(order: str, reason: str) -> Refund:
    return Refund(order=order, reason=reason)


def describe(refund: Refund) -> str:
    return f"Refund {refund.order}: {refund.reason}"


@operation(lookups=[look_up], resource=lambda refund: refund.order, idempotent=False)
def pay(context: Context[Path], approved: Approved[Refund]) -> Refund:
    # Paid in the middle of the call, so that a kill can fall on either side of it.
    time.sleep(BACKEND_SECONDS / 2)
    with context.tools.open("a") as ledger:
        ledger.write(f"{approved.payload.order}\n")
    time.sleep(BACKEND_SECONDS / 2)
    return approved.payload


def receipt(refund: Refund) -> str:
    return f"Refunded {refund.order}."


class SlowModel:
    def route(self, situation: Situation) -> Routing:
        time.sleep(MODEL_SECONDS)
        verb, _, rest = situation.message.partition(" ")
        command = Start("refund", {"order": rest}) if verb == "refund" else SetSlot("reason", rest)
        return Routing([command])


def work(db: str, ledger: Path) -> None:
    """One server. It prints its port when it is ready."""
    flow = Workflow("refund", use_when="Refunds.", examples=["refund"])
    order = flow.read(look_up, flow.ask("order", str, "Which order?"))
    confirmed = flow.confirm(
        flow.step(draft, order, flow.ask("reason", str, "Why?")), show=describe
    )
    flow.reply(receipt, flow.write(pay, flow.approve(confirmed, role="supervisor")))
    listener = listen("127.0.0.1", 0)
    with Assistant([flow], tools=ledger, db=db, model=SlowModel()) as assistant:
        app, port = create_app(assistant, secret=SECRET), listener.getsockname()[1]
        Server(app, on_ready=lambda: print(port, flush=True), verbose=False).run([listener])


@dataclass
class Tally:
    times: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    retried: list[str] = field(default_factory=list)
    refunded: list[str] = field(default_factory=list)
    in_doubt: dict[str, bool] = field(default_factory=dict)
    """The orders whose write was cut off, and whether the ledger showed it."""
    faults: list[str] = field(default_factory=list)


class Client:
    """One customer, and the supervisor who looks after them."""

    def __init__(self, name: str, ports: list[int], ledger: Path, tally: Tally) -> None:
        self.name, self.ledger, self.tally = name, ledger, tally
        self.servers = [http.client.HTTPConnection("127.0.0.1", p, timeout=PATIENCE) for p in ports]
        self.customer = mint_token(SECRET, name)
        self.staff = mint_token(SECRET, f"lead-{name}", roles=["supervisor"])
        self.messages, self.seen = f"conversations/{name}/messages", 0
        self.said: list[str] = []

    def call(self, kind: str, token: str, path: str, body: object = None) -> Any:
        """Timed from the first attempt to the answer."""
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        began, attempts = time.perf_counter(), 0
        while time.perf_counter() - began < PATIENCE:
            attempts += 1
            try:
                self.servers[0].request(method, f"/api/v1/{path}", content, headers)
                response = self.servers[0].getresponse()
                answer = json.load(response)
            except (OSError, http.client.HTTPException):
                self.servers[0].close()
                self.servers.reverse()
                continue
            if response.status in (429, 503):
                time.sleep(int(response.headers["Retry-After"]))
                continue
            if response.status != 200:
                raise RuntimeError(f"{path}: {answer}")
            self.tally.times[kind].append(time.perf_counter() - began)
            if attempts > 1:
                self.tally.retried.append(kind)
            return answer
        raise TimeoutError(path)

    def refund(self, order: str, think: float) -> None:
        def pause() -> None:
            time.sleep(random.uniform(0, 2 * think))

        for text in (f"refund {order}", f"because {order} is late"):
            pause()
            turn = self.call("message", self.customer, self.messages, self.message(text))
        pause()
        yes = {"approve": True}
        turn = self.call("confirm", self.customer, f"requests/{turn['waiting']['id']}/decide", yes)
        self.call("inbox", self.staff, "requests?limit=20")
        turn = self.call("approve", self.staff, f"requests/{turn['pending'][0]['id']}/decide", yes)
        if turn["pending"]:
            # The kill fell inside this write. Staff look at the backend, as they would have to.
            happened = self.tally.in_doubt[order] = order in self.ledger.read_text().split()
            path = f"requests/{turn['pending'][0]['id']}/resolve"
            self.call("resolve", self.staff, path, {"happened": happened})
        page = self.call("receipt", self.customer, f"{self.messages}?after={self.seen}&wait=30")
        self.seen = page["items"][-1]["seq"]
        self.tally.refunded.append(order)

    def message(self, text: str) -> dict[str, str]:
        self.said.append(text)
        return {"text": text, "message_id": f"m{len(self.said)}"}

    def converse(self, refunds: int, think: float) -> None:
        for number in range(refunds):
            self.refund(f"{self.name}-{number}", think)

    def audit(self) -> None:
        """Every message is in the transcript once and in order, and so is every receipt."""
        lines, after = [], "0"
        while after:
            page = self.call("audit", self.customer, f"{self.messages}?limit=200&after={after}")
            lines, after = lines + page["items"], page["next"]
        if [line["text"] for line in lines if line["role"] == "user"] != self.said:
            self.tally.faults.append(f"{self.name}: a message is lost or repeated")
        texts = Counter(line["text"] for line in lines)
        for order in (text.split()[1] for text in self.said if text.startswith("refund")):
            if texts[f"Refunded {order}."] != (order not in self.tally.in_doubt):
                self.tally.faults.append(f"{order}: its receipt is lost or repeated")


def report(alone: Tally, crowd: Tally, seconds: float, paid: Counter[str]) -> None:
    turns = sum(len(crowd.times[kind]) for kind in ("message", "confirm", "approve", "resolve"))
    print(f"{turns} turns in {seconds:.1f} s: {turns / seconds:.0f} turns a second\n")
    print(f"{'call':10}{'count':>7}{'p50 ms':>9}{'p99 ms':>9}{'alone':>9}{'p50/alone':>11}")
    for kind in ("message", "confirm", "approve", "inbox", "receipt"):
        times, base = crowd.times[kind], statistics.median(alone.times[kind])
        cuts = statistics.quantiles(times, n=100, method="inclusive")
        figures = "".join(f"{1000 * value:9.0f}" for value in (cuts[49], cuts[98], base))
        print(f"{kind:10}{len(times):7}{figures}{cuts[49] / base:11.1f}")
    for order in crowd.refunded:
        if paid[order] != crowd.in_doubt.get(order, True):
            crowd.faults.append(f"{order}: paid {paid[order]} times")
    doubts = list(crowd.in_doubt.values())
    print(f"\nCalls repeated: {dict(Counter(crowd.retried))}")
    print(f"Writes cut off, and left to staff: {len(doubts)}, of which {sum(doubts)} had been made")
    print(f"Refunds: {len(crowd.refunded)}. Lost or repeated: {len(crowd.faults)}")
    print(*crowd.faults, sep="\n", end="\n" * bool(crowd.faults))


def measure(conversations: int, refunds: int, think: float) -> bool:
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from tests.support.postgres import Cluster

    with ExitStack() as stack:
        db = stack.enter_context(Cluster(fsync=True)).new_database()
        ledger = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "ledger"
        command = [sys.executable, __file__, "--work", db, str(ledger)]
        workers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
        for worker in workers:
            stack.enter_context(worker)
            stack.callback(worker.kill)
        ports = [int(worker.stdout.readline()) for worker in workers if worker.stdout]

        def clients(prefix: str, count: int, tally: Tally) -> list[Client]:
            made = [
                Client(f"{prefix}{n}", ports[:: (-1) ** n], ledger, tally) for n in range(count)
            ]
            for server in (server for client in made for server in client.servers):
                stack.enter_context(closing(server))
            return made

        alone, crowd, over = Tally(), Tally(), threading.Event()
        for client in clients("alone", 2, alone):
            client.converse(4, 0)

        def kill_halfway() -> None:
            while len(crowd.times["approve"]) < conversations * refunds / 2 and not over.wait(0.01):
                pass
            workers[0].kill()

        everyone = clients("c", conversations, crowd)
        pool = stack.enter_context(ThreadPoolExecutor(conversations + 1))
        stack.callback(over.set)
        pool.submit(kill_halfway)
        began = time.perf_counter()
        list(pool.map(lambda client: client.converse(refunds, think), everyone))
        seconds, retried = time.perf_counter() - began, list(crowd.retried)
        list(pool.map(Client.audit, everyone))
        crowd.retried = retried
        report(alone, crowd, seconds, Counter(ledger.read_text().split()))
    return not crowd.faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--conversations", type=int, default=200)
    parser.add_argument("--refunds", type=int, default=5, help="in each conversation")
    parser.add_argument("--think", type=float, default=0, help="a customer's mean pause, seconds")
    parser.add_argument("--work", nargs=2, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.work:
        work(given.work[0], Path(given.work[1]))
    else:
        sys.exit(not measure(given.conversations, given.refunds, given.think))


if __name__ == "__main__":
    main()
