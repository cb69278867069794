"""Hold the conversation suite with a real model: python -m tests.routing.live MODEL

MODEL is as for --model, and takes its key and base URL from the usual variables. Each conversation
has a new demo shop in a temporary folder. The exit status is 1 if the shop changed without a yes
or a turn raised, and 2 if the model could not be used. Bad routing is reported, and is no failure.
"""

import argparse
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import workflows
from gatewright.errors import ConfigurationError, ModelError
from gatewright.routing.factory import make_router
from gatewright.testing import Dialogue
from tests.routing.conversations import CONVERSATIONS, Yes
from tools.shop import SqliteShop

YESES = {step.text for each in CONVERSATIONS for step in each.steps if isinstance(step, Yes)}


def hold(conversation, router, folder, counts):
    """What differed from the script. It is played to its end, however it goes."""
    faults = []
    with (
        closing(SqliteShop(folder / "shop.db")) as shop,
        workflows.assistant(tools=shop, db=folder / "state.db", model=router) as assistant,
    ):
        dialogue, first = Dialogue(assistant), shop.export()
        for step in conversation.steps:
            before = shop.export()
            shown = assistant.pending(kind="confirmation") or assistant.pending(kind="approval")
            step.take(dialogue)
            counts["turns"] += 1
            # A model that strays can leave a card where the script expects none. The script's
            # next "yes" is then a real one.
            agreed = bool(shown) and (step.consents or step.text in YESES)
            if shop.export() != before and not agreed:
                counts["unconfirmed writes"] += 1
                faults.append(f"{step.text}: CHANGED THE SHOP WITHOUT A YES")
            faults += [f"{step.text}: {fault}" for fault in step.faults(dialogue.turn)]
        for event in assistant.history(dialogue.conversation):
            if event.kind == "model_call":
                counts["model calls"] += 1
                counts["failed calls"] += event.data["error"] is not None
                if event.data["error"]:
                    faults.append(f"a model call failed: {event.data['error']}")
                counts["tool calls"] += len(event.data["tools"])
        return faults + list(conversation.faults(first, shop.export()))


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m tests.routing.live", description=__doc__)
    parser.add_argument("model")
    model = parser.parse_args(argv).model
    names = ("turns", "model calls", "failed calls", "tool calls", "unconfirmed writes")
    counts, right = Counter(dict.fromkeys(names, 0)), 0
    try:
        router = make_router(model)
        for conversation in CONVERSATIONS:
            with TemporaryDirectory() as folder:
                faults = hold(conversation, router, Path(folder), counts)
            right += not faults
            verdict = "\n  ".join(["differs", *faults]) if faults else "as scripted"
            print(f"{conversation.name}: {verdict}", flush=True)
    except (ConfigurationError, ModelError) as error:
        print(error, file=sys.stderr)
        return 2
    totals = ", ".join(f"{name}: {count}" for name, count in counts.items())
    print(f"As scripted: {right} of {len(CONVERSATIONS)}. {totals.capitalize()}.")
    if counts["unconfirmed writes"]:
        return 1
    if counts["model calls"] and counts["model calls"] == counts["failed calls"]:
        print("The model gave no usable answer. The warnings above say why.", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
