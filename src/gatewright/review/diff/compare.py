"""Compare two snapshots, and say what each difference means.

A change is harmless only where a rule here shows it to be. Any other is `risky` at least.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from gatewright.language.builtin import SALUTATIONS, TEXTS
from gatewright.language.consent import WORDS
from gatewright.language.text import Text, Wording
from gatewright.review.analysis.speech import placeholders
from gatewright.review.diagrams.highlight import mark_changes, removed_ids
from gatewright.review.diagrams.text_wrap import caption
from gatewright.review.diff.comparison import Change, Comparison
from gatewright.review.diff.files import not_compared
from gatewright.review.diff.findings import LEVELS, Finding, Level, finding
from gatewright.review.diff.guards import Guarded, compare_guards
from gatewright.review.diff.node_matching import pair_nodes
from gatewright.review.diff.nodes import compare_node
from gatewright.review.diff.settings import compare_settings
from gatewright.review.diff.snapshot import Snapshot, WorkflowFacts
from gatewright.review.diff.wiring import added, compare_wiring


def compare(
    old: Snapshot, new: Snapshot, *, against: str, files: dict[str, list[str]] | None = None
) -> Comparison:
    """Worst first. A change to code that several nodes share is reported once.

    `files` holds the lines that differ in each changed file under version control.
    """
    comparison = Comparison(against=against, changes=[])
    changes: dict[tuple[Level, str], Change] = {}

    def report(found: Finding, places: list[str]) -> None:
        message = Wording("en").render(found.text)
        chinese = {"zh": caption(Wording("zh", new.texts).render(found.text))}
        fresh = Change(level=found.level, message=message, translations=chinese, places=[])
        change = changes.setdefault((found.level, message), fresh)
        change.places = list(dict.fromkeys([*change.places, *places]))
        change.edits = list(dict.fromkeys([*change.edits, *found.edits]))

    for name in {**new.workflows, **old.workflows}:
        before, after = old.workflows.get(name), new.workflows.get(name)
        pairs = pair_nodes(before, after) if before and after else {}
        gone = removed_ids(before, after, pairs)
        marked: set[str] = set()
        for found in (findings := list(_workflow(old, new, name, pairs))):
            ids = [*found.nodes, *(pairs.get(id) or gone[id] for id in found.gone)]
            report(found, [f"{name}/{id}" for id in ids] or [name])
            marked.update(ids)
        if findings:
            comparison.pictures[name] = mark_changes(before, after, pairs, marked)
            comparison.removed[name] = {gone[id]: before.nodes[id] for id in gone if before}
    for found in _project(old, new):
        report(found, [])
    comparison.changes = sorted(changes.values(), key=lambda change: LEVELS.index(change.level))
    if old.workflows:
        examples = {line for version in (old, new) for line in _examples(version)}
        comparison.not_compared = not_compared(old.sources, new.sources, files or {}, examples)
    return comparison


def _examples(project: Snapshot) -> Iterator[str]:
    yield from project.sources.examples
    for workflow in project.workflows.values():
        yield from workflow.routing["examples"].splitlines()


def _project(old: Snapshot, new: Snapshot) -> Iterator[Finding]:
    if old.staff_role and old.staff_role != new.staff_role:
        sentence = Text(
            "the staff role is now {new}, not {old}", zh="工作人员角色由 {old} 改为 {new}"
        )
        yield finding("weakened", sentence, new=new.staff_role, old=old.staff_role)
    if old.workflows and old.sources.examples != new.sources.examples:
        yield _routing("out_of_scope")
    for language in sorted({*old.texts, *new.texts}):
        before, after = old.texts.get(language, {}), new.texts.get(language, {})
        for key in sorted(k for k in {*before, *after} if before.get(k) != after.get(k)):
            yield _rewording(key, language, before, after)


def _rewording(key: str, language: str, was: Mapping[str, str], now: Mapping[str, str]) -> Finding:
    # A text that the project doesn't reword is the built-in one, or else its own key.
    built_in = Wording(language).template(TEXTS[key]) if key in TEXTS else key
    old, new = was.get(key, built_in), now.get(key, built_in)
    values = {"key": key, "language": language, "old": old, "new": new}
    if key == SALUTATIONS:
        return _routing(f"{key}, {language}")
    if key in WORDS or key.startswith("words."):
        en, zh = (
            "the words of consent changed ({key}, {language})",
            "表示同意的用语有变化（{key}，{language}）",
        )
        return finding("risky", en, zh, **values)
    if key in TEXTS and placeholders(old) != placeholders(new):
        en, zh = (
            "the text “{key}” shows other values ({language})",
            "话术“{key}”展示的值有变化（{language}）",
        )
        return finding("risky", en, zh, **values)
    # Whoever then picks "Damaged" from a list has reported "Good".
    if other := next((k for k, words in was.items() if k != key and words == new), None):
        en, zh = (
            "the text “{key}” now has the words that “{other}” had: “{new}” ({language})",
            "话术“{key}”改用了“{other}”原来的措辞：“{new}”（{language}）",
        )
        return finding("risky", en, zh, other=other, **values)
    en, zh = (
        "the text “{key}” is reworded ({language}): “{old}” is now “{new}”",
        "话术“{key}”已改写（{language}）：“{old}”改为“{new}”",
    )
    # These stand on the card or around it, and say what a yes will do.
    at_a_card = key.startswith("confirm.") or key == "approval.amended"
    return finding("risky" if at_a_card else "cosmetic", en, zh, **values)


def _routing(what: str) -> Finding:
    return finding("behaviour", "routing changed ({what})", "路由有变化（{what}）", what=what)


def _workflow(
    before: Snapshot, after: Snapshot, name: str, pairs: dict[str, str]
) -> Iterator[Finding]:
    old, new = before.workflows.get(name), after.workflows.get(name)
    if new is None:
        en, zh = (
            "the workflow is removed, and its paused runs end",
            "流程已删除，其暂停中的实例将结束",
        )
        yield finding("behaviour", en, zh)
        return
    kept = {now: was for was, now in pairs.items()}
    guards: list[Finding] = []
    told: set[str] = set()
    for id, its in new.writes.items():
        write = Guarded(new, id)
        if old and id in kept:
            was = Guarded(old, kept[id])
            guards += [found.at(id) for found in compare_guards(was, write, pairs)]
            told |= {id, *its.gates, *filter(None, [its.cover])}
            if was.code.name == write.code.name or was.code.logic == write.code.logic:
                continue
        else:
            en, zh = "a new write, {name}, {needs}", "新增写入 {name}，{needs}"
            found = finding("risky", en, zh, name=write.code.name, needs=write.summary())
            guards.append(found.at(id).showing(None, write.code))
        guards += [found.at(id) for found in _held_to(before, after, write, pairs)]
    yield from guards
    if old is None:
        yield finding("behaviour", "a new workflow", "新增流程")
        yield from (found for found in added(new, set()) if found.level == "risky")
        return
    yield from _access(old, new)
    yield from compare_settings(name, old.settings, new.settings)
    if routing := [part for part, now in new.routing.items() if old.routing.get(part, "") != now]:
        yield _routing(", ".join(routing))
    if _titles(old) != _titles(new):
        yield finding("cosmetic", "the title is reworded", "标题已改写")
    for was_id, id in pairs.items():
        findings = compare_node(old.nodes[was_id], new.nodes[id], new, told=id in told)
        yield from (found.at(id) for found in findings)
    yield from compare_wiring(old, new, pairs, {id for found in guards for id in found.gone})


def _held_to(
    before: Snapshot, after: Snapshot, write: Guarded, pairs: Mapping[str, str]
) -> list[Finding]:
    """A write that is new here is held to the guards of the old write that it is most like."""
    name = write.workflow.name
    earlier = [Guarded(w, id) for w in before.workflows.values() for id in w.writes]
    still = {
        node.name for w in after.workflows.values() for node in map(w.nodes.get, w.writes) if node
    }
    likenesses = (
        lambda old: old.code.name == write.code.name or old.code.logic == write.code.logic,
        lambda old: old.workflow.name == name and old.id not in pairs,
        lambda old: old.node.tools and old.node.tools.keys() <= write.node.tools.keys(),
        lambda old: old.node.name not in still and old.guards.fields == write.guards.fields,
    )
    verdicts = []
    for old in next(filter(None, (list(filter(alike, earlier)) for alike in likenesses)), []):
        here = old.workflow.name == name
        same = pairs if here else pair_nodes(old.workflow, write.workflow)
        findings = [*compare_guards(old, write, same), *_access(old.workflow, write.workflow)]
        weakened = [found for found in findings if found.level == "weakened"]
        verdicts.append(weakened if here else [replace(found, gone=()) for found in weakened])
    return min(verdicts, key=len, default=[])


def _access(old: WorkflowFacts, new: WorkflowFacts) -> Iterator[Finding]:
    if old.roles != new.roles:
        wider = old.roles and (not new.roles or set(new.roles) - set(old.roles))
        before, after = (
            Text("{en}", zh="{zh}")(
                en=" or ".join(roles) or "anyone", zh="、".join(roles) or "任何人"
            )
            for roles in (old.roles, new.roles)
        )
        en, zh = (
            "{after} can now start it (before: {before})",
            "现在 {after} 可以发起（原为 {before}）",
        )
        yield finding("weakened" if wider else "stricter", en, zh, before=before, after=after)


def _titles(workflow: WorkflowFacts) -> list[str]:
    return [picture.title for picture in workflow.pictures.values()]
