"""Find the syntax tree and the text of a function or a class."""

import ast
import inspect
import linecache
import sys
import sysconfig
import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from importlib import machinery
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef

_FRAMEWORK = Path(__file__).parents[2]
_LIBRARIES = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]


class _SourceOnly(machinery.SourceFileLoader):
    def path_stats(self, path: str) -> Mapping[str, Any]:
        raise OSError  # The loader's sign to neither read nor write bytecode.


@contextmanager
def from_source(root: Path) -> Iterator[None]:
    """Import a project from its text. Bytecode misses an edit of equal size within one second."""
    finder = machinery.FileFinder.path_hook(
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (_SourceOnly, machinery.SOURCE_SUFFIXES),
    )

    def hook(folder: str) -> Any:
        path = Path(folder).resolve()
        if not path.is_relative_to(root.resolve()) or not _is_own(root.resolve(), "", str(path)):
            raise ImportError
        return finder(folder)

    for folder in [f for f in sys.path_importer_cache if Path(f).resolve() == root.resolve()]:
        del sys.path_importer_cache[folder]
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    sys.path_hooks.insert(0, hook)
    try:
        yield
    finally:
        sys.path_hooks.remove(hook)
        sys.dont_write_bytecode = before


def file_of(subject: object) -> str:
    if isinstance(subject, FunctionType):
        return subject.__code__.co_filename
    module = subject if inspect.ismodule(subject) else inspect.getmodule(subject)
    return getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", ())), "")


def import_root(subject: object) -> Path:
    """The folder on `sys.path` from which the subject's module was imported."""
    name = getattr(subject, "__module__", None) or ""
    file = Path(getattr(sys.modules.get(name), "__file__", None) or "module.py").absolute()
    depth = name.count(".") + (file.name == "__init__.py")
    return file.parents[min(depth, len(file.parents) - 1)]


def own_files(subject: object) -> Callable[[str], bool]:
    """A test of whether a file belongs to the same project as the subject."""
    package = (getattr(subject, "__module__", None) or "").partition(".")[0]
    return partial(_is_own, import_root(subject), package)


def definition_of(subject: FunctionType | type) -> Definition | None:
    """None where there is no source, as for a function typed at the prompt."""
    definitions = _definitions(_text(subject))
    if isinstance(subject, type):
        classes = (node for node in definitions if isinstance(node, ast.ClassDef))
        return next((node for node in classes if node.name == subject.__name__), None)
    code = subject.__code__
    found = [
        node
        for node in definitions
        if first_line(node) == code.co_firstlineno
        and getattr(node, "name", "<lambda>") == code.co_name
        and (not isinstance(node, ast.Lambda) or _holds(node, code))
    ]
    # Of lambdas within lambdas, the innermost that holds the code is the code's own.
    return found[-1] if found else None


def source_of(subject: FunctionType | type, definition: Definition) -> str:
    if isinstance(definition, ast.Lambda):
        return ast.unparse(definition)
    lines = _text(subject).split("\n")
    return textwrap.dedent("\n".join(lines[first_line(definition) - 1 : definition.end_lineno]))


def first_line(definition: Definition) -> int:
    return min(node.lineno for node in (definition, *getattr(definition, "decorator_list", ())))


@cache
def _is_own(root: Path, package: str, file: str) -> bool:
    path = Path(file)
    if path.is_relative_to(_FRAMEWORK):
        # The bundled starter lies inside the framework's folder.
        return root.is_relative_to(_FRAMEWORK) and path.is_relative_to(root)
    if any(map(path.is_relative_to, _LIBRARIES)):
        return root in _LIBRARIES and path.is_relative_to(root / package)
    return file not in ("", "built-in", "frozen") and not file.startswith("<frozen")


def _text(subject: FunctionType | type) -> str:
    return "".join(linecache.getlines(file_of(subject)))


@lru_cache(maxsize=256)
def _definitions(text: str) -> tuple[Definition, ...]:
    try:
        return tuple(node for node in ast.walk(ast.parse(text)) if isinstance(node, Definition))
    except SyntaxError:
        return ()


def _holds(function: ast.Lambda, code: CodeType) -> bool:
    """Whether this lambda's body spans the code: one line can have several lambdas."""
    body = function.body
    first, last = (body.lineno, body.col_offset), (body.end_lineno or 0, body.end_col_offset or 0)
    return all(
        first <= (line, column) and (end_line, end_column) <= last
        for line, end_line, column, end_column in code.co_positions()
        if line
        and end_line
        and column is not None
        and end_column
        and (line, column) >= (function.lineno, function.col_offset + 1)
    ) and any(
        first <= (line or 0, column or 0) <= last for line, _, column, _ in code.co_positions()
    )
