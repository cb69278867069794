from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from gatewright.server import app_state, create_app
from tests.server.support import SECRET, Caller, Clock, Router, bank_assistant
from tests.support.bank import Bank
from tests.support.browser import LAPTOP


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


@pytest.fixture
def new_tab(browser):
    """Opens a page in a context of its own. A script error, or a policy's refusal, fails."""
    faults = []
    with ExitStack() as stack:

        def open_tab(url, *, viewport=LAPTOP, locale="en-US", beside=None):
            if beside is None:
                context = stack.enter_context(browser.new_context(viewport=viewport, locale=locale))
                context.on("weberror", lambda error: faults.append(error.error))
                context.on("dialog", lambda dialog: faults.append(dialog.message))
                context.on("console", lambda line: "Policy" in line.text and faults.append(line))
            page = (beside.context if beside else context).new_page()
            page.goto(url)
            return page

        yield open_tab
    assert not faults
