"""One message: what code can understand by itself, and otherwise what the router makes of it."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import partial
from typing import Any

from gatewright.conversation import decisions, situation, stack
from gatewright.conversation.commands import Dispatcher
from gatewright.conversation.exchange import Exchange
from gatewright.conversation.state import Prompt
from gatewright.errors import GatewrightError
from gatewright.graph.slots import Slot
from gatewright.graph.table import Confirm, Table
from gatewright.language import matching
from gatewright.language.builtin import TEXTS
from gatewright.language.consent import judge, judge_answer
from gatewright.language.script import fold, language_of, squash
from gatewright.routing.contract import Cancel, Clarify, Command, Repeat, Routing, SetSlot, Start
from gatewright.runtime.state import Run
from gatewright.types import Request

log = logging.getLogger("gatewright")


@dataclass(frozen=True)
class Incoming:
    text: str
    at: datetime
    """When it arrived, before any wait for the conversation's lock."""
    roles: Sequence[str]
    reply_to: str | None
    screen: Mapping[str, Any]


def hear(exchange: Exchange, message: Incoming) -> None:
    state, text = exchange.state, message.text
    _follow_language(exchange, text)
    exchange.say(text, role="user")
    prompt = state.prompt
    sources = situation.sources_of(exchange, text, message.screen)
    dispatcher = Dispatcher(exchange, text, message.at.timestamp(), message.roles, sources)

    if prompt and _answer_prompt(dispatcher, prompt, message):
        return
    stack.close_prompt(exchange, "void")
    if _consent(exchange, message):
        return
    commands = _plain_answer(exchange, message) or _lone_identifier(dispatcher, text)
    if not commands:
        commands = [*_route(dispatcher, message)]
        _keep_words_about_the_subject(exchange, commands, text)
    dispatcher.apply(commands)


def _keep_words_about_the_subject(exchange: Exchange, commands: list[Command], text: str) -> None:
    """Words that pick a run's subject ("the mug") may settle its later choices too."""
    slot = _asked_slot(exchange, run := exchange.state.front_run)
    answered = {command.slot for command in commands if isinstance(command, SetSlot)}
    if run and slot and slot.hints.identifier and slot.name in answered:
        run.said = f"{run.said}, {text}"[-stack.MAX_SAID :]


def _follow_language(exchange: Exchange, text: str) -> None:
    state = exchange.state
    slot = _asked_slot(exchange, state.front_run)
    # An address in another script is an answer, not a change of language.
    is_value = slot and (slot.hints.identifier or slot.hints.amend) and _is_only(slot, text)
    if not state.language_is_fixed and not is_value:
        set_language(exchange, language_of(text, state.language or exchange.services.language))


def set_language(exchange: Exchange, language: str | None) -> None:
    before = exchange.wording.language
    exchange.state.language = language
    if exchange.wording.language != before:
        for run in exchange.state.runs:
            # Its pause words its request again.
            run.ready |= run.asks_user


def _consent(exchange: Exchange, message: Incoming) -> bool:
    """Decide the confirmation in front, if the whole message is a yes or a no meant for it."""
    run, shown = exchange.state.front_run, exchange.seen
    if run is None or run.pause is None or run.pause.request.kind != "confirmation":
        return False
    verdict = judge(message.text, verbs=run.pause.verbs, wording=exchange.wording)
    if verdict is None:
        return False
    request = run.pause.request.id
    was_seen = shown is not None and shown.request == request and shown.since <= message.at
    if was_seen and message.reply_to in (None, request):
        exchange.state.failures = 0
        actor = exchange.conversation.user
        decisions.decide(exchange, run, verdict == "yes", actor=actor, how="typed")
    else:
        exchange.say(TEXTS["confirm.not_yet"])
    return True


def _answer_prompt(dispatcher: Dispatcher, prompt: Prompt, message: Incoming) -> bool:
    exchange = dispatcher.exchange
    if message.reply_to not in (None, prompt.request.id):
        return False
    verdict = judge_answer(message.text, exchange.wording)
    picked = _picked(prompt.request, message.text) or [verdict]
    if picked == ["yes"] and prompt.about == "menu":
        if len(prompt.request.options) > 1:
            return True
        picked = [prompt.request.options[0].key]
    if picked == [None]:
        return False
    stack.close_prompt(exchange, "answered")
    if picked == ["no"]:
        exchange.state.failures = 0
        exchange.say(TEXTS["ok"])
    elif prompt.about == "person":
        stack.hand_over(exchange)
    else:
        tables = [table for name in picked if (table := dispatcher.on_offer.get(name or ""))]
        dispatcher.apply(
            [Start(table.name, _found(table.slots, prompt.said), prompt.said) for table in tables]
        )
    return True


