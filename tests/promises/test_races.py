import pytest

from tests.promises import races

TRIALS = 6


def test_eight_processes_deciding_one_request_write_once(db, tmp_path):
    assert races.one_request_decided_by_all(db, tmp_path, TRIALS) == [1] * TRIALS


def test_approve_racing_reject_has_one_winner(db, tmp_path):
    outcomes = races.approve_against_reject(db, tmp_path, TRIALS)
    assert set(outcomes) <= {(1, "approved", 1), (1, "rejected", 0)}


def test_conversations_paying_one_bill_pay_once(db, tmp_path):
    assert races.conversations_paying_one_bill(db, tmp_path, TRIALS) == [1] * TRIALS


@pytest.mark.parametrize("busy_timeout", [0.01, 120])
def test_each_of_eighty_messages_is_applied_or_refused_as_busy(db, tmp_path, busy_timeout):
    told, kept = races.eighty_messages_at_once(db, tmp_path, busy_timeout)
    assert len(told) == 80
    assert set(told.values()) <= ({"applied"} if busy_timeout > 1 else {"applied", "busy"})
    assert sorted(kept) == sorted(text for text, answer in told.items() if answer == "applied")
