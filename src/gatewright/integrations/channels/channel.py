"""What a chat platform has to do, and the settings that every one has."""

import inspect
from abc import ABC, abstractmethod
from asyncio import to_thread
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol
from urllib.parse import quote, urlsplit

from gatewright.conversation import validation as check
from gatewright.errors import ConfigurationError, GatewrightError
from gatewright.integrations.channels.cards import Card
from gatewright.types import Request

TIMEOUT_SECONDS = 10


class Person(Protocol):
    """Such as a `gatewright.server.Identity`."""

    @property
    def user(self) -> str: ...
    @property
    def roles(self) -> Sequence[str]: ...
    @property
    def agent(self) -> bool: ...


Staff = Mapping[str, Person] | Callable[[str], Person | Awaitable[Person | None] | None]


@dataclass(frozen=True)
class Click:
    """A press of a card's button, as the platform has signed it."""

    user: str
    chat: str
    message: str
    value: str


class Unverified(Exception):
    """A call that the platform did not sign, or signed too long ago. The reason is for the log."""


class ChannelError(Exception):
    """The platform did not take a call. It is made again, after `retry_after` seconds at least."""

    def __init__(self, why: str, *, retry_after: float = 0) -> None:
        super().__init__(why)
        self.retry_after = retry_after


class MessageGone(ChannelError):
    """The message was deleted, or is too old to change."""


class ContentRefused(ChannelError):
    """The platform will never show this card."""


class Channel(ABC):
    """Methods that call the platform block, and raise `ChannelError`."""

    name: ClassVar[str]

    def __init__(
        self, chat: str | Mapping[str, str], staff: Staff, console_url: str, language: str | None
    ) -> None:
        chats = [*chat.values()] if isinstance(chat, Mapping) else [chat]
        if not chats or not all(isinstance(one, str) and one.strip() for one in chats):
            raise ConfigurationError("chat must be a chat's id, or a mapping from roles to ids.")
        if not (callable(staff) or isinstance(staff, Mapping)):
            raise ConfigurationError("staff must be a mapping or a function, from chat users' ids.")
        for person in staff.values() if isinstance(staff, Mapping) else ():
            _check_person(person)
        self._console = required("console_url", console_url).rstrip("/")
        address = urlsplit(self._console)
        if address.scheme not in ("http", "https") or not address.netloc or "#" in self._console:
            raise ConfigurationError("console_url must be like https://help.shop.example.")
        try:
            self.language = check.language(language)
        except GatewrightError as error:
            raise ConfigurationError(str(error)) from error
        self._chat, self._staff = chat, staff

    def chats_for(self, request: Request) -> list[str]:
        if isinstance(self._chat, str):
            return [self._chat.strip()]
        found = (self._chat[role].strip() for role in request.roles if role in self._chat)
        return [*dict.fromkeys(found)]

    def link_to(self, request: Request) -> str:
        return f"{self._console}/#inbox/{quote(request.id)}"

    async def identify(self, user: str) -> Person | None:
        staff = self._staff
        found = staff.get(user) if isinstance(staff, Mapping) else await to_thread(staff, user)
        person: Person | None = await found if inspect.isawaitable(found) else found
        if person is None:
            return None
        _check_person(person)
        return None if person.agent else person

    @abstractmethod
    def receive(self, headers: Mapping[str, str], body: bytes) -> Click | dict[str, Any]:
        """A click, or else the answer to a call that is none. Raises `Unverified`.

        The names of `headers` are in lower case. It waits for nothing.
        """

    @abstractmethod
    def acknowledge(self, words: str) -> dict[str, Any]:
        """The answer to a click."""

    @abstractmethod
    def fits(self, text: str) -> bool:
        """Whether a card can show all of this request's text."""

    @abstractmethod
    def post(self, chat: str, card: Card, key: str) -> str:
        """Returns the message's id. `key` is the same when a post is repeated."""

    @abstractmethod
    def update(self, message: str, card: Card) -> None: ...

    @abstractmethod
    def tell(self, click: Click, words: str, key: str) -> None:
        """Say something to whoever clicked."""


def required(name: str, value: object) -> str:
    # A secret read from a file ends in a newline.
    if not isinstance(value, str) or not value.strip():
        raise ConfigurationError(f"{name} is required, and cannot be empty.")
    return value.strip()


def _check_person(person: object) -> None:
    if not all(hasattr(person, name) for name in ("user", "roles", "agent")):
        raise ConfigurationError(
            f"staff must give an Identity(user, roles), not a {type(person).__name__}."
        )
