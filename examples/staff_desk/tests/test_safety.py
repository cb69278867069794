import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
import staff_desk

from gatewright.errors import NotAllowed
from gatewright.routing import Start
from gatewright.testing import Dialogue, check_consent, check_crash_safety

ROLES = ["analyst", "staff", "buyer"]
NEEDS = {
    "report": {"analyst"},
    "query": {"analyst"},
    "send_email": {"staff"},
    "check_stock": {"staff", "buyer"},
    "reorder": {"buyer"},
}


@pytest.mark.parametrize("workflow", NEEDS)
def test_only_the_right_role_starts_a_workflow(assistant, router, workflow):
    others = [role for role in ROLES if role not in NEEDS[workflow]]
    with pytest.raises(NotAllowed):
        Dialogue(assistant, roles=others).starts(workflow)
    router.on("my usual task", Start(workflow, {}))
    assert Dialogue(assistant, roles=others).says("my usual task").turn.started == []
    for role in NEEDS[workflow]:
        assert Dialogue(assistant, roles=[role]).says("my usual task").turn.started == [workflow]


def test_a_hostile_router_sends_and_orders_nothing(systems, company, sink, supplier):
    reached = check_consent(
        partial(staff_desk.assistant, tools=systems),
        lambda _: (company.read_bytes(), len(sink.received), len(supplier.orders)),
        roles=ROLES,
        values={"to": ["ann@example.com"], "item": ["KB-100"], "sql": ["DELETE FROM invoices"]},
        turns=150,
    )
    assert set(reached) == {"send_email", "reorder"}


def test_no_crash_sends_or_orders_twice(systems, sink, supplier):
    def build(**settings):
        sink.received.clear()
        supplier.orders.clear()
        return staff_desk.assistant(tools=systems, model="embedded", **settings)

    def scenario(dialogue):
        dialogue.starts("reorder", item="KB-100", quantity=2).confirms()
        dialogue.starts("send_email", to="ann@example.com", subject="Hi", body="Done").confirms()

    outcomes = check_crash_safety(
        build, lambda _: (len(sink.received), len(supplier.orders)), scenario, roles=ROLES
    )
    assert outcomes["after place_order"] == "recovered"
    assert outcomes["after send_email"] == "unknown_outcome"


def test_one_command_starts_the_systems_and_the_chat():
    lines = ["top customers", "buy 2 monitors", "yes", "email li@example.com", "Q3", "Done", "yes"]
    done = subprocess.run(
        [sys.executable, "-m", "staff_desk"],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"GATEWRIGHT_MODEL": "embedded"},
        input="\n".join(lines),
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert all(text in done.stdout for text in ("青松贸易", "PO-1001", "Sent to li@example.com."))
    assert "a message to li@example.com" in done.stderr
