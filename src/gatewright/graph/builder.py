"""The authoring API. One line is one node: order gives control edges, arguments data edges."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from datetime import timedelta
from typing import Any, Generic, Literal, TypeVar, overload

from typing_extensions import TypeForm

from gatewright.errors import DefinitionError
from gatewright.graph import declarations as declared
from gatewright.graph import table as nodes
from gatewright.graph.calls import Calls, Later, Now, Value, Words
from gatewright.graph.declarations import Function
from gatewright.graph.proofs import prove
from gatewright.graph.slots import Slot
from gatewright.graph.table import Edge, Table
from gatewright.graph.wiring import DECLINED, REFUSED, Wiring
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text, as_text, in_words
from gatewright.types import Approved, Confirmed, Context, Option

T = TypeVar("T")
R = TypeVar("R")
Token = TypeVar("Token", bound=Confirmed[Any])

GO_TO = Text("Go to: {name}", zh="转到：{name}")


class Workflow(Calls):
    """One thing that a user can ask for.

    `use_when`, `not_when` and `examples` are all that a router knows of it. A user needs one of
    `roles`, if any are given, to start it. Asked for together with a workflow named in `after`,
    it goes second.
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
    ) -> None:
        self.name = name
        self._wiring = Wiring(name)
        self._table = Table(
            name=name,
            title=in_words(name) if title is None else as_text(title),
            use_when=use_when,
            not_when=not_when,
            examples=_strings(examples),
            roles=frozenset(_strings(roles)),
            after=_strings(after),
            nodes={},
            edges=(),
        )

    def ask(self, name: str, type: TypeForm[T], question: Words, *, describe: str = "") -> Value[T]:
        """A slot that is asked for unless it was given. `describe` tells a model its format."""
        question = as_text(question)
        slot = Slot(name, type, "value", question, describe, self._wiring.loop is not None)
        node = nodes.Ask(id=name, label=question, output=type, slot=slot, question=question)
        return self._wiring.value(self._wiring.add(node))

    def optional(
        self, name: str, type: TypeForm[T], *, describe: str = "", label: Words | None = None
    ) -> Value[T | None]:
        """A slot that is never asked for: None unless the user happened to say it."""
        slot = Slot(name, type, "value", None, describe, self._wiring.loop is not None)
        shown = in_words(name) if label is None else as_text(label)
        output: Any = type
        node = nodes.OptionalSlot(id=name, label=shown, output=output | None, slot=slot)
        return self._wiring.value(self._wiring.add(node))

    def choose(
        self,
        name: str,
        items: Value[Sequence[T]],
        question: Words | Callable[[Sequence[T]], Words],
        *,
        option: Callable[[T], Option],
        key: TypeForm[str] = str,
        none: Words = TEXTS["choose.none"],
        auto: bool = True,
        limit: int = 10,
        describe: str = "",
    ) -> Value[T]:
        """One of `items`, picked by number, key or words, perhaps already in the first message.

        With no option listed, the run ends by saying `none`. With one, it is taken if `auto`.
        With over `limit`, the first are shown and words narrow the rest. `key` is the type of
        the options' keys, for its validation and its SlotHints.
        """
        return self._choose("one", name, items, question, option, key, none, auto, limit, describe)

    def choose_many(
        self,
        name: str,
        items: Value[Sequence[T]],
        question: Words | Callable[[Sequence[T]], Words],
        *,
        option: Callable[[T], Option],
        key: TypeForm[str] = str,
        none: Words = TEXTS["choose.none"],
        auto: bool = True,
        limit: int = 10,
        describe: str = "",
    ) -> Value[list[T]]:
        """At least one of `items`, in the order named. Otherwise like `choose`."""
        return self._choose("many", name, items, question, option, key, none, auto, limit, describe)

    def branch(self, value: Value[T]) -> Cases[T]:
        """Split on a union of classes, an enum, a Literal or a bool. Every case must be written."""
        source = self._wiring.nodes.get(getattr(value, "_node", ""))
        computed = isinstance(source, nodes.Read | nodes.Step)
        shown = Text("Which case?", zh="哪种情况？") if computed else Text("Answer?", zh="回答？")
        node = nodes.Branch(id=f"on_{_short(value)}", label=shown, cases=())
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
            id=f"each_{_short(items)}",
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
            id=f"all_{_short(items)}",
            label=Text("Collect", zh="汇总"),
            output=_list_of(getattr(result, "_type", Any)),
        )
        return wiring.value(wiring.add(collect, (wiring.value(head), result)))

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
        default = f"confirm_{_short(payload)}" if self._wiring.taken("confirm") else "confirm"
        node = nodes.Confirm(
            id=name or default,
            label=Text("User confirms", zh="用户确认"),
            output=Confirmed,
            show=show,
            verbs=_strings(verbs),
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
    ) -> Value[Any]:
        output, refuses = self._result(function, len(values) + (kind is nodes.Read))
        name, shown = declared.name_of(function), declared.label_of(function)
        node = self._wiring.add(
            kind(id=name, label=shown, output=output, function=function), values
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

    def _choose(
        self,
        form: Literal["one", "many"],
        name: str,
        items: Value[Any],
        question: Words | Function,
        option: Callable[[Any], Option],
        key: Any,
        none: Words,
        auto: bool,
        limit: int,
        describe: str,
    ) -> Value[Any]:
        asked = as_text(question) if isinstance(question, str) else question
        shown = asked if isinstance(asked, Text) else declared.label_of(asked)
        item = declared.item_of(getattr(items, "_type", Any))
        node = nodes.Choose(
            id=name,
            label=shown,
            output=item if form == "one" else _list_of(item),
            slot=Slot(name, key, form, shown, describe, self._wiring.loop is not None),
            question=asked,
            option=option,
            none=as_text(none),
            auto=auto,
            limit=limit,
        )
        node = self._wiring.add(node, (items,))
        self._wiring.edge(node, REFUSED.id, "refused")
        return self._wiring.value(node)

    def _gate(self, gate: nodes.AnyGate, value: Value[Any], *passes: nodes.EdgeKind) -> Value[Any]:
        gate = self._wiring.add(gate, (value,))
        self._wiring.loosen(gate, *passes)
        self._wiring.edge(gate, DECLINED.id, "no")
        return self._wiring.value(gate)

    def _result(self, function: Function, arguments: int) -> tuple[Any, bool]:
        name = declared.name_of(function)
        try:
            signature = inspect.signature(function, eval_str=True)
            signature.bind(*range(arguments))
        except NameError as error:
            repair = "Import the types that it names at the top of its module."
            self._wiring.fault("annotations", f"{name}'s annotations fail: {error}", repair)
        except (TypeError, ValueError) as error:
            self._wiring.fault(
                "arguments",
                f"{name} cannot be called with {arguments} arguments: {error}",
                "A read, a write and a follow-up take the Context first; a step takes none.",
            )
        else:
            return declared.result_of(signature)
        return Any, True


class Cases(Generic[T]):
    """The cases of one branch: `with cases.case(Delivered) as order: ...`."""

    def __init__(self, wiring: Wiring, branch: str, value: Value[T]) -> None:
        self._wiring, self._branch, self._value = wiring, branch, value

    @overload
    def case(self, case: type[R]) -> AbstractContextManager[Value[R]]: ...
    @overload
    def case(self, case: T) -> AbstractContextManager[Value[T]]: ...
    def case(self, case: Any) -> AbstractContextManager[Value[Any]]:
        """The lines inside run for this class or constant, with the value narrowed to it."""
        return contextmanager(self._case)(case)

    def _case(self, case: object) -> Iterator[Value[Any]]:
        wiring, value, name = self._wiring, self._value, declared.name_of(case)
        branch = wiring.nodes[self._branch]
        assert isinstance(branch, nodes.Branch)
        wiring.nodes[branch.id] = replace(branch, cases=(*branch.cases, (name, case)))
        shown = (
            TEXTS["yes" if case else "no"] if isinstance(case, bool) else declared.label_of(case)
        )
        narrowed = case if isinstance(case, type) else value._type
        with wiring.case(Edge(branch.id, "", "case", name, shown)):
            yield Value(value._node, narrowed, wiring, (*value._needs, (branch.id, name)))


def _short(value: Value[Any]) -> str:
    return str(getattr(value, "_node", "")).rpartition(".")[2]


def _list_of(item: Any) -> Any:
    return list[item]


def _strings(strings: Sequence[str]) -> tuple[str, ...]:
    # A lone string is a sequence too: roles="admin" must not mean five one-letter roles.
    return (strings,) if isinstance(strings, str) else tuple(strings)
