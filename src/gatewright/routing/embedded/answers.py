"""What a message says to the run in front: the answer to its question, or a correction."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, Literal

from gatewright.graph.slots import Slot
from gatewright.language import matching
from gatewright.language.script import fold, squash
from gatewright.routing.contract import Command, Repeat, SetSlot, Situation
from gatewright.routing.embedded import phrases
from gatewright.routing.embedded.clauses import Piece, core_of, joined
from gatewright.routing.embedded.intents import Chat, Intents
from gatewright.routing.embedded.values import find, values_in

_NUMBER = re.compile(r"(?<![\d.,])-?\d+(?:,\d{3})*(?:\.\d+)?")


def is_free_text(slot: Slot | None) -> bool:
    """Whether any words at all can answer it, so that a remark is no sign of a new request."""
    return slot is not None and slot.form == "value" and not slot.hints.identifier


class Answering:
    """Reads one message against the run in front."""

    def __init__(self, situation: Situation, intents: Intents) -> None:
        self._situation = situation
        self._intents = intents
        self._run = run = situation.runs[0]
        self._slots = run.workflow.slots
        self.asked = self._slots.get(run.slot or "") if run.waits_for == "question" else None
        self._corrects = bool(phrases.CORRECTION.search(situation.message))

    def take(self, pieces: Sequence[Piece]) -> tuple[list[Command], list[Piece]]:
        """The commands for this run, and the pieces that are about something else."""
        if self._run.waits_for == "staff" and not self._corrects:
            return [], list(pieces)
        split = next((at for at, p in enumerate(pieces) if self._is_elsewhere(p)), len(pieces))
        if split and not self._says_something(pieces[:split]) and split < len(pieces):
            agrees = self._run.waits_for == "confirmation" and self._agrees()
            return ([Repeat()], list(pieces[split:])) if agrees else ([], list(pieces))
        mine, others = pieces[:split], list(pieces[split:])
        if not mine:
            agrees = self._run.waits_for == "confirmation" and self._agrees()
            return [Repeat()] if agrees else [], others
        commands = self._read(mine)
        return (commands, others) if commands else ([], list(pieces))

    def names_an_option(self, text: str) -> bool:
        """Whether the text edits a choice of many, as "don't include the second one" may."""
        many = (slot for slot in self._slots.values() if slot.form == "many")
        return any(matching.mentioned(text, self._run.options.get(s.name, ())) for s in many)

    def _agrees(self) -> bool:
        return bool(phrases.AGREEMENT.match(self._situation.message))

    def _says_something(self, pieces: Sequence[Piece]) -> bool:
        return bool(self.asked or self._corrections(pieces))

    def _is_elsewhere(self, piece: Piece) -> bool:
        """Whether the piece is a side question or a new request."""
        workflow = piece.request
        other_subject = self._has_other_subject(piece)
        if workflow is None or workflow.name == self._run.workflow.name:
            if not other_subject:
                return False
            if phrases.ALSO.search(piece.text) and not self._corrects:
                return workflow is not None
            return workflow is not None and not self._corrects and not self._asks_for_subject()
        if piece.identifiers and (other_subject or piece.guess.clear):
            return True
        if phrases.EDIT.search(piece.core) and self._picks(piece):
            return False
        if not is_free_text(self.asked):
            return piece.guess.clear or not self._picks(piece)
        if self._named_value(piece.text) or self._fills_asked(piece):
            return False
        insists = piece.commands or phrases.WISH_TO_ACT.search(piece.text)
        return piece.asks or (bool(insists) and piece.guess.clear)

    def _fills_asked(self, piece: Piece) -> bool:
        return bool(self.asked and not piece.asks and find(self.asked, piece.text) is not None)

    def _asks_for_subject(self) -> bool:
        return self.asked is not None and self.asked.hints.identifier

    def _has_other_subject(self, piece: Piece) -> bool:
        subjects = (s for s in self._slots.values() if s.hints.identifier or s.optional)
        found = values_in(piece.text, subjects)
        if piece.identifiers and not found:
            return True
        return any(
            not _same(value, self._run.answers.get(name))
            for name, value in found.items()
            if self._slots[name].hints.identifier or not self._picks(piece)
        )

    def _picks(self, piece: Piece) -> bool:
        return any(
            matching.best(piece.text, options)
            for name, options in self._run.options.items()
            if name in self._slots and not self._slots[name].hints.identifier
        )

    def _read(self, pieces: Sequence[Piece]) -> list[Command]:
        text = joined(pieces)
        if phrases.FILLER.match(text):
            return [Repeat()]
        guess = self._intents.guess(text)
        if guess.chat in (Chat.GREETING, Chat.THANKS) and not self._agrees():
            if not self.asked or len(text) < 12 or guess.ranked[0][1] > 0.95:
                return []
        said_again = guess.workflow is self._run.workflow
        if self.asked is None:
            if corrections := self._corrections(pieces):
                return list(corrections)
            return [Repeat()] if self._agrees() or said_again else []
        if is_free_text(self.asked):
            return self._value(self.asked, pieces)
        if chosen := self._choice(self.asked, pieces):
            return list(chosen)
        if said_again and any(piece.request for piece in pieces):
            return [Repeat()]
        if (guess.workflow and guess.clear and not said_again and len(text) > 1) or pieces[-1].asks:
            if self.asked.hints.identifier or pieces[-1].asks:
                return []
        # The run says what is wrong with the answer, and counts the attempts.
        return [SetSlot(self.asked.name, [text] if self.asked.form == "many" else text)]

    def _value(self, slot: Slot, pieces: Sequence[Piece]) -> list[Command]:
        text = joined(pieces)
        value = find(slot, text)
        named = self._named_value(text)
        if named and named.slot == slot.name and value is None:
            return [named]
        if value is None and (named or self._corrects or self._is_only_a_subject(pieces)):
            corrections = [c for c in self._corrections(pieces, strict=True) if c.slot != slot.name]
            if corrections:
                return list(corrections)
        if value is None and slot.schema.get("type") in ("integer", "number"):
            numbers = _NUMBER.findall(fold(text))
            value = numbers[0].replace(",", "") if len(numbers) == 1 else None
        return [SetSlot(slot.name, text if value is None else value)]

    def _is_only_a_subject(self, pieces: Sequence[Piece]) -> bool:
        """A lone id corrects the subject. A lone number may be the answer, such as a postcode."""
        core = fold(core_of(joined(pieces)))
        return bool(pieces[0].identifiers and phrases.CODE.fullmatch(core) and not core.isdigit())

    def _choice(self, slot: Slot, pieces: Sequence[Piece]) -> list[SetSlot]:
        text = joined(pieces)
        others = [other for other in self._slots.values() if other is not slot]
        found = values_in(text, others)
        extras = [
            SetSlot(name, value)
            for name, value in found.items()
            if not self._slots[name].optional and not _same(value, self._run.answers.get(name))
        ]
        if (value := find(slot, text)) is not None:
            return [SetSlot(slot.name, value), *extras]
        if slot.hints.identifier:
            clues = [SetSlot(name, found[name]) for name in found if self._slots[name].optional]
            if clues:
                return [*clues, *extras]
        if any(self._slots[extra.slot].hints.identifier for extra in extras):
            return extras
        if matching.best(text, self._run.options.get(slot.name, ())):
            if not (phrases.ADD.search(text) and self._corrections(pieces, skip=slot)):
                # As words: the run's own matching knows numbers, exceptions and ties.
                return [SetSlot(slot.name, [text] if slot.form == "many" else text), *extras]
        implied = {**self._situation.known, **self._situation.screen}
        if slot.name in implied and phrases.THAT_ONE.match(core_of(text)):
            return [SetSlot(slot.name, implied[slot.name])]
        return self._corrections(pieces, skip=slot)

    def _corrections(
        self, pieces: Sequence[Piece], *, strict: bool = False, skip: Slot | None = None
    ) -> list[SetSlot]:
        """Every value in the pieces that differs from what the run holds.

        With `strict`, the text could as well be a free answer, so a weak sign is not enough.
        """
        text = joined(pieces)
        affirmed = joined([p for p in pieces if not phrases.DENIAL.match(p.core)])
        affirmed = phrases.DENIED_TAIL.sub("", affirmed)
        found = values_in(affirmed, (slot for slot in self._slots.values() if slot is not skip))
        named = self._named_value(text)
        if named and named.slot not in found and self._slots[named.slot].form == "value":
            if self._slots[named.slot].hints.amend is None:
                return [named]
            found[named.slot] = core_of(text)
        edits = [] if strict and not phrases.EDIT.search(core_of(text)) else self._edits(pieces)
        edits = [
            edit for edit in edits if edit.slot not in found and self._slots[edit.slot] != skip
        ]
        # A clue names the subject, unless the words are part of another value.
        has_value = any(not self._slots[name].optional for name in found)
        wants_clue = phrases.MEANT.search(text) if strict else not self._agrees()
        takes_clue = wants_clue and not has_value and not edits
        changes = [
            SetSlot(name, value)
            for name, value in found.items()
            if not _same(value, self._run.answers.get(name))
            and (takes_clue or not self._slots[name].optional)
        ]
        return [*changes, *edits] or ([] if strict else self._the_other(text))

    def _named_value(self, text: str) -> SetSlot | None:
        """ "The subject is ...": a slot called by its name, or by a word of its question."""
        if not (said := phrases.NAMED_VALUE.match(core_of(text))):
            return None
        name, value = said["name"] or said["name_zh"], said["value"] or said["value_zh"]
        for slot in self._slots.values():
            if said["name"]:
                called = fold(name) == slot.name.replace("_", " ")
            else:
                question = " ".join(slot.question.templates.values()) if slot.question else ""
                called = name[-2:].replace("理由", "原因") in f"{question} {slot.description}"
            if called and is_free_text(slot):
                return SetSlot(slot.name, value.strip())
        return None

    def _edits(self, pieces: Sequence[Piece]) -> list[SetSlot]:
        """Changes to the choices already made, other than the choice of the subject."""
        edits: list[SetSlot] = []
        for name, options in self._run.options.items():
            slot = self._slots.get(name)
            if slot is None or slot.hints.identifier:
                continue
            if slot.form == "many":
                edits += self._edits_of_many(slot, pieces)
                continue
            text = joined([p for p in pieces if not phrases.DENIAL.match(p.core)])
            best = matching.best(phrases.DENIED_TAIL.sub("", text), options)
            held = self._run.answers.get(name)
            if best and not any(_same(option.key, held) for option in best):
                edits.append(SetSlot(name, best[0].key if len(best) == 1 else core_of(text)))
        return edits

    def _edits_of_many(self, slot: Slot, pieces: Sequence[Piece]) -> list[SetSlot]:
        keys: dict[Literal["replace", "add", "remove"], list[str]] = {}
        mode: Literal["replace", "add", "remove"] = "replace"
        for piece in pieces:
            if phrases.REMOVE.search(piece.text):
                mode = "remove"
            elif phrases.ADD.search(piece.text):
                mode = "add"
            elif not phrases.JOINED.match(piece.text):
                mode = "replace"
            named = matching.mentioned(piece.text, self._run.options[slot.name])
            if named:
                keys.setdefault(mode, []).extend(option.key for option in named)
        held = self._run.answers.get(slot.name) or ()
        if set(keys.get("replace", ())) <= set(held) and not phrases.ONLY.search(joined(pieces)):
            # Naming what is already chosen, as in "make the lamp blue", drops nothing.
            keys.pop("replace", None)
        return [SetSlot(slot.name, chosen, mode=mode) for mode, chosen in keys.items()]

    def _the_other(self, text: str) -> list[SetSlot]:
        """ "No, the other one" settles a choice between two."""
        if not phrases.OTHER.search(text):
            return []
        pairs = [
            (name, rest[0].key)
            for name, options in self._run.options.items()
            if isinstance(held := self._run.answers.get(name), str)
            and len(rest := [o for o in options if o.listed and not _same(o.key, held)]) == 1
        ]
        return [SetSlot(*pairs[0])] if len(pairs) == 1 else []


def _same(value: Any, held: Any) -> bool:
    return held is not None and squash(str(value)) == squash(str(held))
