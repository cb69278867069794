"""A script starts a run, and staff amend it and vote, each in a process of their own."""

PROJECT = """
from gatewright import Assistant
from tests.promises.test_approvals import OFFERS_LESS, paying
from tests.support.bank import Bank


def build(**options):
    return Assistant([paying({**OFFERS_LESS, "count": 2})], tools=Bank(), **options)
"""


def test_start_amend_and_vote(terminal, tmp_path, pytestconfig):
    (tmp_path / "bills.py").write_text(PROJECT, "utf-8")
    (tmp_path / "pyproject.toml").write_text('[tool.gatewright]\nassistant = "bills:build"\n')
    terminal.environment["PYTHONPATH"] = str(pytestconfig.rootpath)

    def call(*arguments):
        return terminal.json(*arguments, "--project", tmp_path)

    start = ("start", "pay", "-c", "job", "--user", "ann")
    assert "needs these slots too: bill" in terminal.run(*start, cwd=tmp_path, exits=1)
    card = call(*start, "--slot", "bill=B-2")["waiting"]
    (request,) = call("approve", card["id"], "--actor", "ann")["pending"]
    as_lead = ("--role", "lead", "--actor")
    card = call("approve", request["id"], "--amend", "amount=300", *as_lead, "sue")["waiting"]
    (request,) = call("approve", card["id"], "--actor", "ann")["pending"]
    assert "needs 2 people, approved by sue" in terminal.run("pending", cwd=tmp_path)
    assert call("approve", request["id"], *as_lead, "bob")["replies"] == ["Paid 300 for B-2."]
