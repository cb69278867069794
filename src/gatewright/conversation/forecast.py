"""What a deploy will do to the runs that are paused now, found by a dry run that saves nothing."""

from dataclasses import dataclass
from typing import Literal

from gatewright.conversation import decisions
from gatewright.conversation.assistant import Assistant
from gatewright.conversation.exchange import Exchange
from gatewright.errors import GatewrightError
from gatewright.runtime.state import Run


@dataclass(frozen=True)
class Forecast:
    """What follows if the open request gets its yes or its answer."""

    conversation: str
    workflow: str
    request: str
    kind: str
    outcome: Literal["carries_on", "asked_again", "ends"]
    next_wait: str | None
    """The node where it would wait next."""


class _ReachedWrite(GatewrightError):
    pass


class _DryRun(Exchange):
    voided = False

    def claim(self, resource: str) -> bool:
        raise _ReachedWrite

    def commit(self) -> None:
        raise _ReachedWrite

    def record(self, event: str, /, **data: object) -> None:
        self.voided |= event == "voided" or data.get("status") == "void"


def forecast(assistant: Assistant) -> list[Forecast]:
    """Reads are really made, against the assistant's tools. No write is."""
    services, forecasts = assistant._services, []
    for conversation in services.store.active_conversations():
        for position in range(len(_DryRun(services, conversation).state.runs)):
            exchange = _DryRun(services, conversation)
            run = exchange.state.runs[position]
            if run.pause and not run.in_doubt:
                request = run.pause.request
                outcome = _try(exchange, run)
                waits = run.pause.request.node if run.pause and outcome != "ends" else None
                forecasts.append(
                    Forecast(
                        conversation.id, run.workflow, request.id, request.kind, outcome, waits
                    )
                )
    return forecasts


def _try(exchange: _DryRun, run: Run) -> Literal["carries_on", "asked_again", "ends"]:
    if run.pause and run.pause.request.kind != "question":
        decisions.decide(exchange, run, True, actor="forecast", how="forecast")
    # No table has this shape, so the run is rebuilt even where only a function has changed.
    run.shape = ""
    try:
        ended = exchange.services.engine.advance(run, exchange)
    except _ReachedWrite:
        return "carries_on"
    if ended:
        return "ends"
    return "asked_again" if exchange.voided else "carries_on"
