"""What a node function says about itself: in its decorators, and in its annotations."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum
from functools import reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from gatewright.language.text import Text, as_text, in_words
from gatewright.types import Refusal

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)

KEY_LIFETIME = timedelta(hours=12)
"""Half of what Stripe and Shopify promise."""


@dataclass(frozen=True)
class Operation:
    lookups: tuple[Function, ...]
    resource: Callable[[Any], str] | None
    idempotent: bool
    key_lifetime: timedelta | None = KEY_LIFETIME
    checks_key_first: bool = False
    undo: Function | None = None


def operation(
    *,
    lookups: Sequence[Function],
    resource: Callable[[Any], str] | None,
    idempotent: bool,
    key_lifetime: timedelta | None = KEY_LIFETIME,
    checks_key_first: bool = False,
    undo: Function | None = None,
) -> Callable[[F], F]:
    """Declare a write's rules beside its code, where no change of wiring can drop them.

    `lookups` are the reads that its payload must be made from. `resource` names, from the payload,
    what it changes; writes to one resource take turns. `idempotent` promises that the backend
    honours `context.key`, so that the write may be sent again after a crash or a timeout.
    `key_lifetime` is how long the backend remembers a key, or None if for good. `checks_key_first`
    promises that it never refuses a key that it has acted on, so that a refused resend is final.
    `undo(context, token, result)` takes the write back, if a later one in `all_or_none` is refused.
    """
    rules = Operation(tuple(lookups), resource, idempotent, key_lifetime, checks_key_first, undo)

    def declare(function: F) -> F:
        setattr(function, "_operation", rules)  # noqa: B010
        return function

    return declare


def label(en: str, /, **translations: str) -> Callable[[F], F]:
    """Name a function or a branch's class in business language, for diagrams and replies."""

    def declare(function: F) -> F:
        setattr(function, "_label", Text(en, **translations))  # noqa: B010
        return function

    return declare


def operation_of(function: Function) -> Operation | None:
    declared: Operation | None = getattr(function, "_operation", None)
    return declared


def name_of(subject: object) -> str:
    if isinstance(subject, Enum):
        return subject.name.lower()
    subject = getattr(subject, "func", subject)
    name = str(
        getattr(subject, "__name__", type(subject).__name__ if callable(subject) else subject)
    )
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).strip("<>").lower()


def label_of(subject: object) -> Text:
    # Not getattr: a subclass must not show its parent's label.
    declared: Text | None = getattr(subject, "__dict__", {}).get("_label")
    if type(subject) is str and not re.fullmatch(r"[a-z][a-z\d_ ]*", subject):
        # "JFK" and "A-" are written as they are to be shown, and "basic_economy" is not.
        return as_text(subject)
    words = name_of(subject).replace("_", " ")
    value = str(subject.value) if isinstance(subject, Enum) else ""
    if value.lower() == words and value not in (words, words.upper()):
        # NEW_YORK = "New York" has its capitals in its value.
        return declared or as_text(value)
    return declared or in_words(words)


def members(annotation: Any) -> tuple[Any, ...]:
    """The alternatives of a union, or the type alone."""
    annotation = getattr(annotation, "__value__", annotation)
    if get_origin(annotation) in (Union, UnionType):
        return tuple(inner for member in get_args(annotation) for inner in members(member))
    return (NoneType if annotation is None else annotation,)


def result_of(signature: inspect.Signature) -> tuple[Any, bool]:
    """The type of a function's value, and whether it may return a Refusal instead."""
    if signature.return_annotation in (inspect.Signature.empty, Any):
        return Any, True
    alternatives = members(signature.return_annotation)
    values = [member for member in alternatives if member is not Refusal]
    return reduce(or_, values) if values else NoneType, len(values) < len(alternatives)


def item_of(annotation: Any) -> Any:
    """The type of a sequence's items."""
    arguments = get_args(_bare(annotation))
    return arguments[0] if arguments else Any


def cases_of(annotation: Any) -> list[object]:
    """The classes and constants that a branch on this type has to cover."""
    cases: list[object] = []
    for member in map(_bare, members(_bare(annotation))):
        if member is bool:
            cases += [True, False]
        elif member is NoneType:
            cases.append(None)
        elif get_origin(member) is Literal:
            cases += get_args(member)
        elif isinstance(member, type) and issubclass(member, Enum):
            cases += list(member)
        else:
            cases.append(get_origin(member) or member)
    return cases


def takes_case(case: object, value: object) -> bool:
    if isinstance(case, type):
        return isinstance(value, case)
    return type(value) is type(case) and value == case


def _bare(annotation: Any) -> Any:
    return get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation
