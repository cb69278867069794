"""The agent's tools as an MCP server, for the 2025-11-25 and 2026-07-28 protocols."""

import asyncio
import hmac
import logging
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from typing import Any, TypeVar, cast
from urllib.parse import quote

from pydantic import BaseModel, Field, ValidationError

from gatewright.conversation.assistant import Assistant
from gatewright.conversation.frontend import FrontEnd
from gatewright.conversation.ids import new_id
from gatewright.errors import Busy, ConfigurationError, GatewrightError, InvalidInput, StoreError
from gatewright.integrations.agent_tools import (
    STATUS,
    AgentTools,
    Caller,
    Result,
    card_of,
    joined,
    without_reply_yes,
)
from gatewright.language.builtin import TEXTS
from gatewright.language.text import Wording
from gatewright.types import Request, Turn

try:
    from mcp import MCPError, types
    from mcp.server import Server, ServerRequestContext
    from mcp.server.stdio import stdio_server
    from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS
except ImportError as error:
    raise ConfigurationError("MCP needs its extra: pip install 'gatewright[mcp]'.") from error

log = logging.getLogger("gatewright")
R = TypeVar("R")
Call = ServerRequestContext[Any, Any]
Ask = types.ElicitRequestFormParams | types.ElicitRequestURLParams
Run = Callable[[str, Callable[[], Any]], Awaitable[Any]]

_PREFIX = "mcp"
_MAX_CARDS = 100
_INSTRUCTIONS = (
    "Each tool starts a workflow for the signed-in user. Pass its replies on word for word. "
    "Answer its questions with fill_slots. You cannot confirm a change: the user does, in a form "
    "or at the link in the result. Afterwards, check_status says what happened."
)


@dataclass(frozen=True)
class Peer:
    """Whom a client acts for, and how they confirm. With no `conversation`, their last over MCP."""

    user: str
    roles: tuple[str, ...] = ()
    conversation: str | None = None
    language: str | None = None
    console_url: str | None = None
    forms: bool = False
    """Whether the client is trusted to put a form to the person, which no server can check."""


class _Progress(BaseModel):
    """How far a call has got. The newer protocol repeats a call with this, and the answer.

    It grants nothing, so it is not signed, and any worker can take it: each id in it is checked
    against the caller.
    """

    conversation: str
    call: str
    cards: list[str] = Field(default=[], max_length=_MAX_CARDS)


async def _on_a_thread(user: str, work: Callable[[], Any]) -> Any:
    return await asyncio.to_thread(work)


