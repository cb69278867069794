"""A workflow as an immutable table of nodes and edges: what is proved, run and drawn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any, ClassVar, Literal

from gatewright.graph.declarations import Function
from gatewright.graph.slots import Slot, Slots
from gatewright.language.text import Text
from gatewright.types import Option, Refusal

START = "__start__"
END = "__end__"

NodeKind = Literal[
    "ask",
    "optional",
    "choose",
    "read",
    "step",
    "branch",
    "merge",
    "for_each",
    "collect",
    "confirm",
    "propose",
    "approve",
    "covered",
    "write",
    "follow_up",
    "wait",
    "undo",
    "say",
    "reply",
    "go_to",
    "hand_over",
    "declined",
    "refused",
]
"""A node's class as a word, for diagrams, snapshots and traces. Code matches on `AnyNode`."""


@dataclass(frozen=True, kw_only=True)
class Node:
    """`id` is stable across edits: a function's or slot's name, prefixed by the cases it is in."""

    kind: ClassVar[NodeKind]
    id: str
    label: Text
    inputs: tuple[str, ...] = ()
    """The nodes whose values it takes: the data edges."""
    needs: tuple[tuple[str, str], ...] = ()
    """The edges, as (source, name), without which one of those values is not what it claims."""
    output: Any = None
    """The type of its value, without Refusal."""
    loop: str | None = None
    """The ForEach whose body it is in."""

    @property
    def sources(self) -> tuple[str, ...]:
        """The inputs that its value is made from. Those that only word a question are not."""
        return self.inputs

    @property
    def functions(self) -> tuple[Function, ...]:
        """The project's functions that this node calls, the main one first."""
        return tuple(f for f in self._callables() if f is not None and not isinstance(f, Text))

    def _callables(self) -> tuple[Function | Text | None, ...]:
        return ()


@dataclass(frozen=True, kw_only=True)
class Ask(Node):
    kind = "ask"
    slot: Slot
    question: Text | Function

    @property
    def sources(self) -> tuple[str, ...]:
        return ()

    def _callables(self) -> tuple[Function | Text | None, ...]:
        return (self.question,)


@dataclass(frozen=True, kw_only=True)
class OptionalSlot(Node):
    kind = "optional"
    slot: Slot


@dataclass(frozen=True, kw_only=True)
class Choose(Node):
    kind = "choose"
    slot: Slot
    question: Text | Function
    option: Callable[[Any], Option]
    none: Text
    if_none: Refusal
    """What follows when no option is listed. `none` is its message."""
    auto: bool
    limit: int

    @property
    def sources(self) -> tuple[str, ...]:
        return self.inputs[:1]

    def _callables(self) -> tuple[Function | Text | None, ...]:
        return self.option, self.question


@dataclass(frozen=True, kw_only=True)
class Read(Node):
    kind = "read"
    function: Function
    keep: bool = False
    """Its answer stands until its inputs change, so it is no lookup."""

    def _callables(self) -> tuple[Function | Text | None, ...]:
        return (self.function,)


@dataclass(frozen=True, kw_only=True)
class Step(Node):
    kind = "step"
    function: Function

    def _callables(self) -> tuple[Function | Text | None, ...]:
        return (self.function,)


@dataclass(frozen=True, kw_only=True)
class Branch(Node):
    kind = "branch"
    cases: tuple[tuple[str, object], ...]
    """Each case's edge name, and the class or constant that takes it."""


@dataclass(frozen=True, kw_only=True)
class Merge(Node):
    """The value of the case that a branch took. Its first input is the branch's."""

    kind = "merge"
    branch: str
    cases: tuple[tuple[str, str | None], ...]
    """Each case's edge name, and the node whose value it gives. Without one, it gives None."""
    case_needs: tuple[tuple[str, tuple[str, str]], ...]
    """`needs`, by case."""

    @property
    def sources(self) -> tuple[str, ...]:
        return self.inputs[1:]


@dataclass(frozen=True, kw_only=True)
class ForEach(Node):
    """The head of a loop. Inside the body, its value is the current item."""

    kind = "for_each"
    limit: int
    key: Callable[[Any], str] | None


@dataclass(frozen=True, kw_only=True)
class Collect(Node):
    """Follows a loop. Its inputs are the ForEach and the body's result, and its value a list."""

    kind = "collect"


