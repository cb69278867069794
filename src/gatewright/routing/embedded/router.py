"""The router itself: one fitted classifier for each set of workflows that users are offered."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING

from gatewright.graph.table import Table
from gatewright.language.builtin import SALUTATIONS
from gatewright.language.script import fold
from gatewright.language.text import Catalogue
from gatewright.routing.contract import Routing, Situation

if TYPE_CHECKING:
    from gatewright.routing.embedded.intents import Intents

_CATALOGUES_KEPT = 16


class EmbeddedRouter:
    """Routes by n-grams and logistic regression, fitted on the examples of the workflows on offer.

    `out_of_scope` holds messages that users send and no workflow serves. Near misses teach most.
    `words.salutation` in `texts` lists what users call the assistant, in whichever language.
    The first message fits the weights, and later processes read them from the user's cache folder.
    """

    def __init__(self, out_of_scope: Sequence[str] = (), texts: Catalogue | None = None) -> None:
        if isinstance(out_of_scope, str):
            raise TypeError("out_of_scope takes a list of messages. Put this one in a list.")
        self._out_of_scope = tuple(out_of_scope)
        rows = (words.get(SALUTATIONS, "") for words in (texts or {}).values())
        salutations = {fold(word).strip() for row in rows for word in row.split("|")}
        self._salutations = sorted(salutations - {""}, key=lambda word: (-len(word), word))
        self._lock = Lock()
        self._intents = lru_cache(_CATALOGUES_KEPT)(self._learn)

    def route(self, situation: Situation) -> Routing:
        from gatewright.routing.embedded.commands import commands_for

        workflows = tuple(each for each in situation.workflows if not each.model_only)
        with self._lock:
            intents = self._intents(workflows)
        return Routing(commands_for(replace(situation, workflows=workflows), intents))

    def _learn(self, workflows: tuple[Table, ...]) -> Intents:
        # NumPy is imported here, so that a turn which needs no router never pays for it.
        from gatewright.routing.embedded.intents import Intents

        return Intents(workflows, self._out_of_scope, self._salutations)
