"""A share of the whole-system simulation. `benchmarks/simulation.py` runs far more seeds."""

from collections import Counter
from functools import partial

import pytest

from tests.simulation.databases import postgres_database, sqlite_file
from tests.simulation.reverts import REVERTS, reverted
from tests.simulation.runner import check, history_of, play, shrink

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("first", range(0, 45, 15))
def test_no_history_breaks_a_promise_on_sqlite(first):
    seen = sum((check(seed, sqlite_file) for seed in range(first, first + 15)), Counter())
    assert seen["write_finished"] >= 15 and seen["request_closed"] >= 60


def test_no_history_breaks_a_promise_on_postgresql(postgres):
    databases = partial(postgres_database, postgres)
    seen = sum((check(seed, databases) for seed in range(100, 110)), Counter())
    assert seen["write_finished"] >= 10


# A change to how histories are made needs new seeds: `benchmarks/simulation.py --revert NAME`.
SEEDS = {
    "a yes covers union members": 40,
    "a yes covers computed fields": 32,
    "a yes covers zones": 110,
    "a yes names its operation": 18,
    "a value comes back whole": 0,
    "a resend goes by its recorded idempotency": 446,
    "a resend has its recorded payload": 196,
    "keys are forgotten": 216,
    "a refused resend proves nothing": 17,
    "an open approval outlives a deploy": 117,
    "a typed yes needs a card that was seen": 0,
    "a retried yes keeps its first arrival": 157,
    "a wait lasts until its timeout": 28,
    "a waiting user is reminded": 28,
    "an event ends its wait": 28,
    "a covered write keeps to its rule": 10,
    "a refused block is undone": 26,
    "an approval takes its count of people": 9,
    "a distinct approval takes another person": 370,
    "a counter-offer goes back to the user": 40,
    "an escalation waits for its time": 32,
    "a suspension stops writes": 1,
    "a kept read is not repeated": 41,
    "a run that owes is left with staff": 7,
    "a run that staff end sends no more": 10,
}


@pytest.mark.parametrize("safeguard", REVERTS)
def test_the_simulation_fails_without_each_safeguard(safeguard):
    history = history_of(SEEDS[safeguard])
    assert play(*history, sqlite_file).violation is None
    with reverted(safeguard):
        assert play(*history, sqlite_file).violation


def test_a_failing_history_shrinks_to_the_steps_that_matter():
    definition, steps = history_of(SEEDS["a value comes back whole"])
    with reverted("a value comes back whole"):
        shortest = shrink(definition, steps, sqlite_file)
        assert len(shortest) == 1 and play(definition, shortest, sqlite_file).violation
