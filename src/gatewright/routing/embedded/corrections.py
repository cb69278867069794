"""Changes to what a run already holds: another value, another option, an item more or less."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from gatewright.graph.slots import Slot
from gatewright.language import matching
from gatewright.language.quantities import read_number
from gatewright.language.script import fold, squash
from gatewright.routing.contract import ActiveRun, SetSlot
from gatewright.routing.embedded import phrases
from gatewright.routing.embedded.clauses import Piece, joined
from gatewright.routing.embedded.slot_values import is_free_text, values_in
from gatewright.routing.embedded.vocabulary import Vocabulary
from gatewright.types import Option

_Mode = Literal["replace", "add", "remove"]


def holds(run: ActiveRun, slot: str, value: Any) -> bool:
    """Whether the run has this value already, however it was typed."""
    held = run.answers.get(slot)
    among = held if isinstance(held, list) else [held]
    return held is not None and squash(str(value)) in (squash(str(each)) for each in among)


def choices_of(run: ActiveRun) -> list[tuple[Slot, Sequence[Option]]]:
    """The choices reached so far, other than that of the run's subject."""
    reached = ((run.workflow.slots.get(name), options) for name, options in run.options.items())
    return [(slot, options) for slot, options in reached if slot and not slot.hints.identifier]


def corrections(
    run: ActiveRun, pieces: Sequence[Piece], vocabulary: Vocabulary, *, strict: bool = False
) -> list[SetSlot]:
    """Every value in the pieces that differs from the run's, the slot being asked for aside.

    With `strict`, the text could as well be a free answer, so a weak sign is not enough.
    """
    slots, text = run.workflow.slots, joined(pieces)
    asked = run.slot if run.waits_for == "question" else None
    found = values_in(_affirmed(pieces), (slot for slot in slots.values() if slot.name != asked))
    if (named := named_value(run, text, vocabulary)) and named.slot != asked:
        # Whatever else the value mentions, such as a day, is part of it.
        return [SetSlot(named.slot, found.get(named.slot, named.value))]

    edits: list[SetSlot] = []
    has_value = any(not slots[name].optional for name in found)
    if phrases.EDIT.search(vocabulary.core_of(text)) or not (strict or has_value):
        for slot, options in choices_of(run):
            if slot.name != asked and slot.name not in found:
                if slot.form == "many":
                    edits += _edit_many(run, slot, options, pieces)
                else:
                    edits += _edit_one(run, slot, options, pieces, vocabulary)
    # An optional slot is a clue to the subject, unless its words belong to another value.
    wants_clue = phrases.MEANT.search(text) or not (strict or phrases.AGREEMENT.match(text))
    takes_clue = wants_clue and not has_value and not edits and not _names_a_pick(run, text)
    changes = [
        SetSlot(name, value)
        for name, value in found.items()
        if not holds(run, name, value) and (takes_clue or not slots[name].optional)
    ]
    return (
        [*changes, *edits]
        or _the_other(run, vocabulary.core_of(text))
        or _other_subject(run, pieces, vocabulary, strict)
        or _new_number(run, text)
    )


def named_value(run: ActiveRun, text: str, vocabulary: Vocabulary) -> SetSlot | None:
    """A slot called by its name, or by a word of its question: "the subject is ..."."""
    if not (said := phrases.NAMED_VALUE.match(vocabulary.core_of(text))):
        return None
    for slot in filter(is_free_text, run.workflow.slots.values()):
        if said["name"]:
            called = fold(said["name"]) == slot.name.replace("_", " ")
        else:
            question = " ".join(slot.question.templates.values()) if slot.question else ""
            called = said["name_zh"][-2:].replace("理由", "原因") in question + slot.description
        if called and not slot.optional:
            return SetSlot(slot.name, (said["value"] or said["value_zh"]).strip())
    return None


def _affirmed(pieces: Sequence[Piece]) -> str:
    """The text without what it denies: "not A, B" and "B instead of A" both leave B."""
    kept = [piece for piece in pieces if not phrases.DENIAL.match(piece.core)]
    return phrases.DENIED_TAIL.sub("", joined(kept))


def _names_a_pick(run: ActiveRun, text: str) -> bool:
    return any(
        matching.best_matches(text, options, run.workflow.verbs) for _, options in choices_of(run)
    )


