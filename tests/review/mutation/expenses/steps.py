from datetime import timedelta
from typing import Annotated, Literal

from expenses.books import Books
from pydantic import BaseModel, Field

from gatewright import Approved, Confirmed, Context, Refusal, Text, label, operation

LIMIT = 50
Amount = Annotated[int, Field(gt=0, le=100, description="In whole dollars.")]
Kind = Literal["travel", "meals"]
HOW_MUCH = Text("How much was it?", zh="金额是多少？")


class Person(BaseModel, frozen=True):
    name: str
    team: str
    active: bool


class Claim(BaseModel, frozen=True):
    name: str
    amount: int
    kind: str


class Move(BaseModel, frozen=True):
    name: str
    old: str
    new: str


class Receipt(BaseModel):
    total: int


def look_up_person(context: Context[Books], name: str) -> Person:
    team, active = context.tools.person(name)
    return Person(name=name, team=team, active=active)


def check_active(person: Person) -> Person | Refusal:
    if not person.active:
        return Refusal("left", "They have left.")
    return person


def not_in(team):
    def check_team(person: Person) -> Person | Refusal:
        return Refusal("team", "Not for that team.") if person.team == team else person

    return check_team


def read_salary(context: Context[Books], person: Person) -> int:
    return context.tools.salary(person.name)


def draft_claim(person: Person, amount: int, kind: str) -> Claim | Refusal:
    if kind == "meals" and amount > 30:
        return Refusal("meals", "That is too much for a meal.")
    return Claim(name=person.name, amount=amount, kind=kind)


def describe_claim(claim: Claim) -> Text:
    card = Text("Pay {amount} to {name} for {kind}", zh="向 {name} 支付 {amount}（{kind}）")
    return card(amount=claim.amount, name=claim.name, kind=claim.kind)


@label("Over 50", zh="超过 50")
def is_large(claim: Claim) -> bool:
    return claim.amount > LIMIT


def no_higher(old: Claim, new: Claim) -> bool:
    return new.amount <= old.amount


@operation(lookups=[look_up_person], resource=lambda claim: claim.name, idempotent=False)
def pay_claim(context: Context[Books], approved: Approved[Claim]) -> None:
    context.tools.record("pay", approved.payload.name, approved.payload.amount)


@operation(
    lookups=[look_up_person], resource=None, idempotent=True, key_lifetime=timedelta(hours=6)
)
def book_trip(context: Context[Books], confirmed: Confirmed[Claim]) -> str:
    context.tools.record("book", confirmed.payload.name)
    return confirmed.payload.name


def as_spent(person: Person, receipt: Receipt) -> Claim:
    return Claim(name=person.name, amount=receipt.total, kind="travel")


@operation(lookups=[look_up_person], resource=None, idempotent=False)
def settle_trip(context: Context[Books], confirmed: Confirmed[Claim]) -> None:
    context.tools.record("settle", confirmed.payload.name, confirmed.payload.amount)


def draft_move(person: Person, team: str) -> Move:
    return Move(name=person.name, old=person.team, new=team)


def describe_move(move: Move) -> Text:
    card = Text("Move {name} from {old} to {new}", zh="将 {name} 从 {old} 调到 {new}")
    return card(name=move.name, old=move.old, new=move.new)


def rejoin(context: Context[Books], approved: Approved[Move], result: None) -> None:
    context.tools.record("rejoin", approved.payload.name)


@operation(lookups=[look_up_person], resource=None, idempotent=False, undo=rejoin)
def leave_team(context: Context[Books], approved: Approved[Move]) -> None:
    context.tools.record("leave", approved.payload.name)


@operation(lookups=[look_up_person], resource=None, idempotent=False)
def join_team(context: Context[Books], approved: Approved[Move]) -> Refusal | None:
    if approved.payload.new == "board":
        return Refusal("closed", "That team takes nobody.")
    context.tools.record("join", approved.payload.name, approved.payload.new)
    return None
