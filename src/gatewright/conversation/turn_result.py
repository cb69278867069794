"""What a turn will return to its caller, gathered as it goes."""

from dataclasses import dataclass, field

from gatewright.store.surrogates import encodable
from gatewright.types import Ending, Refused, Request, Turn, Write


@dataclass
class TurnResult:
    conversation: str
    replies: list[str] = field(default_factory=list)
    started: list[str] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)
    pending: list[Request] = field(default_factory=list)
    ended: list[Ending] = field(default_factory=list)
    refusals: list[Refused] = field(default_factory=list)

    def include(self, earlier: Turn) -> None:
        """Report what an interrupted turn said and did as part of this one."""
        self.replies += earlier.replies
        self.started += earlier.started
        self.writes += earlier.writes
        self.pending += earlier.pending
        self.ended += earlier.ended
        self.refusals += earlier.refusals

    def build(self, waiting: Request | None) -> Turn:
        return encodable(Turn(**vars(self), waiting=waiting))
