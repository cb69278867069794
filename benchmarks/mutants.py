"""Whether `review --fail-on risky` fails on every random edit that lets more through.

python -m benchmarks.mutants [--seed N] [--expenses N] [--staff-desk N] [--order-desk N]
"""

import argparse
import json
import sys
from collections import Counter

from tests.review.mutation.trials import bench

COUNTS = {"expenses": 170, "staff_desk": 90, "order_desk": 40}


def measure(name: str, count: int, seed: int) -> Counter[str]:
    tally: Counter[str] = Counter(mutants=0, dangerous=0, missed=0, harmless_failed=0)
    with bench(name) as project:
        for verdict in project.harmless():
            tally.update(harmless=1, harmless_failed=int(verdict["fails"]))
        for verdict in project.mutants(count, seed):
            dangerous, fails = bool(verdict["dangers"]), verdict["fails"]
            weakened = any(level == "weakened" for level, *_ in verdict["changes"])
            tally.update(
                mutants=1,
                failed=int(fails),
                dangerous=int(dangerous),
                dangerous_called_weakened=int(dangerous and weakened),
                missed=int(dangerous and not fails),
            )
            mark = (
                ("caught" if fails else "MISSED") if dangerous else "fails" if fails else "passes"
            )
            print(name, mark, verdict["edit"], file=sys.stderr)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2027)
    for name, count in COUNTS.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=int, default=count)
    given = vars(parser.parse_args())
    tallies = {name: measure(name, given[name], given["seed"]) for name in COUNTS if given[name]}
    print(json.dumps(tallies, indent=2))
    sys.exit(any(tally["missed"] or tally["harmless_failed"] for tally in tallies.values()))


if __name__ == "__main__":
    main()
