"""Runs stopped in each way that only a long process can be, for the stored fixtures."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from pydantic import BaseModel

from gatewright import Workflow
from tests.support.bank import (
    Bank,
    Bill,
    Payment,
    describe_payment,
    look_up_bill,
    pay_bill,
    pay_flow,
    receipt,
)
from tests.support.desk import Desk
from tests.support.returns import GOOD, Shop, return_flow
from tests.support.warehouse import Warehouse, exchange_flow

STAFF = {"actor": "sue", "roles": ["supervisor"]}


@dataclass
class Backends(Bank, Shop, Warehouse):
    pass


class Reader(BaseModel):
    name: str
    born: date


def in_full(bill: Bill) -> Payment:
    return Payment(bill=bill.id, amount=bill.amount, note="in full")


def approved_flow(name, **options):
    flow = Workflow(name)
    draft = flow.step(in_full, flow.read(look_up_bill, flow.ask("bill", str, "Which bill?")))
    token = flow.approve(flow.confirm(draft, show=describe_payment), role="supervisor", **options)
    flow.reply(receipt, flow.write(pay_bill, token))
    return flow


def join_flow():
    flow = Workflow("join")
    flow.reply(lambda one: f"{one.name}, {one.born}", flow.ask("reader", Reader, "For whom?"))
    return flow


def person_flow():
    flow = Workflow("person")
    flow.hand_over()
    return flow


def open_desk(db):
    desk = Desk(db)
    desk.bank = Backends()
    for name in ("votes", "offer", "suspended", "retry"):
        desk.bank.bills[name] = Bill(id=name, amount=Decimal(400))
    approvals = [approved_flow("votes", count=2), approved_flow("offer", amend=["amount"])]
    others = [approved_flow("retry"), pay_flow(), return_flow(), exchange_flow(), join_flow()]
    desk.deploy(*approvals, *others, person_flow())
    return desk


def pause_each_process(db):
    desk = open_desk(db)
    assistant = desk.assistant

    def agree(conversation, workflow=None, **slots):
        desk.conversation = conversation
        desk.start(workflow or conversation, **slots)
        return desk.send("yes")

    agree("return", order="A")
    assistant.signal("parcel", "B", GOOD, event_id="unmatched")

    assistant.decide(agree("votes", bill="votes").pending[0].id, approve=True, **STAFF)

    request = agree("offer", bill="offer").pending[0]
    assistant.decide(request.id, approve=True, amend={"amount": "300"}, **STAFF)

    desk.bank.answers["charge"] = [TimeoutError()]
    agree("exchange", order="C")

    assistant.suspend("pay", actor="sue")
    agree("suspended", "pay", bill="suspended", note="rent")

    desk.conversation = "record"
    desk.start("join", reader={"name": "Ann"})

    desk.conversation = "floor"
    desk.start("votes", bill="B-1")
    handover = assistant.start("floor", "person", {}, user="ann").pending[0]
    assistant.answer(handover.id, "What happened?", close=False, **STAFF)

    request = agree("retry", bill="retry").pending[0]
    desk.bank.bills = None
    assistant.decide(request.id, approve=True, **STAFF)
    assistant.close()
