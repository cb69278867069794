"""Score the embedded router on the order desk: python benchmarks/routing.py MESSAGES.jsonl

Each line has `text`, `intent` (a workflow's name, or out_of_scope) and optionally `source`. A row
is right when the first workflow started is its intent. A menu, small talk and shop_policy count
as out of scope. The run fails if a source is under 85%, or if over 2% of the out-of-scope rows
start a workflow that writes.
"""

import argparse
import json
import sys
from collections import defaultdict
from pathlib import Path

from gatewright.routing.contract import Situation, Start
from gatewright.routing.embedded import EmbeddedRouter

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from workflows import WORKFLOWS
from workflows.examples import examples

OUT_OF_SCOPE = "out_of_scope"
LEAST_ACCURACY = 0.85
MOST_STRAY_WRITES = 0.02
TABLES = {flow.name: flow.build() for flow in WORKFLOWS}


def read_rows(path: Path) -> list[tuple[str, str, str]]:
    """Each row's text, intent and source."""
    rows = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            text, intent = row["text"].strip(), row["intent"].strip().lower()
            rows.append((text, intent, row.get("source", "all").strip()))
        except (ValueError, KeyError, TypeError, AttributeError):
            raise ValueError(f'line {number} is not JSON with a "text" and an "intent"') from None
        if intent not in (*TABLES, OUT_OF_SCOPE):
            raise ValueError(f"line {number} is labelled {intent!r}, which names no workflow")
    if not rows:
        raise ValueError("it has no messages")
    return rows


def score(rows: list[tuple[str, str, str]]) -> tuple[dict[str, list[bool]], list[bool]]:
    """By source, which rows were right; and which out-of-scope rows started a write."""
    router, offered = EmbeddedRouter(examples(OUT_OF_SCOPE)), list(TABLES.values())
    right, stray = defaultdict(list), []
    for text, intent, source in rows:
        commands = router.route(Situation(text, offered)).commands
        started = [command.workflow for command in commands if isinstance(command, Start)]
        first = started[0] if started else OUT_OF_SCOPE
        outside = (OUT_OF_SCOPE, "shop_policy")
        right[source].append(first in outside if intent in outside else first == intent)
        if intent in outside:
            stray.append(any(TABLES[name].writes for name in started))
    return right, stray


def share(results: list[bool]) -> float:
    return sum(results) / max(len(results), 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("messages", type=Path)
    parser.add_argument("--half", choices=["odd", "even"], help="score only these rows")
    arguments = parser.parse_args()
    try:
        rows = read_rows(arguments.messages)
    except (OSError, ValueError) as error:
        parser.error(f"cannot read {arguments.messages} as UTF-8 JSON Lines: {error}")
    if arguments.half:
        rows = rows[arguments.half == "even" :: 2]

    right, stray = score(rows)
    for source, results in sorted(right.items()):
        print(f"{source:<20}{sum(results):>5}/{len(results):<5}{share(results):>7.1%}")
    print(f"out of scope, started a write: {sum(stray)}/{len(stray)} ({share(stray):.1%})")
    accurate = all(share(results) >= LEAST_ACCURACY for results in right.values())
    return 0 if accurate and share(stray) <= MOST_STRAY_WRITES else 1


if __name__ == "__main__":
    raise SystemExit(main())
