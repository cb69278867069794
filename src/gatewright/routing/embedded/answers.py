"""What a message says to the run in front, as against a side question or a new request."""

from __future__ import annotations

from collections.abc import Sequence

from gatewright.graph.slots import Slot
from gatewright.language import matching
from gatewright.language.script import fold
from gatewright.routing.contract import Cancel, Command, Repeat, SetSlot, Situation
from gatewright.routing.embedded import phrases
from gatewright.routing.embedded.clauses import Piece, joined
from gatewright.routing.embedded.corrections import choices_of, corrections, holds, named_value
from gatewright.routing.embedded.intents import Chat, Intents
from gatewright.routing.embedded.slot_values import find, is_free_text, values_in
from gatewright.types import Option


class AnswerReader:
    """Reads one message against the run in front."""

    def __init__(self, situation: Situation, intents: Intents) -> None:
        self._situation = situation
        self._intents = intents
        self._vocabulary = intents.vocabulary
        self._run = run = situation.runs[0]
        self._slots = run.workflow.slots
        self._asked = self._slots.get(run.slot or "") if run.waits_for == "question" else None
        self._corrects = bool(phrases.CORRECTION.search(situation.message))
        self._agrees = bool(phrases.AGREEMENT.match(situation.message))

    def calls_off(self, piece: Piece) -> Cancel | None:
        """Whether the piece drops a run: "don't send it", "cancel the transfer"."""
        under_way = {run.workflow.name for run in self._situation.runs}
        alone = piece.text.strip() == self._situation.message.strip()
        if any(s.form == "many" and self._names(piece, o) for s, o in choices_of(self._run)):
            return None
        if piece.refuses:
            return Cancel(piece.refuses.name) if piece.refuses.name in under_way else None
        if phrases.SECOND_THOUGHTS.match(piece.core):
            return Cancel() if alone and not is_free_text(self._asked) else None
        if not (verb := phrases.CALL_OFF.match(piece.core)):
            return None
        what = piece.core[verb.end() :]
        meant = self._intents.guess(what).workflow if what else self._run.workflow
        if not meant or meant.name not in under_way or not (meant.writes if what else alone):
            return None
        # In a workflow that itself cancels something, "cancel it" is the request said again.
        if self._intents.guess(verb[0]).workflow is meant:
            return None
        return Cancel(meant.name if what else None)

    def take(self, pieces: Sequence[Piece]) -> tuple[list[Command], Sequence[Piece]]:
        """The commands for this run, and the pieces that are about something else."""
        if self._run.waits_for == "staff" and not self._corrects:
            return [], pieces
        split = next((at for at, p in enumerate(pieces) if self._is_elsewhere(p)), len(pieces))
        mine, others = pieces[:split], pieces[split:]
        # In "my card is lost, can you block it?" the first half leads up to the second.
        leads_up = mine and others and mine[-1].guess.workflow is others[0].request
        if mine and not leads_up and (commands := self._read(mine)):
            return commands, others
        if others and self._agrees and self._run.waits_for == "confirmation":
            return [Repeat()], others
        return [], pieces

    def _is_elsewhere(self, piece: Piece) -> bool:
        """Whether the piece is a side question or a new request."""
        if (workflow := piece.request) is None:
            return False
        if workflow.name == self._run.workflow.name:
            asks_which = self._asked is not None and self._asked.hints.identifier
            return self._has_other_subject(piece) and not (asks_which or self._corrects)
        if piece.identifiers and (piece.guess.clear or self._has_other_subject(piece)):
            return not phrases.MEANT.search(piece.text)
        if self._picks(piece):
            edits = phrases.EDIT.search(piece.core) and not phrases.OPEN_QUESTION.search(piece.core)
            answers = self._asked is not None and self._asked.form != "value" and not piece.asks
            return piece.guess.clear and not (edits or answers)
        if named_value(self._run, piece.text, self._vocabulary) or self._gives_a_value(piece):
            return False
        if not is_free_text(self._asked):
            return piece.guess.clear or piece.asks or piece.commands
        insists = piece.commands or phrases.WISH_TO_ACT.search(piece.text)
        return piece.asks or (bool(insists) and piece.guess.clear)

    def _gives_a_value(self, piece: Piece) -> bool:
        """Whether it answers or edits this run in words that another workflow also uses."""
        if self._asked is None:
            slots = [slot for slot in self._slots.values() if not slot.optional]
            if phrases.EDIT.match(piece.core):
                return bool(values_in(piece.text, slots))
            # A workflow that only reads has no use for a value such as a phone number.
            only_reads = piece.request is not None and not piece.request.writes
            return (
                only_reads
                and not piece.asks
                and bool(values_in(piece.text, filter(is_free_text, slots)))
            )
        if self._asked.hints.identifier:
            return False
        return not piece.asks and find(self._asked, piece.text) is not None

    def _has_other_subject(self, piece: Piece) -> bool:
        subjects = (slot for slot in self._slots.values() if slot.hints.identifier)
        found = values_in(piece.text, subjects)
        if found:
            return not all(holds(self._run, name, value) for name, value in found.items())
        return bool(piece.identifiers)

    def _picks(self, piece: Piece) -> bool:
        return any(self._names(piece, options) for _, options in choices_of(self._run))

    def _names(self, piece: Piece, options: Sequence[Option]) -> bool:
        """Whether the piece names an option, to ask for it or to turn it down."""
        verbs = self._run.workflow.verbs
        bare = phrases.negator(verbs).sub(" ", piece.text)
        return bool(matching.best_matches(bare, options, verbs))

    def _read(self, pieces: Sequence[Piece]) -> list[Command]:
        text = joined(pieces)
        if phrases.FILLER.match(text):
            return [] if self._run.waits_for == "staff" else [Repeat()]
        guess = self._intents.guess(text)
        chats = guess.chat in (Chat.GREETING, Chat.THANKS) and self._intents.is_small_talk(text)
        if chats and not matching.means_all(text):
            return []
        if self._asked is None:
            if changes := corrections(self._run, pieces, self._vocabulary):
                return list(changes)
            said_again = guess.workflow is self._run.workflow
            return [Repeat()] if self._run.waits_for != "staff" and said_again else []
        if is_free_text(self._asked):
            return list(self._value(self._asked, pieces))
        if chosen := self._choice(self._asked, pieces):
            return list(chosen)
        if any(piece.request is self._run.workflow for piece in pieces):
            return [Repeat()]
        if pieces[-1].asks or (guess.clear and guess.workflow not in (None, self._run.workflow)):
            return []
        # The run says what is wrong with the answer, and counts the attempts.
        return [SetSlot(self._asked.name, text)]

    def _value(self, slot: Slot, pieces: Sequence[Piece]) -> list[SetSlot]:
        text = joined(pieces)
        value = find(slot, text)
        if value is None and (named := named_value(self._run, text, self._vocabulary)):
            return [named]
        # A lone id corrects the subject, but a lone number may be the answer, as a postcode is.
        core = fold(self._vocabulary.core_of(text))
        lone_id = pieces[0].identifiers and phrases.CODE.fullmatch(core) and not core.isdigit()
        may_correct = value is None and (lone_id or self._corrects or phrases.ADD.search(text))
        if may_correct and (
            changes := corrections(self._run, pieces, self._vocabulary, strict=True)
        ):
            return changes
        return [SetSlot(slot.name, text if value is None else value)]

    def _choice(self, slot: Slot, pieces: Sequence[Piece]) -> list[SetSlot]:
        text = joined(pieces)
        found = values_in(text, self._slots.values())
        given = [
            SetSlot(name, value)
            for name, value in found.items()
            if not self._slots[name].optional
            and (name == slot.name or not holds(self._run, name, value))
        ]
        if any(self._slots[each.slot].hints.identifier or each.slot == slot.name for each in given):
            return sorted(given, key=lambda each: each.slot != slot.name)
        clues = [SetSlot(name, found[name]) for name in found if self._slots[name].optional]
        if slot.hints.identifier and clues:
            return [*clues, *given]
        options = self._run.options.get(slot.name, ())
        if matching.best_matches(text, options, self._run.workflow.verbs) or (
            slot.form == "many" and matching.means_all(text)
        ):
            # As words, since the run's own matching knows counts, exceptions and ties.
            return [SetSlot(slot.name, text), *given]
        implied = {**self._situation.known, **self._situation.screen}
        if slot.name in implied and phrases.THAT_ONE.match(self._vocabulary.core_of(text)):
            return [SetSlot(slot.name, implied[slot.name])]
        return corrections(self._run, pieces, self._vocabulary)
