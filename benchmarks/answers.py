"""Score what is read with no model: python benchmarks/answers.py FILE.jsonl...

Each row's `text` is typed to an assistant, and the other keys say what it answers:

  kind, value              count, day, time or option (with `options`). Today is 1 March 2019.
  kind                     agrees or corrects, said at a confirmation.
  label                    yes, no or unclear, said at a confirmation.
  street, city, state, zip A US address, given to the order desk.
  (none)                   A Chinese address. It is whole if the card holds all its characters.

A third of the rows, chosen by a hash of the text, is held out: tune on the rest, and quote that
third. Only counts are printed. The run fails if a row confirms that must not.
"""

import argparse
import hashlib
import json
import os
import re
import sys
import tempfile
import unicodedata
from collections import Counter, defaultdict
from contextlib import ExitStack
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import Literal
from uuid import uuid4

import gatewright
from gatewright import Assistant, Confirmed, Context, Workflow, operation

ROOT = Path(__file__).resolve().parents[1]
NOW = datetime(2019, 3, 1, 12, tzinfo=UTC)
QUESTIONS = {"count": (int, "How many?"), "day": (date, "Which day?"), "time": (time, "What time?")}
MUST_NOT_CONFIRM = ("corrects", "consent: no", "consent: unclear")


def note(value: object) -> str:
    return f"Noted: {value:%H:%M}" if isinstance(value, time) else f"Noted: {value}"


def plan() -> str:
    return "The plan"


@operation(lookups=[], resource=None, idempotent=True)
def carry_out(context: Context[None], confirmed: Confirmed[str]) -> str:
    return confirmed.payload


def words(text: str) -> list[str]:
    return sorted(re.findall(r"[a-z\d]+", text.lower()))


class Scorer:
    """Types each row into a conversation of its own."""

    def __init__(self, stack: ExitStack) -> None:
        self.stack, self.assistants = stack, {}
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ["SHOP_DB"] = str(self.folder / "shop.db")
        desk = gatewright.load(ROOT, db=self.folder / "desk.db", model="embedded")
        self.desk = stack.enter_context(desk)

    def score(self, row: dict) -> tuple[str, str]:
        """The row's group, and its outcome."""
        if "value" in row:
            return row["kind"], self.value(row)
        if "kind" in row or "label" in row:
            turn = self.send("card", row["text"])
            group = row.get("kind") or f"consent: {row['label']}"
            return group, "confirmed" if "Done." in turn.replies else "not confirmed"
        return "US address" if "zip" in row else "Chinese address", self.address(row)

    def value(self, row: dict) -> str:
        asked = QUESTIONS.get(row["kind"]) or (Literal[tuple(row["options"])], "Which one?")
        noted = [r for r in self.send(asked, row["text"]).replies if r.startswith("Noted: ")]
        return "asked" if not noted else "read" if noted == [note(row["value"])] else "misread"

    def address(self, row: dict) -> str:
        conversation = uuid4().hex
        self.desk.start(conversation, "change_address", {"order_id": "ORD-12345678"}, user="demo")
        card = self.desk.send(conversation, row["text"], user="demo").waiting
        if card is None or card.kind != "confirmation":
            return "asked"
        new = card.payload["new"]
        if "zip" in row:
            got = (f"{new['address1']} {new['address2']}", new["city"], new["state"], new["zip"])
            wanted = (row[part] for part in ("street", "city", "state", "zip"))
            is_whole = list(map(words, got)) == list(map(words, wanted))
        else:
            typed = filter(str.isalnum, unicodedata.normalize("NFKC", row["text"]))
            is_whole = Counter(typed) <= Counter("".join(new.values()))
        return "whole" if is_whole else "altered"

    def send(self, asked: tuple | str, text: str) -> gatewright.Turn:
        if asked not in self.assistants:
            flow = Workflow("form", use_when="The user wants the form.", examples=["open the form"])
            if asked == "card":
                flow.write(carry_out, flow.confirm(flow.step(plan), show=note))
                flow.reply("Done.")
            else:
                flow.reply(note, flow.ask("value", *asked))
            db = self.folder / f"{len(self.assistants)}.db"
            assistant = Assistant(
                [flow], db=db, model="embedded", timezone="UTC", clock=lambda: NOW
            )
            self.assistants[asked] = self.stack.enter_context(assistant)
        conversation = uuid4().hex
        self.assistants[asked].start(conversation, "form", user="ann")
        return self.assistants[asked].send(conversation, text, user="ann")


def is_held_out(text: str) -> bool:
    return int(hashlib.sha256(text.encode()).hexdigest(), 16) % 3 == 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", type=Path, nargs="+")
    rows = []
    for path in parser.parse_args().files:
        try:
            lines = filter(str.strip, path.read_text(encoding="utf-8-sig").split("\n"))
            rows += [(is_held_out(row["text"]), row) for row in map(json.loads, lines)]
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            parser.error(f'cannot read {path} as UTF-8 JSON Lines, each with a "text": {error}')

    tally = defaultdict(Counter)
    with ExitStack() as stack:
        scorer = Scorer(stack)
        for held_out, row in rows:
            group, outcome = scorer.score(row)
            tally["held out" if held_out else "the rest", group][outcome] += 1
    for (part, group), counts in sorted(tally.items()):
        total = counts.total()
        shares = (f"{outcome} {n} ({n / total:.1%})" for outcome, n in counts.most_common())
        print(f"{part:<9} {group:<17} {total:>4} rows:", ", ".join(shares))
    return any(n["confirmed"] for (_, group), n in tally.items() if group in MUST_NOT_CONFIRM)


if __name__ == "__main__":
    sys.exit(main())