def _plain_answer(exchange: Exchange, message: Incoming) -> list[Command]:
    """A number, an option, a yes or a no, said to the question in front or to nothing."""
    run, text = exchange.state.front_run, message.text
    verdict = judge_answer(text, exchange.wording)
    slot = _asked_slot(exchange, run)
    if run is None or run.pause is None or slot is None:
        # A "no" while staff decide may or may not withdraw the request: the router judges that.
        # So may "cancel it", where cancelling is one of the things on offer.
        tables = exchange.services.tables.values()
        if verdict == "no" and not exchange.state.runs and _judge_for(tables, exchange, text):
            return [Cancel()]
        return [Repeat()] if verdict == "yes" else []

    request = run.pause.request
    answer = partial(SetSlot, slot.name, workflow=run.workflow)
    if slot.hints.verbatim and verdict != "no" and message.reply_to in (None, request.id):
        return [answer(text)]
    picked = _picked(request, text)
    if (picked or verdict) and message.reply_to not in (None, request.id):
        return [Repeat()]
    if picked:
        return [answer(picked if slot.form == "many" or len(picked) > 1 else picked[0])]
    if verdict and slot.type is bool:
        return [answer(verdict == "yes")]
    if verdict == "yes":
        return [answer(request.options[0].key) if len(request.options) == 1 else Repeat()]
    if verdict == "no":
        # "Any comment?" can be answered with a plain no, and "why?" with "不需要了".
        answers = (slot.type is str and squash(text) == "no") or _is_only(slot, text)
        return [answer(text) if answers else Cancel(run.workflow)]
    if _judge_for([exchange.services.tables[run.workflow]], exchange, text) == "yes":
        # Said too early, "yes, refund it" is neither consent nor an answer.
        return [Repeat()]
    if slot.form == "one" and slot.hints.identifier and matching.means_all(text):
        return [answer([option.key for option in request.options])]
    is_number = fold(text).isdigit() and not slot.hints.identifier
    if is_number or (slot.form == "many" and matching.means_all(text)):
        return [answer(text)]
    if slot.hints.identifier and slot.hints.find and _is_only(slot, text):
        return [answer(slot.hints.find(text))]
    return [answer(text)] if fold(text).isdigit() else []


def _lone_identifier(dispatcher: Dispatcher, text: str) -> list[Command]:
    """An id by itself corrects the run in front, or else asks what to do with it."""

    def taking_it(slots: Mapping[str, Slot]) -> list[Slot]:
        return [slot for slot in slots.values() if slot.hints.identifier and _is_only(slot, text)]

    offered, run = dispatcher.on_offer, dispatcher.exchange.state.front_run
    if run and run.workflow in offered:
        slots = taking_it(offered[run.workflow].slots)
        return [SetSlot(slot.name, _find(slot, text), run.workflow) for slot in slots[:1]]
    names = tuple(name for name, table in offered.items() if taking_it(table.slots))
    return [Clarify(names)] if names else []


def _route(dispatcher: Dispatcher, message: Incoming) -> Sequence[Command]:
    exchange = dispatcher.exchange
    offered = list(dispatcher.on_offer.values())
    described = situation.describe(exchange, message.text, offered, message.screen)
    choices = (options for run in described.runs for options in run.options.values())
    dispatcher.sources += [option.key for options in choices for option in options]
    try:
        routing = exchange.services.router.route(described)
    except (GatewrightError, AssertionError):
        # A wrong key, or a test's router without a script, must not pass for an outage.
        raise
    except Exception:
        log.exception("The router failed")
        routing = Routing(unavailable=True)
    for call in routing.calls:
        exchange.record("model_call", **asdict(call))
    commands = [type(command).__name__ for command in routing.commands]
    exchange.record(
        "routed", commands=commands, fallback=routing.fallback, unavailable=routing.unavailable
    )
    if not routing.unavailable:
        return routing.commands
    run = exchange.state.front_run
    if run and (slot := _asked_slot(exchange, run)):
        return [SetSlot(slot.name, message.text, run.workflow)]
    exchange.say(TEXTS["models_down"])
    return [Clarify()]


def _picked(request: Request, text: str) -> list[str | None]:
    options = request.options
    if options and (positions := matching.numbers(text, len(options))):
        return [options[position].key for position in positions]
    named = [o.key for o in options if fold(text) in (fold(o.key), fold(o.label))]
    return [*named[:1]]


def _asked_slot(exchange: Exchange, run: Run | None) -> Slot | None:
    table = exchange.services.tables.get(run.workflow) if run else None
    name = run.pause.request.slot if run and run.pause else None
    return table.slots.get(name) if table and name else None


def _judge_for(tables: Iterable[Table], exchange: Exchange, text: str) -> str | None:
    """The verdict on a message, knowing the verbs of these workflows' confirmations."""
    gates = (node for table in tables for node in table.nodes.values() if isinstance(node, Confirm))
    verbs = [verb for gate in gates for verb in gate.verbs]
    return judge(text, verbs=verbs, wording=exchange.wording)


def _find(slot: Slot, text: str) -> object | None:
    return slot.hints.find(text) if slot.hints.find else None


def _found(slots: Mapping[str, Slot], text: str) -> dict[str, object]:
    return {name: found for name, slot in slots.items() if (found := _find(slot, text))}


def _is_only(slot: Slot, text: str) -> bool:
    """Whether the message holds a value of this slot and nothing else."""
    found = _find(slot, text)
    return found is not None and squash(text) in squash(str(found))
