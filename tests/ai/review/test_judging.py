"""Judgements of decisions whose right answers are known."""

from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest

from ai.bots import advise
from ai.observation import observe
from ai.registry import STRATEGIES
from ai.review import judging
from ai.review.judgement import Grade
from ai.review.judging import REVIEW_SECONDS, Allowance, can_judge, judge
from ai.strategy import NO_STRATEGY, strategy_for
from engine.game import NoOptions
from tests.ai.generic.test_search import Nim, Pile, Take
from tests.ai.harness import decisions, observation_of
from tests.support.playthroughs import setup_named
from tests.support.positions import kumbha_at

USUAL = Allowance(decisions=20, decisions_left=1, seconds_spent=0)


def judge_nim(stones, taken, allowance=USUAL):
    seen = observe(Nim(), 2, NoOptions(), Pile(stones, 0, 2), ())
    return judge(seen, Take(taken), strategy_for(Nim()), allowance)[0]


@pytest.fixture
def tick(monkeypatch):
    """Sets how many seconds of CPU pass between two looks at the clock."""

    def set_tick(seconds):
        ticks = count()
        clock = SimpleNamespace(thread_time=lambda: seconds * next(ticks))
        monkeypatch.setattr(judging, "time", clock)

    set_tick(0)
    return set_tick


def test_a_missed_win_is_a_blunder_and_the_win_is_explained(warm):
    five = "red-large:0,0 red-large:1,0 red-large:2,0 red-medium:3,0 red-medium:4,0"
    position = kumbha_at(five, "red-medium blue-small", "green-small", bag="black-large")
    seen, parse = observation_of(position), position.game.parse_move
    missed, _ = judge(seen, parse("redeal"), STRATEGIES["kumbha"], USUAL)
    assert (missed.grade, missed.chance, missed.reason.key) == (Grade.BLUNDER, 1, "completes_six")
    for win in ("place:red-medium:5,0", "place:red-medium:0,1"):
        won, _ = judge(seen, parse(win), STRATEGIES["kumbha"], USUAL)
        assert (won.grade, won.best, won.loss) == (Grade.BEST, win, 0)


def test_solo_losses_are_those_of_the_solution(warm):
    losses = []
    for seed in range(6):
        for _, seen in decisions(setup_named("calabaza-1-usual"), seed):
            advice = advise(seen, count=len(seen.legal_moves))
            for each in advice:
                judged, _ = judge(seen, each.move, STRATEGIES["calabaza"], USUAL)
                assert judged.noise == 0
                assert judged.loss == pytest.approx(
                    advice[0].win_chance - each.win_chance, abs=1e-5
                )
                losses.append(judged.loss)
    assert max(losses) > 0.05


@pytest.mark.parametrize("stones", [2, 3, 5, 6, 7])
def test_a_game_that_gives_only_its_rules_is_graded_rightly(stones, tick):
    for taken in range(1, min(3, stones) + 1):
        judged = judge_nim(stones, taken)
        assert judged.grade is (Grade.BEST if taken == stones % 4 else Grade.BLUNDER)
        assert (judged.best, judged.reason) == (f"take:{stones % 4}", None)
        assert judged == judge_nim(stones, taken)


def test_no_move_is_blamed_where_all_are_alike(warm):
    # By symmetry, the four cells around a lone pyramid are equally good.
    position = kumbha_at("red-large:0,0", "red-medium", "blue-large " * 2, bag="green-large " * 3)
    seen = observation_of(position)
    for move in seen.legal_moves:
        judged, _ = judge(seen, move, STRATEGIES["kumbha"], replace(USUAL, decisions=200))
        assert judged.grade in (Grade.BEST, Grade.GOOD)


def test_a_slow_game_gets_no_grade(tick):
    assert judge_nim(7, 1).noise == 0
    tick(1)
    assert judge_nim(7, 1) is None
    tick(0)
    assert judge_nim(7, 1, replace(USUAL, seconds_spent=REVIEW_SECONDS)) is None


def test_a_decision_that_few_playouts_cannot_settle_is_left_ungraded(tick):
    assert judge_nim(61, 2, replace(USUAL, decisions=300)) is None


def test_a_game_that_cannot_be_searched_is_not_judged():
    assert not can_judge(NO_STRATEGY)
    assert can_judge(strategy_for(Nim()))
