"""The warnings of `gatewright check`: what is legal, but makes a router choose badly."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pydantic import PydanticUserError

from gatewright.errors import Fault
from gatewright.graph.slots import Slot
from gatewright.graph.table import Table
from gatewright.routing import tools
from gatewright.routing.prompt import BUDGET, BYTES_PER_TOKEN
from gatewright.routing.workflow_search import terms_of

__all__ = ["lint_workflows"]

_ALIKE = 0.9
_RAREST_TERMS = 3
_LARGEST_TOOL = BUDGET * BYTES_PER_TOKEN // 4
_PROVIDER_DEPTH = 10
_REFUSED_ARGUMENTS = ("reasoning", "thinking", "thoughts", "chain_of_thought")


def lint_workflows(workflows: Iterable[Table]) -> list[Fault]:
    """Warnings about descriptions, examples and schemas. None stops a workflow from running."""
    tables = list(workflows)
    faults = []
    for table in tables:
        faults += [Fault(table.name, *found) for found in _of_workflow(table, len(tables) == 1)]
        for slot in table.slots.values():
            faults += [Fault(table.name, *found) for found in _of_slot(slot)]
    return faults + list(_confusions(tables))


def _of_workflow(table: Table, alone: bool) -> Iterator[tuple[str, str, str]]:
    if not table.use_when.strip():
        yield "no_use_when", "it does not say when to use it", "Give it a use_when sentence."
    if not table.not_when.strip() and not alone:
        yield (
            "no_not_when",
            "it does not say when not to use it",
            "Give it a not_when sentence that names the requests most like its own.",
        )
    if not table.examples:
        yield (
            "no_examples",
            "it has no examples, so the embedded router can hardly learn it",
            "Add examples as users write them, in each language.",
        )
    if (name := tools.tool_name(table)) != table.name:
        taken = table.name in tools.RESERVED
        why = "its name is a built-in tool's" if taken else "providers reject its name"
        yield (
            "tool_name",
            f"{why}, so a model sees it as {name}",
            "Rename it, in up to 64 ASCII letters, digits and underscores.",
        )
    if (size := tools.tool_for(table).size) > _LARGEST_TOOL:
        yield (
            "large_tool",
            f"its tool is about {size // BYTES_PER_TOKEN} tokens, and crowds out the others",
            "Shorten its descriptions, and offer a long list of values with choose.",
        )


def _of_slot(slot: Slot) -> Iterator[tuple[str, str, str]]:
    if not tools.NAME.fullmatch(slot.name):
        yield (
            "slot_name",
            f"providers reject the name {slot.name}, so a model sees {tools.wire_name(slot.name)}",
            "Rename the slot, in up to 64 ASCII letters, digits and underscores.",
        )
    if slot.name.casefold() in _REFUSED_ARGUMENTS:
        yield (
            "slot_name",
            f"a model may refuse an argument named {slot.name}, as a request for its own thoughts",
            "Rename the slot, for example to reason.",
        )
    try:
        schema = slot.schema
    except PydanticUserError:
        yield (
            "slot_schema",
            f"the type of {slot.name} has no JSON Schema, so a model is asked for a string",
            "Use a type that pydantic can describe, or add WithJsonSchema to it.",
        )
        return
    if _depth(schema, schema.get("$defs", {})) > _PROVIDER_DEPTH:
        yield (
            "slot_schema",
            f"the type of {slot.name} holds itself or nests over {_PROVIDER_DEPTH} deep, "
            "which providers reject or cut short",
            "Flatten it, or ask for its parts as separate slots.",
        )
    shape = schema
    while isinstance(shape.get("items"), dict):
        shape = shape["items"]
    marks = {"enum", "pattern", "format", "$ref", "properties"}
    evident = shape.get("type") in ("boolean", "integer") or marks & {*shape}
    if slot.form == "value" and not slot.description and not evident:
        yield (
            "no_slot_format",
            f"nothing tells a model the format of {slot.name}",
            "Pass describe= with its format and an example.",
        )


def _depth(schema: Any, definitions: dict[str, Any], inside: tuple[str, ...] = ()) -> float:
    """How many objects and arrays hold one another. Infinite for a recursive type."""
    if isinstance(schema, list):
        return max((_depth(each, definitions, inside) for each in schema), default=0)
    if not isinstance(schema, dict):
        return 0
    if isinstance(reference := schema.get("$ref"), str):
        name = reference.rpartition("/")[2]
        target = definitions.get(name)
        return math.inf if name in inside else _depth(target, definitions, (*inside, name))
    parts = [part for key, part in schema.items() if key != "$defs"]
    return (schema.get("type") in ("object", "array")) + _depth(parts, definitions, inside)


def _confusions(tables: Sequence[Table]) -> Iterator[Fault]:
    alike = defaultdict(list)
    examples = [(table.name, text) for table in tables for text in dict.fromkeys(table.examples)]
    for earlier, later in _alike([text for _, text in examples]):
        (first, one), (second, other) = examples[earlier], examples[later]
        if first != second:
            alike[first, second].append((one, other))
    for (first, second), pairs in alike.items():
        one, other = pairs[0]
        more = f" (one of {len(pairs)} such pairs)" if len(pairs) > 1 else ""
        yield Fault(
            first,
            "confusable_examples",
            f"its example {one!r} is easily confused with {other!r} of {second}{more}",
            "Keep it in one workflow, or reword it to show what tells them apart.",
        )


def _alike(texts: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The pairs of texts whose terms, weighted by rarity, have a high cosine."""
    terms = [set(terms_of(text)) for text in texts]
    holders = Counter(term for each in terms for term in each)
    weight = {term: math.log(1 + len(texts) / count) ** 2 for term, count in holders.items()}
    norms = [math.sqrt(sum(weight[term] for term in each)) for each in terms]
    seen: dict[str, list[int]] = defaultdict(list)
    for at, own in enumerate(terms):
        # Two texts that alike share one of their rarest terms, which spares comparing all pairs.
        rarest = sorted(own, key=lambda term: (holders[term], term))[:_RAREST_TERMS]
        for other in sorted({other for term in rarest for other in seen[term]}):
            if (
                sum(weight[term] for term in own & terms[other])
                >= _ALIKE * norms[at] * norms[other]
            ):
                yield other, at
        for term in own:
            seen[term].append(at)
