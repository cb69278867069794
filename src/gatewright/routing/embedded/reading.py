"""From a message to commands: first what it says to the runs under way, then what it asks anew."""

from collections.abc import Sequence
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
from gatewright.routing.embedded.answers import Answering, is_free_text
from gatewright.routing.embedded.clauses import Clause, Piece, clauses_of, pieces_of
from gatewright.routing.embedded.features import words_of
from gatewright.routing.embedded.intents import Chat, Intents
from gatewright.routing.embedded.values import find, identifier_slots, slots_for, values_in


def commands_for(situation: Situation, intents: Intents) -> list[Command]:
    """At least one command, in the order in which they should be carried out."""
    message = situation.message.strip()
    identifiers = identifier_slots((*situation.workflows, *(r.workflow for r in situation.runs)))
    pieces = pieces_of(message, intents, identifiers)
    waiting = bool(situation.runs) and situation.runs[0].waits_for != "staff"

    commands: list[Command] = []
    wanted: list[Piece] = []
    for piece in pieces:
        if (cancel := _called_off(piece, situation, intents)) is None:
            wanted.append(piece)
        elif cancel not in commands:
            commands.append(cancel)
    if commands:
        return [*commands[-1:], *_after_calling_off(wanted, situation, intents)]

    if situation.runs:
        commands, wanted = Answering(situation, intents).take(pieces)
    requested = [piece for piece in wanted if not piece.refuses]
    clauses = clauses_of(requested, intents)
    if len(requested) < len(wanted):
        # "Don't cancel it, I still want it" asks for nothing, whatever its second half resembles.
        clauses = [clause for clause in clauses if clause.guess.clear]
    if not waiting and (takers := _takers_of_lone_identifier(message, situation.workflows)):
        if commands or len(takers) > 1:
            return commands or [Clarify(tuple(table.name for table in takers))]
        return [Start(takers[0].name, slots_for(takers[0], message, situation, {}), message)]

    starts = _starts(clauses, situation)
    if starts and waiting and not commands and _replaces_front(starts, situation):
        commands.append(Cancel())
    return [*commands, *starts] or [_without_request(clauses, message, waiting)]


def _called_off(piece: Piece, situation: Situation, intents: Intents) -> Cancel | None:
    """Whether the piece drops a run: "never mind", "don't send it", "cancel the transfer"."""
    if phrases.NEVER_MIND.match(piece.core) or phrases.NEVER_MIND.match(piece.text.strip()):
        return Cancel()
    if not situation.runs:
        return None
    front = situation.runs[0]
    answering = Answering(situation, intents)
    if answering.names_an_option(piece.text):
        return None
    under_way = {run.workflow.name for run in situation.runs}
    if piece.refuses:
        return Cancel(piece.refuses.name) if piece.refuses.name in under_way else None
    if phrases.SECOND_THOUGHTS.match(piece.core) and not is_free_text(answering.asked):
        alone = piece.text.strip() == situation.message.strip()
        return Cancel() if alone else None
    if (verb := phrases.CALL_OFF.match(piece.core)) and not piece.identifiers:
        # In a workflow that itself cancels something, "cancel it" is the request said again.
        if intents.guess(verb[0]).workflow is front.workflow:
            return None
        if not (what := piece.core[verb.end() :]):
            return Cancel() if front.waits_for != "staff" else None
        if (meant := intents.guess(what).workflow) and meant.name in under_way and meant.writes:
            return Cancel(meant.name)
    return None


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


def _without_request(clauses: Sequence[Clause], message: str, waiting: bool) -> Command:
    if not clauses or not words_of(message):
        return Repeat() if waiting else Clarify()
    guess = clauses[0].guess
    if guess.chat is Chat.GREETING:
        return Greet()
    if waiting and (phrases.AGREEMENT.match(message) or phrases.FILLER.match(message)):
        return Repeat()
    if guess.chat is Chat.THANKS:
        return Thank()
    if phrases.FILLER.match(message):
        return Clarify()
    if guess.chat or not guess.candidates:
        return CannotHelp()
    return Clarify(guess.candidates)
