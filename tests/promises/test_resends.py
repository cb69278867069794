"""A write in doubt is sent again only as it was first sent, and only while that is safe."""

from datetime import timedelta
from itertools import count
from typing import Annotated

import pytest
from pydantic import BaseModel, computed_field, field_validator

from gatewright import Confirmed, Context, NotAgreed, Refusal, Workflow, operation
from gatewright.errors import DefinitionError

LIMITED = Refusal("rate_limit", "Nothing was paid.")


class Killed(BaseException):
    pass


class Order(BaseModel):
    id: str = "a-1"
    lines: list[str] = ["lamp", "chair"]
    tags: frozenset[str] = frozenset("abcdef")
    version: Annotated[int, NotAgreed] = 7


def shop(sent, *answers, kind=Order, mail=None, **rules):
    """The write notes each call in `sent`, then gives the next answer. So does a follow-up."""
    answers = iter(answers)

    def answer(context, value):
        sent.append((context.key, value))
        if isinstance(given := next(answers, "R-1"), BaseException):
            raise given
        return given

    def look_up(context: Context) -> kind:
        return kind()

    @operation(lookups=[look_up], resource=lambda _: "order", **{"idempotent": True, **rules})
    def pay(context: Context, yes: Confirmed[kind]) -> str | Refusal:
        return "R-1" if mail else answer(context, yes.payload)

    def post(context: Context, receipt: str) -> str | Refusal:
        return answer(context, receipt)

    flow = Workflow("pay")
    paid = flow.write(pay, flow.confirm(flow.read(look_up), show=lambda _: "Pay"))
    if mail:
        flow.follow_up(post, paid, **mail)
    flow.reply("Paid.")
    return flow


def agree(desk, flow):
    desk.deploy(flow)
    return desk.assistant.decide(desk.start().waiting.id, approve=True, actor="ann")


def with_staff(desk):
    """The one open request, once the journal and the inbox are known to agree."""
    (request,) = desk.assistant.pending()
    assert request.kind == "unknown_outcome"
    assert desk.assistant.export("c")["journal"][-1]["status"] == "unknown"
    return request


@pytest.mark.parametrize(("then", "now"), [(False, True), (True, False)])
def test_a_write_is_resent_only_if_it_was_and_still_is_idempotent(desk, then, now):
    sent = []
    with pytest.raises(Killed):
        agree(desk, shop(sent, Killed(), idempotent=then))
    desk.deploy(shop(sent, idempotent=now))
    desk.assistant.recover()
    assert len(sent) == 1 and with_staff(desk)


class Added(Order):
    currency: str = "USD"


class Dropped(BaseModel):
    id: str = "a-1"


class Retyped(Order):
    version: Annotated[float, NotAgreed] = 7


class Rewritten(Order):
    upper = field_validator("id")(lambda id: id.upper())


class Sorted(Order):
    in_order = field_validator("lines")(lambda lines: sorted(lines))


class Computing(Order):
    @computed_field
    def fee(self) -> int:
        return 5


class Refusing(Order):
    id: int = 1


class Raising(Order):
    broken = field_validator("id")(lambda id: {}[id])


@pytest.mark.parametrize(
    "kind", [Added, Dropped, Retyped, Rewritten, Sorted, Computing, Refusing, Raising]
)
def test_a_payload_that_todays_type_changes_or_refuses_goes_to_staff(desk, kind):
    sent = []
    agree(desk, shop(sent, TimeoutError(), TimeoutError()))
    desk.deploy(shop(sent, kind=kind))
    desk.assistant.recover()
    request = with_staff(desk)
    assert len(sent) == 2 and request.payload["id"] == "a-1" and "has changed" in request.text

    desk.assistant.resolve(request.id, happened=False, actor="lead", roles=["supervisor"])
    assert agree(desk, shop(sent)).replies == ["Paid."]


def test_a_renamed_class_is_resent_with_the_same_key_and_values(desk):
    class Renamed(Order):
        pass

    sent = []
    agree(desk, shop(sent, TimeoutError(), TimeoutError()))
    desk.deploy(shop(sent, kind=Renamed))
    assert desk.assistant.recover()[0].replies == ["Paid."]
    assert [(key, dict(order)) for key, order in sent] == [(sent[0][0], dict(Order()))] * 3


