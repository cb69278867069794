"""Score a router on labelled opening messages. Nothing runs: only its commands are read."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from time import perf_counter
from typing import TypeVar

from pydantic import BaseModel

from gatewright.errors import InvalidInput
from gatewright.graph.slots import Slot
from gatewright.graph.table import Table
from gatewright.language.script import fold, language_of, squash
from gatewright.routing.contract import Router, Routing, Situation, Start
from gatewright.routing.labelled_messages import LabelledMessage, read_labelled

__all__ = ["Confusion", "LabelledMessage", "Score", "Tally", "evaluate", "read_labelled"]

OUT_OF_SCOPE = "out_of_scope"
UNAVAILABLE = "(unavailable)"
_IF_NO_WORKFLOW = " If no workflow serves it, name it with --out-of-scope."

_Named = TypeVar("_Named")


class Tally(BaseModel, frozen=True):
    rows: int
    correct: int
    accuracy: float


class Confusion(BaseModel, frozen=True):
    expected: str
    predicted: str
    count: int
    example: str


class Score(BaseModel, frozen=True):
    """Shares run from 0 to 1, and are None where the file has nothing to measure them on."""

    name: str
    rows: int
    intent_accuracy: float
    slot_accuracy: float | None
    """Of the slots that the file gives, the share that the router filled with that value."""
    sources: dict[str, Tally]
    confusions: list[Confusion]
    """The commonest first."""
    out_of_scope_writes: float | None
    """The share of out-of-scope rows that started a workflow which writes."""
    unavailable: int
    """Rows that no model answered. They count as wrong."""
    fallbacks: int
    calls: int
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    median_seconds: float
    p95_seconds: float
    errors: dict[str, int] = {}
    """Failed calls by their error's code, the commonest first."""
    without_tool_call: int = 0
    """Calls that the model answered with no tool call at all."""


@dataclass(frozen=True)
class _Outcome:
    row: LabelledMessage
    expected: str
    predicted: str
    slots: int
    slots_right: int
    writes: bool
    routing: Routing
    seconds: float


def evaluate(
    router: Router,
    workflows: Iterable[Table],
    rows: Sequence[LabelledMessage],
    *,
    name: str,
    on_row: Callable[[LabelledMessage], object] | None = None,
    also_out_of_scope: Sequence[str] = (),
    instructions: str = "",
) -> Score:
    """Route each row as the first message of a conversation, calling `on_row(row)` after it.

    A row is right if its workflow starts and no other does. Starting none, as with a menu, is
    `out_of_scope`, and so is starting only those in `also_out_of_scope`. That can also name
    intents of the rows that are no workflow, such as `greet`.
    """
    tables = {table.name: table for table in workflows}
    if not rows:
        raise InvalidInput("There are no messages to score.")
    foreign = {squash(row.intent) for row in rows} - set(map(squash, [OUT_OF_SCOPE, *tables]))
    outside = {each: None for each in also_out_of_scope if squash(each) in foreign}
    ignored = {_named(n, tables, "workflow").name for n in also_out_of_scope if n not in outside}
    # Every label is checked before the first call is paid for.
    labels = [_label(row, {OUT_OF_SCOPE: None, **outside, **tables}) for row in rows]
    offered, now = tuple(tables.values()), datetime.now().astimezone()
    outcomes = []
    for row, (table, slots) in zip(rows, labels, strict=True):
        language = row.lang or language_of(row.text, None) or "en"
        began = perf_counter()
        situation = Situation(row.text, offered, language, now=now, instructions=instructions)
        routing = router.route(situation)
        seconds = perf_counter() - began
        starts = [c for c in routing.commands if isinstance(c, Start) and c.workflow in tables]
        started = "+".join(sorted({start.workflow for start in starts} - ignored))
        given = next((s.slots for s in starts if table and s.workflow == table.name), {})
        outcomes.append(
            _Outcome(
                row,
                expected=table.name if table and table.name not in ignored else OUT_OF_SCOPE,
                predicted=UNAVAILABLE if routing.unavailable else started or OUT_OF_SCOPE,
                slots=len(slots),
                slots_right=sum(_same(slot, value, given.get(slot.name)) for slot, value in slots),
                writes=any(tables[start.workflow].writes for start in starts),
                routing=routing,
                seconds=seconds,
            )
        )
        if on_row:
            on_row(row)
    return _score(name, outcomes)


