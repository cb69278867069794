"""Make a history from a seed, play it, and cut a failing one down to the steps that matter."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from random import Random
from unittest.mock import patch

from tests.simulation.backend import FATES
from tests.simulation.definitions import random_definition
from tests.simulation.world import REMARKS, STAFF, USERS, World

STEPS = 60


@dataclass
class Outcome:
    violation: str | None = None
    seen: Counter = field(default_factory=Counter)
    """How often each kind of effect and event occurred, to show that a run was not idle."""


def history_of(seed):
    random = Random(seed)
    definition = random_definition(random)
    pick = random.choice

    def worker():
        return pick([0, 1])

    def user():
        return pick([USERS[0], *USERS])

    def bill():
        return pick(["B1", "B2"])

    def age():
        return pick([0, 0, 0, 0, 1, 2, 5])

    changes = [("amount", "80"), ("amount", "90"), ("amount", "800.10"), ("method", "Card")]
    changes += [("method", "Credit")] * 2 + [("zone", "Asia/Singapore"), ("zone", "Europe/Paris")]
    fates = [*FATES, *["refused"] * 4 * definition.block]
    votes = ["approve"] * 6 + ["reject", "amend", "amend", "as_manager"]
    progress = {
        "start": (5, lambda: (worker(), user(), bill())),
        "fill": (1 + 5 * definition.long_form, lambda: (worker(), user(), bill(), pick(USERS))),
        "say_yes": (5, lambda: (worker(), user())),
        "press": (4, lambda: (worker(), age(), random.random() < 0.9)),
        "vote": (
            5 * sum(approval.count for approval in definition.approvals) + 1,
            lambda: (worker(), age(), pick(STAFF), pick(votes)),
        ),
        "parcel_arrives": (4 * definition.waits, lambda: (worker(), age(), pick([0, 0, 5, -5]))),
        "recover": (3, lambda: (worker(),)),
        "resolve": (1, lambda: (worker(), random.random() < 0.7)),
    }
    trouble = {
        "say": lambda: (worker(), user(), pick(list(REMARKS))),
        "say_yes_that_is_overtaken": lambda: (worker(), user(), bill(), pick(["queued", "busy"])),
        "redeliver": lambda: (worker(), age()),
        "deploy": lambda: (pick([(0,), (1,), (0, 1)]), random.randrange(10_000)),
        "time_passes": lambda: (pick([1, 3, 25, 25 * 60, 25 * 60, 8 * 24 * 60, 31 * 24 * 60]),),
        "clock_drifts": lambda: (worker(), pick([-5, 0, 5])),
        "bill_changes": lambda: (bill(), *pick(changes)),
        "writes_fail": lambda: (
            (None,) * pick([0, 0, 1, 2] + [1, 2] * definition.block)
            + tuple(random.choices(fates, k=pick([1, 2, 3]))),
        ),
        "reads_fail": lambda: (pick([1, 1, 3, 9]),),
        "commit_fails": lambda: (
            pick([0, 0, 1, 1, 2, 3]),
            pick(["dies_before", "dies_after", "error"]),
        ),
        "switch": lambda: (worker(), random.random() < 0.4),
    }
    # Each history has only some kinds of trouble, and much of those, so that they meet.
    trouble_weights = {name: pick([0, 0, 1, 3]) for name in trouble}
    trouble_weights[pick(["deploy", "writes_fail"])] = 4
    if random.random() < 0.5:
        weights = {name: weight for name, (weight, _) in progress.items()} | trouble_weights
        names = random.choices(list(weights), list(weights.values()), k=STEPS)
    else:
        names = _in_order(random, definition, trouble_weights)
    makers = {name: make for name, (_, make) in progress.items()} | trouble
    steps = [(name, *makers[name]()) for name in names]
    # Ending runs cuts short what the other steps are there to reach, so most histories end none.
    if random.random() < 0.25:
        for position in random.sample(range(STEPS), 8):
            steps[position] = ("end_run", worker(), age())
    return definition, steps


def _in_order(random, definition, trouble_weights):
    """Runs that are pressed on to their writes, with trouble between any two steps."""
    votes = ["vote"] * sum(approval.count for approval in definition.approvals)
    parcel = ["parcel_arrives"] * definition.waits
    names = []
    while len(names) < STEPS:
        yes = random.choice(["say_yes", "press"])
        for name in [
            "start",
            *["fill"] * definition.long_form,
            yes,
            *votes,
            *parcel,
            "recover",
            "resolve",
        ]:
            many = random.choice([0, 1, 1, 2])
            names += [
                name,
                *random.choices([*trouble_weights], [*trouble_weights.values()], k=many),
            ]
    return names[:STEPS]


def play(definition, steps, new_database):
    # On a slow machine recovery would take more threads, and a seed would not repeat.
    one_thread = patch("gatewright.conversation.recovery.SLOW_SECONDS", 600)
    with one_thread, new_database() as db, closing(World(db, definition)) as world:
        for name, *arguments in [*steps, ("settle",)]:
            getattr(world, name)(*arguments)
            if world.violations:
                return Outcome(world.violations[0])
        seen = Counter(effect.operation for effect in world.backend.effects)
        seen.update(event.kind for user in USERS for event in world.workers[0].history(user))
        seen["ended_by_staff"] = len(world.oracle.ended_by_staff)
        return Outcome(seen=seen)


def shrink(definition, steps, new_database):
    """Drop ever smaller stretches of the history, for as long as it still fails."""
    size = len(steps) // 2
    while size:
        for start in range(len(steps) - size, -size, -size):
            shorter = steps[: max(start, 0)] + steps[start + size :]
            if play(definition, shorter, new_database).violation:
                steps = shorter
        size //= 2
    return steps


def check(seed, new_database):
    """What was seen in this seed's history. A violation raises, with the shortest history found."""
    definition, steps = history_of(seed)
    try:
        outcome = play(definition, steps, new_database)
    except Exception as error:
        error.add_note(f"Seed {seed}")
        raise
    if outcome.violation:
        steps = shrink(definition, steps, new_database)
        violation = play(definition, steps, new_database).violation or outcome.violation
        lines = [f"Seed {seed}: {violation}", str(definition), *(f"  {step}" for step in steps)]
        raise AssertionError("\n".join(lines))
    return outcome.seen
