"""The booking form, from its first question to the airline's records."""

from datetime import date

import pytest

from gatewright import Assistant
from gatewright.errors import InvalidInput
from gatewright.routing import Cancel, SetSlot, Start
from gatewright.testing import Clock, Dialogue, ScriptedRouter
from tests.forms.airline import Airline, Flight, Passenger, Route, flow

OUT = Flight("GW1", Route("JFK", "LAX"), date(2031, 3, 1), 100)
LATE = Flight("GW3", Route("JFK", "LAX"), date(2031, 3, 1), 80)
BACK = Flight("GW2", Route("LAX", "JFK"), date(2031, 3, 8), 120)
ANN, BOB = {"name": "Ann Lee", "born": "1990-01-02"}, {"name": "Bob Lee", "born": "1985-05-06"}
TRIP = {"origin": "JFK", "destination": "LAX", "out_day": "2031-03-01", "out_flight": "GW1"}
ONE_WAY = TRIP | {"round_trip": False}
PARTY = ONE_WAY | {"passengers": [ANN, BOB]}
WHOLE = PARTY | {"bags": [1, 0], "methods": ["visa"], "amount": [271]}


@pytest.fixture
def airline():
    return Airline([OUT, LATE, BACK])


@pytest.fixture
def router():
    return ScriptedRouter()


@pytest.fixture
def user(db, airline, router):
    with Assistant([flow], tools=airline, db=db, model=router, clock=Clock()) as assistant:
        yield Dialogue(assistant)


def test_a_round_trip_for_two_is_booked_with_no_model(db, airline):
    with Assistant([flow], tools=airline, db=db, model="embedded") as assistant:
        user = Dialogue(assistant).starts("book_trip").sees("1. JFK").says("JFK").says("lax")
        user.sees("On which day from JFK to LAX?").says("2 March 2031")
        user.sees("Nothing flies that day.", "from JFK to LAX")
        assert [(one.code, one.field) for one in user.turn.refusals] == [("no_flights", "out_day")]
        user.says("1 March 2031").sees("Which of the 2 flights on Mar 1, 2031?").says("1")
        user.says("yes").sees("On which day from LAX to JFK?").says("2031-03-08")
        user.sees("Who is flying?", "How many").says("six").sees("at most 5").says("2")
        user.sees("Passenger 1, Full name?").says("Ann Lee")
        user.sees("Passenger 1, Date of birth?").says("1890-01-02").sees("too long ago")
        user.says("2 January 1990").says("Bob Lee").says("6 May 1985")
        user.sees("How many bags for Ann Lee?").says("2").sees("for Bob Lee").says("no")
        user.sees("How will you pay $561?").says("1 and 2").sees("on the visa").says("500")
        user.says("60").sees("That makes $560").says("500").says("61").says("yes").sees("Booked.")
    [booking] = airline.bookings
    assert (booking.flights, booking.bags) == ([OUT, BACK], [2, 0])
    assert booking.passengers == [Passenger(**ANN), Passenger(**BOB)]
    assert booking.payments == {"visa": 500, "voucher": 61}


def test_a_leg_that_a_correction_drops_is_not_booked(user, airline):
    back = {"round_trip": True, "back_day": "2031-03-08", "amount": [511]}
    user.starts("book_trip", **WHOLE | back).sees("GW2").fills(round_trip=False, amount=[271])
    assert "back_day" not in [field.name for field in user.turn.waiting.fields]
    user.confirms()
    assert airline.bookings[0].flights == [OUT]


def test_a_kept_quote_stands_until_its_arguments_change(user, airline):
    user.starts("book_trip", **WHOLE).sees("Insurance: $21").fills(bags=[2], amount=[321])
    user.sees("Insurance: $21").fills(passengers=[ANN], amount=[212]).sees("Insurance: $12")
    user.confirms()
    assert (airline.quotes, airline.bookings[0].insurance) == (2, 12)


