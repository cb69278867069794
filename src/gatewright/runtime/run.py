"""A run as plain JSON. This is the checkpoint: nothing else is needed to resume it.

Answers and results are keyed by slot or node, with `[item]` appended inside a loop.
"""

from datetime import timedelta
from typing import Any, Literal

from pydantic import Field

from gatewright.runtime.record import Record
from gatewright.runtime.terms import Amendment, Demand, Terms
from gatewright.runtime.waits import ForEvent, ForPerson, Wait
from gatewright.types import Vote, WriteStatus

RunStatus = Literal["queued", "ready", "waiting"]
"""Not begun; able to move, because something has changed; or stopped at `Run.waits_for`."""


class Result(Record):
    value: Any = None
    case: str | None = None
    """The class's name, where a union's members could be mistaken for each other in JSON."""
    repair: dict[str, Any] = Field(default_factory=dict)
    """The classes and time zones inside it that its JSON does not show."""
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
    terms: Terms | None = None
    votes: list[Vote] = Field(default_factory=list)
    """Who gave an approval."""


class Consent(Record):
    """What people have agreed to or refused. Only a decision adds to it."""

    yeses: dict[str, Yes] = Field(default_factory=dict)
    """By gate."""
    spent: dict[str, Yes] = Field(default_factory=dict)
    """Yeses that a write has used. Each can still pass one `covered`, and nothing else."""
    approvers: dict[str, list[str]] = Field(default_factory=dict)
    """Who gave the approvals that writes have used, by gate."""
    amendments: dict[str, list[Amendment]] = Field(default_factory=dict)
    """By confirmation, the earliest first."""
    demands: dict[str, Demand] = Field(default_factory=dict)
    """The approvals that were due when a card was shown, by gate."""
    declined: list[str] | None = None
    """What to tell the user about a "no". Once set, no path leads anywhere else."""
    voids: int = 0
    """How often the payload has changed under a card with no correction from the user."""


class Dialogue(Record):
    """Notes that keep the talk natural. No promise depends on them."""

    said: str = ""
    """The words that asked for the run, in which its choices are looked for."""
    said_beside: str = ""
    """The whole message, where `said` is only a part. Its subject may be named there."""
    further: list[tuple[str, str]] = Field(default_factory=list)
    """Other subjects that it listed, as slot and key, until each has a run of its own."""
    hunches: dict[str, str] = Field(default_factory=dict)
    """Keys that a model named and nothing in `said` points to, by choice. It is asked again."""
    refused: dict[str, Any] = Field(default_factory=dict)
    """Answers that a node sent back, kept so that the next answer can amend them."""
    drafts: dict[str, Any] = Field(default_factory=dict)
    """Records, and lists of them, that still lack a field."""
    asks_part: str | None = None
    """The field of a record that the open question is about, such as `passengers.0.born`."""
    stop: Literal["to_offer", "offered"] | None = None
    """The user seems stuck or unwilling, and is asked before the run is dropped."""
    asks_instead: dict[str, str] = Field(default_factory=dict)
    """For an answer that is to be amended, the refusal that takes its question's place."""
    narrowed: dict[str, list[str]] = Field(default_factory=dict)
    spoken: dict[str, str] = Field(default_factory=dict)
    shown: str | None = None
    """The last card, so that the next can say what changed."""
    corrected: bool = False
    reasks: dict[str, int] = Field(default_factory=dict)


class Attempt(Record):
    """A journaled write or follow-up, with all that is needed to send it again."""

    key: str
    node: str
    action: str
    status: WriteStatus
    resource: str | None = None
    payload: Result
    further: list[Result] = Field(default_factory=list)
    """Its arguments after the payload."""
    digest: str | None = None
    began: float
    """No later than its first send."""
    idempotent: bool = False
    key_lifetime: timedelta | None = None
    """These two are as it was declared when first sent, which no deploy can change."""
    sent: int = 0
    refused_with: str | None = None
    """The code of a refusal that a resend met, and that proved nothing."""
    undoes: str | None = None
    """For an undo, the key of its write."""
    settled: list[str] = Field(default_factory=list)
    """The answers and results that came before it, which are never reread or corrected."""


