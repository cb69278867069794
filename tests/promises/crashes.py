"""A payment or an exchange, struck at each commit and on each side of each write."""

import os
import signal
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import workflows
from gatewright import Assistant, GatewrightError, Refusal
from gatewright.graph.table import Effect
from tests.promises.ledger import FileBank, Lines, Shrugs, bank_assistant
from tests.promises.processes import context
from tests.support.warehouse import Warehouse, exchange_flow
from tools.shop import SqliteShop


class AtTheBank:
    """Neither its payment nor its mail is idempotent."""

    user, workflow, slots = "ann", "pay", {"bill": "B-2", "note": "rent"}
    assistant = staticmethod(bank_assistant)

    @staticmethod
    def sent(folder):
        bank = FileBank(folder)
        return len(bank.paid), len(bank.mails.read())


class AtTheShop:
    """Its refund honours the idempotency key."""

    user, workflow, slots = "demo", "refund", {"order_id": "ORD-20000001", "reason": "slow"}

    @staticmethod
    def assistant(db, folder):
        return workflows.assistant(db=db, tools=SqliteShop(folder / "shop.db"), model=Shrugs())

    @staticmethod
    def sent(folder):
        shop = SqliteShop(folder / "shop.db")
        payments = shop.order("demo", "ORD-20000001").payment_history
        shop.close()
        return sum(payment.transaction_type == "refund" for payment in payments), 0


class AtTheWarehouse:
    """Three writes, all or none. Neither they nor their undos are idempotent."""

    user, workflow, slots = "ann", "exchange", {"order": "A"}
    courier = None

    @classmethod
    def assistant(cls, db, folder):
        tools = Warehouse(done=Lines(folder / "done"), answers={"ship": [cls.courier] * 9})
        return Assistant([exchange_flow()], tools=tools, db=db, model=Shrugs())


class WithNoCourier(AtTheWarehouse):
    courier = Refusal("closed", "The courier is closed.")


@dataclass
class Outcome:
    point: str
    after_recovery: str
    """What there is before anyone repeats a call: nothing, request, unknown_outcome or receipt."""
    writes_after_recovery: int
    at_the_end: str
    writes: int
    follow_ups: int


def _talk(scene, assistant, id):
    """The three calls, each safe to repeat."""
    assistant.start(id, scene.workflow, scene.slots, user=scene.user, message_id="ask")
    assistant.send(id, "yes", user=scene.user, message_id="agree")
    for approval in assistant.pending(kind="approval", conversation=id):
        assistant.decide(approval.id, approve=True, actor="lead", roles=["supervisor"])


def _talk_until_struck(scene, db, folder, id, number, strike):
    """Calls `strike` at the point with this number, having written the point's name down."""
    points = count()

    def reach(point):
        if next(points) == number:
            (folder / "point").write_text(point)
            strike()

    def around(name, work):
        reach(f"before {name}")
        result = work()
        reach(f"after {name}")
        return result

    with scene.assistant(db, folder) as assistant:
        services = assistant._services
        commit, call = services.store.commit, services.call
        nodes = assistant.workflows[scene.workflow].nodes.values()
        effects = {node.function: node.id for node in nodes if isinstance(node, Effect)}
        services.store.commit = lambda changes: around(
            f"commit {changes.conversation.revision}", lambda: commit(changes)
        )
        services.call = lambda function, *arguments: (
            around(effects[function], lambda: call(function, *arguments))
            if function in effects
            else call(function, *arguments)
        )
        _talk(scene, assistant, id)


def _kill_this_process():
    os.kill(os.getpid(), signal.SIGKILL)


def killed(scene, db, folder, id, number):
    arguments = (scene, db, folder, id, number, _kill_this_process)
    process = context.Process(target=_talk_until_struck, args=arguments)
    process.start()
    process.join()
    assert process.exitcode == (-signal.SIGKILL if (folder / "point").exists() else 0)


def restarting(cluster):
    def strike(scene, db, folder, id, number):
        with suppress(GatewrightError):
            _talk_until_struck(scene, db, folder, id, number, cluster.restart)

    return strike


def _standing(assistant, id):
    if staff := assistant.pending(conversation=id):
        return "unknown_outcome" if staff[0].kind == "unknown_outcome" else "request"
    if assistant.waiting(id):
        return "request"
    ended = [event.data["outcome"] for event in assistant.history(id) if event.kind == "run_ended"]
    return "receipt" if ended == ["finished"] else ", ".join(ended) or "nothing"


def at_every_point(scene, db, root, strike):
    """Strike once at each point, recover, and repeat the calls as a client would."""
    outcomes = []
    for number in count():
        folder = Path(root, id := f"{scene.__name__}-{number}")
        folder.mkdir(parents=True)
        strike(scene, db, folder, id, number)
        if not (folder / "point").exists():
            return outcomes
        with scene.assistant(db, folder) as assistant:
            assistant.recover()
            first = _standing(assistant, id), scene.sent(folder)[0]
            _talk(scene, assistant, id)
            last = _standing(assistant, id), *scene.sent(folder)
            outcomes.append(Outcome((folder / "point").read_text(), *first, *last))
            # The next trial pays the same bill, which an unknown outcome would block.
            for unknown in assistant.pending(kind="unknown_outcome"):
                assistant.resolve(unknown.id, happened=True, actor="lead", roles=["supervisor"])


@dataclass
class BlockOutcome:
    point: str
    with_staff: bool
    """Whether recovery alone could not finish it."""
    done: list[str]
    """What the warehouse did in all, once staff had said truly what they found there."""
    ended_as: list[str]
    left_open: list[str]


def block_at_every_point(scene, db, root, strike, stride=1):
    """Strike, recover, repeat the calls, and resolve what is unknown by the warehouse's record."""
    results = {"reserve": {"number": 7}, "charge": "CH-1", "ship": "PARCEL-7"}
    outcomes = []
    for number in count(0, stride):
        folder = Path(root, id := f"{scene.__name__}-{number}")
        folder.mkdir(parents=True)
        strike(scene, db, folder, id, number)
        if not (folder / "point").exists():
            return outcomes
        done = Lines(folder / "done")
        with scene.assistant(db, folder) as assistant:
            assistant.recover()
            _talk(scene, assistant, id)
            for unknown in (unknowns := assistant.pending(conversation=id)):
                happened = unknown.node in done.read()
                found = {"result": results.get(unknown.node)} if happened else {}
                staff = {"actor": "lead", "roles": ["supervisor"]}
                assistant.resolve(unknown.id, happened=happened, **staff, **found)
            stored = assistant.export(id)
        ends = [e["data"]["status"] for e in stored["events"] if e["kind"] == "block_ended"]
        rows = [*stored["journal"], *stored["requests"]]
        left = [row["status"] for row in rows if row["status"] in ("running", "unknown", "open")]
        point = (folder / "point").read_text()
        outcomes.append(BlockOutcome(point, bool(unknowns), done.read(), ends, left))


def is_all_or_none(outcome):
    """Nothing twice, nothing left open, and the block's last event tells the truth."""
    undone = ([], ["reserve", "release"], ["reserve", "charge", "refund", "release"])
    whole = {"done": (["reserve", "charge", "ship"],), "undone": undone}
    ended = len(outcome.ended_as) == 1 and not outcome.left_open
    return ended and outcome.done in whole[outcome.ended_as[0]]
