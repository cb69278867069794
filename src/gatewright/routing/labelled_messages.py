"""Read labelled messages from JSON Lines, CSV as spreadsheets save it, or Rasa's YAML."""

import csv
import io
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from gatewright.errors import InvalidInput
from gatewright.language.script import fold
from gatewright.routing.rasa_nlu import BadLine, rasa_rows

MAX_FILE_BYTES = 50_000_000
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 50
_COLUMNS = ("text", "intent", "slots", "lang", "source")
_SLOT_COLUMN = "slots."


class LabelledMessage(BaseModel, frozen=True):
    """An opening message, and the workflow that it should start or `out_of_scope`."""

    text: str
    intent: str
    slots: dict[str, Any] = {}
    lang: str | None = None
    source: str | None = None
    line: int | None = None
    entities: dict[str, Any] = {}
    """Values marked in the text. Those that name a slot of the workflow count as `slots`."""


def read_labelled(path: str | PathLike[str]) -> list[LabelledMessage]:
    """Every row of the file, or InvalidInput with the line and the repair."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise InvalidInput(f"{path} is over {MAX_FILE_BYTES // 10**6} MB. Use a sample of it.")
        content = data.decode("utf-8-sig")
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InvalidInput(
            f"{path} is not UTF-8 text. Save it as UTF-8 (in Excel, “CSV UTF-8”)."
        ) from None
    lines = io.StringIO(content, newline=None).readlines()
    suffix = Path(path).suffix.lower()
    is_json = content.lstrip().startswith("{") or suffix.startswith(".json")
    try:
        if suffix in (".yml", ".yaml"):
            rows = [_message(*row) for row in rasa_rows(lines)]
        else:
            rows = [_message(*row) for row in (_json_rows if is_json else _csv_rows)(lines)]
    except BadLine as error:
        raise InvalidInput(f"{path}, {error}") from None
    if not rows:
        raise InvalidInput(f"{path} has no messages. Each row needs a text and an intent.")
    return rows


def _json_rows(lines: list[str]) -> Iterator[tuple[int, Mapping[str, Any]]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            row = _json_object(line.strip())
            if row is None and line.lstrip().startswith("["):
                raise BadLine(
                    number, "this opens a JSON array. Put one object on each line instead."
                )
            if row is None:
                raise BadLine(number, "this is not a JSON object. Put one on each line.")
            yield number, {fold(key): value for key, value in row.items()}


def _csv_rows(lines: list[str]) -> Iterator[tuple[int, Mapping[str, Any]]]:
    if not "".join(lines).strip():
        return
    above, separator, header = _header(lines)
    used = [name for name in header if name in _COLUMNS or name.startswith(_SLOT_COLUMN)]
    if twice := [name for name in used if used.count(name) > 1]:
        raise BadLine(above, f"two columns are named {twice[0]}. Remove or rename one.")
    reader = csv.reader(lines[above:], delimiter=separator, skipinitialspace=True, strict=True)
    number = above + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(header) :]):
                problem = f"it has more cells than the header. Quote text that holds {separator!r}."
                raise BadLine(number, problem)
            # Files that were joined end to end repeat their header.
            if any(map(str.strip, cells)) and list(map(fold, cells)) != header:
                yield number, dict(zip(header, cells, strict=False))
            number = above + reader.line_num + 1
    except csv.Error as error:
        problem = f"its quotes do not pair up ({error}). Double any quote inside a quoted cell."
        raise BadLine(number, problem) from None


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    """The line that names the columns, which also shows the separator."""
    for number, line in enumerate(lines[:_TITLE_ROWS], 1):
        for separator in _SEPARATORS:
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
                if {"text", "intent"} <= {*(names := list(map(fold, cells)))}:
                    return number, separator, names
    raise BadLine(1, "no header names the columns text and intent. Add one: text,intent")


def _message(line: int, row: Mapping[str, Any], entities: Any = ()) -> LabelledMessage:
    cells = {}
    for name in ("text", "intent", "lang", "source"):
        value = row.get(name)
        if isinstance(value, list | dict | bool):
            raise BadLine(line, f"its {name} must be one piece of text.")
        cells[name] = "" if value is None else str(value).encode(errors="replace").decode().strip()
    if not cells["text"]:
        raise BadLine(line, "it has no text. Fill it in, or remove the row.")
    if not cells["intent"]:
        raise BadLine(line, "it has no intent. Give a workflow's name, or out_of_scope.")
    slots = row.get("slots") or {}
    if isinstance(slots, str):
        slots = _json_object(slots.strip() or "{}")
    if not isinstance(slots, dict):
        raise BadLine(line, 'its slots must be a JSON object, such as {"city": "Oslo"}.')
    for name, value in row.items():
        if name.startswith(_SLOT_COLUMN) and value is not None and str(value).strip():
            slots[name.removeprefix(_SLOT_COLUMN)] = value
    return LabelledMessage(
        text=cells["text"],
        intent=fold(cells["intent"]),
        slots=slots,
        lang=fold(cells["lang"]) or None,
        source=fold(cells["source"]).rstrip(".。") or None,
        line=line,
        entities=dict(entities),
    )


def _json_object(text: str) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text), dict):
            return value
    return None
