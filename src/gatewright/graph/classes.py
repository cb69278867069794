"""What a value is made of, and which classes a declared type allows inside it."""

import dataclasses
from contextlib import suppress
from functools import cache
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from gatewright.graph.declarations import members


class Classes:
    """The classes that a type names, at any depth, under names that tell them apart."""

    def __init__(self, annotation: Any) -> None:
        self._found: dict[type, None] = {}
        self._seen: set[tuple[int, bool]] = set()
        self._kept: list[object] = []
        self.alternatives: set[type] = set()
        """Those that stand in a union beside another, so that the class is part of the value."""
        self._visit(annotation, False)
        plain = [kind.__name__ for kind in self._found]
        self.names = {
            kind: kind.__name__
            if plain.count(kind.__name__) == 1
            else f"{kind.__module__}.{kind.__qualname__}"
            for kind in self._found
        }
        self.named = {name: kind for kind, name in self.names.items()}

    def _visit(self, annotation: Any, in_union: bool) -> None:
        # By identity, since an annotation need not be hashable. Kept, so that no id is reused.
        if (id(annotation), in_union) in self._seen:
            return
        self._seen.add((id(annotation), in_union))
        self._kept.append(annotation)
        choices = [member for member in members(annotation) if member is not NoneType]
        in_union |= len(choices) > 1
        for member in choices:
            origin, arguments = get_origin(member), get_args(member)
            if hasattr(member, "__metadata__"):
                self._visit(arguments[0], in_union)
            elif hasattr(member, "__supertype__"):
                self._visit(member.__supertype__, in_union)
            elif origin is Literal:
                for constant in arguments:
                    self._add(type(constant), in_union)
            elif origin is not None:
                for part in (origin, *arguments):
                    self._visit(part, in_union)
            elif isinstance(member, type):
                self._add(member, in_union)

    def _add(self, kind: type, in_union: bool) -> None:
        if in_union:
            self.alternatives.add(kind)
        if kind not in self._found:
            self._found[kind] = None
            for annotation in field_types(kind).values():
                self._visit(annotation, False)


def field_types(kind: type) -> dict[str, Any]:
    """The declared fields of a model, a dataclass, a TypedDict or a NamedTuple."""
    if issubclass(kind, BaseModel):
        kind.model_rebuild(raise_errors=False)
        return {name: field.annotation for name, field in kind.model_fields.items()}
    if dataclasses.is_dataclass(kind) or issubclass(kind, dict | tuple):
        # A name that is local to a function cannot be looked up. pydantic reports it in its turn.
        with suppress(NameError):
            return get_type_hints(kind)
    return {}


@cache
def field_names(kind: type) -> tuple[str, ...] | None:
    """None unless it is a model or a dataclass."""
    if issubclass(kind, BaseModel):
        return tuple(kind.model_fields)
    if dataclasses.is_dataclass(kind):
        return tuple(field.name for field in dataclasses.fields(kind))
    return None


def fields_of(value: object) -> dict[str, Any] | None:
    """None unless it is a model or a dataclass."""
    kind: type = type(value)
    if (names := field_names(kind)) is None:
        return None
    fields = {name: getattr(value, name) for name in names}
    return fields | (getattr(value, "__pydantic_extra__", None) or {})
