"""An open approval: its votes, a counter-offer, and its escalation to a second role."""

from collections.abc import Mapping
from typing import Any

from gatewright.conversation.prompts import title_of
from gatewright.conversation.run_host import execution_of
from gatewright.conversation.turn_context import TurnContext
from gatewright.errors import Conflict, InvalidInput, NotAllowed
from gatewright.events import Amended, Escalated, Voted
from gatewright.graph.table import Approve
from gatewright.language.builtin import TEXTS
from gatewright.runtime import amendments
from gatewright.runtime.consent import is_among, offer_at
from gatewright.runtime.run import Run, Yes
from gatewright.types import Vote


def check_voter(turn: TurnContext, run: Run, actor: str) -> None:
    assert run.pause is not None
    barred, consent = run.pause.request.barred, run.consent
    demand = consent.demands.get(run.pause.request.node or "")
    if demand and demand.distinct:
        # In storage format 1, only its request says who gave a yes.
        unsigned = (yes for yes in consent.yeses.values() if yes.role and not yes.votes)
        earlier = (turn.services.store.request(yes.request) for yes in unsigned)
        barred = [*barred, *(one.closed_by or "" for one in earlier if one)]
    if is_among(actor, barred):
        raise NotAllowed("You gave an earlier approval in this run. Ask a colleague with the role.")


def vote(turn: TurnContext, run: Run, actor: str, reason: str | None) -> bool:
    """Count a yes. True if that is the last one needed."""
    assert run.pause is not None
    request = run.pause.request
    if is_among(actor, (vote.actor for vote in request.votes)):
        raise Conflict(f"Your vote on {request.id} is counted already. It needs a colleague's.")
    votes = [*request.votes, Vote(actor=actor, at=turn.now())]
    run.pause.request = request = request.model_copy(update={"votes": votes})
    if request.count > 1:
        turn.record(Voted(request.id, actor, len(votes), request.count, reason))
    if len(votes) >= request.count:
        return True
    turn.requests.update(request, "request.voted")
    turn.say(TEXTS["approval.votes"](title=title_of(turn, run), n=len(votes), count=request.count))
    return False


def amend(
    turn: TurnContext, run: Run, changes: Mapping[str, Any], actor: str, reason: str | None
) -> bool:
    """Send a counter-offer back to the user. False if it is no different, and so a plain yes."""
    assert run.pause is not None
    request, consent = run.pause.request, run.consent
    if request.kind != "approval" or run.workflow not in turn.services.tables:
        raise InvalidInput("This request cannot be amended. Approve or reject it as it is.")
    check_voter(turn, run, actor)
    execution = execution_of(turn, run)
    if not amendments.record(execution, request.node or "", changes):
        return False
    gate = execution.table.nodes[request.node or ""]
    assert isinstance(gate, Approve) and run.pause.terms is not None
    # The amender has seen the old card's operations, whatever a deploy has made of them since.
    offer = offer_at(execution, gate).for_operations(run.pause.terms.operations)
    turn.record(Amended(request.id, actor, dict(changes), offer.stored.value))
    turn.requests.close(request, "amended", by=actor, how="decide", reason=reason)
    first, dominates = execution.table.gates(gate)[0].id, execution.plan.paths.dominates
    execution.void([name for name in consent.yeses if name == first or not dominates(name, first)])
    consent.yeses[gate.id] = Yes(
        request=request.id,
        digest=offer.digest,
        role=request.role,
        terms=offer.terms,
        votes=[Vote(actor=actor, at=turn.now())],
    )
    run.waits_for, run.position, run.status = None, None, "ready"
    run.forget_results()
    turn.say(TEXTS["approval.amended"](title=title_of(turn, run)))
    if reason:
        turn.say(TEXTS["approval.reason"](reason=reason))
    return True


def escalate(turn: TurnContext) -> None:
    for pause in (run.pause for run in turn.state.runs if run.pause):
        escalation = pause.request.escalation
        if escalation and not escalation.reached and escalation.at <= turn.now():
            reached = escalation.model_copy(update={"reached": True})
            pause.request = pause.request.model_copy(update={"escalation": reached})
            turn.record(Escalated(pause.request.id, escalation.role))
            turn.requests.update(pause.request, "request.escalated")