def lasting(hours):
    return {"key_lifetime": hours and timedelta(hours=hours)}


@pytest.mark.parametrize(
    ("then", "now", "hours", "is_resent"),
    [
        ({}, {}, 10, True),
        ({}, {}, 12, False),
        (lasting(24), lasting(24), 21, True),
        (lasting(24), lasting(24), 23, False),
        (lasting(None), lasting(None), 9000, True),
        (lasting(1), lasting(None), 2, False),
        (lasting(None), lasting(1), 2, False),
    ],
)
def test_nothing_is_resent_once_its_key_may_be_forgotten(desk, then, now, hours, is_resent):
    sent = []
    agree(desk, shop(sent, TimeoutError(), TimeoutError(), **then))
    desk.deploy(shop(sent, **now))
    desk.wait(hours=hours)
    desk.assistant.recover()
    assert len(sent) == 2 + is_resent
    assert is_resent or "forgotten" in with_staff(desk).text


def test_a_keys_age_counts_from_the_first_send_of_a_follow_up_too(desk):
    sent = []
    agree(desk, shop(sent, *[TimeoutError()] * 9, mail={"idempotent": True, **lasting(1)}))
    for _ in range(2):
        desk.wait(minutes=40)
        desk.assistant.recover()
    assert len(sent) == 3 and with_staff(desk).node == "post"


@pytest.mark.parametrize("lifetime", [timedelta(0), 24])
def test_a_key_lifetime_is_a_positive_timedelta(lifetime):
    with pytest.raises(DefinitionError, match="key_lifetime"):
        shop([], key_lifetime=lifetime).build()


@pytest.mark.parametrize("mail", [None, {"idempotent": True}])
def test_a_refused_resend_proves_nothing_so_it_is_tried_again(desk, mail):
    turn = agree(desk, shop([], TimeoutError(), LIMITED, mail=mail))
    assert "no answer yet" in turn.replies[-1] and LIMITED.message not in turn.replies
    assert desk.assistant.recover()[0].replies == ["Paid."]


def test_resends_that_are_all_refused_end_with_staff(desk):
    sent = []
    agree(desk, shop(sent, TimeoutError(), *[LIMITED] * 9))
    for _ in range(6):
        desk.wait(minutes=30)
        desk.assistant.recover()
    assert len(sent) == 6 and "rate_limit" in with_staff(desk).text
    assert LIMITED.message not in [message.text for message in desk.assistant.messages("c")]


def test_a_refused_resend_is_final_if_the_backend_checks_the_key_first(desk):
    turn = agree(desk, shop([], TimeoutError(), LIMITED, checks_key_first=True))
    assert (turn.replies, turn.pending) == ([LIMITED.message], [])
    assert desk.assistant.export("c")["journal"][0]["status"] == "refused"


@pytest.mark.parametrize("moves", ["resource", "branch"])
def test_a_recheck_that_never_settles_writes_nothing_and_calls_a_person(desk, moves):
    reads, sent = count(), []

    def look_up(context: Context) -> Order:
        return Order(version=next(reads))

    def is_even(order: Order) -> bool:
        return moves == "resource" or order.version % 2 == 0

    name = (lambda order: f"quote:{order.version}") if moves == "resource" else None

    @operation(lookups=[look_up], resource=name, idempotent=False)
    def pay(context: Context, yes: Confirmed[Order]) -> None:
        sent.append(yes)

    flow = Workflow("pay")
    order = flow.read(look_up)
    token = flow.confirm(order, show=lambda _: "Pay")
    parity = flow.branch(flow.step(is_even, order))
    for case in (True, False):
        with parity.case(case):
            flow.write(pay, token)
    flow.reply("Paid.")
    turn = agree(desk, flow)
    assert sent == [] and next(reads) < 6 and "keep changing" in " ".join(turn.replies)
    assert [request.kind for request in turn.pending] == ["handover"]
