"""What came of a staff request, read from the audit trail. An approval alone pays nothing."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field

from gatewright import events as e
from gatewright.graph.table import FollowUp, Table
from gatewright.types import Event, Request, WriteStatus

Result = Literal["done", "partly_done", "not_done", "unknown", "voided", "under_way"]


class WriteOutcome(BaseModel):
    node: str
    status: WriteStatus
    undoes: bool


class Aftermath(BaseModel):
    result: Result | None = Field(default=None, description="Of a yes, or of a resolution.")
    ended: str | None = Field(default=None, description="How its run ended, if it has.")
    writes: list[WriteOutcome] = []
    offered: dict[str, Any] = Field(default={}, description="What an amendment changed.")
    told: list[str] = Field(default=[], description="What the user was told next. For staff.")
    late: e.WriteAnsweredLate | None = Field(
        default=None, description="A write's answer that came late."
    )


def aftermath(request: Request, history: Sequence[Event], table: Table | None) -> Aftermath:
    trail = [data for event in history if (data := e.data_of(event))]
    marks = [
        at
        for at, data in enumerate(trail)
        if isinstance(data, e.RequestOpened | e.RequestEnded) and data.request == request.id
    ]
    if not marks or request.kind == "handover":
        return Aftermath()
    late = _late_answer(trail, marks[0]) if request.kind == "unknown_outcome" else None
    if not isinstance(closing := trail[marks[-1]], e.RequestEnded):
        return Aftermath(late=late)
    run, after = _run_of(request, trail, marks[0]), trail[marks[-1] + 1 :]
    ending = next((x for x in after if isinstance(x, e.RunEnded) and x.run == run), None)
    found = Aftermath(ended=ending.outcome if ending else None, told=_told(after), late=late)
    for one in trail:
        if isinstance(one, e.Amended) and one.request == request.id:
            found.offered = one.changes
    if request.status == "resolved":
        found.result = "done" if closing.how == "happened" else "not_done"
    # Where more votes are needed, other terms get a request of their own, which has the result.
    elif request.status == "approved" or (request.status == "amended" and request.count == 1):
        writes = _writes(request, after[: after.index(ending)] if ending else after)
        nodes = table.nodes if table else {}
        found.writes = [one for one in writes if not isinstance(nodes.get(one.node), FollowUp)]
        found.result = _result(found, voided=e.YesVoided(request.id) in after)
    return found


def _run_of(request: Request, trail: Sequence[e.EventData], opened: int) -> str | None:
    """The path that a run took is recorded just after the request at which it stopped."""
    paths = (one for one in trail[opened:] if isinstance(one, e.PathTaken))
    return next((path.run for path in paths if path.workflow == request.workflow), None)


def _writes(request: Request, after: Sequence[e.EventData]) -> list[WriteOutcome]:
    started = [x for x in after if isinstance(x, e.WriteStarted) and x.workflow == request.workflow]
    # A request to try again has no payload, and is no yes that a write could name.
    named = (one for one in started if request.payload is None or request.id in one.requests)
    if (first := next(named, None)) is None:
        return []
    last = {one.key: one.status for one in after if isinstance(one, e.WriteFinished)}
    # The keys of a block's later writes, of its undos and of a covered write extend the first.
    return [
        WriteOutcome(node=one.node, status=last.get(key, "running"), undoes=bool(one.undoes))
        for key, one in {one.key: one for one in started}.items()
        if key.startswith(first.key)
    ]


def _result(found: Aftermath, *, voided: bool) -> Result:
    if any(write.status in ("running", "unknown") for write in found.writes):
        return "unknown"
    standing = sum(-1 if one.undoes else 1 for one in found.writes if one.status == "done")
    if not standing:
        return "voided" if voided else "not_done" if found.ended else "under_way"
    is_whole = standing == len(found.writes) and found.ended in ("finished", "went_on", "resolved")
    return "done" if is_whole else "partly_done"


def _told(after: Sequence[e.EventData]) -> list[str]:
    told: list[str] = []
    for data in after:
        if isinstance(data, e.MessageSaid) and data.role == "assistant" and not data.request:
            told.append(data.text)
        elif isinstance(data, e.MessageSaid) or (told and isinstance(data, e.RequestEnded)):
            break
    return told


def _late_answer(trail: Sequence[e.EventData], opened: int) -> e.WriteAnsweredLate | None:
    doubted = [one.key for one in trail[:opened] if isinstance(one, e.WriteFinished)][-1:]
    return next((x for x in trail if isinstance(x, e.WriteAnsweredLate) and x.key in doubted), None)
