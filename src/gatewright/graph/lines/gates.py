"""The lines that make a token: confirm, propose, approve and covered."""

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
from gatewright.types import Approved, Confirmed, Proposed

T = TypeVar("T")

MAX_VOTES = 100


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

    def propose(self, payload: Value[T], *, show: Callable[[T], Words]) -> Value[Proposed[T]]:
        """Put a payload to staff where there is no user to confirm it, as in a job run by cron.

        Pass the result to `approve`. The workflow is then never offered to a router or an agent.
        """
        shown = Text("Proposed, with no user", zh="系统提议，无需用户确认")
        node = nodes.Propose(id="propose", label=shown, output=Proposed, show=show)
        return self._wiring.value(self._wiring.add(node, (payload,)))

    @overload
    def approve(
        self,
        confirmed: Value[Confirmed[T]],
        *,
        role: str,
        when: Callable[[T], bool] | None = ...,
        count: int = ...,
        distinct: bool = ...,
        amend: Sequence[str] = ...,
        amend_if: Callable[[T, T], bool] | None = ...,
        escalate: tuple[timedelta, str] | None = ...,
        expires: timedelta = ...,
        name: str | None = ...,
    ) -> Value[Approved[T]]: ...
    @overload
    def approve(
        self,
        confirmed: Value[Proposed[T]],
        *,
        role: str,
        count: int = ...,
        distinct: bool = ...,
        escalate: tuple[timedelta, str] | None = ...,
        expires: timedelta = ...,
        name: str | None = ...,
    ) -> Value[Approved[T]]: ...
    def approve(
        self,
        confirmed: Value[Any],
        *,
        role: str,
        when: Function | None = None,
        count: int = 1,
        distinct: bool = False,
        amend: Sequence[str] = (),
        amend_if: Function | None = None,
        escalate: tuple[timedelta, str] | None = None,
        expires: timedelta = timedelta(days=7),
        name: str | None = None,
    ) -> Value[Any]:
        """Wait for `count` other people with `role`. Only a `when` that returns False lets it pass.

        If `distinct`, none of them gave an earlier approval in this run. They may offer other
        values for the fields in `amend`, if `amend_if(old, new)` is True. After `escalate`'s time,
        its role may decide too.
        """
        if not _is_role(role):
            repair = "Name one role. For a second, pass this approval to another approve."
            self._wiring.refuse("arguments", f"approve is given the role {role!r}", repair)
        if type(count) is not int or not 1 <= count <= MAX_VOTES:
            repair = f"Use a whole number from 1 to {MAX_VOTES}."
            self._wiring.refuse("arguments", f"approve is given the count {count!r}", repair)
        if amend_if is not None:
            self._check_rule("amend_if", amend_if, 2)
            if not amend:
                repair = "Name the fields that may change, as in amend=['amount']."
                self._wiring.fault("arguments", "approve has amend_if but no amend", repair)
        after, second_role = self._escalation(escalate, expires)
        node = nodes.Approve(
            id=name or f"approve_{role}",
            label=Text("{role} approves", zh="{role} 审批")(role=in_words(role)),
            output=Approved,
            role=role,
            when=when,
            count=count,
            distinct=bool(distinct),
            amend=strings(amend),
            amend_if=amend_if,
            escalate_after=after,
            escalate_to=second_role,
            expires=expires,
        )
        return self._gate(node, confirmed, "yes", *(() if when is None else ("not_needed",)))

    def payload(self, token: Value[Confirmed[T]]) -> Value[T]:
        """What a token stands for: the draft, or the counter-offer that took its place."""
        known = self._wiring.nodes
        source = known.get(getattr(token, "_node", ""))
        if not isinstance(source, nodes.TokenNode):
            repair = "Pass it what confirm, approve or covered returned."
            self._wiring.refuse("arguments", f"payload is given {token!r}, not a token", repair)
        while isinstance(source, nodes.Gate):
            source = known[source.inputs[0]]
        node = nodes.Step(
            id="payload",
            label=Text("What was agreed", zh="已确认的内容"),
            output=source.output if source else Any,
            function=nodes.agreed_payload,
        )
        return self._wiring.value(self._wiring.add(node, (token,)))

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

    def _escalation(
        self, escalate: object, expires: timedelta
    ) -> tuple[timedelta | None, str | None]:
        match escalate:
            case None:
                pass
            case (timedelta() as after, str(role)) if (
                _is_role(role) and timedelta() < after < expires
            ):
                return after, role
            case _:
                repair = "Give a time before it expires and a role: (timedelta(days=1), 'manager')."
                self._wiring.fault("arguments", f"approve cannot escalate by {escalate!r}", repair)
        return None, None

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


def _is_role(role: object) -> bool:
    return isinstance(role, str) and bool(role.strip())
