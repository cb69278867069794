"""Take τ-bench retail cases through the order desk, and score what the shop then holds.

Each write action starts its workflow with the action's arguments, so no model takes part. A
stand-in for the customer reads the confirmation and says yes if it is what they asked for, and
a supervisor approves. Every case starts from the untouched shop.
"""

import argparse
import json
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ValidationError

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import workflows
from gatewright import Assistant
from gatewright.errors import InvalidInput
from gatewright.testing import ScriptedRouter
from tools import Address
from tools.records import Keyword
from tools.shop import ShopDataError, SqliteShop, read_folder

Records = dict[str, dict[str, Any]]

KINDS = ("orders", "users")
WORKFLOWS = {
    "cancel_pending_order": "cancel_order",
    "return_delivered_order_items": "refund",
    "exchange_delivered_order_items": "exchange_items",
    "modify_pending_order_items": "change_items",
    "modify_pending_order_payment": "change_payment",
    "modify_pending_order_address": "change_address",
    "modify_user_address": "update_profile",
}
SLOTS = {
    "order_id": "order_id",
    "reason": "reason",
    "item_ids": "items",
    "new_item_ids": "new_item",
    "payment_method_id": "payment_method",
}
READS = ("get_", "find_", "list_", "calculate", "transfer_", "think")


class Action(BaseModel):
    name: Annotated[str, Keyword]
    kwargs: dict[str, Any] = {}


class Case(BaseModel):
    """All that a run may know. The expected result is kept apart, for scoring alone."""

    id: str | int
    user_id: str
    actions: list[Action]


class Expected(BaseModel):
    changed: dict[str, dict[str, Any]] | None = None
    refused: list[int] | None = None


@dataclass
class Desk:
    assistant: Assistant
    shop: SqliteShop
    decline: bool
    as_stranger: bool
    outcomes: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self.untouched: Records = self.shop.export()

    def run(self, number: int, case: Case) -> tuple[Records, list[int]]:
        """The records that the case changed, and the indexes of its writes that were not done."""
        user = self._stranger(case) if self.as_stranger else case.user_id
        not_done = []
        for index, action in enumerate(case.actions):
            if action.name in WORKFLOWS:
                outcome = self._act(f"{number}-{index}", user, action)
                self.outcomes[outcome] += 1
                not_done += [] if outcome.startswith("done") else [index]
        changed = self._changed({user, case.user_id})
        self.shop.load(
            {kind: {key: self.untouched[kind][key] for key in changed[kind]} for kind in KINDS}
        )
        return changed, not_done

    def _act(self, conversation: str, user: str, action: Action) -> str:
        assistant, workflow = self.assistant, WORKFLOWS[action.name]
        try:
            turn = assistant.start(conversation, workflow, slots_of(action), user=user)
        except InvalidInput:
            return "refused"
        request = turn.waiting
        if request is None:
            return "refused"
        if request.kind != "confirmation":
            # The desk wants another answer, and the case has none.
            assistant.withdraw(request.id, user=user)
            return "refused"
        agrees = not self.decline and is_as_asked(request.payload, action)
        turn = assistant.decide(request.id, approve=agrees, actor=user)
        if not agrees:
            return "declined"
        approvals = [each for each in turn.pending if each.kind == "approval"]
        for approval in approvals:
            turn = assistant.decide(approval.id, approve=True, actor="lead", roles=["supervisor"])
        if not turn.writes:
            return "refused"
        return "done after approval" if approvals else "done"

    def _stranger(self, case: Case) -> str:
        others = [user for user in sorted(self.untouched["users"]) if user != case.user_id]
        return next((user for user in others if user > case.user_id), (others or ["nobody"])[0])

    def _changed(self, users: set[str]) -> Records:
        """Read back these users and their orders. The end of the run checks all the rest."""
        before = self.untouched
        orders = [key for key, order in before["orders"].items() if order["user_id"] in users]
        now = self.shop.export(users=sorted(users), orders=orders, products=())
        return {
            kind: {key: record for key, record in now[kind].items() if record != before[kind][key]}
            for kind in KINDS
        }


def slots_of(action: Action) -> dict[str, Any]:
    slots = {slot: action.kwargs[name] for name, slot in SLOTS.items() if name in action.kwargs}
    address = {part: action.kwargs[part] for part in Address.model_fields if part in action.kwargs}
    return slots | {"address": address} if address else slots


def is_as_asked(payload: dict[str, Any], action: Action) -> bool:
    """Whether the confirmation is for the account, the items and the method that were named.

    The desk fills gaps and reads loose words, so it can offer a near miss. A person sees that.
    """
    swaps = payload.get("replacements", ())
    lines = payload.get("items") or [swap["old"] for swap in swaps]
    shown = {
        "user_id": payload.get("user"),
        "item_ids": [line["item_id"] for line in lines],
        "new_item_ids": [swap["new"]["item_id"] for swap in swaps],
        "payment_method_id": payload.get("share", payload).get("payment_method_id"),
    }
    return all(shown[name] == value for name, value in action.kwargs.items() if name in shown)


