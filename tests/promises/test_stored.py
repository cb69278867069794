"""What a release stored resumes today."""

import pytest

from gatewright.conversation.frontend import FrontEnd
from tests.promises.pauses import FOLDER, paying, restore
from tests.promises.process_pauses import open_desk
from tests.support.desk import Desk
from tests.support.returns import GOOD

STAFF = {"actor": "lead", "roles": ["supervisor"]}


def stored(pattern):
    return sorted({path.name.partition(".")[0] for path in FOLDER.glob(pattern)})


@pytest.fixture(params=stored("format-?.*.sql"))
def restored(request, db):
    restore(request.param, db)
    desk = Desk(db)
    desk.wait(hours=1)
    yield desk
    desk.assistant.close()


def test_runs_paused_for_the_user_resume(restored):
    def send(conversation, text):
        restored.conversation = conversation
        return restored.send(text)

    assert send("question", "42").waiting.payload["note"] == "42"
    assert send("loop", "5678").waiting.payload == ["red lamp: 1234", "green chair: 5678"]
    assert send("menu", "2").waiting.slot == "note"
    assert send("confirmation", "确认").writes[0].payload["note"] == "房租"
    assert restored.paid == [("B-1", "80.00")]


def test_runs_paused_for_staff_resume(restored):
    assistant = restored.assistant
    approval, handover, unknown = assistant.pending()
    assert assistant.send("approval", "yes", user="ann", message_id="m1").pending == [approval]
    assistant.decide(approval.id, approve=True, **STAFF)
    assert restored.paid == [("B-2", "800.10")]
    assert assistant.answer(handover.id, "Hello", **STAFF).replies == ["Hello"]
    assert "was done" in assistant.resolve(unknown.id, happened=True, **STAFF).replies[0]


def test_an_unanswered_write_is_sent_again_with_its_stored_key(restored):
    (started,) = [e for e in restored.assistant.history("running") if e.kind == "write_started"]
    restored.deploy(paying(idempotent=True, times_out=False))
    (turn,) = restored.assistant.recover()
    assert (turn.writes[0].key, restored.paid) == (started.data["key"], [("B-1", "80.00")])


def test_stored_requests_expire_in_the_query(restored):
    store = restored.assistant._services.store
    requests = store.requests()
    for days in (0, 2, 8):
        restored.wait(days=days)
        live = [one for one in requests if not one.expires_at or one.expires_at > restored.now]
        assert store.requests(live_at=restored.now) == live
    assert 0 < len(live) < len(requests)


def test_stored_writes_in_doubt_are_listed_as_stuck_until_they_are_settled(restored):
    front = FrontEnd(restored.assistant)
    unknown = restored.assistant.pending(kind="unknown_outcome")[0]
    stuck = {run.conversation for run in front.held_runs(status="stuck")}
    assert stuck == {"running", unknown.conversation}
    restored.assistant.resolve(unknown.id, happened=True, **STAFF)
    restored.deploy(paying(idempotent=True, times_out=False))
    restored.assistant.recover()
    assert FrontEnd(restored.assistant).held_runs() == []


@pytest.fixture(params=stored("format-*-processes.*.sql"))
def processes(request, db):
    restore(request.param, db)
    desk = open_desk(db)
    desk.wait(minutes=5)
    yield desk
    desk.assistant.close()


def request_of(desk, conversation):
    (request,) = [one for one in desk.assistant.pending() if one.conversation == conversation]
    return request


def test_a_parked_run_pays_under_its_stored_yes(processes):
    assistant = processes.assistant
    assert [signal.key for signal in assistant.unmatched_signals()] == ["B"]
    for _ in range(2):
        assistant.signal("parcel", "A", GOOD, event_id="arrived")
    assert (processes.bank.labels, processes.bank.refunds) == ([], [("A", 100)])


def test_a_stored_vote_and_a_stored_counter_offer_stand(processes):
    assistant, request = processes.assistant, request_of(processes, "votes")
    assistant.decide(request.id, approve=True, actor="sue", roles=["supervisor"])
    assert processes.paid == []
    assistant.decide(request.id, approve=True, **STAFF)
    assistant.send("offer", "yes", user="ann")
    assert processes.paid == [("votes", "400"), ("offer", "300")]


@pytest.mark.parametrize(("happened", "done"), [(True, ["ship"]), (False, ["release"])])
def test_a_block_that_was_stored_half_done_ends_whole(processes, happened, done):
    result = {"result": "CH-1"} if happened else {}
    request = request_of(processes, "exchange")
    processes.assistant.resolve(request.id, happened=happened, **result, **STAFF)
    assert processes.bank.done == done


def test_postponed_and_suspended_runs_keep_their_yeses(processes):
    processes.assistant.recover()
    assert processes.paid == [("retry", "400")]
    processes.assistant.resume("pay", actor="lead")
    assert processes.paid == [("retry", "400"), ("suspended", "400")]


def test_half_a_record_and_a_live_handover_go_on(processes):
    assistant = processes.assistant
    assert assistant.send("record", "1990-03-09", user="ann").replies == ["Ann, 1990-03-09"]
    assistant.send("floor", "yes", user="ann")
    assert request_of(processes, "floor").kind == "handover"
    assert assistant.waiting("floor").kind == "confirmation"
