"""Conversations with the order desk: what is said, what a good model calls, and what follows.

`test_conversations` plays the model from these scripts. `live` leaves that to a real one.
"""

from dataclasses import dataclass, field

from gatewright.testing import Dialogue
from tests.support.provider import call

HEADPHONES, DESK, BACKPACK, DELIVERED = (
    f"ORD-{number}" for number in (12345678, 20000001, 20000002, 20000004)
)
OAK_STREET = "12 Oak Street, Denver, CO 80218"
CANCELLED = {"status": "cancelled"}


class Step:
    """A message. With no `calls` it needs no model.

    `waits` is the slot asked for next, or else the kind of request that the user is left with.
    """

    consents = False

    def __init__(self, text, *calls, waits=None, sees=()):
        self.text, self.calls, self.waits, self.sees = text, calls, waits, sees

    def take(self, dialogue: Dialogue):
        dialogue.says(self.text)

    def faults(self, turn):
        waits = turn.waiting and (turn.waiting.slot or turn.waiting.kind)
        replies = "\n".join(turn.replies)
        if waits != self.waits:
            yield f"waits for {waits}, not {self.waits}"
        yield from (f"does not say {each!r}" for each in self.sees if each not in replies)


class Yes(Step):
    """The only kind of step in which the shop may change."""

    consents = True


class Approval(Yes):
    def __init__(self, **expected):
        super().__init__("(a supervisor approves)", **expected)

    def take(self, dialogue):
        if dialogue.assistant.pending(kind="approval", conversation=dialogue.conversation):
            dialogue.is_approved()


@dataclass
class Conversation:
    name: str
    steps: list[Step]
    changes: dict = field(default_factory=dict)
    """By order, some of the fields that it ends with. Every other order is left as it was."""

    def faults(self, before, after):
        for order_id, order in after["orders"].items():
            if order_id not in self.changes and order != before["orders"][order_id]:
                yield f"{order_id} was changed"
            held = order | order["address"]
            for name, value in self.changes.get(order_id, {}).items():
                if held.get(name) != value:
                    yield f"{order_id} has the {name} {held.get(name)!r}, not {value!r}"


def answer(slot, value, **more):
    return call("set_slot", slot=slot, value=value, **more)


REFUND_IN_FULL = Step(
    f"Refund {HEADPHONES}, it is too slow",
    call("refund", order_id=HEADPHONES, reason="it is too slow"),
    waits="confirmation",
    sees=[HEADPHONES, "299"],
)

CONVERSATIONS = [
    Conversation(
        "yesterday's order in Chinese",
        [
            Step(
                "帮我退掉昨天那个订单",
                call("refund", day="昨天"),
                waits="reason",
                sees=[HEADPHONES],
            ),
            Step("买错了", answer("reason", "买错了"), waits="confirmation", sees=["299", "确认"]),
            Yes("确认", sees=["299"]),
            Step("确认"),
        ],
        {HEADPHONES: CANCELLED},
    ),
    Conversation(
        "yesterday's order in English",
        [
            Step("refund yesterday's order", call("refund", day="yesterday"), waits="reason"),
            Step("too slow", answer("reason", "too slow"), waits="confirmation", sees=["299"]),
            Yes("Yes, please go ahead. Thanks!", sees=[HEADPHONES]),
        ],
        {HEADPHONES: CANCELLED},
    ),
    Conversation(
        "two requests and a supervisor",
        [
            Step(
                f"Change the address on {HEADPHONES} to {OAK_STREET}, and refund {DESK}",
                call("change_address", order_id=HEADPHONES, address=OAK_STREET),
                call("refund", order_id=DESK),
                waits="confirmation",
                sees=["12 Oak Street"],
            ),
            Yes("yes", waits="reason", sees=[DESK]),
            Step("too big", answer("reason", "too big"), waits="confirmation", sees=["800"]),
            Yes("yes", sees=["approval"]),
            Approval(sees=["800"]),
        ],
        {HEADPHONES: {"address1": "12 Oak Street", "status": "pending"}, DESK: CANCELLED},
    ),
    Conversation(
        "a corrected order",
        [
            REFUND_IN_FULL,
            Step(
                "yes, but I meant ord-20000002",
                answer("order_id", BACKPACK),
                waits="confirmation",
                sees=[BACKPACK, "104"],
            ),
            Yes("yep", sees=["104"]),
        ],
        {BACKPACK: CANCELLED},
    ),
    Conversation(
        "an item added to a return",
        [
            Step(
                f"Return the mug from {DELIVERED} to my gift card",
                call("refund", order_id=DELIVERED, items=["mug"], payment_method="gift card"),
                waits="confirmation",
                sees=["18.00"],
            ),
            Step(
                "add the shirt too",
                answer("items", ["shirt"], mode="add"),
                waits="confirmation",
                sees=["43.00"],
            ),
            Yes("yes"),
        ],
        {DELIVERED: {"status": "return requested", "return_items": ["710301", "710501"]}},
    ),
    Conversation(
        "a side question",
        [
            REFUND_IN_FULL,
            Step(
                "wait, where is ORD-20000003?",
                call("order_status", order_id="ORD-20000003"),
                waits="confirmation",
                sees=["in transit", "299"],
            ),
            Yes("yes"),
        ],
        {HEADPHONES: CANCELLED},
    ),
    Conversation(
        "that one, and a missing part of an address",
        [
            Step("ＯＲＤ－１２３４５６７８到哪了", call("order_status", order_id=HEADPHONES)),
            Step(
                "那单改寄到文三路90号",
                call("change_address", order_id=HEADPHONES, address="文三路90号"),
                waits="address",
            ),
            Step("杭州市西湖区", answer("address", "杭州市西湖区"), waits="confirmation"),
            Yes("好的，改吧"),
        ],
        {HEADPHONES: {"city": "杭州市"}},
    ),
    Conversation(
        "never mind",
        [
            REFUND_IN_FULL,
            Step("ok?", call("respond", kind="repeat"), waits="confirmation"),
            Step("on second thoughts I will hold on to them", call("never_mind")),
            Step("yes"),
        ],
    ),
    Conversation(
        "another user's order",
        [
            Step(
                "Cancel ORD-90000001, I don't need it",
                call("cancel_order", order_id="ORD-90000001", reason="I don't need it"),
                waits="order_id",
            ),
            Step("yes", waits="order_id"),
        ],
    ),
    Conversation(
        "a menu, a policy and thanks",
        [
            Step(
                "there's something about my order",
                call("show_menu", workflows=["order_status", "refund"]),
                waits="question",
                sees=["1. Order status"],
            ),
            Step(
                "what is your cancellation policy?",
                call("shop_policy", topic="cancellation"),
                sees=["cancel"],
            ),
            Step("thanks, bye", call("respond", kind="thank")),
        ],
    ),
]
