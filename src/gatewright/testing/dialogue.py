"""Conversation tests that read like the conversation."""

from collections.abc import Callable, Mapping, Sequence
from secrets import token_hex
from typing import Any, Self

from gatewright.conversation.assistant import Assistant
from gatewright.events import WaitEnded, WaitStarted, of_kind
from gatewright.types import Request, Turn, Write


class Dialogue:
    """One user's conversation. Each method returns it, and a failed check shows the transcript.

    `turn` is the latest turn, and `writes` holds every write so far.
    """

    def __init__(self, assistant: Assistant, user: str = "demo", *, roles: Sequence[str] = ()):
        self.assistant, self.user, self.roles = assistant, user, roles
        self.conversation = f"test-{token_hex(4)}"
        self.turn = Turn(conversation=self.conversation)
        self.writes: list[Write] = []

    def says(self, text: str, **options: Any) -> Self:
        """`options` are those of `Assistant.send`."""
        options = self._from_user() | options
        return self._take(lambda: self.assistant.send(self.conversation, text, **options))

    def starts(self, workflow: str, /, **slots: object) -> Self:
        options = self._from_user()
        return self._take(
            lambda: self.assistant.start(self.conversation, workflow, slots, **options)
        )

    def fills(self, /, **slots: object) -> Self:
        options = {"user": self.user, "message_id": token_hex(8)}
        return self._take(lambda: self.assistant.fill(self.conversation, slots, **options))

    def confirms(self) -> Self:
        return self._decide(self._confirmation(), True, self.user)

    def declines(self) -> Self:
        return self._decide(self._confirmation(), False, self.user)

    def is_approved(self, *, by: str | None = None) -> Self:
        """By default "staff" approves, or "staff2" and so on where it takes another person."""
        request = self._approval()
        if by is None:
            taken = {*request.barred, *(vote.actor for vote in request.votes)}
            names = ("staff", *(f"staff{number}" for number in range(2, len(taken) + 2)))
            by = next(name for name in names if name not in taken)
        return self._decide(request, True, by)

    def is_amended(self, changes: Mapping[str, Any], *, by: str = "staff") -> Self:
        """Someone with the role offers other values, which the user is then asked to confirm."""
        request = self._approval()
        return self._take(
            lambda: self.assistant.decide(
                request.id, approve=True, actor=by, roles=request.roles, amend=changes
            )
        )

    def is_rejected(self, reason: str | None = None, *, by: str = "staff") -> Self:
        return self._decide(self._approval(), False, by, reason)

    def is_resolved(self, *, happened: bool, by: str = "staff", **options: Any) -> Self:
        """Staff settle the oldest unknown outcome. `options` are those of `Assistant.resolve`."""
        found = self.assistant.pending(kind="unknown_outcome", conversation=self.conversation)
        if not found:
            raise self._failure("No outcome is unknown.")
        options |= {"happened": happened, "actor": by, "roles": [found[0].role]}
        return self._take(lambda: self.assistant.resolve(found[0].id, **options))

    def receives(self, name: str, data: object, *, key: str | None = None) -> Self:
        """An event comes from outside, by default with the key that the run is waiting for."""
        about, event_id = key or self._awaited_key(name), token_hex(8)
        seen = len(self.assistant.messages(self.conversation))

        def send() -> Turn:
            for turn in self.assistant.signal(name, about, data, event_id=event_id):
                if turn.conversation == self.conversation:
                    return turn
            # No run took it, or one did in a recovery.
            return Turn(
                conversation=self.conversation,
                replies=[line.text for line in self.assistant.messages(self.conversation)[seen:]],
                waiting=self.assistant.waiting(self.conversation),
            )

        return self._take(send)

    def sees(self, *fragments: str) -> Self:
        """Check that the latest turn's replies hold each fragment."""
        replies = "\n".join(self.turn.replies)
        if missing := [fragment for fragment in fragments if fragment not in replies]:
            raise self._failure(f"The last turn does not say {missing}.")
        return self

    def is_asked(self, slot: str) -> Self:
        if self.turn.waiting is None or self.turn.waiting.slot != slot:
            raise self._failure(f"The user is not being asked for {slot}.")
        return self

    def _take(self, call: Callable[[], Turn]) -> Self:
        self.turn = call()
        self.writes += self.turn.writes
        return self

    def _from_user(self) -> dict[str, Any]:
        return {"user": self.user, "roles": self.roles, "message_id": token_hex(8)}

    def _decide(self, request: Request, yes: bool, by: str, reason: str | None = None) -> Self:
        roles = [request.role] if request.role else []
        return self._take(
            lambda: self.assistant.decide(
                request.id, approve=yes, actor=by, roles=roles, reason=reason
            )
        )

    def _confirmation(self) -> Request:
        front = self.turn.waiting
        if front and front.workflow is None:
            # "What would you like to change?" leaves its card open, with its buttons.
            cards = self.assistant.pending(kind="confirmation", conversation=self.conversation)
            front = cards[0] if len(cards) == 1 else None
        if front is None or front.kind != "confirmation":
            raise self._failure("No confirmation is in front of the user.")
        return front

    def _approval(self) -> Request:
        for request in self.assistant.pending(kind="approval", conversation=self.conversation):
            return request
        raise self._failure("No approval is waiting.")

    def _awaited_key(self, name: str) -> str:
        history = self.assistant.history(self.conversation)
        ended = {(wait.run, wait.node) for wait in of_kind(WaitEnded, history)}
        for wait in of_kind(WaitStarted, history):
            if wait.name == name and (wait.run, wait.node) not in ended:
                return wait.key
        raise self._failure(f"No run is waiting for {name}.")

    def _failure(self, problem: str) -> AssertionError:
        lines = [f"{line.role}: {line.text}" for line in self.assistant.messages(self.conversation)]
        return AssertionError("\n".join([problem, "", *lines]))
