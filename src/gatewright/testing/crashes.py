"""A ready check: the process dies at each commit and after each write, one point at a time."""

import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self
from unittest.mock import patch

from gatewright.conversation.assistant import Assistant
from gatewright.conversation.frontend import FrontEnd
from gatewright.events import WriteStarted, of_kind
from gatewright.graph.table import Effect, Undo, WriteNode
from gatewright.runtime import resends
from gatewright.store.records import Changes
from gatewright.testing.dialogue import Dialogue
from gatewright.types import Refusal, Request, Turn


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
        self.returned: dict[str, object] = {}
        self.outcome = "recovered"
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
            self.returned[arguments[0].key] = result
            self._reach(f"after {effect.id}")
        return result

    def _reach(self, point: str) -> None:
        self.points.append(point)
        if len(self.points) - 1 == self.point:
            raise _Crash

    def _take(self, call: Callable[[], Turn]) -> Self:
        with suppress(_Crash):
            return super()._take(call)
        # A refused resend is tried again, and a test cannot sit out the pauses.
        with patch.dict(resends.PAUSES, clear=True):
            for _ in range(resends.MAX_SENDS):
                self.assistant.recover()
        if unknown := self.assistant.pending(kind="unknown_outcome"):
            if not self._settle_block(unknown[0]):
                raise _LeftToStaff
            self.outcome = "unknown_outcome"
            return self
        return super()._take(call)

    def _settle_block(self, unknown: Request) -> bool:
        """Answer truly as staff. True if the block then goes as it would have with no crash."""
        node = self.assistant.workflows[unknown.workflow or ""].nodes.get(unknown.node or "")
        if not (isinstance(node, Undo) or (isinstance(node, WriteNode) and node.block)):
            return False
        *_, started = of_kind(WriteStarted, self.assistant.history(unknown.conversation))
        result = self.returned.get(started.key)
        if started.key in self.returned and not isinstance(result, Refusal):
            self.is_resolved(happened=True, result=result)
        else:
            self.is_resolved(happened=False)
        return isinstance(node, Undo) or started.key in self.returned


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
    "recovered", or "unknown_outcome" for a write or an undo that is not idempotent.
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
            crashed, found, outcome = run(number)
        except AssertionError as error:
            raise AssertionError(f"After a crash {point}, the scenario failed: {error}") from error
        outcomes[point] = crashed.outcome if outcome == "recovered" else outcome
        if any(count > 1 for count in crashed.sends.values()):
            raise AssertionError(f"After a crash {point}, a write was sent twice: {crashed.sends}")
        if outcome == "recovered" and found != expected:
            raise AssertionError(
                f"After a crash {point}, the backend differs from a clean run. Does each write or "
                "undo declared idempotent honour context.key?\n"
                f"Expected: {expected}\nFound: {found}"
            )
    return outcomes
