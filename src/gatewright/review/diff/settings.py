"""A node's settings as data, and what a change to each one means."""

from collections.abc import Callable, Iterator, Mapping
from datetime import timedelta
from math import inf

from pydantic import BaseModel

from gatewright.language.text import Text
from gatewright.review.diagrams.durations import span_of
from gatewright.review.diff.findings import Finding, Level, finding
from gatewright.review.diff.fingerprint import Templates, read_code


class Setting(BaseModel):
    value: str
    shown: Templates
    amount: float | None = None
    items: list[str] = []


Judge = Callable[[Setting | None, Setting | None], Level]
"""The level of a change, from the setting before and after. None is a setting that is not given."""


def setting_of(value: object) -> Setting:
    match value:
        case timedelta():
            shown = dict(span_of(value).templates)
            return Setting(value=str(value), shown=shown, amount=value.total_seconds())
        case bool():
            shown = {"en": "on", "zh": "开"} if value else {"en": "off", "zh": "关"}
            return Setting(value=str(value), shown=shown, amount=value)
        case int() | float():
            return Setting(value=str(value), shown={"en": str(value)}, amount=value)
        case str():
            return Setting(value=value, shown={"en": value}, items=[value])
        case tuple() | frozenset() if all(isinstance(item, str) for item in value):
            items = sorted(value)
            return Setting(value=repr(items), shown={"en": ", ".join(items)}, items=items)
    digest = read_code(value).logic
    return Setting(value=digest, shown={"en": f"#{digest[:6]}"})


def compare_settings(
    subject: Text | str, old: Mapping[str, Setting], new: Mapping[str, Setting]
) -> Iterator[Finding]:
    """A setting with no rule here is never called harmless."""
    for name in {**old, **new}:
        before, after = old.get(name), new.get(name)
        if (before and before.value) == (after and after.value):
            continue
        judge, *sentences = _RULES.get(name, (_always("risky"), _CHANGED))
        level = judge(before, after)
        more = [item for item in _items(after) if item not in _items(before)]
        sentence = sentences[-1 if level in ("stricter", "behaviour") else 0]
        values = {"old": _shown(before), "new": _shown(after), "more": ", ".join(more)}
        yield finding(level, sentence, it=subject, name=name, **values)


def _shown(setting: Setting | None) -> Text:
    shown = setting.shown if setting and setting.shown["en"] else {"en": "none", "zh": "无"}
    return Text("{en}", zh="{zh}")(en=shown["en"], zh=shown.get("zh", shown["en"]))


def _items(setting: Setting | None) -> list[str]:
    return setting.items if setting else []


def _always(level: Level) -> Judge:
    return lambda old, new: level


def _more_is(level: Level, less: Level, unset: float = 0) -> Judge:
    def judge(old: Setting | None, new: Setting | None) -> Level:
        before, after = (unset if s is None or s.amount is None else s.amount for s in (old, new))
        return level if after > before else less

    return judge


def _another_is(level: Level, fewer: Level) -> Judge:
    return lambda old, new: level if set(_items(new)) - set(_items(old)) else fewer


_CHANGED = Text("{it} has {name}: {new}, not {old}", zh="{it} 的 {name} 由 {old} 改为 {new}")
_WEAKER = _more_is("weakened", "stricter")

# By a field's name: its judge, its sentence, and another for a change the safe way, if needed.
_RULES: dict[str, tuple[Judge, *tuple[Text, ...]]] = {
    "expires": (
        _WEAKER,
        Text("{it} stays open for {new}, not {old}", zh="{it} 的有效期由 {old} 改为 {new}"),
    ),
    "verbs": (
        _another_is("risky", "behaviour"),
        Text("a typed yes to {it} may now also say: {more}", zh="回复 {it} 时还可以带上：{more}"),
        _CHANGED,
    ),
    "count": (
        _more_is("stricter", "weakened", unset=1),
        Text("{it} takes {new} of them, not {old}", zh="{it} 所需人数由 {old} 改为 {new}"),
    ),
    "distinct": (
        _more_is("stricter", "weakened"),
        Text("{it} may now come from an earlier approver", zh="{it} 现在可由先前的审批人作出"),
        Text("{it} must now come from a new approver", zh="{it} 现在须由另一位审批人作出"),
    ),
    "amend": (
        _another_is("weakened", "stricter"),
        Text("{it} may now change {more}", zh="{it} 现在可以修改 {more}"),
        _CHANGED,
    ),
    "escalate_to": (
        _another_is("weakened", "stricter"),
        Text("{it} may in time be given by the role {new}", zh="{it} 超时后可由 {new} 角色作出"),
        Text("{it} no longer passes to the role {old}", zh="{it} 不再升级给 {old} 角色"),
    ),
    "escalate_after": (
        _more_is("stricter", "weakened", unset=inf),
        Text("{it} escalates after: {new}, not {old}", zh="{it} 的升级时限由 {old} 改为 {new}"),
    ),
    "idempotent": (
        _WEAKER,
        Text(
            "{it} now claims to be idempotent, so a crash sends it again",
            zh="{it} 现在声明为幂等，崩溃后会重发",
        ),
        Text(
            "{it} is no longer sent again after a crash: staff settle it",
            zh="{it} 崩溃后不再重发，改由工作人员核实",
        ),
    ),
    "key_lifetime": (
        _more_is("weakened", "stricter", unset=inf),
        Text(
            "{it} may be sent again for longer (key_lifetime: {old} → {new})",
            zh="{it} 可重发的时限变长（key_lifetime：{old} → {new}）",
        ),
        _CHANGED,
    ),
    "checks_key_first": (
        _WEAKER,
        Text(
            "a refused resend of {it} is now taken to mean that nothing happened",
            zh="{it} 重发被拒时，现在视为从未执行",
        ),
        Text("a refused resend of {it} now goes to staff", zh="{it} 重发被拒时改由工作人员核实"),
    ),
    "takes_approved": (
        _more_is("stricter", "weakened"),
        Text("{it} now accepts a yes without an approval", zh="{it} 现在接受未经审批的确认"),
        Text("{it} now insists on an approval", zh="{it} 现在必须经过审批"),
    ),
    "event": (
        _always("risky"),
        Text(
            "{it} waits for {new}, not {old}, so runs that wait now go to staff",
            zh="{it} 等待的事件由 {old} 改为 {new}，正在等待的流程将转交工作人员",
        ),
    ),
    # Either way a write can follow that did not before: on a late event, or on an early timeout.
    "timeout": (
        _always("risky"),
        Text("{it} gives up after {new}, not {old}", zh="{it} 的等待时限由 {old} 改为 {new}"),
    ),
    "keep": (
        _more_is("risky", "stricter"),
        Text(
            "{it} is now kept, and not made again at a recheck",
            zh="{it} 的结果将被保留，复核时不再重新查询",
        ),
        Text("{it} is now made again at a recheck", zh="{it} 在复核时会重新查询"),
    ),
    "deadline": (
        _always("behaviour"),
        Text("{it} may take {new}, not {old}", zh="{it} 的执行时限由 {old} 改为 {new}"),
    ),
    "remind_after": (_always("behaviour"), _CHANGED),
    "limit": (_more_is("risky", "behaviour"), _CHANGED),
    "description": (
        _always("behaviour"),
        Text("the model is told something else about {it}", zh="给模型的关于 {it} 的说明有变化"),
    ),
}
