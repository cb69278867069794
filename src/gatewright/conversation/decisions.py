"""What people decide: a yes or a no at a gate."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from gatewright.conversation import approvals, prompts
from gatewright.conversation.picker import Picker
from gatewright.conversation.summary import Summary
from gatewright.conversation.turn_context import TurnContext
from gatewright.errors import InvalidInput, NotAllowed
from gatewright.language.builtin import TEXTS
from gatewright.runtime import retries
from gatewright.runtime.consent import is_among
from gatewright.runtime.run import Run, Yes
from gatewright.types import Request, RequestKind

_HOW_TO_ANSWER = {
    "question": "The user answers it with send.",
    "confirmation": "Approve or reject it with decide.",
    "approval": "Approve or reject it with decide.",
    "unknown_outcome": "Settle it with resolve.",
    "handover": "Reply to it with answer.",
}


def receipt_digest(*call: object) -> str:
    """Tells a repeated call from a different one under the same key."""
    return hashlib.sha256(json.dumps(call, sort_keys=True).encode()).hexdigest()[:16]


def authorise(
    request: Request, kinds: Sequence[RequestKind], actor: str, roles: Sequence[str], now: datetime
) -> None:
    if request.kind not in kinds:
        kind = request.kind.replace("_", " ")
        raise InvalidInput(f"{request.id} is of kind {kind}. {_HOW_TO_ANSWER[request.kind]}")
    if request.kind == "confirmation":
        if actor != request.user:
            raise NotAllowed("Only the conversation's own user can answer a confirmation.")
    elif request.role not in roles and not _is_escalated_to(request, roles, now):
        raise NotAllowed(f"This request needs someone with the role {request.role}.")
    elif is_among(actor, [request.user]):
        raise NotAllowed("Nobody can decide their own request. Ask a colleague with the role.")


def receipt_for(request: Request, digest: str) -> str:
    """The key of a decision's stored turn. Where several people vote, each vote has its own."""
    return f"{request.id}:{digest}" if request.count > 1 else request.id


def decide(
    turn: TurnContext,
    run: Run,
    approve: bool,
    *,
    actor: str,
    how: str,
    reason: str | None = None,
    amend: Mapping[str, Any] | None = None,
) -> None:
    assert run.pause is not None
    if amend and approvals.amend(turn, run, amend, actor, reason):
        return
    if approve and run.pause.request.kind == "approval":
        approvals.check_voter(turn, run, actor)
        if not approvals.vote(turn, run, actor, reason):
            return
    pause, request = run.pause, run.pause.request
    assert request.node is not None
    if request.kind == "confirmation" and turn.picker is None:
        # A button frees the next run as a typed yes does, and that may hold words to match.
        turn.picker = Picker("", Summary(turn, run.roles))
    turn.receipts.setdefault(request.id, receipt_digest(approve, actor))
    turn.requests.close(
        request, "approved" if approve else "rejected", by=actor, how=how, reason=reason
    )
    is_retry = retries.is_with_staff(run)
    run.waits_for, run.status = None, "ready"
    if approve and is_retry:
        return
    if approve:
        run.consent.yeses[request.node] = Yes(
            request=request.id,
            digest=pause.subject,
            role=request.role,
            terms=pause.terms,
            votes=request.votes,
        )
    elif request.kind == "confirmation":
        run.consent.declined = [turn.wording.render(TEXTS["confirm.declined"])]
    else:
        key = "approval.rest_rejected" if run.standing else "approval.rejected"
        texts = [TEXTS[key](title=prompts.title_of(turn, run))]
        texts += [TEXTS["approval.reason"](reason=reason)] if reason else []
        run.consent.declined = [turn.wording.render(text) for text in texts]


def _is_escalated_to(request: Request, roles: Sequence[str], now: datetime) -> bool:
    """By the clock too, since recovery may not have come round to it yet."""
    escalation = request.escalation
    if escalation is None or escalation.role not in roles:
        return False
    return escalation.reached or escalation.at <= now
