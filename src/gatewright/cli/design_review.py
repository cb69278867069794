"""Commands for design review: `graph` and `review`."""

from __future__ import annotations

import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from gatewright.cli import options as o
from gatewright.cli.output import note, print_json, say
from gatewright.errors import InvalidInput, NotFound

if TYPE_CHECKING:
    from gatewright.conversation.assistant import Assistant
    from gatewright.review.diagrams.formats import Format, RunPath
    from gatewright.review.diff.comparison import Comparison
    from gatewright.review.diff.findings import PausedRun
    from gatewright.review.diff.snapshot import Snapshot

Language = Annotated[
    str | None, Option("--language", help="The language of labels and findings, such as en or zh.")
]

_SUFFIXES = {"txt": "text", "mmd": "mermaid", "gv": "dot"}
_WORST_FIRST = ("ends", "asked_again", "carries_on")
_SNAPSHOT_OLD_TREE = "from gatewright.cli.design_review import _answer_parent; _answer_parent()"


def graph(
    workflow: Annotated[str | None, Argument(help="Its name. Default: a map of them all.")] = None,
    format: Annotated[
        str | None,
        Option("--format", "-f", help="text, mermaid, dot, svg, png or json. Default: by --out."),
    ] = None,
    out: Annotated[
        Path | None,
        Option("--out", "-o", help="The file to write; with --write or --check, the folder."),
    ] = None,
    language: Language = None,
    data: Annotated[bool, Option("--data", help="Draw data dependencies too.")] = False,
    conversation: Annotated[
        str | None, Option("--conversation", "-c", help="Mark its path, and where it waits.")
    ] = None,
    write: Annotated[bool, Option("--write", help="Bring graphs/ up to date.")] = False,
    check: Annotated[bool, Option("--check", help="Fail if graphs/ is out of date.")] = False,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
    db: o.Db = None,
) -> None:
    """Draw a workflow, a conversation's path through one, or a map of them all."""
    if write or check:
        if (write and check) or workflow or format or data or conversation:
            raise InvalidInput("Use --write or --check alone: each covers every workflow.")
        _keep_folder(project, demo, out, language, write=write)
        return
    from gatewright.review import draw, draw_map
    from gatewright.review.diagrams.images import load_fonts_quietly

    chosen = _format(format, out)
    if data and not (workflow or conversation):
        raise InvalidInput("--data is for one workflow. Name it: gatewright graph NAME --data")
    assistant = _load(project, demo, db)
    language, texts = _language(assistant, language), o.front_end(assistant).texts
    name = workflow and _workflow_named(assistant, workflow)
    path = _last_path(assistant, conversation, name) if conversation else None
    if chosen in ("svg", "png"):
        load_fonts_quietly()
    if name := path.workflow if path else name:
        drawn = draw(
            assistant.workflows[name],
            chosen,
            language=language,
            texts=texts,
            data_edges=data,
            taken=path.taken if path else (),
            waits=path.waits if path else None,
        )
    else:
        drawn = draw_map(assistant.workflows, chosen, language=language, texts=texts)
    if out:
        _save(out, drawn)
    else:
        sys.stdout.buffer.write(drawn)
        sys.stdout.buffer.flush()


def review(
    out: Annotated[Path | None, Option("--out", "-o", help="Write the page, as FILE.html.")] = None,
    against: Annotated[
        str | None, Option("--against", help="A git revision to compare the working tree with.")
    ] = None,
    markdown: Annotated[bool, Option("--markdown", help="Print it for a pull request.")] = False,
    as_json: o.Json = False,
    fail_on: Annotated[
        str | None,
        Option("--fail-on", help="weakened or risky: exit 1 on a change of that level or worse."),
    ] = None,
    fail_if_weakened: Annotated[
        bool, Option("--fail-if-weakened", help="The same as --fail-on weakened.")
    ] = False,
    db: Annotated[
        str | None,
        Option("--db", help="A path or a postgresql:// URL: say what happens to its paused runs."),
    ] = None,
    language: Language = None,
    project: o.Project = o.HERE,
    demo: o.Demo = False,
) -> None:
    """Write the review page, or say what a change does to safety and to paused runs."""
    from gatewright.review.diff import report

    threshold = "weakened" if fail_on is None else fail_on.strip().lower()
    if threshold not in ("weakened", "risky"):
        raise InvalidInput(f"--fail-on takes weakened or risky, not {fail_on!r}.")
    if against is None and (markdown or as_json or fail_on or fail_if_weakened or db or not out):
        raise InvalidInput(
            "Compare with a revision: --against main. Or write the page alone: --out review.html"
        )
    if markdown and as_json:
        raise InvalidInput("Use --markdown or --json, not both.")
    if against is not None and demo:
        raise InvalidInput("The demo has no revisions. Make a project with `gatewright init`.")
    if out and out.suffix.lower() not in (".html", ".htm"):
        raise InvalidInput("--out names the page, such as review.html. Save a report with >.")
    root, assistant = o.project_root(project, demo), _load(project, demo, db)
    language = _language(assistant, language)
    comparison = None if against is None else _compare(assistant, root, against, language)
    if comparison and db is not None:
        comparison.paused = _paused_runs(assistant)
    if out:
        _save(out, _page(assistant, "Order desk" if demo else root.name, language, comparison))
    if comparison is None:
        return
    if as_json:
        print_json(comparison)
    else:
        text = (report.as_markdown if markdown else report.as_text)(comparison, language)
        say(f"{text}\n{report.NEVER_COMPARED.render(language)}")
    if (fail_on or fail_if_weakened) and comparison.fails(on_risky=threshold == "risky"):
        raise Exit(1)


