"""The lines that change the world: write, all_or_none and follow_up."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise
from typing import Any, TypeVar, overload

from gatewright.graph import declarations as declared
from gatewright.graph import table as nodes
from gatewright.graph.calls import Later, Now, Value
from gatewright.graph.declarations import KEY_LIFETIME, Function
from gatewright.graph.lines.base import Lines
from gatewright.graph.table import Edge
from gatewright.graph.wiring import REFUSED
from gatewright.types import Confirmed, Context

T = TypeVar("T")
R = TypeVar("R")
A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
Token = TypeVar("Token", bound=Confirmed[Any])


class WriteLines(Lines):
    _block: list[str] | None = None
    """The writes so far of the all_or_none that is being written."""

    @overload
    def write(
        self, function: Callable[[Context[Any], Token], Later[R]], token: Value[Token], /
    ) -> Value[R]: ...
    @overload
    def write(
        self, function: Callable[[Context[Any], Token], Now[R]], token: Value[Token], /
    ) -> Value[R]: ...
    @overload
    def write(
        self,
        function: Callable[[Context[Any], Token, A], Later[R]],
        token: Value[Token],
        a: Value[A],
        /,
    ) -> Value[R]: ...
    @overload
    def write(
        self,
        function: Callable[[Context[Any], Token, A], Now[R]],
        token: Value[Token],
        a: Value[A],
        /,
    ) -> Value[R]: ...
    @overload
    def write(
        self,
        function: Callable[[Context[Any], Token, A, B], Later[R]],
        token: Value[Token],
        a: Value[A],
        b: Value[B],
        /,
    ) -> Value[R]: ...
    @overload
    def write(
        self,
        function: Callable[[Context[Any], Token, A, B], Now[R]],
        token: Value[Token],
        a: Value[A],
        b: Value[B],
        /,
    ) -> Value[R]: ...
    @overload
    def write(
        self,
        function: Callable[[Context[Any], Token, A, B, C], Later[R]],
        token: Value[Token],
        a: Value[A],
        b: Value[B],
        c: Value[C],
        /,
    ) -> Value[R]: ...
    @overload
    def write(
        self,
        function: Callable[[Context[Any], Token, A, B, C], Now[R]],
        token: Value[Token],
        a: Value[A],
        b: Value[B],
        c: Value[C],
        /,
    ) -> Value[R]: ...
    def write(self, function: Function, token: Value[Any], /, *values: Value[Any]) -> Value[Any]:
        """Call an `@operation`, at most once for this token's yes.

        In `all_or_none`, it may also take what the block's earlier writes returned.
        """
        name, rules = declared.name_of(function), declared.operation_of(function)
        if rules is None:
            repair = "Decorate it with @operation(lookups=[...], resource=..., idempotent=...)."
            self._wiring.fault("undeclared_write", f"{name} declares no rules", repair)
            rules = declared.Operation((), None, False)
        node = nodes.WriteNode(
            id=name,
            label=declared.label_of(function),
            output=self._result(function, 2 + len(values))[0],
            function=function,
            idempotent=rules.idempotent,
            key_lifetime=self._lifetime(name, rules.key_lifetime),
            checks_key_first=rules.checks_key_first,
            lookups=rules.lookups,
            resource=rules.resource,
        )
        node = self._wiring.add(node, (token, *values))
        if not self._block:
            self._wiring.edge(node, REFUSED.id, "refused")
            self._wiring.edge(node, self._wiring.first, "changed")
        if self._block is not None:
            self._block.append(node.id)
            self._wiring.nodes[node.id] = replace(node, block=self._block[0])
        return self._wiring.value(node)

    @contextmanager
    def all_or_none(self) -> Iterator[None]:
        """The writes inside share one token. If one is refused, those before it are undone."""
        wiring, start = self._wiring, len(self._wiring.nodes)
        if self._block is not None:
            wiring.refuse("block", "one all_or_none is inside another", "Remove the inner one.")
        writes = self._block = []
        try:
            yield
        finally:
            self._block = None
        if not writes:
            wiring.fault("block", "an all_or_none has no write", "Put its writes inside it.")
        for other in [*wiring.nodes.values()][start:]:
            if other.id not in writes:
                problem = f"{other.id} is a line inside all_or_none that is no write"
                repair = "Move it above or below: between these writes nothing may pause or fail."
                wiring.fault("block", problem, repair)
        self._add_undos(writes)

    @overload
    def follow_up(
        self,
        function: Callable[[Context[Any], T], Later[R]],
        result: Value[T],
        *,
        idempotent: bool = ...,
        key_lifetime: timedelta | None = ...,
        checks_key_first: bool = ...,
    ) -> Value[R]: ...
    @overload
    def follow_up(
        self,
        function: Callable[[Context[Any], T], Now[R]],
        result: Value[T],
        *,
        idempotent: bool = ...,
        key_lifetime: timedelta | None = ...,
        checks_key_first: bool = ...,
    ) -> Value[R]: ...
    def follow_up(
        self,
        function: Function,
        result: Value[Any],
        *,
        idempotent: bool = False,
        key_lifetime: timedelta | None = KEY_LIFETIME,
        checks_key_first: bool = False,
    ) -> Value[Any]:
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
        node = self._wiring.add(node, (result,))
        self._wiring.edge(node, REFUSED.id, "refused")
        return self._wiring.value(node)

    def _add_undos(self, writes: list[str]) -> None:
        """A refused write leads to the undo of the one before it, and each undo further back."""
        wiring, onward = self._wiring, self._wiring.loose
        wiring.loose = []
        for earlier, later in reversed([*pairwise(writes)]):
            wiring.loose.append(Edge(later, "", "refused", "refused"))
            write = wiring.nodes[earlier]
            assert isinstance(write, nodes.WriteNode)
            if (rules := declared.operation_of(write.function)) is None or rules.undo is None:
                continue
            undo = nodes.Undo(
                id=declared.name_of(rules.undo),
                label=declared.label_of(rules.undo),
                output=self._result(rules.undo, 3)[0],
                function=rules.undo,
                idempotent=write.idempotent,
                key_lifetime=write.key_lifetime,
                checks_key_first=write.checks_key_first,
            )
            wiring.add(undo, (wiring.value(wiring.nodes[write.inputs[0]]), wiring.value(write)))
        wiring.loose = [replace(edge, kind="refused") for edge in wiring.loose]
        wiring.tie(REFUSED.id)
        wiring.loose = onward

    def _lifetime(self, name: str, given: timedelta | None) -> timedelta | None:
        if given is not None and not (isinstance(given, timedelta) and given > timedelta(0)):
            repair = "Give a positive timedelta, or None if the backend keeps keys for good."
            self._wiring.fault("arguments", f"{name}'s key_lifetime is {given!r}", repair)
        return given
