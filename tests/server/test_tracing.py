"""Turns, model calls and nodes are spans, and none of them holds what was typed."""

import pytest
from fastapi.testclient import TestClient
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from gatewright.server import create_app
from tests.server.support import SECRET, Caller, bank_assistant, ok, on_sqlite
from tests.support.provider import Provider, Says, call


@pytest.fixture
def spans(monkeypatch):
    exporter, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    # The public setter works once a process.
    monkeypatch.setattr(trace, "_TRACER_PROVIDER", provider)
    return exporter.get_finished_spans


def named(spans, name):
    return [span for span in spans() if span.name == f"gatewright.{name}"]


def test_a_turn_holds_its_model_call_and_nodes_within_the_callers_trace(spans, tmp_path, bank):
    with Provider() as provider:
        provider.script(Says(call("pay", bill="B-1", note="my secret")))
        model = provider.router("anthropic")
        with (
            bank_assistant(tmp_path / "state.db", bank, model=model) as assistant,
            TestClient(create_app(assistant, secret=SECRET)) as client,
        ):
            ann = Caller(client, "ann")
            ann.headers["traceparent"] = f"00-{7:032x}-{8:016x}-01"
            ok(ann.decide(ann.say("pay B-1, note my secret")["waiting"]))

    (sent, decided), (model_call,) = named(spans, "turn"), named(spans, "model_call")
    nodes = {span.attributes["gatewright.kind"]: span for span in named(spans, "node")}
    assert model_call.parent.span_id == sent.context.span_id
    assert nodes["write"].parent.span_id == decided.context.span_id
    assert sent.context.trace_id == 7 and sent.attributes["gatewright.conversation"] == "c1"
    assert all(span.status.is_ok for span in spans())
    assert not any("my secret" in span.to_json() for span in spans())


@on_sqlite
def test_a_failing_node_is_marked_by_the_errors_type_alone(spans, ann, bank):
    class Down(dict):
        def get(self, *_):
            raise ConnectionError("while reading my secret")

    bank.bills = Down()
    ann.say("pay B-1 rent")

    (failed,) = (span for span in named(spans, "node") if not span.status.is_ok)
    assert failed.attributes["error.type"] == "ConnectionError"
    assert not any("my secret" in span.to_json() for span in spans())
