"""One difference between two versions, and the phrases that its sentences share."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self, get_args

from pydantic import BaseModel

from gatewright.language.text import Text, in_words
from gatewright.review.diff.fingerprint import Code

Level = Literal["weakened", "risky", "stricter", "behaviour", "cosmetic"]
LEVELS: tuple[Level, ...] = get_args(Level)
"""Worst first. A change is `risky` unless it is shown to be worse, or shown to be harmless."""

Outcome = Literal["carries_on", "asked_again", "ends"]
_CARRIES_ON = Text("carries on", zh="继续执行")


class Edit(NamedTuple):
    """The source of one function or class, before and after. Either may be empty."""

    name: str
    old: str
    new: str


@dataclass(frozen=True)
class Finding:
    level: Level
    text: Text
    nodes: tuple[str, ...] = ()
    """The nodes concerned, by their ids in the new version."""
    gone: tuple[str, ...] = ()
    """Those that it no longer has, or has elsewhere, by their ids in the old one."""
    edits: tuple[Edit, ...] = ()

    def at(self, *nodes: str) -> Self:
        return replace(self, nodes=(*self.nodes, *nodes))

    def without(self, *nodes: str) -> Self:
        return replace(self, gone=(*self.gone, *nodes))

    def showing(self, old: Code | None, new: Code | None) -> Self:
        return replace(self, edits=(*self.edits, *edits_of(old, new)))


class PausedRun(BaseModel):
    """What follows, under the new definition, if its open request gets its yes or its answer."""

    conversation: str
    workflow: str
    request: str
    kind: str
    outcome: Outcome
    next_wait: str | None
    """The node where it would wait next."""

    @property
    def fate(self) -> Text:
        if self.outcome == "ends":
            return Text("ends", zh="将结束")
        if self.outcome == "asked_again":
            return Text("is asked again at {node}", zh="将在 {node} 重新询问")(node=self.next_wait)
        where = "at" if self.kind == "question" else "to"
        onward = Text("carries on {where} {node}", zh="继续执行到 {node}")
        return onward(where=where, node=self.next_wait) if self.next_wait else _CARRIES_ON


def finding(level: Level, sentence: Text | str, zh: str = "", /, **values: object) -> Finding:
    text = sentence if isinstance(sentence, Text) else Text(sentence, zh=zh)
    return Finding(level, text(**values))


def edits_of(old: Code | None, new: Code | None) -> list[Edit]:
    """Each definition that differs, or else the main one, where only a constant does."""
    names = " → ".join(dict.fromkeys(code.name for code in (old, new) if code))
    main = Edit(names, *(code.source if code else "" for code in (old, new)))
    found = []
    if old and new:
        for name in {**new.parts, **old.parts}:
            before, after = old.parts.get(name), new.parts.get(name)
            if (before and before.digest) != (after and after.digest):
                found.append(
                    Edit(name, *(p.source or p.shown if p else "" for p in (before, after)))
                )
    others = [e for e in found if (e.old or e.new) and e.old != main.old and e.new != main.new]
    if not main.old and not main.new:
        return [edit for edit in found if edit.old or edit.new]
    return [main, *others] if main.old != main.new or not others else others


def what_differs(old: Code, new: Code) -> Text | str:
    """The constants and helpers that make two versions differ, in brackets."""
    differences: list[Text | str] = []
    for name, part in sorted(new.parts.items()):
        before = old.parts.get(name)
        if before and before.digest != part.digest:
            if before.shown and part.shown:
                differences.append(f"{name}: {before.shown} → {part.shown}")
            elif name != new.name:
                differences.append(Text("in {name}", zh="位于 {name}")(name=name))
    if not differences and old.bound and new.bound and old.bound.limit != new.bound.limit:
        differences.append(f"{old.bound.limit} → {new.bound.limit}")
    listed = Text.join(differences[:4], "; ")
    return Text(" ({listed})", zh="（{listed}）")(listed=listed) if differences else ""


def someone(role: str | None) -> Text:
    """“a supervisor”, and in Chinese the role as the project translates it."""
    role = role or ""
    article = "an" if role.startswith(tuple("aeio")) else "a"
    return Text("{article} {role}", zh="{name}")(article=article, role=role, name=in_words(role))
