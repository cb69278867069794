"""A yes covers exactly what runs, and a value comes back from storage as it went in."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, time, timedelta, timezone
from decimal import Decimal
from enum import Enum
from itertools import count
from typing import Annotated, Any, NamedTuple
from zoneinfo import ZoneInfo

import pytest
from pydantic import BaseModel, Field, PrivateAttr, SecretStr, computed_field

from gatewright import Confirmed, Context, NotAgreed, Workflow, operation
from gatewright.errors import InvalidInput

PARIS, LAGOS = ZoneInfo("Europe/Paris"), ZoneInfo("Africa/Lagos")
WINTER = datetime(2027, 1, 5, 9, tzinfo=PARIS)


@dataclass(frozen=True)
class Cash:
    amount: int


@dataclass(frozen=True)
class Voucher:
    amount: int


class Speed(Enum):
    STANDARD = "standard"


class Size(Enum):
    STANDARD = "standard"


class Leg(NamedTuple):
    way: Cash | Voucher
    at: datetime


class Plan(BaseModel, frozen=True):
    legs: dict[str, tuple[Leg, ...]]
    rest: "Plan | None" = None


def nested(way, at=WINTER):
    return Plan(legs={}, rest=Plan(legs={"out": (Leg(Cash(1), at), Leg(way, at))}))


@operation(lookups=[], resource=None, idempotent=False)
def send(context: Context, token: Confirmed) -> None:
    context.tools.payments.append(token.payload)


@operation(lookups=[], resource=None, idempotent=False)
def destroy(context: Context, token: Confirmed) -> None:
    context.tools.payments.append("destroyed")


def sending(kind, source, write=send, words="Go?"):
    def look(context: Context) -> kind:
        return source[0]

    flow = Workflow("pay", use_when="Paying.")
    flow.write(write, flow.confirm(flow.read(look), show=lambda _: words))
    flow.reply("Done.")
    return flow


WHOLE = [
    (list[Cash | Voucher], [Voucher(1), Cash(1)]),
    (Plan, nested(Voucher(1))),
    (dict[str, Speed | Size | str], {"a": Size.STANDARD, "b": "standard", "c": Speed.STANDARD}),
    (frozenset[Cash | Voucher], frozenset([Voucher(1)])),
    (dict[int | str, int], {1: 1, "2": 2}),
    (list[str | Decimal | datetime], [Decimal("1.50"), "1.50", WINTER]),
    (list[Cash] | list[Voucher], [Voucher(2)]),
    (datetime, datetime(2027, 10, 31, 2, 30, tzinfo=PARIS, fold=1)),
    (time, time(9, tzinfo=PARIS)),
    (Any, {"pair": (1, 2.5), 7: None}),
]


def test_a_value_reaches_the_write_with_its_classes_and_zones(desk):
    for kind, value in WHOLE:
        desk.deploy(sending(kind, [value]))
        desk.start()
        desk.deploy(*desk.flows)
        desk.send("yes")
        assert repr(desk.bank.payments.pop()) == repr(value)


def test_a_value_takes_the_built_in_type_that_is_declared(desk):
    desk.deploy(sending(dict[str, Decimal], [defaultdict(int, fee=0)]))
    desk.start()
    desk.send("yes")
    assert repr(desk.bank.payments) == "[{'fee': Decimal('0')}]"


def test_a_change_of_class_or_zone_alone_voids_the_yes(desk):
    for kind, shown, changed in [
        (Cash | Voucher, Cash(5), Voucher(5)),
        (Plan, nested(Cash(1)), nested(Voucher(1))),
        (list[Cash | Voucher], [Cash(1), Voucher(1)], [Voucher(1), Cash(1)]),
        (Speed | Size, Speed.STANDARD, Size.STANDARD),
        (Plan, nested(Cash(1)), nested(Cash(1), WINTER.astimezone(LAGOS))),
        (datetime, WINTER.astimezone(timezone(timedelta(hours=1))), WINTER),
    ]:
        source = [shown]
        desk.deploy(sending(kind, source))
        first = desk.start().waiting
        source[0] = changed
        assert desk.send("yes").waiting.id != first.id and desk.bank.payments == []
        desk.send("yes")
        assert repr(desk.bank.payments.pop()) == repr(changed)


@pytest.mark.parametrize("record", [lambda kind: type("Order", (kind, BaseModel), {}), dataclass])
def test_a_computed_field_is_agreed_to_unless_it_is_marked(desk, record):
    fees, ticks = [1], count()

    class Priced:
        net: int = 10

        @computed_field
        def total(self) -> int:
            return self.net + fees[0]

        @computed_field
        def age(self) -> Annotated[int, NotAgreed]:
            return next(ticks)

    kind = record(Priced)
    desk.deploy(sending(kind, [kind()]))
    desk.start()
    fees[0] = 90
    assert desk.send("yes").waiting and desk.bank.payments == []
    desk.send("yes")
    assert [order.total for order in desk.bank.payments] == [100]


class Hidden(BaseModel):
    secret: SecretStr | None = None
    version: Annotated[int | None, NotAgreed, Field(exclude=True)] = None
    _account: str = PrivateAttr("house")


class Tip(Cash):
    pass


def test_what_storage_would_lose_fails_before_any_card(desk, caplog):
    private = Hidden()
    private._account = "ann"
    for number, (kind, value) in enumerate(
        [
            (list[Hidden], [Hidden(secret="hunter2")]),
            (Hidden, Hidden(version=7)),
            (Hidden, private),
            (Cash, Tip(1)),
            (Decimal, Decimal("1e-999990")),
        ]
    ):
        desk.conversation = f"c{number}"
        desk.deploy(sending(kind, [value]))
        assert "went wrong" in desk.start().replies[0]
        assert "hunter2" not in str(desk.assistant.export(desk.conversation))
    assert desk.assistant.pending(kind="confirmation") == []
    assert "it.0.secret is changed or left out" in caplog.text and "hunter2" not in caplog.text


@pytest.mark.parametrize(
    ("kind", "given"), [(Decimal, "1e-999990"), (Decimal, "9e999990"), (SecretStr, "hunter2")]
)
def test_an_answer_that_cannot_be_kept_or_shown_is_refused(desk, kind, given):
    flow = Workflow("pay", use_when="Paying.")
    flow.write(send, flow.confirm(flow.ask("value", kind, "Which?"), show=str))
    flow.reply("Done.")
    desk.deploy(flow)
    with pytest.raises(InvalidInput):
        desk.start(value=given)


def test_a_yes_is_not_spent_on_another_operation(desk):
    desk.deploy(sending(Cash, [Cash(1)]))
    first = desk.start().waiting
    desk.deploy(sending(Cash, [Cash(1)], destroy))
    assert desk.send("yes").waiting.id != first.id and desk.bank.payments == []
    desk.send("yes")
    assert desk.bank.payments == ["destroyed"]


def test_a_list_that_changes_at_every_read_ends_with_a_person(desk):
    serials = count()

    def parcels(context: Context) -> list[int]:
        return [next(serials)]

    flow = Workflow("pay", use_when="Paying.")
    sizes = flow.for_each(flow.read(parcels), lambda flow, _: flow.ask("size", int, "How big?"))
    flow.write(send, flow.confirm(sizes, show=str))
    flow.reply("Done.")
    desk.deploy(flow)
    desk.start()
    for text in ("2", "yes", "2", "yes"):
        turn = desk.send(text)
    assert [request.kind for request in turn.pending] == ["handover"]
    assert (turn.waiting, desk.bank.payments) == (None, [])
