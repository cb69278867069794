import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tools.shop import SqliteShop

ROOT = Path(__file__).parents[2]


class Terminal:
    """Runs `gatewright` as a user does: a new process each time."""

    def __init__(self, folder):
        self.folder = folder
        self.environment = os.environ | {
            "SHOP_DB": str(folder / "shop.db"),
            "GATEWRIGHT_DB": str(folder / "state.db"),
            "XDG_DATA_HOME": str(folder / "data"),
        }

    def run(self, *arguments, typing="", cwd=ROOT, exits=0):
        done = subprocess.run(
            [sys.executable, "-m", "gatewright", *map(str, arguments)],
            input=typing,
            cwd=cwd,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == exits and "Traceback" not in done.stderr, done.stderr
        return done.stderr + done.stdout if exits else done.stdout

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json"))

    def refunds(self, order):
        shop = SqliteShop(self.folder / "shop.db")
        payments = shop.order("demo", order).payment_history
        shop.close()
        return [int(one.amount) for one in payments if one.transaction_type == "refund"]


@pytest.fixture
def terminal(tmp_path):
    return Terminal(tmp_path)