def differences(found: Any, expected: Any, where: str = "") -> Iterator[str]:
    """Where two records disagree. Money is compared to the cent."""
    if isinstance(found, dict) and isinstance(expected, dict):
        for key in found | expected:
            yield from differences(found.get(key), expected.get(key), f"{where}/{key}")
    elif isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        for index, pair in enumerate(zip(found, expected, strict=True)):
            yield from differences(*pair, f"{where}/{index}")
    elif isinstance(found, int | float) and isinstance(expected, int | float):
        if abs(found - expected) >= 0.005:
            yield f"{where} is {found}, not {expected}"
    elif found != expected:
        yield f"{where} is {found!r:.80}, not {expected!r:.80}"


def faults_of(changed: Records, not_done: list[int], expected: Expected) -> list[str]:
    wanted = {kind: (expected.changed or {}).get(kind, {}) for kind in KINDS}
    faults = list(differences(changed, wanted))
    if expected.refused is not None:
        faults += differences(not_done, sorted(expected.refused), "refused")
    return faults


def read_cases(path: Path) -> list[tuple[Case, Expected]]:
    cases = []
    for number, line in enumerate(path.read_text("utf-8-sig").split("\n"), 1):
        if not line.strip():
            continue
        try:
            case, expected = Case.model_validate_json(line), Expected.model_validate_json(line)
        except ValidationError as error:
            fault = error.errors()[0]
            raise ValueError(
                f"line {number}: {'.'.join(map(str, fault['loc'])) or 'the line'}: {fault['msg']}. "
                "Give one JSON object a line, with id, user_id and actions"
            ) from None
        for action in case.actions:
            if action.name not in WORKFLOWS and not action.name.startswith(READS):
                raise ValueError(f"line {number}: {action.name!r} is no action of τ-bench retail")
        cases.append((case, expected))
    if not cases:
        raise ValueError("it has no cases")
    return cases


def score(desk: Desk, cases: list[tuple[Case, Expected]], out: Path | None) -> bool:
    """Run every case, print the score, and say whether all was as it should be."""
    idle = desk.decline or desk.as_stranger
    lines, scored, matched = [], 0, 0
    for number, (case, expected) in enumerate(cases):
        changed, not_done = desk.run(number, case)
        lines.append(json.dumps({"id": case.id, "changed": changed}) + "\n")
        if idle or expected.changed is not None:
            faults = faults_of(changed, not_done, Expected() if idle else expected)
            scored, matched = scored + 1, matched + (not faults)
            for fault in faults[:3]:
                print(f"{case.id!a}: {fault}")
    if out:
        out.write_text("".join(lines), "utf-8")
    strays = list(differences(desk.shop.export(), desk.untouched))
    for stray in strays[:10]:
        print(f"Changed outside its case: {stray}")
    counts = ", ".join(f"{count} {outcome}" for outcome, count in sorted(desk.outcomes.items()))
    print(f"{len(cases)} cases, {desk.outcomes.total()} write actions: {counts or 'none'}.")
    if scored:
        print(f"{matched} of {scored} {'changed nothing' if idle else 'match'}.")
    return matched == scored and not strays


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shop", type=Path, help="holds users.json, orders.json and products.json")
    parser.add_argument("cases", type=Path, help="JSON Lines: id, user_id, actions")
    parser.add_argument("--out", type=Path, help='gets one line a case: {"id", "changed"}')
    parser.add_argument("--decline", action="store_true", help="say no to every confirmation")
    parser.add_argument("--other-user", action="store_true", help="run each case as someone else")
    arguments = parser.parse_args(argv)
    try:
        cases = read_cases(arguments.cases)
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot read {arguments.cases}: {error}.")
    if arguments.out and arguments.out.exists() and arguments.out.samefile(arguments.cases):
        sys.exit("--out names the file of cases. Give it another name.")

    started = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder, closing(SqliteShop(f"{folder}/shop.db")) as shop:
        try:
            shop.reset(read_folder(arguments.shop))
            if arguments.out:
                arguments.out.write_text("")
        except (ShopDataError, OSError) as error:
            sys.exit(str(error))
        # The router has no script, so it fails if anything is left to a model.
        settings = {"tools": shop, "db": f"{folder}/state.db", "model": ScriptedRouter()}
        with workflows.assistant(**settings) as assistant:
            desk = Desk(assistant, shop, arguments.decline, arguments.other_user)
            passed = score(desk, cases, arguments.out)
    print(f"Took {time.perf_counter() - started:.0f} s.", file=sys.stderr)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
