"""What people decide: a yes or a no at a gate, an unknown outcome, the answer to a handover."""

import hashlib
import json
from collections.abc import Sequence

from gatewright.conversation import stack
from gatewright.conversation.exchange import Exchange
from gatewright.errors import InvalidInput, NotAllowed
from gatewright.language.builtin import TEXTS
from gatewright.runtime.host import Ended
from gatewright.runtime.state import Run, Yes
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
    request: Request, kinds: Sequence[RequestKind], actor: str, roles: Sequence[str]
) -> None:
    if request.kind not in kinds:
        kind = request.kind.replace("_", " ")
        raise InvalidInput(f"{request.id} is of kind {kind}. {_HOW_TO_ANSWER[request.kind]}")
    if request.kind == "confirmation":
        if actor != request.user:
            raise NotAllowed("Only the conversation's own user can answer a confirmation.")
    elif request.role not in roles:
        raise NotAllowed(f"This request needs someone with the role {request.role}.")
    elif actor == request.user:
        raise NotAllowed("Nobody can decide their own request. Ask a colleague with the role.")


def decide(
    exchange: Exchange, run: Run, approve: bool, *, actor: str, how: str, reason: str | None = None
) -> None:
    assert run.pause is not None
    pause, request = run.pause, run.pause.request
    assert request.node is not None
    exchange.receipts[request.id] = receipt_digest(approve, actor)
    exchange.close(request, "approved" if approve else "rejected", by=actor, how=how, reason=reason)
    run.pause, run.ready = None, True
    if approve:
        run.yeses[request.node] = Yes(request=request.id, digest=pause.subject, role=request.role)
    elif request.kind == "confirmation":
        run.declined = [exchange.wording.render(TEXTS["confirm.declined"])]
    else:
        texts = [TEXTS["approval.rejected"](title=stack.title_of(exchange, run))]
        texts += [TEXTS["approval.reason"](reason=reason)] if reason else []
        run.declined = [exchange.wording.render(text) for text in texts]


def resolve(
    exchange: Exchange, run: Run, happened: bool, *, actor: str, reason: str | None
) -> None:
    """The run ends either way: what the write returned is lost, so nothing can be built on it."""
    attempt = run.in_doubt
    assert run.pause is not None and attempt is not None
    how = "happened" if happened else "did_not_happen"
    exchange.close(run.pause.request, "resolved", by=actor, how=how, reason=reason)
    run.pause, attempt.status = None, "done" if happened else "not_done"
    exchange.journal(run, attempt)
    stack.end(exchange, run, Ended("resolved"))
    if not happened:
        exchange.say(TEXTS["write.not_done"](action=attempt.action))
    elif exchange.services.engine.has_more_to_do(run, attempt):
        exchange.say(TEXTS["write.rest_not_done"])


def answer(exchange: Exchange, request: Request, text: str, *, actor: str) -> None:
    state = exchange.state
    state.handovers = [other for other in state.handovers if other.id != request.id]
    exchange.close(request, "answered", by=actor)
    exchange.say(text, role="staff")
