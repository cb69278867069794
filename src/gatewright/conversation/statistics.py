"""How an assistant is used, counted from its events."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from statistics import median

from pydantic import BaseModel

from gatewright import events
from gatewright.conversation.services import Services
from gatewright.graph.table import FollowUp
from gatewright.store import Store
from gatewright.types import STAFF_KINDS, Event, Signal

_KINDS = (
    "wait_started",
    "wait_reminded",
    "wait_ended",
    "run_started",
    "run_ended",
    "refusal",
    "routed",
    "model_call",
    "write_started",
    "write_finished",
    "block_ended",
    "run_suspended",
    "request_opened",
    "request_closed",
    "write_answered_late",
)
_GATE_KINDS = ("voted", "amended", "escalated", "covered")
_DROP_OUTS = ("cancelled", "expired", "gave_up")


class WorkflowUse(BaseModel):
    started: int = 0
    outcomes: dict[str, int] = {}
    """A run whose write staff settled is `resolved` if that happened, and `not_done` if not."""
    under_way: int = 0
    """Of those started, how many had not ended when the period did."""


class Statistics(BaseModel):
    workflows: dict[str, WorkflowUse]
    never_chosen: list[str]
    routed: int
    """Messages that went to a router."""
    abstentions: int
    """Of those, how many got a menu or "I can't help"."""
    fallbacks: int
    refusals: dict[str, int]
    """By `workflow: code`."""
    drop_outs: dict[str, int]
    """Runs that the user cancelled, left to expire or could not answer, by `workflow: node`."""
    writes: dict[str, int]
    """Each write once, by the last outcome that it had in the period."""
    follow_ups: dict[str, int] = {}
    late_answers: int = 0
    """Writes that answered after their deadline."""
    requests: dict[str, int] = {}
    """Staff requests that closed, by `kind: how`, such as `approval: rejected`."""
    median_decision_seconds: float | None = None
    longest_decision_seconds: float | None = None
    """From the opening of an approval until staff approved, amended or rejected it."""
    held: dict[str, int] = {}
    """The runs that are waiting, suspended or stuck now, whatever the period."""
    unmatched_events: int = 0
    blocks: dict[str, int]
    """How each `all_or_none` ended, by `workflow: done` or `workflow: undone`."""
    suspended: dict[str, int]
    """How often a run stopped for a suspension, by workflow."""
    waits: dict[str, int] = {}
    """By `workflow: event: what`, where what is started, reminded, event or timeout."""
    gates: dict[str, int] = {}
    """Votes, amendments, escalations, proposals, and later payloads `covered` or `not_covered`."""
    model_calls: int
    input_tokens: int
    output_tokens: int


def statistics(
    services: Services, since: datetime | None = None, until: datetime | None = None
) -> Statistics:
    """Each thing counts in the period in which it happened: a start, an ending, a decision."""
    store, staff = services.store, _StaffWork(services.store)
    running: dict[tuple[str, str], str] = {}
    writes: dict[str, str] = {}
    follow_ups: set[str] = set()
    uses = {name: WorkflowUse() for name in services.tables}
    totals, refusals, drop_outs = (Counter[str]() for _ in range(3))
    blocks, suspended = Counter[str](), Counter[str]()
    waits = Counter[str]()
    for event in store.scan_events(kinds=(*_KINDS, *_GATE_KINDS), since=since, until=until):
        totals[event.kind] += 1
        match data := events.data_of(event):
            case events.RunStarted():
                uses.setdefault(data.workflow, WorkflowUse()).started += 1
                running[event.conversation, data.run] = data.workflow
                table = services.tables.get(data.workflow)
                totals["proposed"] += bool(table and table.proposes)
            case events.RunEnded():
                outcomes = uses.setdefault(data.workflow, WorkflowUse()).outcomes
                outcome = _as_settled(store, event) if data.outcome == "resolved" else data.outcome
                outcomes[outcome] = outcomes.get(outcome, 0) + 1
                running.pop((event.conversation, data.run), None)
                if data.outcome in _DROP_OUTS:
                    drop_outs[f"{data.workflow}: {data.node or 'not waiting'}"] += 1
            case events.NodeRefused():
                refusals[f"{data.workflow}: {data.code}"] += 1
            case events.WriteStarted():
                table = services.tables.get(data.workflow)
                if table and isinstance(table.nodes.get(data.node), FollowUp):
                    follow_ups.add(data.key)
            case events.WriteFinished():
                writes[data.key] = data.status
            case events.RequestOpened() | events.RequestEnded():
                staff.count(data, event.at)
            case events.BlockEnded():
                blocks[f"{data.workflow}: {data.status}"] += 1
            case events.RunSuspended():
                suspended[data.workflow] += 1
            case events.WaitStarted() | events.WaitReminded():
                waits[f"{data.workflow}: {data.name}: {event.kind.removeprefix('wait_')}"] += 1
            case events.WaitEnded():
                waits[f"{data.workflow}: {data.name}: {data.how}"] += 1
            case events.CoverJudged():
                totals["not_covered"] += not data.passed
                totals["covered"] -= not data.passed
            case events.Routed():
                totals["abstentions"] += set(data.commands) <= {"CannotHelp", "Clarify"}
                totals["fallbacks"] += data.fallback is not None
            case events.ModelCalled():
                totals.update(input_tokens=data.input_tokens, output_tokens=data.output_tokens)
    for workflow in running.values():
        uses[workflow].under_way += 1
    return Statistics(
        workflows=uses,
        never_chosen=[name for name, use in uses.items() if not (use.started or use.outcomes)],
        routed=totals["routed"],
        abstentions=totals["abstentions"],
        fallbacks=totals["fallbacks"],
        refusals=dict(refusals.most_common()),
        drop_outs=dict(drop_outs.most_common()),
        writes=dict(Counter(how for key, how in writes.items() if key not in follow_ups)),
        follow_ups=dict(Counter(how for key, how in writes.items() if key in follow_ups)),
        late_answers=totals["write_answered_late"],
        requests=dict(sorted(staff.closed.items())),
        median_decision_seconds=median(staff.seconds) if staff.seconds else None,
        longest_decision_seconds=max(staff.seconds, default=None),
        held=store.inbox.held(),
        unmatched_events=sum(
            (since is None or since <= signal.at) and (until is None or signal.at < until)
            for signal in _unmatched(services)
        ),
        blocks=dict(blocks),
        suspended=dict(suspended),
        waits=dict(sorted(waits.items())),
        gates={k: totals[k] for k in (*_GATE_KINDS, "not_covered", "proposed") if totals[k]},
        model_calls=totals["model_call"],
        input_tokens=totals["input_tokens"],
        output_tokens=totals["output_tokens"],
    )


class _StaffWork:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._opened: dict[str, datetime] = {}
        self.closed = Counter[str]()
        self.seconds: list[float] = []

    def count(self, data: events.RequestOpened | events.RequestEnded, at: datetime) -> None:
        if data.kind not in STAFF_KINDS:
            return
        if isinstance(data, events.RequestOpened):
            self._opened[data.request] = at
            return
        self.closed[f"{data.kind}: {data.how if data.status == 'resolved' else data.status}"] += 1
        opened = self._opened.pop(data.request, None)
        if data.status in ("approved", "amended", "rejected"):
            if opened is None and (request := self._store.request(data.request)):
                opened = request.created_at
            # Workers' clocks differ.
            self.seconds.append(max((at - (opened or at)).total_seconds(), 0))


def _as_settled(store: Store, ending: Event) -> str:
    closings = store.events(ending.conversation, kinds=[events.RequestEnded.KIND])
    earlier = events.of_kind(events.RequestEnded, (one for one in closings if one.seq < ending.seq))
    verdicts = [one.how for one in earlier if one.status == "resolved"]
    return "not_done" if verdicts[-1:] == ["did_not_happen"] else "resolved"


def _unmatched(services: Services) -> Iterator[Signal]:
    signals, now, after = services.store.signals, services.clock(), None
    while page := signals.unmatched(now, name=None, limit=500, after=after):
        yield from page
        after = page[-1].number
