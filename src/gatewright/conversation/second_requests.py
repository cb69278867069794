"""A request for the workflow in front may correct its run, or come on top of it. Ask which."""

from collections.abc import Mapping
from typing import Any

from gatewright.conversation import prompts
from gatewright.conversation.state import SecondRequest
from gatewright.conversation.turn_context import TurnContext
from gatewright.language.builtin import TEXTS
from gatewright.language.filler import Question
from gatewright.language.options import read_option
from gatewright.language.text import Text
from gatewright.routing.grounding import texts_in
from gatewright.runtime.questions import numbered
from gatewright.runtime.run import Run
from gatewright.types import Choice

_LONGEST_QUOTE = 120
_WORDS = {
    "instead": ("instead", "replace it", "only that one", "改成", "换成", "替换", "改成这个"),
    "both": ("both", "as well", "too", "also", "都要", "两个都要", "都办", "也要"),
}


def ask(turn: TurnContext, run: Run, slots: Mapping[str, Any], said: str) -> None:
    words = " ".join(", ".join(texts_in(slots)).split())[:_LONGEST_QUOTE]
    choices = [Choice(key=key, label=turn.wording.render(TEXTS[f"second.{key}"])) for key in _WORDS]
    question = TEXTS["second.which"](words=words, title=prompts.title_of(turn, run))
    prompts.ask(turn, "second", Text.join([question, *numbered(choices)]), choices, said)
    assert turn.state.prompt is not None
    turn.state.prompt.second = SecondRequest(run=run.id, workflow=run.workflow, slots=dict(slots))


def named_in(text: str) -> list[str]:
    """The answer that the whole message names. A model would only call the workflow once more."""
    key = read_option(text, _WORDS, Question("", None))
    return [key] if key else []
