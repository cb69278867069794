"""Staff requests as Feishu or Lark cards, with buttons."""

import hashlib
import hmac
import json
import time
from collections.abc import Callable, Mapping
from html import escape
from importlib.util import find_spec
from typing import Any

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

if find_spec("lark_oapi") is None:
    raise ConfigurationError("Feishu needs its extra: pip install 'gatewright[feishu]'.")

__all__ = ["Feishu"]

_FRESH_SECONDS = 300
# Of the 30 KB that a card may have. The rest is for its other lines.
_TEXT_BYTES = 20_000
_GONE = (230011, 230031, 230110)  # Recalled, over 14 days old, deleted.
_REFUSED = (230022, 230025, 230028, 230099)  # Sensitive, too long, private data, a bad card.
_STYLES = {"approve": "primary", "reject": "danger"}


class Feishu(Channel):
    """A Feishu app, for `create_app(channels=[...])`. Clicks come to `/channels/feishu`.

    `chat` is a group's `chat_id`, or a mapping from roles to those. `staff` gives the `Identity`
    for an `open_id`, or None: a mapping, or a function, plain or async. For Lark, `base_url` is
    https://open.larksuite.com.
    """

    name = "feishu"

    def __init__(
        self,
        *,
        app_id: str,
        app_secret: str,
        encrypt_key: str,
        verification_token: str,
        chat: str | Mapping[str, str],
        staff: Staff,
        console_url: str,
        language: str | None = None,
        base_url: str = "https://open.feishu.cn",
    ) -> None:
        super().__init__(chat, staff, console_url, language)
        # Without a key, Feishu signs nothing.
        self._key = required("encrypt_key", encrypt_key)
        self._token = required("verification_token", verification_token)
        app_id, app_secret = required("app_id", app_id), required("app_secret", app_secret)

        # This takes seconds, which is why it is done here: never for a click.
        import lark_oapi
        from lark_oapi.api.im import v1
        from lark_oapi.core.utils import AESCipher

        builder = lark_oapi.Client.builder().app_id(app_id).app_secret(app_secret)
        client = builder.domain(base_url.rstrip("/")).timeout(TIMEOUT_SECONDS).build()
        self._messages, self._im, self._cipher = client.im.v1.message, v1, AESCipher(self._key)

    def receive(self, headers: Mapping[str, str], body: bytes) -> Click | dict[str, Any]:
        """The SDK's own dispatcher takes a call of any age, and tells a forger what was wrong."""
        fault = self._fault_in(headers, body)
        try:
            event = json.loads(self._cipher.decrypt_str(json.loads(body)["encrypt"]))
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise Unverified("it is not encrypted with this encrypt key") from error
        match event:
            # Feishu does not sign this one, which changes nothing.
            case {"type": "url_verification", "token": str(token), "challenge": str(challenge)}:
                self._check_token(token)
                return {"challenge": challenge}
        if fault:
            raise Unverified(fault)
        match event:
            case {
                "header": {"event_type": "card.action.trigger", "token": str(token)},
                "event": {
                    "operator": {"open_id": str(user)},
                    "context": {"open_chat_id": str(chat), "open_message_id": str(message)},
                    "action": {"value": {"decision": str(value)}},
                },
            }:
                self._check_token(token)
                return Click(user, chat, message, value)
        return {}

    def acknowledge(self, words: str) -> dict[str, Any]:
        return {"toast": {"type": "info", "content": words}}

    def fits(self, text: str) -> bool:
        # A card travels as JSON inside JSON, so its text is escaped twice.
        return len(_json(_json(text)).encode()) <= _TEXT_BYTES

    def post(self, chat: str, card: Card, key: str) -> str:
        body = self._im.CreateMessageRequestBody(
            {"receive_id": chat, "msg_type": "interactive", "content": _content(card), "uuid": key}
        )
        builder = self._im.CreateMessageRequest.builder().receive_id_type("chat_id")
        return str(_call(self._messages.create, builder.request_body(body)).data.message_id)

    def update(self, message: str, card: Card) -> None:
        body = self._im.PatchMessageRequestBody({"content": _content(card)})
        builder = self._im.PatchMessageRequest.builder().message_id(message)
        _call(self._messages.patch, builder.request_body(body))

    def tell(self, click: Click, words: str, key: str) -> None:
        """Under the card, since an app may not be allowed to write to this person."""
        text = f'<at user_id="{escape(click.user)}"></at> {escape(words, quote=False)}'
        body = self._im.ReplyMessageRequestBody(
            {"msg_type": "text", "content": _json({"text": text}), "uuid": key}
        )
        builder = self._im.ReplyMessageRequest.builder().message_id(click.message)
        _call(self._messages.reply, builder.request_body(body))

    def _fault_in(self, headers: Mapping[str, str], body: bytes) -> str | None:
        timestamp, nonce, signature = (
            headers.get(f"x-lark-{name}", "")
            for name in ("request-timestamp", "request-nonce", "signature")
        )
        expected = hashlib.sha256(f"{timestamp}{nonce}{self._key}".encode() + body).hexdigest()
        if not hmac.compare_digest(signature.encode(), expected.encode()):
            return "its signature is wrong"
        if not timestamp.isdecimal():
            return "its time is not in seconds since 1970"
        is_fresh = abs(time.time() - float(timestamp)) <= _FRESH_SECONDS
        return None if is_fresh else "its time is over five minutes off"

    def _check_token(self, token: str) -> None:
        if not hmac.compare_digest(token.encode(errors="replace"), self._token.encode()):
            raise Unverified("its verification token is wrong")


def _call(method: Callable[[Any], Any], builder: Any) -> Any:
    request = builder.build()
    try:
        answer = method(request)
    except Exception as error:
        # The SDK's errors share no root, and a proxy's page fails in its JSON parser.
        raise ChannelError(
            f"{type(error).__name__} {getattr(error, 'code', '')}".strip()
        ) from error
    if answer.success():
        return answer
    code = answer.code
    headers = {name.lower(): value for name, value in answer.raw.headers.items()}
    wait = headers.get("x-ogw-ratelimit-reset", "")
    kind = MessageGone if code in _GONE else ContentRefused if code in _REFUSED else ChannelError
    why = f"code {code}" if code else f"status {answer.raw.status_code}"
    raise kind(why, retry_after=int(wait) if wait.isdecimal() else 0)


def _content(card: Card) -> str:
    buttons = [
        _button(one.label, _STYLES[one.action], type="callback", value={"decision": one.value})
        for one in card.buttons
    ]
    buttons.append(_button(card.link_label, "default", type="open_url", default_url=card.link))
    columns = [{"tag": "column", "width": "auto", "elements": [one]} for one in buttons]
    elements = [
        {"tag": "div", "text": _plain(card.text)},
        {"tag": "hr"},
        *([{"tag": "div", "text": _plain(card.footer)}] if card.footer else []),
        {"tag": "column_set", "flex_mode": "flow", "columns": columns},
    ]
    return _json(
        {
            "schema": "2.0",
            # Everyone sees an update, and no copy goes where it would get none.
            "config": {"update_multi": True, "enable_forward": False},
            "header": {"title": _plain(card.title)},
            "body": {"elements": elements},
        }
    )


def _button(label: str, style: str, **behavior: object) -> dict[str, Any]:
    return {"tag": "button", "text": _plain(label), "type": style, "behaviors": [behavior]}


def _plain(text: str) -> dict[str, str]:
    return {"tag": "plain_text", "content": text}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