def test_a_models_passengers_are_kept_and_only_the_gap_is_asked(user, router, airline):
    router.on("go", Start("book_trip", WHOLE | {"passengers": [ANN, {"name": "Bob Lee"}]}))
    user.says("go").is_asked("passengers").sees("Passenger 2, Date of birth?")
    assert user.turn.waiting.fields[0].value[1] == {"name": "Bob Lee"}

    router.on("he is vegan", SetSlot("passengers", [None, {"meal": "vegan", "born": "1785-05-06"}]))
    user.says("he is vegan").sees("Passenger 2, Date of birth: That is too long ago.")
    assert user.turn.refusals[0].field == "passengers.1.born"
    assert router.situations[-1].runs[0].slot == "passengers.1.born"

    router.on("in May of 85, on the 6th", SetSlot("passengers", "1985-05-06"))
    user.says("in May of 85, on the 6th").confirms()
    assert airline.bookings[0].passengers == [Passenger(**ANN), Passenger(**BOB, meal="vegan")]


def test_passengers_are_added_corrected_and_removed_at_the_card(user, router):
    router.on("add Cy", SetSlot("passengers", [{"name": "Cy"}], mode="add"))
    router.on("not Bob", SetSlot("passengers", [{"name": "Bob Lee"}], mode="remove"))
    router.on("Ann is vegan", SetSlot("passengers", [{"meal": "vegan"}]))
    user.starts("book_trip", **WHOLE).says("add Cy").sees("Passenger 3, Date of birth?")
    user.says("2020-02-03").sees("bags for Cy").says("3").says("not Bob").says("Ann is vegan")
    user.fills(amount=[424]).sees("Ann Lee, 1990-01-02, vegan, 1 bags\nCy, 2020-02-03, standard, 3")


def test_a_node_asks_again_for_one_field_and_the_rest_stay(user, airline):
    user.starts("book_trip", **WHOLE | {"passengers": [ANN, BOB | {"name": "Ann Lee"}]})
    user.sees("I have that name already.", "Passenger 2, Full name?")
    user.fills(passengers=[None, {"name": "Bob Lee"}]).confirms()
    assert airline.bookings[0].passengers == [Passenger(**ANN), Passenger(**BOB)]


def test_a_host_may_leave_a_field_out_but_not_give_a_bad_one(user):
    user.starts("book_trip", **ONE_WAY, passengers=[{"name": "Cy"}]).sees("Date of birth?")
    with pytest.raises(InvalidInput, match=r"0\.born: That is too long ago\.$"):
        user.starts("book_trip", passengers=[ANN | {"born": "1790-01-02"}])


def test_a_field_is_asked_in_the_users_language(user):
    user.assistant.start(user.conversation, "book_trip", ONE_WAY, user=user.user, language="zh")
    user.says("两个人").sees("乘客 1", "姓名？")


def test_a_value_that_breaks_a_rule_gets_its_reason_at_the_start(user, router):
    router.on("go", Start("book_trip", PARTY | {"bags": [9, 1]}))
    user.says("go").sees("Bags: It must be at most 3.").is_asked("bags")


def test_a_correction_lands_on_its_own_item(user, router, airline):
    router.on("Ann has three", SetSlot("bags", [3]))
    user.starts("book_trip", **PARTY).says("1").says("Ann has three").sees("bags for Bob Lee")
    [run] = router.situations[-1].runs
    assert (run.answers["bags"], run.item) == ([1, None], 2)
    user.says("2").fills(methods=["visa"], amount=[471]).confirms()
    assert airline.bookings[0].bags == [3, 2]


def test_a_correction_that_names_no_item_is_asked_about_each(user, router):
    router.on("make it two", SetSlot("bags", 2))
    user.starts("book_trip", **WHOLE).says("make it two").sees("which one", "bags for Ann Lee")


def test_a_short_list_leaves_the_rest_and_a_long_one_is_refused(user):
    user.starts("book_trip", **PARTY, bags=[2]).sees("bags for Bob Lee")
    user.fills(bags=[1, 1, 1]).sees("3 answers for 2 items", "bags for Bob Lee")


def test_a_run_with_several_answers_is_dropped_only_after_asking(user, router):
    router.on("leave it all", Cancel())
    user.starts("book_trip", **ONE_WAY).says("2").says("never mind").sees("Shall we go on")
    user.says("yes").sees("Passenger 1, Full name?")
    user.says("leave it all").sees("Shall we go on").says("no").sees("dropped")
    assert [one.outcome for one in user.turn.ended] == ["cancelled"]

    user.starts("book_trip", origin="JFK").says("no").sees("dropped")


def test_a_long_form_is_not_given_up_on(user):
    user.starts("book_trip", **PARTY)
    for _ in range(4):
        user.says("7").sees("at most 3")
    user.sees("Shall we go on").says("1").sees("bags for Bob Lee")
