"""What code understands with no router. Each recogniser looks at a message and changes nothing."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from gatewright.conversation.changes import fields_named
from gatewright.conversation.scheduler import on_offer
from gatewright.conversation.shown import card_behind_a_menu
from gatewright.conversation.turn_context import TurnContext
from gatewright.graph.slot_reader import read_slot
from gatewright.graph.slots import Slot
from gatewright.graph.table import Confirm, Table
from gatewright.language import matching
from gatewright.language.consent import is_acknowledgement, judge, judge_answer
from gatewright.language.script import fold, squash
from gatewright.routing.contract import Cancel, Clarify, Command, Repeat, SetSlot
from gatewright.runtime.questions import are_numbered
from gatewright.runtime.run import Run
from gatewright.types import Request

# A no that walks away from what was just asked, and so is neither an answer nor meant for a card.
_LEAVES = re.compile(r"never ?mind|nvm|forget|算了")
_BARE_NO = re.compile(r"no(?:pe|ne)?(?:thanks|thankyou)?|不[用要]了?|不需要|没有")
_ASKS_WHY = re.compile(r"\b(?:why|reason)\b|原因|理由|为什么")
_ABOUT_ONESELF = re.compile(r"(?:i|i['’]?ve)\b(?!.*\b(?:to|rather|pass|decline)\b)|我")


@dataclass(frozen=True)
class Incoming:
    text: str
    at: datetime
    """When it arrived, before any wait for the conversation's lock."""
    roles: Sequence[str]
    reply_to: str | None
    screen: Mapping[str, Any]

    def may_answer(self, request: Request) -> bool:
        return self.reply_to in (None, request.id)


@dataclass(frozen=True)
class TypedConsent:
    """A whole-message yes or no to the card in front. It is no `Command`: no router makes one."""

    run: Run
    approve: bool
    is_acknowledgement: bool
    is_addressed: bool
    """The message's `reply_to`, if it has one, names the card or the menu before it."""


@dataclass(frozen=True)
class PromptAnswer:
    """The keys picked from a menu, or "yes" or "no". None of them, if a yes fits several."""

    picked: Sequence[str]


@dataclass(frozen=True)
class Answering:
    """A message, and the question of a run that it may answer."""

    turn: TurnContext
    message: Incoming
    table: Table
    request: Request
    slot: Slot

    @property
    def text(self) -> str:
        return self.message.text

    @cached_property
    def verdict(self) -> str | None:
        return judge_answer(self.text, self.turn.wording)

    @cached_property
    def picked(self) -> list[str]:
        return _picked(self.request, self.text)

    @property
    def wants_a_reason(self) -> bool:
        asks_why = _ASKS_WHY.search(fold(f"{self.slot.name} {self.request.text}"))
        return bool(asks_why) and not self.request.options

    def answer(self, value: object) -> Command:
        return SetSlot(self.slot.name, value, self.table.name)


def recognise(turn: TurnContext, message: Incoming) -> PromptAnswer | TypedConsent | Command | None:
    """What the first recogniser that knows the message makes of it."""
    for recogniser in (
        prompt_answer,
        typed_consent,
        plain_answer,
        stray_verdict,
        lone_identifier,
        repeated_number,
    ):
        if meaning := recogniser(turn, message):
            return meaning
    return None


def prompt_answer(turn: TurnContext, message: Incoming) -> PromptAnswer | None:
    if (prompt := turn.state.prompt) is None or not message.may_answer(prompt.request):
        return None
    verdict, options = judge_answer(message.text, turn.wording), prompt.request.options
    picked = _picked(prompt.request, message.text)
    if prompt.about == "change":
        picked = picked or fields_named(turn.state.front_run, message.text)
    elif not picked and verdict and not card_behind_a_menu(turn):
        picked = [verdict]
    if picked == ["yes"] and prompt.about == "menu":
        return PromptAnswer([options[0].key] if len(options) == 1 else [])
    return PromptAnswer(picked) if picked else None


def typed_consent(turn: TurnContext, message: Incoming) -> TypedConsent | None:
    text, front, behind = message.text, turn.state.front, card_behind_a_menu(turn)
    run = behind or turn.state.front_run
    if not (front and run and run.pause and run.pause.request.kind == "confirmation"):
        return None
    if behind and (_picked(front, text) or (not turn.state.prompt and _LEAVES.search(fold(text)))):
        return None
    verbs, wording = run.pause.verbs, turn.wording
    if (verdict := judge(text, verbs=verbs, wording=wording)) is None:
        return None
    acknowledges = is_acknowledgement(text, verbs=verbs, wording=wording)
    addressed = message.may_answer(run.pause.request) or bool(behind and message.may_answer(front))
    return TypedConsent(run, verdict == "yes", acknowledges, addressed)


def plain_answer(turn: TurnContext, message: Incoming) -> Command | None:
    if (asked := answering(turn, message)) is None:
        return None
    return next(filter(None, (recogniser(asked) for recogniser in _ANSWERS)), None)


def stray_verdict(turn: TurnContext, message: Incoming) -> Command | None:
    """A yes or a no, when nothing has been asked."""
    if answering(turn, message):
        return None
    verdict = judge_answer(message.text, turn.wording)
    # A "no" while staff decide may or may not withdraw the request: the router judges that.
    # So may "cancel it", where cancelling is one of the things on offer.
    tables = turn.services.tables.values()
    if verdict == "no" and not turn.state.runs and _judge_for(tables, turn, message.text):
        return Cancel()
    return Repeat() if verdict == "yes" else None


