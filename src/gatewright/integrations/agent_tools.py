"""The tools that someone else's agent gets. They start and fill, and none of them says yes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Literal

from pydantic import BaseModel, Field

from gatewright.conversation.assistant import Assistant
from gatewright.conversation.frontend import FrontEnd, as_agent, may_start
from gatewright.errors import ConfigurationError, InvalidInput, NotAllowed, NotFound, RequestClosed
from gatewright.graph.table import Table
from gatewright.language.builtin import TEXTS
from gatewright.routing.tools import Tool, tool_for, wire_name
from gatewright.types import Ending, FormField, Message, Refused, Request, Turn, Write

_RECENT_LINES = 5
_HOW_TO_CALL = (
    "Give only the arguments that the user has stated: the workflow asks for the rest. "
    "Nothing changes until the user confirms it."
)
FILL = Tool(
    "fill_slots",
    "Pass on the user's answer to a workflow's question, or correct an earlier answer. "
    "It cannot confirm anything.",
    {
        "type": "object",
        "properties": {
            "slots": {
                "type": "object",
                "description": "Values by the names in `waiting.fields`. A choice takes its key.",
            }
        },
        "required": ["slots"],
    },
)
STATUS = Tool(
    "check_status",
    "See what the workflows said last, such as after staff have decided, and what they wait for.",
    {"type": "object", "properties": {}},
)


@dataclass(frozen=True)
class Caller:
    """Whom the agent acts for. It comes from the host, and never from a tool's arguments."""

    conversation: str
    user: str
    roles: Sequence[str] = ()
    language: str | None = None
    timezone: str | None = None


class Waiting(BaseModel):
    """What the user has to answer. A question takes `fill_slots`. No tool answers a card."""

    id: str
    kind: str
    workflow: str | None
    text: str
    fields: list[FormField]


class Result(BaseModel):
    """What the workflows said and did."""

    status: Literal["needs_answer", "needs_confirmation", "with_staff", "nothing_to_answer"]
    replies: list[str] = Field(description="For the user, word for word.")
    waiting: Waiting | None = None
    link: str | None = Field(default=None, description="The page where the user decides.")
    writes: list[Write] = Field(default=[], description="What this call changed.")
    ended: list[Ending] = []
    refusals: list[Refused] = []


def card_of(request: Request | None) -> Request | None:
    return request if request and request.kind == "confirmation" else None


def without_reply_yes(text: str) -> str:
    """A typed yes does not count here, so no card asks for one. A project's own wording stays."""
    for line in TEXTS["confirm.how"].templates.values():
        text = text.removesuffix(f"\n{line}")
    return text


def joined(before: Turn, after: Turn) -> Turn:
    """Leaves out the card that `before` ended on, so that the model does not ask it again."""
    card = before.waiting.text if before.waiting else None
    return after.model_copy(
        update={
            "replies": [text for text in before.replies if text != card] + after.replies,
            "writes": before.writes + after.writes,
            "ended": before.ended + after.ended,
            "refusals": before.refusals + after.refusals,
        }
    )


