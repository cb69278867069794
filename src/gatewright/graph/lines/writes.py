"""The lines that change the world: write and follow_up."""

from __future__ import annotations

from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar, overload

from gatewright.graph import declarations as declared
from gatewright.graph import table as nodes
from gatewright.graph.calls import Later, Now, Value
from gatewright.graph.declarations import KEY_LIFETIME, Function
from gatewright.graph.lines.base import Lines
from gatewright.graph.wiring import REFUSED
from gatewright.types import Confirmed, Context

T = TypeVar("T")
R = TypeVar("R")
Token = TypeVar("Token", bound=Confirmed[Any])


class WriteLines(Lines):
    @overload
    def write(
        self, function: Callable[[Context[Any], Token], Later[R]], token: Value[Token], /
    ) -> Value[R]: ...
    @overload
    def write(
        self, function: Callable[[Context[Any], Token], Now[R]], token: Value[Token], /
    ) -> Value[R]: ...
    def write(self, function: Function, token: Value[Any], /) -> Value[Any]:
        """Call an `@operation`, at most once for this token's yes."""
        name, rules = declared.name_of(function), declared.operation_of(function)
        if rules is None:
            repair = "Decorate it with @operation(lookups=[...], resource=..., idempotent=...)."
            self._wiring.fault("undeclared_write", f"{name} declares no rules", repair)
            rules = declared.Operation((), None, False)
        node = nodes.WriteNode(
            id=name,
            label=declared.label_of(function),
            output=self._result(function, 2)[0],
            function=function,
            idempotent=rules.idempotent,
            key_lifetime=self._lifetime(name, rules.key_lifetime),
            checks_key_first=rules.checks_key_first,
            lookups=rules.lookups,
            resource=rules.resource,
        )
        node = self._wiring.add(node, (token,))
        self._wiring.edge(node, REFUSED.id, "refused")
        self._wiring.edge(node, self._wiring.first, "changed")
        return self._wiring.value(node)

    def follow_up(
        self,
        function: Callable[[Context[Any], T], object],
        result: Value[T],
        *,
        idempotent: bool = False,
        key_lifetime: timedelta | None = KEY_LIFETIME,
        checks_key_first: bool = False,
    ) -> None:
        """A consequence of a write, such as mailing its receipt: journaled, with no second yes."""
        output, _ = self._result(function, 2)
        node = nodes.FollowUp(
            id=declared.name_of(function),
            label=declared.label_of(function),
            output=output,
            function=function,
            idempotent=idempotent,
            key_lifetime=self._lifetime(declared.name_of(function), key_lifetime),
            checks_key_first=checks_key_first,
        )
        self._wiring.edge(self._wiring.add(node, (result,)), REFUSED.id, "refused")

    def _lifetime(self, name: str, given: timedelta | None) -> timedelta | None:
        if given is not None and not (isinstance(given, timedelta) and given > timedelta(0)):
            repair = "Give a positive timedelta, or None if the backend keeps keys for good."
            self._wiring.fault("arguments", f"{name}'s key_lifetime is {given!r}", repair)
        return given