def _edit_one(
    run: ActiveRun,
    slot: Slot,
    options: Sequence[Option],
    pieces: Sequence[Piece],
    vocabulary: Vocabulary,
) -> list[SetSlot]:
    text = _affirmed(pieces)
    best = matching.best_matches(text, options, run.workflow.verbs)
    if not best or any(holds(run, slot.name, option.key) for option in best):
        return []
    wish = best[0].key if len(best) == 1 else vocabulary.core_of(text)
    held = run.answers.get(slot.name)
    if not (slot.per_item and isinstance(held, list) and len(held) > 1):
        return [SetSlot(slot.name, wish)]
    # Each item has its own options, which share a name. The other items keep their picks.
    names = {option.key: option.words[:1] for option in options}
    picks = [each[0] if isinstance(each, list) and each else each for each in held]
    meant = [at for at, key in enumerate(picks) if any(names.get(key) == o.words[:1] for o in best)]
    if len(meant) != 1:
        return []
    picks[meant[0]] = wish
    return [SetSlot(slot.name, picks)]


def _edit_many(
    run: ActiveRun, slot: Slot, options: Sequence[Option], pieces: Sequence[Piece]
) -> list[SetSlot]:
    keys: dict[_Mode, list[str]] = {}
    mode: _Mode = "replace"
    verbs = run.workflow.verbs
    for piece in pieces:
        if phrases.remove(verbs).search(piece.text):
            mode = "remove"
        elif phrases.ADD.search(piece.text):
            mode = "add"
        elif phrases.ONLY.search(piece.text) or phrases.CORRECTION.search(piece.text):
            mode = "replace"
        # The mode has taken the negation, which matching would otherwise apply again.
        bare = phrases.negator(verbs).sub(" ", piece.text)
        for option in matching.mentioned(bare, options, verbs):
            if mode == "replace" or holds(run, slot.name, option.key) == (mode == "remove"):
                keys.setdefault(mode, []).append(option.key)
    all_held = all(holds(run, slot.name, key) for key in keys.get("replace", ()))
    if all_held and not phrases.ONLY.search(joined(pieces)):
        # Naming what is chosen already, as "make the lamp blue" does, drops nothing.
        keys.pop("replace", None)
    return [SetSlot(slot.name, chosen, mode=mode) for mode, chosen in keys.items()]


def _other_subject(
    run: ActiveRun, pieces: Sequence[Piece], vocabulary: Vocabulary, strict: bool
) -> list[SetSlot]:
    """The subject named anew in words: "no, the garden suite"."""
    text = joined(pieces)
    if not (phrases.OPENS_WITH_CORRECTION if strict else phrases.CORRECTION).search(text):
        return []
    meant = vocabulary.core_of(_affirmed(pieces))
    for name, options in run.options.items():
        slot, best = (
            run.workflow.slots.get(name),
            matching.best_matches(meant, options, run.workflow.verbs),
        )
        is_new = best and not any(holds(run, name, option.key) for option in best)
        if slot and slot.hints.identifier and name in run.answers and is_new:
            # As words: an id that the user has neither typed nor seen would be dropped.
            return [SetSlot(name, meant)]
    return []


def _new_number(run: ActiveRun, text: str) -> list[SetSlot]:
    """What "make it 1300" means, when only one slot that has been reached takes a number."""
    numeric = [
        name
        for name, slot in run.workflow.slots.items()
        if slot.notation == "number" and (name in run.answers or name == run.slot)
    ]
    number = read_number(text) if phrases.NEW_NUMBER.search(fold(text)) else None
    return [SetSlot(numeric[0], number)] if number and len(numeric) == 1 else []


def _the_other(run: ActiveRun, core: str) -> list[SetSlot]:
    """What "no, the other one" means, when only one choice was between two."""
    if not phrases.THE_OTHER.search(core):
        return []
    others = {
        name: [option for option in options if option.listed and not holds(run, name, option.key)]
        for name, options in run.options.items()
        if isinstance(run.answers.get(name), str)
    }
    settled = [SetSlot(name, rest[0].key) for name, rest in others.items() if len(rest) == 1]
    return settled if len(settled) == 1 else []
