"""Cut a message into its requests, leaving lists, addresses and reasons with their request."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from gatewright.graph.slots import Slot
from gatewright.graph.table import Table
from gatewright.routing.embedded import phrases
from gatewright.routing.embedded.features import words_of
from gatewright.routing.embedded.intents import Chat, Guess, Intents
from gatewright.routing.embedded.slot_values import identifiers_in

# Pieces past this many are read as one, which bounds the work that a message can cause.
_MOST_PIECES = 40
_SHORTEST_REMARK = 4
_COURTESIES = (Chat.GREETING, Chat.THANKS)


@dataclass(frozen=True)
class Piece:
    """The text between two commas, stops or connectives, exactly as it was typed."""

    text: str
    core: str
    """The text without its opening and its punctuation."""
    guess: Guess
    identifiers: frozenset[str]
    refuses: Table | None
    asks: bool
    commands: bool
    wishes: bool

    @property
    def request(self) -> Table | None:
        """The workflow, when the piece has the form of a request and not of a remark."""
        has_form = self.asks or self.commands or self.wishes
        return self.guess.workflow if has_form and not self.refuses else None


@dataclass(frozen=True)
class Clause:
    """One request, with the remarks around it."""

    text: str
    guess: Guess


def joined(pieces: Sequence[Piece]) -> str:
    return "".join(piece.text for piece in pieces).strip(" \n,，;；")


def pieces_of(message: str, intents: Intents, identifiers: Sequence[Slot]) -> list[Piece]:
    """Joined again, the pieces are the message."""
    vocabulary = intents.vocabulary
    cuts = sorted({found.end() for found in vocabulary.boundary.finditer(message)} - {len(message)})
    texts: list[str] = []
    for start, end in pairwise([0, *cuts[:_MOST_PIECES], len(message)]):
        if texts and not vocabulary.core_of(texts[-1]):
            texts[-1] += message[start:end]
        else:
            texts.append(message[start:end])
    return [_piece(text, intents, identifiers) for text in texts]


def _piece(text: str, intents: Intents, identifiers: Sequence[Slot]) -> Piece:
    said = intents.vocabulary.without_opening(text).rstrip(" ,，;；.。!！")
    first_word = said.casefold().partition(" ")[0]
    imperative = not phrases.NOT_A_VERB.match(said) and (
        first_word in intents.verbs or phrases.VERB_AND_OBJECT.match(said)
    )
    return Piece(
        text,
        intents.vocabulary.core_of(text),
        intents.guess(text),
        identifiers_in(text, identifiers),
        refuses=intents.refused(said),
        asks=bool(phrases.QUESTION.search(said)),
        commands=bool(imperative or intents.vocabulary.command.search(said)),
        wishes=bool(phrases.WISH.search(said)),
    )


def clauses_of(pieces: Sequence[Piece], intents: Intents) -> list[Clause]:
    """One clause for each request, or a single one when the pieces make no more than that."""
    groups: list[list[Piece]] = []
    for piece in _with_implied_requests(pieces):
        if groups and not _starts_anew(groups[-1], piece):
            groups[-1].append(piece)
        else:
            groups.append([piece])

    clauses: list[Clause] = []
    for group in groups:
        text = joined(group)
        if clauses and not any(piece.request for piece in group):
            # "... and B-2": the same again, for another identifier.
            guess = clauses[-1].guess
        else:
            guess = _guess(group, intents)
        if guess.workflow is None:
            guess = intents.guess_around_a_value(text) or guess
        clauses.append(Clause(text, guess))
    return clauses


def _with_implied_requests(pieces: Sequence[Piece]) -> list[Piece]:
    """Either side of an "also" is a request whatever its form, and so is "地址改成…"."""
    apart = [at > 0 and bool(phrases.APART.match(piece.text)) for at, piece in enumerate(pieces)]
    return [
        replace(piece, commands=True)
        if any(apart[at : at + 2]) or phrases.SETS_A_VALUE.search(piece.text)
        else piece
        for at, piece in enumerate(pieces)
    ]


def _guess(group: Sequence[Piece], intents: Intents) -> Guess:
    """A plain request outweighs the story told around it, unless that is about something else."""
    whole = intents.guess(joined(group))
    requests = [piece.text for piece in group if piece.request and piece.guess.clear]
    if not requests and not whole.clear:
        # In "I bought it last week, it is too small", one remark is the point.
        remarks = (piece for piece in group if len(words_of(piece.text)) >= _SHORTEST_REMARK)
        points = [p.text for p in remarks if p.guess.clear and p.guess.chat not in _COURTESIES]
        return intents.guess(joined(group), points[-1]) if points else whole
    if whole.ranked[0][0] is Chat.OFF_TOPIC or not requests:
        return whole
    return intents.guess(joined(group), requests[-1], requests[-1])


def _starts_anew(group: Sequence[Piece], piece: Piece) -> bool:
    requests = [earlier for earlier in group if earlier.request]
    named = frozenset[str]().union(*(earlier.identifiers for earlier in group))
    if named and piece.identifiers - named:
        return bool(requests)
    if not requests or not piece.request or any(r.request is piece.request for r in requests):
        return False
    if phrases.JOINED.match(piece.text):
        return True
    # With no connective, "why is it late? I want to cancel" is one request and its grounds.
    grounds = requests[-1].asks and not piece.asks
    before, after = requests[-1].guess, piece.guess
    return after.is_apart_from(before) and before.is_apart_from(after) and not grounds
