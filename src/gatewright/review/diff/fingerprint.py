"""Fingerprint what a function does, through the constants and the project's code that it uses.

Each name is replaced by the fingerprint of what it stands for. So comments, formatting, renaming
and moving change nothing, while an edit to a constant three calls away does. Texts are set apart,
which tells a rewording from a change of logic.
"""

import ast
import dataclasses
import hashlib
import inspect
import os
import re
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from enum import Enum
from functools import cache, cached_property, partial
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from gatewright.graph.declarations import label, name_of
from gatewright.language.text import Money, Text, as_text, pieces
from gatewright.review.diff.scope import UNKNOWN, Scope
from gatewright.review.diff.source import definition_of, file_of, first_line, import_root, source_of
from gatewright.types import Refusal

Templates = dict[str, str]
"""One text, by language."""

_FRAMEWORK = Path(__file__).parents[1]
_LIBRARIES = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]


class Part(BaseModel):
    """A constant or a helper. Only figures are `shown`: a string might be a secret."""

    digest: str
    shown: str = ""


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
    doc: str = ""
    source: str = ""
    place: str = ""


def read_code(subject: object, types: Iterable[object] = ()) -> Code:
    """`types` are those of its arguments, whose methods and properties it may use."""
    main = _innermost(subject)
    reader = _Reader(main, types)
    logic = _digest(reader.describe(subject))
    code = Code(name=name_of(subject), logic=logic, parts=reader.parts, texts=reader.texts)
    if isinstance(main, FunctionType) and (definition := definition_of(main)):
        file = Path(file_of(main))
        where = (
            file.relative_to(reader.root) if file.is_relative_to(reader.root) else Path(file.name)
        )
        code.place = f"{where.as_posix()}:{first_line(definition)}"
        code.doc, code.source = inspect.getdoc(main) or "", source_of(main, definition)
        code.bound = reader.bound(main, definition) if main is subject else None
    return code


def classes_in(types: Iterable[object]) -> list[type]:
    """The classes that these annotations name, and those of their fields, however deep."""
    found: dict[type, None] = {}
    waiting = list(types)
    while waiting:
        kind = waiting.pop()
        kind = getattr(kind, "__value__", kind)
        waiting += get_args(kind)
        if isinstance(kind, type) and get_origin(kind) is None and kind not in found:
            found[kind] = None
            if issubclass(kind, BaseModel):
                waiting += (field.annotation for field in kind.model_fields.values())
            elif dataclasses.is_dataclass(kind):
                waiting += hints_of(kind).values()
    return list(found)


def hints_of(subject: object) -> dict[str, Any]:
    with suppress(NameError, TypeError):
        return get_type_hints(subject, include_extras=True)
    return {}


class _Reader:
    def __init__(self, main: object, types: Iterable[object]) -> None:
        self.root = import_root(main)
        self.parts: dict[str, Part] = {}
        self.texts: list[Templates] = []
        package = (getattr(main, "__module__", None) or "").partition(".")[0]
        self.is_own = partial(_is_own, self.root, package)
        self._types = list(types)
        self._seen: dict[int, tuple[object, str]] = {}

    def describe(self, value: object) -> str:
        if id(value) not in self._seen:
            self._seen[id(value)] = value, "<itself>"
            self._seen[id(value)] = value, self._describe(value)
        return self._seen[id(value)][1]

    def bound(self, function: FunctionType, definition: ast.AST) -> Bound | None:
        body: Any = getattr(definition, "body", None)
        match list(filter(_is_code, body)) if isinstance(body, list) else [ast.Return(body)]:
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
            subject=subject.logic,
            shown=ast.unparse(left),
            above=above,
            inclusive=inclusive,
            limit=limit,
        )

    def use(self, name: str, value: object) -> str:
        """Describe a value that the code names, and list it if it is a constant."""
        described = self.describe(value)
        if not callable(value) and not isinstance(value, ModuleType | property):
            shown = _figures(value) or ""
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
            case list() | tuple():
                return f"[{','.join(map(each, value))}]"
            case set() | frozenset():
                return f"set{sorted(map(each, value))}"
            case dict() | MappingProxyType():
                return f"map{[(each(key), each(item)) for key, item in value.items()]}"
            case partial():
                named = [self.use(name, item) for name, item in sorted(value.keywords.items())]
                return each((value.func, value.args, sorted(value.keywords), named))
            case MethodType():
                return each((value.__func__, value.__self__))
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
            return self.describe(getattr(value, "__wrapped__", wrapped))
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
            syntax.add([node for node in ast.walk(definition.args) if isinstance(node, ast.arg)])
            body = definition.body
            syntax.add(body if isinstance(body, list) else [ast.Return(body)])
            parameters = inspect.signature(subject, follow_wrapped=False).parameters.values()
            syntax.uses += [
                self.use(p.name, p.default) for p in parameters if p.default is not p.empty
            ]
        self.parts[name_of(subject) if is_class else subject.__name__] = Part(digest=syntax.shape)
        return syntax.logic


