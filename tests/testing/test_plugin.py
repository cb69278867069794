"""The fixtures and the edge report, in a project of their own."""

import subprocess
import sys

import pytest

PROJECT = {
    "pyproject.toml": """
[tool.gatewright]
assistant = "desk:assistant"
[tool.pytest.ini_options]
addopts = "-p gatewright.testing.plugin"
""",
    "desk.py": """
from gatewright import Assistant, Workflow

flow = Workflow("wave")
flow.confirm(flow.ask("hand", str, "Which hand?"), show=lambda hand: f"Wave {hand}")
flow.reply("Waved.")

def assistant(**settings):
    return Assistant([flow], **settings)
""",
    "test_desk.py": """
import pytest
from gatewright.routing import Start

def test_yes(dialogue, router):
    router.on("wave left", Start("wave", {"hand": "left"}))
    dialogue.says("wave left").sees("Wave left").confirms().sees("Waved.")

def test_expiry(dialogue, clock):
    dialogue.starts("wave").is_asked("hand")
    clock.advance(days=2)
    dialogue.says("yes").sees("expired")

def test_a_failure_shows_the_transcript(dialogue):
    with pytest.raises(AssertionError, match="assistant: Which hand"):
        dialogue.starts("wave").confirms()

def test_an_unscripted_message_fails(dialogue, router):
    with pytest.raises(AssertionError, match="no script"):
        dialogue.says("surprise")
""",
}


@pytest.mark.parametrize(
    ("options", "status"), [(["--edges=report"], 0), (["--edges=require", "-n2"], 1)]
)
def test_the_report_names_the_edges_that_no_test_took(tmp_path, options, status):
    for name, text in PROJECT.items():
        (tmp_path / name).write_text(text)
    command = [sys.executable, "-m", "pytest", *options]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "4 passed" in ran.stdout, ran.stdout
    assert "edges taken: 3 of 5" in ran.stdout
    assert "wave: confirm --no--> __declined__" in ran.stdout
    assert ran.returncode == status
