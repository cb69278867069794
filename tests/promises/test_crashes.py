import pytest

from tests.promises.crashes import AtTheBank, AtTheShop, at_every_point, killed, restarting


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
