import pytest

from gatewright.errors import InvalidInput
from gatewright.routing import Clarify, ModelCall, Routing, Start
from gatewright.routing.evaluation import LabelledMessage, evaluate, read_labelled
from tests.routing.samples import SMALL

CLEAN = 'text,intent,slots.bill\n"pay B-1, please",pay,B-1\n你好,out_of_scope,\n'
ROWS = [("pay B-1, please", "pay", {"bill": "B-1"}), ("你好", "out_of_scope", {})]


def read(tmp_path, content, name="rows.csv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [(row.text, row.intent, row.slots) for row in read_labelled(tmp_path / name)]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "sep=;\nText; INTENT ;Slots.Bill\npay B-1, please;Pay;B-1\n;;\n\n你好;out_of_scope\n",
        "Labelled, May\t\t\n\nintent\tnote\ttext\tslots\n"
        'pay\tx\tpay B-1, please\t"{""bill"": ""B-1""}"\nout_of_scope\t\t你好\t\n',
        '\ufeff{"Text": "pay B-1, please", "intent": "pay", "slots": {"bill": "B-1"}}\r\n\r\n'
        '{"text": "你好", "intent": "out_of_scope", "slots": null}',
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    assert read(tmp_path, content) == ROWS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no messages"),
        ("text,intent\n", "no messages"),
        ("message,label\nhi,pay\n", "columns text and intent"),
        ("text,intent\nhi, there,pay\n", "line 2: it has more cells"),
        ('text,intent\n"two\nlines",pay\n"hi,pay\nho,pay\n', "line 4: its quotes"),
        ("text,intent\nhi,\n", "line 2: it has no intent"),
        ("text,intent,Intent\nhi,pay,visit\n", "two columns are named intent"),
        ("text,intent,slots\nhi,pay,bill=1\n", "JSON object"),
        ('{"text": "hi", "intent": "pay"}\n{"text": ', "line 2: this is not a JSON object"),
        ('{"text": "hi", "intent": ["pay"]}', "one piece of text"),
        (CLEAN.encode("gbk"), "UTF-8"),
        (CLEAN.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_gets_its_cause(tmp_path, content, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(tmp_path, content)


def test_a_json_array_is_named_as_the_cause(tmp_path):
    with pytest.raises(InvalidInput, match="JSON array"):
        read(tmp_path, '[{"text": "hi", "intent": "pay"}]', "rows.json")


def test_one_source_typed_in_two_ways_is_one_source(tmp_path):
    (tmp_path / "rows.csv").write_text("text,intent,source\nhi,pay,chat\nho,pay,Chat.\n")
    assert {row.source for row in read_labelled(tmp_path / "rows.csv")} == {"chat"}


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InvalidInput, match=r"absent\.csv"):
        read_labelled(tmp_path / "absent.csv")


class Canned:
    def __init__(self, **answers):
        self.answers = answers

    def route(self, situation):
        commands = self.answers[situation.message]
        calls = [ModelCall("canned", 0, input_tokens=100, output_tokens=10)]
        return Routing(commands or (), calls, unavailable=commands is None)


def row(text, intent, source=None, **slots):
    return LabelledMessage(text=text, intent=intent, source=source, slots=slots, line=7)


def test_the_score_counts_intents_slots_sources_and_costs():
    router = Canned(
        a=[Start("pay", {"bill": "b-1", "note": "rent"})],
        b=[Start("visit", {"guests": 3})],
        c=[Clarify()],
        d=[Start("pay")],
        e=None,
        f=[Start("visit"), Start("pay")],
    )
    rows = [
        row("a", "pay", "web", bill="B-1", note="water"),
        row("b", "Visit", "web", guests="3"),
        row("c", "Out of scope", "app"),
        row("d", "out_of_scope", "app"),
        row("e", "out_of_scope", "app"),
        row("f", "visit", "app"),
    ]
    seen = []
    score = evaluate(router, SMALL, rows, name="canned", on_row=seen.append)
    assert seen == rows
    assert (score.intent_accuracy, score.slot_accuracy) == (3 / 6, 2 / 3)
    assert {name: tally.accuracy for name, tally in score.sources.items()} == {
        "web": 1,
        "app": 0.25,
    }
    assert [(c.expected, c.predicted, c.example) for c in score.confusions] == [
        ("out_of_scope", "pay", "d"),
        ("out_of_scope", "(unavailable)", "e"),
        ("visit", "pay+visit", "f"),
    ]
    assert (score.out_of_scope_writes, score.unavailable) == (1 / 3, 1)
    assert (score.calls, score.input_tokens, score.output_tokens) == (6, 600, 60)


def test_a_workflow_counts_as_out_of_scope_only_when_named():
    router, rows = Canned(a=[Start("visit")]), [row("a", "out_of_scope")]
    assert evaluate(router, SMALL, rows, name="x").intent_accuracy == 0
    assert evaluate(router, SMALL, rows, name="x", also_out_of_scope=["visit"]).intent_accuracy == 1


@pytest.mark.parametrize("bad", [row("b", "paay"), row("b", "pay", invoice="1")])
def test_an_unknown_label_stops_the_run_before_any_call(bad):
    with pytest.raises(InvalidInput, match=r"Line 7: .* is unknown\. Use one of"):
        evaluate(Canned(), SMALL, [row("a", "pay"), bad], name="x")
