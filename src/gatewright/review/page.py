"""The review page: one HTML file that holds its data, pictures, styles and script."""

import base64
import hashlib
import json
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from gatewright.graph.table import NodeKind, Table
from gatewright.language.text import Catalogue, Wording
from gatewright.review.diagrams.images import to_svg
from gatewright.review.diagrams.picture import Box, Picture, map_of, picture_of
from gatewright.review.diff.comparison import Comparison
from gatewright.review.diff.findings import Edit
from gatewright.review.diff.fingerprint import Code
from gatewright.review.diff.report import NEVER_COMPARED
from gatewright.review.diff.snapshot import NodeFacts, WorkflowFacts, take_snapshot
from gatewright.review.kinds import KINDS

_KEY: tuple[NodeKind, ...] = (
    "ask",
    "read",
    "step",
    "branch",
    "confirm",
    "wait",
    "write",
    "follow_up",
    "undo",
    "reply",
)
_SCRIPTS = ("place.js", "changes.js", "words.js", "canvas.js", "details.js", "views.js", "page.js")


def review_page(
    tables: Mapping[str, Table],
    *,
    model_request: Mapping[str, Any],
    title: str = "",
    language: str = "en",
    texts: Catalogue | None = None,
    comparison: Comparison | None = None,
) -> str:
    """The page, which opens in `language` and can switch to English or Chinese.

    `model_request` is what `describe_request` returns. The page shows source code, so it is for
    staff. A server that sets a Content-Security-Policy must give it `page_policy()`.
    """
    snapshot = take_snapshot(tables, texts=texts, language=language)
    wordings = {tag: Wording(tag, texts or {}) for tag in ("en", "zh", language)}
    workflows = {
        name: {
            "title": {tag: picture.title for tag, picture in facts.pictures.items()},
            "use_when": tables[name].use_when,
            "not_when": tables[name].not_when,
            "roles": facts.roles,
            "nodes": {id: _node(node) for id, node in facts.nodes.items()},
            "writes": {
                id: {
                    **guards.model_dump(),
                    "cases": _cases(facts, id),
                    "follow_ups": _follow_ups(facts, id),
                }
                for id, guards in facts.writes.items()
            },
            "svg": _drawn(facts.pictures),
            "svg_with_data": {
                tag: to_svg(picture_of(tables[name], wording, data_edges=True))
                for tag, wording in wordings.items()
            },
        }
        for name, facts in snapshot.workflows.items()
    }
    data = {
        "title": title,
        "language": language,
        "languages": list(wordings),
        "workflows": workflows,
        "map": {tag: to_svg(map_of(tables, wording)) for tag, wording in wordings.items()},
        "key": {kind: to_svg(Picture("", "", "en", (Box("", kind, " "),), ())) for kind in _KEY},
        "kinds": {
            kind: {"name": words.name.templates, "about": words.about.templates}
            for kind, words in KINDS.items()
        },
        "request": model_request,
        "comparison": comparison and _comparison(comparison),
    }
    # Escaped, no label can close the script element or open a comment in it.
    embedded = json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")
    parts = {"policy": page_policy(), "style": _style(), "script": _script(), "data": embedded}
    return _asset("page.html").format_map(parts)


