"""Choices and corrections, taken only from a message that is accounted for to its last word."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any, Literal

from gatewright.graph.slot_reader import read_slot
from gatewright.graph.slots import Slot
from gatewright.language import matching, picks
from gatewright.language.filler import is_question
from gatewright.language.picks import Part
from gatewright.language.script import fold, squash
from gatewright.routing.contract import ActiveRun, SetSlot
from gatewright.routing.embedded import phrases
from gatewright.routing.embedded.slot_values import find, is_free_text, is_typed
from gatewright.types import Option

_DENYING = ("remove", "keep")


class _Doubt(Exception):
    """The message may mean something else."""


def holds(run: ActiveRun, slot: str, value: Any) -> bool:
    """Whether the run has this value already, however it was typed."""
    held = run.answers.get(slot)
    among = held if isinstance(held, list) else [held]
    return held is not None and squash(str(value)) in (squash(str(each)) for each in among)


def read_plainly(run: ActiveRun, text: str) -> list[SetSlot] | None:
    """What the text sets, which may be nothing new. None if any of it is left unexplained."""
    if len(text) > picks.LONGEST_MESSAGE:
        return None
    try:
        return _Reading(run, text).commands()
    except _Doubt:
        return None


def named_value(run: ActiveRun, text: str) -> SetSlot | None:
    """A slot called by its name, or by a word of its question: "the subject is ..."."""
    if not (said := phrases.NAMED_VALUE.match(text)) or is_question(text):
        return None
    for slot in filter(is_free_text, run.workflow.slots.values()):
        if said["name"]:
            called = fold(said["name"]) == slot.name.replace("_", " ")
        else:
            question = " ".join(slot.question.templates.values()) if slot.question else ""
            called = said["name_zh"][-2:].replace("理由", "原因") in question + slot.description
        value = (said["value"] or said["value_zh"]).strip()
        if called and not (slot.optional or slot.hints.amend or phrases.VERDICT.fullmatch(value)):
            return SetSlot(slot.name, value)
    return None


def _edited(held: Sequence[str], mode: str, keys: Sequence[str]) -> list[str]:
    others = [] if mode == "replace" else [key for key in held if key not in keys]
    return others if mode == "remove" else [*others, *keys]


class _Reading:
    def __init__(self, run: ActiveRun, text: str) -> None:
        self.run, self.text, self.verbs = run, text, run.workflow.verbs
        self.slots = run.workflow.slots
        self.asked = run.slot if run.waits_for == "question" else None
        self.corrects = bool(phrases.CORRECTION.search(text))
        questions = (s.question for s in self.slots.values() if s.question and s.form != "value")
        self.words = " ".join(
            [run.workflow.name, *self.slots, *(t for q in questions for t in q.templates.values())]
        )
        self.verb = phrases.any_of(self.verbs or run.workflow.name.split("_")[:1])
        self.values: dict[str, Any] = {}
        self.described: dict[str, str] = {}
        self.denied: set[str] = set()
        self.edits: list[SetSlot] = []

    def commands(self) -> list[SetSlot]:
        text = self.text
        if (typed := self._typed(text)) or (typed := self._the_other()):
            return [typed]
        # A value that can be given in parts, as an address can, has commas of its own.
        for slot in self.slots.values():
            if slot.hints.amend and (taken := picks.cut_out(partial(find, slot), text)):
                self.values[slot.name], text = taken
        parts = picks.parts_of(text, self.verbs)
        for part in parts:
            self._read(part, parts)
        changed = {*self.values, *(edit.slot for edit in self.edits)}
        if not changed or self.denied - changed:
            raise _Doubt
        values = [
            SetSlot(name, value)
            for name, value in self.values.items()
            if name == self.asked or not holds(self.run, name, value)
        ]
        edits = [edit for edit in self.edits if edit.value]
        return sorted([*values, *edits], key=lambda each: each.slot != self.asked)

    def _read(self, part: Part, parts: Sequence[Part]) -> None:
        if part.mode == "unclear" or (
            part.mode == "keep" and any(p.mode == "remove" for p in parts)
        ):
            raise _Doubt
        if typed := self._typed(part.rest):
            self._set(part, self.slots[typed.slot], typed.value)
            return
        rest, named = self._without_found_values(part)
        held = [o for name, each in self.run.options.items() for o in self._held(name, each)]
        picked: list[Option] = []
        choices = [(self.slots[n], each) for n, each in self.run.options.items() if n in self.slots]
        # The subject comes last, since its options go by the names of its parts.
        choices.sort(
            key=lambda c: (c[0].name != self.asked, c[0].hints.identifier, c[0].form == "many")
        )
        for slot, options in choices:
            if named and self._names_only(rest, [*held, *picked]):
                break
            if slot.form == "many":
                fitting = self._edit_many(slot, options, part, rest)
            else:
                fitting = self._edit_one(slot, options, part, rest)
            if fitting and slot.form == "one" and not slot.per_item:
                held = [option for option in held if option not in options]
            picked, named = [*picked, *fitting], named or bool(fitting)
        if (not named and part.mode in _DENYING) or not self._names_only(rest, [*held, *picked]):
            raise _Doubt

    def _names_only(self, text: str, options: Sequence[Option], *, praise: bool = True) -> bool:
        known = " ".join([self.words, *(str(option.label) for option in options)])
        return matching.means_all(text) or picks.names_only(
            text, options, self.verbs, known, praise=praise
        )

    def _held(self, name: str, options: Sequence[Option]) -> list[Option]:
        return [option for option in options if holds(self.run, name, option.key)]

    def _set(self, part: Part, slot: Slot, value: object) -> None:
        if part.mode in _DENYING:
            self.denied.add(slot.name)
        elif self.values.setdefault(slot.name, value) != value:
            raise _Doubt

    def _typed(self, text: str) -> SetSlot | None:
        """A number, a day or a constant, if just one answer so far is of its kind."""
        # A lone digit may as well be meant as a place in a list.
        if len(self.text.strip()) < 2:
            return None
        # The run reads it again, by its own clock. Here it only matters that it is a day.
        now = datetime.now(UTC)
        fitting = [
            name
            for name, slot in self.slots.items()
            if (name in self.run.answers or name == self.asked)
            and is_typed(slot)
            and not isinstance(read_slot(slot, text, now), bool | None)
        ]
        named = [name for name in fitting if name.replace("_", " ") in fold(text)]
        if len(named or fitting) > 1:
            raise _Doubt
        # "May 6" is too little for a date of birth, but is no new day of departure for that.
        wanted = asked.notation if (asked := self.slots.get(self.asked or "")) else None
        others = (self.slots[name].notation for name in fitting if name != self.asked)
        if wanted and not named and wanted in others:
            if self.corrects or self.asked is None:
                raise _Doubt
            return SetSlot(self.asked, text)
        return SetSlot((named or fitting)[0], text) if fitting else None

    def _without_found_values(self, part: Part) -> tuple[str, bool]:
        rest, named = part.rest, False
        for slot in self.slots.values():
            if slot.hints.amend or not slot.hints.find or (value := find(slot, part.text)) is None:
                continue
            if value == part.text and find(slot, f"{part.text} x") != value:
                continue  # It takes whatever it is given, and so accounts for nothing.
            if taken := picks.cut_out(partial(find, slot), rest) or picks.cut_out(
                partial(find, slot), rest.upper()
            ):
                rest, named = phrases.OTHER.sub("", taken[1]), True
                if slot.hints.identifier or slot.optional:
                    self._check_new_subject(part, slot, rest, by_id=slot.hints.identifier)
                self._set(part, slot, value)
        return rest, named

    def _check_new_subject(self, part: Part, slot: Slot, rest: str, *, by_id: bool) -> None:
        """ "No, I want the desk" and "cancel the desk too" do not turn this run to the desk."""
        asks_which = self.asked is not None and self.slots[self.asked].hints.identifier
        if asks_which or slot.name == self.asked or part.mode == "remove":
            return
        is_bare_id = by_id and not self.verb.search(rest)
        if (
            part.mode in ("add", "keep")
            or self._is_remark(rest)
            or not (self.corrects or is_bare_id)
        ):
            raise _Doubt

    def _is_remark(self, rest: str) -> bool:
        """To want or to like a thing is not to want this workflow done to it."""
        wants = phrases.HAS_OR_WANTS.search(rest) and not self.verb.search(rest)
        return bool(wants or phrases.PRAISE.search(rest))

    def _edit_one(
        self, slot: Slot, options: Sequence[Option], part: Part, rest: str
    ) -> list[Option]:
        best = matching.best_matches(rest, options, self.verbs)
        if not best or (
            part.mode in ("add", *_DENYING) and slot.name != self.asked and self._edits_a_list(rest)
        ):
            return []
        if part.mode in _DENYING:
            self.denied.add(slot.name)
            return best
        if slot.name in self.described:
            # "Blue, size L" describes one option, and "blue, red" none.
            rest = f"{self.described[slot.name]}, {rest}"
            best = matching.best_matches(rest, options, self.verbs)
            if not best or not all(self._names_only(rest, [option]) for option in best):
                raise _Doubt
            self.edits = [edit for edit in self.edits if edit.slot != slot.name]
        self.described[slot.name] = rest
        wish: object = best[0].key if len(best) == 1 else rest
        if slot.name == self.asked:
            several = matching.mentioned(rest, options, self.verbs) if slot.hints.identifier else []
            if len(several) > 1 and self._names_only(rest, several, praise=False):
                self.edits.append(SetSlot(slot.name, [option.key for option in several]))
                return several
            # As words, since the run knows which options it has narrowed the list to.
            wish = part.text if rest == fold(part.text) else rest
        elif self._held(slot.name, best):
            wish = None
        elif slot.hints.identifier:
            self._check_new_subject(part, slot, rest, by_id=False)
            if not self._names_only(rest, best, praise=False):
                raise _Doubt
        elif slot.per_item:
            wish = self._for_one_item(slot, options, best, wish)
        self.edits.append(SetSlot(slot.name, wish))
        return best

    def _edits_a_list(self, rest: str) -> bool:
        lists = (each for n, each in self.run.options.items() if self.slots[n].form == "many")
        return any(matching.best_matches(rest, options, self.verbs) for options in lists)

    def _for_one_item(
        self, slot: Slot, options: Sequence[Option], best: Sequence[Option], wish: object
    ) -> object:
        """Each item has its own options, which share a name. The other items keep their picks."""
        held = self.run.answers.get(slot.name)
        if not (isinstance(held, list) and len(held) > 1):
            return wish
        names = {option.key: option.words[:1] for option in options}
        keys = [each[0] if isinstance(each, list) and each else each for each in held]
        meant = [
            at for at, key in enumerate(keys) if any(names.get(key) == o.words[:1] for o in best)
        ]
        if len(meant) != 1:
            raise _Doubt
        keys[meant[0]] = wish
        return keys

    def _edit_many(
        self, slot: Slot, options: Sequence[Option], part: Part, rest: str
    ) -> list[Option]:
        if matching.means_all(rest):
            named = [option for option in options if option.listed]
        elif not (named := matching.mentioned(rest, options, self.verbs)):
            best = matching.best_matches(rest, options, self.verbs)
            if not best or slot.name != self.asked or self.edits or part.mode in _DENYING:
                return []
            # The run narrows its list to these.
            self.edits.append(SetSlot(slot.name, rest))
            return best
        keys = [option.key for option in named]
        held = [option.key for option in self._held(slot.name, options)]
        earlier = next((edit for edit in self.edits if edit.slot == slot.name and edit.value), None)
        mode: Literal["add", "remove"] = "remove" if part.mode in _DENYING else "add"
        if phrases.PRAISE.search(rest) or (earlier and isinstance(earlier.value, str)):
            raise _Doubt
        if earlier:
            if earlier.mode == "remove" and part.mode == "replace" and not self.corrects:
                raise _Doubt  # "Drop A, B" may drop both.
            self.edits.remove(earlier)
            so_far = _edited(held, earlier.mode, earlier.value)
            edit = SetSlot(
                slot.name, _edited(so_far, "replace" if part.mode == "only" else mode, keys)
            )
        elif slot.name == self.asked and mode == "remove":
            self.denied.add(slot.name)
            return named
        elif part.mode == "only" or slot.name == self.asked:
            edit = SetSlot(slot.name, keys)
        elif part.mode != "replace":
            edit = SetSlot(
                slot.name, [k for k in keys if (k in held) == (mode == "remove")], mode=mode
            )
        elif set(keys) <= set(held):
            edit = SetSlot(slot.name, None)
        elif self.corrects and not self._is_remark(rest):
            edit = SetSlot(slot.name, keys)
        else:
            raise _Doubt  # A bare name may be meant as well, or instead.
        self.edits.append(edit)
        return named

    def _the_other(self) -> SetSlot | None:
        """What "no, the other one" means, when only one choice was between two."""
        if not phrases.THE_OTHER.fullmatch(fold(self.text)):
            return None
        others = {
            name: [o for o in options if o.listed and not holds(self.run, name, o.key)]
            for name, options in self.run.options.items()
            if isinstance(self.run.answers.get(name), str)
        }
        settled = [SetSlot(name, rest[0].key) for name, rest in others.items() if len(rest) == 1]
        return settled[0] if len(settled) == 1 else None