@dataclass(frozen=True, kw_only=True)
class Gate(Node):
    """Its value is a token for the payload, or the token, that it takes."""


@dataclass(frozen=True, kw_only=True)
class Propose(Gate):
    kind = "propose"
    show: Function

    def _callables(self) -> tuple[Function | Text | None, ...]:
        return (self.show,)


@dataclass(frozen=True, kw_only=True)
class Confirm(Gate):
    kind = "confirm"
    expires: timedelta
    show: Function
    verbs: tuple[str, ...]

    def _callables(self) -> tuple[Function | Text | None, ...]:
        return (self.show,)


@dataclass(frozen=True, kw_only=True)
class Approve(Gate):
    kind = "approve"
    expires: timedelta
    role: str
    when: Function | None
    count: int = 1
    distinct: bool = False
    amend: tuple[str, ...] = ()
    amend_if: Function | None = None
    escalate_after: timedelta | None = None
    escalate_to: str | None = None

    def _callables(self) -> tuple[Function | Text | None, ...]:
        return self.when, self.amend_if


def agreed_payload(payload: object) -> object:
    """The function of the Step that `payload` makes. A node is given a token's payload."""
    return payload


@dataclass(frozen=True, kw_only=True)
class Covered(Node):
    """Its inputs are a token and a later payload. It is a token itself, and holds that payload."""

    kind = "covered"
    by: Function

    def _callables(self) -> tuple[Function | Text | None, ...]:
        return (self.by,)


@dataclass(frozen=True, kw_only=True)
class Effect(Node):
    """A call that changes the world, and so is journaled."""

    function: Function
    idempotent: bool
    key_lifetime: timedelta | None
    checks_key_first: bool


@dataclass(frozen=True, kw_only=True)
class WriteNode(Effect):
    kind = "write"
    lookups: tuple[Function, ...]
    resource: Callable[[Any], str] | None
    block: str | None = None
    """The first write of the all_or_none that it is in."""

    def _callables(self) -> tuple[Function | Text | None, ...]:
        return self.function, self.resource


@dataclass(frozen=True, kw_only=True)
class FollowUp(Effect):
    kind = "follow_up"

    def _callables(self) -> tuple[Function | Text | None, ...]:
        return (self.function,)


@dataclass(frozen=True, kw_only=True)
class Undo(Effect):
    """Takes back a write of a block. Its inputs are that write's token, and the write."""

    kind = "undo"

    def _callables(self) -> tuple[Function | Text | None, ...]:
        return (self.function,)


@dataclass(frozen=True, kw_only=True)
class WaitNode(Node):
    """Waits for an event from outside. Its one input is the event's key."""

    kind = "wait"
    event: str
    data: Any
    """The type of the event's data."""
    about: Text
    """What is waited for, in the user's words."""
    timeout: timedelta
    remind_after: timedelta | None
    reminder: Text | Function | None

    def _callables(self) -> tuple[Function | Text | None, ...]:
        return (self.reminder,)


@dataclass(frozen=True, kw_only=True)
class Say(Node):
    kind: ClassVar[NodeKind] = "say"
    text: Text | Function

    def _callables(self) -> tuple[Function | Text | None, ...]:
        return (self.text,)


@dataclass(frozen=True, kw_only=True)
class Reply(Say):
    kind = "reply"


@dataclass(frozen=True, kw_only=True)
class GoTo(Node):
    kind = "go_to"
    workflow: str


@dataclass(frozen=True, kw_only=True)
class HandOver(Node):
    kind = "hand_over"
    role: str | None


@dataclass(frozen=True, kw_only=True)
class Declined(Node):
    """Where every gate's "no" leads."""

    kind = "declined"


@dataclass(frozen=True, kw_only=True)
class Refused(Node):
    """Where every Refusal leads. It ends the run, or goes back to ask a slot again."""

    kind = "refused"


SlotNode = Ask | OptionalSlot | Choose
AnyGate = Confirm | Approve
TokenNode = Propose | AnyGate | Covered
AnyEffect = WriteNode | FollowUp | Undo
AnyNode = (
    SlotNode
    | Read
    | Step
    | Branch
    | Merge
    | ForEach
    | Collect
    | Propose
    | AnyGate
    | Covered
    | AnyEffect
    | WaitNode
    | Say
    | Reply
    | GoTo
    | HandOver
    | Declined
    | Refused
)
"""Every class of node. End a match on it with `assert_never`, so that mypy finds a missed one."""


