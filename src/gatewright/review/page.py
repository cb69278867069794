"""The review page: one HTML file that holds its data, pictures, styles and script."""

import base64
import hashlib
import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from gatewright.graph.table import NodeKind, Table
from gatewright.language.text import Catalogue, Wording
from gatewright.review.diagrams.images import to_svg
from gatewright.review.diagrams.picture import Box, Picture, map_of, picture_of
from gatewright.review.diff.findings import Comparison, duration
from gatewright.review.diff.fingerprint import Code
from gatewright.review.diff.snapshot import NodeFacts, take_snapshot
from gatewright.review.kinds import KINDS

_KEY: tuple[NodeKind, ...] = (
    "ask",
    "read",
    "step",
    "branch",
    "confirm",
    "write",
    "follow_up",
    "reply",
)
_SCRIPTS = ("words.js", "canvas.js", "details.js", "views.js", "page.js")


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
            "nodes": {id: _node(node, wordings) for id, node in facts.nodes.items()},
            "writes": {id: guards.model_dump() for id, guards in facts.writes.items()},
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


def _node(node: NodeFacts, wordings: Mapping[str, Wording]) -> dict[str, Any]:
    return {
        **node.model_dump(exclude={"calls", "expires", "texts"}),
        "expires": node.expires and {tag: duration(node.expires, tag) for tag in wordings},
        "calls": {part: _code(code) for part, code in node.calls.items() if code.source},
        "texts": [
            text
            | {
                tag: wording.catalogue[tag][text["en"]]
                for tag, wording in wordings.items()
                if text["en"] in wording.catalogue.get(tag, {})
            }
            for text in node.texts
        ],
    }


def _code(code: Code) -> dict[str, Any]:
    from pygments.lexers.python import PythonLexer

    tokens: list[list[str]] = []
    for token, text in PythonLexer(ensurenl=False).get_tokens(code.source):
        kind = token[0] if token[0] in ("Keyword", "Literal", "Comment") else ""
        if tokens and tokens[-1][0] == kind.lower():
            tokens[-1][1] += text
        else:
            tokens.append([kind.lower(), text])
    bound = code.bound
    return {
        **code.model_dump(include={"name", "doc", "place"}),
        "tokens": tokens,
        "figures": {name: part.shown for name, part in code.parts.items() if part.shown},
        "threshold": bound
        and f"{bound.shown} {'<≤>≥'[2 * bound.above + bound.inclusive]} {bound.limit}",
    }


def _comparison(comparison: Comparison) -> dict[str, Any]:
    svg = {name: _drawn(pictures) for name, pictures in comparison.pictures.items()}
    return {**comparison.model_dump(), "svg": svg}


def _drawn(pictures: Mapping[str, Picture]) -> dict[str, str]:
    return {tag: to_svg(picture) for tag, picture in pictures.items()}


def _style() -> str:
    return _asset("page.css")


def _script() -> str:
    return "\n".join(map(_asset, _SCRIPTS))


@cache
def _asset(name: str) -> str:
    return (files("gatewright.review") / "static" / name).read_text("utf-8")
