"""Who is calling: signed tokens, and the cookies that hold them in a browser."""

import hashlib
import re
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

import jwt
from starlette.requests import Request
from starlette.responses import Response

from gatewright.conversation import validation as check
from gatewright.errors import ConfigurationError, InvalidInput
from gatewright.server.errors import Refused

MIN_SECRET = 32
AUDIENCE = "gatewright"
# Not a claim beside the audience: a server that did not know the claim would grant everything.
AGENT_AUDIENCE = "gatewright-agent"
SESSION_HEADER = "gatewright-session"
_COOKIE = "gatewright_session_"
_COOKIE_NAME = re.compile(f"{_COOKIE}[0-9a-f]+")


@dataclass(frozen=True)
class Identity:
    """A person, by the id that the host's own systems know them by, and their roles.

    An `agent` acts for them. It may start workflows and fill slots, and can never say yes.
    """

    user: str
    roles: Sequence[str] = ()
    # The repr names the cookies that browsers already hold.
    agent: bool = field(default=False, kw_only=True, repr=False)

    def __post_init__(self) -> None:
        check.name("user", self.user)
        check.flag("agent", self.agent)
        object.__setattr__(self, "roles", tuple(check.roles(self.roles)))


Authenticate = Callable[[Request], Identity | Awaitable[Identity | None] | None]


def mint_token(
    secret: str,
    user: str,
    *,
    roles: Sequence[str] = (),
    lifetime: timedelta = timedelta(hours=1),
    agent: bool = False,
) -> str:
    """A token that a server with the same `secret` accepts as `user` until `lifetime` is over.

    With `agent`, its holder can start workflows and fill slots, but not decide or send a message.
    """
    who = Identity(user, roles, agent=agent)
    audience = AGENT_AUDIENCE if agent else AUDIENCE
    expires = int(time.time() + lifetime.total_seconds())
    claims = {"sub": who.user, "roles": who.roles, "aud": audience, "exp": expires}
    return jwt.encode(claims, checked_secret(secret), "HS256")


def checked_secret(secret: str) -> str:
    # A secret read from a file ends in a newline, which its other holders may have dropped.
    if len(secret := secret.strip()) < MIN_SECRET:
        raise ConfigurationError(
            f"The secret must be at least {MIN_SECRET} characters long. "
            "Make one with `openssl rand -hex 32`."
        )
    return secret


def bearer_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def session_id(who: Identity) -> str:
    """Names a person's cookie, so that two tabs of one browser can be two people. No secret."""
    return hashlib.sha256(repr(who).encode()).hexdigest()[:12]


class Tokens:
    """Authenticates by a bearer token, or else by a session cookie that holds one."""

    def __init__(self, secret: str) -> None:
        self._secret = checked_secret(secret)

    async def __call__(self, request: Request) -> Identity:
        if (token := bearer_token(request)) is not None:
            return self._read(token)[0]
        named = request.headers.get(SESSION_HEADER) or request.query_params.get("session")
        held = [
            token
            for name, token in request.cookies.items()
            if (name == _COOKIE + named if named else name.startswith(_COOKIE))
        ]
        if not held:
            raise Refused("unauthenticated", "Send a token, as Authorization: Bearer TOKEN.")
        # Browsers send the newest cookie last.
        return self._read(held[-1])[0]

    def open_session(self, request: Request, response: Response) -> None:
        if (token := bearer_token(request)) is None:
            raise InvalidInput("Send the token to keep, as Authorization: Bearer TOKEN.")
        who, expires = self._read(token)
        _set_cookie(request, response, _COOKIE + session_id(who), token, int(expires - time.time()))

    def close_session(
        self, request: Request, response: Response, who: Identity, *, everyone: bool
    ) -> None:
        others = filter(_COOKIE_NAME.fullmatch, request.cookies if everyone else ())
        for name in {_COOKIE + session_id(who), *others}:
            _set_cookie(request, response, name, "", 0)

    def _read(self, token: str) -> tuple[Identity, int]:
        try:
            claims = jwt.decode(
                token,
                self._secret,
                ["HS256"],
                # A minting machine whose clock runs ahead must not have its tokens refused.
                {"require": ["exp", "sub"], "verify_iat": False},
                audience=[AUDIENCE, AGENT_AUDIENCE],
            )
            if not isinstance(roles := claims.get("roles", []), list):
                raise InvalidInput("Its roles must be a list")
            audiences = [claims["aud"]] if isinstance(claims["aud"], str) else claims["aud"]
            who = Identity(claims["sub"], roles, agent=AGENT_AUDIENCE in audiences)
            return who, int(claims["exp"])
        except jwt.ExpiredSignatureError as error:
            raise Refused("unauthenticated", "The token has expired. Get a new one.") from error
        except jwt.DecodeError as error:
            message = "The token is not valid: it is cut short, or not signed with this secret."
            raise Refused("unauthenticated", message) from error
        except (jwt.InvalidTokenError, InvalidInput) as error:
            why = str(error).rstrip(".")
            raise Refused("unauthenticated", f"The token is not valid: {why}.") from error


def _set_cookie(request: Request, response: Response, name: str, token: str, age: int) -> None:
    prefix = request.scope.get("root_path", "")
    response.set_cookie(
        name,
        token,
        max_age=age,
        path=f"{prefix}/" if re.fullmatch(r"[\w/.~-]*", prefix, re.ASCII) else "/",
        # The Origin tells of HTTPS that ends at a proxy.
        secure=request.url.scheme == "https"
        or request.headers.get("origin", "").startswith("https:"),
        httponly=True,
        samesite="strict",
    )
