"""What the message that asked for a run has chosen already. In doubt, it has chosen nothing."""

from collections.abc import Sequence
from contextlib import suppress

from gatewright.graph.table import Choose
from gatewright.language import matching, picks
from gatewright.language.filler import VALUE
from gatewright.language.script import fold
from gatewright.runtime.execution import Execution
from gatewright.types import Option


def chosen_in_opening(
    execution: Execution, node: Choose, options: list[Option], earlier: Sequence[Option]
) -> list[str]:
    """The keys picked. `earlier` are the options picked at other choices."""
    dialogue, verbs = execution.run.dialogue, execution.table.verbs
    said = _without_values(execution, dialogue.said)
    if node.slot.form == "many":
        named = matching.mentioned(said, options, verbs)
        if not named and matching.mentions_all(dialogue.said):
            return [option.key for option in options if option.listed]
        is_plain = (
            len(named) < 2
            or not execution.table.writes
            or picks.lists_plainly(said, options, verbs)
        )
        return [o.key for o in named] if is_plain and all(o.listed for o in named) else []
    if node.slot.hints.identifier:
        named = _subjects(execution, node, said, options)
        named = named or _subjects(
            execution, node, _without_values(execution, dialogue.said_beside), options
        )
        keys = [option.key for option in [o for o in named if o.listed] or named]
    else:
        named = matching.best_matches(_wishes(execution, [*options, *earlier]), options, verbs)
        # "Exchange the blue one" names what the user has, and not what they want instead.
        keys = [option.key for option in named] if all(o.listed for o in named) else []
    if len(keys) < 2:
        return keys
    dialogue.narrowed[execution.key(node, node.slot.name)] = keys
    return []


def is_remarked_on(
    execution: Execution, node: Choose, option: Option, earlier: Sequence[Option]
) -> bool:
    """Whether the opening, which has not chosen this option, speaks of it: "my card is lost"."""
    if not execution.table.writes or node.slot.form != "one" or node.slot.hints.identifier:
        return False
    verbs, said = execution.table.verbs, _without_values(execution, execution.run.dialogue.said)
    # A variant shares its name with the item that it would replace.
    rest = matching.masked(said, earlier, verbs).replace(VALUE, " ")
    return picks.names_any(rest, [option], verbs)


def _subjects(execution: Execution, node: Choose, said: str, options: list[Option]) -> list[Option]:
    """A run has one subject, so the rest of a plain list is left for further runs."""
    verbs = execution.table.verbs
    questions = node.slot.question.templates.values() if node.slot.question else ()
    if picks.points_elsewhere(said, options, " ".join([node.slot.name, *questions])):
        return []
    said = picks.no_longer_wanted(said) or picks.without_what_is_kept(said)
    named = matching.mentioned(said, options, verbs)
    if len(named) < 2:
        return matching.best_matches(said, options, verbs)
    if not picks.lists_plainly(said, options, verbs):
        return named
    execution.run.dialogue.further = [(node.slot.name, option.key) for option in named[1:]]
    return named[:1]


def _wishes(execution: Execution, options: Sequence[Option]) -> str:
    """The clauses that say what is wanted and nothing else: not "I bought it as a gift"."""
    table, said = execution.table, execution.run.dialogue.said
    if not table.writes:
        # A question is how such a workflow is asked for, and a wrong pick costs nothing.
        return _without_values(execution, said)
    for slot in table.slots.values():
        if slot.hints.find and (slot.hints.identifier or slot.optional or slot.notation):
            # A hint may raise on words that it was not written for.
            with suppress(Exception):
                said = (picks.cut_out(slot.hints.find, said) or (None, said))[1]
    verbs = [*table.verbs, table.name.split("_")[0]]
    asked = " ".join([table.name, *table.title.templates.values(), *table.slots, *verbs])
    return ", ".join(
        wish
        for wish in picks.requests_in(_without_values(execution, said), verbs)
        if picks.names_only(wish, options, table.verbs, asked, praise=False)
    )


def _without_values(execution: Execution, said: str) -> str:
    """The words left when other slots have taken theirs: Wall Street names no wall clock."""
    left = fold(said)
    for slot in execution.table.slots.values():
        if said and slot.form == "value" and not slot.optional and slot.hints.find:
            found = slot.hints.find(said)
            left = (isinstance(found, str) and left.replace(fold(found), " ").strip()) or left
    return left
