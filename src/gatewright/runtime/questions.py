"""The nodes that take a slot: ask, optional and choose."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any, NoReturn

from gatewright.graph.declarations import label_of, name_of
from gatewright.graph.slots import Slot
from gatewright.graph.table import Ask, Choose, OptionalSlot
from gatewright.language import matching, picks
from gatewright.language.builtin import TEXTS
from gatewright.language.script import fold, squash
from gatewright.language.text import Text
from gatewright.runtime import records
from gatewright.runtime.answers import constants_of, store
from gatewright.runtime.exceptions import Stale
from gatewright.runtime.execution import Execution
from gatewright.runtime.opening import chosen_in_opening, is_remarked_on
from gatewright.runtime.reasons import name_of_place, place_of
from gatewright.runtime.run import Answer, Result
from gatewright.types import Choice, Option

QUESTION_LIFE = timedelta(hours=24)
_SEVERAL = re.compile(r"\b(?:all|both|every|each)\b|[全都每]|所有")


def ask(execution: Execution, node: Ask | OptionalSlot) -> str:
    run, key = execution.run, execution.key(node, node.slot.name)
    if (answer := run.answers.get(key)) and answer.picked:
        # Before a deploy, it was a choice among options that are gone now.
        del run.answers[key]
    elif answer:
        result = Result(value=answer.value, at=answer.at)
        # A deploy can make the slot's type stricter than the answer.
        with suppress(Stale):
            execution.plan.codec(node).decode(result)
            run.results[execution.key(node)] = result
            run.dialogue.asks_instead.pop(key, None)
            return "next"
        del run.answers[key]
    if isinstance(node, OptionalSlot):
        run.results[execution.key(node)] = Result(at=run.at)
        return "next"
    lines: list[Text | str] = [run.dialogue.asks_instead.get(key) or question_of(execution, node)]
    if not records.fits(node.slot, run.dialogue.drafts.get(key)):
        del run.dialogue.drafts[key]
    asked, draft = node.slot, run.dialogue.drafts.get(key)
    if node.slot.is_gathered:
        if (part := records.missing(node.slot, draft)) is None:
            # A deploy has dropped the fields that it lacked.
            store(execution, node.slot, key, draft, run.at)
            return ask(execution, node)
        asked, labels = part, place_of(node.slot.shape, part.path)[1]
        lines = lines if not draft else []
        if part.question is TEXTS["record.how_many"]:
            lines.append(TEXTS["record.how_many"])
        else:
            lines.append(TEXTS["record.ask"](place=name_of_place(labels)))
    choices = [
        Choice(
            key=name_of(constant),
            label=execution.words(
                TEXTS["yes" if constant else "no"]
                if isinstance(constant, bool)
                else label_of(constant)
            ),
        )
        for constant in constants_of(asked)
    ]
    text = Text.join([*lines, *numbered(choices)])
    _wait(execution, node, text, choices, asked.name if asked.path else None)


def choose(execution: Execution, node: Choose) -> str:
    run, key = execution.run, execution.key(node, node.slot.name)
    items = list(execution.load(node.inputs[0]))
    options = options_of(execution, node, items)
    listed = [option for option in options if option.listed]
    first_time = (
        key not in run.dialogue.narrowed
        and key not in run.dialogue.refused
        and key not in run.answers
    )

    answer = run.answers.get(key)
    if answer and answer.value is not None:
        # Before a deploy, an `ask` may have taken it.
        wishes = answer.value if isinstance(answer.value, list) else [answer.value]
        is_plain = all(type(wish) in (str, int) for wish in wishes)
        fits = is_plain and (node.slot.form == "many" or len(wishes) == 1)
        answer.value = [str(wish) for wish in wishes] if fits else None
    if answer and answer.picked:
        offered = {option.key for option in (listed if answer.stale else options)}
        if (answer.stale and answer.auto) or not offered.issuperset(answer.picked):
            answer.picked = None
    if answer:
        answer.stale = False
    if answer and answer.value is not None:
        _match(execution, node, key, answer, options)
    if not (answer and answer.picked):
        missed = key in run.dialogue.narrowed or key in run.dialogue.refused
        run.answers.pop(key, None)
        heard, hunch = list[str](), run.dialogue.hunches.pop(key, None)
        if first_time and run.dialogue.said:
            earlier = _picked_elsewhere(execution, node)
            heard = chosen_in_opening(execution, node, options, earlier)
            if len(listed) == 1 and not (heard or hunch):
                missed = is_remarked_on(execution, node, listed[0], earlier)
        if hunch and not heard and [option.key for option in listed] != [hunch]:
            found = _picked_by_a_model(execution, node, run.dialogue.said, options)
            heard = [option.key for option in found]
        if heard:
            answer = Answer(at=run.at, picked=heard)
        elif not listed:
            return execution.refuse(node, node.if_none)
        elif node.auto and len(listed) == 1 and not missed:
            answer = Answer(at=run.at, picked=[listed[0].key], auto=True)
        else:
            _offer(execution, node, key, options)
        run.answers[key] = answer

    run.dialogue.narrowed.pop(key, None)
    by_key = {option.key: item for option, item in zip(options, items, strict=True)}
    chosen = [by_key[picked] for picked in answer.picked or ()]
    at = max(answer.at, execution.asked_at(node))
    execution.keep(node, chosen if node.slot.form == "many" else chosen[0], at)
    return "next"


def question_of(execution: Execution, node: Ask | Choose) -> str:
    values = execution.inputs(node)
    if isinstance(node, Choose):
        values[0] = list(values[0])
    return execution.words(node.question, *values)


def options_of(execution: Execution, node: Choose, items: Sequence[Any]) -> list[Option]:
    """The items as options in the user's language. Twins get the keys `k`, `k#2` and so on."""
    seen: Counter[str] = Counter()
    options = []
    for item in items:
        option: Option = execution.host.call(node.option, item)
        seen[option.key] += 1
        key = option.key if seen[option.key] == 1 else f"{option.key}#{seen[option.key]}"
        options.append(replace(option, key=key, label=execution.host.wording.render(option.label)))
    return options


