import pytest

from ai.budget import Budget


@pytest.mark.parametrize("seconds_per_playout", [1e-6, 1e-4])
def test_stages_share_the_time_and_end_at_the_deadline(seconds_per_playout):
    now = 0.0
    budget = Budget(0.3, clock=lambda: now)
    for stages_left, cost in ((3, 8), (2, 4), (1, 2)):
        for steps in budget.batches(stages_left, cost):
            assert steps * cost * seconds_per_playout < 0.011
            now += steps * cost * seconds_per_playout
        assert now == pytest.approx(0.1 * (4 - stages_left), abs=0.002)


def test_stages_share_a_number_of_playouts():
    budget = Budget(0, playouts=120)
    assert [list(budget.batches(*stage)) for stage in ((3, 8), (2, 4), (1, 2))] == [[5], [10], [20]]


def test_a_stage_takes_one_step_even_after_the_deadline():
    assert list(Budget(-1).batches(1, cost=40)) == [1]
