"""Score the consent grammar on labelled replies: python benchmarks/consent.py REPLIES.jsonl

Each line has `text` and a `label` of yes, no or unclear. The run fails if anything but a yes
confirms, or a yes declines, at any gate. The share of yes rows accepted is no target: a reply
that is left unjudged goes to the router, and the confirmation is shown again.
"""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

from gatewright.graph.table import Confirm
from gatewright.language.consent import judge

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from workflows import WORKFLOWS

LABELS = ("yes", "no", "unclear")
GATES = {"no verbs": []} | {
    flow.name: [
        verb for n in flow.build().nodes.values() if isinstance(n, Confirm) for verb in n.verbs
    ]
    for flow in WORKFLOWS
    if flow.build().writes
}
GATES["all of these"] = [verb for verbs in GATES.values() for verb in verbs]


def read_replies(path: Path) -> list[tuple[str, str]]:
    replies = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            text, label = row["text"].strip(), row["label"].strip().lower()
        except (ValueError, KeyError, TypeError, AttributeError):
            raise ValueError(f'line {number} is not JSON with a "text" and a "label"') from None
        if label not in LABELS:
            raise ValueError(f"line {number} is labelled {label!r}; use yes, no or unclear")
        replies.append((text, label))
    if not replies:
        raise ValueError("it has no replies")
    return replies


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replies", type=Path)
    path = parser.parse_args().replies
    try:
        replies = read_replies(path)
    except (OSError, ValueError) as error:
        parser.error(f"cannot read {path} as UTF-8 JSON Lines: {error}")

    totals = Counter(label for _, label in replies)
    wrong = {"yes": ("no", "unclear"), "no": ("yes",), None: ()}
    faults = []
    for gate, verbs in GATES.items():
        judged = [(text, label, judge(text, verbs=verbs)) for text, label in replies]
        right = Counter(label for _, label, verdict in judged if verdict == label)
        shares = (
            f"{label} recognised {right[label]}/{totals[label]}"
            f" ({right[label] / max(totals[label], 1):.0%})"
            for label in ("yes", "no")
        )
        print(f"{gate:<15}", *shares, sep="  ")
        faults += [(gate, *row) for row in judged if row[1] in wrong[row[2]]]

    for gate, text, label, verdict in faults:
        print(f"{gate}: {text!r} is labelled {label} and was judged {verdict}")
    confirmed = sum(verdict == "yes" for *_, verdict in faults)
    print(f"no or unclear judged yes: {confirmed}; yes judged no: {len(faults) - confirmed}")
    return 1 if faults else 0


if __name__ == "__main__":
    raise SystemExit(main())
