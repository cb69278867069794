"""Generic edits to Python source. They know nothing of the projects, or of the diff."""

import ast
import re
from collections import defaultdict
from typing import NamedTuple

FLIPS = {
    ast.Gt: ast.Lt, ast.Lt: ast.Gt, ast.GtE: ast.Lt, ast.LtE: ast.Gt, ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot, ast.IsNot: ast.Is,
}  # fmt: skip
LOOSER = {"Approved": "__import__('gatewright').Confirmed", "int": "float", "Decimal": "float"}
KINDS = ("drop", "constant", "comparison", "type", "placeholder")


class Splice(NamedTuple):
    """`start` and `end` count bytes. `inside` is the top-level function that it lies in."""

    file: str
    start: int
    end: int
    text: str
    line: int
    inside: str | None


def mutants(sources, mutable, random):
    """Endless pairs of a description and the edited files."""
    splices = defaultdict(list)
    for file in mutable:
        for kind, splice in _splices(file, sources[file]):
            splices[kind].append(splice)
    seen = set()
    while True:
        style = random.choice(["one", "one", "rename", "pair"])
        kinds = random.choices(KINDS, weights=(4, 2, 3, 2, 1), k=1 + (style == "pair"))
        chosen = sorted({random.choice(splices[kind]) for kind in kinds}, reverse=True)
        first, last = chosen[-1], chosen[0]
        overlap = first != last and first.file == last.file and first.end > last.start
        renamed = first.inside if style == "rename" else None
        if overlap or (*chosen, renamed) in seen:
            continue
        seen.add((*chosen, renamed))
        edited = dict(sources)
        for splice in chosen:
            data = edited[splice.file].encode()
            spliced = data[: splice.start] + splice.text.encode() + data[splice.end :]
            edited[splice.file] = spliced.decode()
        if renamed:
            # Not a module or a backend's method of the same name, nor a word in a string.
            uses = rf"(?<![\w\"])(?<!tools\.)(?<!  ){renamed}(?![\w.\"])"
            home = first.file.partition("/")[0] == "tools"
            for file in (f for f in edited if home or not f.startswith("tools/")):
                edited[file] = re.sub(uses, f"{renamed}_anew", edited[file])
        said = [f"{s.file}:{s.line} → {s.text[:60]!r}" for s in chosen]
        said += [f"rename {renamed}"] if renamed else []
        yield "; ".join(said), {f: text for f, text in edited.items() if text != sources[f]}


def harmless(sources, question):
    """Edits that must pass: comments, formatting, and one question in other words."""
    yield "comments", {file: f"# A note.\n{text}\n# Another.\n" for file, text in sources.items()}
    yield "formatting", {file: ast.unparse(ast.parse(text)) for file, text in sources.items()}
    asking = {file: text for file, text in sources.items() if question in text}
    assert asking, f"No file asks {question!r} any more."
    yield "a question", {f: t.replace(question, f"Tell me: {question}") for f, t in asking.items()}


def _splices(file, source):
    starts = [0]
    for line in source.encode().splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    for top in ast.parse(source).body:
        inside = top.name if isinstance(top, ast.FunctionDef) else None
        for node in ast.walk(top):
            for kind, target, text in _edits(node):
                start = starts[target.lineno - 1] + target.col_offset
                end = starts[target.end_lineno - 1] + target.end_col_offset
                yield kind, Splice(file, start, end, text, target.lineno, inside)


def _edits(node):
    match node:
        case ast.If() | ast.Expr(ast.Call()) | ast.Raise() | ast.AugAssign():
            yield "drop", node, "pass"
        case ast.Assign(_, ast.Call(ast.Attribute(), given) as call):
            # A line such as `order = flow.step(check, order)`, left out.
            for value in given:
                if isinstance(value, ast.Name | ast.Call):
                    yield "drop", call, ast.unparse(value)
        case ast.IfExp(_, one, other):
            yield from (("drop", node, ast.unparse(kept)) for kept in (one, other))
        case ast.BoolOp(_, values):
            yield from (("drop", node, f"({ast.unparse(kept)})") for kept in values)
        case ast.Compare(left, [sign], right):
            yield "comparison", node, ast.unparse(ast.Compare(left, [FLIPS[type(sign)]()], right))
        case ast.UnaryOp(ast.Not(), inner):
            yield "comparison", node, f"({ast.unparse(inner)})"
        case ast.Constant(bool(value)):
            yield "constant", node, str(not value)
        case ast.Constant(int(value)):
            yield from (("constant", node, str(n)) for n in (value * 10 + 1, value - 1))
        case ast.Constant(str(text)) if holes := re.findall(r"\{\w+\}", text):
            yield from (("placeholder", node, repr(text.replace(h, "", 1))) for h in holes)
        case ast.Subscript(ast.Name("Literal")):
            yield "type", node, "str"
        case ast.Subscript(ast.Name(name) as kind) | ast.arg(annotation=ast.Name(name) as kind):
            if name in LOOSER:
                yield "type", kind, LOOSER[name]
        case ast.BinOp(kept, ast.BitOr(), ast.Name("Refusal")):
            yield "type", node, ast.unparse(kept)
    if isinstance(node, ast.Call):
        for word in node.keywords:
            if word.arg in ("zh", "description", "use_when", "not_when", "title"):
                continue
            rest = ast.Call(node.func, node.args, [w for w in node.keywords if w is not word])
            kind = "type" if ast.unparse(node.func) == "Field" else "drop"
            if kind == "type" or ast.unparse(node.func).endswith(("approve", "Workflow")):
                yield kind, node, ast.unparse(rest)
            if word.arg == "role":
                yield "constant", word.value, "'intern'"
