"""Which of the workflows on offer a piece of text asks for, and how sure that is."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from importlib.resources import files

from gatewright.graph.table import Table
from gatewright.language.script import fold
from gatewright.routing.embedded import phrases
from gatewright.routing.embedded.cache import load_or_fit
from gatewright.routing.embedded.classifier import Lesson
from gatewright.routing.embedded.features import words_of
from gatewright.routing.embedded.slot_values import find
from gatewright.routing.embedded.vocabulary import Vocabulary

_ENOUGH_TO_READ = 0.35
_ENOUGH_TO_WRITE = 0.55
_LEAD = 1.5
_CLEAR = 0.7
_WORTH_OFFERING = 0.10
_MENU_LENGTH = 3
_CONTENDERS = 6
# The odds of "none of these", which wins when no class claims the text.
_NOBODY = 0.05
# Most of what people send an assistant is meant for it.
_OFF_TOPIC_PRIOR = 0.7
_WORDY_SMALL_TALK_PRIOR = 0.2


class Chat(Enum):
    """What a message can be besides a request. Each value names a file of examples."""

    GREETING = "greeting"
    THANKS = "thanks"
    OFF_TOPIC = "off_topic"


@dataclass(frozen=True)
class Guess:
    """The likeliest classes with their shares of belief, in that order."""

    ranked: Sequence[tuple[Table | Chat, float]]

    @property
    def workflow(self) -> Table | None:
        """The workflow to start, if one is likely enough. One that writes needs more."""
        best, share = self.ranked[0]
        if isinstance(best, Chat):
            return None
        rival = next((s for each, s in self.ranked[1:] if isinstance(each, Table)), 0.0)
        enough = _ENOUGH_TO_WRITE if best.writes else _ENOUGH_TO_READ
        return best if share >= max(enough, rival * _LEAD) else None

    def without(self, table: Table) -> Guess:
        """What is likeliest if it is not that workflow."""
        rest = [(each, share) for each, share in self.ranked if each is not table]
        total = sum(share for _, share in rest)
        return Guess([(each, share / total) for each, share in rest])

    @property
    def clear(self) -> bool:
        return self.ranked[0][1] >= _CLEAR

    def is_apart_from(self, other: Guess) -> bool:
        """Clearly another request, even if the belief is split between two like actions."""
        writes = ((each, s) for each, s in self.ranked if isinstance(each, Table) and each.writes)
        return self.clear or sum(s for each, s in writes if each is not other.workflow) >= _CLEAR

    @property
    def chat(self) -> Chat | None:
        best, share = self.ranked[0]
        if not isinstance(best, Chat) or share < 0.5:
            return None
        return best if self.clear else Chat.OFF_TOPIC

    @property
    def candidates(self) -> tuple[str, ...]:
        likely = (each for each, share in self.ranked if share >= _WORTH_OFFERING)
        return tuple(each.name for each in likely if isinstance(each, Table))[:_MENU_LENGTH]


class Intents:
    """The classifier for one set of workflows. It never changes, so threads can share it."""

    def __init__(
        self, workflows: Sequence[Table], out_of_scope: Sequence[str], salutations: Sequence[str]
    ) -> None:
        self.vocabulary = Vocabulary(workflows, salutations)
        self._taught = {table: _examples(table) for table in workflows}
        self._classes: list[Table | Chat] = [*workflows, *Chat]
        lessons = [Lesson(self._taught[table]) for table in workflows]
        for chat in Chat:
            file = files(__package__) / "background" / f"{chat.value}.txt"
            own = out_of_scope if chat is Chat.OFF_TOPIC else ()
            background = file.read_text("utf-8").splitlines()
            if chat is Chat.GREETING:
                background += [f"hello {s}" if s.isascii() else f"{s}在吗" for s in salutations]
            lessons.append(Lesson(own, background))
        self._classifier = load_or_fit(lessons)
        small_talk = (line for lesson in lessons[-3:-1] for line in lesson.background)
        self._small_talk = frozenset(word for line in small_talk for word in words_of(line))

    @cached_property
    def verbs(self) -> frozenset[str]:
        """The English verbs that the examples ask with, so that an imperative can be told."""
        text = "\n".join(fold(line) for lines in self._taught.values() for line in lines)
        names = (table.name.split("_")[0] for table in self._taught)
        return frozenset((*phrases.ASKED_VERB.findall(text), *names))

    def guess(self, *texts: str) -> Guess:
        """Classify a text, or several views of one request with equal say."""
        trim = self.vocabulary.without_courtesies
        cores = (t if self.is_small_talk(t) else trim(t) or t for t in texts)
        views = [self._classifier.scores(core) for core in cores]
        odds = {
            each: math.exp(sum(scores) / len(texts))
            for each, *scores in zip(self._classes, *views, strict=True)
        }
        nobody = min(_NOBODY, 1 / len(odds))
        odds[Chat.OFF_TOPIC] = odds[Chat.OFF_TOPIC] * _OFF_TOPIC_PRIOR + nobody
        if not self.is_small_talk(texts[0]):
            odds[Chat.GREETING] *= _WORDY_SMALL_TALK_PRIOR
            odds[Chat.THANKS] *= _WORDY_SMALL_TALK_PRIOR
        rules = phrases.RULES.search(fold(texts[-1]))
        if rules and not phrases.INVOKES_RULES.search(texts[-1]):
            self._spare_writes(odds, rules[0])
        # Among hundreds of workflows, the many faint chances would add up to a false doubt.
        likeliest = sorted(odds, key=odds.__getitem__, reverse=True)[:_CONTENDERS]
        total = sum(odds[each] for each in likeliest)
        return Guess([(each, odds[each] / total) for each in likeliest])

    def guess_around_a_value(self, text: str) -> Guess | None:
        """The unknown words of a long value, such as an address, can drown the request for it."""
        for table in self._taught:
            for slot in table.slots.values():
                value = find(slot, text) if slot.shape.type == "record" else None
                if not isinstance(value, str) or not words_of(rest := text.replace(value, " ")):
                    continue
                # The slot's name alone would turn "directions to …" into a request.
                guess = self.guess(text.replace(value, f" {slot.name} "))
                if guess.workflow is table and table.name in self.guess(rest).candidates:
                    return guess
        return None

    def is_keyword(self, text: str, table: Table) -> bool:
        """Whether the text is only words that are each a whole example of the workflow."""
        examples = map(fold, self._taught[table])
        words = {each for each in examples if re.fullmatch(r"[a-z]+|[\u3400-\u9fff]{2}", each)}
        said = set(re.findall(r"[a-z]+|\w\w?", fold(text))) - {"please", "pls", "plz"}
        return bool(said) and said <= words

    def is_small_talk(self, text: str) -> bool:
        """Whether it has nothing but the words of greetings and thanks."""
        return self._small_talk.issuperset(words_of(text))

    def _spare_writes(self, odds: dict[Table | Chat, float], word: str) -> None:
        """Asking about the rules for an action is not asking for it.

        A workflow whose own examples use the word, as an insurer's would "policy", is exempt.
        """
        for table, examples in self._taught.items():
            if table.writes and not any(word in example.casefold() for example in examples):
                odds[table] = 0.0

    def refused(self, text: str) -> Table | None:
        """The writing workflow that the text says not to run: "don't send it", "不要发送"."""
        for negation in phrases.NEGATION.finditer(fold(text)):
            table = self.guess(negation["action"] or negation["action_zh"]).workflow
            if table and table.writes and not phrases.THING.match(negation[0]):
                verb = _verb(negation)
                named = verb in fold(" ".join((table.name, *table.title.templates.values())))
                if named or verb not in self._negated_in_requests:
                    return table
        return None

    def undone(self, text: str) -> Table | None:
        """The writing workflow that the text takes back: "withdraw my refund", 退款…撤回."""
        for undo in phrases.UNDO.finditer(text := fold(text)):
            about = undo["object"] or (text[: undo.start()] if undo["back"] else "")
            named = [table for table in self._taught if table.writes and self.names(table, about)]
            if len(named) == 1 and not phrases.UNDO.search(" ".join(_names(named[0]))):
                return named[0]
        return None

    def names(self, table: Table, text: str) -> bool:
        """Whether the text has a word of the workflow's name or title that no other write has."""
        others = (_names(other) for other in self._taught if other.writes and other is not table)
        return not _words(text).isdisjoint(_names(table).difference(*others))

    @cached_property
    def _negated_in_requests(self) -> frozenset[str]:
        """Verbs whose negation asks for something, as "don't ship it" asks for a cancellation."""
        lines = (line for table, lines in self._taught.items() if table.writes for line in lines)
        return frozenset(map(_verb, phrases.NEGATION.finditer("\n".join(map(fold, lines)))))


def _verb(negation: re.Match[str]) -> str:
    verb: str = negation["action"].split()[0] if negation["action"] else negation["action_zh"][0]
    return verb


def _words(text: str) -> set[str]:
    """Words of four letters or more, and every pair of Han characters."""
    return {*re.findall("[a-z]{4,}", fold(text)), *re.findall("(?=([\u3400-\u9fff]{2}))", text)}


def _names(table: Table) -> set[str]:
    return _words(" ".join((table.name, *table.title.templates.values())))


def _examples(table: Table) -> list[str]:
    described = (re.sub(r"[_-]", " ", table.name), *table.title.templates.values(), table.use_when)
    return [text for text in dict.fromkeys((*table.examples, *described)) if text.strip()]
