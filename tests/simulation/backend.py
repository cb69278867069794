"""A payment system that fails on demand and forgets keys. It is the record of what happened."""

from dataclasses import dataclass, field
from datetime import timedelta
from decimal import Decimal

from gatewright import Refusal

KEY_MEMORY = timedelta(hours=24)
FATES = ("lost", "unanswered", "late", "dies_before", "dies_after", "rate_limited", "refused")


def receipt_for(ref):
    return f"receipt-{ref}"


class Died(BaseException):
    """The worker's process is gone. Nothing catches this on the way up."""


@dataclass
class Bill:
    amount: Decimal
    method: str = "Card"
    zone: str = "Asia/Shanghai"


@dataclass(frozen=True)
class Effect:
    key: str
    user: str
    operation: str
    terms: dict
    definition: object
    """What the worker that sent it was running."""


@dataclass
class Backend:
    now: object
    on_send: object
    on_effect: object
    bills: dict = field(
        default_factory=lambda: {"B1": Bill(Decimal(80)), "B2": Bill(Decimal("800.10"))}
    )
    drafts: list = field(default_factory=list)
    """The terms of each payload as it was made, before Gatewright stored it."""
    fates: list = field(default_factory=list)
    failing_reads: int = 0
    effects: list = field(default_factory=list)
    in_flight: list = field(default_factory=list)
    keys: dict = field(default_factory=dict)

    def bill(self, id):
        if self.failing_reads:
            self.failing_reads -= 1
            raise ConnectionError
        return self.bills[id]

    def send(self, effect):
        self.on_send(effect)
        fate = self.fates.pop(0) if self.fates else None
        if fate == "rate_limited" or (fate == "refused" and not self._knows(effect)):
            return Refusal(fate, "The bank said no.")
        if fate == "late":
            self.in_flight.append(effect)
        elif fate not in ("lost", "dies_before"):
            self._apply(effect)
        if fate in ("dies_before", "dies_after"):
            raise Died
        if fate in ("lost", "unanswered", "late"):
            raise TimeoutError
        return receipt_for(effect.terms["ref"])

    def deliver_late_calls(self):
        while self.in_flight:
            self._apply(self.in_flight.pop(0))

    def did(self, key):
        return any(effect.key == key for effect in self.effects)

    def _knows(self, effect):
        seen = self.keys.get(effect.key)
        return effect.definition.idempotent and seen is not None and self.now() - seen < KEY_MEMORY

    def _apply(self, effect):
        if self._knows(effect):
            return
        if effect.definition.idempotent:
            self.keys[effect.key] = self.now()
        self.effects.append(effect)
        self.on_effect(effect)
