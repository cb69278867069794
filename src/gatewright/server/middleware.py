"""What every request passes before a route sees it, so that no route can forget a check."""

import inspect
from collections.abc import Sequence
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gatewright.conversation.frontend import as_agent
from gatewright.server.access import Access
from gatewright.server.app_state import AppState
from gatewright.server.errors import Refused, response_to
from gatewright.server.identity import Authenticate, Identity, Tokens, bearer_token
from gatewright.server.limits import RateLimit, body_of

API = "/api/v1"
ACCESS = "gatewright.access"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class RequestChecks:
    def __init__(
        self,
        app: ASGIApp,
        *,
        state: AppState,
        authenticate: Authenticate,
        rate_limit: int,
        origins: Sequence[str],
    ) -> None:
        self._app, self._state, self._authenticate = app, state, authenticate
        self._rate, self._origins = RateLimit(rate_limit), origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        # A mounted app is told of no start-up, unless its host passes that on.
        self._state.start()
        started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            if _is_for_the_api(scope):
                receive = await self._admit(Request(scope, receive))
            with as_agent(ACCESS in scope and scope[ACCESS].who.agent):
                await self._app(scope, receive, send_with_headers)
        except ClientDisconnect:
            return
        except Exception as error:
            if started:
                raise
            await response_to(error)(scope, receive, send_with_headers)

    async def _admit(self, request: Request) -> Receive:
        who = await self._identify(Request(request.scope))
        if request.method not in ("GET", "HEAD") and not self._is_meant(request):
            raise Refused(
                "cross_site", "This call did not come from this site. Send a bearer token with it."
            )
        self._rate.spend(who.user)
        request.scope[ACCESS] = Access(self._state, who)
        unread = [{"type": "http.request", "body": await body_of(request)}]

        async def receive() -> Message:
            return unread.pop() if unread else await request.receive()

        return receive

    async def _identify(self, request: Request) -> Identity:
        authenticate = self._authenticate
        if isinstance(authenticate, Tokens) or inspect.iscoroutinefunction(authenticate):
            found: object = authenticate(request)
        else:
            found = await run_in_threadpool(authenticate, request)
        who = await found if inspect.isawaitable(found) else found
        if who is None:
            raise Refused("unauthenticated", "Sign in first.")
        if not isinstance(who, Identity):
            raise TypeError(f"authenticate must return an Identity or None, not {type(who)}")
        return who

    def _is_meant(self, request: Request) -> bool:
        """False if another site may have made a browser send this, with its cookies."""
        headers = request.headers
        origin = headers.get("origin")
        if bearer_token(request) or origin in self._origins:
            return True
        if site := headers.get("sec-fetch-site"):
            return site == "same-origin"
        if origin:
            return origin.partition("://")[2] == headers.get("host")
        return "cookie" not in headers


def checked_origin(origin: str) -> str | None:
    """The origin as browsers spell it, if it is one."""
    try:
        parts = urlsplit(origin.strip().lower())
        usual = {"http": 80, "https": 443}.get(parts.scheme)
        if not (usual and parts.hostname) or parts.path.strip("/") or "*" in parts.netloc:
            return None
        return f"{parts.scheme}://{parts.netloc.removesuffix(f':{usual}')}"
    except ValueError:
        return None


def _is_for_the_api(scope: Scope) -> bool:
    path: str = scope["path"]
    return any(
        spelling.startswith(f"{API}/")
        for spelling in (path, path.removeprefix(scope.get("root_path", "")))
    )
