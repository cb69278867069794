"""One message: recognise it, or else route it, and apply what it means."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict

from gatewright.conversation import (
    changes,
    handover,
    live_handover,
    prompts,
    router_input,
    scheduler,
    second_requests,
)
from gatewright.conversation.commands import Dispatcher
from gatewright.conversation.picker import Picker
from gatewright.conversation.recognisers import (
    Incoming,
    PromptAnswer,
    TypedConsent,
    answering,
    find,
    is_only,
    recognise,
)
from gatewright.conversation.state import StaffSpoke
from gatewright.conversation.summary import Summary
from gatewright.conversation.turn_context import TurnContext
from gatewright.conversation.typed_consent import apply_consent
from gatewright.errors import GatewrightError
from gatewright.events import ModelCalled, Routed
from gatewright.graph.table import Table
from gatewright.language.builtin import TEXTS
from gatewright.language.consent import is_acknowledgement, judge, judge_answer
from gatewright.language.script import language_of
from gatewright.routing.contract import Cancel, Clarify, Command, Repeat, Routing, SetSlot, Start

log = logging.getLogger("gatewright")

_LONGEST_QUOTE = 80


def interpret(turn: TurnContext, message: Incoming) -> None:
    if live_handover.hear(turn, message.text):
        return
    _follow_language(turn, message)
    turn.say(message.text, role="user")
    sources = router_input.sources_of(turn, message.text, message.screen)
    summary, at = Summary(turn, message.roles), message.at.timestamp()
    dispatcher = Dispatcher(turn, message.text, at, message.roles, sources, summary)
    turn.picker = picker = Picker(message.text, summary)

    meaning = _second_request_answer(turn, message) or recognise(turn, message)
    spoke, turn.state.staff_spoke = turn.state.staff_spoke, None
    if spoke and _is_for_staff(turn, message, meaning, spoke):
        handover.pass_on_answer(turn, spoke.role)
        return
    if isinstance(meaning, PromptAnswer):
        _apply_prompt_answer(dispatcher, meaning)
        return
    prompts.close(turn, "void")
    if isinstance(meaning, TypedConsent):
        apply_consent(turn, meaning)
    else:
        with _explaining_a_repeat(turn, message):
            dispatcher.apply([meaning] if meaning else _route(dispatcher, picker, message))


def set_language(turn: TurnContext, language: str | None) -> None:
    before = turn.wording.language
    turn.state.language = language
    if turn.wording.language != before:
        for run in (run for run in turn.state.runs if run.asks_user):
            # Running the paused node again puts its question into the new language.
            run.status = "ready"


def _is_for_staff(turn: TurnContext, message: Incoming, meaning: object, spoke: StaffSpoke) -> bool:
    """Whether the first message after a person's last words is a yes or a no to them."""
    if isinstance(meaning, TypedConsent):
        return not (spoke.frees_card or meaning.is_acknowledgement)
    if is_acknowledgement(message.text, wording=turn.wording):
        return False
    return judge_answer(message.text, turn.wording) is not None


@contextmanager
def _explaining_a_repeat(turn: TurnContext, message: Incoming) -> Iterator[None]:
    """If the same question is about to come again with nothing said, say what became of this."""
    run, said = turn.state.front_run, len(turn.result.replies)
    if run is None or run.pause is None or run.pause.request.kind != "question":
        yield
        return
    question = run.pause.subject, run.pause.request.text
    held = {key: (answer.value, answer.picked) for key, answer in run.answers.items()}
    drafts = dict(run.dialogue.drafts)
    yield
    scheduler.advance(turn)
    if len(turn.result.replies) > said or turn.state.prompt or turn.state.front_run is not run:
        return
    if run.pause is None or (run.pause.subject, run.pause.request.text) != question:
        return
    card = next(
        (r for r in turn.state.runs if r.pause and r.pause.request.kind == "confirmation"), None
    )
    words = " ".join(message.text.split())
    words = words if len(words) <= _LONGEST_QUOTE else f"{words[:_LONGEST_QUOTE]}…"
    if drafts != run.dialogue.drafts or any(
        held.get(key) != (answer.value, answer.picked) for key, answer in run.answers.items()
    ):
        turn.say(TEXTS["answer.kept"](words=words))
    elif card and judge(message.text, wording=turn.wording) == "yes":
        turn.say(TEXTS["confirm.behind"](title=prompts.title_of(turn, card)))
    else:
        turn.say(TEXTS["answer.not_found"](words=words))


