"""A start with nobody to ask, as from cron: it raises where it would have asked a question."""

from collections.abc import Iterable, Mapping

from gatewright.conversation import scheduler
from gatewright.conversation.run_host import RunHost
from gatewright.conversation.turn_context import TurnContext
from gatewright.errors import Conflict, InvalidInput
from gatewright.graph.declarations import takes_case
from gatewright.graph.table import START, Ask, Branch, Edge, SlotNode, Table
from gatewright.runtime.run import Run


def check_slots(table: Table, given: Mapping[str, object]) -> None:
    reached = {START}
    # Nodes are in line order, so one pass finds all that can be reached.
    for id in (START, *table.nodes):
        if id in reached:
            reached.update(edge.target for edge in _open_exits(table, id, given))
    asking = (node for node in table.nodes.values() if node.id in reached)
    slots = {node.slot.name: node.slot for node in asking if isinstance(node, SlotNode)}
    needed = (name for name, slot in slots.items() if not slot.optional)
    if missing := [name for name in needed if given.get(name) is None]:
        raise InvalidInput(f"{table.name} needs these slots too: {', '.join(missing)}.")


def _open_exits(table: Table, id: str, given: Mapping[str, object]) -> Iterable[Edge]:
    """Of a branch on a slot that is given, only the case that its value takes."""
    exits, branch = table.exits[id], table.nodes.get(id)
    if not isinstance(branch, Branch) or not isinstance(ask := table.nodes[branch.inputs[0]], Ask):
        return exits.values()
    if ask.slot.hints.find or not ask.slot.shape.constants:
        return exits.values()
    try:
        value = ask.slot.adapter.validate_python(given.get(ask.slot.name))
    except ValueError:
        return exits.values()
    return [exits[name] for name, case in branch.cases if takes_case(case, value)]


def advance(turn: TurnContext, run: Run | None) -> None:
    """Raises, before anything is stored, if a value is sent back or fits no option."""
    if run is None:
        raise Conflict("Too many runs are under way in this conversation. Use a new one.")
    said = len(turn.result.replies)
    if ended := turn.services.engine.advance(run, RunHost(turn)):
        scheduler.end(turn, run, ended)
    elif run.pause and run.pause.request.kind == "question" and not run.attempts:
        why = " ".join([*turn.result.replies[said:], run.pause.request.text])
        raise InvalidInput(f"{run.workflow} would ask for {run.pause.request.slot}: {why}")
