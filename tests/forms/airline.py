"""A long form: a search, one or two legs, passengers, bags, payments."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field, field_validator

from gatewright import (
    AskAgain,
    Confirmed,
    Context,
    Option,
    Refusal,
    Text,
    Value,
    Workflow,
    label,
    operation,
)

Airport = Literal["JFK", "LAX", "SFO"]
BAG_PRICE = 50


@dataclass(frozen=True)
class Route:
    origin: str
    destination: str


@dataclass(frozen=True)
class Flight:
    number: str
    route: Route
    day: date
    price: int


@label("Passenger", zh="乘客")
class Passenger(BaseModel):
    name: Annotated[str, Text("Full name", zh="姓名")]
    born: Annotated[date, Text("Date of birth", zh="出生日期")]
    meal: Literal["standard", "vegan"] = "standard"

    @field_validator("born")
    @classmethod
    def _is_alive(cls, born: date) -> date:
        if born.year < 1900:
            raise ValueError(Text("That is too long ago.", zh="这个日期太早了。"))
        return born


Party = Annotated[list[Passenger], Field(min_length=1, max_length=5)]
Bags = Annotated[int, Field(ge=0, le=3)]


@dataclass(frozen=True)
class Booking:
    flights: list[Flight]
    passengers: list[Passenger]
    bags: list[int]
    insurance: int
    payments: dict[str, int]


@dataclass
class Airline:
    flights: list[Flight]
    wallet: list[str] = field(default_factory=lambda: ["visa", "voucher"])
    quotes: int = 0
    bookings: list[Booking] = field(default_factory=list)


def route_between(origin: str, destination: str) -> Route | Refusal:
    if origin == destination:
        return Refusal("same_airport", "You are there already.", AskAgain("destination"))
    return Route(origin, destination)


def way_back(route: Route) -> Route:
    return Route(route.destination, route.origin)


def which_day(route: Route) -> str:
    return f"On which day from {route.origin} to {route.destination}?"


def search(context: Context[Airline], route: Route, day: date) -> list[Flight]:
    return [one for one in context.tools.flights if (one.route, one.day) == (route, day)]


def which_flight(flights: Sequence[Flight], day: date) -> Text:
    return Text("Which of the {count} flights on {day}?")(count=len(flights), day=day)


def flight_option(flight: Flight) -> Option:
    return Option(flight.number, f"{flight.number}, ${flight.price}")


def check_names(passengers: list[Passenger]) -> list[Passenger] | Refusal:
    for at, passenger in enumerate(passengers):
        if passenger.name in [other.name for other in passengers[:at]]:
            return Refusal("twice", "I have that name already.", AskAgain(f"passengers.{at}.name"))
    return passengers


def how_many_bags(passenger: Passenger) -> str:
    return f"How many bags for {passenger.name}?"


def quote_insurance(context: Context[Airline], passengers: list[Passenger]) -> int:
    """Never the same twice."""
    context.tools.quotes += 1
    return 10 * len(passengers) + context.tools.quotes


def total_of(
    out: Flight, back: Flight | None, passengers: list[Passenger], bags: list[int], insurance: int
) -> int:
    fare = out.price + (back.price if back else 0)
    return fare * len(passengers) + BAG_PRICE * sum(bags) + insurance


def wallet(context: Context[Airline]) -> list[str]:
    return context.tools.wallet


def method_option(method: str) -> Option:
    return Option(method, method.title())


def how_to_pay(methods: Sequence[str], total: int) -> str:
    return f"How will you pay ${total}?"


def how_much(method: str) -> str:
    return f"How much on the {method}?"


def draft(
    out: Flight,
    back: Flight | None,
    passengers: list[Passenger],
    bags: list[int],
    insurance: int,
    total: int,
    methods: list[str],
    amounts: list[int],
) -> Booking | Refusal:
    if sum(amounts) != total:
        return Refusal("uneven", f"That makes ${sum(amounts)}, not ${total}.", AskAgain("amount"))
    flights = [out, back] if back else [out]
    return Booking(flights, passengers, bags, insurance, dict(zip(methods, amounts, strict=True)))


def describe(booking: Booking) -> Text:
    people = zip(booking.passengers, booking.bags, strict=True)
    return Text.join(
        [
            *(f"{flight.number} on {flight.day}" for flight in booking.flights),
            *(f"{one.name}, {one.born}, {one.meal}, {bags} bags" for one, bags in people),
            f"Insurance: ${booking.insurance}",
            *(f"${amount} on the {method}" for method, amount in booking.payments.items()),
        ]
    )


@operation(lookups=[search], resource=None, idempotent=False)
def book(context: Context[Airline], confirmed: Confirmed[Booking]) -> None:
    context.tools.bookings.append(confirmed.payload)


def pick_flight(flow: Workflow, leg: str, route: Value[Route]) -> Value[Flight]:
    day = flow.ask(f"{leg}_day", date, which_day, route)
    none = Refusal("no_flights", "Nothing flies that day.", AskAgain(f"{leg}_day"))
    flights = flow.read(search, route, day)
    return flow.choose(f"{leg}_flight", flights, which_flight, day, option=flight_option, none=none)


def ask_bags(flow: Workflow, passenger: Value[Passenger]) -> Value[int]:
    return flow.ask("bags", Bags, how_many_bags, passenger)


def ask_amount(flow: Workflow, method: Value[str]) -> Value[int]:
    return flow.ask("amount", Annotated[int, Field(gt=0)], how_much, method)


flow = Workflow("book_trip", use_when="The user wants to fly.", examples=["book a flight"])
origin = flow.ask("origin", Airport, "From where?")
route = flow.step(route_between, origin, flow.ask("destination", Airport, "To where?"))
out = pick_flight(flow, "out", route)

trip = flow.branch(flow.ask("round_trip", bool, "Are you flying back?"))
with trip.case(True):
    home = pick_flight(flow, "back", flow.step(way_back, route))
with trip.case(False):
    pass
back = trip.merge(home, None)

party = flow.ask("passengers", Party, Text("Who is flying?", zh="请问乘客是谁？"))
passengers = flow.step(check_names, party)
bags = flow.for_each(passengers, ask_bags, key=lambda passenger: passenger.name)
insurance = flow.read(quote_insurance, passengers, keep=True)
total = flow.step(total_of, out, back, passengers, bags, insurance)
methods = flow.choose_many("methods", flow.read(wallet), how_to_pay, total, option=method_option)
amounts = flow.for_each(methods, ask_amount)
booking = flow.step(draft, out, back, passengers, bags, insurance, total, methods, amounts)
flow.write(book, flow.confirm(booking, show=describe))
flow.reply("Booked.")
