"""A long form through each real SDK, against the loopback provider."""

import json

from gatewright import Assistant
from gatewright.testing import Dialogue
from tests.forms.airline import Airline, flow
from tests.forms.test_booking import ANN, ONE_WAY, OUT
from tests.support.provider import Says, call


def test_a_model_gives_what_it_has_and_sees_what_is_asked(provider, router, tmp_path):
    provider.script(
        Says(call("book_trip", **ONE_WAY, passengers=[ANN, {"name": "Bob Lee"}], bags=[2])),
        Says(call("set_slot", slot="passengers", value=[{}, {"born": "1985-05-06"}])),
        Says(call("set_slot", slot="bags", value=[1])),
    )
    airline = Airline([OUT])
    with Assistant([flow], tools=airline, db=tmp_path / "state.db", model=router) as assistant:
        user = Dialogue(assistant).says(
            "One way, JFK to LAX on GW1 on 2031-03-01: Ann Lee, 1990-01-02, 2 bags, and Bob Lee"
        )
        # A yes/no question is asked even if the model has given an answer ahead of it.
        user.is_asked("round_trip").says("no")
        user.sees("Passenger 2, Date of birth?").says("five years before her, on May 6th")
        user.sees("bags for Bob Lee").says("wait, Ann can manage with a single one")
        user.sees("bags for Bob Lee").says("0").fills(methods=["visa"], amount=[271]).confirms()
    assert airline.bookings[0].bags == [1, 0]
    _, second, third = (json.dumps(one.body).replace('\\"', '"') for one in provider.requests)
    assert '"asks_field":"1.born"' in second
    assert '"asks_item":2' in third and '"bags":[2,null]' in third
