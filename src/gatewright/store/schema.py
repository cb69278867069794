"""The tables, as migrations that both databases run. A released migration never changes."""

from gatewright.errors import StoreError

# An event's key is its conversation's number followed by its `seq`, in this many bits. The largest
# table then needs no second index, and on SQLite a conversation's events lie side by side.
SEQ_BITS = 28
NEVER = 1 << 62
"""Where a request with no expiry is sorted."""
UNSEARCHABLE = "search IS NULL AND kind IN ('approval', 'unknown_outcome', 'handover')"
"""Staff's requests as a worker of format 1 stores them."""

# `{serial}` is a key that the database counts up. Times are microseconds since 1970, in UTC.
# Turns and the journal name their conversation by its id, because they outlive its erasure.
_FIRST = """
CREATE TABLE gatewright_format (version INTEGER NOT NULL);
INSERT INTO gatewright_format VALUES (0);

CREATE TABLE gatewright_conversations (
    number {serial},
    id TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    revision BIGINT NOT NULL,
    events BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    active INTEGER NOT NULL,
    due_at BIGINT,
    state TEXT NOT NULL
);
CREATE INDEX gatewright_conversations_recent ON gatewright_conversations (updated_at, number);
CREATE INDEX gatewright_conversations_owner ON gatewright_conversations (owner, updated_at, number);
CREATE INDEX gatewright_conversations_active ON gatewright_conversations (number) WHERE active = 1;
CREATE INDEX gatewright_conversations_due ON gatewright_conversations (due_at)
    WHERE due_at IS NOT NULL;

CREATE TABLE gatewright_requests (
    number {serial},
    id TEXT NOT NULL UNIQUE,
    conversation BIGINT NOT NULL,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    role TEXT,
    created_at BIGINT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX gatewright_requests_conversation ON gatewright_requests (conversation);
CREATE INDEX gatewright_requests_age ON gatewright_requests (created_at, number);
CREATE INDEX gatewright_requests_open ON gatewright_requests (kind, created_at, number)
    WHERE status = 'open';
CREATE INDEX gatewright_requests_role ON gatewright_requests (role, kind, created_at, number)
    WHERE status = 'open' AND role IS NOT NULL;

CREATE TABLE gatewright_events (
    position {integer} PRIMARY KEY,
    at BIGINT NOT NULL,
    kind TEXT NOT NULL,
    data TEXT NOT NULL
);

CREATE TABLE gatewright_turns (
    conversation TEXT NOT NULL,
    key TEXT NOT NULL,
    digest TEXT NOT NULL,
    erased_at BIGINT,
    turn TEXT NOT NULL,
    PRIMARY KEY (conversation, key)
);

CREATE TABLE gatewright_journal (
    number {serial},
    key TEXT NOT NULL UNIQUE,
    conversation TEXT NOT NULL,
    workflow TEXT NOT NULL,
    node TEXT NOT NULL,
    resource TEXT,
    status TEXT NOT NULL,
    at BIGINT NOT NULL
);
CREATE INDEX gatewright_journal_conversation ON gatewright_journal (conversation);
CREATE UNIQUE INDEX gatewright_journal_blocker ON gatewright_journal (resource)
    WHERE status IN ('running', 'unknown');

CREATE TABLE gatewright_notices (
    number {serial},
    id TEXT NOT NULL UNIQUE,
    conversation TEXT NOT NULL,
    type TEXT NOT NULL,
    at BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    attempts INTEGER NOT NULL,
    data TEXT NOT NULL
);
CREATE INDEX gatewright_notices_age ON gatewright_notices (at, number);
CREATE INDEX gatewright_notices_conversation ON gatewright_notices (conversation)
"""

