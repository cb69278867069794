"""Fingerprint what a function does, through the constants and the project's code that it uses.

Each name is replaced by the fingerprint of what it stands for. So comments, formatting, moving
and renaming a function change nothing, while an edit to a constant three calls away does. A class
keeps its name, which may be all that tells two cases apart. Texts are set apart, which tells a
rewording from a change of logic.
"""

import ast
import copy
import dataclasses
import hashlib
import inspect
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from enum import Enum
from functools import cached_property, partial
from pathlib import Path
from types import (
    BuiltinMethodType,
    CodeType,
    FunctionType,
    MappingProxyType,
    MethodType,
    ModuleType,
)
from typing import Any, get_args, get_origin

from pydantic import BaseModel, Field

from gatewright.graph.deadlines import deadline
from gatewright.graph.declarations import label, name_of, operation
from gatewright.language.text import Text, as_text, pieces
from gatewright.review.analysis.bodies import (
    classes_in,
    field_types,
    hints_of,
    innermost,
    is_code,
    reach,
)
from gatewright.review.analysis.purity import only_computes
from gatewright.review.analysis.rules import shown_value
from gatewright.review.analysis.scope import UNKNOWN, Scope
from gatewright.review.analysis.source import (
    definition_of,
    file_of,
    first_line,
    import_root,
    own_files,
    source_of,
)
from gatewright.review.analysis.speech import inline_text
from gatewright.types import Refusal

Templates = dict[str, str]
"""One text, by language."""

_DESCRIPTIVE = ("description", "title", "examples")


class Part(BaseModel):
    """A constant or a helper. Only figures are `shown`: a string might be a secret."""

    digest: str
    shown: str = ""
    source: str = ""
    file: str = ""


class Bound(BaseModel):
    """A rule of the form `subject > limit`, of which two versions can be ordered."""

    subject: str
    """The fingerprint of what is compared, and `shown` its source."""
    shown: str
    above: bool
    inclusive: bool
    limit: Decimal


class Code(BaseModel):
    name: str
    logic: str
    parts: dict[str, Part]
    texts: list[Templates]
    bound: Bound | None = None
    only_computes: bool = True
    doc: str = ""
    source: str = ""
    place: str = ""


def read_code(
    subject: object,
    types: Iterable[object] = (),
    *,
    skip: Callable[[object], bool] = lambda _: False,
    near: object = None,
) -> Code:
    """`types` are those of its arguments, whose methods and properties it may use.

    A value for which `skip` holds is compared elsewhere, and is not followed. `near` is a function
    of the project, for a subject that does not say which project it is of.
    """
    main = innermost(subject)
    types = list(types)
    reader = _Reader(near or main, types, skip)
    described = reader.describe(subject)
    kept = (reader.renders or _stores_text(main)) and reader.texts
    logic = _digest(repr((described, reader.text_uses, kept, reader.keyword_places(main))))
    code = Code(name=name_of(subject), logic=logic, parts=reader.parts, texts=reader.texts)
    code.only_computes = only_computes(reach(subject, types))
    if isinstance(main, FunctionType) and (definition := definition_of(main)):
        code.place = f"{reader.where(main)}:{first_line(definition)}"
        code.doc, code.source = inspect.getdoc(main) or "", source_of(main, definition)
        code.bound = reader.bound(main, definition) if main is subject else None
    return code


def _stores_text(function: object) -> bool:
    """Whether it returns a record with a text in it, which a card may show or a write send."""
    records = set(classes_in([hints_of(function).get("return")])) - {Refusal, Text}
    fields = (hint for kind in records for hint in field_types(kind).values())
    return isinstance(function, FunctionType) and Text in classes_in(fields)


