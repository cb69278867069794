import random
from contextlib import closing
from datetime import timedelta

from gatewright.store import open_store
from gatewright.store.records import Changes, StoredTurn
from tests.store.samples import NOW, at, conversation, entry, event, notice, request, save


def fill(store, id):
    save(
        store,
        id,
        requests=[request(f"{id}-r", id)],
        journal=[entry(f"{id}-k", "done", id)],
        events=[event(1, conversation=id)],
        turns=[StoredTurn("m1", "digest", {"replies": ["Paid."]})],
        notices=[notice(f"{id}-n", id)],
    )


def test_erasure_keeps_only_what_stops_a_repeated_write(store):
    fill(store, "kept")
    fill(store, "gone")
    store.erase("gone", NOW)
    store.erase("gone", NOW)

    assert store.conversation("gone") is store.request("gone-r") is None
    assert store.journal("gone") == [entry("gone-k", "done", "gone", resource=None)]
    assert store.turn("gone", "m1") == StoredTurn("m1", "", {})
    assert [each.id for each in store.claim_notices(NOW, timedelta(1), 9)] == ["kept-n"]
    assert store.journal("kept") == [entry("kept-k", "done", "kept")]
    assert store.turn("kept", "m1").digest == "digest"

    save(store, "next")
    assert store.events("next") == store.requests(conversation="next") == []
    assert list(store.scan_events(kinds=None)) == [event(1, conversation="kept")]


def test_erased_text_is_in_none_of_sqlites_files(tmp_path):
    # Rows of many sizes, rewritten in random order, move between pages and leave copies behind.
    chance, revisions = random.Random(1), [0] * 100

    def text(number, most):
        return f"secret-{number}." * chance.randrange(1, most)

    def on_disk():
        content = b"".join(path.read_bytes() for path in tmp_path.iterdir())
        return [number for number in range(100) if text(number, 2).encode() in content]

    with closing(open_store(tmp_path / "state.db")) as store:
        for number in chance.choices(range(100), k=1000):
            revisions[number] += 1
            id, revision = f"c{number}", revisions[number]
            store.commit(
                Changes(
                    conversation(id, revision, user=text(number, 2), state={"": text(number, 200)}),
                    [request(f"{id}-{revision % 3}", id, text=text(number, 40))],
                    [entry(f"{id}-{revision}", "done", id, text(number, 2))],
                    [event(revision, conversation=id, text=text(number, 30))],
                    [StoredTurn(f"m{revision}", "digest", {"": text(number, 60)})],
                )
            )
        for number in range(49):
            store.erase(f"c{number}", NOW, scrub=False)
        store.erase("c49", NOW)
        assert on_disk() == list(range(50, 100))


def test_only_finished_conversations_are_offered_for_pruning(store):
    store.commit(Changes(conversation("running", active=True)))
    store.commit(Changes(conversation("recent", updated_at=at(5))))
    save(store, "waiting", requests=[request("r1", "waiting")])
    save(store, "decided", requests=[request("r2", "decided", status="approved")])
    store.commit(Changes(conversation("oldest", updated_at=at(-5))))
    assert store.finished_before(at(5), 9) == ["oldest", "decided"]
    assert store.finished_before(at(5), 1) == ["oldest"]
    store.erase("oldest", NOW)
    assert store.finished_before(at(99), 9) == ["decided", "recent"]
