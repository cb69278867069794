"""An exchange of three writes, all or none, over a backend that does not deduplicate."""

from dataclasses import dataclass, field

from pydantic import BaseModel

from gatewright import Confirmed, Context, Refusal, Workflow, operation


class Exchange(BaseModel, frozen=True):
    order: str
    sku: str


class Hold(BaseModel, frozen=True):
    number: int


@dataclass
class Warehouse:
    """`answers` holds, by action, what to raise or refuse with before it works again."""

    done: list = field(default_factory=list)
    answers: dict = field(default_factory=dict)
    calls: list = field(default_factory=list)
    sku: str = "lamp"
    lookups: int = 0

    def act(self, action, context, result=None, *values):
        self.calls.append((action, context.key, *values))
        answer = self.answers[action].pop(0) if self.answers.get(action) else None
        if isinstance(answer, BaseException):
            raise answer
        if answer is None:
            self.done.append(action)
        return answer or result


def look_up(context: Context, order: str) -> Exchange:
    context.tools.lookups += 1
    return Exchange(order=order, sku=context.tools.sku)


def release(context: Context, yes: Confirmed[Exchange], hold: Hold) -> Refusal | None:
    return context.tools.act("release", context, None, yes.payload.order, hold)


def refund(context: Context, yes: Confirmed[Exchange], charge: str) -> Refusal | None:
    return context.tools.act("refund", context, None, charge)


def writes(idempotent=False):
    def declared(resource, undo=None):
        return operation(lookups=[look_up], resource=resource, idempotent=idempotent, undo=undo)

    @declared(lambda exchange: f"stock:{exchange.sku}", release)
    def reserve(context: Context, yes: Confirmed[Exchange]) -> Hold | Refusal:
        return context.tools.act("reserve", context, Hold(number=7))

    @declared(lambda exchange: f"order:{exchange.order}", refund)
    def charge(context: Context, yes: Confirmed[Exchange]) -> str | Refusal:
        return context.tools.act("charge", context, "CH-1")

    @declared(lambda exchange: f"order:{exchange.order}")
    def ship(context: Context, yes: Confirmed[Exchange], hold: Hold) -> str | Refusal:
        return context.tools.act("ship", context, f"PARCEL-{hold.number}", hold)

    return reserve, charge, ship


def agreed_to(flow):
    exchange = flow.read(look_up, flow.ask("order", str, "Which order?"))
    return flow.confirm(exchange, show=lambda exchange: f"Send a {exchange.sku}")


def exchange_flow(idempotent=False, charges=True):
    reserve, charge, ship = writes(idempotent)
    flow = Workflow("exchange")
    agreed = agreed_to(flow)
    with flow.all_or_none():
        hold = flow.write(reserve, agreed)
        if charges:
            flow.write(charge, agreed)
        parcel = flow.write(ship, agreed, hold)
    flow.reply(lambda parcel: f"Sent as {parcel}.", parcel)
    return flow
