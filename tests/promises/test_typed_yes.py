"""A typed yes answers only a card that its sender could have seen."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

import pytest

from gatewright import Assistant, AsyncAssistant
from gatewright.errors import Busy, Conflict, RequestClosed
from gatewright.routing import Routing, Start

PAY = Start("pay", {"bill": "B-1", "note": "rent"})
PAY_MORE = Start("pay", {"bill": "B-2", "note": "car"})
BOTH = "pay B-1 for rent and B-2 for the car"


@contextmanager
def a_card_on_its_way(desk):
    """Inside, a turn that will end on a card is waiting for its model."""
    entered, release = threading.Event(), threading.Event()

    def route(situation):
        entered.set()
        release.wait(10)
        return Routing([PAY])

    desk.router.route = route
    with ThreadPoolExecutor(1) as pool:
        turn = pool.submit(desk.send, "pay B-1 for rent")
        assert entered.wait(10)
        try:
            yield release
        finally:
            release.set()
    assert turn.result().waiting.kind == "confirmation"


def another_worker(desk, **settings):
    return Assistant(desk.flows, tools=desk.bank, db=desk.db, model=desk.router, **settings)


@pytest.mark.parametrize("call", ["refused decision", "reused id", "replay"])
def test_a_card_that_no_call_returned_takes_no_yes(desk, call):
    first = desk.send(BOTH, PAY_MORE, PAY, message_id="1").waiting
    desk.wait(hours=25)
    if call == "replay":
        assert desk.send(BOTH, message_id="1").waiting == first
    elif call == "reused id":
        with pytest.raises(Conflict):
            desk.send("something else", message_id="1")
    else:
        with pytest.raises(RequestClosed):
            desk.assistant.decide(first.id, approve=True, actor="ann")
    assert "B-1" in desk.send("yes").replies[-1]
    assert desk.paid == []
    desk.send("yes")
    assert desk.paid == [("B-1", "80.00")]


def test_a_card_that_recovery_returned_takes_a_yes(desk):
    desk.send(BOTH, PAY_MORE, PAY)
    desk.wait(hours=25)
    assert "B-1" in desk.assistant.recover()[0].replies[-1]
    desk.send("yes")
    assert desk.paid == [("B-1", "80.00")]


def test_a_card_that_the_repeat_of_an_interrupted_call_returned_takes_a_yes(desk):
    class Death(BaseException):
        pass

    class Dying(list):
        def append(self, mail):
            raise Death

    desk.bank.change("B-2", amount=5)
    desk.send(BOTH, PAY, PAY_MORE)
    desk.bank.mails = Dying()
    with pytest.raises(Death):
        desk.send("yes", message_id="2")
    desk.bank.mails = []
    assert "B-2" in desk.send("yes", message_id="2").replies[-1]
    desk.send("yes", message_id="3")
    assert [bill for bill, _ in desk.paid] == ["B-1", "B-2"]


def test_a_yes_that_queued_for_a_thread_answers_no_later_card(desk):
    async def talk():
        desk.router.queue = [[PAY]]
        async with AsyncAssistant(desk.assistant, threads=1) as assistant:
            texts = ("pay B-1 for rent", "yes")
            await asyncio.gather(*(assistant.send("c", text, user="ann") for text in texts))
            assert desk.paid == []
            await assistant.send("c", "yes", user="ann")

    asyncio.run(talk())
    assert desk.paid == [("B-1", "80.00")]


@pytest.mark.parametrize("message_id", ["2", None])
def test_a_yes_that_is_retried_after_busy_is_as_old_as_its_first_try(desk, message_id):
    other = another_worker(desk, busy_timeout=0.01, clock=desk.tick)
    with other, a_card_on_its_way(desk), pytest.raises(Busy):
        other.send("c", "yes", user="ann", message_id=message_id)
    desk.send("yes", message_id=message_id)
    assert desk.paid == []
    desk.send("yes")
    assert desk.paid == [("B-1", "80.00")]


@pytest.mark.parametrize("skew", [timedelta(hours=1), timedelta(hours=-1)])
def test_no_clock_says_whether_a_yes_came_before_its_card(desk, skew):
    with another_worker(desk, clock=lambda: desk.now + skew) as other:
        with a_card_on_its_way(desk) as release:
            threading.Timer(0.3, release.set).start()
            other.send("c", "yes", user="ann")
        assert desk.paid == []
        other.send("c", "yes", user="ann")
    assert desk.paid == [("B-1", "80.00")]
