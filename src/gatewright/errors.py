"""Every exception that Gatewright raises on purpose. `code` is stable, and is what HTTP reports."""

from collections.abc import Iterable
from dataclasses import dataclass

__all__ = [
    "Busy",
    "ConfigurationError",
    "Conflict",
    "DefinitionError",
    "Fault",
    "GatewrightError",
    "InvalidInput",
    "ModelError",
    "NotAllowed",
    "NotFound",
    "RequestClosed",
    "StoreError",
]


class GatewrightError(Exception):
    """The root of every refused call."""

    code = "error"


@dataclass(frozen=True)
class Fault:
    """One broken rule of one workflow, with the path that breaks it and the repair."""

    workflow: str
    rule: str
    problem: str
    repair: str
    path: tuple[str, ...] = ()

    def __str__(self) -> str:
        path = f" ({' -> '.join(self.path)})" if self.path else ""
        return f"{self.workflow}: {self.problem}{path}. {self.repair}"


class DefinitionError(GatewrightError):
    """Workflows failed their proofs. `faults` holds all of them."""

    code = "invalid_definition"

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class ConfigurationError(GatewrightError):
    """The project or a setting is wrong."""

    code = "misconfigured"


class InvalidInput(GatewrightError):
    """An argument is malformed, or past a stated limit."""

    code = "invalid_input"


class NotFound(GatewrightError):
    """No such conversation, request or workflow."""

    code = "not_found"


class NotAllowed(GatewrightError):
    """This person may not do this."""

    code = "not_allowed"


class Conflict(GatewrightError):
    """The call contradicts what is stored, as a reused message id does."""

    code = "conflict"


class RequestClosed(Conflict):
    """The request was decided, voided or withdrawn already, or has expired."""

    code = "request_closed"


class Busy(GatewrightError):
    """Another turn holds the conversation or the resource. Repeat the call."""

    code = "busy"


class StoreError(GatewrightError):
    """The database cannot be opened, read or written."""

    code = "store_unavailable"


class ModelError(GatewrightError):
    """The provider refused the key or the model's name, which no retry can mend."""

    code = "model_error"
