"""Suspending a workflow, and resolving with a result, from the command line."""

import json

import pytest
from typer.testing import CliRunner

from gatewright.cli import app, options
from gatewright.errors import Conflict, InvalidInput
from tests.promises.test_blocks import ALL, exchange
from tests.support.warehouse import exchange_flow

pytestmark = pytest.mark.parametrize("db", ["sqlite"], indirect=True)


@pytest.fixture
def run(desk, monkeypatch):
    """A command in this process, on a new worker with the desk's backend."""
    desk.deploy(exchange_flow())
    monkeypatch.setattr(
        options, "build_assistant", lambda *_: desk.deploy(*desk.flows) or desk.assistant
    )
    monkeypatch.setattr("logging.Logger.addHandler", lambda *_: None)
    return lambda *words: CliRunner().invoke(app, words, catch_exceptions=False).output


def test_suspend_list_and_resume(desk, run):
    assert "is suspended" in run("suspend", "exchange", "--actor", "bo", "--reason", "Miscount.")
    assert "by bo" in run("suspensions") and exchange(desk).writes == []
    assert "c: Sent as PARCEL-7." in run("resume", "exchange", "--actor", "sue")
    assert (run("suspensions"), desk.bank.done) == ("Nothing is suspended.\n", ALL)
    assert json.loads(run("suspensions", "--ended", "--json"))[0]["resumed_by"] == "sue"


def test_resolve_takes_a_result_as_json(desk, run):
    (unknown,) = exchange(desk, reserve=[TimeoutError()]).pending
    command = ("resolve", unknown.id, "--happened", "--actor", "bo", "--role", "supervisor")
    with pytest.raises(InvalidInput, match="double quotes"):
        run(*command, "--result", "H-9")
    assert "Sent as PARCEL-9." in run(*command, "--result", '{"number": 9}')


def test_a_held_run_is_listed_and_ended(desk, run):
    run("suspend", "exchange", "--actor", "bo")
    exchange(desk)
    conversation, id, workflow, status, *_ = run("held").split()
    assert (workflow, status) == ("exchange", "suspended")
    assert "take over" in run("end-run", conversation, id, "--actor", "bo")
    run("resume", "exchange", "--actor", "bo")
    assert (run("held"), desk.bank.done) == ("No run is held up.\n", [])


def test_a_run_with_a_write_in_doubt_is_not_ended(desk, run):
    exchange(desk, reserve=[TimeoutError()])
    (stuck,) = json.loads(run("held", "--json"))
    with pytest.raises(Conflict, match="no known outcome"):
        run("end-run", stuck["conversation"], stuck["run"], "--actor", "bo")
