"""Read a model's tool calls as commands, and say what is wrong with those that are not."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC
from typing import Any

from pydantic import ValidationError

from gatewright.graph.slot_reader import read_slot
from gatewright.graph.slots import Slot
from gatewright.graph.table import Table
from gatewright.language.script import fold
from gatewright.language.text import Wording
from gatewright.routing import tools
from gatewright.routing.contract import (
    Cancel,
    CannotHelp,
    Clarify,
    Command,
    Greet,
    Repeat,
    SetSlot,
    Situation,
    Start,
    Thank,
)
from gatewright.routing.grounding import Evidence
from gatewright.routing.transport import ToolCall, arguments_of

MAX_COMMANDS = 10
_PROBLEMS_TOLD = 5
_NOT_SAID = "The user did not say all of this. Quote their own words, and leave out the rest."
_NOT_CHOSEN = "The user did not say this. Quote their own words, or leave it out."
_BETWEEN_IDS = re.compile(r"[,;&，；、和\n]|\band\b")
_RESPONSES: Mapping[str, Command] = {
    "greet": Greet(),
    "thank": Thank(),
    "repeat": Repeat(),
    "cannot_help": CannotHelp(),
}


@dataclass(frozen=True)
class ParsedCall:
    """One call. With `problems`, `command` is what can be saved of it, if anything."""

    call: ToolCall
    command: Command | None
    problems: Mapping[str, str]
    """What to mend, by argument."""

    @property
    def result(self) -> str:
        """The tool's result, for the repair round."""
        if not self.problems:
            return tools.compact({"ok": True, "next": "Do not repeat this call."})
        problems = dict(list(self.problems.items())[:_PROBLEMS_TOLD])
        advice = "Call again, mended. Leave out any value that the user did not give."
        return tools.compact({"error": "invalid_call", "problems": problems, "next": advice})


def parse_calls(calls: Sequence[ToolCall], situation: Situation) -> list[ParsedCall]:
    workflows = {tools.tool_name(workflow): workflow for workflow in situation.workflows}
    values = _Values(situation)
    parsed_calls = [
        ParsedCall(call, *_read(call, workflows, values)) for call in calls[:MAX_COMMANDS]
    ]
    return parsed_calls + [ParsedCall(call, None, {}) for call in calls[MAX_COMMANDS:]]


def merge_retry(first: Sequence[ParsedCall], second: Sequence[ParsedCall]) -> list[ParsedCall]:
    """The first reply, each faulty call replaced in its place by its repair, if one came.

    A model may send its sound calls again too. Those must not count twice.
    """
    sound = [parsed for parsed in first if not parsed.problems]
    commands = [parsed.command for parsed in sound]
    spare = [parsed for parsed in second if parsed.command not in (None, *commands)]
    tried = {parsed.call.name for parsed in first}
    result = []
    for parsed in first:
        same = [each for each in spare if each.call.name == parsed.call.name]
        repairs = same or [each for each in spare if each.call.name not in tried]
        # Giving up is no repair of a start: the workflow can ask for the value itself.
        if isinstance(parsed.command, Start):
            repairs = [each for each in repairs if each.call.name != tools.RESPOND.name]
        if parsed.problems and repairs:
            spare.remove(repairs[0])
            result.append(repairs[0])
        else:
            result.append(parsed)
    return result


def commands_of(parsed_calls: Iterable[ParsedCall], situation: Situation) -> list[Command]:
    commands: list[Command] = []
    for parsed in parsed_calls:
        if parsed.command == Cancel(tools.EVERY_RUN):
            commands = [*_cancels_of_unconfirmed(situation), *commands]
            continue
        for command in _one_for_each_subject(parsed.command, situation):
            commands += [command] if command not in commands else []
    if (again := _called_again(commands, situation)) is not None:
        commands[commands.index(again)] = replace(again, may_correct=True)
    if sum(isinstance(command, Start) for command in commands) == 1:
        said = situation.message
        return [replace(c, said=said) if isinstance(c, Start) else c for c in commands]
    waiting = any(run.waits_for in ("question", "confirmation") for run in situation.runs)
    return commands or [Repeat() if waiting else CannotHelp()]


def _cancels_of_unconfirmed(situation: Situation) -> Iterator[Cancel]:
    """Each ends the first run of its workflow, so none may follow a run that is with staff."""
    with_staff = set()
    for run in situation.runs:
        if run.waits_for == "staff":
            with_staff.add(run.workflow.name)
        elif run.workflow.name not in with_staff:
            yield Cancel(run.workflow.name)


