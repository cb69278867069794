"""A conversation as JSON for a model, cut to the bytes that it may take."""

from collections.abc import Mapping
from itertools import islice

from gatewright.language.excerpts import excerpt
from gatewright.routing import tools
from gatewright.routing.contract import ActiveRun, Situation
from gatewright.routing.tools import compact, size_of

# Lines of history and their bytes, entries of a list and bytes of a string, from the fullest
# digest to the barest.
_DETAIL = (
    (6, 1500, 30, 400),
    (6, 600, 20, 400),
    (4, 400, 20, 200),
    (2, 300, 10, 120),
    (1, 200, 5, 80),
    (0, 0, 2, 64),
)
_SUMMARY_SHARE = 0.45
"""Of the room, what history and options leave to a summary that needs it."""
_KEY_BYTES = 20
_NOTE_BYTES = 32


def digest(situation: Situation, room: int, **asked: object) -> str:
    """The message and its context. History and the summary give way first, the message last."""
    message, summary = situation.message, situation.summary()
    reserved = min(_sent_size(summary) + _KEY_BYTES, int(room * _SUMMARY_SHARE)) if summary else 0
    for lines, line_length, entries, length in _DETAIL:
        recent = situation.recent[-lines:] if lines else ()
        context = {
            "now": _now(situation),
            "under_way": [_run(run, entries, length) for run in situation.runs[:entries]],
            "known": _brief(situation.known, entries, length),
            "screen": _brief(situation.screen, entries, length),
            "recent": [[role, excerpt(text, line_length)] for role, text in recent],
        }
        context = {key: value for key, value in context.items() if value} | asked
        if _fits(context, message, room - reserved):
            break
    if not _fits(context, "", room // 2) and not _fits(context, message, room):
        front = [_run(run, 0, 0) for run in situation.runs[:1]]
        context = {"now": _now(situation), "under_way": front, **asked}
    length = room
    while not _fits(context, _clip(message, length), room) and length:
        length = length * 9 // 10
    message = _clip(message, length)
    left = room - size_of(_user_text(context, message)) - _KEY_BYTES
    # It goes first: it changes least, and some providers cache any prefix that repeats.
    shown = {"summary": fitted} if (fitted := _fitted(summary, left)) else {}
    return _user_text(shown | context, message)


def _now(situation: Situation) -> str | None:
    if (now := situation.now) is None:
        return None
    weekday = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")[now.weekday()]
    return f"{weekday} {now.isoformat(timespec='minutes')} {now.tzinfo}"


def _fitted(summary: Mapping[str, object], room: int) -> dict[str, object]:
    """Small parts whole, and of a long list the first entries, each whole, and a count."""
    fitted: dict[str, object] = {}
    sizes = {key: _sent_size({key: value}) for key, value in summary.items()}
    for place, key in enumerate(sorted(sizes, key=sizes.__getitem__)):
        value, share = summary[key], room // (len(sizes) - place)
        if sizes[key] > share and isinstance(value, list):
            value = _first_entries(value, share - _sent_size({key: []}))
        if (size := _sent_size({key: value})) <= share:
            fitted[key] = value
            room -= size
    return {key: fitted[key] for key in summary if key in fitted}


def _first_entries(entries: list[object], room: int) -> list[object]:
    kept = []
    for entry in entries:
        if (size := _sent_size(entry)) > room - _NOTE_BYTES:
            break
        kept.append(entry)
        room -= size
    return [*kept, f"({len(entries) - len(kept)} more not shown)"]


def _sent_size(value: object) -> int:
    """As JSON inside a JSON string, where each quote costs a backslash."""
    return size_of(compact(value))


def _user_text(context: Mapping[str, object], message: str) -> str:
    return compact({**context, "message": message}).encode(errors="replace").decode()


def _fits(context: Mapping[str, object], message: str, room: int) -> bool:
    return size_of(_user_text(context, message)) <= room


def _run(run: ActiveRun, entries: int, length: int) -> dict[str, object]:
    listed = {
        slot: [option for option in options if option.listed]
        for slot, options in islice(run.options.items(), entries)
    }
    described = {
        "workflow": tools.tool_name(run.workflow),
        "waits_for": run.waits_for,
        "asks": run.slot and tools.wire_name(run.slot.partition(".")[0]),
        "asks_field": run.slot and run.slot.partition(".")[2],
        "asks_item": run.item,
        "yes_or_no": {
            tools.wire_name(name): _clip(tools.meaning_of(slot), max(length, 200))
            for name, slot in run.workflow.slots.items()
            if tools.is_yes_or_no(slot) and (name == run.slot or name in run.answers)
        },
        "answers": _brief(run.answers, entries, length),
        "options": {
            slot: {_clip(o.key, length): _clip(str(o.label), length) for o in options[:entries]}
            for slot, options in listed.items()
        },
        "options_not_shown": {
            slot: len(options) - entries
            for slot, options in listed.items()
            if len(options) > entries
        },
    }
    return {key: value for key, value in described.items() if value}


def _brief(value: object, entries: int, length: int, depth: int = 4) -> object:
    if isinstance(value, Mapping) and depth:
        return {
            _clip(str(key), length): _brief(each, entries, length, depth - 1)
            for key, each in islice(value.items(), entries)
        }
    if isinstance(value, list | tuple) and depth:
        return [_brief(each, entries, length, depth - 1) for each in value[:entries]]
    return value if isinstance(value, int | float | None) else _clip(str(value), length)


def _clip(text: str, length: int) -> str:
    """Cut the middle: a long message opens or closes with what it asks for."""
    data = text.encode(errors="replace")
    if len(data) <= length:
        return text
    ends = data[: length // 2], data[len(data) - length // 2 :]
    return "…".join(end.decode(errors="ignore") for end in ends)
