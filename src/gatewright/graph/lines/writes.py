"""The lines that change the world: write and follow_up."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, overload

from gatewright.graph import declarations as declared
from gatewright.graph import table as nodes
from gatewright.graph.calls import Later, Now, Value
from gatewright.graph.declarations import Function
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
    ) -> None:
        """A consequence of a write, such as mailing its receipt: journaled, with no second yes."""
        output, _ = self._result(function, 2)
        node = nodes.FollowUp(
            id=declared.name_of(function),
            label=declared.label_of(function),
            output=output,
            function=function,
            idempotent=idempotent,
        )
        self._wiring.edge(self._wiring.add(node, (result,)), REFUSED.id, "refused")