class Block(Record):
    """An all_or_none that has begun, and is neither done nor undone."""

    key: str
    writes: list[str]
    resources: list[str]
    stopped_by: tuple[str, str] | None = None
    """The code and the words of the refusal that it is being undone for."""
    hands_over: bool = False


class Stage(Record):
    """Where a wait ended a stage."""

    node: str
    settled: list[str]
    writes: int
    """How many attempts came before it."""
    ended_at: float | None = None


class Run(Record):
    id: str
    workflow: str
    title: str
    at: float
    roles: list[str] = Field(default_factory=list)
    after_signal: int = 0
    """The number of the last event stored before it began. It takes only later ones."""

    status: RunStatus = "queued"
    waits_for: Wait | None = Field(default=None, discriminator="kind")
    position: str | None = None
    """The node that it stopped at. Without one, it enters at the start of its stage."""
    item: str | None = None
    shape: str | None = None
    """The fingerprint of the table that it last ran on."""
    steps: list[tuple[str, str]] = Field(default_factory=list)
    """The edges taken that no event records yet. Kept here, so that a crash loses none."""

    answers: dict[str, Answer] = Field(default_factory=dict)
    results: dict[str, Result] = Field(default_factory=dict)
    kept: dict[str, tuple[str, Result]] = Field(default_factory=dict)
    """The answers of kept reads, each after its arguments' digest. They outlive `results`."""
    attempts: list[Attempt] = Field(default_factory=list)
    last_wait: Stage | None = None
    ahead: list[str] = Field(default_factory=list)
    """The waits and covered writes that it could reach. Stored, as a deploy may remove them."""
    block: Block | None = None
    consent: Consent = Field(default_factory=Consent)
    dialogue: Dialogue = Field(default_factory=Dialogue)

    @property
    def pause(self) -> ForPerson | None:
        """The wait, if it is for a person."""
        return self.waits_for if isinstance(self.waits_for, ForPerson) else None

    @property
    def awaited(self) -> ForEvent | None:
        """The wait, if it is for an event."""
        return self.waits_for if isinstance(self.waits_for, ForEvent) else None

    @property
    def stage_start(self) -> str | None:
        """The last journaled write, or wait. Nothing before it runs again: it would see that."""
        return self._boundary.node if self._boundary else None

    @property
    def settled(self) -> list[str]:
        return self._boundary.settled if self._boundary else []

    @property
    def _boundary(self) -> Attempt | Stage | None:
        if self.last_wait and len(self.attempts) <= self.last_wait.writes:
            return self.last_wait
        return self.attempts[-1] if self.attempts else None

    @property
    def owed(self) -> list[str]:
        """Once it has written, the waits and covered writes that it has yet to get through."""
        done = {attempt.node for attempt in self.standing}
        if done and self.last_wait and self.last_wait.ended_at is not None:
            done.add(self.last_wait.node)
        return [node for node in self.ahead if done and node not in done]

    @property
    def in_doubt(self) -> Attempt | None:
        """The write whose outcome is not known yet."""
        last = self.attempts[-1] if self.attempts else None
        return last if last and last.status in ("running", "unknown") else None

    @property
    def undone(self) -> list[Attempt]:
        keys = {attempt.undoes for attempt in self.attempts if attempt.status == "done"}
        return [attempt for attempt in self.attempts if attempt.key in keys]

    @property
    def standing(self) -> list[Attempt]:
        """What it has done and not undone."""
        done = (one for one in self.attempts if one.status == "done" and not one.undoes)
        return [attempt for attempt in done if attempt not in self.undone]

    @property
    def asks_slot(self) -> str | None:
        """The slot that the open question is about, or the one field of it."""
        slot = self.pause.request.slot if self.pause else None
        return slot and (self.dialogue.asks_part or slot)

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


def item_in(key: str) -> str | None:
    return key.partition("[")[2][:-1] or None


def name_in(key: str) -> str:
    return key.partition("[")[0]