def role_of(node: Node) -> str | None:
    """The staff role that this node calls on, if it names one."""
    return node.role if isinstance(node, Approve | HandOver) else None


def roles_of(node: Node) -> set[str]:
    """Every staff role that this node can call on."""
    second = node.escalate_to if isinstance(node, Approve) else None
    return {role for role in (role_of(node), second) if role}


EdgeKind = Literal[
    "next", "case", "each", "done", "yes", "not_needed", "no", "refused", "again", "changed"
]


@dataclass(frozen=True)
class Edge:
    """`again` and `changed` lead back to the first node; the runtime counts them.

    A loop is `each` into the body, an ordinary edge back to its head, and `done` out of it.
    """

    source: str
    target: str
    kind: EdgeKind
    name: str
    """Unique among its source's edges: the kind, or a case's name."""
    label: Text | None = None


@dataclass(frozen=True, eq=False)
class Table:
    """Nodes are in line order, so only the edges that close a loop point backwards."""

    name: str
    title: Text
    use_when: str
    not_when: str
    examples: tuple[str, ...]
    roles: frozenset[str]
    """A user needs one of these to start it. Empty means anyone."""
    after: tuple[str, ...]
    nodes: Mapping[str, AnyNode]
    edges: tuple[Edge, ...]
    model_only: bool = False
    """It is left out of menus and of the embedded router."""

    @cached_property
    def exits(self) -> Mapping[str, Mapping[str, Edge]]:
        """Each node's edges by name, START's included."""
        exits: dict[str, dict[str, Edge]] = {node: {} for node in (START, *self.nodes)}
        for edge in self.edges:
            exits[edge.source][edge.name] = edge
        return exits

    @cached_property
    def slots(self) -> Mapping[str, Slot]:
        asking = (n for n in self.nodes.values() if isinstance(n, SlotNode))
        return Slots({node.slot.name: node.slot for node in asking})

    @cached_property
    def writes(self) -> tuple[WriteNode, ...]:
        return tuple(node for node in self.nodes.values() if isinstance(node, WriteNode))

    @cached_property
    def blocks(self) -> Mapping[str, tuple[WriteNode, ...]]:
        """The writes of each all_or_none, under the id of its first."""
        firsts = dict.fromkeys(write.block for write in self.writes if write.block)
        return {first: tuple(w for w in self.writes if w.block == first) for first in firsts}

    @cached_property
    def waits(self) -> tuple[WaitNode, ...]:
        return tuple(node for node in self.nodes.values() if isinstance(node, WaitNode))

    @cached_property
    def proposes(self) -> bool:
        """Whether it can write with no user's yes. If so, only a host starts it."""
        return any(isinstance(node, Propose) for node in self.nodes.values())

    @cached_property
    def verbs(self) -> tuple[str, ...]:
        """Its confirmations' words for what it does."""
        confirms = (node for node in self.nodes.values() if isinstance(node, Confirm))
        return tuple(dict.fromkeys(verb for node in confirms for verb in node.verbs))

    def ancestors(self, nodes: Iterable[str]) -> set[str]:
        """The given nodes, and all that their values are made from."""
        found: set[str] = set()
        waiting = list(nodes)
        while waiting:
            if (node := waiting.pop()) not in found and node in self.nodes:
                found.add(node)
                waiting.extend(self.nodes[node].sources)
        return found

    def gates(self, node: Node) -> list[Propose | AnyGate]:
        """The gates that the token taken by `node` has passed, the confirmation first."""
        gates: list[Propose | AnyGate] = []
        while node.inputs and isinstance(source := self.nodes.get(node.inputs[0]), TokenNode):
            if not isinstance(source, Covered):
                gates.insert(0, source)
            node = source
        return gates

    def cover(self, node: Node) -> Covered | None:
        """The `covered` whose token `node` takes, if it takes one."""
        source = self.nodes.get(node.inputs[0]) if node.inputs else None
        return source if isinstance(source, Covered) else None