def lone_identifier(turn: TurnContext, message: Incoming) -> Command | None:
    """An id by itself corrects the run in front, or else asks what to do with it."""
    text, offered, run = message.text, on_offer(turn, message.roles), turn.state.front_run

    def slot_for_it(table: Table) -> Slot | None:
        slots = table.slots.values()
        return next((s for s in slots if s.hints.identifier and is_only(s, text)), None)

    if run and run.workflow in offered:
        slot = slot_for_it(offered[run.workflow])
        return SetSlot(slot.name, find(slot, text), run.workflow) if slot else None
    names = tuple(name for name, table in offered.items() if slot_for_it(table))
    return Clarify(names) if names else None


def repeated_number(turn: TurnContext, message: Incoming) -> Command | None:
    """A number that is sent twice. The first one ended the run, so nothing is left to answer."""
    state = turn.state
    typed = [text for role, text in state.recent if role == "user"]
    is_repeat = typed[-2:] == [message.text] * 2 and fold(message.text).isdecimal()
    return Repeat() if is_repeat and not state.runs and not state.prompt else None


def _verbatim_text(asked: Answering) -> Command | None:
    takes_it = asked.slot.hints.verbatim and asked.message.may_answer(asked.request)
    return asked.answer(asked.text) if takes_it and asked.verdict != "no" else None


def _reply_to_an_older_question(asked: Answering) -> Command | None:
    is_short = asked.picked or asked.verdict
    return Repeat() if is_short and not asked.message.may_answer(asked.request) else None


def _typed_value(asked: Answering) -> Command | None:
    """A value of the slot's type. It comes before a position: "first" may be a class of seat."""
    slot, turn = asked.slot, asked.turn
    if slot.hints.find or not asked.message.may_answer(asked.request):
        return None
    value = read_slot(slot, asked.text, turn.now(), turn.wording)
    return None if value is None else asked.answer(value)


def _option(asked: Answering) -> Command | None:
    if not (picked := asked.picked):
        return None
    return asked.answer(picked if asked.slot.form == "many" or len(picked) > 1 else picked[0])


def _boolean(asked: Answering) -> Command | None:
    return (
        asked.answer(asked.verdict == "yes") if asked.verdict and asked.slot.type is bool else None
    )


def _yes(asked: Answering) -> Command | None:
    if asked.verdict != "yes":
        return None
    options = asked.request.options
    return asked.answer(options[0].key) if len(options) == 1 else Repeat()


def _zero(asked: Answering) -> Command | None:
    is_zero = asked.slot.takes_zero and _BARE_NO.fullmatch(squash(asked.text))
    return asked.answer(0) if is_zero and asked.message.may_answer(asked.request) else None


def _no(asked: Answering) -> Command | None:
    if asked.verdict != "no":
        return None
    # "Any comment?" can be answered with a plain no, and "why?" with "I changed my mind".
    slot, text = asked.slot, asked.text
    answers = (slot.type is str and squash(text) == "no") or is_only(slot, text)
    gives_a_reason = asked.wants_a_reason and _ABOUT_ONESELF.match(fold(text))
    return asked.answer(text) if answers or gives_a_reason else Cancel(asked.table.name)


def _early_consent(asked: Answering) -> Command | None:
    """Said before the card, "yes, refund it" is neither consent nor an answer."""
    return Repeat() if _judge_for([asked.table], asked.turn, asked.text) == "yes" else None


def _all_options(asked: Answering) -> Command | None:
    slot = asked.slot
    if slot.form == "one" and slot.hints.identifier and matching.means_all(asked.text):
        return asked.answer([option.key for option in asked.request.options])
    return (
        asked.answer(asked.text) if slot.form == "many" and matching.means_all(asked.text) else None
    )


def _identifier(asked: Answering) -> Command | None:
    is_one = asked.slot.hints.identifier and is_only(asked.slot, asked.text)
    return asked.answer(find(asked.slot, asked.text)) if is_one else None


def _digits(asked: Answering) -> Command | None:
    if not (digits := fold(asked.text)).isdigit():
        return None
    # A lone digit is left over from a list, and is nobody's reason.
    return Repeat() if asked.wants_a_reason and len(digits) == 1 else asked.answer(asked.text)


_ANSWERS: tuple[Callable[[Answering], Command | None], ...] = (
    _verbatim_text,
    _reply_to_an_older_question,
    _typed_value,
    _option,
    _boolean,
    _yes,
    _zero,
    _no,
    _early_consent,
    _all_options,
    _identifier,
    _digits,
)


def answering(turn: TurnContext, message: Incoming) -> Answering | None:
    run = turn.state.front_run
    if run is None or run.pause is None or run.workflow not in turn.services.tables:
        return None
    table, request = turn.services.tables[run.workflow], run.pause.request
    slot = table.slots.get(run.asks_slot or "")
    return Answering(turn, message, table, request, slot) if slot else None


def find(slot: Slot, text: str) -> object | None:
    return slot.hints.find(text) if slot.hints.find else None


def is_only(slot: Slot, text: str) -> bool:
    """Whether the message holds a value of this slot and nothing else."""
    found = find(slot, text)
    return found is not None and squash(text) in squash(str(found))


def _picked(request: Request, text: str) -> list[str]:
    options = request.options
    if named := [o.key for o in options if fold(text) == fold(o.label)]:
        return named[:1]
    # Options that are numbers are shown without positions, so "2" is never the second of them.
    by_position = are_numbered(options) or text.lstrip().startswith("#")
    if options and by_position and (positions := matching.numbers(text, len(options))):
        return [options[position].key for position in positions]
    return [o.key for o in options if fold(text) == fold(o.key)][:1]


def _judge_for(tables: Iterable[Table], turn: TurnContext, text: str) -> str | None:
    """The verdict on a message, knowing the verbs of these workflows' confirmations."""
    gates = (node for table in tables for node in table.nodes.values() if isinstance(node, Confirm))
    return judge(text, verbs=[verb for gate in gates for verb in gate.verbs], wording=turn.wording)
