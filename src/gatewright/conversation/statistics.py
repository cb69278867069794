"""How an assistant is used, counted from its events."""

from collections import Counter
from datetime import datetime

from pydantic import BaseModel

from gatewright import events
from gatewright.conversation.services import Services

_KINDS = (
    "wait_started",
    "wait_reminded",
    "wait_ended",
    "run_started",
    "run_ended",
    "refusal",
    "routed",
    "model_call",
    "write_finished",
    "block_ended",
    "run_suspended",
)
_GATE_KINDS = ("voted", "amended", "escalated", "covered")
_DROP_OUTS = ("cancelled", "expired", "gave_up")


class WorkflowUse(BaseModel):
    started: int = 0
    outcomes: dict[str, int] = {}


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
    blocks: dict[str, int]
    """How each `all_or_none` ended, by `workflow: done` or `workflow: undone`."""
    suspended: dict[str, int]
    """How often a run stopped for a suspension, by workflow."""
    waits: dict[str, int] = {}
    """By `workflow: event: what`, where what is started, reminded, event or timeout."""
    gates: dict[str, int] = {}
    """Votes, amendments, escalations, and later payloads that were `covered` or `not_covered`."""
    model_calls: int
    input_tokens: int
    output_tokens: int


def statistics(services: Services, since: datetime | None = None) -> Statistics:
    uses = {name: WorkflowUse() for name in services.tables}
    totals, refusals, drop_outs, writes = (Counter[str]() for _ in range(4))
    blocks, suspended = Counter[str](), Counter[str]()
    waits = Counter[str]()
    for event in services.store.scan_events(kinds=(*_KINDS, *_GATE_KINDS), since=since):
        totals[event.kind] += 1
        match data := events.data_of(event):
            case events.RunStarted():
                uses.setdefault(data.workflow, WorkflowUse()).started += 1
            case events.RunEnded():
                outcomes = uses.setdefault(data.workflow, WorkflowUse()).outcomes
                outcomes[data.outcome] = outcomes.get(data.outcome, 0) + 1
                if data.outcome in _DROP_OUTS:
                    drop_outs[f"{data.workflow}: {data.node or 'not waiting'}"] += 1
            case events.NodeRefused():
                refusals[f"{data.workflow}: {data.code}"] += 1
            case events.WriteFinished():
                writes[data.status] += 1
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
    return Statistics(
        workflows=uses,
        never_chosen=[name for name, use in uses.items() if not use.started],
        routed=totals["routed"],
        abstentions=totals["abstentions"],
        fallbacks=totals["fallbacks"],
        refusals=dict(refusals.most_common()),
        drop_outs=dict(drop_outs.most_common()),
        writes=dict(writes),
        blocks=dict(blocks),
        suspended=dict(suspended),
        waits=dict(sorted(waits.items())),
        gates={kind: totals[kind] for kind in (*_GATE_KINDS, "not_covered") if totals[kind]},
        model_calls=totals["model_call"],
        input_tokens=totals["input_tokens"],
        output_tokens=totals["output_tokens"],
    )