class McpTools:
    """`run` takes a user's blocking call off the event loop."""

    def __init__(
        self, assistant: Assistant, identify: Callable[[Call], Peer], run: Run = _on_a_thread
    ) -> None:
        self._tools, self._front = AgentTools(assistant), FrontEnd(assistant)
        self._identify, self._run, self._key = identify, run, secrets.token_bytes()
        self._result_schema = Result.model_json_schema(mode="serialization")
        self.server: Server[Any] = Server(
            "gatewright",
            version=version("gatewright"),
            instructions=_INSTRUCTIONS,
            on_list_tools=self._list,
            on_call_tool=self._call,
        )

    async def serve_stdio(self) -> None:
        async with stdio_server() as (reading, writing):
            await self.server.run(reading, writing, self.server.create_initialization_options())

    async def _list(self, call: Call, _: object) -> types.ListToolsResult:
        peer = self._identify(call)
        return types.ListToolsResult(
            tools=[
                types.Tool(
                    name=tool.name,
                    description=tool.description,
                    input_schema=tool.parameters,
                    output_schema=self._result_schema,
                    # With forms, it asks an open card again.
                    annotations=types.ToolAnnotations(
                        read_only_hint=tool is STATUS and not peer.forms
                    ),
                )
                for tool in self._tools.offered(peer.roles)
            ]
        )

    async def _call(
        self, call: Call, params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        try:
            return await self._converse(call, params)
        except GatewrightError as error:
            words = str(error)
            if isinstance(error, StoreError | Busy):
                # These name hosts, files and other people's resources, which are for the log.
                log.warning("%s", error)
                words = "Try again shortly. Call check_status first, to see how far this got."
            text = types.TextContent(text=f"{error.code}: {words}")
            return types.CallToolResult(content=[text], is_error=True)

    async def _converse(
        self, call: Call, params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        peer = self._identify(call)

        async def run(work: Callable[..., R], *arguments: object) -> R:
            return cast(R, await self._run(peer.user, partial(work, *arguments)))

        progress = await run(self._progress, peer, params.request_state)
        caller = Caller(progress.conversation, peer.user, peer.roles, peer.language)

        async def settle(turn: Turn, card: str, answer: object) -> Turn:
            # Accepting a link only opens it, so that decision is read from the store.
            approve = _verdict_in(answer) if peer.forms else None
            return joined(turn, await run(self._tools.settle, caller, card, approve))

        arguments = params.arguments or {}
        turn = await run(self._tools.call, caller, params.name, arguments, progress.call)
        if params.name == STATUS.name and progress.cards:
            # A status is not stored, and by now it may hold what the cards' own turns say.
            turn = Turn(conversation=caller.conversation)
        for asked in progress.cards:
            turn = await settle(turn, asked, (params.input_responses or {}).get(asked))

        wording = await run(self._front.wording, caller.conversation)
        while (card := card_of(turn.waiting)) and card.id not in progress.cards:
            if (ask := _question(call, peer, card, params.name, wording)) is None:
                break
            progress.cards.append(card.id)
            if call.protocol_version not in HANDSHAKE_PROTOCOL_VERSIONS:
                requests: Any = {card.id: types.ElicitRequest(params=ask)}
                state = progress.model_dump_json()
                return types.InputRequiredResult(input_requests=requests, request_state=state)
            turn = await settle(turn, card.id, await _elicit(call, ask, card.id))

        result = await run(self._tools.result, turn)
        if card and (link := _link(peer, card)):
            result.link = link
            result.replies.append(wording.render(TEXTS["confirm.at_link"](link=link)))
        elif card:
            result.replies.append(wording.render(TEXTS["confirm.not_yet"]))
        return types.CallToolResult(
            content=[types.TextContent(text=result.model_dump_json(exclude_defaults=True))],
            structured_content=result.model_dump(mode="json"),
        )

    def _progress(self, peer: Peer, state: str | None) -> _Progress:
        if state is None:
            return _Progress(conversation=self._conversation(peer), call=new_id(_PREFIX))
        try:
            return _Progress.model_validate_json(state)
        except ValidationError as error:
            raise InvalidInput("Send requestState back as it came, or leave it out.") from error

    def _conversation(self, peer: Peer) -> str:
        if peer.conversation is not None:
            return peer.conversation
        found = self._front.records.conversations(user=peer.user, search=f"{_PREFIX}_")
        if earlier := [one.id for one in found if one.id.startswith(f"{_PREFIX}_")]:
            return earlier[0]
        # The same for first calls that come at once, yet nobody else can guess it and take it.
        return f"{_PREFIX}_{hmac.digest(self._key, peer.user.encode(), 'sha256').hex()[:20]}"


def _question(call: Call, peer: Peer, card: Request, tool: str, wording: Wording) -> Ask | None:
    capabilities = call.session.client_capabilities
    if (able := capabilities.elicitation if capabilities else None) is None:
        return None
    text = without_reply_yes(card.text)
    # A client that names no mode takes forms.
    if peer.forms and (able.form is not None or able.url is None):
        field = {"type": "boolean", "title": wording.render(TEXTS["yes"]), "default": False}
        schema = {"type": "object", "properties": {"confirm": field}, "required": ["confirm"]}
        return types.ElicitRequestFormParams(message=text, requested_schema=schema)
    # An agent may poll while the person reads, which must not open a page each time.
    if able.url is not None and tool != STATUS.name and (link := _link(peer, card)):
        return types.ElicitRequestURLParams(message=text, url=link)
    return None


def _verdict_in(answer: object) -> bool | None:
    """None for a form that was dismissed, or that holds anything but a true or a false."""
    match answer:
        case types.ElicitResult(action="accept", content={"confirm": bool(said)}):
            return said
        case types.ElicitResult(action="decline"):
            return False
    return None


async def _elicit(call: Call, ask: Ask, card: str) -> types.ElicitResult | None:
    session, related = call.session, call.request_id
    try:
        if isinstance(ask, types.ElicitRequestURLParams):
            return await session.elicit_url(ask.message, ask.url, card, related)
        return await session.elicit_form(ask.message, ask.requested_schema, related)
    except MCPError as error:
        log.warning("An MCP client did not ask its user, so %s stays open: %s", card, error)
        return None


def _link(peer: Peer, card: Request) -> str | None:
    """It holds no token: the agent reads it too."""
    if peer.console_url is None:
        return None
    return f"{peer.console_url.rstrip('/')}/#chat/{quote(card.conversation, safe='')}"
