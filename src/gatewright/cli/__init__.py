"""The `gatewright` command. Commands import what they need late, so that it starts fast."""

import logging
import os
import sys
from io import TextIOWrapper
from typing import Annotated

from typer import Exit, Option, Typer

from gatewright.cli import (
    audit,
    chat,
    check,
    design_review,
    evaluate,
    init,
    mcp,
    runs,
    serve,
    signals,
    staff,
    start,
    suspensions,
)
from gatewright.cli.output import note, plain, say
from gatewright.errors import GatewrightError

app = Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

for _command in (
    chat.chat,
    chat.send,
    start.start,
    staff.pending,
    staff.approve,
    staff.reject,
    staff.resolve,
    staff.answer,
    signals.signal,
    signals.unmatched,
    runs.held,
    runs.end_run,
    staff.recover,
    suspensions.suspend,
    suspensions.resume,
    suspensions.suspensions,
    audit.history,
    audit.stats,
    audit.export,
    audit.erase,
    audit.prune,
    init.init,
    check.check,
    design_review.graph,
    design_review.review,
    serve.serve,
    serve.token,
    mcp.mcp,
):
    app.command()(_command)
app.command("eval")(evaluate.evaluate)


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        error = error and (error.__cause__ or error)
        cause = f": {type(error).__name__}: {error}" if error else ""
        return plain(f"[{record.levelname.lower()}] {record.getMessage()}{cause}")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"gatewright {version('gatewright')}")
        raise Exit


@app.callback()
def _options(
    verbose: Annotated[bool, Option("--verbose", "-v", help="Log more, with tracebacks.")] = False,
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Workflows for assistants that act on real systems. Try: gatewright chat --demo"""
    handler = logging.StreamHandler()
    if not verbose:
        handler.setFormatter(_OneLine())
    log = logging.getLogger("gatewright")
    log.addHandler(handler)
    log.setLevel(logging.DEBUG if verbose else logging.WARNING)


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="gatewright")
    except BrokenPipeError:
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (GatewrightError, OSError, UnicodeError) as error:
        if logging.getLogger("gatewright").isEnabledFor(logging.DEBUG):
            raise
        note(f"Error: {error}")
        sys.exit(1)
