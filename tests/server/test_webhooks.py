"""Events reach a receiver, signed, whatever it does in the meantime."""

import threading
from collections import Counter
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from fastapi.testclient import TestClient
from standardwebhooks import Webhook

from gatewright import Assistant, GatewrightError
from gatewright.conversation.frontend import FrontEnd
from gatewright.server import create_app, webhooks
from tests.server.support import SECRET, Caller, Router, eventually, ok, on_sqlite
from tests.support.returns import GOOD, Shop, return_flow

KEY = "whsec_" + "dGVzdHMt" * 6
ALL = {"request.opened": 1, "request.closed": 1, "write.finished": 2}


class Receiver(ThreadingHTTPServer):
    """Holds its port from the start, and refuses connections until `come_up`."""

    request_queue_size = 32

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.settings = {"webhook_url": f"http://127.0.0.1:{self.server_port}/hook"}
        self.settings["webhook_secret"] = KEY
        self.status, self.attempts, self.taken = 204, [], []
        self.is_up, self.ended = False, threading.Event()

    def come_up(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        self.is_up = True

    def types(self):
        return Counter(event["type"] for event in self.taken)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, status = self.server, self.server.status
        body = self.rfile.read(int(self.headers["content-length"]))
        event = Webhook(KEY).verify(body, dict(self.headers))
        server.attempts.append((self.path, self.headers["webhook-id"]))
        if status is None:
            server.ended.wait()
            return
        if status == 204:
            server.taken.append(event)
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def receiver():
    with Receiver() as server:
        yield server
        server.ended.set()
        if server.is_up:
            server.shutdown()


def pay(client):
    approval = Caller(client, "ann").ask_for_approval()
    ok(Caller(client, "lead", "supervisor").decide(approval))
    return approval


def outbox(client, due_by=None):
    """How many notices are stored, or due."""
    rows = client.assistant._services.store._read("SELECT due_at FROM gatewright_notices")
    return sum(due_by is None or due <= due_by.timestamp() * 1e6 for (due,) in rows)


def test_a_receiver_that_was_down_gets_every_event_once_it_is_back(receiver, serve, clock, caplog):
    client, _ = serve(**receiver.settings), serve(**receiver.settings)
    approval = pay(client)

    def has_tried_all():
        # Neither due, nor leased to an attempt that is under way.
        soon = clock.now + timedelta(seconds=20)
        return outbox(client, clock.now + timedelta(seconds=0.1)) == 0 and outbox(client, soon) == 4

    for _ in range(3):
        eventually(has_tried_all)
        clock.now += timedelta(hours=8)
    eventually(has_tried_all)
    assert "webhook at 127.0.0.1 fails" in caplog.text

    receiver.come_up()
    clock.now += timedelta(minutes=5)
    eventually(lambda: outbox(client) == 0)

    assert receiver.types() == ALL
    (closed,) = (event["data"] for event in receiver.taken if event["type"] == "request.closed")
    assert (closed["request"], closed["status"]) == (approval["id"], "approved")
    assert closed["conversation"] == "c1" and "rent" not in str(receiver.taken)


@on_sqlite
@pytest.mark.parametrize("status", [500, 307, None], ids=["error", "redirect", "silence"])
def test_anything_but_success_is_retried_under_the_same_id(
    receiver, serve, clock, status, monkeypatch
):
    monkeypatch.setattr(webhooks, "TIMEOUT_SECONDS", 0.3 if status is None else 10)
    receiver.status = status
    receiver.come_up()
    client = serve(**receiver.settings)

    def later(condition):
        clock.now += timedelta(minutes=1)
        return condition

    Caller(client, "ann").say("person")
    eventually(lambda: later(len(receiver.attempts) >= 2))
    monkeypatch.setattr(webhooks, "TIMEOUT_SECONDS", 10)
    receiver.status = 204
    eventually(lambda: later(outbox(client) == 0))

    assert set(receiver.types()) == {"request.opened"}
    assert [path for path, _ in set(receiver.attempts)] == ["/hook"]


def test_with_no_webhook_events_are_kept_a_week_and_no_longer(client, clock):
    pay(client)
    clock.now += timedelta(days=6)
    Caller(client, "ann").say("person")
    assert outbox(client) == 5

    clock.now += timedelta(days=2)

    eventually(lambda: outbox(client) == 1)


def spoken(receiver, assistant):
    """The cause and the lines of each `message.sent`, as a bridge would read them."""
    events = [event["data"] for event in receiver.taken if event["type"] == "message.sent"]
    return [
        (
            data["cause"],
            [x.text for x in assistant.messages(data["conversation"]) if x.seq in data["messages"]],
        )
        for data in sorted(events, key=lambda data: (data["conversation"], data["messages"]))
    ]


def queued(assistant):
    return len(assistant._services.store._read("SELECT 1 FROM gatewright_deliveries"))


def test_a_receiver_that_asks_hears_what_the_users_own_calls_did_not_return(receiver, serve):
    receiver.come_up()
    client = serve(**receiver.settings, webhook_messages=True)
    ann, lead = Caller(client, "ann"), Caller(client, "lead", "supervisor")
    pay(client)
    handover = ann.say("person", "c2")["pending"][0]
    ok(lead.post(f"requests/{handover['id']}/answer", text="Hello, Ann."))
    ok(ann.post(f"requests/{ann.say('person', 'c3')['pending'][0]['id']}/withdraw"))

    eventually(lambda: queued(client.assistant) == outbox(client) == 0)

    assert spoken(receiver, client.assistant) == [
        ("staff", ["Paid 800.10 for B-2."]),
        ("staff", ["Hello, Ann."]),
    ]
    assert "Hello" not in str(receiver.taken) and "'user': 'ann'" in str(receiver.taken)


def test_a_receiver_that_did_not_ask_sees_no_new_type(receiver, serve):
    receiver.come_up()
    client = serve(**receiver.settings)
    pay(client)

    eventually(lambda: outbox(client) == 0)

    assert receiver.types() == ALL and queued(client.assistant) == 0


@pytest.fixture
def returns(db, clock, receiver):
    """An assistant in a process with no server, and a function that serves until all is sent."""
    receiver.come_up()
    with Assistant([return_flow()], tools=Shop(), db=db, model=Router(), clock=clock) as assistant:

        def deliver():
            app = create_app(assistant, secret=SECRET, **receiver.settings, webhook_messages=True)
            with TestClient(app):
                eventually(lambda: queued(assistant) == 0)
            return spoken(receiver, assistant)

        deliver()
        yield assistant, deliver


def start_return(assistant, conversation):
    card = assistant.start(conversation, "return", {"order": conversation}, user="ann").waiting
    return assistant.decide(card.id, approve=True, actor="ann")


def test_a_reminder_a_late_receipt_and_a_lapse_are_announced(returns, clock):
    assistant, deliver = returns
    start_return(assistant, "A")
    start_return(assistant, "B")
    assistant.signal("parcel", "A", GOOD, event_id="e1")
    for days in (8, 23):
        deliver()
        clock.now += timedelta(days=days)
        assistant.recover()

    assert deliver() == [
        ("signal", ["Refunded 100 for A."]),
        ("recovery", ["Please post B."]),
        ("recovery", ["The return has lapsed."]),
    ]


def test_a_timer_that_a_users_call_finds_due_is_announced_only_if_the_call_fails(returns, clock):
    assistant, deliver = returns
    start_return(assistant, "A")
    start_return(assistant, "B")
    clock.now += timedelta(days=8)

    assert "Please post A." in assistant.send("A", "hello", user="ann").replies
    with pytest.raises(GatewrightError):
        assistant.fill("B", {"nothing": 1}, user="ann")
    clock.now += timedelta(minutes=2)

    assert deliver() == [("recovery", ["Please post B."])]


@pytest.mark.parametrize("is_repeated", [False, True])
def test_a_call_that_was_cut_off_is_announced_unless_its_repeat_finishes_it(
    returns, clock, is_repeated
):
    assistant, deliver = returns
    card = assistant.start("A", "return", {"order": "A"}, user="ann").waiting
    front = FrontEnd(assistant)

    def die(commit, changes):
        commit(changes)
        raise KeyboardInterrupt

    with front.intercept(commit=die, call=lambda f, *a: f(*a)), pytest.raises(KeyboardInterrupt):
        assistant.decide(card.id, approve=True, actor="ann")
    if is_repeated:
        turn = assistant.decide(card.id, approve=True, actor="ann")
    else:
        (turn,) = assistant.recover()
    clock.now += timedelta(minutes=2)

    assert turn.replies
    assert deliver() == ([] if is_repeated else [("interrupted", turn.replies)])
