"""A ready check: the process dies at each commit and after each write, one point at a time."""

import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from gatewright.conversation.assistant import Assistant
from gatewright.conversation.frontend import FrontEnd
from gatewright.graph.table import Effect
from gatewright.store.records import Changes
from gatewright.testing.dialogue import Dialogue
from gatewright.types import Turn


class _Crash(BaseException):
    """Nothing catches it on the way up, so all that was not committed is lost."""


class _LeftToStaff(Exception):
    pass


class _CrashingDialogue(Dialogue):
    """Dies once, at the given point, then recovers and delivers the same call again."""

    def __init__(self, assistant: Assistant, user: str, roles: Sequence[str], point: int | None):
        super().__init__(assistant, user, roles=roles)
        self.point = point
        self.points: list[str] = []
        self.sends: Counter[tuple[str, str]] = Counter()
        nodes = [node for table in assistant.workflows.values() for node in table.nodes.values()]
        self._effects = {id(node.function): node for node in nodes if isinstance(node, Effect)}

    def commit(self, save: Callable[[Changes], None], changes: Changes) -> None:
        self._reach(f"before commit {changes.conversation.revision}")
        save(changes)
        self._reach(f"after commit {changes.conversation.revision}")

    def call(self, real: Callable[..., Any], function: Callable[..., Any], *arguments: Any) -> Any:
        result = real(function, *arguments)
        if effect := self._effects.get(id(function)):
            self.sends[effect.id, arguments[0].key] += not effect.idempotent
            self._reach(f"after {effect.id}")
        return result

    def _reach(self, point: str) -> None:
        self.points.append(point)
        if len(self.points) - 1 == self.point:
            raise _Crash

    def _take(self, call: Callable[[], Turn]) -> Self:
        with suppress(_Crash):
            return super()._take(call)
        self.assistant.recover()
        if self.assistant.pending(kind="unknown_outcome"):
            raise _LeftToStaff
        return super()._take(call)


def check_crash_safety(
    build: Callable[..., Assistant],
    observe: Callable[[Any], object],
    scenario: Callable[[Dialogue], object],
    *,
    user: str = "demo",
    roles: Sequence[str] = (),
) -> dict[str, str]:
    """Fail unless `scenario` leaves the backend the same wherever it crashes, or tells staff.

    `build(**settings)` makes the assistant, on a fresh backend each time. `observe(tools)` returns
    a copy of what matters in it, without times or keys. Returns each crash point's outcome:
    "recovered", or "unknown_outcome" for a write that is not idempotent.
    """

    def run(point: int | None) -> tuple[_CrashingDialogue, object, str]:
        with tempfile.TemporaryDirectory() as folder, build(db=Path(folder) / "s.db") as assistant:
            front, outcome = FrontEnd(assistant), "recovered"
            dialogue = _CrashingDialogue(assistant, user, roles, point)
            with front.intercept(commit=dialogue.commit, call=dialogue.call):
                try:
                    scenario(dialogue)
                except _LeftToStaff:
                    outcome = "unknown_outcome"
                    assistant.recover()
            return dialogue, observe(front.tools), outcome

    clean, expected, _ = run(None)
    if not clean.writes:
        raise AssertionError("The scenario finishes no write, so nothing would be checked.")
    if run(None)[1] != expected:
        raise AssertionError(
            "Two runs without a crash left the backend different. `build` must make a fresh "
            "backend each time, and `observe` must leave out times and keys."
        )
    outcomes = {}
    for number, point in enumerate(clean.points):
        try:
            crashed, found, outcomes[point] = run(number)
        except AssertionError as error:
            raise AssertionError(f"After a crash {point}, the scenario failed: {error}") from error
        if any(count > 1 for count in crashed.sends.values()):
            raise AssertionError(f"After a crash {point}, a write was sent twice: {crashed.sends}")
        if outcomes[point] == "recovered" and found != expected:
            raise AssertionError(
                f"After a crash {point}, the backend differs from a clean run. Does each write "
                f"declared idempotent honour context.key?\nExpected: {expected}\nFound: {found}"
            )
    return outcomes