# The body of an open request ends with its expiry. It is cut out as text, because PostgreSQL's JSON
# functions refuse some strings that a body can hold.
_SECOND = """
ALTER TABLE gatewright_requests ADD COLUMN expires_at BIGINT;
UPDATE gatewright_requests SET expires_at = CAST(substr(body, length(body) - 16, 16) AS BIGINT)
    WHERE status = 'open' AND substr(body, length(body) - 29, 13) = '"expires_at":'
    AND ltrim(substr(body, length(body) - 16, 16), '0123456789') = '';

UPDATE gatewright_conversations SET due_at = updated_at
    WHERE id IN (SELECT conversation FROM gatewright_journal WHERE status = 'running');

CREATE TABLE gatewright_suspensions (
    number {serial},
    workflow TEXT NOT NULL,
    actor TEXT NOT NULL,
    at BIGINT NOT NULL,
    reason TEXT,
    resumed_by TEXT,
    resumed_at BIGINT
);
CREATE UNIQUE INDEX gatewright_suspensions_open ON gatewright_suspensions (workflow)
    WHERE resumed_at IS NULL;

ALTER TABLE gatewright_requests ADD COLUMN escalated_to TEXT;
CREATE INDEX gatewright_requests_escalated
    ON gatewright_requests (escalated_to, kind, created_at, number)
    WHERE status = 'open' AND escalated_to IS NOT NULL;

ALTER TABLE gatewright_requests ADD COLUMN search TEXT;
UPDATE gatewright_requests SET search = lower(body || ' ' || COALESCE((
    SELECT owner FROM gatewright_conversations c WHERE c.number = gatewright_requests.conversation
), '')) WHERE kind IN ('approval', 'unknown_outcome', 'handover');
CREATE INDEX gatewright_requests_unsearchable ON gatewright_requests (number) WHERE {unsearchable};
CREATE INDEX gatewright_requests_inbox ON gatewright_requests (created_at, number)
    WHERE status = 'open' AND search IS NOT NULL;
CREATE INDEX gatewright_requests_expiry
    ON gatewright_requests (COALESCE(expires_at, {never}), number)
    WHERE status = 'open' AND search IS NOT NULL;

CREATE TABLE gatewright_arrivals (
    conversation TEXT NOT NULL,
    key TEXT NOT NULL,
    card TEXT,
    at BIGINT NOT NULL,
    PRIMARY KEY (conversation, key)
);

CREATE TABLE gatewright_subscribers (name TEXT PRIMARY KEY, topic TEXT NOT NULL);
CREATE TABLE gatewright_deliveries (
    number {serial},
    subscriber TEXT NOT NULL,
    id TEXT NOT NULL,
    conversation TEXT NOT NULL,
    type TEXT NOT NULL,
    at BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    attempts INTEGER NOT NULL,
    data TEXT NOT NULL,
    UNIQUE (id, subscriber)
);
CREATE INDEX gatewright_deliveries_due ON gatewright_deliveries (subscriber, due_at, number);
CREATE INDEX gatewright_deliveries_conversation ON gatewright_deliveries (conversation);

CREATE TABLE gatewright_cards (
    conversation TEXT NOT NULL,
    channel TEXT NOT NULL,
    message TEXT NOT NULL,
    request TEXT NOT NULL,
    chat TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (conversation, channel, message)
);

CREATE TABLE gatewright_signals (
    number {serial},
    name TEXT NOT NULL,
    event_id TEXT NOT NULL,
    key TEXT,
    at BIGINT NOT NULL,
    fresh INTEGER NOT NULL,
    data TEXT,
    UNIQUE (name, event_id)
);
CREATE INDEX gatewright_signals_key ON gatewright_signals (key, name, number) WHERE key IS NOT NULL;
CREATE INDEX gatewright_signals_age ON gatewright_signals (at, number) WHERE key IS NOT NULL;
CREATE INDEX gatewright_signals_fresh ON gatewright_signals (number) WHERE fresh = 1;

CREATE TABLE gatewright_runs (
    number {serial},
    conversation TEXT NOT NULL,
    id TEXT NOT NULL,
    run TEXT,
    workflow TEXT NOT NULL,
    node TEXT NOT NULL,
    status TEXT NOT NULL,
    since BIGINT NOT NULL,
    name TEXT,
    key TEXT,
    until BIGINT,
    after_signal BIGINT,
    fresh INTEGER NOT NULL,
    UNIQUE (conversation, id)
);
CREATE INDEX gatewright_runs_age ON gatewright_runs (status, since, number);
CREATE INDEX gatewright_runs_key ON gatewright_runs (key, name, number) WHERE key IS NOT NULL;
CREATE INDEX gatewright_runs_fresh ON gatewright_runs (number) WHERE fresh = 1;
INSERT INTO gatewright_runs (conversation, id, workflow, node, status, since, fresh)
    SELECT conversation, key, workflow, node, 'stuck', at, 0 FROM gatewright_journal
    WHERE status IN ('running', 'unknown')
"""

# The inbox's search index, of every run of one to three bytes. It needs no extension or locale.
# The cost keeps the planner from calling the function on every row. A much higher one would have
# the server compile the query, which takes longer than running it.
POSTGRESQL_ONLY = {
    2: (
        """CREATE OR REPLACE FUNCTION gatewright_grams(text, shortest int, longest int)
        RETURNS bytea[] LANGUAGE sql IMMUTABLE STRICT COST 1000 AS $$
            SELECT array(SELECT substr(bytes, start, size)
            FROM convert_to($1, 'UTF8') bytes, generate_series(shortest, longest) size,
                generate_series(1, length(bytes) - size + 1) start)
        $$""",
        """CREATE INDEX gatewright_requests_search ON gatewright_requests
        USING gin (gatewright_grams(search, 1, 3)) WITH (gin_pending_list_limit = 128)
        WHERE status = 'open' AND search IS NOT NULL""",
    )
}

_MIGRATIONS = (_FIRST, _SECOND)

FORMAT = len(_MIGRATIONS)
"""The version of the storage format that this release reads and writes."""


def migration(version: int, *, serial: str, integer: str) -> list[str]:
    """The statements that lead from the format before to `version`, given a database's types."""
    script = _MIGRATIONS[version - 1].format(
        serial=serial, integer=integer, never=NEVER, unsearchable=UNSEARCHABLE
    )
    return [*script.split(";"), f"UPDATE gatewright_format SET version = {version}"]


def refuse_newer(version: int, place: str) -> None:
    if version > FORMAT:
        raise StoreError(
            f"{place} has storage format {version}, and this Gatewright reads up to {FORMAT}. "
            "Upgrade Gatewright on this machine."
        )
