"""The phrase patterns that take a project's own words: its salutations and its verbs."""

from collections.abc import Sequence

from gatewright.graph.table import Table
from gatewright.routing.embedded import phrases


class Vocabulary:
    def __init__(self, workflows: Sequence[Table], salutations: Sequence[str]) -> None:
        # `verbs` holds nouns too, which open no request. In Chinese those are longer.
        verbs = sorted({verb for table in workflows for verb in table.verbs if len(verb) == 1})
        self._opening = phrases.opening(salutations)
        self.boundary = phrases.boundary(verbs)
        self.command = phrases.command(verbs)

    def without_opening(self, text: str) -> str:
        """The text from its first word that matters: no greeting, filler or connective."""
        return self._opening.sub("", text)

    def without_courtesies(self, text: str) -> str:
        """The text without its opening, and without the thanks that close it."""
        return phrases.CLOSING.sub("", self.without_opening(text))

    def core_of(self, text: str) -> str:
        return self.without_opening(text).strip(phrases.PUNCTUATION)
