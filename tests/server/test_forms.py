"""A form over HTTP."""

from tests.server.support import Caller, ok, refusal


def test_a_form_fills_its_users_run_and_confirms_nothing(client, ann, bank):
    asked = ok(ann.post("conversations/c1/runs", workflow="pay"))["waiting"]
    form = {"slots": {asked["fields"][0]["name"]: "B-2"}, "reply_to": asked["id"]}
    stranger = Caller(client, "bob")
    assert refusal(stranger.post("conversations/c1/slots", **form)) == (403, "not_allowed")

    ok(ann.post("conversations/c1/slots", **form))
    card = ok(ann.post("conversations/c1/slots", slots={"note": "Rent"}))["waiting"]
    assert (card["kind"], card["fields"][0]["value"]) == ("confirmation", "B-2")
    assert refusal(ann.post("conversations/c1/slots", **form)) == (409, "request_closed")
    assert refusal(ann.post("conversations/c1/slots", slots={"yes": 1})) == (422, "invalid_input")
    assert bank.payments == []
