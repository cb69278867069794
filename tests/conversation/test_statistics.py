"""Statistics agree with a tally kept while a history is made, for any period."""

import random
from collections import Counter
from datetime import timedelta
from statistics import median

import pytest

from gatewright import Approved, Context, Refusal, operation
from gatewright.conversation.frontend import FrontEnd
from tests.support.bank import Bill, Payment, look_up_bill, pay_flow

STAFF = {"actor": "lead", "roles": ["supervisor"]}


@operation(lookups=[look_up_bill], resource=lambda payment: payment.bill, idempotent=False)
def pay_as_noted(context: Context, approved: Approved[Payment]) -> Payment | Refusal:
    if approved.payload.note == "unknown":
        raise TimeoutError
    return Refusal("closed", "No.") if approved.payload.note == "refused" else approved.payload


def story(desk, name, chance, note):
    """One customer's run. It yields between steps, and calls `note` for what each has done."""
    assistant, fate = desk.assistant, chance.choice(["done", "refused", "unknown"])
    desk.bank.bills[f"B-{name}"] = Bill(id=f"B-{name}", amount=800)
    card = assistant.start(name, "pay", {"bill": f"B-{name}", "note": fate}, user="ann").waiting
    note("started")
    yield
    if chance.random() < 0.15:
        assistant.decide(card.id, approve=False, actor="ann")
        return note("ended", "declined")
    (approval,) = assistant.decide(card.id, approve=True, actor="ann").pending
    yield
    approve = chance.random() < 0.75
    turn = assistant.decide(approval.id, approve=approve, **STAFF)
    note("request", f"approval: {'approved' if approve else 'rejected'}")
    note("seconds", (desk.now - approval.created_at).total_seconds())
    if not approve:
        return note("ended", "declined")
    note("write", fate)
    if fate != "unknown":
        return note("ended", "finished" if fate == "done" else "refused")
    yield
    happened = chance.random() < 0.5
    assistant.resolve(turn.pending[0].id, happened=happened, **STAFF)
    note("request", f"unknown_outcome: {'happened' if happened else 'did_not_happen'}")
    note("write", "done" if happened else "not_done")
    note("ended", "resolved" if happened else "not_done")


@pytest.mark.parametrize("seed", range(3))
def test_each_thing_is_counted_once_when_it_happened(desk, seed):
    chance, tally, moments = random.Random(seed), [], [desk.now]
    desk.deploy(pay_flow(write=pay_as_noted))

    def noting(name):
        return lambda kind, what=None: tally.append((len(moments) - 1, name, kind, what))

    stories = [story(desk, str(n), chance, noting(str(n))) for n in range(20)]
    for _ in range(62):
        if stories and next(one := chance.choice(stories), "over") == "over":
            stories.remove(one)
        desk.wait(seconds=chance.randint(1, 50))
        moments.append(desk.now + timedelta(microseconds=1))
        desk.wait(seconds=1)

    periods = [sorted(chance.sample(range(len(moments)), 2)) for _ in range(40)]
    for first, last in [(0, len(moments) - 1), *periods]:
        found = FrontEnd(desk.assistant).statistics(moments[first], moments[last])
        by_kind = {kind: [] for kind in ("started", "ended", "request", "seconds", "write")}
        for step, name, kind, what in tally:
            if first <= step < last:
                by_kind[kind].append((name, what))
        started, ended, requests, seconds, writes = by_kind.values()
        use = found.workflows["pay"]
        assert use.started == len(started)
        assert use.outcomes == Counter(what for _, what in ended)
        assert use.under_way == len(dict(started).keys() - dict(ended).keys())
        assert found.requests == Counter(what for _, what in requests)
        assert found.writes == Counter(dict(writes).values())
        assert sum(found.follow_ups.values()) == found.workflows["pay"].outcomes.get("finished", 0)
        expected = median(what for _, what in seconds) if seconds else None
        assert found.median_decision_seconds == pytest.approx(expected, abs=0.01)
