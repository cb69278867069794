"""A comparison as text for a terminal, or as Markdown for a pull request."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from gatewright.language.text import Text
from gatewright.review.diagrams.mermaid import to_mermaid
from gatewright.review.diagrams.text_wrap import plain
from gatewright.review.diff.comparison import Comparison
from gatewright.review.diff.findings import Level

MAX_LISTED = 50
MAX_MARKDOWN = 60_000
"""The report is cut short past this, since GitHub refuses a comment of over 65,536 characters."""

HEADINGS: dict[Level, Text] = {
    "weakened": Text("Guards weakened", zh="防护被削弱"),
    "risky": Text("Look closely", zh="需仔细检查"),
    "stricter": Text("Guards tightened", zh="防护被加强"),
    "behaviour": Text("Other changes of behaviour", zh="其他行为变化"),
    "cosmetic": Text("Names and wording", zh="名称与措辞"),
}
NEVER_COMPARED = Text(
    "Not compared: the systems behind context.tools, installed libraries, and values that are read "
    "from files or the environment.",
    zh="不在比较范围内：context.tools 背后的系统、已安装的库，以及从文件或环境变量读取的值。",
)
_AGAINST = Text("Against {ref}: {verdict}", zh="对比 {ref}：{verdict}")
_TITLE = Text("Design review against {ref}", zh="设计评审：对比 {ref}")
_MARKS = Text("(+ added, − removed, Δ changed)", zh="（+ 新增，− 删除，Δ 修改）")
_FILES = Text("Changed, but not compared", zh="有改动但未比较的文件")
_IN_USE = Text("{path}: the assistant uses it", zh="{path}：助手会用到")
_MORE = Text("and {count} more, which --json lists", zh="另有 {count} 项，见 --json")
_PAUSED = Text(
    "Paused runs: {ends} will end, {asked} will be asked again, {carry} will carry on",
    zh="暂停中的流程：{ends} 个将结束，{asked} 个需重新询问，{carry} 个继续执行",
)


def as_text(comparison: Comparison, language: str = "en") -> str:
    lines = [_AGAINST(ref=plain(comparison.against), verdict=comparison.verdict).render(language)]
    for heading, items in _sections(comparison, plain, language):
        lines += ["", heading, *(f"  {item}" for item in items)]
    return "\n".join(lines) + "\n"


def as_markdown(comparison: Comparison, language: str = "en") -> str:
    lines = [f"## {_TITLE(ref=markdown(comparison.against)).render(language)}", ""]
    lines.append(f"**{comparison.verdict.render(language)}**")
    for heading, items in _sections(comparison, markdown, language):
        lines += ["", f"### {heading}", "", *(f"- {item}" for item in items)]
    text = "\n".join(lines) + "\n"
    if len(text) > MAX_MARKDOWN:
        kept = text[:MAX_MARKDOWN].rpartition("\n")[0]
        left_out = text[len(kept) :].count("\n- ")
        return f"{kept}\n- {_MORE(count=left_out).render(language)}\n"
    worst_first = (name for change in comparison.changes for name in change.workflows)
    summary = Text("Diagram", zh="流程图").render(language)
    for name in dict.fromkeys(worst_first):
        diagram = to_mermaid(comparison.pictures[name][language])
        folded = f"<details><summary>{summary}</summary>\n\n```mermaid\n{diagram}```\n\n</details>"
        section = f"\n#### {markdown(name)} {_MARKS.render(language)}\n\n{folded}\n"
        if len(text) + len(section) <= MAX_MARKDOWN:
            text += section
    return text


def markdown(text: str) -> str:
    """Text that Markdown shows as it is. An underscore within a word needs no escape."""
    return re.sub(r"[\\`*\[\]<>|&~$#@]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", plain(text))


def _sections(
    comparison: Comparison, escape: Callable[[str], str], language: str
) -> Iterator[tuple[str, list[str]]]:
    def listed(texts: list[Text]) -> list[str]:
        more = [_MORE(count=len(texts) - MAX_LISTED).render(language)] if texts[MAX_LISTED:] else []
        return [*(escape(text.render(language)) for text in texts[:MAX_LISTED]), *more]

    everywhere = Text("all workflows", zh="全部流程").render(language)
    for level, heading in HEADINGS.items():
        items = [
            escape(f"{', '.join(change.workflows) or everywhere}: {change.said_in(language)}")
            for change in comparison.changes
            if change.level == level
        ]
        if items:
            yield heading.render(language), items
    if files := comparison.not_compared:
        named = [(_IN_USE if file.in_use else Text("{path}"))(path=file.path) for file in files]
        yield _FILES.render(language), listed(named)
    if comparison.paused is not None:
        count = Counter(run.outcome for run in comparison.paused)
        heading = _PAUSED(ends=count["ends"], asked=count["asked_again"], carry=count["carries_on"])
        line = Text("{conversation} ({workflow}, {kind}) {fate}")
        runs = [line(**dict(run), fate=run.fate) for run in comparison.paused]
        yield heading.render(language), listed(runs)