def _label(
    row: LabelledMessage, intents: Mapping[str, Table | None]
) -> tuple[Table | None, list[tuple[Slot, object]]]:
    try:
        table = _named(row.intent, intents, "intent", _IF_NO_WORKFLOW)
        slots = table.slots if table else {}
        given = {name: value for name, value in row.entities.items() if name in slots} | row.slots
        return table, [(_named(name, slots, "slot"), value) for name, value in given.items()]
    except InvalidInput as error:
        raise InvalidInput(f"Line {row.line}: {error}" if row.line else str(error)) from None


def _named(name: str, known: Mapping[str, _Named], kind: str, advice: str = "") -> _Named:
    """Look a name up as people type it: "Order Status" is order_status."""
    alike = [name] if name in known else [each for each in known if squash(each) == squash(name)]
    if len(alike) != 1:
        choices = ", ".join(known) or "(this row's intent has none)"
        raise InvalidInput(f"The {kind} {name[:80]!r} is unknown. Use one of: {choices}.{advice}")
    return known[alike[0]]


def _same(slot: Slot, expected: object, given: object) -> bool:
    return _comparable(slot, expected) == _comparable(slot, given)


def _comparable(slot: Slot, value: object) -> object:
    if value is None:
        return None
    if slot.form == "many" or slot.per_item:
        values = [_plain(slot, one) for one in (value if isinstance(value, list) else [value])]
        return values if slot.per_item else sorted(values, key=repr)
    return _plain(slot, value)


def _plain(slot: Slot, value: object) -> object:
    if isinstance(value, str) and slot.hints.identifier and slot.hints.find:
        value = slot.hints.find(value) or value
    with suppress(ValueError, TypeError):
        value = slot.adapter.validate_python(value)
    if isinstance(value, str):
        return squash(value) if slot.hints.identifier else fold(value).strip(".。!")
    return value


def _score(name: str, outcomes: Sequence[_Outcome]) -> Score:
    wrong = [outcome for outcome in outcomes if outcome.predicted != outcome.expected]
    examples = {(o.expected, o.predicted): o.row.text for o in reversed(wrong)}
    confusions = Counter((o.expected, o.predicted) for o in wrong).most_common()
    rows, missed = Counter(o.row.source for o in outcomes), Counter(o.row.source for o in wrong)
    correct = {source: rows[source] - missed[source] for source in sorted(filter(None, rows))}
    slots = sum(outcome.slots for outcome in outcomes)
    outside = [outcome.writes for outcome in outcomes if outcome.expected == OUT_OF_SCOPE]
    calls = [call for outcome in outcomes for call in outcome.routing.calls]
    seconds = sorted(outcome.seconds for outcome in outcomes)
    return Score(
        name=name,
        rows=len(outcomes),
        intent_accuracy=(len(outcomes) - len(wrong)) / len(outcomes),
        slot_accuracy=sum(o.slots_right for o in outcomes) / slots if slots else None,
        sources={
            source: Tally(rows=rows[source], correct=right, accuracy=right / rows[source])
            for source, right in correct.items()
        },
        confusions=[
            Confusion(expected=pair[0], predicted=pair[1], count=count, example=examples[pair])
            for pair, count in confusions
        ],
        out_of_scope_writes=sum(outside) / len(outside) if outside else None,
        unavailable=sum(outcome.routing.unavailable for outcome in outcomes),
        fallbacks=sum(outcome.routing.fallback is not None for outcome in outcomes),
        calls=len(calls),
        input_tokens=sum(call.input_tokens for call in calls),
        output_tokens=sum(call.output_tokens for call in calls),
        cached_tokens=sum(call.cached_tokens for call in calls),
        median_seconds=seconds[len(seconds) // 2],
        p95_seconds=seconds[len(seconds) * 95 // 100],
        errors=dict(Counter(call.error for call in calls if call.error).most_common()),
        without_tool_call=sum(
            bool(call.stop_reason) and not (call.error or call.tools) for call in calls
        ),
    )
