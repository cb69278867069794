"""What must hold for a run that waits for its parcel, by the world's clock and not a worker's."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from tests.simulation.definitions import LAPSED, REMIND_AFTER, REMINDER, TIMEOUT

SLACK = timedelta(seconds=15)
"""More than two workers' clocks can differ by."""


@dataclass
class Wait:
    run: str
    since: datetime
    is_reminded: bool = False
    has_lapsed: bool = False
    is_over: bool = False


class WaitOracle:
    def __init__(self, now):
        self.now = now
        self.waits, self.parcels = {}, {}
        """Both by the wait's key. A parcel's entry is when it was first reported."""

    def parcel_reported(self, key):
        self.parcels.setdefault(key, self.now())

    def note(self, event):
        data = event.data
        if event.kind == "wait_started":
            self.waits[data["key"]] = Wait(data["run"], self.now())
        elif event.kind in ("wait_ended", "run_ended"):
            for wait in self.waits.values():
                wait.is_over |= wait.run == data["run"]
        elif event.kind == "message":
            for key, wait in self.waits.items():
                if data["text"] == REMINDER.format(key):
                    self._check_reminder(key, wait)
                elif data["text"] == LAPSED.format(key):
                    self._check_lapse(key, wait)

    def has_lapsed(self, key):
        return key in self.waits and self.waits[key].has_lapsed

    def check_payment(self, key):
        assert key in self.parcels, f"Paid before the parcel came: {key}"
        # A parcel that came early is paid in the call that begins the wait.
        if wait := self.waits.get(key):
            assert self.parcels[key] < wait.since + TIMEOUT + SLACK, f"{key} came too late"
            assert not wait.has_lapsed, f"{key} was paid after it had lapsed"

    def check_none_is_overdue(self):
        """After a recovery that nothing disturbed."""
        for key, wait in self.waits.items():
            age = self.now() - wait.since - SLACK
            if not wait.is_over:
                assert key not in self.parcels, f"The parcel of {key} moved nothing"
                assert age < TIMEOUT, f"{key} still waits after {age}"
                assert wait.is_reminded or age < REMIND_AFTER, f"No reminder of {key} in {age}"

    def _check_reminder(self, key, wait):
        assert not wait.is_reminded, f"A second reminder of {key}"
        assert self.now() > wait.since + REMIND_AFTER - SLACK, f"An early reminder of {key}"
        wait.is_reminded = True

    def _check_lapse(self, key, wait):
        deadline = wait.since + TIMEOUT - SLACK
        assert self.now() > deadline, f"{key} lapsed early"
        assert self.parcels.get(key, deadline) >= deadline, f"{key} lapsed, though it came in time"
        wait.has_lapsed = True
