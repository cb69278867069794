"""Schemathesis calls every operation in our own spec, with good input and bad."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from gatewright.server import create_app
from tests.server.support import SECRET, Caller, bearer, listening, ok

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
EXAMPLES = 8


@pytest.fixture
def address(client):
    with listening(create_app(client.assistant, secret=SECRET, rate_limit=0)) as found:
        yield found


def test_no_input_gets_a_server_error(client, ann, address):
    ids = [ann.ask_for_approval()["id"], ann.say("person")["pending"][0]["id"]]
    own = Caller(client, "lead").say("pay B-1 rent", "own")["waiting"]["id"]
    # Made-up ids alone would never get past a 404.
    real = {"id": [*ids, own], "conversation": ["own", "c1"], "workflow": ["pay"], "run": []}
    headers = bearer("lead", "supervisor")
    schema = schemathesis.openapi.from_dict(ok(client.get("/openapi.json")))
    statuses = set()

    def fuzz(operation):
        modes = [operation.as_strategy(mode) for mode in schemathesis.GenerationMode]

        @settings(
            max_examples=EXAMPLES,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of(modes), st.data())
        def call(case, data):
            for name, made_up in (case.path_parameters or {}).items():
                case.path_parameters[name] = data.draw(st.sampled_from([*real[name], made_up]))
            if "wait" in (case.query or {}):
                case.query["wait"] = data.draw(st.sampled_from([0.01, -1, 31, "nan"]))
            response = case.call(base_url=address, headers=headers)
            statuses.add(response.status_code)
            case.validate_response(response, checks=CHECKS)

        call()

    for operation in schema.get_all_operations():
        fuzz(operation.ok())
    assert {200, 403, 404, 422} <= statuses
