"""What a card says, on any platform. All of it is plain text, since customers wrote parts."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, Self

from gatewright.conversation.aftermath import Aftermath
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text, Wording
from gatewright.types import Request

TITLE_LENGTH = 70
LINE_LENGTH = 250
"""Of a line about the request. The request's own text is never cut."""


@dataclass(frozen=True)
class Button:
    action: Literal["approve", "reject"]
    label: str
    value: str


@dataclass(frozen=True)
class Card:
    title: str
    text: str
    status: str
    details: str
    """Lines below the status, which quote people."""
    buttons: tuple[Button, ...]
    link: str
    link_label: str

    @property
    def footer(self) -> str:
        return f"{self.status}\n{self.details}".strip()

    @property
    def digest(self) -> str:
        return digest_of(repr(self))


@dataclass(frozen=True)
class Decision:
    """What a button stands for: a yes or a no to the text that was beside it."""

    approve: bool
    text_digest: str
    request: str

    @property
    def value(self) -> str:
        action = "approve" if self.approve else "reject"
        return f"gatewright:{action}:{self.text_digest}:{self.request}"

    @classmethod
    def read(cls, value: str) -> Self | None:
        match value.split(":", 3):
            case ["gatewright", "approve" | "reject" as action, digest, request]:
                return cls(action == "approve", digest, request)
        return None


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]


def text_of(request: Request, wording: Wording) -> str:
    tags = wording.language, wording.language.partition("-")[0]
    return next((request.translations[t] for t in tags if t in request.translations), request.text)


def card_for(
    request: Request, outcome: Aftermath, title: Text | str | None, link: str, wording: Wording
) -> Card:
    def line(text: Text | str, length: int = LINE_LENGTH) -> str:
        words = " ".join(wording.render(text).split())
        return words if len(words) <= length else f"{words[: length - 1]}…"

    text, kind = text_of(request, wording), TEXTS[f"card.{request.kind}"]
    buttons: tuple[Button, ...] = ()
    if request.kind == "approval" and request.status == "open":
        yes, no = (Decision(say, digest_of(text), request.id).value for say in (True, False))
        buttons = (
            Button("approve", line(TEXTS["card.approve"], TITLE_LENGTH), yes),
            Button("reject", line(TEXTS["card.reject"], TITLE_LENGTH), no),
        )
    status = _while_open(request) if request.status == "open" else _once_closed(request, outcome)
    return Card(
        title=line(Text.join([kind, title] if title else [kind], " · "), TITLE_LENGTH),
        text=text,
        status="\n".join(map(line, status)),
        details="\n".join(map(line, _details(request, outcome))),
        buttons=buttons,
        link=link,
        link_label=line(TEXTS["card.open"], TITLE_LENGTH),
    )


def without_text(card: Card, wording: Wording) -> Card:
    """Nobody may decide on a text that they have not seen whole."""
    return replace(card, text=wording.render(TEXTS["card.not_shown"]), buttons=())


def _while_open(request: Request) -> Iterator[Text]:
    if request.kind != "approval":
        yield TEXTS["card.in_console"]
    if request.votes:
        voters = [vote.actor for vote in request.votes]
        yield TEXTS["card.votes"](n=len(voters), count=request.count, by=voters)
    elif request.count > 1:
        yield TEXTS["card.count"](count=request.count)
    if request.taken_by:
        yield TEXTS["card.taken"](by=request.taken_by)
    if request.unanswered:
        yield TEXTS["card.unanswered"](n=request.unanswered)
    if request.expires_at:
        yield TEXTS["card.expires"](time=request.expires_at)


def _once_closed(request: Request, outcome: Aftermath) -> Iterator[Text]:
    voters = [vote.actor for vote in request.votes] if request.status == "approved" else []
    yield TEXTS[f"card.{request.status}"](by=voters or request.closed_by)
    statuses = {write.status for write in outcome.writes}
    if "running" in statuses and "unknown" not in statuses:
        yield TEXTS["card.running"]
    elif outcome.result:
        yield TEXTS[f"card.{outcome.result}"]


def _details(request: Request, outcome: Aftermath) -> Iterator[Text]:
    if request.reason:
        yield TEXTS["card.reason"](reason=request.reason)
    if outcome.result and outcome.told:
        yield TEXTS["card.told"](text=" ".join(outcome.told))
    yield TEXTS["card.about"](user=request.user, roles=", ".join(request.roles))
