"""Find the syntax tree and the text of a function or a class."""

import ast
import inspect
import linecache
import sys
import textwrap
from functools import lru_cache
from pathlib import Path
from types import CodeType, FunctionType

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef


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
