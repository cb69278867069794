"""Small workflows and situations for testing routers without an assistant."""

from typing import Literal

from pydantic import BaseModel

from gatewright import Workflow
from gatewright.routing import ActiveRun, Situation
from tests.support.bank import dispute_flow, pay_flow


class Place(BaseModel):
    city: str
    floor: int | None = None


def asking(name, slots=None, **described):
    flow = Workflow(name, **described)
    for slot, type in (slots or {}).items():
        flow.ask(slot, type, f"Which {slot}?")
    flow.reply("Done.")
    return flow.build()


def form(type):
    """A workflow with one slot, and the values that reach its last node."""
    taken = []

    def keep(value) -> str:
        taken.append(value)
        return "Noted."

    flow = Workflow("form", use_when="The user wants to book something.")
    flow.reply(keep, flow.ask("value", type, "What should I put down?"))
    return flow, taken


def move_to_texas(shop, order_id):
    order = shop.export(orders=[order_id])["orders"][order_id]
    shop.load({"orders": {order_id: order | {"address": order["address"] | AUSTIN}}})


AUSTIN = {"address1": "7 Pecan Lane", "city": "Austin", "state": "TX", "zip": "78701"}
PAY = pay_flow().build()
DISPUTE = dispute_flow().build()
VISIT = asking(
    "visit",
    {"guests": int, "place": Place, "time": Literal["morning", "evening"]},
    use_when="Booking a visit.",
    examples=["book a visit", "预约上门"],
)
SMALL = (PAY, DISPUTE, VISIT)
LARGE = (
    *(
        asking(f"report_{n}", {"year": int}, use_when=f"Printing ledger report {n}. " * 5)
        for n in range(200)
    ),
    *SMALL,
)
ASKING_GUESTS = ActiveRun(VISIT, "question", "guests")


def saying(message="pay B-1", workflows=SMALL, **context):
    return Situation(message, workflows, **context)
