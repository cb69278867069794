"""Put the API, the console and the work between requests together."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from fastapi import Depends, FastAPI, Request, Response, Security
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route

from gatewright.conversation.assistant import Assistant
from gatewright.errors import ConfigurationError, GatewrightError, StoreError
from gatewright.integrations.channels.channel import Channel
from gatewright.server.app_state import AppState
from gatewright.server.console import Console
from gatewright.server.errors import Failure, response_to
from gatewright.server.identity import Authenticate, Tokens
from gatewright.server.limits import RATE_LIMIT
from gatewright.server.mcp import McpEndpoint
from gatewright.server.middleware import API, RequestChecks, checked_origin
from gatewright.server.routes import (
    conversations,
    requests,
    session,
    signals,
    suspensions,
    workflows,
)
from gatewright.server.routes.parameters import Caller
from gatewright.server.schemas import Health
from gatewright.server.webhooks import WebhookSender

_FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Failure, "description": "Refused. `error.code` says why."},
    "5XX": {"model": Failure, "description": "Repeat the call, with the same `message_id`."},
}


def create_app(
    assistant: Assistant,
    *,
    secret: str | None = None,
    authenticate: Authenticate | None = None,
    webhook_url: str | None = None,
    webhook_secret: str | None = None,
    webhook_messages: bool = False,
    allow_origins: Sequence[str] = (),
    rate_limit: int = RATE_LIMIT,
    public_graphs: bool = False,
    channels: Sequence[Channel] = (),
    mcp_forms: bool = False,
) -> FastAPI:
    """The API and the console for `assistant`, which stays the caller's to close.

    Give either the `secret` that tokens are signed with, or `authenticate`: a function, plain or
    async, from a Starlette request to an `Identity`, or to None for a stranger. Pages at
    `allow_origins` may call the API and embed the chat.
    `rate_limit` is each user's calls a minute, or 0 for any
    number. `public_graphs` shows customers the graph beside their chat. With
    `webhook_messages`, the webhook is also told of replies that no call of the user's returned.
    `channels` show staff requests in Slack or Feishu.
    `mcp_forms` trusts MCP clients to put a confirmation to the user, in place of a link.

    Recovery and webhook delivery run from the app's start-up, or else from its first request.
    """
    tokens = None if secret is None else Tokens(secret)
    if (identify := authenticate or tokens) is None or (authenticate and tokens):
        raise ConfigurationError(
            "Authentication is always on. Pass either secret= or authenticate=, and not both."
        )
    if not isinstance(assistant, Assistant):
        raise ConfigurationError(f"Pass an Assistant, not a {type(assistant).__name__}.")
    if rate_limit < 0:
        raise ConfigurationError("The rate limit cannot be negative. 0 turns it off.")
    origins = _origins(allow_origins)
    webhook_sender = None
    if webhook_url:
        webhook_sender = WebhookSender(webhook_url, webhook_secret, messages=webhook_messages)
    elif webhook_messages:
        raise ConfigurationError("Message events need a webhook. Give its URL too.")
    state = AppState(
        assistant,
        tokens=tokens,
        webhook_sender=webhook_sender,
        public_graphs=public_graphs,
        channels=_channels(channels),
    )
    mcp = McpEndpoint(state, forms=mcp_forms)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        # Before the first turn if the database is up, and otherwise as soon as it is.
        with suppress(StoreError):
            await state.subscribe()
        state.start()
        try:
            yield
        finally:
            await mcp.stop()
            await state.stop()

    app = FastAPI(
        title="Gatewright",
        version="1",
        lifespan=lifespan,
        # Both viewers load from a CDN.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        separate_input_output_schemas=False,
        responses=_FAILURES,
        exception_handlers=dict.fromkeys(
            (GatewrightError, HTTPException, RequestValidationError), _refuse
        ),
    )
    app.state.gatewright = state
    _add_routes(app, state, origins)
    # No GET, which would hold a stream open for notifications that are never sent.
    app.router.routes.append(Route(f"{API}/mcp", mcp, methods=["POST", "DELETE"]))
    app.add_middleware(
        RequestChecks, state=state, authenticate=identify, rate_limit=rate_limit, origins=origins
    )
    if origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST", "DELETE"],
            allow_headers=["Authorization"],
            expose_headers=["Retry-After"],
        )
    return app


def _add_routes(app: FastAPI, state: AppState, origins: Sequence[str]) -> None:
    # For the spec alone: the middleware has checked the token by now.
    bearer = Security(HTTPBearer(bearerFormat="JWT", scheme_name="token", auto_error=False))
    for routes in (conversations, requests, signals, workflows, suspensions, session):
        app.include_router(routes.router, prefix=API, dependencies=[bearer, Depends(_limit_agents)])

    @app.get("/healthz", tags=["Health"], response_model_exclude_defaults=True)
    async def get_health() -> Health:
        """Whether this worker reaches its database, and its recovery runs. It needs no token."""
        await state.read(lambda: state.front.records.conversation("healthz"))
        stalled = state.check_recovery()
        return Health(status="degraded" if stalled else "ok", stalled_conversations=stalled)

    for channel in state.channels:
        # Outside the API: the platform's signature stands in for a token.
        path = f"/channels/{channel.name}"
        app.add_route(path, channel.receive, methods=["POST"], include_in_schema=False)

    console = Console(takes_tokens=state.tokens is not None, origins=origins)
    app.add_route("/embed", console.serve_embedded, include_in_schema=False)
    for path in ("/", "/static/{name}"):
        app.add_route(path, console.serve, include_in_schema=False)


async def _limit_agents(caller: Caller, request: Request) -> None:
    caller.require_route(request.scope["route"].name)


async def _refuse(_: Request, error: Exception) -> Response:
    return response_to(error)


def _channels(given: Sequence[Channel]) -> Sequence[Channel]:
    if not isinstance(given, Sequence) or not all(isinstance(one, Channel) for one in given):
        raise ConfigurationError("channels must be a list of Slack(...) or Feishu(...) objects.")
    if len({one.name for one in given}) < len(given):
        raise ConfigurationError(
            "Give one channel for each platform. Its chat= can map roles to several chats."
        )
    return given


def _origins(given: Sequence[str]) -> list[str]:
    origins = []
    for origin in [given] if isinstance(given, str) else given:
        if (checked := checked_origin(origin)) is None:
            raise ConfigurationError(
                f"{origin!r} is not an origin. Name each one, like https://shop.example."
            )
        origins.append(checked)
    return origins