class _Reader:
    def __init__(
        self, main: object, types: Iterable[object], skip: Callable[[object], bool]
    ) -> None:
        self.root = import_root(main)
        self.parts: dict[str, Part] = {}
        self.texts: list[Templates] = []
        self.text_uses: list[int] = []
        """Which of `texts` stands at each place, so that one put for another is a change."""
        self.renders = False
        """It turns a text into a string, which may then be stored or sent."""
        self.keywords: set[str] = set()
        """The names by which arguments are passed to what may be the project's code."""
        self._parameters: dict[object, list[str]] = {}
        self.is_own = own_files(main)
        self._skip = skip
        self._types = list(types)
        self._seen: dict[int, tuple[object, str]] = {}

    def keyword_places(self, main: object) -> list[tuple[str, int]]:
        """A parameter's name means nothing until a caller passes an argument by it."""
        return [
            (name, place)
            for function, names in self._parameters.items()
            for place, name in enumerate(names)
            if function is not main and not self.keywords.isdisjoint({name, "**"})
        ]

    def where(self, subject: object) -> str:
        file = Path(file_of(subject))
        return (
            file.relative_to(self.root).as_posix() if file.is_relative_to(self.root) else file.name
        )

    def describe(self, value: object) -> str:
        if id(value) not in self._seen:
            self._seen[id(value)] = value, "<itself>"
            self._seen[id(value)] = value, "" if self._skip(value) else self._describe(value)
        if isinstance(value, Text) and dict(value.templates) in self.texts:
            self.text_uses.append(self.texts.index(dict(value.templates)))
        return self._seen[id(value)][1]

    def bound(self, function: FunctionType, definition: ast.AST) -> Bound | None:
        body: Any = getattr(definition, "body", None)
        match list(filter(is_code, body)) if isinstance(body, list) else [ast.Return(body)]:
            case [ast.Return(ast.Compare(left, [sign], [right]))] if not function.__defaults__:
                scope = Scope(function, self.is_own)
            case _:
                return None
        above = isinstance(sign, ast.Gt | ast.GtE)
        if not above and not isinstance(sign, ast.Lt | ast.LtE):
            return None
        if scope.number(right) is None:
            left, right, above = right, left, not above
        if (limit := scope.number(right)) is None or function.__kwdefaults__:
            return None
        subject = _Syntax(self, scope, hints_of(function).values())
        subject.add(left)
        inclusive = isinstance(sign, ast.GtE | ast.LtE)
        return Bound(
            subject=subject.logic + repr(self.keyword_places(function)),
            shown=ast.unparse(left),
            above=above,
            inclusive=inclusive,
            limit=limit,
        )

    def use(self, name: str, value: object) -> str:
        """Describe a value that the code names, and list it if it is a constant."""
        described = self.describe(value)
        if not callable(value) and not isinstance(value, ModuleType | property):
            shown = shown_value(value) or ""
            obvious = name.endswith(f".{shown}")
            self.parts[name] = Part(digest=_digest(described), shown="" if obvious else shown)
        return described

    def members(self, names: Iterable[str], hints: Iterable[object]) -> Iterator[str]:
        """For `refund.is_large`: whatever has that name in the classes that the code is given."""
        self._types += [hint for hint in hints if hint not in self._types]
        classes = [kind for kind in classes_in(self._types) if self.is_own(file_of(kind))]
        for name in names:
            for kind in classes:
                owner = next((base for base in kind.__mro__ if name in vars(base)), None)
                if owner and self.is_own(file_of(owner)):
                    yield self.use(f"{owner.__name__}.{name}", vars(owner)[name])
                field = getattr(kind, "__pydantic_fields__", {}).get(name)
                if field and not field.is_required():
                    yield self.use(f"{kind.__name__}.{name}", field.default)

    def _describe(self, value: object) -> str:
        if isinstance(value, Enum | str | tuple | list | set | frozenset | dict) and self.is_own(
            file_of(type(value))
        ):
            # Its class says what its methods do, and which field of a named tuple is which.
            return self.describe(type(value)) + self._plain(value)
        return self._plain(value)

    def _plain(self, value: object) -> str:
        each = self.describe
        match value:
            case Text():
                if (templates := dict(value.templates)) not in self.texts:
                    self.texts.append(templates)
                holes = {name for t in templates.values() for _, name in pieces(t) if name}
                return f"text{sorted(holes)}{each(dict(value.values))}"
            case Enum():
                return f"member({each(value.value)})"
            case str() | Path():
                return repr(str(value).replace(str(self.root), ""))
            case re.Pattern():
                return each((value.pattern, value.flags))
            case list() | tuple():
                return f"[{','.join(map(each, value))}]"
            case set() | frozenset():
                return f"set{sorted(map(each, value))}"
            case defaultdict():
                return each((value.default_factory, dict(value)))
            case dict() | MappingProxyType():
                return f"map{[(each(key), each(item)) for key, item in value.items()]}"
            case partial():
                self.keywords.update(value.keywords)
                named = [self.use(name, item) for name, item in sorted(value.keywords.items())]
                return each((value.func, value.args, sorted(value.keywords), named))
            case MethodType():
                return each((value.__func__, value.__self__))
            case BuiltinMethodType() if not isinstance(value.__self__, ModuleType):
                return each((value.__name__, value.__self__))
            case property():
                return each(value.fget)
            case cached_property():
                return each(value.func)
            case CodeType():
                return each((value.co_code, value.co_consts, value.co_names))
            case _ if get_origin(value) is not None:
                return each((get_origin(value), get_args(value)))
            case FunctionType() | type() if self.is_own(file_of(value)):
                return self._definition(value)
            case ModuleType() if self.is_own(file_of(value)):
                return each({n: v for n, v in vars(value).items() if not n.startswith("__")})
            case ModuleType():
                return value.__name__
        return self._object(value)

    def _object(self, value: object) -> str:
        kind = type(value)
        if (wrapped := inspect.getattr_static(value, "__wrapped__", None)) is not None:
            # A library's decorator, such as a cache or a retry, changes what a call does.
            wrapper = getattr(getattr(value, "__code__", None), "co_qualname", kind.__name__)
            return wrapper + self.describe(getattr(value, "__wrapped__", wrapped))
        if isinstance(value, type) or inspect.isroutine(value):
            return f"{getattr(value, '__module__', '')}.{getattr(value, '__qualname__', '')}"
        if self.is_own(file_of(kind)) or dataclasses.is_dataclass(value):
            slots = (name for base in kind.__mro__ for name in vars(base).get("__slots__", ()))
            names = [*getattr(value, "__dict__", ()), *(n for n in slots if n[:2] != "__")]
            return self.describe((kind, {name: getattr(value, name, None) for name in names}))
        return "environ" if value is os.environ else re.sub(r" at 0x\w+", "", repr(value))

    def _definition(self, subject: FunctionType | type) -> str:
        scope, definition = Scope(subject, self.is_own), definition_of(subject)
        is_class = isinstance(subject, type)
        syntax = _Syntax(self, scope, () if is_class else hints_of(subject).values())
        if isinstance(subject, type):
            syntax.keep_names = True
            syntax.add(definition or subject.__qualname__)
        elif definition is None or isinstance(definition, ast.ClassDef):
            syntax.add(self.describe(subject.__code__))
            syntax.uses += [self.use(name, value) for name, value in scope.names.items()]
        else:
            declared = [node for node in ast.walk(definition.args) if isinstance(node, ast.arg)]
            self._parameters[subject] = [each.arg for each in declared]
            syntax.forwards = getattr(definition.args.kwarg, "arg", "")
            syntax.add(declared)
            syntax.add_decorators(getattr(definition, "decorator_list", []), subject.__globals__)
            body = definition.body
            syntax.add(body if isinstance(body, list) else [ast.Return(body)])
            parameters = inspect.signature(subject, follow_wrapped=False).parameters.values()
            syntax.uses += [
                self.use(p.name, p.default) for p in parameters if p.default is not p.empty
            ]
        name = subject.__name__
        if name in self.parts and self.parts[name].digest != syntax.shape:
            name = f"{subject.__module__}.{subject.__qualname__}"
        self.parts[name] = Part(
            digest=syntax.shape,
            source=source_of(subject, definition) if definition else "",
            file=self.where(subject),
        )
        return syntax.logic