class AgentTools:
    def __init__(self, assistant: Assistant) -> None:
        if not isinstance(assistant, Assistant):
            raise ConfigurationError(
                f"Pass an Assistant, such as workflows.assistant(), not {assistant!r:.80}."
            )
        self.assistant, self._front = assistant, FrontEnd(assistant)
        # No user confirms a proposal, so it would reach staff on a model's word alone.
        tables = [table for table in assistant.workflows.values() if not table.proposes]
        self._tables = {_name_of(table): table for table in tables}

    def offered(self, roles: Sequence[str] | None = None) -> list[Tool]:
        """The tools for someone with `roles`, or all of them."""
        tables = [t for t in self._tables.values() if roles is None or may_start(t, roles)]
        return [*map(_tool_of, tables), FILL, STATUS]

    def call(
        self, caller: Caller, name: str, arguments: Mapping[str, Any], call_id: str | None = None
    ) -> Turn:
        """Repeating a `call_id` returns its stored turn."""
        self.check_owner(caller)
        if name == STATUS.name:
            return self._status(caller)
        if call_id and (earlier := self._front.turn_of_message(caller.conversation, call_id)):
            return earlier
        settings: dict[str, Any] = {
            "user": caller.user,
            "message_id": call_id,
            "language": caller.language,
            "timezone": caller.timezone,
        }
        with as_agent():
            if name == FILL.name:
                if set(arguments) != {"slots"}:
                    raise InvalidInput('Pass one argument, as in {"slots": {"name": "value"}}.')
                return self.assistant.fill(caller.conversation, arguments["slots"], **settings)
            table = self._table(name, caller)
            slots = _slots_of(table, arguments)
            # Models often answer a question by calling the workflow again, with more arguments.
            if asked := self._front.question_to_continue(caller.conversation, table.name, slots):
                return self.assistant.fill(caller.conversation, slots, reply_to=asked, **settings)
            return self.assistant.start(
                caller.conversation, table.name, slots, roles=caller.roles, **settings
            )

    def _status(self, caller: Caller) -> Turn:
        return Turn(
            conversation=caller.conversation,
            replies=_last_said(self.assistant.messages(caller.conversation)),
            waiting=self.assistant.waiting(caller.conversation),
        )

    def settle(self, caller: Caller, card: str, approve: bool | None) -> Turn:
        """Pass on the person's answer. It is for the adapter, and is never a tool.

        With no answer, or if the card has closed in another way, say what became of it.
        """
        self._check_card(caller, card)
        turn = None
        if approve is not None:
            with as_agent(), suppress(RequestClosed):
                turn = self.assistant.decide(card, approve=approve, actor=caller.user)
        turn = turn or self._front.turn_of_decision(caller.conversation, card)
        waiting = self.assistant.waiting(caller.conversation)
        if turn is not None:
            # A stored turn may end on a request that has closed since.
            return turn.model_copy(update={"waiting": waiting})
        if waiting and waiting.id == card:
            return Turn(conversation=caller.conversation, replies=[waiting.text], waiting=waiting)
        lines = reversed(self.assistant.messages(caller.conversation))
        since = list(takewhile(lambda line: line.request != card, lines))[::-1]
        return Turn(conversation=caller.conversation, replies=_last_said(since), waiting=waiting)

    def result(self, turn: Turn) -> Result:
        """Staff's requests are left out, since their text is not for the user."""
        status: Any = "nothing_to_answer"
        if turn.waiting:
            status = "needs_confirmation" if card_of(turn.waiting) else "needs_answer"
        elif self.assistant.pending(conversation=turn.conversation, limit=1):
            status = "with_staff"
        waiting = None
        if turn.waiting:
            waiting = Waiting.model_validate(turn.waiting, from_attributes=True)
            waiting.text = without_reply_yes(waiting.text)
        return Result(
            status=status,
            replies=[without_reply_yes(text) for text in turn.replies],
            waiting=waiting,
            writes=turn.writes,
            ended=turn.ended,
            refusals=turn.refusals,
        )

    def _table(self, name: str, caller: Caller) -> Table:
        if (table := self._tables.get(name)) is None or not may_start(table, caller.roles):
            raise NotFound(f"There is no tool {name[:80]!r} for this user.")
        return table

    def check_owner(self, caller: Caller) -> None:
        if self._front.owner(caller.conversation) not in (None, caller.user):
            raise NotAllowed("This conversation belongs to another user. Start a new one.")

    def _check_card(self, caller: Caller, id: str) -> None:
        card = card_of(self.assistant.request(id))
        if card is None or (card.conversation, card.user) != (caller.conversation, caller.user):
            raise NotAllowed("Only the user's own confirmation in this conversation is answered.")


def _last_said(lines: Sequence[Message]) -> list[str]:
    return [line.text for line in lines if line.role != "user"][-_RECENT_LINES:]


def _name_of(table: Table) -> str:
    name = wire_name(table.name)
    return f"{name}-workflow" if name in (FILL.name, STATUS.name) else name


def _argument_of(slot: str) -> str:
    # LangGraph overwrites an argument of this name.
    return "runtime-slot" if slot == "runtime" else wire_name(slot)


def _tool_of(table: Table) -> Tool:
    tool = tool_for(table)
    schemas = tool.parameters["properties"]
    slots = (slot for slot in table.slots if wire_name(slot) in schemas)
    properties = {_argument_of(slot): schemas[wire_name(slot)] for slot in slots}
    parameters = {"type": "object", "properties": properties}
    return Tool(_name_of(table), f"{tool.description}\n{_HOW_TO_CALL}", parameters)


def _slots_of(table: Table, arguments: Mapping[str, Any]) -> dict[str, Any]:
    names = {_argument_of(slot): slot for slot in table.slots}
    return {names.get(name, name): value for name, value in arguments.items() if value is not None}
