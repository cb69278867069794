"""A comparison as text for a terminal, or as Markdown for a pull request."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from gatewright.review.diagrams.mermaid import to_mermaid
from gatewright.review.diagrams.text_wrap import plain
from gatewright.review.diff.findings import HEADINGS, Comparison

MAX_RUNS = 50
MAX_MARKDOWN = 60_000
"""Pictures are left out past this, since GitHub refuses a comment of over 65,536 characters."""


def verdict(comparison: Comparison) -> str:
    weakened = sum(change.level == "weakened" for change in comparison.changes)
    if weakened:
        return f"{weakened} {'change weakens' if weakened == 1 else 'changes weaken'} a guard."
    return "No guard is weakened." if comparison.changes else "No workflow changed."


def as_text(comparison: Comparison) -> str:
    lines = [f"Against {plain(comparison.against)}: {verdict(comparison)}"]
    for heading, items in _sections(comparison, plain):
        lines += ["", heading, *(f"  {item}" for item in items)]
    return "\n".join(lines) + "\n"


def as_markdown(comparison: Comparison, language: str = "en") -> str:
    lines = [f"## Design review against {markdown(comparison.against)}", ""]
    lines.append(f"**{verdict(comparison)}**")
    for heading, items in _sections(comparison, markdown):
        lines += ["", f"### {heading}", "", *(f"- {item}" for item in items)]
    text = "\n".join(lines) + "\n"
    worst_first = (name for change in comparison.changes for name in change.workflows)
    for name in dict.fromkeys(worst_first):
        diagram = to_mermaid(comparison.pictures[name][language])
        folded = (
            f"\n<details><summary>Diagram</summary>\n\n```mermaid\n{diagram}```\n\n</details>\n"
        )
        section = f"\n#### {markdown(name)} (+ added, − removed, \\~ changed)\n{folded}"
        if len(text) + len(section) <= MAX_MARKDOWN:
            text += section
    return text


def markdown(text: str) -> str:
    """Text that Markdown shows as it is. An underscore within a word needs no escape."""
    return re.sub(r"[\\`*\[\]<>|&~$#@]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", plain(text))


def _sections(
    comparison: Comparison, escape: Callable[[str], str]
) -> Iterator[tuple[str, list[str]]]:
    for level, heading in HEADINGS.items():
        items = [
            escape(f"{', '.join(change.workflows) or 'all workflows'}: {change.message}")
            for change in comparison.changes
            if change.level == level
        ]
        if items:
            yield heading, items
    if comparison.paused is not None:
        count = Counter(run.outcome for run in comparison.paused)
        heading = (
            f"Paused runs: {count['ends']} will end, {count['asked_again']} will be asked again, "
            f"{count['carries_on']} will carry on"
        )
        items = [
            escape(f"{run.conversation} ({run.workflow}, {run.kind}) {run.fate}")
            for run in comparison.paused[:MAX_RUNS]
        ]
        if len(comparison.paused) > MAX_RUNS:
            items.append(f"and {len(comparison.paused) - MAX_RUNS} more, which --json lists")
        yield heading, items
