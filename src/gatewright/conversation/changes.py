"""At a card, ask which of its answers the user wants to change, and ask that one again."""

import re
from collections.abc import Iterator, Mapping, Sequence

from gatewright.conversation import prompts, scheduler
from gatewright.conversation.run_host import execution_of
from gatewright.conversation.turn_context import TurnContext
from gatewright.language.builtin import TEXTS
from gatewright.language.script import fold
from gatewright.language.text import Text
from gatewright.runtime.answers import clear
from gatewright.runtime.questions import numbered
from gatewright.runtime.reasons import place_of
from gatewright.runtime.records import blanked
from gatewright.runtime.run import Run, item_in, name_in
from gatewright.types import Choice, FormField

_LONGEST_ANSWER = 80
_FIRST_SENTENCE = re.compile(r".*?[?？]|.*")
_NAMED_FIELD = re.compile(
    r"(?:(?:i want to |please )?change )?(?:the |my )?(?:我?要?修?改一?下?)?"
    r"(?P<name>[a-z][a-z ]{2,30}?|[\u3400-\u9fff]{2,8}?)(?:,? please|吧)?[.。]?"
)


def ask_what_to_change(turn: TurnContext, run: Run) -> None:
    # If the language has just changed, this puts the card's fields into the new one.
    scheduler.advance(turn)
    if turn.state.front_run is not run or not run.pause or run.pause.request.kind != "confirmation":
        return
    if not (fields := _editable(run)):
        prompts.remind(turn, run)
        return
    offered = (one for field in fields for one in (field, *_records(turn, run, field)))
    choices = [Choice(key=field.name, label=_label(turn, field)) for field in offered]
    prompts.ask(turn, "change", Text.join([TEXTS["change.what"], *numbered(choices)]), choices)


def fields_named(run: Run | None, text: str) -> list[str]:
    """The answers to the one slot that "the reason" or 改地址 names, or whose question it does."""
    if run is None or not (said := _NAMED_FIELD.fullmatch(fold(text))):
        return []
    word = re.compile(rf"(?<![a-z]){said['name']}s?(?![a-z])")
    fields = _editable(run)
    named = [f.name for f in fields if word.search(name_in(f.name).replace("_", " "))]
    named = named or [f.name for f in fields if word.search(fold(_question(f)))]
    return named if len({*map(name_in, named)}) == 1 else []


def ask_again(turn: TurnContext, names: Sequence[str]) -> None:
    if (run := turn.state.front_run) is None or run.workflow not in turn.services.tables:
        return
    execution = execution_of(turn, run)
    for field in _editable(run):
        records = [at for at, one in enumerate(_records(turn, run, field)) if one.name in names]
        if field.name not in names and not records:
            continue
        slot = execution.table.slots[name_in(field.name)]
        clear(execution, slot, item_in(field.name))
        if field.name not in names:
            draft = field.value
            for position in records:
                draft = blanked(draft, (position,))
            run.dialogue.drafts[field.name] = draft
        elif slot.form != "value":
            # Or the opening message, or a sole option, would pick again unasked.
            run.dialogue.narrowed[field.name] = []
        elif slot.hints.amend:
            run.dialogue.refused[field.name] = field.value


def _editable(run: Run) -> list[FormField]:
    """A choice with one option has nothing to be changed to."""
    fields = run.pause.request.fields if run.pause else []
    return [field for field in fields if field.required and len(field.options) != 1]


def _records(turn: TurnContext, run: Run, field: FormField) -> list[FormField]:
    """Each of several records, so that one can be given again while the others stay."""
    table = turn.services.tables.get(run.workflow)
    slot = table.slots.get(name_in(field.name)) if table else None
    if not (slot and slot.is_gathered and field.many and len(field.value or ()) > 1):
        return []
    labels = (place_of(slot.shape, [at])[1][0] for at in range(len(field.value)))
    return [
        FormField(
            name=f"{field.name}.{at}",
            label=f"{turn.wording.render(label)}:",
            type="record",
            value=field.value[at],
        )
        for at, label in enumerate(labels)
    ]


def _question(field: FormField) -> str:
    return next(_FIRST_SENTENCE.finditer(field.label))[0]


def _label(turn: TurnContext, field: FormField) -> str:
    labels = {option.key: option.label for option in field.options}
    answer = " ".join(", ".join(_words(turn, field.value, labels)).split())
    cut = answer if len(answer) <= _LONGEST_ANSWER else f"{answer[: _LONGEST_ANSWER - 1]}…"
    return f"{_question(field)} {cut}".strip()


def _words(turn: TurnContext, value: object, labels: Mapping[str, str]) -> Iterator[str]:
    if isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _words(turn, part, labels)
    elif isinstance(value, bool):
        yield turn.wording.render(TEXTS["yes" if value else "no"])
    elif value not in (None, ""):
        yield labels.get(str(value), str(value))
