"""Staff requests as Slack messages, with buttons."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from html import escape
from http.client import HTTPException
from typing import Any
from urllib.parse import parse_qs

from gatewright.errors import ConfigurationError
from gatewright.integrations.channels.cards import Card
from gatewright.integrations.channels.channel import (
    TIMEOUT_SECONDS,
    Channel,
    ChannelError,
    Click,
    ContentRefused,
    MessageGone,
    Staff,
    Unverified,
    required,
)

try:
    from slack_sdk import WebClient
    from slack_sdk.errors import SlackApiError, SlackClientError
    from slack_sdk.signature import SignatureVerifier
except ImportError as error:
    raise ConfigurationError("Slack needs its extra: pip install 'gatewright[slack]'.") from error

__all__ = ["Slack"]

_SECTION_LENGTH = 3000
_GONE = ("message_not_found", "cant_update_message", "edit_window_closed", "user_not_in_channel")
_REFUSED = ("invalid_blocks", "msg_too_long", "msg_blocks_too_long")
_STYLES = {"approve": "primary", "reject": "danger"}


class Slack(Channel):
    """A Slack app, for `create_app(channels=[...])`. Clicks come to `/channels/slack`.

    `token` is its bot token. `chat` is a channel's id, or a mapping from roles to those. `staff`
    gives the `Identity` for a member's id, or None: a mapping, or a function, plain or async.
    """

    name = "slack"

    def __init__(
        self,
        *,
        token: str,
        signing_secret: str,
        chat: str | Mapping[str, str],
        staff: Staff,
        console_url: str,
        language: str | None = None,
        base_url: str = "https://slack.com/api/",
    ) -> None:
        super().__init__(chat, staff, console_url, language)
        self._verifier = SignatureVerifier(required("signing_secret", signing_secret))
        # The outbox retries. The SDK's own retry would double a post at once.
        self._client = WebClient(
            required("token", token), base_url, timeout=TIMEOUT_SECONDS, retry_handlers=[]
        )

    def receive(self, headers: Mapping[str, str], body: bytes) -> Click | dict[str, Any]:
        try:
            is_valid = self._verifier.is_valid_request(body, headers)
        except OverflowError:
            is_valid = False
        if not is_valid:
            raise Unverified("its signature is wrong, or its time is over five minutes off")
        match json.loads(parse_qs(body.decode()).get("payload", ["null"])[0]):
            case {
                "type": "block_actions",
                "user": {"id": str(user)},
                "container": {"channel_id": str(chat), "message_ts": str(ts)},
                "actions": [{"value": str(value)}],
            }:
                return Click(user, chat, f"{chat}:{ts}", value)
        return {}

    def acknowledge(self, words: str) -> dict[str, Any]:
        return {}

    def fits(self, text: str) -> bool:
        # Slack does not say how it counts, so count the way that gives the most.
        return len(escape(text, quote=False).encode("utf-16-le")) // 2 <= _SECTION_LENGTH

    def post(self, chat: str, card: Card, key: str) -> str:
        with _calling():
            sent = self._client.chat_postMessage(
                channel=chat, unfurl_links=False, unfurl_media=False, **_message(card)
            )
        return f"{sent['channel']}:{sent['ts']}"

    def update(self, message: str, card: Card) -> None:
        chat, _, ts = message.partition(":")
        with _calling():
            self._client.chat_update(channel=chat, ts=ts, **_message(card))

    def tell(self, click: Click, words: str, key: str) -> None:
        with _calling():
            self._client.chat_postEphemeral(
                channel=click.chat, user=click.user, text=escape(words, quote=False)
            )


def _message(card: Card) -> dict[str, Any]:
    buttons = [
        _button(one.action, one.label, value=one.value, style=_STYLES[one.action])
        for one in card.buttons
    ]
    blocks = [
        {"type": "header", "text": _plain(card.title)},
        {"type": "section", "text": _plain(card.text)},
        {"type": "divider"},
        *([{"type": "section", "text": _plain(card.footer)}] if card.footer else []),
        {
            "type": "actions",
            "elements": [*buttons, _button("open", card.link_label, url=card.link)],
        },
    ]
    # Notifications show `text`, which is read as markup, and so holds nothing of the customer's.
    return {"text": escape(card.title, quote=False), "blocks": blocks}


def _button(action: str, label: str, **fields: str) -> dict[str, Any]:
    return {"type": "button", "action_id": f"gatewright.{action}", "text": _plain(label), **fields}


def _plain(text: str) -> dict[str, Any]:
    return {"type": "plain_text", "text": text, "emoji": False}


@contextmanager
def _calling() -> Iterator[None]:
    try:
        yield
    except SlackApiError as error:
        answer = error.response
        code = answer.get("error") if isinstance(getattr(answer, "data", None), dict) else None
        headers = {name.lower(): value for name, value in getattr(answer, "headers", {}).items()}
        wait = str(headers.get("retry-after", ""))
        kind = (
            MessageGone if code in _GONE else ContentRefused if code in _REFUSED else ChannelError
        )
        why = str(code or "no answer in JSON")[:100]
        raise kind(why, retry_after=int(wait) if wait.isdecimal() else 0) from error
    except (SlackClientError, OSError, HTTPException) as error:
        raise ChannelError(type(error).__name__) from error
