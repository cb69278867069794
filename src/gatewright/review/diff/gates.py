"""Compare two versions of one gate: its rules, its settings and its card."""

from collections import Counter
from collections.abc import Iterator

from gatewright.language.text import Text
from gatewright.review.analysis.speech import placeholders
from gatewright.review.diff.findings import Finding, Level, finding, someone, what_differs
from gatewright.review.diff.fingerprint import Bound, Templates
from gatewright.review.diff.settings import compare_settings
from gatewright.review.diff.snapshot import NodeFacts


def compare_gate(old: NodeFacts, new: NodeFacts, write: str) -> Iterator[Finding]:
    """`write` is the name of what the gate guards."""
    yield from (found.at(new.id) for found in _differences(old, new, write))


def _differences(old: NodeFacts, new: NodeFacts, write: str) -> Iterator[Finding]:
    gate = Text("the confirmation of {write}", zh="{write} 的确认")(write=write)
    if new.kind == "approve":
        gate = Text("{who}'s approval of {write}", zh="{who} 对 {write} 的审批")
        gate = gate(who=someone(new.role), write=write)
    if old.role != new.role:
        yield finding(
            "weakened",
            "{write} is now approved by {new}, not {old}",
            "{write} 的审批人由 {old} 改为 {new}",
            write=write,
            new=someone(new.role),
            old=someone(old.role),
        )
    yield from compare_settings(gate, old.settings, new.settings)
    yield from _card(old, new, write)
    for part in {**old.calls, **new.calls}:
        before, after = old.calls.get(part), new.calls.get(part)
        if (before and before.logic) == (after and after.logic):
            continue
        detail = what_differs(before, after) if before and after else ""
        values = {"write": write, "gate": gate, "detail": detail, "part": part}
        if part == "when":
            found = _condition(old, new, write)
        elif part == "by":
            found = finding(
                "weakened",
                "the rule by which an earlier yes covers {write} changed{detail}",
                "先前的确认据以涵盖 {write} 的规则有变化{detail}",
                **values,
            )
        elif part == "amend_if":
            found = finding(
                "weakened" if before else "stricter",
                "the rule on counter-offers in {gate} changed{detail}",
                "{gate} 中对修改方案的限制有变化{detail}",
                **values,
            )
        elif part == "show":
            found = finding(
                "risky",
                "what is shown before {write} changed{detail}",
                "{write} 之前展示的内容有变化{detail}",
                **values,
            )
        else:
            sentence = Text(
                "{part} changed in {gate}{detail}", zh="{gate} 的 {part} 有变化{detail}"
            )
            found = finding("risky", sentence, **values)
        if found:
            yield found.showing(before, after)


def _condition(old: NodeFacts, new: NodeFacts, write: str) -> Finding | None:
    before, after = old.calls.get("when"), new.calls.get("when")
    values: dict[str, object] = {"write": write, "who": someone(new.role)}
    if not before:
        return finding(
            "weakened",
            "{write} always needed {who}, and now only when {rule}",
            "{write} 原本始终需要 {who} 审批，现在仅当 {rule} 时才需要",
            rule=new.rules["when"],
            **values,
        )
    if not after:
        return finding(
            "stricter",
            "{write} now always needs {who}, not only when {rule}",
            "{write} 现在始终需要 {who} 审批，不再限于 {rule}",
            rule=old.rules["when"],
            **values,
        )
    changed = Text("the rule {old} changed{detail}", zh="规则 {old} 有变化{detail}")
    if before.name != after.name:
        changed = Text("the rule {old} became {new}{detail}", zh="规则 {old} 改为 {new}{detail}")
    values["changed"] = changed(old=before.name, new=after.name, detail=what_differs(before, after))
    match _reach(before.bound, after.bound):
        case None:
            en, zh = "may need {who} less often", "需要 {who} 审批的情况可能变少"
        case -1:
            en, zh = "needs {who} less often", "需要 {who} 审批的情况变少"
        case 1:
            en, zh = "needs {who} more often", "需要 {who} 审批的情况变多"
        case _:
            return None
    level: Level = "stricter" if _reach(before.bound, after.bound) == 1 else "weakened"
    return finding(level, "{changed}: {write} " + en, "{changed}：{write} " + zh, **values)


def _reach(old: Bound | None, new: Bound | None) -> int | None:
    """1 if the new rule holds for more payloads, -1 for fewer, 0 the same, and None if unknown."""
    if not old or not new or (old.subject, old.above) != (new.subject, new.above):
        return None
    before, after = ((-b.limit if b.above else b.limit, b.inclusive) for b in (old, new))
    return (after > before) - (after < before)


def _card(old: NodeFacts, new: NodeFacts, write: str) -> Iterator[Finding]:
    if "show" not in old.calls or "show" not in new.calls:
        return
    cards = [[*node.says, *node.may_say] for node in (old, new)]
    lost: dict[str, list[str]] = {}
    for language in sorted({"en", *old.shows, *(tag for c in cards for text in c for tag in text)}):
        before, after = ([_in(text, language) for text in card] for card in cards)
        names = _dropped(before, after)
        if not names and language in old.shows and language in new.shows:
            names = _dropped_fields(old.shows[language], new.shows[language])
        if names:
            lost.setdefault(", ".join(names), []).append(language)
            continue
        # Nothing here can tell "Charge" for "Refund" from a better word for the same thing.
        before += [_in(text, language) for text in old.texts if text not in cards[0]]
        after += [_in(text, language) for text in new.texts if text not in cards[1]]
        if len(before) == len(after):
            changes = [(was, now) for was, now in zip(before, after, strict=True) if was != now]
        else:
            gone = " ".join(text for text in before if text not in after)
            come = " ".join(text for text in after if text not in before)
            changes = [(gone, come)] if gone or come else []
        for was, now in changes:
            yield finding(
                "risky",
                "the card before {write} may mean something else: “{was}” is now “{now}”",
                "{write} 之前的确认卡含义可能改变：“{was}”改为“{now}”",
                write=write,
                was=was,
                now=now,
            )
    for names_lost, languages in lost.items():
        yield finding(
            "weakened",
            "the card before {write} no longer shows {names} ({languages})",
            "{write} 之前的确认卡不再展示 {names}（{languages}）",
            write=write,
            names=names_lost,
            languages=", ".join(languages),
        ).showing(old.calls["show"], new.calls["show"])


def _in(text: Templates, language: str) -> str:
    return text.get(language, text.get(language.partition("-")[0], text["en"]))


def _dropped(old: list[str], new: list[str]) -> list[str]:
    """The placeholders that stand less often, unless as many new names have come for them."""
    before, after = (Counter(n for text in card for n in placeholders(text)) for card in (old, new))
    lost = before - after
    return sorted(lost) if len(lost) > len(after.keys() - before.keys()) else []


def _dropped_fields(old: list[str], new: list[str]) -> list[str]:
    lost = sorted({*old} - {*new})
    return lost if len(lost) > len({*new} - {*old}) else []
