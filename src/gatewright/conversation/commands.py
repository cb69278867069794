"""Carry out a router's commands. Nothing in them is trusted, and none of them can say yes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gatewright.conversation import changes, handover, prompts, scheduler, second_requests
from gatewright.conversation.router_input import is_grounded
from gatewright.conversation.run_host import execution_of
from gatewright.conversation.state import SecondRequest
from gatewright.conversation.summary import Summary
from gatewright.conversation.turn_context import TurnContext
from gatewright.graph.slot_reader import read_slot, what_is_wanted
from gatewright.graph.slots import Slot
from gatewright.graph.table import Table
from gatewright.language.builtin import TEXTS
from gatewright.language.script import squash
from gatewright.language.text import Text
from gatewright.routing import contract
from gatewright.runtime.answers import Mode, clear, items_of, put, say_why, whole_of
from gatewright.runtime.exceptions import Ended
from gatewright.runtime.execution import Execution
from gatewright.runtime.questions import numbered
from gatewright.runtime.reasons import InvalidValue, Reason
from gatewright.runtime.records import holds_several
from gatewright.runtime.run import Run, keyed
from gatewright.types import Choice

MAX_COMMANDS = 20
MAX_MENU = 15


@dataclass
class Dispatcher:
    turn: TurnContext
    message: str
    at: float
    roles: Sequence[str]
    sources: list[str]
    """The texts that an identifier may come from."""
    summary: Summary

    @property
    def on_offer(self) -> dict[str, Table]:
        return scheduler.on_offer(self.turn, self.roles)

    def apply(self, commands: Sequence[contract.Command]) -> None:
        commands = commands[:MAX_COMMANDS]
        acted = False
        for command in commands:
            if isinstance(command, contract.Cancel):
                acted |= self._cancel(command.workflow, is_alone=len(commands) == 1)
            elif isinstance(command, contract.SetSlot):
                acted |= self._set_slot(command)
        offered = self.on_offer
        starts = [c for c in commands if isinstance(c, contract.Start) and c.workflow in offered]
        self._start(starts)
        if acted or starts:
            self.turn.state.failures = 0
        else:
            self._small_talk(commands)

    def menu(self, names: Sequence[str], heading: Text = TEXTS["menu"]) -> None:
        offered, render = self.on_offer, self.turn.wording.render
        offered = {name: table for name, table in offered.items() if not table.model_only}
        names = [name for name in dict.fromkeys(names) if name in offered] or list(offered)
        choices = [Choice(key=name, label=render(offered[name].title)) for name in names[:MAX_MENU]]
        if choices:
            text = Text.join([heading, *numbered(choices)])
            prompts.ask(self.turn, "menu", text, choices, self.message)
        else:
            self.turn.say(TEXTS["cannot_help"])

    def settle(self, second: SecondRequest, said: str, *, instead: bool) -> None:
        """Act on a request that might have been a correction, now that the user has said."""
        run = next((run for run in self.turn.state.runs if run.id == second.run), None)
        self.sources.append(str(second.slots))
        if instead and run and (table := self.on_offer.get(second.workflow)):
            self._merge(run, table, second.slots, said)
        else:
            self.apply([contract.Start(second.workflow, second.slots, said)])

    def _is_grounded(self, slot: Slot, value: object) -> bool:
        values = value if isinstance(value, list | tuple) else [value]
        return all(is_grounded(self.sources, slot, v) or self.summary.holds(v) for v in values)

    def _is_a_hunch(self, slot: Slot, value: object, said: str) -> bool:
        """Whether a subject comes from the summary, with nothing in the message to show for it."""
        if slot.form != "one" or is_grounded(self.sources, slot, value):
            return False
        return bool(said) and not self.summary.singles_out(value, self.message)

    def _cancel(self, workflow: str | None, *, is_alone: bool) -> bool:
        state = self.turn.state
        runs = [run for run in state.runs if workflow in (None, run.workflow)]
        runs.sort(key=lambda run: run.awaited is not None)
        run = next((run for run in runs if run.asks_user), runs[0] if runs else None)
        if run is None:
            self.turn.say(TEXTS["nothing_to_cancel" if not state.runs else "ok"])
        elif run.in_doubt:
            self.turn.say(TEXTS["too_late"])
        elif run.owed:
            self.turn.say(TEXTS["owed.cannot_drop"](title=prompts.title_of(self.turn, run)))
            handover.offer_a_person(self.turn)
        elif is_alone and run.asks_slot and not run.dialogue.stop and holds_several(run):
            run.dialogue.stop = "to_offer"
            scheduler.bring_to_front(self.turn, run)
        else:
            scheduler.end(self.turn, run, Ended("cancelled"), "withdrawn")
        return True

    def _set_slot(self, command: contract.SetSlot) -> bool:
        tables = self.turn.services.tables
        for run in sorted(
            self.turn.state.runs, key=lambda run: not (run.asks_user or run.status == "ready")
        ):
            table = tables.get(run.workflow)
            if table and command.slot in table.slots and command.workflow in (None, run.workflow):
                return self._set_in(run, table.slots[command.slot], command)
        return False

    def _set_in(self, run: Run, slot: Slot, command: contract.SetSlot) -> bool:
        execution, item = execution_of(self.turn, run), None
        items = items_of(execution, slot) if slot.per_item else []
        if command.item is not None and slot.per_item:
            if command.item not in range(1, len(items) + 1):
                return False
            item = items[command.item - 1]
        if command.mode != "clear":
            return self._fill(run, slot, command.value, command.mode, item)
        cleared = clear(execution, slot, item)
        if cleared == "too_late":
            self.turn.say(TEXTS["too_late"])
        elif cleared == "taken" and run.status != "queued":
            scheduler.bring_to_front(self.turn, run)
        if cleared == "taken" and slot.form != "value":
            # Or the opening message, or a sole option, would pick again unasked.
            for each in [item] if item or not items else items:
                run.dialogue.narrowed[keyed(slot.name, each)] = []
        return cleared != "same"

    def _fill(
        self, run: Run, slot: Slot, value: object, mode: Mode = "replace", item: str | None = None
    ) -> bool:
        if value is None or not self._is_grounded(slot, value):
            return False
        turn = self.turn
        execution = execution_of(turn, run)
        if slot.hints.identifier and slot.form == "one" and isinstance(value, list) and value:
            value, *others = value
            scheduler.queue_twins(turn, run, [(slot.name, other) for other in others])
        # A confirmation shows what changed, but a question that comes again would look deaf.
        asked = run.pause.request.slot if run.pause else None
        corrects_aside = slot.name in run.answers and asked not in (None, slot.name)
        try:
            given = put(execution, slot, value, self.at, mode, item)
        except InvalidValue as invalid:
            self._refuse(execution, slot, value, invalid.reasons)
            return True
        if given == "taken" and run.status != "queued":
            if corrects_aside:
                turn.say(TEXTS["answer.changed"])
            scheduler.bring_to_front(turn, run)
        elif given == "too_late":
            turn.say(TEXTS["too_late"])
        return given != "same"

    def _refuse(
        self, execution: Execution, slot: Slot, value: object, reasons: Sequence[Reason]
    ) -> None:
        turn, run, whole = self.turn, execution.run, whole_of(execution, slot)
        pause = run.pause if run.pause and run.pause.request.slot == whole.name else None
        is_unread = (
            isinstance(value, str) and read_slot(slot, value, turn.now(), turn.wording) is None
        )
        has_kind = slot.notation or slot.shape.constants or slot.shape.many
        if is_unread and has_kind and not any(reason.is_rule for reason in reasons):
            reasons = [Reason(what_is_wanted(slot), slot.path)]
        say_why(execution, whole, pause.subject if pause else whole.name, reasons)
        try:
            if pause:
                execution.count_reask(".".join([pause.subject, *map(str, slot.path)]))
        except Ended as ended:
            scheduler.end(turn, run, ended)

    def _start(self, starts: list[contract.Start]) -> None:
        turn, state, tables = self.turn, self.turn.state, self.turn.services.tables
        earlier, front = list(state.runs), state.front_run
        confirming = front is not None and front.pause and front.pause.request.kind != "question"
        # A run that this same message has just answered goes on first.
        busy = any(run.status == "ready" for run in earlier)
        on_top, seen = 0, []
        for start in starts:
            table = tables[start.workflow]
            slots = {
                name: value
                for name, value in (start.slots if isinstance(start.slots, Mapping) else {}).items()
                if name in table.slots and self._is_grounded(table.slots[name], value)
            }
            if (request := (table.name, slots, start.said)) in seen:
                continue
            seen.append(request)
            if twin := next((run for run in earlier if _is_same(run, table, slots)), None):
                earlier.remove(twin)
                self._merge(twin, table, slots, start.said)
                continue
            if start.may_correct and slots and front and front.workflow == table.name:
                second_requests.ask(turn, front, slots, start.said)
                continue
            hunches = [
                n for n, v in slots.items() if self._is_a_hunch(table.slots[n], v, start.said)
            ]
            held = tables.get(front.workflow) if front else None
            goes_first = held is not None and table.name in held.after
            waits = (busy or confirming) and bool(table.writes) and not goes_first
            position = len(state.runs) if waits else on_top
            run = scheduler.push(
                turn,
                table,
                {name: value for name, value in slots.items() if name not in hunches},
                position=position,
                at=self.at,
                roles=self.roles,
                said=start.said,
                said_beside=self.message if len(starts) > 1 else "",
            )
            if run:
                run.dialogue.hunches = {name: str(slots[name]) for name in hunches}
            if run and waits:
                turn.say(TEXTS["queued"](title=table.title))
            on_top += bool(run and not waits)

    def _merge(self, run: Run, table: Table, slots: Mapping[str, Any], said: str) -> None:
        """Asking again for what is under way continues it, rather than doing it twice."""
        changed = False
        for name, value in slots.items():
            if not _same_identifier(run, table.slots[name], value):
                changed |= self._fill(run, table.slots[name], value)
        if said and run.pause and run.dialogue.narrowed.pop(run.pause.subject, None) is not None:
            # The new words may settle the choice that it waits on.
            run.dialogue.said, run.status = said[: prompts.MAX_SAID], "ready"
        if not changed and run.asks_user:
            scheduler.bring_to_front(self.turn, run)
        if not changed:
            prompts.remind(self.turn, run)

    def _small_talk(self, commands: Sequence[contract.Command]) -> None:
        turn, state, front = self.turn, self.turn.state, self.turn.state.front_run
        kinds = {type(command) for command in commands}
        unclear = next((c for c in commands if isinstance(c, contract.Clarify)), None)
        said = len(turn.result.replies)
        if not (front or state.handovers) and kinds.isdisjoint({contract.Repeat, contract.Thank}):
            # Someone whose run waits for others is likely asking after it, in whatever words.
            for run in (run for run in state.runs if run.status == "waiting"):
                prompts.remind(turn, run)
        if front and front.pause and front.pause.request.kind == "confirmation":
            if contract.CannotHelp in kinds:
                turn.say(TEXTS["cannot_help"])
            if state.handovers:
                # What is not understood is likely meant for the person.
                prompts.say_where_things_stand(turn)
            elif unclear:
                changes.ask_what_to_change(turn, front)
            else:
                prompts.remind(turn, front)
        elif state.handovers and not front and contract.Thank not in kinds:
            prompts.say_where_things_stand(turn)
        elif unclear:
            state.failures += 1
            if state.failures > 2 and not state.handovers:
                handover.offer_a_person(turn)
            else:
                self.menu(unclear.workflows)
        elif contract.Greet in kinds and not front:
            self.menu((), TEXTS["greeting"])
        elif contract.Thank in kinds:
            turn.say(TEXTS["thanks"])
        elif kinds & {contract.Repeat, contract.Greet}:
            if not front:
                prompts.say_where_things_stand(turn)
        else:
            self._cannot_help(gave_status=len(turn.result.replies) > said)

    def _cannot_help(self, *, gave_status: bool) -> None:
        turn, state = self.turn, self.turn.state
        state.failures += 1
        # The status may be just what was asked for, and an apology would take it back.
        if not gave_status:
            turn.say(TEXTS["cannot_help"])
        if state.failures > (2 if state.front_run else 1):
            handover.offer_a_person(turn)
        titles = [table.title for table in self.on_offer.values() if not table.model_only]
        if state.front is None and titles:
            turn.say(TEXTS["can_help_with"](titles=titles[:MAX_MENU]))


def _is_same(run: Run, table: Table, slots: Mapping[str, Any]) -> bool:
    if run.workflow != table.name:
        return False
    named = [
        _same_identifier(run, table.slots[name], value)
        for name, value in slots.items()
        if table.slots[name].hints.identifier and name in run.answers
    ]
    if named:
        return all(named)
    return (
        run.asks_user
        and run.pause is not None
        and (run.pause.request.kind == "question" or not slots)
    )


def _same_identifier(run: Run, slot: Slot, value: object) -> bool:
    if not slot.hints.identifier or slot.name not in run.answers:
        return False
    found = slot.hints.find(value) if slot.hints.find and isinstance(value, str) else None
    return squash(str(found or value)) == squash(str(scheduler.answers_of(run)[slot.name]))
