import pytest

from tests.promises.crashes import (
    AtTheBank,
    AtTheShop,
    AtTheWarehouse,
    WithNoCourier,
    at_every_point,
    block_at_every_point,
    is_all_or_none,
    killed,
    restarting,
)


def check(scene, outcomes):
    points = [outcome.point for outcome in outcomes]
    assert len(points) == (14 if scene is AtTheBank else 10)
    for outcome in outcomes:
        allowed = {"request", "unknown_outcome", "receipt"}
        assert outcome.after_recovery in allowed or outcome.point == "before commit 1", outcome
        assert outcome.writes <= 1 and outcome.follow_ups <= 1, outcome
        if outcome.after_recovery == "request":
            assert outcome.writes_after_recovery == 0, outcome
        if outcome.after_recovery == "receipt":
            assert outcome.writes_after_recovery == 1, outcome
        if scene is AtTheShop or outcome.at_the_end != "unknown_outcome":
            assert (outcome.at_the_end, outcome.writes) == ("receipt", 1), outcome


@pytest.mark.parametrize("scene", [AtTheBank, AtTheShop])
def test_a_kill_at_any_point_never_writes_twice(scene, db, tmp_path):
    check(scene, at_every_point(scene, db, tmp_path, killed))


@pytest.mark.parametrize("scene", [AtTheBank, AtTheShop])
def test_a_postgresql_restart_at_any_point_never_writes_twice(
    scene, postgres, postgres_url, tmp_path
):
    check(scene, at_every_point(scene, postgres_url, tmp_path, restarting(postgres)))


@pytest.mark.parametrize("scene", [AtTheWarehouse, WithNoCourier])
def test_a_kill_leaves_a_block_all_done_all_undone_or_with_staff(scene, db, tmp_path):
    # Every third point meets each kind of point. The benchmark takes them all.
    outcomes = block_at_every_point(scene, db, tmp_path, killed, stride=3)
    assert len(outcomes) == (6 if scene is AtTheWarehouse else 8)
    assert {outcome.with_staff for outcome in outcomes} == {True, False}
    assert [outcome for outcome in outcomes if not is_all_or_none(outcome)] == []
