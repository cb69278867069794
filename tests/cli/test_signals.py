"""`signal` and `unmatched`, on a project whose run waits."""

from typer.testing import CliRunner

from gatewright import Assistant
from gatewright.cli import app, options
from gatewright.testing import ScriptedRouter
from tests.support.returns import watch_flow


def test_an_event_is_sent_and_a_second_one_is_listed(tmp_path, monkeypatch):
    def build(*_):
        return Assistant([watch_flow()], db=tmp_path / "s.db", model=ScriptedRouter())

    def run(*arguments):
        result = CliRunner().invoke(app, arguments)
        return result.output + str(result.exception or "")

    monkeypatch.setattr(options, "build_assistant", build)
    with build() as assistant:
        assistant.start("c", "watch", {"order": "A"}, user="ann")
    assert "not JSON" in run("signal", "parcel", "A", "condition=good")
    assert "condition: Field required" in run("signal", "parcel", "A")
    assert "It came, and is good." in run("signal", "parcel", "A", '{"condition": "good"}')
    assert "No event is unmatched" in run("unmatched")
    for _ in range(2):
        assert "No run moved" in run("signal", "parcel", "A", '{"condition": "damaged"}')
    listed = run("unmatched", "--limit", "1")
    assert '{"condition": "damaged"}' in listed and "--after 2" in listed
