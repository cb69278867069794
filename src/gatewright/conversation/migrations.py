"""Bring a conversation's stored JSON up to today's format. A released step never changes."""

from collections.abc import Mapping
from typing import Any

Json = dict[str, Any]

_CONSENT = ("yeses", "declined", "voids")
_DIALOGUE = (
    "said",
    "said_beside",
    "refused",
    "asks_instead",
    "narrowed",
    "spoken",
    "shown",
    "corrected",
    "reasks",
)


def _from_1(state: Json) -> Json:
    state = {**state, "runs": [_run_from_1(dict(run)) for run in state.get("runs", ())]}
    if state.get("shown"):
        state["shown"] = {"request": state["shown"]["request"]}
    return state


def _run_from_1(run: Json) -> Json:
    """Format 1 kept a LangGraph checkpoint, and had no status and no typed wait."""
    ready, pause = run.pop("ready", False), run.pop("pause", None)
    run["status"] = "queued" if "shape" not in run else "ready" if ready else "waiting"
    if run.pop("checkpoint", None) and pause:
        run["position"] = pause["request"]["node"]
    attempts = run["attempts"] = [dict(attempt) for attempt in run.get("attempts", ())]
    resend_times = [attempt.pop("not_before", None) for attempt in attempts]
    for attempt in attempts:
        # Neither was recorded. But only an idempotent write was ever sent twice, and no write
        # was sent before its payload was made.
        attempt.update(idempotent=attempt.get("sent", 0) > 1, began=attempt["payload"]["at"])
    if pause:
        run["waits_for"] = {"kind": "person", **pause}
    elif attempts and attempts[-1]["status"] == "running":
        run["waits_for"] = {"kind": "resend", "not_before": resend_times[-1]}
    for part, names in (("consent", _CONSENT), ("dialogue", _DIALOGUE)):
        run[part] = {name: run.pop(name) for name in names if name in run}
    return run


_STEPS = (_from_1,)
VERSION = len(_STEPS) + 1


def upgrade(state: Mapping[str, Any]) -> Json:
    upgraded = dict(state)
    for step in _STEPS[state.get("version", VERSION) - 1 :]:
        upgraded = step(upgraded)
    return {**upgraded, "version": VERSION}
