from dataclasses import replace
from datetime import timedelta, timezone

import pytest

from gatewright.errors import Busy, NotFound
from gatewright.store.records import Changes, StoredTurn
from gatewright.types import Choice
from tests.store.samples import NOW, at, conversation, entry, event, notice, request, save


def ids(records):
    return [record.id for record in records]


@pytest.mark.parametrize("text", ["退款 🙂 '; -- %s ?", "a\0b \ud800 \\\udfff \\u0000"])
def test_everything_comes_back_as_it_was_saved(store, text):
    data = {"text": text, text: [None, 1.5, 2**70, {"empty": None}]}
    shanghai = NOW.astimezone(timezone(timedelta(hours=8)))
    saved = conversation(events=1, state=data, active=True, due_at=shanghai)
    asked = request(
        "r1",
        text=text,
        payload=data,
        options=[Choice(key="k", label=text)],
        role="lead",
        expires_at=at(5),
        closed_at=at(3),
        reason=text,
    )
    other = request("r2", user="bob", payload=[])
    said, turn = event(1, payload=data), StoredTurn("m1", "digest", data)
    store.commit(Changes(saved, [asked, other], [entry("k1")], [said], [turn], [notice("n1")]))

    assert store.conversation("c1") == saved
    assert store.request("r1") == asked
    assert store.requests() == [asked, other]
    assert store.journal("c1") == [entry("k1")]
    assert store.events("c1") == [said]
    assert store.turn("c1", "m1") == turn


def test_what_was_never_saved_is_absent(store):
    save(store, turns=[StoredTurn("m1", "d", {})], events=[event(1)])
    assert store.conversation("c2") is store.request("r") is store.turn("c2", "m1") is None
    assert store.blocker("order:1") is None
    assert store.events("c2") == store.journal("c2") == store.requests(conversation="c2") == []


@pytest.mark.parametrize("revision", [0, 1, 2, 4])
def test_a_stale_revision_saves_nothing(store, revision):
    save(store)
    save(store, revision=2)
    with pytest.raises(Busy):
        save(store, revision=revision, requests=[request("r1")], events=[event(1)])
    assert store.conversation("c1").revision == 2
    assert store.requests() == store.events("c1") == []


def test_requests_entries_and_turns_are_replaced(store):
    first, last = StoredTurn("m1", "a", {"n": 1}), StoredTurn("m1", "b", {"n": 2})
    save(store, requests=[request("r1")], journal=[entry("z"), entry("a", "done")], turns=[first])
    closed = request("r1", status="approved", closed_by="lead")
    save(store, revision=2, requests=[closed], journal=[entry("z", "done")], turns=[last])
    assert store.requests() == []
    assert store.requests(status=None) == [closed]
    assert store.journal("c1") == [entry("z", "done"), entry("a", "done")]
    assert store.turn("c1", "m1") == last


@pytest.mark.parametrize("status", ["running", "unknown"])
def test_an_unfinished_write_keeps_others_off_its_resource(store, status):
    save(store, journal=[entry("k1", status)])
    with pytest.raises(Busy, match="order:1"):
        save(store, "c2", journal=[entry("k2", conversation="c2")])
    assert store.conversation("c2") is None
    assert store.blocker("order:1") == entry("k1", status)

    free = [entry("k4", resource=None), entry("k5", resource=None)]
    save(store, revision=2, journal=[entry("k1", "done"), entry("k3"), *free])
    assert store.blocker("order:1") == entry("k3")


def test_conversations_page_from_the_most_recent(store):
    for id, user, second in [("a", "ann", 1), ("b", "bob", 3), ("c", "ann", 1), ("d", "ann", 2)]:
        store.commit(Changes(conversation(id, user=user, updated_at=at(second))))
    assert ids(store.conversations(limit=3)) == ["b", "d", "c"]
    assert ids(store.conversations(before="c")) == ["a"]
    assert ids(store.conversations(user="ann", before="d")) == ["c", "a"]
    with pytest.raises(NotFound, match="first page"):
        store.conversations(before="gone")


def test_recovery_finds_active_and_due_conversations(store):
    store.commit(Changes(conversation("late", active=True, due_at=at(9))))
    store.commit(Changes(conversation("soon", active=True, due_at=at(1))))
    save(store, "idle")
    assert ids(store.active_conversations()) == ["late", "soon"]
    assert [store.due(at(s)) for s in (0, 1, 9)] == [[], ["soon"], ["soon", "late"]]
    save(store, "soon", 2)
    assert ids(store.active_conversations()) == store.due(at(9)) == ["late"]


def test_requests_are_filtered_and_paged_oldest_first(store):
    mine = [
        request("z", role="lead", created_at=at(1)),
        request("y", kind="handover", role="agent", created_at=at(1)),
        request("x", kind="question", created_at=at(3)),
        request("w", role="lead", status="void"),
    ]
    save(store, requests=mine)
    theirs = request("v", "c2", user="bob", role="boss", created_at=at(2))
    store.commit(Changes(conversation("c2", user="bob"), [theirs]))

    for filters, expected in [
        ({}, "zyvx"),
        ({"limit": 2}, "zy"),
        ({"after": "z", "limit": 2}, "yv"),
        ({"after": "w"}, "zyvx"),
        ({"status": None}, "wzyvx"),
        ({"status": "void", "kinds": ["approval"]}, "w"),
        ({"kinds": ["handover", "approval", "approval"]}, "zyv"),
        ({"roles": ["boss", "lead"]}, "zv"),
        ({"roles": ["boss", "lead", "agent", "agent"], "after": "z", "limit": 1}, "y"),
        ({"conversation": "c1", "kinds": ["approval"]}, "z"),
        ({"user": "bob"}, "v"),
        ({"user": "bob", "conversation": "c1"}, ""),
        ({"kinds": []}, ""),
        ({"kinds": ["' OR 1"]}, ""),
        ({"roles": []}, ""),
    ]:
        assert ids(store.requests(**filters)) == list(expected), filters


def test_events_are_filtered_within_their_conversation(store):
    save(store, events=[event(1), event(2, "node")])
    save(store, "c2", events=[event(1, conversation="c2")])
    save(store, revision=2, events=[event(3), event(4)])

    def seqs(**filters):
        return [each.seq for each in store.events("c1", **filters)]

    assert seqs() == seqs(after=-(10**30), limit=10**30) == [1, 2, 3, 4]
    assert seqs(after=1, kinds=["message"], limit=1) == [3]
    assert seqs(after=10**30) == seqs(kinds=[]) == []


def test_a_scan_crosses_batches_and_conversations(store):
    wanted = []
    for id in ("c1", "c2"):
        events = [event(n, "node" if n % 4 else "reply", id, at(n)) for n in range(1, 900)]
        save(store, id, events=events)
        wanted += [each for each in events if each.kind == "node" and each.seq >= 10]
    assert list(store.scan_events(kinds=["node"], since=at(10))) == wanted


def test_a_claimed_notice_returns_when_its_lease_or_delay_ends(store):
    save(store, notices=[notice("new", time=at(1)), notice("old"), notice("next", time=at(2))])
    lease = timedelta(seconds=10)
    assert store.claim_notices(at(2), lease, 1) == [replace(notice("old"), attempts=1)]
    assert ids(store.claim_notices(at(2), lease, 9)) == ["new", "next"]
    assert store.claim_notices(at(11), lease, 9) == []
    store.finish_notice("new")
    store.delay_notice("next", at(20))
    assert [(n.id, n.attempts) for n in store.claim_notices(at(12), lease, 9)] == [("old", 2)]
    assert ids(store.claim_notices(at(20), lease, 9)) == ["next"]
