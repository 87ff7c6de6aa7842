"""Hints are corrected when they are clearly off, and left alone when they may be right."""

from itertools import accumulate
from math import sqrt
from random import Random
from statistics import NormalDist, fmean

import numpy as np
import pytest
from scipy.special import expit, logit

from ai.findings import Advice, Correction, Findings, corrected
from ai.strategy import Strategy
from ai.training import calibration
from ai.training.calibration import Hint, best_correction, hints_in_game
from ai.training.trial import Trial
from tests.ai.generic.test_search import Nim

NIM = Trial(Nim(), Strategy(rules=Nim()), seats=2, games=500, seed="test")


def games_that_follow(truth, count, seed):
    random = Random(seed)
    chances = [random.uniform(0.15, 0.85) for _ in range(count)]
    odds = truth.shift + truth.slope * np.sign(logit(chances)) * abs(logit(chances)) ** truth.power
    return [[Hint(said, random.random() < p)] for said, p in zip(chances, expit(odds), strict=True)]


@pytest.mark.parametrize(
    "truth", [Correction(0, 2), Correction(0.5, 1), Correction(-0.3, 0.6), Correction(0, 2, 0.5)]
)
def test_the_correction_is_the_curve_that_the_results_followed(truth):
    assert best_correction(games_that_follow(truth, 30_000, 0)) == pytest.approx(truth, abs=0.12)


def test_luck_seldom_passes_for_a_fault():
    found = [best_correction(games_that_follow(Correction(), 100, seed)) for seed in range(60)]
    assert found.count(None) >= 54


def test_nor_does_it_where_a_games_many_hints_share_one_result():
    def long_game(random):
        *leads, last = accumulate(random.gauss() for _ in range(16))
        chances = [NormalDist().cdf(lead / sqrt(15 - at)) for at, lead in enumerate(leads)]
        return [
            Hint(chance, last > 0) if random.random() < 0.5 else Hint(1 - chance, last < 0)
            for chance in chances
        ]

    random = Random(0)
    found = [best_correction([long_game(random) for _ in range(100)]) for _ in range(100)]
    assert found.count(None) >= 95


def test_a_fault_that_few_games_show_is_not_overstated():
    truth = Correction(0, 1.5)
    found = [best_correction(games_that_follow(truth, 150, seed)) for seed in range(200)]
    slopes = [each.slope for each in found if each]
    assert len(slopes) > 10
    assert fmean(slopes) == pytest.approx(truth.slope, abs=0.15)


@pytest.mark.parametrize("truth", [Correction(), Correction(0, 1.4)])
def test_every_game_of_the_trial_is_played_so_that_a_slight_fault_shows(truth, monkeypatch):
    played = []

    def hints(trial, number):
        played.append(f"{trial.seed}/{number}")
        return games_that_follow(truth, 1, played[-1])[0]

    monkeypatch.setattr(calibration, "hints_in_game", hints)
    found = calibration.measure_correction(NIM._replace(games=2000), show=lambda _: None)
    assert len(set(played)) == 2000
    assert (found or Correction()) == pytest.approx(truth, abs=0.2)


def test_checking_slow_hints_ends_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(calibration, "_LONGEST_SECONDS", 1e-9)
    shown = []
    calibration.measure_correction(NIM, shown.append)
    assert shown == [1]


def test_proven_chances_are_neither_fitted_nor_corrected():
    assert best_correction([[Hint(1, 1), Hint(0, 0)], []]) is None
    ranking = [Advice("a", 1, 0), Advice("b", 0.5, 0), Advice("c", 0.98, 0.08)]
    sure, drawn, likely = corrected(Findings(ranking, bias=0.06), Correction(0.5, 3)).ranking
    assert [sure, drawn] == ranking[:2]
    assert likely == Advice("c", 0.99, pytest.approx(0.09, abs=0.015))


def test_a_steep_correction_widens_the_uncertainty_of_an_even_chance_but_not_without_end():
    findings = Findings([Advice("a", 0.5, 0.06 + 0.02)], bias=0.06)
    (advice,) = corrected(findings, Correction(0, 2, 0.5)).ranking
    error = expit(2 * sqrt(logit(0.52))) - 0.5
    assert advice == Advice("a", 0.5, pytest.approx(0.06 + error))


def test_each_hint_is_paired_with_its_own_seats_result():
    games = [hints_in_game(NIM, number) for number in range(12)]
    proven = [hint for game in games for hint in game if hint.said in (0, 1)]
    assert {hint.said for hint in proven} == {0, 1}
    assert all(hint.said == hint.won for hint in proven)
