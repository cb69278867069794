"""What a turn will return to its caller, gathered as it goes."""

from dataclasses import dataclass, field

from gatewright.store.surrogates import encodable
from gatewright.types import Request, Turn, Write


@dataclass
class TurnResult:
    conversation: str
    replies: list[str] = field(default_factory=list)
    started: list[str] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)
    pending: list[Request] = field(default_factory=list)

    def include(self, earlier: Turn) -> None:
        """Report what an interrupted turn said and did as part of this one."""
        self.replies += earlier.replies
        self.started += earlier.started
        self.writes += earlier.writes
        self.pending += earlier.pending

    def build(self, waiting: Request | None) -> Turn:
        return encodable(Turn(**vars(self), waiting=waiting))
