"""A run as plain JSON: the durable format. A LangGraph checkpoint is only a shortcut into it.

Answers and results are keyed by slot or node, with `[item]` appended inside a loop.
"""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from gatewright.store.records import JournalStatus
from gatewright.types import Request


class Record(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Result(Record):
    value: Any = None
    case: str | None = None
    """The class's name, where a union's members could be mistaken for each other in JSON."""
    at: float
    """The time of the latest message that it depends on."""


class Answer(Record):
    value: Any = None
    """A slot's value. For a choice, the keys or words given, until they are matched."""
    at: float
    picked: list[str] | None = None
    mode: Literal["replace", "add", "remove", "hint"] = "replace"
    """How `value` changes `picked`. A hint that fits no option is passed over in silence."""
    auto: bool = False
    stale: bool = False
    """Its options were made from an answer that has been corrected since."""


class Yes(Record):
    """A live yes. Voiding or spending it removes it, so nothing can revive it."""

    request: str
    digest: str
    role: str | None = None


class Pause(Record):
    request: Request
    subject: str
    """What exactly is asked: an answer's key, a payload's digest or a write's key."""
    verbs: list[str] = Field(default_factory=list)


class Attempt(Record):
    """A journaled write or follow-up, with all that is needed to send it again."""

    key: str
    node: str
    action: str
    status: JournalStatus
    resource: str | None = None
    payload: Result
    sent: int = 0
    not_before: datetime | None = None
    """After several sends without an answer, when it may be sent again."""
    settled: list[str] = Field(default_factory=list)
    """The answers and results that came before it, which are never reread or corrected."""


class Run(Record):
    id: str
    workflow: str
    title: str
    at: float
    roles: list[str] = Field(default_factory=list)
    said: str = ""
    """The words that asked for it, in which its choices are looked for."""
    said_beside: str = ""
    """The whole message, where `said` is only a part. Its subject may be named there."""
    ready: bool = False
    """Something has changed since it last moved."""
    shape: str | None = None
    """The fingerprint of the table that it last ran on. None while it is queued."""
    checkpoint: dict[str, Any] | None = None
    pause: Pause | None = None
    item: str | None = None

    answers: dict[str, Answer] = Field(default_factory=dict)
    results: dict[str, Result] = Field(default_factory=dict)
    yeses: dict[str, Yes] = Field(default_factory=dict)
    attempts: list[Attempt] = Field(default_factory=list)
    declined: list[str] | None = None
    """What to tell the user about a "no". Once set, no path leads anywhere else."""

    refused: dict[str, Any] = Field(default_factory=dict)
    """Answers that a node sent back, kept so that the next answer can amend them."""
    asks_instead: dict[str, str] = Field(default_factory=dict)
    """For an answer that is to be amended, the refusal that takes its question's place."""
    narrowed: dict[str, list[str]] = Field(default_factory=dict)
    spoken: dict[str, str] = Field(default_factory=dict)
    shown: str | None = None
    corrected: bool = False
    reasks: dict[str, int] = Field(default_factory=dict)
    voids: int = 0

    @property
    def settled(self) -> list[str]:
        return self.attempts[-1].settled if self.attempts else []

    @property
    def in_doubt(self) -> Attempt | None:
        """The write whose outcome is not known yet."""
        last = self.attempts[-1] if self.attempts else None
        return last if last and last.status in ("running", "unknown") else None

    @property
    def asks_user(self) -> bool:
        return self.pause is not None and self.pause.request.kind in ("question", "confirmation")

    def forget_results(self, of: set[str] | None = None) -> None:
        """Drop what can be recomputed: all of it, or what the given nodes made."""
        settled = set(self.settled)
        self.results = {
            key: result
            for key, result in self.results.items()
            if key in settled or (of is not None and name_in(key) not in of)
        }


def keyed(name: str, item: str | None) -> str:
    return name if item is None else f"{name}[{item}]"


def name_in(key: str) -> str:
    return key.partition("[")[0]
