"""The lock that a turn holds on a resource, from the recheck until the outcome is saved."""

from contextlib import ExitStack

from gatewright.store import Store


class ResourceLocks:
    def __init__(self, store: Store, timeout: float) -> None:
        self._store, self._timeout = store, timeout
        self._held = ExitStack()

    def claim(self, resource: str) -> bool:
        """False if an earlier write to it is still in doubt."""
        # One resource at a time, so that two turns can never wait for each other.
        self.release()
        self._held.enter_context(self._store.lock(f"resource:{resource}", self._timeout))
        return self._store.blocker(resource) is None

    def release(self) -> None:
        self._held.close()
