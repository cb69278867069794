import subprocess
import sys

import pytest

STAFF = ("--actor", "lead", "--role", "supervisor")


@pytest.mark.parametrize(
    ("opening", "yes"),
    [("帮我退掉昨天那个订单\n不想要了\n", "确认"), ("refund yesterday's order\ntoo slow\n", "YES")],
)
def test_chat_takes_up_a_paused_refund_and_pays_once(terminal, opening, yes):
    shown = terminal.run("chat", typing=opening)
    assert "ORD-12345678" in shown and "299.00" in shown
    assert terminal.refunds("ORD-12345678") == []
    assert "┌─" in terminal.run("chat", typing=f"\ufeff{yes}\r\n\r\n{yes}\n")
    assert terminal.refunds("ORD-12345678") == [299]


def test_two_requests_get_two_confirmations_and_the_refund_waits_for_approve(terminal, db):
    terminal.environment["GATEWRIGHT_DB"] = db
    both = (
        "Change the address on ORD-12345678 to 12 Oak Street, Denver, CO 80218, "
        "and refund ORD-20000001"
    )
    shown = terminal.run("chat", "--trace", typing=f"{both}\nyes\ntoo slow\nyes\n")
    assert shown.count("┌─") == 2 and "waits at unshipped.approve_supervisor" in shown
    assert terminal.refunds("ORD-20000001") == []

    (approval,) = terminal.json("pending")
    assert "role supervisor" in terminal.run("approve", approval["id"], "--actor", "lead", exits=1)
    assert len(terminal.json("approve", approval["id"], *STAFF)["writes"]) == 1
    assert terminal.refunds("ORD-20000001") == [800]
    assert "closed" in terminal.run("reject", approval["id"], *STAFF, exits=1)
    assert "by=lead" in terminal.run("history")


def test_staff_text_reaches_the_terminal_as_text(terminal):
    markup = "[bold]no[/bold] \x1b[2J"
    (handover,) = terminal.json("send", "I want to talk to a person", "-c", "c1")["pending"]
    assert handover["id"] in terminal.run("pending", "--kind", "Handover")
    terminal.run("answer", handover["id"], markup, *STAFF)
    history = terminal.run("history", "c1")
    assert "[bold]no[/bold] \\x1b[2J" in history and "\x1b" not in history
    assert markup in [event["data"].get("text") for event in terminal.json("history", "c1")]


def test_a_conversation_is_counted_exported_and_erased(terminal):
    terminal.run("chat", "-c", "c1", typing="refund ORD-12345678\nnever mind\n")
    stats = terminal.json("stats")
    assert stats["drop_outs"] == {"refund: unshipped.reason": 1}
    assert "cancel_order" in stats["never_chosen"]
    assert '"user": "demo"' in terminal.run("export", "c1")
    assert terminal.json("prune", "--days", 1) == {"erased": 0}
    assert terminal.json("recover") == []
    terminal.run("erase", "c1")
    assert "no such conversation" in terminal.run("history", "c1", exits=1)


def test_the_demo_runs_anywhere_and_resets_only_its_own_files(terminal, tmp_path):
    del terminal.environment["SHOP_DB"], terminal.environment["GATEWRIGHT_DB"]
    refund = "refund ORD-12345678\ntoo slow\nyes\n"
    first = terminal.run("chat", "--demo", typing=refund, cwd=tmp_path)
    again = terminal.run("chat", "--demo", "--reset", typing=refund, cwd=tmp_path)
    assert first.splitlines()[-2:] == again.splitlines()[-2:] and "refunded" in first
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["pending", "--kind", "urgent"], "must be one of"),
        (["approve", "req_none", *STAFF], "no request req_none"),
        (["resolve", "req_none", *STAFF], "--happened or --not-happened"),
        (["send", " "], "empty"),
        (["send", "hi", "--model", "oracle:1"], "anthropic:"),
        (["pending", "--db", "README.md"], "README.md"),
        (["check", "--project", "docs"], "gatewright init"),
        (["eval", "missing.csv"], "missing.csv"),
    ],
)
def test_an_error_is_one_sentence_or_two(terminal, arguments, words):
    (line,) = terminal.run(*arguments, exits=1).splitlines()
    assert line.startswith("Error: ") and words in line


def test_help_imports_nothing_heavy():
    code = "import sys, gatewright.cli; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"langgraph", "anthropic", "sklearn", "fastapi", "pydantic"}.isdisjoint(modules)
