"""Slips in a form's wiring are found when it is built."""

from datetime import date
from typing import Annotated, Literal

import pytest

from gatewright import (
    AskAgain,
    Assistant,
    Confirmed,
    Context,
    Option,
    Refusal,
    SlotHints,
    Workflow,
    operation,
)
from gatewright.errors import DefinitionError
from gatewright.routing import Repeat
from gatewright.testing import Dialogue, ScriptedRouter


def prices(context: Context) -> list[int]:
    return [1, 2, 12]


def first(prices: list[int]) -> int:
    return prices[0]


def option(price: int) -> Option:
    return Option(str(price), f"Price {price}")


@operation(lookups=[prices], resource=None, idempotent=False)
def pay(context: Context, yes: Confirmed[int]) -> None: ...


def rules_broken(flow):
    with pytest.raises(DefinitionError) as raised:
        flow.build()
    return [fault.rule for fault in raised.value.faults]


def paying(amount_from):
    flow = Workflow("pay")
    flow.write(pay, flow.confirm(amount_from(flow), show=lambda amount: f"{amount}"))
    flow.reply("Paid.")
    return flow


def looked_up(flow):
    return flow.step(first, flow.read(prices))


def typed(flow):
    return flow.ask("amount", int, "How much?")


def either(one, other):
    def merged(flow):
        cases = flow.branch(flow.ask("usual", bool, "The usual?"))
        with cases.case(True):
            a = one(flow)
        with cases.case(False):
            b = other(flow)
        return cases.merge(*filter(lambda value: value is not None, (a, b)))

    return merged


def only_sometimes(flow):
    inner = flow.branch(flow.ask("sure", bool, "Sure?"))
    with inner.case(True):
        value = looked_up(flow)
    with inner.case(False):
        pass
    return value


@pytest.mark.parametrize(
    ("amount_from", "rule"),
    [
        (lambda flow: flow.step(first, flow.read(prices, keep=True)), "missing_lookup"),
        (
            lambda flow: flow.ask("amount", int, lambda p: f"{p}?", flow.read(prices)),
            "missing_lookup",
        ),
        (either(looked_up, typed), "missing_lookup"),
        (either(looked_up, lambda flow: None), "undefined_value"),
        (either(looked_up, only_sometimes), "undefined_value"),
    ],
)
def test_a_payload_is_made_from_a_fresh_lookup_in_every_case(amount_from, rule):
    paying(either(looked_up, looked_up)).build()
    assert rules_broken(paying(amount_from)) == [rule]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        (lambda flow: flow.ask("day", "Which day?", date), "as its question"),
        (lambda flow: flow.ask("day", "date", "Which day?"), "as its type"),
        (lambda flow: flow.ask("day", ["a", "b"], "Which day?"), "use a Literal"),
        (lambda flow: flow.ask("day", Workflow, "Which day?"), "pydantic can validate"),
        (lambda flow: flow.ask(date, date, "Which day?"), "as its name"),
        (lambda flow: flow.ask("day", date, None), "as its question"),
        (lambda flow: flow.choose("p", [1, 2], "Which?", option=option), "as its items"),
        (lambda flow: flow.choose("p", typed(flow), "Which?", option=option), "returns a list"),
        (lambda flow: flow.choose("p", flow.read(prices), "Which?", option="id"), "its option"),
        (lambda flow: flow.choose("p", flow.read(prices), 3, option=option), "its question"),
        (lambda flow: flow.choose("p", flow.read(prices), "?", option=option, none=None), "none"),
        (lambda flow: flow.choose("p", flow.read(prices), "?", option=option, limit=0), "limit"),
    ],
)
def test_a_wrong_argument_is_named(line, says):
    with pytest.raises(DefinitionError, match=says):
        line(Workflow("form"))


def misspelt(amount: int) -> int | Refusal:
    return amount or Refusal("zero", "Not zero.", AskAgain("amuont"))


def misnamed(amount: int) -> int | Refusal:
    return amount or Refusal("zero", "Not zero.", next=AskAgain(slot="price"))


@pytest.mark.parametrize("check", [misspelt, misnamed])
def test_asking_again_for_no_slot_is_a_fault(check):
    flow = Workflow("form")
    flow.reply(lambda amount: "OK", flow.step(check, typed(flow)))
    with pytest.raises(DefinitionError, match="Name 'amount' in AskAgain"):
        Assistant([flow], model=ScriptedRouter())


def test_an_empty_choice_asks_again_for_an_earlier_slot():
    flow = Workflow("form")
    none = Refusal("none", "None.", AskAgain("amount"))
    flow.choose("price", flow.read(prices), "Which?", option=option, none=none)
    flow.reply(lambda amount: "OK", typed(flow))
    assert rules_broken(flow) == ["slot"]


def test_a_literal_is_shown_as_written_unless_it_is_a_name(desk):
    flow = Workflow("form")
    flow.reply(lambda one: one, flow.ask("one", Literal["JFK", "iPad", "basic_economy"], "Which?"))
    desk.deploy(flow)
    assert desk.start("form").replies == ["Which?\n1. JFK\n2. iPad\n3. Basic economy"]


@pytest.mark.parametrize("given", ["12", 12])
def test_an_answer_outlives_a_deploy_that_makes_its_question_a_choice(db, given):
    def version(asks):
        flow, hints = Workflow("form"), SlotHints(identifier=True)
        if asks:
            price = flow.ask("price", Annotated[type(given), hints], "Which?")
        else:
            key = Annotated[str, hints]
            price = flow.choose("price", flow.read(prices), "Which?", option=option, key=key)
        flow.reply(lambda price, amount: f"{amount} at {price}", price, typed(flow))
        router = ScriptedRouter()
        router.on("sorry?", Repeat())
        return Assistant([flow], db=db, model=router)

    with version(asks=True) as assistant:
        user = Dialogue(assistant).starts("form", price=given)
    with version(asks=False) as user.assistant:
        user.says("sorry?").says("1").sees("1 at 12")
        user.says("1").sees("Nothing is waiting")
