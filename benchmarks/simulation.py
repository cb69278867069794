"""The whole-system simulation, for many steps.

    python -m benchmarks.simulation [--steps N] [--seed FIRST] [--postgres] [--revert NAME]

It plays one history for each seed from FIRST on. A violation is printed with its shortest history.
"""

import argparse
import logging
import sys
from collections import Counter
from contextlib import ExitStack
from functools import partial

from tests.simulation.databases import postgres_database, sqlite_file
from tests.simulation.reverts import REVERTS, reverted
from tests.simulation.runner import STEPS, check
from tests.support.postgres import Cluster


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--stop-after", type=int, default=5, help="violations")
    parser.add_argument("--revert", choices=REVERTS, help="take this safeguard out first")
    options = parser.parse_args()
    # The failures that the simulation causes are logged, and would bury its own output.
    logging.disable(logging.CRITICAL)
    seen, histories, violations = Counter[str](), 0, 0
    with ExitStack() as stack:
        databases = sqlite_file
        if options.revert:
            stack.enter_context(reverted(options.revert))
        if options.postgres:
            databases = partial(postgres_database, stack.enter_context(Cluster()))
        while histories * STEPS < options.steps and violations < options.stop_after:
            try:
                seen += check(options.seed + histories, databases)
            except AssertionError as violation:
                violations += 1
                print(violation, flush=True)
            histories += 1
            if histories % 100 == 0:
                print(f"{histories * STEPS} steps so far", file=sys.stderr)
    print(f"{histories * STEPS} steps in {histories} histories, {violations} violations")
    print(", ".join(f"{name} {count}" for name, count in sorted(seen.items())))
    sys.exit(violations > 0)


if __name__ == "__main__":
    main()
