"""Stand-ins for the two things that a test cannot wait for: a model, and time."""

from datetime import UTC, datetime, timedelta

from gatewright.routing.contract import Command, Routing, Situation


class ScriptedRouter:
    """Routes each message as it was taught to. `situations` keeps all that it was told."""

    def __init__(self) -> None:
        self.situations: list[Situation] = []
        self._script: dict[str, tuple[Command, ...]] = {}

    def on(self, message: str, *commands: Command) -> None:
        self._script[message] = commands

    def route(self, situation: Situation) -> Routing:
        self.situations.append(situation)
        if situation.message not in self._script:
            raise AssertionError(f"The router has no script for {situation.message!r}. Call on().")
        return Routing(self._script[situation.message])


class Clock:
    """Stands still at `now` until it is moved. Pass it as `Assistant(clock=...)`."""

    def __init__(self, now: datetime | None = None) -> None:
        self.now = now or datetime.now(UTC)

    def __call__(self) -> datetime:
        return self.now

    def advance(self, **duration: float) -> None:
        """Takes what `timedelta` takes: `clock.advance(days=8)`."""
        self.now += timedelta(**duration)
