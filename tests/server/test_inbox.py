"""Staff find requests and conversations among many, and learn what came of a decision."""

from datetime import timedelta

import pytest

from gatewright.store import inbox
from tests.server.support import Caller, ok, on_sqlite, pay_into_silence, refusal
from tests.support.bank import pay_flow


def every(caller, path, **query):
    page = ok(caller.get(path, limit=2, **query))
    return page["items"] + (
        every(caller, path, **query | {"after": page["next"]}) if page["next"] else []
    )


def approval(client, user, note="rent", language="en"):
    slots = {"bill": "B-2", "note": note}
    card = client.assistant.start(user, "pay", slots, user=user, language=language).waiting
    return client.assistant.decide(card.id, approve=True, actor=user).pending[0].id


def test_requests_are_searched_sorted_and_paged(client, lead, clock, monkeypatch):
    monkeypatch.setattr(inbox, "_FIRST_LOOK", 3)
    client.assistant.send("h", "person", user="hal")
    notes = {"ann.lee": "ORD-2001", "bob": "ORD-2002 50%", "joanna": "ord_2003", "wei": "房租 R7"}
    for user, note in notes.items():
        clock.now += timedelta(minutes=1)
        approval(client, user, note, "zh" if user == "wei" else "en")

    def users(**query):
        return [one["user"] for one in every(lead, "requests", **query)]

    assert users(sort="newest") == [*reversed(notes), "hal"]
    assert users(sort="expiring") == [*notes, "hal"]
    for search, found in {
        "ANN": ["ann.lee", "joanna"],
        "２００２": ["bob"],
        "d-200": ["ann.lee", "bob"],
        "ord_": ["joanna"],
        "%": ["bob"],
        "房": ["wei"],
        " pay  r7 ": ["wei"],
        "800.10": list(notes),
        "ann 2002": [],
    }.items():
        assert users(search=search) == found, search
        assert users(search=search, sort="newest") == found[::-1], search
    assert users(search="a", kind="handover") == ["hal"]
    assert ok(lead.get("requests/count")) == {"open": 5, "more": False}
    assert Caller(client, "bob").items("requests", search="ord") == []
    assert refusal(lead.get("requests", search="x", kind="question")) == (422, "invalid_input")


def test_staff_find_a_users_earlier_rejections(client, lead, ann):
    rejected, _ = approval(client, "bob"), approval(client, "cy")
    ok(lead.decide({"id": rejected}, False, reason="Used."))
    assert [one["id"] for one in lead.items("requests", user="bob", status="rejected")] == [
        rejected
    ]
    assert lead.items("requests", user="cy", status="rejected") == []
    assert ann.items("requests", user="bob", status="rejected") == []


@on_sqlite
@pytest.mark.parametrize("result", ["done", "not_done", "unknown", "voided", "under_way"])
def test_an_approval_says_what_came_of_it(serve, bank, result):
    client = serve(pay_flow(write=pay_into_silence) if result == "unknown" else None)
    lead, id = Caller(client, "lead", "supervisor"), approval(client, "ann")
    if result in ("not_done", "voided"):
        bank.change("B-2", **{"status": "paid"} if result == "not_done" else {"amount": 900})
    if result == "under_way":
        client.assistant.suspend("pay", actor="sue")
    turn = ok(lead.decide({"id": id}))
    found = ok(lead.get(f"requests/{id}/outcome"))
    assert found["result"] == result and found["told"][0] == turn["replies"][0]
    assert refusal(Caller(client, "ann").get(f"requests/{id}/outcome")) == (403, "not_allowed")
    if result == "unknown":
        doubt = turn["pending"][0]
        assert "$800.10 for B-2" in doubt["text"]
        form = ok(lead.get(f"requests/{doubt['id']}/outcome"))["result_form"]
        assert [field["name"] for field in form["fields"]][:2] == ["bill", "amount"]
        ok(lead.post(f"requests/{doubt['id']}/resolve", happened=False))
        for one in (id, doubt["id"]):
            assert ok(lead.get(f"requests/{one}/outcome"))["result"] == "not_done"


def test_a_conversation_that_moves_repeats_no_row(client, lead, ann, clock):
    for id, text in enumerate(["person", "pay B-1", "hi", "hi"]):
        clock.now += timedelta(seconds=1)
        ann.say(text, f"c{id}")
    first = ok(lead.get("conversations", limit=2))
    clock.now += timedelta(seconds=1)
    ann.say("hi", "c2")
    rows = lead.items("conversations", after=first["next"], search="AN")
    assert [(row["subject"], row["workflows"], row["waits_for"]) for row in rows] == [
        ("pay B-1", ["pay"], "user"),
        ("person", ["person"], "handover"),
    ]
    assert lead.items("conversations", search="bob") == []
