"""The project's summary of one user's records: read for a model, and the ids in it."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from pydantic_core import to_json, to_jsonable_python

from gatewright.conversation.turn_context import TurnContext
from gatewright.language.script import squash
from gatewright.routing.contract import Situation
from gatewright.routing.grounding import texts_in, words_in
from gatewright.types import Context, Write

log = logging.getLogger("gatewright")

_WRITES_KEPT = 10
_PAYLOAD_BYTES_KEPT = 3000
_SHORTEST_CLUE = 3


def remember(turn: TurnContext, write: Write) -> None:
    """Keep a write for the summary, which cannot tell from the backend what was done here."""
    if turn.services.summary:
        is_small = len(to_json(write.payload, fallback=str)) <= _PAYLOAD_BYTES_KEPT
        kept = write.model_copy(update={"result": None} | ({} if is_small else {"payload": None}))
        turn.state.writes = [*turn.state.writes, kept][-_WRITES_KEPT:]


class Summary:
    """Read once, and only if a router asks."""

    def __init__(self, turn: TurnContext, roles: Sequence[str]) -> None:
        services, wording = turn.services, turn.wording
        self._services = services
        self._context: Context[Any] = Context(
            turn.user,
            services.tools,
            roles=frozenset(roles),
            language=wording.language,
            timezone=wording.timezone,
            now=turn.now(),
        )
        self._read: dict[str, Any] | None = None

    def added_to(self, situation: Situation) -> Situation:
        function = self._services.summary
        if function is None:
            return situation
        return replace(situation, summary=lambda: self._of(function, situation))

    def _of(self, function: Callable[..., object], situation: Situation) -> dict[str, Any]:
        if self._read is None:
            self._read = {}
            try:
                given = self._services.call(function, self._context, situation)
                if not isinstance(given, Mapping):
                    raise TypeError(f"A summary is a mapping, not a {type(given).__name__}.")
                self._read = to_jsonable_python(dict(given))
            except Exception:
                log.exception("The summary failed, so the model goes without it")
        return self._read

    def holds(self, id: object) -> bool:
        return _holds(self._read, id)

    def singles_out(self, id: object, message: str) -> bool:
        """Whether the message has a word of this id's entry that some entry beside it lacks.

        A weak model answers "I want a refund" with the first id that it sees.
        """
        said = _clues(message)
        for entries in (self._read or {}).values():
            if isinstance(entries, list):
                own = [_clues(entry) & said for entry in entries if _holds(entry, id)]
                others = (_clues(entry) for entry in entries if not _holds(entry, id))
                if any(own) and any(clues - other for other in others for clues in own):
                    return True
        return False


def _holds(value: object, id: object) -> bool:
    wanted = squash(str(id))
    return bool(wanted) and any(squash(text) == wanted for text in texts_in(value))


def _clues(value: object) -> set[str]:
    """Longer words and numbers, and pairs of Han characters."""
    clues = set()
    for words in map(words_in, texts_in(value)):
        clues |= {word for word in words if len(word) >= _SHORTEST_CLUE}
        clues |= {a + b for a, b in pairwise(words) if len(a + b) == 2 and not (a + b).isascii()}
    return clues
