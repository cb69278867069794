"""`eval`: score a router on labelled messages."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from gatewright.cli import options as o
from gatewright.cli.output import note, print_json, print_table, say

if TYPE_CHECKING:
    from gatewright.routing.evaluation import Score


def evaluate(
    file: Annotated[Path, Argument(help="JSON Lines, CSV, or a Rasa nlu.yml.")],
    models: Annotated[
        list[str] | None, Option("--model", help="A router to score. Repeat it to compare.")
    ] = None,
    threshold: Annotated[
        float, Option(min=0, max=1, help="Fail if a router's intent accuracy is below this.")
    ] = 0,
    out_of_scope: Annotated[
        list[str] | None,
        Option("--out-of-scope", help="A workflow or intent that counts as out of scope."),
    ] = None,
    as_json: o.Json = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
) -> None:
    """Score routers on labelled messages. No workflow runs."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    from gatewright.routing import evaluation

    rows, scores = evaluation.read_labelled(file), []
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        for model in models or [""]:
            assistant = o.build_assistant(project, demo, model=model)
            task = progress.add_task(escape(model or "default"), total=len(rows))
            scores.append(
                evaluation.evaluate(
                    o.front_end(assistant).router,
                    [table for table in assistant.workflows.values() if not table.proposes],
                    rows,
                    name=model or "default",
                    on_row=lambda _, task=task: progress.advance(task),  # type: ignore[misc]
                    also_out_of_scope=out_of_scope or (),
                    instructions=o.front_end(assistant).instructions,
                )
            )
    if as_json:
        print_json(scores)
    else:
        _print_scores(scores)
    for score in scores:
        _note_causes(score)
    if low := [score.name for score in scores if score.intent_accuracy < threshold]:
        note(f"Below the threshold of {threshold:.0%}: {', '.join(low)}.")
        raise Exit(1)


def _note_causes(score: Score) -> None:
    """A low score may be the server's doing, and not the model's."""
    from gatewright.routing.failures import CALL_AS_TEXT, TEMPLATE_REPAIR

    if score.errors:
        counts = ", ".join(f"{code} ({count})" for code, count in score.errors.items())
        repair = f" {TEMPLATE_REPAIR}" if CALL_AS_TEXT in score.errors else ""
        note(f"Failed calls of {score.name}: {counts}.{repair}")
    if score.without_tool_call * 2 > score.calls:
        note(
            f"{score.name} called no tool in {score.without_tool_call} of {score.calls} replies. "
            "Check that the server's chat template shows the model its tools, and that its "
            "context holds the whole request."
        )


def _print_scores(scores: list[Score]) -> None:
    def share(value: float | None) -> str:
        return "-" if value is None else f"{value:.1%}"

    columns = [
        {
            "Messages": score.rows,
            "Intent accuracy": share(score.intent_accuracy),
            **{f"  {name}": share(tally.accuracy) for name, tally in score.sources.items()},
            "Slot accuracy": share(score.slot_accuracy),
            "Out of scope, yet started a write": share(score.out_of_scope_writes),
            "No model answered": score.unavailable,
            "Model calls": score.calls,
            "Tokens in / out": f"{score.input_tokens} / {score.output_tokens}",
            "Median ms": round(score.median_seconds * 1000),
            "p95 ms": round(score.p95_seconds * 1000),
        }
        for score in scores
    ]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    print_table(["", *(score.name for score in scores)], rows)
    for score in (score for score in scores if score.confusions):
        say(f"\nCommonest confusions of {score.name}:")
        confusions = [one.model_dump() for one in score.confusions[:10]]
        print_table(
            [name.capitalize() for name in confusions[0]], [[*c.values()] for c in confusions]
        )
