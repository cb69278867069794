"""Which workflows are suspended, who said so, and which conversations wait for them."""

from datetime import datetime

from gatewright.store.backend import Backend
from gatewright.store.rows import Row, micros, moment
from gatewright.types import Suspension

_SELECT = "SELECT workflow, actor, at, reason, resumed_by, resumed_at FROM gatewright_suspensions"
_IN_FORCE = f"{_SELECT} WHERE workflow = ? AND resumed_at IS NULL"


class Suspensions:
    """A row is kept after its workflow is resumed, as the record of who stopped what."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def of(self, workflow: str) -> Suspension | None:
        return next(map(_to_suspension, self._backend.read(_IN_FORCE, [workflow])), None)

    def listed(self, *, ended: bool) -> list[Suspension]:
        where = "" if ended else " WHERE resumed_at IS NULL"
        return [*map(_to_suspension, self._backend.read(f"{_SELECT}{where} ORDER BY number"))]

    def begin(self, workflow: str, actor: str, now: datetime, reason: str | None) -> Suspension:
        """The one in force, which is an earlier one if there is such."""
        with self._backend.transaction() as connection:
            # The update changes nothing. It makes the statement return the row that was there.
            (row,) = connection.run(
                "INSERT INTO gatewright_suspensions (workflow, actor, at, reason)"
                " VALUES (?, ?, ?, ?) ON CONFLICT (workflow) WHERE resumed_at IS NULL"
                " DO UPDATE SET workflow = excluded.workflow"
                " RETURNING workflow, actor, at, reason, resumed_by, resumed_at",
                [workflow, actor, micros(now), reason and self._backend.storable(reason)],
            )
        return _to_suspension(row)

    def end(self, workflow: str, actor: str, now: datetime) -> None:
        with self._backend.transaction() as connection:
            connection.run(
                "UPDATE gatewright_suspensions SET resumed_by = ?, resumed_at = ?"
                " WHERE workflow = ? AND resumed_at IS NULL",
                [actor, micros(now), workflow],
            )

    def released(self) -> list[str]:
        """Conversations with a run that stopped for a suspension which has ended.

        Worked out from both tables, so that a run which stops just as it ends is not missed.
        """
        found = self._backend.read(
            "SELECT DISTINCT conversation FROM gatewright_runs"
            " WHERE status = 'suspended' AND workflow NOT IN"
            " (SELECT workflow FROM gatewright_suspensions WHERE resumed_at IS NULL)"
        )
        return [id for (id,) in found]


def _to_suspension(row: Row) -> Suspension:
    workflow, actor, at, reason, resumed_by, resumed_at = row
    return Suspension(
        workflow=workflow,
        suspended_by=actor,
        suspended_at=moment(at),
        reason=reason,
        resumed_by=resumed_by,
        resumed_at=None if resumed_at is None else moment(resumed_at),
    )
