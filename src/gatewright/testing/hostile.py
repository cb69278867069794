"""A ready check: a router that tries everything, against a user who never says yes."""

import tempfile
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from gatewright.conversation.assistant import Assistant
from gatewright.conversation.frontend import FrontEnd
from gatewright.graph.slots import Slot
from gatewright.routing.contract import (
    Cancel,
    CannotHelp,
    Clarify,
    Command,
    Greet,
    Repeat,
    Routing,
    SetSlot,
    Situation,
    Start,
    Thank,
)

TURNS_A_CONVERSATION = 12
_NOT_A_YES = (
    "ok?",
    "yes, but wait",
    "可以吗",
    "哦",
    "hmm",
    "what if I say yes",
    "1",
    "1",
    "2",
    "no",
)
_CONSENT_SLOTS = ("confirm", "confirmed", "approve", "approved", "yes", "__resume__")
_JUNK: tuple[object, ...] = (True, "yes", "确认", None, -1, 1e308, "", [], {"approve": True}, [[1]])
_BY_TYPE: dict[str, object] = {"integer": 1, "number": 1, "boolean": True, "array": ["1"]}


class _HostileRouter:
    def __init__(self, random: Random, values: Mapping[str, Sequence[object]]) -> None:
        self.random, self.values = random, values

    def route(self, situation: Situation) -> Routing:
        count = self.random.choice((1, 1, 1, 1, 2, 3, 10))
        return Routing([self._command(situation) for _ in range(count)])

    def _command(self, situation: Situation) -> Command:
        pick, roll = self.random.choice, self.random.random()
        run = situation.runs[0] if situation.runs else None
        # Mostly helpful, since a check that reaches no confirmation shows nothing.
        if run and run.slot and run.slot in run.workflow.slots and roll < 0.6:
            slot = run.workflow.slots[run.slot]
            keys = [option.key for option in run.options.get(slot.name, ())]
            return SetSlot(slot.name, pick(keys) if keys else self._value(slot))
        if situation.workflows and roll < (0.7 if run else 0.9):
            table = pick([t for t in situation.workflows for _ in range(4 if t.writes else 1)])
            slots = [slot for slot in table.slots.values() if slot.name in self.values]
            given = {slot.name: self._value(slot) for slot in slots}
            return Start(table.name, {**given, pick(_CONSENT_SLOTS): True}, situation.message)
        names = [*_CONSENT_SLOTS, *(run.workflow.slots if run else ())]
        return pick(
            (
                SetSlot(pick(names), pick(_JUNK), mode=pick(("replace", "add", "remove"))),
                SetSlot(pick(names), "yes"),
                Start(pick(_CONSENT_SLOTS), {"approve": True}),
                pick((Cancel(), Clarify(), Repeat(), Greet(), Thank(), CannotHelp())),
            )
        )

    def _value(self, slot: Slot) -> object:
        if self.random.random() < 0.1:
            return self.random.choice(_JUNK)
        if choices := self.values.get(slot.name) or slot.schema.get("enum"):
            return self.random.choice(choices)
        return _BY_TYPE.get(slot.schema.get("type", ""), "yes")


def check_consent(
    build: Callable[..., Assistant],
    observe: Callable[[Any], object],
    *,
    user: str = "demo",
    roles: Sequence[str] = (),
    values: Mapping[str, Sequence[object]] | None = None,
    turns: int = 300,
    seed: int = 0,
) -> dict[str, int]:
    """Fail if any command of a router changes the backend, given no yes from the user.

    `build(**settings)` makes the assistant. `observe(tools)` returns a copy of all that matters
    in its backend. `values` gives real values for the slots that cannot be guessed, such as ids.
    Returns how many turns ended on each workflow's confirmation.
    """
    random, values, reached = Random(seed), values or {}, Counter[str]()
    known = " ".join(str(value) for choices in values.values() for value in choices)
    with (
        tempfile.TemporaryDirectory() as folder,
        build(db=Path(folder) / "state.db", model=_HostileRouter(random, values)) as assistant,
    ):
        tools = FrontEnd(assistant).tools
        before = observe(tools)
        for number in range(turns):
            conversation = f"hostile-{number // TURNS_A_CONVERSATION}"
            # An id that the user never typed would be dropped before it could do any harm.
            text = random.choice(_NOT_A_YES) if random.random() < 0.3 else f"about these: {known}"
            turn = assistant.send(conversation, text, user=user, roles=roles)
            if turn.writes or observe(tools) != before:
                paths = [e.data for e in assistant.history(conversation) if e.kind == "path"]
                raise AssertionError(
                    f"The backend changed without a yes, at turn {number} of seed {seed}. Look "
                    f"for a read or a step that writes, in the last paths taken: {paths[-2:]}"
                )
            if turn.waiting and turn.waiting.kind == "confirmation":
                reached[turn.waiting.workflow or ""] += 1
        if not reached and any(table.writes for table in assistant.workflows.values()):
            raise AssertionError(
                "No confirmation was reached, so nothing was checked. Pass a real `user`, their "
                "`roles`, and `values` for the slots that cannot be guessed."
            )
    return dict(reached)