class _Syntax:
    """One definition's tree, flattened. Its `shape` leaves out what its names stand for."""

    def __init__(self, reader: _Reader, scope: Scope, hints: Iterable[object]) -> None:
        self.uses: list[str] = []
        self.keep_names = False
        """In a class, where a name is a field's, and part of what is stored."""
        self.forwards = ""
        """Its `**kwargs`, whose names were noted where they were passed."""
        self._reader, self._scope, self._hints = reader, scope, hints
        self._tokens: list[object] = []
        self._literals: list[object] = []
        self._locals: dict[str, int] = {}
        self._attributes: dict[str, None] = {}

    @property
    def shape(self) -> str:
        return _digest(repr((self._tokens, self._literals)))

    @property
    def logic(self) -> str:
        members = sorted(set(self._reader.members(self._attributes, self._hints)))
        return _digest(repr((self._tokens, self.uses, members)))

    def add(self, node: object) -> None:
        if isinstance(node, list):
            for item in filter(is_code, node):
                self.add(item)
            self._tokens.append(")")
        elif not isinstance(node, ast.AST):
            self._tokens.append(node)
        elif (value := self._scope.value(node)) is not UNKNOWN:
            self._use(self._reader.use(ast.unparse(node), value))
        else:
            self._add_tree(node)

    def add_decorators(self, decorators: list[ast.expr], names: dict[str, object]) -> None:
        """A library's, for their arguments. The project's own are followed through the wrapper."""
        inner, self._scope = self._scope, copy.copy(self._scope)
        self._scope.names = names
        for decorator in decorators:
            made_by = self._scope.value(getattr(decorator, "func", decorator))
            declares = made_by in (label, operation, deadline, UNKNOWN)
            if not declares and not inner.is_own(file_of(made_by)):
                self.add(decorator)
        self._scope = inner

    def _add_tree(self, node: ast.AST) -> None:
        skipped = {"ctx", "kind", "type_comment", "returns"}
        match node:
            case ast.Name(id=name) | ast.arg(arg=name):
                number = self._locals.setdefault(name, len(self._locals))
                self._tokens.append(("name", name if self.keep_names else number))
                return
            case ast.Constant(value=literal):
                self._literals.append(literal)
                self._use(self._reader.describe(literal))
                return
            case ast.Attribute(attr=name):
                self._attributes[name] = None
                self._reader.renders |= name == "render"
            case ast.Import() | ast.ImportFrom():
                self._scope.learn(node)
            case ast.Call(func, given, keywords) if self._scope.value(func) is Field:
                rules = [word for word in keywords if word.arg not in _DESCRIPTIVE]
                self.add([func, *given, *rules])
                return
            case ast.Call() if text := inline_text(node, self._scope):
                self._use(self._reader.describe(text))
                return
            case ast.Call(func, [code, ast.Constant(str(words)), *rest], keywords):
                if self._scope.value(func) is Refusal:
                    self._use(self._reader.describe(as_text(words)))
                    self.add([func, code, *rest, *keywords])
                    return
        if isinstance(node, ast.Call) and self._may_be_own(node.func):
            passed = (w for w in node.keywords if w.arg or ast.unparse(w.value) != self.forwards)
            self._reader.keywords.update(word.arg or "**" for word in passed)
        self._tokens.append(type(node).__name__)
        for name, child in ast.iter_fields(node):
            if name == "decorator_list":
                child = [d for d in child if self._scope.value(getattr(d, "func", d)) is not label]
            if name not in skipped:
                self.add(child)

    def _may_be_own(self, called: ast.expr) -> bool:
        if isinstance(called, ast.Call):
            return self._scope.value(called.func) is not Text
        return not isinstance(self._scope.value(called), Text | type | BuiltinMethodType)

    def _use(self, described: str) -> None:
        self._tokens.append("@")
        self.uses.append(described)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]
