"""Matching a strength to simulated players, whose chances follow from their skill."""

from random import Random
from statistics import fmean

import pytest

from ai.even_strength import Encounter, even_strength

GAME = "a game that was never measured"


def chance_of(skill, strengths):
    return 1 / (1 + sum(10 ** (70 * (strength - skill) / 400) for strength in strengths))


def career(skills, opponents=1):
    random, recent = Random(1), []
    for skill in skills:
        strengths = (even_strength(GAME, recent, opponents),) * opponents
        recent.insert(0, Encounter(strengths, float(random.random() < chance_of(skill, strengths))))
    return recent[::-1]


@pytest.mark.parametrize(("skill", "opponents"), [(2, 1), (5.5, 1), (9, 1), (8, 3)])
def test_a_player_wins_about_half(skill, opponents):
    games = career([skill] * 200, opponents)
    # The chances that the player was given, which vary less than 200 results do.
    chances = [chance_of(skill, game.strengths) for game in games]
    assert fmean(chances) == pytest.approx(0.5, abs=0.06)


def test_the_match_follows_a_player_who_learns():
    met = [game.strengths[0] for game in career([2] * 50 + [9] * 70)]
    assert fmean(met[20:50]) < 4
    assert fmean(met[90:]) > 7


def test_a_newcomer_starts_low_and_nobody_leaves_the_scale():
    assert even_strength(GAME, []) == 3
    assert career([-30] * 10)[-1].strengths == (1,)
    assert career([40] * 10)[-1].strengths == (10,)
