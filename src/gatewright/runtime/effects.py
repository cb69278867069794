"""Writes and follow-ups: recheck, journal, commit, and only then call the backend."""

import logging
from dataclasses import replace
from datetime import timedelta
from typing import NoReturn

from gatewright.graph import table as nodes
from gatewright.graph.payloads import digest
from gatewright.language.builtin import TEXTS
from gatewright.runtime.gates import passage
from gatewright.runtime.host import Host, NodeFailed, Stale, Waiting
from gatewright.runtime.state import Attempt, Pause, Run
from gatewright.runtime.walk import Visit, Walk
from gatewright.types import Approved, Confirmed, Refusal

log = logging.getLogger("gatewright")

SENDS_AT_FIRST = 2
MAX_SENDS = 6
# By the number of sends so far. Without these, one short outage would use up every send.
PAUSES = {4: timedelta(minutes=2), 5: timedelta(minutes=20)}


def perform(walk: Walk, node: nodes.Effect, visit: Visit) -> str:
    run = walk.run
    attempt = next((attempt for attempt in run.attempts if attempt.node == node.id), None)
    if attempt is None:
        if isinstance(node, nodes.WriteNode) and (detour := _recheck(walk, node, visit)):
            return detour
        run.attempts.append(attempt := _begin(walk, node))
        return _send(walk, node, attempt, SENDS_AT_FIRST if node.idempotent else 1)
    if attempt.status == "done":
        return "next"
    # Found running: an earlier turn died, or gave up waiting, with the call perhaps made.
    if attempt.status == "running" and node.idempotent:
        if attempt.not_before and attempt.not_before > walk.host.now():
            raise Waiting
        return _send(walk, node, attempt, 1)
    leave_to_staff(run, walk.host, attempt)


def leave_to_staff(run: Run, host: Host, attempt: Attempt) -> NoReturn:
    if attempt.status == "running":
        attempt.status = "unknown"
        host.journal(run, attempt)
        say_what_was_done(run, host)
        host.say(TEXTS["write.unknown"](action=attempt.action))
        text = TEXTS["write.unknown_staff"](action=attempt.action, key=attempt.key)
        request = host.open(
            "unknown_outcome",
            host.wording.render(text),
            None,
            workflow=run.workflow,
            node=attempt.node,
            payload=attempt.payload.value,
            role=host.staff_role,
        )
        run.pause = Pause(request=request, subject=attempt.key)
    raise Waiting


def say_what_was_done(run: Run, host: Host) -> None:
    if done := [attempt.action for attempt in run.attempts if attempt.status == "done"]:
        host.say(TEXTS["write.done"](actions=done))


def _recheck(walk: Walk, write: nodes.WriteNode, visit: Visit) -> str | None:
    """Redo the whole way here under the resource's lock, and name the edge out if it now differs.

    The whole way, not just the payload's ancestors: a guard or a branch may have changed too.
    """
    resource = _resource(walk, write)
    if resource is not None and not walk.host.claim(resource):
        return walk.refuse(write, Refusal("resource_in_doubt", TEXTS["write.blocked"]))
    walk.refresh()
    node = walk.table.nodes[walk.table.exits[nodes.START]["next"].target]
    try:
        while node is not write:
            if isinstance(node, nodes.Refused):
                return "refused"
            journaled = any(attempt.node == node.id for attempt in walk.run.attempts)
            if isinstance(node, nodes.Reply | nodes.GoTo | nodes.HandOver) or (
                isinstance(node, nodes.Effect) and not journaled
            ):
                walk.host.say(TEXTS["confirm.void"])
                break
            node = walk.table.nodes[walk.table.exits[node.id][visit(walk, node)].target]
    except Waiting:
        pass
    if node is write and _resource(walk, write) == resource:
        return None
    walk.restart()
    return "changed"


def _resource(walk: Walk, node: nodes.Effect) -> str | None:
    if not isinstance(node, nodes.WriteNode) or node.resource is None:
        return None
    return str(walk.host.call(node.resource, walk.load(node.inputs[0])))


def _begin(walk: Walk, node: nodes.Effect) -> Attempt:
    """Spend the yeses. The proofs say that they are there; this is the check that they are."""
    run, gates = walk.run, walk.table.gates(node)
    if isinstance(node, nodes.WriteNode):
        payload = walk.load(node.inputs[0])
        agreed = digest(payload)
        if not gates or not all(passage(walk, gate, payload, agreed) for gate in gates):
            raise RuntimeError(f"{node.id} was reached without a live yes for its payload")
        spent = [run.yeses.pop(gate.id).request for gate in gates if gate.id in run.yeses]
        key = f"w_{spent[0].partition('_')[2]}"
    else:
        spent, key = [], f"{run.attempts[-1].key}-{len(run.attempts)}"
    walk.drop_pause()
    run.shown = None
    attempt = Attempt(
        key=key,
        node=node.id,
        action=walk.words(node.label),
        status="running",
        resource=_resource(walk, node),
        payload=walk.result(node.inputs[0]),
        settled=[*run.answers, *run.results, node.id],
    )
    walk.host.record(
        "write_started",
        key=key,
        workflow=run.workflow,
        node=node.id,
        payload=attempt.payload.value,
        requests=spent,
    )
    return attempt


def _send(walk: Walk, node: nodes.Effect, attempt: Attempt, tries: int) -> str:
    run, host = walk.run, walk.host
    try:
        argument = walk.plan.codec(walk.source(node.inputs[0])).decode(attempt.payload)
    except Stale:
        leave_to_staff(run, host, attempt)
    if gates := walk.table.gates(node):
        argument = (Approved if isinstance(gates[-1], nodes.Approve) else Confirmed)(argument)

    first = attempt.sent == 0
    for _ in range(min(tries, MAX_SENDS - attempt.sent)):
        attempt.sent += 1
        host.journal(run, attempt)
        host.commit()
        context = replace(host.context(run, None), key=attempt.key, resent=attempt.sent > 1)
        try:
            result = host.call(node.function, context, argument)
        except NodeFailed:
            log.exception("%s: %s gave no answer (key %s)", run.workflow, node.id, attempt.key)
        else:
            return _finish(walk, node, attempt, result)
    if not node.idempotent or attempt.sent >= MAX_SENDS:
        leave_to_staff(run, host, attempt)
    if first:
        say_what_was_done(run, host)
        host.say(TEXTS["write.retrying"](action=attempt.action))
    if pause := PAUSES.get(attempt.sent):
        attempt.not_before = host.now() + pause
    raise Waiting


def _finish(walk: Walk, node: nodes.Effect, attempt: Attempt, result: object) -> str:
    run, host = walk.run, walk.host
    if isinstance(result, Refusal):
        attempt.status = "refused"
        host.journal(run, run.attempts.pop())
        return walk.refuse(node, replace(result, next="stop") if result.next == "retry" else result)
    attempt.status = "done"
    try:
        walk.keep(node, result, host.now().timestamp())
    finally:
        # It happened, even if what it returned cannot be stored.
        stored = run.results.get(node.id)
        host.journal(run, attempt, stored.value if stored else None)
    return "next"
