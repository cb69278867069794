"""The authoring API. One line is one node: order gives control edges, arguments data edges."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import reduce
from itertools import islice
from operator import or_
from types import NoneType
from typing import Any, Generic, TypeVar, overload

from gatewright.errors import DefinitionError
from gatewright.graph import declarations as declared
from gatewright.graph import table as nodes
from gatewright.graph.calls import A, B, C, Calls, D, Value, Words
from gatewright.graph.declarations import Function
from gatewright.graph.lines.base import list_of, short_name, strings
from gatewright.graph.lines.gates import GateLines
from gatewright.graph.lines.questions import QuestionLines
from gatewright.graph.lines.waits import WaitLines
from gatewright.graph.lines.writes import WriteLines
from gatewright.graph.proofs import prove
from gatewright.graph.table import Edge, Table
from gatewright.graph.wiring import REFUSED, Wiring
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text, as_text, in_words

T = TypeVar("T")
R = TypeVar("R")

GO_TO = Text("Go to: {name}", zh="转到：{name}")


class Workflow(QuestionLines, GateLines, WriteLines, WaitLines, Calls):
    """One thing that a user can ask for.

    `use_when`, `not_when` and `examples` are all that a router knows of it. A user needs one of
    `roles`, if any are given, to start it. Asked for together with a workflow named in `after`,
    it goes second. One that is `model_only` is left out of menus and of the embedded router.
    """

    def __init__(
        self,
        name: str,
        *,
        title: Words | None = None,
        use_when: str = "",
        not_when: str = "",
        examples: Sequence[str] = (),
        roles: Sequence[str] = (),
        after: Sequence[str] = (),
        model_only: bool = False,
    ) -> None:
        self.name = name
        self._wiring = Wiring(name)
        self._table = Table(
            name=name,
            title=in_words(name) if title is None else as_text(title),
            use_when=use_when,
            not_when=not_when,
            examples=strings(examples),
            roles=frozenset(strings(roles)),
            after=strings(after),
            nodes={},
            edges=(),
            model_only=model_only,
        )

    def branch(self, value: Value[T]) -> Cases[T]:
        """Split on a union of classes, an enum, a Literal or a bool. Every case must be written."""
        source = self._wiring.nodes.get(getattr(value, "_node", ""))
        computed = isinstance(source, nodes.Read | nodes.Step | nodes.WaitNode)
        shown = Text("Which case?", zh="哪种情况？") if computed else Text("Answer?", zh="回答？")
        node = nodes.Branch(id=f"on_{short_name(value)}", label=shown, cases=())
        node = self._wiring.add(node, (value,))
        self._wiring.loose = []
        return Cases(self._wiring, node.id, value)

    def for_each(
        self,
        items: Value[Sequence[T]],
        body: Callable[[Workflow, Value[T]], Value[R]],
        *,
        limit: int = 20,
        key: Callable[[T], str] | None = None,
    ) -> Value[list[R]]:
        """Wire `body(flow, item)` once, run it for each of at most `limit` items, and collect.

        Its slots are asked per item, and kept under the item's `key` (by default its content)
        when the list is corrected. A body with no slots runs its items side by side.
        """
        wiring, outer = self._wiring, self._wiring.loop
        head = nodes.ForEach(
            id=f"each_{short_name(items)}",
            label=Text("For each", zh="逐项处理"),
            output=declared.item_of(getattr(items, "_type", Any)),
            limit=limit,
            key=key,
        )
        head = wiring.add(head, (items,))
        wiring.loosen(head, "each")
        wiring.loop = head.id
        result = body(self, Value(head.id, head.output, wiring, ((head.id, "each"),)))
        wiring.tie(head.id)
        wiring.loop = outer
        wiring.loosen(head, "done")
        collect = nodes.Collect(
            id=f"all_{short_name(items)}",
            label=Text("Collect", zh="汇总"),
            output=list_of(getattr(result, "_type", Any)),
        )
        return wiring.value(wiring.add(collect, (wiring.value(head), result)))

    def go_to(self, workflow: str) -> None:
        """End this run and start another. Slots of the same name carry over; consent never does."""
        node = nodes.GoTo(id=f"go_to_{workflow}", label=GO_TO(name=workflow), workflow=workflow)
        self._wiring.add(node, ends=True)

    def hand_over(self, *, role: str | None = None) -> None:
        """End this run by asking a person with `role`, by default the staff role, to take over."""
        shown = Text("Hand over to a person", zh="转人工")
        self._wiring.add(nodes.HandOver(id="hand_over", label=shown, role=role), ends=True)

    def build(self) -> Table:
        """Prove the workflow and close it to further lines. An Assistant does this for you."""
        wiring = self._wiring
        if not wiring.closed:
            wiring.close()
            self._table = replace(self._table, nodes=wiring.nodes, edges=tuple(wiring.edges))
            wiring.faults += prove(self._table)
        if wiring.faults:
            raise DefinitionError(wiring.faults)
        return self._table

    def _repr_svg_(self) -> str:
        # The one import that points up: a notebook asks the workflow itself for its picture.
        from gatewright.review import draw

        return draw(self.build(), "svg").decode()

    def _compute(
        self,
        kind: type[nodes.Read | nodes.Step],
        function: Function,
        values: tuple[Value[Any], ...],
        **settings: Any,
    ) -> Value[Any]:
        output, refuses = self._result(function, len(values) + (kind is nodes.Read))
        name, shown = declared.name_of(function), declared.label_of(function)
        node = self._wiring.add(
            kind(id=name, label=shown, output=output, function=function, **settings), values
        )
        if refuses:
            self._wiring.edge(node, REFUSED.id, "refused")
        return self._wiring.value(node)

    def _speak(
        self, kind: type[nodes.Say], text: Words | Function, values: tuple[Value[Any], ...]
    ) -> None:
        if isinstance(text, Text | str):
            if values:
                repair = "Pass a function that takes them and returns the filled text."
                self._wiring.fault("arguments", f"a fixed {kind.kind} is given values", repair)
            node = kind(id=kind.kind, label=as_text(text), text=as_text(text))
        else:
            self._result(text, len(values))
            node = kind(id=declared.name_of(text), label=declared.label_of(text), text=text)
        self._wiring.add(node, values, ends=kind is nodes.Reply)


class Cases(Generic[T]):
    """The cases of one branch: `with cases.case(Delivered) as order: ...`."""

    def __init__(self, wiring: Wiring, branch: str, value: Value[T]) -> None:
        self._wiring, self._branch, self._value = wiring, branch, value
        self._case_of: dict[str, str] = {}
        """The case that each node was written in."""

    @overload
    def case(self, case: type[R]) -> AbstractContextManager[Value[R]]: ...
    @overload
    def case(self, case: T) -> AbstractContextManager[Value[T]]: ...
    def case(self, case: Any) -> AbstractContextManager[Value[Any]]:
        """The lines inside run for this class or constant, with the value narrowed to it."""
        return contextmanager(self._case)(case)

    # fmt: off
    @overload
    def merge(self, a: Value[A], /) -> Value[A]: ...
    @overload
    def merge(self, a: Value[A], none: None, /) -> Value[A | None]: ...
    @overload
    def merge(self, a: Value[A], b: Value[B], /) -> Value[A | B]: ...
    @overload
    def merge(self, a: Value[A], b: Value[B], none: None, /) -> Value[A | B | None]: ...
    @overload
    def merge(self, a: Value[A], b: Value[B], c: Value[C], /) -> Value[A | B | C]: ...
    @overload
    def merge(self, a: Value[A], b: Value[B], c: Value[C], none: None,
              /) -> Value[A | B | C | None]: ...
    @overload
    def merge(self, a: Value[A], b: Value[B], c: Value[C], d: Value[D],
              /) -> Value[A | B | C | D]: ...
    @overload
    def merge(self, a: Value[A], b: Value[B], c: Value[C], d: Value[D], none: None,
              /) -> Value[A | B | C | D | None]: ...
    # fmt: on
    def merge(self, /, *values: Value[Any] | None) -> Value[Any]:
        """After the last case: whichever of `values` the case that was taken made.

        None, or one value from before the branch, stands for the cases that make none.
        """
        wiring, branch = self._wiring, self._wiring.nodes[self._branch]
        assert isinstance(branch, nodes.Branch)
        made = [value for value in values if value is not None]
        by_case = {self._case_making(value): value for value in values}
        if not made or len(by_case) < len(values):
            problem = f"the merge of {branch.id} is given no value, or two for one case"
            repair = "Pass one value from each case, and at most one for the other cases."
            wiring.refuse("arguments", problem, repair)
        given = {
            name: by_case.get(name, by_case.get(None))
            for name, _ in branch.cases
            if name in by_case or None in by_case
        }
        types = [getattr(value, "_type", NoneType) for value in values]
        node = nodes.Merge(
            id=f"merge_{short_name(made[0])}",
            label=Text("Whichever applies", zh="取适用的一项"),
            output=Any if Any in types else reduce(or_, types),
            branch=branch.id,
            cases=tuple((name, getattr(value, "_node", None)) for name, value in given.items()),
            case_needs=tuple(
                (name, need)
                for name, value in given.items()
                for need in getattr(value, "_needs", ())
            ),
        )
        return wiring.value(wiring.add(node, (self._value, *made)))

    def _case_making(self, value: Value[Any] | None) -> str | None:
        narrowed = dict(getattr(value, "_needs", ())).get(self._branch)
        return narrowed or self._case_of.get(getattr(value, "_node", ""))

    def _case(self, case: object) -> Iterator[Value[Any]]:
        wiring, value, name = self._wiring, self._value, declared.name_of(case)
        branch = wiring.nodes[self._branch]
        assert isinstance(branch, nodes.Branch)
        wiring.nodes[branch.id] = replace(branch, cases=(*branch.cases, (name, case)))
        shown = (
            TEXTS["yes" if case else "no"] if isinstance(case, bool) else declared.label_of(case)
        )
        narrowed = case if isinstance(case, type) else value._type
        before = len(wiring.nodes)
        with wiring.case(Edge(branch.id, "", "case", name, shown)):
            yield Value(value._node, narrowed, wiring, (*value._needs, (branch.id, name)))
        self._case_of |= dict.fromkeys(
            islice(reversed(wiring.nodes), len(wiring.nodes) - before), name
        )