def fits_an_option(execution: Execution, slot: Slot, wish: str, options: list[Option]) -> bool:
    return any(_find(slot, wish, options, [], execution.table.verbs))


def are_numbered(choices: Sequence[Choice]) -> bool:
    """Not if a label is itself a whole number, which a position could be taken for."""
    return not any(choice.label.strip().isdecimal() for choice in choices)


def numbered(choices: Sequence[Choice]) -> list[str]:
    if not are_numbered(choices):
        return [f"- {choice.label}" for choice in choices]
    return [f"{number}. {choice.label}" for number, choice in enumerate(choices, 1)]


def _match(
    execution: Execution, node: Choose, key: str, answer: Answer, options: list[Option]
) -> None:
    """Turn the keys or words of an answer into picks, or leave it without any."""
    run, wishes, earlier = execution.run, answer.value, answer.picked or []
    answer.value, answer.auto = None, False
    picked = list(earlier) if answer.mode == "add" else []
    among = [option for option in options if answer.mode != "remove" or option.key in earlier]
    for wish in wishes:
        free = [option for option in among if option.key not in picked]
        found, ties = _find(
            node.slot, wish, free, run.dialogue.narrowed.get(key, []), execution.table.verbs
        )
        if not found and _needs_judgement(execution, node.slot, wish, free, ties):
            found = _picked_by_a_model(execution, node, wish, free)
        if found:
            picked += [option.key for option in found]
            continue
        if answer.mode == "hint" and not ties:
            return
        narrowed = [option.key for option in ties]
        if not ties:
            execution.host.say(TEXTS["choose.no_match"](words=f"“{wish[:80]}”"))
        if not ties or narrowed == run.dialogue.narrowed.get(key):
            execution.count_reask(key)
        if ties or answer.mode == "replace":
            # With other picks at stake, the whole list is offered so that none is lost.
            alone = len(wishes) == 1 and answer.mode in ("replace", "hint")
            answer.picked, run.dialogue.narrowed[key] = None, narrowed if alone else []
        return
    answer.picked = [k for k in earlier if k not in picked] if answer.mode == "remove" else picked
    if not answer.picked:
        run.dialogue.narrowed[key] = []


