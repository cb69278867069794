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
