"""From a message to commands: first what it says to the runs under way, then what it asks anew."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gatewright.graph.table import Table
from gatewright.language import matching, picks
from gatewright.language.consent import judge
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
from gatewright.routing.embedded.corrections import holds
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
    if not waiting and phrases.HAILS.fullmatch(fold(message)):
        return [Greet()]
    identifiers = identifier_slots((*situation.workflows, *(r.workflow for r in situation.runs)))
    pieces: Sequence[Piece] = pieces_of(message, intents, identifiers)
    answering = AnswerReader(situation, intents) if situation.runs else None

    if undone := intents.undone(message):
        under_way = any(run.workflow is undone for run in situation.runs)
        rest = [p for p in pieces if p.request is not undone and not phrases.UNDO.search(p.text)]
        starts = _after_calling_off(rest, situation, intents)
        return [Cancel(undone.name), *starts] if under_way else [*starts] or [CannotHelp()]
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
        if _asks_for_nothing_new(pieces, situation):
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
    # "The address is fine" resembles a request to change it.
    wanted = [piece for piece in pieces if piece.asks or not phrases.ALL_IS_WELL.search(piece.text)]
    clauses = clauses_of(wanted, intents)
    if not waiting:
        return [*commands, *_starts(clauses, situation)] or [_without_request(clauses, message)]

    whole = [clause for clause in clauses if _may_interrupt(clause, wanted, situation, intents)]
    starts = [start for start in _starts(whole, situation) if not _is_front_again(start, situation)]
    if not (commands or starts) and phrases.AGREEMENT.match(message):
        return [Repeat()]
    if starts and not commands and _replaces_front(starts, situation):
        commands.append(Cancel())
    return [*commands, *starts] or [_not_understood(clauses, pieces, situation)]


def _asks_for_nothing_new(pieces: Sequence[Piece], situation: Situation) -> bool:
    """A stall such as "wait, one sec", or a question on where the run in front stands."""
    front = situation.runs[0]
    if front.waits_for != "staff":
        # "Yes?" and 是吗 only echo what was said.
        if judge(situation.message.rstrip("?？吗么 ")) == "yes":
            return True
        return all(phrases.FILLER.match(piece.core or "ok") for piece in pieces) and any(
            phrases.FILLER.match(piece.core or piece.text.strip()) for piece in pieces
        )
    return all(
        phrases.PROGRESS.match(piece.core)
        or (
            piece.request is front.workflow
            and phrases.OPEN_QUESTION.search(piece.core)
            and not piece.identifiers
        )
        for piece in pieces
    )


def _may_interrupt(
    clause: Clause, pieces: Sequence[Piece], situation: Situation, intents: Intents
) -> bool:
    """While a run waits for the user, a fragment is most likely about that run."""
    if (table := clause.guess.workflow) is None:
        return False
    own = [piece for piece in pieces if piece.core in clause.text and piece.request]
    message, options = situation.message, situation.runs[0].options.values()
    edits = phrases.CORRECTION.search(message) or any(
        picks.names_any(clause.text, o) for o in options
    )
    if not table.writes:
        asks = any(p.asks or (p.commands and picks.without_what_is_kept(p.text)) for p in own)
        return asks or (clause.guess.clear and not edits)
    is_further = bool(phrases.ALSO.search(message))
    if phrases.IT.search(clause.text) and not (is_further or phrases.INSTEAD.search(message)):
        return False
    if intents.names(table, clause.text) or any(piece.identifiers for piece in own):
        return bool(own)
    is_order = clause.guess.clear and any(not phrases.IS_IT.match(piece.core) for piece in own)
    return is_order and (is_further or not (edits or phrases.EDIT.search(clause.text)))


def _is_front_again(start: Start, situation: Situation) -> bool:
    """Asked for again, a run would take what values it can find in the rest of the words."""
    front = situation.runs[0]
    if start.workflow != front.workflow.name:
        return False
    subjects = [name for name, slot in front.workflow.slots.items() if slot.hints.identifier]
    if not subjects:
        return not phrases.ALSO.search(situation.message)
    named = [name for name in subjects if name in start.slots and name in front.answers]
    return all(holds(front, name, start.slots[name]) for name in named)


def _not_understood(
    clauses: Sequence[Clause], pieces: Sequence[Piece], situation: Situation
) -> Command:
    """At a card, `Clarify` asks what to change."""
    chat = clauses[0].guess.chat if clauses else None
    if chat in (Chat.GREETING, Chat.THANKS):
        return _without_request(clauses, situation.message)
    asks = any(piece.asks for piece in pieces) and not phrases.CORRECTION.search(situation.message)
    if asks:
        return CannotHelp() if chat is Chat.OFF_TOPIC else Repeat()
    at_a_card = situation.runs[0].waits_for == "confirmation"
    return Clarify() if at_a_card and clauses and words_of(situation.message) else Repeat()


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
        starts.append(Start(table.name, _other_subject(table, text, situation) | slots, text))
    return _sharing_values(starts, [table for table, _ in requests])


def _other_subject(table: Table, text: str, situation: Situation) -> dict[str, Any]:
    """ "Cancel the desk too" is a second run, and not the one in front asked for again."""
    if not situation.runs or (front := situation.runs[0]).workflow is not table:
        return {}
    return {
        name: best[0].key
        for name, options in front.options.items()
        if table.slots[name].hints.identifier and name in front.answers
        if len(best := matching.mentioned(text, options, table.verbs)) == 1
    }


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


def _without_request(clauses: Sequence[Clause], message: str) -> Command:
    if not clauses or not words_of(message):
        return Clarify()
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
