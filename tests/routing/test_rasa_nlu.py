import pytest

from gatewright.errors import InvalidInput
from gatewright.routing import Routing, Start
from gatewright.routing.evaluation import evaluate, read_labelled
from tests.routing.samples import SMALL

NLU = """\
version: "3.1"
nlu:
- intent: pay
  examples: |
    - pay [B-1](bill), please
    - settle [the first]{"entity": "bill", "value": "B-1"} on [Monday](day)
- synonym: B-1
  examples: |
    - the first
- intent: no
  examples:
  - text: |
      不用了
    metadata: {sentiment: neutral}
- intent: nlu_fallback
  examples: |
    - what: is [this]
"""


def read(tmp_path, content):
    (tmp_path / "nlu.yml").write_bytes(content.encode())
    return read_labelled(tmp_path / "nlu.yml")


@pytest.mark.parametrize("content", [NLU, "\ufeff" + NLU.replace("\n", "\r\n")])
def test_examples_become_rows_without_their_markup(tmp_path, content):
    assert [(r.line, r.text, r.intent, r.entities) for r in read(tmp_path, content)] == [
        (5, "pay B-1, please", "pay", {"bill": "B-1"}),
        (6, "settle the first on Monday", "pay", {"bill": "B-1", "day": "Monday"}),
        (12, "不用了", "no", {}),
        (17, "what: is [this]", "out_of_scope", {}),
    ]


def test_an_intent_that_is_no_workflow_must_be_declared_out_of_scope(tmp_path):
    class PaysB1:
        def route(self, situation):
            return Routing([Start("pay", {"bill": "B-1"})] if "B-1" in situation.message else [])

    rows = read(tmp_path, NLU)
    with pytest.raises(InvalidInput, match=r"Line 12: .*'no'.*--out-of-scope"):
        evaluate(PaysB1(), SMALL, rows, name="x")
    score = evaluate(PaysB1(), SMALL, rows, name="x", also_out_of_scope=["no"])
    assert (score.intent_accuracy, score.slot_accuracy) == (0.75, 0.5)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("stories: []", "no messages"),
        ("nlu:\n- intent: a\n\texamples: x", "line 3: this is not YAML"),
        ("nlu: " + "[" * 5000, "not YAML"),
        ("nlu: pay", "list of intents"),
        ("nlu:\n- examples: hi", "line 2: this names no intent"),
        ("nlu:\n- intent: a", "examples"),
        ("nlu:\n- intent: a\n  examples: |\n    - hi\n    ho", "line 5: an example must begin"),
        ("nlu:\n- intent: a\n  examples: |\n    - [hi]{entity}", "line 4: an entity"),
        ("nlu:\n- &a {intent: a, examples: [hi]}\n- *a", "alias"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_gets_its_cause(tmp_path, content, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(tmp_path, content)
