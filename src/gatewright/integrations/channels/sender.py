"""Deliver one channel's outbox. A notice only names a conversation: its cards are drawn from the
store as it is then, so notices may come late, twice or out of order."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

from gatewright.conversation.aftermath import Aftermath, aftermath
from gatewright.conversation.assistant import Assistant
from gatewright.conversation.frontend import FrontEnd
from gatewright.conversation.outbox import cards_changed, retry_pause
from gatewright.errors import Busy
from gatewright.integrations.channels.cards import Card, card_for, digest_of, without_text
from gatewright.integrations.channels.channel import (
    Channel,
    ChannelError,
    Click,
    ContentRefused,
    MessageGone,
)
from gatewright.language.text import Wording
from gatewright.store.cards import PostedCard
from gatewright.store.records import Notice
from gatewright.types import STAFF_KINDS, Request

log = logging.getLogger("gatewright")
R = TypeVar("R")

REPLY = "click.answered"
_LEASE = timedelta(seconds=30)


class CardSender:
    """Its methods block. Any number of workers may send for one channel."""

    def __init__(self, assistant: Assistant, channel: Channel) -> None:
        self._tables, self._front, self._channel = assistant.workflows, FrontEnd(assistant), channel
        self.wording = Wording(channel.language or self._front.language or "en", self._front.texts)
        self._not_before: datetime | None = None
        self._fault: str | None = None

    def subscribe(self) -> None:
        """Requests that are open already get their cards too."""
        front, name = self._front, self._channel.name
        front.subscription(name).subscribe("cards")
        if waiting := front.cards(name).conversations_without():
            front.subscription(name).add_notices([cards_changed(c, front.clock()) for c in waiting])

    def send_next(self) -> bool:
        """False if nothing is due, or the platform fails."""
        front, name = self._front, self._channel.name
        if self._not_before and front.clock() < self._not_before:
            return False
        queue = front.subscription(name)
        if not (claimed := queue.claim_notices(front.clock(), _LEASE, 1)):
            return False
        notice = claimed[0]
        try:
            self._send(notice)
        except Busy:
            # Another worker is drawing these cards, perhaps from an older state.
            queue.delay_notice(notice.id, front.clock() + timedelta(seconds=1))
            return True
        except ChannelError as error:
            if str(error) != self._fault:
                log.warning("%s fails (%s). Cards wait for it.", name.title(), error)
            self._fault = str(error)
            self._not_before = front.clock() + timedelta(seconds=error.retry_after)
            queue.delay_notice(notice.id, front.clock() + retry_pause(notice))
            return False
        self._fault = None
        queue.finish_notice(notice.id)
        return True

    def _send(self, notice: Notice) -> None:
        if notice.type == REPLY:
            with suppress(MessageGone):
                self._channel.tell(Click(**notice.data["click"]), notice.data["words"], notice.id)
            return
        front, conversation = self._front, notice.conversation
        with front.lock_cards(self._channel.name, conversation):
            posted = front.cards(self._channel.name).of(conversation)
            steps: list[Callable[[], None]] = []
            for request in front.records.requests(
                kinds=STAFF_KINDS, status=None, conversation=conversation
            ):
                own = [one for one in posted if one.request == request.id]
                if own or request.status == "open":
                    steps += self._steps(request, own)
            _try_each(steps)

    def _steps(self, request: Request, posted: list[PostedCard]) -> list[Callable[[], None]]:
        card, has_one = self._card(request), {one.chat for one in posted}
        chats = self._channel.chats_for(request) if request.status == "open" else []
        return [
            *(partial(self._update, request, x, card) for x in posted if x.digest != card.digest),
            *(partial(self._post, request, chat, card) for chat in chats if chat not in has_one),
        ]

    def _card(self, request: Request) -> Card:
        table, outcome = self._tables.get(request.workflow or ""), Aftermath()
        if request.status in ("approved", "amended", "resolved"):
            outcome = aftermath(request, self._front.records.events(request.conversation), table)
        if request.role != self._front.staff_role:
            # As in the console, other roles don't read a conversation once they have decided.
            outcome.told = []
        link = self._channel.link_to(request)
        card = card_for(request, outcome, table.title if table else None, link, self.wording)
        is_shown = card.text.strip() and self._channel.fits(card.text)
        return card if is_shown else without_text(card, self.wording)

    def _post(self, request: Request, chat: str, card: Card, replaces: str = "") -> None:
        # With the digest, or a repeat could be answered with a message that shows an older state.
        key = digest_of(f"{request.id} {chat} {replaces} {card.digest}")
        message = self._show(lambda shown: self._channel.post(chat, shown, key), card)
        posted = PostedCard(request.conversation, message, request.id, chat, card.digest)
        self._front.cards(self._channel.name).keep(posted)

    def _update(self, request: Request, posted: PostedCard, card: Card) -> None:
        cards = self._front.cards(self._channel.name)
        # If the answer is lost, what the message shows is not known.
        cards.keep(replace(posted, digest=""))
        try:
            self._show(partial(self._channel.update, posted.message), card)
        except MessageGone:
            if posted.chat in self._channel.chats_for(request):
                self._post(request, posted.chat, card, replaces=posted.message)
            cards.forget(posted)
        else:
            cards.keep(replace(posted, digest=card.digest))

    def _show(self, send: Callable[[Card], R], card: Card) -> R:
        try:
            return send(card)
        except ContentRefused as refusal:
            log.warning("A card was refused (%s), and only links to the console.", refusal)
            return send(replace(without_text(card, self.wording), details=""))


def _try_each(steps: list[Callable[[], None]]) -> None:
    """A chat that refuses its card must not keep another from getting its own."""
    failure = None
    for step in steps:
        try:
            step()
        except ChannelError as error:
            if error.retry_after:
                raise
            failure = error
    if failure:
        raise failure