class _Syntax:
    """One definition's tree, flattened. Its `shape` leaves out what its names stand for."""

    def __init__(self, reader: _Reader, scope: Scope, hints: Iterable[object]) -> None:
        self.uses: list[str] = []
        self.keep_names = False
        """In a class, where a name is a field's, and part of what is stored."""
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
            for item in filter(_is_code, node):
                self.add(item)
            self._tokens.append(")")
        elif not isinstance(node, ast.AST):
            self._tokens.append(node)
        elif (value := self._scope.value(node)) is not UNKNOWN:
            self._use(self._reader.use(ast.unparse(node), value))
        else:
            self._add_tree(node)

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
            case ast.Import() | ast.ImportFrom():
                self._scope.learn(node)
            case ast.ClassDef():
                skipped.add("name")
            case ast.Call() if text := self._text(node):
                self._use(self._reader.describe(text))
                return
            case ast.Call(func, [code, ast.Constant(str(words)), *rest], keywords):
                if self._scope.value(func) is Refusal:
                    self._use(self._reader.describe(as_text(words)))
                    self.add([func, code, *rest, *keywords])
                    return
        self._tokens.append(type(node).__name__)
        for name, child in ast.iter_fields(node):
            if name == "decorator_list":
                child = [d for d in child if self._scope.value(getattr(d, "func", d)) is not label]
            if name not in skipped:
                self.add(child)

    def _use(self, described: str) -> None:
        self._tokens.append("@")
        self.uses.append(described)

    def _text(self, call: ast.Call) -> Text | None:
        if self._scope.value(call.func) is Text:
            with suppress(ValueError, TypeError):
                others = {str(word.arg): ast.literal_eval(word.value) for word in call.keywords}
                return Text(*map(ast.literal_eval, call.args), **others)
        return None


@cache
def _is_own(root: Path, package: str, file: str) -> bool:
    path = Path(file)
    if path.is_relative_to(_FRAMEWORK):
        # The bundled starter lies inside the framework's folder.
        return root.is_relative_to(_FRAMEWORK) and path.is_relative_to(root)
    if any(map(path.is_relative_to, _LIBRARIES)):
        return root in _LIBRARIES and path.is_relative_to(root / package)
    return file not in ("", "built-in", "frozen") and not file.startswith("<frozen")


def _is_code(node: object) -> bool:
    return not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def _innermost(subject: Any) -> object:
    """The function that a reviewer would want to read, inside partials and decorators."""
    while isinstance(subject, partial | MethodType):
        subject = subject.func if isinstance(subject, partial) else subject.__func__
    if get_origin(subject) is not None:
        inner = [part for part in get_args(subject) if inspect.isfunction(part)]
        return inner[0] if inner else subject
    if isinstance(call := getattr(type(subject), "__call__", None), FunctionType):  # noqa: B004
        return subject if isinstance(subject, type) else call
    return inspect.unwrap(subject) if callable(subject) else subject


def _figures(value: object) -> str | None:
    match value:
        case Enum():
            return value.name
        case timedelta():
            return str(value).removesuffix(", 0:00:00")
        case int() | float() | Decimal() | date():
            return str(value)
        case Money():
            return f"{value.amount} {value.currency}"
        case list() | tuple() | set() | frozenset() if 0 < len(value) <= 12:
            items = [_figures(item) for item in value if not isinstance(item, list)]
            shown = [item for item in items if item is not None]
            if len(shown) == len(value):
                return ", ".join(shown if isinstance(value, list | tuple) else sorted(shown))
    return None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]