def _follow_language(turn: TurnContext, message: Incoming) -> None:
    state, asked = turn.state, answering(turn, message)
    slot = asked.slot if asked else None
    # An address in another script is an answer, not a change of language.
    is_value = slot and (slot.hints.identifier or slot.hints.amend) and is_only(slot, message.text)
    if not state.language_is_fixed and not is_value:
        set_language(turn, language_of(message.text, state.language or turn.services.language))


def _route(dispatcher: Dispatcher, picker: Picker, message: Incoming) -> Sequence[Command]:
    turn = dispatcher.turn
    offered = list(dispatcher.on_offer.values())
    described = router_input.describe(turn, message.text, offered, message.screen)
    picker.situation = described = dispatcher.summary.added_to(described)
    choices = (options for run in described.runs for options in run.options.values())
    dispatcher.sources += [option.key for options in choices for option in options]
    try:
        routing = turn.services.router.route(described)
    except (GatewrightError, AssertionError):
        # A wrong key, or a test's router without a script, must not pass for an outage.
        raise
    except Exception:
        log.exception("The router failed")
        routing = Routing(unavailable=True)
    picker.calls += routing.calls
    for call in routing.calls:
        turn.record(ModelCalled(**asdict(call)))
    names = [type(command).__name__ for command in routing.commands]
    turn.record(Routed(names, routing.fallback, routing.unavailable))
    commands = _without_a_router(turn, message) if routing.unavailable else routing.commands
    _keep_words_about_the_subject(turn, message, commands)
    return commands


def _without_a_router(turn: TurnContext, message: Incoming) -> list[Command]:
    if asked := answering(turn, message):
        return [asked.answer(message.text)]
    turn.say(TEXTS["models_down"])
    return [Repeat() if turn.state.front_run else Clarify()]


def _keep_words_about_the_subject(
    turn: TurnContext, message: Incoming, commands: Sequence[Command]
) -> None:
    """Words that pick a run's subject ("the mug") may settle its later choices too."""
    run, asked = turn.state.front_run, answering(turn, message)
    answered = {command.slot for command in commands if isinstance(command, SetSlot)}
    if run and asked and asked.slot.hints.identifier and asked.slot.name in answered:
        run.dialogue.said = f"{run.dialogue.said}, {message.text}"[-prompts.MAX_SAID :]


def _second_request_answer(turn: TurnContext, message: Incoming) -> PromptAnswer | None:
    prompt = turn.state.prompt
    is_asked = prompt and prompt.second and message.may_answer(prompt.request)
    picked = second_requests.named_in(message.text) if is_asked else []
    return PromptAnswer(picked) if picked else None


def _apply_prompt_answer(dispatcher: Dispatcher, answer: PromptAnswer) -> None:
    turn, prompt = dispatcher.turn, dispatcher.turn.state.prompt
    if prompt is None or not answer.picked:
        return
    if prompt.second and answer.picked not in (["instead"], ["both"], ["no"]):
        turn.say(TEXTS["answer.option"])
        return
    prompts.close(turn, "answered")
    if prompt.second and answer.picked != ["no"]:
        dispatcher.settle(prompt.second, prompt.said, instead=answer.picked == ["instead"])
    elif prompt.about == "change":
        changes.ask_again(turn, answer.picked)
    elif prompt.about == "stop":
        if answer.picked == ["no"]:
            dispatcher.apply([Cancel()])
        elif run := turn.state.front_run:
            run.dialogue.stop = None
    elif answer.picked == ["no"]:
        turn.state.failures = 0
        turn.say(TEXTS["ok"])
    elif prompt.about == "person":
        handover.hand_over(turn)
    else:
        tables = [table for name in answer.picked if (table := dispatcher.on_offer.get(name))]
        dispatcher.apply([_start_from(table, prompt.said) for table in tables])


def _start_from(table: Table, said: str) -> Start:
    slots = {name: found for name, slot in table.slots.items() if (found := find(slot, said))}
    return Start(table.name, slots, said)
