"""The lines that take a slot: ask, optional and choose."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NoReturn, TypedDict, TypeVar, Unpack, get_origin, overload

from pydantic import PydanticUserError
from typing_extensions import TypeForm

from gatewright.errors import DefinitionError, Fault
from gatewright.graph import declarations as declared
from gatewright.graph import table as nodes
from gatewright.graph.calls import A, B, C, Value, Words
from gatewright.graph.declarations import Function
from gatewright.graph.lines.base import Lines, list_of
from gatewright.graph.shapes import unwrap
from gatewright.graph.slots import Slot
from gatewright.graph.wiring import REFUSED
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text, as_text, in_words
from gatewright.types import Option, Refusal

T = TypeVar("T")


class _Rules(TypedDict, total=False):
    key: TypeForm[str]
    none: Words | Refusal
    auto: bool
    limit: int
    describe: str


class QuestionLines(Lines):
    # fmt: off
    @overload
    def ask(self, name: str, type: TypeForm[T], question: Words, *,
            describe: str = "") -> Value[T]: ...
    @overload
    def ask(self, name: str, type: TypeForm[T], question: Callable[[A], Words], a: Value[A], /, *,
            describe: str = "") -> Value[T]: ...
    @overload
    def ask(self, name: str, type: TypeForm[T], question: Callable[[A, B], Words], a: Value[A],
            b: Value[B], /, *, describe: str = "") -> Value[T]: ...
    @overload
    def ask(self, name: str, type: TypeForm[T], question: Callable[[A, B, C], Words], a: Value[A],
            b: Value[B], c: Value[C], /, *, describe: str = "") -> Value[T]: ...
    # fmt: on
    def ask(
        self,
        name: str,
        type: TypeForm[T],
        question: Words | Function,
        *values: Value[Any],
        describe: str = "",
    ) -> Value[T]:
        """A slot that is asked for unless it was given. `describe` tells a model its format.

        `question` is a text, or a function that words it from `values`.
        """
        asked, shown = self._question(name, question, len(values))
        slot = self._slot(name, type, "value", shown, describe)
        node = nodes.Ask(id=name, label=shown, output=type, slot=slot, question=asked)
        return self._wiring.value(self._wiring.add(node, values))

    def optional(
        self, name: str, type: TypeForm[T], *, describe: str = "", label: Words | None = None
    ) -> Value[T | None]:
        """A slot that is never asked for: None unless the user happened to say it."""
        slot = self._slot(name, type, "value", None, describe)
        shown = in_words(name) if label is None else self._words(name, "label", label)
        output: Any = type
        node = nodes.OptionalSlot(id=name, label=shown, output=output | None, slot=slot)
        return self._wiring.value(self._wiring.add(node))

    # fmt: off
    @overload
    def choose(self, name: str, items: Value[Sequence[T]],
               question: Words | Callable[[Sequence[T]], Words], *, option: Callable[[T], Option],
               **rules: Unpack[_Rules]) -> Value[T]: ...
    @overload
    def choose(self, name: str, items: Value[Sequence[T]],
               question: Callable[[Sequence[T], A], Words], a: Value[A], /, *,
               option: Callable[[T], Option], **rules: Unpack[_Rules]) -> Value[T]: ...
    @overload
    def choose(self, name: str, items: Value[Sequence[T]],
               question: Callable[[Sequence[T], A, B], Words], a: Value[A], b: Value[B], /, *,
               option: Callable[[T], Option], **rules: Unpack[_Rules]) -> Value[T]: ...
    @overload
    def choose(self, name: str, items: Value[Sequence[T]],
               question: Callable[[Sequence[T], A, B, C], Words], a: Value[A], b: Value[B],
               c: Value[C], /, *, option: Callable[[T], Option],
               **rules: Unpack[_Rules]) -> Value[T]: ...
    # fmt: on
    def choose(
        self,
        name: str,
        items: Value[Sequence[T]],
        question: Words | Function,
        *values: Value[Any],
        option: Callable[[T], Option],
        key: TypeForm[str] = str,
        none: Words | Refusal = TEXTS["choose.none"],
        auto: bool = True,
        limit: int = 10,
        describe: str = "",
    ) -> Value[T]:
        """One of `items`, picked by number, key or words, perhaps already in the first message.

        `question` is a text, or `function(items, *values)`. With no option listed, the run ends by
        saying `none`, or follows it if it is a Refusal. With one, it is taken if `auto`.
        With over `limit`, the first are shown and words narrow the rest. `key` is the type of
        the options' keys, for its validation and its SlotHints.
        """
        rules = _Rules(key=key, none=none, auto=auto, limit=limit, describe=describe)
        return self._choose("one", name, (items, *values), question, option, rules)

    # fmt: off
    @overload
    def choose_many(self, name: str, items: Value[Sequence[T]],
                    question: Words | Callable[[Sequence[T]], Words], *,
                    option: Callable[[T], Option], **rules: Unpack[_Rules]) -> Value[list[T]]: ...
    @overload
    def choose_many(self, name: str, items: Value[Sequence[T]],
                    question: Callable[[Sequence[T], A], Words], a: Value[A], /, *,
                    option: Callable[[T], Option], **rules: Unpack[_Rules]) -> Value[list[T]]: ...
    @overload
    def choose_many(self, name: str, items: Value[Sequence[T]],
                    question: Callable[[Sequence[T], A, B], Words], a: Value[A], b: Value[B], /, *,
                    option: Callable[[T], Option], **rules: Unpack[_Rules]) -> Value[list[T]]: ...
    @overload
    def choose_many(self, name: str, items: Value[Sequence[T]],
                    question: Callable[[Sequence[T], A, B, C], Words], a: Value[A], b: Value[B],
                    c: Value[C], /, *, option: Callable[[T], Option],
                    **rules: Unpack[_Rules]) -> Value[list[T]]: ...
    # fmt: on
    def choose_many(
        self,
        name: str,
        items: Value[Sequence[T]],
        question: Words | Function,
        *values: Value[Any],
        option: Callable[[T], Option],
        key: TypeForm[str] = str,
        none: Words | Refusal = TEXTS["choose.none"],
        auto: bool = True,
        limit: int = 10,
        describe: str = "",
    ) -> Value[list[T]]:
        """At least one of `items`, in the order named. Otherwise like `choose`."""
        rules = _Rules(key=key, none=none, auto=auto, limit=limit, describe=describe)
        return self._choose("many", name, (items, *values), question, option, rules)

    def _choose(
        self,
        form: Literal["one", "many"],
        name: str,
        values: tuple[Value[Any], ...],
        question: Words | Function,
        option: Callable[[Any], Option],
        rules: _Rules,
    ) -> Value[Any]:
        items, none, limit = values[0], rules["none"], rules["limit"]
        if not isinstance(items, Value):
            repair = "Pass a list that an earlier line made. For a fixed list, ask for a Literal."
            self._wiring.refuse("foreign_value", f"{name} is given {items!r} as its items", repair)
        if _is_no_list(items._type):
            self._wrong(name, "items", items._type, "Pass the value of a line that returns a list.")
        if not callable(option):
            self._wrong(name, "option", option, "Pass a function that makes an item's Option.")
        if type(limit) is not int or limit < 1:
            self._wrong(name, "limit", limit, "Pass the most options to show, 1 or more.")
        if not isinstance(none, Refusal):
            none = Refusal("nothing_to_choose", none)
        asked, shown = self._question(name, question, len(values) - 1, also=1)
        item = declared.item_of(items._type)
        node = nodes.Choose(
            id=name,
            label=shown,
            output=item if form == "one" else list_of(item),
            slot=self._slot(name, rules["key"], form, shown, rules["describe"]),
            question=asked,
            option=option,
            none=self._words(name, "none", none.message),
            if_none=none,
            auto=rules["auto"],
            limit=limit,
        )
        node = self._wiring.add(node, values)
        self._wiring.edge(node, REFUSED.id, "refused")
        return self._wiring.value(node)

    def _slot(
        self,
        name: str,
        type: Any,
        form: Literal["value", "one", "many"],
        question: Text | None,
        describe: str,
    ) -> Slot:
        if not isinstance(name, str):
            self._wrong("a slot", "name", name, 'The name comes first, such as "day".')
        if not isinstance(describe, str):
            self._wrong(name, "description", describe, "Pass a plain string, for the model.")
        slot = Slot(name, type, form, question, describe, self._wiring.loop is not None)
        repair = "Pass a type that pydantic can validate, such as str, date or a dataclass."
        if type is None or isinstance(type, str | Text | Value | list | tuple | set | dict):
            self._wrong(name, "type", type, f"{repair} For a fixed list, use a Literal.")
        try:
            _ = slot.adapter
        except PydanticUserError:
            self._wrong(name, "type", type, repair)
        return slot

    def _question(
        self, name: str, question: object, values: int, also: int = 0
    ) -> tuple[Text | Function, Text]:
        """What to ask, and what to show for it before there are any values."""
        if isinstance(question, Text | str):
            if values:
                repair = "Pass a function that takes them and returns the filled text."
                self._wiring.fault("arguments", f"{name}'s fixed question is given values", repair)
            return as_text(question), as_text(question)
        if not callable(question) or isinstance(question, type) or get_origin(question):
            repair = "After the name and the type or items, pass a text or a function."
            self._wrong(name, "question", question, repair)
        self._result(question, values + also)
        return question, declared.label_of(question)

    def _words(self, name: str, what: str, words: object) -> Text:
        if not isinstance(words, Text | str):
            self._wrong(name, what, words, "Pass a Text or a string.")
        return as_text(words)

    def _wrong(self, name: str, what: str, given: object, repair: str) -> NoReturn:
        problem = f"{name} is given {given!r} as its {what}"
        raise DefinitionError([Fault(self._wiring.workflow, "arguments", problem, repair)])


def _is_no_list(annotation: Any) -> bool:
    bare = unwrap(annotation)[0]
    kind = get_origin(bare) or bare
    if kind is Any or len(declared.members(bare)) > 1 or not isinstance(kind, type):
        return False
    return kind is str or not issubclass(kind, Iterable)
