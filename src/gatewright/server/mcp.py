"""The MCP endpoint. The middleware has checked the token by the time it is called."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context, copy_context
from importlib import import_module
from typing import TYPE_CHECKING, Any

from starlette.requests import Request
from starlette.types import Receive, Scope, Send

from gatewright.conversation.services import host_loop
from gatewright.errors import ConfigurationError, NotFound
from gatewright.server.access import Access
from gatewright.server.app_state import AppState
from gatewright.server.limits import MESSAGES_AT_ONCE
from gatewright.server.middleware import ACCESS

if TYPE_CHECKING:
    from gatewright.integrations.mcp import Call, Peer

_ADAPTER = "gatewright.integrations.mcp"
_CONSOLE = "gatewright.console"


class McpEndpoint:
    """The SDK is imported by the first request, so a server that gets none does not need it."""

    def __init__(self, state: AppState, *, forms: bool) -> None:
        if forms:
            # Whoever asks for forms means to use MCP, and should hear now of a missing extra.
            import_module(_ADAPTER)
        self._state, self._forms = state, forms
        self._threads = ThreadPoolExecutor(MESSAGES_AT_ONCE, "gatewright-mcp")
        self._task: asyncio.Task[None] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._start()
        from mcp.server.auth.middleware.bearer_auth import AuthenticatedUser
        from mcp.server.auth.provider import AccessToken

        # The SDK lets only the credential that opened a session use it.
        who = scope[ACCESS].who
        owner = AccessToken(token="", client_id=repr((who, who.agent)), scopes=[])
        console = Request(scope).url.replace(path=scope.get("root_path", ""), query="")
        scope = {**scope, "user": AuthenticatedUser(owner), _CONSOLE: str(console)}
        await self._sessions.handle_request(scope, receive, send)

    async def stop(self) -> None:
        if task := self._task:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)

    async def _start(self) -> None:
        if self._task is None:
            try:
                await asyncio.to_thread(import_module, _ADAPTER)
            except ConfigurationError as error:
                raise NotFound(str(error)) from error
        if self._task is None or self._task.done():
            from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

            from gatewright.integrations.mcp import McpTools

            server = McpTools(self._state.assistant, self._peer, self._run).server
            self._sessions, self._ready = StreamableHTTPSessionManager(server), asyncio.Event()
            self._task = asyncio.create_task(self._keep_sessions(), context=Context())
        await self._ready.wait()

    async def _keep_sessions(self) -> None:
        async with self._sessions.run():
            self._ready.set()
            await asyncio.Future()

    def _peer(self, call: Call) -> Peer:
        from gatewright.integrations.mcp import Peer

        assert call.request is not None
        access: Access = call.request.scope[ACCESS]
        query = call.request.query_params
        return Peer(
            access.who.user,
            tuple(access.who.roles),
            conversation=query.get("conversation"),
            language=query.get("language"),
            console_url=call.request.scope[_CONSOLE],
            # Whoever holds the token fills in the form.
            forms=self._forms and not access.who.agent,
        )

    async def _run(self, user: str, work: Callable[[], Any]) -> Any:
        loop, context = asyncio.get_running_loop(), copy_context()
        context.run(host_loop.set, loop)
        async with self._state.starts.take(user):
            return await loop.run_in_executor(self._threads, context.run, work)
