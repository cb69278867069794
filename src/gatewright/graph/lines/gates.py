"""The lines that make a token: confirm, approve and covered."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, TypeVar, overload

from gatewright.graph import table as nodes
from gatewright.graph.calls import Value, Words
from gatewright.graph.declarations import Function, label_of
from gatewright.graph.lines.base import Lines, short_name, strings
from gatewright.graph.wiring import DECLINED
from gatewright.language.text import Text, in_words
from gatewright.types import Approved, Confirmed

T = TypeVar("T")


class GateLines(Lines):
    def confirm(
        self,
        payload: Value[T],
        *,
        show: Callable[[T], Words],
        verbs: Sequence[str] = (),
        expires: timedelta = timedelta(hours=24),
        name: str | None = None,
    ) -> Value[Confirmed[T]]:
        """Show the payload and wait for the user's yes to exactly that.

        `verbs` are the words, in any language, that a typed yes may carry: "yes, refund it".
        A paused run finds its gate again by `name`.
        """
        default = f"confirm_{short_name(payload)}" if self._wiring.taken("confirm") else "confirm"
        node = nodes.Confirm(
            id=name or default,
            label=Text("User confirms", zh="用户确认"),
            output=Confirmed,
            show=show,
            verbs=strings(verbs),
            expires=expires,
        )
        return self._gate(node, payload, "yes")

    def approve(
        self,
        confirmed: Value[Confirmed[T]],
        *,
        role: str,
        when: Callable[[T], bool] | None = None,
        expires: timedelta = timedelta(days=7),
        name: str | None = None,
    ) -> Value[Approved[T]]:
        """Wait for someone else with `role`. Only a `when` that returns False lets it pass."""
        if not isinstance(role, str) or not role.strip():
            repair = "Name one role. For a second, pass this approval to another approve."
            self._wiring.refuse("arguments", f"approve is given the role {role!r}", repair)
        node = nodes.Approve(
            id=name or f"approve_{role}",
            label=Text("{role} approves", zh="{role} 审批")(role=in_words(role)),
            output=Approved,
            role=role,
            when=when,
            expires=expires,
        )
        return self._gate(node, confirmed, "yes", *(() if when is None else ("not_needed",)))

    @overload
    def covered(
        self, token: Value[Approved[T]], payload: Value[T], *, by: Callable[[T, T], bool]
    ) -> Value[Approved[T]]: ...
    @overload
    def covered(
        self, token: Value[Confirmed[T]], payload: Value[T], *, by: Callable[[T, T], bool]
    ) -> Value[Confirmed[T]]: ...
    def covered(self, token: Value[Any], payload: Value[Any], *, by: Function) -> Value[Any]:
        """A token for a later payload, on an earlier yes, if `by(agreed, payload)` is True.

        Otherwise, or if the payload is due an approval that nobody gave, staff take over.
        """
        self._check_rule("covered", by, 2)
        node = nodes.Covered(
            id="covered",
            label=Text("Covered by the yes: {rule}", zh="沿用先前的确认：{rule}")(
                rule=label_of(by)
            ),
            output=getattr(payload, "_type", Any),
            by=by,
        )
        return self._wiring.value(self._wiring.add(node, (token, payload)))

    def _check_rule(self, line: str, rule: Function, arguments: int) -> None:
        try:
            inspect.signature(rule).bind(*range(arguments))
        except TypeError as error:
            problem = f"the rule of {line} cannot be called with {arguments} payloads: {error}"
            self._wiring.fault("arguments", problem, "Give it the earlier one and the later one.")
        except ValueError:
            # A built-in need not have a signature.
            return

    def _gate(self, gate: nodes.AnyGate, value: Value[Any], *passes: nodes.EdgeKind) -> Value[Any]:
        gate = self._wiring.add(gate, (value,))
        self._wiring.loosen(gate, *passes)
        self._wiring.edge(gate, DECLINED.id, "no")
        return self._wiring.value(gate)
