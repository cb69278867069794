"""What a message says to the run in front, as against a side question or a new request."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gatewright.graph.slots import Slot
from gatewright.language import matching, picks
from gatewright.language.filler import is_question
from gatewright.language.script import fold
from gatewright.routing.contract import Cancel, Command, Repeat, SetSlot, Situation
from gatewright.routing.embedded import phrases
from gatewright.routing.embedded.clauses import Piece, joined
from gatewright.routing.embedded.corrections import holds, named_value, read_plainly
from gatewright.routing.embedded.intents import Chat, Intents
from gatewright.routing.embedded.slot_values import amends, find, is_free_text, is_typed, values_in


class AnswerReader:
    """Reads one message against the run in front."""

    def __init__(self, situation: Situation, intents: Intents) -> None:
        self._situation = situation
        self._intents = intents
        self._run = run = situation.runs[0]
        self._slots = run.workflow.slots
        self._asked = self._slots.get(run.slot or "") if run.waits_for == "question" else None
        self._corrects = bool(phrases.CORRECTION.search(situation.message))
        self._takes_any_words = is_free_text(self._asked) and not is_typed(self._asked)

    def calls_off(self, piece: Piece) -> Cancel | None:
        """Whether the piece drops a run: "don't send it", "never mind the lamp"."""
        run, under_way = self._run, {run.workflow.name for run in self._situation.runs}
        alone = piece.text.strip() == self._situation.message.strip()
        lists = (each for name, each in run.options.items() if self._slots[name].form == "many")
        if any(picks.names_any(piece.text, each, run.workflow.verbs) for each in lists):
            return None
        if piece.refuses:
            return Cancel(piece.refuses.name) if piece.refuses.name in under_way else None
        if phrases.SECOND_THOUGHTS.match(piece.core):
            return Cancel() if alone and not is_free_text(self._asked) else None
        if (said := phrases.LET_GO.match(piece.core)) and self._names_subject(said["what"]):
            return Cancel()
        if not (verb := phrases.CALL_OFF.match(piece.core)):
            return None
        what = piece.core[verb.end() :]
        # In a workflow that itself cancels something, "cancel it" is the request said again.
        does = self._intents.guess(verb[0]).workflow if verb["ends"] else None
        if what and not does and self._names_subject(what):
            return Cancel()
        meant = self._intents.guess(what).workflow if what else run.workflow
        if not meant or meant.name not in under_way or not (meant.writes if what else alone):
            return None
        return None if does is meant else Cancel(meant.name if what else None)

    def take(self, pieces: Sequence[Piece]) -> tuple[list[Command], Sequence[Piece]]:
        """The commands for this run, and the pieces that are about something else."""
        if self._run.waits_for == "staff" and not self._corrects:
            return [], pieces
        if self._is_keyword(pieces):
            return [], [replace(piece, commands=True) for piece in pieces]
        if commands := self._read_plainly(joined(pieces)):
            return commands, []
        split = next((at for at, p in enumerate(pieces) if self._is_elsewhere(p)), len(pieces))
        mine, others = pieces[:split], pieces[split:]
        # In "my card is lost, can you block it?" the first half leads up to the second.
        leads_up = mine and others and mine[-1].guess.workflow is others[0].request
        # In "the voucher, how much is left on it?" the question may well undo the answer.
        doubts = others and others[0].asks and not phrases.JOINED.match(others[0].text)
        if mine and not leads_up and not (doubts and not self._takes_any_words):
            plain = self._read_plainly(joined(mine)) if others else []
            if commands := plain or self._read_answer(mine):
                return commands, others
        if others and phrases.AGREEMENT.match(self._situation.message) and not self._asked:
            return [Repeat()], others
        return [], pieces

    def _is_keyword(self, pieces: Sequence[Piece]) -> bool:
        """A word such as "agent" calls a workflow, even where any words would be an answer."""
        if not (self._takes_any_words and self._run.workflow.writes and len(pieces) == 1):
            return False
        called = pieces[0].guess.workflow
        return bool(
            called and not called.writes and self._intents.is_keyword(pieces[0].core, called)
        )

    def _names_subject(self, text: str, *, held: bool = True) -> bool:
        """Whether the text only names what the run is about, or else another of that kind."""
        return any(
            holds(self._run, name, option.key) == held
            and picks.names_only(text, [option], (), name, praise=held)
            for name, options in self._run.options.items()
            if self._slots[name].hints.identifier
            for option in matching.best_matches(text, options)
        )

    def _is_elsewhere(self, piece: Piece) -> bool:
        """Whether the piece is a side question or a new request."""
        if (workflow := piece.request) is None:
            return False
        if workflow.name == self._run.workflow.name:
            asks_which = self._asked is not None and self._asked.hints.identifier
            found = values_in(piece.text, (s for s in self._slots.values() if s.hints.identifier))
            is_other = not all(holds(self._run, name, value) for name, value in found.items())
            return (is_other if found else bool(piece.identifiers)) and not asks_which
        if piece.identifiers or not is_free_text(self._asked):
            return piece.guess.clear or piece.asks or piece.commands
        assert self._asked is not None
        if not piece.asks and find(self._asked, piece.text) is not None:
            return False
        insists = piece.commands or phrases.WISH_TO_ACT.search(piece.text)
        return piece.asks or (bool(insists) and piece.guess.clear)

    def _read_plainly(self, text: str) -> list[Command]:
        """A choice or a correction. Where any words would do, only one that says it is such."""
        core = self._intents.vocabulary.core_of(text)
        if named := named_value(self._run, core + "?" * text.endswith(("?", "？"))):
            return [named]
        is_marked = (
            self._corrects or phrases.EDIT.search(core) or phrases.LONE_ID.fullmatch(fold(core))
        )
        changes = read_plainly(self._run, text) if is_marked or not self._takes_any_words else None
        if changes or (changes is not None and self._asked is None):
            return [*changes] or [Repeat()]
        given = (slot for slot in self._slots.values() if slot is not self._asked)
        amended = [slot for slot in given if amends(slot, self._run.answers.get(slot.name), text)]
        return [SetSlot(amended[0].name, text)] if len(amended) == 1 and not self._asked else []

    def _read_answer(self, pieces: Sequence[Piece]) -> list[Command]:
        """Words that the run has to judge: it says what is wrong, and counts the attempts."""
        text, slot = joined(pieces), self._asked
        guess = self._intents.guess(text)
        chats = guess.chat in (Chat.GREETING, Chat.THANKS) and self._intents.is_small_talk(text)
        if slot is None or chats:
            return []
        if self._takes_any_words:
            return [self._free_text(slot, pieces)]
        implied = {**self._situation.known, **self._situation.screen}
        if slot.name in implied and phrases.THAT_ONE.match(self._intents.vocabulary.core_of(text)):
            return [SetSlot(slot.name, implied[slot.name])]
        if any(piece.request is self._run.workflow for piece in pieces):
            return [Repeat()]
        options = self._run.options.get(slot.name, ())
        # The run would pick what these words name, whatever else they say.
        names = picks.names_any(text, options, self._run.workflow.verbs)
        if slot.form != "value" and (names or find(slot, text) is not None):
            return [Repeat()]
        if pieces[-1].asks or (guess.clear and guess.workflow and not guess.workflow.writes):
            return []
        return [SetSlot(slot.name, text)]

    def _free_text(self, slot: Slot, pieces: Sequence[Piece]) -> Command:
        text = joined(pieces)
        asked = " ".join([slot.name, *(slot.question.templates.values() if slot.question else ())])
        wants_a_question = not self._run.workflow.writes or phrases.INVITES_A_QUESTION.search(asked)
        if (is_question(text) and not wants_a_question) or phrases.MEANT.search(text):
            return Repeat()
        value = find(slot, text)
        objects = phrases.OBJECTION.fullmatch(text) or self._names_subject(text, held=False)
        if value is None and self._run.workflow.writes and (objects or phrases.STALL.match(text)):
            return Repeat()
        return SetSlot(slot.name, phrases.INTRODUCTION.sub("", text) if value is None else value)
