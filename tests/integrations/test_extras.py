"""The core needs none of the agents' SDKs, and a missing one is named with its extra."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

WITHOUT_EXTRAS = "import sys; sys.modules.update(mcp=None, mcp_types=None, langchain=None)\n"
SERVER = """
from fastapi.testclient import TestClient
from gatewright import Assistant
from gatewright.server import create_app, mint_token
assistant, secret = Assistant([], db="state.db", model="embedded"), "s" * 32
client = TestClient(create_app(assistant, secret=secret))
client.headers["Authorization"] = "Bearer " + mint_token(secret, "ann")
assert client.get("/api/v1/workflows").status_code == 200
"""


@pytest.fixture
def python(tmp_path):
    def run(code, *arguments):
        command = [sys.executable, "-c", code, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_the_core_imports_no_adapter_and_no_sdk(python):
    done = python(f"{SERVER}\nimport sys, gatewright.cli, gatewright.testing\nprint(*sys.modules)")
    loaded = done.stdout.split()
    assert "gatewright.server" in loaded, done.stderr
    adapters = {f"gatewright.integrations.{name}" for name in ("mcp", "langgraph")}
    assert {"mcp", "langchain", *adapters}.isdisjoint(loaded)


def test_without_its_extra_mcp_says_what_to_install(python):
    imported = python(f"{WITHOUT_EXTRAS}import gatewright.integrations.mcp")
    assert "gatewright[mcp]" in imported.stderr.splitlines()[-1]
    command = python(f"{WITHOUT_EXTRAS}from gatewright.cli import main; main()", "mcp", "-u", "ann")
    assert command.stderr == "Error: MCP needs its extra: pip install 'gatewright[mcp]'.\n"
    served = python(f"{WITHOUT_EXTRAS}{SERVER}print(client.post('/api/v1/mcp').text)")
    assert "gatewright[mcp]" in served.stdout


def test_the_langgraph_adapter_needs_only_the_core(python):
    code = """
from gatewright import Assistant
from gatewright.integrations.langgraph import as_graph, as_tools
assistant = Assistant([], db="state.db", model="embedded")
print(as_graph(assistant).name, len(as_tools(assistant)))
"""
    assert python(WITHOUT_EXTRAS + code).stdout == "gatewright 2\n"
