"""Which chat messages show which staff requests, so that any worker can keep them up to date."""

from dataclasses import astuple, dataclass

from gatewright.store.backend import Backend

_INSERT = """
    INSERT INTO gatewright_cards (channel, conversation, message, request, chat, digest)
    VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (conversation, channel, message)
"""


@dataclass(frozen=True)
class PostedCard:
    conversation: str
    message: str
    request: str
    chat: str
    digest: str = ""
    """Of what the message shows now, if that is known."""


class PostedCards:
    def __init__(self, backend: Backend, channel: str) -> None:
        self._backend, self._channel = backend, channel

    def of(self, conversation: str) -> list[PostedCard]:
        found = self._backend.read(
            "SELECT conversation, message, request, chat, digest FROM gatewright_cards"
            " WHERE conversation = ? AND channel = ?",
            [conversation, self._channel],
        )
        return [PostedCard(*row) for row in found]

    def keep(self, card: PostedCard) -> None:
        sql = f"{_INSERT} DO UPDATE SET chat = excluded.chat, digest = excluded.digest"
        self._backend.write(sql, [self._channel, *astuple(card)])

    def keep_if_new(self, card: PostedCard) -> None:
        self._backend.write(f"{_INSERT} DO NOTHING", [self._channel, *astuple(card)])

    def forget(self, card: PostedCard) -> None:
        sql = "DELETE FROM gatewright_cards WHERE conversation = ? AND channel = ? AND message = ?"
        self._backend.write(sql, [card.conversation, self._channel, card.message])

    def conversations_without(self) -> list[str]:
        """Those with an open staff request that has no card, the longest waiting first."""
        found = self._backend.read(
            "SELECT c.id FROM gatewright_requests r CROSS JOIN gatewright_conversations c"
            " WHERE c.number = r.conversation AND r.status = 'open' AND r.role IS NOT NULL"
            " AND NOT EXISTS (SELECT 1 FROM gatewright_cards k"
            " WHERE k.conversation = c.id AND k.channel = ? AND k.request = r.id)"
            " ORDER BY r.created_at",
            [self._channel],
        )
        return [*dict.fromkeys(id for (id,) in found)]
