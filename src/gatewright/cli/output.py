"""Printing. What people typed stays text: never Rich markup or a terminal's escape codes."""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gatewright.types import Request, Turn

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_COMMANDS = {
    "approval": "approve {id}",
    "unknown_outcome": "resolve {id} --happened",
    "handover": "answer {id} 'Your reply'",
}


def plain(text: object) -> str:
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], str(text))


def say(text: object = "") -> None:
    print(plain(text), flush=True)


def note(text: object) -> None:
    """A remark that is not the command's result."""
    print(plain(text), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    from pydantic_core import to_json

    text = to_json(value, indent=2, inf_nan_mode="null").decode()
    print(_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def local_time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S}"


def print_card(text: str, title: str) -> None:
    if not sys.stdout.isatty():
        say("\n".join([f"┌─ {title}", *(f"│ {line}" for line in text.splitlines()), "└─"]))
        return
    from rich.console import Console
    from rich.panel import Panel
    from rich.text import Text

    body, heading = Text(plain(text)), Text(plain(title))
    Console().print(
        Panel(body, title=heading, title_align="left", border_style="yellow", expand=False)
    )


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(Text(plain(heading)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def print_turn(turn: Turn, *, as_json: bool, place: Sequence[str] = ()) -> None:
    if as_json:
        print_json(turn)
        return
    confirming = turn.waiting is not None and turn.waiting.kind == "confirmation"
    for reply in turn.replies[: -1 if confirming else None]:
        say(reply)
    if confirming and turn.waiting:
        print_card(turn.waiting.text, turn.waiting.id)
    for request in turn.pending:
        note(how_staff_answer(request, place))


def how_staff_answer(request: Request, place: Sequence[str]) -> str:
    """`place` holds the flags that lead another process to the same database."""
    command = _COMMANDS[request.kind].format(id=request.id)
    flags = shlex.join(["--actor", "lead", "--role", request.role or "", *place])
    return f"[for staff, in another terminal] {_program()} {command} {flags}"


def _program() -> str:
    import shutil

    return "gatewright" if shutil.which("gatewright") else shlex.quote(sys.argv[0])
