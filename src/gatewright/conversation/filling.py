"""Set slots from a form, with no router. Nothing here can say yes."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from gatewright.conversation import prompts, scheduler
from gatewright.conversation.run_host import execution_of
from gatewright.conversation.turn_context import TurnContext
from gatewright.errors import Conflict, InvalidInput, NotAllowed
from gatewright.events import SlotsFilled
from gatewright.graph.slots import Slot
from gatewright.graph.table import Choose
from gatewright.language.builtin import TEXTS
from gatewright.runtime import answers
from gatewright.runtime.exceptions import NodeFailed, Stale
from gatewright.runtime.execution import Execution
from gatewright.runtime.questions import fits_an_option, options_of
from gatewright.runtime.reasons import InvalidValue, Reason
from gatewright.runtime.run import Run, item_in, keyed, name_in
from gatewright.types import Refused


def run_with(turn: TurnContext, names: Mapping[str, Any]) -> Run:
    """The run nearest the front that has all these slots, or else the one in front."""
    tables = turn.services.tables
    runs = sorted(turn.state.runs, key=lambda run: not run.asks_user)
    if not (runs := [run for run in runs if run.workflow in tables]):
        raise Conflict("Nothing is under way in this conversation. Start a workflow first.")
    wanted = set(map(name_in, names))
    return next((run for run in runs if wanted <= tables[run.workflow].slots.keys()), runs[0])


def fill(turn: TurnContext, run: Run, values: Mapping[str, Any], at: float) -> None:
    """Each value stands alone: a bad one gets its reason, and leaves its slot as it was."""
    if run.workflow not in turn.services.tables:
        raise Conflict(f"The workflow {run.workflow} no longer exists. Nothing was changed.")
    execution = execution_of(turn, run)
    if execution.table.proposes and not turn.reaches_user:
        raise NotAllowed("No user confirms this workflow, so an agent cannot fill it.")
    slots = execution.table.slots
    for name in values:
        _check_name(execution, name)
    prompts.close(turn, "void")
    turn.record(SlotsFilled(run.workflow, run.id, list(values)))
    turn.state.failures = 0
    # In line order, so that no choice is held against options that this call replaces.
    for name in sorted(values, key=lambda name: list(slots).index(name_in(name))):
        slot = slots[name_in(name)]
        try:
            given = _set(execution, slot, item_in(name), values[name], at)
        except InvalidValue as invalid:
            answers.say_why(execution, slot, name, invalid.reasons, named=len(values) > 1)
            continue
        if given == "too_late":
            message = turn.wording.render(TEXTS["too_late"])
            turn.say(message)
            refused = Refused(workflow=run.workflow, code="too_late", message=message, field=name)
            turn.result.refusals.append(refused)
    if run.status == "ready" or run.asks_user:
        scheduler.bring_to_front(turn, run)


def _check_name(execution: Execution, name: str) -> None:
    table, item = execution.table, item_in(name)
    slot = table.slots.get(name_in(name))
    if slot is None or slot.path or keyed(slot.name, item) != name:
        known = ", ".join(table.slots) or "none"
        raise InvalidInput(f"{table.name} has no slot {name!r}. Its slots: {known}.")
    if item is not None and item not in answers.items_of(execution, slot):
        raise InvalidInput(f"{name!r} is no field of this run now. Use a name from Request.fields.")


def _set(
    execution: Execution, slot: Slot, item: str | None, value: object, at: float
) -> answers.Given:
    if (
        value is None
        or (value == [] and slot.form != "value")
        or (isinstance(value, str) and not value.strip())
    ):
        if not slot.optional:
            raise InvalidValue(Reason(TEXTS["value.missing"]))
        return answers.clear(execution, slot, item)
    if slot.form != "value":
        _check_choice(execution, slot, item, value)
    return answers.put(execution, slot, value, at, item=item, from_form=True)


def _check_choice(execution: Execution, slot: Slot, item: str | None, value: object) -> None:
    """Where the options are known already, a pick that fits none must not undo the earlier one."""
    wishes = value if isinstance(value, list) else [value]
    item = item or (None if isinstance(value, list) else execution.run.item)
    if slot.per_item and item is None:
        return
    lap = execution.for_item(item) if item else execution
    known = []
    for node in execution.table.nodes.values():
        if isinstance(node, Choose) and node.slot.name == slot.name:
            with suppress(Stale, NodeFailed):
                known.append(options_of(lap, node, lap.load(node.inputs[0])))
    for wish in map(str, wishes if known else ()):
        if not any(fits_an_option(execution, slot, wish, options) for options in known):
            raise InvalidValue(Reason(TEXTS["choose.no_match"](words=f"“{wish[:80]}”")))