def _load(project: Path, demo: bool, db: str | None = None) -> Assistant:
    """With no need of a provider's key, and leaving no __pycache__ in the tree that it reads."""
    from gatewright.review.analysis.source import from_source

    with from_source(o.project_root(project, demo)):
        return o.build_assistant(project, demo, db, model="embedded")


def _language(assistant: Assistant, asked: str | None) -> str:
    from gatewright.conversation import validation

    return validation.language(asked) or o.front_end(assistant).language or "en"


def _format(asked: str | None, out: Path | None) -> Format:
    from gatewright.review.diagrams.formats import FORMATS

    word = (asked or (out.suffix[1:] if out else "text")).lower()
    if (format := _SUFFIXES.get(word, word)) not in FORMATS:
        problem = f"There is no format {asked!r}" if asked else f"{out} names no format"
        raise InvalidInput(f"{problem}. Use --format with one of {', '.join(FORMATS)}.")
    if format == "png" and not out and sys.stdout.isatty():
        raise InvalidInput("A terminal cannot show a PNG. Add --out FILE.png")
    return format


def _workflow_named(assistant: Assistant, typed: str) -> str:
    if typed in assistant.workflows:
        return typed
    names = {name.casefold(): name for name in assistant.workflows}
    if (name := names.get(typed.casefold().replace("-", "_"))) is None:
        raise NotFound(f"There is no workflow {typed!r}. Use {', '.join(assistant.workflows)}.")
    return name


def _opened(assistant: Assistant) -> Assistant:
    """A mistyped path must not become a new database, with nothing paused in it."""
    db = str(o.front_end(assistant).db)
    if "://" not in db and not Path(db).expanduser().is_file():
        raise NotFound(f"There is no database {db}. Name the assistant's own with --db.")
    return assistant


def _last_path(assistant: Assistant, conversation: str, workflow: str | None) -> RunPath:
    from gatewright.review.diagrams.formats import run_paths

    with _opened(assistant):
        history = assistant.history(conversation)
        if not history:
            latest = ", ".join(one.id for one in assistant.conversations(limit=5)) or "none"
            raise NotFound(f"There is no conversation {conversation}. The latest are: {latest}.")
    wanted = [workflow] if workflow else assistant.workflows
    for path in reversed(run_paths(history)):
        if path.workflow in wanted:
            return path
    raise NotFound(f"{conversation} has no run of {workflow or 'a workflow'} to draw.")


def _save(out: Path, content: bytes) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(content)
    note(f"Wrote {out}.")


def _keep_folder(
    project: Path, demo: bool, out: Path | None, asked: str | None, *, write: bool
) -> None:
    from gatewright.review.diagrams.graphs_folder import drift, graph_files, update
    from gatewright.review.diagrams.images import load_fonts_quietly

    if demo and write and not out:
        raise InvalidInput("The demo's own graphs/ is part of the package. Add --out FOLDER.")
    assistant = _load(project, demo)
    language = _language(assistant, asked)
    own = "" if language == _language(assistant, None) else language
    folder = out or (o.starter() if demo else project) / "graphs" / own
    load_fonts_quietly()
    files = graph_files(assistant.workflows, language=language, texts=o.front_end(assistant).texts)
    found = update(folder, files) if write else drift(folder, files)
    for name, state in found.items():
        done = "Wrote" if name in files else "Deleted"
        say(f"{done} {folder / name}" if write else f"{folder / name} is {state}")
    if found and not write:
        note("Run the same command with --write in place of --check, and commit the result.")
        raise Exit(1)
    say(f"{folder} is up to date.")


def snapshot_of(assistant: Assistant, root: Path, language: str) -> Snapshot:
    """All that the diff compares, of the project at `root`."""
    from gatewright.project import target_of
    from gatewright.review.diff.files import read_sources
    from gatewright.review.diff.snapshot import take_snapshot

    front = o.front_end(assistant)
    module, _, name = target_of(root).partition(":")
    factory = getattr(import_module(module), name)
    snapshot = take_snapshot(
        assistant.workflows, texts=front.texts, language=language, staff_role=front.staff_role
    )
    snapshot.sources = read_sources(
        root.resolve(), factory, front.tools, texts=front.texts, examples=front.out_of_scope
    )
    return snapshot


def _answer_parent() -> None:
    from gatewright.errors import GatewrightError
    from gatewright.review.diff.git_revision import answer_parent

    try:
        answer_parent(
            lambda project, language: snapshot_of(_load(project, False), project, language)
        )
    except GatewrightError as error:
        sys.exit(str(error))


def _compare(assistant: Assistant, root: Path, against: str, language: str) -> Comparison:
    from gatewright.review.diff.compare import compare
    from gatewright.review.diff.git_revision import changed_files, snapshot_at

    new = snapshot_of(assistant, root, language)
    old = snapshot_at(root, against, language, child=_SNAPSHOT_OLD_TREE)
    if not old.workflows:
        note(f"{against} has no project in this folder, so every workflow counts as new.")
    return compare(old, new, against=against, files=changed_files(root, against))


def _paused_runs(assistant: Assistant) -> list[PausedRun]:

    with _opened(assistant):
        runs = o.front_end(assistant).preview_deploy()
    return sorted(runs, key=lambda run: _WORST_FIRST.index(run.outcome))


def _page(assistant: Assistant, title: str, language: str, comparison: Comparison | None) -> bytes:
    from gatewright.review.diagrams.images import load_fonts_quietly
    from gatewright.review.page import review_page
    from gatewright.routing.prompt import describe_request

    load_fonts_quietly()
    return review_page(
        assistant.workflows,
        model_request=describe_request(
            (t for t in assistant.workflows.values() if not t.proposes),
            instructions=o.front_end(assistant).instructions,
        ),
        title=title,
        language=language,
        texts=o.front_end(assistant).texts,
        comparison=comparison,
    ).encode()
