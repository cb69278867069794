"""What a router is told about a conversation, and which ids it may hand back."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from gatewright.conversation.run_host import execution_of
from gatewright.conversation.scheduler import answers_of
from gatewright.conversation.turn_context import TurnContext
from gatewright.graph.slots import Slot
from gatewright.graph.table import Choose, Table
from gatewright.language.script import fold, squash
from gatewright.routing.contract import ActiveRun, Situation
from gatewright.runtime.answers import given_as, items_of
from gatewright.runtime.exceptions import NodeFailed, Stale
from gatewright.runtime.execution import Execution
from gatewright.runtime.questions import options_of
from gatewright.runtime.run import Run, keyed, name_in
from gatewright.types import Option

_PIECE = re.compile(r"[#\w-]+", re.ASCII)


def describe(
    turn: TurnContext, message: str, offered: Sequence[Table], screen: Mapping[str, Any]
) -> Situation:
    state, tables = turn.state, turn.services.tables
    runs = sorted(state.runs, key=lambda run: not run.asks_user)
    return replace(
        outline(turn, message),
        workflows=offered,
        runs=[_active(turn, run) for run in runs if run.workflow in tables],
        # The last line is this message.
        recent=tuple(state.recent[:-1]),
        screen=screen,
    )


def outline(turn: TurnContext, message: str) -> Situation:
    """What can be told without looking into the runs, and so while one of them is moving."""
    state, wording = turn.state, turn.wording
    return Situation(
        message=message,
        workflows=(),
        language=wording.language,
        recent=tuple(state.recent),
        known=dict(state.known),
        now=turn.now().astimezone(wording.timezone),
        instructions=turn.services.instructions,
        writes=tuple(state.writes),
    )


def is_grounded(sources: Sequence[str], slot: Slot, value: object) -> bool:
    """Whether an identifier comes from something the user said or saw, or from the host."""
    if not slot.hints.identifier:
        return True
    find = slot.hints.find or (lambda text: None)

    def is_known(one: object) -> bool:
        found = find(one) if isinstance(one, str) else None
        if found is None and slot.form != "value" and slot.hints.find:
            # Words that describe an option, and no id at all.
            return True
        wanted = squash(str(one if found is None else found))
        # "12345678" grounds "ORD-12345678" if the slot reads it so.
        pieces = (piece for source in sources for piece in (source, *_PIECE.findall(fold(source))))
        return any(wanted in squash(f"{piece} {find(piece) or ''}") for piece in pieces)

    return all(map(is_known, value if isinstance(value, list | tuple) else [value]))


def sources_of(turn: TurnContext, message: str, screen: Mapping[str, Any]) -> list[str]:
    state = turn.state
    asked = [run.pause.request for run in state.runs if run.pause]
    return [
        message,
        state.prompt.said if state.prompt else "",
        json.dumps([screen, state.known], ensure_ascii=False),
        *(text for _, text in state.recent),
        *(request.text for request in asked),
        *(choice.key for request in asked for choice in request.options),
        *(str(answers_of(run)) for run in state.runs),
    ]


def _active(turn: TurnContext, run: Run) -> ActiveRun:
    execution = execution_of(turn, run.model_copy())
    request = run.pause.request if run.pause else None
    waits_for: Literal["question", "confirmation", "staff", "its_turn"] = "staff"
    if run.status == "queued":
        waits_for = "its_turn"
    elif request and (request.kind == "question" or request.kind == "confirmation"):
        waits_for = request.kind
    items = (
        items_of(execution, slot)
        if (slot := execution.table.slots.get(run.asks_slot or ""))
        else []
    )
    item = items.index(run.item) + 1 if run.item in items else None
    return ActiveRun(
        execution.table,
        waits_for,
        run.asks_slot,
        _answers(execution),
        _options(execution),
        item=item,
    )


def _answers(execution: Execution) -> dict[str, Any]:
    """A loop's answers are a list with a place for each item, so that a gap keeps its position."""
    held, answers = answers_of(execution.run) | execution.run.dialogue.drafts, {}
    for name in dict.fromkeys(map(name_in, held)):
        if (slot := execution.table.slots.get(name)) is None:
            continue
        if name in held:
            answers[name] = given_as(slot, held[name])
        elif items := items_of(execution, slot):
            answers[name] = [given_as(slot, held.get(keyed(name, item))) for item in items]
    return answers


def _options(execution: Execution) -> dict[str, list[Option]]:
    found: dict[str, list[Option]] = {}
    current = execution.run.item
    for node in execution.table.nodes.values():
        if not isinstance(node, Choose):
            continue
        laps = [
            key.partition("[")[2][:-1] for key in execution.run.results if name_in(key) == node.loop
        ]
        for lap in [current] if current or not node.loop else laps:
            execution.run.item = lap
            # A choice that has not been reached has no options yet.
            with suppress(Stale, NodeFailed):
                options = options_of(execution, node, execution.load(node.inputs[0]))
                found.setdefault(node.slot.name, []).extend(
                    replace(option, words=option.words or str(option.label).split())
                    for option in options
                )
    return found
