"""Deliver the outbox to a webhook, signed as Standard Webhooks describes. At least once."""

import asyncio
import base64
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from typing import Any

import httpx2
from pydantic_core import to_json
from standardwebhooks import Webhook

from gatewright.conversation.frontend import FrontEnd, Notices
from gatewright.conversation.outbox import MESSAGES, retry_pause
from gatewright.errors import ConfigurationError
from gatewright.store.records import Notice

log = logging.getLogger("gatewright")

MIN_KEY_BYTES = 24
TIMEOUT_SECONDS = 10.0
# Longer than an attempt can take. A dead worker's notices are free again after it.
_LEASE = timedelta(seconds=30)
_AT_ONCE = 8


class WebhookSender:
    def __init__(self, url: str, secret: str | None, *, messages: bool) -> None:
        self._url, self._signer = _checked_url(url), Webhook(_key_of(secret or ""))
        self._tls = httpx2.create_ssl_context()
        self._takes_messages, self._is_failing = messages, False

    def subscribe(self, front: FrontEnd) -> None:
        if self._takes_messages:
            front.subscription(MESSAGES).subscribe("messages")

    def queues(self, front: FrontEnd) -> list[Notices]:
        messages = [front.subscription(MESSAGES)] if self._takes_messages else []
        return [*messages, front.notices]

    async def deliver(self, front: FrontEnd, read: Callable[..., Awaitable[Any]]) -> None:
        """Send what is due, until nothing is or a whole batch fails. `read` runs a query."""
        queues = await read(self.queues, front)
        await asyncio.gather(*(self._drain(front, queue, read) for queue in queues))

    async def _drain(
        self, front: FrontEnd, queue: Notices, read: Callable[..., Awaitable[Any]]
    ) -> None:
        def claim() -> list[Notice]:
            return queue.claim_notices(front.clock(), _LEASE, _AT_ONCE)

        def settle(notices: list[Notice], taken: list[bool]) -> None:
            for notice, was_taken in zip(notices, taken, strict=True):
                if was_taken:
                    queue.finish_notice(notice.id)
                else:
                    queue.delay_notice(notice.id, front.clock() + retry_pause(notice))

        if not (notices := await read(claim)):
            return
        async with httpx2.AsyncClient(verify=self._tls, timeout=None) as client:
            while notices:
                taken = await asyncio.gather(*(self._post(client, each) for each in notices))
                await read(settle, notices, taken)
                notices = await read(claim) if any(taken) else []

    async def _post(self, client: httpx2.AsyncClient, notice: Notice) -> bool:
        data = {"conversation": notice.conversation, **notice.data}
        body = to_json({"type": notice.type, "timestamp": notice.at, "data": data}).decode()
        now = datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "webhook-id": notice.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(notice.id, now, body),
        }
        try:
            # Streamed, so that the answer's body is never read, however long it is.
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                client.stream("POST", self._url, content=body, headers=headers) as answer,
            ):
                fault = None if answer.is_success else f"status {answer.status_code}"
        except (httpx2.HTTPError, TimeoutError) as error:
            fault = type(error).__name__
        if fault and not self._is_failing:
            # Not the whole URL, which may hold a key.
            log.warning("The webhook at %s fails (%s). Events wait for it.", self._url.host, fault)
        self._is_failing = fault is not None
        return fault is None


def _checked_url(url: str) -> httpx2.URL:
    refusal = ConfigurationError("The webhook's URL must be like https://HOST/PATH.")
    try:
        parsed = httpx2.URL(url.strip())
    except httpx2.InvalidURL as error:
        raise refusal from error
    if parsed.scheme not in ("http", "https") or not parsed.host or (parsed.port or 0) > 65535:
        raise refusal
    return parsed


def _key_of(secret: str) -> bytes:
    encoded = secret.strip().removeprefix("whsec_").rstrip("=")
    try:
        key = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
    except ValueError:
        key = b""
    if len(key) < MIN_KEY_BYTES:
        raise ConfigurationError(
            f"A webhook needs a secret of at least {MIN_KEY_BYTES} bytes, in base64. Make one with "
            '`echo "whsec_$(openssl rand -base64 32)"`, and set GATEWRIGHT_WEBHOOK_SECRET '
            "or pass webhook_secret."
        )
    return key
