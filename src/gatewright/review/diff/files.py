"""The changed files that no workflow's fingerprint accounts for."""

import ast
import hashlib
import re
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path, PurePosixPath
from types import FunctionType, ModuleType

from pydantic import BaseModel

from gatewright.graph.builder import Workflow
from gatewright.review.analysis.bodies import body_of, hints_of, is_code
from gatewright.review.analysis.scope import UNKNOWN, Scope
from gatewright.review.analysis.source import own_files
from gatewright.review.diff.fingerprint import Code, read_code
from gatewright.review.diff.import_effects import import_effects


class Uncompared(BaseModel):
    """`in_use` is for a file that the assistant loads or names, so that it may change a write."""

    path: str
    in_use: bool


class Sources(BaseModel):
    """A project apart from its workflows."""

    setup: Code | None = None
    """The function that builds the assistant, its tools, and what modules do as they load."""
    modules: dict[str, str] = {}
    """The digest of each loaded file's syntax, without comments and docstrings."""
    names: list[str] = []
    """The file names in their strings."""
    examples: list[str] = []


def read_sources(
    root: Path,
    factory: object,
    tools: object,
    *,
    texts: object = None,
    examples: Sequence[str] = (),
) -> Sources:
    """`texts` and the `out_of_scope` examples are compared as wording and routing, not as code."""
    is_own = own_files(factory)

    def compared_elsewhere(value: object) -> bool:
        if isinstance(value, FunctionType) and value is not factory:
            used = (*Scope(value, is_own).names.values(), *hints_of(value).values())
            return any(each is Workflow for each in used)
        if isinstance(value, list | tuple):
            is_lines = all(isinstance(line, str) for line in value) and list(value) == [*examples]
            return is_lines or all(isinstance(each, Workflow) for each in value)
        return isinstance(value, Workflow) or (isinstance(value, dict) and value == texts)

    loaded = dict(sorted(_loaded(root, is_own).items()))
    effects = [each for module in loaded.values() for each in import_effects(module, is_own)]
    subject = (_setup_of(factory), type(tools), effects)
    setup = read_code(subject, skip=compared_elsewhere, near=factory)
    sources = Sources(setup=setup, examples=sorted(examples))
    for file in loaded:
        digest, names = _syntax(file.read_bytes())
        sources.modules[file.relative_to(root).as_posix()] = digest
        sources.names += names
    return sources


def not_compared(
    old: Sources, new: Sources, changed: dict[str, list[str]], examples: set[str]
) -> list[Uncompared]:
    """`changed` holds the lines that differ in each file under version control."""
    loaded = {**old.modules, **new.modules}
    edited = [path for path in loaded if old.modules.get(path) != new.modules.get(path)]
    found = [Uncompared(path=path, in_use=True) for path in _behind_tools(old, new, edited)]
    folders = {PurePosixPath(path).parent for path in loaded} - {PurePosixPath()}
    for path, lines in changed.items():
        file, said = PurePosixPath(path), {line.strip() for line in lines} - {""}
        if path in loaded or file.parts[0] == "graphs" or (lines and said <= examples):
            continue
        beside_code = not folders.isdisjoint(file.parents) and file.suffix not in (".md", ".py")
        found.append(Uncompared(path=path, in_use=beside_code or file.name in new.names))
    return sorted(found, key=lambda file: (not file.in_use, file.path))


def _setup_of(factory: object) -> object:
    """Of a factory that wires workflows itself, only the statements that make no use of them."""
    body = body_of(factory)
    if body is None or not any(value is Workflow for _, value in body.nodes):
        return factory
    assigned = (node for node, _ in body.nodes if isinstance(node, ast.Assign))
    flows = {
        ast.unparse(line.targets[0])
        for line in assigned
        if any(value is Workflow for _, value in body.walk(line.value))
    }
    kept: list[object] = []
    for statement in body.statements:
        nodes = list(body.walk(statement))
        names = {node.id for node, _ in nodes if isinstance(node, ast.Name)}
        if isinstance(statement, ast.Return) or names.isdisjoint(flows):
            kept += [ast.dump(statement), *(value for _, value in nodes if value is not UNKNOWN)]
    return kept


def _behind_tools(old: Sources, new: Sources, edited: list[str]) -> list[str]:
    if not old.setup or not new.setup or old.setup.logic == new.setup.logic:
        return []
    before, after = old.setup.parts, new.setup.parts
    differing = [
        part
        for one, other in ((before, after), (after, before))
        for name, part in one.items()
        if name not in other or other[name].digest != part.digest
    ]
    # A constant does not know its file, so then any of the edited files may be the one.
    files = {part.file for part in differing}
    return edited if "" in files else [path for path in edited if path in files] or edited


def _loaded(root: Path, is_own: Callable[[str], bool]) -> dict[Path, ModuleType]:
    files = ((vars(each).get("__file__"), each) for each in list(sys.modules.values()) if each)
    return {
        Path(file): module
        for file, module in files
        if isinstance(file, str) and file.startswith(str(root)) and file.endswith(".py")
        if is_own(file)
    }


@lru_cache(maxsize=1024)
def _syntax(source: bytes) -> tuple[str, tuple[str, ...]]:
    tree, names = ast.parse(source), []
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = filter(is_code, body)
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            names += re.findall(r"(?:^|/)([\w.-]*\.\w+)$", node.value[-200:])
    return hashlib.sha256(ast.dump(tree).encode()).hexdigest()[:16], tuple(names)
