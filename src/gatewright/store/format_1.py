"""Bring up to date what a worker of format 1 writes after the tables have been migrated.

One that was running at the time goes on, and knows nothing of the new columns and tables.
"""

from gatewright.store import rows
from gatewright.store.backend import Backend
from gatewright.store.schema import UNSEARCHABLE

_BATCH = 500
# Only the writes of format 1 are listed with no run.
_SETTLED = """
    status = 'stuck' AND run IS NULL AND (SELECT j.status FROM gatewright_journal j
    WHERE j.key = gatewright_runs.id) NOT IN ('running', 'unknown')
"""
_REQUESTS = f"""
    SELECT {rows.REQUEST}
    FROM (SELECT * FROM gatewright_requests WHERE {UNSEARCHABLE} LIMIT {_BATCH}) r
    CROSS JOIN gatewright_conversations c WHERE c.number = r.conversation
"""
_FILL = "UPDATE gatewright_requests SET search = ?, expires_at = ? WHERE id = ? AND search IS NULL"
_LIST_AS_STUCK = """
    INSERT INTO gatewright_runs (conversation, id, workflow, node, status, since, fresh)
    SELECT conversation, key, workflow, node, 'stuck', at, 0 FROM gatewright_journal
    WHERE conversation = ? AND node = ? AND status = 'unknown'
    ON CONFLICT (conversation, id) DO NOTHING
"""


def catch_up(backend: Backend) -> None:
    """With no such worker, this is one statement that finds nothing."""
    ((unsearchable, settled),) = backend.read(
        f"SELECT (SELECT min(number) FROM gatewright_requests WHERE {UNSEARCHABLE}),"
        f" (SELECT count(*) FROM gatewright_runs WHERE {_SETTLED})"
    )
    while unsearchable and (found := backend.read(_REQUESTS)):
        with backend.transaction() as connection:
            for request in map(rows.to_request, found):
                expiry = request.expires_at and rows.micros(request.expires_at)
                connection.run(_FILL, [rows.search_text(request), expiry, request.id])
                if request.kind == "unknown_outcome":
                    connection.run(_LIST_AS_STUCK, [request.conversation, request.node])
    if settled:
        backend.write(f"DELETE FROM gatewright_runs WHERE {_SETTLED}", [])
