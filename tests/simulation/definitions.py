"""Generated workflows: what one version of a project's code is, and how a deploy changes it."""

from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal

from pydantic import BaseModel

from gatewright import Approved, Confirmed, Context, Refusal, TimedOut, Workflow, operation
from tests.simulation.backend import Effect
from tests.simulation.payloads import FIELDS, card_text, make, payload_type, terms_of

BLOCK = ("hold", "charge", "ship")
ROLES = ("supervisor", "auditor")
ESCALATION = (timedelta(days=1), "manager")
REMIND_AFTER, TIMEOUT = timedelta(days=7), timedelta(days=30)
REMINDER, LAPSED = "Please post {}.", "{} has lapsed."


class Parcel(BaseModel):
    deduction: int


class Payer(BaseModel):
    ref: str
    name: str


@dataclass(frozen=True)
class Approval:
    role: str
    over: int | None = None
    count: int = 1
    distinct: bool = False
    amend: bool = False
    escalates: bool = False

    def applies_to(self, amount):
        return self.over is None or Decimal(amount) > self.over


@dataclass(frozen=True)
class Definition:
    fields: tuple = ()
    fee: int | None = None
    approvals: tuple = ()
    write: str = "pay"
    idempotent: bool = True
    block: bool = False
    waits: bool = False
    proposed: bool = False
    removed: bool = False
    long_form: bool = False

    @property
    def operations(self):
        return (*(["label"] if self.waits else []), *(BLOCK if self.block else [self.write]))


def random_definition(random):
    proposed = random.random() < 0.1
    return Definition(
        fields=_random_fields(random),
        fee=random.choice([None, 1]),
        approvals=_random_approvals(random, proposed),
        idempotent=random.random() < 0.6,
        block=random.random() < 0.3,
        waits=not proposed and random.random() < 0.3,
        proposed=proposed,
        long_form=not proposed and random.random() < 0.15,
    )


def next_version(definition, random):
    """One edit, as a deploy would bring it."""
    edits = [
        {"fields": _random_fields(random)},
        {"fee": random.choice([None, 1, 2])},
        {"fee": (definition.fee or 0) + 1},
        {"approvals": _random_approvals(random, definition.proposed)},
        {"approvals": definition.approvals[: definition.proposed]},
        {"write": "pay" if definition.write == "credit" else "credit"},
        {"idempotent": not definition.idempotent},
        {"idempotent": True},
        random.choice([{"block": not definition.block}, {"removed": True}]),
    ]
    return replace(definition, **({"removed": False} | random.choice(edits)))


def _random_fields(random):
    # A type that can't be stored stops its run before the card, so those are kept rare.
    rare = ("excluded", "secret")
    return tuple(name for name in FIELDS if random.random() < (0.04 if name in rare else 0.35))


def _random_approvals(random, proposed):
    roles = random.sample(ROLES, random.choice([1, 1, 2] if proposed else [0, 0, 1, 1, 2]))
    return tuple(
        Approval(
            role,
            over=None if proposed else random.choice([None, 500, 500]),
            count=random.choice([1, 1, 1, 2]),
            distinct=position > 0 and random.random() < 0.5,
            amend=not proposed and len(roles) == 1 and random.random() < 0.3,
            escalates=random.random() < 0.2,
        )
        for position, role in enumerate(roles)
    )


def workflows_of(definition):
    other = Workflow("hours")
    other.reply("Nine to five.")
    return [other] if definition.removed else [other, _payment_flow(definition)]


def _payment_flow(definition):
    payment = payload_type(definition.fields, definition.fee)

    kind = Approved if definition.proposed else Confirmed

    def look_up(context: Context, id: str, ref: str) -> payment:
        draft = make(payment, ref, id, context.tools.bill(id))
        context.tools.drafts.append(terms_of(draft))
        return draft

    def describe(payload):
        return card_text({**terms_of(payload), "operations": ",".join(definition.operations)})

    def as_received(payload: payment, parcel: Parcel) -> payment:
        return payload.model_copy(update={"amount": payload.amount - parcel.deduction})

    def no_more_than_agreed(agreed, payload) -> bool:
        return payload.bill == agreed.bill and payload.amount <= agreed.amount

    def send(context, name, token):
        effect = Effect(context.key, context.user, name, terms_of(token.payload), definition)
        return context.tools.send(effect)

    def declare(name, undoable=False):
        def write(context: Context, token: kind[payment]) -> str | Refusal:
            return send(context, name, token)

        def undo(context: Context, token: kind[payment], result: str) -> str | Refusal:
            return send(context, f"undo_{name}", token)

        write.__name__, undo.__name__ = name, f"undo_{name}"
        rules = {"idempotent": definition.idempotent, **({"undo": undo} if undoable else {})}
        return operation(lookups=[look_up], resource=lambda payload: payload.bill, **rules)(write)

    def pay(token):
        if not definition.block:
            flow.write(declare(definition.write), token)
        else:
            with flow.all_or_none():
                for name in BLOCK:
                    flow.write(declare(name, undoable=name != BLOCK[-1]), token)
        flow.reply("Paid.")

    flow = Workflow("pay")
    bill = flow.ask("bill", str, "Which bill?")
    ref = _long_form(flow) if definition.long_form else flow.ask("ref", str, "Your reference?")
    draft = flow.read(look_up, bill, ref)
    token = (flow.propose if definition.proposed else flow.confirm)(draft, show=describe)
    for approval in definition.approvals:
        token = flow.approve(token, role=approval.role, **_settings(approval))
    if not definition.waits:
        pay(token)
        return flow
    receipt = flow.write(declare("label"), token)
    remind = (REMIND_AFTER, lambda key: REMINDER.format(key))
    arrival = flow.branch(flow.wait("parcel", Parcel, key=receipt, timeout=TIMEOUT, remind=remind))
    with arrival.case(TimedOut):
        flow.reply(lambda key: LAPSED.format(key), receipt)
    with arrival.case(Parcel) as parcel:
        final = flow.step(as_received, flow.read(look_up, bill, ref), parcel)
        pay(flow.covered(token, final, by=no_more_than_agreed))
    return flow


def _long_form(flow):
    """The reference, by way of a record, a value that leaves a branch and a read that varies."""

    def quote(context: Context, payer: Payer) -> int:
        return len(context.tools.drafts)

    def reference(payer: Payer, quoted: int | None) -> str:
        return f"{payer.ref}/{payer.name}/{quoted}"

    payer = flow.ask("payer", Payer, "Who pays?")
    cases = flow.branch(flow.ask("express", bool, "Is it urgent?"))
    with cases.case(True):
        quoted = flow.read(quote, payer, keep=True)
    with cases.case(False):
        flow.say("It will take a week.")
    return flow.step(reference, payer, cases.merge(quoted, None))


def _settings(approval):
    settings = {
        "when": approval.over and (lambda payload: approval.applies_to(payload.amount)),
        "count": approval.count > 1 and approval.count,
        "distinct": approval.distinct,
        "amend": approval.amend and ["amount"],
        "escalate": approval.escalates and ESCALATION,
    }
    return {name: value for name, value in settings.items() if value}