def _one_for_each_subject(command: Command | None, situation: Situation) -> list[Command]:
    if not isinstance(command, Start):
        return [command] if command else []
    slots = next(each.slots for each in situation.workflows if each.name == command.workflow)
    for name, value in command.slots.items():
        if _is_a_subject(slots[name]) and isinstance(value, list):
            return [replace(command, slots={**command.slots, name: one}) for one in value]
    return [command]


def _called_again(commands: Sequence[Command], situation: Situation) -> Start | None:
    """A small model corrects a run by calling its workflow again, as for a second request."""
    front = situation.runs[0] if situation.runs else None
    if not front or not front.workflow.writes or front.waits_for in ("staff", "its_turn"):
        return None
    starts = [c for c in commands if isinstance(c, Start) and c.workflow == front.workflow.name]
    tells_them_apart = any(isinstance(command, SetSlot | Cancel) for command in commands)
    return starts[0] if len(starts) == 1 and not tells_them_apart else None


def _is_a_subject(slot: Slot) -> bool:
    return slot.form == "one" and slot.hints.identifier and not slot.per_item


class _Values:
    """Checks the arguments of one reply."""

    def __init__(self, situation: Situation) -> None:
        self.situation, self._evidence = situation, Evidence(situation)

    def checked(self, slot: Slot, raw: object, *, writes: bool) -> tuple[object, str | None]:
        """What is left of a value, and what is wrong with it. A placeholder is no value."""
        evidence, given = self._evidence, _unquoted(slot, raw, self.situation)
        value, read = evidence.sift(slot, given), evidence.as_code_reads_it(slot, given)
        if evidence.invented:
            # All of it goes: an address that has quietly lost its flat looks complete.
            return read, _NOT_SAID
        if value is None:
            return None, None
        if evidence.lacks_a_number(value, read):
            return read, None
        problem = _problem(slot, value, self.situation)
        # Where nothing is written, a wrong pick costs less than a second call.
        is_a_pick = writes and slot.form != "value" and not problem
        if is_a_pick and not evidence.bears_out_choice(slot, value):
            return None, _NOT_CHOSEN
        return value, problem


_Read = tuple[Command | None, dict[str, str]]


def _read(call: ToolCall, workflows: Mapping[str, Table], values: _Values) -> _Read:
    situation = values.situation
    workflow = workflows.get(call.name)
    if workflow is None and call.name not in {tool.name for tool in tools.CONTROLS}:
        return None, {"(tool)": "There is no such tool. Use one that is offered."}
    if not isinstance(call.arguments, dict):
        problem = {"(arguments)": "They must be one JSON object."}
        return (Start(workflow.name) if workflow else None), problem
    # Many models send null or "" for an argument that they have no value for.
    given = {name: value for name, value in call.arguments.items() if not _blank(value)}
    if workflow:
        return _start(workflow, given, values)
    if call.name == tools.RESPOND.name:
        command = _RESPONSES.get(fold(str(given.get("kind"))))
        return command, {} if command else {"kind": _one_of(_RESPONSES)}
    if call.name == tools.SHOW_MENU.name:
        names = given.get("workflows")
        listed = dict.fromkeys(map(str, names if isinstance(names, list) else ()))
        return Clarify(tuple(workflows[name].name for name in listed if name in workflows)), {}

    under_way = {tools.tool_name(run.workflow): run.workflow for run in situation.runs}
    named = under_way.get(str(given.get("workflow")))
    if call.name == tools.NEVER_MIND.name and (not under_way or "workflow" not in given):
        return Cancel(), {}
    if not under_way:
        return None, {"(tool)": "No workflow is under way. Call a workflow's own tool."}
    if call.name == tools.NEVER_MIND.name and given["workflow"] == tools.EVERY_RUN:
        return Cancel(tools.EVERY_RUN), {}
    if "workflow" in given and named is None:
        return None, {"workflow": _one_of(under_way)}
    if call.name == tools.NEVER_MIND.name:
        return Cancel(named.name if named else None), {}
    return _set_slot(given, named, [named] if named else list(under_way.values()), values)


def _start(workflow: Table, given: Mapping[str, Any], values: _Values) -> _Read:
    slots = _slots_of([workflow])
    taken, problems = {}, {}
    for name, raw in given.items():
        if name not in slots:
            offered = (each for each, slot in slots.items() if not tools.is_yes_or_no(slot))
            problems[name[:64]] = f"There is no such argument. {_one_of(offered)}"
        elif not tools.is_yes_or_no(slots[name]):
            value, problem = values.checked(slots[name], raw, writes=bool(workflow.writes))
            if problem:
                problems[name] = problem
            if value is not None and problem in (None, _NOT_SAID):
                taken[slots[name].name] = value
    return Start(workflow.name, taken), problems


