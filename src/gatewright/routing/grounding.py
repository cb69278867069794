"""Whether the text in a model's argument came from the user, or was made up or copied from us."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property

from gatewright.graph.declarations import cases_of
from gatewright.graph.shapes import Shape, limit_in, unwrap
from gatewright.graph.slots import Slot
from gatewright.language.matching import means_all, mentions_all
from gatewright.language.script import fold, squash
from gatewright.routing.contract import Situation

_PLACEHOLDER = re.compile(
    r"<[^<>]*>|\[[^\[\]]*\]|\{\{.*\}\}|null|nil|none|undefined|unknown|n/?a|tbd|string|[-?.…]+"
    r"|(?:not |un)(?:given|provided|specified|stated|mentioned|available)|未知|无|未(?:提供|说明)"
)
_WORD = re.compile(r"[\u3400-\u9fff]|\d+|[^\W\d_\u3400-\u9fff]+")
_CODE = re.compile(r"[A-Z]{2,4}")
_ARTICLES = frozenset({"a", "an", "the", "my", "one", "的"})
_STEM = 4
_TYPO = 0.8
_DIGITS_IN_A_GROUP = 3


def words_in(text: str) -> list[str]:
    """Words, numbers and single Han characters."""
    return _WORD.findall(fold(text))


def texts_in(value: object) -> Iterator[str]:
    """The values in some JSON, without its keys."""
    if isinstance(value, Mapping | list | tuple):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from texts_in(each)
    elif value is not None and not isinstance(value, bool):
        yield str(value)


class Evidence:
    """What a text value may be made of. `invented` is set when `sift` meets one that is not."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self.invented = False

    def sift(self, slot: Slot, value: object) -> object:
        """The value without placeholders and texts that nobody gave. None if nothing is left."""
        self.invented = False
        # The assistant checks an id itself, and matches a choice against its options.
        is_free = slot.form == "value" and not slot.hints.identifier
        return self._sift(slot, slot.shape if is_free else None, slot.type, value)

    def bears_out_choice(self, slot: Slot, value: object) -> bool:
        """Whether each text is a key that the model was shown, or has a word of the user's."""
        if any(run.slot == slot.name for run in self._situation.runs[:1]):
            # The model has the question and its options, and the message is the answer.
            return True
        return all(self._names_a_choice(slot, text) for text in texts_in(value))

    def _names_a_choice(self, slot: Slot, text: str) -> bool:
        is_an_id = slot.hints.identifier and (not slot.hints.find or slot.hints.find(text))
        if is_an_id or not text.strip() or self._is_an_option(slot, None, text):
            return True
        if means_all(text) and mentions_all(self._situation.message):
            return True
        said = self._typed | self._given
        if _has_phrase(_description(slot), text) and not self._are_words_of(text, said):
            return False
        if any(map(str.isdigit, text)) and any(_has_phrase(each, text) for each in self._shown):
            return True
        is_a_key = fold(text) in map(fold, texts_in(self._situation.summary()))
        words = set(words_in(text)) - _ARTICLES
        return is_a_key or not words or any(self._are_words_of(word, said) for word in words)

    def as_code_reads_it(self, slot: Slot, given: object) -> object:
        """A record as the slot's own hint finds it in the message, or None.

        Also None if the model has a number of the message that this lacks, since the two then
        speak of different parts of it.
        """
        if slot.form != "value" or slot.shape.type != "record" or not slot.hints.find:
            return None
        message = self._situation.message
        try:
            found = slot.hints.find(message)
        except Exception:
            # A hint may raise on words that it was not written for.
            return None
        return found if _numbers(given) & _numbers(message) <= _numbers(found) else None

    def lacks_a_number(self, given: object, read: object) -> bool:
        """Whether `given` has lost a new number of `read`, such as a flat's or a phone's."""
        regrouped = {"".join(re.findall(r"\d", text)) for text in texts_in(given)}
        held = _numbers([run.answers for run in self._situation.runs])
        is_the_same_record = bool(_numbers(given) & _numbers(read))
        return is_the_same_record and any(
            len(number) < _DIGITS_IN_A_GROUP or not any(number in each for each in regrouped)
            for number in _numbers(read) - _numbers(given) - held
        )

    def _sift(self, slot: Slot, shape: Shape | None, type: object, value: object) -> object:
        if isinstance(value, list):
            items = [self._sift(slot, shape, type, each) for each in value]
            # In a list of records or for a loop's items, a gap keeps the others in their places.
            has_places = slot.per_item or (slot.is_gathered and shape and shape.type == "record")
            kept = items if has_places else [each for each in items if each is not None]
            return kept if any(each is not None for each in items) else None
        if isinstance(value, dict):
            parts = {part.name: part for part in shape.parts} if shape else {}
            fields = {}
            # One empty field clears it. Several are a model's way of leaving them out.
            if sum(each == "" for each in value.values()) > 1:
                value = {name: each for name, each in value.items() if each != ""}
                if all(each is None or each is False for each in value.values()):
                    return None
            for name, each in value.items():
                part = parts.get(name)
                left = self._sift(slot, part.shape if part else None, part and part.type, each)
                if left is not None or each is None:
                    fields[name] = left
            return fields or None
        if not isinstance(value, str) or not value.strip():
            return value
        if _PLACEHOLDER.fullmatch(fold(value)):
            return (
                value if self._is_meant(value) or self._is_an_option(slot, shape, value) else None
            )
        if shape is None or _has_phrase(self._situation.message, value):
            return value
        bare, limits = unwrap(shape.item if shape.many else type)
        if shape.type != "record" and str not in cases_of(bare):
            # A date, a duration or the like is rightly spelled unlike what the user said.
            return value
        if _has_phrase(_description(slot), value) and not self._are_words_of(value, self._typed):
            return None
        # A code, such as CO for Colorado, is the user's word in the form that the type asks for.
        is_code = _CODE.fullmatch(value) or limit_in(limits, "pattern")
        sources = self._typed | self._given
        if slot.shape.type == "record":
            sources |= _vocabulary(*self._shown) | _spelled_out(value, self._typed)
        if is_code or self._are_words_of(value, sources, loosely=True) or self._was_shown(value):
            return value
        self.invented = True
        return None

    def _is_meant(self, value: str) -> bool:
        """Whether the user gave what looks like a placeholder: "none", "my surname is Null"."""
        message = self._situation.message
        ends_with_it = re.search(rf"\s{re.escape(value)}[.!]?$", message) and value.isalpha()
        return fold(message) == fold(value) or bool(ends_with_it)

    def _was_shown(self, value: str) -> bool:
        """As a phrase. A lone word or a date from the summary says nothing of what was meant."""
        is_phrase = re.search(r"\w\W*\s\w|[^ -~]{4}", value)
        return bool(is_phrase) and any(squash(value) in squash(text) for text in self._shown)

    def _is_an_option(self, slot: Slot, shape: Shape | None, value: str) -> bool:
        constants = [getattr(each, "value", each) for each in shape.constants] if shape else []
        options = (o for run in self._situation.runs for o in run.options.get(slot.name, ()))
        return fold(value) in {fold(str(each)) for each in (*constants, *(o.key for o in options))}

    @staticmethod
    def _are_words_of(value: str, sources: set[str], *, loosely: bool = False) -> bool:
        """`loosely` lets a model add short words, and a Han character in five, to make a phrase."""
        stems = {word[:_STEM] for word in sources if not word.isdigit()}
        digits = "".join(word for word in words_in(value) if word.isdigit())

        def is_there(word: str) -> bool:
            if word in sources or word.isdigit():
                return word in sources or digits in sources
            return word[:_STEM] in stems or bool(get_close_matches(word, sources, 1, _TYPO))

        words = words_in(value)
        missing = [word for word in words if not is_there(word)]
        if not loosely or not words or len(missing) == len(words):
            return bool(words) and not missing
        han = [word for word in missing if len(word) == 1 and not word.isascii()]
        rest = [word for word in missing if word not in han]
        return len(han) * 5 <= len(words) and all(w.isalpha() and len(w) < _STEM for w in rest)

    @cached_property
    def _typed(self) -> set[str]:
        lines = (text for role, text in self._situation.recent if role == "user")
        return _vocabulary(self._situation.message, *lines)

    @cached_property
    def _given(self) -> set[str]:
        situation = self._situation
        held = [situation.screen, situation.known, *(run.answers for run in situation.runs)]
        return _vocabulary(*texts_in(held))

    @cached_property
    def _shown(self) -> list[str]:
        """What the user can point to: "the same address as my other order"."""
        lines = (text for _, text in self._situation.recent)
        return [*lines, *texts_in(self._situation.summary())]


def _vocabulary(*texts: str) -> set[str]:
    """With each phone number or code also as one word, since a model may regroup its digits."""
    text = fold("\n".join(texts))
    numbers = map(squash, re.findall(r"\d[\d ().-]{4,}\d", text))
    return {*words_in(text), *numbers}


def _numbers(value: object) -> set[str]:
    return {word for text in texts_in(value) for word in words_in(text) if word.isdigit()}


def _spelled_out(value: str, typed: set[str]) -> set[str]:
    """The value's words that the user abbreviated, as "Apartment" by "apt"."""
    short = [".*".join(word) for word in typed if word.isalpha() and 2 <= len(word) <= _STEM]
    return {word for word in words_in(value[:500]) if any(re.match(each, word) for each in short)}


def _has_phrase(text: str, phrase: str) -> bool:
    return bool(re.search(rf"(?<![a-z\d]){re.escape(fold(phrase))}(?![a-z\d])", fold(text)))


def _description(slot: Slot) -> str:
    try:
        return slot.description
    except Exception:
        # Its type has no schema, so the model was shown `describe` alone.
        return slot.describe
