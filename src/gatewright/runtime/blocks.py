"""An all_or_none block under way: it keeps its resources blocked until it is done or undone.

The order of its writes and undos is in the table's edges. Between turns, a block that is open
always has a write or an undo in doubt, so nothing that ends a waiting run can end it.
"""

from typing import Literal, NoReturn

from gatewright.events import BlockEnded
from gatewright.graph.table import Effect, Table, Undo, WriteNode
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Text
from gatewright.runtime import resends
from gatewright.runtime.execution import Execution
from gatewright.runtime.host import Host
from gatewright.runtime.run import Attempt, Block, Run
from gatewright.runtime.unknown_outcomes import ask_staff, say_what_was_done
from gatewright.types import Refusal

WHOLE = "__all_or_none__"
"""Stands for the node where staff are asked about a block as a whole."""


def writes_with(table: Table, write: WriteNode) -> tuple[WriteNode, ...]:
    return table.blocks[write.block] if write.block else (write,)


def begin(execution: Execution, first: WriteNode, key: str, resources: list[str]) -> None:
    writes = [write.id for write in writes_with(execution.table, first)]
    execution.run.block = block = Block(key=key, writes=writes, resources=resources)
    execution.host.journal_block(execution.run, block, "running")


def is_as_begun(table: Table, run: Run) -> bool:
    """Whether today's table puts the run's unfinished writes in the block that they began in."""
    if run.block:
        today = table.blocks.get(run.block.writes[0], ())
        return [write.id for write in today] == run.block.writes
    node = run.in_doubt and table.nodes.get(run.in_doubt.node)
    return not (isinstance(node, Undo) or (isinstance(node, WriteNode) and node.block))


def check_arguments(execution: Execution, node: Effect) -> None:
    """No recheck comes between a block's writes, but a deploy may, and change what they take."""
    if (block := execution.run.block) is None:
        return
    first = next(attempt for attempt in execution.run.attempts if attempt.key == block.key)
    write = execution.table.blocks[first.node][0]
    if resends.recorded_values(execution, write, first) is None:
        raise ValueError(f"{node.id} would not get the payload that was agreed to.")
    for source in node.inputs[1:]:
        resends.read_back(execution, source, execution.result(source))


def stop(run: Run, host: Host, refusal: Refusal) -> None:
    """From here on the block only undoes. The refusal is kept for when it has."""
    assert run.block is not None
    run.block.stopped_by = (refusal.code, host.wording.render(refusal.message))
    run.block.hands_over = refusal.next == "hand_over"


def end_if_whole(run: Run, host: Host) -> Refusal | None:
    """End a block of which all is done, or none. In the second case, return what stopped it."""
    if (block := run.block) is None or run.in_doubt:
        return None
    standing = [attempt for attempt in run.standing if attempt.node in block.writes]
    if len(standing) == len(block.writes):
        end(run, host, "done")
    elif block.stopped_by and not standing:
        end(run, host, "undone")
        # It never asks again, since the run cannot go back behind its writes.
        return Refusal(*block.stopped_by, "hand_over" if block.hands_over else "stop")
    return None


def end(run: Run, host: Host, status: Literal["done", "undone"]) -> None:
    assert run.block is not None
    host.journal_block(run, run.block, "done" if status == "done" else "not_done")
    host.record(BlockEnded(run.block.key, run.workflow, status))
    run.block = None


def leave_to_staff(run: Run, host: Host) -> NoReturn:
    """The block can go neither on nor back, so its resources stay blocked until staff settle it."""
    assert run.block is not None
    first = next(attempt for attempt in run.attempts if attempt.key == run.block.key)
    whole = Attempt(
        key=f"{first.key}-all",
        node=WHOLE,
        action=run.title,
        status="unknown",
        payload=first.payload,
        began=first.began,
        settled=run.settled,
    )
    done = [attempt.action for attempt in run.standing if attempt.node in run.block.writes]
    say_what_was_done(run, host)
    host.say(TEXTS["block.stuck"](title=run.title))
    run.attempts.append(whole)
    text = TEXTS["block.stuck_staff"](title=run.title, actions=done, key=first.key)
    _, card = host.describe(run, first)
    ask_staff(run, host, whole, Text.join([card, text]) if card else text)
