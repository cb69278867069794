"""What a deploy will do to the runs that are paused now, found by a dry run that saves nothing."""

from gatewright.conversation import decisions
from gatewright.conversation.assistant import Assistant
from gatewright.conversation.exchange import Exchange
from gatewright.errors import GatewrightError
from gatewright.review.diff.findings import Outcome, PausedRun
from gatewright.runtime.state import Run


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


def forecast(assistant: Assistant) -> list[PausedRun]:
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
                    PausedRun(
                        conversation=conversation.id,
                        workflow=run.workflow,
                        request=request.id,
                        kind=request.kind,
                        outcome=outcome,
                        next_wait=waits,
                    )
                )
    return forecasts


def _try(exchange: _DryRun, run: Run) -> Outcome:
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
