"""From a message to commands: first what it says to the runs under way, then what it asks anew."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gatewright.graph.table import Table
from gatewright.language.script import fold
from gatewright.routing.contract import (
    Cancel,
    CannotHelp,
    Clarify,
    Command,
    Greet,
    Repeat,
    Situation,
    Start,
    Thank,
)
from gatewright.routing.embedded import phrases
from gatewright.routing.embedded.answers import AnswerReader
from gatewright.routing.embedded.clauses import Clause, Piece, clauses_of, pieces_of
from gatewright.routing.embedded.features import words_of
from gatewright.routing.embedded.intents import Chat, Intents
from gatewright.routing.embedded.slot_values import (
    find,
    identifier_slots,
    is_free_text,
    slots_for,
    values_in,
)


def commands_for(situation: Situation, intents: Intents) -> list[Command]:
    """At least one command, in the order in which they should be carried out."""
    message = situation.message.strip()
    waiting = bool(situation.runs) and situation.runs[0].waits_for != "staff"
    if not waiting and (takers := _takers_of_lone_identifier(message, situation.workflows)):
        return [_for_lone_identifier(takers, situation)]
    if not situation.runs and phrases.NO_WORDS.fullmatch(fold(message)):
        return [Clarify()]
    identifiers = identifier_slots((*situation.workflows, *(r.workflow for r in situation.runs)))
    pieces: Sequence[Piece] = pieces_of(message, intents, identifiers)
    answering = AnswerReader(situation, intents) if situation.runs else None

    cancels = [
        Cancel() if _never_mind(piece) else answering.calls_off(piece) if answering else None
        for piece in pieces
    ]
    if any(cancels):
        rest = [piece for piece, cancel in zip(pieces, cancels, strict=True) if not cancel]
        *_, last = filter(None, cancels)
        starts = _after_calling_off(rest, situation, intents)
        return [last, *starts] if situation.runs or not starts else [*starts]

    commands: list[Command] = []
    if answering:
        if waiting and phrases.FILLER.match(message):
            return [Repeat()]
        if waiting and len(pieces) == 1 and (aside := _question_about_front(pieces[0], situation)):
            return [aside]
        commands, pieces = answering.take(pieces)
    wanted = [piece for piece in pieces if not piece.refuses]
    if len(wanted) < len(pieces):
        # "Don't cancel it, I still need it" asks for nothing, whatever its second half resembles.
        starts = _after_calling_off(wanted, situation, intents)
        refused = next(piece.refuses.name for piece in pieces if piece.refuses)
        return [*commands, *starts] or [Repeat() if waiting else Cancel(refused)]
    clauses = clauses_of(wanted, intents)
    starts = _starts(clauses, situation)
    if waiting and not commands:
        if phrases.AGREEMENT.match(message) and not any(piece.request for piece in pieces):
            return [Repeat()]
        if starts and _replaces_front(starts, situation):
            commands.append(Cancel())
    return [*commands, *starts] or [_without_request(clauses, message, waiting)]


def _question_about_front(piece: Piece, situation: Situation) -> Start | None:
    """In a transfer, "how long does a transfer take?" is for a workflow that only reads."""
    message, front = situation.message, situation.runs[0].workflow
    asks = phrases.OPEN_QUESTION.search(piece.core) and not piece.identifiers
    other = piece.guess.without(front).workflow if asks and piece.request is front else None
    if other is None or other.writes:
        return None
    return Start(other.name, slots_for(other, message, situation, {}), message)


def _never_mind(piece: Piece) -> bool:
    return any(map(phrases.NEVER_MIND.match, (piece.core, piece.text.strip(phrases.PUNCTUATION))))


def _after_calling_off(
    pieces: Sequence[Piece], situation: Situation, intents: Intents
) -> list[Start]:
    wanted = [piece for piece in pieces if not piece.refuses]
    if not any(piece.request and piece.guess.clear for piece in wanted):
        return []
    return _starts(clauses_of(wanted, intents), situation)


def _starts(clauses: Sequence[Clause], situation: Situation) -> list[Start]:
    requests = [(c.guess.workflow, c.text) for c in clauses if c.guess.workflow]
    own = [
        values_in(text, (slot for slot in table.slots.values() if slot.hints.identifier))
        for table, text in requests
    ]
    starts: list[Start] = []
    for at, (table, text) in enumerate(requests):
        # The nearest identifier before the clause, or failing that the nearest after it.
        shared: dict[str, Any] = {}
        for identifiers in (*reversed(own[at + 1 :]), *own[:at]):
            shared |= identifiers
        slots = slots_for(table, text, situation, shared)
        if at and not any(table.slots[n].optional or n in shared for n in slots):
            slots = {**_clues_of(starts[-1], table, text), **slots}
        starts.append(Start(table.name, slots, text))
    return _sharing_values(starts, [table for table, _ in requests])


def _sharing_values(starts: list[Start], tables: Sequence[Table]) -> list[Start]:
    """In "cancel A and B because I am ill", what follows the last holds for both."""
    for at in reversed(range(len(starts) - 1)):
        if (table := tables[at]) is tables[at + 1]:
            common = {
                name: value
                for name, value in starts[at + 1].slots.items()
                if is_free_text(table.slots[name]) and not table.slots[name].optional
            }
            starts[at] = replace(starts[at], slots={**common, **starts[at].slots})
    return starts


def _clues_of(earlier: Start, table: Table, text: str) -> dict[str, Any]:
    """In "find yesterday's and cancel it", the second request takes the first one's clues."""
    if not phrases.THAT.search(text):
        return {}
    optional = {name for name, slot in table.slots.items() if slot.optional}
    return {name: value for name, value in earlier.slots.items() if name in optional}


def _replaces_front(starts: Sequence[Start], situation: Situation) -> bool:
    writing = {table.name for table in situation.workflows if table.writes}
    swaps = phrases.INSTEAD.search(situation.message) and not phrases.ALSO.search(situation.message)
    return bool(swaps) and starts[0].workflow in writing


def _takers_of_lone_identifier(message: str, workflows: Sequence[Table]) -> list[Table]:
    if not phrases.CODE.fullmatch(fold(message).strip(phrases.PUNCTUATION)):
        return []
    return [
        table
        for table in workflows
        if any(s.hints.identifier and find(s, message) is not None for s in table.slots.values())
    ]


def _for_lone_identifier(takers: Sequence[Table], situation: Situation) -> Command:
    if len(takers) > 1:
        return Clarify(tuple(table.name for table in takers))
    return Start(takers[0].name, slots_for(takers[0], situation.message, situation, {}))


def _without_request(clauses: Sequence[Clause], message: str, waiting: bool) -> Command:
    if not clauses or not words_of(message):
        return Repeat() if waiting else Clarify()
    guess = clauses[0].guess
    if guess.chat is Chat.GREETING:
        return Greet()
    if guess.chat is Chat.THANKS:
        return Thank()
    if phrases.FILLER.match(message):
        return Clarify()
    if guess.chat or not guess.candidates:
        return CannotHelp()
    return Clarify(guess.candidates)
