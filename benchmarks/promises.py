"""The races and crashes of the test suite, at their full counts, on SQLite and PostgreSQL.

python -m benchmarks.promises [--trials N]
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

from tests.promises import crashes, races
from tests.support.postgres import Cluster


def tally(outcomes: list[crashes.Outcome]) -> dict[str, object]:
    return {
        "points": len(outcomes),
        "most_writes": max(outcome.writes for outcome in outcomes),
        "ended_as": Counter(outcome.at_the_end for outcome in outcomes),
    }


def measure(db: str, folder: Path, trials: int, cluster: Cluster | None) -> dict[str, object]:
    split = races.approve_against_reject(db, folder / "split", trials)
    told, kept = races.eighty_messages_at_once(db, folder / "flood", busy_timeout=30)
    figures: dict[str, object] = {
        "writes_per_request": Counter(races.one_request_decided_by_all(db, folder / "a", trials)),
        "winners_status_writes": Counter(" ".join(map(str, outcome)) for outcome in split),
        "writes_per_bill": Counter(races.conversations_paying_one_bill(db, folder / "b", trials)),
        "messages": {**Counter(told.values()), "stored": len(kept)},
    }
    strikes = {"kill": crashes.killed}
    if cluster:
        strikes["restart"] = crashes.restarting(cluster)
    for name, strike in strikes.items():
        for scene in (crashes.AtTheBank, crashes.AtTheShop):
            place = cluster.new_database() if cluster else db
            outcomes = crashes.at_every_point(scene, place, folder / name, strike)
            figures[f"{name} {scene.__name__}"] = tally(outcomes)
        for block in (crashes.AtTheWarehouse, crashes.WithNoCourier):
            place = cluster.new_database() if cluster else db
            ends = crashes.block_at_every_point(block, place, folder / name, strike)
            figures[f"{name} {block.__name__}"] = {
                "points": len(ends),
                "all_or_none": sum(map(crashes.is_all_or_none, ends)),
                "with_staff": sum(end.with_staff for end in ends),
            }
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=100)
    trials = parser.parse_args().trials
    with tempfile.TemporaryDirectory() as name, Cluster(fsync=True) as cluster:
        folder = Path(name)
        figures = {
            "sqlite": measure(str(folder / "state.db"), folder / "sqlite", trials, None),
            "postgresql": measure(cluster.new_database(), folder / "postgresql", trials, cluster),
        }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
