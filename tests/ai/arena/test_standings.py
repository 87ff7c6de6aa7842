from random import Random

import pytest

from ai.arena.referee import Showing
from ai.arena.standings import interval, standing


def test_a_few_games_get_wilsons_interval():
    assert interval([1] * 8 + [0] * 2, 2) == pytest.approx((0.4902, 0.9433), abs=1e-4)


def test_a_clean_sweep_still_leaves_doubt():
    assert interval([1] * 100, 2) == pytest.approx((0.963, 1), abs=1e-3)


@pytest.mark.parametrize("luck", [0, 0.8])
def test_intervals_hold_the_truth_nineteen_times_in_twenty(luck):
    """With chance `luck`, a deal is won by the same seat whoever sits there."""
    random, truth = Random(1), luck * 0.5 + (1 - luck) * 0.7

    def deal():
        return [1, 0] if random.random() < luck else [random.random() < 0.7 for _ in range(2)]

    bounds = (interval([s for _ in range(150) for s in deal()], 2) for _ in range(600))
    assert sum(low <= truth <= high for low, high in bounds) / 600 == pytest.approx(0.95, abs=0.025)


def test_time_and_playouts_are_averaged_over_all_moves():
    row = standing("hard", [Showing(1, 10, 0.1, 500), Showing(0.5, 30, 0.7, 1100)], 2)
    assert (row.share, row.ms_per_move, row.playouts_per_second) == pytest.approx((0.75, 20, 2000))
