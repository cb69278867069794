"""The tools that a model is offered: one for each workflow, and a few for the conversation."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any
from zlib import crc32

from pydantic import PydanticUserError

from gatewright.graph.slots import Slot
from gatewright.graph.table import Table

Schema = dict[str, Any]

NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
"""What both providers accept as the name of a tool or of its argument."""

_EXAMPLES_SHOWN = 2
# Some models refuse any other keyword. Pydantic still enforces whatever is left out.
_PLAIN_KEYWORDS = frozenset(
    {"type", "description", "enum", "pattern", "required"}
    | {"minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"}
)
_FORMATS = ("date", "date-time", "time", "duration", "email", "uri", "uuid")


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)


def size_of(value: object) -> int:
    """Its bytes as JSON."""
    return len(compact(value).encode(errors="replace"))


@dataclass(frozen=True, eq=False)
class Tool:
    name: str
    description: str
    parameters: Schema

    def as_json(self) -> dict[str, Any]:
        return {"name": self.name, "description": self.description, "parameters": self.parameters}

    @cached_property
    def size(self) -> int:
        # With room for the envelope that either API puts around it.
        return size_of(self.as_json()) + 32


def _control(name: str, description: str, *required: str, **properties: Schema) -> Tool:
    needed = {"required": list(required)} if required else {}
    return Tool(name, description, {"type": "object", "properties": properties, **needed})


MODES = ("replace", "add", "remove", "clear")
EVERY_RUN = "*"
_TEXT = {"type": "string"}
_WHICH_RUN = {**_TEXT, "description": "Only if not the first one under way."}
_ANY_VALUE = [{"type": kind} for kind in ("string", "number", "boolean", "object")]

SET_SLOT = _control(
    "set_slot",
    "Answer the open question, or correct one argument, of a workflow that is under way.",
    "slot",
    slot={**_TEXT, "description": "The name of the workflow's argument."},
    value={"anyOf": [*_ANY_VALUE, {"type": "array", "items": {"anyOf": _ANY_VALUE}}]},
    mode={
        **_TEXT,
        "enum": [*MODES],
        "description": "add and remove edit a list. clear takes no value, and has it asked again.",
    },
    item={"type": "integer", "description": "If it is asked for each item, which one, from 1."},
    workflow=_WHICH_RUN,
)
NEVER_MIND = _control(
    "never_mind",
    "The user withdraws or declines a request that is under way.",
    workflow={**_TEXT, "description": f"Only if not the first one under way. {EVERY_RUN} is all."},
)
SHOW_MENU = _control(
    "show_menu",
    "The message could mean several workflows. Let the user pick.",
    workflows={"type": "array", "items": _TEXT},
)
RESPOND = _control(
    "respond",
    "No other tool applies. greet: hello, or what can you do. thank: thanks or goodbye. "
    "repeat: show the open question or confirmation again. cannot_help: anything else.",
    "kind",
    kind={**_TEXT, "enum": ["greet", "thank", "repeat", "cannot_help"]},
)
FIND_WORKFLOW = _control(
    "find_workflow",
    "Only some workflows are shown. If none fits a request, search the rest before giving up.",
    "query",
    query={**_TEXT, "description": "A workflow's likely name, or keywords and their synonyms."},
)
IDLE_CONTROLS = (SHOW_MENU, RESPOND)
"""Those that apply while nothing is under way."""
CONTROLS = (SET_SLOT, NEVER_MIND, *IDLE_CONTROLS)
RESERVED = frozenset(tool.name for tool in (*CONTROLS, FIND_WORKFLOW))


def wire_name(name: str) -> str:
    """A workflow's or slot's own name, or a stand-in where a provider would reject that."""
    if NAME.fullmatch(name):
        return name
    return f"{re.sub(r'[^A-Za-z0-9]+', '_', name)[:50]}_{crc32(name.encode()):08x}"


def tool_name(workflow: Table) -> str:
    return f"{workflow.name}-workflow" if workflow.name in RESERVED else wire_name(workflow.name)


@lru_cache(maxsize=4096)
def tool_for(workflow: Table) -> Tool:
    """No argument is required: a model that must give one makes it up."""
    lines = [workflow.use_when.strip() or workflow.title.render()]
    if workflow.not_when:
        lines.append(f"Not for: {workflow.not_when.strip()}")
    if examples := workflow.examples[:_EXAMPLES_SHOWN]:
        lines.append(f"Such as: {' | '.join(examples)}")
    slots = (slot for slot in workflow.slots.values() if not is_yes_or_no(slot))
    properties = {wire_name(slot.name): _argument(slot) for slot in slots}
    return Tool(tool_name(workflow), "\n".join(lines), {"type": "object", "properties": properties})


def is_yes_or_no(slot: Slot) -> bool:
    """Such a question has no answer until it is asked, yet a model offered one will give one."""
    return slot.form == "value" and slot.shape.type == "boolean" and not slot.optional


def meaning_of(slot: Slot) -> str:
    question = slot.question.render() if slot.question else ""
    return f"{question} {slot.description}".strip()


def _argument(slot: Slot) -> Schema:
    try:
        schema = _portable(slot.schema, slot.schema.get("$defs", {}), ())
    except PydanticUserError:
        schema = {**_TEXT, "description": slot.describe}
    notes = [schema.pop("description", "") or (slot.question.render() if slot.question else "")]
    if slot.shape.type == "boolean" and not notes[0]:
        notes.append(f"True only if the user says so: {slot.name.replace('_', ' ')}.")
    if slot.form != "value":
        notes.append("An option's key, or the user's words for it.")
    if slot.per_item:
        notes.append("One for each item, in order, with null to skip one.")
    description = " ".join(filter(None, notes))
    return {**schema, "description": description} if description else schema


def _portable(schema: Any, definitions: Mapping[str, Schema], inside: tuple[str, ...]) -> Schema:
    """The schema with references inlined, which local servers drop, and in common keywords."""
    if not isinstance(schema, dict):
        return {}
    result: Schema = {}
    if reference := schema.get("$ref"):
        name = reference.rpartition("/")[2]
        target = {"type": "object"} if name in inside else definitions.get(name)
        result = _portable(target, definitions, (*inside, name))

    def each(schemas: Any) -> list[Schema]:
        return [_portable(one, definitions, inside) for one in schemas]

    # Null needs no mention: an argument with no value is left out.
    variants = each(schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf") or ())
    if variants := [variant for variant in variants if variant.get("type") != "null"]:
        result |= variants[0] if len(variants) == 1 else {"anyOf": variants}
    result |= {key: value for key, value in schema.items() if key in _PLAIN_KEYWORDS}
    if "const" in schema:
        result["enum"] = [schema["const"]]
    if schema.get("format") in _FORMATS:
        result["format"] = schema["format"]
    if fields := schema.get("properties"):
        result["properties"] = dict(zip(fields, each(fields.values()), strict=True))
    if isinstance(values := schema.get("additionalProperties"), dict):
        result["additionalProperties"] = _portable(values, definitions, inside)
    if schema.get("type") == "array":
        items = each(schema.get("prefixItems") or [schema.get("items")])
        result["items"] = items[0] if len(items) == 1 else {"anyOf": items}
    return result
