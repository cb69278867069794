"""A run that waits for an event: one event ends one wait, in time or not at all."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest

from gatewright import Assistant
from gatewright.conversation.frontend import FrontEnd
from gatewright.errors import InvalidInput, NotFound
from gatewright.routing import Cancel, CannotHelp, Repeat
from gatewright.testing import Clock, ScriptedRouter
from tests.support.returns import GOOD, MONTH, WEEK, Parcel, Shop, return_flow, watch_flow

CAME, NEVER_CAME = "It came, and is good.", "It never came."


class Killed(BaseException):
    pass


class World:
    def __init__(self, db, stack):
        self.db, self._stack, self.shop = db, stack, Shop()
        self.clock, self.router = Clock(datetime(2027, 3, 1, 12, tzinfo=UTC)), ScriptedRouter()
        self.router.on("any news?", Repeat())
        self.router.on("never mind", Cancel())
        self.assistant = self.worker()

    def worker(self, *flows, clock=None):
        flows = flows or (return_flow(ask_again=True), watch_flow())
        options = {"tools": self.shop, "db": self.db, "model": self.router, "timezone": "UTC"}
        return self._stack.enter_context(Assistant(flows, clock=clock or self.clock, **options))

    def watch(self, conversation="c", order="A", **options):
        return self.assistant.start(conversation, "watch", {"order": order}, user="ann", **options)

    def card(self, conversation="c", order="A"):
        return self.assistant.start(conversation, "return", {"order": order}, user="ann").waiting

    def agree(self, card=None):
        return self.assistant.decide((card or self.card()).id, approve=True, actor="ann")

    def signal(self, order="A", id="e1", data=GOOD):
        return self.assistant.signal("parcel", order, data, event_id=id)

    def say(self, text):
        return self.assistant.send("c", text, user="ann")

    def events(self, kind, conversation="c"):
        return [event.data for event in self.assistant.history(conversation) if event.kind == kind]

    def unmatched(self, **options):
        return [signal.event_id for signal in self.assistant.unmatched_signals(**options)]

    def held(self, **options):
        return FrontEnd(self.assistant).held_runs(**options)

    def around_commits(self, commit):
        return FrontEnd(self.assistant).intercept(commit=commit, call=lambda real, *a: real(*a))


@pytest.fixture
def world(db):
    with ExitStack() as stack:
        yield World(db, stack)


def said(turns):
    return [reply for turn in turns for reply in turn.replies]


def test_an_event_moves_the_run_on_another_worker_once(world):
    parked = world.watch()
    assert parked.waiting is None
    assert "“The parcel arrives”, until Mar 31, 2027" in parked.replies[0]
    other = world.worker()
    assert said(other.signal("parcel", "A", Parcel(condition="good"), event_id="e1")) == [CAME]
    world.watch()
    assert world.signal(id="e1") == world.assistant.recover() == world.unmatched() == []
    (ended,) = world.events("wait_ended")
    assert (ended["how"], ended["event_id"], ended["data"]) == ("event", "e1", GOOD)
    assert all(line.role == "assistant" for line in world.assistant.messages("c"))


def test_it_reminds_once_and_then_times_out(world):
    world.agree()
    world.clock.advance(days=6)
    assert world.assistant.recover() == []
    world.clock.advance(days=1)
    assert said(world.assistant.recover()) == ["Please post A."]
    world.clock.advance(days=22)
    assert world.assistant.recover() == []
    world.clock.advance(days=1)
    assert said(world.assistant.recover()) == ["The return has lapsed."]
    assert world.assistant.pending() == world.held() == world.shop.refunds == []


def test_a_reminder_is_left_out_when_the_wait_is_over_anyway(world):
    world.watch()
    world.clock.advance(days=40)
    assert said(world.assistant.recover()) == [NEVER_CAME]


def test_a_reminder_that_raises_does_not_end_the_wait(world):
    world.assistant = world.worker(watch_flow(remind=(WEEK, lambda key: 1 / 0)))
    world.watch()
    world.clock.advance(days=8)
    assert "is waiting for" in said(world.assistant.recover())[0]
    assert said(world.signal()) == [CAME]


@pytest.mark.parametrize("recovered_first", [True, False])
def test_a_late_event_is_listed_for_staff_for_90_days(world, recovered_first):
    world.watch()
    world.clock.advance(days=30)
    turns = world.assistant.recover() if recovered_first else []
    assert world.signal() == []
    assert said(turns + world.assistant.recover()) == [NEVER_CAME]
    (late,) = world.assistant.unmatched_signals()
    assert (late.name, late.key, late.data, late.at) == ("parcel", "A", GOOD, world.clock.now)
    world.clock.advance(days=89)
    world.assistant.recover()
    assert world.unmatched() == ["e1"]
    world.clock.advance(days=1)
    world.assistant.recover()
    world.clock.advance(days=-1)
    world.watch()
    assert world.unmatched() == world.signal(id="e1") == []


def test_an_event_may_overtake_the_write_that_causes_it(world):
    # The sender's clock is a day behind: only the store's order can tell that this came later.
    sender = world.worker(clock=lambda: world.clock.now - timedelta(days=1))
    world.shop.on_label = lambda: sender.signal("parcel", "A", GOOD, event_id="e1")
    assert world.agree().waiting.kind == "confirmation"
    assert world.unmatched() == world.held() == []


def test_an_event_from_before_the_run_is_not_taken(world):
    ahead = world.worker(clock=lambda: world.clock.now + timedelta(days=1))
    ahead.signal("parcel", "A", GOOD, event_id="e1")
    world.watch()
    assert world.assistant.recover() == []
    assert world.unmatched() == ["e1"]


@pytest.mark.parametrize("dies", [False, True])
def test_an_event_stored_between_the_look_and_the_commit_is_not_missed(world, dies):
    other = world.worker()

    def commit(real, changes):
        if not world.unmatched():
            assert other.signal("parcel", "A", GOOD, event_id="e1") == other.recover() == []
        real(changes)
        if dies:
            raise Killed

    with world.around_commits(commit):
        if dies:
            with pytest.raises(Killed):
                world.watch()
        else:
            assert world.watch().replies[-1] == CAME
    assert said(other.recover()) == [CAME] * dies


@pytest.mark.parametrize("finished_by", ["recover", "retry", "message"])
def test_an_event_stored_in_time_survives_a_crash_and_beats_the_timeout(world, finished_by):
    def die(real, changes):
        raise Killed

    world.watch()
    world.assistant.recover()
    world.clock.advance(days=3)
    with world.around_commits(die), pytest.raises(Killed):
        world.signal()
    world.clock.advance(days=200 * (finished_by == "retry"))
    finish = {
        "recover": world.assistant.recover,
        "retry": world.signal,
        "message": lambda: [world.say("never mind")],
    }
    assert said(finish[finished_by]())[0] == CAME
    assert [ended["how"] for ended in world.events("wait_ended")] == ["event"]


@pytest.mark.parametrize("second", ["c", "d"])
def test_one_event_ends_one_wait_the_oldest_first(world, second):
    world.watch("c")
    world.watch(second)
    first_run, second_run = (held.run for held in world.held())
    assert said(world.signal(id="e1")) == [CAME]
    assert [ended["run"] for ended in world.events("wait_ended")] == [first_run]
    assert world.assistant.recover() == []
    assert [held.run for held in world.held()] == [second_run]
    assert said(world.signal(id="e2")) == [CAME]


def race(calls):
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return [turn for turns in pool.map(run, calls) for turn in turns]


def test_eight_workers_racing_an_event_against_its_timeout_give_one_winner(world):
    deadline = world.clock.now + MONTH
    senders = [world.worker(clock=lambda: deadline - timedelta(seconds=1)) for _ in range(4)]
    timers = [world.worker(clock=lambda: deadline) for _ in range(4)]
    for order in "ABCDEFGH":
        world.watch(order, order, message_id="m")
        ids = [f"{order}{n % 2}" for n in range(4)]
        signals = [
            lambda one=one, id=id, order=order: one.signal("parcel", order, GOOD, event_id=id)
            for one, id in zip(senders, ids, strict=True)
        ]
        turns = race([*signals, *(timer.recover for timer in timers)])
        (ended,) = world.events("wait_ended", order)
        assert said(turns) == [CAME if ended["how"] == "event" else NEVER_CAME]
        left = {id for id in world.unmatched() if id in ids}
        assert left == set(ids) - {ended.get("event_id")}


def test_recovery_that_meets_another_worker_still_fires_every_timer(world):
    names = [f"c{n}" for n in range(70)]
    for name in names:
        world.watch(name)
        world.clock.advance(seconds=1)
    world.clock.advance(days=31)
    other, met = world.worker(), []

    def commit(real, changes):
        if not met:
            met.append(other.send("c1", "any news?", user="ann"))
        real(changes)

    with world.around_commits(commit):
        turns = world.assistant.recover()
    assert sorted(turn.conversation for turn in met + turns) == sorted(names)
    assert world.held() == []


def test_racing_events_for_one_key_end_a_wait_each(world):
    workers = [world.worker() for _ in range(4)]
    for n in range(5):
        world.watch(f"c{n}")
    turns = race([lambda w=w: w.signal("parcel", "A", GOOD, event_id=str(id(w))) for w in workers])
    assert said(turns + world.assistant.recover()) == [CAME] * 4
    ended = [one for n in range(5) for one in world.events("wait_ended", f"c{n}")]
    assert len({one["event_id"] for one in ended}) == 4
    assert len(world.held()) == 1


def test_reads_after_a_wait_see_the_time_at_which_it_ended(world):
    world.agree()
    world.clock.advance(days=3)
    arrived = world.clock.now
    (turn,) = world.signal(data={"condition": "damaged"})
    world.clock.advance(hours=5)
    world.agree(turn.waiting)
    assert world.shop.read_at == [arrived, arrived]
    assert (world.shop.labels, world.shop.refunds) == (["A"], [("A", 50)])


def test_waiting_runs_are_outside_the_cap_and_the_user_can_ask_after_them(world):
    for n in range(13):
        assert world.watch(order=f"O{n}").started == ["watch"]
    assert len(world.held()) == 13
    assert "is waiting for “The parcel arrives”" in world.say("any news?").replies[0]
    world.router.on("and my money?", CannotHelp())
    assert "is waiting for" in world.say("and my money?").replies[0]
    assert "正在等待“包裹送达”" in world.watch("zh", language="zh").replies[0]


def test_a_run_that_has_not_written_can_be_dropped_or_erased(world):
    world.watch()
    assert "dropped" in world.say("never mind").replies[0]
    world.watch()
    world.assistant.erase("c")
    assert world.held() == world.signal() == world.assistant.pending() == []


def test_a_deploy_keeps_the_deadline_that_was_promised(world):
    world.watch(order="A")
    flow = watch_flow(timeout=timedelta(days=1), remind=None)
    world.assistant = world.worker(flow)
    world.clock.advance(days=29)
    assert said(world.assistant.recover()) == []
    assert said(world.signal()) == [CAME]


@pytest.mark.parametrize(
    ("name", "key", "data", "error", "words"),
    [
        ("parcle", "A", GOOD, NotFound, "The events: parcel"),
        ("parcel", " ", GOOD, InvalidInput, "key"),
        ("parcel", "A", {"condition": "fine"}, InvalidInput, "condition: Input should be"),
        ("parcel", "A", None, InvalidInput, "not valid"),
        ("parcel", "A", {**GOOD, "x": object()}, InvalidInput, "plain JSON"),
        ("parcel", "A", {**GOOD, "x": "\ud83d"}, InvalidInput, "plain JSON"),
        ("parcel", "A", {**GOOD, "x": "x" * 70_000}, InvalidInput, "64,000 bytes"),
    ],
)
def test_a_bad_event_is_refused_and_uses_up_nothing(tmp_path, name, key, data, error, words):
    with Assistant([watch_flow()], db=tmp_path / "s.db", model=ScriptedRouter()) as assistant:
        assistant.start("c", "watch", {"order": "A"}, user="ann")
        with pytest.raises(error, match=words):
            assistant.signal(name, key, data, event_id="e1")
        assert said(assistant.signal("parcel", "A", GOOD, event_id="e1")) == [CAME]


def test_held_runs_and_unmatched_events_come_in_pages(world):
    began = world.clock.now
    world.watch("c0", "O0")
    world.shop.on_label = lambda: 1 / 0
    (unknown,) = world.agree(world.card("c1")).pending
    world.clock.advance(days=1)
    world.watch("c2", "O2")
    first, second = world.held(limit=2)
    assert (first.status, first.node, first.key) == ("waiting", "wait_parcel", "O0")
    assert (first.user, first.since, first.until) == ("ann", began, began + MONTH)
    assert (second.status, second.node, second.since) == ("stuck", "send_label", began)
    assert [held.conversation for held in world.held(after=second.cursor)] == ["c2"]
    assert world.held(status="stuck") == world.held(workflow="return") == [second]
    world.assistant.resolve(unknown.id, happened=False, actor="sue", roles=["supervisor"])
    assert world.held(status="stuck") == []

    for n in range(3):
        world.signal("nobody", f"e{n}")
    page = world.assistant.unmatched_signals(limit=2)
    assert world.unmatched(after=page[-1].number, name="parcel") == ["e2"]
    assert world.unmatched(name="other") == []
