"""A refusal asks again only for a slot that exists."""

import dis
import inspect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from types import CodeType

from gatewright.errors import Fault
from gatewright.graph import table as nodes
from gatewright.graph.declarations import Function
from gatewright.graph.proofs.proof import Proof
from gatewright.graph.table import Table
from gatewright.types import AskAgain, Refusal


def asked_again(proof: Proof) -> Iterator[Fault]:
    """A function may serve a workflow that has its slot, so only a near miss is sure here."""
    table = proof.table
    for node in proof.live:
        if isinstance(node, nodes.Choose) and isinstance(then := node.if_none.next, AskAgain):
            before = {
                other.slot.name
                for other in proof.live
                if isinstance(other, nodes.SlotNode)
                and other is not node
                and proof.paths.route(node.id, source=other.id)
            }
            if then.slot not in before:
                problem = f"{node.id} asks again for {then.slot!r}, which is no slot before it"
                yield proof.fault("slot", problem, _repair(then.slot, sorted(before)), node)
    for node_id, _, slot in _asks(table):
        if slot not in table.slots and get_close_matches(slot, table.slots, cutoff=0.75):
            yield _fault(table, node_id, slot)


def asked_again_anywhere(tables: Sequence[Table]) -> Iterator[Fault]:
    """The slots that a function asks for again, and that no workflow which calls it has."""
    callers = defaultdict(list)
    for table in tables:
        for node_id, function, slot in _asks(table):
            callers[id(function), slot].append((table, node_id))
    for (_, slot), found in callers.items():
        if not any(slot in table.slots for table, _ in found):
            for table, node_id in found:
                if not get_close_matches(slot, table.slots, cutoff=0.75):
                    yield _fault(table, node_id, slot)


def _fault(table: Table, node: str, slot: str) -> Fault:
    problem = f"{node} asks again for {slot!r}, which is no slot here"
    return Fault(table.name, "slot", problem, _repair(slot, list(table.slots)))


def _repair(slot: str, slots: list[str]) -> str:
    likely = get_close_matches(slot, slots, n=1) or slots
    return f"Name {' or '.join(map(repr, likely))} in AskAgain." if likely else "Ask for it first."


def _asks(table: Table) -> Iterator[tuple[str, Function, str]]:
    for node in table.nodes.values():
        if isinstance(node, nodes.Read | nodes.Step | nodes.Effect):
            function = inspect.unwrap(getattr(node.function, "func", node.function))
            for slot in dict.fromkeys(_slots_named_by(function)):
                yield node.id, function, slot


def _slots_named_by(function: Function) -> Iterator[str]:
    """What its own body and the constants that it uses spell out. A computed name is not seen."""
    if not inspect.isfunction(function):
        return
    for name in function.__code__.co_names:
        used = function.__globals__.get(name)
        then = used.next if isinstance(used, Refusal) else used
        if isinstance(then, AskAgain):
            yield then.slot
    yield from _literals_in(function.__code__)


@lru_cache(maxsize=4096)
def _literals_in(code: CodeType) -> list[str]:
    """From the bytecode, since a notebook or a frozen program has no source to read."""
    if AskAgain.__name__ not in (*code.co_names, *code.co_freevars):
        return []
    steps = [
        step
        for step in dis.get_instructions(code)
        if step.opname not in ("PUSH_NULL", "KW_NAMES", "EXTENDED_ARG")
        and not isinstance(step.argval, tuple)
    ]
    return [
        argument.argval
        for callee, argument, call in zip(steps, steps[1:], steps[2:], strict=False)
        if callee.argval == AskAgain.__name__
        and argument.opname == "LOAD_CONST"
        and isinstance(argument.argval, str)
        and "CALL" in call.opname
    ]