def _find(
    slot: Slot, wish: str, options: list[Option], narrowed: list[str], verbs: Sequence[str]
) -> tuple[list[Option], list[Option]]:
    """The options that one wish names for sure, or else those that it might mean."""
    if exact := [option for option in options if option.key == wish]:
        return exact, []
    identifier = slot.hints.find(wish) if slot.hints.find else None
    wanted = squash(str(wish if identifier is None else identifier))
    if labelled := [o for o in options if fold(wish) in (fold(o.key), fold(str(o.label)))]:
        return labelled[:1], []
    # Twins are one thing. A+ and A-, which differ only in a sign, are two.
    untwinned = {re.sub(r"#\d+$", "", option.key): option for option in reversed(options)}
    alike = [option for key, option in untwinned.items() if wanted and wanted == squash(key)]
    if len(alike) == 1 and not re.search(r"[a-z][-+#]+$", fold(wish)):
        return alike, []
    if identifier is not None:
        return [], []
    if slot.form == "many":
        if matching.means_all(wish):
            return [option for option in options if option.listed], []
        if named := matching.mentioned(wish, options, verbs):
            return named, []
    ties = matching.best_matches(wish, options, verbs)
    ties = [option for option in ties if option.listed] or ties
    ties = [option for option in ties if option.key in narrowed] or ties
    return (ties, []) if len(ties) == 1 else ([], ties)


def _needs_judgement(
    execution: Execution, slot: Slot, wish: str, options: list[Option], ties: list[Option]
) -> bool:
    """Not for an id that is no option's, nor for "blue" where several are blue: ask the user."""
    if not any(map(str.isalpha, wish)) or (slot.hints.find and slot.hints.find(wish) is not None):
        return False
    if not ties or (slot.hints.identifier and _SEVERAL.search(fold(wish))):
        return bool(options)
    return not picks.names_only(wish, options, execution.table.verbs, slot.name.replace("_", " "))


def _picked_by_a_model(
    execution: Execution, node: Choose, words: str, options: list[Option]
) -> list[Option]:
    """A run has one subject, so any further ones are left for runs of their own."""
    slot = node.slot
    is_subject = slot.form == "one" and slot.hints.identifier and not slot.per_item
    question, several = question_of(execution, node), is_subject or slot.form == "many"
    keys = execution.host.pick(question, words, options, several=several)
    found = [option for option in options if option.key in keys]
    if not is_subject or not found:
        return found
    execution.run.dialogue.further = [(slot.name, option.key) for option in found[1:]]
    return found[:1]


def _picked_elsewhere(execution: Execution, node: Choose) -> list[Option]:
    picked: list[Option] = []
    for other in execution.table.nodes.values():
        if isinstance(other, Choose) and other is not node and node.slot.form == "one":
            answer = execution.run.answers.get(execution.key(other, other.slot.name))
            # A choice that has not been reached has no options yet.
            with suppress(Stale):
                if answer and answer.picked:
                    offered = options_of(execution, other, execution.load(other.inputs[0]))
                    picked += [option for option in offered if option.key in answer.picked]
    return picked


def _offer(execution: Execution, node: Choose, key: str, options: list[Option]) -> NoReturn:
    narrowed = execution.run.dialogue.narrowed.setdefault(key, [])
    offered = [option for option in options if option.key in narrowed]
    offered = offered or [option for option in options if option.listed]
    choices = [Choice(key=option.key, label=str(option.label)) for option in offered[: node.limit]]
    lines: list[Text | str] = [question_of(execution, node), *numbered(choices)]
    if len(offered) > node.limit:
        lines.append(TEXTS["choose.more"](count=len(offered) - node.limit))
    lines.append(TEXTS["choose.how_many" if node.slot.form == "many" else "choose.how"])
    _wait(execution, node, Text.join(lines), choices)


def _wait(
    execution: Execution,
    node: Ask | Choose,
    text: Text,
    choices: list[Choice],
    part: str | None = None,
) -> NoReturn:
    execution.run.dialogue.asks_part = part
    slot = node.slot.name
    subject = execution.key(node, slot)
    execution.wait(
        node, "question", subject, execution.words(text), QUESTION_LIFE, slot=slot, options=choices
    )
