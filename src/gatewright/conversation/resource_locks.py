"""The locks that a turn holds on resources, from the recheck until the outcome is saved."""

from collections.abc import Sequence
from contextlib import ExitStack

from gatewright.store import Store


class ResourceLocks:
    def __init__(self, store: Store, timeout: float) -> None:
        self._store, self._timeout = store, timeout
        self._held = ExitStack()

    def claim(self, resources: Sequence[str]) -> bool:
        """False if an earlier write to one of them is still in doubt."""
        # From none, and in one order, so that two turns can never wait for each other.
        self.release()
        for resource in sorted(set(resources)):
            self._held.enter_context(self._store.lock(f"resource:{resource}", self._timeout))
        return all(self._store.blocker(resource) is None for resource in resources)

    def release(self) -> None:
        self._held.close()
