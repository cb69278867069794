from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from gatewright.server import app_state, create_app
from tests.server.support import SECRET, Caller, Clock, Router, bank_assistant
from tests.support.bank import Bank


@pytest.fixture(autouse=True)
def quick_chores(monkeypatch):
    for name in ("RECOVERY", "DELIVERY", "WATCH", "TIDY"):
        monkeypatch.setattr(app_state, f"{name}_SECONDS", 0.05)


@pytest.fixture
def bank():
    return Bank()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def router():
    return Router()


@pytest.fixture
def serve(db, bank, clock, router):
    """Starts a worker on the test's database, and returns its client."""
    with ExitStack() as stack:

        def start(pay=None, **options):
            built = bank_assistant(db, bank, pay=pay, model=router, clock=clock)
            assistant = stack.enter_context(built)
            app = create_app(assistant, **{"secret": SECRET, "rate_limit": 0} | options)
            client = stack.enter_context(TestClient(app))
            client.assistant = assistant
            return client

        yield start
        router.release.set()


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture
def ann(client):
    return Caller(client, "ann")


@pytest.fixture
def lead(client):
    return Caller(client, "lead", "supervisor")
