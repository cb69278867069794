"""A bank's assistant behind the API, and the ways that tests reach it."""

import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import pytest

from gatewright import Approved, Assistant, Context, Workflow, operation
from gatewright.routing import Greet, Routing, SetSlot, Start
from gatewright.server import mint_token
from gatewright.server.serve import Server, address_of, listen
from tests.support.bank import Payment, look_up_bill, pay_flow

ROOT = Path(__file__).parents[2]
SECRET = "only-for-tests-" + "0" * 32
PATIENCE = 60


class Clock:
    def __init__(self):
        self.now = datetime.now(UTC)

    def __call__(self):
        return self.now


class Router:
    """Starts the workflow that a message names. "slow" stays in the model until it is released."""

    def __init__(self):
        self.release, self.held = threading.Event(), []

    def route(self, situation):
        name, *values = situation.message.split(maxsplit=2)
        if name == "slow":
            self.held.append(situation)
            assert self.release.wait(PATIENCE)
        if name not in ("pay", "person"):
            asked = [SetSlot(run.slot, situation.message) for run in situation.runs if run.slot]
            return Routing(asked or [Greet()])
        return Routing([Start(name, dict(zip(("bill", "note"), values, strict=False)))])


@operation(lookups=[look_up_bill], resource=lambda payment: payment.bill, idempotent=False)
def pay_into_silence(context: Context, approved: Approved[Payment]) -> Payment:
    context.tools.payments.append(approved.payload)
    raise TimeoutError


def bank_assistant(db, bank, *, pay=None, **settings):
    person = Workflow("person", use_when="Asking for a person.", examples=["a person"])
    person.hand_over()
    audit = Workflow("audit", use_when="Auditing.", examples=["audit"], roles=["auditor"])
    audit.reply("The books balance.")
    settings.setdefault("model", Router())
    return Assistant([pay or pay_flow(), person, audit], tools=bank, db=db, **settings)


def bearer(user, *roles):
    return {"Authorization": f"Bearer {mint_token(SECRET, user, roles=roles)}"}


class Caller:
    """One person's calls, by paths below /api/v1."""

    def __init__(self, client, user, *roles):
        self.client, self.headers = client, bearer(user, *roles)

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", params=query, headers=self.headers)

    def post(self, path, **body):
        return self.client.post(f"/api/v1/{path}", json=body, headers=self.headers)

    def items(self, path, **query):
        return ok(self.get(path, **query))["items"]

    def say(self, text, conversation="c1", **more):
        return ok(self.post(f"conversations/{conversation}/messages", text=text, **more))

    def decide(self, request, approve=True, **more):
        return self.post(f"requests/{request['id']}/decide", approve=approve, **more)

    def ask_for_approval(self, conversation="c1"):
        confirmation = self.say("pay B-2 rent", conversation)["waiting"]
        return ok(self.decide(confirmation))["pending"][0]


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response):
    """The status and the code, once the body is seen to have the one shape of every error."""
    body = response.json()
    assert list(body) == ["error"] and list(body["error"]) == ["code", "message"], body
    return response.status_code, body["error"]["code"]


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result


@contextmanager
def listening(app):
    """The address of a real server on a thread."""
    ready = threading.Event()
    server = Server(app, on_ready=ready.set, verbose=False)
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            assert ready.wait(PATIENCE)
            yield address_of(listener)
        finally:
            server.should_exit = True
            thread.join()


def environment(folder, **more):
    """Keeps the demo's secret and data in `folder`."""
    places = {"XDG_DATA_HOME": folder, "GATEWRIGHT_DB": folder / "state.db"}
    places["SHOP_DB"] = folder / "shop.db"
    return os.environ | {name: str(path) for name, path in places.items()} | more


def gatewright(folder, *arguments, **variables):
    command = [sys.executable, "-m", "gatewright", *map(str, arguments)]
    env = environment(folder, **variables)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE)


class Demo:
    """`gatewright serve --demo`, in a process that can be killed and started again."""

    def __init__(self, folder):
        self.folder, self.port = folder, "0"

    def __enter__(self):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "gatewright", "serve", "--demo", "--port", self.port],
            env=environment(self.folder),
            stdout=subprocess.PIPE,
            text=True,
        )
        links = (line.split()[-1] for line in self.process.stdout if "#token=" in line)
        self.customer, self.supervisor = next(links), next(links)
        self.address = self.customer.partition("/#")[0]
        self.port = self.address.rpartition(":")[2]
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()


on_sqlite = pytest.mark.parametrize("db", ["sqlite"], indirect=True)
