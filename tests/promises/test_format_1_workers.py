"""A worker of the last release goes on writing after a newer one has migrated the tables."""

import pytest

from gatewright.conversation.frontend import FrontEnd
from gatewright.store.inbox import InboxQuery
from gatewright.types import STAFF_KINDS
from tests.promises.pauses import paying, restore
from tests.support.bank import dispute_flow
from tests.support.desk import Desk


@pytest.fixture
def migrated(db):
    restore("format-1", db)
    desk = Desk(db)
    desk.deploy(paying(idempotent=True, times_out=False), dispute_flow())
    desk.wait(hours=1)
    yield desk
    desk.assistant.close()


def as_the_old_worker(desk, *statements):
    for sql in statements:
        desk.assistant._services.store._backend.write(sql, [])


def stuck(desk):
    return [run.conversation for run in FrontEnd(desk.assistant).held_runs(status="stuck")]


def test_its_requests_are_counted_searched_and_sorted_like_any_other(migrated):
    as_the_old_worker(
        migrated,
        "UPDATE gatewright_requests SET search = NULL, expires_at = NULL",
        "DELETE FROM gatewright_runs",
    )
    migrated.assistant.recover()
    inbox = FrontEnd(migrated.assistant).records.inbox

    def listed(**options):
        page = inbox.page(InboxQuery(STAFF_KINDS, ["supervisor"], **options), 10, None)
        return [request.kind for request in page]

    assert inbox.count(InboxQuery(STAFF_KINDS, ["supervisor"]), 10) == 3
    assert listed(search="800.10") == ["approval"]
    assert listed(sort="expiring") == ["approval", "handover", "unknown_outcome"]
    assert stuck(migrated) == ["unknown_outcome"]


def test_a_write_that_it_settles_is_no_longer_listed_as_stuck(migrated):
    migrated.assistant.recover()
    assert stuck(migrated) == ["unknown_outcome"]
    as_the_old_worker(migrated, "UPDATE gatewright_journal SET status = 'done'")
    migrated.assistant.recover()
    assert stuck(migrated) == []


def test_a_conversation_that_it_erases_leaves_the_list_of_held_runs(migrated):
    as_the_old_worker(migrated, "DELETE FROM gatewright_conversations WHERE id = 'running'")
    assert stuck(migrated) == ["unknown_outcome"]
