"""The lines that take a slot: ask, optional and choose."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar

from typing_extensions import TypeForm

from gatewright.graph import declarations as declared
from gatewright.graph import table as nodes
from gatewright.graph.calls import Value, Words
from gatewright.graph.declarations import Function
from gatewright.graph.lines.base import Lines, list_of
from gatewright.graph.slots import Slot
from gatewright.graph.wiring import REFUSED
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text, as_text, in_words
from gatewright.types import Option

T = TypeVar("T")


class QuestionLines(Lines):
    def ask(self, name: str, type: TypeForm[T], question: Words, *, describe: str = "") -> Value[T]:
        """A slot that is asked for unless it was given. `describe` tells a model its format."""
        question = as_text(question)
        slot = Slot(name, type, "value", question, describe, self._wiring.loop is not None)
        node = nodes.Ask(id=name, label=question, output=type, slot=slot, question=question)
        return self._wiring.value(self._wiring.add(node))

    def optional(
        self, name: str, type: TypeForm[T], *, describe: str = "", label: Words | None = None
    ) -> Value[T | None]:
        """A slot that is never asked for: None unless the user happened to say it."""
        slot = Slot(name, type, "value", None, describe, self._wiring.loop is not None)
        shown = in_words(name) if label is None else as_text(label)
        output: Any = type
        node = nodes.OptionalSlot(id=name, label=shown, output=output | None, slot=slot)
        return self._wiring.value(self._wiring.add(node))

    def choose(
        self,
        name: str,
        items: Value[Sequence[T]],
        question: Words | Callable[[Sequence[T]], Words],
        *,
        option: Callable[[T], Option],
        key: TypeForm[str] = str,
        none: Words = TEXTS["choose.none"],
        auto: bool = True,
        limit: int = 10,
        describe: str = "",
    ) -> Value[T]:
        """One of `items`, picked by number, key or words, perhaps already in the first message.

        With no option listed, the run ends by saying `none`. With one, it is taken if `auto`.
        With over `limit`, the first are shown and words narrow the rest. `key` is the type of
        the options' keys, for its validation and its SlotHints.
        """
        return self._choose("one", name, items, question, option, key, none, auto, limit, describe)

    def choose_many(
        self,
        name: str,
        items: Value[Sequence[T]],
        question: Words | Callable[[Sequence[T]], Words],
        *,
        option: Callable[[T], Option],
        key: TypeForm[str] = str,
        none: Words = TEXTS["choose.none"],
        auto: bool = True,
        limit: int = 10,
        describe: str = "",
    ) -> Value[list[T]]:
        """At least one of `items`, in the order named. Otherwise like `choose`."""
        return self._choose("many", name, items, question, option, key, none, auto, limit, describe)

    def _choose(
        self,
        form: Literal["one", "many"],
        name: str,
        items: Value[Any],
        question: Words | Function,
        option: Callable[[Any], Option],
        key: Any,
        none: Words,
        auto: bool,
        limit: int,
        describe: str,
    ) -> Value[Any]:
        asked = as_text(question) if isinstance(question, str) else question
        shown = asked if isinstance(asked, Text) else declared.label_of(asked)
        item = declared.item_of(getattr(items, "_type", Any))
        node = nodes.Choose(
            id=name,
            label=shown,
            output=item if form == "one" else list_of(item),
            slot=Slot(name, key, form, shown, describe, self._wiring.loop is not None),
            question=asked,
            option=option,
            none=as_text(none),
            auto=auto,
            limit=limit,
        )
        node = self._wiring.add(node, (items,))
        self._wiring.edge(node, REFUSED.id, "refused")
        return self._wiring.value(node)
