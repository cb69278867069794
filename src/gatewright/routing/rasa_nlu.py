"""Read the intents' examples from a Rasa `nlu.yml`, as rows like those of a labelled file."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

_ENTITY = re.compile(
    r"\[(?P<text>[^\[\]]+)\]"
    r"(?:\((?P<name>[^():]+)(?::(?P<value>[^()]+))?\)|(?P<json>\{[^{}]*\}|\[\{[^\[\]]*\}\]))"
)


class BadLine(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def rasa_rows(lines: list[str]) -> Iterator[tuple[int, dict[str, str], dict[str, Any]]]:
    """Each example, with its line and entities. Synonyms, lookups and patterns are skipped."""
    for block in _blocks("".join(lines)):
        fields = _fields(block)
        if "intent" not in fields:
            if not fields.keys() & {"synonym", "regex", "lookup"}:
                raise BadLine(_line(block), "this names no intent. Begin it with “- intent: NAME”.")
            continue
        if not isinstance(name := fields["intent"], yaml.ScalarNode) or "examples" not in fields:
            raise BadLine(_line(block), "an intent needs a name, and “examples: |” below it.")
        # In "faq/opening_hours", what follows the slash picks a response.
        intent = name.value.partition("/")[0].replace("nlu_fallback", "out_of_scope")
        for line, example in _examples(fields["examples"]):
            text = _ENTITY.sub(r"\g<text>", example)
            yield line, {"text": text, "intent": intent}, _entities(line, example)


def _blocks(content: str) -> Iterator[yaml.Node]:
    try:
        # Nodes keep their lines, and an intent named "no" stays a word.
        documents = list(yaml.compose_all(content, Loader=yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "it is nested too deeply, or is not text"
        raise BadLine(mark.line + 1 if mark else 1, f"this is not YAML: {problem}.") from None
    seen: set[int] = set()
    for document in documents:
        pairs = document.value if isinstance(document, yaml.MappingNode) else ()
        # Files that were joined end to end repeat the key.
        for blocks in (value for key, value in pairs if key.value == "nlu"):
            if not isinstance(blocks, yaml.SequenceNode):
                raise BadLine(_line(blocks), "“nlu:” must be followed by a list of intents.")
            for block in blocks.value:
                # Aliases would let a small file stand for any number of rows.
                for node in filter(None, (block, _fields(block).get("examples"))):
                    if id(node) in seen:
                        raise BadLine(_line(node), "an alias repeats this. Write it out instead.")
                    seen.add(id(node))
                yield block


def _examples(node: yaml.Node) -> Iterator[tuple[int, str]]:
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            text = _fields(item).get("text", item)
            if not isinstance(text, yaml.ScalarNode):
                raise BadLine(_line(item), "this example is not text. Write “examples: |” above.")
            yield _line(text), text.value
        return
    if not isinstance(node, yaml.ScalarNode) or node.style == ">":
        raise BadLine(_line(node), "write “examples: |”, and then one “- message” a line.")
    for number, line in enumerate(node.value.split("\n"), _line(node) + (node.style == "|")):
        if (line := line.strip()) and not line.startswith("#"):
            if not line.startswith("-"):
                raise BadLine(number, "an example must begin with “- ”.")
            yield number, line[1:]


def _entities(line: int, example: str) -> dict[str, Any]:
    """By name. One that is marked twice has no single right value, and is left out."""
    marked: dict[str, list[object]] = {}
    for found in _ENTITY.finditer(example):
        try:
            notes = json.loads(found["json"]) if found["json"] else {"entity": found["name"]}
            for note in notes if isinstance(notes, list) else [notes]:
                value = note.get("value", found["value"] or found["text"])
                marked.setdefault(note["entity"].strip(), []).append(value)
        except (ValueError, KeyError, AttributeError, RecursionError):
            problem = 'an entity is marked wrongly. Write [text](name) or [text]{"entity": "name"}.'
            raise BadLine(line, problem) from None
    return {name: values[0] for name, values in marked.items() if len(values) == 1}


def _fields(node: yaml.Node) -> dict[str, yaml.Node]:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return {key.value: value for key, value in pairs if isinstance(key, yaml.ScalarNode)}


def _line(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1