def _set_slot(
    given: Mapping[str, Any], named: Table | None, among: Sequence[Table], values: _Values
) -> _Read:
    slots = _slots_of(among)
    slot, mode = slots.get(str(given.get("slot"))), fold(str(given.get("mode", "replace")))
    if slot is None:
        return None, {"slot": _one_of(slots)}
    if mode not in tools.MODES:
        return None, {"mode": _one_of(tools.MODES)}
    runs = [run for run in values.situation.runs if run.workflow in among]
    was_asked = any(slot.name == run.slot or slot.name in run.answers for run in runs)
    if tools.is_yes_or_no(slot) and not was_asked:
        return None, {"slot": "The user has not been asked this yet."}
    place = str(given.get("item", "")) if slot.per_item else ""
    if place and not (place.isdecimal() and len(place) < 6 and int(place)):
        return None, {"item": "Give its place among the items, from 1."}
    item, workflow = int(place) if place else None, named.name if named else None
    command = SetSlot(slot.name, None, workflow, mode, item)  # type: ignore[arg-type]
    if mode == "clear":
        return command, {}
    if "value" not in given:
        return None, {"value": "It is missing. To take an answer back, use the mode clear."}
    writes = any(each.writes for each in among if slot.name in each.slots)
    value, problem = values.checked(slot, given["value"], writes=writes)
    if value is None:
        return None, {"value": problem} if problem else {}
    # An amendment need not be valid alone. A value that stays invalid is passed on all the same,
    # so that the user is told so and asked again.
    problems = {"value": problem} if problem and not slot.hints.amend else {}
    return replace(command, value=value), problems


def _slots_of(workflows: Sequence[Table]) -> dict[str, Slot]:
    """By the name that the model knows. Of two with one name, the first workflow's."""
    slots = (slot for workflow in reversed(workflows) for slot in workflow.slots.values())
    return {tools.wire_name(slot.name): slot for slot in slots}


def _unquoted(slot: Slot, value: object, situation: Situation) -> object:
    """Models often send a list or an object as JSON text, and several ids as one."""
    if isinstance(value, str) and value.startswith(("[", "{")):
        is_list = slot.form == "many" or slot.per_item or _is_a_subject(slot)
        return (
            value if not is_list and not _problem(slot, value, situation) else arguments_of(value)
        )
    if isinstance(value, str) and _is_a_subject(slot) and slot.hints.find:
        ids = [piece.strip() for piece in _BETWEEN_IDS.split(value) if piece.strip()]
        if len(ids) > 1 and all(map(slot.hints.find, ids)):
            return ids
    return value


def _problem(slot: Slot, value: object, situation: Situation) -> str | None:
    if slot.is_gathered and isinstance(value, dict | list):
        # The user is asked for the fields that are missing, and told which are wrong.
        return None
    several = slot.per_item or slot.form == "many" or _is_a_subject(slot)
    values = value if several and isinstance(value, list) else [value]
    problems = (_problem_with_one(slot, one, situation) for one in values if not _blank(one))
    return next(filter(None, problems), None)


def _problem_with_one(slot: Slot, value: object, situation: Situation) -> str | None:
    if slot.form != "value":
        words = value if isinstance(value, list) and slot.per_item else [value]
        plain = all(type(word) in (str, int) for word in words)
        return None if plain else "Give an option's key, or the user's words, as a string."
    try:
        slot.adapter.validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        problem = " ".join([*(f"{part}:" for part in first["loc"]), first["msg"]])[:300]
    except Exception:
        # A project's validator met a type that it did not expect. Its words stay private.
        problem = "This is not of the argument's type."
    else:
        return None
    # Text that the assistant can read as typed is not worth another call.
    if isinstance(value, str):
        with suppress(Exception):
            found = slot.hints.find(value) if slot.hints.find else None
            now = situation.now
            wording = Wording(situation.language, timezone=(now and now.tzinfo) or UTC)
            found = read_slot(slot, value, now, wording) if found is None else found
            slot.adapter.validate_python(fold(value) if found is None else found)
            return None
    return problem


def _blank(value: object) -> bool:
    return not value.strip() if isinstance(value, str) else value in (None, [], {})


def _one_of(names: Iterable[str]) -> str:
    return f"Use one of: {', '.join(names) or '(none)'}."
