"""Whole processes, as ratios to `python -c "import langgraph.graph"`, taking turns in one run.

python benchmarks/startup.py [--runs N]
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BASELINE = "import langgraph.graph"
GATEWRIGHT = [sys.executable, "-m", "gatewright"]
COMMANDS = {
    BASELINE: [sys.executable, "-c", BASELINE],
    "--help": [*GATEWRIGHT, "--help"],
    "pending": [*GATEWRIGHT, "pending"],
    "send": [*GATEWRIGHT, "send", "refund yesterday's order", "--new", "--model", "embedded"],
}


def run(command: list[str], environment: dict[str, str]) -> tuple[float, float]:
    """Its seconds, and its peak megabytes."""
    began = time.perf_counter()
    root = Path(__file__).parents[1]
    process = subprocess.Popen(command, cwd=root, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, command
    per_megabyte = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return time.perf_counter() - began, usage.ru_maxrss / per_megabyte


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as folder:
        places = {"SHOP_DB": "shop.db", "GATEWRIGHT_DB": "state.db", "XDG_CACHE_HOME": "cache"}
        environment = os.environ | {name: f"{folder}/{path}" for name, path in places.items()}
        found = {"send, fitting the router": [run(COMMANDS["send"], environment)]}
        for _ in range(runs):
            for name, command in COMMANDS.items():
                found.setdefault(name, []).append(run(command, environment))
    seconds = {name: statistics.median(time for time, _ in pairs) for name, pairs in found.items()}
    figures = {
        name: {
            "seconds": round(seconds[name], 2),
            "ratio": round(seconds[name] / seconds[BASELINE], 2),
            "megabytes": round(max(size for _, size in pairs)),
        }
        for name, pairs in found.items()
    }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