def page_policy() -> str:
    """The page's Content-Security-Policy: its own script and style, and no request of any kind."""

    def allow(source: str) -> str:
        return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"

    return (
        f"default-src 'none'; script-src {allow(_script())}; style-src {allow(_style())}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )


def _node(node: NodeFacts) -> dict[str, Any]:
    return {
        **node.model_dump(exclude={"calls", "gives", "limits", "settings", "shows", "texts"}),
        "calls": {part: _code(code) for part, code in node.calls.items() if code.source},
        "settings": {name: s.shown for name, s in node.settings.items() if s.amount or s.items},
        "limits": [f"{x.place} {x.shown}".strip() for x in node.limits if x.choices is None],
    }


def _follow_ups(workflow: WorkflowFacts, write: str) -> dict[str, list[dict[str, str]]]:
    """Each with the cases that it needs beyond the write's own."""
    own = _cases(workflow, write)
    return {
        node.id: [case for case in _cases(workflow, node.id) if case not in own]
        for node in workflow.nodes.values()
        if node.kind == "follow_up" and write in node.inputs
    }


def _cases(workflow: WorkflowFacts, node: str) -> list[dict[str, str]]:
    """For each branch that can keep the node from running, the cases in which it runs."""
    barred = workflow.approaches[node].barred

    def case(branch: str, tag: str) -> str:
        edges = workflow.pictures[tag].edges
        ways = [e for e in edges if e.source == branch and (branch, e.name) not in barred]
        names = " / ".join(edge.label or edge.name for edge in ways)
        if not all(edge.name in ("true", "false") for edge in ways):
            return names
        # "Yes" says nothing without its question.
        return f"{workflow.nodes[workflow.nodes[branch].inputs[0]].label[tag]} → {names}"

    return [{tag: case(branch, tag) for tag in workflow.pictures} for branch in dict(barred)]


def _code(code: Code) -> dict[str, Any]:
    return {
        **code.model_dump(include={"name", "doc", "place"}),
        "tokens": _tokens(code.source),
        "figures": {name: part.shown for name, part in code.parts.items() if part.shown},
    }


@lru_cache(maxsize=1024)
def _tokens(source: str, marked: frozenset[int] = frozenset()) -> list[list[Any]]:
    """Runs of text, each with its colour and whether its line is one of those `marked`."""
    from pygments.lexers.python import PythonLexer

    tokens: list[list[Any]] = []
    line = 0
    for token, text in PythonLexer(ensurenl=False, stripnl=False).get_tokens(source):
        kind = token[0].lower() if token[0] in ("Keyword", "Literal", "Comment") else ""
        for piece in text.splitlines(keepends=True):
            if tokens and (tokens[-1][0], tokens[-1][2]) == (kind, line in marked):
                tokens[-1][1] += piece
            else:
                tokens.append([kind, piece, line in marked])
            line += piece.endswith("\n")
    return tokens


def _edit(edit: Edit) -> dict[str, Any]:
    steps = SequenceMatcher(None, edit.old.split("\n"), edit.new.split("\n")).get_opcodes()
    changed = [step for step in steps if step[0] != "equal"] if edit.old and edit.new else []
    gone = frozenset(line for _, start, end, _, _ in changed for line in range(start, end))
    come = frozenset(line for _, _, _, start, end in changed for line in range(start, end))
    return {"name": edit.name, "old": _tokens(edit.old, gone), "new": _tokens(edit.new, come)}


def _comparison(comparison: Comparison) -> dict[str, Any]:
    return {
        **comparison.model_dump(include={"against", "paused"}),
        "verdict": {tag: comparison.verdict.render(tag) for tag in ("en", "zh")},
        "changes": [
            {
                **change.model_dump(include={"level", "places"}),
                "said": {"en": change.message, **change.translations},
                "edits": [_edit(edit) for edit in change.edits],
            }
            for change in comparison.changes
        ],
        "files": [file.model_dump() for file in comparison.not_compared],
        "never_compared": NEVER_COMPARED.templates,
        "titles": {
            name: {tag: picture.title for tag, picture in pictures.items()}
            for name, pictures in comparison.pictures.items()
        },
        "svg": {name: _drawn(pictures) for name, pictures in comparison.pictures.items()},
        "removed": {
            name: {id: _node(node) for id, node in nodes.items()}
            for name, nodes in comparison.removed.items()
        },
    }


def _drawn(pictures: Mapping[str, Picture]) -> dict[str, str]:
    return {tag: to_svg(picture) for tag, picture in pictures.items()}


def _style() -> str:
    return _asset("page.css")


def _script() -> str:
    return "\n".join(map(_asset, _SCRIPTS))


@cache
def _asset(name: str) -> str:
    return (files("gatewright.review") / "static" / name).read_text("utf-8")
