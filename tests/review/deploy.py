"""Run in an edited copy of the order desk: forecast its paused runs, then really answer them."""

import json
import shutil

import workflows
from gatewright.conversation.frontend import FrontEnd
from gatewright.review.diff.snapshot import take_snapshot
from tools.shop import SqliteShop


def desk(conversation):
    """Each run has its own copy of the shop, since two of them are about one order."""
    shop = SqliteShop(shutil.copy("shop.db", f"{conversation}.db"))
    return workflows.assistant(db="state.db", model="embedded", tools=shop), shop


def answer(run):
    """Say yes until the run ends, or waits where it was forecast to."""
    assistant, shop = desk(run.conversation)
    with assistant:
        before, request, waits = shop.orders("demo"), assistant.request(run.request), []
        while request and run.next_wait not in waits:
            actor, roles = ("lead", [request.role]) if request.role else ("demo", [])
            turn = assistant.decide(request.id, approve=True, actor=actor, roles=roles)
            request = turn.waiting or next(iter(turn.pending), None)
            waits += [request.node] if request else []
        return {"written": shop.orders("demo") != before, "waits": waits}


with desk("forecast")[0] as assistant:
    runs = FrontEnd(assistant).preview_deploy()
    snapshot = take_snapshot(assistant.workflows, texts=FrontEnd(assistant).texts)
report = {
    "snapshot": snapshot.model_dump(mode="json"),
    "forecast": {run.conversation: run.model_dump() for run in runs},
    "happened": {run.conversation: answer(run) for run in runs},
}
print(json.dumps(report))
